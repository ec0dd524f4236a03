//! The Lab: the policies, the learner's curve and the player's statistics.

use crate::games::hop::calibration::{Calibration, MIN_JUMPS};
use crate::games::hop::policy::{HopPolicy, Learner};
use crate::graphics::palette::*;
use crate::graphics::scenery::{Backdrop, DOMES, Heavens, MESAS, Skyline};
use crate::graphics::widgets::{HINTS_TOP, QUIET, TEXT};
use crate::graphics::{Canvas, MIDDLE, Pen, SIZE, at, label};
use crate::menu::Cursor;

pub static DAWN: Backdrop = Backdrop {
    sky: [VIOLET, LILAC, CREAM],
    heavens: Heavens::Day,
    light: CREAM,
    cloud: WHITE,
    far: Skyline {
        profile: &DOMES,
        tops: &[(40, 50), (190, 36), (330, 56), (440, 30)],
        foot: 180,
        shade: ROSE,
        lit: ROSE,
        haze: 8,
    },
    near: Skyline {
        profile: &MESAS,
        tops: &[(20, 34), (120, 22), (230, 36), (340, 26), (440, 32)],
        foot: 204,
        shade: MAUVE,
        lit: ROSE,
        haze: 2,
    },
    landmark: None,
};

/// The Lab's menu: each row's name, policy and description. The last row has no policy, and leads
/// to the statistics.
pub const LAB: [(&str, Option<HopPolicy>, &str); 5] = [
    ("Greedy", Some(HopPolicy::Greedy), "Aims at the middle, and\ntakes the safe way."),
    ("Monte Carlo", Some(HopPolicy::MonteCarlo), "Imagines five aims a\nhundred times each."),
    ("Planner", Some(HopPolicy::Planner), "Works out the odds, and\nwhen a risk will pay."),
    ("Learner", Some(HopPolicy::Learned), "Knows nothing, until it\nhas practised."),
    ("Your thumb", None, "What your jumps say\nabout your timing."),
];

pub fn draw_lab(canvas: &mut Canvas<'_>, cursor: Cursor, ticks: i32) {
    canvas.page("Lab", &DAWN, ticks);
    canvas.menu(&LAB, |entry| entry.0, cursor.0, 42, ticks);
    canvas.plate(at(20, 170), SIZE - 40, 40);
    canvas.lines(LAB[cursor.0].2, at(MIDDLE, 175), TEXT.centred());
    canvas.hints(&[("A", "Choose"), ("B", "Back")], HINTS_TOP);
}

pub fn draw_training(
    canvas: &mut Canvas<'_>,
    learner: Option<&Learner>,
    hints: &[(&str, &str)],
    ticks: i32,
) {
    const LEFT: i32 = 46;
    const BOTTOM: i32 = 184;
    const WIDTH: i32 = 178;
    const HEIGHT: i32 = 112;
    canvas.sheet("Learning", &DAWN, ticks);
    canvas.hints(hints, HINTS_TOP);
    let Some(learner) = learner else { return };
    let curve = &learner.curve;
    canvas.text(
        &label!("Mean score {}", curve.last().map_or(0, |point| point.1)),
        at(MIDDLE, 48),
        Pen::new(GOLD).centred(),
    );
    canvas.text(
        &label!("{} games (log scale)", learner.episodes),
        at(LEFT + WIDTH, BOTTOM + 8),
        TEXT.right(),
    );
    let ceiling = curve.iter().map(|point| point.1).max().unwrap_or(0) as i32 / 200 * 200 + 200;
    for half in 0..=2 {
        let y = BOTTOM - half * HEIGHT / 2;
        canvas.rect(at(LEFT, y), WIDTH, 1, SLATE);
        canvas.text(&label!("{}", ceiling * half / 2), at(LEFT - 4, y - 5), QUIET.right());
    }
    if curve.len() > 1 && canvas.shows(BOTTOM - HEIGHT..BOTTOM + 2) {
        let across = (WIDTH << 8) / (curve.len() as i32 - 1);
        let up = (HEIGHT << 16) / ceiling;
        let point = |index: usize| {
            at(LEFT + ((index as i32 * across) >> 8), BOTTOM - ((curve[index].1 as i32 * up) >> 16))
        };
        for index in 1..curve.len() {
            canvas.line(point(index - 1), point(index), 1, LIME);
            canvas.line(point(index - 1) + at(0, 1), point(index) + at(0, 1), 1, LIME);
        }
    }
}

pub fn draw_statistics(canvas: &mut Canvas<'_>, calibration: &Calibration, ticks: i32) {
    canvas.sheet("Your thumb", &DAWN, ticks);
    let mut top = 48;
    let mut say = |text: &str, colour, gap| {
        canvas.text(text, at(MIDDLE, top), Pen::new(colour).centred());
        top += Pen::LINE_HEIGHT + gap;
    };
    say(&label!("From {} jumps", calibration.jumps), MIST, 6);
    let report = calibration.report;
    let Some((spread, uncertainty)) = report.spread else {
        say("Too few to say anything yet.", CREAM, 0);
        say(&label!("Make {} more.", MIN_JUMPS - calibration.jumps), CREAM, 0);
        return canvas.hints(&[("B", "Back")], HINTS_TOP);
    };
    say(&label!("Your timing varies by {}.{}%,", spread / 10, spread % 10), GOLD, 0);
    say(&label!("give or take {}.{}%.", uncertainty / 10, uncertainty % 10), MIST, 8);
    for (length, lateness) in ["short", "long"].into_iter().zip(report.lateness) {
        say(&label!("On {length} jumps,"), MIST, -1);
        match lateness {
            Some(ms) => say(
                &label!("you let go {} ms {}.", ms.abs(), if ms < 0 { "early" } else { "late" }),
                GOLD,
                4,
            ),
            None => say("no habit shows so far.", CREAM, 4),
        }
    }
    match report.steadier {
        Some(axis) => {
            say(["You are steadier to the right.", "You are steadier to the left."][axis], GOLD, 0)
        }
        None => say("Left and right seem alike.", CREAM, 0),
    }
    canvas.hints(&[("B", "Back")], HINTS_TOP);
}
