//! The picture and the sound of a round. The floats are worked out once a tick, and never in drawing.

mod bow;
mod camera;
mod close_up;
mod effects;
mod face;
mod ground;
mod hud;
mod overhead;
mod prompts;
mod scene;
mod scorecard;
mod side_on;
mod sight;
mod sounds;
mod things;
mod tricks;
mod weather;

use self::bow::{Bow, draw_diamond};
use self::camera::{ArcheryCamera, is_chasing};
use self::effects::ArcheryEffects;
pub use self::hud::GHOST_TAG_TOP;
use self::prompts::Prompts;
use self::scene::ArcheryScene;
use self::side_on::SideOn;
use self::sight::SightView;
use self::tricks::TricksView;
use super::rules::{AimOff, ArcheryEvent, ArcheryFormat, ArcheryPhase, ArcheryRound, MAX_THINGS};
use crate::clock::next_frame;
use crate::games::common::layout::Layout;
use crate::games::common::{DrawHud, RecordNotes};
use crate::graphics::palette::*;
use crate::graphics::particles::{Burst, ParticleKind};
use crate::graphics::{Area, Canvas, MIDDLE, Point, at};
use crate::sound::Sequencer;

/// The arrow is seen to land for so many ticks, before the close-up.
const CLOSE_UP_AFTER: u16 = 6;
/// The sight's dot costs a trial flight, so it is worked out once in this many ticks.
const TICKS_PER_TRIAL: i32 = 6;

/// Everything that is drawn for a round. It reads the rules, and never changes them.
pub struct ArcheryView {
    ticks: i32,
    /// How far the crosswind has blown, in 64ths of a pixel.
    drift: i32,
    zoom: f32,
    had_chase_camera: bool,
    /// Ticks since each thing was hit.
    ages: [Option<i32>; MAX_THINGS],
    scene: ArcheryScene,
    effects: ArcheryEffects,
    tricks: TricksView,
    bow: Bow,
    sight: SightView,
    aim_off: Option<AimOff>,
    ticks_to_trial: i32,
    prompts: Prompts,
    /// Where the coach would aim, and where a moving thing will be by then.
    coach: Option<(Point, Option<Point>)>,
    side_on: SideOn,
    group: face::Group,
    earlier: face::EarlierHits,
    hud: hud::Readings,
}

impl ArcheryView {
    #[inline(always)]
    pub fn blank() -> Self {
        Self {
            ticks: 0,
            drift: 0,
            zoom: 1.0,
            had_chase_camera: false,
            ages: [None; _],
            scene: ArcheryScene::default(),
            effects: ArcheryEffects::new(),
            tricks: TricksView::default(),
            bow: Bow {
                sight: at(0, 0),
                archer: 0,
                draw_ms: None,
                has_arrow: true,
                since_loosed: 99,
                lowered: 0,
            },
            sight: SightView::default(),
            aim_off: None,
            ticks_to_trial: 2,
            prompts: Prompts::default(),
            coach: None,
            side_on: SideOn::default(),
            group: face::Group::new(),
            earlier: face::EarlierHits::new(),
            hud: hud::Readings::default(),
        }
    }

    pub fn begin(&mut self, round: &ArcheryRound) {
        self.hud = hud::Readings::new(round, self.aim_off);
        self.update_scene(round);
    }

    /// Works the sight's dot out now, for a picture that will stand still.
    pub fn find_dot(&mut self, round: &ArcheryRound) {
        self.aim_off = AimOff::of(&round.field, round.sight.pixels());
    }

