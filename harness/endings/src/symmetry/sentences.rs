//! Whether a symmetry keeps what the sentences say.

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, File, Piece};
use rulesmith_rules::syntax::{Clause, Condition, Moves, Part, Relation, Set, Side};

use super::Test;
use super::kinds::Instance;
use crate::facts::rank;

impl Test<'_> {
    pub(super) fn keeps_sentences(&self, speaker: Color) -> bool {
        let keeps = |instance: Instance<'_>| self.keeps_part(&instance, Part::Clause(instance.clause));
        self.kinds.active_clauses(self.facts, speaker).into_iter().all(keeps)
    }

    fn keeps_part(&self, instance: &Instance<'_>, part: Part<'_>) -> bool {
        let speaker = instance.speaker;
        let keeps_itself = match part {
            Part::Set(set) if instance.is_always_empty(set) => return true,
            Part::Set(set) if self.fixed_squares(set, speaker).is_some() => {
                return self.keeps_own(speaker, |owner| self.fixed_squares(set, owner).unwrap_or_default());
            }
            Part::Set(set) => self.keeps_operation(instance, set),
            Part::Clause(Clause::Can { moves: Moves::Betza(betza), .. }) => self.keeps_moves(betza),
            Part::Clause(Clause::Can { moves: Moves::Kind(kind), .. }) => {
                instance.piece(*kind).is_some_and(|piece: Piece| self.keeps_movement(speaker, piece))
            }
            Part::Condition(Condition::White(_)) => !self.symmetry.swaps_colours,
            Part::Clause(_) | Part::Condition(_) | Part::Effect(_) | Part::Number(_) => true,
        };
        keeps_itself && part.parts().into_iter().all(|inner| self.keeps_part(instance, inner))
    }

    /// Whether it keeps the way in which a set is made from those that it holds.
    fn keeps_operation(&self, instance: &Instance<'_>, set: &Set) -> bool {
        match set {
            Set::Reach(betza, _) => self.keeps_moves(betza),
            Set::FileOf(_) | Set::RankOf(_) => !self.symmetry.transposes,
            Set::Pieces { .. } | Set::Mark(_) | Set::Gates | Set::Empty | Set::Named(_) | Set::Chosen(_) => true,
            Set::ColourOf(_) | Set::Between(..) | Set::Union(_) | Set::Shifted { .. } | Set::Filtered(..) => true,
            // A tie between two homes goes to the left, so no mirror of the files keeps them.
            Set::Home(_, kind, _) => {
                self.symmetry.swaps_colours
                    && instance
                        .piece(*kind)
                        .is_some_and(|piece| self.keeps(|color| self.facts.squares_at_start(color, piece)))
            }
            Set::Square(..) | Set::Ranks(..) | Set::Files(..) | Set::Zone(..) | Set::All | Set::Light | Set::Dark => {
                unreachable!("those are fixed squares")
            }
        }
    }

    /// The squares of a set, if they are the same in all positions.
    fn fixed_squares(&self, set: &Set, speaker: Color) -> Option<BitBoard> {
        let (rules, viewer) = (self.facts.set(), |side: &Side| if *side == Side::Mine { speaker } else { !speaker });
        Some(match set {
            Set::Square(side, square) => rules.board.size().relative(*square, viewer(side)).bitboard(),
            Set::Ranks(side, first, last) => {
                (*first..=*last).flat_map(|number| rank(rules, viewer(side), number.into())).collect()
            }
            Set::Files(first, last) => {
                File::ALL[*first as usize..=*last as usize].iter().flat_map(|file| file.bitboard()).collect()
            }
            Set::Zone(side, name) => rules.zones.iter().find(|(own, _)| own == name)?.1.squares(rules, viewer(side)),
            Set::All => BitBoard::GRID,
            Set::Light => BitBoard::LIGHT_SQUARES,
            Set::Dark => BitBoard::DARK_SQUARES,
            Set::Union(parts) => {
                parts.iter().try_fold(BitBoard::EMPTY, |all, part| Some(all | self.fixed_squares(part, speaker)?))?
            }
            Set::Filtered(base, filters) if filters.iter().all(|filter| filter.relation == Relation::On) => {
                filters.iter().try_fold(self.fixed_squares(base, speaker)?, |left, filter| {
                    let operand = self.fixed_squares(&filter.operand, speaker)?;
                    Some(if filter.negated { left - operand } else { left & operand })
                })?
            }
            _ => return None,
        })
    }
}
