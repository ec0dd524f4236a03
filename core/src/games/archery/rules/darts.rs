//! The darts and the blasts that perks send among the targets.
//!
//! A dart claims its target, so there are never more in the air than there are targets. A blast
//! that finds the list full is dropped.

use heapless::Vec;
use serde::Serialize;

use super::lane::GRAVITY;
use super::{Field, MAX_THINGS};
use crate::ballistics::{Air, Arc, State, Vec3, Vector};
use crate::games::archery::content::Role;

/// A thrown dart can reach a target this many metres away, as the archer sees them.
const REACH: f32 = 1.55;
/// A blast waits this long, so that a chain of them can be watched.
const FUSE_SECONDS: f32 = 0.14;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum DartKind {
    Thrown,
    Hail,
    Lightning,
    /// A boss's arrow, which scores nothing.
    Rivals,
}

/// A small arrow that cannot miss. Its positions are levelled, as things' are.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Dart {
    pub kind: DartKind,
    pub arc: Arc<Vec3>,
    pub thrown_at: f32,
    pub lands_at: f32,
    pub thing: usize,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct PerkBlast {
    pub position: Vec3,
    pub radius: f32,
    pub time: f32,
    has_burst: bool,
}

/// Something that has come due.
pub enum Arrival {
    Dart(Dart),
    Blast(PerkBlast),
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Darts {
    pub darts: Vec<Dart, MAX_THINGS>,
    /// This shot's blasts. One that has burst stays, to be drawn.
    pub blasts: Vec<PerkBlast, { MAX_THINGS + 2 }>,
}

impl Darts {
    pub fn is_at_rest(&self) -> bool {
        self.darts.is_empty() && self.blasts.iter().all(|blast| blast.has_burst)
    }

    /// Sends a dart at the free target that is nearest to `near`. Returns whether there was one.
    pub fn throw(&mut self, kind: DartKind, near: Vec3, time: f32, field: &Field) -> bool {
        let is_free = |index: usize| self.darts.iter().all(|dart| dart.thing != index);
        let targets = field.things.iter().enumerate().filter(|&(index, thing)| {
            thing.role == Role::Target && thing.is_present(time) && is_free(index)
        });
        let distances = targets.map(|(index, thing)| {
            let off = thing.position(time) - near;
            (((off.y * off.y + off.z * off.z) * 100.0) as u32, index)
        });
        let reach =
            if kind == DartKind::Thrown { (REACH * REACH * 100.0) as u32 } else { u32::MAX };
        let Some((_, thing)) = distances.filter(|&(distance, _)| distance <= reach).min() else {
            return false;
        };

        let seconds = match kind {
            DartKind::Thrown => 0.3,
            DartKind::Hail => 0.4 + 0.08 * self.darts.len() as f32,
            DartKind::Lightning => 0.15 + 0.1 * self.darts.len() as f32,
            DartKind::Rivals => 0.4,
        };
        let end = field.things[thing].position(time + seconds);
        let position = match kind {
            DartKind::Thrown => near,
            DartKind::Hail | DartKind::Lightning => end + Vec3::new(0.0, 2.6, 0.5),
            DartKind::Rivals => Vec3::new(0.4 * end.x, 0.9, 0.9),
        };
        // So short a flight feels no drag.
        let velocity =
            (end - position) * (1.0 / seconds) + Vec3::new(0.0, 0.5 * GRAVITY * seconds, 0.0);
        let Ok(air) = Air::vacuum(GRAVITY) else { return false };
        let arc = air.step(State { position, velocity }, seconds);
        self.darts
            .push(Dart { kind, arc, thrown_at: time, lands_at: time + seconds, thing })
            .is_ok()
    }

    pub fn light(&mut self, position: Vec3, radius: f32, time: f32) {
        _ = self.blasts.push(PerkBlast {
            position,
            radius,
            time: time + FUSE_SECONDS,
            has_burst: false,
        });
    }

    /// Takes one dart or blast that is due by `time`.
    pub fn next_arrival(&mut self, time: f32) -> Option<Arrival> {
        if let Some(index) = self.darts.iter().position(|dart| dart.lands_at <= time) {
            return Some(Arrival::Dart(self.darts.remove(index)));
        }
        let blast = self.blasts.iter_mut().find(|blast| !blast.has_burst && blast.time <= time)?;
        blast.has_burst = true;
        Some(Arrival::Blast(*blast))
    }
}

impl Dart {
    pub fn at(&self, time: f32) -> State<Vec3> {
        self.arc.at(((time - self.thrown_at) / self.arc.duration()).clamp(0.0, 1.0))
    }
}

impl PerkBlast {
    pub fn reaches(&self, position: Vec3) -> bool {
        let off = position - self.position;
        // What stands one behind another is taken together.
        let off = Vec3::new(0.25 * off.x, off.y, off.z);
        off.dot(off) <= self.radius * self.radius
    }
}
