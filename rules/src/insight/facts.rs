//! Why a condition holds or fails, and why a square is in a set or not: in words, with the squares.

use super::layout::bitboards::Move;
use super::layout::compile::Lowering;
use super::layout::compile::program::{Label, Test};
use super::layout::play::clauses::{Names, View};
use super::layout::{BitBoard, Color, HAND, Square};
use crate::spec::sentence::Reader;
use crate::spec::sentence::syntax::{Clause, Condition, Filter, Relation, Set};
use crate::spelling::{color_name, list};

/// The most squares that words list.
const LISTED: usize = 4;

/// Something that is so. Its words may be empty, if there is nothing to say.
#[derive(Default)]
pub(super) struct Fact {
    pub words: String,
    pub squares: Vec<Square>,
    /// Each attacker that it names, with the square that is attacked.
    pub attacks: Vec<[Square; 2]>,
    /// The first condition that it rests on, in words that name no square and no colour. May be empty.
    pub condition: String,
    /// Whether it is so after the move, and not before.
    pub is_after_move: bool,
}

impl Fact {
    pub fn new(words: impl Into<String>, squares: impl IntoIterator<Item = Square>) -> Self {
        Self { words: words.into(), ..Self::default() }.with(squares)
    }

    pub fn all(facts: impl IntoIterator<Item = Self>) -> Self {
        facts.into_iter().fold(Self::default(), |all, fact| all.joined(", and ", fact))
    }

    pub fn since(self, cause: Self) -> Self {
        self.joined(", since ", cause)
    }

    pub fn prefixed(self, words: &str) -> Self {
        Self { words: format!("{words}{}", self.words), ..self }
    }

    /// Of the position after the move. `when` is such as "after it".
    pub fn afterwards(self, when: &str) -> Self {
        Self { is_after_move: true, ..self.at_time(when) }
    }

    /// `when` is such as "before the move".
    pub fn at_time(mut self, when: &str) -> Self {
        if !self.condition.is_empty() {
            self.condition += &format!(" {when}");
        }
        self.prefixed(&format!("{when} "))
    }

    fn resting_on(self, reading: &str) -> Self {
        Self { condition: in_third_person(reading), ..self }
    }

    fn attacked(mut self, square: Square, attackers: BitBoard) -> Self {
        self.attacks.extend(attackers.iter().map(|attacker| [attacker, square]));
        self
    }

    /// With the squares of a move, if it has none of its own.
    pub fn about(self, mv: Move) -> Self {
        let squares = mv.squares().filter(|_| self.squares.is_empty());
        self.with(squares.into_iter().flat_map(<[Square; 2]>::from))
    }

    fn joined(mut self, joint: &str, next: Self) -> Self {
        let joint = if self.words.is_empty() || next.words.is_empty() { "" } else { joint };
        self.words = format!("{}{joint}{}", self.words, next.words);
        if self.condition.is_empty() {
            self.condition = next.condition;
        }
        self.attacks.extend(next.attacks);
        self.is_after_move |= next.is_after_move;
        self.with(next.squares)
    }

    fn with(mut self, squares: impl IntoIterator<Item = Square>) -> Self {
        for square in squares {
            if !self.squares.contains(&square) && Some(square) != HAND {
                self.squares.push(square);
            }
        }
        self
    }
}

/// A sentence's reading, as a bystander would say it.
fn in_third_person(reading: &str) -> String {
    const PHRASES: [(&str, &str); 10] = [
        ("I am ", "the player is "),
        ("I have no ", "the player has no "),
        ("I have ", "the player has any "),
        ("I can", "the player can"),
        ("enemy is ", "the opponent is "),
        ("enemy has no ", "the opponent has no "),
        ("enemy has ", "the opponent has any "),
        ("enemy can", "the opponent can"),
        ("my ", "the player's "),
        ("by enemy ", "by an enemy "),
    ];
    let words = PHRASES.iter().fold(format!(" {reading}"), |text, (old, new)| {
        text.replace(&format!(" {old}"), &format!(" {new}")).replace(&format!("({old}"), &format!("({new}"))
    });
    // A simple set is one kind of piece, which takes an article.
    let with_article = |rest: &str| match rest.chars().next() {
        Some('(') => format!(" has any {rest}"),
        Some('a' | 'e' | 'i' | 'o' | 'u') => format!(" has an {rest}"),
        _ => format!(" has a {rest}"),
    };
    let mut parts = words.split(" has any ");
    let start = parts.next().unwrap_or_default().trim_start().to_owned();
    parts.fold(start, |text, rest| text + &with_article(rest))
}

