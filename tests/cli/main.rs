//! Whole-program tests: each runs the `rulesmith` binary as a user would.

mod analyse;
mod bad_input;
mod balance;
mod boards;
mod books;
mod claims;
mod compressed;
mod endings;
mod engines;
mod experiments;
mod export;
mod families;
mod formats;
mod fuzz;
mod help;
mod interactive;
mod learning;
mod manual;
mod nothing_lost;
mod pgn_reports;
mod pins;
mod positions;
mod puzzles;
mod sandbox;
mod sections;
mod sentences;
mod serve;
mod shards;
#[cfg(unix)]
mod slurm;
mod studies;
#[cfg(unix)]
mod survival;
mod text;
mod uci;
