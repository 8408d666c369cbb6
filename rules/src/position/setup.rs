//! From an unchecked arrangement of pieces to a valid position.

use cozy_chess::{BitBoard, Color, File, Piece, Rank, Square};

use super::{Position, State, zobrist};
use crate::attacks::{KingSafety, in_check};
use crate::board::{Board, Step, at_most_one};
use crate::changes::Placed;
use crate::mechanics::pawn::END_RANKS;
use crate::rules::Rules;
use crate::spelling::color_name;

/// What a FEN says, not yet checked against any rules. The default is an empty board with White to move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Setup {
    /// What stands on each square, indexed by `Square as usize`.
    pub squares: [Option<(Color, Piece)>; Square::NUM],
    /// The side to move.
    pub turn: Color,
    /// The rooks that have a castling right.
    pub castling_rooks: BitBoard,
    /// The square that a pawn has just double-stepped over.
    pub en_passant: Option<Square>,
    /// Plies counted toward the quiet-move rule.
    pub halfmove_clock: u32,
    /// The number of the full move. 0 is read as 1.
    pub fullmove_number: u32,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            squares: [None; Square::NUM],
            turn: Color::White,
            castling_rooks: BitBoard::EMPTY,
            en_passant: None,
            halfmove_clock: 0,
            fullmove_number: 1,
        }
    }
}

/// A FEN or a [`Setup`] was refused. The message gives the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PositionError(pub(crate) String);

impl<'r> Position<'r> {
    /// Checks a setup under `rules`. A position that no game could reach is accepted as long as it can be played on.
    ///
    /// Castling rights of a side that may not castle are dropped, and so is an en passant square that a double step
    /// explains but on which no capture is legal.
    pub fn from_setup(rules: &'r Rules, setup: &Setup) -> Result<Self, PositionError> {
        let state = State {
            turn: setup.turn,
            castling_rooks: setup.castling_rooks,
            en_passant: None,
            halfmove_clock: setup.halfmove_clock,
            fullmove_number: setup.fullmove_number.max(1),
            hash: if setup.turn == Color::Black { zobrist::BLACK_TO_MOVE } else { 0 },
            safety: KingSafety::default(),
        };
        let mut position = Self { rules, board: Board::default(), kinds: [None; Square::NUM], state };
        for square in Square::ALL {
            if let Some((color, piece)) = setup.squares[square as usize] {
                position.drop(Placed { color, piece, square });
                position.state.hash ^= zobrist::piece(Placed { color, piece, square });
            }
        }
        for color in Color::ALL.into_iter().filter(|&color| !rules.set().side(color).castling.allowed) {
            position.state.castling_rooks -= Rank::First.relative_to(color).bitboard();
        }
        position.check_pieces().and_then(|()| position.check_castling()).map_err(PositionError)?;
        position.state.hash ^= zobrist::castling(position.castling_rooks());
        position.state.safety = KingSafety::new(rules, &position.board, setup.turn);

        if let Some(square) = setup.en_passant {
            if !position.double_step_explains(square) {
                let mover = color_name(!setup.turn);
                return Err(PositionError(format!(
                    "no double step by {mover} explains the en passant square {square}"
                )));
            }
            if position.piece_on(square).is_none() {
                position.offer_en_passant(square);
            }
        }
        Ok(position)
    }

    /// The same position under other rules, without an en passant square that those cannot explain.
    pub fn under<'o>(&self, rules: &'o Rules) -> Result<Position<'o>, PositionError> {
        let mut setup = self.setup();
        let position = Position::from_setup(rules, &setup);
        if position.is_err() && setup.en_passant.take().is_some() {
            Position::from_setup(rules, &setup)
        } else {
            position
        }
    }

    /// The position as plain data, to be edited or tried under other rules.
    pub fn setup(&self) -> Setup {
        Setup {
            squares: Square::ALL.map(|square| self.piece_on(square).map(|placed| (placed.color, placed.piece))),
            turn: self.turn(),
            castling_rooks: self.castling_rooks(),
            en_passant: self.en_passant(),
            halfmove_clock: self.halfmove_clock(),
            fullmove_number: self.fullmove_number(),
        }
    }

    fn check_pieces(&self) -> Result<(), String> {
        for color in Color::ALL {
            let kings = self.pieces(color, Piece::King).len();
            if kings != 1 {
                return Err(format!("{} has {kings} kings, and needs exactly one", color_name(color)));
            }
        }
        if let Some(square) = (self.board.kind(Piece::Pawn) & END_RANKS).next_square() {
            return Err(format!("a pawn stands on {square}, and none may stand on rank 1 or 8"));
        }
        if in_check(self.rules, &self.board, !self.turn()) {
            return Err(format!("{} is in check but is not to move", color_name(!self.turn())));
        }
        Ok(())
    }

    fn check_castling(&self) -> Result<(), String> {
        for rook in self.castling_rooks() {
            let color = if rook.rank() == Rank::First { Color::White } else { Color::Black };
            let (name, king, home) = (color_name(color), self.board.king(color), Rank::First.relative_to(color));
            if rook.rank() != home || !self.pieces(color, Piece::Rook).has(rook) {
                return Err(format!("{name} has a castling right but no rook for it on {rook}"));
            }
            if king.rank() != home {
                return Err(format!("{name} has a castling right but no king on rank {home}"));
            }
            if !self.rules.is_chess960() && (king.file() != File::E || !matches!(rook.file(), File::A | File::H)) {
                return Err(format!(
                    "{name} has a castling right, which outside Chess960 needs the king on e{home} and the rook in its \
                     corner"
                ));
            }
            if !at_most_one(self.castling_rooks() & wing(king, rook > king)) {
                return Err(format!("{name} has two castling rights on one side of the king"));
            }
        }
        Ok(())
    }

    fn double_step_explains(&self, square: Square) -> bool {
        let mover = !self.turn();
        let (side, forward) = (self.rules.side(mover), Step::forward(mover, 1, 0));
        let origin = forward.reversed().shift(square.bitboard()) & (side.pawn.double_step_from - self.occupied());
        let pawn = forward.shift(square.bitboard()) & self.pieces(mover, Piece::Pawn);
        !origin.is_empty() && !pawn.is_empty() && !side.passing.obstacles(&self.board, mover, Piece::Pawn).has(square)
    }
}

/// The squares of the king's rank on one side of it.
pub(crate) fn wing(king: Square, kingside: bool) -> BitBoard {
    let lower = BitBoard(king.bitboard().0 - 1);
    king.rank().bitboard() & if kingside { !lower - king.bitboard() } else { lower }
}
