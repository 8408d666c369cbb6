//! The keys of hands, promotion, pawns, castling, shuffles and endings, and the older keys with new kinds and squares.

use arbitrary::Unstructured;

use super::Lines;
use crate::generate::vocabulary::Vocabulary;
use crate::generate::{Dice, betza};

/// What a key takes.
#[derive(Clone, Copy)]
enum Value {
    /// One of these, in TOML.
    Of(&'static [&'static str]),
    Zone,
    Kinds,
    Squares,
    Moves,
    File,
    Rank,
}

/// A key, which is set one time in so many.
type Key = (&'static str, usize, Value);

const TRUE: Value = Value::Of(&["true"]);
const FALSE: Value = Value::Of(&["false"]);
const AWARD: Value = Value::Of(&[r#""loss""#, r#""loss""#, r#""draw""#, r#""win""#]);

const ON_ANY_BOARD: [Key; 16] = [
    ("promotion.zone", 4, Value::Zone),
    ("promotion.leaving", 6, TRUE),
    ("promotion.optional", 4, TRUE),
    ("pawn.double_step_zone", 6, Value::Zone),
    ("pawn.en_passant", 10, FALSE),
    ("pawn.first_rank", 8, TRUE),
    ("pawn.steps", 10, Value::Of(&[r#"["forward", "forward-diagonal"]"#])),
    ("white.pawn.promotions", 20, Value::Of(&["[]"])),
    ("pieces.knight", 8, Value::Moves),
    ("pieces.rook", 10, Value::Moves),
    ("pieces.king", 16, Value::Moves),
    ("goal.checkmate", 8, AWARD),
    ("scoring.perpetual_check", 5, AWARD),
    ("pass.when", 8, Value::Of(&[r#""always""#, r#""stalemated""#])),
    ("goal.king_squares", 16, Value::Squares),
    ("extinction.when", 24, Value::Of(&[r#""any""#, r#""all""#])),
];

const BEYOND_CHESS: [Key; 10] = [
    ("pawn.triple_step_zone", 6, Value::Zone),
    ("castling.partners", 6, Value::Kinds),
    ("castling.rank", 8, Value::Rank),
    ("castling.queenside", 8, Value::File),
    ("castling.kingside", 8, Value::File),
    ("blast.immune", 24, Value::Kinds),
    ("extinction.pieces", 24, Value::Kinds),
    ("pass_through.pieces", 24, Value::Kinds),
    ("poison.pieces", 24, Value::Kinds),
    ("scoring.bare_king", 16, AWARD),
];

const WITH_HANDS: [Key; 9] = [
    ("hand.captures", 1, Value::Of(&["true", "true", "true", "false"])),
    ("hand.reverts", 6, FALSE),
    ("hand.drops", 10, FALSE),
    ("hand.zone", 4, Value::Zone),
    ("hand.compulsory", 8, TRUE),
    ("hand.one_per_file", 4, Value::Kinds),
    ("hand.no_check", 6, Value::Kinds),
    ("hand.no_mate", 4, Value::Kinds),
    ("hand.resets_clock", 4, TRUE),
];

/// These hold for both colours.
const OF_SHUFFLE: [Key; 6] = [
    ("shuffle.black", 1, Value::Of(&[r#""mirrored""#, r#""rotated""#, r#""independent""#])),
    ("shuffle.zone", 3, Value::Zone),
    ("shuffle.pieces", 4, Value::Kinds),
    ("shuffle.opposite_colours", 3, Value::Kinds),
    ("shuffle.king_between_rooks", 3, FALSE),
    ("shuffle.enabled", 1, TRUE),
];

/// Under `is_narrow`, only keys that keep the rules narrow.
pub(super) fn add(u: &mut Unstructured<'_>, words: &Vocabulary, is_narrow: bool, lines: &mut Lines) {
    let tables = [
        (&ON_ANY_BOARD[..], true),
        (&BEYOND_CHESS, !is_narrow),
        (&WITH_HANDS, words.has_hands),
        (&OF_SHUFFLE, u.one_in(6)),
    ];
    for &(key, rarity, value) in tables.into_iter().filter(|&(_, is_wanted)| is_wanted).flat_map(|(keys, _)| keys) {
        if !u.one_in(rarity) {
            continue;
        }
        let value = value.draw(u, words);
        if key.starts_with("shuffle.") || key.starts_with("white.") {
            lines.add(key, &value);
        } else {
            lines.add_for_any_colour(u, key, &value);
        }
    }
}

impl Value {
    fn draw(self, u: &mut Unstructured<'_>, words: &Vocabulary) -> String {
        match self {
            Self::Of(values) => u.pick(values).into(),
            Self::Zone => words.zone(u),
            Self::Kinds => words.some_kinds(u),
            Self::Squares => words.squares(u, 4),
            Self::Moves => format!("{:?}", betza::movement_of_kind(u)),
            Self::File => format!("\"{}\"", u.pick(words.grid.files())),
            Self::Rank => words.rank(u).to_string(),
        }
    }
}
