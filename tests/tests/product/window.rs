//! The real `lob`, in a real window, with real key events.

use lob_tests::desktop::{Desktop, lob};
use lob_tests::{repository, script};

use crate::command::play;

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
    for key in ["Return", "s", "Down", "z"] {
        desktop.hold(key, 40);
    }
    // The card does not move, so the window can be compared with the core pixel for pixel.
    let (summary, card) = play(&desktop.replay());
    assert_eq!(summary["screen"], "help");
    assert!((0..50).any(|_| {
        desktop.xdotool("sleep 0.1");
        desktop.screenshot().rgb565() == card.rgb565()
    }));
    desktop.hold("space", 40);

    // Both friends drop shells on their own heads, which is the quickest way to an end.
    for turn in 1.. {
        desktop.hold("space", 40);
        if turn <= 2 {
            desktop.hold("Up", 1700);
        }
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
