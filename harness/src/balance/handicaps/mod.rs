//! The candidates of a search without `--vary`: the designer's rules with one simple handicap after another.

mod protected;
mod range;
mod steps;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use anyhow::Result;
use rulesmith_rules::general::{BitBoard, Setup};
use rulesmith_rules::{Color, RuleSet, Rules};

use self::protected::Protected;
use super::arena::Change;
use crate::input;
use crate::plan::Entrant;

pub struct Handicaps {
    base: Entrant,
    rules: Rules,
    protected: Protected,
    /// Whether games begin from the FEN in `start`, so that it can be changed.
    may_change_start: bool,
    /// By the number of their candidate.
    recipes: Vec<Recipe>,
    /// The line of each of their rule sets.
    seen: BTreeSet<String>,
}

/// Handicaps, as changes to the designer's rules.
#[derive(Clone)]
struct Recipe {
    start: Setup,
    /// The squares of the start that they have changed.
    touched: BitBoard,
    /// Keys other than `start`, with their values.
    keys: Vec<(String, String)>,
    words: Vec<String>,
    change: Change,
}

impl Handicaps {
    /// `base` is candidate 0. `has_usual_start` is false if an option overrides its start.
    pub fn new(base: &Entrant, has_usual_start: bool) -> Result<Self> {
        base.check_rereadable()?;
        let rules = Rules::new(&base.rules)?;
        let (start, touched) = (rules.start().general().setup(), BitBoard::default());
        Ok(Self {
            base: base.clone(),
            protected: Protected::of(&rules),
            may_change_start: has_usual_start && !rules.is_chess960(),
            recipes: vec![Recipe { start, touched, keys: Vec::new(), words: Vec::new(), change: Change::default() }],
            seen: BTreeSet::from([base.rules.to_line()]),
            rules,
        })
    }

    /// The new rule sets that are `parent` with one more handicap for `side`, each with all its handicaps in words.
    pub fn children(&mut self, parent: usize, side: Color) -> Vec<(Entrant, String, Change)> {
        let mut children = Vec::new();
        for recipe in self.steps(&self.recipes[parent], side) {
            if let Some(entrant) = self.entrant(&recipe).filter(|entrant| self.seen.insert(entrant.rules.to_line())) {
                children.push((entrant, recipe.words.join("; "), recipe.change));
                self.recipes.push(recipe);
            }
        }
        children
    }

    /// `None` if the rules refuse these handicaps, or leave no game to play.
    fn entrant(&self, recipe: &Recipe) -> Option<Entrant> {
        let mut keys = recipe.keys.clone();
        if recipe.start != self.recipes[0].start {
            let start = self.rules.general().position(&recipe.start).ok().filter(|start| !start.in_check())?;
            keys.insert(0, ("start".into(), format!("\"{}\"", start.fen())));
        }
        let text = self.base.text_with(&keys);
        let mut rules = RuleSet::load(&text).ok()?;
        input::playable(&Rules::new(&rules).ok()?.start()).ok()?;
        rules.name = format!("{} ({})", self.base.rules.name, recipe.words.join("; "));
        Some(Entrant { text, rules, ..self.base.clone() })
    }
}

impl Recipe {
    /// With one more handicap, which `make` makes.
    fn and(&self, words: String, make: impl FnOnce(&mut Self)) -> Self {
        let mut next = self.clone();
        next.words.push(words);
        next.change.handicaps += 1;
        make(&mut next);
        next
    }
}
