//! The two layouts. Each gives its own squares, sets and kinds to one source, and so compiles it once.
//!
//! That source names everything that depends on the layout through `super::layout`, which each folder passes on.
#![allow(clippy::duplicate_mod, reason = "that is the purpose")]
#![allow(clippy::useless_conversion, reason = "the other layout needs it")]

/// Declares the stages that both layouts share, and exports what the engine uses of them.
macro_rules! stages {
    () => {
        // Each imports only from those above it.
        #[path = "../bitboards/mod.rs"]
        pub(crate) mod bitboards;

        #[path = "../compile/mod.rs"]
        pub(crate) mod compile;

        #[path = "../play/mod.rs"]
        pub(crate) mod play;

        #[path = "../insight/mod.rs"]
        mod insight;

        #[path = "../notation/mod.rs"]
        mod notation;

        pub use cozy_chess::Color;

        pub use self::bitboards::{Changes, Move, MoveKey, Placed};
        pub use self::compile::Rules;
        pub use self::play::{Position, Scope, Setup, Undo};
    };
}

pub mod narrow;
pub mod wide;
