//! Rewrites the manual's tables of content from the game's own tables, and its wiring diagram.

use std::fs;

use anyhow::Result;
use lob_tests::manual::{diagram, pages, with_boards, with_new_tables};

fn main() -> Result<()> {
    let list = with_boards(serde_json::from_str(&lob::list(None, true)?)?);
    let (path, svg) = diagram();
    fs::write(path, svg)?;
    let mut changed = 0;
    for path in pages() {
        let old = fs::read_to_string(&path)?;
        let new = with_new_tables(&old, &list);
        if !new.lines().eq(old.lines()) {
            fs::write(&path, new)?;
            changed += 1;
        }
    }
    println!("{changed} pages have new tables");
    Ok(())
}
