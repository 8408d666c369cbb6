//! Legal moves under rules that are near to chess.
//!
//! Moves come from bitboards, masked by the checks and pins on the king, and are handed over in sets so that counting
//! them is cheap. The rare move that the masks cannot judge is tried on the board that it makes.

mod formations;
mod generator;
mod pawns;

use self::generator::Generator;
use self::layout::bitboards::{Board, Landings, Move, MoveKind, all_if};
use self::layout::compile::Rules;
use self::layout::{BitBoard, Color, Piece, WIDE};
use super::attacks::Army;
use super::move_set::{Each, MoveSet, Sink};
use super::{Position, Scope, layout};

/// A filter on ordinary moves, in the form that the generator applies.
#[derive(Clone, Copy)]
struct Window {
    origins: BitBoard,
    /// Drops have those of the officers. En passant and castling have their own switches instead.
    targets: Landings,
    en_passant: bool,
    castling: bool,
}

impl Window {
    const ALL: Self =
        Self { origins: BitBoard::FULL, targets: Landings::for_all(BitBoard::FULL), en_passant: true, castling: true };

    /// The moves of `set` that land in this window.
    #[inline(always)]
    fn filter(&self, set: MoveSet) -> MoveSet {
        let open = match set.template.kind() {
            MoveKind::EnPassant => all_if(self.en_passant),
            MoveKind::Castling => all_if(self.castling),
            MoveKind::Plain | MoveKind::DoubleStep => self.targets.squares(set.template.piece()),
        };
        set.only(set.targets & open)
    }
}

#[inline(always)]
pub(super) fn generate(position: &Position<'_>, scope: Scope, sink: &mut impl Sink) {
    let mut noisy = Landings::for_all(position.occupied());
    noisy.add(Piece::Pawn, promotion_zone(position));
    noisy.add(Piece::King, position.rules().side(position.turn()).goal.squares);
    let (ordinary, with_choice) = match scope {
        Scope::All => (Window::ALL, Some(Window::ALL)),
        Scope::Noisy => (Window { targets: noisy, castling: false, ..Window::ALL }, Some(Window::ALL)),
        Scope::Quiet => (Window { targets: noisy.complement(), en_passant: false, ..Window::ALL }, None),
        Scope::To(square) => {
            let en_passant = position.en_passant() == Some(square);
            let window =
                Window { targets: Landings::for_all(square.bitboard()), en_passant, castling: false, ..Window::ALL };
            (window, Some(window))
        }
        Scope::From(square) => {
            let window = Window { origins: square.bitboard(), ..Window::ALL };
            (window, Some(window))
        }
    };
    generate_in(position, ordinary, with_choice, sink);
}

/// The legal move that is `wanted`, among those with the squares of `ordinary` and with a choice or without.
#[inline(always)]
pub(super) fn find(
    position: &Position<'_>,
    ordinary: Move,
    has_choice: bool,
    wanted: impl Fn(Move) -> bool,
) -> Option<Move> {
    let mut found = None;
    let targets = Landings::for_all(ordinary.to().bitboard());
    let window = Window { origins: ordinary.from().bitboard(), targets, ..Window::ALL };
    generate_in(
        position,
        window,
        has_choice.then_some(window),
        &mut Each(|legal| found = if wanted(legal) { Some(legal) } else { found }),
    );
    found
}

/// Generates the ordinary moves in one window, and the choices after those in a wider one.
#[inline(always)]
fn generate_in(position: &Position<'_>, ordinary: Window, with_choice: Option<Window>, sink: &mut impl Sink) {
    if position.sudden_outcome().is_some() {
        return;
    }
    if !WIDE
        && let (Some(fusion), Some(wide)) = (&position.rules().side(position.turn()).fusion, with_choice)
        && let Some(prospects) = fusion.prospects(position)
    {
        prospects.generate(position, ordinary, wide, sink);
    } else {
        Generator::run(position, ordinary, sink);
    }
}

/// The first and last ranks.
#[inline(always)]
fn end_ranks(rules: &Rules) -> BitBoard {
    rules.shape.first_rank(Color::White) | rules.shape.first_rank(Color::Black)
}

/// Where a pawn of the side to move promotes, of the squares that it can get to.
#[inline(always)]
fn promotion_zone(position: &Position<'_>) -> BitBoard {
    if WIDE { position.rules().side(position.turn()).promotion.zone } else { end_ranks(position.rules()) }
}

/// Whether `color` is in check on a board with both kings.
#[inline(always)]
fn in_check(rules: &Rules, board: &Board, color: Color) -> bool {
    Army::new(rules, board, !color).attacks(board.king(color), board.occupied())
}

impl Position<'_> {
    /// The pieces that the side to move is allowed to capture.
    #[inline]
    fn prey(&self) -> BitBoard {
        let own_pieces = self.rules().set().side(self.turn()).capture.own_pieces;
        (if own_pieces { self.occupied() } else { self.occupied_by(!self.turn()) }) - self.board().kind(Piece::King)
    }

    /// The pieces of either colour that may take their capturer with them.
    #[inline(always)]
    fn fatal_prey(&self) -> BitBoard {
        let removals = &self.rules().side(self.turn()).removals;
        if removals.squares.is_empty() {
            return BitBoard::EMPTY;
        }
        removals.fatal_victims(self.board(), Color::White) | removals.fatal_victims(self.board(), Color::Black)
    }

    /// The pieces whose capture does more than replace them: it empties their square, or gives the enemy a power.
    /// Either can only add attacks on the mover's king, so a capture that the masks forbid stays forbidden.
    #[inline(always)]
    fn prey_that_needs_a_test(&self) -> BitBoard {
        self.fatal_prey() | self.rules().side(!self.turn()).passing.last_inhibitor(self.board(), !self.turn())
    }

    /// Whether the mover's king is on the board and out of check after `mv`.
    fn leaves_king_safe(&self, mv: Move) -> bool {
        let board = self.board_after(mv);
        !board.pieces(self.turn(), Piece::King).is_empty() && !in_check(self.rules(), &board, self.turn())
    }

    /// The legal captures en passant. Each empties two squares, so it is tried on the board that it makes.
    #[inline]
    pub(super) fn en_passant_by_masks(&self, skipped: layout::Square) -> impl Iterator<Item = Move> {
        let capture = move |from| Move::new(Piece::Pawn, MoveKind::EnPassant).between(from, skipped);
        self.pawns_aimed_at(skipped).into_iter().map(capture).filter(|&mv| self.leaves_king_safe(mv))
    }
}
