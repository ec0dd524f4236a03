//! The picture and the sound of a round: an isometric course under a gliding camera.

mod aids;
mod figure;
mod floor;
mod gauge;
mod ghost;
mod hud;
mod notices;
pub mod pages;
mod platforms;
mod results;
mod rival;
mod slab;
mod sounds;
mod weather;

use heapless::Vec;

use self::aids::HopAids;
use self::figure::Figure;
use self::gauge::PressGauge;
use self::notices::Notices;
use self::platforms::Block;
pub use self::results::Captions;
use self::rival::RivalView;
use super::content::{BODY_ROWS, HopWorld, Mission, PlatformKind};
use super::rules::{
    Band, CRUMBLE_TICKS, HopEvent, HopRound, Hopper, HopperMotion, Landing, Miss, Platform, Step,
};
use crate::clock::next_frame;
use crate::games::common::DrawHud;
use crate::games::common::layout::Layout;
use crate::graphics::character::Pose;
use crate::graphics::palette::*;
use crate::graphics::particles::{self, Burst, Particles};
use crate::graphics::scenery::draw_leaves;
use crate::graphics::{Area, Canvas, MIDDLE, Point, SIZE, at, wave};
use crate::sound::Sequencer;

/// The floor's height.
const FLOOR: i32 = -BODY_ROWS;
/// Where the camera looks. It is low, to leave the sky for jumps and words.
const FOCUS: Point = at(MIDDLE, 150);

/// Projects a position on the floor and a height to screen pixels, relative to the origin.
fn project(x: i32, y: i32, height: i32) -> Point {
    at(((x - y) * 11) >> 4, -(((x + y) * 11) >> 5) - height)
}

/// Everything that is drawn for a round. Positions are relative to the centre of the hopper's
/// platform, the origin, so that none grows with the course.
pub struct HopView {
    ticks: i32,
    /// The camera's position, in sixteenths of a pixel.
    camera: Point,
    /// How far the floor has slid, for its pattern.
    scroll: Point,
    world: HopWorld,
    /// The world before, and the row that the new one has swept down to.
    wipe: (HopWorld, i32),
    /// The platforms left behind or passed by, oldest first, and last the one underfoot.
    behind: Vec<Block, 4>,
    ahead: Vec<Block, 2>,
    step: Option<Step>,
    /// Ticks since the last landing.
    ticks_since_landing: i32,
    /// How many rings the last landing sends out.
    ripples: i32,
    figure: Figure,
    rival_figure: Option<Figure>,
    rival: RivalView,
    gauge: PressGauge,
    particles: Particles,
    /// Where the particles' origin is.
    anchor: Point,
    notices: Notices,
    pub aids: HopAids,
    /// The number of the player's furthest platform, which has a flag on it.
    pub best_platform: u32,
    /// How many pixels everything is raised by, to clear the banner under a demo.
    raised_by: i32,
}

impl HopView {
    /// Returns a view that still needs [`Self::place`].
    #[inline(always)]
    pub fn unplaced(round: &HopRound) -> Self {
        let stance = round.hopper.stance;
        let world = round.course.world(stance.index);
        Self {
            ticks: 0,
            camera: at(0, 0),
            scroll: at(0, 0),
            world,
            wipe: (world, SIZE),
            behind: [Block::new(
                Platform { gap: 0, coin: None, ..stance.platform },
                stance.index,
                world,
            )]
            .into_iter()
            .collect(),
            ahead: Vec::new(),
            step: Some(round.hopper.step(&round.course)),
            ticks_since_landing: 0,
            ripples: 0,
            figure: Figure::default(),
            rival_figure: None,
            rival: RivalView::default(),
            gauge: PressGauge::default(),
            particles: Particles::new(),
            anchor: at(0, 0),
            notices: Notices::default(),
            aids: HopAids::default(),
            best_platform: 0,
            raised_by: 0,
        }
    }

    /// Puts the hoppers and the camera where the round has them.
    pub fn place(&mut self, round: &HopRound, raised_by: i32) {
        self.raised_by = raised_by;
        self.follow(round, None);
        self.camera = self.framing(round) * 16;
    }

