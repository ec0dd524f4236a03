//! Stages that are read from files at run time.

use std::fs;
use std::path::{Path, PathBuf};

use lob_core::stages::Stage;
use lob_core::{Button, Console, Edge, GameId, SCREEN_SIZE, Start};
use lob_host::stage_file::{StageFile, read_solution_beside};
use lob_tests::stage_path;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use serde_json::json;

use crate::command::{Folder, ways_to_save};

/// Each built-in stage's game, id and file.
fn built_in_stages() -> impl Iterator<Item = (GameId, &'static str, PathBuf)> {
    lob_tests::stages().into_iter().map(|(game, stage)| (game, stage.id, stage_path(stage.id)))
}

fn first_puzzle() -> String {
    fs::read_to_string(stage_path("first-shot")).unwrap()
}

/// Plays to the results, and returns the checksum of every turn and of the end.
fn checksums(mut console: Box<Console>) -> Vec<u32> {
    let mut checksums = Vec::new();
    while !console.is_showing_results() {
        assert!(console.now_ms() < 20 * 60_000, "it never ended");
        checksums.extend(console.tick().checksum);
    }
    assert_eq!(console.stars(), Some(3));
    checksums.push(console.checksum());
    checksums
}

#[test]
fn each_built_in_stage_gives_the_same_checksums_from_its_file() {
    for (game, id, path) in built_in_stages() {
        let mut built_in = Box::new(Console::new(1));
        built_in.demo_from(game, Start::Stage(id)).unwrap();
        let mut from_file = Box::new(Console::new(1));
        let solution = read_solution_beside(&path).unwrap().unwrap().leak();
        from_file.demo_stage(&StageFile::read(&path).unwrap().stage, Some(solution)).unwrap();
        assert_eq!(checksums(from_file), checksums(built_in), "{id}");
    }
}

#[test]
fn a_demo_of_a_file_plays_its_solution_or_else_lets_the_cpu_play() {
    for (game, id) in [("artillery", "the-twins"), ("archery", "pull"), ("hop", "the-heron")] {
        let folder = Folder::new();
        let mut built_in = folder.json(&format!("demo {game} --stage {id}"));
        // A friend has no copy of a stage file, so it has no link.
        built_in["link"].take();
        let demo = format!("demo {game} --stage-file {id}.stage");
        fs::copy(stage_path(id), folder.path(&format!("{id}.stage"))).unwrap();
        let by_cpu = folder.json(&format!("{demo} --seconds 30"));
        assert!(by_cpu["score"].as_u64() > Some(0), "{id}: {by_cpu}");

        let solution = stage_path(id).with_extension("solution");
        fs::copy(solution, folder.path(&format!("{id}.solution"))).unwrap();
        assert_eq!(folder.json(&demo), built_in, "{id}");
    }
}

#[test]
fn a_recording_carries_the_stage_and_its_stars_are_not_saved() {
    // The file has a built-in stage's id, which must not earn that stage's stars.
    let folder = Folder::with("first-shot.stage", format!("# private note\n{}", first_puzzle()));
    let mut play =
        folder.command("play artillery --stage-file first-shot.stage --save save --record game");
    assert!(play.env("LOB_PRESSES", "500 a:540 7000").output().unwrap().status.success());
    fs::remove_file(folder.path("first-shot.stage")).unwrap();

    let summary = folder.json("replay game");
    assert_eq!((&summary["stars"], &summary["saved"]["stars"]), (&json!(3), &json!({})));
    assert!(!fs::read_to_string(folder.path("game")).unwrap().contains("private"));
}

#[test]
fn a_stage_file_plays_the_same_however_it_was_saved() {
    let demo = "demo artillery --stage-file mine.stage --seed 1 --seconds 8";
    let expected = Folder::with("mine.stage", first_puzzle()).json(demo);
    for bytes in ways_to_save(&first_puzzle()) {
        assert_eq!(Folder::with("mine.stage", bytes).json(demo), expected);
    }
}

#[test]
fn lob_check_passes_every_built_in_stage() {
    let paths: Vec<PathBuf> = built_in_stages().map(|(_, _, path)| path).collect();
    let output = Folder::new().command("check").args(&paths).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(String::from_utf8_lossy(&output.stdout).lines().count(), paths.len());
}

#[test]
fn a_mistake_gets_the_file_the_line_and_the_cause_from_every_command() {
    let folder = Folder::with("bad.stage", format!("\n\nkit spoon 1\n{}", first_puzzle()));
    for command in ["check", "play artillery --stage-file", "demo artillery --stage-file"] {
        folder.refuses(&format!("{command} bad.stage"), 2, &["bad.stage", "line 3", "spoon"]);
    }
    fs::write(folder.path("good.stage"), first_puzzle()).unwrap();
    folder.refuses("demo hop --stage-file good.stage", 2, &["good.stage", "for artillery"]);
    folder.refuses("check bad.stage missing.stage good.stage", 2, &["spoon", "missing.stage"]);

    fs::write(folder.path("good.solution"), "ready\nq:500").unwrap();
    folder.refuses("check good.stage", 2, &["good.solution", "line 2", "q"]);
}

