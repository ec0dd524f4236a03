//! Reading board files.

use lob_board::{Board, Chip, Pin, Sound, Wiring};

const LEAST: &str = "\
name = \"mine\"
chip = \"rp2040\"

[display]
sck = 18
mosi = 19
dc = 20

[buttons]
up = 2
down = 3
left = 4
right = 5
a = 6
b = 7
x = 8
y = 9
";

fn refusal(from: &str, to: &str) -> String {
    assert!(LEAST.contains(from));
    Board::parse(&LEAST.replacen(from, to, 1)).unwrap_err().to_string()
}

/// The pins are from each maker's schematic. The emulator is wired from the same files as the
/// firmware, so only this would notice a slip in one.
#[test]
fn the_built_in_boards_have_their_makers_pins() {
    let waveshare = "10 11 8 9 12, 2 18 16 20 15 17 19 21, 13";
    for (name, chip, expected) in [
        (
            "picosystem",
            Chip::Rp2040,
            "6 7 9 5 4 8, 23 20 22 21 18 19 17 16, 12 14 13 15 11 26 2 24",
        ),
        ("pico-lcd13", Chip::Rp2040, waveshare),
        ("pico2-lcd13", Chip::Rp2350, waveshare),
        ("picopad", Chip::Rp2040, "18 19 17 21 20, 4 5 3 2 7 6 9 8, 16 22 15 29 25 13"),
    ] {
        let board = Board::named(name).unwrap();
        let Wiring { display, buttons, lamps, sound, battery, held_high, .. } = board.wiring;
        let mut panel = vec![display.sck, display.mosi, display.dc];
        panel.extend([display.cs, display.reset, display.te].into_iter().flatten());
        let mut others = Vec::from_iter(lamps.iter().map(|lamp| lamp.pin));
        others.extend(sound.map(|(Sound::Piezo(pin) | Sound::Speaker(pin))| pin));
        others.extend(
            battery.iter().flat_map(|it| [Some(it.pin), it.connect, it.usb, it.charging]).flatten(),
        );
        others.extend(held_high);
        let list =
            |pins: &[Pin]| Vec::from_iter(pins.iter().map(|pin| pin.0.to_string())).join(" ");
        assert_eq!([list(&panel), list(&buttons), list(&others)].join(", "), expected);
        assert!(board.chip == chip && lamps.iter().all(|lamp| lamp.is_dimmed));
    }
}

#[test]
fn the_least_file_is_an_upright_square_with_nothing_else() {
    let Wiring { display, lamps, sound, battery, .. } = Board::parse(LEAST).unwrap().wiring;
    assert_eq!((display.rows, display.offset, display.quarter_turns), (240, 0, 0));
    assert!(display.is_inverted && !display.is_bgr && !display.is_half_speed);
    assert!(display.cs.is_none() && lamps.is_empty() && sound.is_none() && battery.is_none());
}

#[test]
fn a_file_as_people_type_it_gives_the_same_board() {
    let clean = Board::parse(LEAST).unwrap();
    for typed in [
        LEAST.replace('\n', "\r\n"),
        format!("\u{FEFF}\n\n{LEAST}"),
        LEAST.to_uppercase().replace("MINE", "mine"),
        LEAST
            .replace("= 18", "= \"GP18\"")
            .replace("= 19", "= \"GPIO 19\"")
            .replace("= 20", "= 0x14"),
        LEAST.replace("dc = 20", "dc = 20\nsize = \"240 X 240\"\nrotation = \"0\""),
    ] {
        assert_eq!(Board::parse(&typed).as_ref(), Ok(&clean), "{typed}");
    }
}

/// The SPI's pins are from the table of GPIO functions in the RP2040's data sheet.
#[test]
fn a_pin_that_will_not_work_is_refused_by_line_with_those_that_would() {
    assert_eq!(
        refusal("sck = 18", "sck = 17"),
        "line 5: `sck` is GPIO 17, which cannot be the SPI clock. \
         Use 10, 14, 18, 22 or 26, or move something off 2 or 6"
    );
    assert_eq!(
        refusal("mosi = 19", "mosi = 11"),
        "line 6: `mosi` is GPIO 11, which cannot send SPI data with `sck` on 18. \
         Use 19 or 23, or move something off 3 or 7. A Pico's header has no GPIO 23"
    );
    assert_eq!(
        refusal("y = 9", "y = 20"),
        "line 17: `y` is GPIO 20, which is already `dc`, on line 7. \
         Use 0, 1, 9, 10, 11, 12, 13, 14, 15, 16, 17, 21, 22, 23, 24, 25, 26, 27, 28 or 29. \
         A Pico's header has no GPIO 23, 24, 25 or 29"
    );
    assert!(refusal("y = 9", "y = 30").contains("and not the header's. Use 0, 1, 9,"));
    assert!(refusal("y = 9", "y = 9\n[battery]\npin = 25").contains("Use 26, 27, 28 or 29"));
    assert!(refusal("\n\n", "\nhold_high = [2]\n").starts_with("line 10: `up` is GPIO 2"));
}

