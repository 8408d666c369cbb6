use std::sync::atomic::{AtomicU32, Ordering};

use rulesmith_checks::{invariants, seeded, targets};
use rulesmith_rules::{Game, RuleSet};

use super::*;
use crate::eval::draft::Draft;
use crate::eval::network::{HIDDEN, OUTPUT_SCALE};
use crate::layouts::narrow::position_in;

/// Calls `check` with games under random narrow rule sets.
fn for_random_games(check: impl Fn(&Game<'_>) + Sync) {
    let plies = AtomicU32::new(0);
    let search = |game: &Game<'_>| {
        if game.start().rules().is_narrow() {
            check(game);
            plies.fetch_add(game.moves().len() as u32, Ordering::Relaxed);
        }
        game.position().legal_moves().first().copied()
    };
    for case in 0..400 {
        seeded(2, case, |bytes| targets::any_rules(&invariants::Search(search), bytes));
    }
    assert!(plies.into_inner() > 500);
}

#[test]
fn every_vector_width_follows_a_game_to_the_scores_that_scalar_code_finds_afresh() {
    for_random_games(|game| {
        let evaluator = |level| Evaluator {
            level,
            ..Evaluator::new(&Player::default(), position_in(game.start()).rules(), game.moves().len())
        };
        let (mut scalar, mut followers) =
            (evaluator(Level::fallback()), [Level::baseline(), Level::new()].map(evaluator));
        followers.iter_mut().for_each(|follower| follower.reset(position_in(game.start())));
        for (position, mv) in game.plies() {
            let mut position = position_in(&position).clone();
            let undo = position.make(mv.into());
            scalar.reset(&position);
            for follower in &mut followers {
                follower.push(&position, undo.changes());
                assert_eq!(follower.frames[follower.top], scalar.frames[0]);
                assert_eq!(follower.sight.accumulator(), scalar.sight.accumulator());
                assert_eq!(follower.evaluate(&position), scalar.evaluate(&position));
            }
        }
    });
}

#[test]
fn learning_counts_the_same_terms_that_the_evaluation_weighs() {
    for_random_games(|game| {
        let position = position_in(game.position());
        let mut evaluator = Evaluator::new(&Player::default(), position.rules(), 0);
        evaluator.reset(position);
        let mut sum = Tapered::default();
        let phase = evaluator.each_term(position, &mut |color, term, amount| {
            sum += evaluator.weights[color as usize].0[term] * (amount as i32 * i32::from(term != terms::TRUST.at(0)));
        });
        assert_eq!(score::relative(sum.at_phase(phase), position.turn()), evaluator.parts(position).0);
    });
}

#[test]
fn in_a_mixed_game_the_side_with_the_stronger_rule_is_ahead() {
    for (rule, fen) in [
        ("pieces.queen=QN", "r1bq1rk1/ppp2ppp/2n2n2/8/8/2N2N2/PPP2PPP/R1BQ1RK1 w - -"),
        ("pass_through={}", "r1b2rk1/ppp2ppp/2n2n2/8/8/2N2N2/PPP2PPP/R1B2RK1 w - -"),
        ("goal.king_squares=[d4]", "r7/ppp2ppp/4k3/8/8/4K3/PPP2PPP/R7 w - -"),
    ] {
        let score = |name: &str| {
            let rules = rulesmith_rules::Rules::new(&RuleSet::load(name).unwrap()).unwrap();
            let rules = rules.narrow().unwrap();
            let (position, mut evaluator) =
                (Position::from_fen(rules, fen).unwrap(), Evaluator::new(&Player::default(), rules, 0));
            evaluator.reset(&position);
            evaluator.evaluate(&position)
        };
        let scores = [score(&format!("black.{rule}")), score("chess"), score(&format!("white.{rule}"))];
        assert!(scores[0] + 30 < scores[1] && scores[1] + 30 < scores[2], "{rule}: {scores:?}");
    }
}

#[test]
fn a_draft_is_the_same_network_in_floating_point() {
    let player = Player::default();
    let (network, draft) = (player.narrow_network(), Draft::of(player.narrow_network()));
    assert!(draft.quantised().values().eq(network.values()));
    for_random_games(|game| {
        let position = position_in(game.position());
        let mut evaluator = Evaluator::new(&player, position.rules(), 0);
        evaluator.reset(position);
        let exact = dispatch!(Level::new(), simd => evaluator.sight.output(simd, position, &SeenTerms::default()));
        let output = draft.forward(&evaluator.parts(position).1).output;
        assert!((output * OUTPUT_SCALE as f32 - exact as f32).abs() < 1.1, "{output} and {exact}");
    });
}

#[test]
fn the_gradient_of_a_draft_is_the_effect_of_nudging_each_weight() {
    const NUDGE: f32 = 0.0002;
    let (rules, mut draft) = (rulesmith_rules::Rules::chess(), Draft::of(Player::default().narrow_network()));
    let mut gradient = Draft::zero(draft.shape);
    let position = Position::from_fen(rules.narrow().unwrap(), "r3k3/pp3p2/2n5/8/3P4/2B5/PP6/1K5R b - -").unwrap();
    let mut evaluator = Evaluator::new(&Player::default(), position.rules(), 0);
    evaluator.reset(&position);
    let (_, inputs) = evaluator.parts(&position);
    draft.backward(&draft.forward(&inputs), 2.0, &mut gradient);

    let (mut error, mut size) = (0.0, 0.0);
    for (index, slope) in gradient.rows.as_flattened().iter().enumerate() {
        let (row, unit) = (index / HIDDEN, index % HIDDEN);
        let [less, more, _] = [-NUDGE, NUDGE, 0.0].map(|nudge| draft.rows[row][unit] + nudge).map(|weight| {
            draft.rows[row][unit] = weight;
            draft.forward(&inputs).output
        });
        error += ((more - less) / NUDGE - slope).abs();
        size += slope.abs();
    }
    assert!(error < 0.02 * size, "{error} of {size}");
}
