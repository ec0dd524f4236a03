//! The scripted players' chores.
//!
//! `balance [GAME] [recipes|stages|tour|runs] [short]` prints the table in `docs/balance.md`, and fails if a
//! goal is missed. `solve [ID...]` writes the solutions of those stages, or of every stage whose
//! kept one does not earn three stars. `tries [COUNT] [hold] FILE...` has the ordinary player try
//! stage files, so that a stage can be tuned with no rebuild. `runs GAME [OPTION...]` prints each
//! round of some runs, for tuning targets and perks: `docs/balance.md` has its options.

use std::path::Path;
use std::process::ExitCode;

use lob_core::{Console, GameId, Start};
use lob_host::stage_file::StageFile;
use lob_players::{Picking, PlayedRound, Row, RunPlayer, Skill, Table};
use lob_tests::{stage_path, stages};

const TRIES: u64 = 300;
/// The kinds of row in the balance table.
const KINDS: [&str; 4] = ["recipes", "stages", "tour", "runs"];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let words: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let outcome = match words[..] {
        ["balance", ref options @ ..] => balance(options),
        ["solve", ref ids @ ..] => solve(ids),
        ["tries", ref files @ ..] => tries(files),
        ["runs", game, ref options @ ..] => runs(game, options),
        _ => Err("expected `balance`, `solve`, `tries` or `runs`".into()),
    };
    match outcome {
        Ok(is_good) => ExitCode::from(u8::from(!is_good)),
        Err(cause) => {
            eprintln!("{cause}");
            ExitCode::from(2)
        }
    }
}

fn balance(options: &[&str]) -> Result<bool, String> {
    let known: Vec<&str> =
        GameId::ALL.iter().map(|game| game.name()).chain(KINDS).chain(["short"]).collect();
    if let Some(option) = options.iter().find(|option| !known.contains(option)) {
        return Err(format!("there is no option called `{option}`: try {}", known.join(", ")));
    }
    let has = |word: &str| options.contains(&word);
    let has_any_game = GameId::ALL.iter().any(|game| has(game.name()));
    let mut is_good = true;
    println!("| Player | Measured | Goal |\n|---|---|---|");
    for &game in GameId::ALL.iter().filter(|game| !has_any_game || has(game.name())) {
        let print = &mut |row: Row<'_>| {
            let Row { player, measured, goal, is_met } = row;
            is_good &= is_met != Some(false);
            let mark = if is_met == Some(false) { " **missed**" } else { "" };
            println!("| {player} | {measured} | {goal}{mark} |");
        };
        let table = &mut Table { game, is_sample: has("short"), print };
        let adders = [
            lob_players::add_recipe_rows,
            lob_players::add_stage_rows,
            lob_players::add_tour_rows,
            lob_players::add_run_rows,
        ];
        for (kind, add_rows) in KINDS.into_iter().zip(adders) {
            if has(kind) || !KINDS.into_iter().any(has) {
                add_rows(table);
            }
        }
    }
    Ok(is_good)
}

fn tries(arguments: &[&str]) -> Result<bool, String> {
    let games = arguments.iter().find_map(|word| word.parse().ok()).unwrap_or(60);
    for path in arguments.iter().filter(|word| **word != "hold" && word.parse::<u64>().is_err()) {
        let stage = StageFile::read(Path::new(path)).map_err(|error| error.to_string())?.stage;
        if arguments.contains(&"hold") {
            println!(
                "{}: one hold wins {} of {games}",
                stage.id,
                lob_players::one_hold_wins(&stage, games)
            );
            continue;
        }
        let wins = lob_players::ordinary_wins(&stage, 0..games);
        println!("{}: {wins} of {games} won, so {:.2} tries", stage.id, games as f32 / wins as f32);
    }
    Ok(true)
}

/// Prints a line for each round that is played, or for each round of a build that is given.
fn runs(game: &str, options: &[&str]) -> Result<bool, String> {
    let game = GameId::from_name(game).ok_or(format!("there is no game called `{game}`"))?;
    let number = |name: &str, usual: u64| {
        options.iter().find_map(|option| option.strip_prefix(name)?.parse().ok()).unwrap_or(usual)
    };
    let seeds = number("from=", 0)..number("from=", 0) + number("count=", 20);
    let builds: Vec<&str> =
        options.iter().filter_map(|option| option.strip_prefix("build=")).collect();
    for build in &builds {
        let perks: Vec<&str> = build.split_terminator(',').collect();
        let scores =
            seeds.clone().map(|seed| u64::from(lob_players::round_score(game, &perks, seed)));
        println!("{build}\t{}", scores.sum::<u64>() / (seeds.end - seeds.start));
    }
    let picking = match () {
        () if options.contains(&"random") => Picking::Random,
        () if options.contains(&"never") => Picking::Never,
        () => Picking::Suited,
    };
    let skill = match number("hold=", 0) as u32 {
        0 if options.contains(&"skilled") => Skill::Skilled,
        0 => Skill::Ordinary,
        ms => Skill::Blind { ms, step_ms: (number("step=", 0) as u32).min(ms) },
    };
    let player = RunPlayer { game, skill, picking, rank: number("rank=", 1) as u8 };
    for seed in seeds.filter(|_| builds.is_empty()) {
        let run = if options.contains(&"survey") { player.survey(seed) } else { player.play(seed) };
        for PlayedRound { round, name, is_risky, score, target, perks } in run.rounds {
            println!("{seed}\t{round}\t{name}\t{is_risky}\t{score}\t{target}\t{}", perks.join(","));
        }
        println!("{seed}\tend\t{}\t{:.1}\t{}", run.is_won, run.minutes, run.perks.join(","));
    }
    Ok(true)
}

fn solve(ids: &[&str]) -> Result<bool, String> {
    let all = stages();
    if let Some(id) = ids.iter().find(|&&id| all.iter().all(|(_, stage)| stage.id != id)) {
        return Err(format!("there is no stage called `{id}`"));
    }
    let mut is_good = true;
    for (game, stage) in all {
        let is_wanted =
            if ids.is_empty() { demo_stars(game, stage.id) < 3 } else { ids.contains(&stage.id) };
        if !is_wanted {
            continue;
        }
        match lob_players::solve(game, stage.id, TRIES) {
            Ok(solution) => {
                let path = stage_path(stage.id).with_extension("solution");
                std::fs::write(&path, solution)
                    .map_err(|error| format!("{}: {error}", path.display()))?;
                println!("{}: solved", stage.id);
            }
            Err(stars) => {
                is_good = false;
                println!(
                    "{}: only {stars} stars in {TRIES} tries. Write its solution yourself",
                    stage.id
                );
            }
        }
    }
    Ok(is_good)
}

fn demo_stars(game: GameId, id: &str) -> u8 {
    let mut console = Box::new(Console::new(1));
    console.demo_from(game, Start::Stage(id)).unwrap();
    while !console.is_showing_results() && console.now_ms() < 20 * 60_000 {
        console.tick();
    }
    console.stars().unwrap_or(0)
}
