//! The ways in which two rule sets can differ in one position, and the words for them.

use rulesmith_rules::{Example, Move, Outcome, Piece, Placed, Position, Rank, Reason, Tag, Tags};

use super::checks::named_checkers;
use super::consequence::described;
use super::contrast::earlier_repetition;
use crate::case::after;
use crate::example::{self, color_name, list, piece_name};

/// A command plays a cycle out only if it stays readable.
const MOST_ROUNDS: usize = 12;

/// `side` is 0 or 1: the rule set under which the thing holds, while under the other it does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Difference {
    Outcome([Option<Reason>; 2]),
    Repetition {
        side: usize,
    },
    Check {
        side: usize,
    },
    /// A move is legal under both, and does other things to the board.
    Effect(MoveSort),
    /// A move resets the halfmove clock.
    Clock {
        side: usize,
    },
    Legal {
        side: usize,
        sort: MoveSort,
    },
}

/// What moves are grouped by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MoveSort {
    pub tags: Tags,
    pub in_check: bool,
    pub special: Option<Special>,
    pub captures: Option<Piece>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Special {
    Castles,
    EnPassant,
    Promotes,
    ForgoesPromotion,
}

impl MoveSort {
    pub fn of(position: &Position<'_>, mv: Move, in_check: bool) -> Self {
        let reaches_last_rank =
            mv.piece() == Piece::Pawn && mv.to().rank() == Rank::Eighth.relative_to(position.turn());
        let specials = [
            (Special::Castles, mv.is_castling()),
            (Special::EnPassant, mv.is_en_passant()),
            (Special::Promotes, mv.promotion().is_some()),
            (Special::ForgoesPromotion, reaches_last_rank),
        ];
        let special = specials.into_iter().find_map(|(special, holds)| holds.then_some(special));
        Self { tags: position.tags(mv), in_check, special, captures: position.victim(mv).map(|victim| victim.piece) }
    }

    /// Such as "a rebirth move that captures a rook and promotes".
    fn phrase(self) -> String {
        let mut deeds = Vec::from_iter(self.captures.map(|piece| format!("captures a {}", piece_name(piece))));
        match self.special {
            Some(Special::Castles) => deeds.push("castles".into()),
            Some(Special::EnPassant) => deeds = vec!["captures en passant".into()],
            Some(Special::Promotes) => deeds.push("promotes".into()),
            Some(Special::ForgoesPromotion) => deeds.push("reaches the last rank without promotion".into()),
            None => {}
        }
        let tags = list(self.tags.iter().map(Tag::name), "and");
        let noun = match (tags.is_empty(), deeds.is_empty()) {
            (true, true) => "a quiet move".into(),
            (true, false) => "a move".into(),
            (false, _) => format!("a {tags} move"),
        };
        let clause = if deeds.is_empty() { String::new() } else { format!(" that {}", list(deeds, "and")) };
        format!("{noun}{clause}{}", if self.in_check { ", in answer to a check" } else { "" })
    }
}

