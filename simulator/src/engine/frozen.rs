//! A released core, interpreted by `wasmi`. The other side of the interface is in `simulator/wasm`.

use anyhow::{Context, Result};
use lob_core::save::SECTOR_BYTES;
use lob_core::{Battery, Console, Edge, ImportError, Output, Tone};
use wasmi::{Instance, Memory, Module, Store, TypedFunc, WasmParams, WasmResults};

use super::Engine;
use crate::opening::Opening;

const BUFFER_BYTES: usize = SECTOR_BYTES as usize;

pub struct Frozen {
    store: Store<()>,
    instance: Instance,
    memory: Memory,
    /// These two are called for every tick. The rest are looked up by name when they are needed,
    /// so an older engine may lack a newer one's exports.
    tick: TypedFunc<(), u32>,
    next_tick: TypedFunc<(), u64>,
    /// The address through which bytes go in and out.
    buffer: usize,
    rules: u32,
    now_ms: u64,
    next_tick_ms: u64,
}

impl Frozen {
    pub fn new(module: &[u8], seed: u64) -> Result<Self> {
        let mut store = Store::new(&wasmi::Engine::default(), ());
        let module = Module::new(store.engine(), module)?;
        let instance = Instance::new(&mut store, &module, &[])?;
        let mut frozen = Self {
            memory: instance.get_memory(&store, "memory").context("the engine has no memory")?,
            tick: instance.get_typed_func(&store, "tick")?,
            next_tick: instance.get_typed_func(&store, "next_tick_ms")?,
            store,
            instance,
            buffer: 0,
            rules: 0,
            now_ms: 0,
            next_tick_ms: 0,
        };
        frozen.rules = frozen.call("rules", ())?;
        frozen.buffer = frozen.call::<_, u32>("buffer", ())? as usize;
        frozen.call::<_, ()>("reset", seed)?;
        frozen.next_tick_ms = frozen.call("next_tick_ms", ())?;
        Ok(frozen)
    }

    fn call<P: WasmParams, R: WasmResults>(&mut self, name: &str, arguments: P) -> Result<R> {
        self.instance
            .get_typed_func(&self.store, name)
            .and_then(|function| function.call(&mut self.store, arguments))
            .with_context(|| self.complaint(name))
    }

    fn complaint(&self, function: &str) -> String {
        format!("the engine for rules {} failed in `{function}` at {} ms", self.rules, self.now_ms)
    }

    /// Puts as many of the bytes in the buffer as fit, and returns how many.
    fn send(&mut self, bytes: &[u8]) -> Result<u32> {
        let bytes = &bytes[..bytes.len().min(BUFFER_BYTES)];
        self.memory.write(&mut self.store, self.buffer, bytes)?;
        Ok(bytes.len() as u32)
    }

    fn bytes(&self, address: usize, length: usize) -> Result<&[u8]> {
        let bytes = self.memory.data(&self.store).get(address..address + length);
        bytes.context("the engine gave an address outside its memory")
    }

    /// An older engine's is shorter, and the rest is silence.
    fn read_output(&self, length: usize) -> Result<Output> {
        let mut words = [[0; 4]; 5];
        let bytes = words
            .as_flattened_mut()
            .get_mut(..length)
            .context("the engine's output is too long")?;
        self.memory.read(&self.store, self.buffer, bytes)?;
        let [lead @ [.., brightness], [red, green, blue, flags], checksum, harmony, bass] = words;
        let tone = |[hz_low, hz_high, volume, _]: [u8; 4]| {
            (volume > 0).then_some(Tone::new(u16::from_le_bytes([hz_low, hz_high]), volume))
        };
        let mut output = Output::default();
        output.tone = tone(lead);
        output.backing = [harmony, bass].map(tone);
        output.brightness = brightness;
        output.led = [red, green, blue];
        output.checksum = (flags & 1 != 0).then_some(u32::from_le_bytes(checksum));
        output.is_time_to_save = flags & 2 != 0;
        output.wants_bootloader = flags & 4 != 0;
        Ok(output)
    }
}

impl Engine for Frozen {
    fn rules(&self) -> u32 {
        self.rules
    }

    fn console(&self) -> Option<&Console> {
        None
    }

    fn now_ms(&self) -> u64 {
        self.now_ms
    }

    fn next_tick_ms(&self) -> u64 {
        self.next_tick_ms
    }

    fn import(&mut self, item: &[u8]) -> Result<Result<(), ImportError>> {
        // What is cut off cannot matter: no item fills the buffer, so one that does is refused.
        let length = self.send(item)?;
        Ok(match self.call("import_item", length)? {
            0_u32 => Ok(()),
            1 => Err(ImportError::Newer),
            _ => Err(ImportError::Damaged),
        })
    }

    fn play(&mut self, opening: &Opening) -> Result<bool> {
        let game = opening.game.name();
        let words = match &opening.part {
            Some(part) => format!("{game} {} {}", part.kind(), part.id()),
            None => game.into(),
        };
        let length = self.send(words.as_bytes())?;
        Ok(self.call::<_, u32>("play", length)? != 0)
    }

    fn input(&mut self, edge: Edge) -> Result<()> {
        self.call::<_, u64>("input", (edge.at_ms, edge.button as u32, u32::from(edge.down)))?;
        Ok(())
    }

    fn pause(&mut self) -> Result<()> {
        self.call("pause", ())
    }

    fn sleep(&mut self) -> Result<()> {
        self.call("sleep", ())
    }

    fn set_battery(&mut self, battery: Battery) -> Result<()> {
        self.call("set_battery", (u32::from(battery.millivolts), u32::from(battery.is_charging)))
    }

    fn announce(&mut self, text: &str, seconds: u8) -> Result<()> {
        let length = self.send(text.as_bytes())?;
        self.call("announce", (length, u32::from(seconds)))
    }

    fn tick(&mut self) -> Result<Output> {
        let length = self.tick.call(&mut self.store, ()).with_context(|| self.complaint("tick"))?;
        self.now_ms = self.next_tick_ms;
        self.next_tick_ms = self.next_tick.call(&mut self.store, ())?;
        self.read_output(length as usize)
    }

    fn draw(&mut self, pixels: &mut [u16]) -> Result<()> {
        let address: u32 = self.call("draw", ())?;
        let bytes = self.bytes(address as usize, 2 * pixels.len())?;
        for (pixel, pair) in pixels.iter_mut().zip(bytes.as_chunks().0) {
            *pixel = u16::from_le_bytes(*pair);
        }
        Ok(())
    }

    fn screen(&mut self) -> Result<String> {
        let length: u32 = self.call("screen", ())?;
        Ok(String::from_utf8_lossy(self.bytes(self.buffer, length as usize)?).into_owned())
    }

    fn score(&mut self) -> Result<u32> {
        self.call("score", ())
    }

    fn stars(&mut self) -> Result<Option<u8>> {
        if self.instance.get_func(&self.store, "stars").is_none() {
            return Ok(None);
        }
        Ok(self.call::<_, i32>("stars", ())?.try_into().ok())
    }

    fn checksum(&mut self) -> Result<u32> {
        self.call("checksum", ())
    }
}
