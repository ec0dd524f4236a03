//! The platforms as they are seen. A top is exactly the shape that is judged.

use super::slab::Slab;
use super::{FLOOR, project};
use crate::games::hop::content::{BODY_ROWS, Floor, HopWorld, Layer, PlatformKind, Trim};
use crate::games::hop::rules::{
    CRUMBLE_TICKS, Fall, Hopper, HopperMotion, Miss, PODIUM, Platform, SWAY,
};
use crate::graphics::palette::*;
use crate::graphics::sprites::hop as art;
use crate::graphics::{Area, Canvas, Point, at, wave};

/// A lamp flickers for this long before it goes out, and glows for this long before it comes on.
const WARNING_TICKS: u32 = 24;
const OUTLINE: Point = at(2, 1);

#[derive(Clone, Copy, PartialEq)]
enum BlockState {
    Solid,
    Flickering,
    /// A lamp that is out, and whether it is about to come on. Only its outline shows.
    Out(bool),
    Crumbled,
}

/// A platform in the picture, with its position and its animation.
#[derive(Clone, Copy)]
pub struct Block {
    pub platform: Platform,
    pub number: u32,
    /// The platform's centre on the floor, from the origin.
    pub position: Point,
    world: HopWorld,
    state: BlockState,
    /// How far the platform is shaken aside, and how far its top is pressed down.
    nudge: Point,
    /// The middle of a raft's run.
    raft_centre: Option<Point>,
    /// Where a belt's stripes are.
    belt: i32,
}

fn along(platform: &Platform, length: i32) -> Point {
    if platform.axis == 0 { at(length, 0) } else { at(0, length) }
}

impl Block {
    /// Makes a block, placed relative to the centre of the platform before it.
    pub fn new(platform: Platform, number: u32, world: HopWorld) -> Self {
        Self {
            platform,
            number,
            position: along(&platform, platform.gap),
            world,
            state: BlockState::Solid,
            nudge: at(0, 0),
            raft_centre: None,
            belt: 0,
        }
    }

    /// Animates a platform that has yet to be jumped to. `at_rest` is the platform as the course
    /// gives it.
    pub fn animate_ahead(&mut self, at_rest: Platform, ticks: u32) {
        self.state = match at_rest.solid_ticks(ticks) {
            0 => BlockState::Out(at_rest.solid_ticks(ticks + WARNING_TICKS) > 0),
            left @ ..WARNING_TICKS if left & 4 == 0 => BlockState::Flickering,
            _ => BlockState::Solid,
        };
        self.belt = -(ticks as i32 / 3);
        match at_rest.kind() {
            PlatformKind::Moving => self.raft_centre = Some(along(&at_rest, at_rest.gap)),
            PlatformKind::Spring => self.nudge.y = wave(ticks as i32 * 3, 1),
            _ => {}
        }
    }

    pub fn animate_underfoot(&mut self, hopper: &Hopper, sink: i32) {
        self.nudge = at(0, sink);
        self.state = BlockState::Solid;
        match (self.platform.kind(), hopper.motion) {
            (_, HopperMotion::Falling(Fall { miss: Miss::Crumbled, .. }, _)) => {
                self.state = BlockState::Crumbled
            }
            (PlatformKind::Crumbling, HopperMotion::Standing) => {
                self.nudge.x =
                    wave(hopper.ticks as i32 * 14, 1 + (3 * hopper.ticks / CRUMBLE_TICKS) as i32);
            }
            (PlatformKind::Conveyor, HopperMotion::Standing) => {
                let offset = hopper.stance.offset;
                self.belt =
                    ((if self.platform.axis == 0 { offset.x } else { offset.y }) as i32 * 11) >> 4;
            }
            _ => {}
        }
    }

    pub fn leave(&mut self) {
        self.nudge = at(0, 0);
        if self.platform.kind() == PlatformKind::Crumbling {
            self.state = BlockState::Crumbled;
        }
    }

    /// The middle of the platform's top, in screen pixels from the origin.
    pub fn top(&self) -> Point {
        project(self.position.x, self.position.y, self.platform.height)
    }

    /// The area of the platform's top on the screen.
    pub fn top_area(&self, origin: Point) -> Area {
        let Slab { centre, half, .. } = self.slab(origin + self.top());
        Area::around(centre, half)
    }

