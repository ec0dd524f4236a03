//! Building the firmware for each board.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use lob_board::{Board, Chip};
use object::read::elf::{ElfFile32, ProgramHeader};
use object::{LittleEndian, Object, ObjectSection};

use crate::chip::{self, CHIPS};
use crate::needs::{self, Need};
use crate::shell::{cargo, root, run};
use crate::{board, paths, sizes, uf2};

/// The address at which RAM starts.
pub const RAM: u64 = 0x2000_0000;
const FLASH_BUDGET_KIB: usize = 960;
/// More zeros than this in a row are an empty buffer, and no table.
const MAX_ZEROS: usize = 4096;
/// The benchmark image of the solvers.
const CHIP: &str = "tests/chip";

fn for_chip(chip: Chip, subcommand: &str) -> Command {
    in_folder(
        "firmware",
        &format!(
            "{subcommand} --release --locked --target {} --no-default-features --features {}",
            chip::names(chip).target,
            chip.key()
        ),
    )
}

fn in_folder(folder: &str, arguments: &str) -> Command {
    let mut cargo = cargo(arguments);
    // Flags meant for the host, such as its CPU, make no sense on ARM.
    cargo.current_dir(root().join(folder)).env_remove("RUSTFLAGS");
    cargo
}

/// Where a board's file of this kind is written.
pub fn path(board: &Board, extension: &str) -> PathBuf {
    root().join(format!("target/lob-{}.{extension}", board.name()))
}

pub fn build(boards: &[Board]) -> Result<()> {
    build_with(boards, &[])
}

/// The same image. probe-rs names a log line's source only from full debug information.
pub fn build_for_probe(board: &Board) -> Result<()> {
    build_with(std::slice::from_ref(board), &["--config", "profile.release.debug=2"])
}

fn build_with(boards: &[Board], options: &[&str]) -> Result<()> {
    for chip in CHIPS.into_iter().filter(|&chip| boards.iter().any(|board| board.chip == chip)) {
        let elf = link(chip, options)?;
        for board in boards.iter().filter(|board| board.chip == chip) {
            write_files(&elf, board)?;
        }
        let (image, statics) = flash_image(&elf)?;
        let kib = |bytes: f64| bytes / 1024.0;
        println!(
            "{chip}: flash {:.1} KiB, statics {:.1} KiB",
            kib(image.len() as f64),
            kib(statics as f64)
        );
        check_size(&image)?;
        sizes::check_stack(&elf)?;
    }
    Ok(())
}

/// Builds a chip's firmware, and returns its ELF file, which is for no board yet.
fn link(chip: Chip, options: &[&str]) -> Result<Vec<u8>> {
    let target = chip::names(chip).target;
    needs::provide(&[Need::Target(target)])?;
    let mut cargo = for_chip(chip, "build");
    cargo.args(options);
    paths::hide(&mut cargo, root(), &paths::packages(&root().join("firmware"))?)?;
    run(cargo)?;
    Ok(fs::read(root().join(format!("target/firmware/{target}/release/lob-firmware")))?)
}

fn write_files(chip_elf: &[u8], board: &Board) -> Result<()> {
    let elf = board::write_into(chip_elf, board).context("cannot read the firmware's ELF file")?;
    let uf2 = uf2::pack(&flash_image(&elf)?.0, chip::names(board.chip).family);
    let diagram = board.diagram().map(|svg| ("svg", svg.into()));
    for (extension, contents) in [("elf", elf), ("uf2", uf2)].into_iter().chain(diagram) {
        fs::write(path(board, extension), &contents)?;
        println!("target/lob-{}.{extension}: {} bytes", board.name(), contents.len());
    }
    board::remarks(board).iter().for_each(|remark| println!("  {remark}"));
    Ok(())
}

fn check_size(image: &[u8]) -> Result<()> {
    ensure!(
        image.len() <= FLASH_BUDGET_KIB << 10,
        "the image is over its budget of {FLASH_BUDGET_KIB} KiB"
    );
    let zeros = image.split(|&byte| byte != 0).map(<[u8]>::len).max().unwrap_or(0);
    ensure!(
        zeros <= MAX_ZEROS,
        "the image has {zeros} zeros in a row: make the large, mostly empty constant a `const fn`"
    );
    Ok(())
}

pub fn build_chip() -> Result<()> {
    run(in_folder(CHIP, "build --release --locked"))
}

pub fn lint() -> Result<()> {
    ["firmware", CHIP].into_iter().try_for_each(|folder| run(in_folder(folder, "fmt --check")))?;
    CHIPS.into_iter().try_for_each(|chip| {
        needs::provide(&[Need::Target(chip::names(chip).target)])?;
        let mut clippy = for_chip(chip, "clippy");
        clippy.args(["--", "--deny", "warnings"]);
        run(clippy)
    })?;
    run(in_folder(CHIP, "clippy --release --locked -- --deny warnings"))?;
    let desktop = "--target host-tuple --features desktop --bin lob-desktop";
    run(in_folder(CHIP, &format!("clippy --release --locked {desktop} -- --deny warnings")))
}

/// The bytes that go into flash, from its start, and how much RAM the statics take.
pub fn flash_image(elf: &[u8]) -> Result<(Vec<u8>, u64)> {
    let file = ElfFile32::<LittleEndian>::parse(elf)?;
    let mut image = Vec::new();
    for segment in file
        .elf_program_headers()
        .iter()
        .filter(|segment| segment.p_type(LittleEndian) == object::elf::PT_LOAD)
    {
        let bytes = segment.data(LittleEndian, elf).ok().context("a segment is cut short")?;
        if bytes.is_empty() {
            continue;
        }
        let offset = segment
            .p_paddr(LittleEndian)
            .checked_sub(uf2::FLASH)
            .filter(|&offset| offset < 16 << 20);
        let offset = offset.context("a segment is not in flash")? as usize;
        image.resize(image.len().max(offset + bytes.len()), 0);
        image[offset..][..bytes.len()].copy_from_slice(bytes);
    }
    Ok((
        image,
        file.sections()
            .filter(|section| section.address() >= RAM)
            .map(|section| section.size())
            .sum(),
    ))
}

#[cfg(test)]
mod tests {
    use super::check_size;

    #[test]
    fn an_image_may_not_outgrow_its_budget_or_hold_an_empty_buffer() {
        let mut image = vec![1; 960 << 10];
        image[100..][..4096].fill(0);
        assert!(check_size(&image).is_ok());
        image[99] = 0;
        assert!(check_size(&image).unwrap_err().to_string().contains("4097 zeros"));
        image.fill(1);
        image.push(1);
        assert!(check_size(&image).unwrap_err().to_string().contains("over its budget"));
    }
}
