//! A round being played: the rules, the CPU, the player's buttons and the picture, kept in step.

use lob_stages::Stage;
use serde::Serialize;

use super::cpu::ArcheryCpu;
use super::rules::{
    ArcheryCommand, ArcheryEvent, ArcheryFormat, ArcheryPerks, ArcheryPhase, ArcheryRound,
};
use super::save::{self, ArcheryMoves, LoadingStep};
use super::view::ArcheryView;
use crate::games::common::{self, DrawHud, Level, RecordNotes, Report, RoundResult, RoundStatus};
use crate::graphics::Canvas;
use crate::input::{Button, Pad};
use crate::menu::Io;
use crate::random::Random;
use crate::sound;

/// A run's shot is saved this many ticks after it is made, since its own tick is a busy one.
const SAVE_DELAY_TICKS: u8 = 3;

/// A round in play, with its CPU and its view.
#[derive(Serialize)]
pub struct ArcheryPlay {
    pub round: ArcheryRound,
    /// The round's result. It is set as soon as the last arrow has landed, before that arrow's
    /// close-up.
    pub result: Option<RoundResult>,
    cpu: ArcheryCpu,
    #[serde(skip)]
    pub view: ArcheryView,
    #[serde(skip)]
    has_view_begun: bool,
    /// How a run's round stands, as it is saved.
    #[serde(skip)]
    pub moves: ArcheryMoves,
    #[serde(skip)]
    ticks_to_save: Option<u8>,
    /// What a saved round has to do next, before it can be played.
    #[serde(skip)]
    pub loading: Option<LoadingStep>,
}

impl ArcheryPlay {
    /// Builds the play in place. Begin its round before the first tick.
    #[inline(always)]
    pub fn not_begun(
        format: ArcheryFormat,
        stage: Option<&Stage>,
        archers: [Option<Level>; 2],
        mut random: Random,
        perks: Option<ArcheryPerks>,
    ) -> Self {
        let cpu = ArcheryCpu::new(random.fork());
        let round = ArcheryRound::not_begun(format, stage, archers, random.bits(), perks);
        Self {
            view: ArcheryView::blank(),
            has_view_begun: false,
            round,
            result: None,
            cpu,
            moves: ArcheryMoves::new(),
            ticks_to_save: None,
            loading: None,
        }
    }

    pub fn begin_view(&mut self) {
        if !core::mem::replace(&mut self.has_view_begun, true) {
            self.view.begin(&self.round);
        }
    }

    /// Plays one tick, or several if a CPU's turn is being hurried.
    pub fn tick(&mut self, io: &mut Io<'_>) -> Report {
        if let Some(step) = self.loading {
            self.loading = save::load(self, step);
            return Report::default();
        }
        self.begin_view();
        let was_shooting = matches!(self.round.phase, ArcheryPhase::Aim | ArcheryPhase::Flight);
        let cpu = if was_shooting { self.round.cpu() } else { None };
        let mut command =
            if cpu.is_some() { ArcheryCommand::default() } else { self.read_buttons(io) };
        let pace = if cpu.is_some() { io.cpu_pace() } else { 1 };
        for _ in 0..pace {
            if let (Some(level), ArcheryPhase::Aim) = (cpu, self.round.phase) {
                command = self.cpu.command(level, &self.round);
            }
            self.round.tick(&command);
            if !self.round.events.is_empty() {
                break;
            }
        }
        if self.result.is_none()
            && matches!(self.round.phase, ArcheryPhase::Review(0) | ArcheryPhase::Over(_))
        {
            self.result = self.round.result_after_this_turn();
        }
        self.view.tick(&self.round, io.sound);
        // A press of A belongs to one arrow, even if the shot clock ended that arrow's turn.
        if !matches!(self.round.phase, ArcheryPhase::Over(_))
            && (cpu.is_some()
                || self.round.phase != ArcheryPhase::Aim
                || self.round.events.contains(&ArcheryEvent::TurnEnded))
        {
            io.pad.spend(Button::A);
        }
        let has_turn_ended = self.round.events.contains(&ArcheryEvent::TurnEnded);
        // The tick that ends a shot is the first of its review. A match has no running score.
        let has_shot = self.round.phase == ArcheryPhase::Review(0) && was_shooting;
        let split =
            (has_shot && self.round.format != ArcheryFormat::Match).then(|| self.round.total());
        Report { has_turn_ended, must_save: self.record_moves(), split, ..Report::default() }
    }

