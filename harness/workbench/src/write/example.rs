//! A position from play, kept as an `[[example]]` of its rule file.

use std::fmt::Write;

use rulesmith_rules::{Game, Position};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::request::{GameText, Refusal, load};

const MOST_LEGAL_MOVES: usize = 40;

#[derive(Deserialize)]
pub struct Kept {
    #[serde(flatten)]
    game: GameText,
    /// A move that has just been refused in the game's last position.
    refused: Option<String>,
}

type Entries = Vec<(&'static str, toml::Value)>;

/// The example claims that the refused move is illegal, or else what the last move did, or else which moves are legal.
pub fn example(kept: &Kept) -> Result<Value, Refusal> {
    let rules = load(&kept.game.rules)?;
    let game = kept.game.play(&rules)?;
    let fen = ("fen", game.position().fen().into());
    let (name, entries) = match (&kept.refused, game.plies().last()) {
        (Some(text), _) => (format!("{text} is not legal"), vec![fen, ("illegal", vec![text.clone()].into())]),
        (None, Some((before, mv))) => {
            (format!("what {} does", before.san(mv)), last_move(&game, &before, before.san(mv)))
        }
        (None, None) => ("legal moves".into(), vec![fen, legal_moves(game.position()), outcome(&game)]),
    };
    let mut text = format!("{}\n\n[[example]]\nname = {}\n", kept.game.rules.trim_end(), toml::Value::from(&*name));
    entries.iter().for_each(|(key, value)| _ = writeln!(text, "{key} = {value}"));
    load(&text)?;
    Ok(json!({ "rules": text, "name": name }))
}

fn last_move(game: &Game<'_>, before: &Position<'_>, san: String) -> Entries {
    let mut entries = if game.outcome() == game.position().outcome(1) {
        vec![("fen", before.fen().into())]
    } else {
        // A repetition needs the moves that led to it.
        let earlier = game.plies().take(game.moves().len() - 1).map(|(position, mv)| position.san(mv));
        vec![("fen", game.start().fen().into()), ("play", Vec::from_iter(earlier).into())]
    };
    entries.extend([("move", san.into()), ("after", without_clocks(&game.position().fen()).into()), outcome(game)]);
    entries
}

/// An example should outlast an edit that only changes how moves are counted.
fn without_clocks(fen: &str) -> String {
    Vec::from_iter(
        fen.split(' ').enumerate().filter(|(index, field)| *index < 4 || field.contains('=')).map(|(_, field)| field),
    )
    .join(" ")
}

/// The special ones come first.
fn legal_moves(position: &Position<'_>) -> (&'static str, toml::Value) {
    let mut moves = position.legal_moves();
    moves.sort_by_key(|&mv| position.tags(mv).iter().next().is_none());
    ("legal", Vec::from_iter(moves.iter().take(MOST_LEGAL_MOVES).map(|&mv| position.san(mv))).into())
}

fn outcome(game: &Game<'_>) -> (&'static str, toml::Value) {
    let words = game.outcome().map(|end| format!("{} by {}", end.result, game.position().reason_name(end.reason)));
    ("outcome", words.unwrap_or("none".into()).into())
}
