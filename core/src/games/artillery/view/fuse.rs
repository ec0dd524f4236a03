//! The seconds that are left on a grenade's or a beetle's fuse, shown beside it.

use super::camera::BattleViewport;
use crate::clock::TICKS_PER_SECOND;
use crate::games::artillery::rules::{Battle, MissileContact, Shot};
use crate::games::common::layout::Layout;
use crate::graphics::palette::WHITE;
use crate::graphics::{Area, Canvas, Pen, at, label};

/// Where the number may go, from the missile, in order of choice.
const OFFSETS: [(i32, i32); 5] = [(0, -21), (0, -44), (-22, -12), (22, -12), (0, 10)];

#[derive(Default)]
pub struct FuseCount(Option<(Area, u32)>);

impl FuseCount {
    pub fn new(battle: &Battle, viewport: BattleViewport, layout: &mut Layout) -> Self {
        let has_fuse = |shot: &&Shot| {
            let contact = shot.missile.flight.contact;
            shot.is_fired && matches!(contact, MissileContact::Bounce | MissileContact::Crawl)
        };
        Self(battle.world.shots.iter().find(has_fuse).and_then(|shot| {
            let place = viewport.to_screen(shot.at);
            let area =
                layout.place(&OFFSETS.map(|(x, y)| Area::new(place + at(x - 5, y), 10, 13)))?;
            Some((area, u32::from(shot.fuse_tick - shot.ticks).div_ceil(TICKS_PER_SECOND)))
        }))
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        if let Some((area, seconds)) = self.0 {
            let pen = Pen::new(WHITE).outlined().centred();
            canvas.world_text(&label!("{seconds}"), at(area.left + 5, area.top), pen);
        }
    }
}
