//! `[[example]]`: positions in which a rule file says what its rules must do.

use toml::de::DeTable;

use crate::api::{Game, Position, Rules};
use crate::board::{GameResult, Outcome};
use crate::spec::{Entry, Key, Layer, Place, RulesError, key};
use crate::spelling::excerpt;

const GOES_ON: &str = "none";

#[derive(Default)]
struct Example {
    name: String,
    fen: String,
    /// The moves that are made before anything is checked.
    play: Vec<String>,
    legal: Vec<String>,
    illegal: Vec<String>,
    /// The move that `after` and `outcome` follow.
    r#move: String,
    after: String,
    outcome: String,
}

/// The key whose claim is false, and why.
type Failure = (&'static str, String);

/// Holds `rules` to the examples of their file.
pub(super) fn check(rules: &Rules, layer: &Layer<'_>, (key, value): Entry<'_>) -> Result<(), RulesError> {
    let malformed = || layer.place(key).error("`example` is a list of tables", Some("begin each with `[[example]]`"));
    for item in value.get_ref().as_array().ok_or_else(malformed)? {
        let table = item.get_ref().as_table().ok_or_else(malformed)?;
        let (example, places) = Example::read(layer, table)?;
        let title = if example.name.is_empty() {
            "this example".into()
        } else {
            format!("the example `{}`", excerpt(&example.name))
        };
        if example.legal.is_empty()
            && example.illegal.is_empty()
            && example.after.is_empty()
            && example.outcome.is_empty()
        {
            let help = "give it `legal`, `illegal`, `after` or `outcome`";
            return Err(layer.place(item).error(&format!("{title} claims nothing"), Some(help)));
        }
        example.check(rules).map_err(|(key, why)| {
            let place =
                places.iter().find(|(name, _)| *name == key).map_or(layer.place(item), |(_, place)| place.clone());
            place.error(&format!("{title} does not hold"), Some(&why))
        })?;
    }
    Ok(())
}

/// Where each key of an example is written.
type KeyPlaces = Vec<(&'static str, Place)>;

impl Example {
    fn read(layer: &Layer<'_>, table: &DeTable<'_>) -> Result<(Self, KeyPlaces), RulesError> {
        let mut example = Self::default();
        let Self { name, fen, play, legal, illegal, r#move, after, outcome } = &mut example;
        let mut fields: [Key<'_>; 8] = [
            key("name", name),
            key("fen", fen),
            key("play", play),
            key("legal", legal),
            key("illegal", illegal),
            key("move", r#move),
            key("after", after),
            key("outcome", outcome),
        ];
        let places = layer.read_keys(&mut fields, table)?;
        drop(fields);
        Ok((example, places))
    }

    fn check(&self, rules: &Rules) -> Result<(), Failure> {
        let start = if self.fen.is_empty() { Ok(rules.start()) } else { Position::from_fen(rules, &self.fen) };
        let mut game = Game::new(start.map_err(|error| ("fen", error.to_string()))?);
        self.play.iter().try_for_each(|text| play(&mut game, "play", text))?;
        game.position().check_limits().map_err(|error| ("fen", error.to_string()))?;
        for text in &self.legal {
            game.position().parse_move(text).map_err(|error| ("legal", error.to_string()))?;
        }
        for text in &self.illegal {
            // A misspelt move would be illegal under any rules, and so prove nothing.
            if game.position().why(text).map_err(|error| ("illegal", error.to_string()))?.legal {
                return Err(("illegal", format!("`{}` is legal in {}", excerpt(text), game.position().fen())));
            }
        }
        if !self.r#move.is_empty() {
            play(&mut game, "move", &self.r#move)?;
        }
        self.check_position(game.position())?;
        self.check_outcome(&game)
    }

    /// `after` may leave out fields at its end.
    fn check_position(&self, position: &Position<'_>) -> Result<(), Failure> {
        let fen = position.fen();
        let (mut fields, mut wanted) = (fen.split(' '), self.after.split_whitespace());
        let holds = wanted.all(|wanted| {
            if wanted.contains('=') { fields.any(|field| field == wanted) } else { fields.next() == Some(wanted) }
        });
        if holds { Ok(()) } else { Err(("after", format!("the position is {fen}"))) }
    }

    /// `outcome` is a result, a reason, both as in `1-0 by checkmate`, or `none`.
    fn check_outcome(&self, game: &Game<'_>) -> Result<(), Failure> {
        let words = |Outcome { result, reason }| (result, game.position().reason_name(reason));
        let (ending, wanted) = (game.outcome().map(words), self.outcome.as_str());
        let holds = match ending {
            _ if wanted.is_empty() => true,
            None => wanted == GOES_ON,
            Some((result, reason)) => {
                GameResult::parse(wanted) == Some(result)
                    || wanted == reason
                    || wanted == format!("{result} by {reason}")
            }
        };
        let actual = ending.map_or(GOES_ON.into(), |(result, reason)| format!("{result} by {reason}"));
        if holds { Ok(()) } else { Err(("outcome", format!("the outcome is \"{actual}\""))) }
    }
}

fn play(game: &mut Game<'_>, key: &'static str, text: &str) -> Result<(), Failure> {
    let mv = game.position().check_limits().map_err(|error| error.to_string());
    let mv = mv.and_then(|()| game.position().parse_move(text).map_err(|error| error.to_string()));
    game.play(mv.map_err(|why| (key, why))?);
    Ok(())
}
