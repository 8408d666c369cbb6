//! `learn`: a longer lesson, kept in a file.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use rulesmith_engine::{Lesson, Player, PlayerError};
use rulesmith_rules::text;

use crate::exit::{bad_input, refuse};
use crate::files::write_atomically;
use crate::input::{self, MAX_GAMES, PlayerFile, Threads, between};
use crate::progress::{Progress, say};

/// Train a player on a rule set by self-play, and write its file
#[derive(Args)]
#[command(after_help = "Example:
  rulesmith learn amazon --games 50000 --out amazon.player
  rulesmith run amazon --player amazon.player --baseline none")]
pub struct Learn {
    /// A built-in's name, a rule file, or parts joined by `+`
    #[arg(default_value = "chess")]
    rules: String,
    /// Games to learn from
    #[arg(long, value_name = "N", default_value = "20000", value_parser = between(1, MAX_GAMES))]
    games: u64,
    /// The player file to write
    #[arg(long, value_name = "FILE", default_value = "learned.player")]
    out: PathBuf,
    #[command(flatten)]
    player: PlayerFile,
    /// Another seed gives another, independent player
    #[arg(long, value_name = "N", default_value = "1", value_parser = between(0, u64::MAX))]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

impl Learn {
    pub fn run(self) -> Result<ExitCode> {
        let set = input::rule_set(&self.rules)?;
        let (rules, pupil) = (input::mixed_rules(&set, &set)?, self.player.load()?);
        input::playable(&rules.start())?;
        self.check_destination(&pupil)?;
        self.threads.start()?;

        let progress = Progress::new("learning", self.games);
        let carry_on = || {
            progress.count_game();
            true
        };
        let player = Lesson::new(self.games, self.seed).teach(&pupil, &rules, carry_on).expect("nothing stops it");
        drop(progress);
        write_atomically(&self.out, player.to_text().as_bytes())?;
        say(format_args!("The player is in {}", self.out.display()));
        Ok(ExitCode::SUCCESS)
    }

    /// Finds out before the lesson whether its result could be kept, and would replace nothing but a player.
    fn check_destination(&self, pupil: &Player) -> Result<()> {
        if !self.out.exists() {
            write_atomically(&self.out, pupil.to_text().as_bytes()).map_err(|error| bad_input(format!("{error:#}")))?;
            return Ok(std::fs::remove_file(&self.out)?);
        }
        let old = text::read(&self.out, input::MAX_PLAYER_BYTES).unwrap_or_default();
        if matches!(Player::from_text(&old), Err(PlayerError::Foreign)) {
            refuse!("{} exists and is no player file; choose another --out", self.out.display());
        }
        Ok(())
    }
}
