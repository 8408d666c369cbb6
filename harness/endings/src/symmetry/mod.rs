//! The reflections and rotations of the board that change nothing for a class.
//!
//! One is used only if it keeps every rule that could ever act on the class's pieces, or on what those may become. Where
//! that is not plain from the rule's text, it is not used, which costs time and nothing else.

mod keys;
mod kinds;
mod sentences;
#[cfg(test)]
mod tests;

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, File, Rank, Size, Square};

use self::kinds::Kinds;
use crate::class::Class;
use crate::facts::Facts;

/// A map of the board onto itself. The mirrors come before the transposition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symmetry {
    mirrors_files: bool,
    mirrors_ranks: bool,
    transposes: bool,
    swaps_colours: bool,
}

impl Symmetry {
    /// White and Black change places.
    pub const COLOUR_SWAP: Self =
        Self { mirrors_files: false, mirrors_ranks: true, transposes: false, swaps_colours: true };

    /// Those that keep the colours, the identity first.
    fn all(size: Size) -> impl Iterator<Item = Self> {
        (0..if size.files == size.ranks { 8 } else { 4 }).map(|bits| Self {
            mirrors_files: bits & 1 != 0,
            mirrors_ranks: bits & 2 != 0,
            transposes: bits & 4 != 0,
            swaps_colours: false,
        })
    }

    /// For a square of the board.
    pub fn image(self, size: Size, square: Square) -> Square {
        let mirrored = |is_mirrored, place: u8, count: u8| if is_mirrored { count - 1 - place } else { place };
        let file = mirrored(self.mirrors_files, square.file() as u8, size.files);
        let rank = mirrored(self.mirrors_ranks, square.rank() as u8, size.ranks);
        let (file, rank) = if self.transposes { (rank, file) } else { (file, rank) };
        Square::new(File::index(file.into()), Rank::index(rank.into()))
    }
}

/// Those that keep the value of every position of a class, the identity first.
pub fn of_class(facts: &Facts<'_>, class: &Class) -> Vec<Symmetry> {
    let kinds = Kinds::that_may_arise(facts, class);
    let holds = |&symmetry: &Symmetry| symmetry == Symmetry::default() || Test { facts, symmetry, kinds }.passes(class);
    Symmetry::all(facts.set().board.size()).filter(holds).collect()
}

/// Whether [`Symmetry::COLOUR_SWAP`] turns the values of a class into those of another.
pub fn colours_are_alike(facts: &Facts<'_>, class: &Class) -> bool {
    let ([white, black], kinds) = (&facts.set().sides, Kinds::that_may_arise(facts, class));
    white == black
        && facts.set().marks.is_empty()
        && Test { facts, symmetry: Symmetry::COLOUR_SWAP, kinds }.passes(class)
}

/// Whether one symmetry keeps the rules for some kinds.
struct Test<'a> {
    facts: &'a Facts<'a>,
    symmetry: Symmetry,
    kinds: Kinds,
}

impl Test<'_> {
    fn passes(&self, class: &Class) -> bool {
        class.state.en_passant.is_none()
            && self.keeps(|_| self.facts.set().board.squares())
            && class.state.marks.iter().all(|squares| self.keeps(|owner| squares[owner as usize]))
            && Color::ALL.into_iter().all(|color| self.keeps_keys(color) && self.keeps_sentences(color))
    }

    /// Whether it keeps a set of squares that each colour has.
    fn keeps(&self, squares: impl Fn(Color) -> BitBoard) -> bool {
        let board = &self.facts.set().board;
        let on_board = |color| squares(color) & board.squares();
        Color::ALL.into_iter().all(|color| {
            let images = on_board(color).into_iter().map(|square| self.symmetry.image(board.size(), square));
            BitBoard::from_iter(images) == on_board(if self.symmetry.swaps_colours { !color } else { color })
        })
    }

    fn keeps_forward(&self) -> bool {
        !self.symmetry.transposes && self.symmetry.mirrors_ranks == self.symmetry.swaps_colours
    }

    /// Whether it keeps moves in Betza's notation.
    fn keeps_moves(&self, betza: &str) -> bool {
        !betza.contains(['l', 'r']) && (self.keeps_forward() || !betza.contains(['f', 'b', 's', 'v']))
    }
}
