//! Visual effects: flashes, debris, smoke, ghosts and the numbers that float up.

use heapless::Vec;

use super::art::GHOST;
use super::camera::BattleViewport;
use crate::games::artillery::rules::{
    ArtilleryEvent, ArtilleryEvents, Battle, Prize, Spot, TeamPlayer, spot,
};
use crate::games::common::floating_text::FloatingTexts;
use crate::games::common::layout::Layout;
use crate::graphics::character::LIVERIES;
use crate::graphics::palette::*;
use crate::graphics::particles::{Burst, ParticleKind, Particles};
use crate::graphics::{Canvas, Colour, Pen, Point, at, label, wave};

/// The most marks at once. A further one replaces the oldest.
const MAX_MARKS: usize = 20;
const FLASH_TICKS: i32 = 14;
const GHOST_TICKS: i32 = 64;
/// Floating text starts this far above its anchor, clear of a fighter's health.
const TEXT_HEIGHT: i32 = 38;
/// The damage to fighters within this many pixels of each other is added up into one number.
const HEAP_REACH: i32 = 48;

#[derive(Clone, Copy)]
enum MarkKind {
    Flash {
        radius: i32,
    },
    /// A ring that closes from this radius, or opens to it if it is below zero.
    Ripple {
        radius: i32,
        colour: Colour,
    },
    Ghost {
        team: usize,
    },
}

/// What floating text rises from.
#[derive(Clone, Copy, PartialEq)]
enum Anchor {
    /// The text follows this fighter, however far that is thrown.
    Fighter(usize),
    Spot(Spot),
}

/// A short animation at a point in the world.
#[derive(Clone, Copy)]
struct Mark {
    mark_kind: MarkKind,
    at: Spot,
    age: i32,
}

pub struct ArtilleryEffects {
    particles: Particles,
    marks: Vec<Mark, MAX_MARKS>,
    texts: FloatingTexts<Anchor, 10>,
}

impl ArtilleryEffects {
    pub fn new() -> Self {
        Self { particles: Particles::new(), marks: Vec::new(), texts: FloatingTexts::default() }
    }

    fn mark(&mut self, mark_kind: MarkKind, at: Spot) {
        if self.marks.is_full() {
            self.marks.remove(0);
        }
        _ = self.marks.push(Mark { mark_kind, at, age: 0 });
    }

    /// Shows health that a fighter has gained or lost, added to that of team-mates close by.
    pub fn show_change(&mut self, battle: &Battle, index: usize, amount: i32) {
        let pen = Pen::new(if amount < 0 { GOLD } else { LIME });
        let fighters = &battle.world.fighters;
        let is_near = |anchor| {
            matches!(anchor, Anchor::Fighter(other)
                if fighters[other].team == fighters[index].team
                    && fighters[other].feet.is_within(HEAP_REACH, fighters[index].feet))
        };
        self.texts.show_change(amount, pen, Anchor::Fighter(index), is_near);
    }

    /// Advances the floating text. Call it once the camera has moved.
    pub fn place_text(&mut self, battle: &Battle, viewport: BattleViewport, layout: &mut Layout) {
        self.texts.tick(layout, |anchor| {
            let from = match anchor {
                Anchor::Fighter(index) => battle.world.fighters[index].middle(),
                Anchor::Spot(spot) => spot,
            };
            viewport.to_screen(from) - at(0, TEXT_HEIGHT)
        });
    }

    fn emit(
        &mut self,
        from: Spot,
        kind: ParticleKind,
        [count, speed, life]: [i32; 3],
        colours: &[Colour],
    ) {
        self.particles.burst(at(from.x, -from.y), Burst { kind, count, speed, life, colours });
    }

    pub fn tick(&mut self, battle: &Battle, events: &ArtilleryEvents, ticks: i32) {
        self.particles.tick();
        self.marks.retain_mut(|mark| {
            mark.age += 1;
            mark.age
                < if matches!(mark.mark_kind, MarkKind::Ghost { .. }) {
                    GHOST_TICKS
                } else {
                    FLASH_TICKS
                }
        });
        events.iter().for_each(|event| self.react(event, battle));
        if ticks % 2 == 0 && battle.world.shots.len() < 4 {
            for shot in &battle.world.shots {
                if let Some(smoke) = shot.missile.smoke {
                    self.emit(
                        shot.at,
                        ParticleKind::Smoke,
                        [1, smoke.speed, smoke.ticks],
                        smoke.colours,
                    );
                }
            }
        }
        if ticks % 24 == 0
            && let Some(winner) = battle.winner()
        {
            self.emit(
                winner.middle() + spot(0, 20),
                ParticleKind::Confetti,
                [14, 36, 120],
                &[GOLD, WHITE, LIME, ROSE, SKY],
            );
        }
    }

