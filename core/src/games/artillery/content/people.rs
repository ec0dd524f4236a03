//! Who the fighters are: their names, what they say, and how a CPU likes to play.

use crate::id::handle;

/// Four for each team.
pub const NAMES: [[&str; 4]; 4] = [
    ["Pip", "Ember", "Rusty", "Chilli"],
    ["Bubbles", "Drizzle", "Finn", "Denim"],
    ["Nugget", "Custard", "Sunny", "Buzz"],
    ["Sprout", "Pickle", "Moss", "Minty"],
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remark {
    /// By the shooter.
    Hit,
    Miss,
    OwnGoal,
    /// By somebody who was only just missed.
    NearThing,
    /// By somebody who is out.
    End,
}

impl Remark {
    pub fn lines(self) -> &'static [&'static str] {
        match self {
            Self::Hit => &["Got you!", "Bullseye!", "Catch!", "With love!", "As planned.", "Boom!"],
            Self::Miss => &["A warning!", "It slipped.", "Next time.", "Hmm.", "Just testing."],
            Self::OwnGoal => &["Oops.", "Who did that?", "I meant that.", "Sorry!"],
            Self::NearThing => &["Eek!", "Missed me!", "My hat!", "Too close!", "Ha!"],
            Self::End => &["Avenge me!", "Oh dear.", "Tell my mum...", "Not fair!", "Bye, then."],
        }
    }
}

/// The numbers are in points of damage: how much more a CPU with this habit thinks a thing is worth.
pub struct HabitInfo {
    pub id: &'static str,
    pub name: &'static str,
    /// It walks up to an enemy that is this near.
    pub rush_within: i32,
    /// For a blow struck within a few steps.
    pub close_bonus: i32,
    /// For each twenty pixels that an enemy is thrown towards the sea, and for a drowning.
    pub sea_bonus: i32,
    /// For each barrel or mine that is set off.
    pub chain_bonus: i32,
    /// It puts up walls and shields early, and always goes for cover.
    pub digs_in: bool,
}

handle!(Habit for HabitInfo in HABITS);

impl Habit {
    pub const STEADY: Self = Self::named("steady");
}

const STEADY: HabitInfo = HabitInfo {
    id: "steady",
    name: "Steady",
    rush_within: 80,
    close_bonus: 0,
    sea_bonus: 0,
    chain_bonus: 0,
    digs_in: false,
};

static HABITS: &[HabitInfo] = &[
    STEADY,
    HabitInfo { id: "sapper", name: "Sapper", rush_within: 0, digs_in: true, ..STEADY },
    HabitInfo { id: "brawler", name: "Brawler", rush_within: 700, close_bonus: 16, ..STEADY },
    HabitInfo { id: "sailor", name: "Sailor", rush_within: 110, sea_bonus: 16, ..STEADY },
    HabitInfo { id: "firebug", name: "Firebug", chain_bonus: 16, ..STEADY },
];
