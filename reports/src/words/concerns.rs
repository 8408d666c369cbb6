//! What the designer should look at, in words.

use super::Writer;
use super::verdicts::forced_win;
use super::warnings::briefly_listed;
use crate::document::{Block, Section};
use crate::summary::{Concern, ConcernKind, FEWEST_GAMES, SampleSummary};
use crate::unit::{Unit, counted};

const MOST_SHOWN: usize = 5;

impl Writer<'_> {
    /// Those of a rule set's strongest self-play, or a forced win in any of its games.
    pub(super) fn concerns(&self, rules: &str) -> Option<Section> {
        let own = self.summary.headliners().into_iter().find(|sample| sample.white == rules && sample.games > 0);
        let is_won = |sample: &&SampleSummary| {
            sample.forced_win.is_some() && [&sample.white, &sample.black].contains(&&rules.into())
        };
        let sample = own.or_else(|| self.summary.ordinary().find(is_won))?;
        let points = sample.concerns.iter().take(MOST_SHOWN).map(|concern| point(concern, sample));
        let block = match sample.concerns.len() {
            0 if sample.effective_games < FEWEST_GAMES => Block::text(format!(
                "These games are too few or too alike to tell. It takes {FEWEST_GAMES} different ones."
            )),
            0 => Block::text(
                "Nothing stands out. The tests look for a forced win, a one-sided game, a dominant first move, a piece \
                 that never moves, a rule that never comes up or always decides, and games that do not end.",
            ),
            _ => Block::Points(points.collect()),
        };
        let more = sample.concerns.len().saturating_sub(MOST_SHOWN);
        let more = (more > 0).then(|| Block::Hint(format!("summary.json has {more} more.")));
        Some(Section::new("What to look at", [block].into_iter().chain(more).collect()))
    }
}

/// A heading, and the evidence.
pub(super) fn point(concern: &Concern, sample: &SampleSummary) -> (String, String) {
    let (subject, games) = (&concern.subjects[0], counted(sample.games, "game"));
    let figure = concern.figure.map(|figure| Unit::PERCENT.full(figure)).unwrap_or_default();
    let rules = briefly_listed(concern.subjects.iter().map(|name| format!("“{name}”")).collect());
    let colour = if subject == "white" { "White" } else { "Black" };
    let (heading, evidence) = match concern.kind {
        ConcernKind::ForcedWin => {
            let line = sample.forced_win.as_ref().map(|win| forced_win(win).1).unwrap_or_default();
            ("The start is already decided", format!("{line}. Until that is mended, the other figures say little."))
        }
        ConcernKind::OneSided => ("The game is one-sided", format!("{colour} takes {figure} of the points.")),
        ConcernKind::Unfinished => (
            "Games do not end",
            format!("{figure} were stopped for their length, since no rule had ended them. They count as draws."),
        ),
        ConcernKind::RuleMakesNoDifference => (
            "The rule never fires",
            format!("In {games}, every position had the legal moves and the result that it has in {subject}."),
        ),
        ConcernKind::RuleNeverPossible => {
            ("A rule never fires", format!("In {games}, no move by {rules} was ever legal."))
        }
        ConcernKind::RuleNeverPlayed => {
            ("A rule is never used", format!("Moves by {rules} were legal at times, but in {games} none was played."))
        }
        ConcernKind::RuleNeverEnds => ("A way to end never comes up", format!("None of {games} ended by {rules}.")),
        ConcernKind::RuleEndsMostGames => ("One rule decides nearly every game", format!("{figure} ended by {rules}.")),
        ConcernKind::RuleWinsForItsPlayer => (
            "Whoever uses a rule first nearly always wins",
            format!("The first side to play a move by {rules} scores {figure}. It may have been winning anyway."),
        ),
        ConcernKind::CommonFirstMove => {
            ("One first move dominates", format!("The players chose {subject} in {figure} of the games."))
        }
        ConcernKind::StrongFirstMove => (
            "One first move dominates",
            format!("{subject} scores {figure}, which is clearly more than any other common first move."),
        ),
        ConcernKind::PieceNeverMoves => {
            let place = |name: &String| name.rsplit_once(' ').map(|(piece, square)| format!("the {piece} on {square}"));
            let pieces = briefly_listed(concern.subjects.iter().filter_map(place).collect());
            ("A piece never moves", format!("In {games}, no move was made by {pieces}."))
        }
        ConcernKind::NoProgress => (
            "Many games go nowhere",
            format!("{figure} were ended by the rule against long stretches without progress."),
        ),
        ConcernKind::NearlyAllDrawn => ("Hardly anyone wins", format!("{figure} of the games were drawn.")),
    };
    (heading.into(), evidence)
}
