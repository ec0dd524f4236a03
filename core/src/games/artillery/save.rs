//! Leaving a battle and continuing it: its checkpoint, and what the console can ask about one.

mod capture;
mod checkpoint;
mod format1;
mod format2;
mod restore;
mod restoring;

use self::checkpoint::Checkpoint;
pub use self::format2::OldMatch;
pub use self::restoring::Restoring;
use super::kind::BattleKind;
use super::rules::{Landscape, Setup};
use super::screens::summary;
use super::{Artillery, Picture};
use crate::games::common::{CourseCode, Launch, Resumable, RoundKind};
use crate::graphics::Canvas;

impl Resumable for Artillery {
    #[inline(never)]
    fn checkpoint(&mut self, buffer: &mut [u8]) -> usize {
        self.restore_the_rest();
        let Some(play) = &mut self.play else { return 0 };
        // Crumble the ground until it fits. No match that has been played has needed that, and the
        // last width would leave no ground at all.
        for crumbling_width in (1..=10).map(|power| 1 << power) {
            if let Some(length) = capture::write(play, &self.ground, buffer) {
                return length;
            }
            self.ground.crumble(crumbling_width);
            play.game_match.battle.world.drop_to_ground(&self.ground);
        }
        capture::write(play, &self.ground, buffer).unwrap_or(0)
    }

    fn moves(&self) -> &[u8] {
        self.play.as_ref().map_or(&[], |play| play.moves.bytes())
    }

    #[inline(never)]
    fn resume(&mut self, launch: &Launch, checkpoint: &[u8], moves: &[u8]) -> Option<()> {
        if checkpoint.is_empty() {
            self.generate(launch, BattleKind::of(launch.kind, launch.course.choices));
        } else {
            self.generate_for(launch, Checkpoint::landscape(checkpoint)?)?;
            self.picture = Picture::Restoring(Restoring::new(checkpoint)?);
        }
        let play = self.play.as_mut()?;
        play.replay = Some(play.moves.load(moves)?);
        Some(())
    }
}

impl Artillery {
    pub fn draw_summary(&self, canvas: &mut Canvas<'_>, line: Option<&str>, ticks: i32) {
        let Some(play) = &self.play else { return };
        summary::draw_sheet(canvas, play.battle(), ticks);
        if !matches!(&self.picture, Picture::Restoring(restoring) if !restoring.has_battle()) {
            summary::draw(canvas, play.battle(), line);
        }
    }

    /// Generates the battle that a checkpoint was taken of. Its landscape is given, because a code
    /// picks another once there are more to pick from.
    fn generate_for(&mut self, launch: &Launch<'_>, landscape: &str) -> Option<()> {
        let landscape = Some(Landscape::from_id(landscape)?);
        let kind = match BattleKind::of(launch.kind, launch.course.choices) {
            BattleKind::Match(setup) => {
                BattleKind::Match(Setup { landscape, places_objects: false, ..setup })
            }
            other => other,
        };
        self.generate(launch, kind);
        Some(())
    }

    /// Puts back a tick's worth of a checkpoint. If this release cannot continue it, there is no round.
    #[inline(never)]
    pub(super) fn restore_some(&mut self) {
        let Picture::Restoring(restoring) = &mut self.picture else { return };
        match self.play.as_mut().and_then(|play| restoring.advance(play, &mut self.ground)) {
            Some(false) => return,
            Some(true) => {}
            None => self.play = None,
        }
        self.picture = Picture::None;
    }

    fn restore_the_rest(&mut self) {
        while matches!(self.picture, Picture::Restoring(_)) {
            self.restore_some();
        }
    }

    /// Like [`resume`](Resumable::resume), but the whole checkpoint is back when it returns.
    pub fn resume_at_once(
        &mut self,
        launch: &Launch,
        checkpoint: &[u8],
        moves: &[u8],
    ) -> Option<()> {
        self.resume(launch, checkpoint, moves)?;
        self.restore_the_rest();
        self.play.as_ref().map(drop)
    }
}

/// What `lob save` says about a saved battle.
#[derive(Clone, Copy)]
pub struct MatchFacts<'a> {
    pub landscape: &'a str,
    pub teams: usize,
    pub team_size: usize,
    pub turn: u32,
}

impl<'a> MatchFacts<'a> {
    /// Whether some release could have written this checkpoint.
    #[inline(never)]
    pub fn is_valid(checkpoint: &[u8]) -> bool {
        checkpoint.is_empty() || Checkpoint::read_with(checkpoint, |_, _| Some(())).is_some()
    }

    /// Reads the facts from a checkpoint. Returns `None` if it is damaged.
    #[inline(never)]
    pub fn of(round: RoundKind<'_>, course: CourseCode, checkpoint: &'a [u8]) -> Option<Self> {
        let kind = BattleKind::of(round, course.choices);
        let Setup { teams, team_size, .. } = kind.setup().unwrap_or(Setup::DEFAULT);
        let (landscape, turn) = match checkpoint {
            [] => (kind.landscape(course.seed).info().id, 1),
            bytes => {
                Checkpoint::read_with(bytes, |saved, _| Some((saved.landscape, saved.turn.number)))?
            }
        };
        Some(Self { landscape, teams, team_size, turn })
    }
}
