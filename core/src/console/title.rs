//! The title screen: each game in motion, with its stars and where to carry on.

use super::progress::Progress;
use super::{links, lobby, logo, posters};
use crate::games::common::HAS_LINKS;
use crate::games::{GameId, stages};
use crate::graphics::palette::*;
use crate::graphics::scenery::{Backdrop, DOMES, Heavens, PEAKS, Skyline};
use crate::graphics::widgets::HINTS_TOP;
use crate::graphics::{Canvas, MARGIN, Pen, SIZE, at, label};
use crate::menu::Cursor;

const CARDS_TOP: i32 = 66;
const CARD_HEIGHT: i32 = posters::HEIGHT + 6;

pub static DUSK: Backdrop = Backdrop {
    sky: [NAVY, MAUVE, PEACH],
    heavens: Heavens::Twilight,
    light: CREAM,
    cloud: ROSE,
    far: Skyline {
        profile: &PEAKS,
        tops: &[(20, 58), (150, 70), (95, 44), (280, 52), (400, 66), (345, 38), (465, 40)],
        foot: 196,
        shade: PLUM,
        lit: MAUVE,
        haze: 3,
    },
    near: Skyline {
        profile: &DOMES,
        tops: &[(40, 30), (170, 22), (290, 34), (410, 24)],
        foot: 214,
        shade: NIGHT,
        lit: NIGHT,
        haze: 0,
    },
    landmark: None,
};

pub fn draw(canvas: &mut Canvas<'_>, cursor: Cursor, progress: &Progress, ticks: i32) {
    if canvas.shows(0..CARDS_TOP) {
        let sky = &mut canvas.above(CARDS_TOP);
        DUSK.draw(&mut sky.raised(126), at(ticks, 0), 0, ticks);
        logo::draw(sky, CARDS_TOP - 46, ticks);
    }
    // Only what the cards leave uncovered.
    canvas.rect(at(0, CARDS_TOP), MARGIN + 3, SIZE, INK);
    canvas.rect(at(SIZE - MARGIN - 3, CARDS_TOP), SIZE, SIZE, INK);
    for index in 0..=GameId::ALL.len() as i32 {
        let height = if index == GameId::ALL.len() as i32 { SIZE } else { 3 };
        canvas.rect(at(0, CARDS_TOP + (CARD_HEIGHT + 1) * index), SIZE, height, INK);
    }
    for (index, &game) in GameId::ALL.iter().enumerate() {
        let top = CARDS_TOP + 2 + (CARD_HEIGHT + 1) * index as i32;
        if canvas.shows(top..top + CARD_HEIGHT) {
            draw_card(canvas, game, top, index == cursor.0, progress, ticks);
        }
    }
    canvas.prompt(&[("B", "Hats"), ("X", "Records"), ("Y", "Settings")], HINTS_TOP);
}

fn draw_card(
    canvas: &mut Canvas<'_>,
    game: GameId,
    top: i32,
    is_chosen: bool,
    progress: &Progress,
    ticks: i32,
) {
    const POSTER_END: i32 = MARGIN + 3 + posters::WIDTH;
    const TEXT_LEFT: i32 = POSTER_END + 7;
    const RIGHT: i32 = SIZE - MARGIN - 6;
    let (ground, ink, quiet) = if is_chosen { (GOLD, INK, UMBER) } else { (NIGHT, CREAM, MIST) };
    // Only what the poster leaves uncovered.
    canvas.rim(at(MARGIN, top), SIZE - 2 * MARGIN, CARD_HEIGHT, 4, 0, ground);
    canvas.rect(at(MARGIN, top + 4), 3, CARD_HEIGHT - 8, ground);
    canvas.rect(at(POSTER_END, top + 4), SIZE - MARGIN - POSTER_END, CARD_HEIGHT - 8, ground);
    posters::draw(canvas, game, at(MARGIN + 3, top + 3), ticks);
    if canvas.shows(top + 5..top + 22) {
        let mut left = TEXT_LEFT;
        if is_chosen {
            // The key Space is wide, and would push the name against a three-figure count of stars.
            left -= if canvas.keyboard().is_some() { 3 } else { 0 };
            left += canvas.key("A", at(left - 2, top + 5)) + 2;
        }
        canvas.text(game.title(), at(left, top + 8), Pen::new(ink));
        let sets = stages::sets(game).map(|set| stages::of_set(game, set));
        let stars: u32 = sets.map(|set| stages::stars(set, &progress.goals)).sum();
        let pen = Pen::new(if is_chosen { INK } else { GOLD }).right();
        canvas.text(&label!("★ {stars}"), at(RIGHT, top + 8), pen);
    }
    if canvas.shows(top + 28..top + 42) {
        let has_matches = HAS_LINKS && game == GameId::Artillery;
        match has_matches.then(|| links::waiting_matches(&progress.link_matches)).flatten() {
            Some(waiting) => canvas.text(&waiting, at(TEXT_LEFT, top + 28), Pen::new(ink)),
            None => {
                let place = lobby::bookmark(game, progress).name(game);
                canvas.text(place, at(TEXT_LEFT, top + 28), Pen::new(quiet))
            }
        };
    }
}

/// Draws "Press any button" over an attract-mode demo.
pub fn draw_attract_prompt(canvas: &mut Canvas<'_>, ticks: i32) {
    canvas.rect(at(0, HINTS_TOP - 25), SIZE, SIZE, INK);
    canvas.text("LOB", at(10, HINTS_TOP - 13), Pen::new(GOLD).large());
    let pen = Pen::new(if ticks & 63 < 44 { CREAM } else { STONE });
    canvas.text("Press any button", at(SIZE - 10, HINTS_TOP - 7), pen.right());
}
