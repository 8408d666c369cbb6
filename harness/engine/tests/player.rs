//! What the player can do at the budgets that studies use.

use rayon::prelude::*;
use rulesmith_engine::{Lesson, Limits, Opening, Player, Searcher, Seat, play_game};
use rulesmith_rules::{Color, Game, GameRecord, Position, Reason, RuleSet, Rules};

const DEFAULT_NODES: u64 = 1000;

fn rules(name: &str) -> Rules {
    Rules::new(&RuleSet::load(name).unwrap()).unwrap()
}

/// Whether `winner` can force a win within `plies`, by trying every line.
fn can_force_win(game: &mut Game<'_>, winner: Color, plies: i16) -> bool {
    match game.outcome() {
        Some(outcome) => return outcome.result.winner() == Some(winner),
        None if plies == 0 => return false,
        None => {}
    }
    let (is_winners_turn, mut moves) = (game.position().turn() == winner, game.position().legal_moves().into_iter());
    let wins = |mv| {
        game.play(mv);
        (can_force_win(game, winner, plies - 1), game.undo()).0
    };
    if is_winners_turn { moves.any(wins) } else { moves.all(wins) }
}

#[test]
fn for_each_mechanic_it_finds_a_short_forced_win_that_chess_does_not_have() {
    let cases = [
        ("rebirth", "8/k7/2K5/8/2R5/1B6/P7/8 w - -", 3),
        ("chessreformed-strict", "4k2r/8/8/8/3R4/1r6/n7/K7 b k -", 3),
        ("chessreformed-lite", "6rk/6pp/5P2/8/8/8/1B6/K7 w - -", 1),
        ("torpedo", "7k/8/1p4K1/1PP5/P7/8/8/8 w - -", 3),
        ("pawn-sideways", "kB6/2P5/K7/8/8/8/4N3/8 w - -", 3),
        ("pawn-back", "8/8/6pp/6Pk/5P2/6K1/8/8 w - -", 1),
        ("self-capture", "N6k/8/6K1/8/8/8/8/R7 w - -", 1),
        ("king-of-the-hill", "8/8/R7/4pP2/1k6/6K1/8/8 w - e6", 3),
        ("amazon", "8/8/5K1Q/8/5R2/8/3k4/8 w - -", 3),
        ("three-check", "r3k3/8/8/8/8/8/8/4K2R w - - 2+3 0 1", 3),
        ("atomic", "rnbqkbnr/1ppppppp/8/p3N3/8/8/PPPPPPPP/RNBQKB1R w KQkq -", 1),
        ("antichess", "8/8/8/8/8/2k5/8/K7 w - -", 2),
        ("stalemate-win", "k7/8/PP6/3K4/8/8/8/8 w - -", 5),
        ("stalemate-win", "k7/2K5/8/8/3N4/8/8/8 w - -", 1),
    ];
    let chess = Rules::chess();
    for (name, fen, plies) in cases {
        let rules = rules(name);
        let mut game = Game::new(Position::from_fen(&rules, fen).unwrap());
        let winner = game.position().turn();
        let in_chess = can_force_win(&mut Game::new(Position::from_fen(&chess, fen).unwrap()), winner, plies);
        assert!(!in_chess, "{name}: the win does not need the rule");

        let choice = Searcher::new(&Player::default(), &rules, 20_000).search(&game, &Limits::nodes(20_000)).unwrap();
        assert_eq!(choice.score, GameRecord::WIN - plies, "{name}");
        game.play(choice.best);
        assert!(can_force_win(&mut game, winner, plies - 1), "{name}: {:?} does not win", choice.best);
    }
}

#[test]
fn it_avoids_a_stalemate_that_would_lose_and_plays_one_that_would_win() {
    let choice = |name| {
        let rules = rules(name);
        let mut game = Game::new(Position::from_fen(&rules, "k7/P7/8/1K6/8/8/8/8 w - -").unwrap());
        game.play(
            Searcher::new(&Player::default(), &rules, 0).search(&game, &Limits::nodes(DEFAULT_NODES)).unwrap().best,
        );
        game.outcome().map(|outcome| outcome.reason)
    };
    assert_eq!([choice("stalemate-win"), choice("goal.stalemate=loss")], [Some(Reason::Stalemate), None]);
}

