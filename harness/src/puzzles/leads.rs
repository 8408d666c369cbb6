//! The positions of a game that may be puzzles, going by the scores that were stored with its moves.

use rulesmith_rules::{Color, GameRecord, RecordError, Rules, Tags};

use super::proof::{NOT_WINNING, WINNING};

/// A new rule counts for a lead if it is used within this many plies after the lead's own move.
const SEQUEL_PLIES: usize = 4;
const LEADS_A_GAME: usize = 2;
/// A side that was already this far ahead has many ways to win.
const LONG_WON: i16 = 2 * WINNING;

#[derive(Clone)]
pub struct Lead {
    /// The game's number.
    pub game: u64,
    pub fen: String,
    pub promise: Promise,
}

/// From the least to the most. A breakthrough is a move with which its side first sees that it wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Promise {
    Breakthrough,
    RuleWhileAhead,
    BreakthroughBeforeRule,
    BreakthroughByRule,
}

pub fn of(record: &GameRecord, rules: &Rules, new_tags: Tags) -> Result<Vec<Lead>, RecordError> {
    if record.scores.iter().all(|score| score.saturating_abs() < WINNING) {
        return Ok(Vec::new());
    }
    let game = record.replay(rules)?;
    let uses_rule =
        Vec::from_iter(game.plies().map(|(position, mv)| position.tags(mv).iter().any(|tag| new_tags.contains(tag))));
    let (mut earlier, mut leads) = ([0; Color::NUM], Vec::new());
    for (ply, ((position, _), &for_white)) in game.plies().zip(&record.scores).enumerate() {
        let score = if position.turn() == Color::White { for_white } else { for_white.saturating_neg() };
        let before = std::mem::replace(&mut earlier[position.turn() as usize], score);
        let is_breakthrough = before <= NOT_WINNING + NOT_WINNING / 2;
        let promise = match uses_rule[ply..].iter().take(1 + SEQUEL_PLIES).position(|&uses| uses) {
            _ if score < WINNING => continue,
            Some(0) if is_breakthrough => Promise::BreakthroughByRule,
            Some(_) if is_breakthrough => Promise::BreakthroughBeforeRule,
            None if is_breakthrough => Promise::Breakthrough,
            Some(0) if before < LONG_WON || score >= GameRecord::FORCED && before < GameRecord::FORCED => {
                Promise::RuleWhileAhead
            }
            _ => continue,
        };
        if position.count_moves() > 1 {
            leads.push(Lead { game: record.number, fen: position.fen(), promise });
        }
    }
    leads.sort_by_key(|lead| std::cmp::Reverse(lead.promise));
    leads.truncate(LEADS_A_GAME);
    Ok(leads)
}
