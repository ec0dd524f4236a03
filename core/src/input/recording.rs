//! A round's presses, packed small enough for a link.
//!
//! What is recorded is what the game saw of each button in each of its ticks, so chatter and pauses
//! make no difference. Both ends predict that nothing changes, and only a surprise takes any bits.

use heapless::Vec;

use super::pad::{ButtonState, HoldState};
use super::{Button, Pad};
use crate::bits::{BitReader, BitWriter};
use crate::clock::TICK_LENGTHS_MS;
use crate::settings::Settings;

/// The longest round that is recorded, which bounds the work of checking one: twenty minutes.
pub const MAX_RECORDED_TICKS: u32 = 20 * 60 * 60;

/// An event's code has four bits. Codes below these are a button's plain press or release.
const SET_BUTTON: u32 = 8;
const SET_PACE: u32 = 9;
const FINISH_EARLY: u32 = 10;
/// The order of the Exp-Golomb code for the ticks between two events.
const GAP_ORDER: u32 = 3;
const NUMBER_ORDER: u32 = 4;
/// An event has at most four numbers, each of under six bytes, and a few flags.
const MAX_EVENT_BYTES: usize = 32;

/// What shapes a tick of play besides the buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pace {
    /// The tick's index in [`TICK_LENGTHS_MS`].
    pub phase: usize,
    /// The setting for the speed of a CPU's turn.
    pub cpu_speed: usize,
}

/// What the next tick will be like if nothing happens. The recorder and the player keep the same one.
#[derive(Clone, Copy)]
struct Prediction {
    buttons: [ButtonState; Button::ALL.len()],
    pace: Pace,
    /// The button of the last plain press or release, which is the likeliest for the next.
    last_button: usize,
    /// The buttons whose presses the game times. Of the rest, the milliseconds are left out.
    timed: &'static [Button],
}

impl Prediction {
    const fn start(timed: &'static [Button]) -> Self {
        Self {
            buttons: [ButtonState::UP; _],
            pace: Pace { phase: 0, cpu_speed: 0 },
            last_button: Button::A as usize,
            timed,
        }
    }

    fn is_timed(&self, button: usize) -> bool {
        self.timed.contains(&Button::ALL[button])
    }

    /// As much of a button's state as is recorded.
    fn recorded(&self, button: usize, state: ButtonState) -> ButtonState {
        if state == ButtonState::UP || self.is_timed(button) { state } else { state.untimed() }
    }

    /// The times before the end of a tick at which a button's switch may be recorded as moving.
    fn moments(&self, button: usize) -> &'static [u8] {
        match self.buttons[button].hold {
            Some(hold) if hold.spent => &[1],
            _ if self.is_timed(button) => {
                &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17]
            }
            // A release is still being debounced at the end of the tick, or it is not.
            Some(_) => &[1, 17],
            None => &[1],
        }
    }

    fn toggled(&self, button: usize, ago_ms: u8) -> ButtonState {
        self.recorded(button, self.buttons[button].toggled(ago_ms.into()))
    }

    /// Moves on a tick, from the pad as the game has left it.
    fn advance(&mut self, pad: &Pad) {
        self.pace.phase = if self.pace.phase == 2 { 0 } else { self.pace.phase + 1 };
        let tick_ms = TICK_LENGTHS_MS[self.pace.phase].into();
        for button in Button::ALL {
            let next = pad.state(button).next(tick_ms);
            self.buttons[button as usize] = self.recorded(button as usize, next);
        }
    }
}

/// Records a round's presses into `ROOM` bytes.
pub struct PressRecorder<const ROOM: usize> {
    bytes: Vec<u8, ROOM>,
    bit_count: usize,
    prediction: Prediction,
    ticks: u32,
    last_event_tick: u32,
    /// Every tick of the round so far is in the recording.
    is_whole: bool,
}

impl<const ROOM: usize> PressRecorder<ROOM> {
    #[inline(always)]
    pub const fn new() -> Self {
        Self {
            bytes: Vec::new(),
            bit_count: 0,
            prediction: Prediction::start(&[]),
            ticks: 0,
            last_event_tick: 0,
            is_whole: false,
        }
    }

    /// Begins a recording. `timed` is the buttons whose presses the game times.
    pub fn start(&mut self, timed: &'static [Button]) {
        self.bytes.clear();
        self.bit_count = 0;
        self.prediction = Prediction::start(timed);
        self.ticks = 0;
        self.last_event_tick = 0;
        self.is_whole = true;
    }

    /// Gives the recording up, as for a round that is continued from a save.
    pub fn discard(&mut self) {
        self.is_whole = false;
    }

    /// The recording's ticks and its bytes, unless it was given up or has outgrown its room.
    pub fn recording(&self) -> Option<(u32, &[u8])> {
        self.is_whole.then_some((self.ticks, &self.bytes))
    }

