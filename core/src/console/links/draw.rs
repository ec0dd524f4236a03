//! The pictures of the screens that links lead to.

use super::LinkScreen;
use super::challenge::{OpenChallenge, Proof};
use crate::console::daily::date_of;
use crate::console::progress::link_matches::{LinkMatch, LinkMatches};
use crate::console::question::Question;
use crate::console::title::DUSK;
use crate::console::{Console, place_view};
use crate::games::GameId;
use crate::games::common::{Game, RecordNotes};
use crate::graphics::character::{Face, LIVERIES, Pose};
use crate::graphics::palette::*;
use crate::graphics::widgets::{HEADING, HINTS_TOP, QUIET, ROW, TEXT, visible};
use crate::graphics::{Canvas, Label, MARGIN, MIDDLE, Pen, SIZE, at, label, seconds, wave};
use crate::link::TurnEnd;
use crate::menu::Cursor;

const OPEN: Question = Question {
    heading: "A link has come",
    about: "This round cannot be saved.\nThe link can wait until you\nleave it.",
    answers: ["After this round", "Open it now"],
};

const LEAVE: Question = Question {
    heading: "Leave the match?",
    about: "It will be gone for good, and\nits links will no longer open.",
    answers: ["Keep it", "Leave it"],
};

/// The row from which a turn's result takes the place of the battle.
const RESULT_TOP: i32 = 156;

impl Console {
    pub(in crate::console) fn draw_link_screen(&self, canvas: &mut Canvas<'_>, screen: LinkScreen) {
        let matches = &self.progress.link_matches;
        let ticks = self.ticks;
        match screen {
            LinkScreen::AskToOpen(cursor) => OPEN.draw(canvas, cursor, ticks),
            LinkScreen::AskToLeave(_, cursor) => LEAVE.draw(canvas, cursor, ticks),
            LinkScreen::Challenge => self
                .open_challenge()
                .into_iter()
                .for_each(|open| draw_challenge(canvas, open, self.is_counted_daily(open), ticks)),
            LinkScreen::WatchingChallenge => {
                let Some(challenge) = self.open_challenge() else { return };
                self.draw_watched(canvas, &label!("{}", challenge.ghost.name), "Stop");
            }
            LinkScreen::Matches(cursor) => draw_matches(canvas, matches, cursor, ticks),
            LinkScreen::WatchingTurn(tag) => {
                let Some(turn) = matches.get(tag) else { return };
                let name = if turn.is_own() { label!("You") } else { turn.friend() };
                self.draw_watched(canvas, &name, "Skip");
            }
            LinkScreen::TurnTaken { tag, has_picture } => {
                let Some(turn) = matches.get(tag) else { return };
                let scene = &mut canvas.above(RESULT_TOP);
                if has_picture {
                    // The shot has landed low on the screen, where the result would cover it.
                    scene.hides_prompts = true;
                    self.active.draw(&mut scene.raised(64), RecordNotes::default(), &|_| {});
                } else {
                    scene.page("By link", GameId::Artillery.info().backdrop, ticks);
                }
                draw_turn_result(canvas, turn);
            }
        }
    }

    fn is_counted_daily(&self, challenge: &OpenChallenge) -> bool {
        date_of(&challenge.round).is_some_and(|date| self.daily_counts(date))
    }

    /// Draws a round that is being watched, with whose it is in the place of its prompts.
    fn draw_watched(&self, canvas: &mut Canvas<'_>, name: &str, leave: &str) {
        // The friend's hat is not known, and the player's own would mislead.
        canvas.outfit = None;
        canvas.hides_prompts = true;
        self.active.draw(canvas, RecordNotes::default(), &|_| {});
        canvas.hides_prompts = false;
        // The foot of the screen has part of each game's HUD.
        canvas.prompt(&[("▶", name), ("B", leave)], HINTS_TOP - 24);
    }
}

fn draw_challenge(
    canvas: &mut Canvas<'_>,
    challenge: &OpenChallenge,
    is_counted_daily: bool,
    ticks: i32,
) {
    const GROUND_TOP: i32 = 96;
    const CARD_TOP: i32 = 105;
    let round = challenge.round;
    let scene = &mut canvas.above(CARD_TOP);
    match round.playable.stage() {
        Some(stage) => place_view::draw(scene, &stage.info().place, GROUND_TOP, 0, ticks),
        None => {
            round.game.info().backdrop.draw_plain(&mut scene.raised(96), at(ticks, 0), 0, ticks)
        }
    }
    let name = challenge.ghost.name;
    scene.text(&label!("Beat {name}!"), at(MIDDLE, 10), HEADING.outlined());
    let stand = |facing, face| Pose { scale: 2, ..Pose::standing(0, facing, face) };
    stand(1, Face::Charging).draw(scene, at(64, GROUND_TOP + 6));
    let hop = wave(ticks * 2, 8).abs();
    stand(-1, Face::Glad).draw_ghost(scene, at(SIZE - 64, GROUND_TOP + 6 - hop));
    canvas.rect(at(0, CARD_TOP), SIZE, 2, INK);
    canvas.rect(at(0, CARD_TOP + 2), SIZE, SIZE, NIGHT);

    let what = match date_of(&round) {
        Some(date) => label!("{}: daily, {date}", round.game.title()),
        None => label!("{}: {}", round.game.title(), round.playable.name(round.game)),
    };
    canvas.text(&what, at(MIDDLE, CARD_TOP + 10), TEXT.centred());
    let final_score = challenge.final_score;
    canvas.text(&challenge.headline(final_score), at(MIDDLE, CARD_TOP + 33), HEADING);
    if round.mode().is_none() {
        let time = label!("in {}, which breaks a tie", seconds(final_score.ticks));
        canvas.text(&time, at(MIDDLE, CARD_TOP + 62), QUIET.centred());
    } else if is_counted_daily {
        canvas.text("Your first try is your daily.", at(MIDDLE, CARD_TOP + 66), TEXT.centred());
    }
    let (proof, colour) = match (challenge.proof, challenge.was_helped) {
        (Proof::Played, false) => ("Checked, press by press", LIME),
        (Proof::Played, true) => ("Checked. It had help", LIME),
        (Proof::Claimed, false) => ("Claimed: it has no replay", MIST),
        (Proof::Claimed, true) => ("Claimed, and it had help", MIST),
        (Proof::EarlierRules, _) => ("Claimed, under earlier rules", MIST),
    };
    canvas.text(proof, at(MIDDLE, CARD_TOP + 88), Pen::new(colour).centred());
    let hints: &[_] = match challenge.proof {
        Proof::Played => &[("A", "Play"), ("X", "Watch"), ("B", "Back")],
        Proof::Claimed | Proof::EarlierRules => &[("A", "Play"), ("B", "Back")],
    };
    canvas.hints(hints, HINTS_TOP);
}

