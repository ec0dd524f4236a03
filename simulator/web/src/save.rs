//! The save: the desktop's file, which the page keeps.

use anyhow::{Result, bail};
use lob_core::save::{Found, Store};
use lob_core::{Console, Saved};
use lob_host::image::Image;

use crate::imports::store_save;

pub enum Save {
    Open {
        store: Box<Store<Image>>,
        /// The image has something that the page has not kept.
        is_behind: bool,
    },
    /// A newer release's file, which is never written to.
    Newer(Vec<u8>),
}

/// Loads what it can of a file, and says what the whole of it was.
fn load(file: &[u8], console: &mut Console) -> (Option<Store<Image>>, Found) {
    let (image, file_is) = Image::unpack(file);
    let store = Store::open(image, console).ok();
    let found = match (file_is, store.as_ref().map(Store::found)) {
        (Found::Newer, _) | (_, Some(Found::Newer)) => Found::Newer,
        (Found::Nothing, Some(_)) => Found::Nothing,
        (Found::Save, Some(Found::Save)) => Found::Save,
        _ => Found::Damaged,
    };
    (store, found)
}

impl Save {
    pub fn open(file: &[u8], console: &mut Console) -> (Self, Found) {
        let (store, found) = load(file, console);
        let store = match (store, found) {
            (_, Found::Newer) => return (Self::Newer(file.to_vec()), found),
            (Some(store), Found::Nothing | Found::Save) => store,
            // The first save writes what could be read to a new image.
            _ => Store::open(Image::blank(), &mut Box::new(Console::new(0)))
                .expect("a blank image opens"),
        };
        (Self::Open { store: Box::new(store), is_behind: false }, found)
    }

    /// Writes what has changed, and whatever an earlier failure left unwritten.
    pub fn write(&mut self, console: &Console) -> Result<(), ()> {
        let Self::Open { store, is_behind } = self else { return Ok(()) };
        *is_behind |= store.save(console).map_err(|_| ())?;
        if *is_behind {
            let file = store.flash().pack();
            *is_behind = !store_save(file.as_ptr(), file.len());
        }
        if *is_behind { Err(()) } else { Ok(()) }
    }

    pub fn file(&mut self) -> Option<Vec<u8>> {
        match self {
            Self::Open { store, .. } if store.found() == Found::Nothing => None,
            Self::Open { store, .. } => Some(store.flash().pack()),
            Self::Newer(file) => Some(file.clone()),
        }
    }
}

/// Such as "12 stars, 1 record and an unfinished match".
pub fn describe(file: &[u8]) -> Result<String> {
    let mut console = Box::new(Console::new(0));
    match load(file, &mut console).1 {
        Found::Nothing | Found::Save => {}
        Found::Newer => bail!("it is from a newer version of Lob"),
        _ => bail!("it is damaged"),
    }
    let mut total_stars = 0;
    let mut records = 0;
    let mut has_match = false;
    console.describe_save(|saved| match saved {
        Saved::Stars { stars, .. } => total_stars += u32::from(stars),
        Saved::Record { .. } => records += 1,
        Saved::Match { .. } => has_match = true,
        _ => {}
    });
    let stars = count(total_stars, "star");
    let records = count(records, "record");
    Ok(if has_match {
        format!("{stars}, {records} and an unfinished match")
    } else {
        format!("{stars} and {records}")
    })
}

fn count(number: u32, thing: &str) -> String {
    match number {
        0 => format!("no {thing}s"),
        1 => format!("1 {thing}"),
        _ => format!("{number} {thing}s"),
    }
}
