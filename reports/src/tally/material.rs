//! The material balance in a game's quiet positions, from which piece values are fitted.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use arrayvec::ArrayVec;
use rulesmith_rules::general::Piece;
use rulesmith_rules::{Color, Game, GameResult, Position, Rules};

use crate::stats::Merge;

/// The kinds that are given a value, which are all but the kings. The first is the unit: the pawn, or in a game that
/// is not played with pawns, the kind of which the start has the most.
pub(crate) fn valued_kinds(rules: &Rules) -> Vec<Piece> {
    let mut kinds = rules.general().kinds();
    kinds.retain(|piece| !kings(rules).contains(piece));
    let start = rules.start();
    if !rules.is_narrow() && count_of_both(&start, Piece::Pawn) == 0 {
        let commonest = (0..kinds.len()).min_by_key(|&index| Reverse(count_of_both(&start, kinds[index])));
        commonest.into_iter().for_each(|index| kinds[..=index].rotate_right(1));
    }
    kinds
}

/// Whether the sides differ in their rules, or in how many of some kind they start with.
pub(crate) fn has_unequal_armies(rules: &Rules) -> bool {
    let (set, start) = (rules.set(), rules.start());
    set.side(Color::White) != set.side(Color::Black)
        || rules.general().kinds().iter().any(|&kind| surplus(&start, kind) != 0)
}

/// It has room for each kind once for each colour.
type Balance = ArrayVec<i8, { Color::NUM * Piece::NUM }>;

/// One game's result, and how many of its quiet positions had each balance. A balance is a row of counts of the
/// [`valued_kinds`], each signed so that more is more for White.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Material {
    pub result: GameResult,
    /// The balances end to end, so that a game of few kinds takes little memory.
    surpluses: Box<[i8]>,
    positions: Box<[u16]>,
}

impl Material {
    /// From each balance with its number of positions.
    pub fn new<'a>(result: GameResult, balances: impl Iterator<Item = (&'a [i8], u16)>) -> Self {
        let (balances, positions): (Vec<&[i8]>, Vec<u16>) = balances.unzip();
        Self { result, surpluses: balances.concat().into(), positions: positions.into() }
    }

    /// Its balances are White's surplus of each kind.
    pub(super) fn of(game: &Game<'_>, kinds: &[Piece], result: GameResult) -> Self {
        Self::counted(game, result, |position| kinds.iter().map(|&piece| surplus(position, piece)).collect())
    }

    /// Its balances are White's surplus of the first kind, and then for each other how many White has gained since the
    /// start, and how many Black has lost.
    pub(super) fn by_color(game: &Game<'_>, kinds: &[Piece], result: GameResult) -> Self {
        Self::counted(game, result, |position| {
            let gained = |color, piece| count(position, color, piece) - count(game.start(), color, piece);
            let others =
                kinds.iter().skip(1).flat_map(|&piece| [gained(Color::White, piece), -gained(Color::Black, piece)]);
            kinds.iter().take(1).map(|&unit| surplus(position, unit)).chain(others.map(in_a_byte)).collect()
        })
    }

    /// A position is quiet if its side is not pressed, and the balance is the same a ply before it and for two plies
    /// after. So none is taken from the middle of an exchange, and no score is needed.
    fn counted(game: &Game<'_>, result: GameResult, balance: impl Fn(&Position<'_>) -> Balance) -> Self {
        // Kings get no value, so a surplus of them would be credited to the other pieces.
        let kings = kings(game.start().rules());
        let surplus_of_kings = |position: &Position<'_>| kings.map(|king| surplus(position, king));
        let at_start = surplus_of_kings(game.start());
        let is_unfit = |position: &Position<'_>| position.is_pressed() || surplus_of_kings(position) != at_start;
        let plies = Vec::from_iter(game.plies().map(|(position, _)| (balance(&position), is_unfit(&position))));
        let mut balances = BTreeMap::<&[i8], u16>::new();
        for around in plies.windows(4) {
            let (balance, is_unfit) = &around[1];
            if !is_unfit && around.iter().all(|ply| ply.0 == *balance) {
                let count = balances.entry(balance).or_default();
                *count = count.saturating_add(1);
            }
        }
        Self::new(result, balances.into_iter())
    }

    /// Each balance with its number of positions.
    pub fn balances(&self) -> impl Iterator<Item = (&[i8], u16)> {
        let kinds = self.surpluses.len().checked_div(self.positions.len()).unwrap_or(0);
        self.surpluses.chunks(kinds.max(1)).zip(self.positions.iter().copied())
    }
}

