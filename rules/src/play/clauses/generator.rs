//! The legal moves under any rules: the candidates that are lawful, each with its choices.

use std::ops::ControlFlow;

use multiversion::multiversion;

use super::View;
use super::choices::{Offers, Plain};
use super::layout::bitboards::{Landings, Move, all_if};
use super::layout::compile::Side;
use super::layout::play::Position;
use super::layout::play::attacks::KingSafety;
use super::layout::play::move_set::{MoveSet, Origin};
use super::layout::{BitBoard, File, Piece, WIDE};
use super::screens::{Clear, Screens, Watch};

/// Breaks with the move that was looked for.
pub(crate) type Flow = ControlFlow<Move>;

/// Which of the legal moves are wanted.
#[derive(Clone, Copy)]
pub(crate) struct Request<'q> {
    /// The squares that an ordinary move may start from, the hand among them, step to, and capture on.
    pub origins: BitBoard,
    pub open: BitBoard,
    pub prey: BitBoard,
    /// Where it may capture en passant.
    pub en_passant: BitBoard,
    pub castling: bool,
    /// Whether to list the moves that are made instead of moving.
    pub instead: bool,
    /// Whether to list the move that ends a turn.
    pub end_of_turn: bool,
    /// Whether to list the choices of the keys. If not, they still come where they could dodge a `must`.
    pub keyed_choices: bool,
    /// Whether to give only the first of the moves that differ in nothing but their choice.
    pub stems: bool,
    /// Only the noisy or the quiet moves of the position, which is the one that is viewed.
    pub class: Option<(Class, &'q Position<'q>)>,
    /// A move with a choice is tried only if this holds for it.
    pub wanted: Option<&'q dyn Fn(Move) -> bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Noisy,
    Quiet,
}

impl Request<'_> {
    pub const ALL: Self = Self {
        origins: BitBoard::FULL,
        open: BitBoard::FULL,
        prey: BitBoard::FULL,
        en_passant: BitBoard::FULL,
        castling: true,
        instead: true,
        end_of_turn: false,
        keyed_choices: true,
        stems: false,
        class: None,
        wanted: None,
    };

    /// Only the captures en passant, and only one move of each.
    pub const EN_PASSANT: Self = Self {
        open: BitBoard::EMPTY,
        prey: BitBoard::EMPTY,
        castling: false,
        instead: false,
        stems: true,
        ..Self::ALL
    };

    /// Leaves only the captures of `victims`, en passant, and the end of a turn.
    pub fn keep_captures_of(&mut self, victims: BitBoard) {
        *self = Self { open: BitBoard::EMPTY, prey: self.prey & victims, castling: false, instead: false, ..*self };
    }
}

pub(super) struct Generator<'a, 'g> {
    pub view: &'g View<'a>,
    pub side: &'a Side,
    pub request: &'g Request<'g>,
    pub sink: &'g mut dyn FnMut(MoveSet) -> Flow,
    pub safety: KingSafety,
    pub offers: Offers,
    /// For each kind, the empty squares that are worth a look.
    pub open: Landings,
    pub prey: BitBoard,
    screens: Screens,
    /// The moves without a victim that may be noisy.
    eventful: Watch,
    /// The plain moves that are legal, wanted and without a choice.
    clear: Clear,
    are_pawns_clear: bool,
}

/// Gives `sink` the legal moves of the side to move in `view`, whose king has this `safety`, as if the game went on.
#[inline(never)]
pub(crate) fn generate(
    view: &View<'_>,
    safety: KingSafety,
    request: &Request<'_>,
    sink: &mut dyn FnMut(MoveSet) -> Flow,
) -> Flow {
    if WIDE { run_with_bit_instructions(view, safety, request, sink) } else { run(view, safety, request, sink) }
}

/// Sets of 128 bits gain much from them, and a plain x86-64 build may not assume them.
#[multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn run_with_bit_instructions(
    view: &View<'_>,
    safety: KingSafety,
    request: &Request<'_>,
    sink: &mut dyn FnMut(MoveSet) -> Flow,
) -> Flow {
    run(view, safety, request, sink)
}

