//! The readings round the edge: wind, distance, score, and the draw or a volley's countdown.

use crate::ballistics::{Loft, Vec3};
use crate::games::archery::rules::{
    FULL_DRAW_MS, Format, Phase, Round, STEADY_UNTIL_MS, Setting, advise,
};
use crate::graphics::character::{Face, LIVERIES, Pose};
use crate::graphics::palette::*;
use crate::graphics::widgets::{QUIET, TEXT};
use crate::graphics::{Canvas, MARGIN, MIDDLE, Pen, SIZE, at, label};

const PLATE_HEIGHT: i32 = 31;
const BAR_TOP: i32 = SIZE - MARGIN - 23;
const METER_LEFT: i32 = 32;
const METER_WIDTH: i32 = 132;
const METER_MS: u32 = 1650;
/// The countdown's dot is at full speed for this long before a volley's second arrow is due.
const COUNTDOWN_MS: i32 = 2100;

pub struct Readings {
    /// In tenths of a metre a second: right, and away.
    pub wind: [i32; 2],
    pub draw_ms: Option<u32>,
    distance: i32,
    /// How far the target is above the archer, in metres.
    rise: i32,
    /// How long a volley's low arrow takes in still air, kept because it is dear to find.
    low_seconds: Option<f32>,
    /// Milliseconds until that arrow should be loosed.
    due_ms: Option<i32>,
}

