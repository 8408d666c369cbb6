//! A rule set, compiled to masks and tables.

use cozy_chess::{BitBoard, Color, Piece, Square};

use crate::mechanics::Tags;
use crate::mechanics::goal::{KingGoal, Stalemate};
use crate::mechanics::pass_through::Passing;
use crate::mechanics::pawn::PawnMoves;
use crate::mechanics::pieces::Movement;
use crate::mechanics::poison::Poisoned;
use crate::mechanics::rebirth::Fusion;
use crate::mechanics::start::{CHESS960_STARTS, ORTHODOX_START, Start};
use crate::position::Position;
use crate::ruleset::{Fault, RuleSet, RulesError, SideRules};

/// A [`RuleSet`] that has been checked and made ready to play. Every [`Position`] borrows one.
#[derive(Clone, Debug)]
pub struct Rules {
    set: RuleSet,
    sides: [Side; Color::NUM],
    tags: Tags,
}

/// One colour's compiled mechanics.
#[derive(Clone, Debug)]
pub(crate) struct Side {
    pub movement: Movement,
    pub pawn: PawnMoves,
    pub goal: KingGoal,
    pub passing: Passing,
    pub poison: Poisoned,
    pub fusion: Option<Fusion>,
}

impl Rules {
    /// Compiles a rule set. One that was loaded always compiles; one built in code may break a constraint.
    pub fn new(set: &RuleSet) -> Result<Self, RulesError> {
        Self::compile(set.clone()).map_err(|fault| fault.unplaced())
    }

    /// The rules of chess.
    pub fn chess() -> Self {
        Self::compile(RuleSet::default()).expect("the defaults meet their constraints")
    }

    pub(crate) fn compile(mut set: RuleSet) -> Result<Self, Fault> {
        set.settle()?;
        let sides = Color::ALL.map(|color| Side::new(set.side(color), color));
        let tags = set.sides.iter().flat_map(SideRules::mechanics).flat_map(|mechanic| mechanic.tags()).collect();
        let rules = Self { set, sides, tags };
        rules.set.start.check(&rules)?;
        Ok(rules)
    }

    /// Chess from the same kind of start, which is what these rules are a change to. `None` if they change nothing else.
    pub fn unchanged(&self) -> Option<Self> {
        let start = if self.is_chess960() { Start::Chess960 } else { Start::Standard };
        let chess = RuleSet { start, ..RuleSet::default() };
        let is_changed = (&chess.draws, &chess.sides) != (&self.set.draws, &self.set.sides);
        is_changed.then(|| Self::compile(chess).expect("the defaults meet their constraints"))
    }

    /// The rule set that was compiled, with its lists in their standard order.
    #[inline]
    pub fn set(&self) -> &RuleSet {
        &self.set
    }

    /// The start position. For Chess960 this is the orthodox one.
    pub fn start(&self) -> Position<'_> {
        self.start_numbered(ORTHODOX_START)
    }

    /// How many start positions there are.
    pub fn start_count(&self) -> u32 {
        if self.is_chess960() { CHESS960_STARTS } else { 1 }
    }

    /// A start position by number, counted modulo [`start_count`](Self::start_count). Chess960 has Scharnagl's
    /// numbering.
    pub fn start_numbered(&self, number: u32) -> Position<'_> {
        Position::from_fen(self, &self.set.start.fen(number)).expect("the start was checked in compiling")
    }

    /// Whether castling and its notation are those of Chess960.
    #[inline]
    pub fn is_chess960(&self) -> bool {
        matches!(self.set.start, Start::Chess960)
    }

    /// Whether having no move out of check can be anything but a draw.
    pub fn stalemate_decides(&self) -> bool {
        self.set.sides.iter().any(|side| side.goal.stalemate != Stalemate::Draw)
    }

    /// The tags that a move can carry under these rules.
    #[inline]
    pub fn tags(&self) -> Tags {
        self.tags
    }

    /// The squares that a piece attacks from `square` when the `blockers` stop its slides.
    #[inline(always)]
    pub fn attacks(&self, color: Color, piece: Piece, square: Square, blockers: BitBoard) -> BitBoard {
        match piece {
            Piece::Pawn => cozy_chess::get_pawn_attacks(square, color),
            Piece::King => cozy_chess::get_king_moves(square),
            _ => self.side(color).movement.attacks(piece, square, blockers),
        }
    }

    #[inline]
    pub(crate) fn side(&self, color: Color) -> &Side {
        &self.sides[color as usize]
    }
}

impl Side {
    fn new(keys: &SideRules, color: Color) -> Self {
        Self {
            movement: Movement::new(&keys.pieces),
            pawn: PawnMoves::new(&keys.pawn, color),
            goal: KingGoal::new(&keys.goal, color),
            passing: Passing::new(&keys.pass_through),
            poison: Poisoned::new(&keys.poison, color),
            fusion: Fusion::new(&keys.rebirth),
        }
    }
}
