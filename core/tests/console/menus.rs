//! The console's own screens.

use lob_core::{Battery, Button, Edge, GameId, SCREEN_SIZE};

use crate::player::{Player, items};

/// Where the last forty rows start, which hold the pause menu's course code.
const FOOT: usize = SCREEN_SIZE * (SCREEN_SIZE - 40);

const FIRST_MODES: [(&str, &str); 3] =
    [("@artillery", "@quick-match"), ("@archery", "@range"), ("@hop", "@endless")];
/// The presses that set a record: from the title into Hop's endless run, past its card, to one good
/// jump and a fall.
const A_RECORD: &str = "@hop @endless a a:600 1200 a:1200 2500";

#[test]
fn the_title_shows_each_game_off_to_its_own_tune_after_fifteen_idle_seconds() {
    let mut player = Player::at_title(1);
    let mut pictures = Vec::new();
    for show in 0..GameId::ALL.len() as u64 {
        assert_eq!(player.wait_until(40_000 * show + 14_900).console.screen(), "title");
        assert_eq!(player.follow("200").console.screen(), "attract");
        pictures.push(player.frame());
    }
    assert!(pictures[0] != pictures[1] && pictures[1] != pictures[2]);
    // Effects are louder than this, and the music is not.
    assert!(player.outputs.iter().filter_map(|output| output.tone).all(|tone| tone.volume < 95));
    assert!(items(&player.console).is_empty());
}

#[test]
fn the_press_that_ends_attract_mode_does_nothing_else_and_later_courses_are_unchanged() {
    let mut player = Player::at_title(4);
    assert_eq!(player.follow("24000 a").console.screen(), "title");
    let first_turn =
        |player: &mut Player| player.follow("@artillery @quick-match a 1500 a:700").finish_turn();
    assert_eq!(first_turn(&mut player), first_turn(&mut Player::at_title(4)));
}

#[test]
fn volume_scales_every_tone_down_to_silence_and_stops_there() {
    let volume = |presses: &str| {
        let mut player = Player::at_title(1);
        player.follow(presses).follow("500").outputs.clear();
        player
            .follow("down")
            .outputs
            .iter()
            .filter_map(|output| output.tone)
            .map(|tone| tone.volume)
            .max()
    };
    let volumes = ["y right", "y left", "y left*2", "y left*3", "y left*4", "y left*5"].map(volume);
    assert!(volumes[..5].is_sorted_by(|louder, softer| louder > softer), "{volumes:?}");
    assert_eq!(volumes[4..], [None; 2]);
}

#[test]
fn brightness_never_goes_dark() {
    let light = |presses| Player::at_title(1).follow(presses).outputs.last().unwrap().brightness;
    assert_eq!(["y", "y down*2 left", "y down*2 left*9"].map(light), [255, 210, 120]);
}

#[test]
fn with_shake_off_a_blast_leaves_the_picture_where_it_would_be_and_the_game_is_the_same() {
    let mut players = ["y down*3 b", "y down*3 left b"].map(|presses| {
        let mut player = Player::at_title(2);
        player.follow(presses).wait_until(2000);
        player.follow("@artillery @quick-match a 1500 a:300");
        player
    });
    let mut differing = 0;
    for _ in 0..150 {
        players.iter_mut().for_each(Player::tick);
        differing += usize::from(players[0].frame() != players[1].frame());
    }
    assert!((4..30).contains(&differing), "{differing}");
    assert!(players[0].outputs.iter().any(|output| output.led[0] > 200 && output.led[2] < 99));
}

#[test]
fn a_faster_cpu_takes_less_time_over_the_same_shot() {
    let [normal, fastest] = ["y b", "y down*4 left b"].map(|presses| {
        let mut player = Player::at_title(3);
        player.follow(presses).follow("@artillery @quick-match a 1500 a:700").finish_turn();
        let from_ms = player.console.now_ms();
        let checksum = player.finish_turn();
        (player.console.now_ms() - from_ms, checksum)
    });
    assert!(fastest.0 * 3 < normal.0 * 2 && fastest.1 == normal.1);
}

#[test]
fn a_record_is_signed_on_the_results_and_another_go_is_still_one_press() {
    let mut player = Player::at_title(3);
    assert_eq!(player.follow(A_RECORD).console.screen(), "hop-results");
    let score = player.console.score() as u8;
    let mut hasty = Player::at_title(3);
    assert_eq!(hasty.follow(A_RECORD).follow("x").console.screen(), "hop");
    assert_eq!(player.follow("a up a up up").console.screen(), "hop-results");
    assert_eq!(player.follow("a a").console.screen(), "hop");
    // A table of one record, which goes on with its tag.
    let table = &items(&player.console)[&3];
    assert!(
        table.starts_with(b"\x03\x03\x0dhop-endless-2")
            && table[17..].starts_with(&[1, score, b'A', b'B', b'C'])
    );
    assert!(
        items(&player.console)[&1]
            .windows(16)
            .any(|entry| entry.starts_with(b"initials") && entry.contains(&b'C'))
    );
}

