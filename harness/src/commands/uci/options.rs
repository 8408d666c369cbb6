//! The options that `setoption` changes, and the rules that they come to.

use anyhow::{Context, Result, bail};
use rulesmith_rules::keys::Start;
use rulesmith_rules::pgn::{self, KnownVariant};
use rulesmith_rules::{Position, RuleSet, Rules};

use crate::input::{self, MAX_LINES};
use crate::words;

pub const DEFAULT_HASH_MB: u64 = 16;
const MAX_HASH_MB: u64 = 4096;

pub struct Options {
    pub hash_mb: u64,
    /// How many of the best lines a search gives.
    pub lines: usize,
    variant: String,
    /// The option `Rules`, which overrides the variant unless it is empty.
    custom: String,
    is_chess960: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { hash_mb: DEFAULT_HASH_MB, lines: 1, variant: "chess".into(), custom: String::new(), is_chess960: false }
    }
}

impl Options {
    /// The lines that declare them.
    pub fn declarations() -> String {
        let elsewhere = KnownVariant::all().filter(|known| known.uci != known.builtin).map(|known| known.uci);
        let variants = Vec::from_iter(RuleSet::builtin_names().chain(elsewhere)).join(" var ");
        format!(
            "option name Hash type spin default {DEFAULT_HASH_MB} min 1 max {MAX_HASH_MB}\n\
             option name MultiPV type spin default 1 min 1 max {MAX_LINES}\n\
             option name UCI_Chess960 type check default false\n\
             option name UCI_Variant type combo default chess var {variants}\n\
             option name Rules type string default <empty>"
        )
    }

    /// Obeys what follows `setoption`, and gives the warnings about the rules that it names.
    pub fn set(&mut self, text: &str) -> Result<Vec<String>> {
        let (_, rest) = words::split_at(text, "name").context("expected `setoption name NAME value VALUE`")?;
        let (name, value) = words::split_at(rest, "value").unwrap_or((rest, ""));
        match name.to_lowercase().as_str() {
            "hash" => self.hash_mb = input::between(1, MAX_HASH_MB)(value).map_err(anyhow::Error::msg)?,
            "multipv" => self.lines = input::between(1, MAX_LINES)(value).map_err(anyhow::Error::msg)? as usize,
            "uci_chess960" => self.is_chess960 = value.eq_ignore_ascii_case("true"),
            "uci_variant" => self.variant = value.into(),
            "rules" => self.custom = if value == "<empty>" { "" } else { value }.into(),
            _ => bail!("unknown option `{name:.40}`"),
        }
        // Faulty rules are kept, so that the engine refuses to move instead of playing another game.
        let (rules, _) = self.rules()?;
        Ok(if name.eq_ignore_ascii_case("rules") {
            [rules.set().ini_warnings.clone(), rules.set().warnings()].concat()
        } else {
            Vec::new()
        })
    }

    /// The rules, and the FEN of `startpos`. `UCI_Chess960` changes castling and its notation, and not the start.
    pub fn rules(&self) -> Result<(Rules, String)> {
        let mut set = match self.custom.as_str() {
            "" => pgn::tagged_rules(Some(&self.variant), None),
            custom => RuleSet::load(custom),
        }?;
        let rules = Rules::new(&set)?;
        let start = rules.start().fen();
        if !self.is_chess960 {
            return Ok((rules, start));
        }
        set.start = Start::Chess960;
        // Rules that need their own start, as those with two kings do, keep the castling of chess.
        let shuffled = Rules::new(&set).ok().filter(|shuffled| Position::from_fen(shuffled, &start).is_ok());
        Ok((shuffled.unwrap_or(rules), start))
    }
}
