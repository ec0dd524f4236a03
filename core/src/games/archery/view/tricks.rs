//! What perks put on the range: darts, lightning, blasts, the second arrow, trails and the mark.

use heapless::Vec;

use super::bow::draw_arrow;
use super::camera::ArcheryCamera;
use super::scene::ArcheryScene;
use crate::games::archery::rules::{ArcheryRound, ArrowTraits, DartKind, MAX_THINGS};
use crate::graphics::character::LIVERIES;
use crate::graphics::palette::*;
use crate::graphics::{Canvas, Colour, Point, at, wave};

/// A blast is drawn for this long.
const BLAST_SECONDS: f32 = 0.25;
/// The most blasts that are drawn at once. More would cost a frame, and hide each other.
const MAX_BLASTS: usize = 4;

const TRAIL_POINTS: usize = 4;
const TRAIL_STEP_SECONDS: f32 = 0.07;

#[derive(Default)]
pub struct TricksView {
    /// Each dart's kind, its head and its tail.
    darts: Vec<(DartKind, Point, Point), { MAX_THINGS + 1 }>,
    /// Each blast's middle, and the outer and inner radii of its ring.
    blasts: Vec<(Point, i32, i32), MAX_BLASTS>,
    /// Where an arrow that perks have changed has just been, latest first, and its trail's colours.
    trail: Vec<Point, TRAIL_POINTS>,
    trail_colours: &'static [Colour],
    /// The middle of the marked target, and half its size.
    mark: Option<(Point, Point)>,
}

impl TricksView {
    pub fn set(&mut self, round: &ArcheryRound, camera: &ArcheryCamera, scene: &ArcheryScene) {
        let Some(perks) = &round.perks else { return };
        let time = round.field.time();
        let project = |position| Some(camera.project(position)?.0);
        self.darts.clear();
        for dart in &perks.darts.darts {
            let (head, tail) = if dart.kind == DartKind::Lightning {
                // A bolt is seen only as it strikes.
                if dart.lands_at - time > 0.12 {
                    continue;
                }
                (dart.arc.end().position, dart.arc.start().position)
            } else {
                let state = dart.at(time);
                let seconds = if dart.kind == DartKind::Thrown { 0.1 } else { 0.04 };
                (state.position, state.position - state.velocity * seconds)
            };
            self.darts.extend(
                project(head).zip(project(tail)).map(|(head, tail)| (dart.kind, head, tail)),
            );
        }
        if let [arrow, _] = &round.arrows[..]
            && time < arrow.lands_at
            && let Some(head) = project(round.field.lane.levelled(arrow.at(time).position))
        {
            _ = self.darts.push((DartKind::Thrown, head, head + at(5, 12)));
        }

        self.trail.clear();
        self.trail_colours = trail_colours(&perks.traits);
        if let (Some(arrow), [_, ..]) = (round.arrows.first(), self.trail_colours)
            && time < arrow.lands_at
        {
            let times = (0..TRAIL_POINTS).map(|step| time - TRAIL_STEP_SECONDS * step as f32);
            let states =
                times.filter(|&time| time > arrow.loosed_at + 0.05).map(|time| arrow.at(time));
            self.trail.extend(
                states.filter_map(|state| project(round.field.lane.levelled(state.position))),
            );
        }

        self.blasts.clear();
        for blast in &perks.darts.blasts {
            let share = (time - blast.time) * (1.0 / BLAST_SECONDS);
            if (0.0..1.0).contains(&share)
                && let Some((centre, scale)) = camera.project(blast.position)
            {
                let outer = (blast.radius * scale * (0.45 + 0.55 * share)) as i32;
                _ = self.blasts.push((centre, outer, outer - 2 - (10.0 * (1.0 - share)) as i32));
            }
        }
        let marked = perks.mark.filter(|&index| round.field.things[index].is_present(time));
        self.mark =
            marked.and_then(|index| scene.projected(index)).map(|thing| (thing.centre, thing.half));
    }

    #[inline(never)]
    pub fn draw(&self, canvas: &mut Canvas<'_>, ticks: i32) {
        if let Some((centre, half)) = self.mark {
            draw_mark(canvas, centre, half + at(3, 3) + at(1, 1) * wave(ticks * 3, 1));
        }
        for (leg, ends) in (1..).zip(self.trail.windows(2)) {
            for (stripe, &colour) in (0..).zip(self.trail_colours) {
                let aside = at(2 * stripe - self.trail_colours.len() as i32, 0);
                canvas.stroke(ends[0] + aside * (leg - 1), ends[1] + aside * leg, 2, colour);
            }
        }
        for &(centre, outer, inner) in &self.blasts {
            canvas.ring(centre, outer, (outer + inner) / 2, ORANGE);
            canvas.ring(centre, (outer + inner) / 2, inner, CREAM);
        }
        for &(kind, head, tail) in &self.darts {
            match kind {
                DartKind::Lightning => draw_bolt(canvas, tail, head, ticks),
                DartKind::Rivals => draw_arrow(canvas, head, tail, 4, LIVERIES[1].tint[1]),
                DartKind::Thrown | DartKind::Hail => draw_arrow(canvas, head, tail, 3, GOLD),
            }
        }
    }
}

fn trail_colours(traits: &ArrowTraits) -> &'static [Colour] {
    match traits {
        _ if traits.is_gold => &[GOLD, CREAM],
        _ if traits.speed < ArrowTraits::PLAIN.speed => &[RED, GOLD, SKY],
        _ if traits.has_spin => &[LILAC],
        _ if traits.drag > 1.0 => &[WHITE],
        _ => &[],
    }
}

/// Draws a gold bracket at each corner of the marked target.
fn draw_mark(canvas: &mut Canvas<'_>, centre: Point, half: Point) {
    for (grown, colour) in [(1, INK), (0, GOLD)] {
        for (x, y) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
            let corner = centre + at(x * half.x, y * half.y) - at(1 + grown, 1 + grown);
            let (long, short) = (8 + 2 * grown, 3 + 2 * grown);
            canvas.rect(corner - at(5 * x.max(0), 0), long, short, colour);
            canvas.rect(corner - at(0, 5 * y.max(0)), short, long, colour);
        }
    }
}

fn draw_bolt(canvas: &mut Canvas<'_>, top: Point, foot: Point, ticks: i32) {
    const LEGS: i32 = 5;
    let bend = |leg: i32| {
        let aside = if leg == LEGS { 0 } else { 16 * ((leg + (ticks >> 1)) & 1) - 8 };
        top + (foot - top) * leg / LEGS + at(aside, 0)
    };
    for (width, colour) in [(5, GOLD), (2, WHITE)] {
        (0..LEGS).for_each(|leg| canvas.stroke(bend(leg), bend(leg + 1), width, colour));
    }
}
