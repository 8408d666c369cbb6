//! Whole endings and overviews.

use rulesmith_endings::{Endings, Material, REPORT_BUDGET, Solver, Verdict, three_pieces};
use rulesmith_rules::{Color, Game, Position, Reason, Rules};

use crate::{SMALL, rules, solve};

fn names(endings: &Endings) -> [Vec<&str>; 3] {
    let [white, black] =
        [&endings.endings, &endings.black_endings].map(|all| all.iter().map(|ending| &*ending.material));
    [white.collect(), black.collect(), endings.left_out.iter().map(|ending| &*ending.material).collect()]
}

#[test]
fn chess_has_its_known_longest_wins_and_they_end_in_mate() {
    let chess = Rules::chess();
    let all = three_pieces(&chess, 400_000);
    let figures = all.endings.iter().map(|ending| {
        (&*ending.material, ending.positions, ending.wins, ending.verdict, ending.longest.as_ref().map(|win| win.turns))
    });
    let known = [
        ("KQvK", 144_508, 144_508, Verdict::Win, Some(10)),
        ("KRvK", 175_168, 175_168, Verdict::Win, Some(16)),
        ("KBvK", 193_284, 0, Verdict::Draw, None),
        ("KNvK", 205_496, 0, Verdict::Draw, None),
        ("KPvK", 163_328, 124_960, Verdict::Depends, Some(28)),
    ];
    assert_eq!(Vec::from_iter(figures), known);
    assert!(all.black_endings.is_empty() && all.left_out.is_empty() && all.assumptions.is_empty());

    for win in all.endings.iter().filter_map(|ending| ending.longest.as_ref()) {
        let mut game = Game::new(Position::from_fen(&chess, &win.fen).unwrap());
        for uci in &win.moves {
            assert_eq!(game.outcome(), None);
            game.play(game.position().parse_uci(uci).unwrap());
        }
        assert_eq!(
            game.outcome().map(|end| (end.result.winner(), end.reason)),
            Some((Some(Color::White), Reason::Checkmate))
        );
        assert_eq!((win.plies, &*win.reason, win.breaks_quiet_move_rule), (2 * win.turns - 1, "checkmate", false));
    }
}

#[test]
fn two_bishops_mate_in_nineteen_if_they_stand_on_both_colours() {
    let ending = solve("chess", "KBBvK");
    assert_eq!((ending.verdict, ending.longest.unwrap().turns), (Verdict::Depends, 19));
}

#[test]
fn an_ending_that_is_won_in_another_way_differs_from_chess() {
    let all = three_pieces(&rules("stalemate-win"), 150_000);
    let (rook, chess) = (&all.endings[1], all.endings[1].chess.unwrap());
    let win = rook.longest.as_ref().unwrap();
    assert_eq!((rook.wins, Some(win.turns), &*win.reason), (chess.wins, chess.longest_turns, "stalemate"));
    assert!(rook.differs_from_chess() && !rook.changes_verdict());
}

#[test]
fn a_sentence_that_changes_no_move_changes_no_count() {
    let idle = format!("{SMALL}+rule.idle=my knights cannot move");
    assert_eq!(solve(&idle, "KRvK"), solve(SMALL, "KRvK"));
    let idle = format!("{SMALL}+rule.idle=forbid castling");
    assert_eq!(solve(&idle, "KPvK"), solve(SMALL, "KPvK"));
}

#[test]
fn an_overview_has_blacks_endings_only_where_they_differ() {
    let all = three_pieces(&rules(&format!("{SMALL}+black.pieces.bishop=BN")), REPORT_BUDGET);
    assert_eq!(names(&all)[1], ["KBvK"]);
    let (whites, blacks) = (&all.endings[2], &all.black_endings[0]);
    assert_eq!((whites.verdict, whites.changes_verdict()), (Verdict::Draw, false));
    assert_eq!((blacks.verdict, blacks.changes_verdict()), (Verdict::Win, true));
    assert!(blacks.longest.as_ref().unwrap().fen.contains(" b "));
}

#[test]
fn what_is_beyond_the_budget_is_left_out_on_any_number_of_threads() {
    let rules = rules(SMALL);
    let on = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| three_pieces(&rules, 5000))
    };
    let all = on(1);
    assert_eq!(names(&all), [vec!["KQvK", "KRvK", "KBvK", "KNvK"], vec![], vec!["KPvK"]]);
    assert!(all.left_out[0].why.contains("budget"));
    assert_eq!(all, on(3));
}

#[test]
fn a_table_serves_both_colours_where_they_are_alike() {
    let rules = rules(SMALL);
    let (material, mut solver) = (Material::parse(&rules, "KPvK").unwrap(), Solver::new(&rules));
    let whites = solver.solve(&material, Color::White).unwrap();
    let blacks = solver.with_budget(0).solve(&material, Color::Black).unwrap();
    assert_eq!((blacks.wins, blacks.draws), (whites.wins, whites.draws));
    assert_eq!(blacks.longest.unwrap().plies, whites.longest.unwrap().plies);
}

#[test]
fn a_win_counts_turns_and_says_if_the_quiet_move_rule_would_cut_it_short() {
    let twice = solve(&format!("{SMALL}+marseillais"), "KRvK").longest.unwrap();
    assert!(twice.fen.ends_with(" 0 2") && twice.plies > 2 * twice.turns, "{twice:?}");

    let plies = solve(SMALL, "KRvK").longest.unwrap().plies;
    let with_limit = |limit| solve(&format!("{SMALL}+draws.quiet_plies={limit}"), "KRvK").longest.unwrap();
    assert!(!with_limit(plies).breaks_quiet_move_rule && with_limit(plies - 1).breaks_quiet_move_rule);
}
