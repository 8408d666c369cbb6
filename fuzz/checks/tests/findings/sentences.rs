//! Findings under sentences.

use std::sync::atomic::{AtomicUsize, Ordering};

use rulesmith_checks::invariants::{Invariant, Verdict, each_move, require};
use rulesmith_checks::{Diff, Fuzzer, Subject, quick_fuzz, seeded, targets};
use rulesmith_rules::{Example, Position, RuleSet, Rules};

use crate::{of_kind, pieces, position, rules};

const POISON: &str = "after a capture of a pawn on their rank 7 if the mover is not a king: remove the mover";

fn written(file: &str) -> Rules {
    Rules::new(&RuleSet::from_toml(file).unwrap()).unwrap()
}

fn edge_cases(file: &str) -> Vec<Example> {
    let mut fuzzer = Fuzzer::new(Some(&written(file)), 1);
    fuzzer.run(40);
    let findings = fuzzer.findings();
    assert_eq!(findings.violations, []);
    findings.edge_cases
}

fn differences(first: &Rules, second: &Rules) -> Vec<Example> {
    let mut diff = Diff::new(first, second, 1);
    diff.run(1000);
    diff.differences()
}

#[test]
fn edge_cases_are_grouped_by_a_sentences_name() {
    let file = "rule.turncoat = 'after a capture by a knight: convert the mover'
                rule.crowd = 'win if I have at least 3 knights'";
    let found = edge_cases(file);
    assert_eq!(pieces(of_kind(&found, "Another effect: a turncoat move that captures a pawn")), 4);
    let ending = of_kind(&found, "Another outcome: the sentence `crowd` here, play goes on in chess");
    assert_eq!(pieces(ending), 5);
    assert!(found.iter().all(|example| !example.kind.contains("never fired")), "{found:#?}");
}

#[test]
fn each_condition_of_a_sentence_that_keeps_a_move_away_has_a_card() {
    let found = edge_cases(
        "rule.leap = 'my king can move as N if I have no rook'
         rule.swap = 'instead of moving if I am not in check: may choose spot in my pawn: remove spot'",
    );
    assert_eq!(pieces(of_kind(&found, "No leap move when the player has a rook")), 3);
    assert_eq!(of_kind(&found, "No swap move when the player is in check").attacks.len(), 1);
}

/// Claims that no near miss is a legal move, and counts them.
struct MissesAreIllegal(AtomicUsize);

impl Invariant for MissesAreIllegal {
    fn name(&self) -> &'static str {
        "near misses"
    }

    fn check_position(&self, _: &Subject, position: &Position<'_>) -> Verdict {
        let misses = position.near_misses();
        self.0.fetch_add(misses.len(), Ordering::Relaxed);
        require(misses.iter().all(|miss| position.parse_uci(&miss.uci).is_err()), "a near miss is legal")
    }
}

#[test]
fn under_random_sentences_no_near_miss_is_a_legal_move() {
    let invariant = MissesAreIllegal(AtomicUsize::new(0));
    (0..200).for_each(|number| _ = seeded(1, number, |u| targets::any_sentences(&[&invariant], u)));
    assert!(invariant.0.into_inner() > 100, "too few near misses came up");
}

#[test]
fn a_sentence_that_never_fires_is_reported_with_the_condition_that_never_holds() {
    let found = edge_cases(
        "counters.clock = { max = 5 }
         rule.late = 'draw if I have a queen and my clock > 5'
         rule.freeze = 'enemy pieces next to my queen cannot move'
         rule.fuse = 'after a capture: may choose spot in my king on enemy king: remove spot'
         white.rule.same = 'my rook can move as R'",
    );
    let caption = |kind: &str| &of_kind(&found, &format!("A sentence that never fired{kind}")).caption;
    assert!(caption(": late").contains("`my clock > 5` never held"), "{}", caption(": late"));
    assert!(caption(": freeze").contains("no piece of its own side was ever among `enemy piece next to my queen`"));
    assert!(caption(": fuse").contains("`spot in my king on enemy king` never had a square"));
    assert!(caption(" for White: same").contains("never changed a legal move"));
}

