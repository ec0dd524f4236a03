//! Every game's stages, in the order that they are played, and how far the player has come.

use lob_stages::{GameStage, LandscapeId, Stage, VenueId, WorldId};
use serde::de::DeserializeOwned;

use super::common::StageChoices;
use super::common::stages::{Goals, Place, Set};
use super::{GameId, archery, artillery, hop};
use crate::graphics::Outfit;
use crate::id::handle;

/// A built-in stage: what the menus show about it, and its packed content.
pub struct StageInfo {
    pub id: &'static str,
    pub game: GameId,
    pub set: Set,
    pub name: &'static str,
    /// What the stage teaches, in one or two lines.
    pub line: &'static str,
    /// A hint for a player who is stuck.
    pub hint: Option<&'static str>,
    pub place: Place,
    pub goals: [&'static str; 3],
    pub is_always_open: bool,
    pub is_boss: bool,
    /// The stage has a rival, and so differs from try to try.
    pub has_rival: bool,
    /// How many steps the ghost of the player's best has: a jump or an arrow each. With 0 it has none.
    pub ghost_steps: u8,
    /// The index of each weapon that winning the stage gives.
    prizes: &'static [u8],
    /// The rest of the stage, in `postcard`.
    packed: &'static [u8],
    /// The same as release 0.2.0 had it, for a fight whose ground has changed since.
    released: Option<&'static [u8]>,
}

static STAGES: &[StageInfo] = include!(concat!(env!("OUT_DIR"), "/stages.rs"));

handle!(StageId for StageInfo in STAGES);

/// The goals that the player has met in each stage, by the stage's index.
pub type GoalsMet = [Goals; StageId::ALL.len()];

static ALL: [StageId; StageId::ALL.len()] = StageId::ALL;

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

/// A stage is open if no more than this many before it are unfinished.
const MAX_SKIPPED: usize = 1;

/// A set's stages, in order.
pub fn of_set(game: GameId, set: Set) -> &'static [StageId] {
    let (first, end) = SETS[game as usize][set as usize];
    &ALL[first.into()..end.into()]
}

/// The sets that a game has.
pub fn sets(game: GameId) -> impl Iterator<Item = Set> {
    Set::ALL.into_iter().filter(move |&set| !of_set(game, set).is_empty())
}

pub fn stars(stages: &[StageId], met: &GoalsMet) -> u32 {
    stages.iter().map(|stage| u32::from(stage.goals(met).stars())).sum()
}

pub fn total_stars(met: &GoalsMet) -> u32 {
    stars(&ALL, met)
}

/// The stage to suggest: the first that is not finished, or else the first with a star to win.
pub fn suggested(stages: &[StageId], met: &GoalsMet) -> StageId {
    let first_with_under = |stars: u8| stages.iter().find(|stage| stage.goals(met).stars() < stars);
    *first_with_under(1).or(first_with_under(3)).unwrap_or(&stages[0])
}

pub fn place_of(stage: &Stage) -> Place {
    match &stage.content {
        GameStage::Artillery(stage) => artillery::place(LandscapeId::IDS[stage.landscape.index()]),
        GameStage::Archery(stage) => archery::place(VenueId::IDS[stage.venue.index()]),
        GameStage::Hop(stage) => hop::place(WorldId::IDS[stage.world.index()]),
    }
}

/// What a stage's rival looks like, if it has one.
pub fn rival_outfit(stage: &Stage) -> Option<Outfit> {
    match &stage.content {
        _ if !stage.has_rival() => None,
        GameStage::Artillery(stage) => stage.rival.as_ref().map(artillery::content::rival_outfit),
        GameStage::Archery(stage) => {
            Some(archery::content::Venue::from(stage.venue).info().rival.outfit)
        }
        GameStage::Hop(stage) => {
            Some(hop::content::HopWorld::from(stage.world).info().rival.outfit)
        }
    }
}

/// Every built-in stage of a game, in order.
#[cfg(test)]
pub fn all_of(game: GameId) -> impl Iterator<Item = Stage> {
    StageId::ALL.into_iter().filter(move |id| id.info().game == game).map(StageId::stage)
}

/// Copies text into a fixed-size string. The build has checked that it fits.
fn text<const N: usize>(text: &str) -> heapless::String<N> {
    text.try_into().unwrap_or_default()
}

