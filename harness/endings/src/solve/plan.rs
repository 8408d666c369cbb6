//! The classes that an ending needs, and the order in which to solve them.

use std::sync::Arc;

use arrayvec::ArrayVec;
use rulesmith_rules::general::BitBoard;
use rustc_hash::FxHashMap;

use super::cost::MAX_CLASSES;
use super::survey::Survey;
use super::{Effort, Tables};
use crate::class::{Class, MAX_MEN};
use crate::facts::Facts;
use crate::index::Index;
use crate::refusal::Refusal;
use crate::symmetry::{self, Symmetry};

const SPARE_SUCCESSORS: usize = 32;

/// The root is the first of the classes.
pub struct Plan<'a> {
    pub facts: &'a Facts<'a>,
    pub classes: Vec<Planned>,
    places: FxHashMap<Class, usize>,
    /// Classes that are numbered alike share one index.
    indices: FxHashMap<(ArrayVec<BitBoard, MAX_MEN>, Vec<Symmetry>), Arc<Index>>,
}

pub struct Planned {
    pub class: Class,
    pub index: Arc<Index>,
    pub survey: Option<Survey>,
    successors: Vec<usize>,
    /// An earlier class whose table will serve this one too, with the colours swapped.
    pub twin: Option<usize>,
}

impl Planned {
    pub fn survey(&self) -> &Survey {
        self.survey.as_ref().expect("a class is surveyed before it is solved")
    }
}

impl<'a> Plan<'a> {
    pub fn new(facts: &'a Facts<'a>, tables: &Tables, root: &Class, effort: &mut Effort<'_>) -> Result<Self, Refusal> {
        let mut plan = Self { facts, classes: Vec::new(), places: FxHashMap::default(), indices: FxHashMap::default() };
        plan.place(root.clone());
        plan.survey_from(0, tables, effort).map(|()| plan)
    }

    /// Notes classes that the classes at some places have turned out to lead to.
    pub fn add_successors(
        &mut self,
        tables: &Tables,
        found: Vec<(usize, Class)>,
        effort: &mut Effort<'_>,
    ) -> Result<(), Refusal> {
        let first_new = self.classes.len();
        for (source, class) in found {
            let place = self.place(class);
            self.classes[source].successors.push(place);
        }
        self.survey_from(first_new, tables, effort)
    }

    /// The places of unsolved classes that lead to each other, and to no other unsolved one. They are charged for.
    pub fn next_component(&self, tables: &Tables, effort: &mut Effort<'_>) -> Result<Vec<usize>, Refusal> {
        self.afford(tables, effort)?;
        let is_open = Vec::from_iter(self.classes.iter().map(|planned| tables.get(&planned.class).is_none()));
        let mut forward = vec![Vec::new(); is_open.len()];
        let mut backward = forward.clone();
        for (source, planned) in self.classes.iter().enumerate().filter(|&(source, _)| is_open[source]) {
            for &target in planned.successors.iter().filter(|&&target| is_open[target]) {
                forward[source].push(target);
                backward[target].push(source);
            }
        }
        let mut start = 0;
        loop {
            let (reached, mut leads_back) = (reachable(&forward, start), vec![false; is_open.len()]);
            reachable(&backward, start).into_iter().for_each(|place| leads_back[place] = true);
            if let Some(&further) = reached.iter().rfind(|&&place| !leads_back[place]) {
                start = further;
                continue;
            }
            let cost: u64 = reached.iter().map(|&place| self.classes[place].cost()).sum();
            *effort.budget = effort.budget.checked_sub(cost).ok_or_else(|| self.over_budget())?;
            return Ok(reached);
        }
    }

    fn place(&mut self, class: Class) -> usize {
        if let Some(&place) = self.places.get(&class) {
            return place;
        }
        let (facts, place) = (self.facts, self.classes.len());
        let numbering = (class.domains(facts), symmetry::of_class(facts, &class));
        let index = self.indices.entry(numbering).or_insert_with_key(|(domains, symmetries)| {
            Arc::new(Index::new(facts.set().board.size(), domains.clone(), symmetries))
        });
        let twin = symmetry::colours_are_alike(facts, &class).then(|| class.with_colours_swapped().0);
        let twin = twin.and_then(|twin| self.places.get(&twin).copied());
        self.places.insert(class.clone(), place);
        self.classes.push(Planned { class, index: index.clone(), survey: None, successors: Vec::new(), twin });
        place
    }

    /// Surveys the classes from `place` on, and those that they lead to.
    fn survey_from(&mut self, mut place: usize, tables: &Tables, effort: &mut Effort<'_>) -> Result<(), Refusal> {
        while place < self.classes.len() {
            self.afford(tables, effort)?;
            let Planned { class, index, .. } = &self.classes[place];
            // Many more classes of this size than the budget has room for will be refused, whatever else is seen.
            let room = effort.budget.checked_div(index.cells() as u64).unwrap_or(0).min(MAX_CLASSES as u64);
            let survey = Survey::new(self.facts, class, index, room as usize + SPARE_SUCCESSORS)?;
            let unsolved = survey.successors.iter().filter(|(class, _)| tables.get(class).is_none());
            self.classes[place].successors = unsolved.map(|(class, _)| self.place(class.clone())).collect();
            self.classes[place].survey = Some(survey);
            place += 1;
        }
        Ok(())
    }
}

/// The places that `edges` lead to from `start`, the nearest first.
fn reachable(edges: &[Vec<usize>], start: usize) -> Vec<usize> {
    let (mut found, mut is_found) = (vec![start], vec![false; edges.len()]);
    is_found[start] = true;
    let mut next = 0;
    while let Some(&place) = found.get(next) {
        found.extend(edges[place].iter().filter(|&&target| !std::mem::replace(&mut is_found[target], true)));
        next += 1;
    }
    found
}
