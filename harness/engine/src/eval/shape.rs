//! What a network's inputs stand for.
//!
//! Each colour has its own view of a position: from its side of the board, and mirrored to put its king on the left
//! half. In a view there is an input for each kind and each mark, of either side, on each square and in hand, and for
//! each side's terms. Where the rules tell the colours or the wings apart, so do the inputs.

use rulesmith_rules::general::{BitBoard, Piece, Size, Square};
use rulesmith_rules::{Color, Feature, Rules};

use super::network::BUCKETS;
use super::terms::SEEN_WIDE_TERMS;

/// Further marks have no inputs for their squares.
const MARKS: usize = 2;
/// More than the squares of either layout, and than the pieces on them.
const PLACES: usize = 128;

/// The counts from which a network's inputs follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub is_wide: bool,
    pub size: Size,
    pub kinds: u8,
    pub has_hands: bool,
    pub marks: u8,
    pub terms: u8,
    /// The output layers share the numbers of pieces up to this.
    pub pieces: u8,
    pub colors_differ: bool,
    pub wings_differ: bool,
}

/// A [`Shape`], with the tables that find its inputs.
#[derive(Clone)]
pub struct Encoding {
    pub shape: Shape,
    /// By [`View::turned`], and then by the index that a square has in the layout.
    cells: [[u8; PLACES]; 4],
    buckets: [u8; PLACES],
    /// The inputs of one kind or mark, of all those of one side, and of one view.
    plane_len: usize,
    side_len: usize,
    view_len: usize,
}

/// How one colour sees the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct View {
    /// Twice the colour, and 1 more if the board is mirrored.
    turned: u8,
    first_input: u16,
}

/// A piece or a mark on a square or in hand. The planes are the kinds, and then the marks.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub color: Color,
    pub plane: usize,
    /// Its index in the layout.
    pub square: usize,
}

impl Shape {
    /// That of the built-in network.
    pub const CHESS: Self = Self {
        is_wide: false,
        size: Size::CHESS,
        kinds: 6,
        has_hands: false,
        marks: 0,
        terms: 0,
        pieces: 32,
        colors_differ: false,
        wings_differ: false,
    };
    const WORDS: [&str; 10] =
        ["wide", "files", "ranks", "kinds", "hands", "marks", "terms", "pieces", "colors-differ", "wings-differ"];

    /// That of a network which is trained on `rules`.
    pub fn of(rules: &Rules) -> Self {
        let set = rules.set();
        let narrow = Self {
            marks: set.marks.len().min(MARKS) as u8,
            terms: Feature::COUNT as u8,
            colors_differ: set.side(Color::White) != set.side(Color::Black),
            wings_differ: !wings_are_alike(rules),
            ..Self::CHESS
        };
        let Some(wide) = rules.wide() else { return narrow };
        Self {
            terms: narrow.terms + SEEN_WIDE_TERMS.len() as u8,
            pieces: rules.start().general().occupied().len().max(2 * BUCKETS as u32) as u8,
            ..narrow.on_the_board_of(wide)
        }
    }

    /// Whether it has inputs for just the squares and the kinds of `rules`.
    pub fn fits(self, rules: &rulesmith_rules::wide::Rules) -> bool {
        self == self.on_the_board_of(rules)
    }

    fn on_the_board_of(self, rules: &rulesmith_rules::wide::Rules) -> Self {
        let kinds = rules.kinds().last().map_or(1, |last| last as u8 + 1);
        Self { is_wide: true, size: rules.set().board.size(), kinds, has_hands: rules.has_hands(), ..self }
    }

    /// A word and a number for each field.
    pub fn to_text(self) -> String {
        let Self { size: Size { files, ranks }, kinds, marks, terms, pieces, .. } = self;
        let [wide, hands, colors, wings] =
            [self.is_wide, self.has_hands, self.colors_differ, self.wings_differ].map(u8::from);
        let numbers = [wide, files, ranks, kinds, hands, marks, terms, pieces, colors, wings];
        Vec::from_iter(Self::WORDS.iter().zip(numbers).map(|(word, number)| format!("{word}={number}"))).join(" ")
    }

