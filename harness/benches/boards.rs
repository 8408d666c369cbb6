//! Other boards and hands: perft and search against a Fairy-Stockfish with large boards, and memory.
//!
//! Words on the command line choose among the rule sets, and `memory`.

mod common;

use std::process::Command;

use anyhow::Result;
use common::race::nodes_a_second;
use common::{RULESMITH, cost, fairy_stockfish, verdict};
use rulesmith_engine::{Opening, Player, Seat, play_game};
use rulesmith_rules::{Color, RuleSet, Rules};
use tempfile::TempDir;

/// Each rule set, what the engines are asked, and the target.
const RACES: [(&str, &str, f64); 6] = [
    ("capablanca", "perft 4", 4.0),
    ("crazyhouse", "perft 4", 4.0),
    ("xiangqi", "perft 4", 4.0),
    ("shogi", "perft 4", 4.0),
    ("capablanca", "nodes 200000", 3.0),
    ("crazyhouse", "nodes 200000", 3.0),
];

fn main() -> Result<()> {
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let is_wanted = |name: &str| words.is_empty() || words.iter().any(|word| word == name);
    for (name, limit, target) in RACES.into_iter().filter(|(name, ..)| is_wanted(name)) {
        let [ours, theirs] = nodes_a_second(&fairy_stockfish()?, name, &positions(name)?, limit)?;
        let (ratio, is_met) = (ours / theirs, verdict(ours / theirs >= target));
        println!("{name}, {limit}: {ours:.0} a second, Fairy-Stockfish {theirs:.0}: {ratio:.2}× ({target}× {is_met})");
    }
    if is_wanted("memory") {
        let study = TempDir::new()?;
        let run = ["run", "shogi", "--games", "1000", "--out"];
        let [seconds, megabytes] = cost(Command::new(RULESMITH).args(run).arg(study.path()))?;
        println!("1,000 games of shogi: {seconds:.0} s, {megabytes:.0} MB (200 MB {})", verdict(megabytes < 200.0));
    }
    Ok(())
}

/// Those at the start and after one, two and three quarters of a game that the player has played against itself.
fn positions(name: &str) -> Result<Vec<String>> {
    let (rules, player) = (Rules::new(&RuleSet::load(name)?)?, Player::default());
    let mut seats = Color::ALL.map(|_| Seat::new(&player, &rules, 1000));
    let Ok(record) = play_game(rules.start(), &mut seats, Opening::new(1));
    let (mut game, mut fens) = (record.replay(&rules)?, Vec::new());
    while game.undo().is_some() {
        fens.push(game.position().fen());
    }
    Ok(Vec::from_iter(fens.iter().rev().step_by(fens.len().div_ceil(4)).cloned()))
}
