//! The HUD: the wind and the scores at the top, and the archers, the arrows and the clock at the foot.

use super::scorecard::{name_of, pose_of};
use crate::games::archery::rules::{
    ARROWS_PER_WAVE, AimOff, ArcheryFormat, ArcheryPhase, ArcheryRound, Draw, HAND, LIVES,
    STEADY_UNTIL_MS,
};
use crate::games::common::ghost::GhostNote;
use crate::games::common::layout::Layout;
use crate::games::common::runs::HUD_AREA;
use crate::games::common::{goal_counter, wind_gauge};
use crate::graphics::character::{Face, LIVERIES, Pose};
use crate::graphics::palette::*;
use crate::graphics::sprites::archery::{HEART, QUIVER};
use crate::graphics::widgets::{QUIET, TEXT};
use crate::graphics::{Area, Canvas, MARGIN, Pen, Point, SIZE, at, label, wave};

const PLATE_HEIGHT: i32 = 19;
const WIND_WIDTH: i32 = 66;
const SCORE_WIDTH: i32 = 90;
const SCORE_LEFT: i32 = SIZE - MARGIN - SCORE_WIDTH;
pub const GHOST_TAG_TOP: i32 = MARGIN + PLATE_HEIGHT + 1;
const TEXT_TOP: i32 = MARGIN + 4;
const FOOT_TOP: i32 = SIZE - MARGIN - PLATE_HEIGHT;

/// The numbers that the HUD shows, worked out once a tick.
#[derive(Default)]
pub struct Readings {
    /// The wind that an arrow will feel, in tenths of a metre a second: right, and away.
    pub wind: [i32; 2],
    /// The gust that is on its way, in whole metres a second.
    pub gust: Option<i32>,
    pub draw_ms: Option<u32>,
    /// The draw that the nearest target needs.
    pub draw: Draw,
    pub clock_seconds: Option<u32>,
    distance: i32,
    /// How far the targets' ground is above the archer's, in metres.
    rise: i32,
    /// Milliseconds until a volley's low arrow should be loosed.
    pub due_ms: Option<i32>,
}

impl Readings {
    pub fn new(round: &ArcheryRound, aim_off: Option<AimOff>) -> Self {
        let field = &round.field;
        let wind = field.wind.at(HAND, field.time());
        Self {
            draw: aim_off.map_or(Draw::Full, |aim_off| aim_off.draw),
            wind: [aim_off.map_or(wind.z, |aim_off| aim_off.wind), wind.x]
                .map(|speed| libm::roundf(speed * 10.0) as i32),
            gust: field
                .wind
                .coming(field.time())
                .map(|gust| libm::roundf(gust.speed) as i32)
                .filter(|&speed| speed != 0),
            draw_ms: round.draw_ms,
            clock_seconds: round.clock_ms.map(|ms| ms.div_ceil(1000)),
            distance: field.lane.distance as i32,
            rise: libm::roundf(field.lane.slope * field.lane.distance) as i32,
            due_ms: round.low_arrow_due().map(|seconds| (seconds * 1000.0) as i32),
        }
    }

    pub fn draw_top(&self, canvas: &mut Canvas<'_>, round: &ArcheryRound) {
        if canvas.shows(MARGIN..MARGIN + wind_gauge::HEIGHT + 14) {
            self.draw_wind(canvas);
        }
        if canvas.shows(MARGIN..MARGIN + PLATE_HEIGHT + 14) && round.perks.is_none() {
            self.draw_progress(canvas, round);
            draw_score(canvas, round);
        }
    }

    fn draw_wind(&self, canvas: &mut Canvas<'_>) {
        let [across, along] = self.wind;
        let height = if along == 0 { wind_gauge::HEIGHT } else { wind_gauge::HEIGHT + 14 };
        let middle = MARGIN + WIND_WIDTH / 2;
        canvas.plate(at(MARGIN, MARGIN), WIND_WIDTH, height);
        let words = match across.abs() {
            0 => label!("Calm"),
            tenths @ ..100 => label!("Wind {}.{}", tenths / 10, tenths % 10),
            tenths => label!("Wind {}", tenths / 10),
        };
        // The arrow is full at 10 m/s, as in Artillery.
        wind_gauge::draw(canvas, middle, &words, across);
        if along != 0 {
            let direction = if along > 0 { '▲' } else { '▼' };
            let words = label!("{direction} {}.{}", along.abs() / 10, along.abs() % 10);
            canvas.text(&words, at(middle, MARGIN + wind_gauge::HEIGHT - 2), QUIET.centred());
        }
    }

