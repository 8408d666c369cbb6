//! Whether a verdict holds for stronger players, and for players that have learned more.

use super::Writer;
use super::labels::listed_counts;
use super::learning::remedy;
use crate::document::Answer;
use crate::summary::{Measure, SampleSummary};
use crate::unit::counted;

impl Writer<'_> {
    /// For the rungs of a ladder, from the weakest. There is none if their strength is not known.
    pub(super) fn with_more_strength(&self, ladder: &[&SampleSummary]) -> Option<Answer> {
        let played = Vec::from_iter(ladder.iter().filter(|rung| rung.games > 0));
        let nodes = Vec::from_iter(played.iter().filter_map(|rung| rung.strength()));
        let found = |measure| {
            let comparisons = played.iter().filter_map(|rung| self.summary.comparison(rung, measure));
            Vec::from_iter(comparisons.map(|it| it.significant.then_some(it.difference.value > 0.0)))
        };
        let found = Measure::TESTED.map(found);
        let tried = format!("The games were played at {} nodes a move", listed_counts(&nodes));
        let (verdict, detail) = match nodes[..] {
            [] => return None,
            [only] => {
                ("Not tested", format!("{tried}. `--nodes {only},{}` adds a stronger player.", only.saturating_mul(16)))
            }
            _ if found[0].len() < 2 => {
                ("Not compared", format!("{tried}; “Against strength” has the figures of each."))
            }
            _ if found.iter().flatten().all(Option::is_none) => {
                ("Nothing to confirm", format!("{tried}, and no difference showed at any."))
            }
            _ if found.iter().all(|rungs| rungs.iter().all(|rung| *rung == rungs[0])) => {
                ("Yes, as far as tested", format!("{tried}, with the same findings at each."))
            }
            _ => ("Not in every point", format!("{tried}. The answers above say where they part.")),
        };
        Some(Answer::plain("Does it hold for stronger players?", verdict, detail))
    }
}

/// For the samples that a verdict rests on, its own first. There is none unless our own player played.
pub(super) fn with_more_learning(samples: &[&SampleSummary]) -> Option<Answer> {
    let own = samples.first().filter(|sample| sample.games > 0)?.learning.as_ref()?;
    let (verdict, detail) = match samples.iter().find_map(|sample| sample.unsettled_learning()) {
        None if own.games == 0 => ("As far as can be told", "The player knew these rules without practice.".into()),
        None => (
            "As far as can be told",
            format!("The player had stopped improving after {} of practice.", counted(own.games, "game")),
        ),
        Some(open) => {
            let whose = if own.settled { "The baseline's player" } else { "The player" };
            let state = match open.games {
                0 => "has had no practice at these rules".into(),
                games => format!("may still improve after {} of practice", counted(games, "game")),
            };
            let detail = format!("{whose} {state}, so the figures may move.");
            ("Not yet known", detail + &remedy(open))
        }
    };
    Some(Answer::plain("Does it hold with more learning?", verdict, detail))
}
