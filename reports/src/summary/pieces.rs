//! What the pieces are worth, by how well a surplus of each predicts the result.

use nalgebra::DMatrix;
use rulesmith_rules::Color;
use serde::Serialize;

use crate::stats::{Estimate, Fit, Observations};
use crate::tally::Material;

/// Clustered errors are too small when few games bear on a coefficient, so a piece needs this many.
const FEWEST_GAMES: usize = 30;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct PieceValue {
    pub piece: String,
    /// Whose it is, where each colour's has a value of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<&'static str>,
    /// In pawns, or in the unit of a game that has none. A piece that harms its owner has a negative value, even if
    /// pawns do too.
    pub pawns: Estimate,
}

/// The values that the games can tell. `names` are those of the kinds in a balance. There are no values unless the
/// first has a clear worth to measure them in.
pub(super) fn piece_values<'a>(names: &[String], games: impl Iterator<Item = &'a Material> + Clone) -> Vec<PieceValue> {
    values(&Vec::from_iter(names.iter().map(|name| (name, None))), games)
}

/// Likewise from balances that have each kind but the first once for each colour.
pub(super) fn values_by_color<'a>(
    names: &[String],
    games: impl Iterator<Item = &'a Material> + Clone,
) -> Vec<PieceValue> {
    let others = names.iter().skip(1).flat_map(|name| ["white", "black"].map(|color| (name, Some(color))));
    values(&Vec::from_iter(names.iter().take(1).map(|unit| (unit, None)).chain(others)), games)
}

fn values<'a>(
    names: &[(&String, Option<&'static str>)],
    games: impl Iterator<Item = &'a Material> + Clone,
) -> Vec<PieceValue> {
    let is_unequal = |game: &Material, piece: usize| game.balances().any(|(balance, _)| balance[piece] != 0);
    let has_evidence = |&piece: &usize| games.clone().filter(|game| is_unequal(game, piece)).count() >= FEWEST_GAMES;
    let fitted: Vec<usize> = (0..names.len()).filter(has_evidence).collect();
    if fitted.first() != Some(&0) {
        return Vec::new();
    }

    let observed: Vec<Observations> = games.filter_map(|game| observe(game, &fitted)).collect();
    let Some(fit) = Fit::new(&observed) else { return Vec::new() };
    let sign = if fit.is_positive(0) { 1.0 } else { -1.0 };
    let values = fitted.iter().enumerate().skip(1).filter_map(|(index, &piece)| {
        let (name, color) = names[piece];
        Some(PieceValue { piece: name.clone(), color, pawns: fit.ratio(index, 0)?.map(|ratio| sign * ratio) })
    });
    values.collect()
}

/// A game's balances of the `fitted` pieces, followed by a constant for White's edge. Positions in which another
/// piece is unequal are left out, or its worth would be credited to these.
fn observe(game: &Material, fitted: &[usize]) -> Option<Observations> {
    let is_usable =
        |balance: &[i8]| (0..).zip(balance).all(|(piece, &surplus)| surplus == 0 || fitted.contains(&piece));
    let usable: Vec<_> = game.balances().filter(|(balance, _)| is_usable(balance)).collect();
    let regressor = |row: usize, column: usize| fitted.get(row).map_or(1.0, |&piece| usable[column].0[piece].into());
    (!usable.is_empty()).then(|| Observations {
        result: f64::from(game.result.quarters(Color::White)) / 4.0,
        rows: DMatrix::from_fn(fitted.len() + 1, usable.len(), regressor),
        weights: usable.iter().map(|&(_, positions)| positions.into()).collect(),
    })
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rulesmith_rules::GameResult;

    use super::*;

    /// Games decided by material with these values in log-odds, in which no side is ever a queen up.
    fn games(count: usize, values: [f64; 4]) -> Vec<Material> {
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let game = |_| {
            let balance: [i8; 5] = std::array::from_fn(|piece| if piece < 4 { random.random_range(-1..=1) } else { 0 });
            let edge: f64 = values.iter().zip(balance).map(|(value, surplus)| value * f64::from(surplus)).sum();
            let winner = if random.random_bool(1.0 / (1.0 + (-edge).exp())) { Color::White } else { Color::Black };
            Material::new(GameResult::win_for(winner), [(&balance[..], 10)].into_iter())
        };
        (0..count).map(game).collect()
    }

    fn values_of(games: &[Material]) -> Vec<PieceValue> {
        piece_values(&["pawn", "knight", "bishop", "rook", "queen"].map(String::from), games.iter())
    }

    fn assert_values(games: &[Material], truths: [f64; 3]) {
        let values = values_of(games);
        assert_eq!(values.iter().map(|value| &value.piece).collect::<Vec<_>>(), ["knight", "bishop", "rook"]);
        for (value, truth) in values.iter().zip(truths) {
            assert!(value.pawns.contains(truth) && value.pawns.margin() < 0.3 * truth.abs(), "{value:?}");
        }
    }

    #[test]
    fn known_values_are_found_and_a_piece_never_unequal_gets_none() {
        assert_values(&games(6000, [0.5, 1.5, 1.75, 2.5]), [3.0, 3.5, 5.0]);
    }

    #[test]
    fn pieces_that_harm_their_owner_are_negative() {
        assert_values(&games(6000, [-0.5, -1.0, -1.5, 1.0]), [-2.0, -3.0, 2.0]);
    }

    #[test]
    fn each_colours_piece_gets_its_own_value() {
        let first_three =
            |game: &Material| Material::new(game.result, game.balances().map(|(all, count)| (&all[..3], count)));
        let games = Vec::from_iter(games(6000, [0.5, 3.5, 1.5, 0.0]).iter().map(first_three));
        let values = values_by_color(&["pawn", "bishop"].map(String::from), games.iter());
        assert_eq!(Vec::from_iter(values.iter().map(|value| value.color)), [Some("white"), Some("black")]);
        assert!(values[0].pawns.contains(7.0) && values[1].pawns.contains(3.0), "{values:?}");
        assert!(values[0].pawns.low > values[1].pawns.high, "{values:?}");
    }

    #[test]
    fn few_games_give_no_values() {
        assert!(values_of(&games(25, [0.5, 1.5, 1.75, 2.5])).is_empty());
    }
}
