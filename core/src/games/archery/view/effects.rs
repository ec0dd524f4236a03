//! The arrow in the air, and the particles and text where it lands.

use heapless::Deque;

use super::bow::draw_arrow;
use super::camera::{ArcheryCamera, is_chasing};
use super::close_up::describe_offset;
use super::scene::ArcheryScene;
use crate::ballistics::Vec3;
use crate::games::archery::content::{Reaction, ThingKind};
use crate::games::archery::rules::{ArcheryEvent, ArcheryPhase, ArcheryRound, Stop};
use crate::games::common::floating_text::FloatingTexts;
use crate::games::common::layout::Layout;
use crate::graphics::character::LIVERIES;
use crate::graphics::palette::*;
use crate::graphics::particles::{Burst, ParticleKind, Particles};
use crate::graphics::widgets::tag_area;
use crate::graphics::{Area, Canvas, Colour, Label, MIDDLE, Pen, Point, SIZE, at, label};

const MISS_LABEL_TICKS: i32 = 100;

/// The cross that marks where a miss went by, with a label that says by how much.
struct MissMark {
    text: Label,
    position: Point,
    /// Where the label is, while it is shown and has room.
    label_area: Option<Area>,
    age: i32,
}

pub struct ArcheryEffects {
    pub particles: Particles,
    /// The arrow on the screen: its head, its nock and the size of its feathers.
    arrow: Option<(Point, Point, i32)>,
    trail: Deque<Vec3, 6>,
    dots: heapless::Vec<Point, 6>,
    texts: FloatingTexts<Point, 3>,
    /// The last miss stays marked until the next arrow, to be corrected from.
    miss: Option<MissMark>,
}

impl ArcheryEffects {
    pub fn new() -> Self {
        Self {
            particles: Particles::new(),
            arrow: None,
            trail: Deque::new(),
            dots: heapless::Vec::new(),
            texts: FloatingTexts::default(),
            miss: None,
        }
    }

    /// Removes the particles, text and miss mark, which would be out of place after a camera cut.
    pub fn clear(&mut self) {
        self.particles.clear();
        self.texts.clear();
        self.miss = None;
    }

    pub fn tick(
        &mut self,
        round: &ArcheryRound,
        camera: &ArcheryCamera,
        scene: &ArcheryScene,
        sight: Point,
        ticks: i32,
    ) {
        self.particles.tick();
        if let Some(miss) = &mut self.miss {
            miss.age = (miss.age + 1).min(MISS_LABEL_TICKS);
        }
        self.follow_arrow(round, camera, ticks);
        for &event in &round.events {
            match event {
                ArcheryEvent::Loosed => {
                    self.miss = None;
                    self.show_release(round, sight);
                }
                ArcheryEvent::Struck { thing, points, is_bull } if !round.format.has_close_up() => {
                    if let Some(projected) = scene.projected(thing) {
                        self.show_hit(
                            round.field.things[thing].prop.kind,
                            projected.centre,
                            projected.half,
                            points,
                            is_bull,
                        );
                    }
                }
                ArcheryEvent::Landed { is_hit: false } if !round.format.has_close_up() => {
                    self.mark_miss(round)
                }
                ArcheryEvent::Taken(thing) => {
                    if let Some(projected) = scene.projected(thing) {
                        self.show_text(label!("Mine!"), projected.centre, LIVERIES[1].ink);
                    }
                }
                ArcheryEvent::Escaped => self.show_text(label!("Got away!"), at(MIDDLE, 80), PEACH),
                ArcheryEvent::OutOfTime => {
                    self.show_text(label!("Too slow!"), at(MIDDLE, 80), PEACH)
                }
                _ => {}
            }
        }
    }

    /// Finds room for the label of a miss, and for the floating text.
    pub fn place_text(&mut self, layout: &mut Layout) {
        if let Some(miss) = &mut self.miss {
            layout.take(Area::around(miss.position, at(6, 6)));
            let places = [-24, 16, -42, 34, 52, 70]
                .map(|down| tag_area(&miss.text, miss.position + at(0, down)));
            miss.label_area =
                (miss.age < MISS_LABEL_TICKS).then(|| layout.place(&places)).flatten();
        }
        self.texts.tick(layout, |position| position);
    }

    /// Says at once that a person's release was early or late.
    fn show_release(&mut self, round: &ArcheryRound, sight: Point) {
        let word = match round.release.error_ms {
            _ if round.cpu().is_some() => return,
            0 => return,
            ..0 => "Early",
            _ => "Late",
        };
        self.show_text(label!("{word}"), sight - at(0, 30), PEACH);
    }

