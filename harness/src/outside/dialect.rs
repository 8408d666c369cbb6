//! Telling an engine the rules, and translating where its notation differs from ours.

use std::collections::BTreeMap;

use rulesmith_rules::keys::Start;
use rulesmith_rules::{Game, RuleSet};

use super::Fault;

/// Our built-ins that Fairy-Stockfish also has: its name for each, and its letter for the queen.
const FAIRY_VARIANTS: [(&str, &str, char); 4] = [
    ("chess", "chess", 'q'),
    ("no-castling", "nocastle", 'q'),
    ("king-of-the-hill", "kingofthehill", 'q'),
    ("amazon", "amazon", 'a'),
];

pub struct Dialect {
    /// The options that tell it the rules.
    pub options: BTreeMap<String, String>,
    queen: char,
}

impl Dialect {
    /// `offered` has each of the engine's options in small letters, with what follows `type` in its declaration.
    pub fn agree(rules: &RuleSet, offered: &BTreeMap<String, String>) -> Result<Self, Fault> {
        let mut dialect = Self { options: BTreeMap::new(), queen: 'q' };
        if offered.contains_key("rules") {
            dialect.options.insert("Rules".into(), rules.to_line());
            return Ok(dialect);
        }
        let cannot = |why: &str| Fault(format!("cannot be told the rules `{}`: {why}", rules.name));

        // Every game is sent with its FEN, so the start need not match.
        let is_same = |name: &str| {
            RuleSet::from_line(name).is_ok_and(|set| (&set.draws, &set.sides) == (&rules.draws, &rules.sides))
        };
        let &(ours, theirs, queen) = FAIRY_VARIANTS.iter().find(|(ours, ..)| is_same(ours)).ok_or_else(|| {
            cannot("it has no `Rules` option, and without one only chess, no-castling, king-of-the-hill and amazon can be named")
        })?;
        let variants = offered.get("uci_variant").map(String::as_str).unwrap_or_default();
        if variants.split(" var ").skip(1).any(|variant| variant.trim() == theirs) {
            dialect.options.insert("UCI_Variant".into(), theirs.into());
            dialect.queen = queen;
        } else if ours != "chess" {
            return Err(cannot(&format!("it has no `Rules` option, and no `UCI_Variant` called `{theirs}`")));
        }

        let is_chess960 = rules.start == Start::Chess960;
        if offered.contains_key("uci_chess960") {
            dialect.options.insert("UCI_Chess960".into(), is_chess960.to_string());
        } else if is_chess960 {
            return Err(cannot("it has no `UCI_Chess960` option"));
        }
        Ok(dialect)
    }

    pub fn position_command(&self, game: &Game<'_>) -> String {
        let fen = game.start().fen();
        let (placement, rest) = fen.split_once(' ').expect("a FEN has fields");
        let queen = self.queen.to_string();
        let mut command =
            format!("position fen {} {rest}", placement.replace('q', &queen).replace('Q', &queen.to_uppercase()));
        if !game.moves().is_empty() {
            command += " moves";
        }
        for (position, mv) in game.plies() {
            command.push(' ');
            command += &position.uci(mv).replace('q', &queen);
        }
        command
    }

    pub fn move_from_engine(&self, text: &str) -> String {
        match text.strip_suffix(self.queen) {
            Some(squares) => format!("{squares}q"),
            None => text.into(),
        }
    }
}
