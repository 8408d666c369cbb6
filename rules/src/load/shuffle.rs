//! The start positions of a `[shuffle]`, by number.
//!
//! A number's digits in mixed radix place the pairs on opposite colours, then each other kind, and last a king between its
//! partners. So each number below the count gives another order, and each order that meets the constraints has a number.

use std::collections::BTreeMap;

use cozy_chess::Color;

use crate::board::grid::{BitBoard, Square};
use crate::board::{Diagram, Figure, Letter};
use crate::spec::keys::shuffle::BlackOrder;
use crate::spec::keys::start::ORTHODOX_START;
use crate::spec::{Fault, RuleSet};

/// A prime that spreads the numbers over more orders than there are numbers.
const SPREAD: u128 = (1 << 61) - 1;

pub(super) struct Shuffler<'a> {
    set: &'a RuleSet,
    start: Diagram,
    /// Of the sides that are shuffled on their own.
    armies: Vec<Army>,
}

/// One side's pieces that change places.
struct Army {
    color: Color,
    squares: BitBoard,
    /// In the order in which they are placed.
    groups: Vec<Group>,
}

/// Pieces that take some of the free squares `among` these, in this order from a1.
struct Group {
    letters: Vec<Letter>,
    among: BitBoard,
}

impl<'a> Shuffler<'a> {
    /// `None` if the rules have no shuffle.
    pub fn new(set: &'a RuleSet) -> Result<Option<Self>, Fault> {
        if !set.shuffle.enabled {
            return Ok(None);
        }
        let (start, refuse) = (set.start_diagram(), |cause| Fault::new("enabled", cause).in_table(None, "shuffle"));
        let [white, black] = Color::ALL.map(|color| Army::new(set, &start, color));
        let mut shuffler = Self { set, start, armies: vec![white, black] };
        if set.shuffle.black != BlackOrder::Independent {
            let (black, white) = (shuffler.armies.remove(1), &shuffler.armies[0]);
            let squares: BitBoard = white.squares.into_iter().map(|square| shuffler.counterpart(square)).collect();
            if squares != black.squares || white.letters() != black.letters() {
                return Err(refuse(
                    r#"needs the same pieces on matching squares for both sides, or `shuffle.black = "independent"`"#,
                ));
            }
        }
        match shuffler.orders() {
            0 => Err(refuse("leaves no order, since `shuffle.opposite_colours` needs more squares of one colour")),
            _ => Ok(Some(shuffler)),
        }
    }

    fn orders(&self) -> u128 {
        self.armies.iter().fold(1, |all, army| all.saturating_mul(army.orders()))
    }

    pub fn count(&self) -> u32 {
        self.orders().try_into().unwrap_or(u32::MAX)
    }

    /// The start with this number. A right to castle that lacks its partner is left out.
    pub fn fen(&self, number: u32) -> String {
        let mut digits = u128::from(number) * if self.count() == u32::MAX { SPREAD } else { 1 } % self.orders();
        let mut placed = Vec::from_iter(self.armies.iter().flat_map(|army| army.arranged(&mut digits)));
        if self.armies.len() == 1 {
            let copy = |&(square, figure): &(Square, Figure)| {
                (self.counterpart(square), Figure::new(Color::Black, figure.letter))
            };
            placed.extend(Vec::from_iter(placed.iter().map(copy)));
        }
        let mut diagram = self.start.clone();
        diagram.figures.retain(|(square, _)| placed.iter().all(|(taken, _)| taken != square));
        diagram.figures.extend(placed);

        let start = self.set.start.fen(ORTHODOX_START);
        let mut fields = Vec::from_iter(start.split(' ').map(String::from));
        fields[2].retain(|letter| self.has_partner(&diagram, letter));
        if fields[2].is_empty() {
            fields[2].push('-');
        }
        fields[0] = diagram.to_string();
        fields.join(" ")
    }

    /// Black's square for one of White's.
    fn counterpart(&self, square: Square) -> Square {
        let (size, is_rotated) = (self.start.size, self.set.shuffle.black == BlackOrder::Rotated);
        size.relative(if is_rotated { size.on_other_wing(square) } else { square }, Color::Black)
    }

    /// Whether a letter of the castling field still has its pieces. Any but `K` and `Q` is kept.
    fn has_partner(&self, diagram: &Diagram, letter: char) -> bool {
        let color = crate::board::color_of(letter);
        let (king, partners) = castlers(self.set, color);
        let those = |is_wanted: &dyn Fn(Letter) -> bool| {
            Vec::from_iter(
                diagram
                    .figures
                    .iter()
                    .filter(|(_, figure)| figure.color == color && is_wanted(figure.letter))
                    .map(|&(square, _)| square),
            )
        };
        let (kings, partners) = (those(&|letter| Some(letter) == king), those(&|letter| partners.contains(&letter)));
        let mut pairs = kings
            .iter()
            .flat_map(|king| partners.iter().filter(|at| at.rank() == king.rank()).map(move |at| at > king));
        match letter.to_ascii_lowercase() {
            wing @ ('k' | 'q') => pairs.any(|is_kingside| is_kingside == (wing == 'k')),
            _ => true,
        }
    }
}

