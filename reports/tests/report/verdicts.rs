//! What the report claims, and what it refuses to.

use rulesmith_reports::Variation;
use rulesmith_rules::GameRecord;
use serde_json::{Value, json};

use crate::studies::*;

/// A thousand games with an even score and this many draws.
fn with_draws(draws: u64) -> Vec<GameRecord> {
    dictated(&[(4, 500 - draws / 2), (2, draws), (0, 500 - draws / 2)])
}

fn draw_comparison(bench: &Bench) -> Value {
    bench.summary()["comparisons"][1].take()
}

#[test]
fn a_clear_difference_gets_a_verdict() {
    let mut bench = Bench::against_chess();
    bench.add(sample("chess"), with_draws(400)).add(sample("torpedo"), with_draws(200));
    let comparison = draw_comparison(&bench);
    assert_eq!(
        ["rules", "baseline", "nodes", "measure", "significant"].map(|key| comparison[key].clone()),
        [json!("torpedo"), json!("chess"), json!(1000), json!("draw_rate"), json!(true)]
    );
    assert_eq!(ends(&comparison["difference"])[1], -0.2);
    assert!(bench.markdown().contains("**More decisive than chess.**"));
    assert!(bench.report().table().contains("−20.0* (−23.8 to −16.0)"), "{}", bench.report().table());
}

#[test]
fn an_interval_that_just_leaves_out_zero_gets_no_verdict_but_a_bound_and_a_forecast() {
    let mut bench = Bench::against_chess();
    bench.add(sample("chess"), with_draws(400)).add(sample("torpedo"), with_draws(354));
    let comparison = draw_comparison(&bench);
    assert!(ends(&comparison["difference"])[2] < 0.0 && comparison["significant"] == false, "{comparison}");
    let text = bench.markdown();
    assert!(!text.contains("More decisive than"));
    assert!(text.contains("Within ±8.9 points of chess; about 280 more games of each should decide it."), "{text}");
}

#[test]
fn a_difference_known_to_be_small_is_settled() {
    let mut bench = Bench::against_chess();
    bench.add(sample("chess"), with_draws(990)).add(sample("torpedo"), with_draws(990));
    assert_eq!(draw_comparison(&bench)["unsettled"], Value::Null);
    assert!(bench.markdown().contains("**As decisive as chess.**"));
}

#[test]
fn without_a_baseline_a_colour_is_judged_against_an_even_game() {
    let mut bench = Bench::default();
    bench.add(sample("torpedo"), dictated(&[(4, 30), (0, 70)])).add(sample("amazon"), dictated(&[(4, 55), (0, 45)]));
    let (summary, text) = (bench.summary(), bench.markdown());
    assert_eq!((&summary["comparisons"], &summary["samples"][1]["favours"]), (&json!([]), &Value::Null));
    assert!(text.contains("**Favours Black.**") && text.contains("**No clear edge.**"));
}

#[test]
fn a_rule_set_is_compared_only_with_the_baseline_of_the_same_strength_and_player() {
    let mut outside = sample("amazon");
    (outside.players, outside.outside_engine, outside.engine_faults) = (["sf".into(), "sf".into()], true, 2);
    let mut bench = Bench::against_chess();
    bench
        .add(sample("chess"), with_draws(400))
        .add(sample_at("torpedo", 250), with_draws(0))
        .add(outside, with_draws(0));
    assert_eq!(bench.summary()["comparisons"], json!([]));
    let warnings = bench.report().warnings();
    assert!(warnings[0].contains("may not be reproducible: amazon by sf"), "{warnings:?}");
    assert!(warnings[1].contains("fault") && warnings[1].contains("2 games"), "{warnings:?}");
}

#[test]
fn a_ladder_is_drawn_against_strength_and_says_where_its_verdict_holds() {
    let mut bench = Bench::against_chess();
    for (nodes, draws) in [(4000, 400), (250, 100)] {
        bench.add(sample_at("chess", nodes), with_draws(400)).add(sample_at("torpedo", nodes), with_draws(draws));
    }
    let files = bench.texts();
    assert!(files["report.md"].contains("Lower at 250 nodes, but not shown at 4,000."));
    assert!(!files["report.md"].contains("More decisive than"), "the verdict is that of the strongest players");
    assert!(files["charts/strength-1-draw-rate.svg"].contains("4,000"));
}

#[test]
fn one_varied_key_makes_lines_and_two_make_a_heat_map() {
    let sweep = |points: &[&[(&str, &str)]]| {
        let mut bench = Bench::against_chess();
        for (step, point) in (1..).zip(points) {
            let keys: String = point.iter().map(|(key, value)| format!("+{key}={value}")).collect();
            let mut sample = sample(&format!("chess{keys}"));
            let values = point.iter().map(|&(key, value)| (key.into(), value.into())).collect();
            sample.variation = Some(Variation { of: "chess".into(), values });
            bench.add(sample, dictated(&[(2, step), (4, 10 - step)]));
        }
        bench.texts().remove("charts/sweep-1-draw-rate.svg").unwrap()
    };
    let (early, late) = (("castling.from_move", "6"), ("castling.from_move", "16"));
    let lines = sweep(&[&[early], &[late]]);
    assert!(lines.contains("castling.from_move") && lines.matches("<circle").count() == 2);

    let (twice, often) = (("draws.repetitions", "2"), ("draws.repetitions", "5"));
    let map = sweep(&[&[early, twice], &[early, often], &[late, twice], &[late, often]]);
    let places = ["10.0%", "30.0%", "20.0%", "40.0%"].map(|cell| map.find(cell).unwrap());
    assert!(places.is_sorted(), "cells run along the first key, and then down the second");
}
