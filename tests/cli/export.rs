//! `export`.

use rulesmith_rules::{GameRecord, RuleSet, Rules, pgn};
use serde_json::json;

use crate::sandbox::{QUICK, Sandbox, column};

#[test]
fn the_three_formats_hold_the_same_games_and_each_replays_to_its_outcome() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "name = '=cmd(\"x\", 1)'\nextends = 'chessreformed+rebirth'");
    sandbox.run(&format!("match mine.toml@50 chess@60 --games 6 {QUICK}"));
    let lines = sandbox.games("study");
    assert_eq!(column(&lines.clone().into(), "number"), json!([0, 1, 2, 0, 1, 2]));

    let (pgn, csv) = (sandbox.run("export --format PGN").stdout, sandbox.run("export --format csv").stdout);
    let games: Vec<_> = pgn::read(&pgn).map(Result::unwrap).collect();
    let rows: Vec<_> = csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!((games.len(), rows.len(), &rows[0][0]), (6, 6, "'=cmd(\"x\", 1)"));
    for ((line, text), row) in lines.iter().zip(games).zip(rows) {
        let rules = Rules::new(&RuleSet::from_line(text.tag("Rules").unwrap()).unwrap()).unwrap();
        let game = text.play(&rules).unwrap();
        let GameRecord { moves, outcome, .. } = GameRecord::new(&game, game.outcome().unwrap());
        assert_eq!((&line["moves"], &line["reason"]), (&json!(moves), &json!(outcome.reason.name())));
        assert_eq!((line["white"].as_str(), text.result), (text.tag("White"), Some(outcome.result)));
        assert_eq!([text.scores().len(), line["scores"].as_array().unwrap().len()], [moves.len(); 2]);
        assert_eq!((&row[5], &row[9]), (outcome.result.to_string().as_str(), moves.join(" ").as_str()));
    }
}

#[test]
fn only_the_games_of_the_last_plan_are_exported() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("run torpedo --games 3 {QUICK}"));
    sandbox.run(&format!("run chess --games 2 {QUICK}"));
    assert_eq!(column(&sandbox.games("study").into(), "white"), json!(["chess", "chess"]));
}
