//! Entrants: `RULES`, `RULES@NODES` or `RULES@ENGINE:NODES`, and the sweeps that multiply them.

use std::path::Path;

use anyhow::Result;
use rulesmith_reports::Variation;
use rulesmith_rules::RuleSet;

use crate::exit::{bad_input, refuse};
use crate::input::{self, MAX_NODES};

const MAX_SWEEP: usize = 1000;

#[derive(Clone)]
pub struct Entrant {
    /// The rules as they were typed.
    text: String,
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
        let mut points = vec![Vec::<(String, String)>::new()];
        for sweep in sweeps {
            let Some((key, values)) = sweep.split_once('=').map(|(key, values)| (key.trim(), split_values(values)))
            else {
                refuse!("--vary {sweep:?} is not KEY=V,V…, such as castling.from_move=1,6,11");
            };
            if points[0].iter().any(|(varied, _)| varied == key) {
                refuse!("--vary names the key `{key}` twice");
            }
            if points.len().saturating_mul(values.len()) > MAX_SWEEP {
                refuse!("--vary may make at most {MAX_SWEEP} rule sets");
            }
            let extended = |point: &[_], value: &str| [point, &[(key.into(), value.into())]].concat();
            points = points.iter().flat_map(|point| values.iter().map(|value| extended(point, value))).collect();
        }
        let at = |values: Vec<(String, String)>| {
            let text = values.iter().fold(self.text.clone(), |text, (key, value)| format!("{text}+{key}={value}"));
            let variation = Some(Variation { of: self.rules.name.clone(), values });
            Ok(Self { rules: input::rule_set(&text)?, text, variation, ..self.clone() })
        };
        points.into_iter().map(at).collect()
    }
}

/// Splits at the commas outside brackets and quotes.
fn split_values(text: &str) -> Vec<&str> {
    let (mut depth, mut quote) = (0, None);
    let separates = |c: char| {
        match (quote, c) {
            (Some(open), _) => quote = quote.filter(|_| c != open),
            (None, '"' | '\'') => quote = Some(c),
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth -= 1,
            (None, _) => {}
        }
        c == ',' && depth == 0 && quote.is_none()
    };
    text.split(separates).map(str::trim).collect()
}
