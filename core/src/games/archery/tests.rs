//! Archery's rules and CPU. `-- --nocapture` prints the figures.

mod flight;
mod modes;
mod perks;
mod things;
mod timing;

use super::content::{Prop, ThingKind, Venue, Wave};
use super::rules::*;
use crate::ballistics::{Loft, Vec2};
use crate::random::Random;

const IDLE: ArcheryCommand = ArcheryCommand {
    nudge: [0; 2],
    draw_ms: None,
    loose_ms: None,
    toggle_coach: false,
    next: false,
};
const STEADY_MS: u32 = 900;

fn steady(speed: f32) -> ArcheryWind {
    ArcheryWind::new([speed; 2], 0.0, 1.0, Random::new(0))
}

/// The field of one of the Range's ends, in a steady crosswind.
fn face_field(end: usize, across: f32) -> Field {
    ArcheryFormat::Range.field(end, 0, Random::new(0)).with_wind(steady(across))
}

/// A still prop at `home`, which is metres beyond the wave's distance, up and right.
fn put(kind: &str, home: [f32; 3]) -> Prop {
    Prop::still(ThingKind::named(kind), home, 1.0)
}

/// A field with these props at 30 m, in a calm.
fn gallery(props: &[Prop], venue: &str) -> Field {
    wave_field(
        &Wave { distance: 30.0, rise: 0.0, wind: [0.0; 2], gust: 0.0, props },
        Venue::named(venue),
        &ArrowTraits::PLAIN,
        Random::new(0),
    )
}

fn advise(field: &Field, thing: usize, loft: Loft, time: f32) -> AimSolution {
    (0..4).fold(None, |before, _| AimSolution::refine(field, thing, loft, time, before)).unwrap()
}

fn loose(field: &Field, sight: Vec2, loft: Loft, time: f32) -> Arrow {
    Arrow::loose(field, field.lane.clean_launch(sight, loft, Draw::Full).unwrap(), time)
}

/// Moves the round's sight as near to `sight` as the buttons can at full zoom.
fn point(round: &mut ArcheryRound, sight: Vec2) {
    let zoom = round.field.lane.zoom;
    (0..200).for_each(|_| round.sight.tick(round.sight.steps_to(sight, zoom), zoom));
}

fn point_at(round: &mut ArcheryRound, thing: usize) {
    point(round, advise(&round.field, thing, round.loft(), round.field.time()).sight);
}

/// Ticks the round until `event` happens, and returns how many ticks that took.
fn play_until(round: &mut ArcheryRound, event: ArcheryEvent) -> usize {
    let has_happened = |_: &usize| {
        round.tick(&IDLE);
        round.events.contains(&event)
    };
    (1..2000).find(has_happened).unwrap()
}

fn shoot(round: &mut ArcheryRound) {
    round.tick(&ArcheryCommand { loose_ms: Some(STEADY_MS), ..IDLE });
    play_until(round, ArcheryEvent::TurnEnded);
}
