//! What positions and moves tell the other crates about their rules: tags, features, and why a move is refused.

mod clause_features;
mod facts;
mod features;
mod near_miss;
mod refusal;
mod refused_choice;
mod refused_movement;
mod tags;

pub(crate) use self::near_miss::Missed;
pub(crate) use self::refusal::{Attempt, Choosing, Refusal};
use super::layout;
