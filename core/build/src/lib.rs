//! Writes the Rust for a folder of assets: the palette, sprites, stages and tunes.

mod name;
mod palette;
mod rle;
mod sheet;
mod sprites;
mod stages;
mod text;
mod tunes;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use self::palette::Palette;

/// The Rust for each of the files that `lob-core` includes.
#[derive(Debug)]
pub struct Code {
    /// A constant for each colour.
    pub palette: String,
    /// A module for each folder of sprites.
    pub sprites: String,
    /// A static for each tune.
    pub tunes: String,
    /// A slice of every game's stages.
    pub stages: String,
    /// A slice of their solutions, in the same order.
    pub solutions: String,
}

/// Reads a folder of assets. An error names the file, and any line or pixel.
pub fn generate(folder: &Path) -> Result<Code> {
    let (stages, solutions) = stages::generate(&folder.join("stages"))?;
    let path = folder.join("palette.gpl");
    let palette = Palette::read(&path).with_context(|| path.display().to_string())?;
    Ok(Code {
        palette: palette.code()?,
        sprites: sprites::folder_code(folder, &palette)?,
        tunes: tunes::generate(&folder.join("tunes"))?,
        stages,
        solutions,
    })
}

/// The paths in a folder, sorted so that every build gives the same code.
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
