//! From the sets, conditions and effects of a syntax tree to those that are run.

use std::sync::Arc;

use super::gait::Gait;
use super::kinds::{Spelling, piece_named};
use super::layout::bitboards::{KindSet, Kinds, Shape};
use super::layout::{BitBoard, Color, Piece, from_grid};
use super::program::{Amount, Depth, Effect, Men, MoveSort, Pattern, Role, Squares, Test, Trigger};
use crate::board::{KindName, betza, grid};
use crate::spec::RuleSet;
use crate::spec::sentence::syntax::{self, Condition, Filter, Kind, Number, Relation, Set, Side};

/// What the words of one clause stand for.
#[derive(Clone, Copy)]
pub(crate) struct Lowering<'a> {
    pub set: &'a RuleSet,
    pub speaker: Color,
    /// The kind of its `for each`.
    pub each: Option<KindName>,
    /// The names of its choice.
    pub chosen: &'a [(String, Set)],
    /// What its `can play` works out.
    pub asks: Depth,
}

/// Where a position keeps the counter or the mark at `index` for `color`.
pub(crate) fn slot(index: usize, color: Color) -> usize {
    Color::NUM * index + color as usize
}

impl Lowering<'_> {
    pub fn color(self, side: Side) -> Color {
        if side == Side::Mine { self.speaker } else { !self.speaker }
    }

    fn name(self, kind: Kind) -> KindName {
        if let Kind::Fixed(name) = kind { name } else { self.each.expect("only a `for each` has such a kind") }
    }

    pub fn kind(self, kind: Kind) -> Piece {
        piece_named(self.set, self.name(kind))
    }

    fn kinds(self, kinds: Option<&Vec<Kind>>) -> Kinds {
        kinds.map_or(Kinds::ALL, |kinds| Kinds::new(&Vec::from_iter(kinds.iter().map(|&kind| self.kind(kind)))))
    }

    /// The royal kinds of the speaker and of its enemy.
    pub fn kings(self) -> [Piece; 2] {
        [self.speaker, !self.speaker].map(|color| piece_named(self.set, self.set.king_of(color)))
    }

    pub fn shape(self) -> Shape {
        Shape::new(self.set.board.size(), self.set.board.squares())
    }

    fn exists(self, squares: Squares) -> Test {
        Test::exists(squares, self.shape().squares())
    }

    pub fn squares(self, set: &Set) -> Squares {
        let inner = |set: &Set| Box::new(self.squares(set));
        match set {
            Set::Pieces { side, unmoved, kinds } => {
                let kinds = self.kinds(kinds.as_ref());
                let men = side.map_or(Men { kinds, ..Men::ALL }, |side| Men::of(self.color(side), kinds));
                Squares::Men(men).and(if *unmoved { Squares::Unmoved } else { Squares::FULL })
            }
            Set::Square(..) | Set::Ranks(..) | Set::Files(..) | Set::Zone(..) | Set::Light | Set::Dark => {
                Squares::Fixed(from_grid(self.set.fixed_squares(set, self.speaker).expect("no move changes it")))
            }
            Set::Gates => Squares::Gates,
            Set::Mark(mark) => Squares::Mark(self.mark(mark)),
            Set::All => Squares::FULL,
            Set::Empty => Squares::Empty,
            Set::Named(role) => Squares::Role(*role),
            Set::Chosen(name) => Squares::Chosen(
                self.chosen.iter().position(|(own, _)| own == name).expect("the parser knows the names"),
            ),
            Set::Reach(moves, from) => Squares::Reach(self.gait(moves, |_| true), inner(from)),
            Set::Home(side, kind, from) => self.home(self.color(*side), self.name(*kind), self.squares(from)),
            Set::FileOf(set) => Squares::FileOf(inner(set)),
            Set::RankOf(set) => Squares::RankOf(inner(set)),
            Set::ColourOf(set) => Squares::ShadeOf(inner(set)),
            Set::Between(first, second) => Squares::Between(Box::new([first, second].map(|set| self.squares(set)))),
            Set::Shifted { set, from, to } => Squares::Shifted(Box::new([set, from, to].map(|set| self.squares(set)))),
            Set::Union(parts) => Squares::any(parts.iter().map(|part| self.squares(part))),
            Set::Filtered(base, filters) => {
                Squares::all([self.squares(base)].into_iter().chain(filters.iter().map(|filter| self.filter(filter))))
            }
        }
    }

    /// The starting square that a piece on `from` would go back to in Circe.
    fn home(self, color: Color, name: KindName, from: Squares) -> Squares {
        let (all, size) = (self.set.squares_at_start(color, name), self.set.board.size());
        let fixed = |squares| Squares::Fixed(from_grid(squares));
        if all.len() > 2 {
            let on_file = |square: grid::Square| (all & square.file().bitboard()).into_iter();
            let rearmost = |square| on_file(square).min_by_key(|&other| size.relative(other, color).rank());
            return fixed(all.into_iter().filter_map(rearmost).collect()).and(Squares::FileOf(Box::new(from)));
        }
        if (all & grid::BitBoard::DARK_SQUARES).len() == 1 && all.len() == 2 {
            return fixed(all).and(Squares::ShadeOf(Box::new(from)));
        }
        if all.len() < 2 {
            return fixed(all);
        }
        let nearest = |square: grid::Square| {
            all.into_iter().min_by_key(|home| {
                ((home.file() as u8).abs_diff(square.file() as u8), home.file(), size.relative(*home, color).rank())
            })
        };
        Squares::any(all.into_iter().map(|home| {
            let near = self.set.board.squares().into_iter().filter(|&square| nearest(square) == Some(home)).collect();
            // The files of any rank are the whole board.
            let if_near = Squares::FileOf(Box::new(Squares::RankOf(Box::new(from.clone().and(fixed(near))))));
            fixed(home.bitboard()).and(if_near)
        }))
    }

    /// The squares that a filter keeps.
    pub fn filter(self, Filter { relation, negated, operand }: &Filter) -> Squares {
        let operand = self.squares(operand);
        let related = match relation {
            Relation::On => operand,
            Relation::NextTo => Squares::NextTo(Box::new(operand)),
            Relation::AttackedBy => Squares::AttackedBy(Box::new(operand)),
            Relation::SeenBy => Squares::SeenBy(Box::new(operand)),
        };
        if *negated { related.complement() } else { related }
    }

    /// The moves of those terms of a Betza string that are `wanted`.
    pub fn gait(self, text: &str, wanted: fn(&betza::Term) -> bool) -> Arc<Gait> {
        let terms = betza::settled(text);
        Arc::new(Gait::new(terms.iter().filter(|term| wanted(term)), self.speaker, &self.shape(), BitBoard::FULL))
    }

    pub fn optional(self, condition: Option<&Condition>) -> Test {
        condition.map_or(Test::TRUE, |condition| self.test(condition))
    }

    pub fn test(self, condition: &Condition) -> Test {
        match condition {
            Condition::Not(inner) => self.test(inner).negated(),
            Condition::And(parts) => Test::all(parts.iter().map(|part| self.test(part))),
            Condition::Or(parts) => Test::any(parts.iter().map(|part| self.test(part))),
            Condition::Has(side, set) => self.exists(Squares::pieces_of(self.color(*side)).and(self.squares(set))),
            Condition::Exists(set) => self.exists(self.squares(set)),
            Condition::Meets(first, second) => self.exists(self.squares(first).and(self.squares(second))),
            Condition::Within(all, bounds) => {
                let outside = self.squares(all).and(self.squares(bounds).complement());
                Test::all([self.exists(self.squares(all)), self.exists(outside).negated()])
            }
            Condition::InCheck(side) => Test::InCheck(self.color(*side)),
            Condition::White(side) => Test::Always(self.color(*side) == Color::White),
            Condition::ToMove(side) => Test::ToMove(self.color(*side)),
            Condition::CanPlay { side, pattern, leaving } => {
                let color = self.color(*side);
                let mut lowered = self.pattern(color, pattern);
                parts_of(pattern).for_each(|(role, set)| lowered.restrict(role, self.squares(set), true));
                Test::CanPlay(color, self.asks, Box::new((lowered, self.optional(leaving.as_deref()))))
            }
            Condition::Compare(left, comparison, right) => {
                Test::Compare(Box::new([left, right].map(|number| self.amount(number))), *comparison)
            }
        }
    }

    pub fn amount(self, number: &Number) -> Amount {
        let all = |terms: &[Number]| terms.iter().map(|term| self.amount(term)).collect();
        match number {
            Number::Digits(digits) => Amount::Fixed((*digits).into()),
            Number::Count(set) => Amount::Count(self.squares(set)),
            Number::InHand(side, kinds) => {
                let kinds = self.kinds(kinds.as_ref());
                Amount::Held(self.color(*side), Piece::ALL.into_iter().filter(|&piece| kinds.has(piece)).collect())
            }
            Number::Counter(counter) => Amount::Counter(self.counter(counter).0),
            Number::MoveNumber => Amount::MoveNumber,
            Number::Step => Amount::Step,
            Number::Sum(added, subtracted) => Amount::Sum(all(added), all(subtracted)),
        }
    }

    /// Whatever asks only where the mover, the target or the victim is goes into the pattern.
    pub fn trigger(self, syntax::Trigger { pattern, condition }: &syntax::Trigger) -> Trigger {
        let (mut lowered, mut tests) = (self.pattern(self.speaker, pattern), Vec::new());
        let mut ask = |role, set: &Set, is_so: bool| match self.squares(set) {
            squares if !squares.reads_names() => {
                lowered.restrict(role, if is_so { squares } else { squares.complement() }, is_so);
                None
            }
            // A drop has no origin, and its kind alone decides whether `by` fits it.
            squares if role == Role::Mover && !lowered.dropped.is_empty() => {
                lowered.restrict(role, Squares::FULL, true);
                let is_drop = self.exists(Squares::Role(Role::Origin)).negated();
                Some(Test::any([self.exists(Squares::Role(role).and(squares)), is_drop]))
            }
            squares => {
                let test = self.exists(Squares::Role(role).and(squares));
                Some(if is_so { test } else { test.negated() })
            }
        };
        tests.extend(parts_of(pattern).filter_map(|(role, set)| ask(role, set, true)));
        for conjunct in condition.iter().flat_map(Condition::conjuncts) {
            let (test, is_so) = if let Condition::Not(inner) = conjunct { (&**inner, false) } else { (conjunct, true) };
            tests.extend(match test {
                // A drop has no mover until it is played, just as it has no origin.
                Condition::Meets(Set::Named(Role::Mover), set) => ask(Role::Origin, set, is_so),
                Condition::Meets(Set::Named(role), set) => ask(*role, set, is_so),
                _ => Some(self.test(conjunct)),
            });
        }
        let (of_move, of_position): (Vec<Test>, _) = tests.into_iter().partition(Test::reads_names);
        Trigger { pattern: lowered, of_position: Test::all(of_position), of_move: Test::all(of_move) }
    }

    /// `again` and `end` are the sentence's places among the side's extra moves and ending effects.
    pub fn effects(self, effects: &[syntax::Effect], again: u8, end: u8) -> Vec<Effect> {
        use syntax::Effect as Written;
        let count = |counter, value: &dyn Fn(Amount) -> Amount| {
            let (slot, max) = self.counter(counter);
            Effect::Count { slot, max, value: value(Amount::Counter(slot)) }
        };
        let lower = |effect| {
            Some(match effect {
                &Written::Nothing => return None,
                Written::Remove(set) => Effect::Remove(self.squares(set)),
                Written::Turn(set, kind) => Effect::Turn(self.squares(set), self.kind(*kind)),
                Written::Convert(set) => Effect::Convert(self.squares(set)),
                Written::Put(side, kind, set) => Effect::Put(self.color(*side), self.kind(*kind), self.squares(set)),
                Written::Drop(kind, set) => Effect::Drop(self.speaker, self.kind(*kind), self.squares(set)),
                Written::PutInHand(side, kind) => {
                    Effect::Hold(self.color(*side), Spelling::new(self.set).unpromoted(self.kind(*kind)), 1)
                }
                Written::RemoveFromHand(side, kind) => Effect::Hold(self.color(*side), self.kind(*kind), -1),
                Written::Move(from, to) => Effect::Move(self.squares(from), self.squares(to)),
                Written::Swap(first, second) => Effect::Swap(self.squares(first), self.squares(second)),
                Written::Mark(set, mark) => Effect::Mark(self.mark(mark), self.squares(set)),
                Written::Unmark(set, mark) => Effect::Unmark(self.mark(mark), self.squares(set)),
                Written::Clear(mark) => Effect::Unmark(self.mark(mark), Squares::FULL),
                Written::Add(more, counter) => {
                    count(counter, &|old| Amount::Sum(vec![old, self.amount(more)], Vec::new()))
                }
                Written::Subtract(less, counter) => {
                    count(counter, &|old| Amount::Sum(vec![old], vec![self.amount(less)]))
                }
                Written::Assign(counter, new) => count(counter, &|_| self.amount(new)),
                Written::MoveAgain => Effect::MoveAgain(again),
                Written::End(ending) => Effect::End(end, *ending),
            })
        };
        effects.iter().filter_map(lower).collect()
    }

    /// All moves of `color` of this sort.
    fn pattern(self, color: Color, &syntax::Pattern { sort, ref by, .. }: &syntax::Pattern) -> Pattern {
        let may_drop = matches!(sort, MoveSort::Any | MoveSort::Quiet | MoveSort::Drop) && self.set.has_hands();
        Pattern {
            sort,
            movers: Squares::pieces_of(color),
            dropped: Piece::ALL
                .into_iter()
                .filter(|&piece| may_drop && by.as_ref().is_none_or(|set| self.holds_in_hand(set, color, piece)))
                .collect(),
            targets: Squares::FULL,
            victims: Squares::Men(Men::ALL),
            needs_mover: sort != MoveSort::Any,
            needs_victim: matches!(sort, MoveSort::Capture | MoveSort::EnPassant),
        }
    }

    /// Whether a set holds a piece in hand, which is of its side and its kind, and on no square.
    fn holds_in_hand(self, set: &Set, color: Color, piece: Piece) -> bool {
        let holds = |set: &Set| self.holds_in_hand(set, color, piece);
        let passes = |filter: &Filter| filter.negated != (filter.relation == Relation::On && holds(&filter.operand));
        match set {
            Set::Pieces { .. } => matches!(self.squares(set), Squares::Men(men) if men.has(color, piece)),
            Set::Union(parts) => parts.iter().any(holds),
            Set::Filtered(base, filters) => holds(base) && filters.iter().all(passes),
            _ => false,
        }
    }

    /// A shared mark is kept in White's slot.
    fn mark(self, syntax::Mark { side, name }: &syntax::Mark) -> usize {
        let index = self.set.marks.iter().position(|mark| mark.name == *name).expect("the mark is declared");
        slot(index, if self.set.marks[index].shared { Color::White } else { self.color(*side) })
    }

    /// Its slot and its `max`.
    fn counter(self, syntax::Counter { side, name }: &syntax::Counter) -> (usize, u8) {
        let index =
            self.set.counters.iter().position(|counter| counter.name == *name).expect("the counter is declared");
        (slot(index, self.color(*side)), self.set.counters[index].max)
    }
}

fn parts_of(syntax::Pattern { of, by, from, to, .. }: &syntax::Pattern) -> impl Iterator<Item = (Role, &Set)> {
    let parts = [(Role::Victim, of), (Role::Mover, by), (Role::Origin, from), (Role::Target, to)];
    parts.into_iter().filter_map(|(role, set)| Some((role, set.as_ref()?)))
}

impl Pattern {
    /// Keeps the moves whose square in this role is one of `squares`, and unless it `is_needed`, those without one.
    fn restrict(&mut self, role: Role, squares: Squares, is_needed: bool) {
        let (set, needs) = match role {
            Role::Mover | Role::Origin => (&mut self.movers, &mut self.needs_mover),
            Role::Target => (&mut self.targets, &mut self.needs_mover),
            Role::Victim => (&mut self.victims, &mut self.needs_victim),
        };
        *set = set.clone().and(squares);
        *needs |= is_needed;
        if is_needed && matches!(role, Role::Origin | Role::Victim) {
            self.dropped = KindSet::default();
        }
    }
}
