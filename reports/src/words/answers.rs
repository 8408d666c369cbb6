//! The verdict: a designer's questions about each rule set, answered in plain words.

use rulesmith_rules::RuleSet;

use super::Writer;
use super::confidence::with_more_learning;
use super::learning::qualify;
use super::verdicts::{TOO_MANY_REPEATS, across_strengths, certainty, forced_win, verdict};
use crate::document::{Answer, Block, Cell};
use crate::stats::{Estimate, Obstacle};
use crate::study::Experiment;
use crate::summary::{Measure, SampleSummary, strongest};
use crate::unit::{Unit, count, counted};

const COLOUR_QUESTION: &str = "Does it favour a colour?";
const RULE_QUESTION: &str = "Does the rule come up?";
const GAME_QUESTION: &str = "What game is it?";

/// The answers about one rule set with one player, or about a match.
pub(super) struct Finding {
    pub subject: String,
    /// How much was played.
    pub about: String,
    pub answers: Vec<Answer>,
}

impl Writer<'_> {
    /// Those of a rule set's self-play, and of the experiments that explain it.
    pub(super) fn findings_of(&self, rules: &str) -> Vec<Finding> {
        let ladders = self.summary.ladders().into_iter().filter(|ladder| ladder[0].white == rules);
        let experiments =
            self.match_findings(|one| one.experiment != Experiment::Match && one.entrants[1].rules == rules);
        ladders.map(|ladder| self.finding(&ladder)).chain(experiments).collect()
    }

    /// The findings under a heading that names `rules`, which need not be named again.
    pub(super) fn told(&self, findings: Vec<Finding>, rules: &str) -> Vec<Block> {
        let blocks = |Finding { subject, about, answers }| {
            let source = if subject == self.labels.name(rules) { "From".into() } else { format!("{subject}, from") };
            [Block::Hint(format!("{source} {about}:")), Block::Answers(answers)]
        };
        findings.into_iter().filter(|finding| !finding.answers.is_empty()).flat_map(blocks).collect()
    }

    fn finding(&self, ladder: &[&SampleSummary]) -> Finding {
        let sample = strongest(ladder);
        let mut about = counted(sample.games, "game");
        if let Some(nodes) = self.labels.notable(sample.strength()) {
            about += &format!(" at {} nodes", count(nodes));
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
        let sources = Vec::from_iter([sample].into_iter().chain(baselines));
        qualify(answers.iter_mut().filter(is_measured), &sources);
        answers.extend(self.with_more_strength(ladder).into_iter().chain(with_more_learning(&sources)));
        Finding { subject: self.labels.ladder(sample), about, answers }
    }

    fn answer(&self, ladder: &[&SampleSummary], measure: Measure) -> Option<Answer> {
        let sample = strongest(ladder);
        if let Some(win) = sample.forced_win.as_ref().filter(|_| measure == Measure::WhiteScore) {
            let (winner, how) = forced_win(win);
            let games = format!("{}, {} and {} games", sample.white_wins, sample.draws, sample.black_wins);
            let detail = format!("{how}. White won, drew and lost {games}.");
            let verdict = format!("A forced win for {winner}");
            return Some(Answer { question: COLOUR_QUESTION, verdict, detail, is_finding: true });
        }
        let mut answer = on_its_own(sample, measure, sample.measured(measure)?);
        if let Some(comparison) = self.summary.comparison(sample, measure) {
            // The verdict no longer says who has the edge, or what the figure is.
            answer.detail = with_its_figure(sample, measure, sample.measured(measure)?);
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

/// A verdict with its figure, for a table.
pub(super) fn answer_cell(writer: &Writer<'_>, sample: &SampleSummary, measure: Measure) -> Option<Cell> {
    let (answer, estimate) = (writer.answer(&[sample], measure)?, sample.measured(measure)?);
    let doubt = if sample.unsettled_learning().is_some() { ", unsettled" } else { "" };
    Some(Cell { text: answer.verdict, interval: Unit::of(measure).full(estimate) + doubt })
}

/// The answer where there is no baseline to compare with.
fn on_its_own(sample: &SampleSummary, measure: Measure, estimate: Estimate) -> Answer {
    let unit = Unit::of(measure);
    let (value, interval) = (unit.value(estimate), unit.interval(estimate));
    let (question, verdict, detail) = match measure {
        Measure::WhiteScore => {
            let verdict = match sample.favours {
                Some("white") => "Favours White",
                Some(_) => "Favours Black",
                None => "No clear edge",
            };
            (COLOUR_QUESTION, verdict.into(), format!("White scores {value} ({interval})."))
        }
        Measure::DrawRate => {
            ("How decisive is it?", format!("{value} drawn"), format!("Endless games would give {interval}%."))
        }
        _ => ("How long are games?", format!("{value} moves"), format!("Endless games would average {interval}.")),
    };
    if sample.repeats_too_much() && (measure != Measure::WhiteScore || sample.favours.is_none()) {
        return Answer::plain(question, TOO_MANY_REPEATS, with_its_figure(sample, measure, estimate));
    }
    Answer::plain(question, verdict, detail)
}

/// A sentence for a verdict that is neither a figure nor a colour's edge.
fn with_its_figure(sample: &SampleSummary, measure: Measure, estimate: Estimate) -> String {
    let (value, interval) = (Unit::of(measure).value(estimate), Unit::of(measure).interval(estimate));
    match (measure, sample.favours) {
        (Measure::WhiteScore, None) => format!("White scores {value} ({interval})."),
        (Measure::WhiteScore, Some("white")) => format!("White scores {value} ({interval}), clearly more than half."),
        (Measure::WhiteScore, Some(_)) => format!("White scores {value} ({interval}), clearly less than half."),
        (Measure::DrawRate, _) => format!("Draws are {value} ({interval}) of games."),
        _ => format!("Games average {value} moves ({interval})."),
    }
}

fn comes_up(sample: &SampleSummary) -> Option<Answer> {
    let is_chess = |game: &String| *game == RuleSet::default().name;
    let (question, verdict, mut detail): (_, &str, String) = match (&sample.nearest_game, &sample.beside_chess) {
        _ if sample.games == 0 => return None,
        (Some(game), Some(beside)) => {
            let verdict = match beside.differed.value {
                0.0 => "Not in these games",
                1.0 => "In every game",
                share if share > 0.5 => "In most games",
                0.1.. => "In some games",
                _ => "In few games",
            };
            let share = Unit::PERCENT.full(beside.differed);
            (RULE_QUESTION, verdict, format!("It changed the legal moves or the result of {game} in {share}."))
        }
        (Some(game), None) if is_chess(game) => {
            (RULE_QUESTION, "No new rule", "The moves and endings are those of chess.".into())
        }
        (Some(game), None) => (GAME_QUESTION, "A built-in game", format!("The moves and endings are those of {game}.")),
        (None, _) => {
            let detail = "No built-in is near enough to compare its moves with.";
            (GAME_QUESTION, "A game of its own", detail.into())
        }
    };
    for (tag, usage) in sample.usage.iter().filter(|(tag, _)| !sample.everyday_tags.contains(tag)) {
        detail.extend(
            usage.played.map(|played| format!(" A move by “{tag}” was played in {}.", Unit::PERCENT.full(played))),
        );
    }
    Some(Answer::plain(question, verdict, detail))
}
