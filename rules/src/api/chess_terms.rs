//! The methods that speak in the squares and the kinds of chess.

use cozy_chess::{BitBoard, Color, Piece, Square};

use super::{Layout, Move, Position, Rules};
use crate::layouts::narrow::{self, Changes, Placed, Scope, Setup};
use crate::layouts::wide;
use crate::spec::PositionError;

/// Declares methods that answer as the narrow layout does, and under other rules with the default of their type.
macro_rules! if_narrow {
    ($($(#[$doc:meta])+ fn $name:ident(&self $(, $argument:ident: $type:ty)*) -> $output:ty;)+) => {$(
        $(#[$doc])+
        #[inline]
        pub fn $name(&self $(, $argument: $type)*) -> $output {
            self.narrow().map(|narrow| narrow.$name($($argument.into()),*)).unwrap_or_default()
        }
    )+};
}

/// Under rules that are not [narrow](Self::is_narrow) these give no squares, and [`general`](Self::general) has the
/// answers.
impl Rules {
    if_narrow! {
        /// The squares that a piece attacks by the keys from `square` when the `blockers` stop its slides.
        fn attacks(&self, color: Color, piece: Piece, square: Square, blockers: BitBoard) -> BitBoard;

        /// Likewise the squares that it could move to were they empty, without a pawn's double steps.
        fn steps(&self, color: Color, piece: Piece, square: Square, blockers: BitBoard) -> BitBoard;

        /// Likewise the squares from which such a piece would attack `square`.
        fn origins(&self, color: Color, piece: Piece, square: Square, blockers: BitBoard) -> BitBoard;
    }
}

/// Under rules that are not [narrow](Rules::is_narrow) these answer as for an empty board, and
/// [`general`](Self::general) has the answers.
impl<'r> Position<'r> {
    /// Checks a setup under `rules`. A position that no game could reach is accepted as long as it can be played on.
    ///
    /// Castling rights of a side that may not castle are dropped, and so are counts that the rules do not keep, and an
    /// en passant square that a double step explains but on which no capture is legal.
    pub fn from_setup(rules: &'r Rules, setup: &Setup) -> Result<Self, PositionError> {
        match rules.narrow() {
            Some(own) => Ok(Self { rules, inner: Layout::Narrow(narrow::Position::from_setup(own, setup)?) }),
            None => rules.general().position(&super::general::widened(setup)),
        }
    }

    /// Calls `visit` with each legal move in `scope`, under any rules. It allocates nothing.
    pub fn each_move(&self, scope: Scope, mut visit: impl FnMut(Move)) {
        self.each_move_in_layout(scope, &mut visit);
    }

    fn each_move_in_layout(&self, scope: Scope, visit: &mut dyn FnMut(Move)) {
        let wide_scope = match scope {
            Scope::All => wide::Scope::All,
            Scope::Noisy => wide::Scope::Noisy,
            Scope::Quiet => wide::Scope::Quiet,
            Scope::From(square) => wide::Scope::From(square.into()),
            Scope::To(square) => wide::Scope::To(square.into()),
        };
        match &self.inner {
            Layout::Narrow(position) => position.each_move(scope, |mv| visit(mv.into())),
            Layout::Wide(position) => position.each_move_slowly(wide_scope, &mut |mv| visit(mv.into())),
        }
    }

    /// Calls `visit`, for each piece of this colour and kind, with the squares that it really attacks here.
    pub fn each_reach(&self, color: Color, piece: Piece, visit: impl FnMut(BitBoard)) {
        if let Some(position) = self.narrow() {
            position.each_reach(color, piece, visit);
        }
    }

    if_narrow! {
        /// The position as plain data, to be edited or tried under other rules.
        fn setup(&self) -> Setup;

        /// The piece on a square.
        fn piece_on(&self, square: Square) -> Option<Placed>;

        /// One colour's pieces of one kind.
        fn pieces(&self, color: Color, piece: Piece) -> BitBoard;

        /// All of one colour's pieces.
        fn occupied_by(&self, color: Color) -> BitBoard;

        /// All pieces.
        fn occupied(&self) -> BitBoard;

        /// The rooks that still have their castling right.
        fn castling_rooks(&self) -> BitBoard;

        /// The square onto which a pawn can capture en passant. There is one only if such a capture is legal.
        fn en_passant(&self) -> Option<Square>;

        /// The pieces of colour `by` that attack `square`, pinned or not.
        fn attackers(&self, square: Square, by: Color) -> BitBoard;

        /// The squares that the pawns of `color` attack.
        fn pawn_attacks(&self, color: Color) -> BitBoard;

        /// The piece that a legal move captures. It may be the mover's own.
        fn victim(&self, mv: Move) -> Option<Placed>;

        /// What a legal move does to the board.
        fn changes(&self, mv: Move) -> Changes;

        /// The material that a legal move gains by all of its square changes. Pieces are worth `values[color][piece]`.
        fn gain(&self, mv: Move, values: &[[i32; Piece::NUM]; Color::NUM]) -> i32;

        /// Whether a legal move gains at least `threshold` once both sides have made the recaptures on its square that
        /// pay, cheapest kind first. Pieces are worth `values[color][piece]`. Movement and whatever destroys a capturer
        /// count; pins do not, nor the bystanders of a recapture. Under sentences that change more than that, the first
        /// few recaptures are played out.
        fn exchange_reaches(&self, mv: Move, threshold: i32, values: &[[i32; Piece::NUM]; Color::NUM]) -> bool;
    }
}
