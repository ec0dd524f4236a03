//! A round being played: the match, the player's controls and the picture, kept in step.

use serde::Serialize;

use super::controls::Controls;
use super::game_match::Match;
use super::rules::{
    Battle, Command, Ending, Event, Fighter, Format, Ground, Phase, Player, STAGES, Setup,
};
use super::view::View;
use crate::graphics::Canvas;
use crate::input::Button;
use crate::menu::Io;
use crate::random::Random;

/// The winners celebrate for this long before the results cover them.
const CHEER_TICKS: u32 = 70;
/// A beaten rival has this long for its last line, unless A is pressed.
const FAREWELL_TICKS: u32 = 260;
/// A blow of this much stops time for so many ticks.
const HEAVY_BLOW: i32 = 10;
const HIT_STOP_TICKS: u8 = 5;
/// A team's last blow is played at a third of the speed, for this long.
const SLOW_TICKS: u8 = 75;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Kind {
    Match(Setup),
    Survival,
    Range,
    Stage(usize),
}

impl Kind {
    // A handheld's stack would otherwise hold this one's large values and its caller's at once.
    #[inline(never)]
    pub fn lay_out(self, ground: &mut Ground, random: Random) -> Match {
        // A stage is the same whatever the seed, its rival's luck included.
        let random = if matches!(self, Self::Stage(_)) { Random::new(1) } else { random };
        Match::new(random, |random| match self {
            Self::Match(setup) => Battle::new_match(&setup, ground, random),
            Self::Survival => Battle::new_survival(ground, random),
            Self::Range => Battle::new_range(ground, random),
            Self::Stage(index) => Battle::new_stage(index, ground),
        })
    }

    /// Whether it is long enough to be saved between turns.
    pub fn is_saved(self) -> bool {
        match self {
            Self::Match(_) | Self::Survival => true,
            Self::Range => false,
            Self::Stage(index) => STAGES[index].rival.is_some(),
        }
    }

    /// What another go is, after this ending.
    pub fn after(self, ending: Ending) -> Self {
        if let Self::Match(setup) = self { Self::Match(setup.after(ending)) } else { self }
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
    stopped_ticks: u8,
    slow_ticks: u8,
    /// A was pressed to set a shot off, in a tick that was not played.
    is_set_off_waiting: bool,
}

impl Play {
    pub fn new(kind: Kind, game_match: Match) -> Self {
        Self {
            kind,
            game_match,
            has_outgrown_the_save: false,
            controls: Controls::default(),
            ticks_over: 0,
            stopped_ticks: 0,
            slow_ticks: 0,
            is_set_off_waiting: false,
        }
    }

    pub fn battle(&self) -> &Battle {
        &self.game_match.battle
    }

    pub fn is_unattended(&self) -> bool {
        self.battle().teams.iter().all(|team| team.player != Player::Person)
    }

    /// In a puzzle that is played from one spot, the fighter whose aim and charge are worth keeping for another try.
    pub fn last_try(&self) -> Option<Fighter> {
        let stage = self.battle().stage()?;
        (stage.rival.is_none() && stage.mark_ms.is_none() && !stage.can_walk)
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
        let wait = match ending {
            Ending::Stage(result) if result.is_finished() && self.battle().rival().is_some() => {
                FAREWELL_TICKS
            }
            Ending::Stage(_) => CHEER_TICKS / 2,
            _ => CHEER_TICKS,
        };
        Some((ending, self.ticks_over.checked_sub(wait)?))
    }

    /// What a person is asking for in this tick.
    pub fn read_controls(&mut self, io: &mut Io<'_>) -> Command {
        let command = self.controls.command(&self.game_match.battle, io);
        self.game_match.pending_shot.take().unwrap_or(command)
    }

    /// Returns whether a turn ended.
    // Inlined, its locals would be on the stack while the next match is laid out.
    #[inline(never)]
    pub fn tick(
        &mut self,
        ground: &mut Ground,
        view: &mut View,
        mut command: Command,
        io: &mut Io<'_>,
    ) -> bool {
        if self.ticks_over > CHEER_TICKS / 2
            && self.battle().rival().is_some()
            && io.pad.pressed(Button::A)
        {
            self.ticks_over = self.ticks_over.max(FAREWELL_TICKS);
        }
        command.set_off |= core::mem::take(&mut self.is_set_off_waiting);
        if self.is_held_back(io) {
            self.is_set_off_waiting = command.set_off;
            return false;
        }
        for _ in 0..self.pace(command, io) {
            let strength = self.total_strength();
            let standing = self.battle().teams_standing();
            let events = self.game_match.tick(ground, command);
            let battle = &self.game_match.battle;
            view.tick(battle, ground, &events, &self.controls, io);
            if matches!(battle.phase, Phase::Over(_)) {
                self.ticks_over = self.ticks_over.saturating_add(1);
            }
            if battle.phase == Phase::Action {
                if battle.teams_standing() < standing && battle.format != Format::Range {
                    self.slow_ticks = SLOW_TICKS;
                }
                if strength - self.total_strength() >= HEAVY_BLOW {
                    self.stopped_ticks = HIT_STOP_TICKS;
                }
            }
            if events.iter().any(|event| matches!(event, Event::TurnBegan | Event::Ended(_))) {
                self.slow_ticks = 0;
                return true;
            }
            // Thinking and digging are never hurried: a tick's worth is all that a frame has room for.
            let has_blast = events.iter().any(|event| matches!(event, Event::Blast { .. }));
            if has_blast || self.game_match.cpu.is_thinking() || self.pace(command, io) == 1 {
                break;
            }
        }
        false
    }

    fn total_strength(&self) -> i32 {
        self.battle().world.fighters.iter().map(Fighter::strength).sum()
    }

    /// Whether this tick is lost to a hit stop or to slow motion.
    fn is_held_back(&mut self, io: &Io<'_>) -> bool {
        if io.pad.is_down(Button::A) || self.battle().phase == Phase::Aim {
            self.slow_ticks = 0;
        }
        if self.stopped_ticks > 0 {
            self.stopped_ticks -= 1;
            return true;
        }
        self.slow_ticks = self.slow_ticks.saturating_sub(1);
        !self.slow_ticks.is_multiple_of(3)
    }

    /// Ticks to play for each one. A held A hurries a CPU's turn, or a shot that needs nothing more.
    fn pace(&self, command: Command, io: &Io<'_>) -> usize {
        let battle = self.battle();
        match (battle.team().player, battle.phase) {
            (_, Phase::Over(_)) => 1,
            (Player::Cpu(_), _) => io.cpu_pace(),
            (_, Phase::Action | Phase::Aftermath(_))
                if io.pad.is_down(Button::A)
                    && command == Command::default()
                    && battle.world.armed_shot().is_none() =>
            {
                io.cpu_pace()
            }
            _ => 1,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, ground: &Ground, view: &View) {
        view.draw(canvas, self.battle(), ground, &self.controls);
    }
}