    pub fn tick(&mut self, round: &ArcheryRound, sound: &mut Sequencer) {
        self.ticks = next_frame(self.ticks);
        // A new wave keeps the handheld busy for two ticks, so the dot is worked out in the third.
        if round.events.contains(&ArcheryEvent::NewField) {
            self.aim_off = None;
            self.ticks_to_trial = 2;
        } else if self.ticks_to_trial > 1 {
            self.ticks_to_trial -= 1;
        } else if round.phase == ArcheryPhase::Aim {
            self.aim_off = AimOff::of(&round.field, round.sight.pixels());
            self.ticks_to_trial = TICKS_PER_TRIAL;
        }
        let hud = hud::Readings::new(round, self.aim_off);
        sounds::tick(round, &self.hud, &hud, sound);
        self.hud = hud;
        self.drift = (self.drift + 2 * self.hud.wind[0]) & 0xFFF_FFFF;
        self.ages = self.ages.map(|age| age.map(|age| (age + 1).min(999)));
        self.bow.since_loosed = (self.bow.since_loosed + 1).min(99);
        if self.had_chase_camera && !is_chasing(round) {
            self.effects.clear();
        }
        self.had_chase_camera = is_chasing(round);
        for &event in &round.events {
            match event {
                ArcheryEvent::NewField => {
                    self.ages = [None; _];
                    self.zoom = 1.0;
                    self.effects.clear();
                }
                ArcheryEvent::Loosed => self.bow.since_loosed = 0,
                ArcheryEvent::Struck { thing, .. } | ArcheryEvent::Taken(thing) => {
                    self.ages[thing] = Some(0)
                }
                _ => {}
            }
        }
        if !is_chasing(round) {
            self.zoom += (round.zoom() as f32 - self.zoom) * 0.18;
        }
        self.note_hits(round);
        self.side_on.tick(round);
        if !matches!(round.phase, ArcheryPhase::Scorecard(_) | ArcheryPhase::Over(_))
            || round.stage().is_some()
        {
            self.update_scene(round);
        }
    }

    /// Works out where everything is on the screen for this tick.
    fn update_scene(&mut self, round: &ArcheryRound) {
        let camera = ArcheryCamera::new(round, self.zoom);
        if !round.field.lane.is_lob() {
            self.scene.set(round, &camera, &self.ages);
            self.tricks.set(round, &camera, &self.scene);
        }
        let sight = round.sight.pixels() + round.sway(round.draw_ms.unwrap_or(0));
        let centre = camera.sight(sight);
        // A CPU's dot is not shown, since it aims by its own idea of the wind.
        let aim_off = self.aim_off.filter(|_| round.cpu().is_none()).unwrap_or_default();
        self.sight = SightView {
            centre,
            aim_off: camera.sight(sight + aim_off.pixels) - centre,
            draw_ms: round.draw_ms,
            draw: aim_off.draw,
        };
        self.bow.sight = centre;
        self.bow.archer = round.archer;
        self.bow.draw_ms = round.draw_ms;
        self.bow.has_arrow = round.phase == ArcheryPhase::Aim;
        self.bow.lowered = if is_chasing(round) {
            (self.bow.lowered + 8).min(96)
        } else {
            self.bow.lowered * 3 / 4
        };
        self.coach = round.advice.map(|advice| {
            let is_moving = round.field.things[advice.thing].is_moving();
            (camera.sight(advice.sight), is_moving.then(|| camera.sight(advice.meeting)))
        });
        let layout = &mut self.lay_out_action(round);
        self.prompts = Prompts::new(round, &self.hud, aim_off.draw, layout);
        self.effects.tick(round, &camera, &self.scene, centre, self.ticks);
        self.effects.place_text(layout);
    }

    /// Starts this tick's layout, with the HUD and all that words must keep clear of.
    fn lay_out_action(&self, round: &ArcheryRound) -> Layout {
        let mut layout = Layout::default();
        hud::take_room(round, &mut layout);
        if round.field.lane.is_lob() {
            layout.take(overhead::FACE_AREA);
        } else {
            self.scene.subjects().for_each(|area| layout.take(area));
        }
        layout.take(self.sight.area());
        layout.take(self.sight.dot_area());
        if let Some((mark, _)) = self.coach {
            layout.take(Area::around(mark, at(7, 7)));
        }
        layout
    }

