//! From a variant to the keys and sentences that play it. Each file translates one family of Fairy-Stockfish's keys, for
//! one colour at a time, and refuses whatever it could not play exactly.

mod army;
mod captures;
mod castling;
mod draws;
mod en_passant;
mod endings;
mod hands;
mod movement;
mod output;
mod promotion;
mod royals;
mod start;
mod walls;

use cozy_chess::Color;

use self::army::{Army, Kind};
use self::output::Output;
pub(crate) use self::output::Translation;
use self::start::Start;
use super::keys::FREE_DROPS;
use super::pieces::Slot;
use super::squares;
use super::variant::{Value, Variant};
use crate::board::Size;
use crate::board::grid::{BitBoard, Rank};
use crate::spec::RulesError;

/// Keys that must keep their defaults, with what they would bring.
pub(super) const REFUSED: &[(&str, &str)] = &[
    ("twoBoards", "a second board"),
    ("sittuyinPromotion", "the promotion of sittuyin"),
    ("piecePromotionOnCapture", "promotion by capturing"),
    ("pieceDemotion", "demotion"),
    ("dropPromoted", "drops of promoted pieces"),
    ("dropOppositeColoredBishop", "bishops that are dropped on opposite colours"),
    ("castlingDroppedPiece", "castling with dropped pieces"),
    ("oppositeCastling", "castling on opposite wings"),
    ("castlingWins", "a win by castling"),
    ("cambodianMoves", "the first moves of Cambodian chess"),
    ("diagonalLines", "the diagonals of janggi's palace"),
    ("bikjangRule", "janggi's bikjang"),
    ("shatarMateRule", "the mates of shatar"),
    ("flipEnclosedPieces", "flips of enclosed pieces"),
    ("enclosingDropStart", "a region for the first drops"),
    (FREE_DROPS, "drops without a hand"),
    ("wallOrMove", "a wall in the place of a move"),
    ("connectRegion1", "a win by joining two regions"),
    ("connectNxN", "a win by a square of pieces"),
    ("collinearN", "a win by pieces on one line"),
    ("adjudicateFullBoard", "an end on a full board"),
];

/// How to say a rule for which there is both a key and a sentence.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// By the key, which plays faster.
    Shortest,
    /// By the sentence, if it is a flag or extinction.
    Sentences,
}

pub(super) fn translate(variant: &Variant, form: Form) -> Result<Translation, RulesError> {
    let defaults = Variant::without_pieces();
    for (&(key, rule), color) in REFUSED.iter().flat_map(|refused| Color::ALL.map(|color| (refused, color))) {
        if variant.value(key, color) != defaults.value(key, color) {
            return Err(refusal(variant, key, color, &format!("brings {rule}, which is not translated")));
        }
    }
    if variant.size().ranks < 2 {
        return Err(refusal(variant, "maxRank", Color::White, "must be at least 2"));
    }
    let start = Start::read(variant)?;
    // A piece that no game from the start can have is left out, if it stands in the way.
    let with_army = |keeps_spare_kinds| {
        let army = Army::new(variant, &start, keeps_spare_kinds)?;
        translate_game(&Game { variant, size: variant.size(), start: &start, army, form })
    };
    with_army(true).or_else(|_| with_army(false))
}

fn translate_game(game: &Game<'_>) -> Result<Translation, RulesError> {
    let mut out = Output::new(game.variant);
    start::translate(game, &mut out);
    for side in Color::ALL.map(|color| game.side(color)) {
        out.speak_for(side.color);
        // Sentences run in this order. Castling comes last, since it depends on whether the game has left the board of chess.
        let families = [
            movement::translate,
            en_passant::translate,
            promotion::translate,
            hands::translate,
            captures::translate,
            walls::translate,
            royals::translate,
            endings::translate,
            draws::translate,
            castling::translate,
        ];
        families.into_iter().try_for_each(|translate| translate(side, &mut out))?;
    }
    Ok(out.finish())
}

/// `cause` continues a sentence that starts with the key.
fn refusal(variant: &Variant, key: &str, color: Color, cause: &str) -> RulesError {
    match (variant.place(key, color), &variant.header) {
        (Some(place), _) => place.error(&format!("`{key}` {cause}"), None),
        (None, Some(header)) => header.error(&format!("`{key}`, as this section inherits it, {cause}"), None),
        (None, None) => RulesError::new(format!("`fairy:{}` cannot be played: its `{key}` {cause}", variant.name)),
    }
}

