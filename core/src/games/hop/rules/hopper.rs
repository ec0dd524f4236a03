//! A character on a course, in real time.

use serde::Serialize;

use super::leap::BRINK;
use super::{
    Assist, Band, CRUMBLE_TICKS, Course, Fall, Fork, Gifts, HopTally, JumpLine, JumpOutcome, Leap,
    Miss, Platform, Stance, Step,
};
use crate::ballistics::Vec2;
use crate::games::hop::content::PlatformKind;

/// How long a fall lasts, which is long enough to read why it happened.
const FALL_TICKS: u32 = 64;
const RESCUE_TICKS: u32 = 40;
const SLIDE_TICKS: u32 = 14;
const BOUNCE_TICKS: u32 = 22;
/// A bounce lands this share of the platform's size past its centre: well, but never perfectly.
const BOUNCE_AIM: f32 = 0.15;
/// How long a hopper must stand idle to find a secret. Nobody waits that long by chance.
pub const SECRET_TICKS: u32 = 130;
/// A conveyor belt's speed, in pixels a tick.
const BELT_SPEED: f32 = 0.45;
/// Later perfects in a row are worth no more than this one, so that a fork's bonus always counts.
const COMBO_CAP: u32 = 5;
const FEVER_COMBO: u32 = 3;
const SHIELD_COMBO: u32 = 4;
const COIN_POINTS: u32 = 15;
const SECRET_POINTS: u32 = 10;

/// What a hopper is doing. Each number is the ticks spent on that so far.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum HopperMotion {
    Standing,
    Flying(Leap, u32),
    Sliding(Leap, u32),
    Falling(Fall, u32),
}

/// How good a landing was, and what it earned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landing {
    pub band: Band,
    pub points: u32,
    pub is_near_edge: bool,
    pub took_coin: bool,
    pub began_fever: bool,
    pub won_shield: bool,
}

/// Something that happened to a hopper in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HopEvent {
    Landed(Landing),
    /// The hopper came down on the platform that it jumped from.
    Stayed,
    FoundSecret,
    Missed(Miss),
    /// The hopper's shield has put it back on its platform.
    Rescued,
    /// The hopper has finished falling.
    Down,
}

/// The state of one player or ghost on a course.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Hopper {
    pub stance: Stance,
    pub motion: HopperMotion,
    pub fork: Fork,
    /// How long the hopper has been crouching, if it is.
    pub charge_ms: Option<u32>,
    /// Ticks since the hopper came to its platform. The next platform moves by this clock.
    pub ticks: u32,
    /// Ticks since the hopper last crouched or jumped.
    pub idle_ticks: u32,
    pub has_found_secret: bool,
    /// The direction in which a belt is carrying the hopper: 1 or -1.
    pub belt: i32,
    /// In a fever, points are doubled until a landing is worse than good.
    pub has_fever: bool,
    pub has_shield: bool,
    pub gifts: Gifts,
    pub score: u32,
    pub tally: HopTally,
}

impl Hopper {
    pub fn new(course: &Course) -> Self {
        Self {
            stance: Stance { platform: course.first(), ..Stance::START },
            motion: HopperMotion::Standing,
            fork: Fork::Near,
            charge_ms: None,
            ticks: 0,
            idle_ticks: 0,
            // The first platform has none, or waiting to begin would score.
            has_found_secret: true,
            belt: -1,
            has_fever: false,
            has_shield: false,
            gifts: Gifts::default(),
            score: 0,
            tally: HopTally::default(),
        }
    }

    /// Where the next jump can go, with all that the hopper's perks have done to it.
    pub fn step(&self, course: &Course) -> Step {
        let mut step = course.step(self.stance.index);
        for platform in step.far.iter_mut().chain([&mut step.near]) {
            platform.aids = self.stance.platform.aids;
            platform.size -= i32::from(platform.aids.narrowing);
            self.gifts.apply(platform);
        }
        step
    }

    pub fn target(&self, course: &Course) -> Platform {
        self.step(course).platform(self.fork)
    }

    /// The leap that a release now would make, after a press of this length.
    pub fn leap(&self, target: Platform, press_ms: u32) -> Leap {
        let press_ms = press_ms as f32;
        Leap::new(
            &self.stance,
            JumpLine::timed(&self.stance, target, self.ticks, press_ms),
            press_ms,
        )
    }

