//! The heaviest scenes, as presses from the title, and the figures that they are held to.

use crate::handheld::{Run, Scenario};
use crate::script;

/// Presses that lead up to something, and those during which it is measured.
pub struct Scene {
    /// What it shows.
    pub name: &'static str,
    /// It may begin `ID: `, for a save in which that stage is finished.
    lead_up: &'static str,
    /// Presses, or `solution ID MS` for the start of a stage's kept solution.
    measured: &'static str,
    /// The most of the time that the processor may be awake, waits for the flash included.
    pub busy_limit: f64,
}

/// For the statics and the deepest stack, in bytes.
pub const RAM_BUDGET: u64 = 248 << 10;
const IN_A_MENU: f64 = 0.30;
const IN_PLAY: f64 = 0.70;

/// Four teams of four, with an Ace going first, once its banner has gone. `x a` fixes the course.
pub const THINKING: Scene = Scene {
    name: "Level 4 thinking, 16 characters",
    lead_up: "@artillery x a @custom-match left down down right down right down right right a a 1000",
    measured: "2000",
    busy_limit: IN_PLAY,
};

/// The same with a person going first, who takes the turn and lobs a cluster at the neighbours.
pub const CLUSTER: Scene = Scene {
    name: "A cluster among 16 characters, panning",
    lead_up: "@artillery x a @custom-match down down right down right down right right a a 100 a 100 x right right right a up:700 a:500",
    measured: "2000",
    busy_limit: IN_PLAY,
};

/// Water, rafts, a gust, a fever and a ghost that plans.
pub const HOP_RACE: Scene = Scene {
    name: "Hop, the regatta",
    lead_up: "@hop @tour 200 a",
    measured: "solution the-heron 12000",
    busy_limit: IN_PLAY,
};

/// The most that Archery draws: sails, a gust and the coach, and then the camera riding through the sails.
pub const MILL: Scene = Scene {
    name: "Archery's old mill, with the coach",
    lead_up: "old-mill: a a 300 left 300 a 200 a 200",
    measured: "x right:300 1500 a:800 2000",
    busy_limit: IN_PLAY,
};

/// Sixteen on a meadow full of barrels, with the whole field in view. The air strike sets off ten.
pub const CHAIN: Scene = Scene {
    name: "A chain of ten among 16 characters",
    lead_up: "@artillery x up*14 a @custom-match down down right down right down right right down right down right*6 a a 100 a 100 b:300 x right*7 a",
    measured: "a:600 9000",
    busy_limit: IN_PLAY,
};

/// The rifle's two shots, the captain's reply, and her ship sailing after each.
pub const SHIP: Scene = Scene {
    name: "Artillery's boss: the ship",
    lead_up: "captain-gale: a a 300 left 300 a 200 left 100 right 200",
    measured: "a 1200 a 9000",
    busy_limit: IN_PLAY,
};

