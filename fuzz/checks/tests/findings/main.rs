//! What the fuzzer and the diff report.

mod boards;
mod differences;
mod edge_cases;
mod sentences;
mod violations;

use rulesmith_rules::{Example, Position, RuleSet, Rules};

fn rules(name: &str) -> Rules {
    Rules::new(&RuleSet::load(name).unwrap()).unwrap()
}

/// The example of the kind with this title.
fn of_kind<'a>(examples: &'a [Example], kind: &str) -> &'a Example {
    let kinds: Vec<&str> = examples.iter().map(|example| example.kind.as_str()).collect();
    examples.iter().find(|example| example.kind == kind).unwrap_or_else(|| panic!("no `{kind}` among {kinds:#?}"))
}

fn pieces(example: &Example) -> usize {
    example.fen.split(' ').next().unwrap().chars().filter(char::is_ascii_alphabetic).count()
}

fn position<'r>(rules: &'r Rules, example: &Example) -> Position<'r> {
    Position::from_fen(rules, &example.fen).unwrap()
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