impl Readings {
    pub fn new(round: &Round, before: Option<&Self>) -> Self {
        let target = &round.target;
        let is_aiming_low = target.setting == Setting::Clout && round.phase == Phase::Aim;
        let high = if is_aiming_low { round.arrows.first() } else { None };
        // Not in the tick of the release, which has had its share of solving.
        let in_still_air =
            || advise(target, Vec3::default(), Loft::Low, 0.0).map(|advice| advice.flight_seconds);
        let low_seconds = high.and(before).and_then(|before| {
            before.low_seconds.or_else(|| before.draw_ms.is_none().then(in_still_air)?)
        });
        // The coach knows what the wind does to the timing, too.
        let seconds = round.advice.map(|advice| advice.flight_seconds).or(low_seconds);
        Self {
            wind: [round.wind.z, round.wind.x].map(|speed| libm::roundf(speed * 10.0) as i32),
            draw_ms: round.draw_ms,
            distance: target.distance as i32,
            rise: target.height as i32 - 1,
            low_seconds,
            due_ms: high
                .zip(seconds)
                .map(|(high, seconds)| ((high.lands_at - seconds - round.time()) * 1000.0) as i32),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, round: &Round) {
        if canvas.shows(MARGIN..MARGIN + PLATE_HEIGHT) {
            self.draw_wind(canvas);
            self.draw_standing(canvas, round);
        }
        if round.phase == Phase::Aim {
            self.draw_prompt(canvas, round);
            if canvas.shows(BAR_TOP..SIZE) {
                self.draw_bar(canvas, round);
            }
        }
    }

    /// A dial whose needle points downwind, with the two parts in metres a second beside it.
    fn draw_wind(&self, canvas: &mut Canvas<'_>) {
        let dial = at(MARGIN + 16, MARGIN + 15);
        let [across, along] = self.wind;
        canvas.plate(at(MARGIN, MARGIN), 74, PLATE_HEIGHT);
        canvas.disc(dial, 13, NIGHT);
        let tip = dial + at(across * 10 / 40, -along * 10 / 40);
        canvas.line(dial, tip, 2, SKY);
        canvas.disc(tip, 2, SKY);
        canvas.dot(dial, 2, STONE);
        for (line, (speed, ways, pen)) in
            (0..).zip([(across, ["◀", "▶"], Pen::new(WHITE)), (along, ["▼", "▲"], QUIET)])
        {
            let top = MARGIN + 3 + 14 * line;
            canvas.text(
                if speed == 0 { "" } else { ways[usize::from(speed > 0)] },
                at(MARGIN + 39, top),
                pen.centred(),
            );
            canvas.text(
                &label!("{}.{}", speed.abs() / 10, speed.abs() % 10),
                at(MARGIN + 69, top),
                pen.right(),
            );
        }
    }

    fn draw_standing(&self, canvas: &mut Canvas<'_>, round: &Round) {
        let place = match (round.format, round.target.setting) {
            (Format::Match, _) if round.sets.is_shoot_off() => label!("Shoot-off"),
            (Format::Match, _) => label!("Set {}", round.end + 1),
            (_, Setting::Sky) => label!("{} m up", self.rise),
            (_, Setting::Valley) => label!("{} m down", -self.rise),
            (_, Setting::Clout) => label!("Volley"),
            (_, Setting::Walled) => label!("Lob"),
            (_, Setting::Field) => label!("End {}", round.end + 1),
        };
        canvas.plate(at(MIDDLE - 38, MARGIN), 76, PLATE_HEIGHT);
        canvas.text(&label!("{} m", self.distance), at(MIDDLE, MARGIN + 2), TEXT.centred());
        canvas.text(&place, at(MIDDLE, MARGIN + 16), QUIET.centred());
        let left = SIZE - MARGIN - 74;
        let right = SIZE - MARGIN - 5;
        canvas.plate(at(left, MARGIN), 74, PLATE_HEIGHT);
        if round.format == Format::Match {
            for (archer, livery) in LIVERIES.iter().enumerate().take(2) {
                let top = MARGIN + 3 + 14 * archer as i32;
                let pen = Pen::new(livery.ink);
                canvas.text(&label!("★{}", round.sets.points[archer]), at(left + 5, top), pen);
                canvas.text(&label!("{}", round.end_total(archer)), at(right, top), pen.right());
            }
        } else {
            canvas.text(
                &label!("{}", round.total()),
                at(left + 37, MARGIN + 4),
                Pen::new(GOLD).large().centred(),
            );
        }
    }

    fn draw_prompt(&self, canvas: &mut Canvas<'_>, round: &Round) {
        const TOP: i32 = BAR_TOP - 20;
        const D_PAD: &str = "◀▲▼▶";
        let shot = round.hits.iter().filter(|hit| hit.archer == round.archer).count();
        let is_first = round.end == 0 && shot == 0;
        let is_second = round.end == 0 && shot == 1 && round.format != Format::Match;
        match (self.due_ms, round.cpu(), round.draw_ms) {
            (Some(due_ms), ..) => draw_countdown(canvas, due_ms, TOP - 2),
            (_, Some(_), _) if is_first && round.has_person() => {
                canvas.hints(&[("A", "Hold to hurry")], TOP)
            }
            (_, None, None) if round.target.setting == Setting::Clout => {
                canvas.hints(&[("A", "High arrow first")], TOP)
            }
            (_, None, None) if round.target.setting == Setting::Walled && shot == 0 => {
                // On a plate, since the wall behind it is pale.
                canvas.tag("One arrow, over the wall", at(MIDDLE, TOP + 3), CREAM)
            }
            (_, None, None) if round.advice.is_some() && round.end == 0 && shot < 3 => {
                canvas.hints(&[(D_PAD, "Aim at the diamond")], TOP)
            }
            (_, None, None) if is_first => {
                canvas.hints(&[(D_PAD, "Aim"), ("A", "Hold to draw")], TOP)
            }
            (_, None, None) if is_second && !round.was_coached => {
                canvas.hints(&[("X", "Coach (then no record)")], TOP)
            }
            (_, None, Some(_)) if is_first => canvas.hints(&[("A", "Let go on green")], TOP),
            _ => {}
        }
    }

    fn draw_bar(&self, canvas: &mut Canvas<'_>, round: &Round) {
        canvas.plate(at(MARGIN, BAR_TOP), SIZE - 2 * MARGIN, 23);
        canvas.rounded(at(MARGIN + 2, BAR_TOP + 2), 22, 19, 2, SLATE);
        let (face, squash) = match self.draw_ms {
            None => (Face::Idle, 0),
            Some(draw_ms @ ..=STEADY_UNTIL_MS) => (Face::Charging, (draw_ms / 300) as i32),
            Some(_) => (Face::Flying, 2),
        };
        Pose { squash, ..Pose::standing(round.archer, 1, face) }
            .draw(canvas, at(MARGIN + 13, BAR_TOP + 19));
        let x = |draw_ms: u32| {
            METER_LEFT + (draw_ms.min(METER_MS) * METER_WIDTH as u32 / METER_MS) as i32
        };
        for (from, colour) in [(0, SLATE), (FULL_DRAW_MS, GRASS), (STEADY_UNTIL_MS, BRICK)] {
            canvas.rect(at(x(from), BAR_TOP + 7), x(METER_MS) - x(from), 9, colour);
        }
        if let Some(draw_ms) = self.draw_ms {
            canvas.rect(at(METER_LEFT, BAR_TOP + 10), x(draw_ms) - METER_LEFT, 3, WHITE);
            canvas.rect(at(x(draw_ms) - 1, BAR_TOP + 3), 3, 17, WHITE);
        }
        let sides = if round.format == Format::Match { 2 } else { 1 };
        for arrow in 0..round.turns() / sides {
            let top = at(SIZE - MARGIN - 9 - 10 * arrow as i32, BAR_TOP + 4);
            let is_left = arrow < (round.turns() - round.turn).div_ceil(sides);
            canvas.rect(top, 1, 15, if is_left { CREAM } else { SLATE });
            canvas.rect(
                top + at(-2, 0),
                5,
                5,
                if is_left { LIVERIES[round.archer].tint[1] } else { SLATE },
            );
        }
    }
}

/// A dot slides towards two marks: draw at the first, and loose at the second.
fn draw_countdown(canvas: &mut Canvas<'_>, due_ms: i32, top: i32) {
    const DUE_X: i32 = SIZE - 40;
    // Before that it creeps, so that it is moving from the moment that the high arrow goes.
    let x = |before_ms: i32| {
        let shown_ms = before_ms.min(COUNTDOWN_MS + (before_ms - COUNTDOWN_MS) / 4);
        (DUE_X - shown_ms * 2 / 35).clamp(12, SIZE - 12)
    };
    let draw_x = x((FULL_DRAW_MS + STEADY_UNTIL_MS) as i32 / 2);
    canvas.plate(at(MARGIN, top - 12), SIZE - 2 * MARGIN, 32);
    canvas.text("Low arrow", at(12, top - 9), QUIET);
    canvas.rect(at(12, top + 10), SIZE - 24, 3, SLATE);
    for (word, x, colour) in [("Draw", draw_x, CREAM), ("Loose", DUE_X, LIME)] {
        canvas.text(word, at(x, top - 9), Pen::new(colour).centred());
        canvas.rect(at(x - 1, top + 5), 3, 13, colour);
    }
    canvas.disc(at(x(due_ms), top + 11), 4, GOLD);
}
