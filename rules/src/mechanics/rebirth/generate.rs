//! Listing rebirths without testing the conditions after every ordinary move.
//!
//! Where no formation stands, only a move into a gap can lead to one. Where one stands, most moves touch nothing
//! that the conditions look at, and so share one verdict. Every other move is tried on the board that it makes.

use cozy_chess::{BitBoard, Piece};

use super::formation::Survey;
use super::{Formation, Fusion};
use crate::attacks::Army;
use crate::mechanics::pawn::END_RANKS;
use crate::mechanics::pieces::OFFICERS;
use crate::mechanics::{capture, poison};
use crate::movegen::{Generator, MoveSet, Sink, Window};
use crate::moves::{Move, MoveKind};
use crate::position::Position;

impl Fusion {
    /// Gives `sink` every rebirth that follows an ordinary move in `window`.
    #[inline(always)]
    pub fn generate(&self, position: &Position<'_>, window: Window, sink: &mut impl Sink) {
        let (board, us) = (position.board(), position.turn());
        if !Self::turn_began_safely(position) {
            return;
        }
        // Only these captures can cost the mover a piece, and so make room for a new queen.
        let costly = capture::prey(position) & (board.color(us) | poison::all_poisoned(position));
        let is_missing = self.result_is_missing(board, us);
        if !is_missing && costly.is_empty() {
            return;
        }

        let survey = self.survey(board, us);
        let mut window = window;
        if !is_missing {
            window = window.landing_on([costly; Piece::NUM]);
        }
        if survey.standing.is_empty() {
            if survey.all_gaps().is_empty() {
                return;
            }
            let mut gaps = survey.gaps;
            gaps[Piece::Pawn as usize] |= survey.all_gaps() & END_RANKS;
            window = window.landing_on(gaps);
        }
        let shared = if is_missing { SharedVerdict::new(self, position, &survey) } else { None };
        Generator::run(position, window, &mut Rebirths { fusion: self, position, shared, sink });
    }
}

/// Turns ordinary moves into the rebirths that may follow them.
struct Rebirths<'a, 'r, S> {
    fusion: &'a Fusion,
    position: &'a Position<'r>,
    shared: Option<SharedVerdict>,
    sink: &'a mut S,
}

impl<S: Sink> Sink for Rebirths<'_, '_, S> {
    #[inline(always)]
    fn accept(&mut self, set: MoveSet) {
        let mut to_try = set.targets;
        if let Some(shared) = &self.shared {
            let aloof = shared.aloof(set);
            if shared.is_permitted {
                self.sink.accept(MoveSet { template: set.template.fusing(shared.formation), ..set.only(aloof) });
            }
            to_try -= aloof;
        }
        if !to_try.is_empty() {
            self.try_each(set.only(to_try));
        }
    }
}

impl<S: Sink> Rebirths<'_, '_, S> {
    #[inline(never)]
    fn try_each(&mut self, set: MoveSet) {
        let first_promotion = self.position.rules().side(self.position.turn()).pawn.promotions[0];
        for mv in set.moves() {
            self.try_after(mv, BitBoard::FULL);
            if mv.promotion() == Some(first_promotion) {
                // The pawn may stay a pawn, but only to be spent.
                self.try_after(Move::new(Piece::Pawn, mv.kind()).between(mv.from(), mv.to()), mv.to().bitboard());
            }
        }
    }

    /// Tries each formation that stands after `mv` and includes a square of `must_touch`.
    fn try_after(&mut self, mv: Move, must_touch: BitBoard) {
        let (fusion, rules, us) = (self.fusion, self.position.rules(), self.position.turn());
        let board = self.position.board_after(mv);
        if !fusion.result_is_missing(&board, us) {
            return;
        }
        fusion.each_formation(&board, us, |formation| {
            if !formation.bitboard().is_disjoint(must_touch)
                && fusion.permits(&fusion.trial(rules, us, &board, formation))
            {
                self.sink.accept(MoveSet::single(mv.fusing(formation)));
            }
        });
    }
}

/// The verdict on the one standing formation as if the ordinary move changed nothing, and the moves for which that
/// is not safe to assume.
struct SharedVerdict {
    formation: Formation,
    is_permitted: bool,
    /// A move from one of these may open a line that the conditions look at, or break the formation.
    origins: BitBoard,
    /// For each kind: a move to one of these may close such a line, give check, make another formation, or take more
    /// than its victim off the board.
    targets: [BitBoard; Piece::NUM],
}

impl SharedVerdict {
    #[inline(always)]
    fn new(fusion: &Fusion, position: &Position<'_>, survey: &Survey) -> Option<Self> {
        if survey.standing.is_empty() {
            return None;
        }
        let (rules, board, us) = (position.rules(), position.board(), position.turn());
        let (mut last, mut count) = (None, 0);
        fusion.each_formation(board, us, |formation| (last, count) = (Some(formation), count + 1));
        let formation = last.filter(|_| count == 1)?;
        let trial = fusion.trial(rules, us, board, formation);

        let mut lines = formation.bitboard() | Army::new(rules, &trial.after, !us).lines_onto(board.king(us));
        if let Some(board) = fusion.guarded_board(&trial) {
            lines |= Army::new(rules, board, !us).lines_onto(formation.base);
        }
        let mut targets = survey.gaps;
        let enemy_king = board.king(!us);
        for board in fusion.unchecked_boards(&trial).into_iter().flatten() {
            lines |= Army::new(rules, board, us).lines_onto(enemy_king);
            targets[Piece::Pawn as usize] |= cozy_chess::get_pawn_attacks(enemy_king, !us);
            for piece in OFFICERS {
                let obstacles = rules.side(us).passing.obstacles(board, us, piece);
                targets[piece as usize] |= rules.side(us).movement.attacks(piece, enemy_king, obstacles);
            }
        }
        targets[Piece::King as usize] = BitBoard::FULL;
        targets[Piece::Pawn as usize] |= END_RANKS;
        let for_all = lines | board.color(us) | position.delicate_prey();
        let is_permitted = fusion.permits(&trial);
        Some(Self { formation, is_permitted, origins: lines, targets: targets.map(|squares| squares | for_all) })
    }

    /// The targets of the moves in `set` that share the verdict.
    #[inline(always)]
    fn aloof(&self, set: MoveSet) -> BitBoard {
        if set.template.kind() == MoveKind::EnPassant {
            return BitBoard::EMPTY;
        }
        set.targets - self.targets[set.template.piece() as usize] - set.targets_from(self.origins)
    }
}
