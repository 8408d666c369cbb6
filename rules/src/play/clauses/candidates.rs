//! The candidates: the moves of the keys and of each `can`, less those of each `cannot`.

use super::generator::{Class, Flow, Generator};
use super::layout::bitboards::{DoubleStep, Move, MoveKind, Placed, all_if};
use super::layout::play::castling;
use super::layout::play::move_set::{MoveSet, Origin};
use super::layout::{BitBoard, Color, HAND, Piece, Square, WIDE, get_between_rays};
use super::{Reach, Request, View, generate};

impl Generator<'_, '_> {
    #[inline(always)]
    pub fn candidates(&mut self) -> Flow {
        self.en_passant()?;
        if self.open.all().is_empty() && self.prey.is_empty() {
            return self.castling();
        }
        let pawns = self.movers(Piece::Pawn);
        let bound = self.bound(Piece::Pawn, pawns);
        let gifted = bound & self.side.kinds_with_gains.squares(Piece::Pawn);
        self.pawns(pawns - gifted, bound - gifted)?;
        gifted.into_iter().try_for_each(|from| self.pawn(from))?;
        for piece in self.view.board.kinds().skip(1) {
            self.pieces(piece)?;
        }
        self.drops()?;
        self.castling()
    }

    #[inline(always)]
    fn movers(&self, piece: Piece) -> BitBoard {
        self.view.board.pieces(self.view.turn, piece) & self.request.origins
    }

    /// At least those of the `movers` that a `can` or a `cannot` holds for.
    #[inline(always)]
    fn bound(&self, piece: Piece, movers: BitBoard) -> BitBoard {
        let may_be_bound = movers & self.side.kinds_with_powers.squares(piece);
        if may_be_bound.is_empty() { may_be_bound } else { self.view.bound(self.view.turn, piece, movers) }
    }

    fn reach(&self, piece: Piece, square: Square) -> Reach {
        self.view.reach(Placed { color: self.view.turn, piece, square })
    }

    #[inline(always)]
    fn en_passant(&mut self) -> Flow {
        let is_wanted = !matches!(self.request.class, Some((Class::Quiet, _)));
        let Some(step) = self.view.en_passant.filter(|_| is_wanted) else { return Flow::Continue(()) };
        for target in step.squares() & self.request.en_passant {
            for Placed { piece, square, .. } in
                self.view.board.pieces_on(self.view.passers(step, target) & self.request.origins)
            {
                let capture = MoveSet::single(Move::new(piece, MoveKind::EnPassant).between(square, target));
                self.advance(capture)?;
            }
        }
        Flow::Continue(())
    }

    /// The quiet moves of pawns in `set`, without those that a legal capture en passant replaces.
    #[inline(always)]
    fn unreplaced(&self, set: MoveSet) -> MoveSet {
        let Some(step) = self.view.en_passant.filter(|step| !set.targets.is_disjoint(step.squares())) else {
            return set;
        };
        let is_replaced = |mv: Move| {
            let request =
                Request { origins: mv.from().bitboard(), en_passant: mv.to().bitboard(), ..Request::EN_PASSANT };
            generate(self.view, self.safety, &request, &mut |set| set.first()).is_break()
        };
        set.only(set.targets - set.only(set.targets & step.squares()).targets_where(is_replaced))
    }

    /// All of these `pawns` at once, for which no `can` holds. A `cannot` may hold for the `bound` ones.
    #[inline(always)]
    fn pawns(&mut self, pawns: BitBoard, bound: BitBoard) -> Flow {
        let (view, moves) = (self.view, &self.side.pawn);
        if pawns.is_empty() {
            return Flow::Continue(());
        }
        let open = self.open.squares(Piece::Pawn);
        let unbarred = |set: MoveSet| {
            if bound.is_empty() || set.targets.is_empty() {
                set
            } else {
                set.only(view.unbarred_pawn_moves(set, bound))
            }
        };
        for stride in &moves.captures {
            self.advance(unbarred(MoveSet::of_pawns(
                MoveKind::Plain,
                stride.step,
                stride.landings(pawns) & self.prey,
            )))?;
        }
        for stride in &moves.steps {
            let steps = unbarred(MoveSet::of_pawns(MoveKind::Plain, stride.step, stride.landings(pawns) & open));
            self.advance(self.unreplaced(steps))?;
        }
        let obstacles = self.side.passing.obstacles(view.board, view.turn, Piece::Pawn) | view.memory.walls;
        for stride in &moves.advances {
            let ([doubles, triples], step) = (moves.long_steps(*stride, pawns, obstacles), stride.step);
            self.advance(unbarred(MoveSet::of_pawns(MoveKind::DoubleStep, step.times(2), doubles & open)))?;
            if WIDE {
                self.advance(unbarred(MoveSet::of_pawns(MoveKind::DoubleStep, step.times(3), triples & open)))?;
            }
        }
        Flow::Continue(())
    }

