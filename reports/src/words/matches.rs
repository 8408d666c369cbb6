//! Matches: who is stronger and by how much, and the experiments that are played as matches.

use std::collections::BTreeSet;

use super::answers::Finding;
use super::confidence::with_more_learning;
use super::labels::tagged_move;
use super::learning::qualify;
use super::verdicts::{open_verdict, remedy};
use super::{Writer, elo, intervals_chart};
use crate::charts::Interval;
use crate::document::{Answer, Block, Cell, Section, Table};
use crate::stats::{Hypothesis, SprtState};
use crate::study::Experiment;
use crate::summary::{Entrant, Match, Ratings, SampleSummary, group_by};
use crate::unit::{Unit, count, counted};

/// A larger round robin is told in the verdict only by its matches against the anchor of the ratings.
const MOST_TOLD: usize = 6;
/// A wider cross table could not be read.
const MOST_CROSSED: usize = 24;

const TAGGED_MOVE_QUESTION: &str = "Should it be played at every chance?";

const INTRODUCTIONS: [(Experiment, &str); 5] = [
    (
        Experiment::Match,
        "Each side plays under its own rules, and games come in pairs with the colours swapped. So a score above 50% \
         is what a rule is worth to the side that has it.",
    ),
    (
        Experiment::PawnOdds,
        "For scale, equal players also meet with one side a pawn down. The pawn is drawn at random.",
    ),
    (
        Experiment::Knowledge,
        "Does the rule matter? A player that knows it meets one that picks among the legal moves as if the rest of \
         the game were {unchanged}. This also finds a rule that is rare but strong, or that works by its threat alone.",
    ),
    (
        Experiment::TaggedMove,
        "Should it be played at every chance? Positions in which a special move was on offer are played out twice: \
         after the best such move, and after the best of all the others. They are not picked for favouring it, and any \
         one kind of move is likely to lose that comparison. So a score below 50% does not say that the move is weak.",
    ),
    (Experiment::Skill, "Does skill count? The player meets itself with four times the nodes."),
];

