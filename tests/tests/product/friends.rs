//! Links, challenges, dailies and matches by link, through the command line and the emulated handheld.

use lob_core::{Console, GameId, Start};
use lob_host::link::{Link, MAX_CHARS, MAX_SHORT_CHARS};
use lob_tests::handheld::{BOARDS, Scenario};
use lob_tests::{repository, scenes, script, stages};
use serde_json::Value;

use crate::command::{Folder, play, ways_to_save};

/// A replay of these lines, and then these presses.
fn replay(lines: &str, presses: &str) -> String {
    let (edges, end_ms) = script::edges(100.0, presses);
    let mut text = format!("lob-replay 1\nrules 3\nseed 1\nno-firmware\n{lines}\n");
    for script::Edge(at_ms, button, down) in edges {
        text += &format!("{at_ms} {button} {}\n", if down { "down" } else { "up" });
    }
    text + &format!("{end_ms} end\n")
}

fn link_in(summary: &Value) -> String {
    summary["link"].as_str().unwrap().into()
}

/// The challenge of a stage's solution, and the stage's summary.
fn challenge(game: &str, stage: &str) -> (String, Value) {
    let summary = Folder::new().json(&format!("demo {game} --stage {stage}"));
    (link_in(&summary), summary)
}

/// Plays in a window, with the folder's save. Returns the recording.
fn play_live(folder: &Folder, arguments: &str, presses: &str) -> String {
    let mut command = folder.command(&format!("play {arguments} --save lob.save --record game"));
    assert!(command.env("LOB_PRESSES", presses).status().unwrap().success());
    std::fs::read_to_string(folder.path("game")).unwrap()
}

#[test]
fn the_link_is_null_in_a_menu_names_the_round_in_play_and_is_a_challenge_on_its_results() {
    assert_eq!(play(&replay("", "500")).0["link"], Value::Null);
    let in_play = play(&replay("game hop mode sprint course 7K2QX", "500")).0;
    assert_eq!(in_play["link"], "?game=hop&mode=sprint&course=7K2QX");
    let by_link = play(&replay("link ?game=hop&mode=sprint&course=7K2QX", "500")).0;
    assert_eq!(by_link["checksum"], in_play["checksum"]);

    let sprint = Folder::new().json("demo hop --mode sprint --seconds 60");
    assert!(link_in(&sprint).starts_with(['#', '?']));
    let (link, _) = challenge("hop", "jelly");
    assert!(link.starts_with("#lob="));
    assert_eq!(play(&replay(&format!("link {link}"), "500")).0["screen"], "challenge");
}

#[test]
fn every_stages_challenge_is_short_enough_and_only_the_longest_fights_are_claimed() {
    const ADDRESS: &str = "https://somebody.example.org/games/lob/";
    let mut claimed = Vec::new();
    for (game, stage) in stages() {
        let mut console = Box::new(Console::new(1));
        console.demo_from(game, Start::Stage(stage.id)).unwrap();
        while !console.is_showing_results() {
            console.tick();
        }
        let link = Link::of(&console, ADDRESS.len()).unwrap();
        assert!(format!("{ADDRESS}{link}").len() <= MAX_SHORT_CHARS, "{}", stage.id);
        if link.footage().unwrap().is_none() {
            // A solution aims by single taps, as no person would.
            let presses = lob_tests::solution_edges(stage.id).len() / 2;
            assert!(game == GameId::Artillery && presses > 200, "{}: {presses}", stage.id);
            claimed.push(stage.id);
        }
    }
    println!("claimed: {claimed:?}");
}

#[test]
fn a_whole_runs_challenge_is_claimed_if_its_presses_do_not_fit() {
    for game in ["artillery", "archery", "hop"] {
        let path = repository(&format!("tests/golden/{game}-whole-run.replay"));
        let link = link_in(&play(&std::fs::read_to_string(path).unwrap()).0);
        let has_presses = Link::read(&link).unwrap().footage().unwrap().is_some();
        println!("{game}: {} characters, with its presses: {has_presses}", link.len());
        assert!(link.len() <= MAX_CHARS);
        assert_eq!(play(&replay(&format!("link {link}"), "a 200")).0["run"]["round"], 1);
    }
}