    fn pawn(&mut self, from: Square) -> Flow {
        let (reach, open) = (self.reach(Piece::Pawn, from), self.open.squares(Piece::Pawn));
        let doubles = self.view.double_steps(from, &reach) & open;
        let set = |kind, targets| MoveSet { template: Move::new(Piece::Pawn, kind), origin: Origin::At(from), targets };
        self.advance(
            self.unreplaced(set(MoveKind::Plain, (reach.attacks() & self.prey) | ((reach.steps() & open) - doubles))),
        )?;
        self.advance(set(MoveKind::DoubleStep, doubles))
    }

    #[inline(always)]
    fn pieces(&mut self, piece: Piece) -> Flow {
        let (view, side, open) = (self.view, self.side, self.open.squares(piece));
        let obstacles = side.passing.obstacles(view.board, view.turn, piece) | view.memory.walls;
        let movers = self.movers(piece);
        let bound = self.bound(piece, movers);
        for from in movers {
            let mut targets = side.movement.targets(piece, from, obstacles, open, self.prey);
            if bound.has(from) {
                targets = self.targets_by_powers(piece, from, targets);
            }
            let set = MoveSet { template: Move::new(piece, MoveKind::Plain), origin: Origin::At(from), targets };
            if WIDE && side.is_pawn(piece) {
                self.like_pawn(set, from)?;
            } else if WIDE && side.promotion.kinds.has(piece) {
                self.advance(set)?;
            } else {
                self.offer_plain(set)?;
            }
        }
        Flow::Continue(())
    }

    /// Where a piece may land under its `can` and `cannot`, if the keys give it these `targets`.
    #[inline(never)]
    fn targets_by_powers(&self, piece: Piece, square: Square, targets: BitBoard) -> BitBoard {
        if self.side.kinds_with_gains.has(piece) {
            let reach = self.reach(piece, square);
            return reach.attacks() & self.prey | reach.steps() & self.open.squares(piece);
        }
        targets - self.view.barred_among(Placed { color: self.view.turn, piece, square }, targets, self.prey)
    }

    /// The moves in `set` of a piece on `from` that counts as a pawn.
    #[inline(never)]
    fn like_pawn(&mut self, set: MoveSet, from: Square) -> Flow {
        let set = self.unreplaced(set);
        let doubles = set.targets & self.view.two_ahead(from);
        self.advance(set.only(set.targets - doubles))?;
        self.advance(MoveSet { template: Move::new(set.template.piece(), MoveKind::DoubleStep), ..set.only(doubles) })
    }

    #[inline(always)]
    fn drops(&mut self) -> Flow {
        let Some(hand) = HAND.filter(|&hand| self.side.hand.drops() && self.request.origins.has(hand)) else {
            return Flow::Continue(());
        };
        for piece in self.view.board.held_kinds(self.view.turn).iter() {
            let targets = self.open.squares(piece) & self.side.hand.zones.squares(piece);
            self.offer(MoveSet { template: Move::new(piece, MoveKind::Plain), origin: Origin::At(hand), targets })?;
        }
        Flow::Continue(())
    }

    #[inline(always)]
    fn castling(&mut self) -> Flow {
        let (view, us) = (self.view, self.view.turn);
        let is_wanted =
            !matches!(self.request.class, Some((Class::Noisy, _))) || self.offers.may_make_quiet_moves_noisy();
        if !self.request.castling
            || !is_wanted
            || view.castling_rooks.is_disjoint(view.board.color(us))
            || self.safety.in_check()
        {
            return Flow::Continue(());
        }
        let Some(king) = castling::king(view.rules, view.board, us).filter(|&king| self.request.origins.has(king))
        else {
            return Flow::Continue(());
        };
        let rooks = castling::remaining_rights(view.rules, view.board, view.castling_rooks, view.disturbed);
        // The two change places, so each square between them is on the path of one.
        let is_in_sight = |&rook: &Square| get_between_rays(king, rook).is_disjoint(view.board.occupied());
        let rooks = (rooks & view.board.color(us)).into_iter().filter(is_in_sight);
        let targets = rooks.filter(|&rook| view.castling_hindrance(king, rook).is_none()).collect();
        self.offer(MoveSet {
            template: Move::new(self.side.king(), MoveKind::Castling),
            origin: Origin::At(king),
            targets,
        })
    }
}

