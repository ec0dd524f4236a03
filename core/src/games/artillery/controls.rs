//! Turns a person's buttons into commands, and keeps the weapon tray.

use heapless::Vec;
use serde::Serialize;

use super::rules::{
    ArtilleryCommand, Battle, BattleFormat, BattlePhase, Jump, STAMINA, TeamPlayer, Weapon,
};
use crate::input::Button;
use crate::menu::{Io, LEFT_RIGHT, UP_DOWN};
use crate::sound;

/// B held for longer than this changes the view; let go sooner, it jumps.
const LOOK_AFTER_MS: u32 = 260;
/// A press of A that dismisses the banner, and is shorter than this, does not fire.
const DISMISSAL_MS: u32 = 250;
/// After A has dismissed a banner, a tap that ends within this many ticks is the second of a double
/// tap, and does not fire.
const DOUBLE_TAP_TICKS: u8 = 36;
/// A press of A that is shorter than this dismisses a stage's line, and does not waste the first
/// shot.
const TAP_MS: u32 = 140;
pub const TRAY_COLUMNS: usize = 9;

/// The tray's cells: the weapons that the team has, and then `None`, to pass the turn.
pub fn tray(battle: &Battle) -> Vec<Option<Weapon>, { Weapon::ALL.len() + 1 }> {
    if battle.has_second_shot {
        return [Some(battle.fighter().weapon), None].into_iter().collect();
    }
    battle.team().weapons().map(Some).chain([None]).collect()
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Controls {
    /// The chosen cell, while the tray is open.
    pub tray: Option<usize>,
    /// Whether the player has asked to see the whole field for this turn.
    pub is_wide: bool,
    /// Whether the range shows the solver's shot, which it does once X has been pressed in this
    /// turn.
    pub wants_answer: bool,
    /// What was in hand when the tray was opened.
    weapon_before: Option<Weapon>,
    /// The ticks left in which a tap of A does not fire.
    guard_ticks: u8,
    has_dismissed_line: bool,
}

impl Controls {
    pub fn command(&mut self, battle: &Battle, io: &mut Io<'_>) -> ArtilleryCommand {
        let idle = ArtilleryCommand::default();
        match (battle.team().player, battle.phase) {
            (TeamPlayer::Person, BattlePhase::Aim) => match self.tray {
                Some(cell) => self.choose(cell, battle, io),
                None => self.aim(battle, io),
            },
            (TeamPlayer::Person, BattlePhase::Intro(_)) if battle.is_handing_over() => {
                self.guard_ticks = DOUBLE_TAP_TICKS;
                ArtilleryCommand { ready: io.confirmed(), ..idle }
            }
            // An eager player is not kept waiting, and a hold begun now is already a charge.
            (TeamPlayer::Person, BattlePhase::Intro(_)) => {
                let ready = Button::ALL.into_iter().any(|button| io.pad.pressed(button));
                self.guard_ticks = if io.pad.pressed(Button::A) { DOUBLE_TAP_TICKS } else { 0 };
                io.pad.spend(Button::B);
                ArtilleryCommand { ready, ..idle }
            }
            (TeamPlayer::Person, BattlePhase::Action | BattlePhase::Aftermath(_)) => {
                *self = Self::default();
                let command = ArtilleryCommand {
                    set_off: io.pad.pressed(Button::A),
                    ..movement(io.pad.pressed(Button::B), io)
                };
                io.pad.spend(Button::A);
                io.pad.spend(Button::B);
                command
            }
            (_, BattlePhase::Over(_)) => idle,
            _ => {
                *self = Self::default();
                io.pad.spend_all();
                idle
            }
        }
    }

    /// Whether a stage's line of advice is showing. It stays until the player aims, walks, charges
    /// or taps A.
    pub fn shows_line(&self, battle: &Battle) -> bool {
        self.is_line_unread(battle) && battle.charge_ms.is_none()
    }

    fn is_line_unread(&self, battle: &Battle) -> bool {
        let Some(stage) = battle.stage() else { return false };
        let has_moved =
            battle.fighter().elevation != stage.elevation || battle.stamina % STAMINA != 0;
        battle.aim_count == 1 && !has_moved && !self.has_dismissed_line
    }

    fn aim(&mut self, battle: &Battle, io: &mut Io<'_>) -> ArtilleryCommand {
        let idle = ArtilleryCommand::default();
        self.guard_ticks = self.guard_ticks.saturating_sub(1);
        let charge_ms = io.pad.held_ms(Button::A);
        let mut fire_ms = io
            .pad
            .released(Button::A)
            .filter(|&held| self.guard_ticks == 0 || held >= DISMISSAL_MS);
        let is_charged = battle.fighter().weapon.info().launch.is_charged();
        if is_charged && self.is_line_unread(battle) && fire_ms.is_some_and(|held| held < TAP_MS) {
            self.has_dismissed_line = true;
            fire_ms = None;
        }
        if charge_ms.is_some() && io.backed_out() {
            return idle;
        }
        let aim = io.pad.steps(Button::Down, Button::Up);
        if charge_ms.is_some() || fire_ms.is_some() {
            return ArtilleryCommand { charge_ms, fire_ms, aim, ..idle };
        }
        if io.take(Button::X, &sound::MOVE) {
            let weapon = Some(battle.fighter().weapon);
            self.tray = Some(tray(battle).iter().position(|&cell| cell == weapon).unwrap_or(0));
            self.weapon_before = weapon;
            self.wants_answer = battle.format == BattleFormat::Range;
            return idle;
        }
        if io.pad.held_ms(Button::B).is_some_and(|held| held >= LOOK_AFTER_MS) {
            io.pad.spend(Button::B);
            io.sound.play(&sound::MOVE);
            self.is_wide = !self.is_wide;
        }
        ArtilleryCommand { aim, ..movement(io.pad.released(Button::B).is_some(), io) }
    }

    /// Handles the open tray. The weapon under the cursor is equipped at once, so that it can be
    /// seen, and B puts the old one back.
    fn choose(&mut self, cell: usize, battle: &Battle, io: &mut Io<'_>) -> ArtilleryCommand {
        let cells = tray(battle);
        let mut cell = io.cycle(cell.min(cells.len() - 1), cells.len(), LEFT_RIGHT, 1);
        let rows = cells.len().div_ceil(TRAY_COLUMNS);
        let row = io.cycle(cell / TRAY_COLUMNS, rows, UP_DOWN, 1);
        cell = (row * TRAY_COLUMNS + cell % TRAY_COLUMNS).min(cells.len() - 1);
        let weapon = cells[cell];
        let confirmed = io.confirmed();
        if io.backed_out() {
            self.tray = None;
            return ArtilleryCommand { weapon: self.weapon_before, ..ArtilleryCommand::default() };
        }
        let closed = confirmed || io.take(Button::X, &sound::CONFIRM);
        self.tray = (!closed).then_some(cell);
        ArtilleryCommand {
            weapon,
            pass: confirmed && weapon.is_none(),
            ..ArtilleryCommand::default()
        }
    }
}

/// Returns the walk and the jump. A jump on the move goes forward, and one from a standstill is a
/// backflip.
fn movement(jumps: bool, io: &Io<'_>) -> ArtilleryCommand {
    let walk = io.pad.axis(Button::Left, Button::Right);
    let jump = if walk == 0 { Jump::Backflip } else { Jump::Forward };
    ArtilleryCommand { walk, jump: jumps.then_some(jump), ..ArtilleryCommand::default() }
}
