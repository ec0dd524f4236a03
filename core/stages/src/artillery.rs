//! A stage of Artillery: a puzzle, or a fight against a rival. Positions are in pixels, with y up.

mod check;
mod text;

use core::ops::RangeInclusive;

use heapless::{String, Vec};
use serde::{Deserialize, Serialize};

pub(crate) use self::text::{KEYS, read};
use crate::typeface::TextBox;
use crate::{CharacterId, Goal, HabitId, HatId, LandscapeId, Name, WeaponId};

/// The world's columns.
pub const X: RangeInclusive<i32> = -367..=367;
/// The world's rows.
pub const Y: RangeInclusive<i32> = 0..=288;
/// The most [`Piece::Patch`]es in a stage.
pub const MAX_PATCHES: usize = 16;

const RADIUS: RangeInclusive<i32> = 1..=120;
const OWN_HEALTH: RangeInclusive<i32> = 1..=100;
const TARGET_HEALTH: RangeInclusive<i32> = 1..=250;
const ROUNDS: RangeInclusive<i32> = 0..=9;
const WIND: RangeInclusive<i32> = -100..=100;
const ELEVATION: RangeInclusive<i32> = -90..=90;
const CHARGE_MS: RangeInclusive<i32> = 0..=1600;
const SHIFT: RangeInclusive<i32> = 0..=60;
const LEVEL: RangeInclusive<i32> = 1..=4;
const SHIP_REACH: RangeInclusive<i32> = 10..=100;
const RIVAL_NAME_BOX: TextBox = TextBox { lines: 1, width: 84 };
/// The room for speech, beside a rival's face.
const SPEECH_BOX: TextBox = TextBox { lines: 2, width: 168 };

/// A circle: x, y and radius.
pub type Disc = (i16, i16, i16);
/// A box: its left, bottom, right and top, all included.
pub type Block = (i16, i16, i16, i16);
/// Where something is dropped from: an x and a height.
pub type Start = (i16, i16);
/// Weapons, and the rounds of each.
pub type Kit = Vec<(WeaponId, u8), 24>;
/// The wind in each round. After the last, they repeat.
pub type Winds = Vec<i8, 32>;
/// What a rival says, in one or two lines.
pub type Speech = String<72>;

/// Artillery's part of a stage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArtilleryStage {
    /// What earns each star.
    pub goals: [Goal<ArtilleryGoal>; 3],
    /// The place, which gives the scenery and the tune.
    pub landscape: LandscapeId,
    /// The ground's surface, as x and y from left to right. It is level beyond its ends.
    pub surface: Vec<(i16, i16), 64>,
    /// What is added to the ground, and cut out of it.
    pub pieces: Vec<Piece, 80>,
    /// Where each of the player's fighters starts.
    pub starts: Vec<Start, 4>,
    /// The health of each of the player's fighters.
    pub health: u8,
    /// Each target's position and health.
    pub targets: Vec<(Start, u8), 12>,
    /// Barrels, which explode when they are hit.
    pub barrels: Vec<Start, 16>,
    /// Mines, which explode when somebody comes near.
    pub mines: Vec<Start, 8>,
    /// Each crate's position and weapon. One with no weapon holds health.
    pub crates: Vec<(Start, Option<WeaponId>), 4>,
    /// The player's weapons. The first is in hand. In a fight, this overrides the shell and `earlier_prizes`.
    pub kit: Kit,
    /// The prizes of earlier fights, of which the player has one round each in a fight. The
    /// text does not give these: the build adds them from the tour.
    pub earlier_prizes: Vec<WeaponId, 40>,
    /// The wind in each round.
    pub winds: Winds,
    /// The player may move, as is always so in a fight.
    pub can_walk: bool,
    /// The stage is finished by covering every target with earth, and not by beating them.
    pub must_bury: bool,
    /// The aim to start with, in degrees.
    pub elevation: i8,
    /// A charge that stays marked on the meter.
    pub mark_ms: Option<u16>,
    /// The meter marks the charge that reaches the nearest enemy, wherever the player aims from.
    pub has_guide: bool,
    /// The control that the stage teaches, and so prompts for.
    pub teaches: Option<Control>,
    /// On each try at a fight, the player's fighters start up to this far to either side.
    pub shift: u8,
    /// The rival in a fight, whose team is the targets. A puzzle has none.
    pub rival: Option<ArtilleryRival>,
}

