//! Positions whose moves, successors, outcomes and perft counts were worked out from the text of the rules.

use std::collections::BTreeMap;
use std::panic::catch_unwind;

use rulesmith_rules::{Game, Outcome, Position, RuleSet, Rules};
use serde::Deserialize;

/// A rule set is given by its name, or as TOML if it holds ` = `.
fn rules(white: &str, black: &str) -> Rules {
    let load = |text: &str| if text.contains(" = ") { RuleSet::from_toml(text) } else { RuleSet::load(text) }.unwrap();
    Rules::new(&RuleSet::mixed(&load(white), &load(black)).unwrap()).unwrap()
}

fn rows<T: for<'a> Deserialize<'a>>(text: &str) -> Vec<T> {
    let rows: Vec<T> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!rows.is_empty());
    rows
}

#[derive(Debug, Deserialize, PartialEq)]
struct Ending {
    result: String,
    reason: String,
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        Self { result: outcome.result.to_string(), reason: outcome.reason.to_string() }
    }
}

fn fen_after(position: &Position<'_>, mv: rulesmith_rules::Move) -> String {
    let mut after = position.clone();
    after.make(mv);
    after.fen()
}

#[derive(Deserialize)]
#[serde(untagged)]
enum ExpectedEnding {
    Some(Ending),
    None(bool),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    name: String,
    rules: String,
    black: Option<String>,
    fen: String,
    #[serde(default)]
    play: Vec<String>,
    #[serde(default)]
    legal: Vec<String>,
    #[serde(default)]
    illegal: Vec<String>,
    only: Option<Vec<String>>,
    #[serde(default)]
    after: BTreeMap<String, String>,
    #[serde(default)]
    refused: bool,
    check: Option<bool>,
    outcome: Option<ExpectedEnding>,
    count: Option<usize>,
}

#[test]
fn each_edge_case_holds() {
    let cases = |text| toml::from_str::<BTreeMap<String, Vec<Case>>>(text).unwrap().remove("case").unwrap();
    let files = [
        include_str!("vectors/cases.toml"),
        include_str!("vectors/families.toml"),
        include_str!("vectors/boards.toml"),
    ];
    let failed = files.into_iter().flat_map(cases).filter(|case| catch_unwind(|| check(case)).is_err());
    assert_eq!(Vec::from_iter(failed.map(|case| case.name)), [""; 0]);
}

fn check(case: &Case) {
    let (name, rules) = (&case.name, rules(&case.rules, case.black.as_ref().unwrap_or(&case.rules)));
    let start = Position::from_fen(&rules, &case.fen);
    assert_eq!(start.is_err(), case.refused, "{name}: {start:?}");
    let Ok(mut game) = start.map(Game::new) else { return };
    case.play.iter().for_each(|text| game.play(game.position().parse_move(text).unwrap()));

    let position = game.position();
    let moves: BTreeMap<String, String> =
        position.legal_moves().into_iter().map(|mv| (position.san(mv), fen_after(position, mv))).collect();
    for mv in position.legal_moves() {
        let read = [position.uci(mv), position.san(mv)].map(|text| position.parse_move(&text));
        assert_eq!(read, [Ok(mv), Ok(mv)], "{name}");
    }
    for san in &case.legal {
        assert!(moves.contains_key(san), "{name}: lacks {san}");
    }
    for san in moves.keys() {
        assert!(!case.illegal.contains(&san.trim_end_matches(['+', '#']).into()), "{name}: allows {san}");
    }
    for (san, fen) in &case.after {
        assert_eq!(moves.get(san), Some(fen), "{name}: {san}");
    }
    assert!(case.only.as_ref().is_none_or(|only| moves.keys().eq(only)), "{name}: {moves:?}");
    assert!(case.count.is_none_or(|count| count == moves.len()), "{name}: {moves:?}");
    assert!(case.check.is_none_or(|check| check == position.in_check()), "{name}: check");
    match &case.outcome {
        Some(ExpectedEnding::Some(ending)) => {
            assert_eq!(game.outcome().map(Ending::from).as_ref(), Some(ending), "{name}");
        }
        Some(ExpectedEnding::None(is_over)) => assert_eq!(game.outcome().is_some(), *is_over, "{name}"),
        None => {}
    }
}

