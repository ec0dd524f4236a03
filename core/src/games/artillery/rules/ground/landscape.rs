//! Generating a landscape's ground from a seed.
//!
//! On a mirrored landscape the broad shape, the hills and the starting places are the same to left and right, so that
//! neither side has the better ground. Only the detail and the caves differ.

use heapless::Vec;

use crate::games::artillery::content::{Disc, Features, GroundShape, Hills, Noise, Site};
use crate::games::artillery::rules::{Ground, HALF_WIDTH, HEIGHT, Landscape, MAX_FIGHTERS, spot};
use crate::random::Random;

/// The water's height at the start.
pub const SEA_LEVEL: i32 = 22;
/// The polyline has a point every so many pixels.
const SPACING: i32 = 8;
const POINTS_EACH_SIDE: i32 = HALF_WIDTH / SPACING + 1;
/// From here outwards the land slopes into the sea.
const SHORE: i32 = 312;
/// The lowest height at which a fighter starts. One crater there does not reach the water.
const LOWEST_START: i32 = SEA_LEVEL + 36;

impl Landscape {
    fn height(self, noise: &Noise, x: i32) -> i32 {
        let inland = (self.info().height)(noise, x);
        inland - inland * (x.abs() - SHORE).max(0).pow(2) / (HALF_WIDTH - SHORE).pow(2)
    }

    /// Shapes `ground`, with a dry, level place at each of `starts`.
    pub fn generate(self, ground: &mut Ground, starts: &[i32], random: &mut Random) {
        let info = self.info();
        let noise =
            Noise { seed: random.between(0, 60_000) as u32 * 1000, is_smooth: info.is_smooth };
        match info.features {
            Features::Mirrored { hills, cave_length, cave_widening } => self.generate_mirrored(
                ground,
                starts,
                &noise,
                (hills, cave_length, cave_widening),
                random,
            ),
            Features::Built(build) => self.generate_built(ground, starts, &noise, build, random),
        }
    }

    #[inline(never)]
    fn generate_built(
        self,
        ground: &mut Ground,
        starts: &[i32],
        noise: &Noise,
        build: fn(&mut Site<'_>),
        random: &mut Random,
    ) {
        // Flip half of the grounds left to right, so that a bias in the heights favours neither
        // side.
        let direction = random.pick(&[-1, 1]);
        let height = |x: i32| self.height(noise, direction * x);
        let points: Vec<(i16, i16), { 2 * POINTS_EACH_SIDE as usize + 1 }> = (-POINTS_EACH_SIDE
            ..=POINTS_EACH_SIDE)
            .map(|index| ((index * SPACING) as i16, height(index * SPACING) as i16))
            .collect();
        let mut site = Site {
            random,
            height: &height,
            boulders: Vec::new(),
            blocks: Vec::new(),
            holes: Vec::new(),
            rooms: Vec::new(),
        };
        build(&mut site);
        let Site { boulders, blocks, holes, rooms, .. } = &site;
        ground.reshape(&GroundShape {
            points: &points,
            hills: &[],
            boulders,
            blocks,
            holes,
            rooms,
        });
        for &x in starts {
            // Add a ledge, so that nobody starts on a sharp peak or in the water.
            let top = ground.landing(x - 3..=x + 3, HEIGHT).max(LOWEST_START);
            for depth in 1..=6 {
                ground.paint(top - depth, x - 10 + depth..=x + 10 - depth, true);
            }
            if ground.surface(x - 12).max(ground.surface(x + 12)) < SEA_LEVEL {
                ground.build(spot(x, top - 20), 19);
            }
        }
        ground.forget_craters();
    }

    #[inline(never)]
    fn generate_mirrored(
        self,
        ground: &mut Ground,
        starts: &[i32],
        noise: &Noise,
        (kind, cave_length, cave_widening): (Hills, usize, Option<i32>),
        random: &mut Random,
    ) {
        let start_height = |x: i32| self.height(noise, x.abs()).max(LOWEST_START);
        let start_heights: Vec<(i32, i32), MAX_FIGHTERS> =
            starts.iter().map(|&x| (x, start_height(x))).collect();
        // Nothing rises more steeply than this from a start, so a shot can always get out, and in.
        let headroom = |x: i32| {
            start_heights
                .iter()
                .map(|(start, height)| height + (start - x).abs())
                .min()
                .unwrap_or(HEIGHT)
        };
        let points: Vec<(i16, i16), { 2 * POINTS_EACH_SIDE as usize + 1 }> = (-POINTS_EACH_SIDE
            ..=POINTS_EACH_SIDE)
            .map(|index| {
                let x = index * SPACING;
                let natural = self.height(noise, x).min(headroom(x));
                let nearest = starts.iter().min_by_key(|&&start| (start - x).abs());
                let height = nearest.map_or(natural, |&start| {
                    // Level beside the start, and easing back to the natural ground beyond.
                    let away = ((start - x).abs() - SPACING).clamp(0, 32);
                    (start_height(start) * (32 - away) + natural * away) / 32
                });
                (x as i16, height as i16)
            })
            .collect();

        let mut hills = Vec::<Disc, 4>::new();
        let mut boulders = Vec::<Disc, 4>::new();
        let mut holes = Vec::<Disc, 24>::new();
        let crowds = |x: i32, radius: i32| {
            starts.iter().any(|start| (start.abs() - x.abs()).abs() < radius + 36)
        };
        let disc = |x: i32, y: i32, radius: i32| (x as i16, y as i16, radius as i16);
        for _ in 0..14 {
            let x = random.between(0, SHORE - 30);
            let radius = random.between(18, 38);
            let base = self.height(noise, x);
            let top = base.max(SEA_LEVEL + 20) + 14 + radius / 2;
            let summit = match kind {
                Hills::Domes(_) => base + radius,
                Hills::Stacks => top + radius,
            };
            if crowds(x, radius) || summit > headroom(x) || hills.is_full() {
                continue;
            }
            for x in [x, -x] {
                _ = match kind {
                    Hills::Domes(sunk) => hills.push(disc(x, base - radius / sunk, radius)),
                    Hills::Stacks => {
                        _ = boulders.push(disc(x, top, radius * 5 / 8 + 3));
                        hills.push(disc(x, top - radius / 3, radius / 3 + 2))
                    }
                };
            }
        }
        for _ in 0..4 {
            let mut x = random.around(SHORE - 40);
            let radius = random.between(10, 15);
            let mut y = self.height(noise, x) - random.between(24, 50);
            let heading = random.pick(&[-1, 1]);
            for _ in 0..cave_length {
                let radius = radius + cave_widening.unwrap_or_else(|| random.around(2));
                let undermines = |&start: &i32| {
                    (start - x).abs() < radius + 24 && y + radius > start_height(start) - 30
                };
                if y - radius > SEA_LEVEL + 6 && !starts.iter().any(undermines) {
                    _ = holes.push(disc(x, y, radius));
                }
                x += heading * radius * 3 / 4;
                y += random.around(5);
            }
        }
        ground.reshape(&GroundShape {
            points: &points,
            hills: &hills,
            boulders: &boulders,
            holes: &holes,
            ..GroundShape::default()
        });
    }
}
