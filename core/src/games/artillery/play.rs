//! A round being played: the match, the player's controls and the picture, kept in step.

use serde::Serialize;

use super::controls::Controls;
use super::game_match::Match;
use super::rules::{Battle, Command, Ending, Event, Fighter, Ground, Phase, Player, STAGES, Setup};
use super::view::View;
use crate::graphics::Canvas;
use crate::menu::Io;
use crate::random::Random;

/// The winners celebrate for this long before the results cover them.
const CHEER_TICKS: u32 = 70;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Kind {
    Match(Setup),
    Range,
    Stage(usize),
}

impl Kind {
    // A handheld's stack would otherwise hold this one's large values and its caller's at once.
    #[inline(never)]
    pub fn lay_out(self, ground: &mut Ground, random: Random) -> Match {
        Match::new(random, |random| match self {
            Self::Match(setup) => Battle::new_match(&setup, ground, random),
            Self::Range => Battle::new_range(ground, random),
            Self::Stage(index) => Battle::new_stage(index, ground),
        })
    }

    /// The rematch, in which the next team goes first.
    pub fn again(self) -> Self {
        match self {
            Self::Match(setup) => {
                Self::Match(Setup { first_team: (setup.first_team + 1) % setup.teams, ..setup })
            }
            other => other,
        }
    }
}

#[derive(Serialize)]
pub struct Play {
    pub kind: Kind,
    pub game_match: Match,
    /// The player has been told that it can no longer be saved.
    pub has_outgrown_the_save: bool,
    controls: Controls,
    ticks_over: u32,
    #[serde(skip)]
    view: View,
}

impl Play {
    pub fn new(kind: Kind, game_match: Match, ground: &Ground) -> Self {
        Self {
            kind,
            view: View::new(&game_match.battle, ground),
            game_match,
            has_outgrown_the_save: false,
            controls: Controls::default(),
            ticks_over: 0,
        }
    }

    pub fn battle(&self) -> &Battle {
        &self.game_match.battle
    }

    pub fn is_unattended(&self) -> bool {
        self.battle().teams.iter().all(|team| team.player != Player::Person)
    }

    /// In a stage, the fighter whose aim and charge are worth keeping for another try.
    pub fn last_try(&self) -> Option<Fighter> {
        matches!(self.kind, Kind::Stage(index) if STAGES[index].head_start.is_none())
            .then(|| *self.battle().fighter())
    }

    pub fn remember(&mut self, last_try: Option<Fighter>) {
        let Some(Fighter { facing, elevation, last_charge_ms, .. }) = last_try else { return };
        let battle = &mut self.game_match.battle;
        let fighter = &mut battle.world.fighters[battle.active];
        fighter.facing = facing;
        fighter.elevation = elevation;
        fighter.last_charge_ms = last_charge_ms;
    }

    /// How it ended and for how many ticks the results have been shown, once they are.
    pub fn result(&self) -> Option<(Ending, u32)> {
        let Phase::Over(ending) = self.battle().phase else { return None };
        let wait = if matches!(ending, Ending::Stage(_)) { CHEER_TICKS / 2 } else { CHEER_TICKS };
        Some((ending, self.ticks_over.checked_sub(wait)?))
    }

    /// What a person is asking for in this tick.
    pub fn read_controls(&mut self, io: &mut Io<'_>) -> Command {
        let command = self.controls.command(&self.game_match.battle, io);
        self.game_match.pending_shot.take().unwrap_or(command)
    }

    /// Returns whether a turn ended.
    pub fn tick(&mut self, ground: &mut Ground, command: Command, io: &mut Io<'_>) -> bool {
        let mut turn_ended = false;
        for _ in 0..io.cpu_pace() {
            let events = self.game_match.tick(ground, command);
            let battle = &self.game_match.battle;
            self.view.tick(battle, ground, &events, &self.controls, io);
            let is_over = matches!(battle.phase, Phase::Over(_));
            turn_ended =
                events.iter().any(|event| matches!(event, Event::TurnBegan | Event::Ended(_)));
            self.ticks_over = self.ticks_over.saturating_add(is_over.into());
            let is_waiting = matches!(battle.team().player, Player::Cpu(_)) && !is_over;
            // Thinking is never hurried: a tick's worth is all that a frame has room for.
            if !is_waiting || turn_ended || self.game_match.cpu.is_thinking() {
                break;
            }
        }
        turn_ended
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, ground: &Ground) {
        self.view.draw(canvas, self.battle(), ground, &self.controls);
    }
}
