//! The end of a tour. The hero goes back through its four places, and each boss joins the parade.

use lob_stages::Stage;
use serde::Serialize;

use super::place_view;
use super::progress::Progress;
use crate::clock::TICKS_PER_SECOND;
use crate::games::common::jingles;
use crate::games::stages::{self, StageId};
use crate::graphics::character::{Face, Pose};
use crate::graphics::palette::*;
use crate::graphics::widgets::{HEADING, HINTS_TOP, TEXT};
use crate::graphics::{Canvas, MIDDLE, Outfit, Pen, SIZE, at, label, wave};
use crate::menu::Io;
use crate::random::scatter;

/// How many bosses a tour has. Each has a scene, and then comes the finale.
pub const BOSSES: usize = 4;
const SCENE_TICKS: i32 = 3 * TICKS_PER_SECOND as i32;
const FINALE_AT: i32 = BOSSES as i32 * SCENE_TICKS;
/// A scene cannot be hurried for this long, so that a quick second tap skips nothing.
const GUARD_TICKS: i32 = 30;
const GROUND_TOP: i32 = 150;
const WORDS_TOP: i32 = 172;
/// The pixels from one marcher to the next.
const SPACING: i32 = 44;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TourEnding {
    /// The tour's last stage.
    pub last: StageId,
    ticks: i32,
    #[serde(skip)]
    bosses: [(StageId, Option<Outfit>); BOSSES],
}

impl TourEnding {
    /// `buffer` is room to unpack each boss's stage in.
    pub fn new(last: StageId, buffer: &mut Option<Stage>) -> Self {
        let mut bosses = [(last, None); BOSSES];
        for (boss, &id) in bosses.iter_mut().zip(last.set().iter().filter(|id| id.info().is_boss)) {
            id.unpack(buffer);
            *boss = (id, buffer.as_ref().and_then(stages::rival_outfit));
        }
        Self { last, ticks: 0, bosses }
    }

    /// Plays a tick, and returns whether the player has left.
    pub fn tick(&mut self, io: &mut Io<'_>) -> bool {
        self.ticks = (self.ticks + 1).min(1 << 20);
        if self.ticks == FINALE_AT + 1 {
            io.sound.play_jingle(&jingles::WIN);
        }
        let is_finale = self.ticks >= FINALE_AT;
        if self.scene().1 < if is_finale { 2 * GUARD_TICKS } else { GUARD_TICKS } {
            return false;
        }
        if !is_finale && io.confirmed() {
            self.ticks = (self.ticks / SCENE_TICKS + 1) * SCENE_TICKS;
        }
        io.backed_out() || (is_finale && io.confirmed())
    }

    /// The scene's index, which is [`BOSSES`] for the finale, and the ticks since it began.
    fn scene(&self) -> (usize, i32) {
        let index = (self.ticks / SCENE_TICKS).min(BOSSES as i32);
        (index as usize, self.ticks - index * SCENE_TICKS)
    }

    /// The stage whose place is on the screen. The finale is back where the tour began.
    pub fn stage_shown(&self) -> StageId {
        self.bosses[self.scene().0 % BOSSES].0
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, progress: &Progress) {
        let (scene, age) = self.scene();
        let is_finale = scene == BOSSES;
        let view = &mut canvas.above(WORDS_TOP - 8);
        let scroll = if is_finale { 0 } else { age };
        place_view::draw(view, &self.stage_shown().info().place, GROUND_TOP, scroll, self.ticks);
        if is_finale {
            draw_fireworks(view, age);
            view.text("The end", at(MIDDLE, 10), HEADING.outlined());
            self.draw_line_up(view, age);
        } else {
            self.draw_parade(view, scene, age);
        }
        canvas.rect(at(0, WORDS_TOP - 8), SIZE, SIZE, INK);
        let words = self.last.info().game.info().ending[scene];
        canvas.lines(words, at(MIDDLE, WORDS_TOP), TEXT.centred());
        if is_finale {
            let set = self.last.set();
            let stars = label!("★ {} of {}", stages::stars(set, &progress.goals), 3 * set.len());
            canvas.text(&stars, at(10, HINTS_TOP + 3), Pen::new(GOLD));
            canvas.key("A", at(SIZE - 10 - canvas.key_width("A"), HINTS_TOP));
        }
    }

    /// The hero walks up to this scene's boss, with the earlier bosses behind.
    fn draw_parade(&self, canvas: &mut Canvas<'_>, scene: usize, age: i32) {
        const BOSS_X: i32 = 208;
        let hero_x = (age * 3 / 2 + 10).min(BOSS_X - SPACING);
        let has_met = hero_x == BOSS_X - SPACING;
        for (index, &(_, outfit)) in self.bosses[..scene].iter().enumerate() {
            let x = hero_x - SPACING * (scene - index) as i32;
            draw_marcher(canvas, outfit, x, 1, age + 9 * index as i32, Face::Glad);
        }
        draw_marcher(canvas, None, hero_x, 1, age + 5, Face::Glad);
        let (hop, face) = if has_met { (age, Face::Glad) } else { (0, Face::Idle) };
        draw_marcher(canvas, self.bosses[scene].1, BOSS_X, -1, hop, face);
    }

    /// The hero stands on a podium, between the bosses.
    fn draw_line_up(&self, canvas: &mut Canvas<'_>, age: i32) {
        for (&(_, outfit), place) in self.bosses.iter().zip([-2, -1, 1, 2]) {
            let x = MIDDLE + place * (SPACING + 4);
            draw_marcher(canvas, outfit, x, -place.signum(), age + 7 * place, Face::Glad);
        }
        canvas.rect(at(MIDDLE - 22, GROUND_TOP - 20), 44, 26, INK);
        canvas.rect(at(MIDDLE - 20, GROUND_TOP - 18), 40, 22, GOLD);
        canvas.text("★", at(MIDDLE, GROUND_TOP - 13), Pen::new(EARTH).centred());
        draw_marcher(&mut canvas.raised(26), None, MIDDLE, 1, age, Face::Glad);
    }
}

/// Draws a hopping boss or, with no `outfit`, the hero.
fn draw_marcher(
    canvas: &mut Canvas<'_>,
    outfit: Option<Outfit>,
    x: i32,
    facing: i32,
    phase: i32,
    face: Face,
) {
    Pose { outfit, scale: 2, ..Pose::standing(usize::from(outfit.is_some()), facing, face) }
        .draw(canvas, at(x, GROUND_TOP + 4 - wave(phase * 2, 8).abs()));
}

fn draw_fireworks(canvas: &mut Canvas<'_>, ticks: i32) {
    const SPARKS: i32 = 12;
    for rocket in 0..3 {
        let time = ticks + 21 * rocket;
        let age = time & 63;
        let bits = (scatter((4 * (time >> 6) + rocket) as u32) >> 1) as i32;
        let centre = at(30 + 60 * rocket + (bits & 63), 44 + (bits >> 8 & 31) + age * age / 256);
        let radius = 34 - (63 - age).pow(2) / 128;
        let colour = [RED, GOLD, VIOLET, WHITE][(bits >> 16 & 3) as usize];
        for spark in 0..SPARKS {
            let turn = spark * 64 / SPARKS;
            let position = centre + at(wave(turn, radius), wave(turn + 16, radius));
            canvas.dot(position, 4 - age / 20, colour);
        }
    }
}
