//! A syntax tree as everyday English, for a reader who does not know the language. "You" are the side that has the
//! sentence.

mod conditions;
mod sets;

use self::sets::Amount::{All, Any};
use super::syntax::{
    Action, Choice, Clause, Condition, Effect, Ending, Kind, MoveSort, Moves, Pattern, Set, Side, Tree, Trigger, Verb,
};
use crate::board::betza::{self, Term};
use crate::board::{KindName, Size};
use crate::spelling::{any_of, list};

#[derive(Clone, Copy)]
struct Teller {
    size: Size,
    /// The kind that stands for those of a `for each`.
    each: Option<KindName>,
    /// Whether it tells how things stood before the move.
    is_past: bool,
}

impl Tree {
    /// A `for each` is told of one kind, and then names the others.
    pub(crate) fn prose(&self, size: Size) -> String {
        let kinds = self.for_each.as_ref().map_or(&[][..], |(_, kinds)| kinds);
        let fixed_words = self.reader().clause(&self.clause);
        let each = kinds.iter().find(|kind| !fixed_words.contains(&kind.to_string())).or(kinds.first()).copied();
        let mut text = Teller { size, each, is_past: false }.clause(&self.clause);
        text[..1].make_ascii_uppercase();
        let others = Vec::from_iter(kinds.iter().filter(|&&kind| Some(kind) != each));
        match each.filter(|_| !others.is_empty()) {
            Some(each) => format!("{text}. The same holds with {} in the place of the {each}.", any_of(&others)),
            None => text + ".",
        }
    }
}

impl Teller {
    fn clause(self, clause: &Clause) -> String {
        let provided = |condition| self.introduced(", if ", condition);
        match clause {
            Clause::Can { pieces, verb, moves, only, condition } => {
                let model = match moves {
                    Moves::Betza(text) => piece_with(text),
                    Moves::Kind(kind) => self.a_kind(*kind),
                };
                let (verb, also) = (verb_in_words(*verb, "and"), if *only { "only" } else { "also" });
                format!("{} can {also} {verb} like {model}{}", self.pieces_of(pieces, All), provided(condition))
            }
            Clause::PassThrough { pieces, squares, condition } => {
                let [pieces, squares] = [pieces, squares].map(|set| self.things(set, All));
                format!("{pieces} can pass through {squares}{}", provided(condition))
            }
            Clause::Cannot { pieces, verb, squares, condition } => {
                let deed = match (verb, squares) {
                    (Verb::Capture, Some(victims)) => format!("capture {}", self.pieces_of(victims, Any)),
                    (_, Some(targets)) => {
                        let manner = if *verb == Verb::Move { "" } else { " without capturing" };
                        format!("go{manner} to {}", self.things(targets, Any))
                    }
                    (_, None) => verb_in_words(*verb, "or"),
                };
                format!("{} cannot {deed}{}", self.pieces_of(pieces, All), provided(condition))
            }
            Clause::Immune { pieces, by, condition } => {
                format!(
                    "{} cannot be captured{}{}",
                    self.pieces_of(pieces, All),
                    self.agent(" by ", by),
                    provided(condition)
                )
            }
            Clause::Forbid { trigger: Trigger { pattern, condition }, leaving } => {
                let joint = if condition.is_some() { ", and after it " } else { " if after it " };
                let (before, after) = (self.introduced(" if ", condition), self.introduced(joint, leaving));
                format!("you may not {}{before}{after}", self.deed(pattern))
            }
            Clause::After { trigger, proviso, action } => {
                let action = match action {
                    Action::Effects(effects) => self.effects(effects),
                    Action::Choice(choice) => self.choice(choice),
                };
                format!("{}, {action}", self.occasion(trigger, proviso))
            }
            Clause::Instead { condition, choice } => {
                format!("instead of moving{}, {}", provided(condition), self.choice(choice))
            }
            Clause::Again { trigger, proviso, optional } => {
                format!("{}, you {}move again", self.occasion(trigger, proviso), if *optional { "may " } else { "" })
            }
            Clause::End { ending, condition } => format!("{} if {}", result(*ending), self.condition(condition)),
        }
    }

    fn occasion(self, Trigger { pattern, condition }: &Trigger, proviso: &Option<Condition>) -> String {
        let before = Self { is_past: true, ..self }.introduced(", if ", condition);
        let now = self.introduced(if condition.is_some() { ", and now " } else { ", if now " }, proviso);
        format!("after you {}{before}{now}", self.deed(pattern))
    }

    fn introduced(self, words: &str, condition: &Option<Condition>) -> String {
        condition.as_ref().map(|condition| format!("{words}{}", self.condition(condition))).unwrap_or_default()
    }

    fn part(self, words: &str, set: &Option<Set>) -> String {
        set.as_ref().map(|set| format!("{words}{}", self.things(set, Any))).unwrap_or_default()
    }

    fn agent(self, words: &str, set: &Option<Set>) -> String {
        set.as_ref().map(|set| format!("{words}{}", self.pieces_of(set, Any))).unwrap_or_default()
    }