impl View<'_> {
    /// "the rook on d5", "the wall on d5" or "d5".
    pub(super) fn thing_on(&self, square: Square) -> String {
        match self.board.piece_on(square) {
            Some(placed) => format!("the {} on {square}", self.rules.spelling.name(placed.piece)),
            None if self.rules.shape.holes.has(square) => format!("the hole on {square}"),
            None if self.memory.walls.has(square) => format!("the wall on {square}"),
            None => square.to_string(),
        }
    }

    /// That `color` is in check, and from where, or that it is not.
    pub(super) fn check(&self, color: Color) -> Fact {
        let is_attacked = |&royal: &Square| !self.attackers(royal, !color).is_empty();
        let Some(king) = self.royals(color).into_iter().find(is_attacked).filter(|_| self.in_check(color)) else {
            return Fact::new(format!("{} is not in check", color_name(color)), []);
        };
        let checkers = self.checkers(color);
        let words = format!(
            "{}'s {} is in check from {}",
            color_name(color),
            self.thing_on(king).trim_start_matches("the "),
            list(checkers, "and")
        );
        Fact::new(words, [king].into_iter().chain(checkers)).attacked(king, self.attackers(king, !color) & checkers)
    }
}

/// Tells how the parts of one clause stand in one position.
#[derive(Clone, Copy)]
pub(super) struct Witness<'a> {
    view: &'a View<'a>,
    label: &'a Label,
    words: Lowering<'a>,
}

impl<'a> Witness<'a> {
    pub fn new(view: &'a View<'a>, label: &'a Label) -> Self {
        Self { view, label, words: label.lowering(view.rules.set()) }
    }

