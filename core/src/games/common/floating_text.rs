//! Points and short remarks that rise from where something happened, and then go.

use heapless::Vec;

use super::layout::Layout;
use crate::graphics::{Area, Canvas, Label, MARGIN, Pen, Point, SIZE, at};

const LIFE_TICKS: i32 = 60;
/// A text whose anchor is further than this off the side of the screen is not shown.
const OFF_SCREEN: i32 = 20;

struct FloatingText<Anchor> {
    text: Label,
    pen: Pen,
    half_width: i32,
    anchor: Anchor,
    /// The number shown, if this is a gain or a loss that later ones can add to.
    total: Option<i32>,
    age: i32,
    /// The text's top centre on the screen, or `None` if there is no room for it.
    position: Option<Point>,
}

/// The floating texts on the screen. Each rises from an `Anchor`, which is anything that the game
/// can turn into a screen position in every tick. At `CAPACITY`, a new text replaces the oldest.
pub struct FloatingTexts<Anchor, const CAPACITY: usize>(Vec<FloatingText<Anchor>, CAPACITY>);

impl<Anchor, const CAPACITY: usize> Default for FloatingTexts<Anchor, CAPACITY> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Anchor: Copy, const CAPACITY: usize> FloatingTexts<Anchor, CAPACITY> {
    pub fn show(&mut self, text: Label, pen: Pen, anchor: Anchor) {
        if self.0.is_full() {
            self.0.remove(0);
        }
        let pen = pen.outlined().centred();
        let half_width = pen.width(&text) / 2 + 2;
        let text =
            FloatingText { text, pen, half_width, anchor, total: None, age: 0, position: None };
        _ = self.0.push(text);
    }

    /// Shows a gain or a loss. One of the same sign that is still up nearby is added in,
    /// since a total is easier to read than a pile.
    pub fn show_change(
        &mut self,
        mut amount: i32,
        pen: Pen,
        anchor: Anchor,
        is_near: impl Fn(Anchor) -> bool,
    ) {
        self.0.retain(|earlier| match earlier.total {
            Some(total) if is_near(earlier.anchor) && total.signum() == amount.signum() => {
                amount = amount.saturating_add(total);
                false
            }
            _ => true,
        });
        self.show(crate::graphics::label!("{amount:+}"), pen, anchor);
        if let Some(text) = self.0.last_mut() {
            text.total = Some(amount);
        }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Ages the texts, and finds each a free place near its anchor. One with no room is not shown.
    pub fn tick(&mut self, layout: &mut Layout, on_screen: impl Fn(Anchor) -> Point) {
        self.0.retain_mut(|text| {
            text.age += 1;
            text.age < LIFE_TICKS
        });
        for text in &mut self.0 {
            let from = on_screen(text.anchor);
            text.position = None;
            if !(-OFF_SCREEN..SIZE + OFF_SCREEN).contains(&from.x) {
                continue;
            }
            // It rises quickly at first, and then slowly enough to be read.
            let rise = text.age.min(6 + text.age / 4);
            let half = text.half_width.min(SIZE / 2 - MARGIN);
            let line = text.pen.line_height();
            let aside = half + 22;
            let candidates =
                [(0, 0), (0, -1), (0, 1), (0, -2), (1, 1), (-1, 1), (1, 3), (-1, 3), (0, 5)].map(
                    |(across, down)| {
                        let x =
                            (from.x + across * aside).clamp(half + MARGIN, SIZE - MARGIN - half);
                        Area::new(at(x - half, from.y - rise + down * line), 2 * half, line)
                    },
                );
            text.position = layout.place(&candidates).map(|area| at(area.left + half, area.top));
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        for text in &self.0 {
            if let Some(position) = text.position {
                canvas.world_text(&text.text, position, text.pen);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graphics::label;
    use crate::graphics::palette::WHITE;

    fn shown(texts: &FloatingTexts<Point, 4>) -> std::vec::Vec<(&str, Point)> {
        texts.0.iter().filter_map(|text| Some((text.text.as_str(), text.position?))).collect()
    }

    #[test]
    fn losses_at_one_anchor_add_up_and_a_gain_stays_apart() {
        let mut texts = FloatingTexts::default();
        for amount in [-10, 5, -7] {
            texts.show_change(amount, Pen::new(WHITE), at(100, 100), |_| true);
        }
        texts.tick(&mut Layout::default(), |anchor| anchor);
        assert_eq!(shown(&texts), [("+5", at(100, 99)), ("-17", at(100, 84))]);
    }

    #[test]
    fn texts_keep_clear_of_each_other_and_of_the_edge_and_go_after_a_second() {
        let mut texts = FloatingTexts::default();
        for _ in 0..3 {
            texts.show(label!("Got away!"), Pen::new(WHITE), at(0, 100));
        }
        texts.tick(&mut Layout::default(), |anchor| anchor);
        let positions =
            shown(&texts).into_iter().map(|(_, position)| position).collect::<std::vec::Vec<_>>();
        assert_eq!(
            positions.iter().map(|position| position.y).collect::<std::vec::Vec<_>>(),
            [99, 84, 114]
        );
        assert!(positions[0].x - Pen::new(WHITE).width("Got away!") / 2 >= MARGIN);
        (0..59).for_each(|_| texts.tick(&mut Layout::default(), |anchor| anchor));
        assert_eq!(shown(&texts), []);
    }
}