fn kings(rules: &Rules) -> [Piece; Color::NUM] {
    Color::ALL.map(|color| rules.general().king(color))
}

/// On the board and in hand.
fn count(position: &Position<'_>, color: Color, piece: Piece) -> i32 {
    position.general().pieces(color, piece).len() as i32 + i32::from(position.general().held(color, piece))
}

/// The pieces of a kind that both sides have together, on the board and in hand.
pub(super) fn count_of_both(position: &Position<'_>, piece: Piece) -> i32 {
    count(position, Color::White, piece) + count(position, Color::Black, piece)
}

fn surplus(position: &Position<'_>, piece: Piece) -> i8 {
    in_a_byte(count(position, Color::White, piece) - count(position, Color::Black, piece))
}

fn in_a_byte(count: i32) -> i8 {
    count.clamp(i8::MIN.into(), i8::MAX.into()) as i8
}

/// A repeated game counts once. Its copies can differ in the result only if one was resigned or lost on time.
impl Merge for Material {
    fn absorb(&mut self, other: Self) {
        if other < *self {
            *self = other;
        }
    }
}

#[cfg(test)]
mod tests {
    use rulesmith_rules::RuleSet;

    use super::*;

    fn compiled(name: &str) -> Rules {
        Rules::new(&RuleSet::load(name).unwrap()).unwrap()
    }

    #[test]
    fn every_kind_but_the_king_is_valued_and_the_unit_comes_first() {
        let names = |rules: Rules| {
            let names = valued_kinds(&rules).into_iter().map(|piece| rules.general().name(piece).to_string());
            Vec::from_iter(names).join(" ")
        };
        assert_eq!(names(compiled("capablanca")), "pawn knight bishop rook queen archbishop chancellor");
        assert_eq!(names(compiled("xiangqi")), "soldier rook advisor cannon elephant horse");
    }

    #[test]
    fn unequal_armies_count_each_sides_own_gains_and_losses() {
        assert_eq!(
            ["chess", "shogi", "horde", "white.pieces.bishop=BN"].map(|name| has_unequal_armies(&compiled(name))),
            [false, false, true, true]
        );
        let rules = compiled("white.pieces.bishop=BN");
        let mut game = Game::new(Position::from_fen(&rules, "4k3/8/8/3b4/8/2B5/P7/4K3 w - - 0 1").unwrap());
        for san in ["Bxd5", "Kd8", "Kd1", "Ke8", "Ke1"] {
            game.play(game.position().parse_move(san).unwrap());
        }
        let material = Material::by_color(&game, &[Piece::Pawn, Piece::Bishop], GameResult::DRAW);
        assert_eq!(Vec::from_iter(material.balances()), [(&[1, 0, 1][..], 1)]);
    }

    #[test]
    fn a_piece_in_hand_is_material() {
        let rules = compiled("crazyhouse");
        let mut game = Game::new(rules.start());
        for san in ["e4", "d5", "exd5", "a6", "a3", "h6", "h3"] {
            game.play(game.position().parse_move(san).unwrap());
        }
        let material = Material::of(&game, &valued_kinds(&rules), GameResult::DRAW);
        assert_eq!(Vec::from_iter(material.balances()), [(&[2, 0, 0, 0, 0][..], 1)]);
    }
}
