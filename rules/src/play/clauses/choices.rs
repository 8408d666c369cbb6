//! Choices, after a move and instead of one. Their ways are found one at a time, so a search may take only the first.

use std::ops::ControlFlow;

use super::generator::{Class, Flow, Generator};
use super::layout::BitBoard;
use super::layout::bitboards::{Move, all_if};
use super::layout::compile::program::{Choice, Occasion};
use super::layout::play::move_set::MoveSet;
use super::{Draft, Names, Request, View};

/// The choices that may follow a move of one position, each as the bit at its place.
#[derive(Clone, Copy, Default)]
pub(super) struct Offers {
    all: u128,
    /// Those that may follow a move which leaves the material as it is.
    after_quiet_moves: u128,
    musts: u128,
    /// Those that may win material or the game.
    noisy: u128,
    class: Option<Class>,
}

/// How an ordinary move stands without a choice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Plain {
    /// It has been passed on, or is not wanted.
    Settled,
    /// It is legal unless a `must` has a way of choosing.
    Pending,
    /// It leaves a piece that has to promote, which the choice must get rid of.
    Unpromoted,
}

impl Offers {
    #[inline(always)]
    pub fn new(view: &View<'_>, request: &Request<'_>) -> Self {
        let mut offers = Self { class: request.class.map(|(class, _)| class), ..Self::default() };
        let program = &view.side(view.turn).program;
        let changes_material = || {
            program.reactions.iter().any(|reaction| reaction.writes.material && !reaction.trigger.pattern.needs_victim)
        };
        let wants_keyed = || request.keyed_choices || program.choices.iter().any(|choice| choice.terms.must);
        for (index, choice) in program.choices.iter().enumerate() {
            let is_wanted =
                choice.occasion == Occasion::AfterMove && (choice.label.suffix().is_none() || wants_keyed());
            if is_wanted && view.is_on(&choice.label) && view.holds(&choice.terms.trigger.of_position, &Names::NONE) {
                let bit = |holds: bool| u128::from(holds) << index;
                let may_be_quiet = !choice.terms.trigger.pattern.needs_victim;
                offers.all |= bit(true);
                offers.after_quiet_moves |=
                    bit(may_be_quiet && (view.holds(&choice.material_proviso, &Names::NONE) || changes_material()));
                offers.musts |= bit(choice.terms.must);
                offers.noisy |= bit(choice.writes.gain);
            }
        }
        offers
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        self.all != 0
    }

    #[inline(always)]
    pub fn has_must(&self) -> bool {
        self.musts != 0
    }

    #[inline(always)]
    pub fn may_make_quiet_moves_noisy(&self) -> bool {
        self.after_quiet_moves & self.noisy != 0
    }

    /// The targets of the moves in `set` that may have a choice that is wanted, or a `must`. The moves onto `wanted`
    /// are of the wanted class themselves.
    #[inline(always)]
    pub fn targets(&self, view: &View<'_>, set: MoveSet, wanted: BitBoard) -> BitBoard {
        if !self.any() {
            return BitBoard::EMPTY;
        }
        let is_plain = !set.is_of_drops() && set.template.promotion().is_none() && !set.template.is_en_passant();
        let possible = view.board.occupied() | all_if(self.after_quiet_moves != 0 || !is_plain);
        let made_noisy = set.targets & all_if(self.class == Some(Class::Noisy) && self.may_make_quiet_moves_noisy());
        (wanted | made_noisy) & possible
    }

    /// Those that give a move of the wanted class after an ordinary move.
    fn wanted_after(&self, is_noisy: bool) -> u128 {
        match self.class {
            Some(Class::Noisy) if !is_noisy => self.all & self.noisy,
            Some(Class::Quiet) => self.all & !self.noisy,
            _ => self.all,
        }
    }
}

