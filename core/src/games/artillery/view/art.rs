//! Artillery's sprites.

pub use crate::graphics::sprites::artillery::{CRATE, GHOST, PARACHUTE, PASS, PLANE, TARGET};
use crate::graphics::{Sprite, sprites};

/// In the order of the weapons, and then the tray's cell for passing.
pub static ICONS: [Sprite; 9] = [
    weapon_icon("shell"),
    weapon_icon("grenade"),
    weapon_icon("feather"),
    weapon_icon("cluster"),
    weapon_icon("roller"),
    weapon_icon("digger"),
    weapon_icon("dirt-ball"),
    weapon_icon("air-strike"),
    PASS,
];

/// `assets/weapons/ID.png`. Call it in a constant, so that a missing icon fails the build.
pub const fn weapon_icon(id: &str) -> Sprite {
    let Some([icon, ..]) = sprites::weapons::find(id) else { no_icon_in_assets_weapons_for(id) };
    *icon
}

/// A constant's panic can show one string and no more, so the compiler's trace says the rest.
const fn no_icon_in_assets_weapons_for(id: &str) -> ! {
    panic!("{}", id)
}
