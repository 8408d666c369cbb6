//! Pairs, Elo, ratings and the experiments that are played as matches.

use rulesmith_reports::{Experiment, Hypothesis, Obstacle, Outlook, Pairing, Sprt};
use serde_json::{Value, json};

use crate::studies::*;

const SIDES: [&str; 2] = ["rebirth", "chess"];

#[test]
fn games_of_equal_number_make_the_pentanomial_counts() {
    let pairs = [(0, 0, 332), (2, 0, 433), (4, 0, 400), (2, 2, 98), (2, 4, 333), (4, 4, 334)];
    let mut bench = Bench::against_chess();
    let summary = bench.meet(Experiment::Match, SIDES, &pairs).summary()["matches"][0].take();
    assert_eq!(
        ["first", "second", "pairs", "significant"].map(|key| summary[key].clone()),
        [json!("rebirth"), json!("chess"), json!([332, 433, 498, 333, 334]), json!(false)]
    );
    assert!(bench.report().table().contains("−8.6 (−19.0 to +1.7)"));
}

#[test]
fn a_game_without_its_partner_is_in_no_pair() {
    let [home, away] = [("rebirth", "chess"), ("chess", "rebirth")].map(|(w, b)| paired(Experiment::Match, w, b, ""));
    let mut bench = Bench::against_chess();
    bench.study.pairings.push(Pairing { samples: [home.id.clone(), away.id.clone()], sprt: None });
    bench.add(home, dictated(&[(4, 300), (0, 300)])).add(away, dictated(&[(4, 900)]).split_off(299));
    assert_eq!(bench.summary()["matches"][0]["pairs"], json!([300, 0, 1, 0, 0]));
}

#[test]
fn a_match_of_two_engines_names_both() {
    let halves = [["old", "new"], ["new", "old"]].map(|players| {
        let mut half = paired(Experiment::Match, "chess", "chess", players[0]);
        (half.players, half.outside_engine) = (players.map(String::from), true);
        half
    });
    let mut bench = Bench::default();
    bench.study.pairings.push(Pairing { samples: halves.each_ref().map(|half| half.id.clone()), sprt: None });
    for half in halves {
        bench.add(half, dictated(&[(4, 10), (0, 10)]));
    }
    let table = bench.report().table();
    assert!(table.contains("chess by old against chess by new"), "{table}");
}

#[test]
fn quarter_points_make_nine_counts_and_a_sweep_has_no_upper_elo() {
    let of = |pairs| Bench::against_chess().meet(Experiment::Match, SIDES, pairs).summary()["matches"][0].take();
    assert_eq!(of(&[(3, 1, 2)])["pairs"], json!([0, 0, 0, 0, 2, 0, 0, 0, 0]));
    let elo = &of(&[(4, 4, 20)])["elo"];
    assert!(elo["value"].is_null() && elo["high"].is_null() && elo["low"].as_f64().unwrap() > 0.0, "{elo}");
}

#[test]
fn pairing_cancels_an_opening_that_decides_the_game_but_not_players_that_disagree() {
    let with_groups = |results: [&[(u8, u64)]; 2]| {
        let mut bench = Bench::against_chess();
        let halves = [("rebirth", "chess"), ("chess", "rebirth")].map(|(w, b)| paired(Experiment::Match, w, b, ""));
        let pairing = Pairing { samples: halves.each_ref().map(|half| half.id.clone()), sprt: None };
        for (half, results) in halves.into_iter().zip(results) {
            let mut games = dictated(results);
            games.iter_mut().for_each(|game| game.player = (game.number / 50) as u32);
            bench.add(half, games);
        }
        bench.tally.match_outlook(&pairing, 0.02)
    };
    let (white_first, black_first) = ([(4, 200), (0, 200)], [(0, 200), (4, 200)]);
    assert_eq!(with_groups([&white_first, &white_first]), Outlook::Reached);
    assert_eq!(with_groups([&white_first, &black_first]), Outlook::Unreachable(Obstacle::Players));
}

