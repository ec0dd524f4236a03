//! The pictures of a run's pages.

use super::pages::{BuildView, Pages, SHOP, ShopItem};
use super::perk_view::{
    CARD_HEIGHT, TILE, draw_card, draw_empty_tile, draw_frame, draw_gold_card, draw_gold_rim,
    draw_tile, family_ink, short_number,
};
use super::plan::{PlannedRound, describe_twist};
use super::ranks::Rank;
use super::state::{HEART_PRICE, Payout, RunState, RunStep, SKIP_PAY, set_multiplier};
use crate::console::place_view;
use crate::games::common::RecordNotes;
use crate::games::common::perks::MAX_PERKS;
use crate::games::common::runs::ROUNDS;
use crate::graphics::character::{Face, Pose};
use crate::graphics::palette::*;
use crate::graphics::sprites::hop::{COIN, HEART};
use crate::graphics::widgets::{HEADING, HINTS_TOP, QUIET, TEXT};
use crate::graphics::{Canvas, Label, MARGIN, MIDDLE, Pen, Point, SIZE, at, label, wave};

const LEFT: i32 = MARGIN + 7;
const RIGHT: i32 = SIZE - LEFT;

#[inline(never)]
pub fn page(canvas: &mut Canvas<'_>, state: &RunState, pages: &Pages, records: RecordNotes) {
    match (state.step, pages.build_view) {
        (RunStep::Over { is_won }, _) => draw_end(canvas, state, pages, is_won, records),
        (_, Some(BuildView { slot, incoming })) => draw_build(canvas, state, slot, incoming),
        (RunStep::Choosing | RunStep::Playing { .. }, _) => draw_choice(canvas, state, pages),
        (RunStep::Paid(payout), _) => {
            draw_payout(canvas, state, pages, payout);
            records.ghost.into_iter().for_each(|ghost| ghost.draw_tag(canvas, 32));
        }
        (RunStep::Offer { .. }, _) => draw_offer(canvas, state, pages),
    }
}

/// Draws a number with a coin before it. `right` is the number's top right.
fn draw_coins(canvas: &mut Canvas<'_>, number: &str, right: Point, pen: Pen) {
    canvas.text(number, right, pen.right());
    canvas.icon(&COIN, right + at(-pen.width(number) - 9, 5));
}

/// Draws the row of hearts, coins, the round and the perks.
fn draw_status(canvas: &mut Canvas<'_>, state: &RunState, top: i32) {
    if !canvas.shows(top..top + TILE) {
        return;
    }
    canvas.icon(&HEART[0], at(LEFT + 2, top + 9));
    canvas.text(&label!("{}", state.hearts), at(LEFT + 12, top + 4), TEXT);
    canvas.icon(&COIN, at(LEFT + 35, top + 9));
    canvas.text(&label!("{}", state.coins), at(LEFT + 44, top + 4), Pen::new(GOLD));
    canvas.text(&label!("{}/{ROUNDS}", state.round + 1), at(103, top + 4), QUIET.centred());
    draw_tiles(canvas, state, at(SIZE - MARGIN - 5 * (TILE + 2), top), TILE + 2);
}

fn draw_tiles(canvas: &mut Canvas<'_>, state: &RunState, first: Point, pitch: i32) {
    for slot in 0..MAX_PERKS {
        let corner = first + at(pitch * slot as i32, 0);
        match state.perks.get(slot) {
            Some(held) => {
                draw_tile(canvas, state.game, held.index, corner, None);
                if held.memory.is_gold {
                    draw_gold_rim(canvas, corner);
                }
            }
            None => draw_empty_tile(canvas, corner),
        }
    }
}

fn draw_choice(canvas: &mut Canvas<'_>, state: &RunState, pages: &Pages) {
    const TOP: i32 = 65;
    canvas.sheet(pages.place.name, pages.place.backdrop, pages.ticks);
    draw_status(canvas, state, 44);
    match (pages.boss, &pages.rounds[..]) {
        (Some((name, outfit)), [round]) => {
            if canvas.shows(TOP..TOP + 62) {
                let squash = wave(pages.ticks, 1).max(0);
                Pose { outfit, scale: 2, squash, ..Pose::standing(1, -1, Face::Glad) }
                    .draw(canvas, at(SIZE - 44, TOP + 56));
                canvas.text(
                    &label!("Act {} boss", state.act() + 1),
                    at(LEFT, TOP + 8),
                    Pen::new(PEACH).large(),
                );
                canvas.text("It stays until it is beaten.", at(LEFT, TOP + 38), QUIET);
            }
            draw_round(canvas, state, round, (name, "", false), TOP + 64, true);
        }
        (_, rounds) => {
            for (row, round) in rounds.iter().enumerate() {
                let Some(idea) = round.plan.idea.map(state.rules().idea) else { continue };
                let top = TOP + 74 * row as i32;
                draw_round(
                    canvas,
                    state,
                    round,
                    (idea.name, idea.line, row == 1),
                    top,
                    row == pages.row,
                );
            }
        }
    }
    canvas.hints(&[("A", "Play"), ("X", "Perks"), ("Y", "Pause")], HINTS_TOP);
}

