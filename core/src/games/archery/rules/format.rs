//! The kinds of round: what each one sets out, and in what wind.

use heapless::Vec;
use lob_stages::archery::ArcheryStage;
use serde::Serialize;

use super::field::MAX_THINGS;
use super::lane::{FIELD_DRAG, TARGET_DRAG};
use super::{ArcheryWind, ArrowTraits, FOCAL, Field, HAND, Lane, LaneKind};
use crate::games::archery::content::{AxisMotion, Mount, Prop, Role, ThingKind, Venue, Wave};
use crate::random::Random;

/// For each end of the Range: the metres to the target, and its face's diameter.
pub const DISTANCES: [(u8, f32); 5] = [(18, 0.4), (30, 0.8), (50, 0.8), (70, 1.22), (90, 1.22)];
/// The index in [`DISTANCES`] at which a match is shot.
const MATCH_DISTANCE: usize = 3;
const FACE_HEIGHT: f32 = 1.1;
/// The Gauntlet moves on to the next place after so many targets.
const TARGETS_PER_VENUE: usize = 8;

/// A kind of round.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum ArcheryFormat {
    Range,
    Match,
    Hunt,
    Volley,
    Gauntlet,
    /// A stage's waves, with a quiver that must last.
    Gallery,
}

impl ArcheryFormat {
    /// How many ends there are, if that is fixed. An end is a row of the scorecard.
    pub fn ends(self) -> Option<usize> {
        match self {
            Self::Range => Some(DISTANCES.len()),
            Self::Hunt | Self::Volley => Some(2),
            Self::Match | Self::Gauntlet | Self::Gallery => None,
        }
    }

    /// Whether the round is shot at one face, which is shown close up after each arrow.
    pub fn has_close_up(self) -> bool {
        matches!(self, Self::Range | Self::Match | Self::Volley)
    }

    pub fn venue(self, end: usize, turn: usize) -> Venue {
        match self {
            Self::Hunt => Venue::ALL[end % 2],
            Self::Gauntlet => Venue::ALL[turn / TARGETS_PER_VENUE % Venue::ALL.len()],
            _ => Venue::HOME,
        }
    }

    /// Generates the field for one turn of a mode.
    pub fn field(self, end: usize, turn: usize, mut random: Random) -> Field {
        let venue = self.venue(end, turn);
        match self {
            Self::Range => face_field(DISTANCES[end], random),
            Self::Match | Self::Gallery => face_field(DISTANCES[MATCH_DISTANCE], random),
            Self::Hunt => moving_target_field(
                venue,
                5.6 - 0.9 * end as f32,
                1.0 + 2.0 * end as f32,
                0,
                random,
            ),
            Self::Gauntlet => {
                let eased = 24.0 / (24 + turn) as f32;
                moving_target_field(venue, 2.4 + 4.6 * eased, 7.0 - 7.0 * eased, turn, random)
            }
            Self::Volley => {
                // Far enough that the high arrow is not long in the air, and the low one is.
                let (lane_kind, metres) = if end == 0 {
                    (LaneKind::Clout, 110 + 15 * turn)
                } else {
                    (LaneKind::Walled, 120 - 25 * turn)
                };
                let lane = Lane::new(lane_kind, metres as f32, 0.0, TARGET_DRAG, 1.0);
                let mut wind = ArcheryWind::new(
                    [random_tenths(20, &mut random); 2],
                    0.0,
                    lane.distance,
                    random.fork(),
                );
                wind.along = random_tenths(12, &mut random);
                Field::new(lane, wind, &[face(0.0, 10.0)], false)
            }
        }
    }
}

/// Generates a turn's field. It follows from the seed alone, so two rivals get the same wind for
/// each pair of arrows.
pub fn turn_field(
    format: ArcheryFormat,
    stage: Option<&ArcheryStage>,
    (end, turn): (usize, usize),
    seed: u32,
    traits: &ArrowTraits,
) -> Field {
    let is_match = format == ArcheryFormat::Match;
    let step = if is_match { turn / 2 } else { turn };
    let mut random = Random::at_step(seed, 0, (end << 16 | step) as u32);
    let Some(stage) = stage else {
        return format.field(end, turn, random);
    };
    if !is_match {
        return stage_field(stage, turn, traits, random);
    }
    // In a match, the stage's wind may come from either side, and a little harder or softer.
    let mut field = stage_field(stage, end, traits, random.fork());
    field.lane.zoom = 2;
    let side = random.pick(&[-1.0, 1.0]);
    let change = random_tenths(15, &mut random);
    field.wind.across = field.wind.across.map(|speed| side * speed + change);
    field
}

/// The field for a stage's wave. After the last wave, they begin again.
pub fn stage_field(
    stage: &ArcheryStage,
    wave_index: usize,
    traits: &ArrowTraits,
    random: Random,
) -> Field {
    let (wave, things) = stage.wave(wave_index % stage.waves.len()).expect("a stage is checked");
    let mut props: Vec<Prop, MAX_THINGS> = things.iter().map(Prop::from).collect();
    if traits.has_extra_keg {
        add_keg(&mut props);
    }
    let wave = Wave {
        distance: wave.distance.into(),
        rise: wave.rise.into(),
        wind: wave.wind.map(f32::from),
        gust: wave.gust.into(),
        props: &props,
    };
    wave_field(&wave, stage.venue.into(), traits, random)
}

