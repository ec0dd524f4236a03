//! The palette, read from a file in GIMP's format.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::name::{check_id, constant_name};

/// The byte for a transparent pixel. The tints follow it, and then the colours in the file's order.
pub const CLEAR: u8 = 0;
pub const FIRST_COLOUR: u8 = 1 + TINTS.len() as u8;
const TINTS: [&str; 3] = ["tint-light", "tint-main", "tint-dark"];

struct Entry {
    name: String,
    rgb: [u8; 3],
}

/// The tints, and then the colours.
pub struct Palette(Vec<Entry>);

impl Palette {
    pub fn read(path: &Path) -> Result<Self> {
        const HEADINGS: [&str; 4] = ["GIMP Palette", "Name:", "Columns:", "#"];
        let mut entries = Vec::new();
        for (number, line) in (1..).zip(fs::read_to_string(path)?.lines().map(str::trim)) {
            if !line.is_empty() && !HEADINGS.iter().any(|start| line.starts_with(start)) {
                let entry = parse(line, &entries).with_context(|| format!("line {number}"))?;
                entries.push(entry);
            }
        }
        for (index, tint) in TINTS.into_iter().enumerate() {
            let found = entries.iter().position(|entry| entry.name == tint);
            let entry = entries.remove(found.with_context(|| format!("`{tint}` is missing"))?);
            entries.insert(index, entry);
        }
        ensure!(entries.len() <= usize::from(u8::MAX), "there are over {} colours", u8::MAX);
        Ok(Self(entries))
    }

    /// The byte for a colour. The error suggests the nearest that there is.
    pub fn index(&self, rgb: [u8; 3]) -> Result<u8> {
        let distance = |entry: &Entry| -> u32 {
            entry
                .rgb
                .iter()
                .zip(rgb)
                .map(|(one, other)| u32::from(one.abs_diff(other)).pow(2))
                .sum()
        };
        let nearest = (CLEAR + 1..=u8::MAX).zip(&self.0).min_by_key(|(_, entry)| distance(entry));
        let (index, entry) = nearest.context("the palette is empty")?;
        ensure!(
            entry.rgb == rgb,
            "#{} is not in palette.gpl. The nearest is {}, #{}",
            hex(rgb),
            entry.name,
            hex(entry.rgb)
        );
        Ok(index)
    }

    /// A constant for each colour, and a table of them all.
    pub fn code(&self) -> Result<String> {
        let colours = &self.0[TINTS.len()..];
        let names: Vec<String> = colours.iter().map(|entry| constant_name(&entry.name)).collect();
        let mut code = String::new();
        for (name, entry) in names.iter().zip(colours) {
            writeln!(code, "pub const {name}: Colour = rgb(0x{});", hex(entry.rgb))?;
        }
        let count = names.len();
        writeln!(code, "pub(super) static COLOURS: [Colour; {count}] = [{}];", names.join(", "))?;
        Ok(code)
    }
}

fn parse(line: &str, earlier: &[Entry]) -> Result<Entry> {
    const FORM: &str = "a colour is its red, green and blue from 0 to 255, and then its name";
    let [red, green, blue, name] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        bail!(FORM);
    };
    let part = |text: &str| text.parse::<u8>().ok().context(FORM);
    let rgb = [part(red)?, part(green)?, part(blue)?];
    check_id(name)?;
    // Turning a character takes an RGB565 value of zero to mean clear.
    ensure!(rgb[0] >= 8 || rgb[1] >= 4 || rgb[2] >= 8, "pure black is reserved: lighten `{name}`");
    if let Some(twin) = earlier.iter().find(|entry| entry.name == name || entry.rgb == rgb) {
        bail!("`{name}` repeats the name or the colour of `{}`", twin.name);
    }
    Ok(Entry { name: name.into(), rgb })
}

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("{red:02X}{green:02X}{blue:02X}")
}
