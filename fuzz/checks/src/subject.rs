//! A rule set with everything that the checks hold it against.

use std::sync::OnceLock;

use arbitrary::Unstructured;
use rulesmith_rules::keys::{Notation, Start};
use rulesmith_rules::{RuleSet, Rules, RulesError};

use crate::generate;
use crate::grid::Grid;
use crate::raw_fen::raw_fen;
use crate::reference::Model;

/// A rule set under test.
#[derive(Clone, Debug)]
pub struct Subject {
    pub(crate) rules: Rules,
    pub(crate) model: Model,
    mirror: OnceLock<Rules>,
    interpreted: OnceLock<Rules>,
    widened: OnceLock<Rules>,
}

impl Subject {
    /// Compiles a rule set for the fast code, and hands the model the same set as it was before compiling. Both
    /// use the standard notation, which is the one that the model has.
    pub fn new(set: &RuleSet) -> Result<Self, RulesError> {
        let mut standard = set.clone();
        standard.notation = Notation::Standard;
        let set = &standard;
        Ok(Self {
            rules: Rules::new(set)?,
            model: Model::new(set),
            mirror: OnceLock::new(),
            interpreted: OnceLock::new(),
            widened: OnceLock::new(),
        })
    }

    /// The rules with the colours swapped.
    pub(crate) fn mirror(&self) -> &Rules {
        self.mirror.get_or_init(|| {
            let (mut swapped, grid) = (self.model.set().clone(), Grid::of(self.model.set()));
            swapped.board.holes.iter_mut().for_each(|hole| *hole = grid.flip(*hole));
            swapped.sides.reverse();
            if matches!(swapped.start, Start::Fen(_)) {
                // The start says how many kings a side must keep, and it is valid only with the colours' own rules.
                let start = grid.flipped(&self.rules.start().general().setup());
                swapped.start = Start::Fen(raw_fen(&start, &Model::new(&swapped)));
            }
            Rules::new(&swapped)
                .unwrap_or_else(|error| panic!("the rules with the colours swapped are refused: {error}"))
        })
    }

    /// The rules without their hand-written paths.
    pub(crate) fn interpreted(&self) -> &Rules {
        self.interpreted.get_or_init(|| Rules::interpreted(self.model.set()).expect("these rules have compiled once"))
    }

    /// The rules in the layout for any board.
    pub(crate) fn widened(&self) -> &Rules {
        self.widened.get_or_init(|| self.rules.widened().expect("the wide layout takes what the narrow one does"))
    }

    /// The subject for random keys.
    #[doc(hidden)]
    pub fn with_random_keys(u: &mut Unstructured<'_>) -> Self {
        Self::generated(&generate::rule_set(u))
    }

    /// The subject for random sentences, with or without random keys.
    #[doc(hidden)]
    pub fn with_random_sentences(u: &mut Unstructured<'_>) -> Self {
        Self::generated(&generate::rule_set_with_sentences(u))
    }

    /// The subject for a random board, kinds and hands, with or without the other keys and sentences.
    #[doc(hidden)]
    pub fn with_random_board(u: &mut Unstructured<'_>) -> Self {
        Self::generated(&generate::rule_set_with_board(u))
    }

    fn generated(set: &RuleSet) -> Self {
        Self::new(set).unwrap_or_else(|error| panic!("the valid rule set {} is refused: {error}", set.to_line()))
    }

    /// The subject for rules that have been compiled before.
    pub(crate) fn of(rules: &Rules) -> Self {
        Self::new(rules.set()).expect("these rules have compiled once")
    }

    /// The fast code's rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }
}