    pub fn from_text(text: &str) -> Option<Self> {
        let numbers =
            text.split(' ').map(|field| field.split_once('=')?.1.parse().ok()).collect::<Option<Vec<u8>>>()?;
        let [wide, files, ranks, kinds, hands, marks, terms, pieces, colors, wings] = numbers.try_into().ok()?;
        let [is_wide, has_hands, colors_differ, wings_differ] = [wide, hands, colors, wings].map(|flag| flag == 1);
        let size = Size { files, ranks };
        let shape = Self { is_wide, size, kinds, has_hands, marks, terms, pieces, colors_differ, wings_differ };
        let has_a_board = if is_wide {
            (1..=Size::LARGEST.files).contains(&files)
                && (1..=Size::LARGEST.ranks).contains(&ranks)
                && (1..=Piece::NUM).contains(&kinds.into())
        } else {
            (size, kinds, has_hands) == (Size::CHESS, Self::CHESS.kinds, false)
        };
        (has_a_board && usize::from(marks) <= MARKS && pieces > 0 && shape.to_text() == text).then_some(shape)
    }

    fn planes(self) -> usize {
        usize::from(self.kinds + self.marks)
    }

    /// The squares of the board, and the hand if there is one.
    fn places(self) -> impl Iterator<Item = Square> {
        self.size.squares().into_iter().chain(self.has_hands.then_some(Square::Hand))
    }

    /// Each plane with each of those.
    pub fn places_in_planes(self) -> impl Iterator<Item = (usize, Square)> {
        (0..self.planes()).flat_map(move |plane| self.places().map(move |place| (plane, place)))
    }

    /// The index that a place has in the layout.
    pub fn index(self, square: Square) -> usize {
        square.in_chess().filter(|_| !self.is_wide).map_or(square as usize, |square| square as usize)
    }
}

impl Encoding {
    pub fn new(shape: Shape) -> Self {
        let (files, squares) = (shape.size.files, shape.size.files * shape.size.ranks);
        let cells = View::TURNS.map(|(color, is_mirrored)| {
            let mut cells = [0; PLACES];
            for place in shape.places() {
                let seen = (place != Square::Hand).then(|| seen_from(shape.size, place, color, is_mirrored));
                cells[shape.index(place)] = seen.map_or(squares, |seen| seen.rank() as u8 * files + seen.file() as u8);
            }
            cells
        });
        let bucket = |pieces: usize| (pieces.saturating_sub(1) * BUCKETS / usize::from(shape.pieces)).min(BUCKETS - 1);
        let plane_len = usize::from(squares) + usize::from(shape.has_hands);
        let side_len = shape.planes() * plane_len + usize::from(shape.terms);
        let buckets = std::array::from_fn(|pieces| bucket(pieces) as u8);
        Self { shape, cells, buckets, plane_len, side_len, view_len: Color::NUM * side_len }
    }

    /// How many inputs there are.
    pub fn inputs(&self) -> usize {
        self.view_len << u8::from(self.shape.colors_differ) << u8::from(self.shape.wings_differ)
    }

    #[inline(always)]
    pub fn view(&self, color: Color, is_mirrored: bool) -> View {
        let Shape { colors_differ, wings_differ, .. } = self.shape;
        let copy = (usize::from(colors_differ && color == Color::Black) << u8::from(wings_differ))
            + usize::from(wings_differ && is_mirrored);
        View { turned: 2 * color as u8 + u8::from(is_mirrored), first_input: (copy * self.view_len) as u16 }
    }

    /// Whether a colour whose king is on this file sees the board mirrored.
    pub fn mirrors(&self, file: u8) -> bool {
        2 * file >= self.shape.size.files
    }

    /// The place of a square in a plane: rank by rank as the view has them, and then the hand.
    #[inline(always)]
    pub fn cell(&self, view: View, square: usize) -> usize {
        self.cells[usize::from(view.turned) % 4][square % PLACES].into()
    }

    #[inline(always)]
    pub fn input(&self, view: View, spot: Spot) -> usize {
        self.side(view, spot.color) + spot.plane * self.plane_len + self.cell(view, spot.square)
    }

    /// For a term of `color`, by its place among those that the network sees.
    #[inline(always)]
    pub fn term_input(&self, view: View, color: Color, place: usize) -> usize {
        self.side(view, color) + self.side_len - usize::from(self.shape.terms) + place
    }

    #[inline(always)]
    fn side(&self, view: View, color: Color) -> usize {
        usize::from(view.first_input) + if view.turned / 2 == color as u8 { 0 } else { self.side_len }
    }

