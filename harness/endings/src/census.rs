//! From a solved table to the counts of an ending and its longest win.

use std::cmp::Reverse;

use rayon::prelude::*;
use rulesmith_rules::general::Square;
use rulesmith_rules::{Color, Move, Position};

use crate::answers::{Ending, LongestWin, Verdict};
use crate::class::{Class, MAX_MEN};
use crate::facts::Facts;
use crate::layouts;
use crate::material::Material;
use crate::refusal::Refusal;
use crate::solve::Tables;
use crate::solver::Solver;
use crate::value::Value;

const CHUNK: usize = 4096;

#[derive(Clone, Copy, Default)]
struct Counts {
    wins: u64,
    draws: u64,
    losses: u64,
    /// The plies of the longest win, and the first cell that has it.
    longest: Option<(u16, Reverse<usize>)>,
}

impl Solver<'_> {
    /// Solves the ending in which the side named first is `first`.
    pub fn solve(&mut self, material: &Material, first: Color) -> Result<Ending, Refusal> {
        let (class, material) = (material.class(&self.facts, first)?, material.to_string());
        self.solve_class(&material, &class)?;
        let (facts, table) = (&self.facts, self.tables.get(&class).expect("it is solved"));
        let Counts { wins, draws, losses, longest } = count(facts, &self.tables, &class);
        if wins + draws + losses == 0 {
            return Err(Refusal::Material(format!("it has no legal position{}", example_of_fault(facts, &class))));
        }
        let start =
            |(_, Reverse(cell))| layouts::position(facts, &class, &table.entry(cell).0).expect("it has a value");
        let longest = longest.map(start).map(|start| self.play_out(&material, start)).transpose()?;
        let (positions, verdict) = (wins + draws + losses, Verdict::of(wins, draws, losses));
        Ok(Ending { material, positions, wins, draws, losses, verdict, longest, chess: None })
    }

    /// Follows the first of the best moves from a position that the side to move wins.
    fn play_out(&mut self, ending: &str, mut position: Position<'_>) -> Result<LongestWin, Refusal> {
        let (winner, fen, quiet_plies) = (position.turn(), position.fen(), self.facts.set().draws.quiet_plies);
        let (mut moves, mut turns, mut breaks_quiet_move_rule) = (Vec::new(), 0, false);
        while self.value(ending, &position)?.plies() > Some(0) {
            breaks_quiet_move_rule |= quiet_plies.is_some_and(|limit| position.halfmove_clock() >= limit);
            turns += u32::from(position.turn() == winner && position.step() == 1);
            let best = self.best_move(ending, &position)?;
            moves.push(position.uci(best));
            position.make(best);
        }
        let reason = position.reason_name(position.outcome(1).expect("the game is over").reason).into();
        Ok(LongestWin { plies: moves.len() as u32, turns, fen, moves, reason, breaks_quiet_move_rule })
    }

    fn best_move(&mut self, ending: &str, position: &Position<'_>) -> Result<Move, Refusal> {
        let value = self.value(ending, position)?;
        for mv in position.legal_moves() {
            let mut after = position.clone();
            after.make(mv);
            if self.value(ending, &after)?.one_move_earlier() == value {
                return Ok(mv);
            }
        }
        unreachable!("the value of {} is that of one of its moves", position.fen())
    }
}

fn count(facts: &Facts<'_>, tables: &Tables, class: &Class) -> Counts {
    let (table, mover) = (tables.get(class).expect("it is solved"), class.state.turn);
    let with_other_to_move = class.with_state(class.state.passed());
    let count_chunk = |cells: Vec<usize>| {
        let (mut counts, mut other) = (Counts::default(), layouts::walker(facts, &with_other_to_move, None));
        for cell in cells {
            let (squares, value) = table.entry(cell);
            // Under sentences the rules accept a position in which the side that is not to move is in check.
            if value == Value::NONE || facts.set().has_sentences() && other.is_check(&squares) {
                continue;
            }
            let weight = table.index.weight(cell);
            match value.winner() {
                None => counts.draws += weight,
                Some(winner) if winner != mover => counts.losses += weight,
                Some(_) => {
                    counts.wins += weight;
                    counts.longest = counts.longest.max(value.plies().map(|plies| (plies, Reverse(cell))));
                }
            }
        }
        counts
    };
    let cells = (0..table.index.cells()).into_par_iter();
    let all = cells.chunks(CHUNK).map(count_chunk).reduce(Counts::default, |left, right| Counts {
        wins: left.wins + right.wins,
        draws: left.draws + right.draws,
        losses: left.losses + right.losses,
        longest: left.longest.max(right.longest),
    });
    // A table has each position once for each order of the men that are alike.
    let orders: u64 = class.men.chunk_by(|man, next| man == next).flat_map(|alike| 1..=alike.len() as u64).product();
    Counts { wins: all.wins / orders, draws: all.draws / orders, losses: all.losses / orders, ..all }
}

/// What the rules say of one placement, as the end of a message. It may be empty.
fn example_of_fault(facts: &Facts<'_>, class: &Class) -> String {
    let mut squares = [Square::A1; MAX_MEN];
    for (slot, domain) in class.domains(facts).into_iter().enumerate() {
        let Some(free) = domain.into_iter().find(|square| !squares[..slot].contains(square)) else {
            return String::new();
        };
        squares[slot] = free;
    }
    layouts::position(facts, class, &squares).err().map_or(String::new(), |error| format!(": {error}"))
}
