//! Whole-program tests: each runs the `rulesmith` binary as a user would.

mod bad_input;
mod engines;
mod export;
mod fuzz;
mod interactive;
mod positions;
mod sandbox;
mod studies;
