//! Cards of odd positions, in a report and on a page of their own.

use rulesmith_rules::Example;

use super::Labels;
use crate::document::{Block, Document, Section};
use crate::scene::{Card, Link};
use crate::shorten;
use crate::study::Study;
use crate::summary::group_by;

/// The report has room for so many. A page of their own shows them all.
const MOST_IN_REPORT: usize = 400;

pub(super) const SIGNS: &str = "A blue arrow is the move, and is dashed if that is forbidden. Orange squares are changed \
                                by a rule. Red rings mark the squares of the reason, and red lines its attacks.";

pub(super) fn of_study(study: &Study, labels: &Labels) -> Option<Section> {
    let groups = groups_in_report(study);
    groups.first()?;
    let blocks = |group: &[&Example]| {
        // The rules know their letters, whatever the examples say.
        let sample = study.samples.iter().find(|sample| sample.rules.set().name == group[0].rules);
        let letters = sample.map(|sample| sample.rules.general().new_letters());
        let card = |example: &&Example| Card::of_example(example, letters.as_ref().unwrap_or(&example.new_letters));
        gallery(group.iter().map(card).collect())
    };
    let mut introduction =
        "Odd situations that the rules allow, and moves that they forbid. A search found them and cut \
                            each down to a few pieces. Check that each is what you meant."
            .to_owned();
    let left_out = study.edge_cases.len().saturating_sub(MOST_IN_REPORT);
    introduction.extend((left_out > 0).then(|| format!(" {left_out} more are left out; `rulesmith fuzz` shows them.")));

    let mut section = Section::new("Edge cases", vec![Block::Text(introduction), Block::Hint(SIGNS.into())]);
    section.parts.extend(groups.iter().enumerate().map(|(index, group)| {
        Section {
            is_folded: groups.len() > 1,
            ..Section::new(&format!("{} ({})", labels.name(&group[0].rules), group.len()), blocks(group))
                .with_id(&id(index))
        }
    }));
    Some(Section { is_only_in_page: true, ..section })
}

pub(super) fn link_to(study: &Study, rules: &str) -> Option<Link> {
    let index = groups_in_report(study).iter().position(|group| group[0].rules == rules)?;
    Some(Link { text: "Its edge cases".into(), target: id(index) })
}

/// A section for each rule set, unless the examples name none.
pub(crate) fn examples_document(title: &str, introduction: &str, examples: &[Example]) -> Document {
    let section = |(index, group): (usize, Vec<&Example>)| {
        let title = if group[0].rules.is_empty() { "Examples".into() } else { shorten::name(&group[0].rules) };
        let blocks = [Block::Hint(SIGNS.into())].into_iter().chain(gallery(cards(group)));
        Section::new(&title, blocks.collect()).with_id(&id(index))
    };
    let sections = group_by(examples, |example| &example.rules).into_iter().enumerate().map(section).collect();
    Document { title: title.into(), lead: introduction.into(), warnings: Vec::new(), sections }
}

pub(super) fn cards<'a>(examples: impl IntoIterator<Item = &'a Example>) -> Vec<Card> {
    examples.into_iter().map(|example| Card::of_example(example, &example.new_letters)).collect()
}

/// The cards, after what the letters on their tiles stand for.
pub(super) fn gallery(cards: Vec<Card>) -> Vec<Block> {
    let legend = cards.iter().map(|card| card.boards[0].view.legend()).max_by_key(String::len).unwrap_or_default();
    vec![Block::Hint(legend), Block::Cards(cards)]
}

fn groups_in_report(study: &Study) -> Vec<Vec<&Example>> {
    group_by(study.edge_cases.iter().take(MOST_IN_REPORT), |example| &example.rules)
}

fn id(index: usize) -> String {
    format!("edge-cases-{}", index + 1)
}
