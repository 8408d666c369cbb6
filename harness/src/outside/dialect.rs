//! Telling an engine the rules, and translating where its notation differs from ours.

use std::collections::BTreeMap;
use std::io::Write;

use rulesmith_rules::keys::{Notation, Start};
use rulesmith_rules::pgn::{KnownVariant, Letters};
use rulesmith_rules::{Game, IniGame, Piece, Position, RuleSet, Square};
use tempfile::NamedTempFile;

use super::Fault;

/// What the section is called that an engine is given.
const SECTION: &str = "rulesmith";

#[derive(Default)]
pub struct Dialect {
    /// The options that tell it the rules, in the order in which they must be set.
    pub options: Vec<(&'static str, String)>,
    to_engine: Letters,
    from_engine: Letters,
    /// Whether the en passant field must name the pawn too. Without it, Fairy-Stockfish takes another piece in Berolina.
    names_double_stepped_pawn: bool,
    /// Whether its `go perft` lists moves in a game that has ended, as Fairy-Stockfish's does in Racing Kings.
    pub lists_past_the_end: bool,
    /// The rules as a section, and the file that the engine reads it from.
    written: Option<(IniGame, NamedTempFile)>,
}

impl Dialect {
    /// `offered` has each of the engine's options in small letters, with what follows `type` in its declaration.
    pub fn agree(rules: &RuleSet, offered: &BTreeMap<String, String>) -> Result<Self, Fault> {
        if offered.contains_key("rules") {
            return Ok(Self { options: vec![("Rules", rules.to_line())], ..Self::default() });
        }
        let cannot = |why: String| Fault(format!("cannot be told the rules `{}`: {why}", rules.name));
        let mut dialect = match Self::by_name(rules, offered) {
            Err(_) if offered.contains_key("variantpath") && offered.contains_key("uci_variant") => {
                Self::by_section(rules)
            }
            named => named,
        }
        .map_err(cannot)?;

        let is_chess960 =
            rules.start == Start::Chess960 || rules.shuffle.enabled || rules.notation == Notation::Fairy960;
        if offered.contains_key("uci_chess960") {
            dialect.options.push(("UCI_Chess960", is_chess960.to_string()));
        } else if is_chess960 {
            return Err(cannot("it has no `UCI_Chess960` option".into()));
        }
        Ok(dialect)
    }

    /// Every game is sent with its FEN, so the start need not match.
    fn by_name(rules: &RuleSet, offered: &BTreeMap<String, String>) -> Result<Self, String> {
        let KnownVariant { builtin: ours, uci: theirs, .. } = KnownVariant::played_as(rules).ok_or_else(|| {
            let known = Vec::from_iter(KnownVariant::all().map(|known| known.builtin)).join(", ");
            format!("it has no `Rules` option and no `VariantPath`, and without one only these can be named: {known}")
        })?;
        let variants = offered.get("uci_variant").map(String::as_str).unwrap_or_default();
        if !Vec::from_iter(variants.split_whitespace()).windows(2).any(|words| words == ["var", theirs]) {
            let lack = format!("it has no `Rules` option, and no `UCI_Variant` called `{theirs}`");
            return if ours == "chess" { Ok(Self::default()) } else { Err(lack) };
        }
        Ok(Self {
            options: vec![("UCI_Variant", theirs.into())],
            to_engine: Letters::to_fairy(rules),
            from_engine: Letters::from_fairy(rules),
            names_double_stepped_pawn: theirs == "berolina",
            lists_past_the_end: theirs == "racingkings",
            written: None,
        })
    }

    fn by_section(rules: &RuleSet) -> Result<Self, String> {
        let game = rules.to_ini_game(SECTION).map_err(|error| error.to_string())?;
        let write = |mut file: NamedTempFile| file.write_all(game.section.as_bytes()).map(|()| file);
        let file = NamedTempFile::with_suffix(".ini")
            .and_then(write)
            .map_err(|error| format!("its section cannot be saved: {error}"))?;
        let options = vec![("VariantPath", file.path().display().to_string()), ("UCI_Variant", SECTION.into())];
        Ok(Self { options, lists_past_the_end: true, written: Some((game, file)), ..Self::default() })
    }

    /// Whether the engine has been given a section, which it may have misread.
    pub fn is_written(&self) -> bool {
        self.written.is_some()
    }

    pub fn position_command(&self, game: &Game<'_>) -> Result<String, Fault> {
        let (fen, moves) = match &self.written {
            None => (
                self.fen(game.start()),
                Vec::from_iter(game.plies().map(|(position, mv)| self.to_engine.in_move(&position.uci(mv)).into())),
            ),
            Some((written, _)) => {
                let mut position = in_their_notation(written, game.start())?;
                let fen = written.fen(&position);
                let play = |&mv| {
                    let text = written.uci(&position, mv);
                    position.make(mv);
                    text
                };
                (fen, game.moves().iter().map(play).collect())
            }
        };
        Ok(format!("position fen {fen}{}{}", if moves.is_empty() { "" } else { " moves " }, moves.join(" ")))
    }

    fn fen(&self, position: &Position<'_>) -> String {
        let fen = self.to_engine.in_fen(&position.fen());
        match position.en_passant().zip(taken_en_passant(position)).filter(|_| self.names_double_stepped_pawn) {
            Some((skipped, pawn)) => fen.replace(&format!(" {skipped} "), &format!(" {skipped}{pawn} ")),
            None => fen,
        }
    }

    /// The engine's moves in a position, in our notation. One that is not legal there stays as it is.
    pub fn moves_from_engine(&self, position: &Position<'_>, texts: &[String]) -> Result<Vec<String>, Fault> {
        let Some((written, _)) = &self.written else {
            return Ok(texts.iter().map(|text| self.from_engine.in_move(text).into()).collect());
        };
        let theirs = in_their_notation(written, position)?;
        let legal = BTreeMap::from_iter(position.legal_moves().into_iter().map(|mv| (written.uci(&theirs, mv), mv)));
        Ok(texts.iter().map(|text| legal.get(text).map_or_else(|| text.clone(), |&mv| position.uci(mv))).collect())
    }
}

fn in_their_notation<'w>(written: &'w IniGame, position: &Position<'_>) -> Result<Position<'w>, Fault> {
    written
        .position(position)
        .map_err(|error| Fault(format!("cannot be told the position {}: {error}", position.fen())))
}

/// The square of the pawn that may be taken en passant.
fn taken_en_passant(position: &Position<'_>) -> Option<Square> {
    let skipped = position.en_passant()?;
    let mut onto_it = position.legal_moves().into_iter().filter(|mv| (mv.piece(), mv.to()) == (Piece::Pawn, skipped));
    onto_it.find_map(|mv| {
        position.changes(mv).removed().iter().find(|gone| gone.color != position.turn()).map(|gone| gone.square)
    })
}