/// Draws a round's card: its name and pay, its target, and then its line and its twists.
fn draw_round(
    canvas: &mut Canvas<'_>,
    state: &RunState,
    round: &PlannedRound,
    (name, line, is_risky): (&str, &str, bool),
    top: i32,
    is_chosen: bool,
) {
    const HEIGHT: i32 = 72;
    if !canvas.shows(top..top + HEIGHT) {
        return;
    }
    let rules = state.rules();
    draw_frame(canvas, at(MARGIN, top), SIZE - 2 * MARGIN, HEIGHT, is_chosen);
    if canvas.shows(top..top + 36) {
        canvas.text(name, at(LEFT, top + 6), Pen::new(GOLD));
        let pay = label!("{}{}", state.pay(is_risky), if is_risky { " ★" } else { "" });
        draw_coins(canvas, &pay, at(RIGHT, top + 6), Pen::new(GOLD));
        let terms =
            label!("Score {} in {} {}", round.terms.target, round.terms.shots, rules.shots_name);
        canvas.text(&terms, at(LEFT, top + 22), Pen::new(WHITE));
    }
    if canvas.shows(top + 36..top + HEIGHT) {
        let twists = round.plan.twists.into_iter().flatten();
        let twists = twists.map(|twist| (describe_twist(rules, twist), Pen::new(PEACH)));
        // Two twists leave no room for the line.
        let has_room = !line.is_empty() && round.plan.twists[1].is_none();
        let line = has_room.then(|| (label!("{line}"), QUIET));
        for ((words, pen), y) in line.into_iter().chain(twists).zip([top + 38, top + 54]) {
            canvas.text(&words, at(LEFT, y), pen);
        }
    }
}

/// Draws the place down to `bottom`, with the player and any boss in it, under a heading.
fn draw_scene(
    canvas: &mut Canvas<'_>,
    pages: &Pages,
    (heading, has_won): (&str, bool),
    bottom: i32,
) {
    if canvas.shows(0..bottom) {
        let canvas = &mut canvas.above(bottom);
        place_view::draw(canvas, pages.place, bottom - 9, 0, pages.ticks);
        let boss = pages.boss.map(|(_, outfit)| (1, outfit, SIZE - 30, !has_won));
        for (team, outfit, x, is_winner) in [(0, None, 30, has_won)].into_iter().chain(boss) {
            let (face, hop) = if is_winner {
                (Face::Glad, wave(pages.ticks * 2, 6).abs())
            } else {
                (Face::Hurt, 0)
            };
            Pose { outfit, scale: 2, ..Pose::standing(team, (MIDDLE - x).signum(), face) }
                .draw(canvas, at(x, bottom - 6 - hop));
        }
        let pen = if has_won { HEADING } else { Pen::new(WHITE).large().centred() };
        canvas.text(heading, at(MIDDLE, 7), pen.outlined());
    }
    canvas.rect(at(0, bottom), SIZE, 2, INK);
    canvas.rect(at(0, bottom + 2), SIZE, SIZE, NIGHT);
}

