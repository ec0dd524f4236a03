//! `lob lab hop`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum, value_parser};
use lob_core::ballistics::Vec2;
use lob_core::lab::{self, HopCourse, HopLab, HopPolicy};
use serde::Serialize;

use super::plot::{self, Chart};
use super::{json_or, progress};
use crate::failure::bad_input;
use crate::files::OutputFile;

/// The expectation is over the games' own courses, up to this many. It is then good to about 0.2%.
const MAX_EXPECTATIONS: u32 = 20_000;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Policy {
    /// Aim at the centre
    Greedy,
    /// Five aims, a hundred samples each, three platforms ahead
    MonteCarlo,
    /// Backward induction on the expected score
    Planner,
    /// Tabular Q-learning
    Learned,
}

#[derive(Clone, Copy, ValueEnum)]
enum Fork {
    /// The safe way
    Near,
    /// The way with the bonus
    Far,
}

#[derive(Clone, Copy, ValueEnum)]
enum CourseCode {
    /// A hundred level, round platforms
    Plain,
    /// The same, with a choice at a third of them
    Forks,
}

#[derive(Args)]
pub struct HopQuestion {
    /// How jumps are chosen
    #[arg(long, value_enum, default_value_t = Policy::Greedy)]
    policy: Policy,
    /// The way taken by greedy and Monte Carlo, which do not choose
    #[arg(long, value_enum, default_value_t = Fork::Near)]
    fork: Fork,
    /// The learner's training games
    #[arg(long, value_name = "N", default_value_t = 400_000, value_parser = value_parser!(u32).range(0..=100_000_000))]
    episodes: u32,
    /// The hand's error, as a share of the press
    #[arg(long, value_name = "FRACTION", default_value_t = 0.03, allow_hyphen_values = true)]
    sigma: f32,
    /// The kind of course. Each game has a new one
    #[arg(long, value_enum, default_value_t = CourseCode::Plain)]
    course: CourseCode,
    /// How many games to score
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u32).range(1..=100_000_000))]
    games: u32,
    /// Chooses the courses and the hand's luck
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Draw the learning curve
    #[arg(long, value_name = "PNG")]
    plot: Option<PathBuf>,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct HopAnswer {
    mean_score: f64,
    standard_error: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected_score: Option<f64>,
}

impl HopQuestion {
    pub fn answer(&self) -> Result<String> {
        let mut lab = self.lab()?;
        if self.plot.is_some() && (self.policy != Policy::Learned || self.episodes == 0) {
            return Err(bad_input(
                "--plot draws the learning curve, so it needs --policy learned and some episodes",
            ));
        }
        let plot = OutputFile::reserve_optional(self.plot.as_deref())?;
        if self.policy == Policy::Learned {
            progress(self.episodes, "episodes")?.for_each(|_| lab.train());
        }
        let mut sum = 0.0;
        let mut squares = 0.0;
        let mut expected = Some(0.0);
        for game in progress(self.games, "games")? {
            let score = f64::from(lab.play(game));
            sum += score;
            squares += score * score;
            if game < MAX_EXPECTATIONS {
                expected = expected.and_then(|total| Some(total + f64::from(lab.expect(game)?)));
            }
        }
        if let Some(plot) = plot {
            let curve = lab
                .curve()
                .map(|(episodes, score)| Vec2::new((episodes as f32).log10(), score as f32));
            let path: Vec<Vec2> = curve.collect();
            plot::write(
                plot,
                &[Chart {
                    title: "The learning curve".into(),
                    labels: ["episodes, as a power of ten", "mean score"],
                    path,
                    ground: None,
                    target: None,
                }],
            )?;
        }
        let games = f64::from(self.games);
        let variance = (squares - sum * sum / games).max(0.0) / (games - 1.0).max(1.0);
        let mean_score = sum / games;
        let standard_error = (variance / games).sqrt();
        let expected_score =
            expected.map(|total| total / f64::from(self.games.min(MAX_EXPECTATIONS)));
        json_or(self.json, &HopAnswer { mean_score, standard_error, expected_score }, || {
            let expected = expected_score
                .map(|score| format!("\nComputed expectation: {score:.1}"))
                .unwrap_or_default();
            if self.games == 1 {
                return Ok(format!("Score: {mean_score}{expected}"));
            }
            Ok(format!(
                "Mean score: {mean_score:.1} +/- {standard_error:.1}, over {games} games{expected}"
            ))
        })
    }

    fn lab(&self) -> Result<HopLab> {
        let policy =
            [HopPolicy::Greedy, HopPolicy::MonteCarlo, HopPolicy::Planner, HopPolicy::Learned]
                [self.policy as usize];
        let fork = [lab::Fork::Near, lab::Fork::Far][self.fork as usize];
        let course = [HopCourse::Plain, HopCourse::Forks][self.course as usize];
        HopLab::new(policy, fork, course, self.sigma, self.seed)
            .ok_or_else(|| bad_input("sigma is a fraction from 0 to 0.5, such as 0.03 for 3%"))
    }
}
