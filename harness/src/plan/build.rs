//! From a command's entrants and options to its plan. All input is checked here, before any game is played.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rulesmith_reports::Experiment;
use rulesmith_rules::{RuleSet, Rules};
use rulesmith_samples::{Leg, OutsideEngine};

use super::entrant::Entrant;
use super::options::reproducing_command;
use super::{Definition, Pairing, Plan, Planned, Seat, StudyOptions, baseline, identity};
use crate::book::{Book, BookFile};
use crate::exit::{bad_input, refuse};
use crate::input;
use crate::outside::{self, Engine, Recipe};
use crate::runner::Cast;

pub const MAX_SAMPLES: usize = 10_000;

pub struct Planner<'a> {
    pub(super) options: &'a StudyOptions,
    pub(super) cast: Cast,
    openings: Option<BookFile>,
    pub(super) plan: Plan,
    pub(super) sets: BTreeMap<String, RuleSet>,
    /// The identity of the book that the opening file gives under each game's rules.
    book_ids: BTreeMap<String, String>,
    added: BTreeSet<([String; 2], Definition)>,
}

impl<'a> Planner<'a> {
    pub fn new(options: &'a StudyOptions) -> Result<Self> {
        let plan = Plan {
            version: env!("CARGO_PKG_VERSION").into(),
            command: reproducing_command(),
            seed: options.seed,
            baseline: None,
            rules: BTreeMap::new(),
            samples: Vec::new(),
            pairings: Vec::new(),
            shards: options.shards().unwrap_or(1),
            symptoms: Default::default(),
            is_round: false,
            takes_all: false,
        };
        Ok(Self {
            options,
            cast: Cast { player: options.player.load()?, engines: options.engines.recipes()?, books: BTreeMap::new() },
            openings: options.openings.as_deref().map(BookFile::read).transpose()?,
            plan,
            sets: BTreeMap::new(),
            book_ids: BTreeMap::new(),
            added: BTreeSet::new(),
        })
    }

    /// Self-play of each entrant at each of its strengths, with the baseline first at every strength that occurs.
    pub fn self_play(mut self, entrants: &[String], baseline: Option<&str>, games: u64) -> Result<(Plan, Cast)> {
        let entrants = entrants.iter().map(|text| Entrant::parse(text)).collect::<Result<Vec<_>>>()?;
        let baseline = baseline::choose(baseline, &entrants)?;
        let mut varied = Vec::new();
        for entrant in entrants {
            varied.extend(entrant.vary(&self.options.vary)?);
        }
        let mut field = Vec::new();
        for &nodes in &self.options.nodes {
            for entrant in &varied {
                let mut control = entrant.clone();
                if let Some(baseline) = &baseline {
                    (control.rules, control.variation) = (baseline.clone(), None);
                }
                for entrant in [&control, entrant] {
                    let sample = self.sample(Experiment::SelfPlay, [entrant; 2], nodes, games)?;
                    if !self.has(&sample) {
                        self.add(sample)?;
                        field.push((entrant.clone(), nodes));
                    }
                }
            }
        }
        self.explain(&field)?;
        self.plan.baseline = baseline.map(|baseline| baseline.name);
        self.finish()
    }

    /// A round robin in colour-swapped pairs. Only the first entrant is varied, and its variations do not meet.
    pub fn round_robin(mut self, entrants: &[String], games: u64, sprt: Option<[f64; 2]>) -> Result<(Plan, Cast)> {
        let entrants = entrants.iter().map(|text| Entrant::parse(text)).collect::<Result<Vec<_>>>()?;
        let (firsts, others) = (entrants[0].clone().vary(&self.options.vary)?, &entrants[1..]);
        let mut meetings =
            Vec::from_iter(firsts.iter().flat_map(|first| others.iter().map(move |second| [first, second])));
        for (index, first) in others.iter().enumerate() {
            meetings.extend(others[index + 1..].iter().map(|second| [first, second]));
        }
        for &nodes in &self.options.nodes {
            for &[first, second] in &meetings {
                let legs = self.legs(Experiment::Match, [first, second], nodes, games.div_ceil(2))?;
                self.pair(legs, sprt)?;
            }
        }
        self.yardsticks(&meetings)?;
        let at = |&nodes: &u64| firsts.iter().chain(others).map(move |entrant| (entrant.clone(), nodes));
        self.explain(&Vec::from_iter(self.options.nodes.iter().flat_map(at)))?;
        self.finish()
    }

    /// The samples in which the first entrant has White and has Black.
    pub(super) fn legs(
        &mut self,
        experiment: Experiment,
        [first, second]: [&Entrant; 2],
        nodes: u64,
        pairs: u64,
    ) -> Result<[Planned; 2]> {
        Ok([
            self.sample(experiment, [first, second], nodes, pairs)?,
            self.sample(experiment, [second, first], nodes, pairs)?,
        ])
    }

