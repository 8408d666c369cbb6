//! Checks, and answers to them, that the geometry of chess rules out.
//!
//! A generated position can hold any check, in chess too. So a check counts only if a legal move has just given it.

use rulesmith_rules::general::{BitBoard, File, KindName, Piece, Placed, Square};
use rulesmith_rules::keys::{Role, Royalty};
use rulesmith_rules::{Example, Move, Position};

use crate::case::after;
use crate::example;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum OddCheck {
    Triple,
    TwoAlongOneLine,
    /// By a piece that has not arrived, and from whose line nothing has gone.
    FromNowhere,
    DoubleAnsweredWithoutKing,
    AnsweredByTakingAnother,
}

impl OddCheck {
    /// The odd checks that a legal move gives or answers.
    pub fn all(position: &Position<'_>, mv: Move) -> impl Iterator<Item = Self> {
        let (answered, next) = (checkers(position), after(position, mv));
        let (given, king) = (checkers(&next), checked_piece(&next).map(|royal| royal.square));
        let line = |checker| king.map_or(BitBoard::EMPTY, |king| between(checker, king));
        let is_from_nowhere = |checker: Square| {
            let changes = position.general().changes(mv);
            changes.added().iter().all(|placed| placed.square != checker)
                && changes.removed().iter().all(|placed| !line(checker).has(placed.square))
        };
        // In a position that no game reaches, en passant can do either of the last two in chess.
        let stays = || checked_piece(position).is_some_and(|royal| royal.piece != mv.general().piece);
        let is_parry = !answered.is_empty() && stays() && !mv.is_en_passant();
        [
            (Self::Triple, given.len() >= 3),
            (Self::TwoAlongOneLine, given.into_iter().any(|checker| !line(checker).is_disjoint(given))),
            (Self::FromNowhere, given.into_iter().any(is_from_nowhere)),
            (Self::DoubleAnsweredWithoutKing, is_parry && answered.len() >= 2),
            (
                Self::AnsweredByTakingAnother,
                is_parry && position.general().victim(mv).is_some_and(|victim| !answered.has(victim.square)),
            ),
        ]
        .into_iter()
        .filter_map(|(kind, holds)| holds.then_some(kind))
    }

    pub fn describe(self, position: &Position<'_>, mv: Move) -> Example {
        let next = after(position, mv);
        let gives = format!("After this move the {} is attacked by {}.", checked_kind(&next), named_checkers(&next));
        let answers = format!(
            "The {} is attacked by {}, and this move ends that.",
            checked_kind(position),
            named_checkers(position)
        );
        let (kind, event, in_chess) = match self {
            Self::Triple => ("Three checks at once", gives, "a move gives at most two checks"),
            Self::TwoAlongOneLine => ("Two checks along one line", gives, "the nearer piece would block the other"),
            Self::FromNowhere => (
                "A check that is neither direct nor discovered",
                gives,
                "a checking piece has just moved or has just been uncovered",
            ),
            Self::DoubleAnsweredWithoutKing => (
                "A double check answered without moving the king",
                answers,
                "only a king's move answers a double check",
            ),
            Self::AnsweredByTakingAnother => (
                "A check answered by capturing a piece that does not give it",
                answers,
                "only the king can answer a check by taking another piece than the checker",
            ),
        };
        let mut example = example::at(position, Some(mv));
        let is_given = !matches!(self, Self::DoubleAnsweredWithoutKing | Self::AnsweredByTakingAnother);
        show_check(&mut example, if is_given { &next } else { position }, is_given);
        example.kind = kind.into();
        example.caption = format!("{event} In chess {in_chess}.");
        example
    }
}

/// Has the example show the check on the side to move, if there is one.
pub(super) fn show_check(example: &mut Example, position: &Position<'_>, is_after_move: bool) {
    let Some(royal) = checked_piece(position).map(|royal| royal.square) else { return };
    example.squares = [royal].into_iter().chain(checkers(position)).collect();
    example.attacks = checkers(position).into_iter().map(|checker| [checker, royal]).collect();
    example.reason_is_after_move = is_after_move;
}

/// A sentence after a space on the pieces that the `attacks` go through, or nothing.
pub(super) fn passed_pieces(position: &Position<'_>, attacks: &[[Square; 2]]) -> String {
    let lines = attacks.iter().fold(BitBoard::EMPTY, |all, &[from, to]| all | between(from, to));
    match example::pieces_on(position, lines & position.general().occupied()) {
        none if none.is_empty() => none,
        pieces => format!(" The attack is not stopped by {pieces}."),
    }
}

/// The pieces that check the side to move, in words.
pub(super) fn named_checkers(position: &Position<'_>) -> String {
    example::pieces_on(position, checkers(position))
}

fn checkers(position: &Position<'_>) -> BitBoard {
    checked_piece(position).map_or(BitBoard::EMPTY, |royal| checkers_of(position, royal.square))
}

fn checkers_of(position: &Position<'_>, square: Square) -> BitBoard {
    let (enemy, pieces) = (!position.turn(), position.general());
    let side = position.rules().set().side(enemy);
    let never_captures = side.blast.enabled && side.king.role == Role::Royal;
    pieces.attackers(square, enemy) - if never_captures { pieces.kings(enemy) } else { BitBoard::EMPTY }
}

/// The king if it is in check, and otherwise the first piece that is, since it is the last of its kind.
fn checked_piece(position: &Position<'_>) -> Option<Placed> {
    if !position.in_check() {
        return None;
    }
    let (color, rules, pieces) = (position.turn(), position.rules().general(), position.general());
    let side = position.rules().set().side(color);
    let is_royal_while_last = |&piece: &Piece| {
        side.kinds.iter().any(|kind| kind.royal == Royalty::WhileLast && kind.name == rules.name(piece))
    };
    let others = rules.kinds().into_iter().filter(is_royal_while_last).map(|piece| pieces.pieces(color, piece));
    let kings = pieces.kings(color).into_iter().filter(|_| side.king.role == Role::Royal);
    let royals = Vec::from_iter(kings.chain(others.filter(|squares| squares.len() == 1).flatten()));
    let attacked = royals.iter().find(|&&square| !checkers_of(position, square).is_empty());
    pieces.piece_on(*attacked.or(royals.first())?)
}

/// The kind of the piece that is in check.
pub(super) fn checked_kind(position: &Position<'_>) -> KindName {
    let rules = position.rules().general();
    rules.name(checked_piece(position).map_or(rules.king(position.turn()), |royal| royal.piece))
}

/// The squares at even steps between two, on which a slider or a rider could land.
fn between(from: Square, to: Square) -> BitBoard {
    let (files, ranks) = (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8);
    let steps = (2..File::NUM as i8).rfind(|steps| files % steps == 0 && ranks % steps == 0).unwrap_or(1);
    (1..steps).filter_map(|step| from.try_offset(step * files / steps, step * ranks / steps)).collect()
}