    /// Keeps the plotted arrows up to date, and throws confetti for a ten.
    fn note_hits(&mut self, round: &ArcheryRound) {
        // A new end has begun, and the group is about to be emptied.
        if round.hits.is_empty() && round.format.ends().is_some() {
            self.group
                .iter()
                .filter_map(|hit| hit.0)
                .for_each(|position| _ = self.earlier.push(position));
        }
        if round.phase == ArcheryPhase::Review(0) || round.hits.is_empty() {
            self.group = face::group(round);
        }
        if round.phase == ArcheryPhase::Review(0) && round.format == ArcheryFormat::Gauntlet {
            self.group
                .iter()
                .filter_map(|hit| hit.0)
                .for_each(|position| _ = self.earlier.push(position));
        }
        let is_ten = round.hits.last().is_some_and(|hit| hit.score == 10);
        if round.phase == ArcheryPhase::Review(CLOSE_UP_AFTER)
            && round.format.has_close_up()
            && is_ten
        {
            let burst = Burst {
                kind: ParticleKind::Confetti,
                count: 40,
                speed: 60,
                life: 70,
                colours: &[WHITE, LIME, LILAC, ORANGE],
            };
            self.effects.particles.burst(at(MIDDLE, close_up::CENTRE_Y), burst);
        }
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        round: &ArcheryRound,
        records: RecordNotes,
        console_hud: DrawHud<'_>,
    ) {
        let lane = &round.field.lane;
        let has_card = match round.phase {
            ArcheryPhase::Over(_) => round.stage().is_none(),
            phase => matches!(phase, ArcheryPhase::Scorecard(_)),
        };
        if has_card {
            return scorecard::draw(
                canvas,
                round,
                (&self.group, &self.earlier),
                records,
                self.ticks,
            );
        }
        if let ArcheryPhase::Review(ticks @ CLOSE_UP_AFTER..) = round.phase
            && round.format.has_close_up()
            && !round.arrows.is_empty()
        {
            close_up::draw(canvas, round, &self.group, (ticks - CLOSE_UP_AFTER).into());
            return self.effects.particles.draw(canvas, at(0, 0));
        }
        if lane.is_lob() && round.phase != ArcheryPhase::Aim {
            self.side_on.draw(canvas, round, self.ticks);
            return self.hud.draw_top(canvas, round);
        }
        // The targets and the sight come after the words, so that no word ever hides them.
        if lane.is_lob() {
            overhead::draw(canvas, lane.kind, self.hud.wind[0], self.ticks);
        } else {
            self.scene.draw(canvas, round.venue().info(), self.drift, self.ticks);
        }
        self.bow.draw(canvas);
        self.hud.draw_top(canvas, round);
        console_hud(canvas);
        self.hud.draw_bottom(canvas, round);
        self.prompts.draw(canvas, round, &self.hud);
        hud::draw_archers(canvas, round, self.ticks);
        if !lane.is_lob() {
            self.scene.draw_things(canvas, self.ticks);
            if let (true, Some(projected)) = (round.format.has_close_up(), self.scene.projected(0))
            {
                face::draw_pins(canvas, &self.group, projected.centre, projected.half.x);
            }
        }
        if round.perks.is_some() {
            self.tricks.draw(canvas, self.ticks);
        }
        self.effects.draw(canvas, round.archer);
        self.draw_aim(canvas, round);
    }

    fn draw_aim(&self, canvas: &mut Canvas<'_>, round: &ArcheryRound) {
        if let Some((mark, meeting)) = self.coach {
            if let Some(meeting) = meeting {
                canvas.ring(meeting, 12, 11, MINT);
            }
            draw_diamond(canvas, mark, 6 + (self.ticks >> 4 & 1), INK);
            draw_diamond(canvas, mark, 4 + (self.ticks >> 4 & 1), MINT);
        }
        let is_between_shots = round.phase == ArcheryPhase::Flight
            && !round.format.has_close_up()
            && !round.is_slow_motion;
        if round.phase == ArcheryPhase::Aim || is_between_shots {
            self.sight.draw(canvas);
        }
    }
}