    /// Draws the middle plate: the wave, the Gauntlet's multiplier, or else the distance.
    fn draw_progress(&self, canvas: &mut Canvas<'_>, round: &ArcheryRound) {
        const LEFT: i32 = MARGIN + WIND_WIDTH + 2;
        const WIDTH: i32 = SCORE_LEFT - 2 - LEFT;
        let (words, pen) = match (round.format, self.rise) {
            (ArcheryFormat::Gallery, _) => {
                (label!("Wave {}/{}", round.turn + 1, round.turns()), TEXT)
            }
            _ if round.multiplier() > 1 => {
                (label!("Points x{}", round.multiplier()), Pen::new(LIME))
            }
            (_, 0) => (label!("{} m", self.distance), TEXT),
            (_, 1..) => (label!("{} m ▲{}", self.distance, self.rise), TEXT),
            _ => (label!("{} m ▼{}", self.distance, -self.rise), TEXT),
        };
        canvas.plate(at(LEFT, MARGIN), WIDTH, PLATE_HEIGHT);
        canvas.text(&words, at(LEFT + WIDTH / 2, TEXT_TOP), pen.centred());
    }

    /// Draws the arrows or the lives, the shot clock and a goal. A stage's advice takes their place.
    pub fn draw_bottom(&self, canvas: &mut Canvas<'_>, round: &ArcheryRound) {
        if !canvas.shows(FOOT_TOP..SIZE) || round.is_reading {
            return;
        }
        canvas.plate(at(MARGIN, FOOT_TOP), 46, PLATE_HEIGHT);
        if round.format == ArcheryFormat::Gauntlet {
            for life in 0..LIVES {
                canvas.icon(
                    &HEART[usize::from(life + round.tally.misses >= LIVES)],
                    at(MARGIN + 10 + 13 * life as i32, FOOT_TOP + 9),
                );
            }
        } else if let Some(perks) = &round.perks {
            // The arrows that are left for this wave.
            for arrow in 0..perks.arrows_left_in_wave().min(ARROWS_PER_WAVE.into()) {
                canvas.icon(&QUIVER, at(MARGIN + 10 + 13 * arrow as i32, FOOT_TOP + 9));
            }
        } else {
            let left = round.arrows_left();
            canvas.icon(&QUIVER, at(MARGIN + 9, FOOT_TOP + 9));
            let pen = Pen::new(if left > 2 { CREAM } else { PEACH });
            canvas.text(&label!("x{left}"), at(MARGIN + 19, FOOT_TOP + 4), pen);
        }
        if let (Some(seconds), None) = (self.clock_seconds, round.cpu()) {
            canvas.plate(at(MARGIN + 48, FOOT_TOP), 36, PLATE_HEIGHT);
            let pen = Pen::new(if seconds > 3 { CREAM } else { RED }).centred();
            canvas.text(&label!("{seconds} s"), at(MARGIN + 66, FOOT_TOP + 4), pen);
        }
        // A coached round cannot meet a goal.
        let report = round.stage_report().filter(|_| !round.was_coached);
        if let Some((words, colour)) = report.as_ref().and_then(goal_counter::words) {
            canvas.tag(&words, at(SIZE, FOOT_TOP + 6), colour);
        }
    }
}

