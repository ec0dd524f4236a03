//! What is only for show: flashes, debris, smoke, ghosts and the numbers that float up.

use heapless::Vec;

use super::art::GHOST;
use super::camera::Frame;
use crate::games::artillery::rules::{Battle, Event, Events, HEALING, Player, Prize, Spot, spot};
use crate::graphics::character::LIVERIES;
use crate::graphics::palette::*;
use crate::graphics::particles::{Burst, Kind, Particles};
use crate::graphics::{Canvas, Colour, MARGIN, Pen, Point, SIZE, at, label, wave};

/// When there are this many, the oldest goes.
const MAX_MARKS: usize = 20;
const FLASH_TICKS: i32 = 14;
const FLOAT_TICKS: i32 = 64;

#[derive(Clone, Copy)]
enum Look {
    Flash { radius: i32 },
    Damage { fighter: usize, amount: i32 },
    Prize(Prize),
    Ghost { team: usize },
}

#[derive(Clone, Copy)]
struct Mark {
    look: Look,
    at: Spot,
    age: i32,
}

pub struct Effects {
    particles: Particles,
    marks: Vec<Mark, MAX_MARKS>,
}

impl Effects {
    pub fn new() -> Self {
        Self { particles: Particles::new(), marks: Vec::new() }
    }

    fn mark(&mut self, look: Look, at: Spot) {
        if self.marks.is_full() {
            self.marks.remove(0);
        }
        _ = self.marks.push(Mark { look, at, age: 0 });
    }

    /// Blows in quick succession add up to one number, which is easier to read than a pile.
    pub fn show_damage(&mut self, fighter: usize, mut at: Spot, mut amount: i32) {
        self.marks.retain(|mark| match mark.look {
            Look::Damage { fighter: other, amount: earlier } if other == fighter => {
                amount += earlier;
                false
            }
            _ => true,
        });
        // Neighbours' numbers stack. Each rise passes one of them for good, so this ends.
        let is_in_the_way = |mark: &&Mark, at: Spot| {
            matches!(mark.look, Look::Damage { .. })
                && (mark.at.x - at.x).abs() < 28
                && (mark.at.y - at.y).abs() < Pen::LINE_HEIGHT
        };
        while let Some(other) = self.marks.iter().find(|mark| is_in_the_way(mark, at)) {
            at.y = other.at.y + Pen::LINE_HEIGHT;
        }
        self.mark(Look::Damage { fighter, amount }, at);
    }

    fn throw(
        &mut self,
        from: Spot,
        kind: Kind,
        [count, speed, life]: [i32; 3],
        colours: &[Colour],
    ) {
        self.particles.burst(at(from.x, -from.y), Burst { kind, count, speed, life, colours });
    }

    pub fn tick(&mut self, battle: &Battle, events: &Events, ticks: i32) {
        self.particles.tick();
        self.marks.retain_mut(|mark| {
            mark.age += 1;
            mark.age
                < if matches!(mark.look, Look::Flash { .. }) { FLASH_TICKS } else { FLOAT_TICKS }
        });
        events.iter().for_each(|event| self.react(event, battle));
        if ticks % 2 == 0 {
            for shot in &battle.world.shots {
                if let Some(smoke) = shot.missile.smoke {
                    self.throw(shot.at, Kind::Smoke, [1, smoke.speed, smoke.ticks], smoke.colours);
                }
            }
        }
        if ticks % 24 == 0
            && let Some(winner) = battle.winner()
        {
            self.throw(
                winner.middle() + spot(0, 20),
                Kind::Confetti,
                [14, 36, 120],
                &[GOLD, WHITE, LIME, ROSE, SKY],
            );
        }
    }

