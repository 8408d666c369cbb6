//! Which games to play next: a survey of all candidates, a race of the promising, and the confirmation of the best.

use rulesmith_reports::balance::Goal;
use rulesmith_rules::Color;

use super::arena::{Arena, Change, Players, Request};
use super::field::Field;

/// The games of a candidate in each round, as divisors of those of a confirmation.
const SURVEY: [u64; 3] = [32, 16, 8];
const RACE: [u64; 3] = [8, 4, 2];
const OTHER_STRENGTH: u64 = 4;
/// The players of the survey and of the race have had one of so many parts of a confirmation's learning.
const SURVEY_LEARNING: u64 = 8;
const RACE_LEARNING: u64 = 2;

const RACERS: usize = 10;
/// A round leaves half of its candidates to the next, but so many if they may still win.
const FEWEST_KEPT: usize = 4;
/// So many are confirmed at first, and then one at a time while none meets the goal.
const FIRST_FINALISTS: usize = 2;
/// The survey adds handicaps to at most so many candidates, and stops once so many are near the goal.
const MOST_PARENTS: usize = 8;
const ENOUGH_NEAR: usize = 3;

/// How much a search may confirm.
#[derive(Clone, Copy)]
pub struct Effort {
    /// Those of a finalist at the first strength.
    pub games: u64,
    pub strengths: usize,
    pub most_finalists: usize,
}

pub struct Search {
    pub field: Field,
    effort: Effort,
    adds_handicaps: bool,
}

impl Search {
    /// Among so many given `candidates`.
    pub fn of_sweep(goal: Goal, effort: Effort, candidates: usize) -> Self {
        let mut field = Field::new(goal);
        field.add(vec![Change::default(); candidates]);
        Self { field, effort, adds_handicaps: false }
    }

    /// From the designer's rules, which are candidate 0.
    pub fn of_handicaps(goal: Goal, effort: Effort) -> Self {
        Self { adds_handicaps: true, ..Self::of_sweep(goal, effort, 1) }
    }

    pub fn run<A: Arena>(&mut self, arena: &mut A) -> Result<(), A::Stop> {
        let given = Vec::from_iter(0..self.field.entries().len());
        let surveyor = Players::Borrowed { from: given.len() / 2, parts: SURVEY_LEARNING };
        if self.adds_handicaps {
            self.find_favoured_side(arena, 0, surveyor)?;
            self.extend(arena, surveyor, MOST_PARENTS)?;
        } else {
            self.narrow(arena, given, surveyor, SURVEY)?;
        }

        let mut racer = Players::Borrowed { from: self.field.open()[0], parts: RACE_LEARNING };
        let mut wanted = FIRST_FINALISTS.min(self.effort.most_finalists);
        loop {
            self.race(arena, racer)?;
            if self.extend(arena, racer, 1)? {
                self.race(arena, racer)?;
            }
            let has_confirmed = self.confirm(arena, wanted)?;
            let finalists = self.field.finalists();
            if !has_confirmed || self.field.meets(finalists[0]) || finalists.len() == self.effort.most_finalists {
                return Ok(());
            }
            (racer, wanted) = (Players::Borrowed { from: finalists[0], parts: 1 }, 1);
        }
    }

    /// The games that confirm a candidate.
    pub fn confirmation(&self, candidate: usize) -> Vec<Request> {
        let games =
            |strength| if strength == 0 { self.effort.games } else { self.effort.games.div_ceil(OTHER_STRENGTH) };
        let request = |strength| Request { candidate, players: Players::Own, strength, games: games(strength) };
        (0..self.effort.strengths).map(request).collect()
    }

    /// Plays a candidate until it is clear which side it favours, or that it meets the goal.
    fn find_favoured_side<A: Arena>(
        &mut self,
        arena: &mut A,
        candidate: usize,
        players: Players,
    ) -> Result<(), A::Stop> {
        for divisor in RACE {
            if !self.field.entries()[candidate].confirmed.is_empty() {
                break;
            }
            self.measure(arena, &[candidate], players, divisor)?;
            if self.favoured(candidate).1 || self.field.is_near_goal(ENOUGH_NEAR) {
                break;
            }
        }
        Ok(())
    }

