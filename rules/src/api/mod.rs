//! The types that a program uses. Each holds its counterpart in the layout that its rules need, and passes calls on.

/// Evaluates one expression for whichever layout a value is in.
macro_rules! in_layout {
    ($value:expr, $inner:ident => $result:expr) => {
        match $value {
            $crate::api::Layout::Narrow($inner) => $result,
            $crate::api::Layout::Wide($inner) => $result,
        }
    };
}

/// Declares methods that take and give the same types in both layouts.
macro_rules! passed_on {
    ($($(#[$doc:meta])+ $visibility:vis fn $name:ident(&self $(, $argument:ident: $type:ty)*) -> $output:ty;)+) => {$(
        $(#[$doc])+
        #[inline]
        $visibility fn $name(&self $(, $argument: $type)*) -> $output {
            in_layout!(&self.inner, inner => inner.$name($($argument.into()),*).into())
        }
    )+};
}

mod chess_terms;
mod game;
mod general;
mod moves;
pub mod pgn;
mod position;
mod record;
mod rules;

pub use self::game::{Game, perpetual_checker};
pub use self::general::{GeneralMove, GeneralPosition, GeneralRules};
pub use self::moves::{Move, Undo};
pub use self::position::Position;
pub use self::record::{Example, GameRecord, RecordError};
pub use self::rules::Rules;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Layout<N, W> {
    Narrow(N),
    /// In a box, since it is several times larger.
    Wide(Box<W>),
}