    pub(super) fn pair(&mut self, mut legs: [Planned; 2], sprt: Option<[f64; 2]>) -> Result<()> {
        // Which leg of a match leads does not depend on the order of the entrants, so `match a b` and `match b a` share
        // games.
        let leader = usize::from(legs[0].experiment == Experiment::Match && legs[1].definition < legs[0].definition);
        legs[leader].definition.leg = Some(Leg::First);
        legs[1 - leader].definition.leg = Some(Leg::ReturnOf(legs[leader].definition.id()));
        if !self.has(&legs[0]) {
            let index = self.plan.samples.len();
            self.plan.pairings.push(Pairing { samples: [index, index + 1], sprt });
            legs.into_iter().try_for_each(|leg| self.add(leg))?;
        }
        Ok(())
    }

    pub(super) fn sample(
        &mut self,
        experiment: Experiment,
        sides: [&Entrant; 2],
        nodes: u64,
        games: u64,
    ) -> Result<Planned> {
        sides.iter().try_for_each(|entrant| self.name(&entrant.rules))?;
        let rules = input::mixed_rules(&sides[0].rules, &sides[1].rules)?;
        let start = input::position(&rules, self.options.fen.as_deref())?;
        input::playable(&start)?;
        let book = self.book(&rules)?;
        let seats = [self.seat(sides[0], nodes, rules.set())?, self.seat(sides[1], nodes, rules.set())?];
        let learns = seats.iter().any(|seat| seat.engine.is_none());
        let definition = Definition {
            rules: rules.set().to_line(),
            engine_version: rulesmith_engine::VERSION,
            player: self.cast.player.fingerprint(),
            learn: if learns { self.options.learn.unwrap_or(self.options.learn_budget) } else { 0 },
            seats,
            fen: self.options.fen.as_ref().map(|_| start.fen()),
            opening_plies: self.options.opening_plies as u32,
            seed: self.options.seed,
            leg: None,
            book,
            twist: None,
            settles: learns && self.options.learn.is_none(),
            borrowed: None,
        };
        let variation = sides.iter().find_map(|entrant| entrant.variation.clone());
        let names = sides.map(|entrant| entrant.rules.name.clone());
        Ok(Planned { experiment, names, games, definition, variation, circumstances: None })
    }

    /// Checks the opening file under `rules`, and gives the identity of its positions.
    fn book(&mut self, rules: &Rules) -> Result<Option<String>> {
        let (Some(file), line) = (&self.openings, rules.set().to_line()) else { return Ok(None) };
        if !self.book_ids.contains_key(&line) {
            let fens = file.positions(rules)?;
            let id = identity(&fens);
            self.cast.books.entry(id.clone()).or_insert_with(|| Book::new(fens, self.options.seed));
            self.book_ids.insert(line.clone(), id);
        }
        Ok(self.book_ids.get(&line).cloned())
    }

    /// An outside engine is started once here, to learn its name and that it plays these rules.
    fn seat(&self, entrant: &Entrant, nodes: u64, rules: &RuleSet) -> Result<Seat> {
        let identify = |name: &String| -> Result<OutsideEngine> {
            let recipe = &self.cast.engines[outside::find(&self.cast.engines, name)?];
            let mut engine = Engine::start_or_refuse(recipe, rules)?;
            let is_fit = engine.check_rules(&Rules::new(rules).map_err(bad_input)?);
            is_fit.map_err(|fault| bad_input(format!("the engine `{name}` {fault}")))?;
            Ok(OutsideEngine { name: name.clone(), id: engine.id.clone(), options: recipe.options.clone() })
        };
        Ok(Seat { nodes: entrant.nodes.unwrap_or(nodes), engine: entrant.engine.as_ref().map(identify).transpose()? })
    }

    fn name(&mut self, set: &RuleSet) -> Result<()> {
        if !self.sets.entry(set.name.clone()).or_insert_with(|| set.clone()).same_rules(set) {
            refuse!("two different rule sets are called `{}`; give each its own `name`", set.name);
        }
        Ok(())
    }

    fn has(&self, sample: &Planned) -> bool {
        self.added.contains(&(sample.names.clone(), sample.definition.clone()))
    }

    fn add(&mut self, sample: Planned) -> Result<()> {
        if self.plan.samples.len() == MAX_SAMPLES {
            refuse!("a study may have at most {MAX_SAMPLES} samples; use fewer entrants, strengths or values");
        }
        self.added.insert((sample.names.clone(), sample.definition.clone()));
        self.plan.samples.push(sample);
        Ok(())
    }

    fn finish(mut self) -> Result<(Plan, Cast)> {
        let seats = Vec::from_iter(self.plan.samples.iter().flat_map(|sample| &sample.definition.seats));
        let is_seated =
            |name: &String| seats.iter().any(|seat| seat.engine.as_ref().is_some_and(|engine| engine.name == *name));
        if let Some(Recipe { name, .. }) = self.cast.engines.iter().find(|recipe| !is_seated(&recipe.name)) {
            refuse!("no entrant uses the engine `{name}`; write one such as chess@{name}:1000");
        }
        self.plan.rules = self.sets.into_iter().map(|(name, set)| (name, set.to_toml())).collect();
        Ok((self.plan, self.cast))
    }
}
