//! Writes the Rust for a folder of assets: the palette, sprites, stages and tunes.

#[path = "name.rs"]
mod name;
#[path = "palette.rs"]
mod palette;
#[path = "sheet.rs"]
mod sheet;
#[path = "sprites.rs"]
mod sprites;
#[path = "stages.rs"]
mod stages;
#[path = "text.rs"]
mod text;
#[path = "tunes.rs"]
mod tunes;
#[path = "wrap.rs"]
mod wrap;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use self::palette::Palette;

#[derive(Debug)]
pub struct Code {
    pub palette: String,
    pub sprites: String,
    pub tunes: String,
    pub stages: stages::Code,
}

pub fn generate(folder: &Path) -> Result<Code> {
    let path = folder.join("palette.gpl");
    let palette = Palette::read(&path).with_context(|| path.display().to_string())?;
    Ok(Code {
        palette: palette.code()?,
        sprites: sprites::folder_code(folder, &palette)?,
        tunes: tunes::generate(&folder.join("tunes"))?,
        stages: stages::generate(&folder.join("stages"))?,
    })
}

/// Sorted, so that every build gives the same code.
fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// The files with this extension in a folder, if there is one, each with the rest of its name.
fn files_in(folder: &Path, extension: &str) -> Result<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    for path in if folder.is_dir() { entries(folder)? } else { Vec::new() } {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        if !name.starts_with('.')
            && path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
        {
            files.push((name, path));
        }
    }
    Ok(files)
}
