//! Ordinary moves, from the masks of the checks and pins: all but the choices that may follow them.

use super::Window;
use super::layout::bitboards::{Move, MoveKind, all_if};
use super::layout::play::Position;
use super::layout::play::attacks::Army;
use super::layout::play::move_set::{MoveSet, Origin, Sink};
use super::layout::{BitBoard, Color, HAND, Piece, Square, WIDE, get_between_rays, get_king_moves};

pub(super) struct Generator<'a, 'r, S> {
    pub position: &'a Position<'r>,
    pub sink: &'a mut S,
    /// The pieces that may be captured.
    pub prey: BitBoard,
    /// Those among them whose capture the masks cannot judge.
    pub prey_to_test: BitBoard,
    king: Square,
    window: Window,
}

impl<'a, 'r, S: Sink> Generator<'a, 'r, S> {
    #[inline(always)]
    pub fn run(position: &'a Position<'r>, window: Window, sink: &'a mut S) {
        let (prey, king) = (position.prey(), position.board().king(position.turn()));
        let mut generator =
            Self { position, sink, prey, prey_to_test: position.prey_that_needs_a_test(), king, window };
        match position.turn() {
            Color::White => generator.pawns(Color::White),
            Color::Black => generator.pawns(Color::Black),
        }
        generator.en_passant();
        if WIDE {
            generator.officers_by_square();
            generator.drops();
        } else {
            generator.officers(Piece::Knight);
            generator.officers(Piece::Bishop);
            generator.officers(Piece::Rook);
            generator.officers(Piece::Queen);
        }
        generator.king();
    }

    #[inline(always)]
    fn pawns(&mut self, us: Color) {
        let safety = self.position.safety();
        let pawns = self.movers(Piece::Pawn);
        let allowed = self.window.targets.squares(Piece::Pawn) & safety.evasions & self.position.rules().squares();
        // The free pawns move together, and then each pinned one alone.
        let (mut group, mut line, mut pinned) = (pawns - safety.pinned, BitBoard::FULL, (pawns & safety.pinned).iter());
        loop {
            self.pawn_moves(us, group, allowed & line);
            let Some(pawn) = pinned.next() else { break };
            (group, line) = (pawn.bitboard(), safety.pin_line(self.king, pawn));
        }
    }

    #[inline(always)]
    fn en_passant(&mut self) {
        if let Some(square) = self.position.en_passant().filter(|_| self.window.en_passant) {
            for mv in self.position.en_passant_by_masks(square) {
                if self.window.origins.has(mv.from()) {
                    self.sink.accept(MoveSet::single(mv));
                }
            }
        }
    }

    #[inline(always)]
    fn officers(&mut self, piece: Piece) {
        let (board, us) = (self.position.board(), self.position.turn());
        let allowed = self.landings(piece) & self.position.safety().evasions;
        if allowed.is_empty() {
            return;
        }
        let obstacles = self.position.rules().side(us).passing.obstacles(board, us, piece);
        for from in self.movers(piece) {
            self.officer(piece, from, obstacles, allowed);
        }
    }

    /// With many kinds, most have one piece or none.
    #[inline(always)]
    fn officers_by_square(&mut self) {
        let (position, board, us) = (self.position, self.position.board(), self.position.turn());
        let allowed = self.landings(Piece::Knight) & position.safety().evasions;
        for from in board.officers(us) & self.window.origins {
            if let Some(piece) = position.kinds[from as usize] {
                self.officer(piece, from, position.rules().side(us).passing.obstacles(board, us, piece), allowed);
            }
        }
    }

    #[inline(always)]
    fn officer(&mut self, piece: Piece, from: Square, obstacles: BitBoard, allowed: BitBoard) {
        let (side, safety) = (self.position.rules().side(self.position.turn()), self.position.safety());
        let mut targets = side.movement.attacks(piece, from, obstacles) & allowed;
        if safety.pinned.has(from) {
            targets &= safety.pin_line(self.king, from);
        }
        let set = MoveSet { template: Move::new(piece, MoveKind::Plain), origin: Origin::At(from), targets };
        self.sink.accept(self.keep_safe(set));
    }

