//! The order of a report, and how it presents a game.

use rulesmith_reports::{Experiment, Variation};

use crate::pages::example;
use crate::studies::*;

fn assert_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no `{part}` in its place:\n{text}")).1
    });
}

#[test]
fn a_report_presents_the_game_before_its_verdict_and_its_figures() {
    let mut bench = Bench::against_chess();
    bench.play("chess", 2).add(sample("rebirth"), [rebirth_game()]).study.edge_cases.push(example());
    let files = bench.texts();
    assert_in_order(
        &files["report.md"],
        &[
            "# rebirth\n",
            "A player without a queen",
            " 1  R N B Q K B N R",
            "the rook on g6 becomes a queen; the pawn on e4 and the bishop on f5 leave the board. That is what “=Q”",
            "    rebirth.enabled = true",
            "## The verdict",
            "![rebirth beside chess](charts/verdict.png)",
            "## What to look at",
            "## The figures",
            "## Method",
        ],
    );
    let ids = ["the-game", "the-verdict", "what-to-look-at", "example-games", "edge-cases", "the-figures", "method"];
    assert_in_order(
        &files["report.html"],
        &ids.map(|id| format!("<section id=\"{id}\">")).each_ref().map(String::as_str),
    );
    assert!(files["report.html"].contains(r##"<a href="#rebirth-game-0/1">"##));
}

#[test]
fn a_rule_that_only_forbids_or_ends_games_is_shown_in_a_real_game_too() {
    let text_of = |rules, fen, moves| Bench::default().add(sample(rules), [scripted(rules, fen, moves)]).markdown();
    assert!(
        text_of("castling.from_move=9", "4k3/8/8/8/8/8/8/4K2R w K - 0 1", "Rh2")
            .contains("O-O is legal in chess but not here, because castling is not allowed before move 9.")
    );
    let crowd = r#"rule.far="win if I have a pawn on my rank 5""#;
    assert!(text_of(crowd, "", "e4 a6 e5").contains("from e4 to e5. The game ends 1-0 by far."));
}

#[test]
fn several_rule_sets_get_an_overview_and_every_link_leads_somewhere() {
    let mut bench = Bench::against_chess();
    bench.play("chess", 2).play("torpedo", 2).add(sample("rebirth"), [rebirth_game()]).study.edge_cases.push(example());
    let page =
        bench.meet(Experiment::Match, ["rebirth", "torpedo"], &[(4, 2, 3)]).texts().remove("report.html").unwrap();
    assert_in_order(&page, &["id=\"overview\"", "href=\"#rules-2\">rebirth<", "id=\"rules-1\"", "id=\"rules-2\""]);

    let quoted_after = |start| page.split(start).skip(1).map(|rest: &str| rest.split_once('"').unwrap().0);
    let mut anchors = Vec::from_iter(quoted_after(" id=\"").chain(quoted_after("<option value=\"")));
    anchors.retain(|anchor| !anchor.starts_with("sign-"));
    for target in quoted_after("<a href=\"#").map(|target| target.split('/').next().unwrap()) {
        assert_eq!(anchors.iter().filter(|anchor| **anchor == target).count(), 1, "{target}");
    }
    let groups = Vec::from_iter(quoted_after("<optgroup label=\""));
    assert_eq!(groups, ["torpedo", "rebirth", "rebirth against torpedo", "chess"]);
}

#[test]
fn no_sentence_repeats_its_verdict_and_no_jargon_goes_unexplained() {
    let text = Bench::default().play("torpedo", 6).meet(Experiment::Skill, ["torpedo"; 2], &[(4, 2, 3)]).markdown();
    let answers = Vec::from_iter(text.lines().filter_map(|line| line.split_once("? **")?.1.split_once(".** ")));
    assert!(answers.len() >= 5, "{text}");
    for (verdict, detail) in answers {
        assert!(!detail.to_lowercase().contains(&verdict.to_lowercase()), "{verdict}: {detail}");
    }
    let (report, glossary) = text.split_once("## Words used here").unwrap();
    let words = Vec::from_iter(report.split(|letter: char| !letter.is_alphabetic()));
    assert!(["ply", "plies", "tag", "tagged", "sample"].iter().all(|word| !words.contains(word)), "{report}");
    assert!(["Nodes", "95% interval", "Ply", "Elo"].iter().all(|term| glossary.contains(&format!("**{term}.**"))));
}

#[test]
fn the_verdict_says_whether_it_holds_for_stronger_players() {
    let said = |draws: &[u64]| {
        let mut bench = Bench::against_chess();
        for (nodes, &draws) in [250, 4000].into_iter().zip(draws) {
            let games = |draws| dictated(&[(4, 100 - draws / 2), (2, draws), (0, 100 - draws / 2)]);
            bench.add(sample_at("chess", nodes), games(100)).add(sample_at("torpedo", nodes), games(draws));
        }
        let text = bench.markdown();
        text.split_once("stronger players? **").unwrap().1.split_once(".**").unwrap().0.to_owned()
    };
    let verdicts = [&[10][..], &[10, 10], &[10, 100], &[100, 100]].map(said);
    assert_eq!(verdicts, ["Not tested", "Yes, as far as tested", "Not in every point", "Nothing to confirm"]);
}

#[test]
fn a_sweep_over_the_start_is_labelled_by_what_differs() {
    let mut bench = Bench::default();
    for back_rank in ["R1BQKBNR", "RNB1KBNR"] {
        let fen = format!("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/{back_rank} w KQkq - 0 1");
        let rules = format!("chess+start={fen}");
        let mut point = sample(&rules);
        point.variation = Some(Variation { of: "chess".into(), values: vec![("start".into(), fen)] });
        bench.add(point, [scripted(&rules, "", "e4")]);
    }
    let files = bench.texts();
    assert!(
        bench.report().table().contains("chess (no Nb1)") && files["charts/sweep-1-draw-rate.svg"].contains("no Qd1")
    );
    let with_fens = Vec::from_iter(files["report.md"].lines().filter(|line| line.contains("pppppppp/")));
    assert!(with_fens.len() == 2 && with_fens.iter().all(|line| line.starts_with("    start = ")), "{with_fens:?}");
}
