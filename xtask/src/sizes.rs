//! `cargo xtask sizes`: where each board's flash, RAM and stack go.

mod frames;

use std::collections::HashMap;
use std::fs;

use anyhow::{Context, Result, ensure};
use lob_board::Board;
use object::{File, Object, ObjectSection, ObjectSymbol, SymbolKind};

use self::frames::Function;
use crate::chip::CHIPS;
use crate::firmware::{self, RAM};

/// How many rows a table has before the rest are added up.
const ROWS: usize = 20;
/// Half of the stack.
const MAX_FRAME_KIB: u32 = 16;

pub fn print(boards: &[Board]) -> Result<()> {
    // A build that is over a budget still leaves its ELF file, and is the one most worth a look.
    let outcome = firmware::build(boards);
    // Boards with one chip differ only in their wiring.
    for chip in CHIPS {
        let alike = Vec::from_iter(boards.iter().filter(|board| board.chip == chip));
        let Some(first) = alike.first() else { continue };
        let bytes = fs::read(firmware::path(first, "elf"))?;
        let elf = File::parse(&*bytes).context("cannot read the firmware's ELF file")?;
        let (image, statics) = firmware::flash_image(&bytes)?;
        println!("\n# {}", Vec::from_iter(alike.iter().map(|board| board.name())).join(", "));
        print_table("Flash", image.len() as u64, flash_by_module(&elf));
        print_table("RAM, without the stack", statics, ram_by_static(&elf));
        print_frames(&functions(&elf)?);
    }
    outcome
}

/// Fails if a large value has come to be copied on the stack.
pub fn check_stack(elf: &[u8]) -> Result<()> {
    for function in functions(&File::parse(elf)?)? {
        ensure!(
            function.frame_bytes() <= MAX_FRAME_KIB << 10,
            "{} takes over {MAX_FRAME_KIB} KiB of stack: see `cargo xtask sizes`",
            function.name
        );
    }
    Ok(())
}

fn demangled<'a>(symbol: &impl ObjectSymbol<'a>) -> String {
    format!("{:#}", rustc_demangle::demangle(symbol.name().unwrap_or_default()))
}

/// The crate of a function, and for the core also the module, or the game and its part.
fn module_of(function: &str) -> String {
    let path = function.trim_start_matches(['<', '&', '(', '[']);
    let depth = match path {
        _ if path.starts_with("lob_core::games::") => 4,
        _ if path.starts_with("lob_core::") => 2,
        _ => 1,
    };
    let modules = path.split("::").take(depth);
    let modules: Vec<_> =
        modules.take_while(|name| !name.starts_with(char::is_uppercase)).collect();
    if path.contains("::") && !modules.is_empty() {
        modules.join("::")
    } else {
        "other code".into()
    }
}

fn flash_by_module(elf: &File<'_>) -> HashMap<String, u64> {
    let mut sizes = HashMap::new();
    let mut addresses = HashMap::new();
    // Identical functions are merged, and then have several names.
    for symbol in elf.symbols().filter(|symbol| symbol.kind() == SymbolKind::Text) {
        addresses.entry(symbol.address()).or_insert(symbol);
    }
    for symbol in addresses.values() {
        *sizes.entry(module_of(&demangled(symbol))).or_default() += symbol.size();
    }
    let constants = elf.section_by_name(".rodata").map_or(0, |section| section.size());
    sizes.insert("constants: sprites, stages, tunes, text and tables".into(), constants);
    sizes
}

fn ram_by_static(elf: &File<'_>) -> HashMap<String, u64> {
    let code = elf.section_by_name(".ram_code").map_or(0, |section| section.size());
    elf.symbols()
        .filter(|symbol| symbol.kind() == SymbolKind::Data && symbol.address() >= RAM)
        .map(|symbol| (demangled(&symbol), symbol.size()))
        .chain([("code that runs from RAM".into(), code)])
        .collect()
}

fn functions<'a>(elf: &File<'a>) -> Result<Vec<Function<'a>>> {
    let mut functions = Vec::new();
    for symbol in elf.symbols().filter(|symbol| symbol.kind() == SymbolKind::Text) {
        let Some(section) = symbol.section_index() else { continue };
        // The lowest bit of a function's address only marks it as Thumb code.
        let address = symbol.address() & !1;
        if let Some(code) = elf.section_by_index(section)?.data_range(address, symbol.size())? {
            functions.push(Function { name: demangled(&symbol), address: address as u32, code });
        }
    }
    Ok(functions)
}

fn kib(bytes: u64) -> f64 {
    bytes as f64 / 1024.0
}

fn print_table(title: &str, total: u64, sizes: HashMap<String, u64>) {
    let mut rows: Vec<_> = sizes.into_iter().map(|(name, size)| (size, name)).collect();
    rows.sort_by(|a, b| b.cmp(a));
    rows.truncate(ROWS);
    rows.push((total.saturating_sub(rows.iter().map(|row| row.0).sum()), "the rest".into()));
    println!("\n{title}: {:.1} KiB", kib(total));
    for (size, name) in rows {
        println!("{:8.1}  {name}", kib(size));
    }
}

fn print_frames(functions: &[Function<'_>]) {
    let mut rows: Vec<_> = (functions.iter().zip(frames::depths(functions)))
        .map(|(function, depth)| (function.frame_bytes(), depth, &function.name))
        .collect();
    rows.sort_by(|a, b| b.cmp(a));
    rows.dedup_by_key(|row| (row.0, row.1));
    println!("\nStack, in KiB: the largest frames, and each with its deepest direct calls");
    for (frame, depth, name) in rows.into_iter().take(ROWS) {
        println!("{:8.1}{:8.1}  {name}", kib(frame.into()), kib(depth.into()));
    }
}

#[cfg(test)]
mod tests {
    use super::module_of;

    #[test]
    fn a_function_is_counted_with_its_crate_or_its_part_of_the_core() {
        for (function, module) in [
            ("embassy_rp::dma::Channel::new", "embassy_rp"),
            ("lob_core::console::flow::update", "lob_core::console"),
            ("<lob_core::games::hop::view::HopView>::draw", "lob_core::games::hop::view"),
            ("<lob_core::games::hop::Hop as lob_core::Game>::tick", "lob_core::games::hop"),
            ("__aeabi_fmul", "other code"),
        ] {
            assert_eq!(module_of(function), module);
        }
    }
}