#[test]
fn it_knows_which_side_would_complete_a_repetition() {
    // White can check for ever, and Black's move then completes the repetition.
    let score = |award: &str| {
        let rules = rules(&format!("scoring.repetition={award}"));
        let game = Game::new(Position::from_fen(&rules, "6k1/6p1/8/7Q/8/8/qr6/7K w - -").unwrap());
        Searcher::new(&Player::default(), &rules, 200_000).search(&game, &Limits::nodes(200_000)).unwrap().score
    };
    assert!(score("loss") > 0 && score("win") < 0, "{} {}", score("loss"), score("win"));
}

#[test]
fn quiescence_sees_what_a_capture_really_costs() {
    let choice = |name, fen| {
        let rules = rules(name);
        let game = Game::new(Position::from_fen(&rules, fen).unwrap());
        let mut limits = Limits::default();
        limits.depth = Some(1);
        game.position().san(Searcher::new(&Player::default(), &rules, 0).search(&game, &limits).unwrap().best)
    };
    // The knight is safe to take unless the rook guards it over its own pawn.
    let guarded = "3r2k1/5ppp/8/3p4/3n4/8/5PPP/3R2K1 w - -";
    assert_eq!(choice("chess", guarded), "Rxd4");
    assert_ne!(choice("chessreformed-strict", guarded), "Rxd4");
    // The blocked pawn is safe to take unless it takes the queen with it.
    let poisoned = "8/5ppk/7p/8/8/Q7/p4PPP/N5K1 w - -";
    assert_eq!(choice("chess", poisoned), "Qxa2");
    assert_ne!(choice("chessreformed-lite", poisoned), "Qxa2");
}

#[test]
fn it_mates_a_bare_king_with_a_queen_or_a_rook_at_the_default_budget() {
    let (rules, player) = (Rules::chess(), Player::default());
    for start in ["8/8/8/3k4/8/8/8/X6K w", "7X/8/8/4k3/8/8/8/1K6 b", "K7/8/8/8/8/5k2/8/X7 w", "8/1k6/8/8/8/8/5X2/7K b"]
    {
        for (seed, piece) in (0..10).zip(["Q", "R"].into_iter().cycle()) {
            let start = Position::from_fen(&rules, &format!("{} - -", start.replace('X', piece))).unwrap();
            let mut seats = Color::ALL.map(|_| Seat::new(&player, &rules, DEFAULT_NODES));
            let Ok(game) = play_game(start, &mut seats, Opening::new(seed));
            assert_eq!(game.outcome.reason, Reason::Checkmate, "{game:?}");
        }
    }
}

/// The first contestant's score over colour-swapped pairs.
fn score(rules: &Rules, contestants: [(&Player, u64); 2], pairs: u64) -> f64 {
    let quarters = |game: u64| {
        let first = Color::index((game % 2) as usize);
        let mut seats = Color::ALL
            .map(|color| contestants[usize::from(color != first)])
            .map(|(player, nodes)| Seat::new(player, rules, nodes));
        let Ok(record) = play_game(rules.start(), &mut seats, Opening::new(game / 2));
        u64::from(record.outcome.result.quarters(first))
    };
    (0..2 * pairs).into_par_iter().map(quarters).sum::<u64>() as f64 / (8 * pairs) as f64
}

#[test]
fn four_times_the_nodes_scores_over_70_percent() {
    let player = Player::default();
    let score = score(&Rules::chess(), [(&player, 4 * DEFAULT_NODES), (&player, DEFAULT_NODES)], 25);
    assert!(score > 0.7, "{score}");
}

#[test]
fn a_short_lesson_makes_it_better_at_king_of_the_hill() {
    let (rules, pupil) = (rules("king-of-the-hill"), Player::default());
    let learned = Lesson::new(90, 1).teach(&pupil, &rules, || true).unwrap();
    let score = score(&rules, [(&learned, 300), (&pupil, 300)], 100);
    assert!(score > 0.55, "{score}");
}

#[test]
fn a_search_keeps_to_its_nodes() {
    let rules = Rules::chess();
    for limit in [300, 1000, 7777] {
        let nodes = Searcher::new(&Player::default(), &rules, limit)
            .search(&Game::new(rules.start()), &Limits::nodes(limit))
            .unwrap()
            .nodes;
        assert!((limit / 10..=limit).contains(&nodes), "{nodes} of {limit}");
    }
}

