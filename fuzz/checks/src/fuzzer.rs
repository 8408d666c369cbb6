//! Fuzzing without libFuzzer: seeded cases on all cores, held to the invariants and scanned for oddities.

use std::collections::BTreeMap;

use arbitrary::Unstructured;
use rayon::prelude::*;
use rulesmith_rules::{Example, Game, Position, Rules, Tag, Tags};

use crate::case::{Case, MOST_MOVES, is_affordable, positions, sample};
use crate::generate::{self, seeded};
use crate::invariants::{self, Invariant};
use crate::oddities::{
    NearMisses, Oddities, Probe, Smallest, forced_line, forced_win, idle_keys, idle_sentences, is_of_sentence,
};
use crate::violation::Violation;
use crate::{Subject, example, panics};

/// Looking for oddities is far cheaper than the invariants, so each case brings this many more setups for that alone.
const SETUPS_PER_CASE: u64 = 24;
/// Looking for moves that a condition forbids is dearer, so only this many of those setups get it.
const NEAR_MISS_SETUPS_PER_CASE: u64 = 12;
/// The searches for idle keys and forced wins grow with the cases, up to this many of them.
const CASES_FOR_FULL_EFFORT: u64 = 4000;
const IDLE_KEY_SETUPS_PER_CASE: u64 = 25;
const FORCED_WIN_NODES_PER_CASE: u64 = 1000;
const QUICK_CASES: u64 = 400;
/// Under sentences or wide rules a quick fuzz also stops once its positions have had this many moves, or a few have had
/// too many to check. It asks after each batch.
const QUICK_MOVES: u64 = 60_000;
const QUICK_BATCH: u64 = 8;

/// Checks the invariants for one rule set and collects its edge cases, or checks them for random rule sets.
///
/// A case is a generated position and a game from it. What is found depends only on the seed and the number of cases.
pub struct Fuzzer<'a> {
    /// `None` for random rule sets.
    oddities: Option<Oddities>,
    invariants: Vec<&'a dyn Invariant>,
    seed: u64,
    tally: Tally<'a>,
}

/// What a [`Fuzzer`] has found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Findings {
    /// The cases tried.
    pub cases: u64,
    /// The positions that were held to the invariants.
    pub positions: u64,
    /// For each tag that the rules have, how many of those positions had a move with it. Of random rule sets, only
    /// the keys' tags are counted.
    pub tags: BTreeMap<Tag, u64>,
    /// One shrunk example for each broken invariant, with the invariant's name as its kind.
    pub violations: Vec<Example>,
    /// One shrunk example for each cause of an oddity. Empty if an invariant is broken, since they would rest on it.
    pub edge_cases: Vec<Example>,
}

#[derive(Default)]
struct Tally<'a> {
    cases: u64,
    positions: u64,
    /// The legal moves of those positions.
    moves: u64,
    /// The cases that came to a position with too many moves to check, and the first such position.
    skipped: u64,
    crowded: Option<Example>,
    tags: BTreeMap<Tag, u64>,
    /// The first for each invariant.
    violations: BTreeMap<&'static str, Violation<'a>>,
    smallest: Smallest<<Oddities as Probe>::Kind>,
    near_misses: Smallest<<NearMisses<'a> as Probe>::Kind>,
}

/// A short, fixed amount of fuzzing, for a rule set that is about to be played. It takes about half a second.
pub fn quick_fuzz(rules: &Rules) -> Findings {
    let mut fuzzer = Fuzzer::new(Some(rules), 1);
    let batch = if rules.set().has_sentences() || !rules.is_narrow() { QUICK_BATCH } else { QUICK_CASES };
    while fuzzer.tally.cases < QUICK_CASES && fuzzer.tally.moves < QUICK_MOVES && fuzzer.tally.skipped < QUICK_BATCH / 2
    {
        fuzzer.run(batch);
    }
    fuzzer.findings()
}