    pub fn jump(&mut self, target: Platform, press_ms: u32) {
        self.motion = HopperMotion::Flying(self.leap(target, press_ms), 0);
        self.charge_ms = None;
        self.idle_ticks = 0;
        self.tally.jumps = self.tally.jumps.saturating_add(1);
    }

    /// Leaps to the target with no press, as a perk makes it.
    pub fn bounce(&mut self, target: Platform) {
        let line = JumpLine::of_bounce(&self.stance, target, self.ticks + BOUNCE_TICKS);
        let press_ms = line.press_ms(BOUNCE_AIM * line.target.size as f32);
        let mut leap = Leap::new(&self.stance, line, press_ms);
        leap.line.target.aids = target.aids;
        // A platform that is high and close is reached on the way up, which no press could do.
        leap.outcome = line.landing(BOUNCE_AIM * line.target.size as f32);
        leap.ticks = BOUNCE_TICKS;
        leap.assist = Some(Assist::Bounce);
        self.motion = HopperMotion::Flying(leap, 0);
        self.charge_ms = None;
    }

    /// Drops straight down, if a perk allows that and the hopper is over its target. Returns the
    /// tick of the flight at which it did.
    pub fn stomp(&mut self) -> Option<u32> {
        let HopperMotion::Flying(leap, tick) = self.motion else { return None };
        self.motion =
            HopperMotion::Flying(leap.stomp(tick).filter(|_| leap.line.target.aids.can_stomp)?, 0);
        Some(tick)
    }

    /// Where the hopper will stand after `ticks`, and the belt's direction then. A belt turns back
    /// at each end.
    pub fn stance_after(&self, ticks: u32) -> (Stance, i32) {
        let mut stance = self.stance;
        if stance.platform.kind() != PlatformKind::Conveyor {
            return (stance, self.belt);
        }
        let end = 0.5 * stance.platform.size as f32 - 4.0;
        let position =
            if stance.platform.axis == 0 { &mut stance.offset.x } else { &mut stance.offset.y };
        let mut belt = self.belt;
        let mut ahead = (*position * belt as f32).min(end) + BELT_SPEED * ticks as f32;
        while ahead > end {
            ahead -= 2.0 * end;
            belt = -belt;
        }
        *position = ahead * belt as f32;
        (stance, belt)
    }

    pub fn tick(&mut self, course: &Course) -> Option<HopEvent> {
        // The count wraps after half a year, so that adding to it never overflows.
        self.ticks = (self.ticks + 1) & 0x3FFF_FFFF;
        match &mut self.motion {
            HopperMotion::Standing => self.stand(),
            HopperMotion::Flying(leap, tick) if *tick + 1 >= leap.ticks && leap.slide > 0.0 => {
                self.motion = HopperMotion::Sliding(*leap, 0);
                None
            }
            HopperMotion::Flying(leap, tick) if *tick + 1 >= leap.ticks => {
                let leap = *leap;
                Some(self.finish_leap(leap, course))
            }
            HopperMotion::Sliding(leap, SLIDE_TICKS..) => {
                let leap = *leap;
                Some(self.finish_leap(leap, course))
            }
            HopperMotion::Flying(_, tick) | HopperMotion::Sliding(_, tick) => {
                *tick += 1;
                None
            }
            HopperMotion::Falling(_, RESCUE_TICKS) if self.has_shield => {
                self.has_shield = false;
                self.tally.rescues += 1;
                self.get_up();
                Some(HopEvent::Rescued)
            }
            HopperMotion::Falling(_, tick) => {
                *tick = tick.saturating_add(1);
                (*tick == FALL_TICKS).then_some(HopEvent::Down)
            }
        }
    }

    fn stand(&mut self) -> Option<HopEvent> {
        let (stance, belt) = self.stance_after(1);
        self.stance = stance;
        self.belt = belt;
        if stance.platform.kind() == PlatformKind::Crumbling && self.ticks >= CRUMBLE_TICKS {
            let height = stance.platform.height as f32;
            return Some(self.fall(Fall {
                position: stance.offset,
                height,
                miss: Miss::Crumbled,
                is_on_brink: false,
            }));
        }
        self.idle_ticks =
            if self.charge_ms.is_some() { 0 } else { self.idle_ticks.saturating_add(1) };
        if self.idle_ticks < SECRET_TICKS || !self.is_on_secret() {
            return None;
        }
        self.has_found_secret = true;
        self.tally.secrets += 1;
        self.score = self.score.saturating_add(SECRET_POINTS);
        Some(HopEvent::FoundSecret)
    }

