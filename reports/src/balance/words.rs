//! The answer in tables and sentences.

use super::{Answer, Candidate, Figures, Share};
use crate::document::{Cell, Table};
use crate::terminal;
use crate::unit::{Unit, count, counted};

const MOST_CANDIDATES: usize = 10;

impl Answer {
    /// For a terminal.
    pub fn text(&self) -> String {
        let (finalists, others): (Vec<_>, Vec<_>) =
            self.shown(MOST_CANDIDATES).partition(|candidate| candidate.confirmation.is_some());
        let head = ["Change", "Nodes", "Games", "White's score", "Draw rate", "Goal"];
        let tried = format!(
            "Tried {} in {}.\n\n",
            counted(self.candidates.len() as u64, "candidate"),
            counted(self.games, "game")
        );
        let mut tables = vec![
            Table::new(
                "Not confirmed: the nearest in the search, with borrowed players",
                &head,
                others.into_iter().flat_map(rows),
            ),
            Table::new(
                "Confirmed on fresh games, after their own learning",
                &head,
                finalists.into_iter().flat_map(rows),
            ),
        ];
        tables.retain(|table| !table.rows.is_empty());
        tried + &terminal::tables(&tables) + &terminal::notes(&self.verdict())
    }

    /// Lines for the top of a candidate's rule file.
    pub fn notes_on(&self, candidate: &Candidate) -> Vec<String> {
        let verb = if candidate.meets { "meets" } else { "does not meet" };
        let mut notes = vec![format!("Change: {}.", candidate.change), format!("It {verb} the goal of {}.", self.goal)];
        notes.extend(candidate.strengths().map(sentence));
        notes.extend(unsettled(candidate));
        notes.iter().map(|note| terminal::printable(note)).collect()
    }

    fn verdict(&self) -> Vec<String> {
        let goal = self.goal;
        let best = self.candidates.first().filter(|_| self.finished);
        let Some((best, found)) = best.and_then(|best| Some((best, best.confirmation.as_ref()?))) else {
            return vec!["The search is unfinished.".into()];
        };
        let finding = if best.meets {
            format!("The goal of {goal} is met with: {}.", best.change)
        } else {
            format!("No candidate meets the goal of {goal}. The nearest is: {}.", best.change)
        };
        let mut sentences = vec![sentence(&best.figures)];
        if best.meets && !goal.is_certain(&best.figures) {
            sentences.push("An interval reaches beyond the goal, so the true figure may lie outside it.".into());
        } else if !best.meets && goal.miss(&best.figures) <= 0.0 {
            sentences.push("That is within the goal, but the games at another strength are not.".into());
        } else if !best.meets && goal.is_possible(&best.figures, 0.0) {
            sentences.push("Its intervals reach the goal, so more --games or more --finalists may yet meet it.".into());
        }
        sentences.extend(unsettled(best));
        vec![finding, sentences.join(" "), format!("Its rules are in {}", found.file)]
    }
}

/// A line for each of its changes and strengths.
fn rows(candidate: &Candidate) -> Vec<Vec<Cell>> {
    let verdict = match (&candidate.confirmation, candidate.meets) {
        (None, _) => "",
        (_, true) => "met",
        (_, false) => "missed",
    };
    let (changes, strengths) = (Vec::from_iter(candidate.change.split("; ")), Vec::from_iter(candidate.strengths()));
    let row = |line: usize| {
        let (change, figures) = (changes.get(line), strengths.get(line));
        let percent = |share: Option<Share>| Cell::estimate(Unit::PERCENT, share.map(Share::estimate));
        vec![
            change
                .map(|change| format!("{}{change}", if line == 0 { "" } else { "  and " }))
                .unwrap_or_default()
                .into(),
            figures.map(|figures| count(figures.nodes)).unwrap_or_default().into(),
            figures.map(|figures| count(figures.games)).unwrap_or_default().into(),
            percent(figures.map(|figures| figures.white_score)),
            percent(figures.map(|figures| figures.draw_rate)),
            if line == 0 { verdict } else { "" }.into(),
        ]
    };
    (0..changes.len().max(strengths.len())).map(row).collect()
}

fn sentence(figures: &Figures) -> String {
    let [score, draws] = [figures.white_score, figures.draw_rate].map(|share| Unit::PERCENT.full(share.estimate()));
    let (games, nodes) = (counted(figures.games, "game"), counted(figures.nodes, "node"));
    format!("In {games} at {nodes} a move White scores {score}, and {draws} are drawn.")
}

fn unsettled(candidate: &Candidate) -> Option<String> {
    let learning = candidate.confirmation.as_ref()?.learning;
    let cause = match learning.games {
        0 => "The player has not learned these rules".into(),
        games => format!("Learning had not settled after {}", counted(games, "game")),
    };
    (!learning.settled).then(|| format!("{cause}, so the figures may still move."))
}
