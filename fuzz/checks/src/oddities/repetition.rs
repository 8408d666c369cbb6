//! Going round in circles, where two rule sets judge that differently.

use rulesmith_rules::general::Scope;
use rulesmith_rules::{Game, Move, Outcome, Position, Reason};

use crate::case::takes_back;
use crate::generate::checking_cycle;

/// Only a game that is played out shows a perpetual check.
const MOST_PLAYED_ROUNDS: u32 = 20;

/// Four plies that end the game under one rule set when they are repeated, while under the other the game goes on or
/// has another result.
pub(super) struct Repetition {
    /// The rule set under which the game ends.
    pub side: usize,
    pub cycle: [Move; 4],
    /// How often the cycle is played.
    pub rounds: u32,
    /// Under that rule set, and then under the other.
    pub outcomes: [Option<Outcome>; 2],
}

impl Repetition {
    pub fn between(positions: &[Position<'_>; 2]) -> Option<Self> {
        Self::by_count(positions).or_else(|| Self::by_checks(positions))
    }

    fn by_count(positions: &[Position<'_>; 2]) -> Option<Self> {
        let sets = positions.each_ref().map(|position| position.rules().set());
        let keys = sets.map(|set| (set.draws.repetitions, set.side(!positions[0].turn()).scoring.repetition));
        if keys[0] == keys[1] {
            return None;
        }
        let (limit, side) = (0..2).filter_map(|side| Some((keys[side].0?, side))).min()?;
        let cycle = cycle(&positions[side])?;
        for position in positions {
            played(position, &positions[side], cycle, 1).filter(|game| game.position().hash() == position.hash())?;
        }

        let outcomes = [side, 1 - side].map(|side| outcome_after_rounds(&positions[side], limit));
        let own = outcomes[0].filter(|own| own.reason == Reason::Repetition)?;
        let differs = outcomes[1].is_none_or(|other| other.reason == Reason::Repetition && other.result != own.result);
        differs.then_some(Self { side, cycle, rounds: limit - 1, outcomes })
    }

    /// A perpetual check that has another result.
    fn by_checks(positions: &[Position<'_>; 2]) -> Option<Self> {
        let awards =
            positions.each_ref().map(|position| position.rules().set().side(position.turn()).scoring.perpetual_check);
        let side = (0..2).find(|&side| awards[side].is_some() && awards[0] != awards[1])?;
        let rounds = positions[side].rules().set().draws.repetitions.filter(|&limit| limit <= MOST_PLAYED_ROUNDS)? - 1;
        let cycle = checking_cycle(&positions[side])?;
        let [own, other] = [side, 1 - side].map(|under| played(&positions[under], &positions[side], cycle, rounds));
        let (own, other) = (own?.outcome()?, other?.outcome()?);
        let differs = own.reason == Reason::PerpetualCheck && own.result != other.result;
        differs.then_some(Self { side, cycle, rounds, outcomes: [Some(own), Some(other)] })
    }
}

/// Playing the rounds out could take millions of plies, and all that they change is the clock.
fn outcome_after_rounds(position: &Position<'_>, occurrences: u32) -> Option<Outcome> {
    let mut setup = position.general().setup();
    setup.halfmove_clock = setup.halfmove_clock.saturating_add((occurrences - 1).saturating_mul(4));
    position.rules().general().position(&setup).ok()?.outcome(occurrences)
}

/// A quiet move by each side, and the same two taken back.
fn cycle(start: &Position<'_>) -> Option<[Move; 4]> {
    let mut position = start.clone();
    let mut line: Vec<Move> = Vec::new();
    for ply in 0..4 {
        let mut moves = position.general().moves_in(Scope::Quiet);
        moves.retain(|&mv| ply < 2 || takes_back(mv, line[ply - 2]));
        line.push(moves.into_iter().max()?);
        position.make(line[ply]);
    }
    line.try_into().ok()
}

/// The game in which a `cycle` of the position `found_in` is played from `start`, unless that cannot be done.
fn played<'r>(start: &Position<'r>, found_in: &Position<'_>, cycle: [Move; 4], rounds: u32) -> Option<Game<'r>> {
    let (mut game, mut original) = (Game::new(start.clone()), found_in.clone());
    for mv in (0..rounds).flat_map(|_| cycle) {
        if game.outcome().is_some() || !original.is_legal(mv) {
            return None;
        }
        game.play(game.position().parse_uci(&original.uci(mv)).ok()?);
        original.make(mv);
    }
    Some(game)
}
