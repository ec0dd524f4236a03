//! What people have done since the last checkpoint, so that a saved match can go on from the very
//! tick at which it was left. A CPU's moves are not kept, since it makes the same ones again.

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::rules::{
    ArtilleryCommand, Battle, BattlePhase, FULL_CHARGE_MS, Jump, TeamPlayer, Weapon,
};
use crate::clock::ticks_to_ms;
use crate::games::common::MAX_MOVES_BYTES;

/// An upper bound on the bytes that one tick's moves take.
const RESERVE_BYTES: usize = 64;
/// The ticks of moves after which a checkpoint is wanted, so that catching up never takes long.
const TICKS_BETWEEN_CHECKPOINTS: u32 = 2048;

/// One entry in the saved moves. This type is part of the save's format, so new moves go at its
/// end.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum RecordedMove<'a> {
    /// Plays so many ticks. The moves since the last `Wait` are made in the first of them.
    Wait(u16),
    /// Changes what is held down, which lasts until the next `Hold`.
    Hold(Held),
    AimUp,
    AimDown,
    JumpForward,
    Backflip,
    SetOff,
    Pass,
    Ready,
    /// Fires with this many milliseconds of charge.
    Fire(u16),
    Weapon(&'a str),
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Held {
    #[default]
    Nothing,
    Left,
    Right,
    Trigger,
}

impl Held {
    fn of(command: &ArtilleryCommand) -> Self {
        match command.walk {
            _ if command.charge_ms.is_some() => Self::Trigger,
            0 => Self::Nothing,
            ..0 => Self::Left,
            1.. => Self::Right,
        }
    }

    fn command(self) -> ArtilleryCommand {
        let idle = ArtilleryCommand::default();
        match self {
            Self::Nothing => idle,
            Self::Left => ArtilleryCommand { walk: -1, ..idle },
            Self::Right => ArtilleryCommand { walk: 1, ..idle },
            Self::Trigger => ArtilleryCommand { charge_ms: Some(0), ..idle },
        }
    }
}

/// Returns `command` without the parts that the battle would ignore, so that they take no room
/// among the moves.
pub fn effective(command: ArtilleryCommand, battle: &Battle) -> ArtilleryCommand {
    let idle = ArtilleryCommand::default();
    let set_off = command.set_off && battle.world.armed_shot().is_some();
    match battle.phase {
        _ if battle.team().player != TeamPlayer::Person => idle,
        BattlePhase::Intro(_) => ArtilleryCommand { ready: command.ready, ..idle },
        BattlePhase::Aim => ArtilleryCommand {
            weapon: command.weapon.filter(|&weapon| weapon != battle.fighter().weapon),
            fire_ms: battle.charge_fired(&command),
            ready: false,
            set_off,
            ..command
        },
        _ if battle.can_retreat() => {
            ArtilleryCommand { walk: command.walk, jump: command.jump, set_off, ..idle }
        }
        _ => ArtilleryCommand { set_off, ..idle },
    }
}

/// The moves, in the form that they are saved in.
#[derive(Default)]
pub struct Moves {
    bytes: Vec<u8, MAX_MOVES_BYTES>,
    held: Held,
    /// Where the last `Wait` starts, and its ticks. Each tick with no move makes it longer.
    last_wait: Option<(usize, u16)>,
    ticks: u32,
}

impl Moves {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    pub fn needs_checkpoint(&self) -> bool {
        self.bytes.len() > MAX_MOVES_BYTES / 2 || self.ticks >= TICKS_BETWEEN_CHECKPOINTS
    }

    /// Records a tick, and returns the command to play in it. That is an idle command while the log
    /// is full, which takes dozens of presses within one retreat.
    pub fn record(&mut self, command: ArtilleryCommand) -> ArtilleryCommand {
        let has_room = self.bytes.len() + RESERVE_BYTES <= MAX_MOVES_BYTES;
        let command = if has_room { command } else { ArtilleryCommand::default() };
        let held = Held::of(&command);
        let moves = [
            (held != self.held).then_some(RecordedMove::Hold(held)),
            (command.aim > 0).then_some(RecordedMove::AimUp),
            (command.aim < 0).then_some(RecordedMove::AimDown),
            (command.jump == Some(Jump::Forward)).then_some(RecordedMove::JumpForward),
            (command.jump == Some(Jump::Backflip)).then_some(RecordedMove::Backflip),
            command.set_off.then_some(RecordedMove::SetOff),
            command.pass.then_some(RecordedMove::Pass),
            command.ready.then_some(RecordedMove::Ready),
            command.fire_ms.map(|ms| RecordedMove::Fire(ms.min(u16::MAX.into()) as u16)),
            command.weapon.map(|weapon| RecordedMove::Weapon(weapon.info().id)),
        ];
        for one in moves.into_iter().flatten() {
            self.push(one);
            self.last_wait = None;
        }
        let (start, ticks) =
            self.last_wait.filter(|&(_, ticks)| ticks < u16::MAX).unwrap_or((self.bytes.len(), 0));
        self.bytes.truncate(start);
        self.push(RecordedMove::Wait(ticks + 1));
        self.last_wait = Some((start, ticks + 1));
        self.held = held;
        self.ticks = self.ticks.saturating_add(1);
        command
    }

    fn push(&mut self, one: RecordedMove<'_>) {
        if let Ok(bytes) = postcard::to_slice(&one, &mut [0; RESERVE_BYTES]) {
            _ = self.bytes.extend_from_slice(bytes);
        }
    }

    /// Loads saved moves, to be [replayed](Replay) and then added to. Returns `None` if any cannot
    /// be read.
    pub fn load(&mut self, bytes: &[u8]) -> Option<Replay> {
        self.clear();
        self.bytes.extend_from_slice(bytes).ok()?;
        let mut replay = Replay::default();
        while replay.offset < bytes.len() {
            replay.read_tick(bytes)?;
            self.ticks += 1 + u32::from(replay.idle_ticks);
        }
        self.held = replay.held;
        Some(Replay::default())
    }
}

/// A position in the saved moves, while a resumed match replays them.
#[derive(Clone, Copy, Default)]
pub struct Replay {
    offset: usize,
    held: Held,
    /// The ticks left of the present `Wait`.
    idle_ticks: u16,
    /// How long the trigger has been held.
    charge_ticks: u32,
}

impl Replay {
    /// Fills in how long the trigger has been held, which only the picture needs.
    pub fn with_charge(&mut self, command: ArtilleryCommand) -> ArtilleryCommand {
        self.charge_ticks = command.charge_ms.map_or(0, |_| (self.charge_ticks + 1).min(999));
        let charge_ms = ticks_to_ms(self.charge_ticks).min(FULL_CHARGE_MS - 1);
        ArtilleryCommand { charge_ms: command.charge_ms.and(Some(charge_ms)), ..command }
    }

    /// Whether nothing is pressed for the next third of a second.
    pub fn is_dawdling(&self) -> bool {
        self.held == Held::Nothing && self.idle_ticks > 20
    }

    /// The next tick's command, or `None` once the match has caught up.
    pub fn next(&mut self, moves: &Moves) -> Option<ArtilleryCommand> {
        if self.idle_ticks == 0 {
            return self.read_tick(moves.bytes());
        }
        self.idle_ticks -= 1;
        Some(self.held.command())
    }

    /// Reads up to and including the next `Wait`.
    fn read_tick(&mut self, bytes: &[u8]) -> Option<ArtilleryCommand> {
        let mut command = ArtilleryCommand::default();
        loop {
            let (one, rest) = postcard::take_from_bytes(&bytes[self.offset..]).ok()?;
            self.offset = bytes.len() - rest.len();
            match one {
                RecordedMove::Wait(ticks) => {
                    self.idle_ticks = ticks.checked_sub(1)?;
                    let ArtilleryCommand { walk, charge_ms, .. } = self.held.command();
                    return Some(ArtilleryCommand { walk, charge_ms, ..command });
                }
                RecordedMove::Hold(held) => self.held = held,
                RecordedMove::AimUp => command.aim = 1,
                RecordedMove::AimDown => command.aim = -1,
                RecordedMove::JumpForward => command.jump = Some(Jump::Forward),
                RecordedMove::Backflip => command.jump = Some(Jump::Backflip),
                RecordedMove::SetOff => command.set_off = true,
                RecordedMove::Pass => command.pass = true,
                RecordedMove::Ready => command.ready = true,
                RecordedMove::Fire(ms) => command.fire_ms = Some(ms.into()),
                RecordedMove::Weapon(id) => command.weapon = Some(Weapon::from_id(id)?),
            }
        }
    }
}
