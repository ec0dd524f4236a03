//! Choosing boards, and making a chip's firmware into a board's.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use lob_board::{Board, Lamp, LampKind};
use object::{File, Object, ObjectSection, ObjectSymbol};

/// The static in `firmware/src/board.rs`.
const WIRING_SYMBOL: &str = "LOB_WIRING";

/// A built-in board by its name, or else the board in a file.
pub fn find(choice: &str) -> Result<Board> {
    if let Some(board) = Board::named(choice) {
        return Ok(board);
    }
    let path = Path::new(choice);
    if path.extension().is_none() && !path.is_file() {
        let boards = Board::built_in();
        let names = Vec::from_iter(boards.iter().map(Board::name)).join(", ");
        bail!("there is no board called {choice}. Give a board's TOML file, or one of {names}");
    }
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {choice}"))?;
    Board::parse(&text).with_context(|| choice.to_owned())
}

/// That board, or with no choice every built-in one.
pub fn find_or_all(choice: Option<&str>) -> Result<Vec<Board>> {
    choice.map_or_else(|| Ok(Board::built_in()), |choice| Ok(vec![find(choice)?]))
}

/// The firmware's ELF file, with this board's wiring written into it.
pub fn write_into(elf: &[u8], board: &Board) -> Result<Vec<u8>> {
    let file = File::parse(elf)?;
    let offset = file.symbol_by_name(WIRING_SYMBOL).and_then(|symbol| {
        let section = file.section_by_index(symbol.section_index()?).ok()?;
        Some(section.file_range()?.0 + symbol.address() - section.address())
    });
    let offset = offset.with_context(|| format!("the firmware has no {WIRING_SYMBOL}"))?;
    let block = board.wiring.to_block();
    let mut elf = elf.to_vec();
    elf[offset as usize..][..block.len()].copy_from_slice(&block);
    Ok(elf)
}

/// What the owner of this board might otherwise take for a fault.
pub fn remarks(board: &Board) -> Vec<String> {
    let undimmed = board.wiring.lamps.iter().filter(|lamp| !lamp.is_dimmed);
    let remark = |lamp: &Lamp| {
        let name = if lamp.kind == LampKind::Backlight { "backlight" } else { "LED" };
        format!(
            "GPIO {} shares its PWM with the sound or another light, so the {name} is only on or off. \
             To dim it, move it to a pin whose PWM is free: see docs/boards.md",
            lamp.pin.0
        )
    };
    undimmed.map(remark).collect()
}
