//! From a command's entrants and options to its plan. All input is checked here, before any game is played.

use std::collections::BTreeMap;

use anyhow::Result;
use rulesmith_engine::Player;
use rulesmith_rules::RuleSet;

use super::definition::{Leg, OutsideEngine};
use super::entrant::Entrant;
use super::options::reproducing_command;
use super::{Definition, Experiment, Pairing, Plan, Planned, Seat, StudyOptions};
use crate::exit::refuse;
use crate::input;
use crate::outside::{self, Engine, Recipe};
use crate::runner::Cast;

const MAX_SAMPLES: usize = 10_000;

pub struct Planner<'a> {
    options: &'a StudyOptions,
    player: Player,
    engines: Vec<Recipe>,
    plan: Plan,
    sets: BTreeMap<String, RuleSet>,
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
        };
        Ok(Self {
            options,
            player: options.player.load()?,
            engines: options.engines.recipes()?,
            plan,
            sets: BTreeMap::new(),
        })
    }

    /// Self-play of each entrant at each of its strengths, with the baseline first at every strength that occurs.
    pub fn self_play(mut self, entrants: &[String], baseline: Option<&str>, games: u64) -> Result<(Plan, Cast)> {
        let baseline = baseline.map(input::rule_set).transpose()?;
        let mut varied = Vec::new();
        for text in entrants {
            varied.extend(Entrant::parse(text)?.vary(&self.options.vary)?);
        }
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
                    }
                }
            }
        }
        self.plan.baseline = baseline.map(|baseline| baseline.name);
        self.finish()
    }

    /// A round robin in colour-swapped pairs. Only the first entrant is varied, and its variations do not meet.
    pub fn round_robin(mut self, entrants: &[String], games: u64, sprt: Option<[f64; 2]>) -> Result<(Plan, Cast)> {
        let entrants = entrants.iter().map(|text| Entrant::parse(text)).collect::<Result<Vec<_>>>()?;
        for &nodes in &self.options.nodes {
            for (index, entrant) in entrants.iter().enumerate() {
                for first in entrant.clone().vary(if index == 0 { &self.options.vary } else { &[] })? {
                    for second in &entrants[index + 1..] {
                        self.pair([&first, second], nodes, games.div_ceil(2), sprt)?;
                    }
                }
            }
        }
        self.finish()
    }

    fn pair(&mut self, [first, second]: [&Entrant; 2], nodes: u64, pairs: u64, sprt: Option<[f64; 2]>) -> Result<()> {
        let mut legs = [
            self.sample(Experiment::Match, [first, second], nodes, pairs)?,
            self.sample(Experiment::Match, [second, first], nodes, pairs)?,
        ];
        // Which leg leads does not depend on the order of the entrants, so `match a b` and `match b a` share games.
        let leader = usize::from(legs[1].definition < legs[0].definition);
        legs[leader].definition.leg = Some(Leg::First);
        legs[1 - leader].definition.leg = Some(Leg::ReturnOf(legs[leader].definition.id()));
        if !self.has(&legs[0]) {
            let index = self.plan.samples.len();
            self.plan.pairings.push(Pairing { samples: [index, index + 1], sprt });
            legs.into_iter().try_for_each(|leg| self.add(leg))?;
        }
        Ok(())
    }

    fn sample(&mut self, experiment: Experiment, sides: [&Entrant; 2], nodes: u64, games: u64) -> Result<Planned> {
        sides.iter().try_for_each(|entrant| self.name(&entrant.rules))?;
        let rules = input::mixed_rules(&sides[0].rules, &sides[1].rules)?;
        let start = input::position(&rules, self.options.fen.as_deref())?;
        input::playable(&start)?;
        let seats = [self.seat(sides[0], nodes, rules.set())?, self.seat(sides[1], nodes, rules.set())?];
        let definition = Definition {
            rules: rules.set().to_line(),
            engine_version: rulesmith_engine::VERSION,
            player: self.player.fingerprint(),
            learn: if seats.iter().all(|seat| seat.engine.is_some()) { 0 } else { self.options.learn },
            seats,
            fen: self.options.fen.as_ref().map(|_| start.fen()),
            opening_plies: self.options.opening_plies as u32,
            seed: self.options.seed,
            leg: None,
        };
        let variation = sides.iter().find_map(|entrant| entrant.variation.clone());
        Ok(Planned { experiment, names: sides.map(|entrant| entrant.rules.name.clone()), games, definition, variation })
    }

    /// An outside engine is started once here, to learn its name and that it can be told the rules.
    fn seat(&self, entrant: &Entrant, nodes: u64, rules: &RuleSet) -> Result<Seat> {
        let identify = |name: &String| -> Result<OutsideEngine> {
            let recipe = &self.engines[outside::find(&self.engines, name)?];
            let id = Engine::start_or_refuse(recipe, rules)?.id;
            Ok(OutsideEngine { name: name.clone(), id, options: recipe.options.clone() })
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
        self.plan.samples.iter().any(|known| (&known.names, &known.definition) == (&sample.names, &sample.definition))
    }

    fn add(&mut self, sample: Planned) -> Result<()> {
        if self.plan.samples.len() == MAX_SAMPLES {
            refuse!("a study may have at most {MAX_SAMPLES} samples; use fewer entrants, strengths or values");
        }
        self.plan.samples.push(sample);
        Ok(())
    }

    fn finish(mut self) -> Result<(Plan, Cast)> {
        let seats = Vec::from_iter(self.plan.samples.iter().flat_map(|sample| &sample.definition.seats));
        let is_seated =
            |name: &String| seats.iter().any(|seat| seat.engine.as_ref().is_some_and(|engine| engine.name == *name));
        if let Some(Recipe { name, .. }) = self.engines.iter().find(|recipe| !is_seated(&recipe.name)) {
            refuse!("no entrant uses the engine `{name}`; write one such as chess@{name}:1000");
        }
        self.plan.rules = self.sets.into_iter().map(|(name, set)| (name, set.to_toml())).collect();
        Ok((self.plan, Cast { player: self.player, engines: self.engines }))
    }
}
