//! A set's stages along a path, with the goals of the one that the player stands on.

use serde::Serialize;

use super::progress::Progress;
use super::progress::bests::Best;
use super::round::Playable;
use super::{goals_card, place_view};
use crate::games::stages::{self, GoalsMet, StageId};
use crate::graphics::character::{Face, Pose};
use crate::graphics::palette::*;
use crate::graphics::sprites::console::LOCK;
use crate::graphics::widgets::{HINTS_TOP, QUIET, TEXT};
use crate::graphics::{Canvas, MARGIN, MIDDLE, Pen, SIZE, at, label, wave};
use crate::input::Button;
use crate::menu::{Io, LEFT_RIGHT};
use crate::sound;

/// The pixels from one stage to the next.
const SPACING: i32 = 46;
const GROUND_TOP: i32 = 88;
const CARD_TOP: i32 = 132;
/// Up and down move by this many stages.
const STRIDE: i32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Map {
    pub stage: StageId,
    /// How many pixels along the path the walker is. It eases to the chosen stage.
    #[serde(skip)]
    x: i32,
}

impl Map {
    pub fn at(stage: StageId) -> Self {
        Self { stage, x: x_of(stage) }
    }

    /// The map with `to` chosen, and the walker starting at `from`.
    pub fn walking(from: StageId, to: StageId) -> Self {
        Self { stage: to, x: x_of(from) }
    }

    /// Handles the buttons, and returns whether to play the chosen stage.
    pub fn tick(&mut self, met: &GoalsMet, io: &mut Io<'_>) -> bool {
        let set = self.stage.set();
        let mut position = io.cycle(self.stage.position(), set.len(), LEFT_RIGHT, 1);
        let leap = STRIDE * io.pad.slow_steps(Button::Up, Button::Down);
        if leap != 0 {
            position = position.saturating_add_signed(leap as isize).min(set.len() - 1);
            io.sound.play(&sound::MOVE);
        }
        self.stage = set[position];
        let gap = x_of(self.stage) - self.x;
        self.x += gap / 6 + gap.signum();
        if !self.stage.is_open(met) {
            io.take(Button::A, &sound::REFUSE);
        }
        io.confirmed()
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, progress: &Progress, ticks: i32) {
        let met = &progress.goals;
        if canvas.shows(0..CARD_TOP) {
            self.draw_path(&mut canvas.above(CARD_TOP), met, ticks);
        }
        canvas.rect(at(0, CARD_TOP), SIZE, 2, INK);
        canvas.rect(at(0, CARD_TOP + 2), SIZE, SIZE, NIGHT);
        if !canvas.shows(CARD_TOP..SIZE) {
            return;
        }
        canvas.text(self.stage.info().name, at(14, CARD_TOP + 7), Pen::new(GOLD));
        let best = progress.bests[self.stage.index()];
        if best != Best::NONE && canvas.shows(CARD_TOP + 6..CARD_TOP + 22) {
            let words = label!("Best {}", best.score.min(99_999));
            canvas.text(&words, at(SIZE - 10, CARD_TOP + 7), QUIET.right());
        }
        if self.stage.is_open(met) {
            let won = self.stage.goals(met);
            goals_card::draw(canvas, self.stage.info().goals, won, won, CARD_TOP + 28);
            let is_saved =
                progress.unfinished.holds(self.stage.info().game, Playable::Stage(self.stage));
            canvas
                .hints(&[("A", if is_saved { "Go on" } else { "Play" }), ("B", "Back")], HINTS_TOP);
        } else {
            let rule = "To open it, finish all but one\nof the stages before it.";
            canvas.lines(rule, at(MIDDLE, CARD_TOP + 36), QUIET.centred());
            canvas.hints(&[("B", "Back")], HINTS_TOP);
        }
    }

    fn draw_path(&self, canvas: &mut Canvas<'_>, met: &GoalsMet, ticks: i32) {
        let set = self.stage.set();
        let place = &set[((self.x + SPACING / 2) / SPACING) as usize].info().place;
        place_view::draw(canvas, place, GROUND_TOP, 2 * self.x, ticks);
        if canvas.shows(GROUND_TOP - 4..CARD_TOP) {
            for &stage in
                set.iter().filter(|&&stage| (x_of(stage) - self.x).abs() < MIDDLE + SPACING)
            {
                draw_stop(canvas, stage, MIDDLE + x_of(stage) - self.x, stage == self.stage, met);
            }
        }
        // The walker hops from each stop to the next.
        let gap = x_of(self.stage) - self.x;
        let along = self.x % SPACING;
        let (face, lift) =
            if gap == 0 { (Face::Idle, 0) } else { (Face::Flying, along * (SPACING - along) / 40) };
        let facing = if gap < 0 { -1 } else { 1 };
        Pose { scale: 2, squash: wave(ticks, 1).max(0), ..Pose::standing(0, facing, face) }
            .draw(canvas, at(MIDDLE, GROUND_TOP - 3 - lift));
        if canvas.shows(MARGIN..MARGIN + 18) {
            canvas.tag(place.name, at(0, MARGIN + 2), CREAM);
            let stars = label!("★ {} / {}", stages::stars(set, met), 3 * set.len());
            canvas.tag(&stars, at(SIZE, MARGIN + 2), GOLD);
        }
    }
}

fn x_of(stage: StageId) -> i32 {
    SPACING * stage.position() as i32
}

fn draw_stop(canvas: &mut Canvas<'_>, stage: StageId, x: i32, is_chosen: bool, met: &GoalsMet) {
    let won = stage.goals(met);
    if stage.next().is_some() {
        for step in [19, 24] {
            canvas.rect(at(x + step, GROUND_TOP + 10), 3, 3, INK);
        }
    }
    let fill = match (is_chosen, stage.info().is_boss) {
        (true, _) => GOLD,
        (false, true) => BRICK,
        (false, false) if won.has(0) => FOREST,
        (false, false) => SLATE,
    };
    canvas.rounded(at(x - 15, GROUND_TOP - 1), 30, 23, 6, INK);
    canvas.rounded(at(x - 14, GROUND_TOP), 28, 20, 5, fill);
    if !stage.is_open(met) {
        return canvas.icon(&LOCK, at(x, GROUND_TOP + 10));
    }
    let pen = if is_chosen { Pen::new(INK) } else { TEXT };
    canvas.world_text(&label!("{}", stage.position() + 1), at(x, GROUND_TOP + 5), pen.centred());
    if canvas.shows(GROUND_TOP + 25..CARD_TOP) {
        canvas.plate(at(x - 20, GROUND_TOP + 25), 40, 16);
        for goal in 0..3 {
            let pen = Pen::new(if won.has(goal) { GOLD } else { SLATE });
            canvas.world_text("★", at(x - 12 + 12 * goal as i32, GROUND_TOP + 27), pen.centred());
        }
    }
}
