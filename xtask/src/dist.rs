//! Gathering what a release hands out.

use std::collections::{BTreeMap, BTreeSet};
use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use lob_board::Board;
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::chip::{self, CHIPS};
use crate::shell::{cargo, output, root};
use crate::web;

const FONTS: &str = "\
The game's typeface is Lob's own, and is under LICENSE-MIT or LICENSE-APACHE with the rest of Lob.

The plots of `lob lab` are lettered in X.Org's misc-fixed fonts, which come with embedded-graphics
and are in the public domain.
";

/// The desktop game must have been built.
pub fn gather() -> Result<()> {
    let read =
        |path: &str| fs::read(root().join(path)).with_context(|| format!("cannot read {path}"));
    let mut files = BTreeMap::from([
        (format!("lob-{ARCH}-{OS}{EXE_SUFFIX}"), read(&format!("target/release/lob{EXE_SUFFIX}"))?),
        ("LICENSE-MIT".into(), read("LICENSE-MIT")?),
        ("LICENSE-APACHE".into(), read("LICENSE-APACHE")?),
        ("LICENSE-FONTS".into(), FONTS.into()),
        ("LICENSE-THIRD-PARTY".into(), third_party_licences()?.into()),
    ]);
    // The folder is published by itself, so it has the licences too.
    let licences = files.clone().into_iter().filter(|(name, _)| name.starts_with("LICENSE"));
    let site = web::build()?.into_iter().chain(licences);
    files.extend(site.map(|(name, bytes)| (format!("web/{name}"), bytes)));
    // A log can only be decoded with the ELF file that its UF2 came from.
    for name in Board::built_in()
        .iter()
        .flat_map(|board| ["uf2", "elf"].map(|kind| format!("lob-{}.{kind}", board.name())))
    {
        files.insert(name.clone(), read(&format!("target/{name}"))?);
    }
    let folder = root().join("target/dist");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    let mut sums = String::new();
    for (name, bytes) in &files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&folder))?;
        fs::write(path, bytes)?;
        writeln!(sums, "{:x}  {name}", Sha256::digest(bytes))?;
    }
    let runnable = root().join(format!("target/release/lob{EXE_SUFFIX}")).metadata()?.permissions();
    fs::set_permissions(folder.join(format!("lob-{ARCH}-{OS}{EXE_SUFFIX}")), runnable)?;
    fs::write(folder.join("SHA256SUMS"), &sums)?;
    print!("In target/dist, with these in SHA256SUMS:\n{sums}");
    Ok(())
}

/// Every crate that is linked into something here, and the texts of their licences, each once.
fn third_party_licences() -> Result<String> {
    let firmware = CHIPS.into_iter().map(|chip| {
        (
            "firmware/Cargo.toml",
            format!(
                "--target {} --no-default-features --features {}",
                chip::names(chip).target,
                chip.key()
            ),
        )
    });
    let mut crates = BTreeSet::new();
    let mut texts = BTreeMap::<String, BTreeSet<String>>::new();
    for (manifest, choice) in
        firmware.chain([("Cargo.toml", "--package lob --package lob-web".into())])
    {
        let ask = |what: &str| {
            output(cargo(&format!("{what} --locked --manifest-path {manifest}")))
                .with_context(|| format!("`cargo {what}` failed"))
        };
        let linked = ask(&format!("tree --edges normal,no-proc-macro --prefix none {choice}"))?;
        let metadata: Value =
            serde_json::from_str(&ask("metadata --format-version 1 --all-features")?)?;
        for package in metadata["packages"]
            .as_array()
            .into_iter()
            .flatten()
            .filter(|package| package["source"].is_string())
        {
            let field = |name: &str| package[name].as_str().unwrap_or_default();
            let name = format!("{} v{}", field("name"), field("version"));
            if linked.lines().any(|line| line.trim_end_matches(" (*)") == name) {
                crates.insert(format!("{name}: {}, {}", field("license"), field("repository")));
                for text in licence_files(Path::new(field("manifest_path")))? {
                    texts.entry(text).or_default().insert(name.clone());
                }
            }
        }
    }
    let mut all =
        format!("Lob is built with these crates.\n\n{}\n", Vec::from_iter(crates).join("\n"));
    for (text, names) in texts {
        write!(
            all,
            "\n{}\nFrom {}:\n\n{text}\n",
            "=".repeat(80),
            Vec::from_iter(names).join(", ")
        )?;
    }
    Ok(all)
}

fn licence_files(manifest: &Path) -> Result<Vec<String>> {
    let is_licence = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_uppercase();
        ["LICEN", "COPYING", "NOTICE", "UNLICENSE"].iter().any(|start| name.starts_with(start))
    };
    let folder = manifest.parent().unwrap_or(manifest);
    let mut entries: Vec<_> = fs::read_dir(folder)?.flatten().collect();
    // The plots' font has a licence of its own, which is kept beside it.
    for assets in fs::read_dir(folder.join("assets")).into_iter().flatten().flatten() {
        entries.extend(fs::read_dir(assets.path()).into_iter().flatten().flatten());
    }
    Ok(entries
        .into_iter()
        .filter(is_licence)
        .flat_map(|entry| fs::read_to_string(entry.path()))
        .map(|text| text.trim().to_owned())
        .collect())
}
