//! The picture and the sound of a battle. They follow the rules, and never feed back into them.

mod aids;
mod art;
mod camera;
mod effects;
mod figures;
mod fuse;
mod guide;
mod hud;
mod land;
mod minimap;
mod missiles;
mod notices;
mod pointers;
mod readings;
mod rival;
mod sea;
mod sounds;
mod speech;
mod tags;
mod tray;

use self::aids::ArtilleryAids;
pub use self::art::icon;
use self::camera::ArtilleryCamera;
use self::effects::ArtilleryEffects;
use self::figures::Figures;
use self::fuse::FuseCount;
use self::guide::Guide;
pub use self::hud::GHOST_TAG_TOP;
use self::land::Tile;
use self::land::far::Walls;
use self::minimap::Minimap;
use self::notices::BattleNotices;
use self::pointers::Pointers;
pub use self::rival::outfit;
use self::speech::Speech;
use self::tags::Tags;
pub use self::tray::describe;
use super::controls::Controls;
use super::rules::{ArtilleryEvents, Battle, BattlePhase, Ground, World, spot};
use crate::clock::next_frame;
use crate::games::common::DrawHud;
use crate::games::common::layout::Layout;
use crate::graphics::Canvas;
use crate::graphics::scenery::draw_leaves;
use crate::menu::Io;

pub struct ArtilleryView {
    ticks: i32,
    /// How far the wind has blown, in 64ths of a pixel.
    drift: i32,
    /// The water's height as drawn, which creeps up to the true one.
    water: i32,
    tile: Tile,
    camera: ArtilleryCamera,
    figures: Figures,
    tags: Tags,
    effects: ArtilleryEffects,
    aids: ArtilleryAids,
    minimap: Minimap,
    walls: Walls,
    speech: Speech,
    guide: Guide,
    notices: BattleNotices,
    pointers: Pointers,
    fuse: FuseCount,
}

impl ArtilleryView {
    /// Builds the view in place, since it is too large for the handheld's stack. Then call [`Self::begin`].
    #[inline(always)]
    pub fn not_begun(battle: &Battle) -> Self {
        let camera = ArtilleryCamera::new(battle);
        let figures = Figures::new(battle);
        Self {
            walls: Walls::NONE,
            speech: Speech::default(),
            guide: Guide::default(),
            notices: BattleNotices::default(),
            pointers: Pointers::default(),
            fuse: FuseCount::default(),
            ticks: 0,
            drift: 0,
            water: battle.world.water,
            tile: Tile::BLANK,
            tags: Tags::new(battle),
            camera,
            figures,
            effects: ArtilleryEffects::new(),
            aids: ArtilleryAids::new(),
            minimap: Minimap::BLANK,
        }
    }

    pub fn begin(&mut self, battle: &Battle, ground: &Ground) {
        let viewport = self.camera.viewport();
        if !viewport.is_close() {
            self.walls.resample(ground, viewport);
        }
        self.minimap = Minimap::new(ground);
        self.tile.set(battle.landscape.info().theme, viewport);
        self.place_words(battle, &Controls::default());
    }

    /// Follows one tick of the battle. `scratch` is the world in which the range's solver simulates
    /// its shots. No CPU plays on the range, so the CPU's is free.
    pub fn tick(
        &mut self,
        battle: &Battle,
        ground: &Ground,
        events: &ArtilleryEvents,
        controls: &Controls,
        scratch: &mut World,
        io: &mut Io<'_>,
    ) {
        self.ticks = next_frame(self.ticks);
        self.drift = (self.drift + 2 * battle.world.wind) & 0xFFF_FFFF;
        self.water += i32::from(self.water < battle.world.water && self.ticks % 3 == 0);
        sounds::tick(battle, events, &self.figures, io.sound);
        self.effects.tick(battle, events, self.ticks);
        self.figures.tick(battle, ground, events, &mut self.effects);
        self.camera.tick(battle, ground, events, controls, io.settings.shakes);
        let viewport = self.camera.viewport();
        if !viewport.is_close() {
            self.walls.resample(ground, viewport);
        }
        self.tile.set(battle.landscape.info().theme, viewport);
        self.tags.tick(battle, events);
        self.speech.tick(battle, events);
        self.place_words(battle, controls);
        self.guide.tick(battle, ground);
        // While the tray is open, the aids are mostly hidden and would change at every step.
        if controls.tray.is_none() {
            self.aids.tick(battle, ground, events, controls.wants_answer.then_some(scratch));
        }
        self.minimap.follow(ground, events);
    }

