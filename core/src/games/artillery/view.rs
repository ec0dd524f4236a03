//! The picture and the sound of a battle. They follow the rules, and never feed back into them.

mod aids;
mod art;
mod camera;
mod effects;
mod figures;
mod hud;
mod land;
mod minimap;
mod missiles;
mod notices;
mod sea;
mod sounds;
mod tags;

use self::aids::Aids;
use self::camera::Camera;
use self::effects::Effects;
use self::figures::Cast;
use self::land::Tile;
use self::minimap::Minimap;
use self::tags::Tags;
use super::controls::Controls;
use super::rules::{Battle, Events, Ground, Phase};
use crate::clock::next_frame;
use crate::graphics::scenery::draw_leaves;
use crate::graphics::{Canvas, at};
use crate::menu::Io;

pub struct View {
    ticks: i32,
    /// How far the wind has blown, in 64ths of a pixel.
    drift: i32,
    /// The water's height as drawn, which creeps up to the true one.
    water: i32,
    tile: Tile,
    camera: Camera,
    cast: Cast,
    tags: Tags,
    effects: Effects,
    aids: Aids,
    minimap: Minimap,
}

impl View {
    pub fn new(battle: &Battle, ground: &Ground) -> Self {
        let camera = Camera::new(battle);
        Self {
            ticks: 0,
            drift: 0,
            water: battle.world.water,
            tile: Tile::new(battle.landscape.info().theme),
            tags: Tags::new(battle, camera.frame()),
            camera,
            cast: Cast::new(battle),
            effects: Effects::new(),
            aids: Aids::new(),
            minimap: Minimap::new(ground),
        }
    }

    pub fn tick(
        &mut self,
        battle: &Battle,
        ground: &Ground,
        events: &Events,
        controls: &Controls,
        io: &mut Io<'_>,
    ) {
        self.ticks = next_frame(self.ticks);
        self.drift = (self.drift + battle.world.wind) & 0xFFF_FFFF;
        self.water += i32::from(self.water < battle.world.water && self.ticks % 3 == 0);
        sounds::tick(battle, events, &self.cast, io.sound);
        self.effects.tick(battle, events, self.ticks);
        self.cast.tick(battle, events, &mut self.effects);
        self.camera.tick(battle, events, controls.look, io.settings.shakes);
        self.tags.tick(battle, events, self.camera.frame());
        self.aids.tick(battle, ground, events, controls.wants_answer);
        self.minimap.follow(ground, events);
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        battle: &Battle,
        ground: &Ground,
        controls: &Controls,
    ) {
        let theme = battle.landscape.info().theme;
        let frame = self.camera.frame();
        let sky = &mut canvas.above(land::covers_from(ground, frame, self.water));
        theme.backdrop.draw(sky, at(frame.left, frame.lift()), self.drift >> 8, self.ticks);
        land::draw(canvas, ground, theme, &self.tile, frame, self.water);
        self.aids.draw(canvas, battle, frame);
        missiles::draw_crates(canvas, battle, frame, self.ticks);
        let is_on = !matches!(battle.phase, Phase::Over(_));
        if is_on {
            self.tags.draw(canvas, battle, frame, self.ticks);
        }
        self.cast.draw(canvas, battle, frame, self.ticks);
        missiles::draw(canvas, battle, frame, self.ticks);
        sea::draw(canvas, theme, frame, self.water, self.ticks);
        draw_leaves(canvas, theme.leaves, at(frame.left, frame.top), self.drift, self.ticks);
        self.effects.draw(canvas, frame);
        if is_on {
            notices::draw_pointers(canvas, battle, frame);
            self.minimap.draw(canvas, battle, theme, frame, self.ticks);
            hud::draw(canvas, battle, controls, self.aids.answer());
            notices::draw(canvas, battle, controls, self.ticks);
        }
    }
}
