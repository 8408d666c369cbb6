//! Why a move may not hold a choice, or may not be without one.

use super::facts::{Fact, Witness};
use super::layout::Square;
use super::layout::bitboards::Move;
use super::layout::compile::program::{Choice, Occasion};
use super::layout::play::clauses::{Draft, Names, View};
use super::refusal::{Attempt, Choosing, Refused, Stage};
use crate::spec::sentence::Clause;
use crate::spec::sentence::syntax::{Relation, Set};

/// The most ways of choosing that are compared, to find the one that comes nearest to being legal.
const COMPARED: usize = 500;

impl<'a> View<'a> {
    /// The place of the side's choice that is written so.
    pub(super) fn choice_named(&self, Choosing { name, squares }: &Choosing, attempt: &Attempt) -> Option<usize> {
        self.side(self.turn).program.choices.iter().position(|Choice { label, occasion, terms, .. }| {
            let is_named = match (name, label.suffix()) {
                (Some(name), None) => *name == label.notation,
                (None, Some(piece)) => attempt.suffix.is_none_or(|written| written == piece),
                _ => false,
            };
            is_named
                && squares.len() <= terms.names.len()
                && (*occasion == Occasion::AfterMove) == attempt.squares.is_some()
        })
    }

    /// Fails if a `must` has a way of choosing after a lawful move.
    pub(super) fn lack_choice(&self, mv: Move) -> Refused {
        let draft = self.play(mv);
        let mut choices = self.side(self.turn).program.choices.iter().enumerate();
        let compels = |&(index, choice): &(usize, &Choice)| {
            choice.terms.must
                && choice.occasion == Occasion::AfterMove
                && self.be_offered(mv, &draft, choice).is_ok()
                && self.has_way(&draft, index)
        };
        let Some((_, Choice { label, .. })) = choices.find(compels) else { return Ok(()) };
        let words = format!("the move needs the choice `/{}`", label.notation);
        Err(Witness::new(self, label).quoting(&words).about(mv).refuses(Stage::NoChoice, &label.name))
    }

    /// Fails unless a lawful move may hold the choice at `index`, in a way that starts with these `squares`.
    pub(super) fn make_choice(&self, mv: Move, index: usize, squares: &[Square]) -> Refused {
        let choice = &self.side(self.turn).program.choices[index];
        if choice.ends_turn() {
            let words = if self.in_check(self.turn) {
                "a turn may not end in check"
            } else {
                "there is no extra move to give up"
            };
            return Err(Fact::new(words, []).refuses(Stage::NoChoice, &choice.label.name));
        }
        let draft = if mv.is_instead() { self.begin(self.turn, mv) } else { self.play(mv) };
        self.be_offered(mv, &draft, choice)?;
        let mut refusals = Vec::new();
        self.compare_ways(mv.ordinary(), &draft, index, squares, &mut Vec::new(), &mut refusals);
        let stage = |refused: &Refused| refused.as_ref().err().map(|refusal| (refusal.stage, refusal.squares.len()));
        if refusals.iter().any(Result::is_ok) {
            Ok(())
        } else {
            refusals.into_iter().rev().max_by_key(stage).unwrap_or(Ok(()))
        }
    }

    /// Its `MOVE`, its `if` and its `where`.
    fn be_offered(&self, mv: Move, draft: &Draft, choice @ Choice { label, terms, .. }: &Choice) -> Refused {
        let (names, after) = (self.names(mv), self.after(draft));
        let (pattern, condition, proviso) = match &label.written {
            Clause::After { trigger, proviso, .. } => (Some(&trigger.pattern), &trigger.condition, proviso),
            Clause::Instead { condition, .. } => (None, condition, &None),
            _ => unreachable!("no other clause has a choice"),
        };
        let (before, then) = (Witness::new(self, label), Witness::new(&after, label));
        let fact = if let Some(condition) = condition.as_ref().filter(|condition| !before.holds(condition, &names)) {
            let fact = before.condition(condition, &names);
            if mv.is_instead() { fact } else { fact.at_time("before the move") }
        } else if let Some(pattern) = pattern.filter(|_| !self.triggers(&terms.trigger, mv, &names)) {
            Fact::new(format!("the move is not \"{}\"", before.reader().pattern(pattern)), []).about(mv)
        } else if let Some(proviso) = proviso.as_ref().filter(|proviso| !then.holds(proviso, &draft.names)) {
            then.condition(proviso, &draft.names).afterwards("after the move")
        } else {
            return Ok(());
        };
        Err(not_on_offer(choice).since(fact).refuses(Stage::NoChoice, &label.name))
    }

