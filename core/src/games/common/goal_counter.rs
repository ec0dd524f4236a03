//! The words that count towards a stage's goal while it is played.

use super::stages::{GoalProgress, StageReport};
use crate::clock::TICKS_PER_SECOND;
use crate::graphics::palette::{CREAM, LIME, PEACH};
use crate::graphics::{Colour, Label, label};

/// Counts towards the first goal that is neither met nor lost, or else the last. Returns `None` if
/// no goal has anything to count.
pub fn words(report: &StageReport) -> Option<(Label, Colour)> {
    let is_open =
        |goal: &GoalProgress| goal.is_met() != matches!(goal, GoalProgress::AtLeast { .. });
    let counted = report.goals.iter().filter(|goal| {
        !matches!(goal, GoalProgress::Flag(_) | GoalProgress::AtMost { limit: 0, .. })
    });
    let goal = counted.reduce(|shown, next| if is_open(shown) { shown } else { next })?;
    let colour = if is_open(goal) { CREAM } else { PEACH };
    Some(match *goal {
        GoalProgress::AtLeast { name, .. } if goal.is_met() => (label!("★{name}"), LIME),
        GoalProgress::AtLeast { name, done, wanted } => (label!("☆{name} {done}/{wanted}"), colour),
        GoalProgress::AtMost { name, used, limit } => (label!("☆{name} {used}/{limit}"), colour),
        GoalProgress::Time { ticks, limit_seconds } => {
            (label!("☆Time {}/{limit_seconds}", ticks / TICKS_PER_SECOND), colour)
        }
        GoalProgress::Flag(_) => return None,
    })
}
