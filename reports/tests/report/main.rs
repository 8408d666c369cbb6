//! The reports crate through its public interface, on made-up games.

mod boards;
mod browser;
mod figures;
mod matches;
mod moves;
mod pages;
mod studies;
mod verdicts;