    /// Where the camera should look: usually midway between this platform and the next. A moving
    /// platform counts as at rest, to keep the view still.
    fn framing(&self, round: &HopRound) -> Point {
        let hopper = &round.hopper;
        let here = project(0, 0, hopper.stance.platform.height);
        let is_lost = match hopper.motion {
            HopperMotion::Flying(leap, _) => leap.reach > leap.line.distance + 50.0,
            HopperMotion::Falling(..) => true,
            HopperMotion::Standing | HopperMotion::Sliding(..) => false,
        };
        let has_panel = round.shows_results() && round.course.stage().is_none();
        if has_panel || round.handing_over.is_some() {
            let feet = if round.has_reached_finish { here } else { self.figure.soles };
            return feet - at(0, 60);
        }
        if is_lost {
            return self.figure.soles - at(0, 20);
        }
        let Some(step) = self.step else { return here - at(0, 10) };
        let top = |platform| Block::new(platform, 0, self.world).top();
        let chosen = top(step.platform(hopper.fork));
        let both = step.far.map_or(here, top).x + top(step.near).x;
        let highest = step.ways().map(|(_, platform)| top(platform).y).min().unwrap_or(0);
        // Both ways of a fork are shown if they fit, and the chosen one always is.
        at((both / 2).clamp(chosen.x - 92, chosen.x + 92), (here.y + highest) / 2)
    }

    pub fn tick(&mut self, round: &HopRound, event: Option<HopEvent>, sound: &mut Sequencer) {
        self.ticks = next_frame(self.ticks);
        self.ticks_since_landing = (self.ticks_since_landing + 1).min(99);
        self.wipe.1 = (self.wipe.1 + 8).min(SIZE);
        self.particles.tick();
        if let Some(HopEvent::Landed(landing)) = event {
            self.move_on(round, landing);
        }
        self.rival.tick(round, event);
        self.gauge.tick(&round.hopper, event);
        self.follow(round, event);
        self.emit_particles(&round.hopper, event);
        self.notices.tick(round, event, self.figure.soles, self.best_platform);
        sounds::play(&round.hopper, event, self.step, sound);
        let target = self.framing(round) * 16;
        let is_far = (target.x - self.camera.x).abs() > 16 * 60
            && round.hopper.motion != HopperMotion::Standing;
        self.camera += (target - self.camera) / if is_far { 3 } else { 7 };
    }

    /// Finds room for this tick's words. Call it last, once the aids have been updated.
    pub fn place_words(&mut self, round: &HopRound, mission_count: usize) {
        let origin = self.origin();
        let layout = &mut Layout::default();
        hud::take_room(round, mission_count, layout);
        self.target_areas(&round.hopper).for_each(|area| layout.take(area));
        // The hopper is drawn over the banner, which would flicker if it gave way to every leap.
        self.notices.place_banner(layout);
        layout.take(Pose::area(origin + self.figure.soles, 2));
        self.gauge_area(&round.hopper).into_iter().for_each(|area| layout.take(area));
        self.aids.place_signs(origin, &round.hopper, &self.ahead, layout);
        let is_seen = |soles: &Point| (0..SIZE).contains(&soles.x) && (40..SIZE).contains(&soles.y);
        let soles =
            self.rival_figure.map(|rival| self.rival_origin(&rival) + rival.soles).filter(is_seen);
        self.rival.place(round, soles, layout);
        self.notices.place_points(origin, layout);
    }

    /// The tops of the platforms that the hopper is about to jump to.
    fn target_areas(&self, hopper: &Hopper) -> impl Iterator<Item = Area> {
        let is_ready = hopper.motion == HopperMotion::Standing;
        self.ahead.iter().filter(move |_| is_ready).map(|block| block.top_area(self.origin()))
    }

    fn gauge_area(&self, hopper: &Hopper) -> Option<Area> {
        // It is behind the hopper's back, and in a race also behind where the rival would stand.
        let behind = if self.rival_figure.is_some() { 56 } else { 29 } * self.figure.facing;
        self.gauge.area(hopper, self.origin() + self.figure.soles - at(behind, 0))
    }

    /// The origin to draw the rival from. Where the two share a spot, as they do at the start, it
    /// stands aside.
    fn rival_origin(&self, rival: &Figure) -> Point {
        let apart = rival.soles - self.figure.soles;
        let aside = (30 - apart.x.abs() - apart.y.abs()).max(0);
        self.origin() - at(aside * self.figure.facing, aside / 6)
    }

    /// Where the platform that the hopper stands on is on the screen.
    fn origin(&self) -> Point {
        FOCUS - at(self.camera.x >> 4, (self.camera.y >> 4) + self.raised_by)
    }

    pub fn announce_mission(&mut self, mission: Mission, sound: &mut Sequencer) {
        self.notices.mission(mission);
        sound.play(&sounds::MISSION);
    }

    pub fn announce_no_ring(&mut self) {
        self.notices.no_ring();
    }

