//! Rules, positions and moves in the squares and the kinds of any board, whichever layout they are in.
#![allow(clippy::useless_conversion, reason = "the narrow layout needs it")]

use cozy_chess::Color;

use super::{Layout, Move, Position, Rules};
use crate::board::grid::{BitBoard, Piece, Square};
use crate::board::{Diagram, KindName, Letter, Size};
use crate::layouts::narrow;
use crate::layouts::wide::{self, Changes, Placed, Scope, Setup};
use crate::spec::PositionError;

/// What [`Rules::general`] gives.
#[derive(Clone, Copy, Debug)]
pub struct GeneralRules<'r>(&'r Rules);

/// What [`Position::general`] gives. Its methods are those of the position that have the same names.
#[derive(Clone, Copy, Debug)]
pub struct GeneralPosition<'p, 'r>(&'p Position<'r>);

/// What [`Move::general`] gives. A move that is made instead of moving is a king's from a1 to a1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GeneralMove {
    /// The kind of the moving piece.
    pub piece: Piece,
    /// The square that it leaves, which for a drop is [`Square::Hand`].
    pub from: Square,
    /// The square that it moves to. For castling this is its partner's square.
    pub to: Square,
    /// What it promotes to.
    pub promotion: Option<Piece>,
}

impl Move {
    /// Its piece and its squares on any board.
    pub fn general(self) -> GeneralMove {
        if self.is_narrow() {
            let (piece, from, to) = (self.piece().into(), self.from().into(), self.to().into());
            return GeneralMove { piece, from, to, promotion: self.promotion().map(Into::into) };
        }
        let mv: wide::Move = self.into();
        GeneralMove { piece: mv.piece(), from: mv.from(), to: mv.to(), promotion: mv.promotion() }
    }
}

impl Rules {
    /// Their board, their kinds and the moves of those, on any board.
    pub fn general(&self) -> GeneralRules<'_> {
        GeneralRules(self)
    }
}

impl<'r> Position<'r> {
    /// Its pieces on any board.
    pub fn general(&self) -> GeneralPosition<'_, 'r> {
        GeneralPosition(self)
    }
}

/// A value of the general types as one layout has it. `None` if that lacks it.
trait InLayout<T> {
    fn in_layout(self) -> Option<T>;
}

impl<T> InLayout<T> for T {
    fn in_layout(self) -> Option<T> {
        Some(self)
    }
}

impl InLayout<narrow::Square> for Square {
    fn in_layout(self) -> Option<narrow::Square> {
        self.in_chess()
    }
}

impl InLayout<narrow::Piece> for Piece {
    fn in_layout(self) -> Option<narrow::Piece> {
        narrow::Piece::try_index(self as usize)
    }
}

impl InLayout<narrow::BitBoard> for BitBoard {
    fn in_layout(self) -> Option<narrow::BitBoard> {
        Some(narrow::from_grid(self))
    }
}