fn draw_payout(canvas: &mut Canvas<'_>, state: &RunState, pages: &Pages, payout: Payout) {
    let is_met = payout.is_met();
    draw_scene(canvas, pages, (if is_met { "Made it!" } else { "Not enough" }, is_met), 84);
    draw_status(canvas, state, 90);
    if canvas.shows(114..140) {
        let score = label!("{} / {}", short_number(payout.score), short_number(payout.target));
        canvas.text(
            &score,
            at(MIDDLE, 115),
            Pen::new(if is_met { LIME } else { PEACH }).large().centred(),
        );
    }
    let mut top = 146;
    if !is_met {
        canvas.text("You lose a heart", at(LEFT, top), Pen::new(PEACH));
        canvas.icon(&HEART[1], at(RIGHT - 6, top + 5));
        top += 18;
    }
    let shots = state.rules().shots_name;
    if payout.spare_shots > 0 {
        let spare = label!("Cleared! Spare {shots} scored: {}", payout.spare_shots);
        canvas.text(&spare, at(LEFT, top), Pen::new(SKY));
        top += 18;
    }
    let doubling = label!("For {} times the target", 1 << payout.coins[1].min(3));
    let reasons =
        ["For the target", &doubling, "From the course's coins", &label!("For {shots} to spare")];
    for (reason, coins) in reasons.into_iter().zip(payout.coins).filter(|&(_, coins)| coins > 0) {
        if canvas.shows(top - 2..top + 16) {
            canvas.text(reason, at(LEFT, top), TEXT);
            draw_coins(canvas, &label!("+{coins}"), at(RIGHT, top), Pen::new(GOLD));
        }
        top += 18;
    }
    canvas.hints(&[("A", "Choose a perk")], HINTS_TOP);
}

/// What follows a family's name on a card: how many of it the player would hold, and any set.
fn set_note(count: usize) -> Label {
    match set_multiplier(count) {
        _ if count < 2 => label!(""),
        1 => label!(" {count}"),
        times => label!(" {count}: x{times}"),
    }
}

fn draw_offer(canvas: &mut Canvas<'_>, state: &RunState, pages: &Pages) {
    const SHOP_TOP: i32 = 181;
    canvas.rect(at(0, 0), SIZE, SIZE, NIGHT);
    draw_status(canvas, state, MARGIN);
    let counts = state.family_counts();
    for (row, &index) in pages.offered.iter().enumerate() {
        let top = 26 + (CARD_HEIGHT + 2) * row as i32;
        if !canvas.shows(top..top + CARD_HEIGHT) {
            continue;
        }
        if state.slot_of(index).is_some() {
            draw_gold_card(canvas, state.game, index, top, row == pages.row);
        } else {
            let note = set_note((counts[state.family_of(index)] + 1).min(MAX_PERKS));
            draw_card(canvas, state.game, index, &note, top, row == pages.row);
        }
    }
    let is_in_shop = pages.row == pages.offered.len();
    for (column, item) in SHOP.into_iter().enumerate() {
        if !canvas.shows(SHOP_TOP..HINTS_TOP) {
            break;
        }
        let left = MARGIN + 78 * column as i32;
        let (name, price) = match item {
            ShopItem::NewOffer => ("New offer", label!("{}", state.offer_price())),
            ShopItem::Heart => ("A heart", label!("{HEART_PRICE}")),
            ShopItem::Skip => ("Skip", label!("+{SKIP_PAY}")),
        };
        let (pen, price_pen) = if item.is_possible(state) {
            (TEXT, Pen::new(GOLD))
        } else {
            (Pen::new(STONE), Pen::new(STONE))
        };
        draw_frame(canvas, at(left, SHOP_TOP), 76, 35, is_in_shop && column == pages.shop_column);
        canvas.text(name, at(left + 38, SHOP_TOP + 5), pen.centred());
        draw_coins(canvas, &price, at(left + 45 + pen.width(&price) / 2, SHOP_TOP + 20), price_pen);
    }
    let choose = if is_in_shop { "Choose" } else { "Take" };
    canvas.hints(&[("A", choose), ("X", "Perks"), ("Y", "Pause")], HINTS_TOP);
}