#[test]
fn the_line_of_a_forced_result_ends_the_game_in_the_plies_that_its_score_announces() {
    let (player, mut lines) = (Player::default(), 0);
    for (name, seed) in ["chess", "three-check", "antichess"].into_iter().flat_map(|name| [(name, 1), (name, 2)]) {
        let rules = rules(name);
        let mut seats = [1000, 30].map(|nodes| Seat::new(&player, &rules, nodes));
        let Ok(record) = play_game(rules.start(), &mut seats, Opening::new(seed));
        let mut game = record.replay(&rules).unwrap();
        for _ in 0..10 {
            game.undo();
            Searcher::new(&player, &rules, 20_000).search_with(&game, &Limits::nodes(20_000), |choice, line| {
                if choice.score.abs() >= GameRecord::FORCED {
                    let mut end = game.clone();
                    line.iter().for_each(|&mv| end.play(mv));
                    let winner = if choice.score > 0 { game.position().turn() } else { !game.position().turn() };
                    assert_eq!(line.len() as i16, GameRecord::WIN - choice.score.abs(), "{}", game.position().fen());
                    assert_eq!(end.outcome().and_then(|outcome| outcome.result.winner()), Some(winner));
                    lines += 1;
                }
            });
        }
    }
    assert!(lines > 100, "{lines}");
}

#[test]
fn a_search_to_a_depth_ends_on_a_board_full_of_queens() {
    let rules = Rules::chess();
    let fen = "rqqqkqqr/qqqqqqqq/qqqqqqqq/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/RQQQKQQR w - -";
    let (game, mut limits) = (Game::new(Position::from_fen(&rules, fen).unwrap()), Limits::default());
    limits.depth = Some(3);
    let choice = Searcher::new(&Player::default(), &rules, 1000).search(&game, &limits).unwrap();
    assert!(choice.depth == 3 && choice.nodes < 1_000_000, "{choice:?}");
}

#[test]
fn the_search_sees_a_repetition_across_captures_that_a_sentence_undoes() {
    let sentence = r#"rule.back="after a capture: swap the origin and the target, put an enemy pawn on the target""#;
    let rules = Rules::new(&RuleSet::load(&format!("scoring.repetition=win+{sentence}")).unwrap()).unwrap();
    let mut game = Game::new(Position::from_fen(&rules, "7k/7r/8/p7/7P/8/R7/K7 w - - 0 1").unwrap());
    for text in ["a2a5", "h7h4", "a2a5"] {
        game.play(game.position().parse_move(text).unwrap());
    }
    let choice = Searcher::new(&Player::default(), &rules, 500).search(&game, &Limits::nodes(500)).unwrap();
    assert_eq!((game.position().uci(choice.best).as_str(), choice.score), ("h7h4", GameRecord::WIN - 1));
}

#[test]
fn on_other_boards_it_finds_short_mates_with_drops_and_hoppers() {
    let cases = [
        ("crazyhouse", "6k1/5ppp/8/8/8/8/8/K7[Rp] w - - 0 1", 1),
        ("minishogi", "2k2/5/2P2/5/K4[G] w - - 0 1", 1),
        ("xiangqi", "3aka3/9/9/9/9/9/9/4C4/C8/3K5 w - - 0 1", 1),
        ("capablanca", "k9/10/1K8/10/10/10/10/9C w - - 0 1", 1),
    ];
    for (name, fen, plies) in cases {
        let rules = rules(name);
        let mut game = Game::new(Position::from_fen(&rules, fen).unwrap());
        let choice = Searcher::new(&Player::default(), &rules, 5000).search(&game, &Limits::nodes(5000)).unwrap();
        assert_eq!(choice.score, GameRecord::WIN - plies, "{name}");
        game.play(choice.best);
        assert!(can_force_win(&mut game, Color::White, plies - 1), "{name}: {:?} does not win", choice.best);
    }
}

#[test]
fn on_other_boards_more_search_wins() {
    let player = Player::default();
    for name in ["crazyhouse", "capablanca", "minishogi", "xiangqi"] {
        let score = score(&rules(name), [(&player, 800), (&player, 100)], 20);
        assert!(score > 0.65, "{name}: {score}");
    }
}

#[test]
fn before_any_learning_both_sides_gate_their_pieces() {
    let (player, rules) = (Player::default(), rules("seirawan"));
    for seed in 0..4 {
        let mut seats = Color::ALL.map(|_| Seat::new(&player, &rules, 300));
        let Ok(record) = play_game(rules.start(), &mut seats, Opening::new(seed));
        let mut position = rules.start();
        record.moves.iter().take(50).for_each(|mv| _ = position.make(position.parse_uci(mv).unwrap()));
        assert!(position.fen().contains("[]"), "{}", position.fen());
    }
}
