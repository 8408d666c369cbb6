//! The syntax tree of a sentence. Everything in it speaks for the side that has the sentence.

use super::Part;
use crate::board::KindName;
use crate::board::grid::{File, Square};

/// A whole sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    /// The name and the kinds of a `for each`, which makes one copy of the clause for each kind.
    pub for_each: Option<(String, Vec<KindName>)>,
    pub clause: Clause,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clause {
    /// With `only`, the pieces lose the keys' moves of this verb.
    Can {
        pieces: Set,
        verb: Verb,
        moves: Moves,
        only: bool,
        condition: Option<Condition>,
    },
    PassThrough {
        pieces: Set,
        squares: Set,
        condition: Option<Condition>,
    },
    /// `squares` are the victims' for [`Verb::Capture`], and otherwise the targets. `None` stands for all.
    Cannot {
        pieces: Set,
        verb: Verb,
        squares: Option<Set>,
        condition: Option<Condition>,
    },
    /// `cannot be captured`, which binds the enemy's pieces.
    Immune {
        pieces: Set,
        by: Option<Set>,
        condition: Option<Condition>,
    },
    Forbid {
        trigger: Trigger,
        leaving: Option<Condition>,
    },
    /// `proviso` is what follows `where`.
    After {
        trigger: Trigger,
        proviso: Option<Condition>,
        action: Action,
    },
    Instead {
        condition: Option<Condition>,
        choice: Choice,
    },
    /// `proviso` reads the final position. If `optional`, the side may end its turn instead of moving again.
    Again {
        trigger: Trigger,
        proviso: Option<Condition>,
        optional: bool,
    },
    End {
        ending: Ending,
        condition: Condition,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    /// Both of the others.
    Move,
    MoveQuietly,
    Capture,
}

/// What follows `as`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Moves {
    Betza(String),
    /// As that kind does by the keys.
    Kind(Kind),
}

/// The moves that a clause is about, with its `if`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trigger {
    pub pattern: Pattern,
    pub condition: Option<Condition>,
}

/// A `MOVE`. Its sets read the position before the move. What a drop is `of` is kept in `by`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    pub sort: MoveSort,
    pub of: Option<Set>,
    pub by: Option<Set>,
    pub from: Option<Set>,
    pub to: Option<Set>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MoveSort {
    #[default]
    Any,
    Quiet,
    Capture,
    Promotion,
    Castling,
    EnPassant,
    Drop,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Effects(Vec<Effect>),
    Choice(Choice),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub must: bool,
    pub names: Vec<(String, Set)>,
    pub effects: Vec<Effect>,
    pub leaving: Option<Condition>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Remove(Set),
    Turn(Set, Kind),
    Convert(Set),
    Put(Side, Kind, Set),
    Move(Set, Set),
    /// From the hand of the side that has the sentence.
    Drop(Kind, Set),
    PutInHand(Side, Kind),
    RemoveFromHand(Side, Kind),
    Swap(Set, Set),
    Nothing,
    Mark(Set, Mark),
    Unmark(Set, Mark),
    Clear(Mark),
    Add(Number, Counter),
    Subtract(Number, Counter),
    Assign(Counter, Number),
    /// `move again` among other effects, or in a choice. Alone after a move it is [`Clause::Again`].
    MoveAgain,
    End(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Win,
    Lose,
    Draw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Mine,
    Enemy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Fixed(KindName),
    /// The name of the `for each`.
    Each,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    pub side: Side,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counter {
    pub side: Side,
    pub name: String,
}

/// A set of squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Set {
    /// `kinds` is `None` for `piece`.
    Pieces {
        side: Option<Side>,
        unmoved: bool,
        kinds: Option<Vec<Kind>>,
    },
    /// As that side sees it.
    Square(Side, Square),
    /// The first and the last, from 1, as that side counts them.
    Ranks(Side, u8, u8),
    Mark(Mark),
    /// As that side sees it.
    Zone(Side, String),
    /// The squares of a side's first rank on which a piece may still enter.
    Gates,
    All,
    Empty,
    Light,
    Dark,
    Files(File, File),
    Named(Role),
    Chosen(String),
    /// `BETZA from X`
    Reach(String, Box<Set>),
    /// `home of SIDE KIND from X`
    Home(Side, Kind, Box<Set>),
    FileOf(Box<Set>),
    RankOf(Box<Set>),
    ColourOf(Box<Set>),
    Between(Box<Set>, Box<Set>),
    Union(Vec<Set>),
    Shifted {
        set: Box<Set>,
        from: Box<Set>,
        to: Box<Set>,
    },
    /// The filters apply from left to right.
    Filtered(Box<Set>, Vec<Filter>),
}

/// The four names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Mover,
    Victim,
    Origin,
    Target,
}

/// `except X` is a negated `on X`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filter {
    pub relation: Relation,
    pub negated: bool,
    pub operand: Set,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    On,
    NextTo,
    AttackedBy,
    SeenBy,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    Not(Box<Condition>),
    And(Vec<Condition>),
    Or(Vec<Condition>),
    /// That side has a piece in the set.
    Has(Side, Set),
    Exists(Set),
    /// `X is Y`: they share a square. For a filter straight after `is`, Y is [`Set::All`] under that filter.
    Meets(Set, Set),
    /// `all X are Y`
    Within(Set, Set),
    InCheck(Side),
    White(Side),
    ToMove(Side),
    CanPlay {
        side: Side,
        pattern: Box<Pattern>,
        leaving: Option<Box<Condition>>,
    },
    Compare(Number, Comparison, Number),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Less,
    Greater,
    AtMost,
    AtLeast,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Number {
    Digits(u32),
    Count(Set),
    /// The pieces of these kinds in a side's hand. `None` stands for all.
    InHand(Side, Option<Vec<Kind>>),
    Counter(Counter),
    MoveNumber,
    Step,
    /// The terms that are added, and those that are subtracted. It may be below zero.
    Sum(Vec<Number>, Vec<Number>),
}

impl Tree {
    pub fn speaks_of_hands(&self) -> bool {
        Part::Clause(&self.clause).walk().any(|part| {
            matches!(
                part,
                Part::Number(Number::InHand(..))
                    | Part::Effect(Effect::Drop(..) | Effect::PutInHand(..) | Effect::RemoveFromHand(..))
            )
        })
    }
}

impl Set {
    /// Whether it is at most one square, and has a name of its own.
    pub(super) fn is_proper(&self) -> bool {
        matches!(self, Self::Named(_) | Self::Chosen(_) | Self::Square(..))
    }
}

impl Side {
    pub fn opposite(self) -> Self {
        if self == Self::Mine { Self::Enemy } else { Self::Mine }
    }
}

impl Verb {
    pub fn moves(self) -> bool {
        self != Self::Capture
    }

    pub fn captures(self) -> bool {
        self != Self::MoveQuietly
    }
}

impl Condition {
    pub fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    /// The conditions that `and` joins at its top, or itself.
    pub fn conjuncts(&self) -> Vec<&Self> {
        match self {
            Self::And(parts) => parts.iter().flat_map(Self::conjuncts).collect(),
            single => vec![single],
        }
    }
}
