//! The picture and the sound of a round: an isometric course under a gliding camera.

mod figure;
mod hud;
pub mod pages;
mod platforms;

use heapless::Vec;

use self::figure::Figure;
pub use self::hud::Captions;
use self::platforms::Block;
use super::rules::{
    Accuracy, Band, Course, Event, Hopper, Line, Motion, Odds, Platform, Round, Stance, Step,
};
use crate::clock::next_frame;
use crate::graphics::palette::*;
use crate::graphics::particles::{Burst, Kind, Particles};
use crate::graphics::scenery::draw_leaves;
use crate::graphics::{Canvas, MIDDLE, Pen, Point, at, label, wave};
use crate::sound::Note::{Beep, Glow, Rest, Rumble, Slide};
use crate::sound::{Effect, Sequencer};

const JUMP: Effect = Effect { rank: 2, notes: &[Slide(520, 1100, 7)] };
const LAND: Effect = Effect { rank: 3, notes: &[Beep(330, 3)] };
const GOOD: Effect = Effect { rank: 3, notes: &[Beep(392, 3), Beep(523, 4)] };
const MISS: Effect =
    Effect { rank: 4, notes: &[Beep(440, 4), Rest(6), Slide(660, 160, 22), Rumble(200, 8)] };
/// Each perfect in a row is the next note of a major scale.
const PERFECTS: [Effect; 10] = {
    macro_rules! scale {
        ($($hz:literal)*) => { [$(Effect { rank: 3, notes: &[Glow(GRASS), Beep($hz, 4), Beep(2 * $hz, 8)] }),*] };
    }
    scale!(523 587 659 698 784 880 988 1047 1175 1319)
};
const RIPPLE_TICKS: i32 = 40;

/// A place on the floor and a height, as screen pixels from the base's own place.
fn project(x: i32, y: i32, height: i32) -> Point {
    at((x - y) * 7 / 16, -(x + y + 2 * height + height / 2) / 4)
}

/// The last landing, for as long as it is being celebrated.
#[derive(Clone, Copy)]
struct Cheer {
    band: Band,
    points: u32,
    combo: u32,
    ticks: i32,
}

/// The chances for each way, in percent: a perfect, and a safe landing.
#[derive(Clone, Copy, PartialEq)]
struct Forecast {
    stance: Stance,
    percents: [Option<(u32, u32)>; 2],
    /// Where a watched policy is aiming.
    aim: Option<Point>,
}

/// Everything is placed from the centre of the hopper's platform, so nothing grows with the course.
pub struct View {
    ticks: i32,
    /// In sixteenths of a pixel.
    camera: Point,
    /// How far the floor has slid, for its pattern.
    floor: Point,
    /// The platforms behind, oldest first, and the one underfoot.
    behind: Vec<Block, 4>,
    step: Option<Step>,
    /// Ticks since the step's platforms began to drop in.
    arrival: i32,
    figure: Figure,
    ghost: Option<Figure>,
    cheer: Option<Cheer>,
    forecast: Option<Forecast>,
    particles: Particles,
    /// Where the particles' origin is.
    anchor: Point,
}

impl View {
    pub fn new(course: &Course) -> Self {
        let mut view = Self {
            ticks: 0,
            camera: at(0, 0),
            floor: at(0, 0),
            behind: [Block::new(Platform::FIRST, 0)].into_iter().collect(),
            step: Some(course.step(0)),
            arrival: 0,
            figure: Figure::default(),
            ghost: None,
            cheer: None,
            forecast: None,
            particles: Particles::new(),
            anchor: at(0, 0),
        };
        view.camera = view.framing() * 16;
        view
    }

    fn ahead(&self, index: u32) -> impl Iterator<Item = Block> {
        self.step
            .iter()
            .flat_map(Step::ways)
            .map(move |(_, platform)| Block::new(platform, index + 1))
    }

    /// The middle of this platform and the next.
    fn framing(&self) -> Point {
        let places = || self.ahead(0).map(|block| block.top).chain([at(0, 0)]);
        let corners = places().fold((at(0, 0), at(0, 0)), |(least, most), place| {
            (least.component_min(place), most.component_max(place))
        });
        (corners.0 + corners.1) / 2
    }

