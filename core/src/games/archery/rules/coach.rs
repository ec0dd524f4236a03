//! The coach: where to aim, and afterwards, why the arrow went where it did.

use serde::Serialize;

use super::arrow::{bow, mark_for};
use super::{Motion, Strike, Target};
use crate::ballistics::{Loft, Vec2, Vec3, Vector};

/// The solver's answer for an arrow loosed at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Advice {
    /// Where to put the sight, with the wind and the lead allowed for.
    pub mark: Vec2,
    /// Where the centre will be when the arrow gets there.
    pub meeting: Vec2,
    pub flight_seconds: f32,
}

/// `None` if the target is out of reach.
pub fn advise(target: &Target, wind: Vec3, loft: Loft, time: f32) -> Option<Advice> {
    let aim = bow(target, wind, loft)
        .aim(&|after: f32| target.point(target.centre(time + after)))
        .ok()
        .filter(|aim| aim.hit)?;
    Some(Advice {
        mark: mark_for(target, aim.elevation, aim.azimuth)?,
        meeting: target.centre(time + aim.time),
        flight_seconds: aim.time,
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Cause {
    /// Nothing went wrong.
    Clean,
    /// Too little was allowed for it.
    Wind,
    /// The target was not led as it moved.
    Lead,
    /// The sight was off for some other reason, such as allowing too much.
    Aim,
    ShortDraw,
    Sway,
}

/// The largest part of an arrow's error.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Lesson {
    pub cause: Cause,
    /// How far that alone moved it. `None` if it never reached the target.
    pub by: Option<Vec2>,
}

impl Lesson {
    /// `sight` and `sway` are marks. `is_short` is whether the bow was under full draw.
    pub fn of(
        target: &Target,
        advice: &Advice,
        strike: Strike,
        (sight, sway): (Vec2, Vec2),
        is_short: bool,
    ) -> Self {
        let off_mark = sight - advice.mark;
        let drift = advice.meeting - advice.mark;
        // Holding nearer to the meeting point than the coach did is allowing too little for the wind.
        let is_wind = off_mark.dot(drift) > 0.0 && off_mark.length() < 1.5 * drift.length();
        let misaim = match target.motion {
            _ if is_wind => Cause::Wind,
            Motion::Still => Cause::Aim,
            _ => Cause::Lead,
        };
        let Strike::Plane(offset) = strike else {
            return Self { cause: if is_short { Cause::ShortDraw } else { misaim }, by: None };
        };
        if target.score(offset) == 10 {
            return Self { cause: Cause::Clean, by: None };
        }
        let rest = if is_short { offset - off_mark - sway } else { Vec2::ZERO };
        let parts = [(misaim, off_mark), (Cause::Sway, sway), (Cause::ShortDraw, rest)];
        let (cause, by) =
            parts.into_iter().max_by_key(|(_, by)| Target::judged(*by)).unwrap_or(parts[0]);
        Self { cause, by: Some(by) }
    }
}
