//! A position, and all about it that needs no squares or kinds.

use std::fmt;

use cozy_chess::Color;

use super::{Layout, Move, Rules, Undo};
use crate::board::{GameResult, Outcome, Reason};
use crate::layouts::{narrow, wide};
use crate::spec::{Explained, Feature, MoveError, NearMiss, PositionError, Tag, Tags};

/// A valid position. It prints as a diagram.
///
/// ```
/// use rulesmith_rules::{Position, RuleSet, Rules};
///
/// let rules = Rules::new(&RuleSet::load("chessreformed")?)?;
/// let mut position = Position::from_fen(&rules, "4k3/8/8/8/8/8/4K3/R7 w - - 0 1")?;
///
/// let undo = position.make(position.parse_move("Re1")?);
/// assert!(position.in_check(), "a queenless rook checks over its own king");
///
/// position.unmake(&undo);
/// assert_eq!(position.fen(), "4k3/8/8/8/8/8/4K3/R7 w - - 0 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Position<'r> {
    pub(super) rules: &'r Rules,
    pub(super) inner: Layout<narrow::Position<'r>, wide::Position<'r>>,
}

/// The position that a constructor of both layouts gives.
macro_rules! constructed {
    ($rules:expr, $constructor:ident($($argument:expr),+)) => {{
        let inner = match &$rules.inner {
            Layout::Narrow(rules) => Layout::Narrow(narrow::Position::$constructor(rules, $($argument),+)?),
            Layout::Wide(rules) => Layout::Wide(Box::new(wide::Position::$constructor(rules, $($argument),+)?)),
        };
        Ok(Position { rules: $rules, inner })
    }};
}

impl<'r> Position<'r> {
    /// Reads a FEN and checks it as [`from_setup`](Self::from_setup) does. The two counters may be left out.
    pub fn from_fen(rules: &'r Rules, fen: &str) -> Result<Self, PositionError> {
        constructed!(rules, from_fen(fen))
    }

    pub(crate) fn starting(rules: &'r Rules, fen: &str, is_array: bool, is_fresh: bool) -> Result<Self, PositionError> {
        constructed!(rules, starting(fen, is_array, is_fresh))
    }