#[test]
fn any_other_mistake_is_refused_by_line_with_what_would_work() {
    for (from, to, expected) in [
        ("mosi", "SDA", "line 6: [display] has no key called \"sda\". Use `mosi`"),
        ("y =", "start =", "line 17: [buttons] has no key called \"start\". Use `up`, `down`,"),
        ("[display]", "[screen]", "line 4: the top of the file has no key called \"screen\""),
        ("y = 9", "", "line 9: [buttons] needs `y`"),
        ("y = 9", "y = 9\nY = 10", "line 18: `y` is given twice"),
        ("y = 9", "y = -1", "line 17: `y` must be a GPIO number"),
        (
            "dc = 20",
            "dc = 20\ncs = -1",
            "line 8: `cs` must be a GPIO number, such as 18. If there is no",
        ),
        ("y = 9", "y 9", "line 17: this is not TOML"),
        ("rp2040", "esp32", "line 2: `chip` must be rp2040 or rp2350"),
        ("mine", "../mine", "line 1: `name` goes in a file's name"),
        ("dc = 20", "dc = 20\nrotation = 45", "line 8: `rotation` must be 0, 90, 180 or 270"),
        ("dc = 20", "dc = 20\noffset = 81", "line 8: `offset` must be a whole number from 0 to 80"),
        ("y = 9", "y = 9\n[sound]\npiezo = 0\nspeaker = 1", "line 20: a board has a `piezo` or"),
        ("y = 9", "y = 9\n[led]\npin = 0\nred = 1", "line 19: an LED has one `pin`, or"),
    ] {
        let message = refusal(from, to);
        assert!(message.starts_with(expected), "{message}");
    }
    assert!(refusal("\n", &"\n".repeat(20_000)).contains("16 KiB at most"));
}

#[test]
fn no_cut_or_changed_file_panics_and_whatever_is_read_fits_the_firmware() {
    let fullest = include_str!("../../boards/picosystem.toml")
        .replace("\"picosystem\"", &format!("\"{}\"\nhold_high = [0, 1, 3, 10]", "n".repeat(24)))
        + "connect = 25\ndivider = 9.9\ndiode_millivolts = 1000";
    assert!(Board::parse(&fullest).is_ok());
    for at in 0..fullest.len() {
        for change in ["", "9", "\"", "\n[", "."] {
            let changed = format!("{}{change}{}", &fullest[..at], &fullest[at + 1..]);
            for board in [&changed, &fullest[..at]].into_iter().flat_map(Board::parse) {
                assert_eq!(Wiring::from_block(&board.wiring.to_block()), Some(board.wiring));
            }
        }
    }
    assert_eq!(Wiring::from_block(&[0xFF; _]), None);
}

#[test]
fn a_light_is_dimmed_unless_the_sound_or_another_light_has_its_pwm() {
    let dimmed = |piezo: u8| {
        let parts = format!("{LEAST}[sound]\npiezo = {piezo}\n[led]\npin = 28");
        let board = Board::parse(&parts.replace("dc = 20", "dc = 20\nbacklight = 12")).unwrap();
        Vec::from_iter(board.wiring.lamps.iter().map(|lamp| lamp.is_dimmed))
    };
    // GPIO 12 and 28 are both channel 6A, and 13 is 6B.
    assert_eq!([dimmed(14), dimmed(13)], [[true, false], [false, false]]);
}

/// The numbers are from the Pico's data sheet.
#[test]
fn the_diagram_names_the_picos_own_pin_numbers() {
    let diagram = Board::named("breadboard").unwrap().diagram().unwrap();
    for label in
        ["SCL or CLK (pin 24)", "BLK or BL (pin 29)", "Up button (pin 4)", "Y button (pin 12)"]
    {
        assert!(diagram.contains(label), "{label}");
    }
    assert_eq!(Board::named("picosystem").unwrap().diagram(), None);
}