#[test]
fn a_file_past_the_size_limit_is_refused() {
    let padded = |kib: usize| format!("{}#{}", first_puzzle(), "x".repeat(kib << 10));
    Folder::with("big.stage", padded(60)).answer("check big.stage");
    Folder::with("big.stage", padded(65)).refuses("check big.stage", 2, &["big.stage", "64 KiB"]);
    Folder::with("big.stage", padded(5000)).refuses("check big.stage", 2, &["big.stage", "limit"]);
}

#[test]
fn a_fight_whose_fighters_all_stand_in_the_sea_can_be_played() {
    let text = "name Wet feet\nline Wade in.\nplace isles\n\
                goal finish\ngoal unhurt\ngoal at-once 2\n\
                rival Zephyr\nplays 2 steady\nface penguin propeller\nbefore Hello.\nafter Goodbye.\n\
                prize girder\nground -70,15\nstart -260\ntarget 180 55\ntarget 216 55\nkit feather 4\n";
    let folder = Folder::with("wet.stage", text);
    folder.answer("demo artillery --stage-file wet.stage --seconds 20");
    let mut play = folder.command("play artillery --stage-file wet.stage --save save");
    assert!(play.env("LOB_PRESSES", "a:600 300 ".repeat(12)).status().unwrap().success());
}

/// A stage's text, with a few of its lines repeated or dropped and a few of its numbers changed.
fn mutated(path: &Path, random: &mut SplitMix64) -> String {
    const NUMBERS: [&str; 16] = [
        "0", "1", "2", "-1", "22", "30", "70", "100", "-100", "210", "255", "288", "367", "-367",
        "1000", "30000",
    ];
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let text = fs::read_to_string(path).unwrap();
    let mut lines: Vec<Vec<&str>> = text.lines().map(|line| line.split(' ').collect()).collect();
    for _ in 0..3 {
        let index = below(lines.len());
        match below(6) {
            0 => _ = lines.remove(index),
            1 => lines.insert(index, lines[index].clone()),
            _ => {
                let numbers = lines[index].iter_mut().filter(|word| word.parse::<i32>().is_ok());
                for word in numbers {
                    *word = if below(2) == 0 { NUMBERS[below(NUMBERS.len())] } else { word };
                }
            }
        }
    }
    lines.iter().map(|words| words.join(" ") + "\n").collect()
}

#[test]
fn mashing_never_panics_in_a_changed_stage_that_passes_the_checks() {
    let changes_each = if lob_tests::is_thorough() { 200 } else { 4 };
    let mut random = SplitMix64::seed_from_u64(1);
    let mut pixels = vec![0; SCREEN_SIZE * SCREEN_SIZE];
    let (mut accepted, mut refused) = (0, 0);
    for (_, id, path) in built_in_stages() {
        for _ in 0..changes_each {
            let text = mutated(&path, &mut random);
            let Ok(stage) = Stage::read(id, &text) else {
                refused += 1;
                continue;
            };
            accepted += 1;
            println!("{text}");
            let mut console = Box::new(Console::new(1));
            console.play_stage(&stage).unwrap();
            for press in 0..16 {
                // Every other press is A, so that shots are fired. Y would only pause.
                let other = Button::ALL[random.next_u32() as usize % 7];
                let button = if press % 2 == 0 { Button::A } else { other };
                for down in [true, false] {
                    console.input(Edge { at_ms: console.now_ms(), button, down });
                    (0..random.next_u32() % 100).for_each(|_| _ = console.tick());
                }
                console.draw_rows(0, &mut pixels);
            }
        }
    }
    assert!(accepted > 50 && refused > 50, "{accepted} were accepted, and {refused} refused");
}

#[test]
fn checking_a_stage_plays_it_and_says_how_that_went() {
    let page = fs::read_to_string(lob_tests::repository("docs/content.md")).unwrap();
    let example = |name: &str| {
        let mut blocks = page.split("```text\n").map(|block| block.split("```").next().unwrap());
        blocks.find(|block| block.contains(name)).unwrap()
    };
    let check = |stage: &str, solution: Option<&str>| {
        let folder = Folder::with("mine.stage", stage);
        solution
            .into_iter()
            .for_each(|text| fs::write(folder.path("mine.solution"), text).unwrap());
        folder.answer("check mine.stage")
    };
    let yard = example("name Back yard");
    assert!(check(yard, Some("ready up*8 a:602")).contains("solution earns 3 of its 3 stars"));
    assert!(check(yard, Some("ready up*8 a:100")).contains("solution runs out"));
    assert!(check(&yard.replace("start -190", "start -365"), None).contains("ends with no press"));
    assert!(check(example("name Three hops"), None).contains("The CPU earns"));
}
