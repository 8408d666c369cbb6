//! Clauses in the form that is run: colours, kinds and names are resolved, and constants are folded.
#![allow(clippy::large_enum_variant, reason = "a box would add a load to each test of pieces")]

use std::sync::Arc;

use super::formation::Fusion;
use super::gait::Gait;
use super::layout::bitboards::{Board, KindSet, Kinds};
use super::layout::{BitBoard, Color, Piece};
use super::power_shape::PowerShape;
use super::sightline::Sightline;
use crate::board::{KindName, Reason};
use crate::spec::Tag;
use crate::spec::keys::Manner;
use crate::spec::sentence::Clause;
pub(crate) use crate::spec::sentence::syntax::{Comparison, Ending, MoveSort, Role, Verb};

/// How SAN writes a pass.
pub(crate) const PASS: &str = "--";

/// One side's clauses, by the question that they answer. Each list is in the order in which its clauses run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    /// What the pieces can and cannot do. Those that pass through come first, since they decide how far slides go.
    pub powers: Vec<Power>,
    pub reactions: Vec<Reaction>,
    pub bans: Vec<Ban>,
    /// A move holds the place of its choice in this list.
    pub choices: Vec<Choice>,
    pub repeats: Vec<Repeat>,
    /// The sudden wins of the keys.
    pub victories: Vec<(Reason, Test)>,
    pub verdicts: Vec<EndClause>,
    /// The sentences that can let the side move again. A position remembers a place in this list.
    pub extra_moves: Vec<ExtraMove>,
    /// The sentences that end the game by an effect. Likewise.
    pub ending_effects: Vec<(Arc<Label>, Ending)>,
}

/// Where a clause came from.
#[derive(Debug)]
pub(crate) struct Label {
    pub name: String,
    /// What stands for its choice in a move: its name with the kind of a `for each`, or a sign of the keys.
    pub notation: String,
    /// The name and the kind of its `for each`.
    pub each: Option<(String, KindName)>,
    pub tag: Option<Tag>,
    /// The side that says `I`.
    pub speaker: Color,
    /// `None` for a sentence.
    pub manner: Option<Manner>,
    /// The deepest question in which it is on.
    pub depth: Depth,
    pub written: Clause,
}

/// What is being worked out. To rule out paradoxes, a clause is off within a question that it asks itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    Move,
    /// Whether another move is legal, for `hand.compulsory` and `pass.when`. All other clauses have a say in that.
    OtherMove,
    CanPlay,
    Attack,
}

/// A `can` or a `cannot`.
#[derive(Clone, Debug)]
pub(crate) struct Power {
    pub label: Arc<Label>,
    pub holders: Squares,
    /// All that may be among the holders.
    pub kinds: Kinds,
    pub condition: Test,
    /// Whether the holders or the condition speak of the piece itself.
    pub reads_names: bool,
    /// Whether it holds for every piece of the `kinds`, whatever is asked.
    pub is_unconditional: bool,
    pub ability: Ability,
    pub shape: PowerShape,
}

#[derive(Clone, Debug)]
pub(crate) enum Ability {
    Pass(Squares),
    /// With `replaces`, the keys' moves of the verb are lost.
    Gain {
        verb: Verb,
        steps: Arc<Gait>,
        attacks: Arc<Gait>,
        replaces: bool,
    },
    Bar(Verb, Squares),
}

/// `after …: EFFECTS`
#[derive(Clone, Debug)]
pub(crate) struct Reaction {
    pub label: Arc<Label>,
    pub trigger: Trigger,
    pub proviso: Test,
    pub effects: Vec<Effect>,
    pub writes: Writes,
}

/// `forbid`
#[derive(Clone, Debug)]
pub(crate) struct Ban {
    pub label: Arc<Label>,
    pub trigger: Trigger,
    pub leaving: Test,
    /// Whether it fits only moves that give check.
    pub needs_check: bool,
    /// Its shape, if it has one.
    pub sightline: Option<Sightline>,
}

/// `may` or `must`, after a move or instead of one.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub label: Arc<Label>,
    pub occasion: Occasion,
    pub terms: Terms,
    pub writes: Writes,
    /// The part of its `where` that only a change of material can change.
    pub material_proviso: Test,
    /// Whether every way of choosing is legal after a legal move.
    pub is_harmless: bool,
    /// A quick way to find its squares, if they stand in a line.
    pub fusion: Option<Fusion>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occasion {
    AfterMove,
    Instead,
    /// The move `,NAME` of a `may move again`.
    EndOfTurn,
}

/// All that a choice says.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Terms {
    pub trigger: Trigger,
    pub proviso: Test,
    pub must: bool,
    pub names: Vec<Squares>,
    pub effects: Vec<Effect>,
    pub leaving: Test,
}

/// `move again`
#[derive(Clone, Debug)]
pub(crate) struct Repeat {
    pub trigger: Trigger,
    pub proviso: Test,
    /// Its place among the side's extra moves.
    pub extra_move: u8,
}

#[derive(Clone, Debug)]
pub(crate) struct ExtraMove {
    pub label: Arc<Label>,
    /// The choice that ends the turn instead, if the side may.
    pub end_of_turn: Option<usize>,
}

/// `win if`, `lose if` or `draw if`
#[derive(Clone, Debug)]
pub(crate) struct EndClause {
    pub label: Arc<Label>,
    pub ending: Ending,
    pub condition: Test,
}

/// What a list of effects may do.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Writes {
    pub board: bool,
    pub material: bool,
    /// It may win material for its side, or the game.
    pub gain: bool,
    /// It may change whether its side has a king.
    pub own_king: bool,
    /// It may take an enemy king off the board.
    pub enemy_king: bool,
    /// It may do that, or change an enemy king's colour or kind.
    pub ends_enemy_king: bool,
}