/// A forced win from `start`, played out against the longest defence, if the search of [`quick_fuzz`] proves one.
pub fn quick_forced_win<'r>(start: &Position<'r>) -> Option<Game<'r>> {
    forced_line(start, QUICK_CASES * FORCED_WIN_NODES_PER_CASE)
}

impl<'a> Fuzzer<'a> {
    /// A fuzzer of `rules`, or else of a new random rule set in each case. One in eight has a random board, kinds
    /// and hands, and one in three of the others has sentences.
    pub fn new(rules: Option<&Rules>, seed: u64) -> Self {
        let mut invariants = invariants::OWN.to_vec();
        // Given rules are only ever played in one layout.
        invariants.extend(rules.is_none().then_some(&invariants::Layouts as &dyn Invariant));
        Self { oddities: rules.map(Oddities::new), invariants, seed, tally: Tally::default() }
    }

    /// Also checks an invariant that needs something from outside this crate, such as a [search](invariants::Search).
    pub fn with(mut self, invariant: &'a dyn Invariant) -> Self {
        self.invariants.push(invariant);
        self
    }

    /// Tries `count` more cases on rayon's threads.
    pub fn run(&mut self, count: u64) {
        let numbers = (self.tally.cases..self.tally.cases + count).into_par_iter();
        let try_case = |mut tally, number| {
            seeded(self.seed, number, |u| self.try_case(u, number, &mut tally));
            tally
        };
        let parts: Vec<Tally<'a>> = numbers.fold(Tally::default, try_case).collect();
        parts.into_iter().for_each(|part| self.tally.merge(part));
    }

    /// Whether an invariant has been broken, after which more cases add little.
    pub fn has_violation(&self) -> bool {
        !self.tally.violations.is_empty()
    }

    /// Shrinks and describes what has been found so far.
    pub fn findings(&self) -> Findings {
        let Tally { cases, positions, ref tags, .. } = self.tally;
        let mut findings = Findings { cases, positions, tags: tags.clone(), ..Findings::default() };
        let shrink = if self.oddities.is_some() { Violation::with_smallest_case } else { Violation::with_fewest_keys };
        findings.violations =
            self.tally.violations.values().map(|violation| shrink(violation.clone()).example()).collect();

        if let Some(oddities) = self.oddities.as_ref().filter(|_| !self.has_violation()) {
            let subject = &oddities.contrast.subjects[0];
            let (rules, effort) = (&subject.rules, cases.min(CASES_FOR_FULL_EFFORT));
            findings.edge_cases.extend(self.tally.crowded.clone());
            // Where most positions go unchecked, finding nothing in them would say nothing.
            if 2 * self.tally.skipped > cases {
                return findings;
            }
            let (win, others) = rayon::join(
                || forced_win(rules, effort * FORCED_WIN_NODES_PER_CASE),
                || {
                    [
                        idle_keys(rules, self.seed, effort * IDLE_KEY_SETUPS_PER_CASE),
                        idle_sentences(subject, self.seed, effort * IDLE_KEY_SETUPS_PER_CASE),
                        self.tally.smallest.examples(oddities),
                        by_title(self.tally.near_misses.examples(&NearMisses(oddities))),
                    ]
                },
            );
            findings.edge_cases.extend(win.into_iter().chain(others.into_iter().flatten()));
        }
        findings
    }

