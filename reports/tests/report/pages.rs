//! The files: which there are, how large, and that text stays text in them.

use rulesmith_reports::{Experiment, Sample, differences_page, examples_page};
use rulesmith_rules::{Example, RuleSet};
use serde_json::json;

use crate::studies::*;

const HOSTILE: &str = "../</script><img src=x onerror=alert(1)>|[a](b)\u{1b}[2J\n\"";

pub fn example() -> Example {
    let mut example = Example::default();
    (example.rules, example.kind) = ("rebirth".into(), "A rebirth that stalemates".into());
    (example.fen, example.fen_after) = (rebirth_game().fen, Some("7k/8/6Q1/8/8/8/K7/8 b - - 0 1".into()));
    (example.uci, example.san) = (Some("a1a2,g6f5".into()), Some("Ka2=Q".into()));
    example.caption = "The new queen takes the king's last square.".into();
    example.command = Some("rulesmith moves rebirth --play Ka2=Q".into());
    example
}

#[test]
fn every_chart_of_the_markdown_is_a_png_and_an_svg() {
    let mut bench = Bench::against_chess();
    bench.play("chess", 10).play("torpedo", 10);
    let (files, text) = (bench.report().files(), bench.markdown());
    let contents = |path: &str| &files.iter().find(|file| file.path == path).expect(path).contents;
    let pictures: Vec<&str> = text.split("](").skip(1).map(|link| link.split_once(')').unwrap().0).collect();
    assert_eq!(files.len(), 3 + 2 * pictures.len());
    for picture in pictures {
        assert!(
            contents(picture).starts_with(b"\x89PNG")
                && contents(&picture.replace(".png", ".svg")).starts_with(b"<svg")
        );
    }
}

#[test]
fn samples_of_no_games_or_one_are_reported_without_nonsense() {
    for games in [[0, 0], [0, 1], [1, 0], [1, 1]] {
        let mut bench = Bench::against_chess();
        bench.play("chess", games[0]).play("rebirth", games[1]);
        bench.meet(Experiment::Match, ["rebirth", "chess"], &[(4, 4, games[0])]);
        let summary = bench.summary();
        assert_eq!(summary["samples"][1]["white_score"].is_null(), games[1] == 0);
        assert_eq!(summary["comparisons"].as_array().unwrap().len() as u64, 3 * games[0] * games[1]);
        assert_eq!(bench.report().warnings().iter().any(|warning| warning.contains("No games")), games.contains(&0));
        for (path, text) in bench.texts().into_iter().filter(|(path, _)| !path.ends_with(".png")) {
            assert!(!text.contains("NaN") && !text.contains("class=\"significant\""), "{path}");
        }
    }
    assert_eq!(Bench::default().texts().len(), 3);
}

#[test]
fn a_name_cannot_become_markup_a_path_or_an_escape_code() {
    let mut set = RuleSet::load("rebirth").unwrap();
    (set.name, set.description) = (HOSTILE.into(), HOSTILE.into());
    let mut hostile = Sample::new(HOSTILE.into(), Experiment::SelfPlay, &set, &set).unwrap();
    hostile.players = [HOSTILE.into(), HOSTILE.into()];
    let mut example = example();
    (example.rules, example.kind, example.fen, example.caption) = [HOSTILE; 4].map(String::from).into();
    (example.uci, example.san, example.command) = [HOSTILE; 3].map(|text| Some(text.into())).into();

    let mut bench = Bench::against_chess();
    bench.play("chess", 2).add(hostile, [rebirth_game()]);
    (bench.study.command, bench.study.warnings) = ("run".into(), vec![HOSTILE.into()]);
    bench.study.edge_cases = vec![example.clone()];
    let mut files = bench.texts();
    files.insert("examples.html".into(), examples_page(HOSTILE, HOSTILE, &[example]));

    for (path, text) in &files {
        let name = path.strip_prefix("charts/").unwrap_or(path);
        assert!(
            name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-.".contains(letter)) && !name.contains("..")
        );
        assert!(path.ends_with(".json") || !text.contains("<img"), "{path}");
        assert!(!path.ends_with(".svg") || !text.contains('\u{1b}'), "{path}");
    }
    assert!(files["report.md"].contains(r"&lt;img src=x onerror=alert(1)&gt;\|\[a\](b)"));
    assert!(!bench.report().table().contains('\u{1b}') && !bench.report().warnings().concat().contains('\u{1b}'));
}