    /// The side that scores more than the middle of the goal, and whether that is beyond doubt.
    fn favoured(&self, candidate: usize) -> (Color, bool) {
        let score = self.field.entries()[candidate].expected().expect("it has games").white_score;
        let aim = self.field.goal.score.centre();
        (if score.value > aim { Color::White } else { Color::Black }, !(score.low..=score.high).contains(&aim))
    }

    /// Tries up to `most` parents while too few candidates are near the goal, and surveys each with one more handicap.
    /// Gives whether it has added any candidate.
    fn extend<A: Arena>(&mut self, arena: &mut A, players: Players, most: usize) -> Result<bool, A::Stop> {
        let before = self.field.entries().len();
        for _ in 0..most {
            let Some(parent) = self.needed_parent() else { break };
            self.find_favoured_side(arena, parent, players)?;
            // Those games may have shown that another is nearer, or that none is needed.
            let Some(parent) = self.needed_parent() else { break };
            let sides = match self.favoured(parent) {
                (_, false) if parent == 0 => Color::ALL.into(),
                (side, _) => vec![side],
            };
            self.field.mark_extended(parent);
            let children =
                self.field.add(sides.into_iter().flat_map(|side| arena.add_handicaps(parent, side)).collect());
            self.narrow(arena, children, players, SURVEY)?;
        }
        Ok(self.field.entries().len() > before)
    }

    fn needed_parent(&self) -> Option<usize> {
        self.field.next_parent().filter(|_| self.adds_handicaps && !self.field.is_near_goal(ENOUGH_NEAR))
    }

    fn race<A: Arena>(&mut self, arena: &mut A, players: Players) -> Result<(), A::Stop> {
        let racers = Vec::from_iter(self.field.contenders().into_iter().take(RACERS));
        if racers.len() > 1 { self.narrow(arena, racers, players, RACE) } else { Ok(()) }
    }

    /// Successive halving: each of the `rounds` gives twice the games to the better half of the `candidates`.
    fn narrow<A: Arena>(
        &mut self,
        arena: &mut A,
        mut candidates: Vec<usize>,
        players: Players,
        rounds: [u64; 3],
    ) -> Result<(), A::Stop> {
        for divisor in rounds {
            if candidates.is_empty() {
                break;
            }
            self.measure(arena, &candidates, players, divisor)?;
            let rivals = self.field.rivals().into_iter().filter(|rival| candidates.contains(rival));
            candidates = rivals.take(candidates.len().div_ceil(2).max(FEWEST_KEPT)).collect();
        }
        Ok(())
    }

    fn measure<A: Arena>(
        &mut self,
        arena: &mut A,
        candidates: &[usize],
        players: Players,
        divisor: u64,
    ) -> Result<(), A::Stop> {
        let request =
            |&candidate| Request { candidate, players, strength: 0, games: self.effort.games.div_ceil(divisor) };
        let figures = arena.play(&Vec::from_iter(candidates.iter().map(request)))?;
        self.field.record(players, &Vec::from_iter(candidates.iter().copied().zip(figures)));
        Ok(())
    }

    /// Confirms up to so many contenders, or the nearest candidate if there has never been one. Gives whether it has.
    fn confirm<A: Arena>(&mut self, arena: &mut A, wanted: usize) -> Result<bool, A::Stop> {
        let mut finalists = Vec::from_iter(self.field.contenders().into_iter().take(wanted));
        if finalists.is_empty() && self.field.finalists().is_empty() {
            finalists.push(self.field.open()[0]);
        }
        if !finalists.is_empty() {
            let round = Vec::from_iter(finalists.iter().flat_map(|&candidate| self.confirmation(candidate)));
            let figures = arena.play(&round)?;
            self.field.confirm(&finalists, &figures);
        }
        Ok(!finalists.is_empty())
    }
}
