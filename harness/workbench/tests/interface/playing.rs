//! Games, and moves as they are picked and typed.

use std::collections::BTreeSet;

use rulesmith_rules::Position;
use rulesmith_workbench::load;
use serde_json::{Value, json};

use crate::{ask, attempt, items, text};

fn game(rules: &str, fen: &str) -> Value {
    json!({ "rules": format!("extends = '{rules}'"), "fen": fen })
}

fn with(request: &Value, more: Value) -> Value {
    let mut all = request.as_object().unwrap().clone();
    all.extend(more.as_object().unwrap().clone());
    all.into()
}

/// Every move that picking can lead to from here.
fn reach(request: &Value, moves: &mut BTreeSet<String>) {
    let answer = ask("pick", request.clone());
    if let Some(uci) = answer["move"].as_str() {
        moves.insert(uci.into());
    } else if let Some(ways) = answer["ways"].as_array() {
        assert_eq!(BTreeSet::from_iter(ways.iter().map(|way| text(&way["label"]))).len(), ways.len(), "{answer}");
        ways.iter().for_each(|way| reach(&with(request, json!({ "way": way["way"] })), moves));
    } else {
        for square in items(&answer["squares"]) {
            let chosen = [items(&answer["chosen"]), std::slice::from_ref(square)].concat();
            reach(&with(request, json!({ "way": answer["way"], "chosen": chosen })), moves);
        }
    }
}

#[test]
fn picking_reaches_every_legal_move_and_no_other() {
    for (rules, fen) in [
        ("self-capture", "r3k3/1P6/8/3pP3/8/8/8/R3K2R w KQ d6 0 1"),
        ("chess960", "4k3/8/8/8/8/8/8/1R3KR1 w GB - 0 1"),
        ("rebirth", "7k/8/2R3R1/3B1B2/4P3/8/8/K7 w - - 0 1"),
        ("crazyhouse", "7k/8/8/8/8/8/8/K7[Pn] b - - 0 1"),
        ("seirawan", "4k3/8/8/8/8/8/8/4K2R[HE] w KE - 0 1"),
        ("minishogi", "k4/2S2/5/5/4K[P] w - - 0 1"),
        ("duck+board.files=3+board.ranks=4+start=\"k2/2P/3/K2 w - - 0 1\"+pawn.double_step_ranks=[]", ""),
        ("fairy:duck", "7k/8/8/8/8/8/8/K7 w - - 0 1"),
        ("avalanche", "7k/pp6/8/8/8/8/8/K7 w - - 0 1"),
        ("pass.when=always", "7k/8/8/8/8/8/P7/K7 w - - 0 1"),
        (
            "rule.hop=instead of moving: may choose x in my knights, y in rank 3 on file a-b: move x to y",
            "7k/8/8/8/8/8/8/KNN5 w - - 0 1",
        ),
    ] {
        let (request, mut reached) = (game(rules, fen), BTreeSet::new());
        let shown = ask("game", request.clone());
        items(&shown["paths"]).iter().for_each(|path| reach(&with(&request, path.clone()), &mut reached));
        for way in items(&shown["instead"]) {
            reach(&with(&request, json!({ "from": "", "to": "", "way": way["way"] })), &mut reached);
        }
        let rules = load(text(&request["rules"])).unwrap();
        let position = Position::from_fen(&rules, text(&shown["fen"])).unwrap();
        assert_eq!(reached, position.legal_moves().into_iter().map(|mv| position.uci(mv)).collect(), "{request}");
    }
}

#[test]
fn castling_is_picked_by_either_square_and_a_choice_is_made_on_the_board_after_the_move() {
    let pick =
        |rules, fen, from: &str, to: &str| ask("pick", with(&game(rules, fen), json!({ "from": from, "to": to })));
    for to in ["g1", "h1"] {
        assert_eq!(pick("chess", "4k3/8/8/8/8/8/8/4K2R w K -", "e1", to)["move"], "e1g1");
    }
    let duck = pick("duck", "", "e2", "e4");
    assert_eq!((&duck["rule"], items(&duck["squares"]).len()), (&json!("duck"), 32));
    assert_eq!(duck["placement"], "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR");
}

#[test]
fn special_moves_stand_out_unless_all_moves_are_alike() {
    let special = |request| {
        let paths = ask("game", request)["paths"].take();
        Vec::from_iter(items(&paths).iter().filter(|path| path["special"] != json!([])).map(|path| path["to"].clone()))
    };
    assert_eq!(special(game("torpedo", "7k/8/8/8/8/4P3/8/K7 w - -")), ["e5"]);
    assert_eq!(special(game("duck", "")), [""; 0]);
}

#[test]
fn an_illegal_move_has_its_reason_whether_picked_or_typed() {
    let pinned = game("chess", "4r2k/8/8/8/8/8/4N3/4K3 w - -");
    for answer in [
        ask("pick", with(&pinned, json!({ "from": "e2", "to": "c3" }))),
        ask("type", with(&pinned, json!({ "text": "Nc3" }))),
    ] {
        assert!(
            answer["refusal"]["rule"] == "check" && items(&answer["refusal"]["squares"]).contains(&json!("e8")),
            "{answer}"
        );
    }
    assert!(attempt("type", with(&pinned, json!({ "text": "hello" }))).unwrap_err().contains("hello"));
}

#[test]
fn a_game_goes_as_far_as_edited_rules_allow() {
    let shown = ask("game", json!({ "rules": "", "moves": ["e2e3", "a7a6", "e3e5", "a6a5"], "ply": 1 }));
    assert_eq!((items(&shown["line"]["plies"]).len(), &shown["turn"]), (2, &json!("Black")));
    assert!(text(&shown["cut"]).starts_with("The game stops before e3e5, because"), "{shown}");
}

#[test]
fn a_game_comes_back_from_its_pgn_with_its_rules() {
    let request = with(&game("torpedo", ""), json!({ "moves": ["e2e3", "a7a6", "e3e5"] }));
    let shown = ask("game", request.clone());
    let read = |rules: &Value, text: &Value| ask("read", json!({ "rules": rules, "text": text }));
    assert_eq!(read(&request["rules"], &shown["pgn"]), json!({ "fen": "", "moves": request["moves"], "rules": null }));
    assert!(text(&read(&json!(""), &shown["pgn"])["rules"]).contains("double_step_ranks = [2, 3, 4, 5, 6]"));
    assert_eq!(read(&json!(""), &shown["fen"]), json!({ "fen": shown["fen"], "moves": [] }));
}

#[test]
fn the_player_finds_a_win_that_only_these_rules_have() {
    let request = with(&game("king-of-the-hill", "8/8/2k5/8/8/8/7R/K7 b - -"), json!({ "nodes": 2000 }));
    assert_eq!(ask("reply", request.clone())["move"], "c6d5");
    let best = &ask("lines", request)["lines"][0];
    assert_eq!(best, &json!({ "move": "c6d5", "text": "1... Kd5#", "score": null, "mate": -1 }));
}
