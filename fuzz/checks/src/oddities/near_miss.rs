//! Moves that a rule would give, but for one of its conditions.

use std::hash::{DefaultHasher, Hash, Hasher};

use rulesmith_rules::general::Setup;
use rulesmith_rules::{Example, Move, NearMiss};

use super::refusal::without_kinds;
use super::{Oddities, Probe};
use crate::example;
use crate::grid::Grid;

pub(crate) struct NearMisses<'a>(pub &'a Oddities);

impl NearMisses<'_> {
    fn all_in(&self, setup: &Setup) -> Vec<NearMiss> {
        self.0.open_position(setup).map(|position| position.near_misses()).unwrap_or_default()
    }

    fn kind_of(&self, miss: &NearMiss) -> u64 {
        let mut hasher = DefaultHasher::new();
        (&miss.clause, without_kinds(&title(miss), &self.0.contrast.subjects[0].rules)).hash(&mut hasher);
        hasher.finish()
    }
}

impl Probe for NearMisses<'_> {
    /// The hash of the title, which names the rule and the condition.
    type Kind = u64;

    fn grid(&self) -> Grid {
        self.0.grid()
    }

    fn scan(&self, setup: &Setup, report: &mut dyn FnMut(u64, Option<Move>)) {
        self.all_in(setup).iter().for_each(|miss| report(self.kind_of(miss), None));
    }

    fn describe(&self, setup: &Setup, kind: u64, _: Option<Move>) -> Example {
        let position = self.0.open_position(setup).expect("the setup was scanned");
        let miss = self.all_in(setup).into_iter().find(|miss| self.kind_of(miss) == kind).expect("it was found here");
        let mut example = example::at(&position, None);
        example::give_reason(&mut example, &miss.refusal);
        (example.kind, example.is_forbidden) = (title(&miss), true);
        example.caption = format!("This {} move is not legal: {}.", miss.clause, miss.refusal.because);
        example.command = Some(example::command_for_why(position.rules().set(), &example.fen, &miss.uci));
        (example.uci, example.fen_after) = (Some(miss.uci), Some(miss.after.to_string()));
        example
    }
}

fn title(NearMiss { clause, refusal, .. }: &NearMiss) -> String {
    let condition = match &refusal.condition {
        Some(condition) => condition,
        None if refusal.attacks.is_empty() => "the position after it is not allowed",
        None => "it would leave the player in check",
    };
    match condition.strip_prefix("not (").and_then(|denied| denied.rsplit_once(')')) {
        Some((needed, time)) => format!("No {clause} move unless {needed}{time}"),
        None => format!("No {clause} move when {condition}"),
    }
}