#[test]
fn markdown_sets_a_command_as_code_that_can_be_copied() {
    for (warning, expected) in [
        ("Run `run 'a_b=[c]'` for a_b.", r"Run `run 'a_b=[c]'` for a\_b."),
        ("A `<b>` tag.", r"A \`&lt;b&gt;\` tag."),
        ("One ` alone, [a](b).", r"One \` alone, \[a\](b)."),
    ] {
        let mut bench = Bench::against_chess();
        bench.play("chess", 2).study.warnings = vec![warning.into()];
        assert!(bench.markdown().contains(&format!("> **Note:** {expected}\n")), "{warning}");
    }
}

#[test]
fn the_report_states_its_rules_rulings_version_command_and_edge_cases() {
    let mut bench = Bench::against_chess();
    bench.add(sample("rebirth"), [rebirth_game()]).study.edge_cases.push(example());
    let files = bench.texts();
    let explanation = RuleSet::load("rebirth").unwrap().explain();
    let opening_words = |sentence: &str| sentence.split(['\'', '`', '"']).next().unwrap().to_string();
    for path in ["report.html", "report.md"] {
        for text in
            [&opening_words(&explanation.rules[0]), &opening_words(&explanation.rulings[0]), "1.2.3", "rulesmith run"]
        {
            assert!(files[path].contains(text), "{path} lacks {text}");
        }
    }
    assert!(files["report.html"].contains("A rebirth that stalemates"));
}

#[test]
fn a_page_of_examples_shows_each_before_and_after_its_move() {
    let page = examples_page("Edge cases", "1,000 cases", &[example()]);
    let fens = Vec::from_iter(views(&page).iter().map(|view| view["fen"].clone()));
    assert_eq!(fens, ["7k/8/6R1/5B2/4P3/8/8/K7", "7k/8/6Q1/8/8/8/K7/8"]);
    for text in ["White to move", "After Ka2=Q", "last square", "rulesmith moves rebirth", "1,000 cases"] {
        assert!(page.contains(text), "{text}");
    }
}

#[test]
fn a_forbidden_move_is_drawn_with_the_squares_and_the_attacks_of_its_reason() {
    let (mut example, [queen, king]) = (example(), ["g6", "h8"].map(|name| name.parse().unwrap()));
    (example.squares, example.attacks) = (vec![king, queen], vec![[queen, king]]);
    (example.is_forbidden, example.reason_is_after_move) = (true, true);
    let page = examples_page("", "", &[example]);
    let [before, after] = &views(&page)[..] else { panic!("{page}") };
    assert_eq!(before["arrows"], json!({"forbidden": [["a1", "a2"]]}));
    assert_eq!((&after["arrows"]["attack"], &after["signs"]["reason"]), (&json!([["g6", "h8"]]), &json!(["h8", "g6"])));
    assert!(page.contains("If Ka2=Q were legal"));
}

#[test]
fn a_page_of_differences_begins_with_what_each_differing_key_means() {
    let page_of = |names: [&str; 2]| {
        differences_page(names.map(|name| RuleSet::load(name).unwrap()).each_ref(), "", &[example()])
    };
    let page = page_of(["rebirth", "rebirth+rebirth.guard=after"]);
    let texts = [
        "<code>rebirth.guard<",
        "formation still standing",
        "judged after the rebirth",
        "What both say",
        "A rebirth that",
    ];
    assert!(texts.map(|text| page.find(text).expect(text)).is_sorted());
    let page = page_of(["chess", "shogi"]);
    assert!(
        page.contains("No such rule.") && page.contains("The board has 9 files") && !page.contains("What both say")
    );
}

#[test]
fn a_large_study_of_long_games_makes_a_page_under_five_megabytes() {
    let mut bench = Bench::against_chess();
    let long = scripted("chess", "", &"Nf3 Nf6 Ng1 Ng8 ".repeat(500));
    for quiet_plies in 100..300 {
        bench.add(sample(&format!("chess+draws.quiet_plies={quiet_plies}")), [long.clone()]);
    }
    let mut crowded = example();
    (crowded.fen, crowded.fen_after) = (long.fen.clone(), Some(long.fen));
    bench.study.edge_cases = vec![crowded; 2000];
    let size = bench.texts()["report.html"].len();
    assert!(size < 5_000_000, "{size}");
}
