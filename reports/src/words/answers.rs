//! The first screen: a designer's questions about each rule set, answered in plain words.

use rulesmith_rules::RuleSet;

use super::Writer;
use super::learning::qualify;
use super::verdicts::{TOO_MANY_REPEATS, across_strengths, certainty, forced_win, verdict};
use crate::document::{Answer, Finding};
use crate::stats::{Estimate, Obstacle};
use crate::summary::{Measure, SampleSummary, strongest};
use crate::unit::{Unit, count, counted};

const COLOUR_QUESTION: &str = "Does it favour a colour?";
const RULE_QUESTION: &str = "Does the rule come up?";
const GAME_QUESTION: &str = "What game is it?";

impl Writer<'_> {
    pub(super) fn findings(&self) -> Vec<Finding> {
        let mut ladders = self.summary.ladders();
        // The baseline is only the yardstick, so the reader's own rule sets come first.
        ladders.sort_by_key(|ladder| self.summary.is_baseline(ladder[0]));
        ladders.iter().map(|ladder| self.finding(ladder)).chain(self.match_findings()).collect()
    }

    fn finding(&self, ladder: &[&SampleSummary]) -> Finding {
        let sample = strongest(ladder);
        let mut about = counted(sample.games, "game");
        if let Some(nodes) = self.labels.notable(sample.strength()) {
            about += &format!(" at {} nodes", count(nodes));
        }
        if self.summary.is_baseline(sample) {
            about += ", the baseline";
        }
        let measured = Measure::TESTED.into_iter().filter_map(|measure| self.answer(ladder, measure));
        let mut answers = Vec::from_iter(measured.chain(comes_up(sample)));
        // What is proved, or follows from the rules alone, does not depend on the player.
        let is_measured = |answer: &&mut Answer| match answer.question {
            COLOUR_QUESTION => sample.forced_win.is_none(),
            RULE_QUESTION | GAME_QUESTION => sample.beside_chess.is_some(),
            _ => true,
        };
        let baselines =
            self.summary.self_play().filter(|other| self.summary.is_baseline(other) && other.players == sample.players);
        qualify(answers.iter_mut().filter(is_measured), [sample].into_iter().chain(baselines));
        Finding { subject: self.labels.ladder(sample), about, answers }
    }

    fn answer(&self, ladder: &[&SampleSummary], measure: Measure) -> Option<Answer> {
        let sample = strongest(ladder);
        if let Some(win) = sample.forced_win.as_ref().filter(|_| measure == Measure::WhiteScore) {
            let (winner, how) = forced_win(win);
            let games = format!("{}–{}–{}", sample.white_wins, sample.draws, sample.black_wins);
            let (verdict, detail) = (format!("A forced win for {winner}"), format!("{how}. The games went {games}."));
            return Some(Answer { question: COLOUR_QUESTION, verdict, detail, is_finding: true });
        }
        let mut answer = on_its_own(sample, measure, sample.measured(measure)?);
        if let Some(comparison) = self.summary.comparison(sample, measure) {
            answer.verdict = verdict(comparison);
            answer.is_finding = comparison.significant;
            answer.detail += &format!(" {}", certainty(comparison));
        } else if answer.verdict == TOO_MANY_REPEATS && measure == Measure::WhiteScore {
            let (games, worth) = (counted(sample.games, "game"), count(sample.effective_games));
            answer.detail += &format!(" The {games} are worth {worth}, since {}.", Obstacle::Repeats);
        }
        let rungs = ladder.iter().filter_map(|rung| {
            let comparison = self.summary.comparison(rung, measure)?;
            Some((comparison.nodes?, comparison.significant.then_some(comparison.difference.value > 0.0)))
        });
        answer.detail.extend(across_strengths(&rungs.collect::<Vec<_>>()).map(|sentence| format!(" {sentence}")));
        Some(answer)
    }
}

/// The answer where there is no baseline to compare with.
fn on_its_own(sample: &SampleSummary, measure: Measure, estimate: Estimate) -> Answer {
    let unit = Unit::of(measure);
    let (value, interval) = (unit.value(estimate), unit.interval(estimate));
    let unless_repeats = |figure: String| if sample.repeats_too_much() { TOO_MANY_REPEATS.into() } else { figure };
    let (question, verdict, detail) = match measure {
        Measure::WhiteScore => {
            let (verdict, edge) = match sample.favours {
                Some("white") => ("Favours White", ": an edge for White"),
                Some(_) => ("Favours Black", ": an edge for Black"),
                None if sample.repeats_too_much() => (TOO_MANY_REPEATS, ""),
                None => ("No clear edge", ": no clear edge"),
            };
            (COLOUR_QUESTION, verdict.into(), format!("White scores {value} ({interval}){edge}."))
        }
        Measure::DrawRate => (
            "How decisive is it?",
            unless_repeats(format!("{value} drawn")),
            format!("Draws are {value} ({interval}) of games."),
        ),
        _ => (
            "How long are games?",
            unless_repeats(format!("{value} moves")),
            format!("Games average {value} moves ({interval})."),
        ),
    };
    Answer { question, verdict, detail, is_finding: false }
}

fn comes_up(sample: &SampleSummary) -> Option<Answer> {
    let is_chess = |game: &String| *game == RuleSet::default().name;
    let (question, verdict, mut detail) = match (&sample.nearest_game, &sample.beside_chess) {
        _ if sample.games == 0 => return None,
        (Some(game), Some(beside)) => {
            let (share, interval) = (Unit::PERCENT.value(beside.differed), Unit::PERCENT.full(beside.differed));
            let verdict =
                if beside.differed.value > 0.0 { format!("In {share} of games") } else { "Not in these games".into() };
            (RULE_QUESTION, verdict, format!("It changed the legal moves or the result of {game} in {interval}."))
        }
        (Some(game), None) if is_chess(game) => {
            (RULE_QUESTION, "No new rule".into(), "The moves and endings are those of chess.".into())
        }
        (Some(game), None) => {
            (GAME_QUESTION, "A built-in game".into(), format!("The moves and endings are those of {game}."))
        }
        (None, _) => {
            let detail = "No built-in is near enough to compare its moves with.";
            (GAME_QUESTION, "A game of its own".into(), detail.into())
        }
    };
    for (tag, usage) in sample.usage.iter().filter(|(tag, _)| !sample.everyday_tags.contains(tag)) {
        detail.extend(
            usage.played.map(|played| format!(" A move tagged {tag} was played in {}.", Unit::PERCENT.full(played))),
        );
    }
    Some(Answer { question, verdict, detail, is_finding: false })
}
