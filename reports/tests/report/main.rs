//! The reports crate through its public interface, on made-up games.

mod boards;
mod browser;
mod concerns;
mod figures;
mod matches;
mod moves;
mod pages;
mod presentation;
mod solved;
mod studies;
mod verdicts;
