//! A position as a class and the squares of its pieces. Each class has one table.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, Piece, Square};

use crate::facts::Facts;

/// The most pieces on the board, those that effects add included.
pub const MAX_MEN: usize = 6;

/// Where the men of a class stand, in its order. The places beyond them hold a1.
pub type Squares = [Square; MAX_MEN];

/// A piece on the board, with all that moves with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Man {
    pub color: Color,
    pub piece: Piece,
    /// Whether it goes to a hand as a pawn.
    pub is_promoted: bool,
    /// The travelling marks that it has, by [`mark_bit`].
    pub marks: u16,
}

/// All of a position but its men.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub turn: Color,
    pub step: u8,
    pub again: Option<String>,
    pub en_passant: Option<Square>,
    pub double_stepped: Option<Square>,
    pub checks_given: [u8; Color::NUM],
    pub draw_holder: Option<Color>,
    /// In the order of the rule set's.
    pub counters: Vec<[u8; Color::NUM]>,
    /// Likewise. Those that travel are empty.
    pub marks: Vec<[BitBoard; Color::NUM]>,
    /// One entry for each piece in hand, in order.
    pub hands: Vec<(Color, Piece)>,
}

/// The positions that differ only in where their men stand.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Class {
    pub men: ArrayVec<Man, MAX_MEN>,
    pub state: State,
    /// Whether the men may stand anywhere, and not only on their usual squares.
    pub is_unbounded: bool,
    /// With en passant, a man that has only one square. This keeps those many classes small.
    pub fixed: Option<(usize, Square)>,
}

#[derive(Clone, Debug)]
pub struct Placement {
    pub class: Class,
    pub squares: Squares,
}

pub fn mark_bit(index: usize, owner: Color) -> u16 {
    1 << (Color::NUM * index + owner as usize)
}

impl Man {
    pub fn plain(color: Color, piece: Piece) -> Self {
        Self { color, piece, is_promoted: false, marks: 0 }
    }

    /// Kings come first, so that most moves stay near in a table.
    fn order(self) -> impl Ord {
        (self.piece != Piece::King, self.color as u8, Reverse(self.piece), self.is_promoted, self.marks)
    }
}

impl State {
    /// That in which an ending starts.
    pub fn fresh(facts: &Facts<'_>, turn: Color) -> Self {
        Self {
            turn,
            step: 1,
            again: None,
            en_passant: None,
            double_stepped: None,
            checks_given: [0; _],
            draw_holder: None,
            counters: facts.set().counters.iter().map(|counter| [counter.start; _]).collect(),
            marks: facts.set().marks.iter().map(|mark| facts.start_of(mark)).collect(),
            hands: Vec::new(),
        }
    }

    /// The state after a move that does nothing but pass the turn.
    pub fn passed(&self) -> Self {
        Self { turn: !self.turn, step: 1, again: None, en_passant: None, double_stepped: None, ..self.clone() }
    }

    fn walls(&self, facts: &Facts<'_>) -> BitBoard {
        let blocking = facts.set().marks.iter().zip(&self.marks).filter(|(mark, _)| mark.blocks);
        blocking.fold(BitBoard::EMPTY, |all, (_, [white, black])| all | *white | *black)
    }
}

impl Class {
    pub fn new(mut men: ArrayVec<Man, MAX_MEN>, state: State) -> Self {
        men.sort_by_key(|man| man.order());
        Self { men, state, is_unbounded: false, fixed: None }
    }

    /// The same men in another state, which has no en passant.
    pub fn with_state(&self, state: State) -> Self {
        Self { men: self.men.clone(), state, is_unbounded: self.is_unbounded, fixed: None }
    }

    /// The squares on which each man may stand.
    pub fn domains(&self, facts: &Facts<'_>) -> ArrayVec<BitBoard, MAX_MEN> {
        let domain = |(slot, man): (usize, &Man)| match self.fixed {
            Some((fixed, square)) if fixed == slot => square.bitboard(),
            _ if self.is_unbounded => facts.set().board.squares(),
            _ => facts.usual_squares(man.color, man.piece) - self.state.walls(facts),
        };
        self.men.iter().enumerate().map(domain).collect()
    }

    /// Whether each man is in its domain, for a class without en passant.
    pub fn holds(&self, facts: &Facts<'_>, squares: &Squares) -> bool {
        let walls = self.state.walls(facts);
        let is_usual =
            |(man, &square): (&Man, &Square)| (facts.usual_squares(man.color, man.piece) - walls).has(square);
        self.is_unbounded || self.men.iter().zip(squares).all(is_usual)
    }

    /// The class with the colours swapped, and for each man here the place that it has there. It is meant for classes
    /// without en passant or marks.
    pub fn with_colours_swapped(&self) -> (Self, [usize; MAX_MEN]) {
        let swapped = |man: &Man| Man { color: !man.color, ..*man };
        let mut slots = Vec::from_iter(0..self.men.len());
        slots.sort_by_key(|&slot| swapped(&self.men[slot]).order());
        let mut places = [0; MAX_MEN];
        slots.iter().enumerate().for_each(|(place, &slot)| places[slot] = place);

        let mut state = self.state.clone();
        (state.turn, state.draw_holder) = (!state.turn, state.draw_holder.map(|holder| !holder));
        state.counters.iter_mut().chain([&mut state.checks_given]).for_each(|pair| pair.reverse());
        state.hands.iter_mut().for_each(|(color, _)| *color = !*color);
        state.hands.sort_unstable_by_key(|&(color, piece)| (color as u8, piece));
        let class = Self::new(self.men.iter().map(swapped).collect(), state);
        (Self { is_unbounded: self.is_unbounded, ..class }, places)
    }
}

impl Placement {
    pub fn new(facts: &Facts<'_>, mut placed: ArrayVec<(Man, Square), MAX_MEN>, state: State) -> Self {
        placed.sort_by_key(|(man, _)| man.order());
        let mut squares = [Square::A1; MAX_MEN];
        squares.iter_mut().zip(&placed).for_each(|(place, &(_, square))| *place = square);

        // Any man would do. The nearest pawn is nearly always the one that has stepped, which gives the fewest classes.
        let fixed = state.en_passant.and_then(|skipped| {
            let has_stepped = |man: Man| man.color != state.turn && facts.is_pawn(man.color, man.piece);
            let pawns = placed.iter().enumerate().filter(|(_, (man, _))| has_stepped(*man));
            pawns.map(|(slot, &(_, square))| (slot, square)).min_by_key(|&(_, square)| distance(square, skipped))
        });
        let men = placed.iter().map(|&(man, _)| man).collect();
        let class = Class { men, state, is_unbounded: false, fixed: None };
        Self { class: Class { is_unbounded: !class.holds(facts, &squares), fixed, ..class }, squares }
    }

    pub fn placed(&self) -> impl Iterator<Item = (Man, Square)> {
        self.class.men.iter().copied().zip(self.squares)
    }
}

/// In steps of a rook.
fn distance(from: Square, to: Square) -> u8 {
    (from.file() as u8).abs_diff(to.file() as u8) + (from.rank() as u8).abs_diff(to.rank() as u8)
}
