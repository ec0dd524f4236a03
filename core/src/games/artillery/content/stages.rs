//! The stages, from `assets/stages/artillery`.

use super::landscapes::Landscape;
use super::shape::Shape;
use super::weapons::{Prize, Weapon};
use crate::games::common::stages::{Goal, Place};

/// Artillery's own kinds of goal.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(dead_code, reason = "the stages' files choose which are used")]
pub enum Feat {
    Unhurt,
}

#[derive(Debug)]
pub struct Stage {
    #[allow(dead_code, reason = "every game's stages have it")]
    pub id: &'static str,
    pub line: &'static str,
    pub goals: [Goal<Feat>; 3],
    /// It is finished by covering every target with earth, and not by beating them.
    pub must_bury: bool,
    pub landscape: Landscape,
    pub shape: Shape<'static>,
    pub start: i32,
    /// Each one's x, the height that it is dropped from, and its health.
    pub targets: &'static [(i32, i32, i32)],
    pub kit: &'static [(Weapon, u8)],
    pub supply: Option<(i32, Prize)>,
    pub wind: i32,
    pub can_walk: bool,
    /// The aim to start with, and a charge that stays marked on the meter.
    pub head_start: Option<(i32, u32)>,
}

pub static STAGES: &[Stage] = include!(concat!(env!("OUT_DIR"), "/artillery_stages.rs"));

/// Each landscape is a place.
pub const fn place(id: &str) -> Option<Place> {
    let Some(landscape) = Landscape::from_id(id) else { return None };
    let theme = landscape.info().theme;
    Some(Place {
        name: landscape.info().name,
        backdrop: &theme.backdrop,
        ground: [theme.turf[0], theme.turf[1], theme.soil[1]],
        tune: None,
    })
}
