//! Making and unmaking moves, from their square changes.

use super::attacks::KingSafety;
use super::clauses::{Draft, View};
use super::layout::bitboards::{Board, Changes, DoubleStep, Edit, Extras, Move, MoveKind, Placed, WideOnly, all_if};
use super::layout::compile::Memory;
use super::layout::{BitBoard, Color, HAND, Piece, WIDE};
use super::position::State;
use super::{Position, castling, zobrist};
use crate::spec::keys::scoring::{self, WinsDraws};

/// What [`Position::unmake`] needs to take a move back.
#[derive(Clone, Debug)]
pub struct Undo {
    changes: Changes,
    state: State,
    extras: WideOnly<Extras>,
    /// If the move has changed it.
    memory: Option<Box<Memory>>,
}

// A larger one is copied by a call, which slows every move.
const _: () = assert!(WIDE || size_of::<Undo>() <= 128);

/// What a move leaves besides its square changes.
struct Aftermath {
    disturbed: BitBoard,
    offer: Option<DoubleStep>,
    changes_material: bool,
    /// The pieces that go to a hand as pawns.
    promoted: BitBoard,
    /// If it has changed.
    memory: Option<Box<Memory>>,
}

impl Undo {
    /// What the move did to the board.
    #[inline]
    pub fn changes(&self) -> &Changes {
        &self.changes
    }
}

