//! What is known of each candidate, and which of them deserve more games.

use rulesmith_reports::balance::{Figures, Goal, Share};

use super::arena::{Change, Players};

/// A candidate's own players may score this much otherwise than a borrowed one.
const SLACK: f64 = 0.02;
/// To lie deeper within the goal than this is no better.
const DEEP_ENOUGH: f64 = 0.05;
/// A candidate with one more handicap must be this much nearer to be preferred.
const COST_OF_A_HANDICAP: f64 = 0.01;
/// So many standard errors are held against an estimate, since the best of many with few games is mostly lucky.
const CAUTION: f64 = 1.5;
/// Where one side wins every game, the scores cannot show which handicap did most. So a miss counts for less, by this
/// share for each square of [`Change::reach_removed`].
const WORTH_OF_REACH: f64 = 0.005;
/// A score is near the goal if it misses by no more than its standard error, and no more than this.
const NEAR: f64 = 0.04;

pub struct Field {
    pub goal: Goal,
    entries: Vec<Entry>,
    /// Those of the last round.
    players: Option<Players>,
}

#[derive(Clone, Default)]
pub struct Entry {
    pub change: Change,
    /// From the most games of the latest players.
    pub latest: Option<(Players, Figures)>,
    /// At each strength, once it is confirmed.
    pub confirmed: Vec<Figures>,
    /// What later players have changed about the score and the draw rate of other candidates.
    drift: [f64; 2],
    is_extended: bool,
}

impl Entry {
    /// What its figures should be with the players of the last round.
    pub fn expected(&self) -> Option<Figures> {
        let shifted = |Share { value, low, high }, by| Share { value: value + by, low: low + by, high: high + by };
        self.latest.map(|(_, figures)| Figures {
            white_score: shifted(figures.white_score, self.drift[0]),
            draw_rate: shifted(figures.draw_rate, self.drift[1]),
            ..figures
        })
    }
}

impl Field {
    pub fn new(goal: Goal) -> Self {
        Self { goal, entries: Vec::new(), players: None }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Gives their numbers.
    pub fn add(&mut self, changes: Vec<Change>) -> Vec<usize> {
        let first = self.entries.len();
        self.entries.extend(changes.into_iter().map(|change| Entry { change, ..Entry::default() }));
        (first..self.entries.len()).collect()
    }

    /// Takes in the figures of a round. If its players are new, what they changed is expected of the other candidates too.
    pub fn record(&mut self, players: Players, round: &[(usize, Figures)]) {
        let change = |&(candidate, new): &(usize, Figures)| {
            let old = self.entries[candidate].expected()?;
            Some([new.white_score.value - old.white_score.value, new.draw_rate.value - old.draw_rate.value])
        };
        let changes = Vec::from_iter(round.iter().filter_map(change));
        if self.players.replace(players) != Some(players) && !changes.is_empty() {
            let mean = [0, 1].map(|part| changes.iter().map(|change| change[part]).sum::<f64>() / changes.len() as f64);
            for entry in self.entries.iter_mut().filter(|entry| entry.confirmed.is_empty()) {
                entry.drift = [entry.drift[0] + mean[0], entry.drift[1] + mean[1]];
            }
        }
        for &(candidate, figures) in round {
            let entry = &mut self.entries[candidate];
            if entry.latest.is_none_or(|(earlier, known)| earlier != players || known.games < figures.games) {
                (entry.latest, entry.drift) = (Some((players, figures)), [0.0; 2]);
            }
        }
    }

    /// Takes in the figures of the `finalists`, each at every strength.
    pub fn confirm(&mut self, finalists: &[usize], figures: &[Figures]) {
        let each = || finalists.iter().copied().zip(figures.chunks(figures.len() / finalists.len()));
        self.record(Players::Own, &Vec::from_iter(each().map(|(candidate, strengths)| (candidate, strengths[0]))));
        each().for_each(|(candidate, strengths)| self.entries[candidate].confirmed = strengths.into());
    }

    /// The candidates that have games and are not confirmed, the most promising first.
    pub fn open(&self) -> Vec<usize> {
        let doubt = |entry: &Entry| {
            let figures = entry.expected().filter(|_| entry.confirmed.is_empty())?;
            let size = COST_OF_A_HANDICAP * f64::from(entry.change.handicaps);
            Some(self.goal.miss(&figures).max(-DEEP_ENOUGH) + CAUTION * standard_error(&figures) + size)
        };
        self.ranked(doubt)
    }

    /// Those of the [open](Self::open) ones that may still meet the goal.
    pub fn contenders(&self) -> Vec<usize> {
        self.open_within(SLACK)
    }

    /// Those that may meet the goal, or come nearer to it than the most promising one.
    pub fn rivals(&self) -> Vec<usize> {
        let best = self.open().first().and_then(|&best| self.entries[best].expected());
        self.open_within(best.map_or(SLACK, |best| self.goal.miss(&best).max(SLACK)))
    }

    /// The confirmed candidates: those that meet the goal with the smallest change first, and then the nearest.
    pub fn finalists(&self) -> Vec<usize> {
        let mut finalists = self.ranked(|entry| entry.confirmed.first().map(|figures| self.goal.miss(figures)));
        finalists.sort_by_key(|&candidate| match self.meets(candidate) {
            true => self.entries[candidate].change.handicaps,
            false => u32::MAX,
        });
        finalists
    }

    pub fn meets(&self, candidate: usize) -> bool {
        self.goal.is_met(&self.entries[candidate].confirmed)
    }

    /// Whether more handicaps are needless: an open candidate surely meets the goal, or `enough` have about its score.
    pub fn is_near_goal(&self, enough: usize) -> bool {
        let open = Vec::from_iter(self.open().into_iter().filter_map(|candidate| self.entries[candidate].expected()));
        let is_near =
            |figures: &&Figures| self.goal.score.miss(figures.white_score.value) <= standard_error(figures).min(NEAR);
        open.iter().any(|figures| self.goal.is_certain(figures)) || open.iter().filter(is_near).count() >= enough
    }

    /// The next candidate to add handicaps to: the designer's own rules, and then the one whose score misses by least.
    pub fn next_parent(&self) -> Option<usize> {
        let distance = |entry: &Entry| {
            let miss = self.goal.score.miss(entry.expected()?.white_score.value);
            let is_eligible = !entry.is_extended && (miss > 0.0 || entry.change.handicaps == 0);
            is_eligible.then(|| miss / (1.0 + WORTH_OF_REACH * f64::from(entry.change.reach_removed)))
        };
        self.ranked(distance).first().copied()
    }

    pub fn mark_extended(&mut self, parent: usize) {
        self.entries[parent].is_extended = true;
    }

    fn open_within(&self, slack: f64) -> Vec<usize> {
        let may_meet = |figures: Figures| self.goal.is_possible(&figures, slack);
        self.open().into_iter().filter(|&candidate| self.entries[candidate].expected().is_some_and(may_meet)).collect()
    }

    /// The candidates that have a `key`, from the lowest. Of equals the earlier comes first.
    fn ranked(&self, key: impl Fn(&Entry) -> Option<f64>) -> Vec<usize> {
        let keyed = self.entries.iter().enumerate().filter_map(|(candidate, entry)| Some((key(entry)?, candidate)));
        let mut keyed = Vec::from_iter(keyed);
        keyed.sort_by(|first, second| first.0.total_cmp(&second.0));
        keyed.into_iter().map(|(_, candidate)| candidate).collect()
    }
}

/// The most that a score or a rate from so many games can have.
fn standard_error(figures: &Figures) -> f64 {
    0.5 / (figures.games as f64).sqrt()
}
