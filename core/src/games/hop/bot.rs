//! The CPU's hopper.

use serde::Serialize;

use super::content::PlatformKind;
use super::policy::{HopPolicy, JumpChoice, Learner, PolicyState};
use super::rules::{Accuracy, Course, Fork, Hopper, HopperMotion};
use crate::clock::hold_for;
use crate::random::Random;

/// The longest that a bot pauses where waiting costs: on a biscuit, or before a melting snowman.
const HURRIED_TICKS: u32 = 24;

/// A CPU player, which follows a policy and holds its presses in real time as a person must.
#[derive(Serialize)]
pub struct Bot {
    #[serde(skip)]
    policy_state: PolicyState,
    accuracy: Accuracy,
    random: Random,
    /// How long the bot stands before each jump.
    pause_ticks: u32,
    pub choice: Option<JumpChoice>,
    /// The press that the bot is making, with its timing error.
    press_ms: Option<u32>,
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
            choice: None,
            press_ms: None,
            held_ticks: 0,
        }
    }

    /// Plays one tick for `hopper`.
    pub fn drive(&mut self, hopper: &mut Hopper, course: &Course, learner: Option<&mut Learner>) {
        if hopper.stance.index >= course.jumps() {
            return;
        }
        let policy = self.policy_state.policy(learner);
        // Once the bot has chosen, it has the crouch and the leap in which to plan the next jump.
        if self.choice.is_some() || hopper.motion != HopperMotion::Standing {
            policy.look_ahead(course, hopper.stance.index.saturating_add(1));
        }
        if hopper.motion != HopperMotion::Standing {
            self.choice = None;
            self.press_ms = None;
            self.held_ticks = 0;
            return;
        }
        let Some(choice) = self.choice else {
            self.choice = policy.think(course, &hopper.stance);
            if let Some(choice) = &mut self.choice {
                hopper.fork = choice.fork;
                // A policy's aims are all near the centre, which is a gamble on ice.
                choice.aim += hopper.target(course).safest_aim();
            }
            return;
        };
        if self.press_ms.is_none() {
            self.press_ms = self.time_press(hopper, course, choice.aim);
        }
        let Some(press_ms) = self.press_ms else { return };
        hopper.charge_ms = hold_for(press_ms, &mut self.held_ticks);
        if hopper.charge_ms.is_none() {
            hopper.jump(hopper.target(course), press_ms);
        }
    }

    /// The press to make for a crouch that begins now. `None` if this is not the moment to crouch.
    fn time_press(&mut self, hopper: &Hopper, course: &Course, aim: f32) -> Option<u32> {
        let target = hopper.target(course);
        let is_hurried = hopper.stance.platform.kind() == PlatformKind::Crumbling
            || target.kind() == PlatformKind::Shrinking;
        let pause = if is_hurried { self.pause_ticks.min(HURRIED_TICKS) } else { self.pause_ticks };
        if hopper.ticks <= pause {
            return None;
        }
        let (_, meant_ms) = hopper.lead(target, 0, aim);
        hopper.is_good_moment(target, 0, meant_ms).then(|| {
            (self.accuracy.press_ms(meant_ms, target.axis, self.random.gaussian()) + 0.5) as u32
        })
    }
}
