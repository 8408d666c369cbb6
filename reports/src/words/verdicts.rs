//! The sentences that say how sure a comparison is. None claims a difference that its test did not find.

use super::labels::listed_counts;
use crate::shorten;
use crate::stats::Obstacle;
use crate::summary::{Comparison, ForcedWin, Measure, Unsettled};
use crate::unit::{Unit, counted, roughly};

pub(super) const TOO_MANY_REPEATS: &str = "Too many repeats to judge";

/// The answer in a few words.
pub(super) fn verdict(comparison: &Comparison) -> String {
    let (more, less, same) = match comparison.measure {
        Measure::WhiteScore => ("Better for White than", "Better for Black than", "As balanced as"),
        Measure::DrawRate => ("Less decisive than", "More decisive than", "As decisive as"),
        Measure::Plies => ("Longer than", "Shorter than", "As long as"),
        _ => ("More than", "Fewer than", "As many as"),
    };
    let words = match (comparison.significant, comparison.unsettled) {
        (true, _) if comparison.difference.value > 0.0 => more,
        (true, _) => less,
        (false, None) => same,
        (false, Some(unsettled)) => return open_verdict(unsettled).into(),
    };
    format!("{words} {}", shorten::name(&comparison.baseline))
}

/// The answer where the games show neither a difference nor that there is none.
pub(super) fn open_verdict(unsettled: Unsettled) -> &'static str {
    if unsettled == Unsettled::Obstacle(Obstacle::Repeats) { TOO_MANY_REPEATS } else { "No clear difference" }
}

/// The winner's name, and a clause on how it wins.
pub(super) fn forced_win(win: &ForcedWin) -> (&'static str, String) {
    let (winner, loser) = if win.winner == "white" { ("White", "Black") } else { ("Black", "White") };
    let (moves, line) = (counted(win.moves, "move"), win.line.join(" "));
    (winner, format!("{winner} wins within {moves} whatever {loser} does, as in {line}"))
}

/// The size of a difference that was found, or else what can be ruled out and what would decide it.
pub(super) fn certainty(comparison: &Comparison) -> String {
    let (unit, baseline) = (Unit::of(comparison.measure).difference(), shorten::name(&comparison.baseline));
    let (difference, noun) =
        (comparison.difference, if comparison.measure == Measure::Plies { "moves" } else { "points" });
    if comparison.significant {
        return format!(
            "That is {} {noun} ({}) against {baseline}.",
            unit.value(difference),
            unit.interval(difference)
        );
    }
    format!("Within {} {noun} of {baseline}{}", unit.reach(difference), remedy(comparison.unsettled, " of each"))
}

/// The end of a sentence on what can be ruled out.
pub(super) fn remedy(unsettled: Option<Unsettled>, whose: &str) -> String {
    match unsettled {
        None => ".".into(),
        Some(Unsettled::MoreGames(games)) => format!("; about {} more games{whose} should decide it.", roughly(games)),
        Some(Unsettled::Obstacle(obstacle)) => format!("; more games will not decide it: {obstacle}."),
    }
}

/// Whether a verdict holds along a ladder of strengths. Each rung has its nodes and, if a difference was found,
/// whether it is upward.
pub(super) fn across_strengths(rungs: &[(u64, Option<bool>)]) -> Option<String> {
    if rungs.len() < 2 {
        return None;
    }
    let with = |wanted| rungs.iter().filter(|rung| rung.1 == wanted).map(|rung| rung.0).collect::<Vec<_>>();
    let (up, down, open) = (with(Some(true)), with(Some(false)), with(None));
    Some(match (&up[..], &down[..]) {
        ([], []) => "No difference is shown at any strength.".into(),
        ([], _) | (_, []) if open.is_empty() => "This holds at every strength.".into(),
        ([], found) | (found, []) => {
            let direction = if up.is_empty() { "Lower" } else { "Higher" };
            format!("{direction} at {} nodes, but not shown at {}.", listed_counts(found), listed_counts(&open))
        }
        _ => format!(
            "It depends on strength: higher at {} nodes, lower at {}.",
            listed_counts(&up),
            listed_counts(&down)
        ),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verdict_holds_at_every_strength_only_if_each_finds_it() {
        let said = |low, high| across_strengths(&[(250, low), (4000, high)]).unwrap();
        assert_eq!(said(Some(false), Some(false)), "This holds at every strength.");
        assert_eq!(said(Some(true), None), "Higher at 250 nodes, but not shown at 4,000.");
        assert_eq!(said(Some(true), Some(false)), "It depends on strength: higher at 250 nodes, lower at 4,000.");
        assert_eq!(said(None, None), "No difference is shown at any strength.");
        assert_eq!(across_strengths(&[(250, Some(true))]), None);
    }
}
