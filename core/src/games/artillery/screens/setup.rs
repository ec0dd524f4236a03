//! The choices for a custom match.

use crate::games::artillery::rules::{
    Landscape, Level, MAX_TEAM_SIZE, MAX_TEAMS, Player, Preset, Setup,
};
use crate::graphics::character::{Face, LIVERIES, Pose};
use crate::graphics::widgets::{HINTS_TOP, QUIET, ROW, visible};
use crate::graphics::{Canvas, Label, MIDDLE, SIZE, at, label};
use crate::menu::{Cursor, Io, LEFT_RIGHT, UP_DOWN};

const ROWS: usize = MAX_TEAMS + 5;
const SHOWN_ROWS: usize = 6;

enum Row {
    Team(usize),
    TeamSize,
    Landscape,
    Preset,
    Series,
    Timer,
}

fn row(index: usize) -> Row {
    match index.checked_sub(MAX_TEAMS) {
        None => Row::Team(index),
        Some(0) => Row::TeamSize,
        Some(1) => Row::Landscape,
        Some(2) => Row::Preset,
        Some(3) => Row::Series,
        Some(_) => Row::Timer,
    }
}

/// Returns whether to start.
pub fn tick(cursor: &mut Cursor, setup: &mut Setup, io: &mut Io<'_>) -> bool {
    cursor.0 = io.cycle(cursor.0, ROWS, UP_DOWN, 1);
    let mut turn = |index, count| io.cycle(index, count, LEFT_RIGHT, 1);
    match row(cursor.0) {
        Row::Team(team) => {
            // A person, the four levels, and for the last two teams, nobody.
            const NOBODY: usize = 1 + Level::ALL.len();
            let choice = match setup.players[team] {
                _ if team >= setup.teams => NOBODY,
                Player::Cpu(level) => 1 + level as usize,
                _ => 0,
            };
            match turn(choice, NOBODY + usize::from(team >= 2)) {
                NOBODY => setup.teams = setup.teams.min(team),
                choice => {
                    setup.players[team] = choice
                        .checked_sub(1)
                        .map_or(Player::Person, |level| Player::Cpu(Level::ALL[level]));
                    setup.teams = setup.teams.max(team + 1);
                }
            }
        }
        Row::TeamSize => setup.team_size = 1 + turn(setup.team_size - 1, MAX_TEAM_SIZE),
        Row::Landscape => {
            let any = Landscape::ALL.len();
            setup.landscape = Landscape::ALL
                .get(turn(setup.landscape.map_or(any, |land| land.index()), any + 1))
                .copied();
        }
        Row::Preset => setup.preset = Preset::ALL[turn(setup.preset.index(), Preset::ALL.len())],
        Row::Series => {
            setup.series = (turn(setup.series.is_some().into(), 2) == 1).then_some([0; _])
        }
        Row::Timer => setup.timed = turn(setup.timed.into(), 2) == 1,
    }
    io.confirmed()
}

fn name_and_value(index: usize, setup: &Setup) -> (&'static str, Label) {
    match row(index) {
        Row::Team(team) => (
            LIVERIES[team].name,
            match setup.players[team] {
                _ if team >= setup.teams => label!("Nobody"),
                Player::Cpu(level) => label!("CPU {}", level.name()),
                _ => label!("Person"),
            },
        ),
        Row::TeamSize => ("Team size", label!("{}", setup.team_size)),
        Row::Landscape => {
            ("Land", label!("{}", setup.landscape.map_or("Any", |land| land.info().name)))
        }
        Row::Preset => ("Rules", label!("{}", setup.preset.info().name)),
        Row::Series => {
            ("Matches", label!("{}", if setup.series.is_some() { "Best of 3" } else { "One" }))
        }
        Row::Timer => ("Turn timer", label!("{}", if setup.timed { "30 s" } else { "Off" })),
    }
}

pub fn draw(canvas: &mut Canvas<'_>, cursor: Cursor, setup: &Setup, ticks: i32) {
    const TOP: i32 = 50;
    let theme = setup.landscape.unwrap_or(Landscape::MEADOW).info().theme;
    canvas.sheet("Custom match", &theme.backdrop, ticks);
    let shown = visible(ROWS, cursor.0, SHOWN_ROWS);
    canvas.scroll_bar(&shown, ROWS, at(SIZE - 10, TOP), ROW * SHOWN_ROWS as i32);
    canvas.text(setup.preset.info().about, at(MIDDLE, 194), QUIET.centred());
    for index in shown.clone() {
        let top = TOP + ROW * (index - shown.start) as i32;
        if !canvas.shows(top - 2..top + ROW) {
            continue;
        }
        let (name, value) = name_and_value(index, setup);
        let pen = canvas.choice_row(top, &value, index == cursor.0);
        if index < MAX_TEAMS {
            Pose::standing(index, 1, if index < setup.teams { Face::Idle } else { Face::Blinking })
                .draw(canvas, at(25, top + 18));
        }
        canvas.text(name, at(if index < MAX_TEAMS { 39 } else { 18 }, top + 5), pen);
    }
    canvas.hints(&[("◀ ▶", "Change"), ("A", "Start"), ("B", "Back")], HINTS_TOP);
}
