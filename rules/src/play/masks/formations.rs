//! Listing the fusions of a formation without testing the conditions after every ordinary move.
//!
//! Where no formation stands, only a move into a gap can lead to one. Where one stands, most moves touch nothing
//! that the conditions look at, and so share one verdict. Every other move is tried on the board that it makes.

use super::layout::bitboards::{Board, Move, MoveKind, OFFICERS, all_if};
use super::layout::compile::Rules;
use super::layout::compile::formation::{Check, Formation, Fusion, Guard};
use super::layout::play::Position;
use super::layout::play::attacks::Army;
use super::layout::play::move_set::{MoveSet, Sink};
use super::layout::{BitBoard, Color, File, Piece};
use super::{Generator, Window, end_ranks, in_check};

/// How each ordinary move of one position stands toward a fusion.
pub(super) struct Prospects<'a> {
    fusion: &'a Fusion,
    /// For each kind: a move that lands on one of these must be tried.
    doubtful: [BitBoard; Piece::NUM],
    shared: Option<SharedVerdict>,
}

impl Fusion {
    /// Gives `None` if no fusion can follow any move.
    #[inline(always)]
    pub(super) fn prospects(&self, position: &Position<'_>) -> Option<Prospects<'_>> {
        let (board, us) = (position.board(), position.turn());
        if position.in_check() {
            return None;
        }
        if !self.has_room(board, us) {
            // Only these captures can cost the mover a piece, and so make room for the result.
            let costly = position.prey() & (board.color(us) | position.fatal_prey());
            return (!costly.is_empty()).then_some(Prospects { fusion: self, doubtful: [costly; _], shared: None });
        }
        let survey = self.survey(board, us);
        let completing = survey.completing_targets(end_ranks(position.rules()));
        if survey.standing.is_empty() {
            return (!survey.all_gaps().is_empty()).then_some(Prospects {
                fusion: self,
                doubtful: completing,
                shared: None,
            });
        }
        let (mut last, mut count) = (None, 0);
        self.each_formation(board, us, |formation| (last, count) = (Some(formation), count + 1));
        Some(match last.filter(|_| count == 1) {
            Some(formation) => self.prospects_of_one(position, formation, completing),
            None => Prospects { fusion: self, doubtful: [BitBoard::FULL; _], shared: None },
        })
    }

    /// Finds the squares that the conditions look at for the one standing formation. A move must be tried if it may
    /// open or close a line that matters, give check, make another formation, or take more than its victim away.
    #[inline(always)]
    fn prospects_of_one(
        &self,
        position: &Position<'_>,
        formation: Formation,
        completing: [BitBoard; Piece::NUM],
    ) -> Prospects<'_> {
        let (rules, board, us) = (position.rules(), position.board(), position.turn());
        let attempt = self.attempt(rules, us, board, formation);
        let (enemy, mut doubtful) = (Army::new(rules, &attempt.after, !us), completing);

        let mut lines = enemy.lines_onto(board.king(us));
        if let Some(board) = self.guarded_board(&attempt) {
            lines |= Army::new(rules, board, !us).lines_onto(formation.base);
        }
        let mut checks = [BitBoard::EMPTY; Piece::NUM];
        if self.check != Check::Never {
            let (side, enemy_king) = (rules.side(us), board.king(!us));
            lines |= Army::new(rules, board, us).lines_onto(enemy_king);
            lines |= Army::new(rules, &attempt.after, us).lines_onto(enemy_king);
            checks[Piece::Pawn as usize] =
                side.movement.origins(Piece::Pawn, enemy_king, BitBoard::EMPTY) - end_ranks(rules);
            for piece in OFFICERS {
                if board.pieces(us, piece).is_empty() {
                    continue;
                }
                let before = side.passing.obstacles(board, us, piece);
                let lasting = before & side.passing.obstacles(&attempt.after, us, piece);
                checks[piece as usize] = side.movement.attacks(piece, enemy_king, before);
                if !checks[piece as usize].is_disjoint(before - lasting) {
                    doubtful[piece as usize] |= side.movement.attacks(piece, enemy_king, lasting);
                }
            }
        }
        // A king's legal move stays safe after the fusion unless it is on a line through a square that this empties.
        let [_, middle, tip] = self.squares(formation);
        let opened = enemy.lines_through(middle) | enemy.lines_through(tip);
        doubtful[Piece::King as usize] = if opened.has(board.king(us)) { BitBoard::FULL } else { opened };
        doubtful[Piece::Pawn as usize] |= end_ranks(rules);

        let special_prey = board.color(us) | position.prey_that_needs_a_test();
        let futile_if = if self.check == Check::Either { !special_prey } else { BitBoard::EMPTY };
        let mut futile = checks;
        for kind in 0..Piece::NUM {
            doubtful[kind] |= checks[kind] | lines | special_prey;
            futile[kind] &= futile_if;
        }
        let (members, is_permitted) = (self.footprint(formation), self.permits(&attempt));
        let shared = SharedVerdict { formation, members, is_permitted, lines, completing, futile };
        Prospects { fusion: self, doubtful, shared: Some(shared) }
    }
}

/// The verdict on the one standing formation as if the ordinary move changed nothing.
struct SharedVerdict {
    formation: Formation,
    members: BitBoard,
    is_permitted: bool,
    /// A move from one of these must be tried.
    lines: BitBoard,
    /// For each kind: where a member that leaves the formation may make another.
    completing: [BitBoard; Piece::NUM],
    /// For each kind: where a move surely gives a check that no fusion may follow.
    futile: [BitBoard; Piece::NUM],
}