/// Draws the player's perks, with the card of the one in `slot`. With an `incoming` perk, it asks
/// which to give up.
pub fn draw_build(canvas: &mut Canvas<'_>, state: &RunState, slot: usize, incoming: Option<u8>) {
    const ROW_TOP: i32 = 92;
    const PITCH: i32 = 32;
    canvas.rect(at(0, 0), SIZE, SIZE, NIGHT);
    let mut counts = state.family_counts();
    match incoming {
        Some(index) => {
            draw_card(canvas, state.game, index, "", 10, false);
            canvas.text("takes the place of", at(MIDDLE, 68), TEXT.centred());
            counts[state.family_of(index)] += 1;
            state
                .perks
                .get(slot)
                .into_iter()
                .for_each(|held| counts[state.family_of(held.index)] -= 1);
        }
        None => {
            canvas.text("Your perks", at(MIDDLE, 8), HEADING);
            let sets = "Three of a family make every\nshot x2, and five make it x3.";
            canvas.lines(sets, at(MIDDLE, 44), QUIET.centred());
        }
    }
    let first = at(MIDDLE - PITCH * 5 / 2 + 7, ROW_TOP);
    draw_frame(canvas, first + at(PITCH * slot as i32 - 4, -4), TILE + 8, TILE + 8, true);
    draw_tiles(canvas, state, first, PITCH);
    if let Some(held) = state.perks.get(slot) {
        let note = if held.memory.is_gold { ", gold" } else { "" };
        draw_card(canvas, state.game, held.index, note, 120, true);
        if held.memory.level > 0 {
            canvas.text(
                &label!("It has grown by {} so far.", held.memory.level),
                at(MIDDLE, 176),
                TEXT.centred(),
            );
        }
    }
    if let Some(family) = (0..counts.len()).find(|&family| set_multiplier(counts[family]) > 1) {
        let set = label!("{}{}", state.rules().families[family], set_note(counts[family]));
        canvas.text(&set, at(MIDDLE, 196), Pen::new(family_ink(family)).centred());
    }
    let hints: &[_] = match incoming {
        Some(_) => &[("◀ ▶", "Which"), ("A", "Swap"), ("B", "Back")],
        None => &[("◀ ▶", "More"), ("B", "Back")],
    };
    canvas.hints(hints, HINTS_TOP);
}

/// Draws the end of a run. All that matters is above the panel for a record's initials.
fn draw_end(
    canvas: &mut Canvas<'_>,
    state: &RunState,
    pages: &Pages,
    is_won: bool,
    records: RecordNotes,
) {
    let rank = state.choices.rank;
    let heading =
        if is_won { label!("Rank {} won!", rank.number()) } else { label!("Out of hearts") };
    draw_scene(canvas, pages, (&heading, is_won), 84);
    if canvas.shows(38..67) {
        let score = label!("{}", state.score);
        let pen = Pen::new(GOLD).large().centred();
        canvas.plate(at(MIDDLE - pen.width(&score) / 2 - 6, 38), pen.width(&score) + 12, 29);
        canvas.text(&score, at(MIDDLE, 42), pen);
    }
    draw_tiles(canvas, state, at(LEFT, 90), TILE + 2);
    canvas.text(&label!("Round {} of {ROUNDS}", state.round + 1), at(RIGHT, 94), TEXT.right());
    let (best, round) = state.best;
    if canvas.shows(112..144) {
        canvas.text(&label!("Best shot, in round {}:", round + 1), at(LEFT, 113), QUIET);
        let [points, multiplier, score] =
            [best.points, best.multiplier, best.score()].map(short_number);
        canvas.text(&label!("{points} x {multiplier} = {score}"), at(LEFT, 129), Pen::new(SKY));
    }
    canvas.text(&label!("Course {}", state.course), at(LEFT, 146), QUIET);

    let (note, pen) = match (records.no_record, records.best) {
        _ if records.is_new_best => (label!("★ A new best!"), Pen::new(GOLD)),
        (Some(reason), _) => (label!("{reason}"), Pen::new(PEACH)),
        (None, Some(best)) => (label!("Best {best}"), QUIET),
        (None, None) => (label!(""), QUIET),
    };
    canvas.text(&note, at(MIDDLE, 172), pen.centred());
    if is_won && usize::from(rank.number()) < Rank::COUNT {
        let next = label!("Next: {}", Rank::numbered(rank.number() + 1).about());
        canvas.text(&next, at(MIDDLE, 192), Pen::new(LIME).centred());
    }
    canvas.hints(&[("A", "Again"), ("B", "Menu")], HINTS_TOP);
}

/// Draws the top half of the page that offers to continue a run.
pub fn draw_summary(
    canvas: &mut Canvas<'_>,
    run: &super::Run,
    (heading, round_score): (&str, u32),
    line: Option<&str>,
    ticks: i32,
) {
    let state = &run.state;
    canvas.sheet(heading, run.pages.place.backdrop, ticks);
    if canvas.shows(50..70) {
        let about = label!(
            "Rank {}, with {} points.",
            state.choices.rank.number(),
            short_number(state.score.saturating_add(round_score))
        );
        canvas.text(line.unwrap_or(&about), at(MIDDLE, 56), TEXT.centred());
    }
    draw_status(canvas, state, 88);
}