impl Difference {
    /// `places` say where each of the `positions` is, as in "here" and "in chess".
    pub(super) fn describe(self, positions: &[Position<'_>; 2], places: &[String; 2], mv: Option<Move>) -> Example {
        let side = match self {
            Self::Repetition { side } | Self::Check { side } | Self::Clock { side } | Self::Legal { side, .. } => side,
            Self::Outcome(_) | Self::Effect(_) => 0,
        };
        let (position, other, place, elsewhere) =
            (&positions[side], &positions[1 - side], &places[side], &places[1 - side]);
        let mut example = example::at(position, mv);
        let san = example.san.clone().unwrap_or_default();
        let mut line = Vec::new();

        (example.kind, example.caption) = match (self, mv) {
            (Self::Outcome(reasons), _) => {
                let [first, second] = reasons.map(|reason| reason.map_or("play goes on", Reason::name));
                let kind = if first == second {
                    format!("{first} has another result")
                } else {
                    format!("{first} {place}, {second} {elsewhere}")
                };
                let [first, second] = positions.each_ref().map(|position| ending(position.outcome(1)));
                let mover = color_name(position.turn());
                (
                    format!("Another outcome: {kind}"),
                    format!("With {mover} to move, {first} {place}, and {second} {elsewhere}."),
                )
            }
            (Self::Repetition { .. }, _) => {
                let rounds = position.rules().set().draws.repetitions as usize - 1;
                let cycle = cycle_in_san(positions, position);
                line = if rounds <= MOST_ROUNDS {
                    std::iter::repeat_n(cycle.clone(), rounds).flatten().collect()
                } else {
                    Vec::new()
                };
                let times = if rounds == 1 { "once".into() } else { format!("{rounds} times") };
                (
                    format!("A draw by repetition {place}, not yet {elsewhere}"),
                    format!(
                        "After {} has been played {times}, the game is drawn {place}, and goes on {elsewhere}.",
                        cycle.join(" ")
                    ),
                )
            }
            (Self::Check { .. }, _) => (
                format!("A check {place}, not {elsewhere}"),
                format!(
                    "{}'s king is attacked by {} {place}, and is safe {elsewhere}.",
                    color_name(position.turn()),
                    named_checkers(position)
                ),
            ),
            (Self::Effect(sort), Some(mv)) => {
                line.push(position.uci(mv));
                let [first, second] = [position, other].map(|position| arrivals(position, mv));
                (
                    format!("Another effect: {}", sort.phrase()),
                    format!("{san} leaves {first} {place}, and {second} {elsewhere}."),
                )
            }
            (Self::Clock { .. }, Some(mv)) => {
                line.push(position.uci(mv));
                (
                    format!("A move that resets the halfmove clock {place}, not {elsewhere}"),
                    format!(
                        "{san} starts the count of quiet moves again {place}, and counts as a quiet move {elsewhere}."
                    ),
                )
            }
            (Self::Legal { sort, .. }, Some(mv)) => (
                format!("Legal {place}, not {elsewhere}: {}", sort.phrase()),
                format!(
                    "{san} is legal {place} but not {elsewhere}{}.{}",
                    why_not(position, other, mv),
                    choices(position, mv)
                ),
            ),
            (_, None) => unreachable!("a difference in a move is found with that move"),
        };
        let commands =
            positions.each_ref().map(|position| example::command(position.rules().set(), &position.fen(), &line));
        example.command = Some(commands.join("; "));
        example
    }
}

fn ending(outcome: Option<Outcome>) -> String {
    outcome.map_or("the game goes on".into(), |outcome| match outcome.result.winner() {
        Some(color) => format!("{} has won by {}", color_name(color), outcome.reason),
        None => format!("the game is drawn by {}", outcome.reason),
    })
}

fn cycle_in_san(positions: &[Position<'_>; 2], start: &Position<'_>) -> Vec<String> {
    let mut position = start.clone();
    let cycle = earlier_repetition(positions).into_iter().flat_map(|(_, cycle)| cycle);
    cycle.map(|mv| (position.san(mv), position.make(mv)).0).collect()
}

/// What a move puts on the board, as in "a rook on d2".
fn arrivals(position: &Position<'_>, mv: Move) -> String {
    let name = |placed: &Placed| format!("a {} on {}", piece_name(placed.piece), placed.square);
    match position.changes(mv).added() {
        [] => format!("nothing on {}", mv.to()),
        added => list(added.iter().map(name), "and"),
    }
}

/// Why a move of `position` is not one of `other`, as far as that can be seen without knowing the rules.
fn why_not(position: &Position<'_>, other: &Position<'_>, mv: Move) -> String {
    let mut setup = after(position, mv).setup();
    (setup.turn, setup.en_passant) = (position.turn(), None);
    let tags = position.tags(mv);
    match Position::from_setup(other.rules(), &setup) {
        _ if !tags.is_empty() => format!(": it is {}", described(tags)),
        Ok(exposed) if exposed.in_check() => format!(", where {} would then attack the king", named_checkers(&exposed)),
        _ => String::new(),
    }
}

/// A sentence on the other turns that begin with the same step, if there are any.
fn choices(position: &Position<'_>, mv: Move) -> String {
    let mut twins = position.legal_moves();
    twins.retain(|twin| *twin != mv && (twin.from(), twin.to()) == (mv.from(), mv.to()));
    twins.sort_unstable();
    if twins.is_empty() {
        return String::new();
    }
    format!(" The same step may instead be played as {}.", list(twins.iter().map(|&twin| position.san(twin)), "or"))
}