/// Marks the HUD and the archers as taken.
pub fn take_room(round: &ArcheryRound, layout: &mut Layout) {
    let wind_height = wind_gauge::HEIGHT + if round.field.lane.is_lob() { 14 } else { 0 };
    let score_height = PLATE_HEIGHT + if round.format == ArcheryFormat::Match { 14 } else { 0 };
    layout.take(Area::new(at(0, 0), SIZE, MARGIN + PLATE_HEIGHT));
    layout.take(Area::new(at(MARGIN, MARGIN), WIND_WIDTH, wind_height));
    layout.take(Area::new(at(SCORE_LEFT, MARGIN), SCORE_WIDTH, score_height));
    if round.perks.is_some() {
        layout.take(HUD_AREA);
    }
    if round.has_ghost {
        layout.take(GhostNote::tag_area(GHOST_TAG_TOP));
    }
    layout.take(Area::new(at(0, FOOT_TOP), SIZE, PLATE_HEIGHT));
    for (_, soles, scale) in archers(round) {
        layout.take(Pose::area(soles, scale));
    }
}

/// Each archer, where it stands, and its scale. The two in a match are large, to be seen reacting.
fn archers(round: &ArcheryRound) -> impl Iterator<Item = (usize, Point, i32)> {
    let count = if round.has_rival() { 2 } else { 1 };
    let y = if round.is_reading { 195 } else { FOOT_TOP - 1 - count };
    let inset = MARGIN + 10 * count;
    (0..count as usize).map(move |archer| (archer, at([inset, SIZE - inset][archer], y), count))
}

pub fn draw_archers(canvas: &mut Canvas<'_>, round: &ArcheryRound, ticks: i32) {
    for (archer, soles, scale) in archers(round) {
        if !canvas.shows(soles.y - 24 * scale - 4..soles.y + 4) {
            continue;
        }
        let lead = round.end_total(archer) as i32 - round.end_total(1 - archer) as i32;
        let face = match round.draw_ms.filter(|_| archer == round.archer) {
            Some(..=STEADY_UNTIL_MS) => Face::Charging,
            Some(_) => Face::Flying,
            None if round.is_reading && archer == 1 => Face::Glad,
            None if let (Some(perks), 1) = (&round.perks, archer) => {
                if perks.scorer.has_met_target() { Face::Hurt } else { Face::Glad }
            }
            None if round.format == ArcheryFormat::Match && lead > 0 => Face::Glad,
            None if round.format == ArcheryFormat::Match => Face::Idle,
            None if round.tally.streak > 0 => Face::Glad,
            None if round.tally.arrows > 0 => Face::Hurt,
            None => Face::Idle,
        };
        let is_up = archer == round.archer && round.phase == ArcheryPhase::Aim;
        let squash = if is_up { wave(ticks * 2, 1).max(0) } else { 0 };
        let facing = 1 - 2 * archer as i32;
        Pose { scale, facing, squash, ..pose_of(round, archer, face) }.draw(canvas, soles);
        canvas.note_subject("an archer", Pose::area(soles, scale));
    }
}

fn draw_score(canvas: &mut Canvas<'_>, round: &ArcheryRound) {
    const LEFT: i32 = SCORE_LEFT + 4;
    const RIGHT: i32 = SIZE - MARGIN - 4;
    if round.format != ArcheryFormat::Match {
        canvas.plate(at(SCORE_LEFT, MARGIN), SCORE_WIDTH, PLATE_HEIGHT);
        canvas.text("Score", at(LEFT, TEXT_TOP), QUIET);
        let total = label!("{}", round.total().min(99_999));
        return canvas.text(&total, at(RIGHT, TEXT_TOP), Pen::new(GOLD).right());
    }
    canvas.plate(at(SCORE_LEFT, MARGIN), SCORE_WIDTH, PLATE_HEIGHT + 14);
    for (archer, livery) in LIVERIES.iter().enumerate().take(2) {
        let top = TEXT_TOP + 14 * archer as i32;
        let pen = Pen::new(livery.ink);
        canvas.text(name_of(round, archer), at(LEFT, top), pen);
        canvas.text(&label!("{}", round.end_total(archer)), at(RIGHT - 24, top), pen.right());
        let sets = label!("★{}", round.sets.points[archer]);
        canvas.text(&sets, at(RIGHT, top), Pen::new(GOLD).right());
    }
}
