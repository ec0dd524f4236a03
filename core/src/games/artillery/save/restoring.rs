//! A checkpoint that is being put back a part at a time, so that no frame is late.

use heapless::Vec;

use super::checkpoint::{Checkpoint, SavedGround};
use super::restore;
use crate::games::artillery::play::ArtilleryPlay;
use crate::games::artillery::rules::{Craters, Ground, OutlineCursor};
use crate::games::common::MAX_CHECKPOINT_BYTES;

/// Each of these is about 3 ms of a handheld's time. A crater's time goes with its radius.
const CRATER_RADII_PER_TICK: u32 = 1200;
const OUTLINE_BYTES_PER_TICK: usize = 500;

pub struct Restoring {
    /// The checkpoint and, once the battle has been restored, only its ground.
    bytes: Vec<u8, MAX_CHECKPOINT_BYTES>,
    step: Step,
    is_anybody_falling: bool,
}

enum Step {
    Battle,
    /// So many craters have been dug.
    Craters(usize),
    Outline(OutlineCursor),
}

impl Restoring {
    pub fn new(checkpoint: &[u8]) -> Option<Self> {
        let bytes = Vec::from_slice(checkpoint).ok()?;
        Some(Self { bytes, step: Step::Battle, is_anybody_falling: false })
    }

    pub fn has_battle(&self) -> bool {
        !matches!(self.step, Step::Battle)
    }

    /// Puts a tick's worth back into a newly generated battle. Returns whether that was the last, or
    /// `None` if this release cannot continue it.
    pub fn advance(&mut self, play: &mut ArtilleryPlay, ground: &mut Ground) -> Option<bool> {
        let is_finished = match &mut self.step {
            Step::Battle => {
                self.restore_battle(play)?;
                // Whatever was built in generating the battle is among the craters too.
                ground.forget_craters();
                false
            }
            Step::Craters(dug) => {
                let mut craters = Craters::read(&self.bytes).skip(*dug);
                let mut radii = 0;
                while radii < CRATER_RADII_PER_TICK
                    && let Some(crater) = craters.next()
                {
                    ground.apply(crater);
                    radii += 2 + u32::from(crater.radius);
                    *dug += 1;
                }
                craters.next().is_none()
            }
            Step::Outline(cursor) => {
                ground.read_outline(&self.bytes, cursor, OUTLINE_BYTES_PER_TICK)?
            }
        };
        if is_finished && self.is_anybody_falling {
            play.game_match.battle.world.check_stacks(ground);
        }
        Some(is_finished)
    }

    #[inline(never)]
    fn restore_battle(&mut self, play: &mut ArtilleryPlay) -> Option<()> {
        let ground_length;
        (self.step, ground_length) = Checkpoint::read_with(&self.bytes, |checkpoint, ground| {
            restore::battle(checkpoint, play)?;
            self.is_anybody_falling = checkpoint.turn.is_anybody_falling;
            Some(match ground {
                SavedGround::Craters(bytes) => (Step::Craters(0), bytes.len()),
                SavedGround::Outline(bytes) => {
                    (Step::Outline(OutlineCursor::default()), bytes.len())
                }
            })
        })?;
        self.bytes.drain(..self.bytes.len() - ground_length);
        Some(())
    }
}
