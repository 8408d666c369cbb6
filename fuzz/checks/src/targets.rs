//! The bodies of the fuzz targets, which the property tests run too.
//!
//! Each panics with a shrunk example if it finds a violation, and otherwise says how many positions it checked.

use arbitrary::Unstructured;
use rulesmith_rules::keys::Start;
use rulesmith_rules::{Example, RuleSet, Rules, text};

use crate::Subject;
use crate::case::{Case, is_affordable};
use crate::generate::{self, Dice, Draft, Spelling};
use crate::invariants::{self, Invariant, Parsers};
use crate::raw_fen::raw_fen;
use crate::reference::{Model, is_valid_from_array};
use crate::violation::Violation;

/// Reading and compiling sentences or kinds costs as much as a game or two.
const GAMES_UNDER_COSTLY_RULES: usize = 4;

/// Holds a rule set from [`any_rules`] or from [`any_board`] to an invariant.
pub fn any_game(invariant: &dyn Invariant, u: &mut Unstructured<'_>) -> usize {
    if u.one_in(4) { any_board(&[invariant], u) } else { any_rules(invariant, u) }
}

/// Holds a rule set with a generated board, kinds and hands, and a few games under it, to some invariants. It may have
/// any other keys and sentences too.
pub fn any_board(invariants: &[&dyn Invariant], u: &mut Unstructured<'_>) -> usize {
    rules_and_games(invariants, &Subject::with_random_board(u), GAMES_UNDER_COSTLY_RULES, u)
}

/// Holds a rule set with generated keys for the board of chess, and a game under it, to an invariant.
pub fn any_rules(invariant: &dyn Invariant, u: &mut Unstructured<'_>) -> usize {
    rules_and_games(&[invariant], &Subject::with_random_keys(u), 1, u)
}

/// Holds a rule set with generated sentences, and a few games under it, to some invariants.
pub fn any_sentences(invariants: &[&dyn Invariant], u: &mut Unstructured<'_>) -> usize {
    rules_and_games(invariants, &Subject::with_random_sentences(u), GAMES_UNDER_COSTLY_RULES, u)
}

fn rules_and_games(invariants: &[&dyn Invariant], subject: &Subject, games: usize, u: &mut Unstructured<'_>) -> usize {
    hold(invariants, subject, None);
    (0..games).map(|_| game(invariants, subject, u)).sum()
}

fn game(invariants: &[&dyn Invariant], subject: &Subject, u: &mut Unstructured<'_>) -> usize {
    let case = generate::case(u, subject);
    hold(invariants, subject, Some(&case));
    case.game(&subject.rules).map_or(0, |game| game.moves().len() + usize::from(is_affordable(game.position())))
}

fn hold(invariants: &[&dyn Invariant], subject: &Subject, case: Option<&Case>) {
    if let Some(violation) = invariants.iter().find_map(|&invariant| Violation::find(invariant, subject, case)) {
        fail(&violation.with_fewest_keys().example());
    }
}

/// Holds a generated game under given rules to an invariant.
pub fn these_rules(invariant: &dyn Invariant, subject: &Subject, u: &mut Unstructured<'_>) -> usize {
    game(&[invariant], subject, u)
}

/// Gives the parser of sentences raw bytes, or generated sentences and others that are a few words away from them.
pub fn sentence_parser(u: &mut Unstructured<'_>) -> usize {
    let accepted = if u.one_in(4) {
        let draft = Draft::new(u, Spelling::Plain);
        invariants::reads_back(&draft, &text::decode(u.bytes(u.len()).expect("that many bytes are left")))
            .map(usize::from)
    } else {
        invariants::generated_text_reads(u)
    };
    accepted.unwrap_or_else(|failure| panic!("`sentence-parser` is violated: {}", failure.cause))
}

/// Gives the parsers raw bytes, the garbled notation of a generated game, or values that may break a constraint.
pub fn parsers(u: &mut Unstructured<'_>) -> usize {
    match u.below(3) {
        0 => raw_bytes(u),
        1 => any_game(&Parsers, u),
        _ => constraints(u),
    }
}

fn raw_bytes(u: &mut Unstructured<'_>) -> usize {
    let names: Vec<&str> = RuleSet::builtin_names().collect();
    let set = RuleSet::from_line(u.pick(&names)).expect("a built-in loads");
    let subject = Subject::new(&set).expect("a built-in compiles");
    let bytes = u.bytes(u.len()).expect("that many bytes are left");
    if let Err(failure) = invariants::read_as_everything(&subject, &subject.rules.start(), &text::decode(bytes)) {
        panic!("`parsers` is violated under {}: {}", set.name, failure.cause);
    }
    1
}

/// A rule set compiles exactly if it meets the constraints, and equal rules compile to one form.
fn constraints(u: &mut Unstructured<'_>) -> usize {
    let mut set = generate::doubtful_rule_set(u);
    set.start = Start::Standard;
    let mut is_valid = is_valid_from_array(&set);
    if is_valid
        && let Ok(subject) = Subject::new(&set)
        && u.one_in(4)
    {
        let start = generate::doubtful_setup(u, &subject);
        set.start = Start::Fen(raw_fen(&start, &subject.model));
        is_valid = Model::new(&set).can_start_from(&start);
    }
    let compiled = Rules::new(&set);
    assert_eq!(compiled.is_ok(), is_valid, "the constraints are misjudged for {set:?}");
    let Ok(rules) = compiled else { return 0 };

    let respelled = generate::respelled(&set);
    assert_eq!(
        Rules::new(&respelled).expect("the same rules compile").set(),
        rules.set(),
        "equal rules have two forms"
    );
    1
}

fn fail(example: &Example) -> ! {
    panic!("`{}` is violated. {}\n{}", example.kind, example.caption, example.command.as_deref().unwrap_or_default());
}
