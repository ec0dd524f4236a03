//! The face close up, with the arrows in it and what the last one scored.

use super::face::{self, Group};
use super::scorecard::pose_of;
use crate::ballistics::Vec2;
use crate::clock::TICKS_PER_SECOND;
use crate::games::archery::rules::{
    ArcheryFormat, ArcheryRound, Cause, Hit, LaneKind, Lesson, Stop,
};
use crate::graphics::character::{Face, Pose};
use crate::graphics::palette::*;
use crate::graphics::seconds;
use crate::graphics::widgets::TEXT;
use crate::graphics::{Canvas, Label, MARGIN, MIDDLE, Pen, SIZE, at, label, wave};

pub const CENTRE_Y: i32 = 122;
const RADIUS: i32 = 84;
const NOTE_TOP: i32 = SIZE - MARGIN - 23;

pub fn draw(canvas: &mut Canvas<'_>, round: &ArcheryRound, group: &Group, ticks: i32) {
    let (Some(hit), new_arrows) = (round.hits.last(), round.arrows.len()) else { return };
    let is_lob = round.field.lane.is_lob();
    let thud = wave(ticks * 14, (8 - ticks).max(0) / 2);
    let centre = at(MIDDLE, CENTRE_Y + thud);
    let straw = if is_lob { [GRASS, FOREST] } else { [SAND, CLAY] };
    canvas.rect(at(0, 0), SIZE, SIZE, straw[0]);
    for radius in (RADIUS + 8..170).step_by(12) {
        canvas.ring(centre, radius, radius - 2, straw[1]);
    }
    face::draw(canvas, centre, RADIUS);
    draw_score(canvas, round, new_arrows, ticks);
    draw_notes(canvas, round, hit);
    // A volley's earlier arrows are in other targets.
    let first_shown = if matches!(round.format, ArcheryFormat::Range | ArcheryFormat::Match) {
        0
    } else {
        group.len() - new_arrows
    };
    // A miss's mark goes under any arrow.
    let passes = [false, true].into_iter().flat_map(|is_for_hits| {
        group.iter().enumerate().skip(first_shown).map(move |arrow| (is_for_hits, arrow))
    });
    for (is_for_hits, (index, &(position, archer))) in passes {
        let (Some(position), is_new) = (
            position.map(|position| centre + face::scaled(position, RADIUS)),
            index + new_arrows >= group.len(),
        ) else {
            continue;
        };
        let seen = at(position.x.clamp(12, SIZE - 12), position.y.clamp(12, SIZE - 12));
        if (seen == position) != is_for_hits {
            continue;
        }
        if is_for_hits {
            if is_new && ticks < 24 {
                canvas.ring(position, 5 + ticks, 3 + ticks + ticks / 16, WHITE);
            }
            face::draw_arrow(
                canvas,
                position,
                archer,
                if is_new { wave(ticks * 12, (30 - ticks).max(0) / 6) } else { 0 },
            );
        } else if is_new {
            // Between the score above and the notes below.
            // Two misses get a line each.
            let later = (group.len() - 1 - index) as i32;
            let seen = at(seen.x, seen.y.clamp(76, NOTE_TOP - 40));
            let seen = if new_arrows > 1 { at(seen.x, 130 - 18 * later) } else { seen };
            let Hit { offset, is_short, .. } = round.hits[index];
            let how_far = if is_short { label!("Short") } else { describe_offset(offset, is_lob) };
            canvas.tag(&label!("{} {how_far}", pointer(offset)), seen - at(0, 5), PEACH);
        }
    }
}

