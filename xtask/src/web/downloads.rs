//! The page that offers each board's UF2. The game links to it, and fetches none of it.

use std::fs;

use anyhow::Result;
use lob_board::Board;

use super::{FOLDER, Site, fill_in};
use crate::shell::root;
use crate::{chip, firmware};

const PAGE: &str = "handheld/index.html";
/// The one board whose owner does the wiring.
const WIRED_BY_HAND: &str = "breadboard";

/// The built-in boards' firmware must have been built.
pub fn files() -> Result<Site> {
    let mut site = Site::new();
    for name in ["index.html", "downloads.css"] {
        let path = root().join(FOLDER).join("page/handheld").join(name);
        site.insert(format!("handheld/{name}"), fs::read(path)?);
    }
    let mut sections = String::new();
    for board in Board::built_in() {
        let uf2 = format!("lob-{}.uf2", board.name());
        site.insert(format!("handheld/{uf2}"), fs::read(firmware::path(&board, "uf2"))?);
        let mut wiring = String::new();
        if let Some(diagram) = board.diagram().filter(|_| board.name() == WIRED_BY_HAND) {
            site.insert(format!("handheld/{WIRED_BY_HAND}.svg"), diagram.into());
            wiring = format!(r#"<a href="{WIRED_BY_HAND}.svg">How to wire it</a>"#);
        }
        sections += &format!(
            r#"
    <section>
      <h2>{about}</h2>{wiring}
      <ol>
        <li><a class="download" href="{uf2}" download>Download {uf2}</a></li>
        <li>To start it as a drive, {bootloader}.</li>
        <li>Copy the file to the drive called {drive}. Lob starts by itself.</li>
      </ol>
    </section>"#,
            about = board.about,
            bootloader = board.bootloader,
            drive = chip::names(board.chip).drive,
        );
    }
    fill_in(&mut site, PAGE, "<!-- boards -->", &sections)?;
    Ok(site)
}
