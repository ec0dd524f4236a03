//! The CPU's hopper.

use serde::Serialize;

use super::policy::{Choice, HopPolicy, Learner, PolicyState};
use super::rules::{Accuracy, Course, Fork, Hopper};
use crate::clock::hold_for;
use crate::random::Random;

/// A policy that presses A in real time as a person must.
#[derive(Serialize)]
pub struct Bot {
    #[serde(skip)]
    policy_state: PolicyState,
    accuracy: Accuracy,
    random: Random,
    pause_ticks: u32,
    /// Ticks since it landed.
    stood: u32,
    /// Its choice, and the press that it will really make.
    pub intent: Option<(Choice, u32)>,
    held_ticks: u32,
}

impl Bot {
    pub fn new(
        policy: HopPolicy,
        accuracy: Accuracy,
        pause_ticks: u32,
        random: &mut Random,
    ) -> Self {
        let policy_state = PolicyState::new(policy, Fork::Near, accuracy, random);
        Self {
            policy_state,
            accuracy,
            random: random.fork(),
            pause_ticks,
            stood: 0,
            intent: None,
            held_ticks: 0,
        }
    }

    pub fn drive(&mut self, hopper: &mut Hopper, course: &Course, learner: Option<&mut Learner>) {
        self.stood += 1;
        let Some((_, press_ms)) = self.intent else {
            self.intent =
                self.policy_state.policy(learner).think(course, &hopper.stance).map(|choice| {
                    hopper.fork = choice.fork;
                    let line = hopper.line(course);
                    (
                        choice,
                        (self.accuracy.press_ms(
                            line.press_ms(choice.aim),
                            line.target.axis,
                            self.random.gaussian(),
                        ) + 0.5) as u32,
                    )
                });
            return;
        };
        if self.stood <= self.pause_ticks {
            return;
        }
        hopper.charge_ms = hold_for(press_ms, &mut self.held_ticks);
        if hopper.charge_ms.is_none() {
            hopper.jump(hopper.line(course), press_ms);
            self.stood = 0;
            self.intent = None;
            self.held_ticks = 0;
        }
    }
}