    /// Updates the platforms and the figures from the round.
    fn follow(&mut self, round: &HopRound, event: Option<HopEvent>) {
        let hopper = &round.hopper;
        let index = hopper.stance.index;
        let world = round.course.world(index + 1);
        self.ahead.clear();
        for (_, platform) in self.step.iter().flat_map(Step::ways) {
            let mut block = Block::new(platform.at(hopper.ticks), index + 1, world);
            block.animate_ahead(platform, hopper.ticks);
            _ = self.ahead.push(block);
        }
        let facing = self.step.map_or(1, |step| 1 - 2 * step.platform(hopper.fork).axis as i32);
        self.figure.follow(hopper, at(0, 0), event, facing, self.ticks);
        if round.perks.as_ref().is_some_and(|perks| perks.has_rocket) {
            self.figure.ride_rocket();
        }
        if round.has_reached_finish {
            self.figure.celebrate(self.ticks);
        }
        if let Some(block) = self.behind.last_mut() {
            block.animate_underfoot(hopper, self.figure.sink);
        }
        self.rival_figure = round.ghost.and_then(|ghost| {
            // A race has no forks, so a number is enough to find the ghost's platform.
            let block = self
                .behind
                .iter()
                .chain(&self.ahead)
                .find(|block| block.number == ghost.stance.index)?;
            let mut figure = Figure::default();
            figure.follow(&ghost, block.position, None, facing, self.ticks);
            if ghost.motion == HopperMotion::Standing {
                figure.face = figure.face.or(self.rival.face());
                figure.soles.y += ghost.stance.platform.height - block.platform.height;
            }
            Some(figure)
        });
    }

    /// Makes the platform just landed on the origin.
    fn move_on(&mut self, round: &HopRound, landing: Landing) {
        let stance = round.hopper.stance;
        let world = round.course.world(stance.index);
        let mut landed = Block::new(stance.platform, stance.index, world);
        if landing.took_coin {
            landed.platform.coin = None;
        }
        let passed =
            self.ahead.iter().find(|block| block.platform.axis != stance.platform.axis).copied();
        if let Some(left) = self.behind.last_mut() {
            left.leave();
        }
        for block in passed.into_iter().chain([landed]) {
            if self.behind.is_full() {
                self.behind.remove(0);
            }
            _ = self.behind.push(block);
        }
        self.behind.iter_mut().for_each(|block| block.position -= landed.position);
        let shift = project(landed.position.x, landed.position.y, 0);
        self.camera -= shift * 16;
        self.scroll = at((self.scroll.x + shift.x) & 8191, (self.scroll.y + shift.y) & 8191);
        self.step = (stance.index < round.course.jumps()).then(|| round.hopper.step(&round.course));
        self.ticks_since_landing = 0;
        self.ripples = if landing.band == Band::Perfect { stance.combo.min(3) as i32 } else { 0 };
        if world != self.world {
            self.wipe = (self.world, 0);
            self.world = world;
        }
    }

    fn emit_particles(&mut self, hopper: &Hopper, event: Option<HopEvent>) {
        use particles::ParticleKind::{Confetti, Debris, Smoke};
        let burst = |kind, count, speed, life, colours| Burst { kind, count, speed, life, colours };
        if let Some(HopEvent::Landed(_)) = event {
            self.particles = Particles::new();
            self.anchor = self.figure.soles;
        }
        let world = self.world.info();
        let splash = [world.colours[2], WHITE];
        let is_crumbling = hopper.stance.platform.kind() == PlatformKind::Crumbling
            && hopper.ticks < CRUMBLE_TICKS;
        let burst = match (event, hopper.motion) {
            (Some(HopEvent::Landed(landing)), _) if landing.took_coin => {
                burst(Debris, 14, 36, 36, &[GOLD, CREAM][..])
            }
            (Some(HopEvent::Landed(Landing { band: Band::Perfect, .. })), _) => burst(
                Confetti,
                (8 + 4 * hopper.stance.combo.min(5)) as i32,
                38,
                50,
                &[GOLD, WHITE, AZURE, LIME],
            ),
            (Some(HopEvent::Landed(_) | HopEvent::Stayed), _) => burst(Smoke, 6, 30, 18, &[WHITE]),
            (Some(HopEvent::FoundSecret), _) => burst(Confetti, 16, 34, 50, &[GOLD, WHITE]),
            (Some(HopEvent::Rescued), _) => burst(Debris, 18, 40, 30, &[SKY, WHITE]),
            (Some(HopEvent::Missed(Miss::Crumbled)), _) => {
                burst(Debris, 24, 36, 44, &[SAND, CLAY, UMBER])
            }
            (_, HopperMotion::Falling(..)) if self.figure.has_just_hit_floor => {
                burst(Debris, 20, 34, 36, &splash)
            }
            (_, HopperMotion::Sliding(..)) => burst(Debris, 1, 18, 20, &[WHITE, ICE]),
            (_, HopperMotion::Flying(..)) if hopper.has_fever => {
                burst(Smoke, 1, 8, 22, &[GOLD, ORANGE, RED])
            }
            (_, HopperMotion::Standing) if is_crumbling && hopper.ticks & 7 == 0 => {
                burst(Debris, 2, 26, 36, &[SAND, UMBER])
            }
            _ => return,
        };
        self.particles.burst(self.figure.soles - self.anchor, burst);
    }

