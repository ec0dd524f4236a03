//! A wiring diagram: a Pico from above, with what each of its pins goes to.

use crate::file::BUTTON_KEYS;
use crate::{Board, LampKind, Pin, Sound};

/// The labels of a Pico's pins, from number 1.
const HEADER: &str = "GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15 \
    GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 AGND GP28 VREF 3V3 3V3_EN GND VSYS VBUS";
const PINS_A_SIDE: usize = 20;
/// The ground pins that the buttons and the display are drawn on, and the display's supply.
const BUTTON_GROUND: usize = 13;
const DISPLAY_GROUND: usize = 38;
const SUPPLY: usize = 36;

const MIDDLE: i32 = 400;
const TOP: i32 = 84;
const PITCH: i32 = 24;
/// How far from the middle the pins are.
const PIN_X: i32 = 84;

const INK: &str = "#1a1424";
const DISPLAY: &str = "#2f62c9";
const BUTTON: &str = "#c2571a";
const OTHER: &str = "#8a4f7d";
const POWER: &str = "#c22b3e";

/// The pin's number on the header, what it goes to, and its colour.
type Wire = (usize, String, &'static str);

impl Board {
    /// The diagram as SVG, or `None` if the board uses a GPIO that is not on a Pico's header.
    pub fn diagram(&self) -> Option<String> {
        let wires = self.wires()?;
        let length = PITCH * PINS_A_SIDE as i32;
        let mut svg = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 {}" font-family="sans-serif" font-size="14">"#,
                TOP + length + 44
            ),
            r##"<rect width="100%" height="100%" fill="#fffdf8"/>"##.into(),
            text(MIDDLE, 22, "middle", INK, &format!("{}: a Pico, seen from above", self.name())),
            rectangle(MIDDLE - 98, TOP - 22, 196, length + 20, "#1d6b45"),
            rectangle(MIDDLE - 30, TOP - 34, 60, 40, "#c4c8d4"),
            text(MIDDLE, TOP - 14, "middle", INK, "USB"),
            text(
                MIDDLE,
                TOP + length + 22,
                "middle",
                INK,
                "Any GND pin will do. Keep the display's wires short.",
            ),
        ];
        for (index, label) in HEADER.split(' ').enumerate() {
            let wire = wires.iter().find(|(number, ..)| *number == index + 1);
            svg.extend(draw_pin(index, label, wire));
        }
        Some(svg.join("\n") + "\n</svg>\n")
    }

    fn wires(&self) -> Option<Vec<Wire>> {
        let mut wires = vec![
            (BUTTON_GROUND, "The other leg of each part".into(), INK),
            (DISPLAY_GROUND, "Display GND".into(), INK),
            (SUPPLY, "Display VCC".into(), POWER),
        ];
        for (pin, label, colour) in self.uses() {
            let index = HEADER.split(' ').position(|other| other == format!("GP{}", pin.0))?;
            wires.push((index + 1, label, colour));
        }
        Some(wires)
    }

    fn uses(&self) -> Vec<(Pin, String, &'static str)> {
        let wiring = &self.wiring;
        let display = wiring.display;
        let mut uses = Vec::new();
        let mut add = |pin: Option<Pin>, label: &str, colour| {
            uses.extend(pin.map(|pin| (pin, label.to_owned(), colour)));
        };
        add(Some(display.sck), "Display SCL or CLK", DISPLAY);
        add(Some(display.mosi), "Display SDA or DIN", DISPLAY);
        add(Some(display.dc), "Display DC", DISPLAY);
        add(display.cs, "Display CS", DISPLAY);
        add(display.reset, "Display RES or RST", DISPLAY);
        add(display.te, "Display TE", DISPLAY);
        for (pin, key) in wiring.buttons.into_iter().zip(BUTTON_KEYS) {
            add(Some(pin), &format!("{}{} button", key[..1].to_uppercase(), &key[1..]), BUTTON);
        }
        for lamp in &wiring.lamps {
            match lamp.kind {
                LampKind::Backlight => add(Some(lamp.pin), "Display BLK or BL", DISPLAY),
                LampKind::Single => add(Some(lamp.pin), "LED, by 330 ohms", OTHER),
                colour => add(Some(lamp.pin), &format!("{colour:?} LED, by 330 ohms"), OTHER),
            }
        }
        match wiring.sound {
            Some(Sound::Piezo(pin)) => add(Some(pin), "Piezo", OTHER),
            Some(Sound::Speaker(pin)) => add(Some(pin), "Speaker's transistor", OTHER),
            None => {}
        }
        if let Some(battery) = wiring.battery {
            add(Some(battery.pin), "Battery's divider", OTHER);
            add(battery.connect, "The divider's switch", OTHER);
            add(battery.usb, "USB power sense", OTHER);
            add(battery.charging, "Charger's status", OTHER);
        }
        wiring.held_high.iter().for_each(|&pin| add(Some(pin), "Held high", OTHER));
        uses
    }
}

fn draw_pin(index: usize, label: &str, wire: Option<&Wire>) -> Vec<String> {
    // The numbers run down the left, and then up the right.
    let (side, row, outward, inward) = if index < PINS_A_SIDE {
        (-1, index, "end", "start")
    } else {
        (1, 2 * PINS_A_SIDE - 1 - index, "start", "end")
    };
    let x = |from_pin: i32| MIDDLE + side * (PIN_X + from_pin);
    let y = TOP + PITCH * row as i32;
    let mut shapes = Vec::new();
    if let Some((_, part, colour)) = wire {
        shapes.push(rectangle(x(0).min(x(70)), y - 2, 70, 4, colour));
        shapes.push(text(x(78), y, outward, colour, &format!("{part} (pin {})", index + 1)));
    }
    shapes.push(format!(r##"<circle cx="{}" cy="{y}" r="7" fill="#ffcf3f"/>"##, x(0)));
    shapes.push(text(x(-13), y, inward, if wire.is_some() { "#fffdf8" } else { "#8fbfa3" }, label));
    shapes
}

fn rectangle(x: i32, y: i32, width: i32, height: i32, colour: &str) -> String {
    format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="4" fill="{colour}"/>"#)
}

/// `y` is the middle of the letters. The words are Lob's own or a board's name, so none needs escaping.
fn text(x: i32, y: i32, anchor: &str, colour: &str, words: &str) -> String {
    format!(r#"<text x="{x}" y="{}" text-anchor="{anchor}" fill="{colour}">{words}</text>"#, y + 5)
}
