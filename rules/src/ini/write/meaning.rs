//! When two sentences say the same.

use cozy_chess::Color;

use super::lettered::Lettered;
use crate::board::betza;
use crate::ini::betza::Moves;
use crate::spec::sentence::Part;
use crate::spec::sentence::syntax::{self, Clause, Condition, Relation, Set, Side};

impl Lettered<'_> {
    /// A text that two parts of sentences share if they differ only in names, in the spelling of squares and moves, and in
    /// the order within `and`, `or` and lists of kinds.
    pub fn meaning(&self, color: Color, part: Part<'_>) -> String {
        let fixed = |set: &Set| self.set.fixed_squares(set, color);
        let inner = || part.parts().into_iter().map(|inner| self.meaning(color, inner));
        let moves = |text: &str| format!("{:?}", Moves::of(&betza::settled(text)));
        match part {
            Part::Set(set) if fixed(set).is_some() => format!("{:?}", fixed(set).map(|squares| squares.0)),
            Part::Set(Set::Pieces { side, unmoved, kinds: Some(kinds) }) => {
                let names = || {
                    kinds
                        .iter()
                        .filter_map(|kind| if let syntax::Kind::Fixed(name) = kind { Some(*name) } else { None })
                };
                let owners = [(Side::Mine, color), (Side::Enemy, !color)]
                    .into_iter()
                    .filter(|owner| side.is_none_or(|side| side == owner.0));
                format!(
                    "{:?}",
                    (unmoved, Vec::from_iter(owners.map(|(side, owner)| (side, self.letters(owner, names())))))
                )
            }
            Part::Set(Set::Filtered(base, filters)) => {
                filters.iter().fold(self.meaning(color, Part::Set(base)), |base, filter| {
                    match fixed(&filter.operand).filter(|_| filter.relation == Relation::On) {
                        Some(squares) => format!(
                            "{base} on {}",
                            if filter.negated { self.set.board.squares() - squares } else { squares }.0
                        ),
                        None => format!(
                            "{base} {:?} ({})",
                            (filter.relation, filter.negated),
                            self.meaning(color, Part::Set(&filter.operand))
                        ),
                    }
                })
            }
            Part::Set(Set::Reach(text, _)) => format!("{} from {}", moves(text), String::from_iter(inner())),
            Part::Clause(Clause::Can { verb, moves: syntax::Moves::Betza(text), only, .. }) => {
                let terms = betza::settled(text);
                let ways = Moves::of(&terms).only(|way| if way.captures { verb.captures() } else { verb.moves() });
                format!("can {:?}", (ways, only, Vec::from_iter(inner())))
            }
            Part::Condition(condition @ (Condition::And(_) | Condition::Or(_))) => {
                format!(
                    "{} {:?}",
                    matches!(condition, Condition::And(_)),
                    std::collections::BTreeSet::from_iter(inner())
                )
            }
            _ => part
                .parts()
                .into_iter()
                .zip(inner())
                .fold(spelled(part), |text, (old, new)| text.replacen(&spelled(old), &format!("<{new}>"), 1)),
        }
    }
}

/// The whole of a part, as its parent's text holds it.
fn spelled(part: Part<'_>) -> String {
    match part {
        Part::Clause(inner) => format!("{inner:?}"),
        Part::Effect(inner) => format!("{inner:?}"),
        Part::Condition(inner) => format!("{inner:?}"),
        Part::Set(inner) => format!("{inner:?}"),
        Part::Number(inner) => format!("{inner:?}"),
    }
}