/// One of the player's controls.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Control {
    /// Holding A, and letting go.
    Charge,
    /// Up and down.
    Aim,
    /// The tray of weapons. The fight then starts with the shell in hand.
    Tray,
    /// Left and right.
    Walk,
    /// B. The fight then starts with the shell in hand too.
    Jump,
}

/// A change to the ground. All that adds ground is done before any that cuts it out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Piece {
    /// Adds a round top, solid all the way down.
    Hill(Disc),
    /// Adds a ball, which may overhang.
    Boulder(Disc),
    /// Adds a ball that [`BossRule::Rebuilds`] brings back.
    Patch(Disc),
    /// Adds a box.
    Block(Block),
    /// Cuts out a ball.
    Hole(Disc),
    /// Cuts out a box, and leaves a wall behind it.
    Room(Block),
}

/// Artillery's own kinds of goal. Each number is the least that will do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ArtilleryGoal {
    /// Take no damage.
    Unhurt,
    /// End with this much health in the team.
    Health(i32),
    /// Fire no shell.
    NoShells,
    /// Use no weapon twice.
    NoRepeats,
    /// Fire the last shot with the weapon that was first in hand.
    LastBlow,
    /// Set off a chain of this many explosions.
    Chain(u8),
    /// Hurt this many enemies with one shot.
    AtOnce(u8),
    /// Put this many enemies in the sea.
    Drown(u8),
    /// Collect this many crates.
    Crates(u8),
}

/// The CPU that leads the targets in a fight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArtilleryRival {
    /// The rival's name on the screen.
    pub name: Name,
    /// How well the rival plays, from 1 to 4.
    pub level: u8,
    /// The rival's style of play.
    pub habit: HabitId,
    /// The rival's body.
    pub character: CharacterId,
    /// The rival's hat.
    pub hat: HatId,
    /// What the rival says before the fight.
    pub before: Speech,
    /// What the rival says when it is beaten.
    pub after: Speech,
    /// The rival's weapons, as well as the shell.
    pub kit: Kit,
    /// The weapons that beating the rival gives the player for the tour's later fights.
    pub prizes: Vec<WeaponId, 2>,
    /// A boss's own rule.
    pub rule: Option<BossRule>,
}

/// A rule that holds in only one boss's fight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum BossRule {
    /// Each [`Piece::Patch`] comes back after the rival's turn.
    Rebuilds,
    /// The rival's first fighter is huge, and takes no damage.
    Giant,
    /// The rival's first two fighters heal each other while they are near.
    Twins,
    /// A part of the world sails with the wind after every turn.
    Ship {
        /// The ship's middle at the start.
        x: i16,
        /// Everything within this distance of the ship's middle is aboard.
        reach: i16,
        /// The furthest that its middle goes to the left and to the right.
        limits: (i16, i16),
    },
}

impl ArtilleryStage {
    /// The balls of ground that [`BossRule::Rebuilds`] brings back.
    pub fn patches(&self) -> impl Iterator<Item = Disc> {
        self.pieces.iter().filter_map(|piece| match *piece {
            Piece::Patch(disc) => Some(disc),
            _ => None,
        })
    }
}

/// Where a ship's middle may be, so that all of it stays in the world.
fn sea_for_ship(reach: i16) -> RangeInclusive<i32> {
    let margin = i32::from(reach) + 4;
    X.start() + margin..=X.end() - margin
}
