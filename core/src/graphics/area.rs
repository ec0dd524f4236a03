//! A rectangle of the screen, for keeping words off the action and off each other.

use super::{Point, at};

/// The right and bottom edges are just outside the area.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub const fn new(corner: Point, width: i32, height: i32) -> Self {
        Self { left: corner.x, top: corner.y, right: corner.x + width, bottom: corner.y + height }
    }

    /// The area that reaches `half` to each side of `centre`.
    pub const fn around(centre: Point, half: Point) -> Self {
        Self::new(at(centre.x - half.x, centre.y - half.y), 2 * half.x + 1, 2 * half.y + 1)
    }

    pub fn corner(&self) -> Point {
        at(self.left, self.top)
    }

    pub fn width(&self) -> i32 {
        self.right - self.left
    }

    pub fn height(&self) -> i32 {
        self.bottom - self.top
    }

    #[cfg(test)]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }
}