    /// The output layer for so many pieces on the board.
    #[inline(always)]
    pub fn bucket(&self, pieces: u32) -> usize {
        usize::from(self.buckets[pieces as usize % PLACES]) % BUCKETS
    }
}

impl View {
    /// Each colour, plain and mirrored.
    pub const TURNS: [(Color, bool); 4] =
        [(Color::White, false), (Color::White, true), (Color::Black, false), (Color::Black, true)];
}

fn seen_from(size: Size, square: Square, color: Color, is_mirrored: bool) -> Square {
    size.relative(if is_mirrored { size.on_other_wing(square) } else { square }, color)
}

/// Whether the board, the moves, and the squares for goals, drops and promotions are their own mirror images. Castling is
/// left aside, as it is in chess. Sentences may name any square, so with them the answer is no.
fn wings_are_alike(rules: &Rules) -> bool {
    let (set, general) = (rules.set(), rules.general());
    let mirror = |square| general.size().on_other_wing(square);
    let mirrored =
        |squares: BitBoard| BitBoard::from_iter((squares & general.size().squares()).into_iter().map(mirror));
    let is_even = |squares: BitBoard| mirrored(squares) == squares & general.size().squares();
    let is_even_for = |color: Color| {
        let moves_are_even = |piece: Piece| {
            let reach = |square| {
                [
                    general.steps(color, piece, square, BitBoard::EMPTY),
                    general.attacks(color, piece, square, BitBoard::EMPTY),
                ]
            };
            let on_board = |square| reach(square).map(|squares| squares & general.size().squares());
            general.squares().into_iter().all(|square| reach(square).map(mirrored) == on_board(mirror(square)))
        };
        let (side, promotions) = (set.side(color), rules.wide().map(|wide| wide.promotions(color, Piece::Pawn).0));
        let drops = side.hand.zone.as_ref().map(|zone| zone.squares(set, color));
        let zones = [Some(side.goal.squares().into_iter().collect()), promotions, drops];
        zones.into_iter().flatten().all(is_even) && general.kinds().into_iter().all(moves_are_even)
    };
    !set.has_sentences() && is_even(general.squares()) && Color::ALL.into_iter().all(is_even_for)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rulesmith_rules::RuleSet;

    use super::*;

    fn shape(name: &str) -> Shape {
        Shape::of(&Rules::new(&RuleSet::load(name).unwrap()).unwrap())
    }

    #[test]
    fn colours_and_wings_get_their_own_inputs_only_where_the_rules_tell_them_apart() {
        let differences = |name| [shape(name).colors_differ, shape(name).wings_differ];
        for name in ["amazon", "king-of-the-hill", "capablanca", "crazyhouse"] {
            assert_eq!(differences(name), [false, false], "{name}");
        }
        assert_eq!(differences("white.pieces.bishop=BN"), [true, false]);
        for name in ["goal.king_squares=[a5]", "pieces.rook=fRbRlR", "board.holes=[a4,a5]"] {
            assert_eq!(differences(name), [false, true], "{name}");
        }
    }

    #[test]
    fn in_each_view_every_spot_and_term_has_an_input_of_its_own() {
        for name in ["amazon", "duck", "shogi", "gardner+white.pieces.rook=fRlR"] {
            let (shape, mut all) = (shape(name), BTreeSet::new());
            let encoding = Encoding::new(shape);
            for view in View::TURNS.map(|(color, is_mirrored)| encoding.view(color, is_mirrored)) {
                let mut inputs = Vec::new();
                for color in Color::ALL {
                    for (plane, place) in shape.places_in_planes() {
                        inputs.push(encoding.input(view, Spot { color, plane, square: shape.index(place) }));
                    }
                    inputs.extend((0..shape.terms.into()).map(|place| encoding.term_input(view, color, place)));
                }
                assert_eq!(BTreeSet::from_iter(&inputs).len(), inputs.len(), "{name}");
                all.extend(inputs);
            }
            assert!(all.into_iter().eq(0..encoding.inputs()), "{name}");
            assert_eq!(Shape::from_text(&shape.to_text()), Some(shape));
        }
    }

    #[test]
    fn a_shape_that_no_rules_have_is_refused() {
        let text = shape("shogi").to_text();
        for (field, wrong) in
            [("files=9", "files=13"), ("wide=1", "wide=0"), ("hands=1", "hands=2"), ("marks", "moves")]
        {
            assert_eq!(Shape::from_text(&text.replace(field, wrong)), None, "{wrong}");
        }
    }
}
