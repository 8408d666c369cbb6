use rulesmith_rules::RuleSet;

use super::*;
use crate::eval::refined::Refined;

/// Rules in each layout, whose games are over within a few moves.
const BRIEF: [&str; 2] = ["amazon+draws.quiet_plies=3", "minishogi+draws.quiet_plies=14"];

fn compiled(name: &str) -> Rules {
    Rules::new(&RuleSet::load(name).unwrap()).unwrap()
}

fn taught(games: u64, seed: u64, pupil: &Player, rules: &Rules) -> Player {
    Lesson::new(games, seed).teach(pupil, rules, || true).unwrap()
}

fn evaluation(player: &Player, position: &Position<'_>) -> i32 {
    Judge::new(player, position.rules()).evaluate(position, &mut |_, _, _| {}).0
}

#[test]
fn stages_double_and_a_longer_lesson_starts_with_the_same_ones() {
    let stages = |games| Vec::from_iter(Lesson::new(games, 1).stages());
    let sizes = |games| Vec::from_iter(stages(games).iter().map(|stage| stage.games));
    assert_eq!(
        [0, 7, 1999, 2000, 5000, 8000].map(sizes),
        [&[][..], &[7], &[1999], &[1000, 1000], &[1000, 1000, 3000], &[1000, 1000, 2000, 4000]]
    );
    assert_eq!(stages(8000), stages(32_000)[..4]);
    for stage in stages(8000) {
        assert!(stage.stages().eq([stage]));
    }
}

#[test]
fn the_trained_network_depends_neither_on_the_threads_nor_on_being_saved_between_stages() {
    for rules in BRIEF.map(compiled) {
        let first = taught(FEWEST_FOR_NETWORK, 1, &taught(20, 0, &Player::default(), &rules), &rules);
        let on_threads = |threads, pupil: &Player| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| taught(FEWEST_FOR_NETWORK, 2, pupil, &rules))
        };
        let (straight, saved) = (on_threads(1, &first), on_threads(3, &Player::from_text(&first.to_text()).unwrap()));
        assert!(straight.to_text() == saved.to_text());
        assert!(straight.refined.unwrap().draft.rows != first.refined.unwrap().draft.rows);
    }
}

#[test]
fn on_the_board_of_chess_the_first_network_judges_as_the_built_in_one_did() {
    let fen = "r1bq1rk1/ppp2ppp/2n2n2/8/3P4/2N2N2/PP3PPP/1KBQ1R1R b - - 0 1";
    for rules in ["amazon", "white.pieces.rook=fRbRlR", "duck"].map(compiled) {
        let (pupil, position) = (Player::default(), Position::from_fen(&rules, fen).unwrap());
        let mut player = pupil.clone();
        player.refined = Some(Refined::new(transplant::first_draft(&pupil, &rules)).into());
        let [before, after] = [&pupil, &player].map(|player| evaluation(player, &position));
        assert!((before - after).abs() <= 10, "{}: {before} and {after}", rules.set().name);
    }
}

#[test]
fn training_moves_the_evaluation_toward_how_the_games_went_in_each_layout() {
    for (name, fen) in [
        ("amazon", "r1bq1rk1/ppp2ppp/2n2n2/8/8/2N2N2/PPP2PPP/R1BQ1RK1 b - - 0 1"),
        ("gardner", "rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1"),
    ] {
        let rules = compiled(name);
        let start = Position::from_fen(&rules, fen).unwrap();
        let for_white = |score: i16| {
            let (mut player, mut random) = (Player::default(), Xoshiro256PlusPlus::seed_from_u64(1));
            let mut coach = Coach::new(&mut player, Starts { rules: &rules, position: Some(&start) }, 3000);
            let games = (0..3000).map(|_| Practice::of_one_move(start.legal_moves()[0], score));
            coach.review(&mut player, games.collect(), &mut random);
            crate::score::relative(evaluation(&player, &start), start.turn())
        };
        let [lowered, raised] = [-400, 400].map(for_white);
        assert!(lowered + 30 < raised, "{name}: {lowered} and {raised}");
    }
}

#[test]
fn a_lesson_counts_the_results_of_its_games_from_the_start_that_it_is_given() {
    let rules = compiled("chess");
    let won = Position::from_fen(&rules, "7k/8/6K1/8/8/8/8/R7 w - - 0 1").unwrap();
    let results = Lesson::new(40, 1).teach_from(&Player::default(), &rules, Some(&won), || true).unwrap().results;
    assert!(matches!(results, [0, 0, 0, 0, 10..=30]), "{results:?}");
}

#[test]
fn a_file_may_leave_out_only_the_network_that_its_pupil_has_too() {
    let rules = compiled(BRIEF[0]);
    let pupil = taught(FEWEST_FOR_NETWORK, 1, &Player::default(), &rules);
    for (games, has_network) in [(5, false), (FEWEST_FOR_NETWORK, true)] {
        let player = taught(games, 2, &pupil, &rules);
        let text = player.to_text_after(&pupil);
        assert_eq!(text.contains("network"), has_network);
        assert!(player.to_text().contains("network"));
        assert_eq!(Player::from_text_after(&text, &pupil).unwrap().fingerprint(), player.fingerprint());
    }
}

#[test]
fn a_player_that_was_taught_one_game_plays_and_learns_any_other() {
    let all = [BRIEF[0], BRIEF[1], "duck+draws.quiet_plies=1", "gardner+draws.quiet_plies=1"].map(compiled);
    for own in &all {
        let mut player = Player::default();
        Coach::new(&mut player, Starts { rules: own, position: None }, 1000);
        for other in &all {
            assert!(Practice::play(&player, Starts { rules: other, position: None }, 1).result.is_some());
            assert_eq!(transplant::first_draft(&player, other).shape, Shape::of(other));
        }
    }
}

#[test]
fn only_the_kin_of_chess_train_the_network_in_their_first_stage() {
    let has_network = |rules: &Rules| taught(FEWEST_FOR_NETWORK, 1, &Player::default(), rules).refined.is_some();
    let rules = [BRIEF[0], "atomic+draws.quiet_plies=1", "gardner+draws.quiet_plies=1"].map(compiled);
    assert_eq!(rules.each_ref().map(has_network), [true, false, false]);
}
