//! The real `lob`, in a real window, with real key events.

use lob_core::{Console, GameId, SCREEN_SIZE};
use lob_tests::desktop::{Desktop, lob};
use lob_tests::picture::Picture;
use lob_tests::{repository, script};

use crate::command::{Folder, play};
use crate::keyboard::last_frame_with_keys;

#[test]
#[ignore = "needs SDL2"]
fn with_no_display_it_says_so_and_names_the_demo() {
    let output = lob()
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("XDG_RUNTIME_DIR")
        .env_remove("SDL_VIDEODRIVER")
        .output()
        .unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(1)
            && message.contains("no display")
            && message.contains("lob demo"),
        "{message}"
    );
}

#[test]
#[ignore = "needs SDL2 and Xvfb"]
fn keys_play_a_duel_to_its_end_and_the_recording_plays_the_same() {
    let mut desktop = Desktop::open("--seed 1", 1);
    for key in ["Return", "w", "Up", "z", "z"] {
        desktop.hold(key, 40);
    }
    // The card does not move, so the window can be compared with the core pixel for pixel.
    assert_eq!(play(&desktop.replay()).0["screen"], "help");
    let card = last_frame_with_keys(&desktop.replay());
    assert!((0..50).any(|_| {
        desktop.xdotool("sleep 0.1");
        desktop.screenshot().rgb565() == card.rgb565()
    }));
    desktop.hold("space", 40);

    // Both friends shoot at their own feet, which is the quickest way to an end in any wind.
    for turn in 1.. {
        desktop.hold("space", 40);
        // Even once the aim is down, there must be a pause: a double tap on "Ready" fires nothing.
        desktop.hold("Down", if turn <= 4 { 2500 } else { 1000 });
        desktop.hold("space", 40);
        desktop
            .wait_for("the end of the turn", |replay| replay.matches("checksum").count() >= turn);
        let replay = desktop.replay();
        let last_ms: u64 =
            replay.lines().last().unwrap().split(' ').next().unwrap().parse().unwrap();
        if play(&format!("{replay}{} end", last_ms + 2000)).0["screen"] == "artillery-results" {
            break;
        }
        assert!(turn < 20, "the duel did not end");
    }
    desktop.xdotool("sleep 2");
    desktop.screenshot().write(&repository("target/window-results.png"));
    assert!(desktop.quit());
    assert!(desktop.replay().ends_with(" end\n"));
    assert_eq!(play(&desktop.replay()).0["screen"], "artillery-results");
}

#[test]
#[ignore = "needs SDL2 and Xvfb"]
fn a_released_replay_is_shown_as_it_was_recorded() {
    // The card does not move, so the replay is let run on while the window is looked at.
    let golden = repository("tests/fixtures/0.1.0/golden/hop-card.replay");
    let replay = std::fs::read_to_string(&golden).unwrap();
    let (presses, _end) = replay.trim_end().rsplit_once('\n').unwrap();
    let mut desktop = Desktop::replaying(&format!("{presses}\n120000 end"));
    let card = Picture::read(&golden.with_extension("png"));
    assert!((0..300).any(|_| {
        desktop.xdotool("sleep 0.1");
        desktop.screenshot().rgb565() == card.rgb565()
    }));
    assert!(desktop.quit());
}

#[test]
#[ignore = "needs SDL2 and Xvfb"]
fn key_repeat_and_a_second_key_for_the_same_button_do_nothing() {
    let mut desktop = Desktop::open("artillery", 1);
    // The X server starts to repeat after two thirds of a second.
    desktop.xdotool("keydown space sleep 1.2 key z sleep 0.1 keyup space sleep 0.2");
    assert!(desktop.quit());
    let replay = desktop.replay();
    assert_eq!(
        (replay.matches(" a down").count(), script::holds(&replay, "a").len()),
        (1, 1),
        "{replay}"
    );
}

