//! Playing a move with its effects, on a copy of the position.

use super::eval::single;
use super::layout::bitboards::{Board, DoubleStep, Move, MoveKind, Placed, all_if};
use super::layout::compile::Memory;
use super::layout::compile::program::{Choice, Effect, Occasion, Reaction};
use super::layout::{BitBoard, Color, Piece, Square, WIDE};
use super::{Names, View};
use crate::spec::keys::Manner;

/// A position in the middle of a move.
#[derive(Clone)]
pub(crate) struct Draft {
    pub board: Board,
    /// If an effect has changed it.
    pub memory: Option<Box<Memory>>,
    pub names: Names,
    /// The squares that a piece has left, has reached or has been changed on.
    pub disturbed: BitBoard,
    double_step: Option<(Piece, DoubleStep)>,
    /// The first `move again` and the first ending among the effects that have run.
    pub extra_move: Option<u8>,
    pub ending: Option<u8>,
}

// A larger one is copied by a call, which slows every move that is tried.
const _: () = assert!(WIDE || size_of::<Draft>() <= 128);

impl<'a> View<'a> {
    /// The position that a move is making, with `to move`, `step` and the move number as they were.
    #[inline(always)]
    pub fn after<'d>(&self, draft: &'d Draft) -> View<'d>
    where
        'a: 'd,
    {
        let memory = draft.memory.as_deref().unwrap_or(self.memory);
        let offer = draft.double_step.filter(|&(piece, step)| {
            draft.names.mover == draft.names.target
                && draft.board.pieces(self.turn, piece).has(step.pawn)
                && (draft.board.occupied() | memory.walls).is_disjoint(step.squares())
        });
        let en_passant = offer.map(|(_, step)| step);
        let disturbed = self.disturbed | draft.disturbed;
        View { board: &draft.board, memory, disturbed, is_mid_move: true, en_passant, ..*self }
    }

    #[inline(always)]
    fn memory_in<'d>(&'d self, draft: &'d Draft) -> &'d Memory {
        draft.memory.as_deref().unwrap_or(self.memory)
    }

    fn changed_memory<'d>(&self, draft: &'d mut Draft) -> &'d mut Memory {
        draft.memory.get_or_insert_with(|| Box::new(self.memory.clone()))
    }

    /// A move of the side to move, with its choice.
    #[inline(always)]
    pub fn play(&self, mv: Move) -> Draft {
        match mv.choice() {
            None => self.play_ordinary(self.turn, mv),
            Some(index) => self.play_with_choice(mv, index),
        }
    }

    #[inline(never)]
    fn play_with_choice(&self, mv: Move, index: usize) -> Draft {
        let choice = &self.side(self.turn).program.choices[index];
        let mut draft = if mv.is_instead() { self.begin(self.turn, mv) } else { self.play_ordinary(self.turn, mv) };
        self.choose(&mut draft, choice, mv);
        if choice.occasion == Occasion::Instead {
            self.react(&mut draft, self.turn, mv, |_| true);
        }
        draft
    }

    /// A move of `color` without its choice.
    #[inline(always)]
    pub fn play_ordinary(&self, color: Color, mv: Move) -> Draft {
        let (mut draft, side) = (self.begin(color, mv), self.side(color));
        if !side.effects_are_shapes {
            self.react(&mut draft, color, mv, |_| true);
        } else if let Some(victim) = self.board.pieces_on(draft.names.victim & side.removals.squares).next() {
            let capturer =
                if side.removals.removes_capturer(victim, mv.piece()) { draft.names.mover } else { BitBoard::EMPTY };
            let removed = capturer | side.removals.around(&draft.board, mv.to());
            self.remove(&mut draft, removed);
        }
        draft
    }

    /// Whether the effects of a move that can promote leave its piece there to do so.
    pub fn leaves_piece_to_promote(&self, mv: Move) -> bool {
        let mut draft = self.begin(self.turn, mv);
        self.react(&mut draft, self.turn, mv, |reaction| reaction.label.manner != Some(Manner::AfterPromotion));
        self.is_unpromoted(&draft, mv)
    }

    /// Whether the mover of `mv`, which can promote, is still of its kind, of either colour, and where it promotes.
    pub fn is_unpromoted(&self, draft: &Draft, mv: Move) -> bool {
        let promotion = &self.side(self.turn).promotion;
        let squares = promotion.zone | all_if(promotion.origins.has(mv.from()));
        !(draft.names.mover & draft.board.kind(mv.piece()) & squares).is_empty()
    }

    /// Moves the piece, and no more.
    #[inline(always)]
    pub fn begin(&self, color: Color, mv: Move) -> Draft {
        let names = self.names(mv);
        let double_step = (mv.kind() == MoveKind::DoubleStep).then(|| DoubleStep::of(mv));
        let is_exposed = |step: &DoubleStep| {
            self.blockers().is_disjoint(step.squares()) && !self.rules.shape.first_rank(color).has(mv.from())
        };
        let mut draft = Draft {
            board: *self.board,
            memory: None,
            names: Names { mover: names.target, ..names },
            disturbed: names.origin | names.target | names.victim,
            double_step: double_step.filter(is_exposed).map(|step| (mv.piece(), step)),
            extra_move: None,
            ending: None,
        };
        if mv.is_instead() {
            return draft;
        }
        let (side, mut journeys) = (self.side(color), [(mv.from(), mv.to()); 2]);
        if mv.is_castling() {
            let (king_to, rook_to) = side.castling.landings(mv.from(), mv.to());
            journeys = [(mv.from(), king_to), (mv.to(), rook_to)];
            draft.disturbed |= mv.to().bitboard() | rook_to.bitboard();
            draft.board.clear(draft.disturbed);
            draft.board.fill(rook_to.bitboard(), color, self.board.partner(mv));
        } else {
            draft.board.clear(draft.disturbed);
        }
        draft.board.fill(names.target, color, mv.promotion().unwrap_or(mv.piece()));
        if WIDE && self.rules.has_hands {
            let gain = self.board.pieces_on(names.victim).find_map(|victim| side.hand.gain(self.board, victim));
            gain.into_iter().for_each(|piece| draft.board.add_to_hand(color, piece, 1));
            draft.board.add_to_hand(color, mv.piece(), -i8::from(mv.is_drop()));
            draft.board.extras.change(|extras| extras.promoted |= self.rules.promoted_by(self.board, color, mv));
        }
        self.carry_marks(&mut draft, &journeys);
        draft
    }

    /// Runs each `wanted` one of the `after …: EFFECTS` that fit a move of `color`.
    #[inline]
    pub fn react(&self, draft: &mut Draft, color: Color, mv: Move, wanted: impl Fn(&Reaction) -> bool) {
        let (side, names) = (self.side(color), self.names(mv));
        let victim = self.board.pieces_on(names.victim).next().map(|victim| victim.piece);
        for reaction in side.shortlists.after(victim).iter().map(|&place| &side.program.reactions[place]) {
            if wanted(reaction) && self.is_on(&reaction.label) && self.triggers(&reaction.trigger, mv, &names) {
                self.react_to(draft, reaction);
            }
        }
    }

    /// Runs the effects of a clause that the move has set off, if its `where` holds. Says whether it does.
    pub fn react_to(&self, draft: &mut Draft, reaction: &Reaction) -> bool {
        let holds = self.after(draft).holds(&reaction.proviso, &draft.names);
        if holds {
            reaction.effects.iter().for_each(|effect| self.apply(draft, effect));
        }
        holds
    }

    /// Runs the effects of the choice that `mv` holds.
    pub fn choose(&self, draft: &mut Draft, choice: &Choice, mv: Move) {
        draft.names.chosen = mv.chosen();
        choice.terms.effects.iter().for_each(|effect| self.apply(draft, effect));
    }

    fn apply(&self, draft: &mut Draft, effect: &Effect) {
        let (occupied, walls) = (draft.board.occupied(), self.memory_in(draft).walls);
        let empty = !(occupied | walls);
        let board = self.rules.shape.squares();
        let among = |draft: &Draft, set, among: BitBoard| self.after(draft).squares(set, &draft.names, among & board);
        match effect {
            Effect::Remove(set) => {
                self.remove(draft, among(draft, set, occupied));
            }
            Effect::Turn(set, kind) => {
                let turned = among(draft, set, occupied - draft.board.kind(*kind));
                draft.board.turn(turned, *kind);
                draft.disturbed |= turned;
            }
            Effect::Convert(set) => {
                let converted = among(draft, set, occupied);
                draft.board.convert(converted);
                draft.disturbed |= converted;
            }
            Effect::Put(color, kind, set) => {
                let filled = among(draft, set, empty);
                draft.board.fill(filled, *color, *kind);
                draft.disturbed |= filled;
            }
            Effect::Drop(color, kind, set) => {
                let square = single(among(draft, set, empty)).filter(|_| draft.board.held(*color, *kind) > 0);
                if let Some(square) = square {
                    draft.board.fill(square.bitboard(), *color, *kind);
                    draft.board.add_to_hand(*color, *kind, -1);
                    draft.disturbed |= square.bitboard();
                }
            }
            Effect::Hold(color, kind, amount) => draft.board.add_to_hand(*color, *kind, *amount),
            Effect::Move(from, to) => self.exchange(draft, among(draft, from, occupied), among(draft, to, empty)),
            Effect::Swap(first, second) => {
                let [first, second] = [first, second].map(|set| among(draft, set, BitBoard::FULL));
                if walls.is_disjoint(first | second) {
                    self.exchange(draft, first, second);
                }
            }
            Effect::Mark(slot, set) => {
                let allowed = if self.rules.memory.travelling.contains(slot) { occupied } else { BitBoard::FULL };
                self.set_mark(draft, *slot, self.memory_in(draft).marks[*slot] | among(draft, set, allowed));
            }
            Effect::Unmark(slot, set) => {
                let marked = self.memory_in(draft).marks[*slot];
                self.set_mark(draft, *slot, marked - among(draft, set, marked));
            }
            Effect::Count { slot, max, value } => {
                let value = self.after(draft).amount(value, &draft.names).clamp(0, (*max).into()) as u8;
                if value != self.memory_in(draft).counters[*slot] {
                    self.changed_memory(draft).counters[*slot] = value;
                }
            }
            Effect::MoveAgain(index) => {
                draft.extra_move = Some(draft.extra_move.map_or(*index, |first| first.min(*index)));
            }
            Effect::End(index, _) => draft.ending = draft.ending.or(Some(*index)),
        }
    }

    #[inline(always)]
    fn remove(&self, draft: &mut Draft, squares: BitBoard) {
        draft.board.clear(squares);
        draft.names.mover -= squares;
        draft.disturbed |= squares;
        self.carry_marks(draft, &[]);
    }

    /// Exchanges what stands on two different single squares, and otherwise does nothing.
    fn exchange(&self, draft: &mut Draft, first: BitBoard, second: BitBoard) {
        let (Some(one), Some(other)) = (single(first), single(second)) else { return };
        if one == other {
            return;
        }
        let journeys = [(one, other), (other, one)];
        let travellers =
            journeys.map(|(from, to)| draft.board.piece_on(from).map(|placed| Placed { square: to, ..placed }));
        let promoted = carried(draft.board.promoted(), &journeys);
        draft.board.clear(first | second);
        draft.board.extras.change(|extras| extras.promoted = promoted);
        travellers.into_iter().flatten().for_each(|placed| draft.board.toggle(placed));
        draft.names.mover = carried(draft.names.mover, &journeys);
        draft.disturbed |= first | second;
        self.carry_marks(draft, &journeys);
    }

    /// Moves the travelling marks after pieces have made these `journeys`, or have left the board.
    #[inline(always)]
    fn carry_marks(&self, draft: &mut Draft, journeys: &[(Square, Square)]) {
        for &slot in &self.rules.memory.travelling {
            self.set_mark(draft, slot, carried(self.memory_in(draft).marks[slot], journeys) & draft.board.occupied());
        }
    }

    fn set_mark(&self, draft: &mut Draft, slot: usize, squares: BitBoard) {
        if squares != self.memory_in(draft).marks[slot] {
            let memory = self.changed_memory(draft);
            memory.marks[slot] = squares;
            self.rules.memory.rebuild_walls(memory);
        }
    }
}

/// Where the things on `squares` are after the `journeys`. What stood where one ends is gone.
fn carried(squares: BitBoard, journeys: &[(Square, Square)]) -> BitBoard {
    let ends: BitBoard = journeys.iter().flat_map(|&(from, to)| [from, to]).collect();
    let arrivals: BitBoard = journeys.iter().filter(|(from, _)| squares.has(*from)).map(|&(_, to)| to).collect();
    (squares - ends) | arrivals
}