    fn follow_arrow(&mut self, round: &ArcheryRound, camera: &ArcheryCamera, ticks: i32) {
        let field = &round.field;
        self.arrow = None;
        self.dots.clear();
        let (Some(arrow), false) = (round.arrows.last(), field.lane.is_lob()) else {
            return self.trail.clear();
        };
        let is_flying = field.time() < arrow.lands_at;
        if !is_flying
            && (arrow.stop == Stop::Beyond || matches!(round.phase, ArcheryPhase::Review(38..)))
        {
            return;
        }
        let mut head = field.lane.levelled(arrow.at(field.time()).position);
        // The arrow is drawn as leaving the bow, which is below the eye.
        if !is_chasing(round) {
            head.y -= 0.5 * (1.0 - head.x / field.lane.distance * 2.0).max(0.0);
        }
        let Some((point, scale)) = camera.project(head) else { return };
        // From straight behind, the arrow would be a dot, so its tail is swung towards the bow.
        let length = (scale as i32).min(150);
        let quiver = if is_flying { 0 } else { crate::graphics::wave(ticks * 14, 1) };
        self.arrow =
            Some((point, point + at(length / 8 + quiver, 2 + length / 4), 2 + length / 22));
        if is_flying && ticks & 1 == 0 {
            if self.trail.is_full() {
                self.trail.pop_front();
            }
            _ = self.trail.push_back(head);
        } else if !is_flying {
            self.trail.pop_front();
        }
        self.dots
            .extend(self.trail.iter().filter_map(|&position| Some(camera.project(position)?.0)));
    }

    fn show_text(&mut self, text: Label, position: Point, colour: Colour) {
        self.texts.show(text, Pen::new(colour), at(position.x.clamp(0, SIZE), position.y.min(190)));
    }

    fn show_hit(
        &mut self,
        kind: ThingKind,
        centre: Point,
        half: Point,
        points: u32,
        is_bull: bool,
    ) {
        let info = kind.info();
        let (style, count) = match info.reaction {
            Reaction::Dust | Reaction::Rise => (ParticleKind::Smoke, 18),
            Reaction::Pop | Reaction::Light => (ParticleKind::Confetti, 16),
            Reaction::Shake | Reaction::Ring | Reaction::Topple => (ParticleKind::Debris, 6),
            Reaction::Split | Reaction::Remains | Reaction::Blast => (ParticleKind::Debris, 18),
        };
        let speed = 16 + half.x.min(30);
        self.particles
            .burst(centre, Burst { kind: style, count, speed, life: 44, colours: info.debris });
        let word = if is_bull { "★" } else { "" };
        let text = if points > 0 {
            label!("{word}{} +{points}", info.word)
        } else {
            label!("{}", info.word)
        };
        self.show_text(
            text,
            centre - at(0, half.y.min(40) + 20),
            if is_bull { GOLD } else { WHITE },
        );
    }

    fn mark_miss(&mut self, round: &ArcheryRound) {
        let field = &round.field;
        let Some(arrow) = round.arrows.last() else { return };
        // An arrow that hit something has already had that thing's effect.
        if !arrow.contacts.is_empty() {
            return;
        }
        let (time, text) = match arrow.nearest {
            Some(nearest) => (nearest.time, describe_offset(nearest.offset, false)),
            None if arrow.stop == Stop::Ground && round.release.error_ms < 0 => {
                (arrow.lands_at, label!("Hold longer"))
            }
            None if arrow.stop == Stop::Ground => (arrow.lands_at, label!("Short")),
            None => (arrow.lands_at, label!("Too late")),
        };
        let position = ArcheryCamera::WIDE
            .sight(field.lane.sight_on(field.lane.levelled(arrow.at(time).position)));
        let position = at(position.x.clamp(10, SIZE - 10), position.y.clamp(36, 200));
        if arrow.stop == Stop::Ground {
            let colours = &round.venue().info().ground;
            self.particles.burst(
                position,
                Burst { kind: ParticleKind::Debris, count: 8, speed: 14, life: 24, colours },
            );
        }
        self.miss = Some(MissMark { text, position, label_area: None, age: 0 });
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, archer: usize) {
        for &dot in &self.dots {
            canvas.dot(dot, 2, WHITE);
        }
        if let Some((head, nock, vane)) = self.arrow {
            draw_arrow(canvas, head, nock, vane, LIVERIES[archer].tint[1]);
        }
        self.particles.draw(canvas, at(0, 0));
        if let Some(MissMark { text, position, label_area, .. }) = &self.miss {
            for (width, colour) in [(4, INK), (2, PEACH)] {
                canvas.stroke(*position - at(4, 4), *position + at(4, 4), width, colour);
                canvas.stroke(*position - at(4, -4), *position + at(4, -4), width, colour);
            }
            if let Some(area) = label_area {
                canvas.tag_in(*area, text, PEACH);
            }
        }
        self.texts.draw(canvas);
    }
}
