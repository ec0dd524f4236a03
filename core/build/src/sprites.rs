//! Writes the Rust for the PNG files: a module for each folder, and a static for each file.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::name::{FileName, constant_name, module_name};
use super::palette::Palette;
use super::sheet::{self, Frame};
use super::{entries, rle};

/// The folder whose pictures are run-length encoded, and the module of the type that they become.
const LANDMARKS: &str = "landmarks";
const RLE: &str = "crate::graphics::rle::";

/// The Rust for a folder's sprites, which is empty if there is no PNG in it or below it. Other
/// files, such as an artist's sources, are left alone.
pub fn folder_code(folder: &Path, palette: &Palette) -> Result<String> {
    let mut code = String::new();
    let mut sprites = BTreeMap::new();
    for path in entries(folder).with_context(|| folder.display().to_string())? {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let place = || path.display().to_string();
        if name.starts_with('.') {
            continue;
        }
        if path.is_dir() {
            let inner = folder_code(&path, palette)?;
            if !inner.is_empty() {
                let module = module_name(&name).with_context(place)?;
                writeln!(code, "pub mod {module} {{\n{inner}}}")?;
            }
        } else if name.to_lowercase().ends_with(".png") {
            let name = FileName::parse(&name).with_context(place)?;
            let frames =
                sheet::read(&path, name.frames.unwrap_or(1), palette).with_context(place)?;
            if folder.ends_with(LANDMARKS) {
                let picture = rle::code(&frames[0]).with_context(place)?;
                let constant = constant_name(&name.id);
                writeln!(code, "pub static {constant}: {RLE}RleSprite = {RLE}{picture};")?;
                continue;
            }
            code += &sprite_code(&name, &frames);
            if let Some(twin) = sprites.insert(name.id.clone(), name) {
                bail!("{}: another file in its folder is also called `{}`", place(), twin.id);
            }
        }
    }
    if !sprites.is_empty() {
        code += "use crate::graphics::Sprite;\n";
        code += &lookup_code(sprites.values());
    }
    Ok(code)
}

fn sprite_code(name: &FileName, frames: &[Frame]) -> String {
    let constant = constant_name(&name.id);
    let frames: Vec<String> = frames
        .iter()
        .map(|Frame { width, height, pixels }| {
            format!("Sprite::new({width}, {height}, &{pixels:?})")
        })
        .collect();
    let frames = frames.join(", ");
    match name.frames {
        Some(count) => format!("pub static {constant}: [Sprite; {count}] = [{frames}];\n"),
        None => format!("pub static {constant}: Sprite = {frames};\n"),
    }
}

/// A function that finds a sprite's frames by its id, and that constants can call.
fn lookup_code<'a>(names: impl Iterator<Item = &'a FileName>) -> String {
    let arm = |name: &FileName| {
        let constant = constant_name(&name.id);
        match name.frames {
            Some(_) => format!("b{:?} => Some(&{constant}),\n", name.id),
            None => format!("b{:?} => Some(core::slice::from_ref(&{constant})),\n", name.id),
        }
    };
    format!(
        "pub const fn find(id: &str) -> Option<&'static [Sprite]> {{\n\
         match id.as_bytes() {{\n{}_ => None,\n}}\n}}\n",
        names.map(arm).collect::<String>()
    )
}
