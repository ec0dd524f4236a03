//! Turns a person's buttons into commands, and keeps the weapon tray and looking around.

use serde::Serialize;

use super::rules::{
    Battle, Command, Format, HALF_WIDTH, HEIGHT, Phase, Player, Spot, Weapon, spot,
};
use crate::input::Button;
use crate::menu::{Io, LEFT_RIGHT};
use crate::sound;

/// B held for longer than this looks around; let go sooner, it jumps.
const LOOK_AFTER_MS: u32 = 220;
/// A press that dismisses the banner and ends sooner than this meant nothing more.
const DISMISSAL_MS: u32 = 250;
const LOOK_SPEED: i32 = 5;
/// The tray's cells: the weapons, and then one to pass the turn.
pub const TRAY_CELLS: usize = Weapon::ALL.len() + 1;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Controls {
    /// The chosen cell, while the tray is open.
    pub tray: Option<usize>,
    /// Where the player is looking, while B is held.
    pub look: Option<Spot>,
    /// On the range, X has been pressed in this turn.
    pub wants_answer: bool,
    /// What was in hand when the tray was opened.
    weapon_before: Option<Weapon>,
    /// The present press of A began on the banner.
    began_early: bool,
}

impl Controls {
    pub fn command(&mut self, battle: &Battle, io: &mut Io<'_>) -> Command {
        let idle = Command::default();
        match (battle.team().player, battle.phase) {
            (Player::Person, Phase::Aim) => match self.tray {
                Some(cell) => self.choose(cell, battle, io),
                None => self.aim(battle, io),
            },
            (Player::Person, Phase::Intro(_)) if battle.is_handing_over() => {
                Command { ready: io.confirmed(), ..idle }
            }
            // An eager player is not kept waiting, and a hold begun now is already a charge.
            (Player::Person, Phase::Intro(_)) => {
                let ready = Button::ALL.into_iter().any(|button| io.pad.pressed(button));
                self.began_early = io.pad.pressed(Button::A);
                io.pad.spend(Button::B);
                Command { ready, ..idle }
            }
            (_, Phase::Over(_)) => idle,
            _ => {
                *self = Self::default();
                io.pad.spend_all();
                idle
            }
        }
    }

    fn aim(&mut self, battle: &Battle, io: &mut Io<'_>) -> Command {
        let idle = Command::default();
        self.began_early &= !io.pad.pressed(Button::A);
        let charge_ms = io.pad.held_ms(Button::A);
        let fire_ms =
            io.pad.released(Button::A).filter(|&held| !self.began_early || held >= DISMISSAL_MS);
        if charge_ms.is_some() && io.backed_out() {
            return idle;
        }
        if charge_ms.is_some() || fire_ms.is_some() {
            self.look = None;
            return Command {
                charge_ms,
                fire_ms,
                aim: io.pad.steps(Button::Down, Button::Up),
                ..idle
            };
        }
        if io.take(Button::X, &sound::MOVE) {
            self.tray = Some(battle.fighter().weapon.index());
            self.look = None;
            self.weapon_before = Some(battle.fighter().weapon);
            self.wants_answer = battle.format == Format::Range;
            return idle;
        }
        let across = io.pad.axis(Button::Left, Button::Right);
        let up = io.pad.axis(Button::Down, Button::Up);
        if io.pad.held_ms(Button::B).is_some_and(|held| held >= LOOK_AFTER_MS) {
            let look =
                self.look.unwrap_or(battle.nearest_enemy().unwrap_or(battle.fighter()).middle());
            let look = look + spot(across * LOOK_SPEED, up * LOOK_SPEED);
            self.look = Some(spot(
                look.x.clamp(100 - HALF_WIDTH, HALF_WIDTH - 100),
                look.y.clamp(100, HEIGHT),
            ));
            return idle;
        }
        if self.look.take().is_some() {
            // A direction still held from looking must not walk anybody off a cliff.
            io.pad.spend_all();
            return idle;
        }
        let jump = io.pad.released(Button::B).is_some_and(|held| held < LOOK_AFTER_MS);
        Command { walk: across, aim: io.pad.steps(Button::Down, Button::Up), jump, ..idle }
    }

    /// The weapon under the cursor is taken up at once, to be seen. B puts the old one back.
    fn choose(&mut self, cell: usize, battle: &Battle, io: &mut Io<'_>) -> Command {
        let cell = io.cycle(cell, TRAY_CELLS, LEFT_RIGHT, 1);
        let weapon = Weapon::ALL.get(cell).copied();
        let is_empty = weapon.is_some_and(|weapon| !battle.team().has(weapon));
        let confirmed = !(is_empty && io.take(Button::A, &sound::REFUSE)) && io.confirmed();
        if io.backed_out() {
            self.tray = None;
            return Command { weapon: self.weapon_before, ..Command::default() };
        }
        let closed = confirmed || io.take(Button::X, &sound::CONFIRM);
        self.tray = (!closed).then_some(cell);
        Command { weapon, pass: confirmed && weapon.is_none(), ..Command::default() }
    }
}
