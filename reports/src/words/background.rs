//! The rules in plain words, the method and the limits: what makes the report stand on its own.

use rulesmith_rules::RuleSet;

use super::Writer;
use super::moves::Drawn;
use crate::document::{Block, Section};
use crate::shorten;
use crate::study::Study;

pub(super) fn rules(study: &Study) -> Section {
    let introduction = "Whatever is not mentioned follows the laws of chess, except that draws are automatic. A ruling \
                        is a choice made where the rule's wording left a question open.";
    let mut drawn = Drawn::default();
    let part = |set| {
        let blocks = rule_set(set).into_iter().chain(drawn.blocks(set));
        (shorten::name(&set.name), Block::present(blocks.collect()))
    };
    let parts = study.rule_sets().into_iter().map(part).collect();
    Section { title: "The rules", blocks: vec![Block::text(introduction)], parts }
}

fn rule_set(set: &RuleSet) -> Vec<Block> {
    let explanation = set.explain();
    if explanation.rules.is_empty() {
        return vec![Block::text(&set.description), Block::text("These are the rules of chess, unchanged.")];
    }
    let rulings = explanation.rulings.iter().map(|ruling| format!("Ruling: {ruling}"));
    vec![Block::text(&set.description), Block::List(explanation.rules), Block::List(rulings.collect())]
}

impl Writer<'_> {
    pub(super) fn method(&self) -> Section {
        let summary = self.summary;
        let mut points = vec![
            "A 95% interval holds the figure that endless games between these players would give, 19 times in 20."
                .to_string(),
            "A game that repeats another is no new evidence, and games from one line of an opening file count as a \
             cluster. Intervals are widened for both."
                .into(),
        ];
        let players = summary.samples.iter().map(|sample| sample.learned_players).max().unwrap_or(0);
        if players > 1 {
            points.push(format!(
                "Games were dealt among {players} players that each had a last lesson of their own. Intervals include \
                 their disagreement, but not the quirks of any stages of learning that they share."
            ));
        }
        if !summary.comparisons.is_empty() {
            points.push(format!(
                "A verdict such as “more decisive” must be significant after Holm's correction across all {} \
                 comparisons. So the chance of any false verdict is at most 5%, and an interval that only just leaves \
                 out zero may get none. “As decisive as” means within 2 points, and “as long as” within 5%.",
                summary.comparisons.len()
            ));
        }
        if !summary.matches.is_empty() {
            points.push(
                "Matches are counted in pairs of games, which cancels what the colour gives. Elo is logistic.".into(),
            );
        }

        let seed = summary.seed.map(|seed| format!(" with seed {seed}")).unwrap_or_default();
        let mut blocks =
            vec![Block::List(points), Block::text(format!("Made by rulesmith {}{seed}.", summary.version))];
        if !summary.command.is_empty() {
            blocks.extend([Block::text("This command makes the report again:"), Block::Code(summary.command.clone())]);
        }
        Section { title: "Method", blocks, parts: Vec::new() }
    }
}

pub(super) fn limits() -> Section {
    let points = [
        "The figures describe these players. Engine play at this strength is not human play, and not master play: \
         stronger players draw more, and may find uses for a rule that these miss.",
        "Intervals cover the luck of the games. They do not cover a blind spot that all the players share.",
        "“No clear difference” does not mean that there is none. The bound beside it says how large one could be.",
        "No figure says whether a game is fun.",
    ];
    Section { title: "Limits", blocks: vec![Block::List(points.map(String::from).into())], parts: Vec::new() }
}