    pub fn is_on_secret(&self) -> bool {
        !self.has_found_secret && self.stance.platform.look.info().secret.is_some()
    }

    fn fall(&mut self, fall: Fall) -> HopEvent {
        self.motion = HopperMotion::Falling(fall, 0);
        self.charge_ms = None;
        self.has_fever = false;
        self.tally.falls += u32::from(!self.has_shield);
        HopEvent::Missed(fall.miss)
    }

    /// Ends a leap, in a landing or a fall.
    fn finish_leap(&mut self, leap: Leap, course: &Course) -> HopEvent {
        let combo = self.stance.combo;
        let Some(lab_points) = self.stance.apply(&leap.line, leap.outcome) else {
            return self.fall(leap.fall(&self.stance));
        };
        self.motion = HopperMotion::Standing;
        let JumpOutcome::Landed { band, beyond } = leap.outcome else { return HopEvent::Stayed };
        let target = leap.line.target;
        let mut landing = Landing {
            band,
            points: lab_points,
            is_near_edge: beyond.abs() > leap.line.edge - 0.6 * BRINK,
            took_coin: target.gives_coin(beyond),
            began_fever: false,
            won_shield: false,
        };
        if !course.is_lab() {
            self.reward(&mut landing, combo, course);
        }
        let tally = &mut self.tally;
        tally.perfects += u32::from(band == Band::Perfect);
        tally.best_combo = tally.best_combo.max(self.stance.combo);
        tally.coins += u32::from(landing.took_coin);
        tally.far_ways += u32::from(self.fork == Fork::Far);
        tally.landings[target.kind() as usize] += 1;
        self.score = self.score.saturating_add(landing.points);
        self.fork = Fork::Near;
        self.gifts = Gifts::default();
        self.ticks = 0;
        self.belt = -1;
        self.has_found_secret = !course.has_secrets();
        HopEvent::Landed(landing)
    }

    /// Works out a landing's points, fever and shield outside the lab. `combo` is how many perfects
    /// in a row came before.
    fn reward(&mut self, landing: &mut Landing, combo: u32, course: &Course) {
        let (allows_fever, allows_shield) = course.rewards();
        let is_perfect = landing.band == Band::Perfect;
        landing.points = landing.band.points(combo.min(COMBO_CAP - 1)) + self.stance.platform.bonus;
        if landing.took_coin {
            landing.points += COIN_POINTS;
            // Going for a coin already risks a fall, so it does not also break the combo.
            self.stance.combo = self.stance.combo.max(combo);
        } else if landing.band == Band::Normal {
            self.has_fever = false;
        }
        if self.has_fever {
            landing.points *= 2;
        }
        landing.began_fever =
            allows_fever && is_perfect && self.stance.combo >= FEVER_COMBO && !self.has_fever;
        landing.won_shield = allows_shield
            && is_perfect
            && self.stance.combo.is_multiple_of(SHIELD_COMBO)
            && !self.has_shield;
        self.has_fever |= landing.began_fever;
        self.has_shield |= landing.won_shield;
    }

    /// Stands the hopper in the middle of the platform that it jumped from.
    pub fn get_up(&mut self) {
        self.motion = HopperMotion::Standing;
        self.ticks = 0;
        self.stance = Stance { offset: Vec2::default(), combo: 0, ..self.stance };
    }

    /// The hopper's offset from its platform's centre, and its height. During a fall, it is where
    /// the fall began.
    pub fn position(&self) -> (Vec2, f32) {
        match self.motion {
            HopperMotion::Standing => (self.stance.offset, self.stance.platform.height as f32),
            HopperMotion::Flying(leap, tick) => {
                leap.position(&self.stance, tick as f32 / leap.ticks as f32, 0.0)
            }
            HopperMotion::Sliding(leap, tick) => {
                let left = 1.0 - tick as f32 / SLIDE_TICKS as f32;
                leap.position(&self.stance, 1.0, 1.0 - left * left)
            }
            HopperMotion::Falling(fall, _) => (fall.position, fall.height),
        }
    }
}