#[test]
fn a_link_opens_however_a_chat_program_has_passed_it_on() {
    let (challenge, _) = challenge("archery", "windfalls");
    for link in [&challenge[..], "?game=hop&mode=sprint&course=7K2QX"] {
        let whole = format!("https://example.org/lob/{link}");
        let wrapped = |line_break: &str| {
            let lines = whole.as_bytes().chunks(29).map(|line| str::from_utf8(line).unwrap());
            lines.collect::<Vec<_>>().join(line_break)
        };
        let mut forms = vec![
            link[1..].to_owned(),
            format!("{whole}."),
            format!("(see {whole})"),
            format!("<{whole}>"),
            format!("[Lob]({whole})."),
            format!("Can you beat this? {whole} I doubt it"),
            wrapped("\n"),
            wrapped("\r\n"),
        ];
        if link.starts_with('#') {
            forms.extend([
                wrapped("\n> "),
                wrapped(" "),
                wrapped("%0A"),
                whole.replace('#', "%23"),
            ]);
            forms.push(format!("https://example.org/lob/?utm_source=chat{link}&x=1"));
        }
        for form in forms {
            assert_eq!(Link::read(&form).expect(&form).to_string(), link, "{form}");
        }
    }
    let plain = replay(&format!("LINK {challenge}  # from a friend"), "a 500");
    for bytes in ways_to_save(&plain) {
        let summary = Folder::with("game", bytes).json("replay game");
        assert_eq!(summary["screen"], "archery");
    }
}

#[test]
fn a_link_that_is_cut_or_edited_anywhere_is_refused_with_its_cause() {
    let (link, _) = challenge("hop", "jelly");
    // The last letter is only there to protect the one before it.
    let digits = "#lob=".len()..link.len() - 1;
    for index in digits {
        let cut = Link::read(&link[..index]).unwrap_err().to_string();
        assert!(cut.contains("cut short"), "{cut}");
        let other = if &link[index..=index] == "A" { "Q" } else { "A" };
        let edited = format!("{}{other}{}", &link[..index], &link[index + 1..]);
        assert!(Link::read(&edited).is_err(), "{edited}");
    }
    let Link::Bytes(mut bytes) = Link::read(&link).unwrap() else { panic!() };
    bytes[0] += 1;
    let folder = Folder::new();
    let refuses = |text: &str, words: &str| {
        folder.refuses(&format!("play --save lob.save --link {text}"), 2, &[words]);
    };
    refuses(&Link::Bytes(bytes).to_string(), "newer version");
    refuses(&link[..link.len() - 9], "cut short");
    refuses(&format!("{link}{}", "x".repeat(20_000)), "too long");
    refuses("https://example.org/", "not a Lob link");
    refuses("?game=hop&stage=windfalls", "hop has no stage called");
    assert_eq!(folder.names(), Vec::<String>::new());
    let bad = replay(&format!("link {}", &link[..30]), "100");
    Folder::with("game", bad).refuses("replay game", 2, &["line 5", "cut short"]);
}

#[test]
fn watching_a_challenge_and_recording_its_answer_both_replay() {
    let (link, _) = challenge("artillery", "first-shot");
    let folder = Folder::new();
    assert_eq!(folder.json(&format!("watch {link}"))["screen"], "challenge-watch");
    folder.refuses("watch ?game=hop", 2, &["no presses to watch"]);
    let recording = play_live(&folder, &format!("--link {link}"), "a 2000 a:540 10000");
    let summary = play(&recording).0;
    assert_eq!((&summary["screen"], &summary["stars"]), (&"artillery-results".into(), &3.into()));
    assert_ne!(link_in(&summary), link);
}

