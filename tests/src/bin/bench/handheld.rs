//! The shipped UF2s, driven through their pins.

use lob_tests::handheld::{BOARDS, Run, Scenario};
use lob_tests::profile::static_bytes;
use lob_tests::scenes::{RAM_BUDGET, SCENES, THINKING};
use lob_tests::{repository, script};

use crate::Table;

fn on_both_boards(scenario: impl Fn(&'static str) -> Scenario + Sync) -> [Run; 2] {
    let scenario = &scenario;
    std::thread::scope(|scope| {
        BOARDS
            .map(|board| scope.spawn(move || scenario(board).run()))
            .map(|thread| thread.join().unwrap())
    })
}

fn worst(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(f64::MIN, f64::max)
}

pub fn scenes(table: &mut Table) {
    let mut deepest_stack = 0;
    for scene in &SCENES {
        let runs = on_both_boards(|board| scene.scenario(board));
        let figures = runs.each_ref().map(|run| scene.figures(run));
        let value = format!(
            "{:.1} fps, gap {:.1} ms, busy {:.0}%",
            -worst(figures.iter().map(|figures| -figures.rate)),
            worst(figures.iter().map(|figures| figures.longest_gap_ms)),
            100.0 * worst(figures.iter().map(|figures| figures.busy))
        );
        let target = format!("59, 34, {:.0}", 100.0 * scene.busy_limit);
        table.row(
            scene.name,
            &value,
            &target,
            figures.iter().all(|figures| scene.is_met_by(figures)),
        );
        deepest_stack = runs.iter().map(|run| run.deepest_stack).fold(deepest_stack, u32::max);
    }
    decision(table);

    // A region that has been filled takes the longest to read, and its match the most stack.
    let runs = on_both_boards(|board| Scenario::new(board, "a 200").with_a_well_used_save());
    let title_ms = worst(runs.iter().map(|run| run.frames_from(0.0)[0].end_ms));
    table.row(
        "Power-on to title, with a full save region",
        &format!("{title_ms:.0} ms"),
        "500",
        title_ms <= 500.0,
    );
    let stack = u64::from(runs.iter().map(|run| run.deepest_stack).fold(deepest_stack, u32::max));
    let statics = BOARDS
        .map(|board| static_bytes(&Scenario::new(board, "").elf()))
        .into_iter()
        .max()
        .unwrap();
    let kib = |bytes: u64| bytes as f64 / 1024.0;
    let value =
        format!("{:.1} KiB: {:.1} and {:.1}", kib(statics + stack), kib(statics), kib(stack));
    let target = format!("{}", kib(RAM_BUDGET));
    table.row(
        "RAM: statics, and the deepest stack",
        &value,
        &target,
        statics + stack <= RAM_BUDGET,
    );
    let uf2_bytes =
        |board| repository(&format!("target/lob-{board}.uf2")).metadata().unwrap().len();
    let flash = kib(BOARDS.map(uf2_bytes).into_iter().max().unwrap() / 2);
    table.row("Flash image", &format!("{flash:.0} KiB"), "960", flash <= 960.0);
}

/// From the first instruction of the CPU's planning to the last of its simulation.
fn decision(table: &mut Table) {
    let runs = on_both_boards(|board| {
        let mut scenario = THINKING.scenario(board);
        scenario.profile_ms = Some(THINKING.from_ms() - 100.0);
        scenario
    });
    let span_ms = |run: &Run| {
        let thought = run
            .profile()
            .into_iter()
            .filter(|(name, _)| name.contains("cpu::planner") || name.contains("cpu::simulation"));
        let times: Vec<f64> = thought.flat_map(|(_, cost)| [cost.first_ms, cost.last_ms]).collect();
        worst(times.iter().copied()) + worst(times.iter().map(|ms| -ms))
    };
    let ms = worst(runs.iter().map(span_ms));
    let gap = worst(runs.iter().map(|run| THINKING.figures(run).longest_gap_ms));
    table.row(
        "Level 4's whole decision, 16 characters",
        &format!("{ms:.0} ms"),
        "1,000, no frame dropped",
        (1.0..=1000.0).contains(&ms) && gap < 33.0,
    );
}

pub fn input(table: &mut Table) {
    // Each gap is a little over whole frames, so the edges fall at every phase of one.
    let pauses = "y:50 11 ".repeat(34);
    let cases = [
        (
            "A press of Y to the pause menu, in Artillery",
            "@artillery x a @quick-match a 300",
            pauses,
            (10, 120),
            true,
        ),
        (
            "A release to its frame, in the button test",
            "y down down down down a 200",
            "a:50 11 ".repeat(34),
            (207, 92),
            false,
        ),
    ];
    for (name, lead_up, presses, pixel, is_down) in cases {
        let from_ms = script::edges(Scenario::TITLE_MS, lead_up).1;
        let scenario = |board| {
            let mut scenario = Scenario::new(board, &format!("{lead_up} {presses} 60"));
            scenario.watched_pixel = Some(pixel);
            scenario
        };
        let edges = scenario(BOARDS[0]).edges;
        let delays = |run: &Run| -> Vec<f64> {
            let delay = |edge: &script::Edge| {
                let frames = run.frames_from(edge.0);
                frames.iter().find(|frame| frame.pixel != frames[0].pixel).unwrap().end_ms - edge.0
            };
            edges.iter().filter(|edge| edge.0 >= from_ms && edge.2 == is_down).map(delay).collect()
        };
        let delays: Vec<f64> = on_both_boards(scenario).iter().flat_map(delays).collect();
        let mean = delays.iter().sum::<f64>() / delays.len() as f64;
        let most = worst(delays);
        table.row(name, &format!("{mean:.1} ms, {most:.1} at worst"), "50", most <= 50.0);
    }
}

pub fn profile(word: &str) {
    for scene in SCENES.iter().filter(|scene| scene.name.contains(word)) {
        let mut scenario = scene.scenario(BOARDS[0]);
        scenario.profile_ms = Some(scene.from_ms());
        scenario.pictures = vec![(scene.from_ms() + scenario.end_ms) / 2.0];
        let run = scenario.run();
        let functions = run.profile();
        let frames = run.frames_from(scene.from_ms()).len() as u64;
        let (cycles, misses) = functions
            .iter()
            .fold((0, 0), |sum, (_, cost)| (sum.0 + cost.cycles, sum.1 + cost.misses));
        println!(
            "{}: {:?}, stack {} bytes\n  cycles  misses, in a frame\n{:8}{:8}  in all",
            scene.name,
            scene.figures(&run),
            run.deepest_stack,
            cycles / frames,
            misses / frames
        );
        for (name, cost) in functions.iter().take(24) {
            println!("{:8}{:8}  {name}", cost.cycles / frames, cost.misses / frames);
        }
        run.pictures().for_each(|(_, picture)| picture.write(&repository("target/profiled.png")));
    }
}
