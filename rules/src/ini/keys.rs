//! The keys of a section, other than those of its pieces: their types and their defaults.

use self::Colours::{Apart, Both, Either, Overriding};
use self::Type::{File, Flag, Number, Piece, Pieces, Rank, Squares, Text, Word};

/// What a key takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Type {
    Flag,
    Number,
    Rank,
    File,
    Squares,
    Pieces,
    /// Of several letters, the last counts.
    Piece,
    /// One of these, or `none`.
    Word(&'static [&'static str]),
    Text,
}

impl Type {
    /// Whether leaving a key out is the same as writing its default. A letter may stand for another piece than in chess.
    pub fn has_fixed_default(self) -> bool {
        !matches!(self, Pieces | Piece)
    }
}

/// The forms in which a key may be written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Colours {
    /// As it is, for both colours.
    Both,
    /// With `White` or `Black` at its end.
    Apart,
    /// In both ways, and a colour's own value counts.
    Either,
    /// In both ways, and the common value counts.
    Overriding,
}

/// A key's name, its type, its forms and its default.
pub(super) type Key = (&'static str, Type, Colours, &'static str);

const RESULT: Type = Word(&["win", "loss", "draw"]);
const ENCLOSING: Type = Word(&["reversi", "ataxx", "quadwrangle", "snort", "anyside", "top"]);
const ALL_SQUARES: &str = "*1 *2 *3 *4 *5 *6 *7 *8 *9 *10";
pub(super) const CHESS_START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
/// A property of some built-in games that no file can set.
pub(super) const FREE_DROPS: &str = "freeDrops";

/// A default with a `|` is White's and then Black's.
pub(super) const KEYS: &[Key] = &[
    ("maxRank", Rank, Both, "8"),
    ("maxFile", File, Both, "h"),
    ("startFen", Text, Both, CHESS_START),
    ("chess960", Flag, Both, "false"),
    ("twoBoards", Flag, Both, "false"),
    // Moves.
    ("doubleStep", Flag, Both, "true"),
    ("doubleStepRegion", Squares, Apart, "*2|*7"),
    ("tripleStepRegion", Squares, Apart, "-"),
    ("enPassantRegion", Squares, Either, ALL_SQUARES),
    ("enPassantTypes", Pieces, Either, "p"),
    ("soldierPromotionRank", Rank, Both, "1"),
    ("immobilityIllegal", Flag, Both, "false"),
    ("cambodianMoves", Flag, Both, "false"),
    ("diagonalLines", Squares, Both, "-"),
    ("pass", Flag, Either, "false"),
    ("passOnStalemate", Flag, Either, "false"),
    // Promotion.
    ("promotionRegion", Squares, Apart, "*8|*1"),
    ("promotionPawnTypes", Pieces, Either, "p"),
    ("promotionPieceTypes", Pieces, Either, "nbrq"),
    ("mandatoryPawnPromotion", Flag, Both, "true"),
    ("mandatoryPiecePromotion", Flag, Both, "false"),
    ("sittuyinPromotion", Flag, Both, "false"),
    ("piecePromotionOnCapture", Flag, Both, "false"),
    ("pieceDemotion", Flag, Both, "false"),
    // Castling.
    ("castling", Flag, Both, "true"),
    ("castlingKingsideFile", File, Both, "g"),
    ("castlingQueensideFile", File, Both, "c"),
    ("castlingRank", Rank, Both, "1"),
    ("castlingKingFile", File, Both, "e"),
    ("castlingKingPiece", Piece, Either, "k"),
    ("castlingRookKingsideFile", File, Both, "l"),
    ("castlingRookQueensideFile", File, Both, "a"),
    ("castlingRookPieces", Pieces, Either, "r"),
    ("castlingDroppedPiece", Flag, Both, "false"),
    ("oppositeCastling", Flag, Both, "false"),
    ("castlingWins", Text, Both, "-"),
    // Captures and checks.
    ("mustCapture", Flag, Both, "false"),
    ("blastOnCapture", Flag, Both, "false"),
    ("blastImmuneTypes", Pieces, Both, "-"),
    ("mutuallyImmuneTypes", Pieces, Both, "-"),
    ("petrifyOnCaptureTypes", Pieces, Both, "-"),
    ("petrifyBlastPieces", Flag, Both, "false"),
    ("flipEnclosedPieces", ENCLOSING, Both, "none"),
    ("checking", Flag, Both, "true"),
    ("checkCounting", Flag, Both, "false"),
    ("makpongRule", Flag, Both, "false"),
    ("flyingGeneral", Flag, Both, "false"),
    ("bikjangRule", Flag, Both, "false"),
    // Hands.
    ("pieceDrops", Flag, Both, "false"),
    ("capturesToHand", Flag, Both, "false"),
    ("dropLoop", Flag, Both, "false"),
    ("dropRegion", Squares, Apart, ALL_SQUARES),
    ("dropChecks", Flag, Both, "true"),
    ("mustDrop", Flag, Both, "false"),
    ("mustDropType", Piece, Both, "*"),
    ("firstRankPawnDrops", Flag, Both, "false"),
    ("promotionZonePawnDrops", Flag, Both, "false"),
    ("sittuyinRookDrop", Flag, Both, "false"),
    ("dropOppositeColoredBishop", Flag, Both, "false"),
    ("dropPromoted", Flag, Both, "false"),
    ("dropNoDoubled", Piece, Both, "-"),
    ("dropNoDoubledCount", Number, Both, "1"),
    ("shogiPawnDropMateIllegal", Flag, Both, "false"),
    ("enclosingDrop", ENCLOSING, Both, "none"),
    ("enclosingDropStart", Squares, Both, "-"),
    ("gating", Flag, Both, "false"),
    ("seirawanGating", Flag, Both, "false"),
    (FREE_DROPS, Flag, Both, "false"),
    // Walls.
    ("wallingRule", Word(&["arrow", "duck", "edge", "past", "static"]), Both, "none"),
    ("wallingRegion", Squares, Overriding, ALL_SQUARES),
    ("wallOrMove", Flag, Both, "false"),
    // Wins and losses.
    ("checkmateValue", RESULT, Both, "loss"),
    ("stalemateValue", RESULT, Both, "draw"),
    ("stalematePieceCount", Flag, Both, "false"),
    ("shatarMateRule", Flag, Both, "false"),
    ("extinctionValue", RESULT, Both, "none"),
    ("extinctionPieceTypes", Pieces, Both, "-"),
    ("extinctionPieceCount", Number, Both, "0"),
    ("extinctionOpponentPieceCount", Number, Both, "0"),
    ("extinctionClaim", Flag, Both, "false"),
    ("extinctionPseudoRoyal", Flag, Both, "false"),
    ("dupleCheck", Flag, Both, "false"),
    ("flagPiece", Piece, Either, "*"),
    ("flagRegion", Squares, Either, "-"),
    ("flagPieceCount", Number, Both, "1"),
    ("flagPieceBlockedWin", Flag, Both, "false"),
    ("flagMove", Flag, Both, "false"),
    ("flagPieceSafe", Flag, Both, "false"),
    ("connectN", Number, Both, "0"),
    ("connectPieceTypes", Pieces, Both, "*"),
    ("connectHorizontal", Flag, Both, "true"),
    ("connectVertical", Flag, Both, "true"),
    ("connectDiagonal", Flag, Both, "true"),
    ("connectValue", RESULT, Both, "win"),
    ("connectRegion1", Squares, Apart, "-"),
    ("connectRegion2", Squares, Apart, "-"),
    ("connectNxN", Number, Both, "0"),
    ("collinearN", Number, Both, "0"),
    // Draws.
    ("nMoveRule", Number, Both, "50"),
    ("nMoveRuleTypes", Pieces, Either, "p"),
    ("nFoldRule", Number, Both, "3"),
    ("nFoldValue", RESULT, Both, "draw"),
    ("nFoldValueAbsolute", Flag, Both, "false"),
    ("perpetualCheckIllegal", Flag, Both, "false"),
    ("moveRepetitionIllegal", Flag, Both, "false"),
    ("chasingRule", Word(&["axf"]), Both, "none"),
    ("countingRule", Word(&["makruk", "cambodian", "asean"]), Both, "none"),
    ("materialCounting", Word(&["janggi", "unweighted", "whitedrawodds", "blackdrawodds"]), Both, "none"),
    ("adjudicateFullBoard", Flag, Both, "false"),
];

