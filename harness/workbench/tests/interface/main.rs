//! The workbench's answers, asked for as the page asks.

mod playing;
mod writing;

use std::sync::atomic::AtomicBool;

use serde_json::{Value, json};

fn attempt(name: &str, request: Value) -> Result<Value, String> {
    rulesmith_workbench::answer(name, request, &AtomicBool::new(false)).map_err(|refusal| refusal.to_string())
}

fn ask(name: &str, request: Value) -> Value {
    attempt(name, request).unwrap()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[test]
fn each_file_that_the_page_names_is_there() {
    let (mut wanted, mut seen) = (vec![String::from("index.html")], Vec::new());
    while let Some(path) = wanted.pop() {
        let (_, file) = rulesmith_workbench::file(&path).unwrap_or_else(|| panic!("{path} is missing"));
        let named =
            ["href=\"", "src=\"", "from \"", "import \""].into_iter().flat_map(|start| file.split(start).skip(1));
        for name in
            named.filter_map(|rest| rest.split('"').next()).filter(|name| name.ends_with("s") && name.contains('.'))
        {
            let mut parts = Vec::from_iter(path.split('/'));
            parts.truncate(parts.len() - 1 - name.matches("../").count());
            parts.push(name.trim_start_matches(['.', '/']));
            wanted.extend(Some(parts.join("/")).filter(|path| !seen.contains(path) && !path.starts_with("vendor")));
        }
        seen.push(path);
    }
    assert!(seen.contains(&"board/draw.js".into()) && seen.contains(&"measure/figures.js".into()), "{seen:?}");
    assert!(rulesmith_workbench::file("index.html").unwrap().1.contains("white knight"));
}

#[test]
fn edge_cases_come_as_boards_that_can_be_played_from() {
    let rules = "extends = 'rebirth'";
    let answer = ask("check", json!({ "rules": rules, "cases": 100 }));
    assert_eq!((&answer["cases"], &answer["violations"]), (&json!(100), &json!([])));
    assert!(items(&answer["edge_cases"]).iter().any(|card| card["move"].is_string()));
    for card in items(&answer["edge_cases"]) {
        let game =
            ask("game", json!({ "rules": rules, "fen": card["fen"], "moves": Vec::from_iter(card["move"].as_str()) }));
        assert_eq!((&game["cut"], &game["line"]["start"]["fen"]), (&Value::Null, &card["boards"][0]["view"]["fen"]));
    }
}

#[test]
fn requests_have_limits_and_a_search_stops_when_it_is_told_to() {
    for (name, request, cause) in [
        ("reply", json!({ "rules": "", "nodes": 1_000_000_000 }), "`nodes` must be"),
        ("check", json!({ "rules": "", "cases": 0 }), "`cases` must be"),
        ("game", json!({ "rules": "#".repeat(300_000) }), "at most 256 KB"),
        ("game", json!({ "rules": "extends = 'Cargo.toml'" }), "is not a built-in"),
        ("game", json!({ "rules": 1 }), "invalid type"),
        ("fly", json!({}), "no request called `fly`"),
    ] {
        assert!(attempt(name, request).unwrap_err().contains(cause), "{cause}");
    }
    let stopped = |name, request| rulesmith_workbench::answer(name, request, &AtomicBool::new(true)).unwrap();
    assert_eq!(stopped("check", json!({ "rules": "", "cases": 20_000 }))["cases"], 0);
    assert!(stopped("lines", json!({ "rules": "", "nodes": 5_000_000 }))["depth"].as_u64().unwrap() < 8);
}
