//! What stands on the range, laid out once a tick and drawn from the furthest to the nearest.

use heapless::Vec;

use super::camera::{ArcheryCamera, pixel};
use super::ground::{GroundView, gust_edges};
use super::things::ProjectedThing;
use super::weather::{draw_flag, draw_gust, draw_tuft};
use crate::ballistics::Vec3;
use crate::games::archery::content::{Role, VenueInfo};
use crate::games::archery::rules::{ArcheryRound, FOCAL, Field, HAND, MAX_THINGS};
use crate::graphics::palette::*;
use crate::graphics::scenery::draw_leaves;
use crate::graphics::{Area, Canvas, Point, SIZE, at};

/// Where the trees stand, in metres down the range and to the right.
const TREES: [(f32, f32); 7] = [
    (135.0, -6.2),
    (120.0, 4.4),
    (105.0, 7.2),
    (88.0, -5.8),
    (72.0, 5.0),
    (64.0, -4.9),
    (58.0, 4.9),
];
const TREE_HEIGHT: f32 = 1.9;
const TUFTS: [(f32, f32); 12] = [
    (52.0, 2.0),
    (46.0, -1.6),
    (41.0, 2.9),
    (37.0, -2.6),
    (33.0, 1.1),
    (29.0, -1.0),
    (26.0, 1.9),
    (24.0, -1.7),
    (22.0, 0.9),
    (20.0, -0.8),
    (19.0, 1.35),
    (18.0, -1.25),
];
/// Nothing is drawn at more pixels a metre than this. It would only hide the rest, and cost a
/// frame.
const LARGEST_SCALE: f32 = 250.0;

enum SceneItem {
    Tree {
        foot: Point,
        height: i32,
    },
    /// A flag, whose `wind` is in tenths of a metre a second.
    Flag {
        top: Point,
        foot: i32,
        length: i32,
        wind: i32,
    },
    Thing(ProjectedThing),
}

/// The view down the range, projected to the screen.
#[derive(Default)]
pub struct ArcheryScene {
    ground: GroundView,
    /// The items, furthest first, each with its distance in decimetres.
    items: Vec<(i32, SceneItem), { TREES.len() + 3 + MAX_THINGS }>,
    /// Each tuft of grass: its root, its height and the wind there.
    tufts: Vec<(Point, i32, i32), { TUFTS.len() }>,
    /// The columns that a gust covers at the targets, and its direction.
    gust: Option<([i32; 2], i32)>,
    is_dark: bool,
}

impl ArcheryScene {
    /// Projects the round's field for this tick. `ages` is how many ticks ago each thing was hit.
    pub fn set(
        &mut self,
        round: &ArcheryRound,
        camera: &ArcheryCamera,
        ages: &[Option<i32>; MAX_THINGS],
    ) {
        let field = &round.field;
        let distance = field.lane.distance;
        let time = field.time();
        let wind_at = |position: Vec3| (field.wind.at(position, time).z * 10.0) as i32;
        self.ground.set(field, round.venue().info(), camera);
        self.is_dark = field.is_dark();
        self.items.clear();
        self.tufts.clear();
        for (x, z) in TREES {
            if let Some((foot, scale @ ..36.0)) = camera.project(Vec3::new(x, 0.0, z)) {
                self.add(x, SceneItem::Tree { foot, height: (TREE_HEIGHT * scale) as i32 });
            }
        }
        for (x, z) in TUFTS {
            let root = Vec3::new(x, 0.0, z);
            if let Some((position, scale @ ..LARGEST_SCALE)) = camera.project(root) {
                _ = self.tufts.push((position, (0.14 * scale) as i32, wind_at(root)));
            }
        }
        // One flag is at the archer's shoulder, and two are by the targets.
        let beside = |x: f32, pixels: f32| Vec3::new(x, 2.3, pixels * x / FOCAL);
        let near = Vec3::new(11.0, 1.9, -0.8);
        for top in [beside(distance + 14.0, -72.0), beside(distance + 5.0, 88.0), near] {
            if let Some((position, scale @ ..LARGEST_SCALE)) = camera.project(top) {
                let foot = position.y + (top.y * scale) as i32;
                let wind =
                    wind_at(if top == near { HAND + Vec3::new(0.0, 0.0, top.z) } else { top });
                self.add(
                    top.x,
                    SceneItem::Flag {
                        top: position,
                        foot,
                        length: ((0.6 * scale) as i32).clamp(12, 30),
                        wind,
                    },
                );
            }
        }
        for (index, thing) in field.things.iter().enumerate() {
            if camera.scale(thing.home().x) < LARGEST_SCALE
                && let Some(projected) = ProjectedThing::new(round, index, camera, ages[index])
            {
                // A friend's cap must not hide the apple on it.
                let behind = if thing.role == Role::Friend { 0.2 } else { 0.0 };
                self.add(thing.home().x + behind, SceneItem::Thing(projected));
            }
        }
        self.gust = gust_columns(field, camera);
    }

