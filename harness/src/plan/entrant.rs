//! Entrants: `RULES`, `RULES@NODES` or `RULES@ENGINE:NODES`, and the sweeps that multiply them.

use std::path::Path;

use anyhow::Result;
use rulesmith_reports::Variation;
use rulesmith_rules::RuleSet;

use super::sweep;
use crate::exit::{bad_input, refuse};
use crate::input::{self, MAX_NODES};

#[derive(Clone)]
pub struct Entrant {
    /// The rules as they were typed.
    pub text: String,
    pub rules: RuleSet,
    /// The name of an outside engine.
    pub engine: Option<String>,
    /// `None` takes each of `--nodes`.
    pub nodes: Option<u64>,
    pub variation: Option<Variation>,
}

impl Entrant {
    pub fn parse(text: &str) -> Result<Self> {
        // An `@` may also belong to a file's name or to a quoted value.
        let is_file = |part: &str| {
            let before_section = part.rsplit_once(':').map(|(file, _)| file).filter(|file| file.ends_with(".ini"));
            Path::new(before_section.unwrap_or(part)).is_file()
        };
        let mut last_parts = text.match_indices('+').map(|(plus, _)| &text[plus + 1..]).chain([text]);
        let is_rules = last_parts.any(is_file) || text.ends_with(['"', '\'']);
        let (rules, strength) = match text.rsplit_once('@') {
            Some((rules, strength)) if !is_rules && !strength.contains(['+', '/', '\\']) => (rules, Some(strength)),
            _ => (text, None),
        };
        let (engine, nodes) = match strength.map(|strength| (strength, strength.split_once(':'))) {
            None => (None, None),
            Some((_, Some((engine, nodes)))) => (Some(engine), Some(nodes)),
            Some((engine, None)) if engine.starts_with(char::is_alphabetic) => (Some(engine), None),
            Some((nodes, None)) => (None, Some(nodes)),
        };
        let refused = |help| bad_input(format!("the nodes of the entrant {text:?} are refused: {help}"));
        let nodes = nodes.map(input::between(1, MAX_NODES)).transpose().map_err(refused)?;
        Ok(Self {
            text: rules.into(),
            rules: input::rule_set(rules)?,
            engine: engine.map(Into::into),
            nodes,
            variation: None,
        })
    }

    /// One entrant for each combination of the values in `sweeps`, which are `KEY=V,V…`.
    pub fn vary(self, sweeps: &[String]) -> Result<Vec<Self>> {
        if sweeps.is_empty() {
            return Ok(vec![self]);
        }
        self.check_rereadable()?;
        let at = |values: Vec<(String, String)>| {
            let text = self.text_with(&values);
            let variation = Some(Variation { of: self.rules.name.clone(), values });
            Ok(Self { rules: input::rule_set(&text)?, text, variation, ..self.clone() })
        };
        sweep::points(sweeps)?.into_iter().map(at).collect()
    }

    /// Its text with more keys, each with its value.
    pub fn text_with(&self, keys: &[(String, String)]) -> String {
        keys.iter().fold(self.text.clone(), |text, (key, value)| format!("{text}+{key}={value}"))
    }

    /// Keys are laid over its text, and a pipe that is read again gives the rules of chess.
    pub fn check_rereadable(&self) -> Result<()> {
        if !input::rule_set(&self.text)?.same_rules(&self.rules) {
            refuse!("`{}` gives other rules when it is read again, as a pipe does; save it as a file", self.text);
        }
        Ok(())
    }
}