/// A `MOVE` with its `if`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Trigger {
    pub pattern: Pattern,
    /// The part of the `if` that is the same for all moves of a position.
    pub of_position: Test,
    /// The part that is not, and that the pattern cannot hold.
    pub of_move: Test,
}

/// Moves, by sets that are the same for all moves of a position.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pattern {
    pub sort: MoveSort,
    pub movers: Squares,
    /// The kinds whose drops it takes in.
    pub dropped: KindSet,
    pub targets: Squares,
    pub victims: Squares,
    /// Whether a move without a mover, or without a victim, fails to fit.
    pub needs_mover: bool,
    pub needs_victim: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Effect {
    Remove(Squares),
    Turn(Squares, Piece),
    Convert(Squares),
    Put(Color, Piece, Squares),
    /// From the hand.
    Drop(Color, Piece, Squares),
    /// Puts so many in a hand, or takes them out.
    Hold(Color, Piece, i8),
    Move(Squares, Squares),
    Swap(Squares, Squares),
    /// Of the mark in this slot.
    Mark(usize, Squares),
    Unmark(usize, Squares),
    /// Sets the counter in this slot, within its `max`.
    Count {
        slot: usize,
        max: u8,
        value: Amount,
    },
    /// With its place among the side's extra moves.
    MoveAgain(u8),
    /// With its place among the side's ending effects.
    End(u8, Ending),
}

/// The pieces of some colours and kinds on some squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Men {
    pub kinds: Kinds,
    /// All squares or none, for each colour.
    pub colors: [BitBoard; Color::NUM],
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Squares {
    Fixed(BitBoard),
    Role(Role),
    Chosen(usize),
    Men(Men),
    Unmoved,
    Empty,
    Gates,
    Mark(usize),
    Reach(Arc<Gait>, Box<Squares>),
    FileOf(Box<Squares>),
    RankOf(Box<Squares>),
    ShadeOf(Box<Squares>),
    NextTo(Box<Squares>),
    Between(Box<[Squares; 2]>),
    /// The set, and the squares that it is shifted from and to.
    Shifted(Box<[Squares; 3]>),
    AttackedBy(Box<Squares>),
    SeenBy(Box<Squares>),
    Not(Box<Squares>),
    /// The intersection, cheapest part first.
    All(Vec<Squares>),
    Any(Vec<Squares>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Test {
    Always(bool),
    Exists(Squares),
    ToMove(Color),
    InCheck(Color),
    Compare(Box<[Amount; 2]>, Comparison),
    CanPlay(Color, Depth, Box<(Pattern, Test)>),
    Not(Box<Test>),
    /// Cheapest part first.
    All(Vec<Test>),
    Any(Vec<Test>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Amount {
    Fixed(i64),
    Count(Squares),
    Held(Color, KindSet),
    Counter(usize),
    MoveNumber,
    Step,
    /// The terms that are added, and those that are subtracted.
    Sum(Vec<Amount>, Vec<Amount>),
}

impl Program {
    /// Whether it matters which sentence has let the side move again.
    pub fn remembers_extra_move(&self) -> bool {
        self.extra_moves.len() > 1 && self.extra_moves.iter().any(|extra| extra.end_of_turn.is_some())
    }
}

impl Choice {
    pub fn ends_turn(&self) -> bool {
        self.occasion == Occasion::EndOfTurn
    }
}

impl Default for Test {
    fn default() -> Self {
        Self::TRUE
    }
}

impl Default for Pattern {
    fn default() -> Self {
        let [movers, targets, victims] = [Squares::FULL; 3];
        Self {
            sort: MoveSort::Any,
            movers,
            dropped: KindSet::default(),
            targets,
            victims,
            needs_mover: false,
            needs_victim: false,
        }
    }
}

impl Men {
    pub const ALL: Self = Self { kinds: Kinds::ALL, colors: [BitBoard::FULL; Color::NUM] };
    pub const NONE: Self = Self { kinds: Kinds([BitBoard::EMPTY; Piece::NUM]), colors: [BitBoard::EMPTY; Color::NUM] };

    pub fn of(color: Color, kinds: Kinds) -> Self {
        let mut colors = [BitBoard::EMPTY; Color::NUM];
        colors[color as usize] = BitBoard::FULL;
        Self { kinds, colors }
    }

    #[inline(always)]
    pub fn on(&self, board: &Board) -> BitBoard {
        let [white, black] = self.colors;
        self.kinds.on(board) & (board.color(Color::White) & white | board.color(Color::Black) & black)
    }

    pub fn has_color(&self, color: Color) -> bool {
        !self.colors[color as usize].is_empty() && !self.kinds.all_squares().is_empty()
    }

    pub fn has(&self, color: Color, piece: Piece) -> bool {
        self.has_color(color) && self.kinds.has(piece)
    }

    /// Combines kinds with kinds, and colours with colours. That is exact for an intersection, and may give too much
    /// for a union.
    pub fn combined(self, other: Self, combine: fn(BitBoard, BitBoard) -> BitBoard) -> Self {
        let colors = [0, 1].map(|color| combine(self.colors[color], other.colors[color]));
        Self { kinds: self.kinds.combined(other.kinds, combine), colors }
    }
}

impl Label {
    /// The kind whose letter its choice is written with, if it is not written with its name.
    pub fn suffix(&self) -> Option<Piece> {
        if let Some(Manner::Suffix(piece)) = self.manner { Some(Piece::index(piece as usize)) } else { None }
    }
}
