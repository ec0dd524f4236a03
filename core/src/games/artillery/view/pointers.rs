//! Pointers to what is off the screen, and the distance to the enemy ahead.

use super::camera::BattleViewport;
use super::notices::{TOP, team_ink};
use crate::games::artillery::rules::{Battle, BattlePhase, TeamPlayer};
use crate::games::common::layout::Layout;
use crate::graphics::palette::WHITE;
use crate::graphics::widgets::tag_area;
use crate::graphics::{Area, Canvas, Colour, Label, MARGIN, MIDDLE, Pen, SIZE, at, label};

/// Distances are given in metres of this many pixels.
const METRE: i32 = 10;
const MAX_SHOTS_POINTED_TO: usize = 5;

#[derive(Default)]
pub struct Pointers {
    /// An arrow under each shot that is above the screen.
    shots: heapless::Vec<Area, MAX_SHOTS_POINTED_TO>,
    /// The distance to an enemy on the left, and on the right.
    distances: [Option<(Area, Label, Colour)>; 2],
}

impl Pointers {
    pub fn new(battle: &Battle, viewport: BattleViewport, layout: &mut Layout) -> Self {
        let places = battle.world.shots.iter().map(|shot| viewport.to_screen(shot.at));
        let shots = (places.filter(|place| place.y < TOP - 4).take(MAX_SHOTS_POINTED_TO))
            .filter_map(|place| {
                let left = (place.x - 6).clamp(MARGIN, SIZE - MARGIN - 12);
                layout.place(&[Area::new(at(left, TOP - 2), 12, 13)])
            })
            .collect();
        let distances = [-1, 1].map(|side| {
            let (text, colour) = distance(battle, viewport, side)?;
            let x = MIDDLE + side * MIDDLE;
            let area = layout.place(&[TOP + 2, TOP + 24].map(|top| tag_area(&text, at(x, top))))?;
            Some((area, text, colour))
        });
        Self { shots, distances }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        for area in &self.shots {
            canvas.text("▲", at(area.left + 6, area.top), Pen::new(WHITE).outlined().centred());
        }
        for (area, text, colour) in self.distances.iter().flatten() {
            canvas.tag_in(*area, text, *colour);
        }
    }
}

/// While somebody aims, the distance to the enemy ahead, since the zoom keeps changing, and to one
/// that is off the screen behind.
fn distance(battle: &Battle, viewport: BattleViewport, side: i32) -> Option<(Label, Colour)> {
    if battle.phase != BattlePhase::Aim {
        return None;
    }
    let is_puzzle = battle.is_puzzle();
    let own = battle.fighter();
    let is_beyond =
        |x: i32| (viewport.screen_length(x - viewport.left) - MIDDLE) * side > MIDDLE + 2;
    // In a puzzle every target counts, so one in view does not stand for those behind it.
    let is_in_front = |x: i32| (x - own.feet.x) * side > 0 && !is_puzzle;
    let enemies = battle.enemies().map(|(_, enemy)| enemy);
    let enemy = enemies
        .filter(|enemy| is_beyond(enemy.feet.x) || is_in_front(enemy.feet.x))
        .min_by_key(|enemy| enemy.feet.x * side)?;
    let is_aimed_at =
        !is_puzzle && side == own.facing && battle.team().player == TeamPlayer::Person;
    let metres = (enemy.feet.x - own.feet.x).abs() / METRE;
    (is_aimed_at || is_beyond(enemy.feet.x)).then(|| {
        let text = if side < 0 { label!("◀ {metres}m") } else { label!("{metres}m ▶") };
        (text, team_ink(battle, enemy.team))
    })
}
