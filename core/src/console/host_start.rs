//! The calls by which a host goes straight into play, with no menus.

use lob_stages::{Cause, GameStage, SolutionStep, Stage, solution_seed};

use super::Console;
use super::attempt::{RoundRequest, Standing};
use super::flow::Screen;
use super::round::Playable;
use super::script::{Script, kept_solution};
use crate::games::GameId;
use crate::games::common::{CourseCode, CourseSeed, StageChoices};
use crate::games::stages::StageId;

/// Where in a game to start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Start<'a> {
    /// The mode with this id. [`GameId::list`](GameId::list) has them.
    Mode(&'a str),
    /// The stage with this id, whether or not the player has opened it. In a demo, its kept
    /// solution is played through the buttons.
    Stage(&'a str),
}

/// The game has nothing with that id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct UnknownId;

impl core::fmt::Display for UnknownId {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str("the game has nothing with that id")
    }
}

impl core::error::Error for UnknownId {}

/// Who presses the buttons.
#[derive(Clone, Copy)]
enum Player {
    Person,
    Cpu,
    Solution(&'static [SolutionStep]),
}

impl Console {
    /// Goes straight into a game's default round, with no help card. If its slot holds an
    /// unfinished round, that is offered first.
    pub fn play(&mut self, game: GameId) {
        self.start(game, Playable::Mode(0), Player::Person);
    }

    /// Lets the CPU play a game against itself, round after round.
    pub fn demo(&mut self, game: GameId) {
        self.start(game, Playable::Mode(game.demo_mode()), Player::Cpu);
    }

    /// Like [`play`](Self::play), for a chosen mode or stage.
    ///
    /// ```
    /// use lob_core::{Console, GameId, Start};
    ///
    /// let mut console = Console::new(42);
    /// assert!(console.play_from(GameId::Hop, Start::Mode("marathon")).is_err());
    /// assert!(console.play_from(GameId::Hop, Start::Mode("sprint")).is_ok());
    /// assert_eq!(console.screen(), "hop");
    /// ```
    pub fn play_from(&mut self, game: GameId, start: Start<'_>) -> Result<(), UnknownId> {
        self.start(game, find(game, start)?, Player::Person);
        Ok(())
    }

    /// Like [`demo`](Self::demo), for a chosen mode or stage.
    pub fn demo_from(&mut self, game: GameId, start: Start<'_>) -> Result<(), UnknownId> {
        let playable = find(game, start)?;
        let solution = playable.stage().map(kept_solution);
        self.start(game, playable, solution.map_or(Player::Cpu, Player::Solution));
        Ok(())
    }

    /// Plays a stage that is not built in. It earns no saved stars, and is not kept if it is left.
    ///
    /// ```
    /// use lob_core::Console;
    /// use lob_core::stages::Stage;
    ///
    /// let text = "name One hop\nline Hold A.\nplace picnic\n\
    ///             goal finish\ngoal no-falls\ngoal perfects 1\nright 120 60 podium\n";
    /// let mut console = Console::new(42);
    /// console.play_stage(&Stage::read("one-hop", text).unwrap()).unwrap();
    /// assert_eq!(console.screen(), "hop");
    /// ```
    pub fn play_stage(&mut self, stage: &Stage) -> Result<(), Cause<'static>> {
        self.start_host_stage(stage, Player::Person)
    }

    /// Like [`play_stage`](Self::play_stage), but the CPU plays it, or else these presses do.
    pub fn demo_stage(
        &mut self,
        stage: &Stage,
        solution: Option<&'static [SolutionStep]>,
    ) -> Result<(), Cause<'static>> {
        self.start_host_stage(stage, solution.map_or(Player::Cpu, Player::Solution))
    }

    /// Whether a demo's solution has run out, with its stage still waiting for the player.
    pub fn has_solution_run_out(&self) -> bool {
        /// Time for the last press to take effect.
        const PATIENCE_MS: u64 = 5000;
        let ended_at_ms = self.script.and_then(|script| script.ended_at_ms());
        self.is_awaiting_player() && ended_at_ms.is_some_and(|ms| self.now_ms() > ms + PATIENCE_MS)
    }

    fn start_host_stage(&mut self, stage: &Stage, player: Player) -> Result<(), Cause<'static>> {
        stage.check()?;
        let mut own = stage.clone();
        // A copy of a built-in stage plays as that does, with its gusts and the weapons won before it.
        if let Some(id) = StageId::original_of(stage) {
            id.unpack(&mut self.stage);
            if let Some(original) = &self.stage {
                own.id.clone_from(&original.id);
                if let (GameStage::Artillery(own), Some(original)) =
                    (&mut own.content, original.artillery())
                {
                    own.earlier_prizes.clone_from(&original.earlier_prizes);
                }
            }
        }
        self.stage = Some(own);
        self.start(stage.game().into(), Playable::HostStage, player);
        Ok(())
    }

    /// Sets a course code, as if the player had entered it. Every round uses it, until they go back
    /// to the title.
    pub fn set_course(&mut self, code: CourseCode) {
        self.courses.entered = Some(code);
    }

    /// What to give [`play_from`](Self::play_from) and [`set_course`](Self::set_course) for the
    /// round that is being played, or whose results are up. `None` in the menus outside a round, and in the player's own stage.
    pub fn round(&self) -> Option<(GameId, Start<'static>, Option<CourseCode>)> {
        let round =
            self.attempt.filter(|attempt| attempt.round.playable != Playable::HostStage)?.round;
        let id = round.playable.id(round.game);
        let start = if round.mode().is_some() { Start::Mode(id) } else { Start::Stage(id) };
        Some((round.game, start, round.code()))
    }

    pub(super) fn start_for_person(&mut self, game: GameId, playable: Playable) {
        self.start(game, playable, Player::Person);
    }

    fn start(&mut self, game: GameId, playable: Playable, player: Player) {
        self.go_to_lobby();
        self.sharing.initials_dial = None;
        self.load(game);
        let mut request: RoundRequest = match playable {
            Playable::Stage(stage) => self.stage_request(stage),
            Playable::Mode(mode) => self.mode_request(mode, self.choices_for(mode)),
            Playable::HostStage => RoundRequest {
                round: self.stage_round(game, playable),
                standing: Standing::Practice,
            },
        };
        if let Player::Solution(steps) = player {
            self.script = Some(Script::new(steps, self.now_ms()));
            let seed = CourseSeed::from_number(solution_seed(steps).into()).unwrap_or_default();
            let choices = StageChoices::Seeded { skipped: None }.pack();
            request.round.course = CourseCode { seed, choices };
        }
        if !matches!(player, Player::Person) {
            request.standing = Standing::Demo;
        }
        self.screen = match self.request(request) {
            Screen::Help(_) => Screen::Play,
            other => other,
        };
        // A host may draw before the first tick.
        self.active.skip_opening();
    }
}

pub(super) fn find(game: GameId, start: Start<'_>) -> Result<Playable, UnknownId> {
    let (Start::Mode(id) | Start::Stage(id)) = start;
    Playable::find(game, matches!(start, Start::Stage(_)), id).ok_or(UnknownId)
}
