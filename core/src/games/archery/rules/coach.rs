//! Help with aiming: the sight's tick, where the coach would aim, and why an arrow went where it did.

use serde::Serialize;

use super::arrow::{ArrowContact, reach};
use super::thing::judged_distance;
use super::{Draw, Field, HAND};
use crate::ballistics::{Loft, Vec2, Vector};

/// What the wind, the slope and the air will do to a clean arrow that is loosed now.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AimOff {
    /// From the sight to where the arrow will pass the nearest target, in pixels right and up.
    pub pixels: Vec2,
    /// The steady crosswind that would carry the arrow as far, in metres a second.
    pub wind: f32,
    /// The draw that the nearest target needs.
    pub draw: Draw,
}

impl AimOff {
    /// Flies one trial arrow. Returns `None` in a lob, or if the arrow never gets there.
    pub fn of(field: &Field, sight: Vec2) -> Option<Self> {
        let lane = Some(&field.lane).filter(|lane| !lane.is_lob())?;
        let thing = field.nearest(sight).map(|index| &field.things[index]);
        let (x, draw) =
            thing.map_or((lane.distance, Draw::Full), |thing| (thing.home().x, thing.draw));
        let velocity = lane.clean_launch(sight, Loft::Low, draw)?;
        let time = field.time();
        let (position, arrival) = reach(field, velocity, time, x)?;
        let wind = if field.wind.is_even(time) {
            field.wind.at(HAND, time).z
        } else if lane.spin != 0.0 {
            // The swerve would hide what the wind has done.
            field.wind.at(position, time).z
        } else {
            // A crosswind carries an arrow for as long as drag has delayed it.
            let undelayed = x / velocity.x;
            (position.z - velocity.z * undelayed) / (arrival - time - undelayed).max(0.001)
        };
        Some(Self { pixels: lane.sight_on(position) - sight, wind, draw })
    }
}

/// Where to aim to hit a thing, for an arrow loosed at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct AimSolution {
    pub thing: usize,
    /// Where to put the sight, with the wind, the lead, the slope and the air allowed for.
    pub sight: Vec2,
    /// The sight that covers where the thing will be when the arrow gets there.
    pub meeting: Vec2,
    pub flight_seconds: f32,
    /// The last trial missed by under a third of a pixel.
    pub is_settled: bool,
}

impl AimSolution {
    /// Flies one trial arrow from the sight of `before`, and corrects the sight by its miss. Three
    /// calls in a row converge, so a caller on the handheld makes one each tick. Returns `None` if
    /// the thing is out of reach.
    pub fn refine(
        field: &Field,
        thing: usize,
        loft: Loft,
        time: f32,
        before: Option<Self>,
    ) -> Option<Self> {
        let lane = &field.lane;
        let target = field.things.get(thing)?;
        let tried = match before {
            Some(before) if before.thing == thing => before.sight,
            _ => lane.sight_on(target.position(time + lane.setting(target.draw).calm_seconds)),
        };
        let (position, arrival) =
            reach(field, lane.clean_launch(tried, loft, target.draw)?, time, target.home().x)?;
        let meeting = lane.sight_on(target.position(arrival));
        let miss = lane.sight_on(position) - meeting;
        let is_settled = miss.dot(miss) < 0.1;
        Some(Self {
            thing,
            sight: tried - miss,
            meeting,
            flight_seconds: arrival - time,
            is_settled,
        })
    }
}

/// Why an arrow missed the ten.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Cause {
    /// Nothing went wrong.
    Clean,
    /// The archer allowed too little for the wind.
    Wind,
    /// The archer did not lead a moving target correctly.
    Lead,
    /// The sight was off for some other reason, such as allowing too much.
    Aim,
    Early,
    Late,
    Sway,
}

/// The coach's explanation of a shot: the largest part of its error.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Lesson {
    pub cause: Cause,
    /// How far that cause alone moved the arrow, in metres. `None` if the shot was clean, or never
    /// reached the target.
    pub by: Option<Vec2>,
}

impl Lesson {
    /// Explains a shot. `sight` and `sway` are in pixels, and `error_ms` is the release's.
    pub fn of(
        field: &Field,
        advice: &AimSolution,
        nearest: Option<ArrowContact>,
        (sight, sway): (Vec2, Vec2),
        error_ms: i32,
    ) -> Self {
        let thing = &field.things[advice.thing];
        let metres = field.lane.metres_per_pixel();
        let off_mark = (sight - advice.sight) * metres;
        let sway = sway * metres;
        let drift = (advice.meeting - advice.sight) * metres;
        // Holding nearer to the meeting point than the coach did is allowing too little for the wind.
        let is_across = field.lane.is_lob() || off_mark.x.abs() > off_mark.y.abs();
        let is_wind =
            is_across && off_mark.dot(drift) > 0.0 && off_mark.length() < 1.5 * drift.length();
        let misaim = if is_wind {
            Cause::Wind
        } else if thing.is_moving() {
            Cause::Lead
        } else {
            Cause::Aim
        };
        let timing = if error_ms < 0 { Cause::Early } else { Cause::Late };
        let Some(ArrowContact { offset, .. }) = nearest else {
            return Self { cause: if error_ms < 0 { timing } else { misaim }, by: None };
        };
        if thing.ring(offset) == 10 {
            return Self { cause: Cause::Clean, by: None };
        }
        let rest = if error_ms != 0 { offset - off_mark - sway } else { Vec2::ZERO };
        let parts = [(misaim, off_mark), (Cause::Sway, sway), (timing, rest)];
        let (cause, by) =
            parts.into_iter().max_by_key(|(_, by)| judged_distance(*by)).unwrap_or(parts[0]);
        Self { cause, by: Some(by) }
    }
}
