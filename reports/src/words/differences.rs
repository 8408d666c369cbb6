//! Two rule sets side by side in words, and then the positions that tell them apart.

use rulesmith_rules::{Example, RuleSet};

use super::edge_cases::{SIGNS, cards, gallery};
use crate::document::{Block, Document, Section, SideBySide};
use crate::shorten;

/// With more keys than this between them, the two are different games, and are compared as wholes.
const MOST_KEYS: usize = 8;

pub(crate) fn differences_document(sets: [&RuleSet; 2], introduction: &str, examples: &[Example]) -> Document {
    let (names, words) = (sets.map(|set| shorten::name(&set.name)), sets.map(sentences));
    let keys = differing_keys(sets);
    let by_key =
        (keys.len() <= MOST_KEYS).then(|| keys.iter().map(|key| row_of_key(sets, key)).collect::<Option<Vec<_>>>());
    let rows = by_key.flatten().unwrap_or_else(|| vec![(String::new(), only_in_each(&words))]);

    let comparison = if rows.is_empty() {
        Block::text("Their rule files say the same.")
    } else {
        Block::SideBySide(SideBySide { names: names.clone(), rows })
    };
    let shared = Vec::from_iter(words[0].iter().filter(|sentence| words[1].contains(sentence)).cloned());
    let shared = (!shared.is_empty()).then(|| Section::new("What both say", vec![Block::List(shared)]));
    let mut sections =
        vec![Section { parts: Vec::from_iter(shared), ..Section::new("How the rules differ", vec![comparison]) }];
    if !examples.is_empty() {
        let blocks = [Block::Hint(SIGNS.into())].into_iter().chain(gallery(cards(examples)));
        sections.push(Section::new("One position for each cause", blocks.collect()));
    }
    Document { title: names.join(" against "), lead: introduction.into(), warnings: Vec::new(), sections }
}

/// The rules and the rulings.
fn sentences(set: &RuleSet) -> Vec<String> {
    let explanation = set.explain_in_prose();
    [explanation.rules, explanation.rulings].concat()
}

/// Each key that differs, with its value in both.
fn differing_keys(sets: [&RuleSet; 2]) -> Vec<(String, [String; 2])> {
    let (settings, mut keys) = (sets.map(RuleSet::settings), Vec::<(String, [String; 2])>::new());
    for setting in settings.iter().flatten() {
        let values = settings.each_ref().map(|own| {
            own.iter().find(|other| other.key == setting.key).map_or(&setting.default, |other| &other.value).clone()
        });
        if values[0] != values[1] && keys.iter().all(|(key, _)| *key != setting.key) {
            keys.push((setting.key.clone(), values));
        }
    }
    keys
}

/// The key's value in each rule set, and what that says there and would not with the other's value. `None` if the key
/// cannot be changed alone.
fn row_of_key(sets: [&RuleSet; 2], (key, values): &(String, [String; 2])) -> Option<(String, [Vec<String>; 2])> {
    let cell = |side: usize| {
        let otherwise = RuleSet::from_line(&format!("{}+{key}={}", sets[side].to_line(), values[1 - side])).ok()?;
        let [own, _] = only_in_each(&[sentences(sets[side]), sentences(&otherwise)]);
        Some([vec![format!("`{}`", shorten::sentence(&values[side]))], own].concat())
    };
    Some((key.clone(), [cell(0)?, cell(1)?]))
}

fn only_in_each(words: &[Vec<String>; 2]) -> [Vec<String>; 2] {
    [0, 1].map(|side| {
        let own = Vec::from_iter(words[side].iter().filter(|sentence| !words[1 - side].contains(sentence)).cloned());
        if own.is_empty() { vec!["No such rule.".into()] } else { own }
    })
}
