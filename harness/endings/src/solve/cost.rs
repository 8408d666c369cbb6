//! What a plan will take in positions and in memory, so that too much is refused before the work is done.

use super::plan::{Plan, Planned};
use super::{Effort, Tables};
use crate::class::Class;
use crate::refusal::Refusal;

pub const MAX_CLASSES: usize = 2000;
pub const EDGE_BYTES: u64 = size_of::<(u32, u32)>() as u64;
/// While its class is solved, a cell has four bytes and at least one for its shifts.
const FEWEST_BYTES_AT_WORK: u64 = 5;
/// In a budget, a position counts for more than one if it has more usual shifts than this, or more other moves.
const SHIFTS_FOR_EACH_POSITION: u64 = 32;
const OTHER_MOVES_FOR_EACH_POSITION: u64 = 2;

impl Planned {
    /// In positions of a budget.
    pub fn cost(&self) -> u64 {
        let by_moves = self.survey.as_ref().map_or(0, |survey| {
            let by_others = survey.other_moves(|_| true) / OTHER_MOVES_FOR_EACH_POSITION;
            by_others.max(survey.usual_moves / SHIFTS_FOR_EACH_POSITION)
        });
        self.cells().max(by_moves)
    }

    fn cells(&self) -> u64 {
        self.index.cells() as u64
    }

    /// Until it has a survey, a class with the men and the turn of the `root` is taken to have moves like that one.
    fn bytes_at_work(&self, root: &Self) -> u64 {
        let is_like_root = (&self.class.men, self.class.state.turn) == (&root.class.men, root.class.state.turn);
        let model = if self.survey.is_none() && is_like_root { root } else { self };
        let Some(survey) = &model.survey else { return FEWEST_BYTES_AT_WORK * self.cells() };

        // The class that has the other side to move is as large, and is solved with it.
        let classes = if survey.usual_moves > 0 && survey.usual.state == model.class.state.passed() { 2 } else { 1 };
        // A move that keeps the men and the hands can mostly be undone, and is then an edge of the component.
        let keeps_men = |class: &Class| class.men == model.class.men && class.state.hands == model.class.state.hands;
        let edges = survey.other_moves(keeps_men) as f64 * self.cells() as f64 / model.cells() as f64;
        FEWEST_BYTES_AT_WORK * classes * self.cells() + EDGE_BYTES * edges as u64
    }
}

impl Plan<'_> {
    /// Fails if the work that is known to be left is too much.
    pub fn afford(&self, tables: &Tables, effort: &mut Effort<'_>) -> Result<(), Refusal> {
        if self.classes.len() > MAX_CLASSES {
            let causes = self.causes();
            return Err(Refusal::NotEnumerable(format!("it needs more than {MAX_CLASSES} tables{causes}")));
        }
        let is_needed = |planned: &&Planned| planned.twin.is_none() && tables.get(&planned.class).is_none();
        let needed = Vec::from_iter(self.classes.iter().filter(is_needed));
        if needed.iter().map(|planned| planned.cost()).sum::<u64>() > *effort.budget {
            return Err(self.over_budget());
        }
        let cells: u64 = needed.iter().map(|planned| planned.cells()).sum();
        let at_work = needed.iter().map(|planned| planned.bytes_at_work(&self.classes[0])).max().unwrap_or(0);
        // A solved cell takes at least one byte.
        effort.afford_bytes(tables.bytes() + cells + at_work, || self.causes())?;
        effort.planned = effort.visited + cells;
        effort.report(0)
    }

    pub fn over_budget(&self) -> Refusal {
        Refusal::TooLarge(format!("it has more positions than the budget allows{}", self.causes()))
    }

    /// What makes the ending larger than its material suggests, as the end of a message. It may be empty.
    pub fn causes(&self) -> String {
        let (set, root) = (self.facts.set(), &self.classes[0].class);
        let any = |differs: &dyn Fn(&Class) -> bool| self.classes.iter().any(|planned| differs(&planned.class));
        let mut causes = Vec::new();
        for (index, mark) in set.marks.iter().enumerate() {
            let is_carried = |class: &Class| class.men.iter().any(|man| man.marks >> (2 * index) & 0b11 != 0);
            let changes = any(&|class| class.state.marks[index] != root.state.marks[index] || is_carried(class));
            causes.extend(changes.then(|| format!("changes the mark `{}`", mark.name)));
        }
        for (index, counter) in set.counters.iter().enumerate() {
            let changes = any(&|class| class.state.counters[index] != root.state.counters[index]);
            causes.extend(changes.then(|| format!("changes the counter `{}`", counter.name)));
        }
        let others = [
            (any(&|class| class.men.len() > root.men.len()), "adds pieces"),
            (any(&|class| !class.state.hands.is_empty()), "puts pieces in hand"),
            (any(&|class| class.state.checks_given != root.state.checks_given), "counts checks"),
        ];
        causes.extend(others.into_iter().filter(|&(holds, _)| holds).map(|(_, words)| words.to_owned()));
        if causes.is_empty() { String::new() } else { format!(", because play {}", causes.join(" and ")) }
    }
}
