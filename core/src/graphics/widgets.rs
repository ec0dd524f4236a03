//! The panels, menus, key caps and meters that every screen shares.

use core::ops::Range;

use super::keyboard::{Keyboard, keycap_width};
use super::palette::*;
use super::scenery::Backdrop;
use super::{Area, Canvas, Colour, MARGIN, MIDDLE, Pen, Point, SCREEN_SIZE, SIZE, at, wave};

/// The buttons in a prompt, each with what it does.
pub type Keys = &'static [(&'static str, &'static str)];

pub const TEXT: Pen = Pen::new(CREAM);
pub const QUIET: Pen = Pen::new(MIST);
pub const HEADING: Pen = Pen::new(GOLD).large().centred();
/// The height of a row in a list.
pub const ROW: i32 = 22;
/// The middle of the values in a wide list.
pub const VALUE_X: i32 = 168;
/// The top of the row of button hints at the foot of the screen.
pub const HINTS_TOP: i32 = SIZE - MARGIN - 17;

/// The widest that a line of advice may be, on its plate.
pub const ADVICE_WIDTH: i32 = 216;

/// How many rows a menu shows before it scrolls.
pub const MENU_ROWS: usize = 6;

/// How tall the strip from [`draw_keys`] is.
pub const HINT_ROWS: usize = 21;

/// Draws a strip that shows which key is which button, as wide as the screen, as RGB565.
///
/// Each pair is what is printed on a key, and the button that it
/// presses. The key is drawn square and raised, so that the key X is not taken for the button X.
pub fn draw_keys(keys: &[(&str, &str)], pixels: &mut [u16; SCREEN_SIZE * HINT_ROWS]) {
    const ARROW_WIDTH: i32 = 8;
    let cap_width = |key: &str| TEXT.width(key) + 8;
    let width = |&(key, button): &(&str, &str)| cap_width(key) + ARROW_WIDTH + button_width(button);
    let mut canvas = Canvas::new(0, pixels);
    canvas.rect(at(0, 0), SIZE, SIZE, INK);
    let spare = SIZE - 2 * MARGIN - keys.iter().map(width).sum::<i32>();
    let gap = spare / (keys.len() as i32 - 1).max(1);
    let mut x = MARGIN;
    for pair @ &(key, button) in keys {
        let cap = cap_width(key);
        canvas.rounded(at(x, 2), cap, 18, 1, STONE);
        canvas.rect(at(x + 1, 2), cap - 2, 15, WHITE);
        canvas.text(key, at(x + 4, 4), Pen::new(INK));
        for column in 0..4 {
            canvas.rect(at(x + cap + 3 + column, 7 + column), 1, 7 - 2 * column, STONE);
        }
        canvas.key(button, at(x + cap + ARROW_WIDTH, 2));
        x += width(pair) + gap;
    }
}

