//! Conditions and numbers.

use super::super::syntax::{Comparison, Condition, Counter, Filter, Number, Relation, Role, Set, Side};
use super::{Context, Expected, Parsed, Parser};

const LARGEST_NUMBER: u32 = 1_000_000;

/// The ways to say how many pieces a side has.
const AMOUNTS: [(&str, Comparison); 5] = [
    ("at least", Comparison::AtLeast),
    ("at most", Comparison::AtMost),
    ("exactly", Comparison::Equal),
    ("more than", Comparison::Greater),
    ("fewer than", Comparison::Less),
];

const COMPARISONS: [(&str, Comparison); 5] = [
    ("=", Comparison::Equal),
    ("<", Comparison::Less),
    (">", Comparison::Greater),
    ("<=", Comparison::AtMost),
    (">=", Comparison::AtLeast),
];

impl Parser<'_> {
    pub(super) fn condition(&mut self) -> Parsed<Condition> {
        let joined = |join: fn(Vec<Condition>) -> Condition, parts: Vec<Condition>| {
            <[Condition; 1]>::try_from(parts).map_or_else(join, |[single]| single)
        };
        let conjunction = |parser: &mut Self| Ok(joined(Condition::And, parser.separated("and", Self::test)?));
        Ok(joined(Condition::Or, self.separated("or", conjunction)?))
    }

    fn test(&mut self) -> Parsed<Condition> {
        if self.eat("not") {
            return self.nested(Self::test).map(Condition::negated);
        }
        if self.eat("(") {
            let condition = self.nested(Self::condition)?;
            return self.expect(")").map(|()| condition);
        }
        let holders = [("I have", Some(Side::Mine)), ("enemy has", Some(Side::Enemy)), ("there is", None)];
        if let Some(holder) = self.eat_any(&holders) {
            return self.possession(holder);
        }
        if let Some(side) = self.eat_any(&[("I am", Side::Mine), ("enemy is", Side::Enemy)]) {
            return self.state(side);
        }
        let askers = [
            ("I can", (Side::Mine, true)),
            ("I cannot", (Side::Mine, false)),
            ("enemy can", (Side::Enemy, true)),
            ("enemy cannot", (Side::Enemy, false)),
        ];
        if let Some((side, can)) = self.eat_any(&askers) {
            return Ok(holding(can, self.can_play(side)?));
        }
        if self.eat("all") {
            let all = self.set()?;
            return Ok(Condition::Within(all, self.then("is", Self::predicate)?));
        }
        match self.first_term()? {
            Some(first) => self.comparison(first),
            None => self.meeting(),
        }
    }

    /// What follows `I have`, `enemy has`, or without a `holder`, `there is`.
    fn possession(&mut self, holder: Option<Side>) -> Parsed<Condition> {
        if let Some(comparison) = self.amount() {
            let (amount, set) = (self.require(Self::digits)?, self.set()?);
            let count = self.in_hand(holder, &set)?.unwrap_or_else(|| Number::Count(owned(holder, set)));
            return Ok(Condition::Compare(count, comparison, amount));
        }
        if let Ok(amount) = self.peek(0).parse::<u32>() {
            let help = format!("write `at least {amount}`, `at most {amount}` or `exactly {amount}`");
            return Err(self.mistake(self.next, "has a bare number, which could mean three things", help));
        }
        let (has, set) = (!self.eat("no"), self.set()?);
        if let Some(count) = self.in_hand(holder, &set)? {
            return Ok(Condition::Compare(
                count,
                if has { Comparison::Greater } else { Comparison::Equal },
                Number::Digits(0),
            ));
        }
        Ok(holding(has, if let Some(side) = holder { Condition::Has(side, set) } else { Condition::Exists(set) }))
    }

    /// How many such `pieces` a hand has, if `in hand` comes next.
    fn in_hand(&mut self, holder: Option<Side>, pieces: &Set) -> Parsed<Option<Number>> {
        let held = self.hand("in").map(|owner| self.held(pieces.clone(), owner.or(holder))).transpose()?;
        Ok(held.map(|(side, kinds)| Number::InHand(side, kinds)))
    }

    /// A name comes first, since not every word of an amount is reserved.
    fn amount(&mut self) -> Option<Comparison> {
        if self.is_name(self.peek(0)) { None } else { self.eat_any(&AMOUNTS) }
    }

    /// What follows `I am` or `enemy is`.
    fn state(&mut self, side: Side) -> Parsed<Condition> {
        let is_so = !self.eat("not");
        Ok(if self.eat("in check") {
            holding(is_so, Condition::InCheck(side))
        } else if self.eat("to move") {
            holding(is_so, Condition::ToMove(side))
        } else {
            let is_white = self.require(|parser| Ok(parser.eat_any(&[("white", true), ("black", false)])))?;
            holding(is_so == is_white, Condition::White(side))
        })
    }

    fn can_play(&mut self, side: Side) -> Parsed<Condition> {
        if self.context.is_in_can_play {
            let help = "a sentence looks one move ahead at most";
            return Err(self.mistake(self.next - 1, "has a `can play` inside another", help));
        }
        self.expect("play")?;
        self.within(Context { is_in_can_play: true, ..self.context }, |parser| {
            let (pattern, leaving) = (parser.pattern()?, parser.after("leaving", Self::condition)?);
            Ok(Condition::CanPlay { side, pattern: Box::new(pattern), leaving: leaving.map(Box::new) })
        })
    }

    /// `X is Y`, which may start with `any of`.
    fn meeting(&mut self) -> Parsed<Condition> {
        self.eat_alias("any of");
        let (start, subject) = (self.next, self.set()?);
        self.expect("is")?;
        if subject == Set::Named(Role::Victim) && !self.context.is_before_move {
            let help =
                "by then the victim has gone; ask before the move, with `if the victim is …` or `a capture of …`";
            return Err(self.mistake(start, "asks what the `victim` is after the move", help));
        }
        let is_so = !self.eat("not");
        Ok(holding(is_so, Condition::Meets(subject, self.predicate()?)))
    }

    /// What follows `is`: a set, or filters on the whole board.
    fn predicate(&mut self) -> Parsed<Set> {
        match self.filtered(Set::All)? {
            Set::All => self.set(),
            filtered => Ok(filtered),
        }
    }

    fn comparison(&mut self, first: Number) -> Parsed<Condition> {
        let left = self.sum_from(first)?;
        let (is_so, comparison) = match self.eat_any(&COMPARISONS) {
            Some(comparison) => (true, comparison),
            None if self.eat_alias("is") => (!self.eat("not"), self.amount().unwrap_or(Comparison::Equal)),
            None => self.expect("!=").map(|()| (false, Comparison::Equal))?,
        };
        Ok(holding(is_so, Condition::Compare(left, comparison, self.number()?)))
    }

    pub(super) fn number(&mut self) -> Parsed<Number> {
        let first = self.require(Self::first_term)?;
        self.sum_from(first)
    }

    fn sum_from(&mut self, first: Number) -> Parsed<Number> {
        let (mut added, mut subtracted) = (vec![first], Vec::new());
        while let Some(is_added) = self.eat_any(&[("+", true), ("-", false)]) {
            let term = self.require(Self::first_term)?;
            (if is_added { &mut added } else { &mut subtracted }).push(term);
        }
        Ok(if added.len() + subtracted.len() == 1 { added.remove(0) } else { Number::Sum(added, subtracted) })
    }

    /// A number without its `+` and `-`, if one comes next.
    fn first_term(&mut self) -> Parsed<Option<Number>> {
        if let Some(digits) = self.digits()? {
            return Ok(Some(digits));
        }
        if self.eat("count") {
            let set = self.then("(", Self::set)?;
            let count = self.in_hand(None, &set)?.unwrap_or(Number::Count(set));
            return self.expect(")").map(|()| Some(count));
        }
        if let Some(is_step) = self.eat_any(&[("move number", false), ("step", true)]) {
            return Ok(Some(if is_step { Number::Step } else { Number::MoveNumber }));
        }
        let start = self.next;
        let counter =
            self.side().and_then(|side| Some(Counter { side, name: self.eat_name(&self.vocabulary.counters)? }));
        if counter.is_none() {
            self.next = start;
        }
        Ok(counter.map(Number::Counter))
    }

    fn digits(&mut self) -> Parsed<Option<Number>> {
        let word = self.peek(0);
        if word.is_empty() || !word.bytes().all(|byte| byte.is_ascii_digit()) {
            self.note(0, Expected::Class("a number"));
            return Ok(None);
        }
        let Some(number) = word.parse().ok().filter(|&number| number <= LARGEST_NUMBER) else {
            return Err(self.mistake(self.next, "has too large a number", format!("the largest is {LARGEST_NUMBER}")));
        };
        self.next += 1;
        Ok(Some(Number::Digits(number)))
    }
}

fn holding(is_so: bool, condition: Condition) -> Condition {
    if is_so { condition } else { condition.negated() }
}

/// The pieces of `holder` in a set.
fn owned(holder: Option<Side>, set: Set) -> Set {
    match set {
        Set::Pieces { side: None, unmoved, kinds } => Set::Pieces { side: holder, unmoved, kinds },
        _ if holder.is_none() => set,
        _ => {
            let pieces = Set::Pieces { side: holder, unmoved: false, kinds: None };
            Set::Filtered(Box::new(pieces), vec![Filter { relation: Relation::On, negated: false, operand: set }])
        }
    }
}