    pub fn tick(
        &mut self,
        course: &Course,
        hopper: &Hopper,
        ghost: Option<&Hopper>,
        event: Option<Event>,
        sound: &mut Sequencer,
    ) {
        self.ticks = next_frame(self.ticks);
        self.arrival = (self.arrival + 1).min(99);
        self.cheer = self
            .cheer
            .map(|cheer| Cheer { ticks: cheer.ticks + 1, ..cheer })
            .filter(|cheer| cheer.ticks < 60);
        self.particles.tick();
        match (event, hopper.motion, hopper.charge_ms) {
            (Some(Event::Landed { band, points, .. }), ..) => {
                self.move_on(course, hopper);
                let combo = hopper.stance.combo;
                self.cheer = Some(Cheer { band, points, combo, ticks: 0 });
                sound.play(match band {
                    Band::Perfect => &PERFECTS[(combo as usize - 1).min(PERFECTS.len() - 1)],
                    Band::Good => &GOOD,
                    Band::Normal => &LAND,
                });
            }
            (Some(Event::Stayed), ..) => sound.play(&LAND),
            (Some(Event::Missed), ..) => sound.play(&MISS),
            (_, Motion::Flying(_, 1), _) => sound.play(&JUMP),
            (.., Some(charge_ms)) => sound.drone((220 + charge_ms.min(1500) / 2) as u16),
            _ => {}
        }
        let facing = self.step.map_or(1, |step| 1 - 2 * step.platform(hopper.fork).axis as i32);
        self.figure.follow(hopper, hopper.base, event, facing, self.ticks);
        self.ghost = ghost
            // Only the next platform is drawn, so further ahead it would stand on nothing.
            .filter(|ghost| {
                (0..4).contains(&(hopper.stance.index + 1).wrapping_sub(ghost.stance.index))
            })
            .map(|ghost| {
                let mut figure = Figure::default();
                figure.follow(ghost, hopper.base, None, facing, self.ticks);
                figure
            });
        if let Some(Event::Landed { band, .. }) = event {
            let burst = match band {
                Band::Perfect => Burst {
                    kind: Kind::Confetti,
                    count: (8 + 4 * hopper.stance.combo as i32).min(40),
                    speed: 30,
                    life: 50,
                    colours: &[GOLD, WHITE, ROSE],
                },
                _ => Burst { kind: Kind::Smoke, count: 5, speed: 16, life: 14, colours: &[WHITE] },
            };
            self.particles = Particles::new();
            self.anchor = self.figure.soles;
            self.particles.burst(at(0, 0), burst);
        }
        self.camera += (self.framing() * 16 - self.camera) / 9;
    }

    /// Makes the platform just landed on the origin.
    fn move_on(&mut self, course: &Course, hopper: &Hopper) {
        let Stance { index, platform, .. } = hopper.stance;
        let landed = Block::new(platform, index);
        let shift = landed.top - project(0, 0, platform.height);
        if self.behind.is_full() {
            self.behind.remove(0);
        }
        _ = self.behind.push(landed);
        self.behind.iter_mut().for_each(|block| block.top -= shift);
        self.camera -= shift * 16;
        self.floor = at((self.floor.x + shift.x) & 255, (self.floor.y + shift.y) & 255);
        self.step = (index < course.jumps()).then(|| course.step(index));
        self.arrival = 0;
    }