#[test]
fn the_sequential_test_reads_the_pairs() {
    let mut bench = Bench::against_chess();
    bench.meet(Experiment::Match, SIDES, &[(0, 0, 12), (0, 2, 40), (2, 2, 95), (4, 2, 61), (4, 4, 22)]);
    assert_eq!(bench.tally.sprt(&bench.study.pairings[0]), None);
    bench.study.pairings[0].sprt = Some(Sprt { elo0: 0.0, elo1: 10.0 });
    assert_eq!(format!("{:.3}", bench.tally.sprt(&bench.study.pairings[0]).unwrap().llr), "1.921");
    bench.study.pairings[0].sprt = Some(Sprt { elo0: 0.0, elo1: 30.0 });
    assert_eq!(bench.tally.sprt(&bench.study.pairings[0]).unwrap().accepted, Some(Hypothesis::Elo1));
    assert!(bench.markdown().contains("chose +30.0 Elo over 0.0"));
}

#[test]
fn a_round_robin_gets_ratings_a_cross_table_and_the_yardstick() {
    let mut bench = Bench::against_chess();
    bench.meet(Experiment::Match, ["chess", "amazon"], &[(0, 0, 150), (4, 4, 50)]);
    bench.meet(Experiment::Match, ["chess", "no-castling"], &[(0, 0, 80), (4, 4, 120)]);
    bench.meet(Experiment::Match, ["amazon", "no-castling"], &[(0, 0, 36), (4, 4, 164)]);
    bench.meet(Experiment::PawnOdds, ["chess", "chess"], &[(0, 0, 72), (4, 4, 128)]);

    let ratings = bench.summary()["ratings"][0].take();
    let rated =
        |place: usize| (ratings["entrants"][place]["rules"].clone(), ends(&ratings["entrants"][place]["elo"])[1]);
    assert_eq!((&ratings["anchor"]["rules"], &ratings["entrants"][2]), (&json!("chess"), &Value::Null));
    assert!(rated(0).0 == "amazon" && (rated(0).1 - 191.0).abs() < 6.0, "{ratings}");
    assert!(rated(1).0 == "no-castling" && (rated(1).1 + 70.0).abs() < 6.0, "{ratings}");

    let text = bench.markdown();
    assert!(text.contains("**amazon is stronger.**") && text.contains("a pawn's odds are worth +100.0"), "{text}");
    assert!(text.contains("| 1. amazon |  | 75.0%") && text.contains("| 2. chess | 25.0%"), "{text}");
}

#[test]
fn a_tagged_move_is_scored_for_the_side_that_had_it_whatever_its_colour() {
    let halves = ["tagged", "other"].map(|half| paired(Experiment::TaggedMove, "rebirth", "rebirth", half));
    let mut bench = Bench::against_chess();
    bench.study.pairings.push(Pairing { samples: halves.each_ref().map(|half| half.id.clone()), sprt: None });
    let fen = "rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2";
    for (half, moves) in halves.into_iter().zip(["Qh4#", "a6"]) {
        bench.add(half, [scripted("rebirth", fen, moves)]);
    }
    assert_eq!(bench.summary()["matches"][0]["pairs"], json!([0, 0, 0, 1, 0]));
}

#[test]
fn the_experiments_that_explain_a_rule_set_share_a_finding() {
    let mut bench = Bench::against_chess();
    bench.meet(Experiment::Knowledge, ["rebirth", "rebirth"], &[(4, 2, 50)]);
    bench.meet(Experiment::Skill, ["rebirth", "rebirth"], &[(4, 0, 5)]);
    let text = bench.markdown();
    assert_eq!(text.matches("rebirth, explained, from 110 games in pairs").count(), 1);
    assert!(text.contains("Does the rule matter? **Knowing it helps.**"), "{text}");
    assert!(text.contains("Does skill count? **No clear difference.**"), "{text}");
}

#[test]
fn an_elo_without_bounds_is_too_few_to_tell_and_one_with_a_single_bound_gives_that() {
    let mut bench = Bench::against_chess();
    bench.meet(Experiment::Match, SIDES, &[(4, 4, 20)]).meet(Experiment::PawnOdds, ["chess"; 2], &[(4, 4, 2)]);
    let (text, table) = (bench.markdown(), bench.report().table());
    assert!(text.contains("The 4 games for scale are too few to tell what a pawn's odds are worth."), "{text}");
    assert!(text.contains("which is at least +") && !text.contains('∞'), "{text}");
    assert!(table.contains("too few to tell") && !table.contains('∞'), "{table}");
}

#[test]
fn a_tagged_move_that_loses_to_the_best_of_all_others_is_not_called_bad() {
    let mut bench = Bench::against_chess();
    let text = bench.meet(Experiment::TaggedMove, ["rebirth"; 2], &[(0, 2, 50)]).markdown();
    assert!(text.contains("**Not at every chance.**") && text.contains("does not show that it is weak"), "{text}");
}
