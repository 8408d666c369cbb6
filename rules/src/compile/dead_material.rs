//! Positions that nobody can win.

use super::Side;
use super::layout::bitboards::{Board, at_most_one};
use super::layout::{BitBoard, Color, Piece, WIDE};
use crate::spec::keys::blast::Blast;
use crate::spec::keys::scoring::Award;
use crate::spec::{Royalty, RuleSet, SideRules};

/// Which material is known to leave no win under some rules.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DeadMaterial {
    bare_kings: bool,
    beyond: Beyond,
}

/// What else does, besides bare kings.
#[derive(Clone, Copy, Debug)]
enum Beyond {
    Nothing,
    AsInChess,
    AsInAtomic,
    /// Bishops that can never meet, with no kings.
    AsInAntichess,
    /// One knight or bishop, on the board or in hand.
    AsInCrazyhouse,
}

impl DeadMaterial {
    pub fn new(set: &RuleSet, sides: &[Side; Color::NUM]) -> Self {
        let changes_chess = |side: &SideRules| {
            side.kinds
                .iter()
                .any(|kind| kind.royal != Royalty::Never || kind.name.in_chess().is_some() && kind.zone.is_some())
                || side.pieces.terms().any(|(_, terms)| terms.iter().any(|term| term.is_first_move))
        };
        let is_cramped = !set.board.holes.is_empty() || set.board.files < 2;
        if set.has_sentences()
            || set.marks.iter().any(|mark| mark.blocks)
            || is_cramped
            || set.sides.iter().any(changes_chess)
        {
            return Self { bare_kings: false, beyond: Beyond::Nothing };
        }
        let both = |holds: fn(&SideRules) -> bool| set.sides.iter().all(holds);
        let as_in_chess = |piece| sides.iter().all(|side| side.movement.is_as_in_chess(piece));
        let (has_goal, are_royal) = (!both(|side| side.goal.squares().is_empty()), both(|side| side.king.is_royal()));
        let mates_as_in_chess = are_royal
            && both(wins_only_by_mate)
            && [Piece::King, Piece::Knight, Piece::Bishop].into_iter().all(as_in_chess);
        let spares_own = both(|side| !side.capture.own_pieces);
        let is_atomic = both(|side| side.blast.enabled && side.blast.immune_kinds() == Blast::default().immune_kinds());

        let minors_promote = sides
            .iter()
            .any(|side| [Piece::Knight, Piece::Bishop].iter().any(|&minor| side.promotion.kinds.has(minor)));

        let beyond = if has_goal || minors_promote {
            Beyond::Nothing
        } else if mates_as_in_chess && both(|side| !side.blast.enabled) {
            if both(|side| !side.hand.captures) { Beyond::AsInChess } else { Beyond::AsInCrazyhouse }
        } else if set.has_hands() {
            Beyond::Nothing
        } else if mates_as_in_chess && is_atomic && spares_own && as_in_chess(Piece::Rook) {
            Beyond::AsInAtomic
        } else if both(|side| !side.king.is_royal()) && spares_own && as_in_chess(Piece::Bishop) {
            Beyond::AsInAntichess
        } else {
            Beyond::Nothing
        };
        let are_alike = sides[0].movement.is_alike(&sides[1].movement, Piece::King)
            && set.sides[0].blast.enabled == set.sides[1].blast.enabled;
        Self { bare_kings: !has_goal && are_royal && are_alike, beyond }
    }

    #[inline(always)]
    pub fn is_on(self, board: &Board) -> bool {
        (board.kind(Piece::Pawn) | board.kind(Piece::Queen)).is_empty() && self.is_on_without_pawns_and_queens(board)
    }

    fn is_on_without_pawns_and_queens(self, board: &Board) -> bool {
        let (knights, others) = (board.kind(Piece::Knight), board.occupied() - board.kind(Piece::King));
        if WIDE && Color::ALL.into_iter().any(|color| !board.held_kinds(color).is_empty()) {
            let held = |piece| Color::ALL.map(|color| u32::from(board.held(color, piece))).into_iter().sum::<u32>();
            let is_one_minor =
                board.kinds().map(held).sum::<u32>() == 1 && held(Piece::Knight) + held(Piece::Bishop) == 1;
            return matches!(self.beyond, Beyond::AsInCrazyhouse) && others.is_empty() && is_one_minor;
        }
        match self.beyond {
            _ if others.is_empty() => self.bare_kings,
            Beyond::Nothing => false,
            Beyond::AsInChess => {
                others == knights && at_most_one(knights)
                    || others == board.kind(Piece::Bishop) && is_of_one_shade(others)
            }
            Beyond::AsInCrazyhouse => {
                at_most_one(others) && others == (knights | board.kind(Piece::Bishop)) - board.promoted()
            }
            Beyond::AsInAtomic => {
                let are_allies = Color::ALL.into_iter().any(|color| others.is_subset(board.color(color)));
                at_most_one(others)
                    || others == knights && knights.len() == 2 && are_allies
                    || are_opposed_bishops(board, others)
            }
            Beyond::AsInAntichess => are_opposed_bishops(board, board.occupied()),
        }
    }
}

fn wins_only_by_mate(side: &SideRules) -> bool {
    side.goal.stalemate == Award::Draw
        && !side.scoring.wins_draws.is_earned()
        && side.scoring.bare_king.is_none()
        && side.check.to_win.is_none()
        && !side.extinction.enabled
}

fn is_of_one_shade(squares: BitBoard) -> bool {
    squares.is_subset(BitBoard::LIGHT_SQUARES) || squares.is_subset(BitBoard::DARK_SQUARES)
}

/// Whether `pieces` are bishops of both sides, White's on one colour of square and Black's on the other.
fn are_opposed_bishops(board: &Board, pieces: BitBoard) -> bool {
    let [white, black] = Color::ALL.map(|color| pieces & board.color(color));
    pieces == board.kind(Piece::Bishop) && is_of_one_shade(white) && is_of_one_shade(black) && !is_of_one_shade(pieces)
}