impl Prospects<'_> {
    /// Gives `sink` the ordinary moves in `ordinary`, and the fusions that follow those in `wide`, which holds them.
    #[inline(always)]
    pub fn generate(&self, position: &Position<'_>, ordinary: Window, wide: Window, sink: &mut impl Sink) {
        let mut window = Window { targets: ordinary.targets, ..wide };
        for (piece, doubtful) in Piece::ALL.into_iter().zip(self.doubtful) {
            window.targets.add(piece, wide.targets.squares(piece) & (doubtful | all_if(self.shared.is_some())));
        }
        Generator::run(position, window, &mut WithFusions { prospects: self, position, ordinary, sink });
    }

    /// The targets of the moves in `set` that share the verdict, and of those that must be tried. No fusion follows
    /// the others.
    #[inline(always)]
    fn sort(&self, set: MoveSet) -> (BitBoard, BitBoard) {
        let kind = set.template.piece() as usize;
        if matches!(set.template.kind(), MoveKind::EnPassant | MoveKind::Castling) {
            return (BitBoard::EMPTY, set.targets);
        }
        let Some(shared) = &self.shared else { return (BitBoard::EMPTY, set.targets & self.doubtful[kind]) };
        let breaking = set.targets_from(shared.members);
        let untouched = set.targets - breaking - self.doubtful[kind] - set.targets_from(shared.lines);
        (untouched, set.targets - untouched - shared.futile[kind] - (breaking - shared.completing[kind]))
    }
}

/// Passes ordinary moves on, each with the fusions that may follow it.
struct WithFusions<'a, 'r, S> {
    prospects: &'a Prospects<'a>,
    position: &'a Position<'r>,
    ordinary: Window,
    sink: &'a mut S,
}

impl<S: Sink> Sink for WithFusions<'_, '_, S> {
    #[inline(always)]
    fn accept(&mut self, set: MoveSet) {
        self.sink.accept(self.ordinary.filter(set));
        let (untouched, doubtful) = self.prospects.sort(set);
        if let Some(SharedVerdict { formation, is_permitted: true, .. }) = self.prospects.shared {
            self.sink.accept(MoveSet {
                template: self.prospects.fusion.following(set.template, formation),
                ..set.only(untouched)
            });
        }
        if !doubtful.is_empty() {
            self.prospects.fusion.try_each(self.position, set.only(doubtful), self.sink);
        }
    }
}

impl Fusion {
    #[inline(never)]
    fn try_each(&self, position: &Position<'_>, set: MoveSet, sink: &mut impl Sink) {
        let first_promotion = position.rules().side(position.turn()).promotion.results(Piece::Pawn, File::A)[0];
        for mv in set.moves() {
            self.try_after(position, mv, BitBoard::FULL, sink);
            if mv.promotion() == Some(first_promotion) {
                self.try_spending(position, Move::new(Piece::Pawn, mv.kind()).between(mv.from(), mv.to()), sink);
            }
        }
    }

    /// A pawn may reach the last rank and stay a pawn, but only to be spent.
    #[cold]
    fn try_spending(&self, position: &Position<'_>, mv: Move, sink: &mut impl Sink) {
        if self.spends_pawn() {
            self.try_after(position, mv, mv.to().bitboard(), sink);
        }
    }

    /// Tries each formation that stands after `mv` and includes a square of `must_touch`.
    #[inline(always)]
    fn try_after(&self, position: &Position<'_>, mv: Move, must_touch: BitBoard, sink: &mut impl Sink) {
        let (rules, us, board) = (position.rules(), position.turn(), position.board_after(mv));
        if !self.has_room(&board, us) {
            return;
        }
        self.each_formation(&board, us, |formation| {
            if !self.footprint(formation).is_disjoint(must_touch)
                && self.permits(&self.attempt(rules, us, &board, formation))
            {
                sink.accept(MoveSet::single(self.following(mv, formation)));
            }
        });
    }
}

/// A fusion under test: the board after the ordinary move, and the board after the fusion.
struct Attempt<'a> {
    rules: &'a Rules,
    us: Color,
    formation: Formation,
    before: &'a Board,
    after: Board,
}

impl Fusion {
    #[inline(always)]
    fn attempt<'a>(&self, rules: &'a Rules, us: Color, before: &'a Board, formation: Formation) -> Attempt<'a> {
        let mut after = *before;
        self.fuse(us, formation, &mut after);
        Attempt { rules, us, formation, before, after }
    }

    /// The conditions that depend on the formation.
    #[inline(always)]
    fn permits(&self, attempt: &Attempt<'_>) -> bool {
        self.base_is_unguarded(attempt)
            && self.gives_no_check(attempt)
            && !in_check(attempt.rules, &attempt.after, attempt.us)
    }

    #[inline(always)]
    fn base_is_unguarded(&self, attempt: &Attempt<'_>) -> bool {
        let is_attacked =
            |board| Army::new(attempt.rules, board, !attempt.us).attacks(attempt.formation.base, board.occupied());
        !self.guarded_board(attempt).is_some_and(is_attacked)
    }

    #[inline(always)]
    fn gives_no_check(&self, attempt: &Attempt<'_>) -> bool {
        let is_check = |board| in_check(attempt.rules, board, !attempt.us);
        match self.check {
            Check::Either => !is_check(&attempt.after) && !is_check(attempt.before),
            Check::After => !is_check(&attempt.after),
            Check::Never => true,
        }
    }

    #[inline(always)]
    fn guarded_board<'t>(&self, attempt: &'t Attempt<'_>) -> Option<&'t Board> {
        match self.guard {
            Guard::Before => Some(attempt.before),
            Guard::After => Some(&attempt.after),
            Guard::Never => None,
        }
    }
}