#[test]
#[ignore = "needs SDL2 and Xvfb"]
fn losing_the_focus_pauses_and_cancels_a_charge() {
    let mut desktop = Desktop::open_on("hop --scale 1", (600, 600), None);
    desktop.xdotool("keydown space sleep 0.4 search --maxdepth 0 --name .* windowfocus");
    desktop.wait_for("the pause", |replay| replay.contains("pause"));
    desktop.xdotool("keyup space search --name Lob windowfocus --sync sleep 0.2");
    assert_eq!(play(&desktop.replay()).0["screen"], "paused");
    desktop.hold("p", 40);
    desktop.xdotool("sleep 1.5");
    assert!(desktop.quit());
    // A jump would have ended in a checksum of its own.
    assert_eq!(
        (desktop.replay().matches("checksum").count(), &play(&desktop.replay()).0["screen"]),
        (1, &"hop".into())
    );
}

#[test]
#[ignore = "needs SDL2 and Xvfb"]
fn a_resized_window_has_whole_pixels_and_its_keys_in_view_and_f12_takes_a_picture() {
    let home = tempfile::TempDir::new().unwrap();
    let desktop = Desktop::open_on("--scale 1", (700, 560), Some(home.path()));
    for key in ["space", "Up", "Up", "Up", "space", "space", "F12"] {
        desktop.hold(key, 40);
    }
    let card = last_frame_with_keys(&desktop.replay());
    desktop.xdotool("search --name Lob windowmove 0 0 windowsize 700 560");
    // Twice the size, in the middle, over a strip of 42 rows.
    let shows_card = |screen: Picture| {
        let pixels = screen.rgb565();
        let at = |x: usize, y: usize| pixels[700 * (19 + y) + 110 + x];
        let card = card.rgb565();
        let side = 2 * SCREEN_SIZE;
        (0..side).all(|y| (0..side).all(|x| at(x, y) == card[y / 2 * SCREEN_SIZE + x / 2]))
            && (0..side).map(|x| at(x, 500)).collect::<std::collections::BTreeSet<_>>().len() > 2
    };
    assert!((0..100).any(|_| {
        desktop.xdotool("sleep 0.1");
        shows_card(desktop.screenshot())
    }));
    desktop.screenshot().write(&repository("target/window-resized.png"));
    assert_eq!(Picture::read(&home.path().join("lob-1.png")).width, 720);
    assert!(home.path().join(".local/share/lob/lob.save").exists());
}

/// Waits for the screen to pass a test.
fn comes_to(desktop: &Desktop, is_right: impl Fn(Picture) -> bool) -> bool {
    (0..200).any(|_| {
        desktop.xdotool("sleep 0.1");
        is_right(desktop.screenshot())
    })
}

#[test]
#[ignore = "needs SDL2 and Xvfb"]
fn the_strip_shows_the_keys_and_is_drawn_again_after_being_hidden() {
    let desktop = Desktop::open_on("hop --scale 1", (240, 261), None);
    let keys = Picture::read(&repository("tests/golden/keys.png")).rgb565();
    let shows_keys = |screen: Picture| screen.rgb565()[240 * 240..] == keys;
    desktop.hold("p", 40);
    assert!(comes_to(&desktop, shows_keys));
    desktop.xdotool("search --name Lob windowunmap --sync");
    assert!(comes_to(&desktop, |screen| !shows_keys(screen)));
    desktop.xdotool("search --name Lob windowmap --sync");
    assert!(comes_to(&desktop, shows_keys));
}

#[test]
#[ignore = "needs SDL2 and Xvfb"]
fn a_key_with_alt_ctrl_or_the_system_key_is_no_button() {
    let mut desktop = Desktop::open("artillery", 1);
    desktop.xdotool("key ctrl+z super+space alt+Left ctrl+Return alt+Return sleep 0.5");
    // Enter is held on until it repeats, after Alt has been let go.
    desktop.xdotool("keydown alt keydown Return sleep 0.1 keyup alt sleep 1.2 keyup Return");
    desktop.xdotool("search --name Lob windowfocus --sync key shift+c");
    desktop.wait_for("the last key", |replay| replay.contains("x up"));
    assert!(desktop.quit());
    assert_eq!(desktop.replay().matches(" down").count(), 1, "{}", desktop.replay());
}

