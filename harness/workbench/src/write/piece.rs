//! A piece whose moves were clicked, as an entry of a rule file.

use rulesmith_rules::general::KindName;
use serde::Deserialize;
use serde_json::{Value, json};

use super::betza::{self, Leap};
use super::edit::{place_of, with_value};
use crate::request::{Refusal, load};

#[derive(Deserialize)]
pub struct Piece {
    rules: String,
    /// That of a new kind, or of one whose moves these replace.
    name: String,
    letter: String,
    leaps: Vec<Leap>,
}

pub fn piece(Piece { rules: text, name, letter, leaps }: &Piece) -> Result<Value, Refusal> {
    let moves = betza::notation(leaps).ok_or_else(|| Refusal::new("a leap goes one to three squares each way"))?;
    if moves.is_empty() {
        return Err(Refusal::new("Choose at least one square that the piece can go to."));
    }
    let name = name.trim().to_lowercase();
    let kind = KindName::new(&name).ok_or_else(|| Refusal::new("Give the piece a name of up to 24 letters."))?;
    let entries = [("letter", letter.trim().to_uppercase()), ("moves", moves.clone())];
    let text = match kind.in_chess() {
        Some(rulesmith_rules::Piece::Pawn) => {
            return Err(Refusal::new("The moves of a pawn are the keys of `[pawn]`. Give this piece another name."));
        }
        Some(_) => with_value(text, &["pieces", &name], &moves.as_str().into())?,
        None if place_of(text, &["kinds", &name]).is_some() => entries
            .into_iter()
            .try_fold(text.clone(), |text, (key, value)| with_value(&text, &["kinds", &name, key], &value.into()))?,
        None => {
            let table = toml::Table::from_iter(entries.map(|(key, value)| (key.into(), value.into())));
            with_value(text, &["kinds", &name], &table.into())?
        }
    };
    load(&text)?;
    Ok(json!({ "moves": moves, "rules": text }))
}
