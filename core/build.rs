//! Turns the palette, sprites, stages and tunes in `assets` into constants.

#[path = "build/assets.rs"]
mod assets;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

fn main() {
    println!("cargo::rerun-if-changed=assets");
    if let Err(error) = generate() {
        println!("cargo::error={error:#}");
    }
}

fn generate() -> Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").context("OUT_DIR is not set")?);
    let code = assets::generate(Path::new("assets"))?;
    fs::write(out.join("palette.rs"), code.palette)?;
    fs::write(out.join("sprites.rs"), code.sprites)?;
    fs::write(out.join("tunes.rs"), code.tunes)?;
    fs::write(out.join("stages.rs"), code.stages.stages)?;
    fs::write(out.join("solutions.rs"), code.stages.solutions)?;
    for (game, layouts) in code.stages.layouts {
        fs::write(out.join(format!("{game}_stages.rs")), layouts)?;
    }
    Ok(())
}
