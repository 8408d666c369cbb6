//! A run that hands out its work as tasks, and is told their results in any order. It plays the games of the command
//! `run`, in the stages that the server would.

use std::collections::{BTreeMap, BTreeSet};

use rulesmith_reports as reports;
use rulesmith_samples::{Course, Definition};
use serde_json::{Value, from_str, json};

use super::round::{Class, Round};
use super::task::{Played, Task, Taught, Work};
use super::{Effort, Stage, Version};
use crate::request::Refusal;
use crate::write::section_name;

/// One version on its way to its report.
pub struct Run {
    version: Version,
    round: Round,
    /// The results that it has been told, by their keys. Games are kept until they are counted.
    stages: BTreeMap<String, reports::Stage>,
    lessons: BTreeSet<String>,
    games: BTreeMap<String, Vec<Played>>,
}

impl Run {
    /// It starts at the stage that the version has reached.
    pub fn new(mut version: Version) -> Result<Self, Refusal> {
        version.command = command(&version, version.effort);
        let budget = version.provisional_budgets().first().copied().unwrap_or(version.effort.budget);
        let round = Round::new(&version, budget)?;
        Ok(Self { version, round, stages: BTreeMap::new(), lessons: BTreeSet::new(), games: BTreeMap::new() })
    }

    /// Tells it the result of one of its tasks.
    pub fn take(&mut self, task: Task, result: &str) -> Result<(), Refusal> {
        match task.work {
            Work::Stage { .. } => self.stages.extend(from_str::<Taught>(result)?.stage.map(|stage| (task.key, stage))),
            Work::Lesson { .. } => _ = self.lessons.insert(task.key),
            Work::Games { .. } => _ = self.games.insert(task.key, from_str(result)?),
        }
        Ok(())
    }

    /// Goes as far as the results allow. Gives the `version`, the `activity` in words, and the `tasks` that can be worked
    /// on now, the most urgent first. With no task left it is time for the [report](Self::report).
    pub fn advance(&mut self) -> Result<Value, Refusal> {
        let mut tasks = self.urgent_tasks()?;
        let Round { budget, games, counted, .. } = self.round;
        let activity = match tasks.first().map(|task| &task.work) {
            None => "Finding edge cases, and writing the report".into(),
            Some(Work::Games { .. }) if counted == 0 && budget == 0 => "Playing the first games".into(),
            Some(Work::Games { .. }) => format!("Playing: {counted} of {games} games"),
            Some(Work::Stage { done, .. }) if !done.is_empty() => {
                format!("The player has learned from {} games, and goes on", done[done.len() - 1].games)
            }
            Some(_) => "The player is learning the rules".to_owned(),
        };
        // A stage takes one worker for long, so the next is begun while the games of this one are played.
        if budget < self.version.effort.budget && counted > 0 {
            let last = Round::new(&self.version, self.version.effort.budget)?;
            let ahead = last.definitions.iter().filter_map(|definition| self.next_stage(&definition.real_course()));
            tasks = ahead.chain(tasks).collect();
        }
        Ok(json!({ "version": self.version, "activity": activity, "tasks": tasks }))
    }

    /// Its page.
    pub fn report(&mut self) -> Result<String, Refusal> {
        self.round.report()
    }

    fn urgent_tasks(&mut self) -> Result<Vec<Task>, Refusal> {
        loop {
            let classes = Vec::from_iter(self.round.definitions.iter().map(|definition| self.class(definition)));
            if classes.iter().any(Result::is_err) {
                return Ok(classes.into_iter().filter_map(Result::err).flatten().collect());
            }
            let (is_settled, Round { budget, counted, .. }) = (self.note_learning(), &self.round);
            let (budget, counted, last) = (*budget, *counted, self.version.effort.budget);
            if budget == last || !is_settled {
                let tasks = self.round.count(&Vec::from_iter(classes.into_iter().flatten()), &mut self.games)?;
                if self.round.counted > counted {
                    self.version.show(Stage::new(budget, &self.round.study, &self.round.tally));
                }
                if budget == last || !tasks.is_empty() {
                    return Ok(tasks);
                }
            }
            let next = self.version.provisional_budgets().into_iter().find(|&next| next > budget && !is_settled);
            self.round = Round::new(&self.version, next.unwrap_or(last))?;
        }
    }

    /// Tells the round's samples what their players have learned, and says whether all have settled.
    fn note_learning(&mut self) -> bool {
        let longer = Effort { budget: (4 * self.version.effort.budget).max(32_000), ..self.version.effort };
        let mut is_settled = true;
        for index in 0..self.round.definitions.len() {
            let course = self.round.definitions[index].real_course();
            let mut learning = course.learning(&self.done(&course));
            (learning.command, is_settled) = (command(&self.version, longer), is_settled && learning.settled);
            self.round.study.samples[index].learning = Some(learning);
        }
        is_settled
    }

    /// The players of a sample, or else the tasks that they wait for.
    fn class(&self, definition: &Definition) -> Result<Class, Vec<Task>> {
        let course = definition.real_course();
        if let Some(task) = self.next_stage(&course) {
            return Err(vec![task]);
        }
        let Some(shared) = course.shared_games(&self.done(&course)) else { return Ok(vec![Vec::new()]) };
        let needs = Vec::from_iter((shared > 0).then(|| course.stage_key(shared)));
        let keys = Vec::from_iter(course.last_lessons(shared).into_iter().map(|(key, _)| key));
        let task = |(player, key): (usize, &String)| Task {
            key: key.clone(),
            needs: needs.clone(),
            work: Work::Lesson { course: course.clone(), shared, player },
        };
        let missing = Vec::from_iter(keys.iter().enumerate().filter(|(_, key)| !self.lessons.contains(*key)).map(task));
        match (missing.is_empty(), keys.is_empty()) {
            (false, _) => Err(missing),
            (true, true) => Ok(vec![needs]),
            (true, false) => Ok(keys.into_iter().map(|key| [&needs[..], &[key]].concat()).collect()),
        }
    }

    fn next_stage(&self, course: &Course) -> Option<Task> {
        let done = self.done(course);
        let (games, _) = course.next_stage(&done)?;
        let needs = Vec::from_iter(done.last().map(|stage| course.stage_key(stage.games)));
        Some(Task { key: course.stage_key(games), needs, work: Work::Stage { course: course.clone(), done } })
    }

    /// The stages that `course` needs, as far as they have been taken.
    fn done(&self, course: &Course) -> Vec<reports::Stage> {
        let mut done = Vec::new();
        while let Some(stage) =
            course.next_stage(&done).and_then(|(games, _)| self.stages.get(&course.stage_key(games)))
        {
            done.push(*stage);
        }
        done
    }
}

/// The command that plays the same games, once the rule file has been saved.
fn command(version: &Version, effort: Effort) -> String {
    let options = effort.options().join(" ").replace('=', " ");
    format!("rulesmith run {}.toml --games {} {options}", section_name(&version.name), version.games)
}