impl Canvas<'_> {
    /// Draws a scrolling backdrop under a heading.
    pub fn page(&mut self, heading: &str, backdrop: &Backdrop, ticks: i32) {
        backdrop.draw_plain(self, at(ticks, 0), 0, ticks);
        self.text(heading, at(MIDDLE, 8), HEADING.outlined());
    }

    /// A page whose middle is dark from edge to edge, for tables and text. The landscape is not
    /// drawn behind that, which would be a third of the frame's work.
    pub fn sheet(&mut self, heading: &str, backdrop: &Backdrop, ticks: i32) {
        const TOP: i32 = 40;
        const BOTTOM: i32 = 216;
        if self.shows(0..TOP) {
            self.above(TOP).page(heading, backdrop, ticks);
        }
        for (top, height, colour) in [
            (TOP, 1, INK),
            (TOP + 1, 1, SLATE),
            (TOP + 2, BOTTOM - TOP - 4, NIGHT),
            (BOTTOM - 2, 1, SLATE),
            (BOTTOM - 1, 1, INK),
        ] {
            self.rect(at(0, top), SIZE, height, colour);
        }
        if self.shows(BOTTOM..SIZE) {
            backdrop.draw(&mut self.below(BOTTOM), at(ticks, 0), 0, ticks);
        }
    }

    /// A dark box with a rim.
    pub fn panel(&mut self, corner: Point, width: i32, height: i32) {
        #[cfg(test)]
        self.note(|| super::draw_log::Drawn::Plate, Area::new(corner, width, height));
        self.rim(corner, width, height, 6, 1, INK);
        self.rim(corner + at(1, 1), width - 2, height - 3, 5, 1, SLATE);
        self.rounded(corner + at(2, 2), width - 4, height - 5, 4, NIGHT);
    }

    /// A small dark background for a number or a label.
    pub fn plate(&mut self, corner: Point, width: i32, height: i32) {
        #[cfg(test)]
        self.note(|| super::draw_log::Drawn::Plate, Area::new(corner, width, height));
        self.rounded(corner, width, height, 3, INK);
    }

    /// A few words on a plate, centred at the top of their capitals but kept on the screen.
    pub fn tag(&mut self, text: &str, place: Point, colour: Colour) {
        if self.shows(place.y - 2..place.y + 15) {
            self.tag_in(tag_area(text, place), text, colour);
        }
    }

    /// Draws a tag in the area that [`tag_area`] gave for it.
    pub fn tag_in(&mut self, area: Area, text: &str, colour: Colour) {
        if self.shows(area.top..area.bottom + 2) {
            self.plate(area.corner(), area.width(), area.height());
            self.text(text, area.corner() + at(3, 2), Pen::new(colour));
        }
    }

    /// Draws somebody's words on white. The area is 19 pixels tall, and 10 wider than the words.
    pub fn speech_bubble(&mut self, area: Area, words: &str) {
        if self.shows(area.top..area.bottom) {
            self.plate(area.corner(), area.width(), area.height());
            self.rounded(area.corner() + at(1, 1), area.width() - 2, area.height() - 2, 3, WHITE);
            self.text(words, area.corner() + at(5, 4), Pen::new(INK));
        }
    }

    /// The width of what [`key`](Self::key) draws.
    pub fn key_width(&self, name: &str) -> i32 {
        let keyboard = self.keyboard();
        let key = keyboard.as_ref().and_then(|keyboard| keyboard.key_for(name));
        key.map_or_else(|| button_width(name), keycap_width)
    }

    /// Draws a button, or else the keyboard's key for it. Returns its width.
    pub fn key(&mut self, name: &str, corner: Point) -> i32 {
        if let Some(keyboard) = self.keyboard()
            && let Some(key) = keyboard.key_for(name)
        {
            return self.keycap(key, corner);
        }
        let pen = Pen::new(INK).centred();
        let width = button_width(name);
        self.rounded(corner, width, 17, 5, INK);
        self.rounded(corner + at(1, 1), width - 2, 15, 4, if name == "A" { GOLD } else { MIST });
        self.text(name, corner + at((width + 1) / 2 - 1, 3), pen);
        width
    }

    /// A centred row of keys and what they do.
    pub fn hints(&mut self, hints: &[(&str, &str)], top: i32) {
        self.hint_row(hints, top, false);
    }

    /// Like `hints`, on a plate, for drawing over play.
    pub fn prompt(&mut self, hints: &[(&str, &str)], top: i32) {
        if !self.hides_prompts {
            self.hint_row(hints, top, true);
        }
    }

    fn hint_row(&mut self, hints: &[(&str, &str)], top: i32, has_plate: bool) {
        const AFTER_KEY: i32 = 4;
        const BETWEEN: i32 = 9;
        if !self.shows(top - 1..top + 19) {
            return;
        }
        let measure = |canvas: &Self| {
            let width = |(key, action): &(&str, &str)| {
                canvas.key_width(key) + AFTER_KEY + TEXT.width(action) + BETWEEN
            };
            hints.iter().map(width).sum::<i32>() - BETWEEN
        };
        let keyboard = self.keyboard();
        if keyboard.is_some() && measure(self) > SIZE - 2 * MARGIN {
            self.keyboard = keyboard.map(Keyboard::without_space);
        }
        let whole = measure(self);
        let mut x = MIDDLE - whole / 2;
        if has_plate {
            self.plate(at(x - 2, top - 1), whole + 6, 19);
        }
        let pen = if has_plate { TEXT } else { TEXT.outlined() };
        for (key, action) in hints {
            x += self.key(key, at(x, top)) + AFTER_KEY;
            self.text(action, at(x, top + 3), pen);
            x += TEXT.width(action) + BETWEEN;
        }
        self.keyboard = keyboard;
    }

    /// The bar behind the chosen row of a list. Returns the colour to write on that row in.
    pub fn row(&mut self, corner: Point, width: i32, chosen: bool) -> Colour {
        if !chosen {
            return CREAM;
        }
        self.rim(corner + at(0, 1), width, ROW - 1, 4, 1, ORANGE);
        self.rounded(corner, width, ROW - 2, 4, GOLD);
        INK
    }

    /// A row of a wide list, whose value left and right change. Returns the pen for its name.
    pub fn choice_row(&mut self, top: i32, value: &str, chosen: bool) -> Pen {
        let pen = Pen::new(self.row(at(12, top), SIZE - 24, chosen));
        self.text(value, at(VALUE_X, top + 5), pen.centred());
        if chosen {
            self.text("◀", at(VALUE_X - 55, top + 5), pen);
            self.text("▶", at(VALUE_X + 55, top + 5), pen.right());
        }
        pen
    }

    /// A centred list in a panel. A long one scrolls.
    pub fn menu<T>(
        &mut self,
        items: &[T],
        name: fn(&T) -> &str,
        chosen: usize,
        top: i32,
        ticks: i32,
    ) {
        self.list(items.len(), &|index| name(&items[index]), chosen, top, ticks);
    }

    /// Like `menu`, but asks only for the names that this strip shows.
    pub fn list<'a>(
        &mut self,
        count: usize,
        name: &dyn Fn(usize) -> &'a str,
        chosen: usize,
        top: i32,
        ticks: i32,
    ) {
        const WIDTH: i32 = 168;
        let left = MIDDLE - WIDTH / 2;
        let shown = visible(count, chosen, MENU_ROWS);
        let height = ROW * shown.len() as i32 + 13;
        self.panel(at(left, top), WIDTH, height);
        self.scroll_bar(&shown, count, at(left + WIDTH + 2, top + 4), height - 9);
        for (row, index) in shown.enumerate() {
            let corner = at(left + 6, top + 6 + ROW * row as i32);
            if !self.shows(corner.y..corner.y + ROW) {
                continue;
            }
            let pen = Pen::new(self.row(corner, WIDTH - 12, index == chosen));
            if index == chosen {
                self.text("▶", corner + at(8 + wave(ticks.wrapping_mul(2), 2), 5), pen);
            }
            self.text(name(index), at(MIDDLE, corner.y + 5), pen.centred());
        }
    }

    /// Draws a scroll bar for the `shown` part of a list, unless all of it is shown.
    pub fn scroll_bar(&mut self, shown: &Range<usize>, count: usize, corner: Point, height: i32) {
        if shown.len() < count {
            let y = |index: usize| (height - 2) * index as i32 / count as i32;
            self.rounded(corner, 6, height, 2, INK);
            self.rect(corner + at(1, 1 + y(shown.start)), 4, y(shown.end) - y(shown.start), GOLD);
        }
    }

    /// A bar that is `filled` pixels full.
    pub fn meter(&mut self, corner: Point, width: i32, height: i32, filled: i32, colour: Colour) {
        self.rect(corner, width + 2, height + 2, INK);
        self.rect(corner + at(1, 1), width, height, SLATE);
        self.rect(corner + at(1, 1), filled.min(width), height, colour);
    }
}