#[inline(always)]
fn run(view: &View<'_>, safety: KingSafety, request: &Request<'_>, sink: &mut dyn FnMut(MoveSet) -> Flow) -> Flow {
    let class = request.class.map(|(class, _)| class);
    let mut generator = Generator {
        view,
        side: view.side(view.turn),
        request,
        sink,
        safety,
        offers: Offers::new(view, request),
        open: Landings::for_all((request.open & view.rules.shape.squares()) - view.blockers()),
        prey: view.prey(view.turn) & request.prey & all_if(class != Some(Class::Quiet)),
        screens: Screens::new(view, safety),
        eventful: request.class.map(|(_, position)| eventful(view, position)).unwrap_or_default(),
        clear: Clear::default(),
        are_pawns_clear: false,
    };
    let looks_for_aura = class.is_some() && generator.side.aura.is_some();
    if !generator.offers.any() && !looks_for_aura {
        generator.find_clear_moves(class);
    }
    if class == Some(Class::Noisy)
        && !looks_for_aura
        && generator.eventful.origins.is_empty()
        && generator.eventful.drops.is_empty()
        && !generator.offers.may_make_quiet_moves_noisy()
    {
        let (mut noisy, promotion) = (generator.eventful.landings, &generator.side.promotion);
        let targets = promotion.zone | all_if(!promotion.origins.is_disjoint(view.board.color(view.turn)));
        promotion.kinds.iter().for_each(|piece| noisy.add(piece, targets));
        generator.open = noisy.within(generator.open.squares(Piece::Pawn));
    }
    if !generator.must_move_otherwise() {
        generator.candidates()?;
    }
    generator.moves_made_instead()
}

/// The moves without a victim that may change the material or win, other than by an aura.
fn eventful(view: &View<'_>, position: &Position<'_>) -> Watch {
    let side = view.side(view.turn);
    let mut watch = Watch { landings: side.winning_squares, ..Watch::default() };
    if position.checks_left(view.turn) == Some(1) {
        view.watch_checks(&mut watch);
    }
    let reactions = side.shortlists.after(None).iter().map(|&place| &side.program.reactions[place]);
    for reaction in
        reactions.filter(|reaction| (reaction.writes.material || reaction.writes.gain) && side.aura.is_none())
    {
        view.screen_of(&reaction.trigger).into_iter().for_each(|screen| watch.add(view, screen));
    }
    watch
}

impl Generator<'_, '_> {
    /// Passes on the candidates in `set` that are legal and wanted, with their choices.
    #[inline(always)]
    pub fn offer(&mut self, set: MoveSet) -> Flow {
        if set.targets.is_empty() { Flow::Continue(()) } else { self.judge(set) }
    }

    #[inline(always)]
    fn find_clear_moves(&mut self, class: Option<Class>) {
        let (board, mut clear) = (self.view.board, self.screens.clear());
        match class {
            None => {}
            Some(Class::Noisy) => clear.targets &= board.occupied(),
            Some(Class::Quiet) => clear = clear.without(&self.eventful),
        }
        (self.clear, self.are_pawns_clear) =
            (clear, board.pieces(self.view.turn, Piece::Pawn).is_subset(clear.origins));
    }

    /// Likewise for moves from the board that neither castle nor promote. Most such sets need no judging.
    #[inline(always)]
    pub fn offer_plain(&mut self, set: MoveSet) -> Flow {
        if set.targets.is_empty() {
            return Flow::Continue(());
        }
        let starts_clear = match set.origin {
            Origin::At(from) => self.clear.origins.has(from) && !set.template.is_en_passant(),
            Origin::Behind(_) => self.are_pawns_clear,
        };
        if starts_clear && set.targets.is_subset(self.clear.targets) { (self.sink)(set) } else { self.judge(set) }
    }

