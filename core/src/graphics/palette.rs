//! The thirty-two colours. Haze and gradients are mixes of two of them.

use embedded_graphics::pixelcolor::RgbColor;

use super::Colour;

const fn rgb(hex: u32) -> Colour {
    Colour::new((hex >> 19) as u8, (hex >> 10) as u8 & 0x3F, (hex >> 3) as u8 & 0x1F)
}

pub const INK: Colour = rgb(0x1A1424);
pub const NIGHT: Colour = rgb(0x2B2347);
pub const PLUM: Colour = rgb(0x4F3466);
pub const MAUVE: Colour = rgb(0x8A4F7D);
pub const ROSE: Colour = rgb(0xD66B87);
pub const PEACH: Colour = rgb(0xFFAB85);
pub const CREAM: Colour = rgb(0xFFE9C2);
pub const WHITE: Colour = rgb(0xFFFDF8);
pub const RED: Colour = rgb(0xEC4448);
pub const BRICK: Colour = rgb(0x9C2B3E);
pub const ORANGE: Colour = rgb(0xF5862E);
pub const GOLD: Colour = rgb(0xFFCF3F);
pub const SAND: Colour = rgb(0xE8B873);
pub const CLAY: Colour = rgb(0xC07A45);
pub const EARTH: Colour = rgb(0x8A5236);
pub const UMBER: Colour = rgb(0x5A3430);
pub const LIME: Colour = rgb(0xB4E04F);
pub const GRASS: Colour = rgb(0x5CB548);
pub const FOREST: Colour = rgb(0x2E7D4A);
pub const PINE: Colour = rgb(0x1F4D47);
pub const MINT: Colour = rgb(0x9FE8C8);
pub const TEAL: Colour = rgb(0x2FB3A6);
pub const ICE: Colour = rgb(0xD4F1FF);
pub const SKY: Colour = rgb(0x8FD3F7);
pub const AZURE: Colour = rgb(0x4AA0EE);
pub const BLUE: Colour = rgb(0x2F62C9);
pub const NAVY: Colour = rgb(0x233A80);
pub const MIST: Colour = rgb(0xB9C2DC);
pub const STONE: Colour = rgb(0x7F88AB);
pub const SLATE: Colour = rgb(0x4E5478);
pub const VIOLET: Colour = rgb(0x9A5FE0);
pub const LILAC: Colour = rgb(0xCFA6FF);

/// So many sixteenths of the way from one colour to another.
pub fn mix(from: Colour, to: Colour, sixteenths: i32) -> Colour {
    let part = |from: u8, to: u8| {
        ((i32::from(from) * (16 - sixteenths) + i32::from(to) * sixteenths + 8) >> 4) as u8
    };
    Colour::new(part(from.r(), to.r()), part(from.g(), to.g()), part(from.b(), to.b()))
}
