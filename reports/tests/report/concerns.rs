//! What a designer is told to look at.

use rulesmith_rules::{GameRecord, Reason};
use serde_json::{Value, json};

use crate::studies::*;

/// The subjects of each concern of this kind.
fn subjects(rules: &str, games: Vec<GameRecord>, kind: &str) -> Value {
    let concerns = figures_of(rules, games)["concerns"].take();
    let of_kind = concerns.as_array().unwrap().iter().filter(|concern| concern["kind"] == kind);
    of_kind.map(|concern| concern["subjects"].clone()).collect()
}

fn even(games: u64) -> Vec<GameRecord> {
    dictated(&[(4, games / 2), (0, games / 2)])
}

#[test]
fn ordinary_games_or_too_few_give_no_concern() {
    let mut games = random_games("chess", 40, 200);
    games.iter_mut().for_each(|game| game.outcome.reason = Reason::Adjudication);
    assert!(Bench::default().add(sample("chess"), games).markdown().contains("Nothing stands out."));
    assert!(Bench::default().add(sample("chess"), dictated(&[(4, 29)])).markdown().contains("too few or too alike"));
}

#[test]
fn lopsided_drawn_and_endless_games_are_pointed_out_only_beyond_doubt() {
    assert_eq!(subjects("chess", dictated(&[(0, 80), (4, 20)]), "one-sided"), json!([["black"]]));
    assert_eq!(subjects("chess", dictated(&[(0, 70), (4, 30)]), "one-sided"), json!([]));
    assert_eq!(subjects("chess", dictated(&[(2, 100)]), "nearly-all-drawn"), json!([["draws"]]));
    let mut games = dictated(&[(2, 10), (4, 45), (0, 45)]);
    games[..10].iter_mut().for_each(|game| game.outcome.reason = Reason::MoveLimit);
    assert!(Bench::default().add(sample("chess"), games).markdown().contains("**Games do not end.** 10.0%"));
}

#[test]
fn a_first_move_dominates_by_its_share_or_by_its_score() {
    let mut games = even(800);
    games.retain(|game| game.moves[0] == "e2e3" || game.number < 8);
    assert_eq!(subjects("chess", games, "common-first-move"), json!([["e3"]]));

    let mut games = dictated(&[(2, 400)]);
    let won = dictated(&[(4, 1)])[0].outcome;
    games.iter_mut().filter(|game| game.moves[0] == "b2b3").for_each(|game| game.outcome = won);
    assert_eq!(subjects("chess", games, "strong-first-move"), json!([["b3"]]));
}

#[test]
fn a_piece_that_never_moves_is_named() {
    let rules = r#"rule.lame="my knight on my b1 cannot move""#;
    let idle = subjects(rules, random_games(rules, 30, 120), "piece-never-moves");
    assert_eq!(idle, json!([["white knight b1", "black knight b8"]]));
}

#[test]
fn a_rule_that_never_fires_is_never_used_or_always_decides_is_named() {
    assert_eq!(subjects("rebirth", even(40), "rule-makes-no-difference"), json!([["chess"]]));
    let rules = r#"rebirth+pawn-sideways+rule.crowd="win if I have at least 9 queens""#;
    for (kind, rule) in
        [("rule-never-possible", "rebirth"), ("rule-never-played", "pawn-sideways"), ("rule-never-ends", "crowd")]
    {
        assert_eq!(subjects(rules, even(40), kind), json!([[rule]]));
    }

    let rules = r#"rule.far="win if I have a pawn on my rank 5""#;
    assert_eq!(subjects(rules, random_games(rules, 40, 200), "rule-ends-most-games"), json!([["far"]]));
}