    #[inline(never)]
    fn judge(&mut self, set: MoveSet) -> Flow {
        let noisy = self.noisy(set);
        let wanted = match self.request.class {
            None => set.targets,
            Some((Class::Noisy, _)) => noisy,
            Some((Class::Quiet, _)) => set.targets - noisy,
        };
        let with_choices = self.offers.targets(self.view, set, wanted);
        let lawful = self.screens.lawful(self.view, set.only(wanted | with_choices));
        let pending = with_choices & wanted & all_if(self.offers.has_must());
        let given = (lawful & wanted) - pending;
        if !given.is_empty() {
            (self.sink)(set.only(given))?;
        }
        for to in (lawful & with_choices) - (given & all_if(self.request.stems)) {
            self.choices(set.to(to), noisy.has(to), if pending.has(to) { Plain::Pending } else { Plain::Settled })?;
        }
        Flow::Continue(())
    }

    /// Likewise for moves of which some may promote.
    #[inline(always)]
    pub fn advance(&mut self, set: MoveSet) -> Flow {
        if set.targets.is_empty() {
            return Flow::Continue(());
        }
        let promotion = &self.side.promotion;
        let leaving = if promotion.origins.is_empty() { BitBoard::EMPTY } else { set.targets_from(promotion.origins) };
        let promoting = (set.targets & promotion.zone | leaving) & all_if(promotion.kinds.has(set.template.piece()));
        self.offer_plain(set.only(set.targets - promoting))?;
        if promoting.is_empty() { Flow::Continue(()) } else { self.promote(set.only(promoting)) }
    }

    #[inline(never)]
    fn promote(&mut self, set: MoveSet) -> Flow {
        let (promotion, piece) = (&self.side.promotion, set.template.piece());
        // The narrow layout keeps the order of its moves, on which released games depend.
        if !WIDE || !promotion.are_uniform || !self.side.program.reactions.is_empty() || self.offers.any() {
            return set.moves().try_for_each(|mv| self.arrive(mv));
        }
        for &result in promotion.results(piece, File::A) {
            self.offer(MoveSet { template: set.template.promoting(result), ..set })?;
        }
        self.offer(set.only(set.targets - promotion.forced.squares(piece)))
    }

    /// A move that can promote, once for each thing that may happen.
    fn arrive(&mut self, mv: Move) -> Flow {
        let (view, has_reactions) = (self.view, !self.side.program.reactions.is_empty());
        if has_reactions && !view.leaves_piece_to_promote(mv) {
            return self.offer(MoveSet::single(mv));
        }
        for piece in self.side.promotion.choices(view.board, view.turn, mv) {
            self.offer(MoveSet::single(mv.promoting(piece)))?;
        }
        if !self.side.promotion.is_forced(mv.piece(), mv.to()) {
            return self.offer(MoveSet::single(mv));
        }
        let is_wanted = !matches!(self.request.class, Some((Class::Quiet, _)));
        if is_wanted && self.offers.any() && view.is_lawful(mv) {
            self.choices(mv, true, Plain::Unpromoted)?;
        }
        Flow::Continue(())
    }

    /// The targets of the noisy moves in `set`, if a class is wanted.
    #[inline(always)]
    fn noisy(&self, set: MoveSet) -> BitBoard {
        let Some((_, position)) = self.request.class.filter(|_| !set.template.is_castling()) else {
            return BitBoard::EMPTY;
        };
        if set.template.is_en_passant() || set.template.promotion().is_some() {
            return set.targets;
        }
        let promotion = &self.side.promotion;
        let arrivals = promotion.zone & promotion.forced.squares(set.template.piece()) & all_if(!set.is_of_drops());
        let mut surely = set.targets & (self.view.board.occupied() | arrivals);
        if let Some(aura) = &self.side.aura {
            let swayed = aura.on(self.view.board, &self.side.movement);
            surely |= set.only(set.targets - surely).targets_where(|mv| !swayed(mv).is_empty());
        }
        let perhaps = self.eventful.targets(set) - surely;
        if perhaps.is_empty() {
            surely
        } else {
            surely | set.only(perhaps).targets_where(|mv| position.is_eventful(self.view, mv))
        }
    }
}
