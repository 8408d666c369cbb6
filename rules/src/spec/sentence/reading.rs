//! A syntax tree as text again, with its grouping made plain. The text is a sentence of the same meaning.

use super::syntax::{
    Action, Choice, Clause, Comparison, Condition, Counter, Effect, Ending, Filter, Kind, Mark, MoveSort, Moves,
    Number, Pattern, Relation, Set, Side, Tree, Trigger, Verb,
};

/// Words the parts of one sentence.
#[derive(Clone, Copy, Debug)]
pub struct Reader<'a> {
    /// What to call the kind of the `for each`.
    pub each: &'a str,
    /// Whether to say it as the other side would.
    pub is_turned: bool,
}

impl Tree {
    pub fn reader(&self) -> Reader<'_> {
        Reader { each: self.for_each.as_ref().map_or("", |(name, _)| name), is_turned: false }
    }

    pub fn reading(&self) -> String {
        self.preamble() + &self.reader().clause(&self.clause)
    }

    /// Its `for each`, or nothing.
    pub fn preamble(&self) -> String {
        let words = |(name, kinds): &(String, Vec<_>)| {
            format!("for each {name} in {}: ", joined(kinds, "/", ToString::to_string))
        };
        self.for_each.as_ref().map(words).unwrap_or_default()
    }
}

