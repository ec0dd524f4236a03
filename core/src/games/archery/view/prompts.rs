//! What the player is told: a stage's advice, the rival's taunt, and what to press.

use lob_stages::archery::ArcheryStage;

use super::hud::Readings;
use crate::games::archery::rules::{
    ArcheryFormat, ArcheryPhase, ArcheryRound, Draw, FULL_DRAW_MS, LaneKind, STEADY_UNTIL_MS,
};
use crate::games::common::layout::Layout;
use crate::graphics::character::LIVERIES;
use crate::graphics::palette::*;
use crate::graphics::widgets::{ADVICE_WIDTH, Keys, QUIET, TEXT, prompt_area, tag_area};
use crate::graphics::{Area, Canvas, Colour, Label, MARGIN, MIDDLE, Pen, SIZE, at, label};

const KEYS_TOP: i32 = 178;
const LOW_KEYS_TOP: i32 = 199;
const ADVICE: Area = Area::new(at(MARGIN, 198), SIZE - 2 * MARGIN, 38);
const COUNTDOWN: Area = Area::new(at(MARGIN, 163), SIZE - 2 * MARGIN, 32);
/// The rows in which a remark may go, in order of choice.
const REMARK_ROWS: [i32; 3] = [KEYS_TOP - 16, 56, 40];
/// The countdown's dot is at full speed for this long before a volley's second arrow is due.
const COUNTDOWN_MS: i32 = 2100;
const D_PAD: &str = "◀▲▼▶";

/// This tick's words, each in a place that is clear of the others.
#[derive(Default)]
pub struct Prompts {
    keys: Keys,
    keys_top: i32,
    remark: Option<(Area, Label, Colour)>,
    /// The warning of a gust.
    gust: Option<(Area, Label)>,
}

impl Prompts {
    /// `draw` is the draw that the nearest target needs.
    pub fn new(round: &ArcheryRound, readings: &Readings, draw: Draw, layout: &mut Layout) -> Self {
        if round.phase != ArcheryPhase::Aim {
            return Self::default();
        }
        let (keys, remark) = words(round, draw);
        if round.is_reading {
            layout.take(ADVICE);
        }
        if readings.due_ms.is_some() && !round.is_coach_offered {
            layout.take(COUNTDOWN);
        }
        // A face that is zoomed in on reaches the usual row.
        let is_crowded = round.field.lane.zoom > 1 && !layout.is_free(prompt_area(keys, KEYS_TOP));
        let keys_top = match is_crowded && !round.is_reading {
            // The two archers stand in the low row.
            true if round.has_rival() => {
                let mut rows = REMARK_ROWS.into_iter();
                rows.find(|&top| layout.is_free(prompt_area(keys, top))).unwrap_or(KEYS_TOP)
            }
            true => LOW_KEYS_TOP,
            false => KEYS_TOP,
        };
        if !keys.is_empty() {
            layout.take(prompt_area(keys, keys_top));
        }
        let remark = remark.and_then(|(text, colour)| {
            let area = layout.place(&REMARK_ROWS.map(|top| tag_area(&text, at(MIDDLE, top))))?;
            Some((area, text, colour))
        });
        let gust = readings.gust.and_then(|speed| {
            let (text, side) = match speed {
                1.. => (label!("Gust {speed} ▶▶"), 0),
                _ => (label!("◀◀ Gust {}", -speed), SIZE),
            };
            let places = [at(side, 42), at(SIZE - side, 42), at(side, 156), at(MIDDLE, 204)];
            Some((layout.place(&places.map(|place| tag_area(&text, place)))?, text))
        });
        Self { keys, keys_top, remark, gust }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, round: &ArcheryRound, readings: &Readings) {
        if let (true, Some(line)) = (round.is_reading, &round.hint)
            && canvas.shows(ADVICE.top..ADVICE.bottom)
        {
            canvas.plate(ADVICE.corner(), ADVICE.width(), ADVICE.height());
            let top = ADVICE.top + if line.contains('\n') { 4 } else { 13 };
            canvas.advice(line, at(MIDDLE, top), TEXT.centred(), ADVICE_WIDTH);
        }
        if let (Some(due_ms), false) = (readings.due_ms, round.is_coach_offered) {
            draw_countdown(canvas, due_ms);
        }
        if !self.keys.is_empty() {
            canvas.prompt(self.keys, self.keys_top);
        }
        if let Some((area, text, colour)) = &self.remark {
            canvas.tag_in(*area, text, *colour);
        }
        if let Some((area, text)) = &self.gust {
            canvas.tag_in(*area, text, GOLD);
        }
    }
}

