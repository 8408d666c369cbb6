//! Insufficient material, row by row.

use rulesmith_rules::Color;
use rulesmith_rules::general::{Piece, Square};
use rulesmith_rules::keys::{self, Award, Royalty, SideRules, WinsDraws};

use super::movement::Movement;
use super::{Board, Model};

/// A piece other than a king.
type Other = (Color, Piece, Square);

impl Model {
    pub(super) fn is_insufficient(&self, board: &Board) -> bool {
        let has_walls = self.set.marks.iter().any(|mark| mark.blocks);
        if self.book.has_sentences()
            || has_walls
            || !self.both(|side| side.goal.squares().is_empty())
            || self.is_never_insufficient()
        {
            return false;
        }
        let of_color = |color| board.pieces(color).map(move |(square, piece)| (color, piece, square));
        let others: Vec<Other> =
            Color::ALL.into_iter().flat_map(of_color).filter(|&(_, piece, _)| piece != Piece::King).collect();
        let Some(others) = self.with_hands(board, others) else { return false };
        let promotes = |piece| Color::ALL.into_iter().any(|color| !self.kind(color, piece).promotions.is_empty());
        if !others.is_empty() && (promotes(Piece::Knight) || promotes(Piece::Bishop)) {
            return false;
        }
        match Color::ALL.map(|color| self.is_royal(color)) {
            [true, true] if others.is_empty() => {
                self.movement(Color::White, Piece::King).is_like(self.movement(Color::Black, Piece::King), self.size)
                    && self.side(Color::White).blast.enabled == self.side(Color::Black).blast.enabled
            }
            [true, true] => self.cannot_mate(&others) || self.cannot_mate_or_blow_up(&others),
            [false, false] => {
                Color::ALL.iter().all(|&color| !board.has(color, Piece::King)) && self.cannot_meet(&others)
            }
            _ => false,
        }
    }

    fn is_never_insufficient(&self) -> bool {
        let mut kinds_of_chess = self.armies.iter().flat_map(|army| &army.kinds[..=Piece::King as usize]);
        let is_particular =
            |kind: &keys::Kind| kind.royal != Royalty::Never || kind.name.in_chess().is_some() && kind.zone.is_some();
        !self.holes.is_empty()
            || self.size.files == 1
            || kinds_of_chess.any(|kind| !kind.first_moves.is_empty())
            || self.set.sides.iter().flat_map(|side| &side.kinds).any(is_particular)
    }

    /// The pieces with those in hand, unless the hands rule a draw out.
    fn with_hands(&self, board: &Board, mut others: Vec<Other>) -> Option<Vec<Other>> {
        if self.both(|side| !side.hand.captures) {
            return Color::ALL.iter().all(|&color| board.has_empty_hand(color)).then_some(others);
        }
        for (color, piece) in
            Color::ALL.into_iter().flat_map(|color| self.pieces.iter().map(move |&piece| (color, piece)))
        {
            others.extend(std::iter::repeat_n((color, piece, Square::Hand), board.held(color, piece).into()));
        }
        (board.promoted.is_empty() && matches!(others[..], [] | [(_, Piece::Knight | Piece::Bishop, _)]))
            .then_some(others)
    }

    fn cannot_mate(&self, others: &[Other]) -> bool {
        (matches!(others, [(_, Piece::Knight, _)]) || are_bishops_of_one_shade(others))
            && self.both(|side| !side.blast.enabled)
            && self.is_mate_as_in_chess()
    }

    fn cannot_mate_or_blow_up(&self, others: &[Other]) -> bool {
        let is_little = match others {
            [(_, Piece::Knight | Piece::Bishop | Piece::Rook, _)] => true,
            [(first, Piece::Knight, _), (second, Piece::Knight, _)] => first == second,
            _ => are_opposed_bishops(others),
        };
        is_little
            && self.both(|side| {
                side.blast.enabled
                    && side.blast.immune_kinds() == [Piece::Pawn].map(|pawn| self.name(pawn))
                    && !side.capture.own_pieces
            })
            && self.moves_as_in_chess(Piece::Rook)
            && self.is_mate_as_in_chess()
    }

    fn cannot_meet(&self, others: &[Other]) -> bool {
        are_opposed_bishops(others)
            && self.moves_as_in_chess(Piece::Bishop)
            && self.both(|side| !side.capture.own_pieces)
    }

    fn is_mate_as_in_chess(&self) -> bool {
        [Piece::King, Piece::Knight, Piece::Bishop].into_iter().all(|piece| self.moves_as_in_chess(piece))
            && self.both(|side| {
                side.goal.stalemate == Award::Draw
                    && matches!(side.scoring.wins_draws, WinsDraws::Never | WinsDraws::Always)
                    && side.check.to_win.is_none()
                    && !side.extinction.enabled
                    && side.scoring.bare_king.is_none()
            })
    }

    fn moves_as_in_chess(&self, piece: Piece) -> bool {
        let is_like = |chess| Color::ALL.into_iter().all(|color| self.movement(color, piece).is_like(chess, self.size));
        Movement::in_chess(piece).is_some_and(is_like)
    }

    fn both(&self, holds: impl Fn(&SideRules) -> bool) -> bool {
        self.set.sides.iter().all(holds)
    }
}

/// False if there are none.
fn are_bishops_of_one_shade(pieces: &[Other]) -> bool {
    let shade = |square: Square| (square.file() as u8 + square.rank() as u8) % 2;
    pieces.first().is_some_and(|&(_, _, first)| {
        pieces.iter().all(|&(_, piece, square)| piece == Piece::Bishop && shade(square) == shade(first))
    })
}

fn are_opposed_bishops(pieces: &[Other]) -> bool {
    let (white, black): (Vec<Other>, Vec<Other>) = pieces.iter().partition(|&&(color, ..)| color == Color::White);
    are_bishops_of_one_shade(&white) && are_bishops_of_one_shade(&black) && !are_bishops_of_one_shade(pieces)
}
