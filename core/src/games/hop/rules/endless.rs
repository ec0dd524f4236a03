//! Makes the platforms of Endless and the sprint.

use super::{JumpAids, Platform, SWAY, Step};
use crate::games::hop::content::{Coin, HopWorld, PlatformKind, PlatformLook};
use crate::random::{Random, scatter};

pub const TROPHY: PlatformLook = PlatformLook::named("trophy");

// The platform at which each thing first comes.
const COINS: u32 = 4;
const FORKS: u32 = 8;
const HEIGHTS: u32 = 36;
const GUSTS: u32 = 54;
const MIXED_GUSTS: u32 = 160;
const FOG: u32 = 180;
/// The platform at the top. It has a prize, and after it the worlds come round again.
const TOP: u32 = 200;
const WORLDS: [u32; 4] = [0, 25, 65, 120];
const BEHAVIOURS: [(u32, PlatformLook); 9] = [
    (12, PlatformLook::named("jelly")),
    (18, PlatformLook::named("biscuit")),
    (28, PlatformLook::named("raft")),
    (44, PlatformLook::named("fountain")),
    (68, PlatformLook::named("belt")),
    (84, PlatformLook::named("lamp")),
    (102, PlatformLook::named("glue")),
    (123, PlatformLook::named("ice")),
    (142, PlatformLook::named("snowman")),
];

const PLATFORMS_PER_LATER_WORLD: u32 = 25;
/// Each of the sprint's platforms is as far on as this many of Endless's.
const SPRINT_STRIDE: u32 = 5;
/// Two platforms this far apart just fit on the screen.
const LONGEST_GAP: i32 = 200;
const HEIGHT_STEP: i32 = 12;

/// The line that announces what platform `number` introduces, if anything.
pub fn announcement(number: u32) -> Option<&'static str> {
    match number {
        COINS => Some("Land on a coin to take it"),
        FORKS => Some("The gold way pays more"),
        HEIGHTS => Some("Going up takes a longer press"),
        GUSTS => Some("Wait out a gust, or press on"),
        MIXED_GUSTS => Some("Now the wind blows anywhere"),
        FOG => Some("Look before you crouch"),
        TOP => Some("The top of the world!"),
        _ => introduced_look(number).map(|look| look.info().kind.info().about),
    }
}

/// The number of the platform that introduces a kind, and its look. `None` for plain ones, which
/// are always there.
pub fn first_in_endless(kind: PlatformKind) -> Option<(u32, PlatformLook)> {
    BEHAVIOURS.into_iter().find(|(_, look)| look.info().kind == kind)
}

fn introduced_look(number: u32) -> Option<PlatformLook> {
    BEHAVIOURS.iter().find(|behaviour| behaviour.0 == number).map(|behaviour| behaviour.1)
}

/// Generates any platform from the seed and its number. Platforms are numbered from 0, so jump
/// `index` goes to number `index + 1`.
pub struct Generator {
    pub seed: u32,
    pub is_sprint: bool,
}

impl Generator {
    /// The platform of Endless that this one matches in difficulty.
    fn depth(&self, number: u32) -> u32 {
        if self.is_sprint { number.saturating_mul(SPRINT_STRIDE) } else { number }
    }

    pub fn world(&self, number: u32) -> HopWorld {
        let depth = self.depth(number);
        let world_index = match depth.checked_sub(TOP + 1) {
            Some(beyond) => (beyond / PLATFORMS_PER_LATER_WORLD) as usize % WORLDS.len(),
            None => WORLDS.iter().filter(|&&start| start <= depth).count() - 1,
        };
        HopWorld::ALL[world_index]
    }

    /// A random number under `count`. It depends only on the seed and the arguments, so that a
    /// platform can look up the one before it.
    fn roll(&self, number: u32, purpose: u32, count: u32) -> u32 {
        scatter(scatter(self.seed ^ scatter(number)).wrapping_add(purpose)) % count
    }

    /// Whether a platform gets no random features. A new feature comes alone, and is jumped to from
    /// a plain platform.
    fn is_kept_plain(&self, number: u32) -> bool {
        number < 2
            || !self.is_sprint
                && (announcement(number).is_some()
                    || announcement(number.saturating_add(1)).is_some())
    }

    /// The look that a platform would have, whatever came before it.
    fn wanted_look(&self, number: u32) -> PlatformLook {
        let depth = self.depth(number);
        let known = BEHAVIOURS.iter().filter(|behaviour| behaviour.0 <= depth).count() as u32;
        if let Some(look) = introduced_look(number)
            && !self.is_sprint
        {
            return look;
        }
        if depth == MIXED_GUSTS {
            return const { PlatformLook::named("raft") };
        }
        if known == 0
            || self.is_kept_plain(number)
            || self.roll(number, 0, 100) >= 36 + depth.min(TOP) / 8
        {
            return self.plain_look(number);
        }
        // Half are one of the newest two, so that each world has its own feel.
        let is_new = depth < TOP && self.roll(number, 1, 2) == 0;
        let back = self.roll(number, 2, if is_new { known.min(2) } else { known });
        BEHAVIOURS[(known - 1 - back) as usize].1
    }