/// Chooses the keys to prompt for while somebody aims, and a remark.
fn words(round: &ArcheryRound, draw: Draw) -> (Keys, Option<(Label, Colour)>) {
    let shot = round.hits.iter().filter(|hit| hit.archer == round.archer).count();
    let teaches = |stage: &ArcheryStage| stage.teaches_controls;
    let is_new = round.stage().is_none_or(teaches) && round.end == 0;
    let is_first = is_new && round.tally.arrows == 0;
    // In the first stage, the prompts stay until the player has hit something.
    let is_learning = is_first || (round.stage().is_some_and(teaches) && round.tally.score == 0);
    let is_second = is_new && round.tally.arrows == 1 && round.format == ArcheryFormat::Range;
    let is_match = round.format == ArcheryFormat::Match;
    match (round.cpu(), round.draw_ms, round.field.lane.kind) {
        _ if round.is_coach_offered => {
            let cost = if round.can_set_record { "your record" } else { "two stars" };
            (&[("X", "Call the coach anyway")], Some((label!("The coach costs {cost}"), PEACH)))
        }
        _ if round.low_arrow_due().is_some() => (&[], None),
        _ if round.is_reading && round.has_rival() => {
            let rival = &round.venue().info().rival;
            (&[("A", "Begin")], Some((label!("\"{}\"", rival.taunt), LIVERIES[1].ink)))
        }
        _ if round.is_reading && !is_new => (&[("A", "Begin")], None),
        (Some(_), ..) if round.end == 0 && shot == 0 && round.has_person() => {
            (&[("A", "Hold to hurry")], None)
        }
        (Some(_), ..) => (&[], None),
        (_, None, LaneKind::Clout) => (&[("A", "High arrow first")], None),
        (_, None, LaneKind::Walled) if shot == 0 => {
            (&[], Some((label!("One arrow, over the wall"), CREAM)))
        }
        (_, None, _) if round.advice.is_some() && round.tally.arrows < 3 => {
            (&[(D_PAD, "Aim at the diamond")], None)
        }
        (_, None, _) if is_learning => {
            let sets =
                is_match.then(|| (label!("A set is 2★. First to {}", round.sets.to_win), GOLD));
            (&[(D_PAD, "Aim"), ("A", "Hold to draw")], sets)
        }
        (_, None, _) if round.is_between_friends() => {
            let livery = &LIVERIES[round.archer];
            (&[], Some((label!("{}'s turn", livery.name), livery.ink)))
        }
        (_, None, _) if is_second && !round.was_coached => {
            (&[("X", "Coach (then no record)")], None)
        }
        (_, Some(STEADY_UNTIL_MS..), _) => (&[("B", "Too late? Start again")], None),
        _ if draw == Draw::Half => (&[("A", "Half a draw lobs it")], None),
        (_, Some(_), _) if is_learning => (&[("A", "Let go as the rings meet")], None),
        _ => (&[], None),
    }
}

/// Draws a volley's countdown. A dot slides towards two marks: draw at the first, and loose at the
/// second.
fn draw_countdown(canvas: &mut Canvas<'_>, due_ms: i32) {
    const DUE_X: i32 = SIZE - 40;
    const TOP: i32 = COUNTDOWN.top + 3;
    if !canvas.shows(COUNTDOWN.top..COUNTDOWN.bottom) {
        return;
    }
    // Before `COUNTDOWN_MS` the dot creeps, so that it moves from the moment that the high arrow
    // goes.
    let x = |before_ms: i32| {
        let shown_ms = before_ms.min(COUNTDOWN_MS + (before_ms - COUNTDOWN_MS) / 4);
        (DUE_X - shown_ms * 2 / 35).clamp(12, SIZE - 12)
    };
    canvas.plate(COUNTDOWN.corner(), COUNTDOWN.width(), COUNTDOWN.height());
    canvas.text("Low arrow", at(12, TOP), QUIET);
    canvas.rect(at(12, TOP + 19), SIZE - 24, 3, SLATE);
    for (word, x, colour) in [("Draw", x(FULL_DRAW_MS as i32), CREAM), ("Loose", DUE_X, LIME)] {
        canvas.text(word, at(x, TOP), Pen::new(colour).centred());
        canvas.rect(at(x - 1, TOP + 14), 3, 13, colour);
    }
    canvas.disc(at(x(due_ms), TOP + 20), 4, GOLD);
}