    fn slab(&self, centre: Point) -> Slab {
        let is_square = self.platform.is_square();
        // The top's half width on the screen, along a diagonal of the floor, in 256ths of a pixel.
        let reach = if is_square { self.platform.size * 176 } else { self.platform.size * 124 };
        Slab { centre, half: at(reach >> 8, reach >> 9), is_square }
    }

    pub fn draw_shadow(&self, canvas: &mut Canvas<'_>, origin: Point, world: HopWorld, ticks: i32) {
        let [.., pattern, shadow] = world.info().colours;
        if let Some(raft_centre) = self.raft_centre {
            for length in [-SWAY - 42, SWAY + 42] {
                let position = raft_centre + along(&self.platform, length);
                canvas.icon(&art::BUOY, origin + project(position.x, position.y, FLOOR + 4));
            }
        }
        let foot = self.slab(origin + project(self.position.x, self.position.y, FLOOR));
        if foot.is_off_screen() || !canvas.shows(foot.centre.y - 32..foot.centre.y + 32) {
            return;
        }
        if world.info().floor == Floor::Water {
            let spread = 4 + (ticks >> 3 & 7);
            foot.grown(at(spread, spread / 2)).draw_ring(canvas, 1, pattern);
        }
        if matches!(self.state, BlockState::Solid | BlockState::Flickering) {
            foot.moved(at(7, 2)).draw_top(canvas, shadow);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, origin: Point, has_flag: bool, ticks: i32) {
        let top = self.slab(origin + self.top() + self.nudge);
        let depth = BODY_ROWS + self.platform.height - self.nudge.y;
        if top.is_off_screen() || !canvas.shows(top.centre.y - 48..top.centre.y + depth + 28) {
            return;
        }
        match self.state {
            BlockState::Crumbled => return canvas.icon(&art::CRUMBS, top.centre + at(0, depth)),
            BlockState::Out(is_waking) => {
                let socket = top.scaled(8).moved(at(0, depth - 8));
                socket.draw_side(canvas, 8, STONE, SLATE);
                socket.draw_top(canvas, if is_waking { MINT } else { INK });
                top.draw_ring(canvas, 2, if is_waking { WHITE } else { TEAL });
            }
            BlockState::Solid | BlockState::Flickering => {
                self.draw_body(canvas, top, depth);
                self.draw_face(canvas, top, ticks);
            }
        }
        if has_flag || self.platform.look == PODIUM {
            let flag = &art::FLAG[(ticks >> 4 & 1) as usize];
            canvas.icon(flag, top.centre + at(6, -top.half.y - 8));
        }
        if let Some(offset) = self.platform.coin_offset() {
            let position = along(&self.platform, offset as i32);
            let spot = top.centre + project(position.x, position.y, 0);
            Slab::disc(spot, 6).draw_top(canvas, ORANGE);
            let size = at(8 + wave(ticks, 3).abs() * 2, art::COIN.size().y);
            let corner = spot - at(size.x / 2, 19 + wave(ticks * 2, 2));
            canvas.stretched(&art::COIN, corner, size, false, &[WHITE; 3]);
        }
    }

    /// Draws the body's layers from the floor up, so that each covers the top of the one under it.
    fn draw_body(&self, canvas: &mut Canvas<'_>, top: Slab, depth: i32) {
        let layers = self.platform.look.info().layers;
        let [_, lit, shaded] = self.world.info().ground;
        // A high platform stands on a block, and a fountain on more water.
        let stand = match self.platform.kind() {
            PlatformKind::Lift => layers[layers.len() - 1],
            _ => Layer(0, 15, lit, shaded),
        };
        let stand = (self.platform.height > 0).then_some(Layer(
            self.platform.height as u8,
            stand.1,
            stand.2,
            stand.3,
        ));
        let stack = || stand.into_iter().chain(layers.iter().rev().copied());
        let mut down = depth;
        let mut width_under = 0;
        let mut above = stack().skip(1);
        for Layer(rows, width, lit, shaded) in stack() {
            let rows = i32::from(rows);
            let next = above.next();
            // A crouch presses the upper layers into the lowest.
            let squeeze = if width_under == 0 { self.nudge.y } else { 0 };
            down -= rows - squeeze;
            let slab = top.scaled(width).moved(at(0, down));
            let rows = (rows - squeeze).max(0);
            let is_ledge = next.is_none_or(|next| next.1 < width);
            if canvas.shows(slab.centre.y - slab.half.y - 1..slab.centre.y + slab.half.y + rows + 2)
            {
                let outline = slab.grown(OUTLINE);
                if width == width_under {
                    canvas.rect(
                        slab.centre - at(outline.half.x, 0),
                        2 * outline.half.x + 1,
                        rows + 1,
                        INK,
                    );
                } else {
                    outline.draw_side(canvas, rows, INK, INK);
                }
                if is_ledge {
                    outline.draw_top(&mut canvas.above(slab.centre.y), INK);
                }
                slab.draw_side(canvas, rows, lit, shaded);
                if is_ledge && next.is_some() {
                    slab.draw_top(&mut canvas.above(slab.centre.y), lit);
                }
            }
            width_under = width;
        }
    }

    fn draw_face(&self, canvas: &mut Canvas<'_>, top: Slab, ticks: i32) {
        let look = self.platform.look.info();
        let shows_top = canvas.shows(top.centre.y - top.half.y - 3..top.centre.y + top.half.y + 4);
        if shows_top {
            top.draw_top(canvas, look.top);
        }
        for &trim in look.trims {
            if shows_top || matches!(trim, Trim::Studs(..) | Trim::Decal(..)) {
                draw_trim(canvas, top, trim, ticks);
            }
        }
        if !shows_top {
            return;
        }
        if self.state == BlockState::Flickering {
            top.draw_top(canvas, TEAL);
        }
        if look.kind == PlatformKind::Conveyor {
            let belt = top.scaled(14);
            let end = belt.half.x / 2 - 1;
            for offset in ((self.belt + end) & 7..2 * end).step_by(8) {
                belt.draw_stripe(canvas, self.platform.axis, offset - end, 4, MIST);
            }
        }
        // The perfect zone.
        let zone = Slab::disc(top.centre, (self.platform.size * 25 + 128) >> 8);
        zone.grown(at(1, 1)).draw_top(canvas, INK);
        zone.draw_top(canvas, WHITE);
    }
}

fn draw_trim(canvas: &mut Canvas<'_>, top: Slab, trim: Trim, ticks: i32) {
    // `phase` is in 64ths of a turn.
    let round = |radius: u8, phase: i32| {
        let half = top.round().scaled(radius).half;
        top.centre + at(wave(phase, half.x), -wave(phase + 16, half.y))
    };
    match trim {
        Trim::Inlay(radius, colour) => top.scaled(radius).draw_top(canvas, colour),
        Trim::Disc(radius, colour) => top.round().scaled(radius).draw_top(canvas, colour),
        Trim::Spots(radius, count, size, colour) => {
            let size = i32::from(size);
            let stride = 1024 / i32::from(count);
            for spot in 0..i32::from(count) {
                let position = round(radius, (spot * stride) >> 4) - at(size / 2, size / 4);
                if canvas.shows(position.y - 1..position.y + size) {
                    canvas.rect(position, size, size / 2 + (size & 1), colour);
                    canvas.rect(position + at(1, -1), size - 2, size / 2 + 2, colour);
                }
            }
        }
        Trim::Studs(down, count, width, height, colour) => {
            let first = top.centre.y + i32::from(down) + 1;
            if !canvas.shows(first..first + top.half.y + i32::from(height)) {
                return;
            }
            let stride = (top.half.x << 4) / i32::from(count);
            for stud in 0..i32::from(count) {
                let across = (stride * (2 * stud + 1 - i32::from(count)) * 15) >> 8;
                let corner =
                    at(top.centre.x + across - i32::from(width) / 2, first + top.edge(across));
                canvas.rect(corner, width.into(), height.into(), colour);
            }
        }
        Trim::Planks(count, colour) => {
            let stride = top.half.x / (i32::from(count) + 1);
            for plank in 0..i32::from(count) {
                top.scaled(14).draw_stripe(
                    canvas,
                    0,
                    stride * (2 * plank + 1 - i32::from(count)) / 2,
                    2,
                    colour,
                );
            }
        }
        Trim::Decal(across, down, sprite) => {
            let across = (top.half.x * i32::from(across)) >> 4;
            canvas.icon(sprite, top.centre + at(across, top.edge(across) + i32::from(down) + 1));
        }
        Trim::Hands => {
            for (length, phase, colour) in [(8, 10, INK), (11, ticks >> 2, RED)] {
                let tip = round(length, phase) - top.centre;
                for part in 1..=8 {
                    canvas.dot(
                        top.centre + at((tip.x * part) >> 3, (tip.y * part) >> 3),
                        2,
                        colour,
                    );
                }
            }
        }
    }
}