/// Draws the notes at the foot: what the coach or the release says, and a volley's timing.
fn draw_notes(canvas: &mut Canvas<'_>, round: &ArcheryRound, hit: &Hit) {
    let is_lob = round.field.lane.is_lob();
    let mut top = NOTE_TOP;
    let timing = hit.timing.map(|(late_ms, bonus)| {
        let direction = if late_ms < 0 { "early" } else { "late" };
        let ms = late_ms.unsigned_abs();
        match ms {
            _ if bonus == 10 => label!("Together! +10"),
            ..1000 => label!("Low was {ms} ms {direction}: +{bonus}"),
            _ => label!("Low was {} {direction}: +{bonus}", seconds(ms * TICKS_PER_SECOND / 1000)),
        }
    });
    let is_alone = round.field.lane.kind == LaneKind::Clout && round.arrows.len() == 1;
    let timing = timing.or_else(|| is_alone.then(|| label!("No low arrow: +0")));
    let lesson = round.lesson.map(|lesson| explain(lesson, is_lob));
    let wall = (hit.stop == Some(Stop::Wall)).then(|| label!("Aim further, at full draw"));
    let release = match round.release.error_ms {
        _ if round.cpu().is_some() => None,
        0 => None,
        ..0 => Some(label!("You let go early: it fell {}", if is_lob { "short" } else { "low" })),
        _ => Some(label!("You let go late: it flew {}", if is_lob { "long" } else { "high" })),
    };
    for (note, colour) in [(lesson.or(release).or(wall), MINT), (timing, GOLD)] {
        if let Some(note) = note {
            canvas.plate(at(MARGIN, top), SIZE - 2 * MARGIN, 23);
            canvas.text(&note, at(MIDDLE, top + 5), Pen::new(colour).centred());
            top -= 24;
        }
    }
}

fn draw_score(canvas: &mut Canvas<'_>, round: &ArcheryRound, new_arrows: usize, ticks: i32) {
    let hits = &round.hits[round.hits.len() - new_arrows..];
    let name = |index: usize| match (hits[index].stop, hits[index].score) {
        (Some(Stop::Wall), _) => label!("Wall"),
        (Some(Stop::Ground), 0) if hits[index].is_short => label!("Short"),
        (_, 0) => label!("Miss"),
        (_, score) => label!("{score}"),
    };
    let text =
        if new_arrows == 1 { name(0) } else { label!("{}+{}", hits[0].score, hits[1].score) };
    let worst = hits.iter().map(|hit| hit.score).min().unwrap_or(0);
    let pen = if worst >= 9 { Pen::new(GOLD) } else { TEXT }.large();
    let top = MARGIN - (6 - ticks).max(0).pow(2);
    canvas.plate(at(MARGIN, top), pen.width(&text) + 36, 30);
    let (face, hop) = match worst {
        9.. => (Face::Glad, wave(ticks * 4, 4).max(0)),
        5.. => (Face::Idle, 0),
        _ => (Face::Hurt, 0),
    };
    pose_of(round, round.archer, face).draw(canvas, at(MARGIN + 14, top + 24 - hop));
    canvas.text(&text, at(MARGIN + 29, top + 4), pen);
    if round.format == ArcheryFormat::Match {
        // The other archer is glad of a bad arrow, and winces at a good one.
        let face = match worst {
            9.. => Face::Hurt,
            6.. => Face::Idle,
            _ => Face::Glad,
        };
        let hop = if face == Face::Glad { wave(ticks * 4, 5).max(0) } else { 0 };
        Pose { scale: 2, facing: -1, ..pose_of(round, 1 - round.archer, face) }
            .draw(canvas, at(SIZE - 26, 50 - hop));
    }
}

/// The arrow glyph that is closest to a direction.
fn pointer(towards: Vec2) -> &'static str {
    if towards.x.abs() > towards.y.abs() {
        ["◀", "▶"][usize::from(towards.x > 0.0)]
    } else {
        ["▼", "▲"][usize::from(towards.y > 0.0)]
    }
}

fn explain(lesson: Lesson, is_lob: bool) -> Label {
    let cause = match lesson.cause {
        Cause::Clean => return label!("Right on the mark"),
        Cause::Wind => "The wind took it",
        Cause::Lead => "Your lead put it",
        Cause::Aim => "Your aim put it",
        Cause::Early => "Early: it fell",
        Cause::Late => "Late: it flew",
        Cause::Sway => "Sway pulled it",
    };
    let Some(by) = lesson.by else { return label!("{cause} short") };
    label!("{cause} {}", describe_offset(by, is_lob))
}

/// Describes an offset in words, such as "12 cm left".
pub fn describe_offset(by: Vec2, is_lob: bool) -> Label {
    let direction = match (pointer(by), is_lob) {
        ("◀", _) => "left",
        ("▶", _) => "right",
        ("▲", false) => "high",
        ("▲", true) => "long",
        (_, false) => "low",
        (_, true) => "short",
    };
    match (by.x.abs().max(by.y.abs()) * 100.0 + 0.5) as u32 {
        centimetres @ ..200 => label!("{centimetres} cm {direction}"),
        centimetres => label!("{} m {direction}", (centimetres + 50) / 100),
    }
}