    /// Records what the game is about to see.
    pub fn before_tick(&mut self, pad: &Pad, pace: Pace) {
        if !self.is_whole {
            return;
        }
        if pace != self.prediction.pace {
            self.prediction.pace = pace;
            self.write_event(SET_PACE, |bits| {
                bits.write(pace.phase as u32, 2)?;
                bits.write(pace.cpu_speed as u32, 2)
            });
        }
        for button in Button::ALL {
            let actual = self.prediction.recorded(button as usize, pad.state(button));
            if actual != self.prediction.buttons[button as usize] {
                self.write_change(button, actual);
            }
        }
    }

    /// Notes which presses the game has used up.
    pub fn after_tick(&mut self, pad: &Pad) {
        if self.is_whole {
            self.prediction.advance(pad);
            self.ticks += 1;
            self.is_whole = self.ticks <= MAX_RECORDED_TICKS;
        }
    }

    /// Records that the pause menu has finished a run's round.
    pub fn finish_early(&mut self) {
        self.write_event(FINISH_EARLY, |_| Some(()));
    }

    #[inline(never)]
    fn write_change(&mut self, button: Button, actual: ButtonState) {
        let moments = self.prediction.moments(button as usize);
        let gives_actual =
            |&ago_ms: &u8| self.prediction.toggled(button as usize, ago_ms) == actual;
        let Some(index) = moments.iter().position(gives_actual) else {
            return self.write_event(SET_BUTTON, |bits| write_state(bits, button, actual));
        };
        self.write_event(button as u32, |bits| {
            bits.write_index(index as u32, moments.len() as u32)
        });
        self.prediction.last_button = button as usize;
    }

    fn write_event(&mut self, code: u32, body: impl Fn(&mut BitWriter<'_>) -> Option<()>) {
        let gap = self.ticks - core::mem::replace(&mut self.last_event_tick, self.ticks);
        _ = self.bytes.resize_default((self.bytes.len() + MAX_EVENT_BYTES).min(ROOM));
        let bits = &mut BitWriter { bytes: &mut self.bytes, bit_count: &mut self.bit_count };
        let is_same_button = code as usize == self.prediction.last_button;
        let written = bits
            .write_number(gap, GAP_ORDER)
            .and_then(|()| if is_same_button { bits.write(1, 1) } else { bits.write(code, 5) })
            .and_then(|()| body(bits));
        self.is_whole &= written.is_some();
        self.bytes.truncate(self.bit_count.div_ceil(8));
    }
}

fn write_state(bits: &mut BitWriter<'_>, button: Button, state: ButtonState) -> Option<()> {
    bits.write(button as u32, 3)?;
    bits.write(state.pressed.into(), 1)?;
    bits.write(state.released_ms.is_some().into(), 1)?;
    state.released_ms.into_iter().try_for_each(|ms| bits.write_number(ms, NUMBER_ORDER))?;
    bits.write(state.hold.is_some().into(), 1)?;
    let Some(hold) = state.hold else { return Some(()) };
    bits.write(hold.spent.into(), 1)?;
    if hold.spent {
        return Some(());
    }
    bits.write(hold.is_open.into(), 1)?;
    bits.write_number(hold.length_ms, NUMBER_ORDER)?;
    bits.write_number(hold.ticks, NUMBER_ORDER)
}

fn read_state(bits: &mut BitReader<'_>) -> Option<ButtonState> {
    let pressed = bits.read_flag()?;
    let released_ms = if bits.read_flag()? { Some(bits.read_number(NUMBER_ORDER)?) } else { None };
    let hold = match bits.read_flag()? {
        false => None,
        true if bits.read_flag()? => Some(HoldState::SPENT),
        true => Some(HoldState {
            spent: false,
            is_open: bits.read_flag()?,
            length_ms: bits.read_number(NUMBER_ORDER)?,
            ticks: bits.read_number(NUMBER_ORDER)?,
        }),
    };
    Some(ButtonState { pressed, released_ms, hold })
}

/// One tick of a recording.
pub struct RecordedTick {
    pub pad: Pad,
    pub cpu_speed: usize,
    /// The pause menu finished a run's round just before this tick.
    pub finishes_early: bool,
}

/// Plays a recording. Where its bytes end or make no sense, nothing more is pressed.
#[derive(Clone, Copy)]
pub struct PressPlayer {
    prediction: Prediction,
    bits_read: usize,
    ticks_to_event: Option<u32>,
}

impl PressPlayer {
    pub fn new(bytes: &[u8], timed: &'static [Button]) -> Self {
        let mut bits_read = 0;
        let ticks_to_event = BitReader { bytes, bits_read: &mut bits_read }.read_number(GAP_ORDER);
        Self { prediction: Prediction::start(timed), bits_read, ticks_to_event }
    }

