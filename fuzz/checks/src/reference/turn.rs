//! What the model knows about a move.

use rulesmith_rules::Color;
use rulesmith_rules::general::{Piece, Square};

use super::Board;

/// A move, perhaps with a rebirth or a choice, and the board that it makes.
#[derive(Clone, Debug)]
pub struct Turn {
    pub(super) color: Color,
    /// The kind of piece that moves: the king in castling.
    pub piece: Piece,
    /// Where it starts.
    pub from: Square,
    /// Where it lands.
    pub to: Square,
    /// How it gets there.
    pub motion: Motion,
    /// Whether the keys give the piece this move, and not only a `can`.
    pub(super) by_keys: bool,
    /// Whether a `can` makes its squares alone read both as castling and as another move of the king.
    pub(super) is_ambiguous: bool,
    /// Whether it gets there only by passing through a piece of its own colour.
    pub passes_through: bool,
    /// The piece that it takes.
    pub captured: Option<(Color, Piece)>,
    /// Whether its victim poisons it.
    pub poisoned: bool,
    /// Whether its capture explodes.
    pub explodes: bool,
    /// Whether the mover had to capture.
    pub is_forced: bool,
    /// What it promotes to.
    pub promotion: Option<Piece>,
    /// The formation that is fused afterwards.
    pub rebirth: Option<Formation>,
    /// The piece that comes from the hand onto a gate.
    pub gating: Option<(Piece, Square)>,
    /// The way of choosing that a sentence offers.
    pub choice: Option<Choice>,
    /// The mover's sentences whose effects change a piece or a mark.
    pub(super) changed_by: Vec<usize>,
    /// The position at the end of the turn.
    pub after: Board,
}

/// The way in which a piece gets to its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// A leap, a slide, a ride, a pawn's capture, or its single step forward or diagonally.
    Plain,
    /// A pawn's two or three squares forward, straight or diagonally.
    DoubleStep,
    /// A pawn's step along its rank.
    Sideways,
    /// A pawn's step straight back.
    Backward,
    /// A pawn's capture of one that has just passed it.
    EnPassant,
    /// Castling with the rook on this square.
    Castling(Square),
    /// No piece moves, so the turn's piece and squares mean nothing.
    Instead,
    /// The same, by `[pass]`.
    Pass,
    /// From the hand.
    Drop,
}

impl Motion {
    /// Whether the move is made instead of moving.
    pub fn is_instead(self) -> bool {
        matches!(self, Self::Instead | Self::Pass)
    }
}

/// One way of choosing.
#[derive(Clone, Debug)]
pub struct Choice {
    /// The sentence's place among the mover's.
    pub(super) sentence: usize,
    /// The kind of its `for each`.
    pub(super) kind: Option<Piece>,
    /// A square for each name.
    pub squares: Vec<Square>,
}

/// Two or three touching squares of one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Formation {
    /// The square of the new piece.
    pub base: Square,
    /// The square next to it.
    pub middle: Square,
    /// The far end of three.
    pub tip: Option<Square>,
}

impl Turn {
    /// A move that has yet to be carried out on `after`.
    pub(super) fn begin(board: &Board, piece: Piece, from: Square, to: Square, motion: Motion) -> Self {
        Self {
            color: board.turn,
            by_keys: true,
            is_ambiguous: false,
            choice: None,
            changed_by: Vec::new(),
            piece,
            from,
            to,
            motion,
            passes_through: false,
            captured: None,
            poisoned: false,
            explodes: false,
            is_forced: false,
            promotion: None,
            rebirth: None,
            gating: None,
            after: board.handed_over(),
        }
    }

    /// Whether it takes a piece of the other colour.
    pub fn captures_enemy(&self) -> bool {
        self.captured.is_some_and(|(owner, _)| owner != self.mover())
    }

    pub(super) fn mover(&self) -> Color {
        self.color
    }
}
