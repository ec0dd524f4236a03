//! The manual's tables agree with the game, and its links lead somewhere.

use std::fs;

use lob_core::stages::{Stage, read_solution};
use lob_tests::manual::{MARKER, diagram, pages, with_boards, with_new_tables};
use lob_tests::{repository, stage_path};
use serde_json::json;

use crate::command::Folder;

#[test]
fn every_table_of_content_is_up_to_date() {
    let list = with_boards(Folder::new().json("list"));
    let (path, svg) = diagram();
    assert!(fs::read_to_string(path).unwrap().lines().eq(svg.lines()), "run `cargo xtask tables`");
    let mut tables = 0;
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        tables += page.lines().filter(|line| line.starts_with(MARKER)).count();
        let is_fresh = with_new_tables(&page, &list).lines().eq(page.lines());
        assert!(is_fresh, "{} is out of date: run `cargo xtask tables`", path.display());
    }
    assert!(tables > 0);
}

#[test]
fn a_stale_table_keeps_its_header_and_gets_new_rows() {
    let list = json!({"games": {"hop": {"stages": [
        {"name": "Riddle", "set": "puzzles"},
        {"name": "One", "set": "tour", "goals": ["Finish", "Hurry"], "hearts": 5},
        {"name": "Two", "set": "tour", "goals": ["Finish"]},
    ]}}});
    let head =
        "Before\n<!-- lob list hop tour: # name goals hearts -->\n| | A | B | C |\n|-|-|-|-|\n";
    assert_eq!(
        with_new_tables(&format!("{head}| 1 | Old | | |\n\nAfter\n"), &list),
        format!("{head}| 1 | One | Finish; Hurry | 5 |\n| 2 | Two | Finish |  |\n\nAfter\n")
    );
}

#[test]
fn the_example_stage_meets_the_goals_of_a_built_in_puzzle_and_an_easy_one_does_not() {
    let check = |text: &str, solution: &str| {
        let mut steps = Vec::new();
        read_solution(solution, |step| steps.push(step)).unwrap();
        lob_players::check_puzzle(&Stage::read("example", text).unwrap(), &steps)
    };
    let page = fs::read_to_string(repository("docs/content.md")).unwrap();
    let between =
        |start: &str, end: &str| page.split(start).nth(1).unwrap().split(end).next().unwrap();
    assert_eq!(check(between("```text\n", "```"), between("For this stage, `", "`")), Ok(()));

    let easy = stage_path("first-shot");
    let [text, solution] = [easy.clone(), easy.with_extension("solution")]
        .map(|path| fs::read_to_string(path).unwrap());
    assert!(check(&text, &solution).is_err());
}

/// What a link calls a heading, as GitHub makes it.
fn anchor(heading: &str) -> String {
    let mut anchor = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    anchor.retain(|letter| letter.is_alphanumeric() || letter == '-');
    anchor
}

#[test]
fn every_link_within_the_repository_leads_to_a_file_and_a_heading() {
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let links = page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(target.exists(), "{} links to the missing {link}", path.display());
            if !heading.is_empty() {
                let text = fs::read_to_string(&target).unwrap();
                let is_there =
                    text.lines().any(|line| line.starts_with('#') && anchor(line) == heading);
                assert!(is_there, "{} links to the missing {link}", path.display());
            }
        }
    }
}

#[test]
fn the_manual_names_each_pair_of_perks_that_the_balance_table_measures() {
    let page = std::fs::read_to_string(lob_tests::repository("docs/runs.md")).unwrap();
    for &game in lob_core::GameId::ALL {
        let mut names = std::collections::HashMap::new();
        game.list(|entry| names.extend((entry.list == "perks").then_some((entry.id, entry.name))));
        for [one, other] in lob_players::pairs(game) {
            let pair = format!("{} with {}", names[one], names[other]);
            assert!(page.contains(&pair), "{pair}");
        }
    }
}
