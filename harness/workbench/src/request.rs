//! What requests have in common: a rule file, a game under it, and the refusal of either.

use std::fmt;

use rulesmith_rules::{Game, Position, RuleSet, Rules};
use serde::Deserialize;

const MAX_RULE_BYTES: usize = 256 << 10;
pub(crate) const MAX_PLIES: usize = 2000;

/// Why a request has no answer, in words for the designer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(String);

impl Refusal {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self(cause.into())
    }

    pub(crate) fn of(error: impl fmt::Display) -> Self {
        Self(format!("{error:#}"))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

/// The rules of a rule file from the page, which may extend built-ins but no file.
pub fn load(text: &str) -> Result<Rules, Refusal> {
    if text.len() > MAX_RULE_BYTES {
        return Err(Refusal(format!("a rule file in the workbench may have at most {} KB", MAX_RULE_BYTES >> 10)));
    }
    Ok(Rules::new(&RuleSet::from_toml(text)?)?)
}

#[derive(Deserialize)]
pub(crate) struct RuleFile {
    pub rules: String,
}

#[derive(Deserialize)]
pub(crate) struct GameText {
    pub rules: String,
    /// Empty for the start of the rules.
    #[serde(default)]
    pub fen: String,
    /// In UCI notation.
    #[serde(default)]
    pub moves: Vec<String>,
}

impl GameText {
    pub fn play<'r>(&self, rules: &'r Rules) -> Result<Game<'r>, Refusal> {
        let (game, refusal) = self.play_while_legal(rules)?;
        refusal.map_or(Ok(game), Err)
    }

    /// The game as far as it goes, and why it goes no further. An edit of the rules may cut a game short.
    pub fn play_while_legal<'r>(&self, rules: &'r Rules) -> Result<(Game<'r>, Option<Refusal>), Refusal> {
        let refused = |error| Refusal(format!("These rules refuse the position {:.200}: {error}", self.fen));
        let start = if self.fen.is_empty() { Ok(rules.start()) } else { Position::from_fen(rules, &self.fen) };
        let mut game = Game::new(start.map_err(refused)?);
        for text in &self.moves {
            let position = game.position();
            let cause = match (game.outcome(), position.parse_uci(text)) {
                _ if game.moves().len() == MAX_PLIES => format!("a game may have at most {MAX_PLIES} plies here"),
                (Some(outcome), _) => format!("the game is over: {}", position.outcome_text(outcome)),
                (None, Err(error)) => position.why(text).map_or(error.to_string(), |explained| explained.because),
                (None, Ok(mv)) => {
                    game.play(mv);
                    continue;
                }
            };
            return Ok((game, Some(Refusal(format!("The game stops before {text:.40}, because {cause}.")))));
        }
        Ok((game, None))
    }
}