/// The letters of a side's king and of its partners.
fn castlers(set: &RuleSet, color: Color) -> (Option<Letter>, Vec<Letter>) {
    let kinds = set.kinds(color);
    let letter = |name| kinds.iter().find(|kind| kind.name == name).and_then(|kind| kind.letter);
    (letter(set.king_of(color)), set.side(color).castling.partners.iter().filter_map(|&name| letter(name)).collect())
}

impl Army {
    fn new(set: &RuleSet, start: &Diagram, color: Color) -> Self {
        let (keys, kinds) = (&set.shuffle, set.kinds(color));
        let first_rank = start.size.relative(Square::A1, color).rank().bitboard();
        let zone = keys.zone.as_ref().map_or(first_rank, |zone| zone.squares(set, color));
        let is_listed =
            |names: &[_], letter| kinds.iter().any(|kind| kind.letter == Some(letter) && names.contains(&kind.name));
        let (mut squares, mut counts) = (BitBoard::EMPTY, BTreeMap::<Letter, usize>::new());
        for &(square, figure) in &start.figures {
            if figure.color == color
                && zone.has(square)
                && (keys.pieces.is_empty() || is_listed(&keys.pieces, figure.letter))
            {
                squares |= square.bitboard();
                *counts.entry(figure.letter).or_default() += 1;
            }
        }
        let anywhere = |letters| Group { letters, among: BitBoard::FULL };
        let (king, partners) = castlers(set, color);
        let trio = king
            .filter(|king| keys.king_between_rooks && counts.get(king) == Some(&1))
            .zip(partners.into_iter().find(|rook| counts.get(rook) == Some(&2)));
        counts.retain(|&letter, _| trio.is_none_or(|(king, rook)| letter != king && letter != rook));
        let (pairs, others): (Vec<_>, Vec<_>) =
            counts.into_iter().partition(|&(letter, count)| count == 2 && is_listed(&keys.opposite_colours, letter));
        let shades = [BitBoard::LIGHT_SQUARES, BitBoard::DARK_SQUARES];
        let pairs =
            pairs.into_iter().flat_map(|(letter, _)| shades.map(|among| Group { letters: vec![letter], among }));
        let others = others.into_iter().map(|(letter, count)| anywhere(vec![letter; count]));
        Self {
            color,
            squares,
            groups: pairs.chain(others).chain(trio.map(|(king, rook)| anywhere(vec![rook, king, rook]))).collect(),
        }
    }

    fn letters(&self) -> Vec<Letter> {
        let mut letters = Vec::from_iter(self.groups.iter().flat_map(|group| group.letters.iter().copied()));
        letters.sort_unstable();
        letters
    }

    /// The groups that need one colour come first, so each has as many ways whatever the earlier ones took.
    fn orders(&self) -> u128 {
        let mut free = self.squares;
        self.groups.iter().fold(1, |all: u128, group| {
            let ways = choices((free & group.among).len() as usize, group.letters.len());
            free -= (free & group.among).into_iter().take(group.letters.len()).collect();
            all.saturating_mul(ways)
        })
    }

    /// Takes its digits off the low end of `digits`.
    fn arranged(&self, digits: &mut u128) -> Vec<(Square, Figure)> {
        let (mut free, mut placed) = (self.squares, Vec::new());
        for Group { letters, among } in &self.groups {
            let (squares, mut letters) = (Vec::from_iter(free & *among), &letters[..]);
            let ways = choices(squares.len(), letters.len());
            let mut digit = *digits % ways;
            *digits /= ways;
            for (index, &square) in squares.iter().enumerate() {
                let Some((&letter, others)) = letters.split_first() else { break };
                match digit.checked_sub(choices(squares.len() - index - 1, others.len())) {
                    Some(later) => digit = later,
                    None => {
                        placed.push((square, Figure::new(self.color, letter)));
                        (free, letters) = (free - square.bitboard(), others);
                    }
                }
            }
        }
        placed
    }
}

/// The ways to take `count` of so many squares.
fn choices(squares: usize, count: usize) -> u128 {
    (0..count)
        .fold(1, |ways: u128, taken| ways.saturating_mul(squares.saturating_sub(taken) as u128) / (taken as u128 + 1))
}
