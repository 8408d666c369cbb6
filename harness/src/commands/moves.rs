//! `moves`: a position's legal moves and outcome.

use std::io::{self, BufRead, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use rulesmith_rules::{Explained, Game, Rules, text};
use serde::Serialize;
use serde_json::json;

use crate::exit::{self, bad_input};
use crate::input::{self, GameRules};
use crate::progress::say;

/// Show the board, the legal moves and the outcome
#[derive(Args)]
#[command(after_help = "Examples:
  rulesmith moves torpedo --play e4 a6
  rulesmith moves rebirth --fen '7k/8/6R1/5B2/4P3/8/8/K7 w - -' --json
  rulesmith moves madrasi --play e4 d5 --why exd5")]
pub struct Moves {
    #[command(flatten)]
    rules: GameRules,
    /// The position; `-` reads a FEN a line from standard input and answers each [default: the start]
    #[arg(long)]
    fen: Option<String>,
    /// Moves to make first, in SAN or UCI notation
    #[arg(long, value_name = "MOVE", num_args = 1..)]
    play: Vec<String>,
    /// Say why this move is or is not legal, instead of listing the moves
    #[arg(long, value_name = "MOVE")]
    why: Option<String>,
    /// Print one line of JSON a position
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Answer<'r> {
    fen: String,
    check: bool,
    outcome: Option<Ending<'r>>,
    moves: Vec<Listed<'r>>,
}

#[derive(Serialize)]
struct Ending<'r> {
    result: String,
    reason: &'r str,
}

#[derive(Serialize)]
struct Listed<'r> {
    uci: String,
    san: String,
    fen: String,
    tags: Vec<&'r str>,
}

impl Moves {
    pub fn run(self) -> Result<ExitCode> {
        let (rules, mut all_were_valid) = (self.rules.load()?, true);
        exit::ignore_closed_pipe(self.answer_all(&rules, &mut all_were_valid))?;
        Ok(if all_were_valid { ExitCode::SUCCESS } else { exit::BAD_INPUT.into() })
    }

    fn answer_all(&self, rules: &Rules, all_were_valid: &mut bool) -> Result<()> {
        let mut out = io::stdout().lock();
        let mut answer = |fen: Option<&str>, place: &str| {
            let game = self.game(rules, fen);
            *all_were_valid &= game.is_ok();
            self.answer(game, place, &mut out)
        };
        if self.fen.as_deref() != Some("-") {
            return answer(self.fen.as_deref(), "");
        }
        for (index, line) in io::stdin().lock().split(b'\n').enumerate() {
            let fen = text::decode(&line?);
            if !fen.trim().is_empty() {
                answer(Some(fen.trim()), &format!("line {}: ", index + 1))?;
            }
        }
        Ok(())
    }

    fn answer(&self, game: Result<Game<'_>>, place: &str, out: &mut impl Write) -> Result<()> {
        match game {
            Ok(game) if let Some(text) = &self.why => write_why(text, game.position().why(text)?, self.json, out)?,
            Ok(game) if self.json => writeln!(out, "{}", serde_json::to_string(&Answer::of(&game))?)?,
            Ok(game) => write_text(&game, out)?,
            Err(error) => {
                say(format_args!("error: {place}{error}"));
                if self.json {
                    writeln!(out, "{}", json!({ "error": error.to_string() }))?;
                }
            }
        }
        Ok(())
    }

    fn game<'r>(&self, rules: &'r Rules, fen: Option<&str>) -> Result<Game<'r>> {
        let game = input::game(rules, fen, &self.play)?;
        if let Some(text) = &self.why {
            game.position().why(text).map_err(bad_input)?;
        }
        Ok(game)
    }
}

impl<'r> Answer<'r> {
    fn of(game: &Game<'r>) -> Self {
        let position = game.position();
        let listed = |mv| {
            let mut after = position.clone();
            after.make(mv);
            let tags = position.rules().tag_names(position.tags(mv));
            Listed { uci: position.uci(mv), san: position.san(mv), fen: after.fen(), tags }
        };
        let mut moves: Vec<Listed<'r>> = position.legal_moves().into_iter().map(listed).collect();
        moves.sort_by(|first, second| first.uci.cmp(&second.uci));
        let outcome = game
            .outcome()
            .map(|outcome| Ending { result: outcome.result.to_string(), reason: position.reason_name(outcome.reason) });
        Self { fen: position.fen(), check: position.in_check(), outcome, moves }
    }
}

fn write_text(game: &Game<'_>, out: &mut impl Write) -> io::Result<()> {
    let (position, Answer { fen, check, moves, .. }) = (game.position(), Answer::of(game));
    writeln!(out, "{position}\n\n{fen}")?;
    if let Some(outcome) = game.outcome() {
        writeln!(out, "The game is over: {}.", position.outcome_text(outcome))?;
    }
    let count = if moves.len() == 1 { "1 legal move".into() } else { format!("{} legal moves", moves.len()) };
    writeln!(out, "{:?} is to move{}, with {count}.", position.turn(), if check { ", in check" } else { "" })?;
    for Listed { uci, san, tags, .. } in moves {
        writeln!(out, "{}", format!("  {san:<11} {uci:<12} {}", tags.join(", ")).trim_end())?;
    }
    Ok(())
}

fn write_why(
    text: &str,
    Explained { legal, rule, because, squares, .. }: Explained,
    json: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    if json {
        let squares = Vec::from_iter(squares.iter().map(ToString::to_string));
        return writeln!(
            out,
            "{}",
            json!({ "move": text, "legal": legal, "rule": rule, "because": because, "squares": squares })
        );
    }
    let rule = rule.map(|rule| format!("\nThe rule: {rule}")).unwrap_or_default();
    writeln!(out, "{text} is {}, because {because}.{rule}", if legal { "legal" } else { "not legal" })
}
