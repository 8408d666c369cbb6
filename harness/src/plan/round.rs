//! Plans for a search, which chooses the samples of each round from the games before it.

use anyhow::Result;
use rulesmith_reports::Experiment;

use super::{Course, Entrant, Plan, Planned, Planner};
use crate::runner::Cast;

impl Planner<'_> {
    /// The sample that `run` would play of `entrant`, or else one whose games the `borrowed` player makes.
    pub fn single(&mut self, entrant: &Entrant, nodes: u64, games: u64, borrowed: Option<Course>) -> Result<Planned> {
        let mut sample = self.sample(Experiment::SelfPlay, [entrant; 2], nodes, games)?;
        // The few points of a sweep that a round has would make no chart of it.
        sample.variation = None;
        if let Some(course) = borrowed {
            let definition = &mut sample.definition;
            (definition.learn, definition.settles, definition.borrowed) = (0, false, Some(Box::new(course)));
        }
        Ok(sample)
    }

    /// A plan of these [single](Self::single) samples alone.
    pub fn round(&self, samples: Vec<Planned>) -> Plan {
        let names = samples.iter().map(|sample| &sample.names[0]);
        let rules = names.map(|name| (name.clone(), self.sets[name].to_toml())).collect();
        Plan { rules, samples, is_round: true, ..self.plan.clone() }
    }

    pub fn cast(&self) -> &Cast {
        &self.cast
    }

    pub fn into_cast(self) -> Cast {
        self.cast
    }
}

impl Plan {
    /// What to say in the place of a report, if it is a round.
    pub fn how_to_go_on(&self) -> Option<String> {
        self.is_round.then(|| format!("That is one round. To go on, give this study to `{}`.", self.command))
    }
}
