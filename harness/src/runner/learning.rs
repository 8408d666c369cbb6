//! Having the players learn the rule sets, once for each study.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc::{self, Sender};
use std::thread;

use anyhow::Result;
use rayon::prelude::*;
use rulesmith_engine::{Lesson, Player};
use rulesmith_reports::Stage;
use rulesmith_rules::Rules;

use crate::interrupt;
use crate::plan::{Course, Definition};
use crate::progress::Progress;
use crate::store::Store;

/// By the identity of their course.
pub type Players = BTreeMap<String, Class>;

/// The players of one course.
pub struct Class {
    /// The player after the stages that they share.
    pub shared: Player,
    /// Empty if they have had no lessons of their own.
    pub own: Vec<Player>,
}

/// A course, as far as the study has taught its shared stages.
struct Pupil {
    course: Course,
    rules: Rules,
    stages: Vec<Stage>,
    player: Player,
}

/// A player for the study to keep: its key, its file, and the record of its stage if that was shared.
type Learned = (String, String, Option<Stage>);

/// The players that `samples` need: from the store, or else learned now from `beginner`, and stored after each stage.
/// Gives `None` after Ctrl-C.
pub fn learn<'a>(
    samples: impl Iterator<Item = &'a Definition>,
    beginner: &Player,
    store: &mut Store,
) -> Result<Option<Players>> {
    let courses = BTreeSet::from_iter(samples.flat_map(|definition| [0, 1].map(|side| definition.course(side))));
    let pupils = courses.into_iter().map(|course| Pupil::new(course, beginner, store)).collect::<Result<Vec<_>>>()?;
    let progress = Progress::up_to("learning", pupils.iter().map(Pupil::most_games_left).sum());
    let finished = saving(store, pupils, |pupil, learned| pupil.take_stages(beginner, &progress, learned))?;
    drop(progress);
    finished.map_or(Ok(None), |pupils| take_last_lessons(&pupils, beginner, store))
}

fn take_last_lessons(pupils: &[Pupil], beginner: &Player, store: &mut Store) -> Result<Option<Players>> {
    let (mut players, mut lessons) = (Players::new(), Vec::new());
    for pupil in pupils {
        let shared_games = pupil.course.shared_games(&pupil.stages);
        let shared = shared_games.map_or(beginner, |_| &pupil.player).clone();
        for (key, lesson) in shared_games.into_iter().flat_map(|games| pupil.course.last_lessons(games)) {
            lessons.push((pupil, store.player(&key, &shared)?, key, lesson));
        }
        players.insert(pupil.course.id(), Class { shared, own: Vec::new() });
    }

    let games = lessons.iter().filter(|(_, kept, ..)| kept.is_none()).map(|(.., lesson)| lesson.games).sum();
    let progress = Progress::new("learning", games);
    let taught =
        saving(store, lessons, |(pupil, kept, key, lesson): (&Pupil, Option<Player>, String, Lesson), learned| {
            let teach = || {
                let taught = lesson.teach_from(
                    &pupil.player,
                    &pupil.rules,
                    pupil.course.start(&pupil.rules).as_ref(),
                    || carries_on(&progress),
                )?;
                learned.send((key, taught.player.to_text_after(&pupil.player), None)).ok().map(|()| taught.player)
            };
            Some((pupil.course.id(), kept.or_else(teach)?))
        })?;
    let Some(taught) = taught else { return Ok(None) };
    for (course, player) in taught {
        players.get_mut(&course).expect("each course has a class").own.push(player);
    }
    Ok(Some(players))
}

/// Does the `jobs` on all threads, and saves what they send as it comes. Gives `None` if one of them does.
fn saving<J: Send, T: Send>(
    store: &mut Store,
    jobs: Vec<J>,
    work: impl Fn(J, &Sender<Learned>) -> Option<T> + Sync + Send,
) -> Result<Option<Vec<T>>> {
    let (sender, learned) = mpsc::channel();
    thread::scope(|scope| {
        let teacher = scope.spawn(move || jobs.into_par_iter().map(|job| work(job, &sender)).collect());
        let saved = learned.into_iter().try_for_each(|(key, file, stage)| store.save_player(&key, &file, stage));
        saved.inspect_err(|_| interrupt::abandon_games())?;
        Ok(teacher.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

fn carries_on(progress: &Progress) -> bool {
    progress.count_game();
    !interrupt::is_requested()
}

impl Pupil {
    fn new(course: Course, beginner: &Player, store: &Store) -> Result<Self> {
        let (rules, stages) = (course.compile_rules()?, store.stages(&course)?);
        let player = match stages.last() {
            Some(stage) => store
                .player(&course.stage_key(stage.games), beginner)?
                .ok_or_else(|| store.damaged("a learned player is missing"))?,
            None => beginner.clone(),
        };
        Ok(Self { course, rules, stages, player })
    }

    fn most_games_left(&self) -> u64 {
        self.course.most_games_left(&self.stages)
    }

    fn take_stages(mut self, beginner: &Player, progress: &Progress, learned: &Sender<Learned>) -> Option<Self> {
        while let Some((games, lesson)) = self.course.next_stage(&self.stages) {
            let (foreseen, players) = (self.most_games_left(), [beginner, &self.player]);
            let (stage, player) =
                self.course.take_stage(&self.rules, &self.stages, players, || carries_on(progress))?;
            learned.send((self.course.stage_key(games), player.to_text_after(beginner), Some(stage))).ok()?;
            self.stages.push(stage);
            self.player = player;
            let played = lesson.games + stage.exam.iter().sum::<u64>();
            progress.forgo(foreseen - played - self.most_games_left());
        }
        Some(self)
    }
}