impl Position<'_> {
    /// Makes a move, which must be legal here: with any other, later calls may give nonsense or panic.
    #[inline(always)]
    pub fn make(&mut self, mv: Move) -> Undo {
        let mut undo = Undo { changes: Changes::default(), state: self.state, extras: self.board.extras, memory: None };
        if self.rules.by_clauses() {
            self.make_by_clauses(mv, &mut undo);
            return undo;
        }
        self.edit_by_shapes(mv, &mut undo.changes);
        let (us, resets_clock, offer) =
            (self.turn(), self.resets_clock(mv) || mv.choice().is_some(), self.double_step(mv));
        let disturbed = if self.rules.has_hands() {
            let (disturbed, promoted) = self.apply_with_promoted(mv, &undo.changes);
            self.update_extras(&undo.extras, promoted, disturbed);
            disturbed
        } else {
            self.apply(&undo.changes)
        };
        let (rooks, moves_king) = (self.state.castling_rooks, mv.piece() == Piece::King);
        let forfeited = self.occupied_by(us) & all_if(moves_king);
        self.set_castling(rooks - disturbed - forfeited);
        self.advance(!us, resets_clock);
        self.state.safety = KingSafety::new(self.rules, &self.board, !us);
        // A choice or a promotion may have taken the pawn away.
        self.conclude_by_masks(offer.filter(|step| self.pieces(us, Piece::Pawn).has(step.pawn)));
        undo
    }

    /// Whether making a move takes more than its square changes, or those cannot be told without its clauses.
    #[inline(always)]
    fn needs_draft(&self, mv: Move) -> bool {
        let side = self.rules.side(self.turn());
        self.rules.has_memory
            || !side.program.extra_moves.is_empty()
            || mv.choice().is_some()
            || !side.shortlists.after(self.victim(mv).map(|victim| victim.piece)).is_empty()
                && (side.aura.is_none() || mv.is_castling() || mv.is_en_passant())
    }

    #[inline(never)]
    fn make_by_clauses(&mut self, mv: Move, undo: &mut Undo) {
        let (us, captures, was_last_word) = (self.turn(), self.victim(mv).is_some(), self.is_last_word());
        let resets_clock = self.resets_clock(mv) || mv.promotion().is_some() || self.is_pawn_move_by_power(mv);
        // A sentence may make a check depend on whose turn it is, so the position that follows cannot tell.
        let has_checked = self.rules.has_sentences.then(|| self.counts_checks() && self.gives_check(mv));
        let Aftermath { disturbed, offer, changes_material, promoted, memory } = if self.rules.interprets_effects()
            && self.needs_draft(mv)
        {
            let aftermath = self.with_view(|view| self.interpret(view, mv, &mut undo.changes));
            self.apply(&undo.changes);
            aftermath
        } else {
            self.edit(mv, &mut undo.changes);
            let (offer, (disturbed, promoted)) = (self.double_step(mv), self.apply_with_promoted(mv, &undo.changes));
            Aftermath {
                disturbed,
                promoted,
                offer: offer.filter(|step| self.with_view(|view| view.pawns(us)).has(step.pawn)),
                changes_material: undo.changes.removed().len() > 1 && !mv.is_castling()
                    || mv.promotion().is_some()
                    || mv.choice().is_some(),
                memory: None,
            }
        };
        undo.memory = memory.map(|memory| self.remember(memory));
        if self.rules.has_hands() {
            self.update_extras(&undo.extras, promoted, disturbed);
        }
        let next = if self.memory.step > 1 { us } else { !us };
        self.set_castling(castling::remaining_rights(self.rules, &self.board, self.state.castling_rooks, disturbed));
        self.advance(next, resets_clock || changes_material);
        self.state.safety = self.with_view(|view| view.safety(next));
        self.keep_counts(us, has_checked.unwrap_or_else(|| self.in_check()), captures);
        // An effect that takes a piece from the board to its own hand keeps the material, and may still end the game.
        let fills_hand = self.rules.has_hands() && undo.changes.added().iter().any(|added| Some(added.square) == HAND);
        self.conclude(offer.filter(|_| next != us), changes_material || fills_hand || was_last_word);
    }

    /// Applies the `changes` of a move whose effects have shapes. Gives the squares that have changed, and the pieces that
    /// now go to a hand as pawns.
    #[inline(always)]
    fn apply_with_promoted(&mut self, mv: Move, changes: &Changes) -> (BitBoard, BitBoard) {
        let before = self.board.promoted();
        let may_arrive = self.rules.has_hands() && (!before.is_empty() || mv.promotion().is_some());
        let arrivals = if may_arrive { self.rules.promoted_by(&self.board, self.turn(), mv) } else { BitBoard::EMPTY };
        let disturbed = self.apply(changes);
        // A fusion changes the kind on its first square.
        let fused = mv.chosen()[0].bitboard() & all_if(WIDE && mv.choice().is_some());
        (disturbed, (before - disturbed) | ((arrivals & self.occupied()) - fused))
    }

    /// Brings the extras and their part of the hash up to date, after a move that found them as `before`.
    #[inline(always)]
    fn update_extras(&mut self, before: &WideOnly<Extras>, promoted: BitBoard, disturbed: BitBoard) {
        self.settle_extras(promoted, self.board.gates() - disturbed);
        if let (Some(before), Some(after)) = (before.get(), self.board.extras.get()) {
            self.state.hash ^= zobrist::change_of_extras(before, after);
        }
    }

    /// A side keeps its gates only while it could come to use one.
    #[inline(always)]
    pub(super) fn settle_extras(&mut self, promoted: BitBoard, gates: BitBoard) {
        let (rules, board) = (self.rules, &self.board);
        let usable = |color: Color| {
            let hand = &rules.set().side(color).hand;
            let may_gate = hand.gating && (hand.captures || rules.has_sentences || !board.held_kinds(color).is_empty());
            gates & board.color(color) & rules.shape.first_rank(color) & all_if(may_gate)
        };
        let gates = if gates.is_empty() { gates } else { usable(Color::White) | usable(Color::Black) };
        self.board.extras.change(|extras| (extras.promoted, extras.gates) = (promoted, gates));
    }

    fn counts_checks(&self) -> bool {
        self.checks_left(self.turn()).is_some() || scoring::earned_by(self.rules.set()) == Some(WinsDraws::FirstCheck)
    }

    /// Whether the enemy is in check in the final position of a move, before the turn passes.
    pub(crate) fn gives_check(&self, mv: Move) -> bool {
        !self.ends_turn(mv) && self.with_view(|view| view.after(&view.play(mv)).in_check(!self.turn()))
    }

    /// Plays a move on a draft, and fills in its `changes`.
    fn interpret(&self, view: &View<'_>, mv: Move, changes: &mut Changes) -> Aftermath {
        let draft = view.play(mv);
        let changes_material = if self.may_have_effects(mv) {
            if !self.edit_by_aura(mv, changes) {
                *changes = Changes::between(&self.board, &draft.board, mv.from());
            }
            !self.board.has_material_of(&draft.board)
        } else {
            self.edit_by_shapes(mv, changes);
            !draft.names.victim.is_empty() || mv.promotion().is_some()
        };
        let (offer, extra_move) = (view.after(&draft).en_passant, view.extra_move(mv, &draft));
        Aftermath {
            disturbed: draft.disturbed,
            offer,
            changes_material,
            promoted: draft.board.promoted(),
            memory: self.memory_after(draft, extra_move),
        }
    }

    /// The memory at the end of a move, if it has changed.
    fn memory_after(&self, draft: Draft, extra_move: Option<u8>) -> Option<Box<Memory>> {
        let is_same = draft.memory.is_none()
            && self.memory.unmoved.is_disjoint(draft.disturbed)
            && (self.memory.step, extra_move, draft.ending) == (1, None, None);
        (!is_same).then(|| {
            let mut memory = draft.memory.unwrap_or_else(|| Box::new(self.memory.clone()));
            let remembers = self.rules.side(self.turn()).program.remembers_extra_move();
            memory.unmoved -= draft.disturbed;
            memory.step = if extra_move.is_some() { self.memory.step + 1 } else { 1 };
            (memory.extra_move, memory.ended) = (extra_move.filter(|_| remembers).unwrap_or(0), draft.ending);
            memory
        })
    }

    /// Takes a new memory, and gives the old one in its box.
    pub(super) fn remember(&mut self, mut memory: Box<Memory>) -> Box<Memory> {
        self.state.hash ^= zobrist::memory(&self.memory) ^ zobrist::memory(&memory);
        std::mem::swap(&mut self.memory, &mut memory);
        memory
    }

    /// Whether a move resets the halfmove clock by the keys, effects aside.
    #[inline(always)]
    fn resets_clock(&self, mv: Move) -> bool {
        let side = self.rules.side(self.turn());
        self.victim(mv).is_some()
            || mv.is_drop() && self.rules.set().side(self.turn()).hand.resets_clock
            || side.is_pawn(mv.piece())
                && if mv.piece() == Piece::Pawn { side.pawn.resets_clock(mv) } else { self.is_one_way(mv) }
    }

    /// Whether the keys give the piece of a move no step back to its square, even on an empty board.
    #[inline(never)]
    fn is_one_way(&self, mv: Move) -> bool {
        !mv.is_instead() && !self.rules.steps(self.turn(), mv.piece(), self.landing(mv), BitBoard::EMPTY).has(mv.from())
    }

    /// Whether it is a pawn's quiet move that the keys do not give.
    #[inline]
    fn is_pawn_move_by_power(&self, mv: Move) -> bool {
        let (color, piece, square) = (self.turn(), Piece::Pawn, mv.from());
        (mv.piece(), mv.kind()) == (piece, MoveKind::Plain)
            && self.rules.side(color).kinds_with_powers.has(piece)
            && !(self.rules.steps(color, piece, square, BitBoard::EMPTY).has(mv.to())
                && self.with_view(|view| view.reach(Placed { color, piece, square }).keeps_steps))
    }

    /// The double step that a move is, if that is open to en passant: over an empty square, and not from the first rank.
    #[inline(always)]
    fn double_step(&self, mv: Move) -> Option<DoubleStep> {
        let step = (mv.kind() == MoveKind::DoubleStep && mv.promotion().is_none()).then(|| DoubleStep::of(mv));
        step.filter(|step| {
            (self.occupied() | self.rules.shape.holes).is_disjoint(step.squares())
                && !self.rules.shape.first_rank(self.turn()).has(mv.from())
        })
    }

    /// Gives the squares that have changed.
    #[inline(always)]
    fn apply(&mut self, changes: &Changes) -> BitBoard {
        let mut disturbed = BitBoard::EMPTY;
        for &placed in changes.removed() {
            self.lift(placed);
            self.state.hash ^= zobrist::piece(placed);
            disturbed |= placed.square.bitboard();
        }
        for &placed in changes.added() {
            self.place(placed);
            self.state.hash ^= zobrist::piece(placed);
            disturbed |= placed.square.bitboard();
        }
        disturbed & self.rules.shape.squares()
    }

    #[inline(always)]
    fn set_castling(&mut self, rooks: BitBoard) {
        self.state.hash ^= zobrist::castling(self.state.castling_rooks ^ rooks);
        self.state.castling_rooks = rooks;
    }

    /// Counts a check toward a win, and notes who has earned the draws.
    #[inline]
    fn keep_counts(&mut self, mover: Color, has_checked: bool, has_captured: bool) {
        if !has_checked && !has_captured {
            return;
        }
        let (mut checks, mut holder) = (self.checks_given(), self.draw_holder());
        checks[mover as usize] += u8::from(has_checked && self.checks_left(mover).is_some_and(|left| left > 0));
        match scoring::earned_by(self.rules.set()) {
            Some(WinsDraws::FirstCheck) if has_checked => holder = holder.or(Some(mover)),
            Some(WinsDraws::LastCapture) if has_captured => holder = Some(mover),
            _ => {}
        }
        self.set_counts(checks, holder);
    }

    pub(super) fn set_counts(&mut self, checks: [u8; Color::NUM], holder: Option<Color>) {
        self.state.hash ^= zobrist::counts(self.checks_given(), self.draw_holder()) ^ zobrist::counts(checks, holder);
        (self.state.checks_given, self.state.draw_holder) = (checks, holder);
    }

    /// The [hash](Self::hash) after a legal move, unless that changes more than the board and the turn. A search
    /// can use it to fetch a table's entry ahead of time.
    #[inline(always)]
    pub fn likely_hash_after(&self, mv: Move) -> u64 {
        let mut hash =
            zobrist::Rehash(self.hash() ^ zobrist::BLACK_TO_MOVE ^ zobrist::en_passant(self.state.en_passant));
        self.edit(mv, &mut hash);
        hash.0
    }

    /// Hands the turn over without a move, for a search that wants to know what that would cost. Gives `None` if
    /// the side [is pressed](Self::is_pressed), or the game has ended suddenly.
    #[inline]
    pub fn pass(&mut self) -> Option<Undo> {
        (!self.is_pressed() && self.sudden_outcome().is_none()).then(|| {
            let (mut undo, next) = (
                Undo { changes: Changes::default(), state: self.state, extras: self.board.extras, memory: None },
                !self.turn(),
            );
            self.advance(next, false);
            if self.rules.by_clauses() {
                if self.memory.step > 1 {
                    undo.memory =
                        Some(self.remember(Box::new(Memory { step: 1, extra_move: 0, ..self.memory.clone() })));
                }
                self.state.safety = self.with_view(|view| view.safety(next));
                self.conclude(None, false);
            } else {
                self.state.safety = KingSafety::new(self.rules, &self.board, next);
            }
            undo
        })
    }

    /// Takes back the last move or pass that was made.
    #[inline(always)]
    pub fn unmake(&mut self, undo: &Undo) {
        undo.changes.added().iter().for_each(|&placed| self.lift(placed));
        undo.changes.removed().iter().for_each(|&placed| self.place(placed));
        (self.state, self.board.extras) = (undo.state, undo.extras);
        if let Some(memory) = &undo.memory {
            std::hint::cold_path();
            self.memory.clone_from(memory);
        }
    }

    #[inline(never)]
    pub(crate) fn after(&self, mv: Move) -> Self {
        let mut after = self.clone();
        after.make(mv);
        after
    }

    #[inline(always)]
    pub(crate) fn board_after(&self, mv: Move) -> Board {
        let mut board = self.board;
        self.edit(mv, &mut board);
        board
    }

    /// Moves the clocks on, and gives the move to `next`.
    #[inline(always)]
    fn advance(&mut self, next: Color, resets_clock: bool) {
        let state = &mut self.state;
        state.halfmove_clock = if resets_clock { 0 } else { state.halfmove_clock.saturating_add(1) };
        state.hash ^= zobrist::en_passant(state.en_passant.take());
        if next != state.turn {
            state.fullmove_number = state.fullmove_number.saturating_add(u32::from(state.turn == Color::Black));
            state.turn = next;
            state.hash ^= zobrist::BLACK_TO_MOVE;
        }
    }

    #[inline(always)]
    fn lift(&mut self, placed: Placed) {
        self.board.remove(placed);
        self.kinds[placed.square as usize] = None;
    }

    #[inline(always)]
    pub(super) fn place(&mut self, placed: Placed) {
        self.board.add(placed);
        self.kinds[placed.square as usize] = Some(placed.piece).filter(|_| Some(placed.square) != HAND);
    }
}
