//! `puzzles`: positions of a study's games that have exactly one winning move.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, ValueEnum};
use rulesmith_reports::{ChessAnswer, Puzzle};
use rulesmith_rules::{Game, Position, RuleSet, Rules, pgn};
use serde_json::{Value, json};

use crate::input::{self, Threads, between};
use crate::plan::Plan;
use crate::progress::say;
use crate::puzzles::{self, Found, Quest};
use crate::store::Store;
use crate::{exit, interrupt};

const MAX_COUNT: u64 = 10_000;
/// The budget for each puzzle that is asked for.
const PROOFS_A_PUZZLE: u64 = 16;

/// Find positions with exactly one winning move in a study's games
///
/// Those that use a new rule, or have another answer in chess, come first.
#[derive(Args)]
#[command(after_help = "Examples:
  rulesmith puzzles study
  rulesmith puzzles study --count 50 --format pgn > puzzles.pgn")]
pub struct Puzzles {
    /// The study's folder
    #[arg(default_value = "study")]
    study: PathBuf,
    /// The most puzzles to print
    #[arg(long, value_name = "N", default_value = "10", value_parser = between(1, MAX_COUNT))]
    count: u64,
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: Format,
    /// Print JSON
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Search every game of the study, and not only those of its last command
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// A board and the solution
    Text,
    /// A game that starts at the puzzle, with the rules in a `Rules` tag
    Pgn,
}

struct Entry<'r> {
    rules: &'r Rules,
    found: Found,
}

impl Puzzles {
    pub fn run(self) -> Result<ExitCode> {
        let store = Store::open_to_read(&self.study)?;
        let plan = Plan::of(&store, self.all)?;
        self.threads.start()?;
        interrupt::listen()?;

        let mut sources = Vec::new();
        for planned in puzzles::sources(&plan).into_iter().map(|index| &plan.samples[index]) {
            let [white, black] = plan.rule_sets(planned)?;
            sources.push((planned, input::mixed_rules(&white, &black)?));
        }
        // A game that is no change to another, such as the baseline, is searched only if the others fall short.
        sources.sort_by_cached_key(|(_, rules)| rules.unchanged().is_none());
        let (count, mut entries) = (self.count as usize, Vec::new());
        for (index, (planned, rules)) in sources.iter().enumerate() {
            let changed_left = sources[index..].iter().filter(|(_, rules)| rules.unchanged().is_some()).count();
            let share = if changed_left > 0 { changed_left } else { sources.len() - index };
            let wanted = (count - entries.len()).div_ceil(share);
            if wanted > 0 && !interrupt::is_requested() {
                let quest =
                    Quest { games: planned.games, wanted, proofs: PROOFS_A_PUZZLE * wanted as u64, nodes: u64::MAX };
                let found = puzzles::find(planned, rules, &store, &quest)?;
                entries.extend(found.into_iter().map(|found| Entry { rules, found }));
            }
        }
        entries.sort_by_key(|entry| Reverse(entry.found.merit));

        exit::ignore_closed_pipe(self.print(&entries))?;
        match entries.len() {
            _ if interrupt::is_requested() => {
                say("Stopped early; these are the puzzles so far.");
                return Ok(exit::INTERRUPTED.into());
            }
            0 => say("No position with exactly one winning move was found. More games may have some."),
            found if found < count => say(format_args!("Found {found} of {count}. More games may have more.")),
            _ => {}
        }
        Ok(ExitCode::SUCCESS)
    }

    fn print(&self, entries: &[Entry<'_>]) -> Result<()> {
        let mut out = io::stdout().lock();
        if self.json {
            let puzzles = entries.iter().map(Entry::json).collect::<Result<Vec<_>>>()?;
            return Ok(writeln!(out, "{}", json!({ "puzzles": puzzles }))?);
        }
        for (number, entry) in (1..).zip(entries) {
            let text = if self.format == Format::Pgn { entry.pgn(number)? } else { entry.text(number)? };
            writeln!(out, "{text}")?;
        }
        Ok(())
    }
}

impl Entry<'_> {
    /// `rules` is what any command takes for them: their name, unless that needs a file.
    fn json(&self) -> Result<Value> {
        let (set, mut value) = (self.rules.set(), serde_json::to_value(&self.found.puzzle)?);
        let is_name_enough = RuleSet::from_line(&set.name).is_ok_and(|named| named.same_rules(set));
        value["rules"] = if is_name_enough { set.name.clone() } else { set.to_line() }.into();
        (value["name"], value["game"]) = (set.name.clone().into(), self.found.game.into());
        Ok(value)
    }

    fn solution(&self) -> Result<Game<'_>> {
        let mut game = Game::new(Position::from_fen(self.rules, &self.found.puzzle.fen)?);
        for text in &self.found.puzzle.solution {
            game.play(game.position().parse_uci(text)?);
        }
        Ok(game)
    }

    fn task(&self, start: &Position<'_>) -> String {
        let moves = self.found.puzzle.mate.map(|moves| format!(" in {moves}")).unwrap_or_default();
        format!("{:?} to move and win{moves}", start.turn())
    }

    fn text(&self, number: usize) -> Result<String> {
        let (Puzzle { rules, fen, tags, chess, .. }, game) = (&self.found.puzzle, self.solution()?);
        let (start, moves) = (game.start(), pgn::numbered_moves(&game));
        let mut text = format!("{number}. {} ({rules}, game {})\n\n", self.task(start), self.found.game);
        text += &format!("{}\n\n{fen}\nSolution: {moves}\n", start.diagram(start.turn()));
        if !tags.is_empty() {
            text += &format!("It uses: {}\n", tags.join(", "));
        }
        if let Some((answer, unchanged)) = chess.as_ref().zip(self.rules.unchanged()) {
            let there = match answer {
                ChessAnswer::OtherMove(san) => format!("{san} wins instead"),
                _ => "no winning move was found".into(),
            };
            text += &format!("In {}, {there}.\n", unchanged.set().name);
        }
        Ok(text)
    }

    fn pgn(&self, number: usize) -> Result<String> {
        let game = self.solution()?;
        let mut tags = vec![("Event", self.task(game.start())), ("Round", number.to_string())];
        tags.extend(pgn::rule_tags(self.rules.set()));
        let tags = Vec::from_iter(tags.iter().map(|(name, value)| (*name, value.as_str())));
        Ok(pgn::write(&game, &tags, &[], game.outcome().map(|outcome| outcome.result)))
    }
}