/// A round under a notice.
fn announced(text: &str) -> Picture {
    let mut console = Box::new(Console::new(0));
    console.play(GameId::Hop);
    console.announce(text, 1);
    (0..45).for_each(|_| _ = console.tick());
    let mut pixels = vec![0; SCREEN_SIZE * SCREEN_SIZE];
    console.draw_rows(0, &mut pixels);
    Picture::from_rgb565(pixels.into_iter())
}

#[test]
#[ignore = "needs SDL2 and Xvfb"]
fn a_stage_file_starts_again_when_it_changes_and_a_mistake_is_shown_by_its_line() {
    let original = repository("core/assets/stages/artillery/puzzles/01-first-shot.stage");
    let text = std::fs::read_to_string(original).unwrap();
    let folder = Folder::with("mine.stage", &text);
    // An editor's way, so that the game never reads half a file.
    let edit = |text: &str| {
        std::fs::write(folder.path("draft"), text).unwrap();
        std::fs::rename(folder.path("draft"), folder.path("mine.stage")).unwrap();
    };
    let arguments = "artillery --stage-file mine.stage --scale 1";
    let mut desktop = Desktop::open_on(arguments, (240, 240), Some(&folder.path("")));

    edit(&text.replace("place meadow", "place mars"));
    let cause = "mine.stage, line 4: `mars` is not a place";
    desktop.wait_for("the mistake", |_| desktop.messages().contains(cause));
    // The notice is the same over any round, so its middle can be compared pixel for pixel.
    let middle = |picture: &Picture| -> Vec<Vec<u16>> {
        picture
            .rgb565()
            .chunks(SCREEN_SIZE)
            .take(108)
            .skip(64)
            .map(|row| row[60..180].to_vec())
            .collect()
    };
    let notice =
        announced("Line 4: 'mars' is not a\nplace. They are: meadow,\ncanyon, glacier, isles, ...");
    let shows_notice = |screen: Picture| middle(&screen) == middle(&notice);
    assert!(comes_to(&desktop, shows_notice));
    desktop.screenshot().write(&repository("target/window-stage-mistake.png"));

    edit(&text.replace("Hold A to charge", "Hold A for longer"));
    desktop.wait_for("the new start", |replay| replay.matches("stage-file mine").count() == 2);
    assert!(comes_to(&desktop, |screen| !shows_notice(screen)));
    desktop.screenshot().write(&repository("target/window-stage-file.png"));
    assert!(desktop.quit());
    assert!(desktop.replay().contains("|line Hold A for longer"));
    assert_eq!(play(&desktop.replay()).0["screen"], "artillery");
}

#[test]
#[ignore = "needs SDL2 and Xvfb"]
fn a_challenge_goes_out_by_the_clipboard_and_comes_in_by_it() {
    let mut desktop = Desktop::open("hop --mode endless --seed 1", 1);
    let screen = |desktop: &Desktop| {
        let replay = desktop.replay();
        let last_ms = replay.lines().last().unwrap().split(' ').next().unwrap().parse::<u64>();
        play(&format!("{replay}{} end", last_ms.unwrap_or(0) + 3000)).0["screen"].clone()
    };
    // So long a jump clears the next block, and ends the round.
    while screen(&desktop) != "hop-results" {
        desktop.hold("space", 1800);
        desktop.xdotool("sleep 3");
    }
    desktop.xdotool("key ctrl+c sleep 0.3 key ctrl+v");
    desktop.wait_for("the pasted link", |replay| replay.contains(" link "));
    assert_eq!(screen(&desktop), "challenge");
    assert!(desktop.quit());
}
