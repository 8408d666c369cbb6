//! Listing the legal moves, by whichever generator suits the rules.

use super::clauses::{self, Budget, Class, Flow, MAX_WAYS, Request, View};
use super::layout::bitboards::{Move, MoveKey, all_if};
use super::layout::compile::program::Choice;
use super::layout::{BitBoard, Square};
use super::move_set::{Each, MoveSet};
use super::{Position, masks, perft};
use crate::spec::{PositionError, Tag};

/// Which of the legal moves to list. [`Noisy`](Self::Noisy) and [`Quiet`](Self::Quiet) split them without overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// Every legal move.
    All,
    /// Those that change the material, or that [win suddenly](Position::wins_suddenly), castling aside. A move with a
    /// sentence's choice is among them if its ordinary move is, or if that choice can ever win material or the game.
    Noisy,
    /// The others.
    Quiet,
    /// Those with this [`Move::from`].
    From(Square),
    /// Those with this [`Move::to`], castling aside.
    To(Square),
}

impl Position<'_> {
    /// All legal moves, in an order that depends only on the position. There may be many thousands.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.each_move(Scope::All, |mv| moves.push(mv));
        moves
    }

    /// Calls `visit` with each legal move in `scope`. It allocates nothing.
    #[inline(always)]
    pub fn each_move(&self, scope: Scope, visit: impl FnMut(Move)) {
        if self.rules().by_clauses() {
            self.each_requested(self.request(scope), visit);
        } else {
            masks::generate(self, scope, &mut Each(visit));
        }
    }

    /// One copy of the generators for all callers that need no speed, which keeps the program small.
    #[inline(never)]
    pub(crate) fn each_move_slowly(&self, scope: Scope, visit: &mut dyn FnMut(Move)) {
        self.each_move(scope, visit);
    }

    /// Like [`each_move`](Self::each_move), but gives only one of each group of moves that differ in nothing but a
    /// sentence's choice, and does not work the others out. A group is all noisy or all quiet. Of the moves that are
    /// made instead of moving, those with the same first square are a group.
    pub fn each_stem(&self, scope: Scope, mut visit: impl FnMut(Move)) {
        if !self.rules().has_choices() {
            return self.each_move_slowly(scope, &mut visit);
        }
        let request = Request { stems: true, ..self.request(scope) };
        for class in [Class::Noisy, Class::Quiet] {
            if request.class.is_none_or(|(wanted, _)| wanted == class) {
                self.each_requested(Request { class: Some((class, self)), ..request }, &mut visit);
            }
        }
    }

    /// Calls `visit` with each move in the [group](Self::each_stem) of a legal move, that move included.
    pub fn each_branch(&self, mv: Move, mut visit: impl FnMut(Move)) {
        if !self.rules().has_choices() {
            return visit(mv);
        }
        let (ordinary, is_instead) = (mv.ordinary(), mv.is_instead());
        let start = |mv: Move| (mv.choice(), mv.chosen()[0]);
        let in_group = |other: Move| other.ordinary() == ordinary && (!is_instead || start(other) == start(mv));
        let class = if self.finds(mv, Some(Class::Noisy)) { Class::Noisy } else { Class::Quiet };
        // Its squares already leave next to nothing else, unless it has none or promotes.
        let wanted = (is_instead || mv.promotion().is_some()).then_some(&in_group as &dyn Fn(Move) -> bool);
        let request = Request { class: Some((class, self)), wanted, ..self.request_like(mv) };
        self.each_requested(request, |other| {
            if in_group(other) {
                visit(other);
            }
        });
    }

    /// The number of legal moves, found without listing them.
    pub fn count_moves(&self) -> u32 {
        perft::count_moves(self)
    }

    /// Whether `mv`, which may come from any position under these rules, is legal here.
    pub fn is_legal(&self, mv: Move) -> bool {
        if self.rules().by_clauses() {
            return self.finds(mv, None);
        }
        masks::find(self, mv, mv.choice().is_some(), |legal| legal == mv).is_some()
    }

    /// A legal move with this key, which may come from any position under these rules.
    pub fn move_for(&self, key: MoveKey) -> Option<Move> {
        let has_key = |mv: Move| mv.key() == key;
        if self.rules().by_clauses() {
            return self.find_requested(self.request_like(key.ordinary()), &has_key);
        }
        masks::find(self, key.ordinary(), key.has_choice(), has_key)
    }

    /// The squares that were chosen for a legal move.
    pub fn chosen(&self, mv: Move) -> BitBoard {
        let names = self.choice_of(mv).map_or(0, |choice| choice.terms.names.len());
        mv.chosen().into_iter().take(names).collect()
    }

    /// The tag of the sentence whose choice a legal move holds.
    pub fn sentence_chosen(&self, mv: Move) -> Option<Tag> {
        self.choice_of(mv).filter(|choice| choice.label.manner.is_none())?.label.tag
    }

    /// Fails if the position has more ways of choosing than are looked at. Its lists of moves are then incomplete, and
    /// [`Game::outcome`](crate::Game::outcome) gives [`Reason::TooManyChoices`](crate::Reason::TooManyChoices).
    pub fn check_limits(&self) -> Result<(), PositionError> {
        if !self.rules().has_choices() {
            return Ok(());
        }
        let budget = Budget::new();
        let view = self.view(&budget);
        _ = self.ending_clause(&view);
        _ = self.generate(&view, self.request(Scope::All), &mut |_| Flow::Continue(()));
        let Some((color, index)) = budget.exhausted_by() else { return Ok(()) };
        Err(PositionError(format!(
            "the sentence `{}` has too many ways of choosing here: the limit is {MAX_WAYS} for one position. Choose \
             fewer squares, or from smaller sets",
            self.rules().side(color).program.choices[index].label.name
        )))
    }

    /// The first legal move in `scope` that is `wanted`.
    pub(crate) fn find_move(&self, scope: Scope, wanted: &dyn Fn(Move) -> bool) -> Option<Move> {
        if self.rules().by_clauses() {
            return self.find_requested(self.request(scope), wanted);
        }
        let mut found = None;
        self.each_move_slowly(scope, &mut |mv| found = found.or_else(|| wanted(mv).then_some(mv)));
        found
    }

    /// Whether there is a legal move, or `None` if the limit on ways of choosing came first.
    pub(super) fn has_move(&self) -> Option<bool> {
        if !self.rules().by_clauses() {
            return Some(self.count_moves() > 0);
        }
        let budget = Budget::new();
        let found = self.generate(&self.view(&budget), self.request(Scope::All), &mut |set| set.first()).is_break();
        (found || budget.exhausted_by().is_none()).then_some(found)
    }

    /// Whether the side to move has a legal move among those of `request`, whatever the position's verdict is.
    pub(super) fn could_play(&self, request: &Request<'_>) -> bool {
        self.with_view(|view| clauses::generate(view, *self.safety(), request, &mut |set| set.first()).is_break())
    }

    /// Gives `sink` all legal moves.
    pub(super) fn each_set(&self, sink: &mut dyn FnMut(MoveSet) -> Flow) {
        _ = self.with_view(|view| self.generate(view, self.request(Scope::All), sink));
    }

    /// Whether it is the move that ends a turn which could go on.
    pub(crate) fn ends_turn(&self, mv: Move) -> bool {
        self.choice_of(mv).is_some_and(Choice::ends_turn)
    }

    fn finds(&self, mv: Move, class: Option<Class>) -> bool {
        let request = Request { class: class.map(|class| (class, self)), ..self.request_like(mv) };
        self.find_requested(request, &|legal| legal == mv).is_some()
    }

    fn request(&self, scope: Scope) -> Request<'_> {
        let all = Request { end_of_turn: true, ..Request::ALL };
        // Those moves answer as if they went from a1 to a1.
        let around = |square| Request { instead: square == Square::A1, end_of_turn: square == Square::A1, ..all };
        match scope {
            Scope::All => all,
            Scope::Noisy => Request { class: Some((Class::Noisy, self)), ..all },
            Scope::Quiet => Request { class: Some((Class::Quiet, self)), ..all },
            Scope::From(square) => Request { origins: square.bitboard(), ..around(square) },
            Scope::To(square) => {
                let target = square.bitboard();
                Request { open: target, prey: target, en_passant: target, castling: false, ..around(square) }
            }
        }
    }

    /// For the moves with the squares of `mv`.
    fn request_like(&self, mv: Move) -> Request<'_> {
        let (instead, target) = (mv.is_instead(), mv.to().bitboard());
        let (en_passant, castling) = (target & all_if(mv.is_en_passant()), mv.is_castling());
        let origins = mv.from().bitboard() & all_if(!instead);
        Request {
            origins,
            open: target,
            prey: target,
            en_passant,
            castling,
            instead,
            end_of_turn: instead,
            ..Request::ALL
        }
    }

    #[inline]
    fn each_requested(&self, request: Request<'_>, mut visit: impl FnMut(Move)) {
        let mut each = |set: MoveSet| {
            set.moves().for_each(&mut visit);
            Flow::Continue(())
        };
        _ = self.with_view(|view| self.generate(view, request, &mut each));
    }

    fn find_requested(&self, request: Request<'_>, wanted: &dyn Fn(Move) -> bool) -> Option<Move> {
        let mut find = |set: MoveSet| set.moves().find(|&mv| wanted(mv)).map_or(Flow::Continue(()), Flow::Break);
        self.with_view(|view| self.generate(view, Request { wanted: Some(wanted), ..request }, &mut find)).break_value()
    }

    #[inline]
    fn generate(&self, view: &View<'_>, mut request: Request<'_>, sink: &mut dyn FnMut(MoveSet) -> Flow) -> Flow {
        if self.sudden_outcome().is_some() {
            return Flow::Continue(());
        }
        if self.must_capture() {
            if matches!(request.class, Some((Class::Quiet, _))) && view.step == 1 {
                return Flow::Continue(());
            }
            request.keep_captures_of(self.occupied_by(!self.turn()));
        } else if self.rules().set().side(self.turn()).capture.compulsory
            && view.side(view.turn).program.choices.is_empty()
        {
            request.prey -= self.occupied_by(!self.turn());
        }
        clauses::generate(view, *self.safety(), &request, sink)
    }
}