impl<'a> Generator<'a, '_> {
    /// Passes on a lawful ordinary move with each legal way of choosing.
    pub fn choices(&mut self, mv: Move, is_noisy: bool, plain: Plain) -> Flow {
        let (view, choices) = (self.view, &self.side.program.choices);
        let (names, draft) = (view.names(mv), view.play_ordinary(view.turn, mv));
        let applying = |bits: u128| {
            let offered = choices.iter().enumerate().filter(move |(index, _)| bits >> index & 1 == 1);
            offered.filter(|(_, Choice { terms, .. })| {
                view.fits(&terms.trigger.pattern, mv, &names, &names)
                    && view.holds(&terms.trigger.of_move, &names)
                    && view.after(&draft).holds(&terms.proviso, &draft.names)
            })
        };
        if plain == Plain::Pending && !applying(self.offers.musts).any(|(index, _)| view.has_way(&draft, index)) {
            (self.sink)(MoveSet::single(mv))?;
            if self.request.stems {
                return Flow::Continue(());
            }
        }
        let is_unpromoted = plain == Plain::Unpromoted;
        if is_unpromoted && !view.is_unpromoted(&draft, mv) {
            return Flow::Continue(());
        }
        let wants_keyed = self.request.keyed_choices || !is_unpromoted;
        let wanted = applying(self.offers.wanted_after(is_noisy));
        for (index, _) in wanted.filter(|(_, choice)| wants_keyed || choice.label.suffix().is_none()) {
            if self.ways(mv, &draft, index, BitBoard::FULL, is_unpromoted)? && self.request.stems {
                break;
            }
        }
        Flow::Continue(())
    }

    /// Whether a `must` that is made instead of moving has a way of choosing.
    #[inline(always)]
    pub fn must_move_otherwise(&self) -> bool {
        self.side.program.choices.iter().any(|choice| choice.terms.must && choice.occasion == Occasion::Instead)
            && self.view.compelling_alternative().is_some()
    }

    #[inline(always)]
    pub fn moves_made_instead(&mut self) -> Flow {
        if self.side.program.choices.is_empty() { Flow::Continue(()) } else { self.alternatives() }
    }

    fn alternatives(&mut self) -> Flow {
        let (view, class) = (self.view, self.offers.class);
        let is_wanted = |choice: &Choice| class.is_none_or(|class| (class == Class::Noisy) == choice.writes.gain);
        let draft = view.begin(view.turn, Move::instead());
        for (index, choice) in view.alternatives().filter(|(_, choice)| self.request.instead && is_wanted(choice)) {
            // The first square of such a choice matters as much as an ordinary move does, so each has its own stem.
            match choice.terms.names.first().filter(|_| self.request.stems) {
                Some(first) => {
                    for square in view.all_of(first, &Names::NONE) {
                        self.ways(Move::instead(), &draft, index, square.bitboard(), false)?;
                    }
                }
                None => _ = self.ways(Move::instead(), &draft, index, BitBoard::FULL, false)?,
            }
        }
        let may_end_turn =
            self.request.end_of_turn && view.step > 1 && class != Some(Class::Noisy) && !self.safety.in_check();
        let extra_move =
            self.side.program.extra_moves.get(usize::from(view.memory.extra_move)).filter(|_| may_end_turn);
        match extra_move.and_then(|extra_move| extra_move.end_of_turn) {
            Some(index) => (self.sink)(MoveSet::single(Move::instead().choosing(index, &[]))),
            None => Flow::Continue(()),
        }
    }

    /// Passes on the legal ways of one choice whose first square is among `firsts`. Says whether there was one.
    fn ways(
        &mut self,
        mv: Move,
        draft: &Draft,
        index: usize,
        firsts: BitBoard,
        is_unpromoted: bool,
    ) -> ControlFlow<Move, bool> {
        let (view, choice, mut found) = (self.view, &self.side.program.choices[index], false);
        let is_surely_legal = choice.is_harmless && !is_unpromoted && !mv.is_instead();
        let stop = view.each_way(draft, index, firsts, &mut |names| {
            let way = mv.choosing(index, &names.chosen[..choice.terms.names.len()]);
            if self.request.wanted.is_some_and(|wanted| !wanted(way))
                || !is_surely_legal && !view.allows(way, draft, choice, is_unpromoted)
            {
                return ControlFlow::Continue(());
            }
            found = true;
            (self.sink)(MoveSet::single(way)).map_break(Some)?;
            if self.request.stems { ControlFlow::Break(None) } else { ControlFlow::Continue(()) }
        });
        stop.break_value().flatten().map_or(ControlFlow::Continue(found), ControlFlow::Break)
    }
}

