//! The sentences of a rule set, with each `for each` written out.

use std::collections::BTreeMap;

use rulesmith_rules::general::{BitBoard, KindName, Piece};
use rulesmith_rules::syntax::{Clause, Condition, Effect, Ending, Moves, Part, Relation, Set};
use rulesmith_rules::{Color, RuleSet};

use crate::reference::movement::Movement;

#[derive(Clone, Debug)]
pub struct Book {
    rules: [Vec<Rule>; Color::NUM],
    /// Each Betza string in them.
    movements: BTreeMap<String, Movement>,
    /// Each named zone, as White and as Black sees it.
    zones: BTreeMap<String, [BitBoard; Color::NUM]>,
    pub uses_unmoved: bool,
}

/// A sentence, or one copy of a `for each`.
#[derive(Clone, Debug)]
pub struct Rule {
    pub side: Color,
    /// The sentence's place among those of its side.
    pub sentence: usize,
    /// The kind of this copy.
    pub kind: Option<Piece>,
    pub clause: Clause,
    pub holds_attack_or_check: bool,
    pub holds_can_play: bool,
    /// Whether it lets its side move again, and if so, whether the side may decline.
    pub again: Option<Again>,
    /// Its `win`, `lose` or `draw` as an effect.
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Again {
    Must,
    May,
}

impl Book {
    pub fn new(set: &RuleSet, has_first_moves: bool) -> Self {
        let declared = set.kinds(Color::White);
        let piece = |name: &KindName| declared.iter().position(|kind| kind.name == *name).map(Piece::index);
        let rules = Color::ALL.map(|side| {
            let sentences = set.side(side).sentences.iter().enumerate();
            let copies = sentences.flat_map(|(index, sentence)| {
                let tree = sentence.tree();
                let kinds = tree.for_each.as_ref().map_or(vec![None], |(_, kinds)| kinds.iter().map(piece).collect());
                kinds.into_iter().map(move |kind| Rule::new(side, index, kind, &tree.clause))
            });
            copies.collect::<Vec<_>>()
        });
        let parts = || rules.iter().flatten().flat_map(|rule| Part::Clause(&rule.clause).walk());
        let strings = parts().filter_map(|part| match part {
            Part::Clause(Clause::Can { moves: Moves::Betza(text), .. }) | Part::Set(Set::Reach(text, _)) => Some(text),
            _ => None,
        });
        let movements = strings.map(|text| (text.clone(), Movement::read(text))).collect();
        let uses_unmoved =
            has_first_moves || parts().any(|part| matches!(part, Part::Set(Set::Pieces { unmoved: true, .. })));
        let zones =
            set.zones.iter().map(|(name, zone)| (name.clone(), Color::ALL.map(|color| zone.squares(set, color))));
        Self { rules, movements, zones: zones.collect(), uses_unmoved }
    }

    pub fn has_sentences(&self) -> bool {
        self.rules.iter().any(|rules| !rules.is_empty())
    }

    pub fn rules(&self, color: Color) -> &[Rule] {
        &self.rules[color as usize]
    }

    pub(super) fn zone(&self, name: &str, color: Color) -> BitBoard {
        self.zones[name][color as usize]
    }

    pub(super) fn movement(&self, text: &str) -> &Movement {
        &self.movements[text]
    }

    pub(in crate::reference) fn movements(&self) -> impl Iterator<Item = &Movement> {
        self.movements.values()
    }

    /// The sentences of a side that let it move again.
    pub(super) fn repeaters(&self, color: Color) -> Vec<(usize, Again)> {
        let mut found = Vec::from_iter(self.rules(color).iter().filter_map(|rule| Some((rule.sentence, rule.again?))));
        found.dedup();
        found
    }

    /// Whether a position remembers which sentence let this side move again.
    pub(super) fn remembers_again(&self, color: Color) -> bool {
        let repeaters = self.repeaters(color);
        repeaters.len() > 1 && repeaters.iter().any(|&(_, again)| again == Again::May)
    }
}

impl Rule {
    fn new(side: Color, sentence: usize, kind: Option<Piece>, clause: &Clause) -> Self {
        let parts = || Part::Clause(clause).walk();
        let is_attack_or_check = |part| match part {
            Part::Set(Set::Filtered(_, filters)) => {
                filters.iter().any(|filter| filter.relation == Relation::AttackedBy)
            }
            _ => matches!(part, Part::Condition(Condition::InCheck(_))),
        };
        Self {
            side,
            sentence,
            kind,
            clause: clause.clone(),
            holds_attack_or_check: parts().any(is_attack_or_check),
            holds_can_play: parts().any(|part| matches!(part, Part::Condition(Condition::CanPlay { .. }))),
            again: parts().find_map(|part| match part {
                Part::Clause(Clause::Again { optional: true, .. }) => Some(Again::May),
                Part::Clause(Clause::Again { .. }) | Part::Effect(Effect::MoveAgain) => Some(Again::Must),
                _ => None,
            }),
            ending: parts()
                .find_map(|part| if let Part::Effect(&Effect::End(ending)) = part { Some(ending) } else { None }),
        }
    }
}
