//! How a match's setup is packed into a course code.
//!
//! Codes are shared, so the order of these digits must never change, and the tables of landscapes
//! and of presets may only grow at their ends. A custom match uses nearly all of the values
//! that `Choices` has, so one more digit needs a longer code.

use super::modes::MatchRules;
use super::rules::{Landscape, Level, MAX_TEAM_SIZE, MAX_TEAMS, Preset, Setup, TeamPlayer};
use crate::games::common::Choices;

/// The number of kinds of player: a person, or a CPU at one of its levels.
const PLAYERS: usize = 1 + Level::ALL.len();
/// How many values a code reserves for the landscape, and for the preset.
const TABLE_ROOM: usize = 16;
/// The base of each digit of the packed choices.
const BASES: [usize; 11] = [
    // Any match has these: the team that goes first, and a bit for each that has a win in the series.
    MAX_TEAMS,
    1 << MAX_TEAMS,
    // Only a custom match has the rest. First come its teams, of which the last two may be nobody.
    PLAYERS,
    PLAYERS,
    PLAYERS + 1,
    PLAYERS + 1,
    MAX_TEAM_SIZE,
    // The landscape, the preset, whether it is a series, and whether the turn timer is off.
    TABLE_ROOM,
    TABLE_ROOM,
    2,
    2,
];

const _: () = assert!(Landscape::ALL.len() < TABLE_ROOM && Preset::ALL.len() <= TABLE_ROOM);
const _: () = assert!(Setup::SERIES_WINS == 2, "a team's wins are one bit");

/// The match that a mode plays with these choices. `rules` is `None` for a custom match.
pub fn unpack(rules: Option<MatchRules>, choices: Choices) -> Setup {
    let [first_team, wins, custom @ ..] = choices.unpack(BASES);
    let setup = match rules {
        Some(rules) => rules.setup(choices.level()),
        None => unpack_custom(custom),
    };
    let wins = core::array::from_fn(|team| u8::from(team < setup.teams && wins >> team & 1 == 1));
    Setup { first_team: first_team % setup.teams, series: setup.series.and(Some(wins)), ..setup }
}

pub fn pack(rules: Option<MatchRules>, setup: &Setup) -> Choices {
    let wins = setup.series.unwrap_or_default();
    let mut digits = [0; BASES.len()];
    digits[0] = setup.first_team % setup.teams;
    digits[1] = wins.iter().rev().fold(0, |bits, &wins| bits << 1 | usize::from(wins > 0));
    if rules.is_none() {
        digits[2..].copy_from_slice(&pack_custom(setup));
    }
    let level = match (rules, setup.players[1]) {
        (Some(_), TeamPlayer::Cpu(level)) => level,
        _ => Level::Rookie,
    };
    Choices::pack(level, digits, BASES)
}

fn unpack_custom(digits: [usize; 9]) -> Setup {
    let [first, second, third, fourth, size, landscape, preset, is_series, is_untimed] = digits;
    // A team that sits out defaults to a Rookie, in case it is brought in.
    let spare = |digit: usize| digit.checked_sub(1).unwrap_or(1);
    Setup {
        places_objects: true,
        players: [first, (second + 1) % PLAYERS, spare(third), spare(fourth)]
            .map(TeamPlayer::numbered),
        teams: 2 + [third, fourth].iter().take_while(|&&digit| digit > 0).count(),
        team_size: 1 + (size + 1) % MAX_TEAM_SIZE,
        landscape: Landscape::ALL.get(landscape.wrapping_sub(1)).copied(),
        preset: Preset::ALL.get(preset).copied().unwrap_or(Preset::CLASSIC),
        timed: is_untimed == 0,
        first_team: 0,
        series: (is_series == 1).then_some([0; _]),
    }
}

/// Returns a custom match's digits. Each is 0 for [`Setup::DEFAULT`].
fn pack_custom(setup: &Setup) -> [usize; 9] {
    let players = setup.players.map(TeamPlayer::number);
    let spare = |team: usize| if team < setup.teams { 1 + players[team] } else { 0 };
    [
        players[0],
        (players[1] + PLAYERS - 1) % PLAYERS,
        spare(2),
        spare(3),
        (setup.team_size + MAX_TEAM_SIZE - 2) % MAX_TEAM_SIZE,
        setup.landscape.map_or(0, |landscape| 1 + landscape.index()),
        setup.preset.index(),
        setup.series.is_some().into(),
        (!setup.timed).into(),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn the_default_custom_match_has_a_code_of_five_characters() {
        assert_eq!(pack(None, &Setup::DEFAULT), Choices::DEFAULT);
        assert_eq!(unpack(None, Choices::DEFAULT), Setup::DEFAULT);
    }

    #[test]
    fn any_custom_match_survives_its_code() {
        let mut random = Random::new(1);
        for _ in 0..2000 {
            let teams = random.between(2, 4) as usize;
            let mut setup = Setup {
                teams,
                team_size: random.between(1, 4) as usize,
                landscape: random.chance(80).then(|| random.pick(&Landscape::ALL)),
                preset: random.pick(&Preset::ALL),
                timed: random.chance(50),
                first_team: random.between(0, teams as i32 - 1) as usize,
                series: random.chance(50).then_some([0; _]),
                ..Setup::DEFAULT
            };
            for team in 0..teams {
                setup.players[team] = TeamPlayer::numbered(random.between(0, 4) as usize);
                setup.series.iter_mut().for_each(|wins| wins[team] = random.chance(50).into());
            }
            let choices = Choices::from_number(pack(None, &setup).number()).unwrap();
            assert_eq!(unpack(None, choices), setup);
        }
    }

    #[test]
    fn the_tables_keep_the_order_that_shared_codes_rely_on() {
        let landscapes = Landscape::ALL.map(|landscape| landscape.info().id).join(" ");
        assert!(
            landscapes.starts_with("meadow canyon glacier isles citadel caverns viaduct grove"),
            "{landscapes}"
        );
        let presets = Preset::ALL.map(|preset| preset.info().id).join(" ");
        let shared = "classic basics regular one-shot gale crates-only powder-keg draft";
        assert!(presets.starts_with(shared), "{presets}");
    }
}
