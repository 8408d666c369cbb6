//! Each fuzz target as a seeded property test. The search's is with the harness, which has the player.

mod boards;
mod sections;
mod shakmaty_oracle;

use std::collections::HashSet;

use rayon::prelude::*;
use rulesmith_checks::invariants::{Interpreted, Legality, MakeUnmake, Mirror, Parsers, Reference, RoundTrip};
use rulesmith_checks::{Fuzzer, Unstructured, seeded, targets};
use rulesmith_rules::{RuleSet, Rules};

/// Runs a target on `cases` seeded inputs. Most of them must get through to a check.
fn holds(cases: u64, target: impl Fn(&mut Unstructured<'_>) -> usize + Sync) {
    // Without the fuse, the other cases would all run to their end after the first has failed.
    let checked =
        (0..cases).into_par_iter().panic_fuse().filter(|&number| seeded(1, number, &target) > 0).count() as u64;
    assert!(checked > cases / 3, "only {checked} of {cases} cases got through");
}

#[test]
fn unmaking_restores_everything_and_the_hash_equals_a_fresh_one() {
    holds(4000, |u| targets::any_rules(&MakeUnmake, u));
}

#[test]
fn listed_moves_are_legal_however_they_are_asked_for() {
    holds(6000, |u| targets::any_rules(&Legality, u));
}

#[test]
fn all_agrees_with_the_reference_model() {
    holds(40_000, |u| targets::any_rules(&Reference, u));
}

#[test]
fn every_game_that_shakmaty_knows_agrees_with_it() {
    const CASES: usize = 1500;
    for oracle in shakmaty_oracle::ORACLES.iter() {
        let cases = (0..CASES as u64).into_par_iter().panic_fuse();
        let compared: usize = cases.map(|number| seeded(1, number, |u| oracle.compare(u))).sum();
        assert!(
            compared > CASES / 5,
            "only {compared} positions of {} were compared",
            oracle.subject.rules().set().name
        );
    }
}

#[test]
fn whole_games_of_crazyhouse_agree_with_shakmaty() {
    let oracle =
        shakmaty_oracle::ORACLES.iter().find(|oracle| oracle.subject.rules().set().name == "crazyhouse").unwrap();
    let compared: usize =
        (0..30).into_par_iter().map(|number| seeded(1, number, |u| oracle.compare_whole_game(u))).sum();
    assert!(compared > 2500, "only {compared} positions were compared");
}

#[test]
fn flipping_the_board_and_the_rules_mirrors_the_moves() {
    holds(2000, |u| targets::any_rules(&Mirror, u));
}

#[test]
fn notation_and_rule_files_survive_a_round_trip() {
    holds(2000, |u| targets::any_rules(&RoundTrip, u));
}

#[test]
fn the_parsers_take_any_bytes_and_accept_only_what_is_valid() {
    holds(4500, targets::parsers);
}

#[test]
fn the_hand_written_paths_agree_with_the_clauses() {
    holds(3000, |u| targets::any_rules(&Interpreted, u));
}

#[test]
fn sentences_agree_with_the_naive_interpreter() {
    holds(2000, |u| targets::any_sentences(&[&Reference], u));
}

#[test]
fn under_sentences_unmaking_restores_everything_and_listed_moves_are_legal() {
    holds(400, |u| targets::any_sentences(&[&MakeUnmake, &Legality], u));
}

#[test]
fn sentences_play_the_same_when_mirrored_and_without_shortcuts() {
    holds(400, |u| targets::any_sentences(&[&Mirror, &Interpreted], u));
}

#[test]
fn notation_under_sentences_survives_a_round_trip_and_garbling() {
    holds(300, |u| targets::any_sentences(&[&RoundTrip, &Parsers], u));
}

#[test]
fn a_sentence_reads_back_as_itself_however_it_is_spelled() {
    holds(600, targets::sentence_parser);
}

#[test]
fn the_chess960_starts_are_all_the_arrays_that_it_allows() {
    let rules = Rules::new(&RuleSet::load("chess960").unwrap()).unwrap();
    let fens: HashSet<String> = (0..rules.start_count()).map(|number| rules.start_numbered(number).fen()).collect();
    for fen in &fens {
        let rank = &fen[..8];
        assert_eq!(*fen, format!("{rank}/pppppppp/8/8/8/8/PPPPPPPP/{} w KQkq - 0 1", rank.to_uppercase()));
        assert_eq!(rank.replace(['b', 'n', 'q'], ""), "rkr");
        assert_eq!(["b", "n", "q"].map(|kind| rank.matches(kind).count()), [2, 2, 1]);
        assert_eq!(rank.match_indices('b').map(|(file, _)| file % 2).sum::<usize>(), 1);
    }
    assert_eq!(fens.len(), 960);
    assert_eq!(rules.start(), Rules::chess().start());
}

#[test]
fn every_tag_that_a_built_in_announces_comes_up() {
    for name in RuleSet::builtin_names().filter(|name| !RuleSet::load(name).unwrap().has_sentences()) {
        let mut fuzzer = Fuzzer::new(Some(&Rules::new(&RuleSet::load(name).unwrap()).unwrap()), 1);
        fuzzer.run(100);
        let findings = fuzzer.findings();
        assert_eq!(findings.violations, []);
        assert!(findings.tags.values().all(|&positions| positions > 0), "{name}: {:?}", findings.tags);
    }
}

#[test]
fn every_sentence_of_a_built_in_fires() {
    let sets = RuleSet::builtin_names().map(|name| RuleSet::load(name).unwrap());
    for set in sets.filter(RuleSet::has_sentences) {
        let mut fuzzer = Fuzzer::new(Some(&Rules::new(&set).unwrap()), 1);
        fuzzer.run(8);
        let findings = fuzzer.findings();
        assert_eq!(findings.violations, []);
        assert!(findings.edge_cases.iter().all(|example| !example.kind.contains("never fired")), "{}", set.name);
    }
}
