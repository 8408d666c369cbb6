//! `bench`: the player's signature and speed.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use rulesmith_engine::Player;

/// Search fixed positions, and print the nodes, which are the player's signature, and the nodes a second
#[derive(Args)]
#[command(after_help = "Example:\n  rulesmith bench")]
pub struct Bench {}

impl Bench {
    pub fn run(self) -> Result<ExitCode> {
        let (player, start) = (Player::default(), Instant::now());
        let nodes = rulesmith_engine::bench(&player);
        writeln!(io::stdout(), "{nodes} nodes {:.0} nps", nodes as f64 / start.elapsed().as_secs_f64())?;
        Ok(ExitCode::SUCCESS)
    }
}