impl StageId {
    /// Unpacks the whole stage into `out`. A stage is 2 KiB, so it is not returned on the stack.
    pub fn unpack(self, out: &mut Option<Stage>) {
        self.unpack_for(StageChoices::Seeded { skipped: None }, out);
    }

    /// Unpacks the stage as one try has it.
    pub fn unpack_for(self, choices: StageChoices, out: &mut Option<Stage>) {
        let info = self.info();
        let packed = info.released.filter(|_| choices == StageChoices::Released);
        let packed = packed.unwrap_or(info.packed);
        match info.game {
            GameId::Artillery => self.unpack_as(packed, GameStage::Artillery, out),
            GameId::Archery => self.unpack_as(packed, GameStage::Archery, out),
            GameId::Hop => self.unpack_as(packed, GameStage::Hop, out),
        }
        if let StageChoices::Seeded { skipped: Some(position) } = choices
            && let Some(skipped) = self.set().get(position)
            && let Some(Stage { content: GameStage::Artillery(fight), .. }) = out
        {
            fight.earlier_prizes.retain(|&prize| !skipped.info().prizes.contains(&prize.into()));
        }
    }

    // Inlined, these steps would all take room on the handheld's stack at once.
    #[inline(never)]
    fn unpack_as<T: DeserializeOwned + Clone>(
        self,
        packed: &[u8],
        wrap: fn(T) -> GameStage,
        out: &mut Option<Stage>,
    ) {
        *out = None;
        crate::stored::read_with(packed, |content, _| self.fill(content, wrap, out));
    }

    #[inline(never)]
    fn fill<T: Clone>(
        self,
        content: &T,
        wrap: fn(T) -> GameStage,
        out: &mut Option<Stage>,
    ) -> Option<()> {
        let info = self.info();
        *out = Some(Stage {
            id: text(info.id),
            name: text(info.name),
            line: text(info.line),
            hint: info.hint.map(text),
            goal_texts: info.goals.map(text),
            is_boss: info.is_boss,
            is_always_open: info.is_always_open,
            content: wrap(content.clone()),
        });
        Some(())
    }

    #[cfg(test)]
    pub fn stage(self) -> Stage {
        let mut stage = None;
        self.unpack(&mut stage);
        stage.unwrap()
    }

    /// The built-in stage that a file is a copy of: the one with its id, or else with its name.
    pub fn original_of(stage: &Stage) -> Option<Self> {
        let of_its_game =
            || Self::ALL.into_iter().filter(|id| id.info().game == stage.game().into());
        (of_its_game().find(|id| stage.id == id.info().id))
            .or_else(|| of_its_game().find(|id| stage.name == id.info().name))
    }

    /// The id of the slot that saves this stage when it is left unfinished. Only a fight is long
    /// enough to need one.
    pub fn slot(self) -> Option<&'static str> {
        (self.info().has_rival && self.info().game == GameId::Artillery).then_some("fight")
    }

    /// Every stage in this stage's set.
    pub fn set(self) -> &'static [Self] {
        of_set(self.info().game, self.info().set)
    }

    /// The stage's index in its set.
    pub fn position(self) -> usize {
        self.index() - self.set()[0].index()
    }

    pub fn next(self) -> Option<Self> {
        self.set().get(self.position() + 1).copied()
    }

    /// The stage to lead the player to after this one. It is always open.
    pub fn onward(self, met: &GoalsMet) -> Self {
        let suggested = suggested(self.set(), met);
        match self.next() {
            Some(next) if next.is_open(met) => next,
            _ if suggested.goals(met).stars() < 3 => suggested,
            _ => self,
        }
    }

    /// The position of the earlier stage that the player has passed by. One who has come straight
    /// to a locked stage, by a link or the command line, counts as having won them all.
    pub fn skipped(self, met: &GoalsMet) -> Option<usize> {
        let earlier = &self.set()[..self.position()];
        earlier.iter().position(|stage| !stage.goals(met).has(0)).filter(|_| self.is_open(met))
    }

    pub fn goals(self, met: &GoalsMet) -> Goals {
        met[self.index()]
    }

    pub fn is_open(self, met: &GoalsMet) -> bool {
        let earlier = &self.set()[..self.position()];
        let unfinished = earlier.iter().filter(|stage| !stage.goals(met).has(0)).count();
        self.info().is_always_open || self.goals(met).has(0) || unfinished <= MAX_SKIPPED
    }
}
