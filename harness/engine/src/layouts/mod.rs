//! The search, compiled once for each of the rules' layouts. Its source names all that depends on the layout through
//! `super::layout`.
#![allow(clippy::duplicate_mod, reason = "that is the purpose")]

pub mod narrow;
pub mod wide;