impl Reader<'_> {
    pub fn clause(self, clause: &Clause) -> String {
        let provided = |word, condition| self.introduced(word, condition);
        match clause {
            Clause::Can { pieces, verb, moves, only, condition } => {
                let moves = match moves {
                    Moves::Betza(text) => text.clone(),
                    Moves::Kind(kind) => format!("a {}", self.kind(*kind)),
                };
                let only = if *only { "only " } else { "" };
                format!("{} can {only}{} as {moves}{}", self.grouped(pieces), verb.words(), provided("if", condition))
            }
            Clause::PassThrough { pieces, squares, condition } => {
                let [pieces, squares] = [pieces, squares].map(|set| self.grouped(set));
                format!("{pieces} can pass through {squares}{}", provided("if", condition))
            }
            Clause::Cannot { pieces, verb, squares, condition } => {
                let squares = self.introduced_set(if *verb == Verb::Capture { " " } else { " to " }, squares);
                format!("{} cannot {}{squares}{}", self.grouped(pieces), verb.words(), provided("if", condition))
            }
            Clause::Immune { pieces, by, condition } => {
                let by = self.introduced_set(" by ", by);
                format!("{} cannot be captured{by}{}", self.grouped(pieces), provided("if", condition))
            }
            Clause::Forbid { trigger, leaving } => {
                format!("forbid {}{}", self.trigger(trigger), provided("leaving", leaving))
            }
            Clause::After { trigger, proviso, action } => {
                let action = match action {
                    Action::Effects(effects) => self.effects(effects),
                    Action::Choice(choice) => self.choice(choice),
                };
                format!("after {}{}: {action}", self.trigger(trigger), provided("where", proviso))
            }
            Clause::Instead { condition, choice } => {
                format!("instead of moving{}: {}", provided("if", condition), self.choice(choice))
            }
            Clause::Again { trigger, proviso, optional } => {
                let may = if *optional { "may " } else { "" };
                format!("after {}{}: {may}move again", self.trigger(trigger), provided("where", proviso))
            }
            Clause::End { ending, condition } => format!("{} if {}", self.ending(*ending), self.condition(condition)),
        }
    }

    fn introduced(self, word: &str, condition: &Option<Condition>) -> String {
        condition.as_ref().map(|condition| format!(" {word} {}", self.condition(condition))).unwrap_or_default()
    }

    fn introduced_set(self, words: &str, set: &Option<Set>) -> String {
        set.as_ref().map(|set| format!("{words}{}", self.grouped(set))).unwrap_or_default()
    }

    fn trigger(self, trigger: &Trigger) -> String {
        self.pattern(&trigger.pattern) + &self.introduced("if", &trigger.condition)
    }

    pub fn pattern(self, Pattern { sort, of, by, from, to }: &Pattern) -> String {
        let by_word = if *sort == MoveSort::Drop { " of " } else { " by " };
        let sort = match sort {
            MoveSort::Any => "any move",
            MoveSort::Quiet => "a quiet move",
            MoveSort::Capture => "a capture",
            MoveSort::Promotion => "a promotion",
            MoveSort::Castling => "castling",
            MoveSort::EnPassant => "en passant",
            MoveSort::Drop => "a drop",
        };
        let parts = [(" of ", of), (" from ", from), (" to ", to), (by_word, by)];
        parts.into_iter().fold(sort.into(), |text, (word, set)| text + &self.introduced_set(word, set))
    }

    fn choice(self, Choice { must, names, effects, leaving }: &Choice) -> String {
        let names = match joined(names, ", ", |(name, set)| format!("{name} in {}", self.grouped(set))) {
            none if none.is_empty() => none,
            names => format!("choose {names}: "),
        };
        let verb = if *must { "must" } else { "may" };
        format!("{verb} {names}{}{}", self.effects(effects), self.introduced("leaving", leaving))
    }

    fn effects(self, effects: &[Effect]) -> String {
        joined(effects, ", ", |effect| self.effect(effect))
    }

    pub fn effect(self, effect: &Effect) -> String {
        let set = |set| self.grouped(set);
        match effect {
            Effect::Remove(pieces) => format!("remove {}", set(pieces)),
            Effect::Turn(pieces, kind) => format!("turn {} into a {}", set(pieces), self.kind(*kind)),
            Effect::Convert(pieces) => format!("convert {}", set(pieces)),
            Effect::Put(side, kind, squares) => {
                format!("put {} {} on {}", self.owner(*side), self.kind(*kind), set(squares))
            }
            Effect::Move(from, to) => format!("move {} to {}", set(from), set(to)),
            Effect::Swap(first, second) => format!("swap {} and {}", set(first), set(second)),
            Effect::Drop(kind, square) => format!("drop a {} on {}", self.kind(*kind), set(square)),
            Effect::PutInHand(side, kind) => format!("put a {} in {} hand", self.kind(*kind), self.owner(*side)),
            Effect::RemoveFromHand(side, kind) => {
                format!("remove a {} from {} hand", self.kind(*kind), self.owner(*side))
            }
            Effect::Nothing => "do nothing".into(),
            Effect::Mark(squares, mark) => format!("mark {} as {}", set(squares), self.mark(mark)),
            Effect::Unmark(squares, mark) => format!("unmark {} as {}", set(squares), self.mark(mark)),
            Effect::Clear(mark) => format!("clear {}", self.mark(mark)),
            Effect::Add(number, counter) => format!("add {} to {}", self.number(number), self.counter(counter)),
            Effect::Subtract(number, counter) => {
                format!("subtract {} from {}", self.number(number), self.counter(counter))
            }
            Effect::Assign(counter, number) => format!("set {} to {}", self.counter(counter), self.number(number)),
            Effect::MoveAgain => "move again".into(),
            Effect::End(ending) => self.ending(*ending).into(),
        }
    }

    pub fn condition(self, condition: &Condition) -> String {
        let part = |part: &Condition| match part {
            Condition::And(_) | Condition::Or(_) => format!("({})", self.condition(part)),
            _ => self.condition(part),
        };
        match condition {
            Condition::And(parts) => joined(parts, " and ", part),
            Condition::Or(parts) => joined(parts, " or ", part),
            Condition::Not(inner) => {
                self.test(inner, false).unwrap_or_else(|| format!("not ({})", self.condition(inner)))
            }
            _ => self.test(condition, true).unwrap_or_default(),
        }
    }

    /// A test, or its denial unless `is_so`. `None` for what has no such wording.
    fn test(self, test: &Condition, is_so: bool) -> Option<String> {
        let (not, no) = if is_so { ("", "") } else { ("not ", "no ") };
        let is = |side: &Side| self.whose(*side, "I am", "enemy is");
        Some(match test {
            Condition::Has(side, set) => {
                format!("{} {no}{}", self.whose(*side, "I have", "enemy has"), self.grouped(set))
            }
            Condition::Exists(set) => format!("there is {no}{}", self.grouped(set)),
            Condition::Meets(subject, predicate) if subject.is_proper() => {
                format!("{} is {not}{}", self.set(subject), self.predicate(predicate))
            }
            Condition::Meets(subject, predicate) if is_so => {
                format!("any of {} is {}", self.grouped(subject), self.predicate(predicate))
            }
            Condition::Within(all, predicate) if is_so => {
                format!("all {} are {}", self.grouped(all), self.predicate(predicate))
            }
            Condition::InCheck(side) => format!("{} {not}in check", is(side)),
            Condition::White(side) => format!("{} {not}white", is(side)),
            Condition::ToMove(side) => format!("{} {not}to move", is(side)),
            Condition::CanPlay { side, pattern, leaving } => {
                let (who, can) = (self.whose(*side, "I", "enemy"), if is_so { "can" } else { "cannot" });
                format!(
                    "({who} {can} play {}{})",
                    self.pattern(pattern),
                    self.introduced("leaving", &leaving.as_deref().cloned())
                )
            }
            Condition::Compare(left, comparison, right) if is_so || *comparison == Comparison::Equal => {
                let sign = if is_so { ["=", "<", ">", "<=", ">="][*comparison as usize] } else { "!=" };
                format!("{} {sign} {}", self.number(left), self.number(right))
            }
            _ => return None,
        })
    }

    fn predicate(self, set: &Set) -> String {
        match set {
            Set::Filtered(base, filters) if **base == Set::All && filters.len() == 1 && !filters[0].negated => {
                self.filter(&filters[0])
            }
            _ => self.grouped(set),
        }
    }

    pub fn number(self, number: &Number) -> String {
        match number {
            Number::Digits(digits) => digits.to_string(),
            Number::Count(set) => format!("count({})", self.set(set)),
            Number::InHand(side, kinds) => {
                let pieces = self.set(&Set::Pieces { side: None, unmoved: false, kinds: kinds.clone() });
                format!("count({pieces} in {} hand)", self.owner(*side))
            }
            Number::Counter(counter) => self.counter(counter),
            Number::MoveNumber => "move number".into(),
            Number::Step => "step".into(),
            Number::Sum(added, subtracted) => {
                let sum = joined(added, " + ", |term| self.number(term));
                subtracted.iter().fold(sum, |text, term| format!("{text} - {}", self.number(term)))
            }
        }
    }

    /// In brackets, unless it has no set inside it.
    pub fn grouped(self, set: &Set) -> String {
        let is_simple = super::Part::Set(set).parts().is_empty();
        if is_simple { self.set(set) } else { format!("({})", self.set(set)) }
    }

    pub fn set(self, set: &Set) -> String {
        match set {
            Set::Pieces { side, unmoved, kinds } => {
                let kinds = kinds.as_ref().map_or("piece".into(), |kinds| joined(kinds, "/", |&kind| self.kind(kind)));
                let words = [side.map(|side| self.owner(side)), unmoved.then_some("unmoved"), Some(&kinds)];
                Vec::from_iter(words.into_iter().flatten()).join(" ")
            }
            Set::Square(side, square) => format!("{} {square}", self.whose(*side, "my", "their")),
            Set::Ranks(side, first, last) if first == last => {
                format!("{} rank {first}", self.whose(*side, "my", "their"))
            }
            Set::Ranks(side, first, last) => format!("{} rank {first}-{last}", self.whose(*side, "my", "their")),
            Set::Mark(mark) => self.mark(mark),
            Set::Zone(side, name) => format!("{}{name}", self.whose(*side, "", "their ")),
            Set::Gates => "gates".into(),
            Set::All => "squares".into(),
            Set::Empty => "empty squares".into(),
            Set::Light => "light squares".into(),
            Set::Dark => "dark squares".into(),
            Set::Files(first, last) if first == last => format!("file {first}"),
            Set::Files(first, last) => format!("file {first}-{last}"),
            Set::Named(role) => format!("the {}", ["mover", "victim", "origin", "target"][*role as usize]),
            Set::Chosen(name) => name.clone(),
            Set::Reach(moves, from) => format!("{moves} from {}", self.grouped(from)),
            Set::Home(side, kind, from) => {
                format!("the home of {} {} from {}", self.owner(*side), self.kind(*kind), self.grouped(from))
            }
            Set::FileOf(inner) => format!("the file of {}", self.grouped(inner)),
            Set::RankOf(inner) => format!("the rank of {}", self.grouped(inner)),
            Set::ColourOf(inner) => format!("the colour of {}", self.grouped(inner)),
            Set::Between(first, second) => format!("between {} and {}", self.grouped(first), self.grouped(second)),
            Set::Union(parts) => self.union(parts),
            Set::Shifted { set, from, to } => {
                format!("{} shifted from {} to {}", self.grouped(set), self.grouped(from), self.grouped(to))
            }
            Set::Filtered(base, filters) => {
                let (first, rest) = filters.split_first().expect("the parser gives at least one filter");
                let text = format!("{} {}", self.grouped(base), self.filter(first));
                rest.iter().fold(text, |text, filter| format!("({text}) {}", self.filter(filter)))
            }
        }
    }

    /// A part that would otherwise join the list before it gets brackets.
    fn union(self, parts: &[Set]) -> String {
        joined(parts, "/", |part| match part {
            Set::Pieces { side: None, .. } | Set::Mark(_) | Set::Zone(..) | Set::Chosen(_) => {
                format!("({})", self.set(part))
            }
            _ => self.grouped(part),
        })
    }

    pub fn filter(self, Filter { relation, negated, operand }: &Filter) -> String {
        let words = match (relation, negated) {
            (Relation::On, false) => "on",
            (Relation::On, true) => "except",
            (Relation::NextTo, false) => "next to",
            (Relation::NextTo, true) => "not next to",
            (Relation::AttackedBy, false) => "attacked by",
            (Relation::AttackedBy, true) => "not attacked by",
            (Relation::SeenBy, false) => "seen by",
            (Relation::SeenBy, true) => "not seen by",
        };
        format!("{words} {}", self.grouped(operand))
    }

    fn whose(self, side: Side, mine: &'static str, theirs: &'static str) -> &'static str {
        if (side == Side::Mine) == self.is_turned { theirs } else { mine }
    }

    fn owner(self, side: Side) -> &'static str {
        self.whose(side, "my", "enemy")
    }

    fn ending(self, ending: Ending) -> &'static str {
        match ending {
            Ending::Win => self.whose(Side::Mine, "win", "lose"),
            Ending::Lose => self.whose(Side::Mine, "lose", "win"),
            Ending::Draw => "draw",
        }
    }

    fn mark(self, Mark { side, name }: &Mark) -> String {
        format!("{}{name}", self.whose(*side, "", "their "))
    }

    fn counter(self, Counter { side, name }: &Counter) -> String {
        format!("{} {name}", self.owner(*side))
    }

    fn kind(self, kind: Kind) -> String {
        if let Kind::Fixed(name) = kind { name.to_string() } else { self.each.into() }
    }
}

fn joined<T>(items: &[T], separator: &str, words: impl Fn(&T) -> String) -> String {
    Vec::from_iter(items.iter().map(words)).join(separator)
}

impl Verb {
    fn words(self) -> &'static str {
        ["move", "move quietly", "capture"][self as usize]
    }
}