    /// Finds room for this tick's words, the most important first.
    #[inline(never)]
    fn place_words(&mut self, battle: &Battle, controls: &Controls) {
        let viewport = self.camera.viewport();
        let layout = &mut Layout::default();
        hud::take_room(battle, controls, layout);
        rival::take_room(battle, layout);
        self.figures.take_room(battle, viewport, layout);
        self.notices = BattleNotices::new(battle, controls, layout);
        self.fuse = FuseCount::new(battle, viewport, layout);
        self.effects.place_text(battle, viewport, layout);
        self.tags.place(battle, viewport, layout);
        self.speech.place(battle, viewport, layout);
        self.pointers = Pointers::new(battle, viewport, layout);
    }

    #[cfg(any(test, feature = "inspect"))]
    pub fn guide_ms(&self) -> Option<u32> {
        self.guide.charge_ms
    }

    #[cfg(feature = "inspect")]
    pub fn shows(&self, spot: super::rules::Spot) -> bool {
        self.camera.viewport().shows(spot)
    }

    // This runs from RAM, with all that is inlined into it, so what is seldom drawn is marked
    // `inline(never)`.
    #[inline(never)]
    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        battle: &Battle,
        ground: &Ground,
        controls: &Controls,
        console_hud: DrawHud<'_>,
    ) {
        let viewport = self.camera.viewport();
        let bottom = hud::covers_from(battle, controls);
        let is_over = matches!(battle.phase, BattlePhase::Over(_));
        if canvas.shows(0..bottom) {
            let canvas = &mut canvas.above(bottom);
            self.draw_scenery(canvas, battle, ground);
            // The words come before the fighters and the shots, so that they never hide them.
            if !is_over {
                self.draw_words(canvas, battle);
            }
            console_hud(canvas);
            rival::draw_defeat(canvas, battle, self.ticks);
            let surface = viewport.to_screen(spot(0, self.water)).y + 2;
            self.figures.draw(&mut canvas.above(surface), battle, viewport, self.ticks);
            missiles::draw(&mut canvas.above(surface), battle, viewport, self.ticks);
            self.effects.draw(canvas, viewport);
        }
        if !is_over {
            hud::draw_foot(canvas, battle, controls, self.aids.answer(), self.guide.charge_ms);
        }
    }

    fn draw_words(&self, canvas: &mut Canvas<'_>, battle: &Battle) {
        let viewport = self.camera.viewport();
        self.tags.draw(canvas, battle, viewport, self.ticks);
        self.speech.draw(canvas);
        self.pointers.draw(canvas);
        self.fuse.draw(canvas);
        // A run's score and perks take the minimap's place.
        if battle.perks.is_none() {
            self.minimap.draw(canvas, battle, battle.landscape.info().theme, viewport, self.ticks);
        }
        hud::draw_top(canvas, battle, self.aids.answer());
        hud::draw_retreat(canvas, battle, viewport);
        self.notices.draw(canvas, battle, self.ticks);
    }

    fn draw_scenery(&self, canvas: &mut Canvas<'_>, battle: &Battle, ground: &Ground) {
        let theme = battle.landscape.info().theme;
        let viewport = self.camera.viewport();
        let sky = &mut canvas.above(land::covers_from(ground, &self.walls, viewport, self.water));
        // A crowd is busy enough, both to look at and to draw.
        if figures::is_crowd(battle) {
            theme.backdrop.draw_plain(sky, viewport.scroll(), self.drift >> 8, self.ticks);
        } else {
            theme.backdrop.draw(sky, viewport.scroll(), self.drift >> 8, self.ticks);
        }
        if viewport.is_close() {
            land::draw(canvas, ground, theme, &self.tile, viewport, self.water);
        } else {
            land::far::draw(canvas, ground, theme, (&self.tile, &self.walls), viewport, self.water);
        }
        draw_leaves(canvas, theme.leaves, viewport.scroll(), self.drift, self.ticks);
        self.aids.draw(canvas, battle, viewport);
        rival::draw_link(canvas, battle, viewport, self.ticks);
        missiles::draw_objects(canvas, battle, viewport, self.ticks);
        sea::draw(canvas, theme, viewport, self.water, self.ticks);
    }
}
