//! `export`: a study's games as PGN, CSV or JSON lines.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use rayon::prelude::*;
use rulesmith_rules::{GameRecord, RuleSet, Rules, pgn};
use serde::Serialize;

use crate::plan::Planned;
use crate::store::Store;

const CSV_HEADER: &str = "white,black,white_nodes,black_nodes,number,result,reason,plies,fen,moves,scores\r\n";

/// Print the games of a study's last plan, in plan order and by number
#[derive(Args)]
#[command(
    after_help = "Examples:\n  rulesmith export study > games.pgn\n  rulesmith export study --format csv > games.csv"
)]
pub struct Export {
    /// The study's folder
    #[arg(default_value = "study")]
    study: PathBuf,
    #[arg(long, value_enum, ignore_case = true, default_value = "pgn")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// With each move's score, and with the rules in a `Rules` tag
    Pgn,
    /// A row a game
    Csv,
    /// A line of JSON a game
    Jsonl,
}

impl Export {
    pub fn run(self) -> Result<ExitCode> {
        let store = Store::open_to_read(&self.study)?;
        let plan = store.plan()?;
        let mut out = BufWriter::new(io::stdout().lock());
        if self.format == Format::Csv {
            out.write_all(CSV_HEADER.as_bytes())?;
        }
        for sample in &plan.samples {
            let [white, black] = plan.rule_sets(sample)?;
            let rules = Rules::new(&RuleSet::mixed(&white, &black)?)?;
            let write = |game: &GameRecord| match self.format {
                Format::Pgn => pgn_game(sample, &rules, game),
                Format::Csv => csv_row(sample, game),
                Format::Jsonl => json_line(sample, game),
            };
            store.each_batch(&sample.definition.id(), 0..sample.games, |games| {
                let texts: Vec<Vec<u8>> = games.par_iter().map(write).collect::<Result<_>>()?;
                Ok(texts.iter().try_for_each(|text| out.write_all(text))?)
            })?;
        }
        out.flush()?;
        Ok(ExitCode::SUCCESS)
    }
}

fn pgn_game(sample: &Planned, rules: &Rules, record: &GameRecord) -> Result<Vec<u8>> {
    let game = record.replay(rules).with_context(|| format!("game {} is damaged", record.number))?;
    let ([white, black], seats) = (sample.names.clone(), &sample.definition.seats);
    let mut tags = vec![
        ("Event", format!("rulesmith sample {}", sample.definition.id())),
        ("Round", record.number.to_string()),
        ("White", white),
        ("Black", black),
        ("WhiteEngine", seats[0].player_name()),
        ("BlackEngine", seats[1].player_name()),
        ("WhiteNodes", seats[0].nodes.to_string()),
        ("BlackNodes", seats[1].nodes.to_string()),
        ("Reason", record.outcome.reason.to_string()),
    ];
    tags.extend(pgn::rule_tags(rules.set()));
    let tags = Vec::from_iter(tags.iter().map(|(name, value)| (*name, value.as_str())));
    Ok((pgn::write(&game, &tags, &record.scores, Some(record.outcome.result)) + "\n").into())
}

fn csv_row(sample: &Planned, game: &GameRecord) -> Result<Vec<u8>> {
    // A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
    let inert = |name: &String| if name.starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name.clone() };
    let ([white, black], seats) = (sample.names.each_ref().map(inert), &sample.definition.seats);
    let scores = serde_json::to_string(&game.scores)?;
    let (result, reason) = (game.outcome.result.to_string(), game.outcome.reason.name());
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    let (nodes, moves) = (seats.each_ref().map(|seat| seat.nodes), game.moves.join(" "));
    writer.serialize((white, black, nodes, game.number, result, reason, game.moves.len(), &game.fen, moves, scores))?;
    Ok(writer.into_inner()?)
}

fn json_line(sample: &Planned, game: &GameRecord) -> Result<Vec<u8>> {
    #[derive(Serialize)]
    struct Line<'a> {
        white: &'a str,
        black: &'a str,
        nodes: [u64; 2],
        number: u64,
        fen: &'a str,
        moves: &'a [String],
        result: String,
        reason: &'a str,
        scores: &'a [i16],
    }
    let line = Line {
        white: &sample.names[0],
        black: &sample.names[1],
        nodes: sample.definition.seats.each_ref().map(|seat| seat.nodes),
        number: game.number,
        fen: &game.fen,
        moves: &game.moves,
        result: game.outcome.result.to_string(),
        reason: game.outcome.reason.name(),
        scores: &game.scores,
    };
    Ok((serde_json::to_string(&line)? + "\n").into())
}
