//! `analyse`: the best lines in a position.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use rulesmith_engine::{Analysis, Lesson, Limits, Player, Searcher};
use rulesmith_rules::{Game, Rules};
use rulesmith_workbench::ShownLine;
use serde_json::json;

use crate::input::{self, GameRules, MAX_GAMES, MAX_LINES, MAX_NODES, PlayerFile, Threads, between};
use crate::progress::{Progress, say};
use crate::{exit, interrupt};

/// Show the best lines in a position, with their scores
#[derive(Args)]
#[command(after_help = "Examples:
  rulesmith analyse torpedo --play e4 e5
  rulesmith analyse king-of-the-hill --fen '7k/8/8/8/8/8/1K3r2/8 w - -' --lines 1
  rulesmith analyse my-variant.toml --learn 4000     let the player learn the game first")]
pub struct Analyse {
    #[command(flatten)]
    rules: GameRules,
    /// The position [default: the start]
    #[arg(long)]
    fen: Option<String>,
    /// Moves to make first, in SAN or UCI notation
    #[arg(long, value_name = "MOVE", num_args = 1..)]
    play: Vec<String>,
    /// How many lines to show; each starts with another move
    #[arg(long, value_name = "N", default_value = "3", value_parser = between(1, MAX_LINES))]
    lines: u64,
    /// The most search nodes, for all lines together
    #[arg(long, value_name = "N", default_value = "2000000", value_parser = between(1, MAX_NODES))]
    nodes: u64,
    /// Quick games in which the player first learns the rules
    #[arg(long, value_name = "N", default_value = "0", value_parser = between(0, MAX_GAMES))]
    learn: u64,
    #[command(flatten)]
    player: PlayerFile,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
}

impl Analyse {
    pub fn run(self) -> Result<ExitCode> {
        let (rules, pupil) = (self.rules.load()?, self.player.load()?);
        let game = input::game(&rules, self.fen.as_deref(), &self.play)?;
        if self.learn > 0 {
            input::playable(&rules.start())?;
        }
        self.threads.start()?;
        interrupt::listen()?;

        let mut analysis = Analysis::default();
        if game.outcome().is_none() {
            let Some(player) = self.taught(&pupil, &rules) else { return Ok(exit::INTERRUPTED.into()) };
            // The pool's threads have the stack that a search needs.
            rayon::scope(|scope| scope.spawn(|_| analysis = self.search(&player, &game)));
        }
        exit::ignore_closed_pipe(self.print(&game, &analysis).map_err(Into::into))?;
        if interrupt::is_requested() {
            say("Stopped early; these are the lines so far.");
            return Ok(exit::INTERRUPTED.into());
        }
        Ok(ExitCode::SUCCESS)
    }

    /// `None` after Ctrl-C.
    fn taught(&self, pupil: &Player, rules: &Rules) -> Option<Player> {
        let progress = Progress::new("learning", self.learn);
        Lesson::new(self.learn, 1).teach(pupil, rules, || {
            progress.count_game();
            !interrupt::is_requested()
        })
    }

    fn search(&self, player: &Player, game: &Game<'_>) -> Analysis {
        let progress = Progress::of_nodes("analysis", self.nodes);
        let mut limits = Limits::nodes(self.nodes);
        limits.stop = Some(&interrupt::REQUESTED);
        let mut searcher = Searcher::new(player, game.position().rules(), self.nodes);
        searcher.analyse(game, &limits, self.lines as usize, |analysis| progress.set(analysis.nodes, self.nodes))
    }

    fn print(&self, game: &Game<'_>, Analysis { lines, depth, nodes, .. }: &Analysis) -> io::Result<()> {
        let (position, mut out) = (game.position(), io::stdout().lock());
        let (fen, lines) = (position.fen(), Vec::from_iter(lines.iter().map(|line| ShownLine::of(game, line))));
        if self.json {
            let outcome = game
                .outcome()
                .map(|outcome| json!({ "result": outcome.result.to_string(), "reason": position.reason_name(outcome.reason) }));
            let answer = json!({ "fen": fen, "lines": lines, "depth": depth, "nodes": nodes, "outcome": outcome });
            return writeln!(out, "{answer}");
        }
        writeln!(out, "{position}\n\n{fen}")?;
        if let Some(outcome) = game.outcome() {
            return writeln!(out, "The game is over: {}.", position.outcome_text(outcome));
        }
        writeln!(out, "{:?} is to move. Scores are in pawns for White, at depth {depth}.\n", position.turn())?;
        let width = lines.iter().map(|line| verdict(line).len()).max().unwrap_or(0);
        lines.iter().try_for_each(|line| writeln!(out, "  {:>width$}  {}", verdict(line), line.text))
    }
}

fn verdict(line: &ShownLine) -> String {
    match line.mate {
        Some(moves) => format!("{} wins in {}", if moves > 0 { "White" } else { "Black" }, moves.abs()),
        None => format!("{:+.2}", f64::from(line.score.unwrap_or(0)) / 100.0),
    }
}