    fn add(&mut self, x: f32, item: SceneItem) {
        let away = (x * 10.0) as i32;
        _ = self.items.insert(self.items.partition_point(|other| other.0 >= away), (away, item));
    }

    /// Where a thing is on the screen.
    pub fn projected(&self, index: usize) -> Option<&ProjectedThing> {
        self.things().find(|projected| projected.index == index)
    }

    fn things(&self) -> impl Iterator<Item = &ProjectedThing> {
        self.items.iter().filter_map(|(_, item)| match item {
            SceneItem::Thing(projected) => Some(projected),
            _ => None,
        })
    }

    /// The areas of the things that are still standing, and can be seen.
    pub fn subjects(&self) -> impl Iterator<Item = Area> {
        self.things().filter_map(ProjectedThing::area)
    }

    /// Draws the things themselves. [`draw`](Self::draw) has drawn what holds them up.
    #[inline(never)]
    pub fn draw_things(&self, canvas: &mut Canvas<'_>, ticks: i32) {
        self.things().for_each(|projected| projected.draw(canvas, self.is_dark, ticks));
    }

    #[inline(never)]
    pub fn draw(&self, canvas: &mut Canvas<'_>, venue: &VenueInfo, drift: i32, ticks: i32) {
        self.ground.draw(canvas, venue, drift, ticks);
        for &(root, height, wind) in &self.tufts {
            if canvas.shows(root.y - height..root.y + 1) {
                let colour = if venue.is_night { FOREST } else { venue.ground[2] };
                draw_tuft(canvas, root, height, wind, colour, ticks);
            }
        }
        for (_, item) in &self.items {
            match *item {
                SceneItem::Tree { foot, height } if canvas.shows(foot.y - height..foot.y) => {
                    let size = at(height * 3 / 4, height);
                    canvas.stretched(
                        venue.tree,
                        foot - at(size.x / 2, height),
                        size,
                        foot.x > SIZE / 2,
                        &[WHITE; 3],
                    );
                }
                SceneItem::Tree { .. } => {}
                SceneItem::Flag { top, foot, length, wind } => {
                    draw_flag(canvas, top, foot, length, wind, ticks)
                }
                SceneItem::Thing(ref projected) => {
                    projected.draw_support(canvas, self.is_dark, ticks)
                }
            }
        }
        draw_leaves(canvas, venue.leaves, at(0, 0), drift, ticks);
        if let Some((columns, direction)) = self.gust {
            draw_gust(canvas, columns, direction, venue.leaves, ticks);
        }
    }
}

fn gust_columns(field: &Field, camera: &ArcheryCamera) -> Option<([i32; 2], i32)> {
    let (edges, direction) = gust_edges(field)?;
    // A little beyond the targets, so that it is seen in good time.
    let x = field.lane.distance.max(45.0);
    Some((
        edges.map(|z| pixel(camera.position(Vec3::new(x, 0.0, z), camera.scale(x))).x),
        direction,
    ))
}
