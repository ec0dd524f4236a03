//! Finding room on the screen for words, so that they cover neither the action nor each other.

use heapless::Vec;

use crate::graphics::{Area, MARGIN, SIZE};

/// Room for sixteen fighters with a label each, and the rest of a battle's words.
const MAX_AREAS: usize = 52;

/// The parts of the screen that are taken in this tick. A view adds the action first, and then each
/// piece of text in order of importance.
#[derive(Default)]
pub struct Layout(Vec<[i16; 4], MAX_AREAS>);

impl Layout {
    /// Marks an area as taken. Once the layout is full, nothing more counts as free.
    pub fn take(&mut self, area: Area) {
        let edges = [area.left, area.top, area.right, area.bottom];
        _ = self.0.push(edges.map(|edge| edge.clamp(-1, SIZE + 1) as i16));
    }

    /// Whether an area is inside the screen's margins, and clear of all that is taken.
    pub fn is_free(&self, area: Area) -> bool {
        let is_inside =
            area.left.min(area.top) >= MARGIN && area.right.max(area.bottom) <= SIZE - MARGIN;
        let overlaps = |&[left, top, right, bottom]: &[i16; 4]| {
            area.top < bottom.into()
                && area.bottom > top.into()
                && area.left < right.into()
                && area.right > left.into()
        };
        is_inside && !self.0.is_full() && !self.0.iter().any(overlaps)
    }

    /// Takes the first of `candidates` that is free.
    pub fn place(&mut self, candidates: &[Area]) -> Option<Area> {
        let area = *candidates.iter().find(|&&area| self.is_free(area))?;
        self.take(area);
        Some(area)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graphics::at;

    #[test]
    fn the_first_free_candidate_is_taken_and_none_may_leave_the_screen() {
        let mut layout = Layout::default();
        layout.take(Area::new(at(10, 10), 20, 20));
        let [covering, outside, touching] =
            [at(29, 29), at(230, 50), at(30, 10)].map(|corner| Area::new(corner, 10, 10));
        assert_eq!(layout.place(&[covering, outside, touching]), Some(touching));
        assert_eq!(layout.place(&[covering, outside, touching]), None);
    }
}