/// Ends a search of ways: with the move that was looked for, or because no more are wanted or allowed.
type Stop = ControlFlow<Option<Move>>;

impl<'a> View<'a> {
    /// The choices that may be made instead of moving here, with their places.
    pub fn alternatives(&self) -> impl Iterator<Item = (usize, &'a Choice)> {
        self.side(self.turn).program.choices.iter().enumerate().filter(|(_, choice)| {
            choice.occasion == Occasion::Instead
                && self.is_on(&choice.label)
                && self.triggers(&choice.terms.trigger, Move::instead(), &Names::NONE)
        })
    }

    /// The first of those that is a `must` and has a way of choosing.
    pub fn compelling_alternative(&self) -> Option<&'a Choice> {
        let draft = self.begin(self.turn, Move::instead());
        self.alternatives()
            .find(|&(index, choice)| choice.terms.must && self.has_way(&draft, index))
            .map(|(_, choice)| choice)
    }

    /// Whether the choice at `index` has a way of choosing, legal or not.
    pub fn has_way(&self, draft: &Draft, index: usize) -> bool {
        self.each_way(draft, index, BitBoard::FULL, &mut |_| Stop::Break(None)).is_break()
    }

    fn each_way(&self, draft: &Draft, index: usize, firsts: BitBoard, visit: &mut dyn FnMut(&Names) -> Stop) -> Stop {
        let (after, choice, mut names) = (self.after(draft), &self.side(self.turn).program.choices[index], draft.names);
        let Some(fusion) = &choice.fusion else { return after.complete_way(index, 0, firsts, &mut names, visit) };
        let mut stop = Stop::Continue(());
        fusion.each_formation(&draft.board, self.turn, |formation| {
            names.chosen[..3].copy_from_slice(&fusion.squares(formation));
            if stop.is_continue()
                && !after.squares(&choice.terms.names[0], &names, formation.base.bitboard()).is_empty()
            {
                stop = visit(&names);
            }
        });
        stop
    }

    /// Tries each square `among` these for the name at `place`, and all for the later ones.
    fn complete_way(
        &self,
        index: usize,
        place: usize,
        among: BitBoard,
        names: &mut Names,
        visit: &mut dyn FnMut(&Names) -> Stop,
    ) -> Stop {
        let sets = &self.side(self.turn).program.choices[index].terms.names;
        let Some(set) = sets.get(place) else { return visit(names) };
        for square in self.squares(set, names, among & self.rules.shape.squares()) {
            if !self.budget.spend(self.turn, index) {
                return Stop::Break(None);
            }
            names.chosen[place] = square;
            if place + 1 == sets.len() {
                visit(names)?;
            } else {
                self.complete_way(index, place + 1, BitBoard::FULL, names, visit)?;
            }
        }
        Stop::Continue(())
    }

    /// Whether a way of choosing is legal. `ordinary` is the draft of its move without the choice, which is lawful.
    #[inline(never)]
    fn allows(&self, way: Move, ordinary: &Draft, choice: &Choice, is_unpromoted: bool) -> bool {
        let mut draft = ordinary.clone();
        self.choose(&mut draft, choice, way);
        if is_unpromoted && self.is_unpromoted(&draft, way)
            || !self.after(&draft).holds(&choice.terms.leaving, &draft.names)
        {
            return false;
        }
        if way.is_instead() {
            self.react(&mut draft, self.turn, way, |_| true);
        }
        self.is_safe(&draft) && self.ban(way, &draft, |ban| way.is_instead() || !ban.leaving.is_true()).is_none()
    }
}
