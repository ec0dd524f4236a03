//! Scenes, as presses from the title, and the figures that they are held to. Times are on the game's clock.

mod list;
mod loading;
mod runs;
mod stacks;

use lob_core::inspect::{has_rival, kept_solution};
use lob_core::stages::solution_seed;

pub use self::list::{all, named};
pub use self::loading::{SLOWEST_GROUNDS, continuations, match_starts, starts};
pub use self::runs::BUSIEST;
pub use self::stacks::deep_stacks;
use crate::handheld::{Frame, Run, Scenario, saves};
use crate::script::{self, Edge};

/// The most RAM that the statics and the deepest stack may take together, in bytes.
pub const RAM_BUDGET: u64 = 248 << 10;
/// The longest time allowed between the ends of two frames.
pub const LONGEST_GAP_MS: f64 = 20.0;
/// The most of the time that the processor may be awake. The aims are 0.6 in play and 0.2 in a menu.
/// They are not met, so each limit is about 0.01 over what was measured. That allows for one build
/// differing from another, and still shows a step back.
const MAX_BUSY_IN_PLAY: f64 = 0.705;
const MAX_BUSY_WITH_THE_BUSIEST_PERKS: f64 = 0.805;
const MAX_BUSY_IN_A_MENU: f64 = 0.285;
const MAX_BUSY_ON_A_RUNS_PAGE: f64 = 0.335;

/// A part of the game whose speed is measured, and the presses that lead up to it.
#[derive(Clone)]
pub struct Scene {
    /// The scene's name in tables and on the command line.
    pub name: String,
    /// Nothing is being played, so the processor must sleep more.
    pub is_menu: bool,
    /// Whether it is in a run with five perks.
    pub has_build: bool,
    /// Whether the presses are a stage's kept solution.
    pub is_demo: bool,
    /// The items in the save that the scene starts with.
    pub save: Vec<Vec<u8>>,
    /// Every press and release, from the title on.
    pub edges: Vec<Edge>,
    /// When the measuring starts.
    pub from_ms: f64,
    /// When the scene ends.
    pub end_ms: f64,
}

/// How a scene ran. The frames that a save held up are left out.
#[derive(Debug)]
pub struct Figures {
    /// Frames a second.
    pub rate: f64,
    /// The longest time between the ends of two frames.
    pub longest_gap_ms: f64,
    /// When that gap ended.
    pub longest_gap_at_ms: f64,
    /// The share of the time that the processor was awake.
    pub busy: f64,
}

impl Scene {
    const START_MS: f64 = 100.0;

    /// A scene of play. The measuring starts a little early, to include the frames in which the scene is set up.
    fn play(name: &str, lead_up: &str, measured: &str) -> Self {
        let (edges, end_ms) = script::edges(Self::START_MS, &format!("{lead_up} {measured}"));
        let from_ms = script::edges(Self::START_MS, lead_up).1 - 100.0;
        let name = name.into();
        Self {
            name,
            is_menu: false,
            has_build: false,
            is_demo: false,
            save: Vec::new(),
            edges,
            from_ms,
            end_ms,
        }
    }

    fn menu(name: &str, lead_up: &str) -> Self {
        Self { is_menu: true, ..Self::play(name, &format!("{lead_up} 300"), "1000") }
    }

    /// Starts a stage from its map, on the seed of its solution, and then makes these presses.
    fn on_stage(name: &str, id: &'static str, measured: &str) -> Self {
        let (game, stage) = crate::stages().into_iter().find(|(_, stage)| stage.id == id).unwrap();
        // The solution's seed is dialled as a course code, of which it is the last character.
        let seed = solution_seed(kept_solution(id));
        let code = if has_rival(id) { format!("x right*4 up*{seed} a") } else { String::new() };
        let to_map = format!("@{} {code} @{} 200", game.name(), stage.set.unwrap());
        // The ticks' lengths repeat every 50 ms, and a solution is timed from the start of such a cycle.
        let map_ms = script::edges(Self::START_MS, &to_map).1;
        let start_ms = (map_ms / 50.0).ceil() * 50.0 + 50.0;
        let lead_up = format!("{to_map} {} a:1", start_ms - 16.0 - map_ms);
        Self {
            save: vec![stars_before(id)],
            from_ms: start_ms,
            ..Self::play(name, &lead_up, measured)
        }
    }

    /// A stage's kept solution, and the results after it.
    fn demo(id: &'static str) -> Self {
        const AFTERWARDS_MS: f64 = 20_000.0;
        let mut scene = Self::on_stage(id, id, "");
        for edge in crate::solution_edges(id) {
            let at_ms = scene.from_ms + edge.at_ms as f64;
            scene.edges.push(Edge(at_ms, edge.button.name().into(), edge.down));
            scene.end_ms = at_ms + AFTERWARDS_MS;
        }
        Self { is_demo: true, ..scene }
    }

