//! Sentences that never fire, each with the first of its conditions that never holds.

use rayon::prelude::*;
use rulesmith_rules::{Color, Example};

use crate::case::is_affordable;
use crate::generate::{self, seeded};
use crate::reference::Progress;
use crate::{Subject, example};

/// Most sentences fire in the first few positions, so the search stops after any batch of this many.
const BATCH: u64 = 16;

/// The sentences that made no difference in `setups` generated positions.
pub(crate) fn idle_sentences(subject: &Subject, seed: u64, setups: u64) -> Vec<Example> {
    let (model, set) = (&subject.model, subject.rules.set());
    let all =
        Color::ALL.into_iter().flat_map(|color| (0..set.side(color).sentences.len()).map(move |index| (color, index)));
    let sentence = |&(color, index): &(Color, usize)| &model.set().side(color).sentences[index];
    // One that both colours have is idle only if it fires for neither.
    let mut idle: Vec<Vec<(Color, usize)>> = Vec::new();
    for holder in all {
        match idle.iter_mut().find(|holders| sentence(&holders[0]) == sentence(&holder)) {
            Some(holders) => holders.push(holder),
            None => idle.push(vec![holder]),
        }
    }

    let progress_in = |number| {
        let setup = seeded(seed, number, |u| generate::setup(u, subject));
        let (position, board) = (subject.rules.general().position(&setup).ok()?, model.accept(&setup).ok()?);
        Some(if is_affordable(&position) { model.progress(&board) } else { model.progress_of_choices(board.turn()) })
    };
    let (mut progress, mut tried) = (Progress::default(), 0);
    while tried < setups && !idle.is_empty() {
        let numbers = tried..setups.min(2 * tried + BATCH);
        tried = numbers.end;
        progress = progress
            .merged(numbers.into_par_iter().filter_map(progress_in).reduce(Progress::default, Progress::merged));
        idle.retain(|holders| !holders.iter().any(|&(color, index)| progress.has_fired(color, index)));
    }

    let describe = |holders: Vec<(Color, usize)>| {
        let cause = match progress.first_unmet(model, &holders) {
            Some((unmet, true)) => format!("{unmet} where all before it in the sentence was met"),
            Some((unmet, false)) => unmet,
            None => "its conditions held, but it never changed a legal move or what one does".into(),
        };
        let owner =
            if let [(color, _)] = holders[..] { format!(" for {}", example::color_name(color)) } else { String::new() };
        let mut example = example::at(&subject.rules.start(), None);
        example.kind = format!("A sentence that never fired{owner}: {}", sentence(&holders[0]).name());
        example.caption = format!(
            "In {setups} positions, {cause}. The sentence may not say what was meant, or its positions are too rare to \
             have come up."
        );
        example.command = None;
        example
    };
    idle.into_iter().map(describe).collect()
}