    #[inline(always)]
    fn drops(&mut self) {
        let (position, us) = (self.position, self.position.turn());
        let rules = &position.rules().side(us).hand;
        let Some(hand) = HAND.filter(|&hand| rules.drops() && self.window.origins.has(hand)) else { return };
        let allowed = (self.landings(Piece::Knight) & position.safety().evasions) - position.occupied();
        if allowed.is_empty() {
            return;
        }
        for piece in position.board().held_kinds(us).iter() {
            let (template, targets) = (Move::new(piece, MoveKind::Plain), allowed & rules.zones.squares(piece));
            self.sink.accept(MoveSet { template, origin: Origin::At(hand), targets });
        }
    }

    #[inline(always)]
    fn king(&mut self) {
        if !self.window.origins.has(self.king) {
            return;
        }
        let board = self.position.board();
        let enemy = Army::new(self.position.rules(), board, !self.position.turn());
        // The king does not shield a square that it steps back to.
        let without_king = board.occupied() - self.king.bitboard();
        let mut targets = get_king_moves(self.king) & self.landings(Piece::King);
        for to in targets {
            targets -= to.bitboard() & all_if(enemy.attacks(to, without_king));
        }
        let origin = Origin::At(self.king);
        self.sink.accept(self.keep_safe(MoveSet {
            template: Move::new(Piece::King, MoveKind::Plain),
            origin,
            targets,
        }));
        if self.window.castling {
            let targets = self.castling_rooks(&enemy);
            self.sink.accept(MoveSet { template: Move::new(Piece::King, MoveKind::Castling), origin, targets });
        }
    }

    /// The rooks with which the king can castle now.
    #[inline(always)]
    fn castling_rooks(&self, enemy: &Army<'_>) -> BitBoard {
        let (position, king, us) = (self.position, self.king, self.position.turn());
        let rooks = position.castling_rooks() & position.occupied_by(us);
        let is_too_early = position.fullmove_number() < position.rules().set().side(us).castling.from_move;
        if rooks.is_empty() || is_too_early || position.in_check() {
            return BitBoard::EMPTY;
        }
        let (without_king, mut legal) = (position.occupied() - king.bitboard(), BitBoard::EMPTY);
        let squares = &position.rules().side(us).castling;
        for rook in rooks {
            let ((king_to, rook_to), others) = (squares.landings(king, rook), without_king - rook.bitboard());
            if squares.path(king, rook).is_disjoint(others)
                && !get_between_rays(king, king_to).into_iter().any(|square| enemy.attacks(square, without_king))
                && !enemy.attacks(king_to, others | rook_to.bitboard())
            {
                legal |= rook.bitboard();
            }
        }
        legal
    }

    /// Drops the captures that need a test and turn out to be illegal.
    #[inline(always)]
    pub fn keep_safe(&self, set: MoveSet) -> MoveSet {
        let doubtful = set.targets & self.prey_to_test;
        if doubtful.is_empty() {
            set
        } else {
            set.only(set.targets - unsafe_targets(self.position, set.only(doubtful)))
        }
    }

    #[inline(always)]
    fn movers(&self, piece: Piece) -> BitBoard {
        self.position.board().pieces(self.position.turn(), piece) & self.window.origins
    }

    #[inline(always)]
    fn landings(&self, piece: Piece) -> BitBoard {
        ((self.position.rules().squares() - self.position.occupied()) | self.prey) & self.window.targets.squares(piece)
    }
}

#[inline(never)]
fn unsafe_targets(position: &Position<'_>, set: MoveSet) -> BitBoard {
    set.targets_where(|mv| !position.leaves_king_safe(mv))
}
