//! Each fighter's health: a number where there is room for one, and otherwise a bar.

use super::camera::BattleViewport;
use super::figures::body_area;
use super::notices::team_ink;
use crate::games::artillery::rules::{
    ArtilleryEvent, ArtilleryEvents, Battle, BattlePhase, MAX_FIGHTERS,
};
use crate::games::common::layout::Layout;
use crate::graphics::palette::WHITE;
use crate::graphics::{Area, Canvas, MARGIN, Pen, SIZE, at, label, wave};

const HEIGHT: i32 = 15;
const BAR_WIDTH: i32 = 14;

#[derive(Clone, Copy, Default)]
enum TagForm {
    #[default]
    Hidden,
    /// A bar over the fighter's head.
    Bar,
    /// A number on a plate, whose left and top these are.
    Number(u8, u8),
}

#[derive(Clone, Copy, Default)]
struct Tag {
    /// The health that is shown, which counts towards the true health.
    health: i32,
    form: TagForm,
}

impl Tag {
    fn width(self) -> i32 {
        14 + 8 * (i32::from(self.health > 9) + i32::from(self.health > 99))
    }
}

pub struct Tags {
    tags: [Tag; MAX_FIGHTERS],
    /// The arrow over the fighter whose turn is being announced.
    pointer: Option<Area>,
}

impl Tags {
    pub fn new(battle: &Battle) -> Self {
        let mut tags = Self { tags: [Tag::default(); _], pointer: None };
        tags.count(battle, true);
        tags
    }

    pub fn tick(&mut self, battle: &Battle, events: &ArtilleryEvents) {
        self.count(battle, events.contains(&ArtilleryEvent::TurnBegan));
    }

    fn count(&mut self, battle: &Battle, at_once: bool) {
        for (tag, fighter) in self.tags.iter_mut().zip(&battle.world.fighters) {
            let behind = fighter.health - tag.health;
            tag.health += if at_once { behind } else { behind.signum() };
        }
    }

    /// Finds room for the numbers. They are for the close view, once all is still: in a blast they
    /// would be lost among the numbers that it throws up.
    #[inline(never)]
    pub fn place(&mut self, battle: &Battle, viewport: BattleViewport, layout: &mut Layout) {
        let fighters = &battle.world.fighters;
        let has_numbers = !viewport.is_far() && battle.phase != BattlePhase::Action;
        self.pointer = None;
        // The active fighter has the first choice.
        for index in (battle.active..fighters.len()).chain(0..battle.active) {
            let tag = &mut self.tags[index];
            let body = body_area(battle, index, viewport);
            let x = (body.left + body.right) / 2;
            if fighters[index].out || !(MARGIN..SIZE - MARGIN).contains(&x) {
                tag.form = TagForm::Hidden;
                continue;
            }
            tag.form = TagForm::Bar;
            let mut top = body.top - 6;
            if has_numbers {
                let width = tag.width();
                let (above, below) = (body.top - HEIGHT, body.bottom + 1);
                let back = -14 * fighters[index].facing;
                let places =
                    [(0, above), (back, above), (0, below), (-back, above)].map(|(dx, y)| {
                        let left = (x + dx - width / 2).clamp(MARGIN, SIZE - MARGIN - width);
                        Area::new(at(left, y), width, HEIGHT)
                    });
                if let Some(area) = layout.place(&places) {
                    tag.form = TagForm::Number(area.left as u8, area.top as u8);
                    top = top.min(area.top);
                }
            }
            if index == battle.active && matches!(battle.phase, BattlePhase::Intro(_)) {
                self.pointer = layout.place(&[Area::new(at(x - 6, top - 15), 12, 15)]);
            }
        }
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        battle: &Battle,
        viewport: BattleViewport,
        ticks: i32,
    ) {
        for (index, (tag, fighter)) in self.tags.iter().zip(&battle.world.fighters).enumerate() {
            match tag.form {
                TagForm::Hidden => {}
                TagForm::Bar => {
                    let y = viewport.to_screen(fighter.feet).y;
                    if canvas.shows(y - 26..y - 12) && !fighter.is_giant {
                        let body = body_area(battle, index, viewport);
                        let corner = at((body.left + body.right - BAR_WIDTH) / 2 - 1, body.top - 5);
                        let filled = ((tag.health + 6) / 7).max(2 * tag.health.min(1));
                        canvas.meter(corner, BAR_WIDTH, 2, filled, team_ink(battle, fighter.team));
                    }
                }
                TagForm::Number(left, top) => {
                    let corner = at(left.into(), top.into());
                    if canvas.shows(corner.y..corner.y + HEIGHT) {
                        let text =
                            if fighter.is_giant { label!("∞") } else { label!("{}", tag.health) };
                        let pen = Pen::new(team_ink(battle, fighter.team)).centred();
                        canvas.plate(corner, tag.width(), HEIGHT);
                        canvas.text(&text, corner + at(tag.width() / 2, 2), pen);
                    }
                }
            }
        }
        if let Some(area) = self.pointer {
            let place = at(area.left + 6, area.top + 2 + wave(ticks * 3, 2));
            canvas.world_text("▼", place, Pen::new(WHITE).outlined().centred());
        }
    }
}
