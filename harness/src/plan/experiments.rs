//! The smaller matches that a plan adds to say what its figures mean.

use anyhow::Result;
use rulesmith_reports::Experiment;
use rulesmith_rules::Color;
use rulesmith_rules::general::Piece;

use super::entrant::Entrant;
use super::{Planner, Twist};
use crate::input::{self, MAX_NODES};

/// The stronger side of the test of skill has this many times the nodes.
const SKILL: u64 = 4;

impl Planner<'_> {
    /// What a pawn is worth, at each strength at which our player meets itself under different rules. It is measured
    /// under the rules of the last such entrant.
    pub(super) fn yardsticks(&mut self, meetings: &[[&Entrant; 2]]) -> Result<()> {
        let mut strengths = Vec::new();
        for &nodes in &self.options.nodes {
            for [first, second] in meetings.iter().rev() {
                let [own, other] = [first, second].map(|entrant| entrant.nodes.unwrap_or(nodes));
                let is_about_rules =
                    own == other && first.engine == second.engine && !first.rules.same_rules(&second.rules);
                if is_about_rules && !strengths.contains(&own) {
                    strengths.push(own);
                    self.pawn_odds(second, nodes)?;
                }
            }
        }
        Ok(())
    }

    fn pawn_odds(&mut self, entrant: &Entrant, nodes: u64) -> Result<()> {
        let rules = input::mixed_rules(&entrant.rules, &entrant.rules)?;
        let start = input::position(&rules, self.options.fen.as_deref())?;
        if Color::ALL.into_iter().any(|color| start.general().pieces(color, Piece::Pawn).is_empty()) {
            return Ok(());
        }
        let pairs = self.options.games(false).div_ceil(8);
        self.twisted(Experiment::PawnOdds, entrant, nodes, pairs, [1, 0].map(|side| Twist::PawnDown { side }))
    }

    /// The experiments of `--explain`, for each entrant at each of its strengths. The first two need our own search.
    pub(super) fn explain(&mut self, field: &[(Entrant, u64)]) -> Result<()> {
        let pairs = self.options.games(false).div_ceil(4);
        for (entrant, nodes) in field.iter().filter(|_| self.options.explain) {
            let (rules, nodes) = (input::mixed_rules(&entrant.rules, &entrant.rules)?, entrant.nodes.unwrap_or(*nodes));
            if let Some(base) = rules.unchanged().filter(|_| entrant.engine.is_none()) {
                let twists = [1, 0].map(|side| Twist::Imagines { side, rules: base.set().to_line() });
                // A game whose start is not even a position of that other game cannot be played as if it were that.
                if input::position(&rules, self.options.fen.as_deref())?.under(&base).is_ok() {
                    self.twisted(Experiment::Knowledge, entrant, nodes, pairs, twists)?;
                }
                for tag in rules.tags().iter().filter(|tag| tag.is_choice()) {
                    let twists =
                        [true, false].map(|is_taken| Twist::Offer { tag: rules.tag_name(tag).into(), is_taken });
                    self.twisted(Experiment::TaggedMove, entrant, nodes, pairs, twists)?;
                }
            }
            let mut stronger = entrant.clone();
            stronger.nodes = Some((SKILL * nodes).min(MAX_NODES));
            let legs = self.legs(Experiment::Skill, [&stronger, entrant], nodes, pairs.div_ceil(2))?;
            self.pair(legs, None)?;
        }
        Ok(())
    }

    /// An entrant against itself, with a twist in each leg.
    fn twisted(
        &mut self,
        experiment: Experiment,
        entrant: &Entrant,
        nodes: u64,
        pairs: u64,
        twists: [Twist; 2],
    ) -> Result<()> {
        let mut legs = self.legs(experiment, [entrant; 2], nodes, pairs)?;
        legs.iter_mut().zip(twists).for_each(|(leg, twist)| leg.definition.twist = Some(twist));
        self.pair(legs, None)
    }
}
