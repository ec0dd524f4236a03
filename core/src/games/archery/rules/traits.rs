//! What perks do to an arrow and its field. The sight, the coach and the CPU all fly the arrow that
//! these describe.

use serde::Serialize;

use super::bow::FULL_SPEED;
use crate::games::archery::content::perks::ArcheryTrick;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct ArrowTraits {
    /// A clean arrow's speed, in metres a second.
    pub speed: f32,
    /// The arrow's drag, as a multiple of the usual.
    pub drag: f32,
    /// The most metres by which the arrow bends towards a target's middle.
    pub seek: f32,
    /// How far a keg's blast reaches, in metres.
    pub blast_radius: f32,
    /// The steady wind is raised to this, in metres a second.
    pub min_wind: f32,
    pub is_gold: bool,
    pub has_spin: bool,
    pub has_second_arrow: bool,
    pub has_keg_tip: bool,
    pub has_extra_keg: bool,
    pub has_mark: bool,
}

impl ArrowTraits {
    pub const PLAIN: Self = Self {
        speed: FULL_SPEED,
        drag: 1.0,
        seek: 0.0,
        blast_radius: 1.45,
        min_wind: 0.0,
        is_gold: false,
        has_spin: false,
        has_second_arrow: false,
        has_keg_tip: false,
        has_extra_keg: false,
        has_mark: false,
    };

    /// A run's targets stand close together, so its kegs are smaller.
    pub const IN_A_RUN: Self = Self { blast_radius: 1.1, ..Self::PLAIN };

    /// The strongest steady wind that the sight has room to allow for. The wind carries a slow
    /// arrow further, and one with more drag.
    pub fn max_wind(&self) -> f32 {
        18.0 * self.speed / (FULL_SPEED * self.drag)
    }

    pub fn add(&mut self, trick: ArcheryTrick) {
        match trick {
            ArcheryTrick::SlowArrow => self.speed *= 0.72,
            ArcheryTrick::Feathers => self.drag *= 1.5,
            ArcheryTrick::Seek => self.seek += 0.11,
            ArcheryTrick::WideBlasts => self.blast_radius *= 1.4,
            ArcheryTrick::StrongWind => self.min_wind = 6.0,
            ArcheryTrick::Gold => self.is_gold = true,
            ArcheryTrick::Spin => self.has_spin = true,
            ArcheryTrick::SecondArrow => self.has_second_arrow = true,
            ArcheryTrick::KegTip => self.has_keg_tip = true,
            ArcheryTrick::ExtraKeg => self.has_extra_keg = true,
            ArcheryTrick::Mark => self.has_mark = true,
            // These answer a cue, and do not last.
            ArcheryTrick::Dart
            | ArcheryTrick::Hail
            | ArcheryTrick::Lightning
            | ArcheryTrick::Blast
            | ArcheryTrick::RaiseWind => {}
        }
    }
}