    pub fn before_tick(&mut self, bytes: &[u8]) -> RecordedTick {
        let bits = &mut BitReader { bytes, bits_read: &mut self.bits_read };
        let mut finishes_early = false;
        while self.ticks_to_event == Some(0) {
            let code = read_event(bits, &mut self.prediction);
            finishes_early |= code == Some(FINISH_EARLY);
            self.ticks_to_event = code.and_then(|_| bits.read_number(GAP_ORDER));
        }
        self.ticks_to_event = self.ticks_to_event.map(|ticks| ticks - 1);
        let Prediction { buttons, pace, .. } = self.prediction;
        RecordedTick { pad: Pad::with_states(buttons), cpu_speed: pace.cpu_speed, finishes_early }
    }

    /// Notes which presses the game has used up.
    pub fn after_tick(&mut self, pad: &Pad) {
        self.prediction.advance(pad);
    }
}

/// Reads an event into the prediction, and returns its code.
fn read_event(bits: &mut BitReader<'_>, prediction: &mut Prediction) -> Option<u32> {
    let code = if bits.read_flag()? { prediction.last_button as u32 } else { bits.read(4)? };
    match code {
        ..SET_BUTTON => {
            let button = code as usize;
            let moments = prediction.moments(button);
            let ago_ms = moments[bits.read_index(moments.len() as u32)? as usize];
            prediction.buttons[button] = prediction.toggled(button, ago_ms);
            prediction.last_button = button;
        }
        SET_BUTTON => {
            let button = bits.read(3)? as usize;
            prediction.buttons[button] = read_state(bits)?;
        }
        SET_PACE => {
            let pace = Pace { phase: bits.read(2)? as usize, cpu_speed: bits.read(2)? as usize };
            let is_valid =
                pace.phase < TICK_LENGTHS_MS.len() && pace.cpu_speed < Settings::CPU_SPEEDS.len();
            prediction.pace = is_valid.then_some(pace)?;
        }
        FINISH_EARLY => {}
        _ => return None,
    }
    Some(code)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::clock::Clock;
    use crate::input::Edge;
    use crate::random::Random;

    /// All that a game can ask of a pad.
    fn answers(pad: &Pad, timed: &[Button]) -> impl PartialEq + core::fmt::Debug + use<> {
        Button::ALL.map(|button| {
            let steps = pad.slow_steps(Button::Y, button);
            let length = |ms: u32| timed.contains(&button).then_some(ms);
            let held =
                (pad.held_ms(button).map(length), pad.is_down(button), pad.repeated(button), steps);
            (pad.pressed(button), pad.released(button).map(length), held)
        })
    }

    #[test]
    fn any_presses_play_back_as_the_game_saw_them_through_chatter_and_pauses() {
        for seed in 0..200 {
            let mut random = Random::new(seed);
            let (mut pad, mut clock) = (Pad::new(), Clock::START);
            let mut recorder = PressRecorder::<20_000>::new();
            let timed = &Button::ALL[seed as usize % 5..];
            recorder.start(timed);
            let mut is_down = [false; 8];
            let mut seen = std::vec::Vec::new();
            let mut is_paused = false;
            for _ in 0..1000 {
                let mut at_ms = clock.now_ms();
                clock.advance();
                let button = random.pick(&Button::ALL);
                let edges = if random.chance(15) { random.pick(&[1, 1, 1, 2, 3]) } else { 0 };
                for _ in 0..edges {
                    at_ms = (at_ms + random.between(0, 16) as u64).min(clock.now_ms() - 1);
                    is_down[button as usize] ^= true;
                    pad.feed(Edge { at_ms, button, down: is_down[button as usize] });
                }
                pad.begin_tick(clock.now_ms());
                is_paused ^= random.chance(if is_paused { 20 } else { 1 });
                if !is_paused {
                    let pace = Pace { phase: clock.last_phase(), cpu_speed: seen.len() / 400 };
                    recorder.before_tick(&pad, pace);
                    let spent = random.chance(20).then(|| random.pick(&Button::ALL));
                    seen.push((answers(&pad, timed), pace.cpu_speed, spent));
                    spent.into_iter().for_each(|button| pad.spend(button));
                    recorder.after_tick(&pad);
                }
                pad.end_tick();
            }
            let (_, bytes) = recorder.recording().unwrap();
            let mut player = PressPlayer::new(bytes, timed);
            for (tick, (wanted, cpu_speed, spent)) in seen.into_iter().enumerate() {
                let mut played = player.before_tick(bytes);
                assert_eq!(answers(&played.pad, timed), wanted, "seed {seed}, tick {tick}");
                assert_eq!(played.cpu_speed, cpu_speed);
                spent.into_iter().for_each(|button| played.pad.spend(button));
                player.after_tick(&played.pad);
            }
        }
    }
}
