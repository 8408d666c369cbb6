//! From a name or a file to rules that can be played: the layers, and the checks that need positions.

mod builtin;
mod examples;
mod ini;
mod layers;
mod nearest;
mod part;
mod shuffle;

use cozy_chess::Color;

pub use self::ini::IniSection;
use self::shuffle::Shuffler;
use crate::api::{Position, Rules};
use crate::board::Size;
use crate::spec::keys::start::{CHESS960_STARTS, ORTHODOX_START, Start};
use crate::spec::{Fault, PositionError, RuleSet, RulesError};
use crate::spelling::color_name;

/// A shuffle that gives no valid position gives way to the next, so many times.
const SHUFFLES_TRIED: u32 = 1000;

impl RuleSet {
    /// The game in which White plays under one rule set and Black under another. They must agree on `start` and
    /// the tables of the whole game, and on the letters, zones, counters and marks that both declare.
    pub fn mixed(white: &Self, black: &Self) -> Result<Self, RulesError> {
        let rules = Self::meeting(white, black).and_then(|set| Rules::checked(set).map_err(|fault| fault.message()));
        let refuse = |cause| RulesError::new(format!("`{}` and `{}` cannot meet: {cause}", white.name, black.name));
        Ok(rules.map_err(refuse)?.set().clone())
    }
}

impl Rules {
    /// Compiles a rule set. One that was loaded always compiles; one built in code may break a constraint.
    pub fn new(set: &RuleSet) -> Result<Self, RulesError> {
        Self::checked(set.clone()).map_err(|fault| fault.unplaced())
    }

    /// Compiles a rule set without the hand-written shortcuts, so that tests can hold those to their clauses.
    #[doc(hidden)]
    pub fn interpreted(set: &RuleSet) -> Result<Self, RulesError> {
        Self::compile(set.clone(), false).and_then(Self::with_valid_start).map_err(|fault| fault.unplaced())
    }

    /// The rules of chess.
    pub fn chess() -> Self {
        Self::checked(RuleSet::default()).expect("the defaults meet their constraints")
    }

    /// The game that these rules are a change to: chess from the same kind of start, or else the
    /// [nearest built-in](RuleSet::nearest_builtin). `None` if they change nothing else, or if there is no such game.
    pub fn unchanged(&self) -> Option<Self> {
        let (set, is_shuffled) = (self.set(), self.is_chess960());
        let base = match set.nearest_builtin() {
            Some(builtin) => builtin.clone(),
            None if self.is_narrow() => {
                RuleSet { start: if is_shuffled { Start::Chess960 } else { Start::Standard }, ..RuleSet::default() }
            }
            None => return None,
        };
        let is_changed =
            !set.same_rules(&RuleSet { start: set.start.clone(), shuffle: set.shuffle.clone(), ..base.clone() });
        is_changed.then(|| Self::checked(base).expect("the built-ins meet their constraints"))
    }

    /// The start position. For Chess960 this is the orthodox one, and with `[shuffle]` that of `start`.
    pub fn start(&self) -> Position<'_> {
        self.try_start(&self.set().start.fen(ORTHODOX_START)).expect("the start was checked in compiling")
    }

    /// How many start positions there are, or `u32::MAX` if there are more.
    pub fn start_count(&self) -> u32 {
        match &self.set().start {
            Start::Chess960 => CHESS960_STARTS,
            _ => Shuffler::new(self.set()).ok().flatten().map_or(1, |shuffler| shuffler.count()),
        }
    }

    /// A start position by number, counted modulo [`start_count`](Self::start_count). Chess960 has Scharnagl's
    /// numbering.
    pub fn start_numbered(&self, number: u32) -> Position<'_> {
        let Ok(Some(shuffler)) = Shuffler::new(self.set()) else {
            return self.try_start(&self.set().start.fen(number)).expect("the start was checked in compiling");
        };
        let shuffles = (0..SHUFFLES_TRIED).map(|skipped| shuffler.fen(number.wrapping_add(skipped)));
        let is_open =
            |start: &Position<'_>| Color::ALL.into_iter().all(|color| start.victory_off_goal(color).is_none());
        shuffles.filter_map(|fen| self.try_start(&fen).ok()).find(is_open).unwrap_or_else(|| self.start())
    }

    fn checked(set: RuleSet) -> Result<Self, Fault> {
        Self::compile(set, true)?.with_valid_start()
    }

    /// Whether a FEN is valid depends on the other rules, so this comes last.
    fn with_valid_start(self) -> Result<Self, Fault> {
        // The arrays of Chess960 are all valid or all not: pawns shield the kings, and under sentences a check is no
        // fault.
        let set = self.set();
        let needs_fen = !matches!(set.start, Start::Fen(_)) && set.board.size() != Size::CHESS;
        let cause = format!(
            "must be a FEN with {} files and {} ranks, since the board is not that of chess",
            set.board.files, set.board.ranks
        );
        Fault::unless(!needs_fen, "start", &cause)?;
        let start = self.try_start(&set.start.fen(ORTHODOX_START));
        let start =
            start.map_err(|error| Fault::new("start", format!("is no valid position under these rules: {error}")))?;
        Shuffler::new(set)?;
        match Color::ALL.into_iter().find_map(|color| Some((color, start.victory_off_goal(color)?))) {
            Some((color, reason)) => Err(Fault::new(
                "start",
                format!("is a position in which {} has already won, by {reason}", color_name(color)),
            )),
            None => Ok(self),
        }
    }

    /// An array loses the king of a side that has none. No piece of an array or a shuffle has moved.
    fn try_start(&self, fen: &str) -> Result<Position<'_>, PositionError> {
        let is_array = !matches!(self.set().start, Start::Fen(_));
        Position::starting(self, fen, is_array, is_array || self.set().shuffle.enabled)
    }
}
