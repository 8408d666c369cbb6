//! The shapes of a `can` and a `cannot`.

use std::sync::Arc;

use super::layout::bitboards::{Kinds, all_if, shades, spread};
use super::layout::{BitBoard, BySquare, Color, Piece, Square, by_square};
use super::program::{Ability, Men, Power, Role, Squares};

/// The parts of a `can` or a `cannot` that are quicker to find than by their sets.
#[derive(Clone, Debug, Default)]
pub(crate) struct PowerShape {
    /// If its holders are `my KINDS seen by` the pieces of one colour and kind: those.
    pub seers: Option<(Color, Piece)>,
    /// If the squares that it bars follow from the holder's square alone: those for each.
    pub barred: Option<Arc<BySquare<BitBoard>>>,
}

impl PowerShape {
    pub fn recognise(Power { holders, ability, .. }: &Power) -> Self {
        let seers = match holders {
            Squares::All(parts) if let [Squares::Men(_), Squares::SeenBy(seers)] = &parts[..] => {
                let mut all = Color::ALL.into_iter().flat_map(|color| Piece::ALL.map(|piece| (color, piece)));
                all.find(|&(color, piece)| **seers == Squares::Men(Men::of(color, Kinds::new(&[piece]))))
            }
            _ => None,
        };
        let barred = match ability {
            Ability::Bar(_, set) if around_mover(set, BitBoard::EMPTY).is_some() => {
                Some(Arc::new(by_square(|square| around_mover(set, square.bitboard()).unwrap_or_default())))
            }
            _ => None,
        };
        Self { seers, barred }
    }
}

/// What the `powers` take from the attacks of a kind on each square, if some hold for it and all do so without a condition.
pub(super) fn barred_attacks(powers: &[Power], piece: Piece) -> Option<BySquare<BitBoard>> {
    let mut tables = Vec::new();
    for power in powers.iter().filter(|power| power.kinds.has(piece)) {
        let (Ability::Bar(verb, _), true) = (&power.ability, power.is_unconditional) else { return None };
        tables.push((power.kinds.squares(piece) & all_if(verb.captures()), power.shape.barred.as_ref()?));
    }
    let barred = |square: Square| {
        tables
            .iter()
            .fold(BitBoard::EMPTY, |all, (holders, table)| all | table[square as usize] & all_if(holders.has(square)))
    };
    (!tables.is_empty()).then(|| by_square(barred))
}

/// The squares of a set that reads nothing but the square of the `mover`.
fn around_mover(set: &Squares, mover: BitBoard) -> Option<BitBoard> {
    let parts = set.parts().iter().map(|part| around_mover(part, mover)).collect::<Option<Vec<_>>>()?;
    Some(match set {
        Squares::Fixed(squares) => *squares,
        Squares::Role(Role::Mover | Role::Origin) => mover,
        Squares::FileOf(inner) | Squares::RankOf(inner) | Squares::ShadeOf(inner)
            if !matches!(**inner, Squares::Role(_)) =>
        {
            return None;
        }
        Squares::FileOf(_) => spread(parts[0], |square| square.file().bitboard()),
        Squares::RankOf(_) => spread(parts[0], |square| square.rank().bitboard()),
        Squares::ShadeOf(_) => shades(parts[0]),
        Squares::Not(_) => !parts[0],
        Squares::All(_) => parts.into_iter().fold(BitBoard::FULL, |all, part| all & part),
        Squares::Any(_) => parts.into_iter().fold(BitBoard::EMPTY, |all, part| all | part),
        _ => return None,
    })
}