    /// The same position under other rules, without an en passant square that those cannot explain.
    pub fn under<'o>(&self, rules: &'o Rules) -> Result<Position<'o>, PositionError> {
        // The index of a new kind depends on the names of the others. A FEN is also refused on another board.
        let (own, other) = (self.rules.set(), rules.set());
        if own.board.size() != other.board.size() || !self.rules.is_narrow() && own.kind_names() != other.kind_names() {
            return Position::from_fen(rules, &self.fen());
        }
        let inner = match (&self.inner, &rules.inner) {
            (Layout::Narrow(position), Layout::Narrow(own)) => Layout::Narrow(position.under(own)?),
            (Layout::Wide(position), Layout::Wide(own)) => Layout::Wide(Box::new(position.under(own)?)),
            _ => return self.general().carried_to(rules),
        };
        Ok(Position { rules, inner })
    }

    /// The rules that it is played under.
    #[inline]
    pub fn rules(&self) -> &'r Rules {
        self.rules
    }

    #[doc(hidden)]
    #[inline]
    pub fn narrow(&self) -> Option<&narrow::Position<'r>> {
        if let Layout::Narrow(position) = &self.inner { Some(position) } else { None }
    }

    #[doc(hidden)]
    #[inline]
    pub fn wide(&self) -> Option<&wide::Position<'r>> {
        if let Layout::Wide(position) = &self.inner { Some(position) } else { None }
    }

    /// All legal moves, in an order that depends only on the position. There may be many thousands.
    pub fn legal_moves(&self) -> Vec<Move> {
        in_layout!(&self.inner, inner => inner.legal_moves().into_iter().map(Into::into).collect())
    }

    /// Whether `mv`, which may come from any position under these rules, is legal here.
    pub fn is_legal(&self, mv: Move) -> bool {
        mv.is_narrow() == self.rules.is_narrow() && in_layout!(&self.inner, inner => inner.is_legal(mv.into()))
    }

    /// Makes a move, which must be legal here: with any other, later calls may give nonsense or panic.
    pub fn make(&mut self, mv: Move) -> Undo {
        Undo(match &mut self.inner {
            Layout::Narrow(position) => Layout::Narrow(position.make(mv.into())),
            Layout::Wide(position) => Layout::Wide(Box::new(position.make(mv.into()))),
        })
    }

    /// Hands the turn over without a move, for a search that wants to know what that would cost. Gives `None` if
    /// the side [is pressed](Self::is_pressed), or the game has ended suddenly.
    pub fn pass(&mut self) -> Option<Undo> {
        Some(Undo(match &mut self.inner {
            Layout::Narrow(position) => Layout::Narrow(position.pass()?),
            Layout::Wide(position) => Layout::Wide(Box::new(position.pass()?)),
        }))
    }

    /// Takes back the last move or pass that was made.
    pub fn unmake(&mut self, undo: &Undo) {
        match (&mut self.inner, &undo.0) {
            (Layout::Narrow(position), Layout::Narrow(undo)) => position.unmake(undo),
            (Layout::Wide(position), Layout::Wide(undo)) => position.unmake(undo),
            _ => panic!("the move was made under other rules"),
        }
    }

    /// Calls `count` with each feature that `color` has here and its amount. In chess there are none.
    pub fn features(&self, color: Color, count: impl FnMut(Feature, i32)) {
        in_layout!(&self.inner, inner => inner.features(color, count));
    }

    /// Reads a legal move in UCI notation or in SAN.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        in_layout!(&self.inner, inner => inner.parse_move(text).map(Into::into))
    }

    /// Reads a legal move in UCI notation.
    pub fn parse_uci(&self, text: &str) -> Result<Move, MoveError> {
        in_layout!(&self.inner, inner => inner.parse_uci(text).map(Into::into))
    }

    /// Reads a legal move in SAN. It also takes longer forms than needed, `0-0`, `e8Q`, `e.p.`, figurines,
    /// annotations such as `!?`, and missing or surplus check marks.
    pub fn parse_san(&self, text: &str) -> Result<Move, MoveError> {
        in_layout!(&self.inner, inner => inner.parse_san(text).map(Into::into))
    }

    passed_on! {
        /// The side to move.
        pub fn turn(&self) -> Color;

        /// The plies since the last move that reset the count for the quiet-move rule. No earlier position can recur,
        /// except under sentences or with hands.
        pub fn halfmove_clock(&self) -> u32;

        /// The number of the full move, from 1.
        pub fn fullmove_number(&self) -> u32;

        /// Which move of the turn is due, from 1. Only a sentence's `move again` makes it more.
        pub fn step(&self) -> u8;

        /// A hash of what repetition compares: the placement, the side to move, castling rights, en passant, and
        /// whatever else the rules keep count of. It is the same on every machine.
        pub fn hash(&self) -> u64;

        /// The [hash](Self::hash) after a legal move, unless that changes more than the board and the turn. A search
        /// can use it to fetch a table's entry ahead of time.
        pub fn likely_hash_after(&self, mv: Move) -> u64;

        /// Whether the side to move is in check.
        pub fn in_check(&self) -> bool;

        /// Whether the side to move has something that it must do at once: answer a check, make a compulsory capture,
        /// or equal a win. Such a position cannot be judged without its moves.
        pub fn is_pressed(&self) -> bool;

        /// The number of legal moves, found without listing them.
        pub fn count_moves(&self) -> u32;

        /// The number of move sequences of length `depth`. Draws do not cut a sequence short.
        ///
        /// ```
        /// assert_eq!(rulesmith_rules::Rules::chess().start().perft(3), 8902);
        /// ```
        pub fn perft(&self, depth: u32) -> u64;

        /// Fails if the position has more ways of choosing than are looked at. Its lists of moves are then incomplete,
        /// and [`Game::outcome`](crate::Game::outcome) gives [`Reason::TooManyChoices`].
        pub fn check_limits(&self) -> Result<(), PositionError>;

        /// The tags of a legal move. A move of chess has none.
        pub fn tags(&self, mv: Move) -> Tags;

        /// The tag of the sentence whose choice a legal move holds.
        pub fn sentence_chosen(&self, mv: Move) -> Option<Tag>;

        /// How the game has ended, given that this position has arisen `occurrences` times, this time included.
        /// [`Game::outcome`](crate::Game::outcome) does that counting, and alone knows of perpetual check. `u32::MAX`
        /// stands for a position that recurs without end, which is a draw even where repetition is not.
        ///
        /// This is the whole ruling. Its three steps are public too, for a search that lists the moves anyway and
        /// keeps its own history.
        pub fn outcome(&self, occurrences: u32) -> Option<Outcome>;

        /// An ending that comes before all others and leaves nobody a legal move.
        pub fn sudden_outcome(&self) -> Option<Outcome>;

        /// The ending if the side to move turns out to have no legal move.
        pub fn outcome_without_moves(&self) -> Outcome;

        /// An ending that holds although the side to move has a legal move.
        pub fn outcome_despite_moves(&self, occurrences: u32) -> Option<Outcome>;

        /// The ending by a repetition in which `checker` alone has given check with every move, if that has an award.
        pub(super) fn outcome_of_perpetual_check(&self, checker: Color) -> Option<Outcome>;

        /// The sudden win that `color` has here, other than by its king's goal.
        pub(crate) fn victory_off_goal(&self, color: Color) -> Option<Reason>;

        /// Whether a legal move wins by a [sudden outcome](Self::sudden_outcome).
        pub fn wins_suddenly(&self, mv: Move) -> bool;

        /// What the game would be worth if it ended in a draw here.
        pub fn result_if_drawn(&self) -> GameResult;

        /// The name of a reason for this position's outcome. Unlike [`Reason::name`], it is that of the sentence for
        /// [`Reason::Sentence`].
        pub fn reason_name(&self, reason: Reason) -> &'r str;

        /// This position's outcome as it prints, but with the [name](Self::reason_name) of a sentence that gave it.
        pub fn outcome_text(&self, outcome: Outcome) -> String;

        /// The position as a FEN, with an en passant square only if such a capture is legal.
        pub fn fen(&self) -> String;

        /// A legal move in UCI notation.
        pub fn uci(&self, mv: Move) -> String;

        /// A legal move in SAN.
        pub fn san(&self, mv: Move) -> String;

        /// Why the move with this text, in UCI notation or in SAN, is or is not legal. Fails if the text is no move
        /// under these rules in any position, or fits several legal ones.
        pub fn why(&self, text: &str) -> Result<Explained, MoveError>;

        /// Moves that a clause would give but for a condition: one for each such condition.
        #[doc(hidden)]
        pub fn near_misses(&self) -> Vec<NearMiss>;

        /// The board in text, as `viewer` sees it, and below it any hands. A wall or a hole is `*`.
        pub fn diagram(&self, viewer: Color) -> String;
    }
}

/// Compares everything but the rules, down to the clocks and the cached state.
impl PartialEq for Position<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.inner == other.inner
    }
}

impl Eq for Position<'_> {}

impl fmt::Display for Position<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.diagram(Color::White))
    }
}

impl fmt::Debug for Position<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.fen())
    }
}