    /// Skips the platforms' dropping in, for a picture that will stand still.
    pub fn settle(&mut self) {
        self.ticks_since_landing = 99;
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        round: &HopRound,
        captions: Captions,
        missions: &[(Mission, bool)],
        cost_of_odds: Option<&str>,
        console_hud: DrawHud<'_>,
    ) {
        let hopper = &round.hopper;
        let origin = self.origin();
        let (before, swept) = self.wipe;
        floor::draw(&mut canvas.above(swept), self.world, origin - self.scroll, self.ticks);
        if swept < SIZE {
            floor::draw(&mut canvas.below(swept), before, origin - self.scroll, self.ticks);
            canvas.rect(at(0, swept), SIZE, 3, WHITE);
        }
        self.draw_platforms(canvas, origin, hopper);
        if let Some(step) = self.step {
            weather::draw(canvas, origin, step.platform(hopper.fork), hopper, self.ticks);
        }
        self.aids.draw(canvas, origin, hopper, self.ticks);
        let shows_results = round.shows_results() || round.handing_over.is_some();
        if !shows_results {
            self.gauge.draw_needed(canvas, origin, hopper);
        }
        self.notices.draw_secret(canvas, origin, hopper, self.ticks);
        if let Some(note) = captions.records.ghost.filter(|_| !shows_results) {
            self.draw_ghost(canvas, origin, note);
        }
        if let Some(rival) = &self.rival_figure {
            rival.draw_rival(canvas, self.rival_origin(rival), rival::outfit(round));
        }
        self.particles.draw(canvas, origin + self.anchor);
        draw_leaves(canvas, self.world.info().motes, at(0, 0), 12 * self.ticks, self.ticks);
        if !shows_results {
            let is_at_fork = self.step.is_some_and(|step| step.far.is_some());
            self.notices.draw(canvas);
            self.rival.draw(canvas, round);
            hud::draw(canvas, round, captions, missions, self.ticks);
            hud::draw_prompt(canvas, round, is_at_fork, cost_of_odds, captions.records.ghost);
        }
        console_hud(canvas);
        if let Some(area) = self.gauge_area(hopper) {
            self.gauge.draw(canvas, area, hopper);
        }
        // The hopper is drawn after every platform and word, so that nothing hides it.
        let team = usize::from(round.first_score.is_some());
        self.figure.draw(canvas, origin, team, hopper, self.ticks);
        if shows_results && round.perks.is_none() {
            results::draw(canvas, round, captions, missions);
        }
    }

    fn draw_platforms(&self, canvas: &mut Canvas<'_>, origin: Point, hopper: &Hopper) {
        // New platforms drop in, and bounce once.
        let drop = match self.ticks_since_landing {
            ..8 => 2 * (8 - self.ticks_since_landing).pow(2),
            8..16 => wave((self.ticks_since_landing - 8) * 4, 3),
            _ => 0,
        };
        let is_seen = |block: &&Block| !block.platform.has_fog || hopper.charge_ms.is_none();
        let ahead = self.ahead.iter().filter(is_seen).map(|block| (block, drop));
        let mut blocks: Vec<(&Block, i32), 6> = Vec::new();
        for entry in ahead.chain(self.behind.iter().rev().map(|block| (block, 0))) {
            // The furthest is drawn first.
            let depth = |block: &Block| block.position.x + block.position.y;
            let slot = blocks.iter().take_while(|other| depth(other.0) >= depth(entry.0)).count();
            _ = blocks.insert(slot, entry);
        }
        for (block, _) in &blocks {
            block.draw_shadow(canvas, origin, self.world, self.ticks);
        }
        self.figure.draw_floor_shadow(canvas, origin, self.world.info().colours[3]);
        for &(block, drop) in &blocks {
            let has_flag = block.number == self.best_platform && block.number > 0;
            block.draw(canvas, origin - at(0, drop), has_flag, self.ticks);
        }
        // While the camera glides, a platform may pass behind the HUD.
        #[cfg(test)]
        if hopper.ticks > 20 {
            self.target_areas(hopper).for_each(|area| canvas.note_subject("a platform", area));
        }
        if let Some(block) = self.behind.last() {
            for ring in 0..self.ripples {
                slab::draw_ripple(
                    canvas,
                    origin + block.top(),
                    self.ticks_since_landing - 6 * ring,
                );
            }
        }
    }
}
