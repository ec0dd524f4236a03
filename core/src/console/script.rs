//! Playing a stage's stored solution, through the buttons.

use lob_stages::SolutionStep::{self, Down, Ready, Seed, Up, Wait};

use crate::games::stages::StageId;
use crate::input::{Button, Edge};

/// Each stage's solution. Only `Console::demo_from` leads here, so the firmware has none of them.
static SOLUTIONS: &[&[SolutionStep]] = include!(concat!(env!("OUT_DIR"), "/solutions.rs"));

// A test looks for it by name, so it must stay a function.
#[inline(never)]
pub fn kept_solution(stage: StageId) -> &'static [SolutionStep] {
    SOLUTIONS[stage.index()]
}

#[derive(Clone, Copy, Debug)]
pub struct Script {
    steps: &'static [SolutionStep],
    /// When the first of the steps is due.
    at_ms: u64,
}

impl Script {
    pub fn new(steps: &'static [SolutionStep], now_ms: u64) -> Self {
        Self { steps, at_ms: now_ms }
    }

    /// When its last step was, if it has none left.
    pub fn ended_at_ms(&self) -> Option<u64> {
        self.steps.is_empty().then_some(self.at_ms)
    }

    /// Takes the script's next edge, if that is due in the tick that spans `tick_ms`.
    pub fn next_edge(&mut self, tick_ms: core::ops::Range<u64>, is_ready: bool) -> Option<Edge> {
        while self.at_ms < tick_ms.end {
            let (&step, rest) = self.steps.split_first()?;
            if matches!(step, Ready) && !is_ready {
                return None;
            }
            self.steps = rest;
            match step {
                Seed(_) => {}
                Wait(ms) => self.at_ms += u64::from(ms),
                Ready => self.at_ms = self.at_ms.max(tick_ms.start),
                Down(index) | Up(index) => {
                    let button = *Button::ALL.get(usize::from(index))?;
                    return Some(Edge { at_ms: self.at_ms, button, down: step == Down(index) });
                }
            }
        }
        None
    }
}
