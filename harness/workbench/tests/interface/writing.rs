//! Describing, completing and editing a rule file.

use std::collections::BTreeSet;

use rulesmith_rules::general::{BitBoard, File, Rank, Square};
use rulesmith_rules::{Color, RuleSet};
use rulesmith_workbench::{load, short_rule_file};
use serde_json::{Value, json};

use crate::{ask, attempt, items, text};

fn underlined(rules: &str, fault: &Value) -> String {
    let [from, to] = ["from", "to"].map(|end| fault[end].as_u64().unwrap() as usize);
    String::from_utf16(&Vec::from_iter(rules.encode_utf16())[from..to]).unwrap()
}

#[test]
fn a_fault_is_at_its_word() {
    let long = format!(
        "[rule]\na = \"win if I have {}a qeen{}\"",
        "a rook and I have ".repeat(12),
        " and I have a rook".repeat(12)
    );
    for (rules, word) in [
        ("[pawn]\nsidways = true", "sidways"),
        ("[rule]\na = \"my queen can move as N\"\nb = \"my qeen can move as N\"\n", "qeen"),
        ("description = '😀'\nrule = {\ta = \"\"\"forbid castling # 日本😀\"\"\", b = 'forbid castlng' }", "castlng"),
        ("[rule]\na = '''\nafter a capture:\n  remove movr'''", "movr"),
        ("name = 'a'\nextends = 'torpdo'", "'torpdo'"),
        ("name = 'a'\nextends = 'torpedo+pawn.sidways=true'", "extends = 'torpedo+pawn.sidways=true'"),
        (&long, "qeen"),
    ] {
        assert_eq!(underlined(rules, &ask("describe", json!({ "rules": rules }))["fault"]), word, "{rules}");
    }
    let fault = &ask("describe", json!({ "rules": "\n[pawn]\nsidways = true" }))["fault"];
    assert_eq!((&fault["line"], &fault["cause"]), (&json!(3), &json!("unknown key `sidways`")));
    assert!(text(&fault["help"]).starts_with("did you mean `sideways`?"));
}

#[test]
fn a_warning_is_at_its_sentence() {
    let sentence = "'enemy pieces next to my queen cannot move'";
    for table in ["rule", "black.rule"] {
        let rules = format!("name = 'x'\n[{table}]\na = {sentence}\n");
        assert_eq!(underlined(&rules, &ask("describe", json!({ "rules": rules }))["warnings"][0]), sentence);
    }
}

#[test]
fn every_start_of_a_rule_file_has_an_answer() {
    let rules = "name = \"é😀\"\n[kinds]\nfox = { letter = 'F', moves = \"N\\u0042\" } # [\n[rule]\na = '''\nforbid castling'''\n";
    for (end, _) in rules.char_indices() {
        let answer = ask("describe", json!({ "rules": rules[..end] }));
        assert!(answer["name"].is_string() || answer["fault"]["to"].as_u64().unwrap() <= end as u64);
        assert!(ask("complete", json!({ "rules": rules, "at": end }))["words"].is_array());
    }
}

#[test]
fn completion_offers_what_the_rules_would_accept_there() {
    for (typed, offered, not_offered) in [
        ("ext|", "extends", "sideways"),
        ("[pa|", "pawn", "sideways"),
        ("[white.ca|]\nallowed = false", "castling", "name"),
        ("[pawn]\nsi|\n[castling]", "sideways", "allowed"),
        ("[pawn]\nsideways = |", "true", "sideways"),
        ("[rebirth]\nguard = |", "\"after\"", "after"),
        ("[rebirth]\nguard = \"a|\"", "after", "\"after\""),
        ("pawn.promotions = [\n'rook', 'k|',\n]", "knight", "guard"),
        ("extends = 'tor|", "torpedo", "pawn"),
        ("[kinds]\nfox = { letter = 'F', mo| }", "moves", "pawn.sideways"),
        ("[rule]\na = 'my queen can |'", "pass through", "queen"),
        ("[rule]\na = '''my\n f| can move\n as N'''\n[kinds]\nfox = { letter = 'F', moves = 'F' }", "fox", "e4"),
    ] {
        let answer = ask("complete", json!({ "rules": typed.replace('|', ""), "at": typed.find('|') }));
        let words = items(&answer["words"]);
        assert!(words.contains(&json!(offered)) && !words.contains(&json!(not_offered)), "{typed}: {answer}");
    }
    for rules in ["# pa", "name = 'a'", "name = 'a", "rule.a = 'my qeen can mo"] {
        assert_eq!(ask("complete", json!({ "rules": rules, "at": rules.len() }))["words"], json!([]), "{rules}");
    }
}

#[test]
fn the_gallery_has_every_built_in_under_a_name_of_its_own() {
    let gallery = ask("gallery", json!({}));
    assert_eq!(items(&gallery["builtins"]).len(), RuleSet::builtin_names().count());
    assert!(items(&gallery["examples"]).iter().any(|entry| entry["name"] == "kinglet"));
    for entry in items(&gallery["builtins"]) {
        let set = RuleSet::load(text(&entry["name"])).unwrap();
        for rules in [text(&entry["rules"]), &short_rule_file(&set)] {
            let copy = load(rules).unwrap();
            assert!(copy.set().same_rules(&set) && copy.set().name == format!("my-{}", set.name), "{rules}");
        }
    }
}

fn set_up(rules: &str, placement: &str) -> Result<Value, String> {
    attempt(
        "set-up",
        json!({ "rules": rules, "placement": placement, "is_black_to_move": false, "may_castle": true, "is_start": true }),
    )
}

