//! The interpreter of clauses, and the generator of moves that is built on it.
//!
//! A [`View`] is a position as a clause reads it, and a [`Draft`] is the position that a move is making. The generator
//! lists what the pieces could do, and tries on a draft only those moves that a clause or a check could touch.

mod candidates;
mod choices;
mod draft;
mod eval;
mod generator;
mod legality;
mod powers;
mod screens;
mod view;

pub(crate) use self::candidates::Hindrance;
pub(crate) use self::draft::Draft;
pub(super) use self::generator::{Class, Flow, Request, generate};
pub(super) use self::legality::MAX_STEP;
pub(crate) use self::powers::Reach;
pub(crate) use self::view::{Budget, MAX_WAYS, Names, View};
use super::layout;