    /// A stage's kept solution, against the ghost that it leaves.
    pub fn against_ghost(id: &'static str) -> Self {
        const GHOSTS_KEY: u8 = 32;
        let mut scene = Self { name: format!("{id}, against its ghost"), ..Self::demo(id) };
        let ghosts = crate::save_after_solution(id).into_iter().find(|item| item[0] == GHOSTS_KEY);
        scene.save.push(ghosts.expect("the stage keeps no ghost"));
        scene
    }

    /// This scene, measured only for `length_ms` from `from_ms`.
    pub fn part(&self, from_ms: f64, length_ms: f64) -> Self {
        let end_ms = from_ms + length_ms;
        let mut part = Self { from_ms, end_ms, ..self.clone() };
        part.edges.retain(|edge| edge.0 < end_ms);
        part
    }

    /// The scene as a scenario for this board. Nothing is drawn until shortly before the measuring.
    pub fn scenario(&self, board: &'static str) -> Scenario {
        let mut scenario = Scenario::new(board, "").with_save(&saves::with_items(&self.save));
        scenario.is_on_game_clock = true;
        scenario.edges.clone_from(&self.edges);
        scenario.end_ms = self.end_ms;
        if self.from_ms - 100.0 > Self::START_MS {
            scenario.skips = vec![(Self::START_MS, self.from_ms - 100.0)];
        }
        scenario
    }

    /// Measures a run of the scene's scenario.
    pub fn figures(&self, run: &Run) -> Figures {
        let epoch_ms = run.first_epoch_ms();
        let mut figures =
            Figures { rate: 0.0, longest_gap_ms: 0.0, longest_gap_at_ms: 0.0, busy: 0.0 };
        let mut elapsed_ms = 0.0;
        for pair in run.frames_from(self.from_ms + epoch_ms).windows(2) {
            let is_written_before = |ms: f64| {
                let mut writes = run.flash_writes_ms.iter();
                writes.any(|&(start_ms, end_ms)| start_ms < ms && end_ms > pair[0].start_ms)
            };
            // A save begins while the last strips of a frame are on the wire, and holds up the next frame.
            if is_written_before(pair[1].start_ms) {
                continue;
            }
            // So the frame that leads to a save is timed by its start.
            let leads_to_save = is_written_before(pair[1].end_ms);
            let time = |frame: &Frame| if leads_to_save { frame.start_ms } else { frame.end_ms };
            let gap_ms = time(&pair[1]) - time(&pair[0]);
            if gap_ms > figures.longest_gap_ms {
                figures.longest_gap_ms = gap_ms;
                figures.longest_gap_at_ms = pair[1].end_ms - epoch_ms;
            }
            if leads_to_save {
                continue;
            }
            elapsed_ms += gap_ms;
            figures.rate += 1000.0;
            figures.busy += pair[1].busy_ms - pair[0].busy_ms;
        }
        figures.rate /= elapsed_ms;
        figures.busy /= elapsed_ms;
        figures
    }

    /// The most of the time that the processor may be awake.
    pub fn busy_limit(&self) -> f64 {
        match (self.is_menu, self.has_build) {
            (false, false) => MAX_BUSY_IN_PLAY,
            (false, true) => MAX_BUSY_WITH_THE_BUSIEST_PERKS,
            (true, false) => MAX_BUSY_IN_A_MENU,
            (true, true) => MAX_BUSY_ON_A_RUNS_PAGE,
        }
    }

    /// Whether those figures are within the targets.
    pub fn is_met_by(&self, figures: &Figures) -> bool {
        figures.is_smooth() && figures.busy <= self.busy_limit()
    }
}

/// The busiest stretch of play without perks. Counting work misses it, since much of it is cache misses.
pub fn busiest_match() -> Scene {
    named("A whole match of 16").part(13_350.0, 2000.0)
}

/// The saved item of stars in which the stages before this one are finished, so that the map offers it.
fn stars_before(id: &str) -> Vec<u8> {
    const KEY_AND_VERSION: [u8; 2] = [4, 2];
    let mut item = KEY_AND_VERSION.to_vec();
    let stages = crate::stages();
    let index = stages.iter().position(|(_, stage)| stage.id == id).unwrap();
    let (own_game, own) = stages[index];
    for (game, stage) in &stages[..index] {
        if *game == own_game && stage.set == own.set {
            item.push(stage.id.len() as u8);
            item.extend(stage.id.bytes().chain([1, 1]));
        }
    }
    item
}

impl Figures {
    /// Whether no frame was dropped or late.
    pub fn is_smooth(&self) -> bool {
        self.rate >= 59.5 && self.longest_gap_ms <= LONGEST_GAP_MS
    }
}