#[test]
fn a_start_that_is_set_up_keeps_the_rights_that_can_hold_and_the_rest_of_the_text() {
    let rules = "# Mine.\nname = 'a' # short\n\n# Pawns.\n[pawn]\nsideways = true\n";
    let answer = set_up(rules, "r3k3/8/8/8/8/8/8/4K2R").unwrap();
    assert_eq!(answer["rules"], rules.replace("short\n", "short\nstart = \"r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1\"\n"));

    let smaller = set_up(text(&answer["rules"]), "k4/5/2*2/5/4K").unwrap();
    assert!(
        text(&smaller["rules"]).ends_with("true\n\n[board]\nfiles = 5\nranks = 5\nholes = [\"c3\"]\n"),
        "{smaller}"
    );
    assert_eq!(smaller["fen"], "k4/5/2*2/5/4K w - - 0 1");
    assert!(set_up(rules, "8/8/8/8/8/8/8/4K2R").unwrap_err().contains("king"));
}

fn piece(rules: &str, name: &str, leaps: &[Value]) -> Value {
    ask("piece", json!({ "rules": rules, "name": name, "letter": "x", "leaps": leaps }))
}

fn leap(right: i8, forward: i8, purpose: &str, repeats: bool) -> Value {
    json!({ "right": right, "forward": forward, "purpose": purpose, "repeats": repeats })
}

#[test]
fn a_piece_goes_into_its_table_however_that_is_written() {
    let (new, old) = ("fox = { letter = \"X\", moves = \"fW\" }", "owl = { letter = 'O', moves = 'F' }");
    for (rules, name, edited) in [
        ("name = 'a'".into(), "fox", format!("name = 'a'\n\n[kinds]\n{new}\n")),
        (format!("[kinds] # new\n{old}\n\n[pawn]"), "fox", format!("[kinds] # new\n{old}\n{new}\n\n[pawn]")),
        (format!("kinds = {{ {old} }}"), "fox", format!("kinds = {{ {new}, {old} }}")),
        (format!("kinds.{old}\n"), "fox", format!("kinds.{old}\nkinds.{new}\n")),
        (
            "[kinds.fox]\nletter = 'F'\nmoves = 'F' # old".into(),
            "Fox",
            "[kinds.fox]\nletter = \"X\"\nmoves = \"fW\" # old".into(),
        ),
        ("pieces.rook = 'R4'".into(), "rook", "pieces.rook = \"fW\"".into()),
    ] {
        assert_eq!(piece(&rules, name, &[leap(0, 1, "move-or-capture", false)])["rules"], edited);
    }
}

#[test]
fn a_piece_has_just_the_moves_that_were_clicked() {
    let square = |x: i8, y: i8| Some(Square::new(*File::ALL[..8].get(x as usize)?, *Rank::ALL[..8].get(y as usize)?));
    let mut state = 1_u64;
    for density in (0..150).map(|case| [4, 6, 30][case % 3]) {
        let (mut leaps, mut wanted) =
            (vec![leap(0, -3, "move-or-capture", false)], [0, 1].map(|_| BTreeSet::from_iter(square(3, 0))));
        for (x, y) in (-3..=3).flat_map(|x| (-3..=3).map(move |y| (x, y))).filter(|&to| to != (0, 0) && to != (0, -3)) {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let (purpose, repeats) = ((state >> 40) % density, state >> 62 == 0);
            let Some(name) = ["only-move", "only-capture", "move-or-capture"].get(purpose as usize) else { continue };
            leaps.push(leap(x, y, name, repeats));
            let reached = (1..=if repeats { 7 } else { 1 }).map_while(|step| square(3 + step * x, 3 + step * y));
            (0..2).filter(|&own| purpose != 1 - own).for_each(|own| wanted[own as usize].extend(reached.clone()));
        }
        let answer = piece("", "queen", &leaps);
        let rules = load(text(&answer["rules"])).unwrap();
        let (rules, queen, from) = (rules.general(), rulesmith_rules::Piece::Queen.into(), square(3, 3).unwrap());
        let found = [
            rules.steps(Color::White, queen, from, BitBoard::EMPTY),
            rules.attacks(Color::White, queen, from, BitBoard::EMPTY),
        ];
        assert_eq!(found.map(|squares| BTreeSet::from_iter(squares.iter())), wanted, "{}", answer["moves"]);
    }
    let around = (-1..=1).flat_map(|x| (-1..=1).map(move |y| (x, y))).filter(|&to| to != (0, 0));
    assert_eq!(
        piece("", "fox", &Vec::from_iter(around.map(|(x, y)| leap(x, y, "move-or-capture", true))))["moves"],
        "Q"
    );
}

#[test]
fn a_kept_example_holds_and_refuses_an_edit_that_breaks_it() {
    let keep = |moves: &str, refused: Option<&str>| {
        let moves = Vec::from_iter(moves.split_whitespace());
        text(&ask("example", json!({ "rules": "extends = 'torpedo'", "moves": moves, "refused": refused }))["rules"])
            .to_owned()
    };
    for (kept, claim, edit) in [
        (keep("e2e3 a7a6 e3e5", None), "move = \"e5\"", "chess"),
        (keep("e2e3 a7a6", Some("e3d3")), "illegal = [\"e3d3\"]", "pawn-sideways"),
        (keep("", None), "\"Nf3\"", "pieces.knight=F"),
        (keep(&"g1f3 g8f6 f3g1 f6g8 ".repeat(2), None), "outcome = \"1/2-1/2 by repetition\"", "draws.repetitions=5"),
    ] {
        assert!(kept.contains(claim) && load(&kept).is_ok(), "{kept}");
        assert!(load(&kept.replace("torpedo", edit)).unwrap_err().to_string().contains("does not hold"), "{kept}");
    }
    assert!(load(&keep("e2e4", None).replace("torpedo", "pawn-back")).is_ok(), "only the clock differs");
}