impl Writer<'_> {
    pub(super) fn match_findings(&self, is_wanted: impl Fn(&Match) -> bool) -> Vec<Finding> {
        let Self { summary, labels } = self;
        let is_small = summary.matches.iter().filter(|one| one.experiment == Experiment::Match).count() <= MOST_TOLD;
        let is_anchored = |one: &Match| summary.ratings.iter().any(|ratings| one.entrants.contains(&ratings.anchor));
        let told = summary.matches.iter().filter(|one| is_wanted(one)).filter(|one| match one.experiment {
            Experiment::Match => is_small || summary.ratings.is_empty() || is_anchored(one),
            Experiment::PawnOdds => false,
            _ => true,
        });
        let finding = |group: Vec<&Match>| Finding {
            subject: match group[0].experiment {
                Experiment::Match => labels.pairing(group[0]),
                _ => format!("{}, explained", labels.entrant(&group[0].entrants[1])),
            },
            about: counted(group.iter().map(|one| one.games()).sum(), "game") + " in pairs",
            answers: (group.iter().filter_map(|one| self.match_answer(one)))
                .chain(with_more_learning(&self.halves(group[0])).filter(|_| group[0].experiment == Experiment::Match))
                .collect(),
        };
        // The experiments that explain a rule set at one strength share a row.
        let groups =
            group_by(told, |one| (one.experiment == Experiment::Match).then_some(&one.samples).ok_or(&one.entrants[1]));
        groups.into_iter().map(finding).collect()
    }

    fn match_answer(&self, one: &Match) -> Option<Answer> {
        if one.experiment == Experiment::TaggedMove && one.games() == 0 && one.starts_not_found > 0 {
            return Some(never_offered(one));
        }
        let (score, elo) = (one.score?, one.elo?);
        let [first, second] = one.entrants.each_ref().map(|entrant| self.labels.entrant(entrant));
        let choosing = format!("Against the best of all other moves, the best {}", tagged_move(one.tag.as_deref()));
        let (question, up, down, subject) = match one.experiment {
            Experiment::Knowledge => (
                "Does the rule matter?",
                "Knowing it helps".into(),
                "Knowing it hurts".into(),
                "A player that knows it",
            ),
            Experiment::TaggedMove => (
                TAGGED_MOVE_QUESTION,
                "That beats declining it".into(),
                "Not at every chance".into(),
                choosing.as_str(),
            ),
            Experiment::Skill => {
                ("Does skill count?", "More search wins".into(), "More search loses".into(), "The deeper search")
            }
            _ => {
                ("Which is stronger?", format!("{first} is stronger"), format!("{second} is stronger"), first.as_str())
            }
        };
        let verdict = match (one.significant, one.unsettled) {
            (true, _) if score.value > 0.5 => up,
            (true, _) => down,
            (false, None) => "As good as level".into(),
            (false, Some(unsettled)) => open_verdict(unsettled).into(),
        };

        let rating = elo::phrase(elo)
            .map_or("; the games are too few to tell its Elo".into(), |elo| format!(", which is {elo}"));
        let mut sentences = vec![format!("{subject} scores {}{rating}.", Unit::PERCENT.full(score))];
        if one.experiment == Experiment::TaggedMove && score.value < 0.5 {
            sentences.push("The test sets it against many moves, so this does not show that it is weak.".into());
        }
        if !one.significant {
            let reach = Unit::POINTS.reach(score.map(|score| score - 0.5));
            sentences.push(format!("Within {reach} points of even{}", remedy(one.unsettled, "")));
        }
        sentences.extend(self.yardstick(one));
        sentences.extend(one.sprt.map(sequential_test));
        let mut answer = Answer { question, verdict, detail: sentences.join(" "), is_finding: one.significant };
        qualify([&mut answer], &self.halves(one));
        Some(answer)
    }

    fn halves(&self, one: &Match) -> Vec<&SampleSummary> {
        self.summary.samples.iter().filter(|sample| one.samples.contains(&sample.id)).collect()
    }

    /// What a pawn is worth at the strength of a match.
    fn yardstick(&self, one: &Match) -> Option<String> {
        let is_yardstick = |other: &&Match| other.experiment == Experiment::PawnOdds && other.nodes == one.nodes;
        let odds = self.summary.matches.iter().find(is_yardstick).filter(|_| one.experiment == Experiment::Match)?;
        Some(match elo::phrase(odds.elo?) {
            Some(worth) => format!("For scale, a pawn's odds are worth {worth}."),
            None => {
                format!("The {} games for scale are too few to tell what a pawn's odds are worth.", count(odds.games()))
            }
        })
    }

    pub(super) fn matches(&self) -> Option<Section> {
        self.summary.matches.first()?;
        let rows = self.summary.matches.iter().filter_map(|one| {
            Some(Interval {
                label: self.labels.pairing(one),
                estimate: one.score?,
                muted: one.experiment == Experiment::PawnOdds,
            })
        });
        let texts = ["match-scores", "Match scores", "The score of the first named; the line marks an even match."];
        let mut charts = vec![intervals_chart(texts, Unit::PERCENT, Some(0.5), rows)];
        let mut tables = Vec::new();
        for (number, ratings) in (1..).zip(&self.summary.ratings) {
            let rows = ratings.entrants.iter();
            let rows = rows.map(|rated| Interval {
                label: self.labels.entrant(&rated.entrant),
                estimate: rated.elo,
                muted: false,
            });
            let note = format!("Elo against {}.", self.labels.entrant(&ratings.anchor));
            charts.push(intervals_chart([&format!("ratings {number}"), "Ratings", &note], Unit::ELO, Some(0.0), rows));
            tables.push(self.ratings_table(ratings));
            tables.extend(self.cross_table(ratings));
        }
        if self.summary.self_play().next().is_none() {
            charts.push(self.outcomes_chart());
        }
        let paired = self.summary.samples.iter().filter(|sample| sample.experiment != Experiment::SelfPlay);
        tables.extend([self.matches_table(), self.results_of("The same games by colour, from White's side", paired)]);

        let is_played = |experiment| self.summary.matches.iter().any(|one| one.experiment == experiment);
        let introductions = INTRODUCTIONS.iter().filter(|(experiment, _)| is_played(*experiment));
        let unchanged = self.games_of_ignorant_players();
        let blocks = introductions
            .map(|(_, text)| Block::text(text.replace("{unchanged}", &unchanged)))
            .chain([Block::charts(charts)]);
        Section::of_figures("Matches", blocks.chain(tables.into_iter().map(Block::Table)).collect())
    }

    /// What the players that ignore a rule take their games for, such as `chess or shogi`.
    fn games_of_ignorant_players(&self) -> String {
        let samples = self.summary.samples.iter().filter(|sample| sample.experiment == Experiment::Knowledge);
        let games = BTreeSet::from_iter(samples.map(|sample| sample.nearest_game.as_deref().unwrap_or("unchanged")));
        Vec::from_iter(games).join(" or ")
    }

    pub(super) fn matches_table(&self) -> Table {
        let rows = self.summary.matches.iter().map(|one| {
            let pairs: Vec<String> = one.pairs.iter().map(u64::to_string).collect();
            vec![
                self.labels.pairing(one).into(),
                count(one.games()).into(),
                pairs.join(" ").into(),
                Cell::estimate(Unit::PERCENT, one.score).starred(one.significant),
                one.elo.map(elo::cell).unwrap_or_default(),
                one.sprt.map(|state| format!("{:+.2} of ±{:.2}", state.llr, state.bound)).unwrap_or_default().into(),
            ]
        });
        let caption = "Matches, for the first named, with 95% intervals; * is significant after Holm's correction";
        Table::new(caption, &["Match", "Games", "Pairs, 0 to 2 points", "Score", "Logistic Elo", "SPRT ratio"], rows)
    }

    pub(super) fn ratings_table(&self, ratings: &Ratings) -> Table {
        let rows = ratings.entrants.iter();
        let rows = rows.map(|rated| vec![self.labels.entrant(&rated.entrant).into(), elo::cell(rated.elo)]);
        let caption = format!("Ratings from all matches, with {} at 0", self.labels.entrant(&ratings.anchor));
        Table::new(&caption, &["Entrant", "Elo"], rows)
    }

    /// Columns are numbered, since names can be long.
    fn cross_table(&self, ratings: &Ratings) -> Option<Table> {
        let mut entrants: Vec<&Entrant> = ratings.entrants.iter().map(|rated| &rated.entrant).collect();
        entrants.insert(ratings.entrants.partition_point(|rated| rated.elo.value > 0.0), &ratings.anchor);
        let score = |own: &Entrant, other: &Entrant| {
            let mut played = self.summary.matches.iter().filter(|one| one.experiment == Experiment::Match);
            played.find_map(|one| match one.entrants.each_ref() {
                sides if sides == [own, other] => one.score,
                sides if sides == [other, own] => one.score.map(|score| score.map(|score| 1.0 - score)),
                _ => None,
            })
        };
        let rows = (1..).zip(&entrants).map(|(place, own)| {
            let cells = entrants.iter().map(|other| Cell::estimate(Unit::PERCENT, score(own, other)));
            [format!("{place}. {}", self.labels.entrant(own)).into()].into_iter().chain(cells).collect()
        });
        let places: Vec<String> = (1..=entrants.len()).map(|place| place.to_string()).collect();
        let head: Vec<&str> = ["Entrant"].into_iter().chain(places.iter().map(String::as_str)).collect();
        (entrants.len() <= MOST_CROSSED)
            .then(|| Table::new("Cross table: the row's score against the column", &head, rows))
    }
}

fn never_offered(one: &Match) -> Answer {
    let (kind, tries) = (tagged_move(one.tag.as_deref()), counted(one.starts_not_found, "attempt"));
    let detail = format!("No position with a choice between a {kind} and another was found in {tries}.");
    Answer { question: TAGGED_MOVE_QUESTION, verdict: "It never came up".into(), detail, is_finding: false }
}

fn sequential_test(state: SprtState) -> String {
    let [low, high] = [state.test.elo0, state.test.elo1].map(|elo| Unit::ELO.plain(elo));
    let (accepted, rejected) = match state.accepted {
        None => return format!("The sequential test has not decided between {low} and {high} logistic Elo."),
        Some(Hypothesis::Elo0) => (low, high),
        Some(Hypothesis::Elo1) => (high, low),
    };
    format!(
        "The sequential test chose {accepted} Elo over {rejected}, on the logistic scale; stopping early can exaggerate \
         the figures."
    )
}
