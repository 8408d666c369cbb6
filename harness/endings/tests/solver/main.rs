//! The solver, held to what is known of chess and to plain searches.

mod answers;
mod plain;
mod random;
mod refusals;
mod small_boards;

use rulesmith_endings::{Ending, Material, Refusal, Solver};
use rulesmith_rules::{Color, RuleSet, Rules};

/// Four by four, where a search of every position is quick.
const SMALL: &str = r#"board.files=4+board.ranks=4+start="k3/4/4/3K w - - 0 1"+pawn.double_step_ranks=[]"#;

fn rules(name: &str) -> Rules {
    Rules::new(&RuleSet::load(name).unwrap_or_else(|error| panic!("{error}"))).unwrap()
}

fn attempt(rules: &Rules, material: &str) -> Result<Ending, Refusal> {
    Solver::new(rules).solve(&Material::parse(rules, material)?, Color::White)
}

fn solve(name: &str, material: &str) -> Ending {
    attempt(&rules(name), material).unwrap_or_else(|refusal| panic!("{material} under {name}: {refusal}"))
}
