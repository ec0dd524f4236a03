//! A round being played: the rules, the CPU, the player's buttons and the picture, kept in step.

use serde::Serialize;

use super::cpu::Cpu;
use super::rules::{Command, Event, Format, Phase, Round};
use super::view::View;
use crate::games::common::Level;
use crate::graphics::Canvas;
use crate::input::{Button, Pad};
use crate::menu::Io;
use crate::random::Random;
use crate::sound;

#[derive(Serialize)]
pub struct Play {
    pub round: Round,
    pub is_record: bool,
    cpu: Cpu,
    #[serde(skip)]
    view: View,
}

impl Play {
    pub fn new(format: Format, archers: [Option<Level>; 2], mut random: Random) -> Self {
        let cpu = Cpu::new(random.fork());
        let round = Round::new(format, archers, random);
        Self { view: View::new(&round), round, is_record: false, cpu }
    }

    /// Returns whether a turn ended.
    pub fn tick(&mut self, io: &mut Io<'_>) -> bool {
        let mut command = self.read_buttons(io);
        for _ in 0..io.cpu_pace() {
            let is_shooting = matches!(self.round.phase, Phase::Aim | Phase::Flight);
            let cpu = if is_shooting { self.round.cpu() } else { None };
            if let Some(level) = cpu
                && self.round.phase == Phase::Aim
            {
                command = self.cpu.command(level, &self.round);
            }
            let event = self.round.tick(&command);
            self.view.tick(&self.round, event, io.sound);
            if cpu.is_none() || event.is_some() {
                return event == Some(Event::TurnEnded);
            }
        }
        false
    }

    fn read_buttons(&self, io: &mut Io<'_>) -> Command {
        match self.round.phase {
            Phase::Aim if self.round.cpu().is_none() => {
                if io.pad.held_ms(Button::A).is_some() && io.pad.pressed(Button::B) {
                    io.pad.spend(Button::A);
                    io.sound.play(&sound::BACK);
                }
                if io.pad.pressed(Button::X) {
                    io.sound.play(&sound::MOVE);
                }
                Command {
                    nudge: [
                        nudge(io.pad, Button::Right) - nudge(io.pad, Button::Left),
                        nudge(io.pad, Button::Up) - nudge(io.pad, Button::Down),
                    ],
                    draw_ms: io.pad.held_ms(Button::A),
                    loose_ms: io.pad.released(Button::A),
                    toggle_coach: io.pad.pressed(Button::X),
                    next: false,
                }
            }
            Phase::CloseUp(_) | Phase::Scorecard(_) => {
                Command { next: io.confirmed(), ..Command::default() }
            }
            Phase::Over(_) => Command::default(),
            Phase::Aim | Phase::Flight => {
                io.pad.spend_all();
                Command::default()
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        self.view.draw(canvas, &self.round, self.is_record);
    }
}

/// A tap is one pixel. Held, the sight creeps, then walks, then runs.
fn nudge(pad: &Pad, button: Button) -> i32 {
    match pad.held_ms(button) {
        _ if pad.pressed(button) => 1,
        None | Some(..160) => 0,
        Some(held_ms @ ..420) => (held_ms * 60 / 1000 % 2) as i32,
        Some(..900) => 1,
        Some(_) => 2,
    }
}
