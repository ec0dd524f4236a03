//! Debounced buttons, as a game sees them for one tick.

use super::{Button, Edge};

/// The debounce time: a switch must be still for this long before a change counts. Chatter lasts up
/// to 10 ms, and the rest covers the rounding of both times to a millisecond.
const DEBOUNCE_MS: u64 = 12;

/// The ticks before a held button starts to repeat.
const REPEAT_DELAY: u32 = 16;
/// How repeats speed up: after a hold of so many ticks, the ticks between repeats.
const REPEAT_GAPS: [(u32, u32); 3] = [(64, 1), (36, 2), (REPEAT_DELAY, 4)];

#[derive(Clone, Copy, Debug)]
struct Hold {
    since_ms: u64,
    ticks: u32,
    /// When the switch first opened, in what may be a release or only a bounce.
    opened_ms: Option<u64>,
    /// The press has been handled, so the rest of it is ignored.
    spent: bool,
}

impl Hold {
    fn length_ms(&self, now_ms: u64) -> u32 {
        u32::try_from(self.opened_ms.unwrap_or(now_ms) - self.since_ms).unwrap_or(u32::MAX)
    }
}

/// All that a game can see of one button in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ButtonState {
    pub pressed: bool,
    pub released_ms: Option<u32>,
    pub hold: Option<HoldState>,
}

/// A button that is down, as a game sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HoldState {
    pub length_ms: u32,
    pub ticks: u32,
    /// The switch has opened, and the release is being debounced.
    pub is_open: bool,
    pub spent: bool,
}

impl HoldState {
    /// Nothing more can be seen of a spent press than that it is down.
    pub const SPENT: Self = Self { length_ms: 0, ticks: 0, is_open: false, spent: true };
}

impl ButtonState {
    pub const UP: Self = Self { pressed: false, released_ms: None, hold: None };

    /// The state with every length in milliseconds made 0.
    pub fn untimed(self) -> Self {
        let hold = self.hold.map(|hold| HoldState { length_ms: 0, ..hold });
        Self { released_ms: self.released_ms.and(Some(0)), hold, ..self }
    }

    /// The state in the next tick, if the switch does not move.
    pub fn next(self, tick_ms: u32) -> Self {
        match self.hold {
            Some(hold) if hold.is_open => Self { released_ms: Some(hold.length_ms), ..Self::UP },
            Some(hold) if !hold.spent => {
                let length_ms = hold.length_ms.saturating_add(tick_ms);
                let hold = HoldState { length_ms, ticks: hold.ticks.saturating_add(1), ..hold };
                Self { hold: Some(hold), ..Self::UP }
            }
            hold => Self { hold, ..Self::UP },
        }
    }

