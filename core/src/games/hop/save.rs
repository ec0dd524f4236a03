//! Leaving a run's round and continuing it.
//!
//! The round's "moves" are how it stood when the hopper was last the player's to move, and the press
//! that was then made, if any. So a jump in the air is made again, and is never taken back.

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::Hop;
use super::content::perks::PERKS;
use super::rules::{Fork, Gifts, HopRound, HopperMotion, Platform};
use crate::ballistics::Vec2;
use crate::games::common::scorer::ScoreSheet;
use crate::games::common::{Game, Launch, Resumable};
use crate::stored::read;

/// A race is never past this many ticks, since its rival would have finished.
const MAX_RACE_TICKS: u32 = 1 << 16;

/// The saved form of a round, and what is needed to keep it up to date.
#[derive(Default)]
pub struct HopMoves {
    pub bytes: Vec<u8, 128>,
    /// The course as it stood before the present jump.
    course: Option<SavedCourse>,
    pub jump: Option<SavedJump>,
}

/// This type is part of the save's format.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct SavedCourse {
    sheet: ScoreSheet,
    coins: u8,
    clock: u32,
    index: u8,
    /// The platform underfoot: whether it was a fork's far way, and its size and height when it was
    /// landed on.
    is_on_far_way: bool,
    size: u8,
    height: u8,
    offset: [f32; 2],
    streak: u8,
    ticks: u32,
    is_belt_outward: bool,
    has_shield: bool,
    wants_far_way: bool,
    gifts: Gifts,
}

/// This type is part of the save's format.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct SavedJump {
    pub press_ms: u32,
    /// The tick of the flight at which the hopper stomped.
    pub stomp_tick: Option<u32>,
}

impl HopMoves {
    /// Notes how the round stands. Call it after each tick.
    pub fn note_standing(&mut self, round: &HopRound) {
        let Some(perks) = round.perks.as_ref().filter(|_| round.is_players_move()) else { return };
        let hopper = &round.hopper;
        let stance = hopper.stance;
        self.jump = None;
        self.course = Some(SavedCourse {
            sheet: perks.scorer.sheet,
            coins: perks.coins,
            clock: if round.ghost.is_some() { round.clock.min(MAX_RACE_TICKS) } else { 0 },
            index: stance.index as u8,
            is_on_far_way: stance.platform.bonus > 0,
            size: stance.platform.size as u8,
            height: stance.platform.height as u8,
            offset: [stance.offset.x, stance.offset.y],
            streak: stance.combo.min(u8::MAX.into()) as u8,
            ticks: hopper.ticks,
            is_belt_outward: hopper.belt > 0,
            has_shield: hopper.has_shield,
            wants_far_way: hopper.fork == Fork::Far,
            gifts: hopper.gifts,
        });
    }

    pub fn write(&mut self) {
        let Some(course) = self.course else { return };
        _ = self.bytes.resize_default(self.bytes.capacity());
        let written = postcard::to_slice(&(course, self.jump), &mut self.bytes);
        let length = written.map_or(0, |written| written.len());
        self.bytes.truncate(length);
    }
}

impl SavedCourse {
    fn restore(&self, round: &mut HopRound) -> Option<()> {
        let is_valid = u32::from(self.index) < round.course.jumps()
            && self.clock <= MAX_RACE_TICKS
            && (1..=120).contains(&self.size)
            && self.ticks < 1 << 30
            && self.offset.iter().all(|part| part.abs() <= 60.0);
        let perks = round.perks.as_mut().filter(|_| is_valid)?;
        perks.scorer.restore(PERKS, self.sheet);
        perks.coins = self.coins;
        round.clock = self.clock;

        let fork = |is_far: bool| if is_far { Fork::Far } else { Fork::Near };
        let hopper = &mut round.hopper;
        let stance = &mut hopper.stance;
        if let Some(before) = self.index.checked_sub(1) {
            let platform = round.course.step(before.into()).platform(fork(self.is_on_far_way));
            let (size, height, aids) = (self.size.into(), self.height.into(), stance.platform.aids);
            stance.platform = Platform { size, height, aids, ..platform };
        }
        stance.index = self.index.into();
        stance.offset = Vec2::new(self.offset[0], self.offset[1]);
        stance.combo = self.streak.into();
        hopper.ticks = self.ticks;
        hopper.belt = if self.is_belt_outward { 1 } else { -1 };
        hopper.has_shield = self.has_shield;
        hopper.fork = fork(self.wants_far_way);
        hopper.gifts = self.gifts;
        hopper.tally.jumps = self.sheet.shots_taken.into();
        Some(())
    }
}

impl Resumable for Hop {
    fn checkpoint(&mut self, _: &mut [u8]) -> usize {
        0
    }

    fn moves(&self) -> &[u8] {
        self.play.as_ref().map_or(&[], |play| &play.moves.bytes)
    }

    fn resume(&mut self, launch: &Launch, _: &[u8], moves: &[u8]) -> Option<()> {
        self.start(launch);
        if moves.is_empty() {
            return Some(());
        }
        let (course, jump): (SavedCourse, Option<SavedJump>) = read(moves)?;
        let play = self.play.as_mut()?;
        course.restore(&mut play.round)?;
        play.moves = HopMoves { bytes: Vec::from_slice(moves).ok()?, course: Some(course), jump };
        if let Some(SavedJump { press_ms, stomp_tick }) = jump {
            let HopRound { hopper, course, .. } = &mut play.round;
            hopper.jump(hopper.target(course), press_ms);
            if let (Some(stomp_tick), HopperMotion::Flying(leap, tick)) =
                (stomp_tick, &mut hopper.motion)
            {
                *tick = stomp_tick.min(leap.ticks);
                hopper.stomp();
            }
        }
        play.pick_up();
        Some(())
    }
}
