//! Visiting every part of a syntax tree.

use super::syntax::{Action, Choice, Clause, Condition, Effect, Number, Pattern, Set, Trigger};

/// Any part of a clause.
#[derive(Clone, Copy, Debug)]
pub enum Part<'a> {
    Clause(&'a Clause),
    Effect(&'a Effect),
    Condition(&'a Condition),
    Set(&'a Set),
    Number(&'a Number),
}

impl<'a> Part<'a> {
    /// This part and all that it holds, each before its own parts, in the order in which they are written.
    pub fn walk(self) -> impl Iterator<Item = Self> {
        let mut stack = vec![self];
        std::iter::from_fn(move || {
            let part = stack.pop()?;
            stack.extend(part.parts().into_iter().rev());
            Some(part)
        })
    }

    /// The parts that it holds directly.
    pub fn parts(self) -> Vec<Self> {
        match self {
            Self::Clause(clause) => of_clause(clause),
            Self::Effect(effect) => of_effect(effect),
            Self::Condition(condition) => of_condition(condition),
            Self::Set(set) => of_set(set),
            Self::Number(Number::Count(set)) => sets([set]),
            Self::Number(Number::Sum(added, subtracted)) => added.iter().chain(subtracted).map(Self::Number).collect(),
            Self::Number(_) => Vec::new(),
        }
    }
}

fn sets<'a>(sets: impl IntoIterator<Item = &'a Set>) -> Vec<Part<'a>> {
    sets.into_iter().map(Part::Set).collect()
}

fn conditions<'a>(conditions: impl IntoIterator<Item = &'a Condition>) -> Vec<Part<'a>> {
    conditions.into_iter().map(Part::Condition).collect()
}

fn of_clause(clause: &Clause) -> Vec<Part<'_>> {
    match clause {
        Clause::Can { pieces, condition, .. } => [sets([pieces]), conditions(condition)].concat(),
        Clause::PassThrough { pieces, squares, condition } => [sets([pieces, squares]), conditions(condition)].concat(),
        Clause::Cannot { pieces, squares: others, condition, .. }
        | Clause::Immune { pieces, by: others, condition } => {
            [sets([pieces]), sets(others), conditions(condition)].concat()
        }
        Clause::Forbid { trigger, leaving: last } | Clause::Again { trigger, proviso: last, .. } => {
            [of_trigger(trigger), conditions(last)].concat()
        }
        Clause::After { trigger, proviso, action } => {
            let action = match action {
                Action::Effects(effects) => effects.iter().map(Part::Effect).collect(),
                Action::Choice(choice) => of_choice(choice),
            };
            [of_trigger(trigger), conditions(proviso), action].concat()
        }
        Clause::Instead { condition, choice } => [conditions(condition), of_choice(choice)].concat(),
        Clause::End { condition, .. } => conditions([condition]),
    }
}

fn of_trigger(trigger: &Trigger) -> Vec<Part<'_>> {
    [of_pattern(&trigger.pattern), conditions(&trigger.condition)].concat()
}

fn of_pattern(Pattern { of, by, from, to, .. }: &Pattern) -> Vec<Part<'_>> {
    sets([of, by, from, to].into_iter().flatten())
}

fn of_choice(Choice { names, effects, leaving, .. }: &Choice) -> Vec<Part<'_>> {
    [sets(names.iter().map(|(_, set)| set)), effects.iter().map(Part::Effect).collect(), conditions(leaving)].concat()
}

fn of_effect(effect: &Effect) -> Vec<Part<'_>> {
    match effect {
        Effect::Remove(set)
        | Effect::Turn(set, _)
        | Effect::Convert(set)
        | Effect::Put(_, _, set)
        | Effect::Drop(_, set)
        | Effect::Mark(set, _)
        | Effect::Unmark(set, _) => sets([set]),
        Effect::Move(first, second) | Effect::Swap(first, second) => sets([first, second]),
        Effect::Add(number, _) | Effect::Subtract(number, _) | Effect::Assign(_, number) => vec![Part::Number(number)],
        Effect::PutInHand(..)
        | Effect::RemoveFromHand(..)
        | Effect::Nothing
        | Effect::Clear(_)
        | Effect::MoveAgain
        | Effect::End(_) => Vec::new(),
    }
}

fn of_condition(condition: &Condition) -> Vec<Part<'_>> {
    match condition {
        Condition::Not(inner) => conditions([&**inner]),
        Condition::And(parts) | Condition::Or(parts) => conditions(parts),
        Condition::Has(_, set) | Condition::Exists(set) => sets([set]),
        Condition::Meets(first, second) | Condition::Within(first, second) => sets([first, second]),
        Condition::CanPlay { pattern, leaving, .. } => [of_pattern(pattern), conditions(leaving.as_deref())].concat(),
        Condition::Compare(left, _, right) => vec![Part::Number(left), Part::Number(right)],
        Condition::InCheck(_) | Condition::White(_) | Condition::ToMove(_) => Vec::new(),
    }
}

fn of_set(set: &Set) -> Vec<Part<'_>> {
    match set {
        Set::Reach(_, inner)
        | Set::Home(.., inner)
        | Set::FileOf(inner)
        | Set::RankOf(inner)
        | Set::ColourOf(inner) => sets([&**inner]),
        Set::Between(first, second) => sets([&**first, second]),
        Set::Union(parts) => sets(parts),
        Set::Shifted { set, from, to } => sets([&**set, from, to]),
        Set::Filtered(base, filters) => sets([&**base].into_iter().chain(filters.iter().map(|filter| &filter.operand))),
        _ => Vec::new(),
    }
}