    /// The state if the switch had moved once, `ago_ms` before the end of this tick.
    pub fn toggled(self, ago_ms: u32) -> Self {
        let Some(hold) = self.hold else {
            let hold = HoldState { length_ms: ago_ms, ticks: 0, is_open: false, spent: false };
            return Self { pressed: true, hold: Some(hold), ..self };
        };
        let length_ms = hold.length_ms.saturating_sub(ago_ms);
        if hold.spent {
            Self::UP
        } else if u64::from(ago_ms) >= DEBOUNCE_MS {
            Self { released_ms: Some(length_ms), ..Self::UP }
        } else {
            Self { hold: Some(HoldState { length_ms, is_open: true, ..hold }), ..self }
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Switch {
    closed: bool,
    changed_ms: u64,
    hold: Option<Hold>,
    pressed: bool,
    released_after_ms: Option<u32>,
}

impl Switch {
    fn settle(&mut self, now_ms: u64) {
        let Some(hold) = &mut self.hold else { return };
        if now_ms - self.changed_ms < DEBOUNCE_MS {
            return;
        }
        if self.closed {
            hold.opened_ms = None;
        } else {
            self.released_after_ms = (!hold.spent).then(|| hold.length_ms(now_ms));
            self.hold = None;
        }
    }

    fn live_hold(&self) -> Option<Hold> {
        let hold = self.hold.filter(|hold| !hold.spent)?;
        // A switch that has closed again has only bounced, so far.
        Some(Hold { opened_ms: hold.opened_ms.filter(|_| !self.closed), ..hold })
    }
}

/// The debounced buttons. A press counts at once. A release counts once the switch has stayed open,
/// but is dated from its first transition, as the press is, so waiting adds nothing to the time
/// held.
#[derive(Clone, Debug)]
pub(crate) struct Pad {
    switches: [Switch; Button::ALL.len()],
    now_ms: u64,
}

impl Pad {
    pub const fn new() -> Self {
        let open = Switch {
            closed: false,
            changed_ms: 0,
            hold: None,
            pressed: false,
            released_after_ms: None,
        };
        Self { switches: [open; Button::ALL.len()], now_ms: 0 }
    }

    /// A pad that shows a game these states. It is good for one tick, and takes no edges.
    pub fn with_states(states: [ButtonState; Button::ALL.len()]) -> Self {
        let now_ms = u64::from(u32::MAX);
        let switches = states.map(|state| Switch {
            closed: state.hold.is_some_and(|hold| !hold.is_open),
            changed_ms: now_ms,
            hold: state.hold.map(|hold| Hold {
                since_ms: now_ms - u64::from(hold.length_ms),
                ticks: hold.ticks,
                opened_ms: hold.is_open.then_some(now_ms),
                spent: hold.spent,
            }),
            pressed: state.pressed,
            released_after_ms: state.released_ms,
        });
        Self { switches, now_ms }
    }

    pub fn state(&self, button: Button) -> ButtonState {
        let switch = &self.switches[button as usize];
        let live = switch.live_hold().map(|hold| HoldState {
            length_ms: hold.length_ms(self.now_ms),
            ticks: hold.ticks,
            is_open: hold.opened_ms.is_some(),
            spent: false,
        });
        let hold = live.or(switch.hold.map(|_| HoldState::SPENT));
        ButtonState { pressed: switch.pressed, released_ms: switch.released_after_ms, hold }
    }

    /// The time of the latest edge or tick. No edge may be earlier.
    pub fn now_ms(&self) -> u64 {
        self.now_ms
    }

    pub fn feed(&mut self, edge: Edge) {
        self.now_ms = edge.at_ms;
        let switch = &mut self.switches[edge.button as usize];
        if switch.closed == edge.down {
            return;
        }
        switch.settle(edge.at_ms);
        switch.closed = edge.down;
        switch.changed_ms = edge.at_ms;
        match &mut switch.hold {
            Some(hold) if !edge.down => _ = hold.opened_ms.get_or_insert(edge.at_ms),
            Some(_) => {}
            None => {
                switch.hold =
                    Some(Hold { since_ms: edge.at_ms, ticks: 0, opened_ms: None, spent: false });
                switch.pressed = true;
            }
        }
    }

    pub fn begin_tick(&mut self, now_ms: u64) {
        self.now_ms = now_ms;
        self.switches.iter_mut().for_each(|switch| switch.settle(now_ms));
    }

    pub fn end_tick(&mut self) {
        for switch in &mut self.switches {
            switch.pressed = false;
            switch.released_after_ms = None;
            if let Some(hold) = &mut switch.hold {
                hold.ticks = hold.ticks.saturating_add(1);
            }
        }
    }

    pub fn is_any_released(&self) -> bool {
        Button::ALL.into_iter().any(|button| self.released(button).is_some())
    }

    pub fn is_any_pressed(&self) -> bool {
        self.switches.iter().any(|switch| switch.pressed)
    }

    /// Whether nothing is down, and nothing was pressed in this tick.
    pub fn is_idle(&self) -> bool {
        self.switches.iter().all(|switch| switch.hold.is_none() && !switch.pressed)
    }

    /// Whether the button went down in this tick.
    pub fn pressed(&self, button: Button) -> bool {
        self.switches[button as usize].pressed
    }

    /// The milliseconds that the button was held, if it came up in this tick.
    pub fn released(&self, button: Button) -> Option<u32> {
        self.switches[button as usize].released_after_ms
    }

    /// The milliseconds that the button has been held so far, unless its press is spent.
    pub fn held_ms(&self, button: Button) -> Option<u32> {
        self.switches[button as usize].live_hold().map(|hold| hold.length_ms(self.now_ms))
    }

    /// Whether the button is down, even if its press is spent.
    pub fn is_down(&self, button: Button) -> bool {
        self.switches[button as usize].hold.is_some()
    }

    /// Whether the button was pressed, or has been held long enough to repeat in this tick.
    pub fn repeated(&self, button: Button) -> bool {
        let switch = &self.switches[button as usize];
        let repeats = |hold: Hold| {
            let gap = REPEAT_GAPS.iter().find(|(after, _)| hold.ticks >= *after);
            hold.opened_ms.is_none() && gap.is_some_and(|(_, gap)| hold.ticks & (gap - 1) == 0)
        };
        switch.pressed || switch.live_hold().is_some_and(repeats)
    }

    /// -1, 0 or 1: a step for each tap, and ever faster steps while held.
    pub fn steps(&self, less: Button, more: Button) -> i32 {
        i32::from(self.repeated(more)) - i32::from(self.repeated(less))
    }

    /// Like `steps`, but repeats at a steady pace that suits a list.
    pub fn slow_steps(&self, less: Button, more: Button) -> i32 {
        let step = |button: Button| {
            let switch = &self.switches[button as usize];
            let due = |hold: Hold| hold.ticks > REPEAT_DELAY && hold.ticks.is_multiple_of(8);
            i32::from(switch.pressed || switch.live_hold().is_some_and(due))
        };
        step(more) - step(less)
    }

    /// -1, 0 or 1, for as long as one of the two is held.
    pub fn axis(&self, less: Button, more: Button) -> i32 {
        let active = |button| i32::from(self.pressed(button) || self.held_ms(button).is_some());
        active(more) - active(less)
    }

    /// Consumes the button's current press, so that neither the hold nor the release does anything.
    pub fn spend(&mut self, button: Button) {
        let switch = &mut self.switches[button as usize];
        switch.pressed = false;
        switch.released_after_ms = None;
        if let Some(hold) = &mut switch.hold {
            hold.spent = true;
        }
    }

    /// Spends every press, so that the one that leaves a screen does nothing on the next.
    pub fn spend_all(&mut self) {
        Button::ALL.into_iter().for_each(|button| self.spend(button));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::clock::Clock;
    use crate::random::Random;

    /// Toggles A at these times for two seconds, and calls `each_tick`.
    fn run(times: &[u64], mut each_tick: impl FnMut(&mut Pad)) {
        let mut pad = Pad::new();
        let mut clock = Clock::START;
        let mut edges = times.iter().enumerate().peekable();
        while clock.now_ms() < 2000 {
            clock.advance();
            while let Some((index, &at_ms)) = edges.next_if(|(_, at)| **at < clock.now_ms()) {
                pad.feed(Edge { at_ms, button: Button::A, down: index % 2 == 0 });
            }
            pad.begin_tick(clock.now_ms());
            each_tick(&mut pad);
            pad.end_tick();
        }
    }

    fn presses_and_holds(times: &[u64]) -> (u32, Vec<u32>) {
        let mut presses = 0;
        let mut holds = Vec::new();
        run(times, |pad| {
            presses += u32::from(pad.pressed(Button::A));
            holds.extend(pad.released(Button::A));
        });
        (presses, holds)
    }

    #[test]
    fn a_press_across_the_32_bit_wrap_of_the_games_clock_has_its_true_length() {
        let mut pad = Pad::new();
        let wrap_ms = 1 << 32;
        pad.feed(Edge { at_ms: wrap_ms - 300, button: Button::A, down: true });
        pad.feed(Edge { at_ms: wrap_ms + 408, button: Button::A, down: false });
        pad.begin_tick(wrap_ms + 430);
        assert_eq!(pad.released(Button::A), Some(708));
    }

    #[test]
    fn chatter_at_any_phase_leaves_one_press_of_the_true_length() {
        let mut random = Random::new(1);
        for start in 0..2000 {
            let mut times = Vec::new();
            for edge in [start % 50, start % 50 + 708] {
                let bounces = 2 * random.between(0, 6);
                times.push(edge);
                times.extend((0..bounces).map(|_| edge + random.between(0, 10) as u64));
            }
            times.sort_unstable();
            assert_eq!(presses_and_holds(&times), (1, vec![708]), "{times:?}");
        }
    }

    #[test]
    fn a_one_millisecond_break_is_not_a_release() {
        for at in 300..350 {
            assert_eq!(presses_and_holds(&[100, at, at + 1, 808]), (1, vec![708]));
        }
    }

    #[test]
    fn quick_taps_are_all_counted() {
        assert_eq!(presses_and_holds(&[100, 101, 130, 150, 170, 210]), (3, vec![1, 20, 40]));
    }

    #[test]
    fn a_spent_press_has_no_hold_and_no_release_but_the_next_one_does() {
        let mut holds = Vec::new();
        run(&[100, 400, 600, 700], |pad| {
            if pad.now_ms() == 200 {
                pad.spend_all();
            }
            assert!(!(200..600).contains(&pad.now_ms()) || pad.held_ms(Button::A).is_none());
            holds.extend(pad.released(Button::A));
        });
        assert_eq!(holds, [100]);
    }

    #[test]
    fn a_tap_is_one_step_and_a_hold_speeds_up() {
        let steps_by_half_second = |times: &[u64]| {
            let mut steps = [0; 4];
            run(times, |pad| {
                steps[(pad.now_ms() as usize - 1) / 500] += pad.steps(Button::B, Button::A)
            });
            steps
        };
        assert_eq!(steps_by_half_second(&[0, 200]), [1, 0, 0, 0]);
        let held = steps_by_half_second(&[0]);
        assert!(held[0] < held[1] && held[1] < held[2] && held[3] == 30, "{held:?}");
    }
}