/// How a match stands, in a word or two.
fn state_of(turn: &LinkMatch) -> &'static str {
    match turn.facts.end {
        _ if turn.awaits_player() => "Your turn",
        TurnEnd::Won { team } if team == turn.own_team => "You won",
        TurnEnd::Won { .. } => "You lost",
        TurnEnd::Drawn => "A draw",
        TurnEnd::UnderWay | TurnEnd::MatchGoesOn => "Their turn",
    }
}

fn draw_matches(canvas: &mut Canvas<'_>, matches: &LinkMatches, cursor: Cursor, ticks: i32) {
    const TOP: i32 = 47;
    const ROWS: usize = 6;
    canvas.sheet("By link", &DUSK, ticks);
    let count = matches.listed().count() + 1;
    let shown = visible(count, cursor.0, ROWS);
    canvas.scroll_bar(&shown, count, at(SIZE - MARGIN - 6, TOP), ROW * ROWS as i32);
    for (top, row) in (TOP..).step_by(ROW as usize).zip(shown) {
        let pen = Pen::new(canvas.row(at(12, top), SIZE - 24, row == cursor.0));
        let Some(turn) = matches.listed().nth(row) else {
            canvas.text("A new match", at(MIDDLE, top + 5), pen.centred());
            continue;
        };
        canvas.text(&turn.friend(), at(19, top + 5), pen);
        let star = if turn.awaits_player() { "★ " } else { "" };
        canvas.text(&label!("{star}{}", state_of(turn)), at(SIZE - 19, top + 5), pen.right());
    }
    let chosen = matches.listed().nth(cursor.0);
    let about = chosen.map_or(label!("Ten turns each, sent as links"), |turn| {
        let health = turn.facts.health[1];
        let own = usize::from(turn.own_team);
        label!("Turn {}. Health: {} to {}", turn.facts.number, health[own], health[1 - own])
    });
    canvas.text(&about, at(MIDDLE, 193), QUIET.centred());
    let hints: &[_] = match chosen {
        Some(_) => &[("A", "Open"), ("X", "Leave"), ("B", "Back")],
        None => &[("A", "Play"), ("B", "Back")],
    };
    canvas.hints(hints, HINTS_TOP);
}

fn draw_turn_result(canvas: &mut Canvas<'_>, turn: &LinkMatch) {
    canvas.rect(at(0, RESULT_TOP), SIZE, 2, INK);
    canvas.rect(at(0, RESULT_TOP + 2), SIZE, SIZE, NIGHT);
    let own = usize::from(turn.own_team);
    let [before, after] = turn.facts.health;
    let lost = |team: usize| before[team].saturating_sub(after[team]);
    let heading = match turn.facts.end {
        TurnEnd::UnderWay | TurnEnd::MatchGoesOn => match (lost(1 - own), lost(own)) {
            (0, 0) => label!("No damage"),
            (0, _) => label!("Ouch!"),
            (damage, _) => label!("Hit for {damage}!"),
        },
        _ => label!("{}!", state_of(turn)),
    };
    canvas.text(&heading, at(MIDDLE, RESULT_TOP + 8), HEADING);
    for (team, name) in [(own, label!("You")), (1 - own, turn.friend())] {
        let pen = Pen::new(LIVERIES[team].ink);
        let (x, pen) = if team == 0 { (12, pen) } else { (SIZE - 12, pen.right()) };
        canvas.text(&label!("{name}: {}", after[team]), at(x, RESULT_TOP + 40), pen);
    }
    let first = if turn.is_own() { ("A", "Send") } else { ("A", "New") };
    canvas.hints(&[first, ("X", "Watch"), ("B", "Back")], HINTS_TOP);
}

/// What the title says of the matches by link, if any is under way.
pub fn waiting_matches(matches: &LinkMatches) -> Option<Label> {
    let first = matches.listed().next().filter(|turn| !turn.is_over())?;
    let count = matches.listed().filter(|turn| turn.awaits_player()).count();
    Some(match count {
        0 => label!("Sent to {}", first.friend()),
        1 => label!("Your turn: {}", first.friend()),
        _ => label!("Your turn in {count}"),
    })
}
