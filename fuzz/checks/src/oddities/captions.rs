//! A difference between two rule sets, in words.

use rulesmith_rules::{Example, Move, Outcome, Piece, Placed, Position};

use super::checks::named_checkers;
use super::consequence::described;
use super::contrast::{Contrast, earlier_repetition};
use super::difference::{Difference, MoveSort};
use crate::case::after;
use crate::example::{self, color_name, list, piece_name, reason_name};
use crate::reference::{Board, Model};

/// A command plays a cycle out only if it stays readable.
const MOST_ROUNDS: usize = 12;

/// A position under the rule set where something holds, and under the one where it does not.
struct Scene<'a> {
    position: &'a Position<'a>,
    other: &'a Position<'a>,
    other_model: &'a Model,
    /// Such as "here".
    place: &'a str,
    /// Such as "in chess".
    elsewhere: &'a str,
}

struct Words {
    kind: String,
    caption: String,
    /// The moves that the commands play to show it.
    line: Vec<String>,
}

impl Difference {
    pub(super) fn describe(self, contrast: &Contrast, positions: &[Position<'_>; 2], mv: Option<Move>) -> Example {
        let side = match self {
            Self::Repetition { side } | Self::Check { side } | Self::Clock { side } | Self::Legal { side, .. } => side,
            Self::Outcome(_) | Self::Effect(_) => 0,
        };
        let scene = Scene {
            position: &positions[side],
            other: &positions[1 - side],
            other_model: &contrast.subjects[1 - side].model,
            place: &contrast.places[side],
            elsewhere: &contrast.places[1 - side],
        };
        let words = match (self, mv) {
            (Self::Outcome(_), _) => scene.outcome(),
            (Self::Repetition { .. }, _) => {
                scene.repetition(earlier_repetition(positions).expect("it was found here").1)
            }
            (Self::Check { .. }, _) => scene.check(),
            (Self::Effect(sort), Some(mv)) => scene.effect(sort, mv),
            (Self::Clock { .. }, Some(mv)) => scene.clock(mv),
            (Self::Legal { sort, .. }, Some(mv)) => scene.legal(sort, mv),
            (_, None) => unreachable!("a difference in a move is found with that move"),
        };
        let command = |position: &Position<'_>| example::command(position.rules().set(), &position.fen(), &words.line);
        let mut example = example::at(scene.position, mv);
        example.command = Some(positions.each_ref().map(command).join("; "));
        (example.kind, example.caption) = (words.kind, words.caption);
        example
    }
}

impl Scene<'_> {
    fn outcome(&self) -> Words {
        let Self { place, elsewhere, .. } = self;
        let outcomes = [self.position.outcome(1), self.other.outcome(1)];
        let kind = match outcomes
            .map(|outcome| outcome.map_or("play goes on".into(), |outcome| reason_name(outcome.reason)))
        {
            [first, second] if first == second => format!("Another outcome: {first} has another result"),
            [first, second] => format!("Another outcome: {first} {place}, {second} {elsewhere}"),
        };
        let ([first, second], mover) = (outcomes.map(ending), color_name(self.position.turn()));
        let caption = format!("With {mover} to move, {first} {place}, and {second} {elsewhere}.");
        Words { kind, caption, line: Vec::new() }
    }

    fn repetition(&self, cycle: [Move; 4]) -> Words {
        let Self { place, elsewhere, .. } = self;
        let mut position = self.position.clone();
        let cycle = cycle.map(|mv| {
            let san = position.san(mv);
            position.make(mv);
            san
        });
        let rounds = position.rules().set().draws.repetitions as usize - 1;
        let (moves, times) = (cycle.join(" "), if rounds == 1 { "once".into() } else { format!("{rounds} times") });
        Words {
            kind: format!("A draw by repetition {place}, not yet {elsewhere}"),
            caption: format!(
                "After {moves} has been played {times}, the game is drawn {place}, and goes on {elsewhere}."
            ),
            line: std::iter::repeat_n(cycle, if rounds <= MOST_ROUNDS { rounds } else { 0 }).flatten().collect(),
        }
    }

