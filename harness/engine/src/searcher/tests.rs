//! With pruning off, the search must give exactly the score of plain minimax.

use std::sync::atomic::{AtomicU32, Ordering};

use rulesmith_checks::{invariants, seeded, targets};
use rulesmith_rules::{Game, Move};

use super::{Limits, Searcher};
use crate::eval::Judge;
use crate::player::Player;
use crate::score::{self, INFINITE};

/// The whole tree, with no window, no ordering and no memory, and with each position evaluated from nothing.
struct Minimax<'r> {
    game: Game<'r>,
    judge: Judge,
    nodes_left: u32,
}

impl Minimax<'_> {
    /// `None` if the tree is too large.
    fn score(&mut self, depth: u32, ply: usize) -> Option<i32> {
        self.nodes_left = self.nodes_left.checked_sub(1).filter(|_| ply < 60)?;
        let position = self.game.position().clone();
        if let Some(outcome) = self.game.outcome() {
            return Some(score::of_outcome(outcome, position.turn(), ply));
        }
        let (mut moves, mut best) = (position.legal_moves(), -INFINITE);
        if depth == 0 && !position.is_pressed() {
            let gain = |mv: Move| match &self.judge {
                Judge::Narrow(evaluator) => position.gain(mv, &evaluator.roster.values),
                Judge::Wide(evaluator) => position.wide().unwrap().gain(mv.into(), &evaluator.roster.values),
            };
            moves.retain(|&mv| gain(mv) > 0 || position.wins_suddenly(mv));
            (best, _) = self.judge.evaluate(&position, &mut |_, _, _| {});
        }
        for mv in moves {
            best = best.max(self.score_of(mv, depth, ply)?);
        }
        Some(best)
    }

    fn score_of(&mut self, mv: Move, depth: u32, ply: usize) -> Option<i32> {
        self.game.play(mv);
        let score = self.score(depth.saturating_sub(1), ply + 1);
        let keeps_turn = self.game.position().step() > 1;
        self.game.undo();
        score.map(|score| if keeps_turn { score } else { -score })
    }
}

#[test]
fn without_pruning_the_search_agrees_with_minimax_on_random_rule_sets() {
    let compared = [(); 4].map(|()| AtomicU32::new(0));
    let search = |game: &Game<'_>| {
        let (player, rules) = (Player::default(), game.position().rules());
        let mut searcher = Searcher { prunes: false, ..Searcher::new(&player, rules, 0) };
        let mut minimax = Minimax { game: game.clone(), judge: Judge::new(&player, rules), nodes_left: 0 };
        let moves = game.position().legal_moves();
        for (depth, count) in (1..).zip(&compared) {
            minimax.nodes_left = 20_000;
            let Some(expected) = minimax.score(depth, 0) else { break };
            let choice = searcher.search(game, &Limits { depth: Some(depth), ..Limits::default() })?;
            assert_eq!(i32::from(choice.score), expected, "the score at depth {depth}");
            minimax.nodes_left = u32::MAX;
            assert_eq!(minimax.score_of(choice.best, depth, 0), Some(expected), "the move at depth {depth}");
            let lines = searcher.analyse(game, &Limits { depth: Some(depth), ..Limits::default() }, 3, |_| {}).lines;
            let mut scores = Vec::from_iter(moves.iter().map(|&mv| minimax.score_of(mv, depth, 0).unwrap() as i16));
            scores.sort_by(|first, second| second.cmp(first));
            scores.truncate(3);
            assert_eq!(Vec::from_iter(lines.iter().map(|line| line.score)), scores, "the lines at depth {depth}");
            count.fetch_add(1, Ordering::Relaxed);
        }
        moves.first().copied()
    };
    for case in 0..400 {
        seeded(1, case, |bytes| targets::any_rules(&invariants::Search(search), bytes));
    }
    let compared = compared.map(AtomicU32::into_inner);
    assert!(compared.iter().all(|&count| count >= 10), "too few cases at some depth: {compared:?}");
}
