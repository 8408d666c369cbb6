//! The endings of three pieces, in the terms of a report.

use std::sync::LazyLock;

use rulesmith_endings::{self as solver, REPORT_BUDGET, three_pieces};
use rulesmith_reports::{Ending, EndingResults, Endings, LongestWin};
use rulesmith_rules::{RuleSet, Rules};

const MILLION: u64 = 1_000_000;

static CHESS: LazyLock<solver::Endings> = LazyLock::new(|| three_pieces(&Rules::chess(), REPORT_BUDGET));

/// The positions that a sample of so many games may have solved: in whole millions, and one for each 50 games.
pub fn budget(games: u64) -> u64 {
    (games / 50).clamp(1, REPORT_BUDGET / MILLION) * MILLION
}

pub fn of(rules: &Rules, budget: u64) -> Endings {
    // The solver remembers the endings of chess, and so need not solve them again for its comparison.
    let (chess, is_chess) = (&*CHESS, rules.set().same_rules(&RuleSet::default()));
    let solved = if is_chess { chess.clone() } else { three_pieces(rules, budget) };
    let described = |solved: &solver::Ending| {
        let in_chess =
            |other: &&solver::Ending| other.material == solved.material && solved.chess.is_some() && !is_chess;
        let mut ending = Ending::default();
        (ending.material, ending.results) = (solved.material.clone(), results(solved));
        ending.chess = chess.endings.iter().find(in_chess).map(results);
        ending
    };
    let mut endings = Endings::default();
    (endings.solved, endings.note) = (solved.endings.iter().map(described).collect(), note(&solved, budget));
    endings
}

fn results(solved: &solver::Ending) -> EndingResults {
    let mut results = EndingResults::default();
    (results.positions, results.wins) = (solved.positions, solved.wins);
    (results.draws, results.losses) = (solved.draws, solved.losses);
    results.longest = solved.longest.as_ref().map(|solved| {
        let mut longest = LongestWin::default();
        (longest.fen, longest.moves) = (solved.fen.clone(), solved.moves.clone());
        longest
    });
    results
}

fn note(solved: &solver::Endings, budget: u64) -> String {
    let mut sentences = solved.assumptions.clone();
    if !solved.black_endings.is_empty() {
        let materials = Vec::from_iter(solved.black_endings.iter().map(|ending| ending.material.as_str()));
        sentences.push(format!("Black's answer is another in {}.", materials.join(", ")));
    }
    let left_out = Vec::from_iter(solved.left_out.iter().filter(|ending| !ending.is_blacks));
    for alike in left_out.chunk_by(|first, second| first.why == second.why) {
        let materials = Vec::from_iter(alike.iter().map(|ending| ending.material.as_str()));
        sentences.push(format!("Left out: {} ({}).", materials.join(", "), alike[0].why));
    }
    let millions = budget / MILLION;
    sentences
        .push(format!("This report looks at up to {millions} million positions, and `rulesmith endings` at more."));
    sentences.join(" ")
}
