//! The kinds of battle, and how each is made from a round.

use lob_stages::Stage;

use super::choices;
use super::game_match::Match;
use super::modes::{ArtilleryRules, MODES};
use super::rules::{Ground, Landscape, Setup};
use crate::games::common::{Choices, CourseCode, CourseSeed, RoundKind, StageChoices};
use crate::random::Random;

#[derive(Clone, Copy, Debug)]
pub enum BattleKind<'a> {
    Match(Setup),
    Survival,
    Range,
    Stage(&'a Stage),
}

impl<'a> BattleKind<'a> {
    pub fn of(round: RoundKind<'a>, choices: Choices) -> Self {
        match round {
            RoundKind::Stage(stage) => Self::Stage(stage),
            RoundKind::Mode(index) => match MODES[index].rules {
                ArtilleryRules::Match(rules) => Self::Match(choices::unpack(rules, choices)),
                ArtilleryRules::Survival => Self::Survival,
                ArtilleryRules::Range => Self::Range,
            },
        }
    }

    pub fn setup(self) -> Option<Setup> {
        if let Self::Match(setup) = self { Some(setup) } else { None }
    }

    /// Fills an empty match, and shapes its ground.
    pub fn generate(self, game_match: &mut Match, ground: &mut Ground, course: CourseCode) {
        // A puzzle is the same whatever the seed, and so is a fight that a release saved.
        let is_fixed = matches!(self, Self::Stage(stage)
            if !stage.has_rival() || StageChoices::unpack(course.choices) == StageChoices::Released);
        let random = if is_fixed { Random::new(1) } else { course.seed.random() };
        game_match.set_up(random, |battle, random| match self {
            Self::Match(setup) => battle.set_up_match(&setup, ground, random),
            Self::Survival => battle.set_up_survival(ground, random),
            Self::Stage(stage) if let Some(content) = stage.artillery() => {
                battle.set_up_stage(content, &stage.line, ground, (!is_fixed).then_some(random))
            }
            Self::Range | Self::Stage(_) => battle.set_up_range(ground, random),
        });
    }

    /// Returns the landscape that a match, a fight or a Survival would have, without generating it.
    pub fn landscape(self, seed: CourseSeed) -> Landscape {
        match self {
            Self::Stage(stage) if let Some(content) = stage.artillery() => content.landscape.into(),
            Self::Match(Setup { landscape: Some(chosen), .. }) => chosen,
            _ => {
                let mut random = seed.random();
                // Skip the CPU's stream, which `Match::set_up` forks first.
                random.fork();
                random.pick(&Landscape::ALL)
            }
        }
    }
}
