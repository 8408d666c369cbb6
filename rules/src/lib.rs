//! Chess variants as data: rule files go in; legal moves, outcomes and notation come out.
//!
//! A [`RuleSet`] is the resolved text of a rule file. It compiles to [`Rules`], under which a [`Position`] lists,
//! makes and unmakes its legal [`Move`]s. A [`Game`] adds the history that repetition needs.
//!
//! ```
//! use rulesmith_rules::{Game, Position, Reason, RuleSet, Rules};
//!
//! let rules = Rules::new(&RuleSet::load("rebirth+rebirth.guard=after")?)?;
//!
//! // . . . . . . . k
//! // . . . . . . . .
//! // . . . . . . R .
//! // . . . . . B . .      The rook, the bishop and the pawn stand in formation.
//! // . . . . P . . .
//! let mut game = Game::new(Position::from_fen(&rules, "7k/8/6R1/5B2/4P3/8/8/K7 w - - 0 1")?);
//!
//! let rebirth = game.position().parse_move("Ka2=Q")?;
//! assert_eq!(game.position().uci(rebirth), "a1a2,g6f5");
//! assert_eq!(game.position().tags(rebirth).to_string(), "rebirth");
//!
//! game.play(rebirth);
//! assert_eq!(game.position().fen(), "7k/8/6Q1/8/8/8/K7/8 b - - 0 1");
//! assert_eq!(game.outcome().map(|outcome| outcome.reason), Some(Reason::Stalemate));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A rule that no key states is a [sentence](keys::Sentence) in the table `[rule]`.
//!
//! Rules may have another board, other kinds or hands. Everything works for those too, but for the methods that speak
//! in [`Square`], [`Piece`] and [`BitBoard`], which are those of chess; [`general`] has their counterparts.
//!
//! Code that uses this crate need not know any variant. A move is a list of square [`Changes`] and carries [`Tags`]
//! that name the rules it uses; a position offers [`Feature`]s that a player may weigh; and the rules give
//! [`Advice`] on how far what is known of chess still holds.

// Each module imports only from those above it.
mod spelling;
pub mod text;

mod board;

mod spec;

// `layouts` compiles these once for each layout, in a macro. They are named here for tools that do not expand it.
#[cfg(false)]
mod bitboards;

#[cfg(false)]
mod compile;

#[cfg(false)]
mod play;

#[cfg(false)]
mod insight;

#[cfg(false)]
mod notation;

mod layouts;

mod api;

mod ini;

mod load;

pub use api::{Example, Game, GameRecord, Move, Position, RecordError, Rules, Undo, pgn};
pub use board::{GameResult, OFFICERS, Outcome, Reason};
pub use cozy_chess::{BitBoard, Color, File, Piece, Rank, Square};
#[doc(hidden)]
pub use ini::IniGame;
pub use layouts::narrow::{Changes, Placed, Scope, Setup};
#[doc(hidden)]
pub use layouts::{narrow, wide};
pub use load::IniSection;
#[doc(hidden)]
pub use spec::NearMiss;
pub use spec::{
    Advice, Explained, Explanation, Feature, MoveError, PositionError, RuleSet, RulesError, Setting, Tag, Tags,
};
pub use spelling::nearest;

/// Squares, kinds and pieces of any board, where those at the top of the crate are those of chess.
///
/// [`Position::general`], [`Rules::general`] and [`Move::general`] answer in these types.
pub mod general {
    #[doc(hidden)]
    pub use crate::api::perpetual_checker;
    pub use crate::api::{GeneralMove as Move, GeneralPosition as Position, GeneralRules as Rules};
    pub use crate::board::grid::{BitBoard, File, Piece, Rank, Square};
    pub use crate::board::{Diagram, Figure, KindName, Letter, Size};
    pub use crate::layouts::wide::{Changes, Placed, Scope, Setup};
}

/// The syntax tree of a sentence, for the project's own checks. It may change in any release.
#[doc(hidden)]
pub mod syntax {
    pub use crate::spec::sentence::syntax::*;
    pub use crate::spec::sentence::{Part, Reader};
}

/// The tables of a rule file, as the fields of a [`RuleSet`].
pub mod keys {
    pub use crate::spec::keys::blast::Blast;
    pub use crate::spec::keys::board::Board;
    pub use crate::spec::keys::capture::Capture;
    pub use crate::spec::keys::castling::Castling;
    pub use crate::spec::keys::check::Checks;
    pub use crate::spec::keys::draws::Draws;
    pub use crate::spec::keys::extinction::{Extinction, ExtinctionResult, ExtinctionWhen};
    pub use crate::spec::keys::goal::Goal;
    pub use crate::spec::keys::hand::Hand;
    pub use crate::spec::keys::king::{King, KingLoss, Role};
    pub use crate::spec::keys::notation::Notation;
    pub use crate::spec::keys::pass::{Pass, PassWhen};
    pub use crate::spec::keys::pass_through::{PassThrough, PassThroughWhen};
    pub use crate::spec::keys::pawn::{Direction, Pawn};
    pub use crate::spec::keys::pieces::Pieces;
    pub use crate::spec::keys::poison::Poison;
    pub use crate::spec::keys::promotion::Promotion;
    pub use crate::spec::keys::rebirth::{Check, Guard, Line, Rebirth, RebirthWhen};
    pub use crate::spec::keys::scoring::{Award, Scoring, WinsDraws};
    pub use crate::spec::keys::shuffle::{BlackOrder, Shuffle};
    pub use crate::spec::keys::start::Start;
    pub use crate::spec::sentence::Sentence;
    pub use crate::spec::{Counter, Kind, Mark, Royalty, SideRules, Zone};
}