/// A variant, with what all families need to know of it.
struct Game<'a> {
    variant: &'a Variant,
    size: Size,
    start: &'a Start,
    army: Army,
    form: Form,
}

impl Game<'_> {
    fn side(&self, color: Color) -> Side<'_> {
        Side { game: self, color }
    }
}

/// A game as one colour sees it.
#[derive(Clone, Copy)]
struct Side<'a> {
    game: &'a Game<'a>,
    color: Color,
}

impl<'a> Side<'a> {
    fn enemy(self) -> Self {
        self.game.side(!self.color)
    }

    fn value(self, key: &str) -> &'a Value {
        self.game.variant.value(key, self.color)
    }

    fn flag(self, key: &str) -> bool {
        self.value(key).flag()
    }

    fn number(self, key: &str) -> u32 {
        self.value(key).number()
    }

    fn word(self, key: &str) -> &'a str {
        self.value(key).text()
    }

    fn slots(self, key: &str) -> &'a [Slot] {
        self.value(key).slots()
    }

    /// Those of a key's squares that are on the board.
    fn squares(self, key: &str) -> BitBoard {
        self.value(key).squares() & self.board()
    }

    fn board(self) -> BitBoard {
        self.game.size.squares()
    }

    /// A rank as this side counts it, from 1.
    fn rank(self, number: u32) -> BitBoard {
        self.flipped(Rank::try_index(number as usize - 1).map_or(BitBoard::EMPTY, Rank::bitboard))
    }

    /// Squares as this side sees them, or the other way round.
    fn flipped(self, squares: BitBoard) -> BitBoard {
        squares::seen_by(self.color, squares, self.game.size)
    }

    /// The words for squares, in a key of this side.
    fn zone(self, squares: BitBoard) -> String {
        squares::zone(self.color, squares, self.game.size)
    }

    /// Likewise in a sentence.
    fn place(self, squares: BitBoard) -> String {
        Some(self.zone(squares))
            .filter(|words| !words.contains([' ', '/']))
            .unwrap_or(format!("({})", self.zone(squares)))
    }

    fn kinds(self) -> impl Iterator<Item = &'a Kind> + Clone {
        self.game.army.kinds.iter()
    }

    /// The kinds that move as one of these types. `*` stands for all.
    fn kinds_in(self, slots: &[Slot]) -> Vec<&'a Kind> {
        self.kinds().filter(|kind| slots.contains(&kind.slot) || slots.contains(&Slot::ANY)).collect()
    }

    /// Whether this side can have a piece of a kind, in a game from the start.
    fn can_have(self, kind: &Kind) -> bool {
        self.game.army.can_have(self.color, kind.letter)
    }

    /// Fails with `cause`, which continues a sentence that starts with the key, if `applies`.
    fn refuse_if(self, applies: bool, key: &str, cause: &str) -> Result<(), RulesError> {
        if applies { Err(refusal(self.game.variant, key, self.color, cause)) } else { Ok(()) }
    }

    /// Refuses a key that is in use together with any of the `others` that are.
    fn refuse_beside(self, key: &str, others: &[(bool, &str)]) -> Result<(), RulesError> {
        others.iter().try_for_each(|(is_there, other)| {
            self.refuse_if(*is_there, key, &format!("is not translated in a game with {other}"))
        })
    }
}

/// The words for the pieces of these kinds. `owner` is `my `, `enemy ` or nothing.
fn pieces(owner: &str, kinds: &[&Kind]) -> String {
    let names = Vec::from_iter(kinds.iter().map(|kind| kind.name.as_str()));
    if names.is_empty() { "(squares except squares)".into() } else { format!("{owner}{}", names.join("/")) }
}

/// The result for the opponent of a side that gets this one.
pub(super) fn opposite(result: &str) -> &'static str {
    match result {
        "win" => "loss",
        "loss" => "win",
        _ => "draw",
    }
}

/// The word of a sentence that gives this result.
fn verb(result: &str) -> &str {
    if result == "loss" { "lose" } else { result }
}
