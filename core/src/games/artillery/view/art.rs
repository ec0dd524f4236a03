//! Artillery's sprites.

use crate::games::artillery::content::{ObjectKind, Weapon};
pub use crate::graphics::sprites::artillery::{
    CRATE, GHOST, PARACHUTE, PASS, PLANE, SMALL_CRATE, SMALL_FIGHTERS, SMALL_TARGET, TARGET,
};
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

/// Each kind's `assets/objects/ID.2-frames.png`.
static OBJECTS: [&[Sprite]; ObjectKind::ALL.len()] = {
    let mut all: [&[Sprite]; _] = [&[]; _];
    let mut index = 0;
    while index < all.len() {
        all[index] = sprites::objects::find(ObjectKind::ALL[index].info().id)
            .expect("an object has no picture");
        index += 1;
    }
    all
};

pub fn object(kind: ObjectKind, is_far: bool) -> &'static Sprite {
    &OBJECTS[kind.index()][usize::from(is_far)]
}

pub fn icon(weapon: Weapon) -> &'static Sprite {
    ICONS[weapon.index()]
}

/// A constant's panic can show one string and no more, so the compiler's trace says the rest.
const fn no_icon_in_assets_weapons_for(id: &str) -> ! {
    panic!("{}", id)
}
