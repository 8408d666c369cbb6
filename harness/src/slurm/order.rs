//! All that the tasks of one submission need, in one file that never changes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use rulesmith_engine::Player;
use serde::{Deserialize, Serialize};

use crate::book::Book;
use crate::files::write_atomically;
use crate::outside::Recipe;
use crate::plan::{Gaps, Plan};
use crate::runner::{self, Cast, Class, Lacking, Players};
use crate::store::Store;

pub const FILE: &str = "order.json";

/// Only the copy of the program beside it reads it, so it is no lasting format.
#[derive(Deserialize, Serialize)]
pub struct Order {
    plan: Plan,
    /// Where the command was given, which an outside engine's path may start from.
    working_folder: PathBuf,
    /// As player files.
    beginner: String,
    /// By course: the shared player, and those that were taught from it.
    learned: BTreeMap<String, (String, Vec<String>)>,
    engines: Vec<Recipe>,
    books: BTreeMap<String, Book>,
    /// For each task, the games to play by the identity of their sample.
    tasks: Vec<BTreeMap<String, Gaps>>,
}

impl Order {
    pub fn new(plan: &Plan, cast: Cast, players: &Players, tasks: Vec<Lacking>) -> Result<Self> {
        let by_id = |lacking: Lacking| lacking.into_iter().map(|(definition, gaps)| (definition.id(), gaps)).collect();
        let files = |Class { shared, own }: &Class| {
            (shared.to_text_after(&cast.player), own.iter().map(|player| player.to_text_after(shared)).collect())
        };
        Ok(Self {
            plan: plan.clone(),
            working_folder: env::current_dir()?,
            beginner: cast.player.to_text(),
            learned: players.iter().map(|(course, class)| (course.clone(), files(class))).collect(),
            engines: cast.engines,
            books: cast.books,
            tasks: tasks.into_iter().map(by_id).collect(),
        })
    }

    pub fn write(&self, submission: &Path) -> Result<()> {
        write_atomically(&submission.join(FILE), &serde_json::to_vec(self)?)
    }

    pub fn read(submission: &Path) -> Result<Self> {
        let path = submission.join(FILE);
        let read = || -> Result<Self> { Ok(serde_json::from_slice(&fs::read(&path)?)?) };
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    /// Plays those of a task's games that `store` lacks, so a task that Slurm starts again carries on. Gives how many.
    pub fn carry_out(self, task: usize, store: &mut Store) -> Result<u64> {
        let ordered = self.tasks.get(task).with_context(|| format!("the order has no task {task}"))?;
        store.save_plan(&self.plan)?;
        let mut lacking = Lacking::new();
        for (definition, games) in self.plan.wanted() {
            if let Some(gaps) = ordered.get(&definition.id()) {
                let own = store.gaps(&definition.id(), games, self.plan.shards, false)?;
                lacking.push((definition.clone(), gaps.shared_with(&own[gaps.shard().index as usize])));
            }
        }
        let player = Player::from_text(&self.beginner)?;
        let class = |(course, (shared, own)): (String, (String, Vec<String>))| {
            let shared = Player::from_text_after(&shared, &player)?;
            let own = own.iter().map(|file| Player::from_text_after(file, &shared)).collect::<Result<_, _>>()?;
            Ok((course, Class { shared, own }))
        };
        let players = self.learned.into_iter().map(class).collect::<Result<Players>>()?;
        let cast = Cast { player, engines: self.engines, books: self.books };
        if !cast.engines.is_empty() {
            env::set_current_dir(&self.working_folder).context("cannot go to the folder that the engines start in")?;
        }
        runner::play(&lacking, &cast, &players, store)
    }
}
