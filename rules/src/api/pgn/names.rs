//! What other programs call our built-ins, and the letters that they give to unorthodox pieces.

use std::borrow::Cow;
use std::sync::LazyLock;

use crate::spec::RuleSet;

/// A built-in rule set that other programs have too.
///
/// ```
/// use rulesmith_rules::{RuleSet, pgn::KnownVariant};
///
/// let known = KnownVariant::played_as(&RuleSet::load("three-check")?).expect("Lichess has it");
/// assert_eq!((known.pgn, known.uci), ("Three-check", "3check"));
/// # Ok::<(), rulesmith_rules::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KnownVariant {
    /// Our name for it.
    pub builtin: &'static str,
    /// Its `Variant` tag, which is Lichess's name if Lichess has the game.
    pub pgn: &'static str,
    /// Its `UCI_Variant` in Fairy-Stockfish.
    pub uci: &'static str,
    /// Names that are read and never written.
    others: &'static [&'static str],
    letters: Letters,
}

/// `chess` precedes `chess960`, which differs from it only in its start.
const KNOWN: [KnownVariant; 29] = [
    known("chess", "Standard", "chess").also(&["", "normal", "classical", "From Position"]),
    known("chess960", "Chess960", "fischerandom").also(&["Fischer Random", "FRC"]),
    known("no-castling", "no-castling", "nocastle"),
    known("torpedo", "torpedo", "torpedo"),
    known("pawn-back", "pawn-back", "pawnback"),
    known("pawn-sideways", "pawn-sideways", "pawnsideways"),
    known("king-of-the-hill", "King of the Hill", "kingofthehill").also(&["KOTH"]),
    known("amazon", "amazon", "amazon").with_letter('q', 'a'),
    known("armageddon", "armageddon", "armageddon"),
    known("three-check", "Three-check", "3check"),
    known("extinction", "extinction", "extinction"),
    known("horde", "Horde", "horde"),
    known("antichess", "Antichess", "antichess"),
    known("atomic", "Atomic", "atomic"),
    known("racing-kings", "Racing Kings", "racingkings"),
    known("knightmate", "knightmate", "knightmate").with_letter('n', 'm'),
    known("berolina", "berolina", "berolina"),
    known("crazyhouse", "Crazyhouse", "crazyhouse").also(&["ZH"]),
    known("capablanca", "capablanca", "capablanca"),
    known("grand", "grand", "grand"),
    known("gardner", "gardner", "gardner"),
    known("los-alamos", "los-alamos", "losalamos"),
    known("seirawan", "seirawan", "seirawan").also(&["S-chess"]),
    known("grasshopper", "grasshopper", "grasshopper"),
    known("shatranj", "shatranj", "shatranj"),
    known("makruk", "makruk", "makruk"),
    known("minishogi", "minishogi", "minishogi"),
    known("shogi", "shogi", "shogi"),
    known("xiangqi", "xiangqi", "xiangqi"),
];

const fn known(builtin: &'static str, pgn: &'static str, uci: &'static str) -> KnownVariant {
    KnownVariant { builtin, pgn, uci, others: &[], letters: Letters(None) }
}

impl KnownVariant {
    const fn also(self, others: &'static [&'static str]) -> Self {
        Self { others, ..self }
    }

    const fn with_letter(self, ours: char, theirs: char) -> Self {
        Self { letters: Letters(Some([ours, theirs])), ..self }
    }

    /// All of them.
    pub fn all() -> impl Iterator<Item = Self> {
        KNOWN.into_iter()
    }

    /// The one that has the rules of `set`, whatever its name and its start.
    pub fn played_as(set: &RuleSet) -> Option<Self> {
        static SETS: LazyLock<[RuleSet; KNOWN.len()]> =
            LazyLock::new(|| KNOWN.map(|known| RuleSet::from_line(known.builtin).expect("it is a built-in")));
        let has_rules_of = |known: &RuleSet| set.same_rules(&RuleSet { start: set.start.clone(), ..known.clone() });
        SETS.iter().position(has_rules_of).map(|index| KNOWN[index])
    }
}

/// The built-in that has this name here or elsewhere. Letter case, spaces and punctuation make no difference.
pub(super) fn builtin_named(name: &str) -> Option<&'static str> {
    let name = letters_and_digits(name);
    let is_meant = |candidate: &&str| letters_and_digits(candidate) == name;
    let known = KNOWN.iter().find(|known| [known.pgn, known.uci].iter().chain(known.others).any(is_meant));
    known.map(|known| known.builtin).or_else(|| RuleSet::builtin_names().find(is_meant))
}

pub(super) fn letters_and_digits(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// A translation between our letters for pieces and Fairy-Stockfish's, which has `A` for the amazon and `M` for the
/// commoner of Knightmate. The default changes nothing.
///
/// ```
/// use rulesmith_rules::{RuleSet, pgn::Letters};
///
/// let letters = Letters::from_fairy(&RuleSet::load("amazon")?);
/// assert_eq!([letters.in_move("Axa4"), letters.in_move("a7a8a")], ["Qxa4", "a7a8q"]);
/// # Ok::<(), rulesmith_rules::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Letters(Option<[char; 2]>);

impl Letters {
    /// From ours to that engine's, under the rules of `set`.
    pub fn to_fairy(set: &RuleSet) -> Self {
        KnownVariant::played_as(set).map(|known| known.letters).unwrap_or_default()
    }

    /// From that engine's to ours. Text that already has ours stays as it is.
    pub fn from_fairy(set: &RuleSet) -> Self {
        Self(Self::to_fairy(set).0.map(|[ours, theirs]| [theirs, ours]))
    }

    /// Translates the pieces of a FEN.
    pub fn in_fen(self, fen: &str) -> String {
        let Some([old, new]) = self.0 else { return fen.into() };
        let fen = fen.trim_start();
        let (placement, rest) = fen.split_at(fen.find(char::is_whitespace).unwrap_or(fen.len()));
        with_capital_replaced(&placement.replace(old, &new.to_string()), old, new) + rest
    }

    /// Translates a move in SAN or in UCI notation.
    pub fn in_move(self, text: &str) -> Cow<'_, str> {
        let Some([old, new]) = self.0 else { return text.into() };
        let text = with_capital_replaced(text, old, new);
        // A small letter is a promotion at the end of a move, and a file anywhere else.
        text.strip_suffix(old).map(|squares| format!("{squares}{new}")).unwrap_or(text).into()
    }
}

fn with_capital_replaced(text: &str, old: char, new: char) -> String {
    text.replace(old.to_ascii_uppercase(), &new.to_ascii_uppercase().to_string())
}