    fn plain_look(&self, number: u32) -> PlatformLook {
        let looks = self.world(number).info().looks;
        looks[(number.wrapping_add(self.seed & 7) % looks.len() as u32) as usize]
    }

    fn look(&self, number: u32) -> PlatformLook {
        let look = self.wanted_look(number);
        // A biscuit crumbles too soon for the player to wait on it for a lamp.
        if look.info().kind == PlatformKind::Blinking
            && self.wanted_look(number - 1).info().kind == PlatformKind::Crumbling
        {
            return self.plain_look(number);
        }
        look
    }

    fn height(&self, number: u32) -> i32 {
        match self.depth(number) {
            _ if self.look(number).info().kind == PlatformKind::Lift => Platform::LIFT_HEIGHT,
            _ if self.look(number).info().kind == PlatformKind::Moving => 0,
            ..HEIGHTS => 0,
            HEIGHTS => 2 * HEIGHT_STEP,
            _ => HEIGHT_STEP * self.roll(number, 3, 3) as i32,
        }
    }

    /// The axis of the jump to a platform. A jump from a belt is along the belt.
    fn axis(&self, mut number: u32) -> usize {
        while number > 1 && self.look(number - 1).info().kind == PlatformKind::Conveyor {
            number -= 1;
        }
        self.roll(number, 4, 2) as usize
    }

    pub fn step(&self, index: u32) -> Step {
        let number = index.saturating_add(1);
        let depth = self.depth(number);
        let random = &mut Random::at_step(self.seed, 0, index);
        let look = self.look(number);
        let kind = look.info().kind;
        let from = self.look(index).info().kind;
        let height = self.height(number);
        let is_new = |first: u32| !self.is_sprint && number == first;
        let mut appears = |first: u32, percent: i32| {
            is_new(first)
                || (depth > first && !self.is_kept_plain(number) && random.chance(percent))
        };
        let is_plain = kind == PlatformKind::Plain;
        let has_gust =
            appears(GUSTS, 14) && (is_plain || depth > MIXED_GUSTS) || is_new(MIXED_GUSTS);
        let has_fog = appears(FOG, 25) && is_plain;
        let has_coin = appears(COINS, 30) && kind != PlatformKind::Ice;
        let is_fork =
            appears(FORKS, 24) && is_plain && from == PlatformKind::Plain && !self.is_sprint;
        // A jump must be on its way down when it gets there, so a higher platform cannot be close.
        let lowest_start = if from == PlatformKind::Lift { 0 } else { self.height(index) };
        let is_climb = height > lowest_start || kind == PlatformKind::Lift;
        let sway = if kind == PlatformKind::Moving { SWAY } else { 0 };
        let closest = sway + if is_climb { 128 } else { 90 };
        let gap = match from {
            _ if index == 0 => random.between(104, 120),
            PlatformKind::Spring => random.between(160, LONGEST_GAP - sway),
            PlatformKind::Sticky => random.between(closest, 156),
            _ => random.between(closest, LONGEST_GAP - sway),
        };
        let shrink = (number.min(TOP) / 10) as i32;
        let size = match kind {
            PlatformKind::Shrinking => 68,
            PlatformKind::Plain if from != PlatformKind::Spring => {
                Platform::FULL_SIZE - random.between(shrink / 2, shrink + 2)
            }
            _ => Platform::FULL_SIZE - shrink / 4,
        };
        let near = Platform {
            axis: self.axis(number),
            gap,
            size,
            height,
            bonus: 0,
            look,
            coin: has_coin.then(|| random.pick(&[Coin::Near, Coin::Far])),
            has_gust,
            has_fog,
            has_ring: !self.is_sprint
                && introduced_look(number).or(introduced_look(index)).is_some(),
            phase: random.bits() as u8,
            aids: JumpAids::NONE,
        };
        if is_new(TOP) {
            return Step {
                near: Platform { look: TROPHY, size: 64, bonus: 500, ..near },
                far: None,
            };
        }
        if !is_fork || is_climb {
            return Step { near, far: None };
        }
        let near = Platform { gap: random.between(92, 108), size: 56, coin: None, ..near };
        let size = random.between(38, 48);
        let far = Platform {
            axis: 1 - near.axis,
            gap: random.between(156, 180),
            size,
            bonus: if size < 43 { 60 } else { 40 },
            look: TROPHY,
            coin: Some(Coin::Middle),
            ..near
        };
        Step { near, far: Some(far) }
    }
}
