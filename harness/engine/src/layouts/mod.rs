//! The search and what both evaluations share, compiled once for each of the rules' layouts. That source names all that
//! depends on the layout through `super::layout`.
#![allow(clippy::duplicate_mod, reason = "that is the purpose")]

pub mod narrow;
pub mod wide;