    /// Shows the odds for this `accuracy`, if there is one, aiming at `aim` beyond the centre or else at it.
    pub fn show_odds(
        &mut self,
        course: &Course,
        hopper: &Hopper,
        accuracy: Option<impl FnOnce() -> Accuracy>,
        aim: Option<f32>,
    ) {
        let (Some(accuracy), Some(step), Motion::Standing) = (accuracy, self.step, hopper.motion)
        else {
            self.forecast = None;
            return;
        };
        if self.forecast.is_some_and(|forecast| forecast.stance == hopper.stance) {
            return;
        }
        let accuracy = accuracy();
        let percents = [Some(step.near), step.far].map(|platform| {
            let odds = Line::new(&hopper.stance, platform?).odds(&accuracy)(aim.unwrap_or(0.0));
            // Safety is rounded down, so that it never promises.
            Some((
                (odds.0[Odds::PERFECT] * 100.0 + 0.5) as u32,
                ((odds.safe() * 100.0) as u32).min(99),
            ))
        });
        let aim = aim.map(|aim| {
            let line = hopper.line(course);
            let place = hopper.stance.offset + line.direction * (line.distance + aim);
            project(place.x as i32, place.y as i32, line.target.height)
        });
        self.forecast = Some(Forecast { stance: hopper.stance, percents, aim });
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, round: &Round, captions: Captions) {
        let hopper = &round.hopper;
        let index = round.hopper.stance.index;
        let origin = at(MIDDLE - (self.camera.x >> 4), 138 - (self.camera.y >> 4));
        let floor = platforms::draw_floor(canvas, index, origin - self.floor);
        // New platforms drop in, and bounce once.
        let drop = (10 - self.arrival).max(0).pow(2)
            + if (10..18).contains(&self.arrival) { wave((self.arrival - 10) * 4, 3) } else { 0 };
        for block in self.ahead(index).chain(self.behind.iter().copied()) {
            block.draw_shadow(canvas, origin, floor);
        }
        let team = usize::from(round.first_score.is_some());
        if self.figure.is_behind {
            self.figure.draw(canvas, origin, team, false);
        }
        for block in self.ahead(index) {
            block.draw(canvas, origin - at(0, drop), 0);
        }
        for (age, block) in self.behind.iter().rev().enumerate() {
            block.draw(canvas, origin, if age == 0 { self.figure.sink } else { 0 });
        }
        if let (Some(cheer), Some(block)) =
            (self.cheer.filter(|cheer| cheer.band == Band::Perfect), self.behind.last())
        {
            for ring in 0..cheer.combo.min(4) as i32 {
                platforms::draw_ripple(
                    canvas,
                    origin + block.top,
                    cheer.ticks - 6 * ring,
                    RIPPLE_TICKS,
                );
            }
        }
        self.draw_signs(canvas, origin, hopper);
        if let Some(ghost) = &self.ghost {
            // Where the two share a spot, as they do at the start, it stands a little behind.
            let apart = ghost.soles - self.figure.soles;
            let aside = (10 - apart.x.abs() - apart.y.abs()).max(0);
            ghost.draw(canvas, origin - at(aside, aside / 3), 1, true);
        }
        if !self.figure.is_behind {
            self.figure.draw(canvas, origin, team, false);
        }
        self.particles.draw(canvas, origin + self.anchor);
        draw_leaves(canvas, [WHITE, ROSE], at(0, 0), 12 * self.ticks, self.ticks);
        if let Some(Cheer { band, points, ticks, .. }) = self.cheer
            && round.over.is_none()
        {
            // In a race the next platform must stay in view.
            let gold = if round.rules.is_timed() { Pen::new(GOLD) } else { Pen::new(GOLD).large() };
            let pen = if band == Band::Perfect { gold } else { Pen::new(WHITE) };
            canvas.world_text(
                &match band {
                    _ if !round.rules.is_timed() => label!("+{points}"),
                    Band::Perfect => label!("Perfect"),
                    Band::Good | Band::Normal => label!(""),
                },
                origin + self.anchor - at(0, 44 + ticks.min(20 + ticks / 4) / 2),
                pen.outlined().centred(),
            );
        }
        hud::draw(canvas, round, captions, self.step.is_some_and(|step| step.far.is_some()));
    }

    /// Over each platform ahead: its bonus, whether it is the chosen one, and its odds.
    fn draw_signs(&self, canvas: &mut Canvas<'_>, origin: Point, hopper: &Hopper) {
        let Some(step) = self.step else { return };
        if hopper.motion != Motion::Standing {
            return;
        }
        for (fork, platform) in step.ways() {
            let mut sign = origin + Block::new(platform, 0).top - at(0, 30);
            if step.far.is_some() && fork == hopper.fork {
                canvas.world_text(
                    "▼",
                    sign + at(0, 10 + wave(self.ticks * 3, 2)),
                    Pen::new(WHITE).outlined().centred(),
                );
            }
            let odds = self.forecast.and_then(|forecast| forecast.percents[fork as usize]);
            let lines = [
                (platform.bonus > 0).then(|| (label!("+{}", platform.bonus), GOLD)),
                odds.map(|(_, safe)| {
                    (label!("{safe}% safe"), if safe < 90 { PEACH } else { MINT })
                }),
                odds.map(|(perfect, _)| (label!("{perfect}% ★"), CREAM)),
            ];
            for (text, colour) in lines.into_iter().flatten() {
                canvas.tag(&text, sign, colour);
                sign.y -= 16;
            }
        }
        if let Some(aim) = self.forecast.and_then(|forecast| forecast.aim) {
            canvas.rect(origin + aim - at(5, 0), 11, 1, INK);
            canvas.rect(origin + aim - at(0, 3), 1, 7, INK);
            canvas.dot(origin + aim, 3, RED);
        }
    }
}
