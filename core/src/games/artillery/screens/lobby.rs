//! The first menu.

use crate::games::artillery::rules::{Landscape, Level, Player, Setup};
use crate::games::artillery::view::art::Face;
use crate::games::artillery::view::figures::Pose;
use crate::graphics::palette::GOLD;
use crate::graphics::widgets::{HINTS_TOP, TEXT};
use crate::graphics::{Canvas, MIDDLE, Pen, SIZE, at, label, wave};
use crate::menu::{Cursor, Io, LEFT_RIGHT};

#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    QuickMatch,
    CpuDuel,
    FriendDuel,
    Custom,
    Challenges,
    Range,
}

/// Each with a line about it. Those with none play the CPU, and show its level there.
const MENU: [(&str, Item, Option<&str>); 6] = [
    ("Quick match", Item::QuickMatch, None),
    ("Duel the CPU", Item::CpuDuel, None),
    ("Duel a friend", Item::FriendDuel, Some("Pass it back and forth")),
    ("Custom match", Item::Custom, Some("Up to four teams of four")),
    ("Challenges", Item::Challenges, Some("Learn every weapon")),
    ("Practice range", Item::Range, Some("See where a shot will go")),
];

pub fn tick(cursor: &mut Cursor, setup: &mut Setup, io: &mut Io<'_>) -> Option<Item> {
    if MENU[cursor.0].2.is_none() {
        let level =
            Level::ALL[io.cycle(setup.cpu_level() as usize, Level::ALL.len(), LEFT_RIGHT, 1)];
        if level != setup.cpu_level() {
            setup.players[1] = Player::Cpu(level);
        }
    }
    cursor.pick(&MENU, io).map(|item| item.1)
}

pub fn draw(canvas: &mut Canvas<'_>, cursor: Cursor, setup: &Setup, ticks: i32) {
    super::draw_page(canvas, "Artillery", Landscape::Meadow, ticks);
    for (team, facing) in [(0, 1), (1, -1)] {
        let hop = wave(ticks * 2 + 32 * team as i32, 7).max(0);
        Pose::standing(team, facing, if hop > 0 { Face::Glad } else { Face::Idle })
            .draw(canvas, at(MIDDLE - facing * 73, 40 - hop));
    }
    canvas.menu(&MENU.map(|item| item.0), cursor.0, 42, ticks);
    canvas.plate(at(24, 191), SIZE - 48, 22);
    match MENU[cursor.0].2 {
        Some(about) => canvas.text(about, at(MIDDLE, 196), TEXT.centred()),
        None => {
            let level = setup.cpu_level();
            canvas.text(
                &label!("◀  CPU {}: {}  ▶", level as u8 + 1, level.name()),
                at(MIDDLE, 196),
                Pen::new(GOLD).centred(),
            );
        }
    }
    canvas.hints(&[("A", "Play"), ("B", "Back")], HINTS_TOP);
}