    /// Keeps a run's round ready to be saved. Returns whether it must be saved now.
    fn record_moves(&mut self) -> bool {
        save::record(&self.round, &mut self.moves);
        if self.round.perks.is_some() && self.round.events.contains(&ArcheryEvent::Loosed) {
            self.ticks_to_save = Some(SAVE_DELAY_TICKS);
        }
        let is_arrow_lost = self.round.events.contains(&ArcheryEvent::OutOfTime);
        let is_due = self.ticks_to_save == Some(0) || is_arrow_lost && self.round.perks.is_some();
        self.ticks_to_save = self.ticks_to_save.and_then(|ticks| ticks.checked_sub(1));
        is_due
    }

    fn read_buttons(&self, io: &mut Io<'_>) -> ArcheryCommand {
        let nudge = [
            nudge(io.pad, Button::Right) - nudge(io.pad, Button::Left),
            nudge(io.pad, Button::Up) - nudge(io.pad, Button::Down),
        ];
        match self.round.phase {
            ArcheryPhase::Aim => {
                if io.pad.held_ms(Button::A).is_some() && io.pad.pressed(Button::B) {
                    io.pad.spend(Button::A);
                    io.sound.play(&sound::BACK);
                }
                if io.pad.pressed(Button::X) {
                    io.sound.play(&sound::MOVE);
                }
                ArcheryCommand {
                    nudge,
                    draw_ms: io.pad.held_ms(Button::A),
                    loose_ms: io.pad.released(Button::A),
                    toggle_coach: io.pad.pressed(Button::X),
                    next: false,
                }
            }
            ArcheryPhase::Flight | ArcheryPhase::Review(_) => {
                let next = io.pad.pressed(Button::A);
                // If it ends the round, the same press must not go on to dismiss the results.
                io.pad.spend(Button::A);
                ArcheryCommand { nudge, next, ..ArcheryCommand::default() }
            }
            ArcheryPhase::Scorecard(_) => {
                ArcheryCommand { next: io.confirmed(), ..ArcheryCommand::default() }
            }
            ArcheryPhase::Over(_) => ArcheryCommand::default(),
        }
    }

    pub fn status(&self) -> RoundStatus {
        let round = &self.round;
        RoundStatus {
            phase: match round.phase {
                _ if self.loading.is_some() => common::Phase::Loading,
                ArcheryPhase::Over(_) => common::Phase::Over,
                ArcheryPhase::Aim if round.cpu().is_none() => common::Phase::AwaitingPlayer,
                ArcheryPhase::Scorecard(_) => common::Phase::AwaitingPlayer,
                _ => common::Phase::Playing,
            },
            score: round.total(),
            clock: 0,
            is_open_ended: round.format == ArcheryFormat::Gauntlet,
            was_helped: round.was_coached,
            tune: Some(round.venue().info().tune),
            page: None,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, records: RecordNotes, console_hud: DrawHud<'_>) {
        self.view.draw(canvas, &self.round, records, console_hud);
    }
}

/// How many pixels a direction button moves the sight in this tick.
fn nudge(pad: &Pad, button: Button) -> i32 {
    if pad.pressed(button) { 1 } else { pad.held_ms(button).map_or(0, sight_speed) }
}

/// The sight's speed in pixels a tick, once a button has been held this long. It rises in steps
/// from 0, so that a tap moves only its first pixel.
pub fn sight_speed(held_ms: u32) -> i32 {
    match held_ms {
        ..110 => 0,
        110..240 => 1,
        240..380 => 2,
        _ => 3,
    }
}
