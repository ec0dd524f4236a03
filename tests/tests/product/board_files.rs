//! Boards of a user's own, from `cargo xtask firmware --board FILE` to play on the emulated handheld.

use std::process::{Command, Output};

use lob_board::Board;
use lob_tests::handheld::{Run, Scenario};
use lob_tests::{built, is_thorough};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::command::Folder;
use crate::handheld::assert_desktop_agrees;

const BUTTONS: &str =
    "[buttons]\nup = 2\ndown = 3\nleft = 4\nright = 5\na = 6\nb = 7\nx = 8\ny = 9";

fn build(text: &str) -> Output {
    let folder = Folder::with("board.toml", text);
    let mut xtask = Command::new(built("target/debug/xtask"));
    xtask.args(["firmware", "--board", "board.toml"]).current_dir(folder.path("")).output().unwrap()
}

/// Builds the board, and uses every button on the way to a jump in Hop.
fn boot_and_play(text: &str) -> Run {
    let output = build(text);
    assert!(output.status.success(), "{text}\n{}", String::from_utf8_lossy(&output.stderr));
    let board = Board::parse(text).unwrap();
    let name = board.name().to_owned();
    let presses = "y b @hop x left right up down a @endless a a:600 900";
    let mut scenario = Scenario::on(board, presses);
    scenario.pictures = vec![0.0, scenario.end_ms - 100.0];
    let run = scenario.draw_only_pictures().run();
    assert_eq!(assert_desktop_agrees(&run, &name), ["title", "hop"], "{text}");
    let edges = run.log.lines().filter(|line| line.ends_with(" down") || line.ends_with(" up"));
    let buttons = Vec::from_iter(edges.map(|line| line.split(' ').nth(2).unwrap()));
    assert!(buttons.iter().eq(scenario.edges.iter().map(|edge| &edge.1)), "{text}");
    assert!(run.log.contains(" checksum ") && run.log.contains(&format!(" on {name}\n")));
    run
}

/// A board with every pin chosen at random. Its seed also sets its shape, so that eight in a row cover
/// both sizes at every rotation.
fn random_board(seed: u64) -> String {
    let mut random = SplitMix64::seed_from_u64(seed);
    let mut below = |count: usize| random.next_u64() as usize % count;
    let buses: [(&[u8], &[u8]); 2] =
        [(&[2, 6, 18, 22], &[3, 7, 19, 23]), (&[10, 14, 26], &[11, 15, 27])];
    let (clocks, data) = buses[below(2)];
    let (sck, mosi) = (clocks[below(clocks.len())], data[below(data.len())]);
    let cell = [26, 28, 29].into_iter().filter(|&pin| pin != sck).nth(below(2)).unwrap();
    let mut free = Vec::from_iter((0..30).filter(|pin| ![sck, mosi, cell].contains(pin)));
    let chip = if seed % 8 == 5 { "rp2350" } else { "rp2040" };
    let (size, offset) = if seed % 8 < 4 { ("240x240", 80 * below(2)) } else { ("320x240", 0) };
    let [mirrored, inverted, backlight_active_low] = [(); 3].map(|()| below(2) == 1);
    let order = ["rgb", "bgr"][below(2)];
    let optional =
        Vec::from_iter(["cs", "reset", "backlight"].into_iter().filter(|_| below(3) > 0));
    let mut pins = |keys: &[&str]| -> String {
        keys.iter()
            .map(|key| format!("{key} = {}\n", free.swap_remove(below(free.len()))))
            .collect()
    };
    format!(
        "name = \"random-{seed}\"\nchip = \"{chip}\"\n[display]\nsck = {sck}\nmosi = {mosi}\n{}{}\
         size = \"{size}\"\noffset = {offset}\nrotation = {}\ncolour_order = \"{order}\"\nmirrored = {mirrored}\n\
         inverted = {inverted}\nbacklight_active_low = {backlight_active_low}\n\
         [buttons]\n{}[sound]\n{}[led]\n{}[battery]\npin = {cell}\ndivider = 2\n",
        pins(&["dc"]),
        pins(&optional),
        seed % 4 * 90,
        pins(&["up", "down", "left", "right", "a", "b", "x", "y"]),
        pins(&["piezo"]),
        pins(&["red", "green", "blue"]),
    )
}

#[test]
#[ignore = "needs the firmware and Node"]
fn boards_with_random_pins_and_shapes_boot_and_play() {
    // The sample has both chips, both sizes and every rotation.
    let seeds = if is_thorough() { Vec::from_iter(0..40) } else { vec![0, 3, 5, 6] };
    for seed in seeds {
        let text = random_board(seed);
        let run = boot_and_play(&text);
        assert!(!run.piezo_rises_ms.is_empty(), "{text}");
        // The emulated cell is at 3.9 V.
        assert!(run.log.contains(" battery 389") || run.log.contains(" battery 390"), "{text}");
    }
}

#[test]
#[ignore = "needs the firmware and Node"]
fn a_module_with_no_chip_select_boots_and_plays_with_or_without_a_reset_pin() {
    for (name, more) in [("no-cs", "reset = 21\nbacklight = 22"), ("no-cs-or-reset", "")] {
        boot_and_play(&format!(
            "name = \"{name}\"\nchip = \"rp2040\"\n[display]\nsck = 18\nmosi = 19\ndc = 20\n{more}\n{BUTTONS}"
        ));
    }
}

#[test]
#[ignore = "needs the firmware and Node"]
fn at_half_speed_there_are_half_the_frames_and_a_piezo_may_share_the_backlights_pwm() {
    let text = format!(
        "name = \"slow\"\nchip = \"rp2040\"\n[display]\nsck = 18\nmosi = 19\ndc = 20\ncs = 17\n\
         backlight = 12\nhalf_speed = true\n{BUTTONS}\n[sound]\npiezo = 13"
    );
    assert!(String::from_utf8_lossy(&build(&text).stdout).contains("GPIO 12 shares its PWM"));
    let run = Scenario::on(Board::parse(&text).unwrap(), "100 y 600").run();
    let frames = run.frames_from(500.0);
    assert!(
        frames.windows(2).all(|pair| (30.0..34.0).contains(&(pair[1].end_ms - pair[0].end_ms)))
    );
    assert!(frames.iter().all(|frame| frame.visible) && !run.piezo_rises_ms.is_empty());
    assert_eq!(run.log.matches("clock zero").count(), 1, "the game fell behind");
}

#[test]
#[ignore = "needs the chores"]
fn a_bad_file_is_refused_with_its_name_and_line() {
    let output = build(&format!(
        "name = \"bad\"\nchip = \"rp2040\"\n[display]\nsck = 17\nmosi = 19\ndc = 20\n{BUTTONS}"
    ));
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(message.starts_with("xtask: board.toml: line 4: `sck` is GPIO 17"), "{message}");
    assert_eq!(output.status.code(), Some(1));
}