/// Every one that the benchmark runs.
pub const SCENES: [Scene; 35] = [
    Scene { name: "The wardrobe", lead_up: "b 300", measured: "1000", busy_limit: IN_A_MENU },
    Scene {
        name: "The map, walking",
        lead_up: "@artillery @puzzles right right",
        measured: "right:1500",
        busy_limit: IN_PLAY,
    },
    Scene {
        name: "A stage's results",
        lead_up: "@artillery @puzzles a a:540 3000",
        measured: "2000",
        busy_limit: IN_PLAY,
    },
    Scene {
        name: "An unlock's ceremony",
        lead_up: "@artillery @puzzles a a:540 4800 a 200",
        measured: "2000",
        busy_limit: IN_PLAY,
    },
    Scene { name: "Title", lead_up: "200", measured: "2200", busy_limit: IN_A_MENU },
    Scene {
        name: "Artillery's menu",
        lead_up: "@artillery 300",
        measured: "1000",
        busy_limit: IN_A_MENU,
    },
    Scene { name: "Settings", lead_up: "y 300", measured: "1000", busy_limit: IN_A_MENU },
    Scene {
        name: "Paused, over Artillery",
        lead_up: "@artillery x a @quick-match a y 300",
        measured: "1000",
        busy_limit: IN_A_MENU,
    },
    Scene {
        name: "The map",
        lead_up: "@artillery @puzzles 300",
        measured: "1000",
        busy_limit: IN_A_MENU,
    },
    Scene {
        name: "The offer to continue a match",
        lead_up: "@artillery x a @friend-duel a 1500 a x left a 1500 y up a 300",
        measured: "1000",
        busy_limit: IN_A_MENU,
    },
    Scene { name: "Records", lead_up: "x 300", measured: "1000", busy_limit: IN_A_MENU },
    Scene {
        name: "A custom match's choices",
        lead_up: "@artillery @custom-match down down right down right 300",
        measured: "1000",
        busy_limit: IN_A_MENU,
    },
    Scene {
        name: "Archery's menu",
        lead_up: "@archery 300",
        measured: "1000",
        busy_limit: IN_A_MENU,
    },
    THINKING,
    CLUSTER,
    CHAIN,
    SHIP,
    Scene {
        name: "Artillery's boss: the Mason",
        lead_up: "the-mason: a a 300 left 300 a 200 up 200",
        measured: "a:600 10000",
        busy_limit: IN_PLAY,
    },
    Scene {
        name: "Artillery's boss: the giant",
        lead_up: "big-yeti: a a 300 left 300 a 200 up 200",
        measured: "a:400 9000",
        busy_limit: IN_PLAY,
    },
    Scene {
        name: "Artillery's boss: the twins",
        lead_up: "the-twins: a a 300 a 200 up 200",
        measured: "a:600 10000",
        busy_limit: IN_PLAY,
    },
    Scene {
        name: "Pulled back from 16 characters, in caverns",
        lead_up: "@artillery x a @custom-match down down right down right down right right down right*6 down right*6 a a 100 a 100 b:300",
        measured: "up:600 a:1200",
        busy_limit: IN_PLAY,
    },
    Scene {
        name: "The weapon tray, pulled back",
        lead_up: "@artillery x a @practice-range a 200 b:300 x",
        measured: "right:1500",
        busy_limit: IN_PLAY,
    },
    Scene {
        name: "The draft",
        lead_up: "@artillery x a @draft a",
        measured: "1500",
        busy_limit: IN_A_MENU,
    },
    Scene {
        name: "Practice range, charging",
        lead_up: "@artillery x a @practice-range a 200",
        measured: "a:1500",
        busy_limit: IN_PLAY,
    },
    MILL,
    Scene {
        name: "Archery's powder keg",
        lead_up: "powder-night: a a 300 left 300 a 200 a 200",
        measured: "left*12 down*25 a:800 2000",
        busy_limit: IN_PLAY,
    },
    Scene {
        name: "Archery's orchard, riding an arrow",
        lead_up: "@archery @tour 300 a 200 a 200",
        measured: "right*24 down*14 a:700 2500",
        busy_limit: IN_PLAY,
    },
    Scene {
        name: "Archery's range, closing in",
        lead_up: "@archery x a @range a x 200",
        measured: "a:900 1500",
        busy_limit: IN_PLAY,
    },
    Scene {
        name: "Archery's hunt, with the coach",
        lead_up: "@archery x a @hunt a x 200",
        measured: "a:900 2000",
        busy_limit: IN_PLAY,
    },
    Scene {
        name: "Archery's volley, with the coach",
        lead_up: "@archery x a @volley a 200",
        measured: "x a:900 500",
        busy_limit: IN_PLAY,
    },
    Scene {
        name: "Hop, racing a ghost that plans",
        lead_up: "@hop x a @cpu-race a 200",
        measured: "a:650 2000",
        busy_limit: IN_PLAY,
    },
    HOP_RACE,
    Scene {
        name: "Hop, the picnic's race",
        lead_up: "@hop @tour 200 a",
        measured: "solution the-ant 8000",
        busy_limit: IN_PLAY,
    },
    Scene {
        name: "Hop, Monte Carlo thinking",
        lead_up: "@hop x a @watch down a a",
        measured: "1500",
        busy_limit: IN_PLAY,
    },
    Scene {
        name: "Hop, the learner training",
        lead_up: "@hop @watch up up a 200",
        measured: "1500",
        busy_limit: IN_PLAY,
    },
];

/// How a scene ran.
#[derive(Debug)]
pub struct Figures {
    /// Frames a second.
    pub rate: f64,
    /// Between the ends of two frames, with no save between them.
    pub longest_gap_ms: f64,
    /// The share of the time that the processor was awake.
    pub busy: f64,
}

impl Scene {
    /// When the measuring starts, from power-on.
    pub fn from_ms(&self) -> f64 {
        script::edges(Scenario::TITLE_MS, self.stage_and_lead_up().1).1
    }

    fn stage_and_lead_up(&self) -> (Option<&'static str>, &'static str) {
        match self.lead_up.split_once(": ") {
            Some((stage, presses)) => (Some(stage), presses),
            None => (None, self.lead_up),
        }
    }

    /// Its presses, on this board.
    pub fn scenario(&self, board: &'static str) -> Scenario {
        if let ["solution", id, ms] = self.measured.split(' ').collect::<Vec<_>>()[..] {
            return Scenario::new(board, self.lead_up).with_solution(id, ms.parse().unwrap());
        }
        let (stage, lead_up) = self.stage_and_lead_up();
        let scenario = Scenario::new(board, &format!("{lead_up} {}", self.measured));
        match stage {
            Some(stage) => scenario.with_a_finished_stage(stage),
            None => scenario,
        }
    }

    /// It starts a little early, to include the frames in which the scene is set up.
    pub fn figures(&self, run: &Run) -> Figures {
        let frames = run.frames_from(self.from_ms() - 100.0);
        let first = &frames[0];
        let last = &frames[frames.len() - 1];
        let has_save = |from_ms, to_ms| {
            run.flash_writes_ms.iter().any(|write| write.0 < to_ms && write.1 > from_ms)
        };
        let gaps = frames
            .windows(2)
            .map(|pair| (pair[0].end_ms, pair[1].end_ms))
            .filter(|gap| !has_save(gap.0, gap.1));
        let elapsed = last.end_ms - first.end_ms;
        Figures {
            rate: 1000.0 * (frames.len() - 1) as f64 / elapsed,
            longest_gap_ms: gaps.map(|gap| gap.1 - gap.0).fold(0.0, f64::max),
            busy: (last.busy_ms - first.busy_ms) / elapsed,
        }
    }

    /// Whether those figures are within the targets.
    pub fn is_met_by(&self, figures: &Figures) -> bool {
        figures.rate >= 59.0 && figures.longest_gap_ms <= 34.0 && figures.busy <= self.busy_limit
    }
}