/// Keys that stand for others, which override them.
pub(super) const ALIASES: &[(&str, &[&str])] = &[
    ("whiteFlag", &["flagRegionWhite"]),
    ("blackFlag", &["flagRegionBlack"]),
    ("castlingRookPiece", &["castlingRookPieces"]),
    ("whiteDropRegion", &["dropRegionWhite"]),
    ("blackDropRegion", &["dropRegionBlack"]),
    ("pawnTypes", &["promotionPawnTypes", "enPassantTypes", "nMoveRuleTypes"]),
];

/// Keys for the evaluation and for the display, which change no rule.
pub(super) const NO_RULES: [&str; 5] =
    ["variantTemplate", "pieceToCharTable", "pocketSize", "pieceValueMg", "pieceValueEg"];

/// The ends that a key may be written with, so that a later one overrides an earlier one.
pub(super) fn endings(colours: Colours) -> &'static [&'static str] {
    match colours {
        Both => &[""],
        Apart => &["White", "Black"],
        Either => &["", "White", "Black"],
        Overriding => &["White", "Black", ""],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ini::read::REFUSED;

    #[test]
    fn the_manual_says_what_becomes_of_each_key() {
        let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/fairy-stockfish.md")).unwrap();
        let rows = Vec::from_iter(page.lines().filter_map(|line| line.strip_prefix('|')?.split_once(" | ")));
        let keys = KEYS.iter().map(|key| key.0).chain(ALIASES.iter().map(|alias| alias.0)).chain(NO_RULES);
        for key in keys.filter(|&key| key != FREE_DROPS) {
            let (_, fate) = rows.iter().find(|(keys, _)| keys.contains(&format!("`{key}`"))).expect(key);
            let is_refused = REFUSED.iter().any(|refused| refused.0 == key);
            assert!(!is_refused || fate.starts_with("Refused"), "{key}");
        }
    }
}