#[test]
fn each_position_has_exactly_its_listed_moves() {
    #[derive(Deserialize)]
    struct Row {
        white: String,
        black: String,
        fen: String,
        check: bool,
        outcome: Option<Ending>,
        moves: Vec<String>,
    }
    for row in rows::<Row>(include_str!("vectors/positions.jsonl")) {
        let (rules, place) =
            (rules(&row.white, &row.black), format!("{} under {} and {}", row.fen, row.white, row.black));
        let position = Position::from_fen(&rules, &row.fen).unwrap();
        let mut moves = Vec::new();
        for mv in position.legal_moves() {
            let (uci, san) = (position.uci(mv), position.san(mv));
            assert_eq!((position.parse_uci(&uci), position.parse_san(&san)), (Ok(mv), Ok(mv)), "{place}");
            moves.push(format!("{uci} {san} {}", fen_after(&position, mv)));
        }
        moves.sort();
        assert_eq!(moves, row.moves, "{place}");
        assert_eq!((position.fen(), position.in_check()), (row.fen, row.check), "{place}");
        assert_eq!(position.outcome(1).map(Ending::from), row.outcome, "{place}");
    }
}

/// A rule set is given as TOML, or as the file of a built-in or of `vectors/sentences`.
#[test]
fn each_position_under_sentences_has_exactly_its_listed_moves() {
    #[derive(Deserialize)]
    struct Row {
        rules: String,
        fen: String,
        check: bool,
        outcome: Option<Ending>,
        moves: BTreeMap<String, String>,
    }
    let all = rows::<Row>(include_str!("vectors/sentences.jsonl"));
    for group in all.chunk_by(|first, second| first.rules == second.rules) {
        let name = &group[0].rules;
        let file = format!("{}/tests/vectors/sentences/{name}", env!("CARGO_MANIFEST_DIR"));
        let set = match name.strip_suffix(".toml") {
            Some(builtin) => RuleSet::load(&file).or_else(|_| RuleSet::load(builtin)),
            None => RuleSet::from_toml(name),
        };
        let set = set.unwrap_or_else(|error| panic!("{error}"));
        for rules in [Rules::new(&set), Rules::interpreted(&set)].map(Result::unwrap) {
            for row in group {
                let place = format!("{} under {name}", row.fen);
                let position = Position::from_fen(&rules, &row.fen).unwrap_or_else(|error| panic!("{place}: {error}"));
                let (legal, mut moves) = (position.legal_moves(), BTreeMap::new());
                for &mv in &legal {
                    let (uci, san) = (position.uci(mv), position.san(mv));
                    assert_eq!((position.parse_uci(&uci), position.parse_san(&san)), (Ok(mv), Ok(mv)), "{place}");
                    moves.insert(uci, fen_after(&position, mv));
                }
                assert_eq!((&moves, legal.len()), (&row.moves, row.moves.len()), "{place}");
                let ending = position.outcome(1).map(|outcome| Ending {
                    reason: position.reason_name(outcome.reason).into(),
                    ..Ending::from(outcome)
                });
                assert_eq!((position.in_check(), &ending), (row.check, &row.outcome), "{place}");
            }
        }
    }
}

#[test]
fn perft_gives_the_listed_counts() {
    #[derive(Deserialize)]
    struct Row {
        white: String,
        black: String,
        fen: String,
        nodes: Vec<u64>,
    }
    for row in rows::<Row>(include_str!("vectors/perft.jsonl")) {
        let rules = rules(&row.white, &row.black);
        let position = Position::from_fen(&rules, &row.fen).unwrap();
        let counts: Vec<u64> = (1..=row.nodes.len() as u32).map(|depth| position.perft(depth)).collect();
        assert_eq!(counts, row.nodes, "{} under {} and {}", row.fen, row.white, row.black);
    }
}