#[test]
fn erasing_needs_a_confirmation_that_mashing_a_does_not_give() {
    let mut player = Player::at_title(3);
    player.follow(A_RECORD).follow("b b b y left");
    assert_eq!(items(&player.follow("up a*4").console).len(), 4);
    assert!(items(&player.follow("a down a").console).is_empty());
}

#[test]
fn the_bootloader_is_asked_for_once_and_only_when_confirmed() {
    let requests = |presses| {
        Player::at_title(1)
            .follow(presses)
            .outputs
            .iter()
            .filter(|output| output.wants_bootloader)
            .count()
    };
    assert_eq!(["y up up a a", "y up up a down b", "y up up a down a"].map(requests), [0, 0, 1]);
}

#[test]
fn a_code_gives_the_same_course_whatever_the_seed_and_it_is_the_code_that_was_shown() {
    for (game, mode) in FIRST_MODES {
        let course = |seed, code: &str| {
            let mut player = Player::at_title(seed);
            player.follow(&format!("{game} {code}")).wait_until(20_000);
            player.follow(mode).follow("a a:700 400").frame()
        };
        let entered = course(1, "x up right up*7 a");
        assert!(entered == course(u64::MAX, "x up right up*7 a"));
        assert!(entered != course(1, "x up right up*8 a") && entered != course(1, ""));

        // The dial opens on the last round's code, so using it as it stands plays that round again.
        let mut player = Player::at_title(5);
        let first = player.follow(&format!("{game} {mode} a")).wait_until(3000).follow("y").frame();
        let again = player.follow("up a x a a").wait_until(6000).follow("y").frame();
        assert!(first[FOOT..] == again[FOOT..]);
        let other = player.follow("up a x x a y").frame();
        assert!(first[FOOT..] != other[FOOT..]);
    }
}

#[test]
fn restart_gives_the_same_course_and_the_next_round_a_new_one() {
    for (game, mode) in FIRST_MODES {
        let mut player = Player::at_title(5);
        let mut code_after =
            |presses: &str| player.follow(presses).follow("y").frame()[FOOT..].to_vec();
        let first = code_after(&format!("{game} {mode} a"));
        assert!(first == code_after("down a") && first != code_after("up a a"));
    }
}

#[test]
fn volley_has_a_card_of_its_own_which_is_shown_once() {
    let mut player = Player::at_title(1);
    let screens = ["@archery @range", "a y up a up a", "a y up a a"]
        .map(|presses| player.follow(presses).console.screen());
    assert_eq!(screens, ["help", "help", "archery"]);
}

#[test]
fn the_button_test_is_left_by_holding_b_or_by_waiting() {
    let screen =
        |presses| Player::at_title(1).follow("y down*5 a").follow(presses).console.screen();
    assert_eq!(
        ["a b x y up 9000", "b:1100", "10100"].map(screen),
        ["button-test", "settings", "settings"]
    );
}

#[test]
fn the_hosts_pause_cancels_a_charge() {
    let mut player = Player::in_match(1);
    player.follow("+a 500").console.pause();
    assert_eq!(player.follow("-a").console.screen(), "paused");
    assert!(player.follow("a 9000").checksums.is_empty());
}

#[test]
fn the_press_that_wakes_the_console_does_nothing_else_however_it_chatters() {
    let mut player = Player::in_match(1);
    player.console.sleep();
    // The bounces straddle the end of a tick.
    for (at_ms, down) in [(1514, true), (1515, false), (1518, true), (1519, false), (1521, true)] {
        player.wait_until(at_ms).console.input(Edge { at_ms, button: Button::A, down });
    }
    assert_eq!(player.follow("700 -a 100").console.screen(), "paused");
    assert_eq!(player.follow("a").console.screen(), "artillery");
}

#[test]
fn a_low_battery_warns_once_and_blinks_and_changes_nothing_in_the_game() {
    let mut plain = Player::in_match(1);
    let mut low = Player::in_match(1);
    let mut is_warning = |millivolts, is_charging, wait| {
        low.console.set_battery(Battery { millivolts, is_charging });
        plain.follow(wait).frame() != low.follow(wait).frame()
    };
    let warnings = [
        is_warning(3600, false, "500"),
        is_warning(3400, true, "500"),
        is_warning(3450, false, "500"),
        is_warning(3550, false, "6000"),
        is_warning(3450, false, "2500"),
    ];
    assert_eq!(warnings, [false, false, true, false, false]);
    assert!(low.outputs.iter().any(|output| output.led == [160, 0, 0]));
    assert_eq!(low.console.checksum(), plain.console.checksum());
}

#[test]
fn the_checksum_takes_in_neither_the_settings_nor_the_records() {
    let checksum = |item: &[u8]| {
        let mut player = Player::at_title(3);
        player.console.import(item).unwrap();
        player.follow(A_RECORD).console.checksum()
    };
    let plain = checksum(b"\x03\x02AAA");
    assert_eq!(checksum(b"\x01\x01\x00\x00\x00\x00"), plain);
    assert_eq!(checksum(b"\x03\x02XYZ\x0carchery-hunt\x05\x01\x07XYZ"), plain);
    assert_eq!(checksum(b"\x03\x02AAA\x0ahop-sprint\x05\x01\x07AAA"), plain);
}