    /// What follows "you" or "can".
    fn deed(self, Pattern { sort, of, by, from, to }: &Pattern) -> String {
        let object = |set: &Option<Set>| set.as_ref().map_or("a piece".into(), |set| self.pieces_of(set, Any));
        let deed = match sort {
            MoveSort::Any if by.is_none() => "make a move".into(),
            MoveSort::Any => format!("move {}", object(by)),
            MoveSort::Quiet => format!("move {} without capturing", object(by)),
            MoveSort::Capture => format!("capture {}{}", object(of), self.agent(" with ", by)),
            MoveSort::Promotion => format!("promote {}", object(by)),
            MoveSort::Castling => format!("castle{}", self.agent(" with ", by)),
            MoveSort::EnPassant => format!("capture en passant{}", self.agent(" with ", by)),
            MoveSort::Drop => format!("drop {}", object(by)),
        };
        let place = if *sort == MoveSort::Drop { " on " } else { " to " };
        format!("{deed}{}{}", self.part(" from ", from), self.part(place, to))
    }

    fn choice(self, Choice { must, names, effects, leaving }: &Choice) -> String {
        let named = |(name, set): &(String, Set)| format!("{} (call it “{name}”)", self.things(set, Any));
        let deeds = match (&names[..], &effects[..]) {
            ([], [Effect::Nothing]) => "pass".into(),
            ([], _) => self.effects(effects),
            _ => format!("choose {}. Then {}", list(names.iter().map(named), "and"), self.effects(effects)),
        };
        let result = self.introduced(". This is allowed only if afterwards ", leaving);
        format!("you {} {deeds}{result}", if *must { "must" } else { "may" })
    }

    fn effects(self, effects: &[Effect]) -> String {
        Vec::from_iter(effects.iter().map(|effect| self.effect(effect))).join(", then ")
    }

    fn effect(self, effect: &Effect) -> String {
        let all = |set| self.things(set, All);
        match effect {
            Effect::Remove(pieces) => format!("remove {}", self.occupants(pieces)),
            Effect::Turn(pieces, kind) => format!("turn {} into {}", self.occupants(pieces), self.a_kind(*kind)),
            Effect::Convert(pieces) => format!("change the colour of {}", self.occupants(pieces)),
            Effect::Put(side, kind, squares) => {
                let (kind, squares) = (self.kind(*kind), self.things(squares, Any));
                let piece = side.either(format!("a new {kind} of yours"), format!("a new enemy {kind}"));
                format!("put {piece} on {squares}, wherever that is empty")
            }
            Effect::Move(from, to) => format!("move {} to {}", self.occupants(from), self.things(to, Any)),
            Effect::Swap(first, second) => format!("swap {} with {}", self.occupants(first), self.occupants(second)),
            Effect::Drop(kind, square) => format!("drop {} from your hand on {}", self.a_kind(*kind), all(square)),
            Effect::PutInHand(side, kind) => format!("put {} in {} hand", self.a_kind(*kind), side.owner()),
            Effect::RemoveFromHand(side, kind) => format!("take {} out of {} hand", self.a_kind(*kind), side.owner()),
            Effect::Nothing => "do nothing".into(),
            Effect::Mark(squares, mark) => format!("put {} on {}", mark.in_words(), all(squares)),
            Effect::Unmark(squares, mark) => format!("take {} off {}", mark.in_words(), all(squares)),
            Effect::Clear(mark) => format!("take {} off the board", mark.in_words()),
            Effect::Add(number, counter) => format!("add {} to {}", self.number(number), counter.in_words()),
            Effect::Subtract(number, counter) => {
                format!("subtract {} from {}", self.number(number), counter.in_words())
            }
            Effect::Assign(counter, number) => format!("set {} to {}", counter.in_words(), self.number(number)),
            Effect::MoveAgain => "move again".into(),
            Effect::End(Ending::Win) => "win the game".into(),
            Effect::End(Ending::Lose) => "lose the game".into(),
            Effect::End(Ending::Draw) => "end the game as a draw".into(),
        }
    }

    fn kind(self, kind: Kind) -> KindName {
        if let Kind::Fixed(name) = kind { name } else { self.each.expect("only a `for each` has such a kind") }
    }

    fn a_kind(self, kind: Kind) -> String {
        any_of(&[self.kind(kind)])
    }
}

impl Side {
    fn either<T>(self, mine: T, theirs: T) -> T {
        if self == Self::Mine { mine } else { theirs }
    }

    fn owner(self) -> &'static str {
        self.either("your", "your opponent's")
    }
}

fn verb_in_words(verb: Verb, conjunction: &str) -> String {
    match verb {
        Verb::Move => format!("move {conjunction} capture"),
        Verb::MoveQuietly => "move without capturing".into(),
        Verb::Capture => "capture".into(),
    }
}

fn result(ending: Ending) -> &'static str {
    ["you win", "you lose", "the game is drawn"][ending as usize]
}

/// The piece of chess that has these Betza moves, if there is one.
fn chess_piece_with(moves: &str) -> Option<&'static str> {
    let pieces = [("N", "a knight"), ("B", "a bishop"), ("R", "a rook"), ("Q", "a queen"), ("K", "a king")];
    pieces.into_iter().find(|(letter, _)| *letter == moves).map(|(_, piece)| piece)
}

fn piece_with(moves: &str) -> String {
    let described = || format!("a piece that {}", list(betza::settled(moves).iter().map(Term::words), "or"));
    chess_piece_with(moves).map_or_else(described, Into::into)
}