/// Turns the target that is nearest to the middle of them all into a keg.
fn add_keg(props: &mut [Prop]) {
    let is_small_target =
        |prop: &Prop| prop.kind.info().role == Role::Target && prop.kind != ThingKind::FACE;
    let homes = || props.iter().filter(|prop| is_small_target(prop)).map(|prop| prop.home);
    let spread = |home: [f32; 3]| {
        homes().map(|other| (other[1] - home[1]).abs() + (other[2] - home[2]).abs()).sum::<f32>()
    };
    let targets = (0..props.len()).filter(|&index| is_small_target(&props[index]));
    if let Some(index) = targets.min_by_key(|&index| (spread(props[index].home) * 100.0) as u32) {
        props[index].kind = ThingKind::KEG;
    }
}

/// The field for a wave at a venue.
pub fn wave_field(wave: &Wave<'_>, venue: Venue, traits: &ArrowTraits, random: Random) -> Field {
    let density = venue.info().density;
    let lane =
        Lane::for_arrow(LaneKind::Open, (wave.distance, wave.rise), FIELD_DRAG, density, traits);
    let wind = ArcheryWind::new(wave.wind, wave.gust, wave.distance, random);
    let mut field = Field::new(lane, wind, wave.props, venue.info().is_night);
    field.traits = *traits;
    field
}

/// A random number of tenths, up to `most` of them on either side of zero.
fn random_tenths(most: i32, random: &mut Random) -> f32 {
    random.around(most) as f32 * 0.1
}

fn face(height: f32, diameter: f32) -> Prop {
    Prop::still(
        ThingKind::FACE,
        [0.0, height, 0.0],
        0.5 * diameter / ThingKind::FACE.info().half[0],
    )
}

/// A field with one upright face, as in the Range and a match.
fn face_field((metres, diameter): (u8, f32), mut random: Random) -> Field {
    let lane = Lane { zoom: 3, ..Lane::new(LaneKind::Open, metres.into(), 0.0, TARGET_DRAG, 1.0) };
    let wind = ArcheryWind::new([random_tenths(30, &mut random); 2], 3.5, lane.distance, random);
    Field::new(lane, wind, &[face(FACE_HEIGHT, diameter)], false)
}

/// A field with one target that crosses the view in `seconds`, by a random path. As `danger` grows,
/// a friend or a windmill may stand in the way.
fn moving_target_field(
    venue: Venue,
    seconds: f32,
    gust: f32,
    danger: usize,
    mut random: Random,
) -> Field {
    const WALKERS: [ThingKind; 4] = [
        ThingKind::named("pumpkin"),
        ThingKind::named("bottle"),
        ThingKind::named("gong"),
        ThingKind::named("apple"),
    ];
    let distance = random.between(24, 36) as f32;
    let metres = |pixels: i32| pixels as f32 * distance / FOCAL;
    let side = random.pick(&[-1.0, 1.0]);
    let crossing = AxisMotion::thrown(-side * metres(250) / seconds, 0.0);
    let mut prop = Prop::still(random.pick(&WALKERS), [0.0, HAND.y, side * metres(125)], 1.15);
    prop.mount = Mount::Air;
    prop.from = 0.3;
    prop.until = prop.from + seconds;
    match random.between(0, 3) {
        0 => {
            prop.mount = Mount::Cart;
            prop.home[1] = 0.1 * random.between(6, 12) as f32;
            prop.path[0] = crossing;
        }
        1 => {
            let climb = metres(random.between(50, 100));
            prop.kind = ThingKind::CLAY;
            prop.home[1] -= metres(35);
            prop.path = [
                crossing,
                AxisMotion::thrown(4.0 * climb / seconds, -4.0 * climb / (seconds * seconds)),
            ];
        }
        2 => {
            prop.kind = ThingKind::BALLOON;
            prop.home = [0.0, 0.4, side * metres(random.between(30, 95))];
            let climb = (HAND.y + metres(80)) / seconds;
            prop.path = [
                AxisMotion::thrown(-side * metres(random.between(0, 40)) / seconds, 0.0),
                AxisMotion::thrown(climb, 0.0),
            ];
        }
        _ => {
            let height = random.between(-30, 60);
            prop.kind = if venue.info().is_night { ThingKind::GHOST } else { ThingKind::CLAY };
            prop.home[1] += metres(height);
            prop.path = [
                crossing,
                AxisMotion::thrown(metres(random.between(-30, 60) - height) / seconds, 0.0),
            ];
        }
    }
    let mut props: Vec<Prop, 2> = Vec::new();
    _ = props.push(prop);
    if danger >= 5 && random.chance(40) {
        let kind = if danger >= 12 {
            random.pick(&[ThingKind::FRIEND, ThingKind::MILL])
        } else {
            ThingKind::FRIEND
        };
        let height = if kind == ThingKind::MILL { 1.9 } else { 1.2 };
        _ = props.push(Prop::still(kind, [-1.0, height, metres(random.around(60))], 0.9));
    }
    let wind = [random_tenths(30, &mut random); 2];
    wave_field(
        &Wave { distance, rise: 0.0, wind, gust, props: &props },
        venue,
        &ArrowTraits::PLAIN,
        random,
    )
}
