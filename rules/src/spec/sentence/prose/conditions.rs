//! Conditions and numbers as English.

use super::super::syntax::{Comparison, Condition, Counter, Number, Role, Set, Side};
use super::Teller;
use super::sets::Amount;

/// Each comparison, and its denial.
const COMPARISONS: [[&str; 2]; 5] = [
    ["", "not "],
    ["less than ", "at least "],
    ["more than ", "at most "],
    ["at most ", "more than "],
    ["at least ", "less than "],
];

impl Counter {
    pub(super) fn in_words(&self) -> String {
        format!("{} “{}” counter", self.side.owner(), self.name)
    }
}

impl Teller {
    pub(super) fn condition(self, condition: &Condition) -> String {
        self.stated(condition, true)
    }

    /// The condition, or its denial unless `is_so`.
    fn stated(self, condition: &Condition, is_so: bool) -> String {
        let not = if is_so { "" } else { "not " };
        let (is, are) = (self.tense("is", "was"), self.tense("are", "were"));
        let side_is = |side: &Side| side.either(format!("you {are}"), format!("your opponent {is}"));
        let some =
            |set| if is_so { self.things(set, Amount::Any) } else { format!("no {}", self.things(set, Amount::None)) };
        match condition {
            Condition::Not(inner) => self.stated(inner, !is_so),
            Condition::And(parts) => self.joined(parts, is_so, is_so),
            Condition::Or(parts) => self.joined(parts, is_so, !is_so),
            Condition::Has(side, set) => {
                let has = side
                    .either(self.tense("you have", "you had"), self.tense("your opponent has", "your opponent had"));
                let piece = if is_so { "a piece" } else { "no piece" };
                if set.is_of_pieces() && !set.is_proper() {
                    format!("{has} {}", some(set))
                } else {
                    format!("{has} {piece} that {is} {}", self.predicate(set))
                }
            }
            Condition::Exists(Set::Named(Role::Victim)) => {
                format!("the move {is} {} capture", if is_so { "a" } else { "no" })
            }
            Condition::Exists(set) => format!("there {is} {}", some(set)),
            Condition::Meets(subject, predicate) if subject.is_proper() => {
                format!("{} {is} {not}{}", self.things(subject, Amount::Any), self.predicate(predicate))
            }
            Condition::Meets(subject, predicate) => format!("{} {is} {}", some(subject), self.predicate(predicate)),
            Condition::Within(all, predicate) => {
                let (all, predicate) = (self.things(all, Amount::All), self.predicate(predicate));
                format!("{} {are} {not}all {predicate}", all.strip_prefix("all ").unwrap_or(&all))
            }
            Condition::InCheck(side) => format!("{} {not}in check", side_is(side)),
            Condition::White(side) => format!("{} {}", side_is(side), if is_so { "White" } else { "Black" }),
            Condition::ToMove(side) => format!("it {is} {not}{} turn", side.owner()),
            Condition::CanPlay { side, pattern, leaving } => {
                let can = if is_so { self.tense("can", "could") } else { self.tense("cannot", "could not") };
                let after = leaving.as_ref().map(|leaving| format!(" (after which {})", self.condition(leaving)));
                format!(
                    "{} {can} {}{}",
                    side.either("you", "your opponent"),
                    self.deed(pattern),
                    after.unwrap_or_default()
                )
            }
            Condition::Compare(Number::Step, Comparison::Equal, Number::Digits(1)) => {
                format!("it {is} {not}the first move of the turn")
            }
            Condition::Compare(left, comparison, right) => {
                let relation = COMPARISONS[*comparison as usize][usize::from(!is_so)];
                format!("{} {is} {relation}{}", self.number(left), self.number(right))
            }
        }
    }

    /// The parts, or their denials unless `are_so`, of which all or one must hold. Lists within it are in brackets.
    fn joined(self, parts: &[Condition], are_so: bool, needs_all: bool) -> String {
        let part = |part: &Condition| {
            let mut core = part;
            while let Condition::Not(inner) = core {
                core = inner;
            }
            let words = self.stated(part, are_so);
            if matches!(core, Condition::And(_) | Condition::Or(_)) { format!("({words})") } else { words }
        };
        Vec::from_iter(parts.iter().map(part)).join(if needs_all { " and " } else { " or " })
    }

    pub(super) fn number(self, number: &Number) -> String {
        let count = |set: &Set| {
            let things = self.things(set, Amount::All);
            format!("the number of {}", things.strip_prefix("all ").unwrap_or(&things))
        };
        match number {
            Number::Digits(digits) => digits.to_string(),
            Number::Count(set) => count(set),
            Number::InHand(side, kinds) => {
                format!(
                    "{} in {} hand",
                    count(&Set::Pieces { side: None, unmoved: false, kinds: kinds.clone() }),
                    side.owner()
                )
            }
            Number::Counter(counter) => counter.in_words(),
            Number::MoveNumber => "the move number".into(),
            Number::Step => "the number of the move within the turn".into(),
            Number::Sum(added, subtracted) => {
                let sum = Vec::from_iter(added.iter().map(|term| self.number(term))).join(" plus ");
                subtracted.iter().fold(sum, |text, term| format!("{text} minus {}", self.number(term)))
            }
        }
    }

    fn tense(self, present: &'static str, past: &'static str) -> &'static str {
        if self.is_past { past } else { present }
    }
}