    fn react(&mut self, event: &Event, battle: &Battle) {
        let theme = battle.landscape.info().theme;
        let earth = [theme.soil[0], theme.soil[1], theme.soil[2], theme.turf[1]];
        match *event {
            Event::Blast { at, radius } => {
                self.mark(Look::Flash { radius }, at);
                self.throw(at, Kind::Smoke, [radius / 3, radius * 2, 44], &[MIST, STONE, WHITE]);
                self.throw(at, Kind::Debris, [radius * 3 / 4, 20 + radius, 50], &earth);
                self.throw(at, Kind::Debris, [4, 60, 22], &[GOLD, ORANGE]);
            }
            Event::Bored { at, .. } => self.throw(at, Kind::Debris, [1, 22, 22], &earth),
            Event::Built { at, radius } => {
                self.throw(at, Kind::Smoke, [16, radius * 3, 36], &earth[..3])
            }
            Event::Splash(at) => self.throw(at, Kind::Debris, [16, 22, 36], &theme.water[..2]),
            Event::Fired(_) => {
                self.throw(battle.fighter().middle(), Kind::Smoke, [5, 18, 22], &[WHITE, CREAM])
            }
            Event::Landed(index) => {
                self.throw(battle.world.fighters[index].feet, Kind::Smoke, [3, 14, 12], &[CREAM])
            }
            Event::Drowned(index) | Event::Defeated(index) => {
                let fighter = &battle.world.fighters[index];
                let colours = if matches!(event, Event::Drowned(_)) {
                    &theme.water
                } else {
                    &LIVERIES[fighter.team].tint
                };
                if battle.teams[fighter.team].player == Player::Targets {
                    self.throw(fighter.middle(), Kind::Debris, [20, 28, 44], &[RED, WHITE, GOLD]);
                } else {
                    self.throw(fighter.middle(), Kind::Debris, [20, 28, 44], colours);
                    self.mark(Look::Ghost { team: fighter.team }, fighter.middle());
                }
            }
            Event::Collected { at, prize } => {
                self.mark(Look::Prize(prize), at);
                self.throw(at, Kind::Debris, [8, 24, 30], &[SAND, CLAY]);
            }
            _ => {}
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, frame: Frame) {
        self.particles.draw(canvas, frame.place(spot(0, 0)));
        for &Mark { look, at: spot, age } in &self.marks {
            let centre = frame.place(spot);
            // Quick at first, and then hanging, to be read.
            let risen = centre - at(0, 36 + (age * 2).min(12 + age / 4));
            let mut float = |text: &str, pen: Pen| {
                let half = pen.width(text) / 2 + MARGIN;
                if (-20..SIZE + 20).contains(&risen.x) {
                    canvas.text(
                        text,
                        at(risen.x.clamp(half, SIZE - half), risen.y),
                        pen.outlined().centred(),
                    );
                }
            };
            match look {
                Look::Damage { amount, .. } => float(&label!("-{amount}"), Pen::new(GOLD)),
                Look::Prize(Prize::Health) => float(&label!("+{HEALING} health"), Pen::new(LIME)),
                Look::Prize(Prize::Round(weapon)) => {
                    float(&label!("+1 {}", weapon.info().name), Pen::new(WHITE))
                }
                Look::Flash { radius } => draw_flash(canvas, centre, radius, age),
                Look::Ghost { team } => {
                    canvas.sprite(
                        &GHOST,
                        centre - at(7 + wave(age * 2, 3), 8 + age),
                        false,
                        &LIVERIES[team].tint,
                    );
                }
            }
        }
    }
}

/// A white ball that cools to red as it is hollowed out from within.
fn draw_flash(canvas: &mut Canvas<'_>, centre: Point, radius: i32, age: i32) {
    let outer = radius + (age - 2).min(3);
    match age {
        0..=1 => canvas.disc(centre, outer, WHITE),
        2..=4 => {
            canvas.ring(centre, outer, outer - 5, ORANGE);
            canvas.ring(centre, outer - 5, outer / 2, GOLD);
            canvas.disc(centre, outer / 2, WHITE);
        }
        _ => {
            let inner = outer * (age - 3) / (FLASH_TICKS - 3);
            canvas.ring(centre, outer, inner, if age < 10 { ORANGE } else { RED });
            canvas.ring(centre, (2 * inner + outer) / 3, inner, GOLD);
        }
    }
}
