//! Having the players learn the rule sets, once for each study.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc;
use std::thread;

use anyhow::Result;
use rayon::prelude::*;
use rulesmith_engine::Player;
use rulesmith_rules::Rules;

use crate::interrupt;
use crate::plan::{Definition, Lesson};
use crate::progress::Progress;
use crate::store::Store;

/// Learned players, by the identities of their lessons.
pub type Players = BTreeMap<String, Player>;

/// A player, and the stages of its lesson that the study does not have yet, each with its key there.
struct Pupil {
    lesson: String,
    player: Player,
    rules: Rules,
    stages: Vec<(String, rulesmith_engine::Lesson)>,
}

/// The players that `samples` need: from the store, or else learned now from `beginner`, and stored after each stage.
/// Gives `None` after Ctrl-C.
pub fn learn<'a>(
    samples: impl Iterator<Item = &'a Definition>,
    beginner: &Player,
    store: &Store,
) -> Result<Option<Players>> {
    let lessons: BTreeSet<Lesson> =
        samples.flat_map(|definition| [0, 1].map(|side| definition.lessons(side))).flatten().collect();
    let pupils = lessons.iter().map(|lesson| Pupil::new(lesson, beginner, store)).collect::<Result<Vec<_>>>()?;

    let progress =
        Progress::new("learning", pupils.iter().flat_map(|pupil| &pupil.stages).map(|(_, stage)| stage.games).sum());
    let carry_on = || {
        progress.count_game();
        !interrupt::is_requested()
    };
    let (sender, learned) = mpsc::channel();
    let finish = move |Pupil { lesson, mut player, rules, stages }| {
        for (key, stage) in stages {
            player = stage.teach(&player, &rules, carry_on)?;
            sender.send((key, player.clone())).ok()?;
        }
        Some((lesson, player))
    };
    thread::scope(|scope| {
        let teacher = scope.spawn(move || pupils.into_par_iter().map(finish).collect());
        let saved = learned.into_iter().try_for_each(|(key, player)| store.save_player(&key, &player, beginner));
        saved.inspect_err(|_| interrupt::abandon_games())?;
        Ok(teacher.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

impl Pupil {
    fn new(lesson: &Lesson, beginner: &Player, store: &Store) -> Result<Self> {
        let (id, mut player) = (lesson.id(), beginner.clone());
        let mut stages = Vec::from_iter(
            (1..).zip(lesson.course().stages()).map(|(number, stage)| (format!("{id}/{number}"), stage)),
        );
        for reached in (0..stages.len()).rev() {
            if let Some(stored) = store.player(&stages[reached].0, beginner)? {
                (player, stages) = (stored, stages.split_off(reached + 1));
                break;
            }
        }
        Ok(Self { lesson: id, player, rules: lesson.compile_rules()?, stages })
    }
}