#[test]
fn a_quick_fuzz_of_thousands_of_choices_tries_fewer_cases() {
    let findings = quick_fuzz(&written(
        "marks.stone = { shared = true, blocks = true }
         rule.stone = 'after any move: must choose spot in empty squares: clear stone, mark spot as stone'",
    ));
    assert_eq!(findings.violations, []);
    assert!((8..100).contains(&findings.cases), "{}", findings.cases);
    of_kind(&findings.edge_cases, "A stone move that gives check");
}

#[test]
fn renaming_a_sentence_makes_no_difference() {
    let choice = "after a capture: may choose spot in my pawn: remove spot";
    let first = written(&format!("rule.a = '{POISON}'\nrule.b = '{choice}'"));
    assert_eq!(differences(&first, &written(&format!("rule.d = '{choice}'\nrule.c = '{POISON}'"))), []);
}

#[test]
fn a_key_and_its_sentence_differ_only_in_insufficient_material() {
    let found = differences(&rules("chessreformed-lite"), &written(&format!("rule.venom = '{POISON}'")));
    assert!(!found.is_empty() && found.iter().all(|example| example.kind.contains("insufficient")), "{found:#?}");
}

#[test]
fn a_difference_in_a_counter_or_in_the_turn_is_found() {
    let file = |name, effect| {
        written(&format!("name = '{name}'\ncounters.fuel = {{ max = 9 }}\nrule.a = 'after a capture: {effect}'"))
    };
    let (one, two) = (file("one", "add 1 to my fuel"), file("two", "add 2 to my fuel"));
    let found = differences(&one, &two);
    let example = of_kind(&found, "Another effect beside the pieces: a move that captures a pawn");
    assert!(example.caption.contains("`fuel=1/0`") && example.caption.contains("`fuel=2/0`"), "{example:?}");

    let again = file("again", "add 1 to my fuel, move again");
    let found = differences(&one, &again);
    let example = of_kind(&found, "A side moves again under again, not under one");
    let before = position(&again, example);
    assert!(before.victim(before.parse_uci(example.uci.as_ref().unwrap()).unwrap()).is_some());
}

/// Claims that every move has a piece that moves.
struct AlwaysMoves;

impl Invariant for AlwaysMoves {
    fn name(&self) -> &'static str {
        "planted"
    }

    fn check_position(&self, _: &Subject, position: &Position<'_>) -> Verdict {
        let moves = if position.step() == 1 { position.legal_moves() } else { Vec::new() };
        each_move(&moves, |mv| require(!position.uci(mv).starts_with(','), "no piece moves"))
    }
}

#[test]
fn a_random_rule_set_shrinks_to_the_sentence_that_matters() {
    let mut fuzzer = Fuzzer::new(None, 1).with(&AlwaysMoves);
    for _ in 0..50 {
        if !fuzzer.has_violation() {
            fuzzer.run(30);
        }
    }
    let findings = fuzzer.findings();
    let shrunk = rules(&of_kind(&findings.violations, "planted").rules);
    let sentences = Vec::from_iter(shrunk.set().sides.iter().flat_map(|side| &side.sentences));
    assert!(matches!(sentences[..], [only] if only.text().contains("instead of moving")), "{sentences:?}");
}

#[test]
fn too_many_ways_of_choosing_end_a_quick_fuzz_at_once() {
    let findings = quick_fuzz(&written(
        "rule.big = 'after any move: may choose p in squares, q in squares, r in squares: do nothing'",
    ));
    assert_eq!((findings.cases, findings.edge_cases.len()), (8, 1));
    assert!(of_kind(&findings.edge_cases, "A position with too many moves to check").caption.contains("`big`"));
}
