//! Artillery's sprites.

use crate::games::artillery::content::Weapon;
pub use crate::graphics::sprites::artillery::{CRATE, GHOST, PARACHUTE, PASS, PLANE, TARGET};
use crate::graphics::{Sprite, sprites};

/// Each weapon's `assets/weapons/ID.png`. A missing one fails the build.
static ICONS: [&Sprite; Weapon::ALL.len()] = {
    let mut icons = [&PASS; _];
    let mut index = 0;
    while index < icons.len() {
        let id = Weapon::ALL[index].info().id;
        icons[index] = match sprites::weapons::find(id) {
            Some([icon, ..]) => icon,
            _ => no_icon_in_assets_weapons_for(id),
        };
        index += 1;
    }
    icons
};

pub fn icon(weapon: Weapon) -> &'static Sprite {
    ICONS[weapon.index()]
}

/// A constant's panic can show one string and no more, so the compiler's trace says the rest.
const fn no_icon_in_assets_weapons_for(id: &str) -> ! {
    panic!("{}", id)
}
