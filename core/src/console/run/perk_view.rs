//! A perk's picture: its icon on a tile, and its card.

use crate::games::GameId;
use crate::games::common::perks::FAMILIES;
use crate::games::common::scorer::GOLD_MULTIPLIER;
use crate::graphics::palette::*;
use crate::graphics::widgets::TEXT;
use crate::graphics::{Canvas, Colour, Label, MARGIN, Pen, Point, SIZE, at, label};

/// The side of a tile.
pub const TILE: i32 = 18;
pub const CARD_HEIGHT: i32 = 49;
const TEXT_LEFT: i32 = MARGIN + 27;

/// Each family's colour behind an icon, and in text.
const COLOURS: [(Colour, Colour); FAMILIES] =
    [(FOREST, LIME), (BRICK, PEACH), (MAUVE, LILAC), (BLUE, SKY)];

pub fn family_ink(family: usize) -> Colour {
    COLOURS[family].1
}

/// A number in at most five characters.
pub fn short_number(number: u32) -> Label {
    match number {
        ..100_000 => label!("{number}"),
        100_000..10_000_000 => label!("{}k", number / 1000),
        _ => label!("{}M", number / 1_000_000),
    }
}

/// Draws a perk's tile. `light`, if given, takes the place of its family's colour.
pub fn draw_tile(
    canvas: &mut Canvas<'_>,
    game: GameId,
    index: u8,
    corner: Point,
    light: Option<Colour>,
) {
    if canvas.shows(corner.y..corner.y + TILE) {
        canvas.rect(
            corner,
            TILE,
            TILE,
            light.unwrap_or(COLOURS[usize::from(game.perk(index).family)].0),
        );
        canvas.sprite(game.perk(index).icon, corner + at(1, 1), false, &[WHITE; 3]);
    }
}

/// Draws the rim that a gold perk's tile has.
pub fn draw_gold_rim(canvas: &mut Canvas<'_>, corner: Point) {
    for offset in [0, TILE - 1] {
        canvas.rect(corner + at(0, offset), TILE, 1, GOLD);
        canvas.rect(corner + at(offset, 0), 1, TILE, GOLD);
    }
    canvas.rect(corner + at(1, 1), 3, 3, GOLD);
}

/// Draws the card that offers to turn a held perk gold.
pub fn draw_gold_card(canvas: &mut Canvas<'_>, game: GameId, index: u8, top: i32, is_chosen: bool) {
    let corner = at(MARGIN + 5, top + 5);
    draw_frame(canvas, at(MARGIN, top), SIZE - 2 * MARGIN, CARD_HEIGHT, is_chosen);
    draw_tile(canvas, game, index, corner, None);
    draw_gold_rim(canvas, corner);
    let name = label!("Gold {}", game.perk(index).name);
    canvas.text(&name, at(TEXT_LEFT, top + 4), Pen::new(GOLD));
    let effect = label!("+{GOLD_MULTIPLIER} multiplier each time it acts.");
    canvas.text("Yours turns gold, and is also", at(TEXT_LEFT, top + 19), TEXT);
    canvas.text(&effect, at(TEXT_LEFT, top + 33), TEXT);
}

pub fn draw_empty_tile(canvas: &mut Canvas<'_>, corner: Point) {
    canvas.rect(corner + at(7, 7), 4, 4, SLATE);
}

/// Draws the box behind a card, with a gold rim if it is the chosen one.
pub fn draw_frame(
    canvas: &mut Canvas<'_>,
    corner: Point,
    width: i32,
    height: i32,
    is_chosen: bool,
) {
    canvas.rounded(corner, width, height, 4, if is_chosen { GOLD } else { SLATE });
    let rim = 1 + i32::from(is_chosen);
    let fill = if is_chosen { PLUM } else { INK };
    canvas.rounded(corner + at(rim, rim), width - 2 * rim, height - 2 * rim, 3, fill);
}

/// Draws a perk's card across the screen. `note` follows its family's name.
pub fn draw_card(
    canvas: &mut Canvas<'_>,
    game: GameId,
    index: u8,
    note: &str,
    top: i32,
    is_chosen: bool,
) {
    if !canvas.shows(top..top + CARD_HEIGHT) {
        return;
    }
    let perk = game.perk(index);
    let family = usize::from(perk.family);
    draw_frame(canvas, at(MARGIN, top), SIZE - 2 * MARGIN, CARD_HEIGHT, is_chosen);
    draw_tile(canvas, game, index, at(MARGIN + 5, top + 5), None);
    if perk.is_rare {
        canvas.text("★", at(MARGIN + 14, top + 29), Pen::new(GOLD).centred());
    }
    if canvas.shows(top + 4..top + 18) {
        canvas.text(perk.name, at(TEXT_LEFT, top + 4), Pen::new(GOLD));
        let family_name = label!("{}{note}", game.info().run.families[family]);
        canvas.text(
            &family_name,
            at(SIZE - MARGIN - 6, top + 4),
            Pen::new(family_ink(family)).right(),
        );
    }
    for (line, y) in perk.about.split('\n').zip([top + 19, top + 33]) {
        canvas.text(line, at(TEXT_LEFT, y), TEXT);
    }
}