    fn try_case(&self, u: &mut Unstructured<'_>, number: u64, tally: &mut Tally<'a>) {
        let random;
        let subject = match &self.oddities {
            Some(oddities) => &oddities.contrast.subjects[0],
            None => {
                random = match (number % 8, number % 3) {
                    (7, _) => Subject::with_random_board(u),
                    (_, 2) => Subject::with_random_sentences(u),
                    _ => Subject::with_random_keys(u),
                };
                &random
            }
        };
        tally.cases += 1;
        if number == 0 || self.oddities.is_none() {
            tally.hold(&self.invariants, subject, None);
        }
        let case = generate::case(u, subject);
        // If the rules panic here, they do so for the invariants too.
        let crowded = panics::catch(|| crowded(subject, &case)).ok().flatten();
        if let Some(example) = crowded {
            tally.skipped += 1;
            tally.crowded.get_or_insert(example);
            return;
        }
        if !tally.hold(&self.invariants, subject, Some(&case)) {
            return;
        }
        tally.count(&subject.rules, &case, self.oddities.is_some());
        if let Some(oddities) = &self.oddities {
            // The invariants have not seen these setups. A panic that they cannot explain is a bug in this crate.
            for index in 0..SETUPS_PER_CASE {
                let setup = oddities.contrast.generate(u);
                let scan = || {
                    tally.smallest.scan(oddities, &setup);
                    if index < NEAR_MISS_SETUPS_PER_CASE {
                        tally.near_misses.scan(&NearMisses(oddities), &setup);
                    }
                };
                if let Err(message) = panics::catch(scan) {
                    let own = oddities.contrast.setup_for(0, &setup).map(|setup| Case::at(setup.into_owned()));
                    assert!(!tally.hold(&self.invariants, subject, own.as_ref()), "{message}");
                }
            }
        }
    }
}

fn by_title(mut examples: Vec<Example>) -> Vec<Example> {
    examples.sort_by(|first, second| first.kind.cmp(&second.kind));
    examples
}

/// The position that a case ends in, if it has too many moves to check.
fn crowded(subject: &Subject, case: &Case) -> Option<Example> {
    let game = subject.rules.set().has_sentences().then(|| case.game(&subject.rules))??;
    let position = Some(game.position()).filter(|position| !is_affordable(position))?;
    let mut example = example::at(position, None);
    example.kind = "A position with too many moves to check".into();
    example.caption = match position.check_limits() {
        Ok(()) => {
            format!("It has {} legal moves, and a position with over {MOST_MOVES} is skipped.", position.count_moves())
        }
        Err(error) => format!("A game cannot go on from it, since {error}."),
    };
    Some(example)
}

impl<'a> Tally<'a> {
    /// Holds a case to the invariants, or without one the rule set, and says whether they all held.
    fn hold(&mut self, invariants: &[&'a dyn Invariant], subject: &Subject, case: Option<&Case>) -> bool {
        let broken: Vec<_> =
            invariants.iter().filter_map(|&invariant| Violation::find(invariant, subject, case)).collect();
        let all_held = broken.is_empty();
        broken.into_iter().for_each(|violation| self.note(violation));
        all_held
    }

    fn note(&mut self, violation: Violation<'a>) {
        self.violations.entry(violation.invariant.name()).or_insert(violation);
    }

    /// A sentence's tag means nothing under other rules, so it counts only if all cases have the same.
    fn count(&mut self, rules: &Rules, case: &Case, has_same_rules: bool) {
        let counted: Tags = rules.tags().iter().filter(|&tag| has_same_rules || !is_of_sentence(rules, tag)).collect();
        for position in case.game(rules).iter().flat_map(positions) {
            let moves = position.legal_moves();
            self.moves += moves.len() as u64;
            let offered =
                sample(&position, &moves).into_iter().flat_map(|mv| position.tags(mv).iter()).collect::<Tags>();
            self.positions += 1;
            counted.iter().for_each(|tag| *self.tags.entry(tag).or_default() += u64::from(offered.contains(tag)));
        }
    }

    /// Adds the tally of later cases.
    fn merge(&mut self, later: Self) {
        self.cases += later.cases;
        self.positions += later.positions;
        self.moves += later.moves;
        self.skipped += later.skipped;
        self.crowded = self.crowded.take().or(later.crowded);
        later.tags.into_iter().for_each(|(tag, count)| *self.tags.entry(tag).or_default() += count);
        later.violations.into_values().for_each(|violation| self.note(violation));
        self.smallest.merge(later.smallest);
        self.near_misses.merge(later.near_misses);
    }
}