/// What [`Canvas::tag`] covers.
pub fn tag_area(text: &str, place: Point) -> Area {
    let width = TEXT.width(text) + 6;
    let left = (place.x - width / 2).min(SIZE - MARGIN - width).max(MARGIN);
    Area::new(at(left, place.y - 2), width, 15)
}

/// What [`Canvas::prompt`] covers on a handheld, and some more for a keyboard's wider keys.
pub fn prompt_area(hints: &[(&str, &str)], top: i32) -> Area {
    let width = |(key, action): &(&str, &str)| button_width(key) + TEXT.width(action) + 13;
    let half = (hints.iter().map(width).sum::<i32>() / 2 + 14).min(MIDDLE - MARGIN);
    Area::new(at(MIDDLE - half, top - 1), 2 * half, 19)
}

fn button_width(name: &str) -> i32 {
    TEXT.width(name) + 10
}

/// The part of a list of `count` that fits in `room`, with the chosen item as near its middle as can be.
pub fn visible(count: usize, chosen: usize, room: usize) -> Range<usize> {
    let first = chosen.saturating_sub(room / 2).min(count.saturating_sub(room));
    first..count.min(first + room)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_scrolls_only_when_it_is_too_long_and_never_past_its_ends() {
        assert_eq!(visible(4, 3, 6), 0..4);
        assert_eq!(
            [0, 3, 4, 16, 17, 19].map(|chosen| visible(20, chosen, 6)),
            [0..6, 0..6, 1..7, 13..19, 14..20, 14..20]
        );
    }
}