/// Why a king that has the right, and is not in check, may not castle.
pub(crate) enum Hindrance {
    TooEarly,
    Blocked(BitBoard),
    /// A `cannot` or a `can only` keeps this piece from this square.
    Barred(Placed, Square),
    CrossesCheck(Square),
}

impl View<'_> {
    /// The pawns of the side to move that the keys let capture on the empty `square`, if they capture en passant at all.
    #[inline]
    pub fn pawns_aimed_at(&self, square: Square) -> BitBoard {
        let side = self.side(self.turn);
        let pawns = self.board.pieces(self.turn, Piece::Pawn);
        let mut aimed = side.movement.origins(Piece::Pawn, square, self.blockers()) & pawns;
        if WIDE {
            // Another kind may slide or hop, and so it matters what it can pass through.
            let aims =
                |own: &Placed| side.movement.attacks(own.piece, own.square, self.reach(*own).obstacles).has(square);
            aimed |= self
                .board
                .pieces_on(self.pawns(self.turn) - pawns)
                .filter(aims)
                .map(|own| own.square)
                .collect::<BitBoard>();
        }
        aimed & all_if(side.pawn.takes_en_passant)
    }

    /// Those that the clauses too let take a double step en passant, by moving to `target`.
    pub fn passers(&self, DoubleStep { pawn, .. }: DoubleStep, target: Square) -> BitBoard {
        let may_capture = |placed: &Placed| {
            let reach = self.reach(*placed);
            reach.keeps_captures && !reach.barred_targets.has(target) && !reach.barred_victims.has(pawn)
        };
        self.board.pieces_on(self.pawns_aimed_at(target)).filter(may_capture).map(|placed| placed.square).collect()
    }

    /// Where the pawn of the side to move on `from` could get by a double or a triple step, were that square empty.
    pub fn double_steps(&self, from: Square, reach: &Reach) -> BitBoard {
        let (moves, pawn) = (&self.side(self.turn).pawn, from.bitboard() & all_if(reach.keeps_steps));
        let targets = moves.advances.iter().flat_map(|&stride| moves.long_steps(stride, pawn, reach.obstacles));
        targets.fold(BitBoard::EMPTY, |all, more| all | more) - reach.barred_steps
    }

    /// The empty squares that are two ranks ahead of `from` on a line. For a kind that counts as a pawn, a move to one is a
    /// double step.
    pub fn two_ahead(&self, from: Square) -> BitBoard {
        let ranks = if self.turn == Color::White { 2 } else { -2 };
        BitBoard::from_iter([-2, 0, 2].into_iter().filter_map(|files| from.try_offset(files, ranks))) - self.blockers()
    }

    pub fn castling_hindrance(&self, king: Square, rook: Square) -> Option<Hindrance> {
        let (us, side) = (self.turn, self.side(self.turn));
        let ((king_to, rook_to), castling) =
            (side.castling.landings(king, rook), Move::new(side.king(), MoveKind::Castling).between(king, rook));
        let others = self.board.occupied() - king.bitboard() - rook.bitboard();
        let in_the_way = side.castling.path(king, rook) & (others | self.memory.walls);
        if self.move_number < self.rules.set().side(us).castling.from_move {
            return Some(Hindrance::TooEarly);
        }
        if !in_the_way.is_empty() {
            return Some(Hindrance::Blocked(in_the_way));
        }
        for (piece, square, to) in [(side.king(), king, king_to), (self.board.partner(castling), rook, rook_to)] {
            let placed = Placed { color: us, piece, square };
            let is_barred = |reach: Reach| reach.barred_steps.has(to) || square == king && !reach.keeps_steps;
            let is_outside_zone = WIDE && !side.kinds.zones.squares(piece).has(to);
            if is_outside_zone || side.kinds_with_powers.has(piece) && is_barred(self.reach(placed)) {
                return Some(Hindrance::Barred(placed, to));
            }
        }
        let enemy = self.plain_attackers();
        let is_check = |&square: &Square| {
            if let Some(enemy) = &enemy {
                return enemy.attacks(square, self.board.occupied() - king.bitboard());
            }
            let stepped = self.begin(us, Move::new(side.king(), MoveKind::Plain).between(king, square));
            self.after(&stepped).in_check(us)
        };
        get_between_rays(king, king_to).into_iter().find(is_check).map(Hindrance::CrossesCheck)
    }
}
