//! How much stack a function takes, read from its Thumb code. Stable Rust has no way to ask.

use std::collections::HashMap;

/// A frame is made within this many instructions of a function's start.
const PROLOGUE_INSTRUCTIONS: usize = 16;

pub struct Function<'a> {
    pub name: String,
    pub address: u32,
    pub code: &'a [u8],
}

/// A 16-bit instruction has zero for its second half.
#[derive(Clone, Copy)]
struct Instruction {
    address: u32,
    first: u32,
    second: u32,
}

impl Function<'_> {
    fn halfword(&self, address: u32) -> Option<u32> {
        let bytes = self.code.get((address - self.address) as usize..)?.first_chunk()?;
        Some(u16::from_le_bytes(*bytes).into())
    }

    fn instructions(&self) -> impl Iterator<Item = Instruction> {
        let mut next = self.address;
        std::iter::from_fn(move || {
            let address = next;
            let first = self.halfword(address)?;
            let is_wide = first >= 0xE800;
            next += if is_wide { 4 } else { 2 };
            let second = if is_wide { self.halfword(address + 2)? } else { 0 };
            Some(Instruction { address, first, second })
        })
    }

    /// What its own saved registers and variables take.
    pub fn frame_bytes(&self) -> u32 {
        // The linker's long jumps hold an address, which can look like any instruction.
        if self.name.starts_with("__Thumb") {
            return 0;
        }
        let mut bytes = 0;
        let mut last_constant = 0;
        // A short function's constants and jump tables can look like any instruction.
        let mut constants_start = u32::MAX;
        for Instruction { address, first, second } in
            self.instructions().take(PROLOGUE_INSTRUCTIONS)
        {
            // mov pc, add pc, tbb and tbh are each followed by a jump table.
            let jumps_by_table = matches!(first & 0xFF87, 0x4687 | 0x4487) || first == 0xE8DF;
            if jumps_by_table || address >= constants_start {
                break;
            }
            let wide_operand = (first >> 10 & 1) << 11 | (second >> 12 & 7) << 8 | second & 0xFF;
            match first {
                // push, push.w and vpush
                0xB400..=0xB5FF => bytes += 4 * (first & 0x1FF).count_ones(),
                0xE92D => bytes += 4 * second.count_ones(),
                0xED2D => bytes += 4 * (second & 0xFF),
                // sub sp, subw sp and sub.w sp
                0xB080..=0xB0FF => bytes += 4 * (first & 0x7F),
                0xF2AD | 0xF6AD => bytes += wide_operand,
                0xF1AD | 0xF5AD if wide_operand < 0x100 => bytes += wide_operand,
                0xF1AD | 0xF5AD => {
                    bytes += (0x80 | wide_operand & 0x7F).rotate_right(wide_operand >> 7)
                }
                // A Cortex-M0+ loads a large frame's size, negated, and adds it to sp.
                0x4800..=0x4FFF => {
                    let at = ((address + 4) & !3) + 4 * (first & 0xFF);
                    constants_start = constants_start.min(at);
                    let halves = self.halfword(at).zip(self.halfword(at + 2));
                    last_constant = halves.map_or(0, |(low, high)| (high << 16 | low) as i32);
                }
                _ if first & 0xFF87 == 0x4485 && last_constant < 0 => {
                    bytes += last_constant.unsigned_abs()
                }
                _ => {}
            }
        }
        bytes
    }

    /// Where each of its `bl` instructions goes.
    fn callees(&self) -> impl Iterator<Item = u32> {
        self.instructions()
            .filter(|call| call.first & 0xF800 == 0xF000 && call.second & 0xD000 == 0xD000)
            .map(|Instruction { address, first, second }| {
                let sign = first >> 10 & 1;
                let high = |bit: u32| 1 ^ sign ^ (second >> bit & 1);
                let offset = (sign * 0xFF) << 24
                    | high(13) << 23
                    | high(11) << 22
                    | (first & 0x3FF) << 12
                    | (second & 0x7FF) << 1;
                (address + 4).wrapping_add(offset)
            })
    }
}

/// Each function's frame with its deepest chain of calls. A call through a pointer, such as to a
/// `dyn Game`, is not followed, and recursion is counted once.
pub fn depths(functions: &[Function<'_>]) -> Vec<u32> {
    fn depth(at: u32, all: &HashMap<u32, &Function<'_>>, known: &mut HashMap<u32, u32>) -> u32 {
        let Some(function) = all.get(&at) else { return 0 };
        if let Some(&bytes) = known.get(&at) {
            return bytes;
        }
        known.insert(at, 0);
        let calls = function.callees().map(|callee| depth(callee, all, known)).max();
        let bytes = function.frame_bytes() + calls.unwrap_or(0);
        known.insert(at, bytes);
        bytes
    }
    let with_code = functions.iter().filter(|function| !function.code.is_empty());
    let all = with_code.map(|function| (function.address, function)).collect();
    let mut known = HashMap::new();
    functions.iter().map(|function| depth(function.address, &all, &mut known)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The encodings are from the ARMv7-M reference manual.
    #[test]
    fn frames_of_each_encoding_are_read_and_added_along_calls() {
        let code: [&[u16]; 3] = [
            // push {r4, r7, lr}; sub sp, #40; bl 0x200
            &[0xB590, 0xB08A, 0xF000, 0xF87C],
            // push {lr}; ldr r6, =-5000; add sp, r6; bl 0x300; nop
            &[0xB500, 0x4E02, 0x44B5, 0xF000, 0xF87B, 0xBF00, 0xEC78, 0xFFFF],
            // push.w {r8, r9}; sub.w sp, #4096; subw sp, #1001; bl 0x300
            &[0xE92D, 0x0300, 0xF5AD, 0x5D80, 0xF2AD, 0x3DE9, 0xF7FF, 0xFFF8],
        ];
        let code =
            code.map(|code| code.iter().flat_map(|half| half.to_le_bytes()).collect::<Vec<_>>());
        let functions: Vec<_> = (code.iter().zip([0x100, 0x200, 0x300]))
            .map(|(code, address)| Function { name: String::new(), address, code })
            .collect();
        assert_eq!(
            functions.iter().map(Function::frame_bytes).collect::<Vec<_>>(),
            [52, 5004, 5105]
        );
        assert_eq!(depths(&functions), [52 + 5004 + 5105, 5004 + 5105, 5105]);
    }

    #[test]
    fn constants_and_jump_tables_are_not_read_as_instructions() {
        let code: [&[u16]; 2] = [
            // push {lr}; ldr r4, =-5000; mov pc, r3; a table's word that reads as add sp, r4
            &[0xB500, 0x4C01, 0x469F, 0x44A5, 0xEC78, 0xFFFF],
            // push {lr}; ldr r0, =0x1000B0FF; pop {pc}; nop; the constant, which reads as sub sp
            &[0xB500, 0x4801, 0xBD00, 0xBF00, 0xB0FF, 0x1000],
        ];
        for code in code {
            let code: Vec<u8> = code.iter().flat_map(|half| half.to_le_bytes()).collect();
            let function = Function { name: String::new(), address: 0x100, code: &code };
            assert_eq!(function.frame_bytes(), 4);
        }
    }
}
