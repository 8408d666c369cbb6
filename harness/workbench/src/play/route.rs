//! A move as the things that a person picks to make it: two places, a way, and any chosen squares.

use rulesmith_rules::general::{Figure, Square};
use rulesmith_rules::{Move, Position};

pub struct Route {
    pub mv: Move,
    /// A square, or a piece in hand such as `@N`. Both places are empty for a move that is made instead of moving.
    pub from: String,
    pub to: String,
    /// Its UCI notation without the chosen squares. This tells apart promotions, castling, gating and choices.
    pub way: String,
    /// In the order of choosing.
    pub chosen: Vec<String>,
}

impl Route {
    /// Castling has two: to the king's new square, and to its partner.
    pub fn all_to(position: &Position<'_>, mv: Move) -> Vec<Self> {
        let (general, uci) = (mv.general(), position.uci(mv));
        let (way, chosen) = split_choice(&uci, !position.general().chosen(mv).is_empty());
        let route = |from: &str, to: &str| Self {
            mv,
            from: from.into(),
            to: to.into(),
            way: way.into(),
            chosen: chosen.clone(),
        };
        if general.from == general.to {
            return vec![route("", "")];
        }
        let from = match general.from {
            Square::Hand => {
                format!("@{}", Figure::new(position.turn(), position.rules().general().letter(general.piece)))
            }
            square => square.to_string(),
        };
        let mut targets = vec![general.to];
        if mv.is_castling() {
            let changes = position.general().changes(mv);
            let king =
                changes.added().iter().find(|placed| (placed.color, placed.piece) == (position.turn(), general.piece));
            let others = [general.from, general.to, Square::Hand];
            targets.extend(king.map(|king| king.square).filter(|square| !others.contains(square)));
        }
        targets.iter().map(|to| route(&from, &to.to_string())).collect()
    }
}

/// Chosen squares follow a sentence's name and a colon, or a comma where the keys offer the choice.
fn split_choice(uci: &str, has_chosen: bool) -> (&str, Vec<String>) {
    let start = uci.rfind([':', ',']).map(|sign| sign + 1).filter(|_| has_chosen);
    let split = start.and_then(|start| {
        let names = uci.as_bytes()[start..].chunk_by(|_, next| next.is_ascii_digit()).map(String::from_utf8_lossy);
        let is_square = |name: &str| name.starts_with(char::is_lowercase) && name.parse::<Square>().is_ok();
        let squares = names.map(|name| is_square(&name).then(|| name.into_owned()));
        Some((&uci[..start], squares.collect::<Option<_>>()?))
    });
    split.unwrap_or((uci, Vec::new()))
}