    fn react(&mut self, event: &ArtilleryEvent, battle: &Battle) {
        let theme = battle.landscape.info().theme;
        let earth = [theme.soil[0], theme.soil[1], theme.soil[2], theme.turf[1]];
        match *event {
            ArtilleryEvent::Blast { at, radius } => {
                self.mark(MarkKind::Flash { radius }, at);
                self.emit(
                    at,
                    ParticleKind::Smoke,
                    [radius / 3, radius * 2, 44],
                    &[MIST, STONE, WHITE],
                );
                self.emit(at, ParticleKind::Debris, [radius * 3 / 4, 20 + radius, 50], &earth);
                self.emit(at, ParticleKind::Debris, [4, 60, 22], &[GOLD, ORANGE]);
            }
            ArtilleryEvent::Bored { at, .. } => {
                self.emit(at, ParticleKind::Debris, [1, 22, 22], &earth)
            }
            ArtilleryEvent::Built { at, radius } => {
                self.emit(at, ParticleKind::Smoke, [16, radius * 3, 36], &earth[..3])
            }
            ArtilleryEvent::Scattered(at) => {
                self.emit(at, ParticleKind::Smoke, [6, 24, 16], &[WHITE, CREAM])
            }
            ArtilleryEvent::Whacked(at) => {
                self.mark(MarkKind::Ripple { radius: -20, colour: WHITE }, at);
                self.emit(at, ParticleKind::Debris, [8, 50, 16], &[WHITE, GOLD]);
            }
            ArtilleryEvent::Pulled { at, reach } => {
                self.mark(MarkKind::Ripple { radius: reach, colour: ROSE }, at)
            }
            ArtilleryEvent::Healed(at) => {
                self.mark(MarkKind::Ripple { radius: -30, colour: MINT }, at);
                self.emit(at, ParticleKind::Confetti, [10, 16, 40], &[MINT, WHITE]);
            }
            ArtilleryEvent::Teleported { from, to } => {
                self.mark(MarkKind::Ripple { radius: 24, colour: LILAC }, from);
                self.mark(MarkKind::Ripple { radius: -24, colour: LILAC }, to);
                self.emit(to, ParticleKind::Confetti, [12, 22, 36], &[LILAC, WHITE]);
            }
            ArtilleryEvent::Arrived(index) => self.mark(
                MarkKind::Ripple { radius: 60, colour: WHITE },
                battle.world.fighters[index].middle(),
            ),
            ArtilleryEvent::Splash(at) => {
                self.emit(at, ParticleKind::Debris, [16, 22, 36], &theme.water[..2])
            }
            ArtilleryEvent::Fired(_) if battle.fighter().weapon.info().launch.is_charged() => {
                let ahead = battle.fighter().middle() + spot(10 * battle.fighter().facing, 6);
                self.emit(ahead, ParticleKind::Smoke, [5, 18, 22], &[WHITE, CREAM])
            }
            ArtilleryEvent::Landed(index) => self.emit(
                battle.world.fighters[index].feet,
                ParticleKind::Smoke,
                [3, 14, 12],
                &[CREAM],
            ),
            ArtilleryEvent::Drowned(index) | ArtilleryEvent::Defeated(index) => {
                let fighter = &battle.world.fighters[index];
                let colours = if matches!(event, ArtilleryEvent::Drowned(_)) {
                    &theme.water
                } else {
                    &LIVERIES[fighter.team].tint
                };
                if battle.teams[fighter.team].player == TeamPlayer::Targets {
                    self.emit(
                        fighter.middle(),
                        ParticleKind::Debris,
                        [20, 28, 44],
                        &[RED, WHITE, GOLD],
                    );
                } else {
                    self.emit(fighter.middle(), ParticleKind::Debris, [20, 28, 44], colours);
                    self.mark(MarkKind::Ghost { team: fighter.team }, fighter.middle());
                }
            }
            ArtilleryEvent::Collected { at, prize } => {
                if let Prize::Round(weapon) = prize {
                    let text = label!("+1 {}", weapon.info().name);
                    self.texts.show(text, Pen::new(WHITE), Anchor::Spot(at));
                }
                self.emit(at, ParticleKind::Debris, [8, 24, 30], &[SAND, CLAY]);
            }
            _ => {}
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, viewport: BattleViewport) {
        self.particles.draw_shrunk(canvas, viewport.to_screen(spot(0, 0)), viewport.inverse_scale);
        for &Mark { mark_kind, at: spot, age } in &self.marks {
            let centre = viewport.to_screen(spot);
            match mark_kind {
                MarkKind::Flash { radius } => {
                    draw_flash(canvas, centre, viewport.screen_length(radius), age)
                }
                MarkKind::Ripple { radius, colour } => {
                    let share = if radius < 0 { age + 1 } else { FLASH_TICKS - age };
                    let radius = viewport.screen_length(radius.abs()) * share / FLASH_TICKS;
                    canvas.ring(centre, radius, radius - 2, colour);
                }
                MarkKind::Ghost { team } => canvas.sprite(
                    &GHOST,
                    centre - at(7 + wave(age * 2, 3), 8 + age),
                    false,
                    &LIVERIES[team].tint,
                ),
            }
        }
        self.texts.draw(canvas);
    }
}

/// Draws a blast: a white ball that cools to red as it is hollowed out from within.
#[inline(never)]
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
