//! A console that a scripted player presses the buttons of.

use lob_core::inspect::{self, Level};
use lob_core::stages::{SolutionStep, Stage};
use lob_core::{Button, Console, Edge, GameId, Start};

/// How long a tap lasts, and the wait after any press, as in a solution's file.
pub const TAP_MS: u32 = 40;
/// No round takes this long, unless it can never end.
const LONGEST_MS: u64 = 30 * 60_000;

/// One round in a whole console. Every press is recorded as a solution. The rig keeps time exactly
/// as a demo does, so that the solution plays the same there.
pub struct Rig {
    console: Box<Console>,
    at_ms: u64,
    pub edges: Vec<Edge>,
    /// The solution so far, one word for each press or wait.
    words: Vec<String>,
    /// The seed for the solution to name.
    seed: Option<u16>,
}

impl Rig {
    pub fn new(game: GameId, start: Start<'_>, seed: u64) -> Self {
        Self::against(Level::Rookie, game, start, seed)
    }

    /// Starts a round with the CPU at `level`.
    pub fn against(level: Level, game: GameId, start: Start<'_>, seed: u64) -> Self {
        let mut console = Box::new(inspect::console_against(level, seed));
        console.play_from(game, start).expect("there is no such round");
        Self::on(console)
    }

    /// Starts a stage that is not built in.
    pub fn in_stage(stage: &Stage, seed: u64) -> Self {
        let mut console = Box::new(Console::new(seed));
        console.play_stage(stage).expect("the stage is not valid");
        Self::on(console)
    }

    /// Starts a built-in stage on a solution's seed.
    pub fn on_seed(game: GameId, id: &str, seed: u16) -> Self {
        let mut console = Box::new(Console::new(1));
        console.set_course(inspect::course_with_seed(seed));
        console.play_from(game, Start::Stage(id)).expect("there is no such stage");
        Self { seed: inspect::has_rival(id).then_some(seed), ..Self::on(console) }
    }

    pub fn on(console: Box<Console>) -> Self {
        Self { console, at_ms: 0, edges: Vec::new(), words: Vec::new(), seed: None }
    }

    pub fn console(&self) -> &Console {
        &self.console
    }

    pub fn into_console(self) -> Box<Console> {
        self.console
    }

    pub fn now_ms(&self) -> u64 {
        self.at_ms
    }

    fn advance(&mut self, ms: u32) {
        self.at_ms += u64::from(ms);
        while self.console.next_tick_ms() <= self.at_ms {
            self.console.tick();
        }
    }

    fn edge(&mut self, button: Button, down: bool) {
        // A press meant for the round must not go on past its results.
        if !self.has_results() {
            self.edges.push(self.console.input(Edge { at_ms: self.at_ms, button, down }));
        }
    }

    /// Plays one step of a solution.
    pub fn follow(&mut self, step: SolutionStep) {
        match step {
            SolutionStep::Seed(_) => {}
            SolutionStep::Wait(ms) => self.wait(ms.into()),
            SolutionStep::Ready => _ = self.ready(),
            SolutionStep::Down(index) => self.set(Button::ALL[usize::from(index)], true),
            SolutionStep::Up(index) => self.set(Button::ALL[usize::from(index)], false),
        }
    }

    /// Waits ten seconds, and then until the round ends or the player's next turn comes.
    pub fn settle(&mut self) {
        self.advance(10_000);
        self.ready();
    }

    /// The presses so far, as the text of a solution file.
    pub fn solution(&self) -> String {
        let mut text = self.seed.map_or(String::new(), |seed| format!("seed {seed}"));
        for run in self.words.chunk_by(|one, next| one == next).flat_map(|run| run.chunks(400)) {
            text += if run[0] == "ready" || text.starts_with("seed") && !text.contains('\n') {
                "\n"
            } else {
                " "
            };
            text += &run[0];
            if run.len() > 1 {
                text += &format!("*{}", run.len());
            }
        }
        format!("{}\n", text.trim())
    }

    /// Whether the round is over. In a run, that is whenever one of its pages is up.
    pub fn is_over(&self) -> bool {
        self.has_results() || self.console.screen().starts_with("run-")
    }

    pub fn edit_run(&mut self, edit: impl FnOnce(&mut inspect::run::RunState)) {
        inspect::edit_run(&mut self.console, edit);
    }

    /// Whether play has come to its results, or gone on for far too long.
    pub fn has_results(&self) -> bool {
        self.console.is_showing_results() || self.at_ms > LONGEST_MS
    }

    pub fn score(&self) -> u32 {
        self.console.score()
    }

    pub fn stars(&self) -> u8 {
        self.console.stars().unwrap_or(0)
    }

    pub fn wait(&mut self, ms: u32) {
        let earlier = self.words.last().and_then(|word| word.parse::<u32>().ok());
        match earlier.map(|earlier| earlier + ms).filter(|&sum| sum <= 60_000) {
            Some(sum) => *self.words.last_mut().expect("it has just been read") = sum.to_string(),
            None => self.words.push(ms.to_string()),
        }
        self.advance(ms);
    }

    /// Waits until the game is waiting for the player. Returns false if the round ends first.
    pub fn ready(&mut self) -> bool {
        while !self.is_over() {
            if inspect::is_awaiting_player(&self.console) {
                self.words.push("ready".into());
                return true;
            }
            self.advance((self.console.next_tick_ms() - self.at_ms) as u32);
        }
        false
    }

    /// Presses or releases a button. No time passes.
    pub fn set(&mut self, button: Button, is_down: bool) {
        self.words.push(format!("{}{}", if is_down { '+' } else { '-' }, button.name()));
        self.edge(button, is_down);
    }

    /// Holds a button for `ms`, releases it, and waits for [`TAP_MS`].
    pub fn hold(&mut self, button: Button, ms: u32) {
        let name = button.name();
        self.words.push(if ms == TAP_MS { name.into() } else { format!("{name}:{ms}") });
        self.edge(button, true);
        self.advance(ms);
        self.edge(button, false);
        self.advance(TAP_MS);
    }

    pub fn tap(&mut self, button: Button) {
        self.hold(button, TAP_MS);
    }

    /// Taps `more` so many times, or `less` if the count is negative.
    pub fn step(&mut self, less: Button, more: Button, count: i32) {
        for _ in 0..count.abs() {
            self.tap(if count < 0 { less } else { more });
        }
    }
}
