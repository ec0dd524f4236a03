//! Save files, as the desktop and the browser both open, merge and write them.
//! `docs/files.md` has the format.

mod keeper;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use lob_core::save::{FORMAT, Found, RamFlash, SECTOR_BYTES, Store};
use lob_core::{Console, ImportError, Saved};

pub use self::keeper::{CopyKind, Keeper, SaveFailure, Storage, follow, import};

const MAGIC: &[u8; 8] = b"lob-save";
const HEADER_BYTES: usize = 16;
const SECTORS: u32 = 32;
const IMAGE_BYTES: usize = (SECTORS * SECTOR_BYTES) as usize;
const BLANK: u8 = 0xFF;

/// A handheld's flash, which starts with these bytes and is blank after them.
pub fn image(start: &[u8]) -> RamFlash<Vec<u8>, SECTORS> {
    let mut bytes = start.to_vec();
    bytes.resize(IMAGE_BYTES, BLANK);
    RamFlash(bytes)
}

/// An image's bytes, without the blank ones at the end.
pub fn used(image: &[u8]) -> &[u8] {
    &image[..image.iter().rposition(|&byte| byte != BLANK).map_or(0, |last| last + 1)]
}

/// A save file, opened.
pub struct Opened {
    /// A console with as much of the save as could be read.
    pub console: Box<Console>,
    pub found: Found,
    /// `None` if neither its header nor its image says that it is a save.
    pub format: Option<u32>,
    /// Whether any of its image could be read.
    pub is_readable: bool,
}

/// Reads a save file, and finds whether it is whole, damaged or from a newer release.
pub fn open(file: &[u8]) -> Opened {
    let (head, body) = file.split_at(file.len().min(HEADER_BYTES));
    let mut console = Box::new(Console::new(0));
    let store = Store::open(image(body), &mut console).ok();
    let in_image = store.as_ref().map_or(Found::Damaged, Store::found);
    let label = store.and_then(|store| store.format()).map(u32::from);
    let stated =
        file.strip_prefix(MAGIC).and_then(<[u8]>::first_chunk).copied().map(u32::from_le_bytes);
    // The header's CRC does not cover its format, so a flipped bit there shows only against the label.
    let has_flipped_bit =
        stated.zip(label).is_some_and(|(one, other)| (one ^ other).count_ones() == 1);
    let found = match (stated, in_image) {
        _ if file.is_empty() => Found::Nothing,
        (_, Found::Newer) => Found::Newer,
        (Some(format), _) if format > FORMAT.into() && !has_flipped_bit => Found::Newer,
        (Some(format), Found::Save)
            if (1..=FORMAT.into()).contains(&format)
                && head == header(format, body)
                && body.len() <= IMAGE_BYTES =>
        {
            Found::Save
        }
        _ => Found::Damaged,
    };
    let format = if has_flipped_bit { label } else { stated.or(label) };
    Opened { console, found, format, is_readable: in_image != Found::Nothing }
}

fn header(format: u32, body: &[u8]) -> Vec<u8> {
    [&MAGIC[..], &format.to_le_bytes(), &crc32fast::hash(body).to_le_bytes()].concat()
}

/// A console's save as a file. It is made afresh, so it has nothing that has since been replaced or
/// erased, and each item is in it twice, so that one flipped bit costs nothing.
pub fn pack(console: &Console) -> Vec<u8> {
    let mut store =
        Store::open(image(&[]), &mut Box::new(Console::new(0))).expect("a blank image opens");
    (store.rewrite(console).and_then(|()| store.write_second_copy(console)))
        .expect("an image has room for any save twice");
    let body = used(&store.flash().0);
    [&header(FORMAT.into(), body), body].concat()
}

/// Whether a file begins as a save file does, or as one that has been cut short.
pub fn has_header(file: &[u8]) -> bool {
    file.starts_with(MAGIC) || !file.is_empty() && MAGIC.starts_with(file)
}

/// Reads as much of a file as any save could fill, and no more.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(2 * IMAGE_BYTES as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A console's save, as its separate items.
pub fn items(console: &Console) -> Vec<Vec<u8>> {
    let mut items = Vec::new();
    console.export(|item| items.push(item.to_vec()));
    items
}

/// A new console with all of these items merged in.
pub fn from_items<I: AsRef<[u8]>>(
    items: impl IntoIterator<Item = I>,
) -> Result<Box<Console>, ImportError> {
    let mut console = Box::new(Console::new(0));
    items.into_iter().try_for_each(|item| console.import(item.as_ref()))?;
    Ok(console)
}

/// How many stars a console's save holds.
pub fn total_stars(console: &Console) -> u32 {
    let mut total = 0;
    console.describe_save(|saved| {
        if let Saved::Stars { stars, .. } = saved {
            total += u32::from(stars);
        }
    });
    total
}

/// What a console's save holds, such as "12 stars, 1 record and an unfinished round".
pub fn summary(console: &Console) -> String {
    let mut records = 0;
    let mut matches = 0_u32;
    console.describe_save(|saved| match saved {
        Saved::Record { .. } => records += 1,
        Saved::Unfinished { .. } => matches += 1,
        Saved::LinkMatch { is_over, .. } => matches += u32::from(!is_over),
        _ => {}
    });
    let stars = count(total_stars(console), "star");
    let records = count(records, "record");
    match matches {
        0 => format!("{stars} and {records}"),
        1 => format!("{stars}, {records} and an unfinished round"),
        _ => format!("{stars}, {records} and {matches} unfinished rounds"),
    }
}

fn count(number: u32, thing: &str) -> String {
    match number {
        0 => format!("no {thing}s"),
        1 => format!("1 {thing}"),
        _ => format!("{number} {thing}s"),
    }
}

/// Whether merging `other` in would put another round in the place of one of `own`'s.
pub fn would_replace_a_round(own: &Console, other: &Console) -> bool {
    let rounds = |console: &Console| {
        let mut rounds = Vec::new();
        console.describe_save(|saved| {
            if let Saved::Unfinished { slot, tag, .. } = saved {
                rounds.push((slot, tag));
            }
        });
        rounds
    };
    let merged = from_items([items(own), items(other)].concat());
    let after = merged.map_or(Vec::new(), |merged| rounds(&merged));
    rounds(own).iter().any(|own| after.iter().any(|new| new.0 == own.0 && new.1 != own.1))
}
