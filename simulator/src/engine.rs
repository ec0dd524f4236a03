//! The released cores that are built into `lob`, interpreted by `wasmi`.

use anyhow::{Context, Result};
pub use lob_host::engine::Engine;
use lob_host::engine::{Argument, Frozen, Module};
use wasmi::{Instance, Memory, Store, TypedFunc, Val};

/// Each released rules number, and its core from `cargo xtask freeze`.
const FROZEN: &[(u32, &[u8])] = &[
    (1, include_bytes!("../engines/rules-1.wasm")),
    (2, include_bytes!("../engines/rules-2.wasm")),
];

/// Starts the frozen engine for these rules. Returns `None` unless they are an earlier release's.
pub fn frozen(rules: u32, seed: u64) -> Result<Option<Box<dyn Engine>>> {
    let Some((_, bytes)) = FROZEN.iter().find(|(number, _)| *number == rules) else {
        return Ok(None);
    };
    Ok(Some(Box::new(Frozen::new(Interpreter::new(bytes)?, seed)?)))
}

struct Interpreter {
    store: Store<()>,
    instance: Instance,
    memory: Memory,
    /// These two are called for every tick, so they are looked up only once.
    tick: TypedFunc<(), u32>,
    next_tick: TypedFunc<(), u64>,
}

impl Interpreter {
    fn new(bytes: &[u8]) -> Result<Self> {
        let mut store = Store::new(&wasmi::Engine::default(), ());
        let module = wasmi::Module::new(store.engine(), bytes)?;
        let instance = Instance::new(&mut store, &module, &[])?;
        Ok(Self {
            memory: instance.get_memory(&store, "memory").context("the engine has no memory")?,
            tick: instance.get_typed_func(&store, "tick")?,
            next_tick: instance.get_typed_func(&store, "next_tick_ms")?,
            store,
            instance,
        })
    }

    fn call_by_name(&mut self, name: &str, arguments: &[Argument]) -> Result<u64> {
        let function = self.instance.get_func(&self.store, name).context("it is not exported")?;
        let arguments: Vec<Val> = (arguments.iter())
            .map(|argument| match *argument {
                Argument::U32(number) => Val::I32(number as i32),
                Argument::U64(number) => Val::I64(number as i64),
            })
            .collect();
        let mut results = vec![Val::I32(0); function.ty(&self.store).results().len()];
        function.call(&mut self.store, &arguments, &mut results)?;
        Ok(match results[..] {
            [Val::I32(number)] => u64::from(number as u32),
            [Val::I64(number)] => number as u64,
            _ => 0,
        })
    }
}

impl Module for Interpreter {
    fn has(&self, name: &str) -> bool {
        self.instance.get_func(&self.store, name).is_some()
    }

    fn call(&mut self, name: &str, arguments: &[Argument]) -> Result<u64> {
        match name {
            "tick" => Ok(self.tick.call(&mut self.store, ())?.into()),
            "next_tick_ms" => Ok(self.next_tick.call(&mut self.store, ())?),
            _ => self.call_by_name(name, arguments),
        }
    }

    fn read(&self, address: usize, bytes: &mut [u8]) -> Result<()> {
        Ok(self.memory.read(&self.store, address, bytes)?)
    }

    fn write(&mut self, address: usize, bytes: &[u8]) -> Result<()> {
        Ok(self.memory.write(&mut self.store, address, bytes)?)
    }
}
