//! What the model knows about a move.

use rulesmith_rules::{Color, Piece, Square};

use super::{Board, own_rank};

/// An ordinary move, perhaps with a rebirth, and the board that it makes.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    /// The kind of piece that moves: the king in castling.
    pub piece: Piece,
    /// Where it starts.
    pub from: Square,
    /// Where it lands.
    pub to: Square,
    /// How it gets there.
    pub motion: Motion,
    /// Whether it gets there only by passing through a piece of its own colour.
    pub passes_through: bool,
    /// The piece that it takes.
    pub captured: Option<(Color, Piece)>,
    /// Whether it leaves the board with its victim.
    pub poisoned: bool,
    /// What a pawn becomes.
    pub promotion: Option<Piece>,
    /// The formation that is fused afterwards.
    pub rebirth: Option<Formation>,
    /// The position at the end of the turn.
    pub after: Board,
}

/// The way in which a piece gets to its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// A leap, a slide, or a pawn's single step or capture.
    Plain,
    /// A pawn's two squares forward.
    DoubleStep,
    /// A pawn's step along its rank.
    Sideways,
    /// A pawn's step back.
    Backward,
    /// A pawn's capture of one that has just passed it.
    EnPassant,
    /// Castling with the rook on this square.
    Castling(Square),
}

/// Three touching squares of one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Formation {
    /// The square of the new piece.
    pub base: Square,
    /// The square between the other two.
    pub middle: Square,
    /// The far end.
    pub tip: Square,
}

impl Turn {
    /// A move that has yet to be carried out on `after`.
    pub(super) fn begin(board: &Board, piece: Piece, from: Square, to: Square, motion: Motion) -> Self {
        Self {
            piece,
            from,
            to,
            motion,
            passes_through: false,
            captured: None,
            poisoned: false,
            promotion: None,
            rebirth: None,
            after: board.handed_over(),
        }
    }

    /// Whether the move leaves a pawn on the last rank, which only a rebirth that spends the pawn makes legal.
    pub(super) fn awaits_rebirth(&self) -> bool {
        let mover = !self.after.turn;
        self.after.at(self.to) == Some((mover, Piece::Pawn)) && own_rank(self.to, mover) == 8
    }

    pub(super) fn uci(&self, chess960: bool) -> String {
        let mut text = String::with_capacity("a7a8n,e5d4".len());
        let write = |text: &mut String, square: Square| text.extend([char::from(square.file()), square.rank().into()]);
        write(&mut text, self.from);
        match self.motion {
            Motion::Castling(rook) if chess960 => write(&mut text, rook),
            _ => write(&mut text, self.to),
        }
        text.extend(self.promotion.map(char::from));
        if chess960 && self.piece == Piece::King && self.captured == Some((!self.after.turn, Piece::Rook)) {
            text.push('x');
        }
        if let Some(formation) = self.rebirth {
            text.push(',');
            write(&mut text, formation.base);
            write(&mut text, formation.middle);
        }
        text
    }
}
