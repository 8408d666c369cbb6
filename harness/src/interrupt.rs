//! Ctrl-C. The first asks the work to stop in good order, and the second stops it at once.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};

use crate::exit;

/// A signal belongs to the whole process, so this is its one piece of global state.
pub static REQUESTED: AtomicBool = AtomicBool::new(false);

pub fn listen() -> Result<()> {
    let on_signal = || {
        if REQUESTED.swap(true, Ordering::Relaxed) {
            std::process::exit(exit::INTERRUPTED.into());
        }
    };
    ctrlc::set_handler(on_signal).context("cannot listen for Ctrl-C")
}

pub fn is_requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

/// Stops the games in progress as Ctrl-C would, for a run that is about to fail.
pub fn abandon_games() {
    REQUESTED.store(true, Ordering::Relaxed);
}