/// Declares methods that give no squares for a square or a kind that the rules lack.
macro_rules! squares {
    ($($(#[$doc:meta])+ fn $name:ident(self $(, $argument:ident: $type:ty)*);)+) => {$(
        $(#[$doc])+
        pub fn $name(self $(, $argument: $type)*) -> BitBoard {
            let squares = || Some(in_layout!(&self.0.inner, inner => inner.$name($($argument.in_layout()?),*).into()));
            squares().unwrap_or_default()
        }
    )+};
}

impl<'r> GeneralRules<'r> {
    /// The files and ranks of the board.
    pub fn size(self) -> Size {
        self.0.set().board.size()
    }

    /// The kinds that are in the game.
    pub fn kinds(self) -> Vec<Piece> {
        in_layout!(&self.0.inner, inner => inner.kinds().map(Into::into).collect())
    }

    /// The name of one of those.
    pub fn name(self, piece: Piece) -> KindName {
        in_layout!(&self.0.inner, inner => inner.spelling.name(piece.in_layout().expect("the rules have the kind")))
    }

    /// Its letter.
    pub fn letter(self, piece: Piece) -> Letter {
        in_layout!(&self.0.inner, inner => inner.spelling.letter(piece.in_layout().expect("the rules have the kind")))
    }

    /// The letter and the name of each kind, but for the kinds of chess that have their usual letters.
    pub fn new_letters(self) -> Vec<(Letter, KindName)> {
        let kinds = self.kinds().into_iter().map(|piece| (self.letter(piece), self.name(piece)));
        kinds
            .filter(|&(letter, name)| name.in_chess().is_none_or(|piece| Letter::plain(piece.into()) != letter))
            .collect()
    }

    /// The kind of `color` that `[king]` is about.
    pub fn king(self, color: Color) -> Piece {
        in_layout!(&self.0.inner, inner => inner.king(color).into())
    }

    /// As [`Position::from_setup`].
    pub fn position(self, setup: &Setup) -> Result<Position<'r>, PositionError> {
        let inner = match &self.0.inner {
            Layout::Narrow(rules) => Layout::Narrow(narrow::Position::from_setup(rules, &narrowed(setup)?)?),
            Layout::Wide(rules) => Layout::Wide(Box::new(wide::Position::from_setup(rules, setup)?)),
        };
        Ok(Position { rules: self.0, inner })
    }

    squares! {
        /// The squares of the board, without its holes.
        fn squares(self);
        /// As [`Rules::attacks`].
        fn attacks(self, color: Color, piece: Piece, square: Square, blockers: BitBoard);
        /// As [`Rules::steps`].
        fn steps(self, color: Color, piece: Piece, square: Square, blockers: BitBoard);
        /// As [`Rules::origins`].
        fn origins(self, color: Color, piece: Piece, square: Square, blockers: BitBoard);
    }
}

#[allow(missing_docs, reason = "as in `Position`")]
impl GeneralPosition<'_, '_> {
    pub fn setup(self) -> Setup {
        match &self.0.inner {
            Layout::Narrow(position) => widened(&position.setup()),
            Layout::Wide(position) => position.setup(),
        }
    }

    pub fn piece_on(self, square: Square) -> Option<Placed> {
        in_layout!(&self.0.inner, inner => inner.piece_on(square.in_layout()?).map(Into::into))
    }

    pub fn en_passant(self) -> Option<Square> {
        in_layout!(&self.0.inner, inner => inner.en_passant().map(Into::into))
    }

    pub fn victim(self, mv: Move) -> Option<Placed> {
        in_layout!(&self.0.inner, inner => inner.victim(mv.into()).map(Into::into))
    }

    /// A piece that enters or leaves a hand is on [`Square::Hand`].
    pub fn changes(self, mv: Move) -> Changes {
        match &self.0.inner {
            Layout::Narrow(position) => {
                let changes = position.changes(mv.into());
                let [removed, added] =
                    [changes.removed(), changes.added()].map(|all| all.iter().map(|&placed| placed.into()));
                Changes::new(removed, added)
            }
            Layout::Wide(position) => position.changes(mv.into()),
        }
    }

    pub fn moves_in(self, scope: Scope) -> Vec<Move> {
        let mut moves = Vec::new();
        let narrow_scope = match scope {
            Scope::All => Some(narrow::Scope::All),
            Scope::Noisy => Some(narrow::Scope::Noisy),
            Scope::Quiet => Some(narrow::Scope::Quiet),
            Scope::From(square) => square.in_chess().map(narrow::Scope::From),
            Scope::To(square) => square.in_chess().map(narrow::Scope::To),
        };
        match self.0.wide() {
            Some(position) => position.each_move_slowly(scope, &mut |mv| moves.push(mv.into())),
            None => narrow_scope.into_iter().for_each(|scope| self.0.each_move(scope, |mv| moves.push(mv))),
        }
        moves
    }

    /// How many pieces of a kind a side has in hand.
    pub fn held(self, color: Color, piece: Piece) -> u8 {
        self.0.wide().map_or(0, |position| position.held(color, piece))
    }

    /// The pieces as letters.
    pub fn figures(self) -> Diagram {
        in_layout!(&self.0.inner, inner => inner.figures())
    }

    /// The squares that were chosen for a legal move.
    pub fn chosen(self, mv: Move) -> BitBoard {
        in_layout!(&self.0.inner, inner => inner.chosen(mv.into()).into())
    }

    squares! {
        /// One colour's pieces of one kind.
        fn pieces(self, color: Color, piece: Piece);
        /// One colour's pieces of the kind that `[king]` is about.
        fn kings(self, color: Color);
        /// All of one colour's pieces.
        fn occupied_by(self, color: Color);
        /// All pieces.
        fn occupied(self);
        /// The pieces that still have their castling right.
        fn castling_rooks(self);
        /// The pieces of colour `by` that attack `square`, pinned or not.
        fn attackers(self, square: Square, by: Color);
    }

    /// [`Position::under`] for rules in the other layout.
    pub(super) fn carried_to(self, rules: &Rules) -> Result<Position<'_>, PositionError> {
        let mut setup = self.setup();
        let position = rules.general().position(&setup);
        if position.is_err() && setup.en_passant.take().is_some() { rules.general().position(&setup) } else { position }
    }
}

impl From<narrow::Placed> for Placed {
    fn from(narrow::Placed { color, piece, square }: narrow::Placed) -> Self {
        Self { color, piece: piece.into(), square: square.into() }
    }
}

/// The fields of a setup that are the same in both layouts, and then those that are given.
macro_rules! converted {
    ($type:ty, $setup:expr, $square:expr, $set:expr, $squares:expr) => {{
        let (old, mut new) = ($setup, <$type>::default());
        (new.squares, new.turn, new.castling_rooks) = ($squares, old.turn, $set(old.castling_rooks));
        (new.en_passant, new.double_stepped) = (old.en_passant.and_then($square), old.double_stepped.and_then($square));
        (new.halfmove_clock, new.fullmove_number, new.step) = (old.halfmove_clock, old.fullmove_number, old.step);
        (new.checks_given, new.draw_holder, new.unmoved) = (old.checks_given, old.draw_holder, old.unmoved.map($set));
        (new.counters, new.again, new.ended) = (old.counters.clone(), old.again.clone(), old.ended.clone());
        new.marks = old.marks.iter().map(|(name, sets)| (name.clone(), sets.map($set))).collect();
        new
    }};
}

pub(super) fn widened(setup: &narrow::Setup) -> Setup {
    let piece_on =
        |square: Square| setup.squares[square.in_chess()? as usize].map(|(color, piece)| (color, piece.into()));
    converted!(Setup, setup, |square: narrow::Square| Some(square.into()), BitBoard::from, Square::ALL.map(piece_on))
}

fn narrowed(setup: &Setup) -> Result<narrow::Setup, PositionError> {
    let piece_on = |square: narrow::Square| {
        let (color, piece) = setup.squares[Square::from(square) as usize]?;
        Some((color, piece.in_layout()?))
    };
    let squares = narrow::Square::ALL.map(piece_on);
    let has_all = squares.iter().flatten().count() == setup.squares.iter().flatten().count();
    if !has_all || setup.hands != Setup::default().hands {
        return Err(PositionError("these rules have only the squares and the kinds of chess, and no hands".into()));
    }
    Ok(converted!(narrow::Setup, setup, Square::in_chess, narrow::from_grid, squares))
}
