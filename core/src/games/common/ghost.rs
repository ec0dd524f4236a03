//! What a game shows of a ghost: an earlier try, which the player is up against.

use core::fmt;

use crate::graphics::palette::{ICE, LIME};
use crate::graphics::{Area, Canvas, MARGIN, SIZE, at, label};

/// The widest tag: a name, and a score of five figures.
const TAG_WIDTH: i32 = 82;

/// Whose try it was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GhostName {
    Best,
    Cpu,
    /// A friend's initials, in ASCII.
    Friend([u8; 3]),
}

impl fmt::Display for GhostName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Best => "Best",
            Self::Cpu => "CPU",
            Self::Friend(initials) => str::from_utf8(initials).unwrap_or_default(),
        })
    }
}

/// How a ghost stands in this tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GhostNote {
    pub name: GhostName,
    pub standing: GhostStanding,
}

/// A ghost in Hop races in real time. Any other keeps step with the player's shots or rounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GhostStanding {
    /// The ghost's score after as many shots or rounds as the player has had, and the player's own.
    Score { theirs: u32, own: u32 },
    /// The platform that the ghost is on, and the ticks until it lands on the next, if it does.
    Race { platform: u32, ticks_to_next: Option<u32> },
}

impl GhostNote {
    /// The room that a tag needs, at the right of the screen.
    pub fn tag_area(top: i32) -> Area {
        Area::new(at(SIZE - MARGIN - TAG_WIDTH, top), TAG_WIDTH, 15)
    }

    /// Draws the ghost's running score, with an arrow for whether the player is above or below it.
    #[inline(never)]
    pub fn draw_tag(&self, canvas: &mut Canvas<'_>, top: i32) {
        let GhostStanding::Score { theirs, own } = self.standing else { return };
        if canvas.shows(top..top + 17) {
            let (arrow, colour) = match own.cmp(&theirs) {
                core::cmp::Ordering::Greater => ("▲", LIME),
                core::cmp::Ordering::Equal => ("", ICE),
                core::cmp::Ordering::Less => ("▼", ICE),
            };
            canvas.tag(&label!("{arrow}{} {theirs}", self.name), at(SIZE, top + 2), colour);
        }
    }
}