#[test]
fn a_dates_daily_counts_once_in_a_save_and_a_bad_date_is_refused() {
    let folder = Folder::new();
    let dailies = |date: &str| {
        // Any daily that is saved is replaced.
        play_live(&folder, &format!("hop --mode daily --date {date}"), "up a 1000 a 1000");
        folder.json("save lob.save")["dailies"]["hop"].clone()
    };
    assert_eq!(dailies("2028-02-28")["streak"], 1);
    assert_eq!(dailies("2028-02-28")["streak"], 1);
    assert_eq!(dailies("2028-02-29")["streak"], 2);
    let after_a_gap = dailies("2028-03-02");
    assert_eq!((&after_a_gap["streak"], &after_a_gap["longest_streak"]), (&1.into(), &2.into()));
    for date in ["2027-02-29", "31-12-2026", "tomorrow", "1999-12-31"] {
        folder.refuses(&format!("play hop --mode daily --date {date}"), 2, &["YYYY-MM-DD"]);
    }
}

/// The browser's tests hold the page to the same link.
#[test]
#[ignore = "needs the firmware and Node"]
fn a_dialled_date_gives_the_handheld_the_desktops_daily() {
    let mut scenario =
        Scenario::new(BOARDS[1], "@hop @daily right*3 up a 300 a 400 a 400 a:600 1500");
    let run = scenario.draw_only_pictures().run();
    let on_handheld = play(&run.replay(scenario.end_ms as u64)).0;
    let on_desktop = Folder::new().json("demo hop --mode daily --date 2027-02-03 --seconds 1");
    assert_eq!(on_handheld["link"], on_desktop["link"]);
    assert!(run.replay(scenario.end_ms as u64).matches(" checksum ").count() >= 2);
}

#[test]
#[ignore = "needs the firmware and Node"]
fn racing_ones_own_ghost_keeps_its_frames() {
    for id in ["the-ant", "windfalls"] {
        let scene = scenes::Scene::against_ghost(id).part(3000.0, 2000.0);
        crate::budgets::assert_it_keeps_up(&scene);
    }
}

#[test]
fn the_screens_for_friends_keep_their_pictures() {
    let link_line = |game, stage| format!("link {}", challenge(game, stage).0);
    let (jelly, windfalls) = (link_line("hop", "jelly"), link_line("archery", "windfalls"));
    let first_shot = link_line("artillery", "first-shot");
    let first_turn = "a 700 up:300 a:1150 9000";
    let new_match = "game artillery mode by-link";
    let turn = format!("link {}", link_in(&play(&replay(new_match, first_turn)).0));
    let pictures = [
        ("challenge", &jelly[..], "500"),
        ("challenge-watch", &windfalls, "x 2500"),
        ("challenge-watch-hop", &jelly, "x 2500"),
        ("challenge-hop", &jelly, "a 200 a:640 1400"),
        ("challenge-archery", &windfalls, "a 200 a 200 a:900 3500"),
        ("challenge-artillery", &link_line("artillery", "the-mason"), "a 4000 a 300"),
        ("challenge-answered", &first_shot, "a 2000 a:540 5500"),
        ("challenge-initials", &first_shot, "a 2000 a:540 12000 y up"),
        ("link-question", &format!("game hop\n50 {jelly}"), "300"),
        ("daily", "date 2027-01-05", "@archery @daily 300"),
        ("daily-dial", "", "@hop @daily right 300"),
        ("link-send", new_match, first_turn),
        ("link-watch", &turn, "1200"),
        ("link-matches", &turn, "b 300 y up a 300"),
        ("link-title", &turn, "b 300 y up a b b b 300"),
    ];
    let has_changed = |(name, lines, presses): &(&str, &str, &str)| {
        !play(&replay(lines, presses)).1.is_golden(&repository(&format!("tests/golden/{name}.png")))
    };
    let changed: Vec<_> = pictures.into_iter().filter(has_changed).map(|it| it.0).collect();
    assert!(changed.is_empty(), "look at NAME.actual.png for {changed:?}");
}
