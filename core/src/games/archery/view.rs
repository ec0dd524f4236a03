//! The picture and the sound of a round. The floats are worked out once a tick, and never in drawing.

mod close_up;
mod downrange;
mod face;
mod hud;
mod scorecard;
mod side_on;
mod sounds;

use self::downrange::Downrange;
use self::side_on::SideOn;
use super::rules::{Event, Format, Phase, Round};
use crate::clock::next_frame;
use crate::graphics::palette::*;
use crate::graphics::particles::{Burst, Kind, Particles};
use crate::graphics::scenery::{Backdrop, Heavens, PEAKS, PINES, Skyline};
use crate::graphics::{Canvas, Colour, MIDDLE, at};
use crate::sound::Sequencer;

pub static MORNING: Backdrop = Backdrop {
    sky: [BLUE, SKY, CREAM],
    heavens: Heavens::Day,
    light: WHITE,
    cloud: WHITE,
    far: Skyline {
        profile: &PEAKS,
        tops: &[(20, 52), (120, 38), (215, 64), (330, 46), (430, 58)],
        foot: 172,
        shade: VIOLET,
        lit: LILAC,
        haze: 7,
    },
    near: Skyline {
        profile: &PINES,
        tops: &[
            (0, 34),
            (26, 44),
            (52, 28),
            (95, 38),
            (150, 30),
            (190, 46),
            (222, 32),
            (270, 40),
            (300, 28),
            (350, 44),
            (390, 30),
            (440, 42),
            (478, 30),
        ],
        foot: 184,
        shade: PINE,
        lit: FOREST,
        haze: 2,
    },
};

const LEAVES: [Colour; 2] = [ORANGE, CREAM];

pub struct View {
    ticks: i32,
    /// How far the crosswind has blown, in 64ths of a pixel.
    drift: i32,
    downrange: Downrange,
    side_on: SideOn,
    group: face::Group,
    earlier: face::Earlier,
    hud: hud::Readings,
    particles: Particles,
}

impl View {
    pub fn new(round: &Round) -> Self {
        Self {
            ticks: 0,
            drift: 0,
            downrange: Downrange::new(round),
            side_on: SideOn::default(),
            group: face::Group::new(),
            earlier: face::Earlier::new(),
            hud: hud::Readings::new(round, None),
            particles: Particles::new(),
        }
    }

    pub fn tick(&mut self, round: &Round, event: Option<Event>, sound: &mut Sequencer) {
        self.ticks = next_frame(self.ticks);
        sounds::tick(round, event, self.hud.draw_ms, sound);
        self.hud = hud::Readings::new(round, Some(&self.hud));
        self.drift = (self.drift + 4 * self.hud.wind[0]) & 0xFFF_FFFF;
        self.downrange = Downrange::new(round);
        self.side_on.tick(round);
        // A new end has begun, and the group is about to be emptied.
        if round.hits.is_empty() && round.format.ends().is_some() {
            self.group
                .iter()
                .filter_map(|hit| hit.0)
                .for_each(|place| _ = self.earlier.push(place));
        }
        if event == Some(Event::Struck) || round.hits.is_empty() {
            self.group = face::group(round);
        }
        self.particles.tick();
        let is_ten =
            event == Some(Event::Struck) && round.hits.last().is_some_and(|hit| hit.score == 10);
        if is_ten {
            let burst = Burst {
                kind: Kind::Confetti,
                count: 40,
                speed: 60,
                life: 70,
                colours: &[WHITE, LIME, LILAC, ORANGE],
            };
            self.particles.burst(at(MIDDLE, close_up::CENTRE_Y), burst);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, round: &Round, is_record: bool) {
        match round.phase {
            Phase::Scorecard(_) | Phase::Over(_) => {
                let holes = (&self.group, &self.earlier);
                return scorecard::draw(canvas, round, holes, is_record, self.ticks);
            }
            Phase::CloseUp(ticks) => {
                close_up::draw(canvas, round, &self.group, ticks.into());
                self.particles.draw(canvas, at(0, 0));
                return;
            }
            Phase::Flight if round.format != Format::Hunt => {
                self.side_on.draw(canvas, round, self.ticks)
            }
            Phase::Aim | Phase::Flight => {
                self.downrange.draw_world(
                    canvas,
                    round,
                    &self.group,
                    self.hud.wind,
                    self.drift,
                    self.ticks,
                );
                self.downrange.draw_sight(canvas, round, self.ticks);
            }
        }
        self.hud.draw(canvas, round);
    }
}
