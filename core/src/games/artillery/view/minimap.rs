//! The minimap at the top of the screen.

use super::camera::BattleViewport;
use crate::games::artillery::content::Theme;
use crate::games::artillery::rules::{
    ArtilleryEvent, ArtilleryEvents, Battle, Ground, HALF_WIDTH, Spot, TeamPlayer, WORDS, spot,
};
use crate::graphics::character::LIVERIES;
use crate::graphics::palette::*;
use crate::graphics::{Canvas, MARGIN, MIDDLE, Point, SIZE, at};

/// The map's scale as a shift: one of its pixels is eight of the world's, each way.
const SHIFT: i32 = 3;
const WIDTH: i32 = (2 * HALF_WIDTH + 1 + 7) >> SHIFT;
const HEIGHT: i32 = 26;
const LEFT: i32 = MIDDLE - WIDTH / 2;
const TOP: i32 = MARGIN + 2;

pub struct Minimap {
    heights: [u8; WIDTH as usize],
}

impl Minimap {
    pub const BLANK: Self = Self { heights: [0; _] };

    pub fn new(ground: &Ground) -> Self {
        let mut minimap = Self::BLANK;
        // Each of the map's columns samples the fourth of its eight in the world.
        for word in 0..WORDS {
            ground.surfaces(word, 0x0808_0808, |bit, surface| {
                if let Some(height) = minimap.heights.get_mut((32 * word + bit as usize) >> SHIFT) {
                    *height = (surface >> SHIFT) as u8;
                }
            });
        }
        minimap
    }

    pub fn follow(&mut self, ground: &Ground, events: &ArtilleryEvents) {
        for event in events {
            if let ArtilleryEvent::Blast { at, radius }
            | ArtilleryEvent::Bored { at, radius }
            | ArtilleryEvent::Built { at, radius } = *event
            {
                self.resample(ground, at.x, radius);
            }
            if let ArtilleryEvent::Sailed { x, reach } = *event
                && x % 8 == 0
            {
                self.resample(ground, x, reach + 10);
            }
        }
    }

    fn resample(&mut self, ground: &Ground, middle: i32, reach: i32) {
        for (column, height) in self.heights.iter_mut().enumerate() {
            let x = ((column as i32) << SHIFT) + 3 - HALF_WIDTH;
            if (x - middle).abs() <= reach {
                *height = (ground.surface(x) >> SHIFT) as u8;
            }
        }
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        battle: &Battle,
        theme: &Theme,
        viewport: BattleViewport,
        ticks: i32,
    ) {
        if !canvas.shows(MARGIN..TOP + HEIGHT + 2) {
            return;
        }
        canvas.plate(at(LEFT - 2, MARGIN), WIDTH + 4, HEIGHT + 4);
        let [left, right] = [viewport.left, viewport.left + ((SIZE * viewport.scale) >> 8)]
            .map(|x| place(spot(x, 0)).x);
        canvas.rect(at(left, TOP), right - left + 1, HEIGHT, SLATE);
        let land = mix(theme.turf[1], INK, 5);
        for (x, &height) in (LEFT..).zip(&self.heights) {
            let height = i32::from(height).min(HEIGHT);
            canvas.rect(at(x, TOP + HEIGHT - height), 1, height, land);
        }
        let sea = place(spot(0, battle.world.water)).y;
        canvas.rect(at(LEFT, sea), WIDTH, TOP + HEIGHT - sea, theme.water[1]);
        for object in
            battle.world.objects.iter().filter(|object| object.kind.info().blast.is_some())
        {
            canvas.dot(place(object.at), 2, ORANGE);
        }
        for supply in &battle.crates {
            canvas.dot(place(supply.middle()), 3, SAND);
        }
        for (index, fighter) in
            battle.world.fighters.iter().enumerate().filter(|(_, fighter)| !fighter.out)
        {
            let is_white = battle.teams[fighter.team].player == TeamPlayer::Targets
                || (index == battle.active && ticks & 16 == 0);
            canvas.dot(place(fighter.middle()), 7, INK);
            canvas.dot(
                place(fighter.middle()),
                5,
                if is_white { WHITE } else { LIVERIES[fighter.team].tint[1] },
            );
        }
        for shot in &battle.world.shots {
            canvas.dot(place(shot.at), 2, WHITE);
        }
    }
}

fn place(spot: Spot) -> Point {
    at(
        LEFT + ((spot.x + HALF_WIDTH) >> SHIFT).clamp(1, WIDTH - 2),
        TOP + (HEIGHT - 1 - (spot.y >> SHIFT)).clamp(2, HEIGHT - 2),
    )
}
