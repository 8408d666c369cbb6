//! The squares of one board, for code that draws or turns positions.

use rulesmith_rules::general::{BitBoard, File, Rank, Setup, Size, Square};
use rulesmith_rules::{Color, RuleSet};

/// The eight directions, diagonals first.
pub(crate) const DIRECTIONS: [(i8, i8); 8] = [(1, 1), (1, -1), (-1, 1), (-1, -1), (1, 0), (-1, 0), (0, 1), (0, -1)];

/// A rectangle. Any holes are among its squares.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub size: Size,
    pub squares: BitBoard,
}

impl Grid {
    pub fn new(size: Size) -> Self {
        Self { size, squares: size.squares() }
    }

    pub fn of(set: &RuleSet) -> Self {
        Self::new(set.board.size())
    }

    pub fn files(self) -> &'static [File] {
        &File::ALL[..self.size.files.into()]
    }

    /// The squares of a rank, counted from 1 on the side of `color`. None if the board lacks it.
    pub fn rank(self, number: u32, color: Color) -> BitBoard {
        let index = if color == Color::White {
            number.wrapping_sub(1)
        } else {
            u32::from(self.size.ranks).wrapping_sub(number)
        };
        Rank::try_index(index as usize).map_or(BitBoard::EMPTY, |rank| rank.bitboard() & self.squares)
    }

    pub fn last_rank(self, color: Color) -> BitBoard {
        self.rank(1, !color)
    }

    pub fn edges(self) -> BitBoard {
        self.outer_files() | self.outer_ranks()
    }

    pub fn corners(self) -> BitBoard {
        self.outer_files() & self.outer_ranks()
    }

    fn outer_files(self) -> BitBoard {
        (File::A.bitboard() | self.size.last_square().file().bitboard()) & self.squares
    }

    fn outer_ranks(self) -> BitBoard {
        self.rank(1, Color::White) | self.rank(1, Color::Black)
    }

    /// The square that lies so many files and ranks away.
    pub fn offset(self, square: Square, files: i8, ranks: i8) -> Option<Square> {
        square.try_offset(files, ranks).filter(|&square| self.squares.has(square))
    }

    /// The squares that touch one.
    pub fn around(self, square: Square) -> BitBoard {
        DIRECTIONS.into_iter().filter_map(|(files, ranks)| self.offset(square, files, ranks)).collect()
    }

    /// The squares from `square` to the edge in one direction, nearest first and without `square` itself.
    pub fn ray(self, square: Square, (files, ranks): (i8, i8)) -> impl Iterator<Item = Square> {
        std::iter::successors(Some(square), move |&square| self.offset(square, files, ranks)).skip(1)
    }

    /// The square as Black sees it. One that is off the board stays.
    pub fn flip(self, square: Square) -> Square {
        if self.squares.has(square) { self.size.relative(square, Color::Black) } else { square }
    }

    /// The setup upside down, with the colours swapped.
    pub fn flipped(self, setup: &Setup) -> Setup {
        let flip_all = |squares: BitBoard| squares.into_iter().map(|square| self.flip(square)).collect();
        let mut image = setup.clone();
        image.squares =
            Square::ALL.map(|square| setup.squares[self.flip(square) as usize].map(|(color, piece)| (!color, piece)));
        image.turn = !setup.turn;
        [image.castling_rooks, image.promoted, image.gates] =
            [setup.castling_rooks, setup.promoted, setup.gates].map(flip_all);
        image.en_passant = setup.en_passant.map(|square| self.flip(square));
        image.double_stepped = setup.double_stepped.map(|square| self.flip(square));
        image.hands.reverse();
        image.checks_given.reverse();
        image.draw_holder = setup.draw_holder.map(|holder| !holder);
        image.counters.values_mut().for_each(|values| values.reverse());
        image.marks.values_mut().for_each(|sets| *sets = [sets[1], sets[0]].map(flip_all));
        image.unmoved = setup.unmoved.map(flip_all);
        image
    }
}
