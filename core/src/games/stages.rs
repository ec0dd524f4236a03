//! Every game's stages, in the order that they are played, and how far the player has come.

use super::common::GameId;
use super::common::progress::{Goals, MAX_STAGES, Progress};
use super::common::stages::{Set, StageInfo};
use crate::id::handle;

static STAGES: &[StageInfo] = include!(concat!(env!("OUT_DIR"), "/stages.rs"));

handle!(Stage for StageInfo in STAGES);

const _: () = assert!(Stage::ALL.len() <= MAX_STAGES);
static ALL: [Stage; Stage::ALL.len()] = Stage::ALL;

/// Where each game's sets begin and end. The menus ask for these in every frame.
static SETS: [[(u16, u16); Set::ALL.len()]; GameId::ALL.len()] = {
    let mut sets = [[(0, 0); _]; _];
    let mut index = 0;
    while index < STAGES.len() {
        let range: &mut (u16, u16) =
            &mut sets[STAGES[index].game as usize][STAGES[index].set as usize];
        if range.1 == 0 {
            range.0 = index as u16;
        }
        index += 1;
        range.1 = index as u16;
    }
    sets
};

/// So many may be left unfinished and passed by.
const MAX_PASSED: usize = 1;

/// A set's stages, in order.
pub fn of_set(game: GameId, set: Set) -> &'static [Stage] {
    let (first, end) = SETS[game as usize][set as usize];
    &ALL[first.into()..end.into()]
}

/// The sets that a game has.
pub fn sets(game: GameId) -> impl Iterator<Item = Set> {
    Set::ALL.into_iter().filter(move |&set| !of_set(game, set).is_empty())
}

pub fn stars(stages: &[Stage], progress: &Progress) -> u32 {
    stages.iter().map(|stage| u32::from(stage.goals(progress).stars())).sum()
}

pub fn total_stars(progress: &Progress) -> u32 {
    stars(&ALL, progress)
}

/// The one to offer: the first that is not finished, or else the first with a star to win.
pub fn suggested(stages: &[Stage], progress: &Progress) -> Stage {
    let first_with_under =
        |stars: u8| stages.iter().find(|stage| stage.goals(progress).stars() < stars);
    *first_with_under(1).or(first_with_under(3)).unwrap_or(&stages[0])
}

impl Stage {
    pub fn of_layout(game: GameId, layout: usize) -> Option<Self> {
        ALL.iter().copied().find(|stage| (stage.info().game, stage.info().layout) == (game, layout))
    }

    /// All of its set.
    pub fn set(self) -> &'static [Self] {
        of_set(self.info().game, self.info().set)
    }

    /// Its place in its set, from 0.
    pub fn position(self) -> usize {
        self.index() - self.set()[0].index()
    }

    pub fn next(self) -> Option<Self> {
        self.set().get(self.position() + 1).copied()
    }

    pub fn goals(self, progress: &Progress) -> Goals {
        progress.goals[self.index()]
    }

    pub fn is_open(self, progress: &Progress) -> bool {
        let earlier = &self.set()[..self.position()];
        let unfinished = earlier.iter().filter(|stage| !stage.goals(progress).has(0)).count();
        self.info().is_always_open || self.goals(progress).has(0) || unfinished <= MAX_PASSED
    }
}
