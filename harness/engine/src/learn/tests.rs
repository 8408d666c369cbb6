use rulesmith_rules::{Position, RuleSet};

use super::*;

fn amazon() -> Rules {
    Rules::new(&RuleSet::load("amazon").unwrap()).unwrap()
}

/// A short stage that trains the network.
fn late_stage(index: u64) -> Lesson {
    Lesson { games: 5, seed: index, late: Some(Late { index, count: 2 }) }
}

fn taught(lesson: Lesson, pupil: &Player) -> Player {
    lesson.teach(pupil, &amazon(), || true).unwrap()
}

#[test]
fn only_the_stages_after_the_third_train_the_network() {
    let places = |games| Vec::from_iter(Lesson::new(games, 1).stages().map(|stage| stage.late.map(Late::pace)));
    assert_eq!(places(3000), [None, None, None]);
    assert_eq!(places(4001), [None, None, None, Some(1.0..0.5), Some(0.5..0.0)]);
    for stage in Lesson::new(4001, 1).stages() {
        assert!(stage.stages().eq([stage]));
    }
}

#[test]
fn the_trained_network_depends_neither_on_the_threads_nor_on_being_saved_between_stages() {
    let on_threads = |threads, keep: fn(Player) -> Player| {
        let lesson = || taught(late_stage(1), &keep(taught(late_stage(0), &Player::default())));
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(lesson)
    };
    let straight = on_threads(1, |player| player);
    let saved = on_threads(3, |player| Player::from_text(&player.to_text()).unwrap());
    assert!(straight.to_text() == saved.to_text());
    assert!(straight.draft().0 != taught(late_stage(0), &Player::default()).draft().0);
}

#[test]
fn training_moves_the_evaluation_toward_the_target_whichever_side_is_to_move() {
    let (rules, pupil) = (amazon(), Player::default());
    for turn in ["w", "b"] {
        let fen = format!("r1bq1rk1/ppp2ppp/2n2n2/8/8/2N2N2/PPP2PPP/R1BQ1RK1 {turn} - -");
        let position = Position::from_fen(&rules, &fen).unwrap();
        let [lowered, raised] = [0.1, 0.9].map(|target| {
            let examples = Vec::from_iter((0..30_000).map(|_| Example { position: position.clone(), target }));
            let draft = refine::refine(
                &pupil,
                rules.narrow().unwrap(),
                &examples,
                1.0..1.0,
                &mut Xoshiro256PlusPlus::seed_from_u64(1),
            );
            let mut player = pupil.clone();
            player.refined = Some(Arc::new(Refined::new(draft)));
            player
        });
        let scores = [&lowered, &pupil, &raised].map(|player| {
            let (evaluation, _) = Judge::new(player, &rules).evaluate(&position, &mut |_, _, _| {});
            crate::score::relative(evaluation, position.turn())
        });
        assert!(scores[0] + 5 < scores[1] && scores[1] + 5 < scores[2], "{turn}: {scores:?}");
    }
}

#[test]
fn a_file_may_leave_out_only_the_network_that_its_pupil_has_too() {
    let pupil = taught(late_stage(0), &Player::default());
    for (lesson, has_network) in [(Lesson::new(5, 1), false), (late_stage(1), true)] {
        let player = taught(lesson, &pupil);
        let text = player.to_text_after(&pupil);
        assert_eq!(text.contains("network"), has_network);
        assert!(player.to_text().contains("network"));
        assert_eq!(Player::from_text_after(&text, &pupil).unwrap().fingerprint(), player.fingerprint());
    }
}
