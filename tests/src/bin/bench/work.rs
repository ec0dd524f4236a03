//! Finds the slowest moments, by playing every scene on the core's WebAssembly build and counting its work.

use lob_core::{Button, GameId};
use lob_tests::repository;
use lob_tests::scenes::Scene;
use wasmi::{Config, Engine, Instance, Module, OperatorCost, Store, WasmParams, WasmResults};

/// Every tick's work is counted, but a frame is drawn and counted only once in this many ticks.
const TICKS_TO_A_DRAWING: usize = 10;
/// The processor's load is averaged over a stretch of this length.
pub const STRETCH_MS: f64 = 2000.0;
const STRETCH_TICKS: usize = 120;

/// The most work that was seen at one moment, in units that are roughly the chip's cycles.
#[derive(Clone, Copy, Default)]
pub struct Peak {
    pub work: u64,
    /// When it was seen, on the game's clock.
    pub at_ms: f64,
}

impl Peak {
    fn note(&mut self, work: u64, at_ms: f64) {
        if work > self.work {
            *self = Self { work, at_ms };
        }
    }
}

/// The peaks of one scene.
#[derive(Default)]
pub struct Count {
    pub tick: Peak,
    pub drawing: Peak,
    /// The mean work of a frame in the busiest stretch, and the time at which that starts.
    pub stretch: Peak,
    /// The game that the scene ends in. A scene of the title's counts as the first game's.
    pub game: &'static str,
    /// The stars that the scene's last stage earned.
    pub stars: i32,
}

pub struct WorkCounter {
    store: Store<()>,
    instance: Instance,
}

/// What each WebAssembly instruction is charged. The chip has no FPU and no instruction for dividing, and keeps locals in registers.
fn costs() -> OperatorCost {
    OperatorCost {
        local_get: 0,
        local_set: 0,
        local_tee: 0,
        call: 10,
        i32_div_s: 30,
        i32_div_u: 30,
        i32_rem_s: 30,
        i32_rem_u: 30,
        i64_mul: 40,
        i64_div_s: 250,
        i64_div_u: 250,
        f32_add: 70,
        f32_sub: 70,
        f32_mul: 70,
        f32_div: 200,
        f32_sqrt: 250,
        f32_lt: 30,
        f32_le: 30,
        f32_gt: 30,
        f32_ge: 30,
        f32_convert_i32_s: 40,
        f32_convert_i32_u: 40,
        i32_trunc_sat_f32_s: 30,
        f64_add: 150,
        f64_sub: 150,
        f64_mul: 250,
        f64_div: 255,
        ..OperatorCost::default()
    }
}

impl WorkCounter {
    pub fn new() -> Self {
        let engine = Engine::new(Config::default().consume_fuel(true).operator_cost(costs()));
        let path = repository("target/wasm32-unknown-unknown/counted/lob_engine.wasm");
        let module = Module::new(&engine, std::fs::read(path).unwrap()).unwrap();
        let mut store = Store::new(&engine, ());
        store.set_fuel(u64::MAX).unwrap();
        let instance = Instance::new(&mut store, &module, &[]).unwrap();
        Self { store, instance }
    }

    fn call<P: WasmParams, R: WasmResults>(&mut self, name: &str, arguments: P) -> R {
        let function = self.instance.get_typed_func(&self.store, name).unwrap();
        function.call(&mut self.store, arguments).unwrap()
    }

    fn work(&mut self, name: &str) -> u64 {
        let before = self.store.get_fuel().unwrap();
        self.call::<(), u32>(name, ());
        before - self.store.get_fuel().unwrap()
    }

    pub fn count(&mut self, scene: &Scene) -> Count {
        self.call::<u64, ()>("reset", 1);
        let buffer = self.call::<(), u32>("buffer", ()) as usize;
        let memory = self.instance.get_memory(&self.store, "memory").unwrap();
        for item in &scene.save {
            memory.write(&mut self.store, buffer, item).unwrap();
            assert_eq!(self.call::<u32, u32>("import_item", item.len() as u32), 0);
        }

        let mut edges = scene.edges.iter().peekable();
        let mut count = Count::default();
        let mut frames = Vec::new();
        let mut drawing = 0;
        let mut now_ms = 0.0;
        while now_ms < scene.end_ms {
            now_ms = self.call::<(), u64>("next_tick_ms", ()) as f64;
            while let Some(edge) = edges.next_if(|edge| edge.0 < now_ms) {
                let button = Button::ALL.iter().position(|button| button.name() == edge.1).unwrap();
                self.call::<_, u64>("input", (edge.0 as u64, button as u32, u32::from(edge.2)));
            }
            let tick = self.work("tick");
            if now_ms < scene.from_ms {
                continue;
            }
            if frames.len().is_multiple_of(TICKS_TO_A_DRAWING) {
                drawing = self.work("draw");
            }
            count.tick.note(tick, now_ms);
            count.drawing.note(drawing, now_ms);
            frames.push((now_ms, tick + drawing));
        }
        for stretch in frames.windows(STRETCH_TICKS.min(frames.len())) {
            let work: u64 = stretch.iter().map(|frame| frame.1).sum();
            count.stretch.note(work / stretch.len() as u64, stretch[0].0);
        }
        let length = self.call::<(), u32>("screen", ()) as usize;
        let screen = &memory.data(&self.store)[buffer..][..length];
        // A run's pages are the same in every game, so its scene's name tells.
        let names = [screen, scene.name.as_bytes()];
        let game = (GameId::ALL.iter())
            .find(|game| names.iter().any(|name| name.starts_with(game.name().as_bytes())));
        count.game = game.unwrap_or(&GameId::ALL[0]).name();
        count.stars = self.call("stars", ());
        count
    }
}
