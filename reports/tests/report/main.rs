//! The reports crate through its public interface, on made-up games.

mod browser;
mod figures;
mod matches;
mod pages;
mod studies;
mod verdicts;
