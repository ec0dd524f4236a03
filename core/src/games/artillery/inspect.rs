//! The parts of Artillery that a scripted player can read and plan with.

use super::Artillery;
pub use super::controls::tray;
pub use super::cpu::aiming::aim;
pub use super::cpu::{
    AimMemory, ArtillerySkill, Plan, ShotIntent, ShotPlanner, is_time_to_set_off, walking,
};
pub use super::game_match::Match;
pub use super::rules::{
    ArtilleryCommand, ArtilleryEvents, Battle, BattlePhase, Ending, FULL_CHARGE_MS, Ground, Jump,
    MAX_FIGHTERS, MissileContact, Order, RETREAT_STAMINA, Setup, Spot, TeamPlayer, Turn, Weapon,
    World, spot,
};
use super::view::ArtilleryView;

/// A battle with its CPUs, its ground and its camera.
#[derive(Clone, Copy)]
pub struct BattleScene<'a> {
    pub game_match: &'a Match,
    pub ground: &'a Ground,
    view: &'a ArtilleryView,
}

impl BattleScene<'_> {
    pub fn is_on_screen(&self, spot: Spot) -> bool {
        self.view.shows(spot)
    }

    /// The charge that a guided stage marks on the meter.
    pub fn guide_ms(&self) -> Option<u32> {
        self.view.guide_ms()
    }
}

pub(crate) fn scene(game: &Artillery) -> Option<BattleScene<'_>> {
    let game_match = &game.play.as_ref()?.game_match;
    Some(BattleScene { game_match, ground: &game.ground, view: game.picture.view()? })
}