    pub fn reader(self) -> Reader<'a> {
        Reader { each: self.label.each.as_ref().map_or("", |(_, kind)| kind.as_str()), is_turned: false }
    }

    /// `words`, and then the clause that says so.
    pub fn quoting(self, words: &str) -> Fact {
        Fact::new(format!("{words} by `{}` (\"{}\")", self.label.name, self.reader().clause(&self.label.written)), [])
    }

    pub fn holds(self, condition: &Condition, names: &Names) -> bool {
        self.view.holds(&self.words.test(condition), names)
    }

    pub fn squares(self, set: &Set, names: &Names) -> BitBoard {
        self.view.all_of(&self.words.squares(set), names)
    }

    /// Why a `can` or a `cannot` holds for the piece on `square`, or why not.
    pub fn power(self, square: Square) -> Fact {
        let (pieces, condition) = match &self.label.written {
            Clause::Can { pieces, condition, .. }
            | Clause::PassThrough { pieces, condition, .. }
            | Clause::Cannot { pieces, condition, .. } => (Some(pieces), condition),
            Clause::Immune { by, condition, .. } => (by.as_ref(), condition),
            _ => return Fact::default(),
        };
        let names = &Names::of_piece(square);
        if let Some(pieces) = pieces.filter(|pieces| !self.squares(pieces, names).has(square)) {
            return self.membership(pieces, square, names);
        }
        let Some(condition) = condition else {
            return pieces
                .filter(|pieces| matches!(pieces, Set::Filtered(..)))
                .map(|pieces| self.membership(pieces, square, names))
                .unwrap_or_default();
        };
        self.condition(condition, names)
    }

    /// Why a condition has the value that it has.
    pub fn condition(self, condition: &Condition, names: &Names) -> Fact {
        let (view, reader, holds) = (self.view, self.reader(), self.holds(condition, names));
        let name = |side| color_name(self.words.color(side));
        let stated =
            || format!("\"{}\" {}", reader.condition(condition), if holds { "holds" } else { "does not hold" });
        let fact = match condition {
            Condition::Not(inner) => return self.condition(inner, names),
            Condition::And(parts) | Condition::Or(parts) => {
                let deciding = parts.iter().filter(|part| self.holds(part, names) == holds);
                let is_one_enough = holds == matches!(condition, Condition::Or(_));
                return Fact::all(
                    deciding.take(if is_one_enough { 1 } else { parts.len() }).map(|part| self.condition(part, names)),
                );
            }
            Condition::Has(side, set) if holds => self
                .things(self.squares(set, names) & view.board.color(self.words.color(*side)))
                .prefixed(&format!("{} has ", name(*side))),
            Condition::Has(side, set) => Fact::new(format!("{} has no {}", name(*side), reader.set(set)), []),
            Condition::Exists(set) if holds => {
                self.things(self.squares(set, names)).prefixed(&format!("{} for ", stated()))
            }
            Condition::Meets(subject, set) | Condition::Within(subject, set) => {
                let (subjects, members) = (self.squares(subject, names), self.squares(set, names));
                match (if holds { subjects & members } else { subjects - members }).next_square() {
                    Some(square) => self.membership(set, square, names),
                    None => Fact::new(format!("\"{}\" is nowhere", reader.set(subject)), []),
                }
            }
            Condition::InCheck(side) => view.check(self.words.color(*side)),
            Condition::CanPlay { side, pattern, .. } => {
                let Test::CanPlay(color, depth, question) = self.words.test(condition) else {
                    unreachable!("it is not folded")
                };
                let played = |mv: Move| {
                    let example = mv.squares().map(|(from, to)| format!(", from {from} to {to}")).unwrap_or_default();
                    Fact::new(format!("{} can play {}{example}", name(*side), reader.pattern(pattern)), []).about(mv)
                };
                view.playable(color, depth, &question, names).map_or_else(|| Fact::new(stated(), []), played)
            }
            Condition::Compare(left, _, right) => {
                let [left, right] = [left, right].map(|number| view.amount(&self.words.amount(number), names));
                Fact::new(format!("{}, with {left} against {right}", stated()), [])
            }
            Condition::Exists(_) | Condition::White(_) | Condition::ToMove(_) => Fact::new(stated(), []),
        };
        let denial = || Condition::Not(Box::new(condition.clone()));
        fact.resting_on(&if holds { reader.condition(condition) } else { reader.condition(&denial()) })
    }

    /// Why `square` is in a set, or why not.
    pub fn membership(self, set: &Set, square: Square, names: &Names) -> Fact {
        let is_member = self.squares(set, names).has(square);
        if let Set::Filtered(base, filters) = set {
            if !self.squares(base, names).has(square) {
                return self.membership(base, square, names);
            }
            let is_deciding =
                |filter: &&Filter| self.view.all_of(&self.words.filter(filter), names).has(square) == is_member;
            let deciding = filters.iter().filter(is_deciding).take(if is_member { filters.len() } else { 1 });
            let fact = |filter: &Filter| {
                let as_it_is = Filter { negated: filter.negated == is_member, ..filter.clone() };
                let reading = format!("{} is {}", self.reader().grouped(base), self.reader().filter(&as_it_is));
                self.relation(filter, square, names).resting_on(&reading)
            };
            return Fact::all(deciding.map(fact));
        }
        let not = if is_member { "" } else { "not " };
        Fact::new(format!("{} is {not}in \"{}\"", self.view.thing_on(square), self.reader().set(set)), [square])
    }

    /// How `square` stands to the operand of a filter, whether or not that is negated.
    fn relation(self, Filter { relation, operand, .. }: &Filter, square: Square, names: &Names) -> Fact {
        let (view, others) = (self.view, self.squares(operand, names));
        let (verb, related): (_, BitBoard) = match relation {
            Relation::On => return self.membership(operand, square, names),
            Relation::NextTo => ("next to", super::layout::get_king_moves(square) & others),
            Relation::AttackedBy => (
                "attacked from",
                (view.attackers(square, Color::White) | view.attackers(square, Color::Black)) & others,
            ),
            Relation::SeenBy => (
                "seen from",
                others.into_iter().filter(|from| view.seen_by(from.bitboard(), BitBoard::FULL).has(square)).collect(),
            ),
        };
        let thing = view.thing_on(square);
        if related.is_empty() {
            return Fact::new(format!("{thing} is not {verb} \"{}\"", self.reader().set(operand)), [square]);
        }
        let attackers = if *relation == Relation::NextTo { BitBoard::EMPTY } else { related };
        Fact::new(format!("{thing} is {verb} {}", list(related, "and")), [square].into_iter().chain(related))
            .attacked(square, attackers)
    }

    fn things(self, squares: BitBoard) -> Fact {
        let others = (squares.len() as usize > LISTED).then(|| "others".to_owned());
        Fact::new(
            list(squares.iter().take(LISTED).map(|square| self.view.thing_on(square)).chain(others), "and"),
            squares,
        )
    }
}