    /// Judges each way that goes on from the squares `so_far`. Where the text gives no square, those that fail only a
    /// filter about attacks are tried too, so that the answer can name them.
    fn compare_ways(
        &self,
        mv: Move,
        draft: &Draft,
        index: usize,
        given: &[Square],
        so_far: &mut Vec<Square>,
        verdicts: &mut Vec<Refused>,
    ) {
        let (after, label) = (self.after(draft), &self.side(self.turn).program.choices[index].label);
        let (witness, way) = (Witness::new(&after, label), mv.choosing(index, so_far));
        let names = Names { chosen: way.chosen(), ..draft.names };
        let Some((name, set)) = label.written_choice().and_then(|choice| choice.names.get(so_far.len())) else {
            return verdicts.push(self.be_way(way, draft, index));
        };
        let squares = given
            .get(so_far.len())
            .map_or_else(|| witness.squares(&without_attacks(set), &names), |square| square.bitboard());
        if squares.is_empty() {
            let words = format!("there is no square for `{name}`, which is in \"{}\"", witness.reader().set(set));
            verdicts.push(Err(Fact::new(words, so_far.clone()).refuses(Stage::NoChoice, &label.name)));
        }
        for square in squares {
            if verdicts.len() < COMPARED {
                so_far.push(square);
                self.compare_ways(mv, draft, index, given, so_far, verdicts);
                so_far.pop();
            }
        }
    }

    /// Its squares, its `leaving`, and that the move is still lawful.
    fn be_way(&self, way: Move, ordinary: &Draft, index: usize) -> Refused {
        let choice @ Choice { label, .. } = &self.side(self.turn).program.choices[index];
        let (written, after) = (label.written_choice().expect("it has a choice"), self.after(ordinary));
        let (witness, names) = (Witness::new(&after, label), Names { chosen: way.chosen(), ..ordinary.names });
        for ((_, set), square) in written.names.iter().zip(names.chosen) {
            if !witness.squares(set, &names).has(square) {
                let fact = Fact { is_after_move: true, ..witness.membership(set, square, &names) };
                return Err(fact.refuses(Stage::WrongSquare, &label.name));
            }
        }
        let mut draft = ordinary.clone();
        self.choose(&mut draft, choice, way);
        let after = self.after(&draft);
        let witness = Witness::new(&after, label);
        if let Some(leaving) = written.leaving.as_ref().filter(|leaving| !witness.holds(leaving, &draft.names)) {
            return Err(witness
                .condition(leaving, &draft.names)
                .afterwards("after the choice")
                .refuses(Stage::UnlawfulChoice, &label.name));
        }
        let promotion = &self.side(self.turn).promotion;
        let must_promote = promotion.applies_to(way)
            && way.promotion().is_none()
            && promotion.is_forced(way.piece(), way.to())
            && self.leaves_piece_to_promote(way.ordinary());
        if must_promote && (self.is_unpromoted(&draft, way) || !self.is_unpromoted(ordinary, way)) {
            let name = self.rules.spelling.name(way.piece());
            let words = format!("the {name} on {} must promote, since the choice does not take it away", way.to());
            return Err(Fact::new(words, [way.to()]).refuses(Stage::UnlawfulChoice, "promotion"));
        }
        self.be_lawful(way, &self.play(way), Stage::UnlawfulChoice)
    }
}

fn not_on_offer(choice: &Choice) -> Fact {
    Fact::new(format!("`{}` is not on offer", choice.label.name), [])
}

pub(super) fn without_attacks(set: &Set) -> Set {
    let Set::Filtered(base, filters) = set else { return set.clone() };
    let kept = filters.iter().filter(|filter| !matches!(filter.relation, Relation::AttackedBy | Relation::SeenBy));
    Set::Filtered(base.clone(), kept.cloned().collect())
}
