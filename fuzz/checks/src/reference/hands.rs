//! Hands: what goes there, where it may be dropped, and gates.

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, KindName, Letter, Piece, Square};

use rulesmith_rules::keys::{KingLoss, Role};

use super::{Board, Model};

impl Model {
    /// What the piece on `square` is in the hand of the side that captures it.
    pub(super) fn as_captured(&self, board: &Board, capturer: Color, square: Square) -> Option<Piece> {
        let (_, piece) = board.at(square).filter(|_| self.side(capturer).hand.captures)?;
        let reverts = board.promoted.has(square) && self.side(capturer).hand.reverts;
        Some(if reverts { Piece::Pawn } else { self.without_plus(piece) })
    }

    /// The kind whose letter is the same without a `+`.
    pub fn without_plus(&self, piece: Piece) -> Piece {
        self.letter(piece).and_then(|letter| self.piece_with(Letter::plain(letter.capital))).unwrap_or(piece)
    }

    /// Whether positions say which pieces are promoted pawns.
    pub fn keeps_promoted(&self) -> bool {
        self.letter(Piece::Pawn).is_some() && self.set.sides.iter().any(|side| side.hand.captures && side.hand.reverts)
    }

    /// Whether a pawn that promotes to this kind gets a `~`.
    pub fn shows_promotion(&self, piece: Piece) -> bool {
        self.keeps_promoted() && piece != Piece::Pawn && self.without_plus(piece) == piece
    }

    /// The squares on which the side to move could drop a kind, before anybody asks about check.
    pub(super) fn drop_squares(&self, board: &Board, piece: Piece) -> BitBoard {
        let (color, rule) = (board.turn, &self.side(board.turn).hand);
        if !rule.drops || board.held(color, piece) == 0 {
            return BitBoard::EMPTY;
        }
        let mut squares = self.drop_zone(color, piece) - self.obstacles(board);
        if rule.one_per_file.contains(&self.name(piece)) {
            board.squares_of(color, piece).for_each(|own| squares -= own.file().bitboard());
        }
        squares
    }

    /// Those on which a kind could be dropped on an empty board, in a game with hands.
    pub(super) fn drop_zone(&self, color: Color, piece: Piece) -> BitBoard {
        let kind = self.kind(color, piece);
        if !self.set.has_hands() || !self.may_enter(color, piece) {
            return BitBoard::EMPTY;
        }
        let mut squares = kind.drop_zone & kind.zone;
        if piece == Piece::Pawn {
            if !kind.may_be_stranded {
                squares -= self.rank(self.last_rank(), color);
            }
            if !self.side(color).pawn.first_rank {
                squares -= self.rank(1, color);
            }
        }
        let can_move = |&square: &Square| self.has_move_from(color, piece, square);
        let can_move_nowhere = !self.squares.into_iter().any(|square| can_move(&square));
        squares.into_iter().filter(|square| kind.may_be_stranded || can_move_nowhere || can_move(square)).collect()
    }

    /// Whether a kind may come from the hand at all. A king may only if its side can have one more.
    pub(super) fn may_enter(&self, color: Color, piece: Piece) -> bool {
        let rule = &self.side(color).king;
        let may_have_several =
            matches!((rule.role, rule.loss), (Role::Ordinary, _) | (Role::Capturable, KingLoss::Last));
        piece != self.king(color) || may_have_several || self.book.has_sentences() && rule.role != Role::Royal
    }

    pub(super) fn is_among(&self, piece: Piece, names: &[KindName]) -> bool {
        names.contains(&self.name(piece))
    }

    /// The gates of a side.
    pub(super) fn gates(&self, board: &Board, color: Color) -> BitBoard {
        board.gates & self.rank(1, color)
    }

    /// Closes the gates that no piece of their side could leave, and those through which nothing could ever come.
    pub(super) fn close_gates(&self, board: &mut Board) {
        board.gates &= self.rank(1, Color::White) | self.rank(1, Color::Black);
        for color in Color::ALL {
            let rule = &self.side(color).hand;
            board.gates -= self.rank(1, color) - board.occupied_by(color);
            if !rule.gating || board.has_empty_hand(color) && !rule.captures && !self.book.has_sentences() {
                board.gates -= self.rank(1, color);
            }
        }
    }
}