    fn check(&self) -> Words {
        let Self { place, elsewhere, .. } = self;
        let (mover, checkers) = (color_name(self.position.turn()), named_checkers(self.position));
        Words {
            kind: format!("A check {place}, not {elsewhere}"),
            caption: format!("{mover}'s king is attacked by {checkers} {place}, and is safe {elsewhere}."),
            line: Vec::new(),
        }
    }

    fn effect(&self, sort: MoveSort, mv: Move) -> Words {
        let Self { place, elsewhere, .. } = self;
        let (first, second) = (arrivals(self.position, mv), arrivals(self.other, mv));
        Words {
            kind: format!("Another effect: {}", sort.phrase()),
            caption: format!("This move leaves {first} {place}, and {second} {elsewhere}."),
            line: vec![self.position.uci(mv)],
        }
    }

    fn clock(&self, mv: Move) -> Words {
        let Self { place, elsewhere, .. } = self;
        Words {
            kind: format!("A move that resets the halfmove clock {place}, not {elsewhere}"),
            caption: format!("This move starts the count of quiet moves again {place}, and adds to it {elsewhere}."),
            line: vec![self.position.uci(mv)],
        }
    }

    fn legal(&self, sort: MoveSort, mv: Move) -> Words {
        let Self { place, elsewhere, .. } = self;
        let (why_not, choices) = (self.why_not(mv).unwrap_or_default(), choices(self.position, mv));
        let nature = if sort.tags.is_empty() { String::new() } else { format!(" It is {}.", described(sort.tags)) };
        Words {
            kind: format!("Legal {place}, not {elsewhere}: {}", sort.phrase()),
            caption: format!("This move is legal {place} but not {elsewhere}{why_not}.{nature}{choices}"),
            line: Vec::new(),
        }
    }

    /// The attack that forbids a move under the other rules, if it is an attack that does.
    fn why_not(&self, mv: Move) -> Option<String> {
        if mv.is_castling() && self.other.in_check() {
            return Some(format!(", where the king is attacked by {}", named_checkers(self.other)));
        }
        let is_known_elsewhere = self.other.rules().tags() | self.position.tags(mv) == self.other.rules().tags();
        let mut setup = self.other.setup();
        let changes =
            if self.position.tags(mv).is_empty() { self.other.changes(mv) } else { self.position.changes(mv) };
        changes.removed().iter().for_each(|placed| setup.squares[placed.square as usize] = None);
        changes
            .added()
            .iter()
            .for_each(|placed| setup.squares[placed.square as usize] = Some((placed.color, placed.piece)));

        let (board, mover) = (Board::unchecked(&setup), self.position.turn());
        let king = board.pieces(mover).find(|&(_, piece)| piece == Piece::King)?.0;
        let attackers = self.other_model.attackers(&board, king, !mover);
        let names = example::pieces_on(&after(self.position, mv), attackers);
        (is_known_elsewhere && !attackers.is_empty()).then(|| format!(", where {names} would then attack the king"))
    }
}

fn ending(outcome: Option<Outcome>) -> String {
    outcome.map_or("the game goes on".into(), |outcome| match outcome.result.winner() {
        Some(color) => format!("{} has won by {}", color_name(color), reason_name(outcome.reason)),
        None => format!("the game is drawn by {}", reason_name(outcome.reason)),
    })
}

/// What a move puts on the board, as in "a rook on d2".
fn arrivals(position: &Position<'_>, mv: Move) -> String {
    let name = |placed: &Placed| format!("a {} on {}", piece_name(placed.piece), placed.square);
    match position.changes(mv).added() {
        [] => format!("nothing on {}", mv.to()),
        added => list(added.iter().map(name), "and"),
    }
}

/// A sentence on the other turns that begin with the same step, if that is a choice beyond the usual promotions.
fn choices(position: &Position<'_>, mv: Move) -> String {
    let mut twins = position.legal_moves();
    twins.retain(|twin| *twin != mv && (twin.from(), twin.to()) == (mv.from(), mv.to()));
    twins.sort_unstable();
    if twins.iter().all(|&twin| position.tags(twin) == position.tags(mv)) {
        return String::new();
    }
    format!(" The same step may instead be played as {}.", list(twins.iter().map(|&twin| position.san(twin)), "or"))
}
