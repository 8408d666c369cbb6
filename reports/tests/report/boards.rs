//! Reports of games with other boards, other kinds and hands.

use rulesmith_reports::{Experiment, examples_page};
use rulesmith_rules::Example;
use rulesmith_rules::general::Diagram;
use serde_json::{Value, json};

use crate::studies::*;

/// A board that no built-in has, with a hole and passes.
const HOLED: &str =
    r#"gardner+board.files=6+board.holes=["c3"]+start="rnbqk1/pppppp/6/PPPPPP/RNBQK1 w - - 0 1"+pass.when=always"#;

fn bench_of(rules: &str, fen: &str, moves: &str) -> Bench {
    let mut bench = Bench::default();
    bench.add(sample(rules), [scripted(rules, fen, moves)]);
    bench
}

/// What the viewer is given of the first game.
fn replay(bench: &Bench) -> Value {
    let page = bench.texts().remove("report.html").unwrap();
    let json = page.split_once(r#"type="application/json">"#).unwrap().1.split_once("</script>").unwrap().0;
    serde_json::from_str::<Value>(json).unwrap()[0].take()
}

#[test]
fn the_viewer_ends_on_the_last_position_of_a_random_game_and_only_rules_have_effects() {
    let one_file = r#"gardner+board={files=1,ranks=10}+start="k/r/1/1/1/1/1/1/R/K[Pp] w - - 0 1"+pieces.rook=RifD"#;
    let plain = ["chess960", "crazyhouse", "berolina", "grand", "shogi", HOLED, one_file];
    for rules in plain.into_iter().chain(["crazyhouse+chessreformed", "capablanca+atomic", "seirawan"]) {
        let (games, compiled) = (random_games(rules, 1, 150), compiled(rules));
        let last = Diagram::of_fen(&games[0].replay(&compiled).unwrap().position().fen());
        let game = replay(Bench::default().add(sample(rules), games));
        let plies = game["plies"].as_array().unwrap();
        assert_eq!(Diagram::of_fen(plies.last().unwrap()["fen"].as_str().unwrap()), last, "{rules}");
        assert!(!plain.contains(&rules) || plies.iter().all(|ply| ply.get("signs").is_none()), "{rules}");
    }
}

/// What the viewer says of each move.
fn told(rules: &str, fen: &str, moves: &str) -> Vec<String> {
    let plies = replay(&bench_of(rules, fen, moves))["plies"].take();
    let words = |ply: &Value| Vec::from_iter(["words", "effects"].iter().filter_map(|key| ply[key].as_str())).join(" ");
    plies.as_array().unwrap().iter().map(words).collect()
}

#[test]
fn the_viewer_tells_of_promotions_drops_gating_and_passes() {
    let crazyhouse = told("crazyhouse", "1r5k/P7/8/8/8/8/8/K7[] w - - 0 1", "axb8=Q Kh7 R@a7");
    assert_eq!(crazyhouse[0], "White's pawn moves from a7 to b8, takes the rook and promotes to a queen.");
    assert_eq!(crazyhouse[2], "White drops a rook on a7. This is a drop of a piece from the hand.");
    assert_eq!(
        told("seirawan", "", "Nf3/H"),
        [
            "White's knight moves from g1 to f3. Then, by “gating”, White's hawk is put on g1. That is what “/H” stands for."
        ]
    );
    assert_eq!(told(HOLED, "", "--"), ["White makes no ordinary move. This is a pass."]);
}

#[test]
fn the_viewer_tells_what_a_sentence_does() {
    let last = |rules, moves| told(rules, "", moves).pop().unwrap();
    assert!(last("andernach", "e4 d5 exd5").ends_with("the pawn on d5 becomes Black's."));
    assert!(last("rifle", "e4 d5 exd5").ends_with("the pawn on d5 goes to e4."));
    assert!(last("duck", "e4/duck:d5").contains("the mark “duck” is put on d5."));
    assert!(last("chess", "e4 a6 e5 d5 exd6").ends_with("takes the pawn on d5 en passant."));
}

#[test]
fn a_letter_is_named_as_a_new_kind_only_if_it_stands_for_one() {
    let mut example = Example::default();
    (example.rules, example.fen) = ("shatranj".into(), "k6q/8/8/8/8/8/8/KR6 w - - 0 1".into());
    let fers = |page: &str| {
        views(page).iter().find(|view| view["fen"] == "k6q/8/8/8/8/8/8/KR6").unwrap()["kinds"]["Q"] == "fers"
    };
    assert!(!fers(&examples_page("", "", &[example.clone()])));

    let mut bench = bench_of("shatranj", "", "a3");
    bench.study.edge_cases.push(example.clone());
    assert!(fers(&bench.texts()["report.html"]));

    example.new_letters = compiled("shatranj").general().new_letters();
    let page = examples_page("", "", &[example]);
    assert!(fers(&page) && page.contains("Q\u{a0}fers"));
}

#[test]
fn a_special_move_is_placed_on_its_own_board_and_a_pass_nowhere() {
    let squares =
        |rules, fen, moves, tag: &str| figures_of(rules, [scripted(rules, fen, moves)])["usage"][tag]["squares"].take();
    assert_eq!(squares("shogi", "4k4/9/9/9/9/9/9/9/4K4[Gg] w - - 0 1", "G@i9 G@i1", "drop"), json!({"i9": 2}));
    assert_eq!(squares("minishogi", "k3g/5/5/5/K3R[] w - - 0 1", "Rxe5=+R", "new-promotion"), json!({"e5": 1}));
    assert_eq!(squares("seirawan", "", "Nf3/H Nf6/E", "gating"), json!({"g1": 2}));
    assert_eq!(squares("seirawan", "4k3/8/8/8/8/8/8/4K2R[H] w K - 0 1", "O-O/Hh1", "gating"), json!({"h1": 1}));
    assert_eq!(squares(HOLED, "", "--", "pass"), json!({}));
}

#[test]
fn a_change_to_a_built_in_is_compared_with_that_game() {
    let beside = |rules, moves| {
        let beside = figures_of(rules, [scripted(rules, "", moves)])["beside_chess"].take();
        json!([beside["game"], beside["differed"]["value"], beside["left_at_ply"]["value"]])
    };
    let late_castling = "crazyhouse+castling.from_move=20";
    assert_eq!(beside(late_castling, "e4 d5 exd5 Qxd5 @e4"), json!(["crazyhouse", 0.0, null]));
    assert_eq!(beside("seirawan+castling.from_move=20", "Nf3/H Nf6/E"), json!(["seirawan", 0.0, null]));
    assert_eq!(beside("capablanca+torpedo", "e3 a6 e5"), json!(["capablanca", 1.0, 3.0]));
    // The amazon comes before the archbishop in the order of the kinds.
    let renumbered = r#"capablanca+kinds.amazon={letter="Z",moves="QN"}"#;
    assert_eq!(beside(renumbered, "Ad3 Cg6"), json!(["capablanca", 0.0, null]));
}

#[test]
fn a_new_kind_on_the_board_of_chess_is_compared_with_chess() {
    let rules = r#"chess+kinds.amazon={letter="Z",moves="QN"}+pawn.promotions=["amazon"]"#;
    let beside = |fen, moves| figures_of(rules, [scripted(rules, fen, moves)])["beside_chess"].take();
    assert_eq!(beside("", "e4 e5")["differed"]["value"], 0.0);
    assert_eq!(beside("7k/P7/8/8/8/8/8/K7 b - - 0 1", "Kh7 a8=Z")["left_at_ply"]["value"], 2.0);
    assert!(bench_of(rules, "", "e4").markdown().contains("When games leave chess"));
}

#[test]
fn a_move_is_special_only_if_the_nearest_game_lacks_it() {
    let tags = |bench: &Bench| {
        let plies = replay(bench)["plies"].take();
        Vec::from_iter(plies.as_array().unwrap().iter().map(|ply| ply["special"].as_str().unwrap_or("-"))).join(" ")
    };
    let changed = bench_of("crazyhouse+torpedo", "", "e4 d5 exd5 a6 @e3 a5 e5");
    assert_eq!(tags(&changed), "- - - - - - torpedo");
    let text = changed.markdown();
    assert!(text.contains("A move by “torpedo” was") && !text.contains("A move by “drop” was"));
    assert_eq!(changed.summary()["samples"][0]["usage"]["drop"]["played"]["value"], 1.0);
    assert_eq!(tags(&bench_of("seirawan", "", "Nf3/H a6 Hh3")), "gating - -");
}

#[test]
fn a_heat_map_has_the_files_and_ranks_of_its_board_and_tells_of_holes() {
    let files = bench_of(r#"grand+torpedo+board.holes=["j5"]"#, "", "a4 b7 a6").texts();
    let map = files.iter().find(|(path, _)| path.contains("torpedo-where") && path.ends_with(".svg")).unwrap().1;
    let texts = Vec::from_iter(map.split("</text>").filter_map(|part| Some(part.rsplit_once('>')?.1.trim())));
    assert!(["10", "j", "100%"].iter().all(|text| texts.contains(text)) && !texts.contains(&"k"), "{texts:?}");
    assert!(texts.join(" ").contains("A cross is a hole."));
}

#[test]
fn the_words_name_the_game_that_is_compared_with() {
    let mut changed = bench_of("capablanca+torpedo", "", "e3 a6 e5");
    let halves =
        ["home", "away"].map(|half| paired(Experiment::Knowledge, "capablanca+torpedo", "capablanca+torpedo", half));
    changed.study.pairings.push(rulesmith_reports::Pairing { samples: halves.clone().map(|half| half.id), sprt: None });
    for half in halves {
        changed.add(half, [scripted("capablanca+torpedo", "", "e3")]);
    }
    let text = changed.markdown();
    for words in ["When games leave capablanca", "the result of capablanca", "the game were capablanca"] {
        assert!(text.contains(words), "{words}");
    }
    assert!(bench_of("gardner", "", "a3").markdown().contains("The moves and endings are those of gardner."));
    assert!(bench_of(HOLED, "", "a3").markdown().contains("No built-in is near enough"));
}

#[test]
fn new_kinds_get_values_in_a_unit_that_the_game_has() {
    let kinds = |figures: &Value| {
        let values = figures["piece_values"].as_array().unwrap().iter();
        Vec::from_iter(values.map(|value| value["piece"].as_str().unwrap())).join(" ")
    };
    let figures = figures_of("makruk", random_games("makruk", 400, 80));
    assert!(
        kinds(&figures).starts_with("knight rook khon met") && figures.get("piece_value_unit").is_none(),
        "{figures}"
    );

    let mut bench = Bench::default();
    bench.add(sample("xiangqi"), random_games("xiangqi", 400, 60));
    let figures = &bench.summary()["samples"][0];
    assert_eq!(kinds(figures), "rook advisor cannon elephant horse");
    assert_eq!((&figures["piece_value_unit"], &figures["queens_off"]), (&json!("soldier"), &Value::Null));
    assert!(bench.markdown().contains("The unit is the soldier"));
}

#[test]
fn every_form_of_the_report_says_what_the_rules_leave_out() {
    let bench = bench_of("makruk+draws.repetitions=4", "", "a4");
    let (files, omission) = (bench.texts(), compiled("makruk").set().leaves_out.clone());
    let sentence = "The rules of makruk+draws.repetitions=4 leave out makruk";
    for text in [&files["report.html"], &files["report.md"], &bench.report().table()] {
        assert!(text.contains(sentence) && text.contains("s counting rules"));
    }
    assert_eq!(bench.summary()["leaves_out"], json!({"makruk+draws.repetitions=4": omission}));
    assert_eq!(bench_of("chess", "", "a4").summary().get("leaves_out"), None);
}
