//! When learning has gone on for long enough.

use rulesmith_reports::Stage;

/// A stage has gained if its player scores this much in its exam.
const GAIN: f64 = 0.54;
/// With no more than this it has lost strength, so learning has gone astray.
const LOSS: f64 = 0.45;
/// White's score or the draw rate has moved if it differs by more than this between two stages.
const MOVEMENT: f64 = 0.03;
/// The stages up to so many games are too short to show a slow gain or a slow drift.
const FEWEST_GAMES: u64 = 4000;
/// With unequal sides the player may learn one of them much later than the other.
const FEWEST_IF_LOPSIDED: u64 = 8000;
/// After a stage that has scored this much, the next few gain too little for one exam to show, but much together. So
/// learning then takes at least [`LONG_GAMES`].
const MUCH_TO_LEARN: f64 = 0.6;
/// Far from chess every doubling of the games gains a little, long after the figures have stopped moving. So from this many
/// games on, or twice as many with unequal sides, a score below [`LARGE_GAIN`] is no reason to go on.
const LONG_GAMES: u64 = 16_000;
/// About what 40% more nodes a move would score.
const LARGE_GAIN: f64 = 0.62;
/// White's score must then be within this of what it was two stages before.
const LONG_MOVEMENT: f64 = 0.04;

pub fn has_gained(stage: &Stage) -> bool {
    score(stage.exam) >= GAIN
}

pub fn has_settled(stages: &[Stage], is_lopsided: bool) -> bool {
    let [.., before, last] = stages else { return false };
    let is_steady = |figure: fn([u64; 5]) -> f64| (figure(last.results) - figure(before.results)).abs() <= MOVEMENT;
    last.games >= fewest_games(stages, is_lopsided)
        && (!has_gained(last) || gains_without_effect(stages, is_lopsided))
        && score(last.exam) > LOSS
        && is_steady(score)
        && is_steady(draw_rate)
}

fn fewest_games(stages: &[Stage], is_lopsided: bool) -> u64 {
    if stages.iter().any(|stage| score(stage.exam) >= MUCH_TO_LEARN) {
        LONG_GAMES
    } else if is_lopsided {
        FEWEST_IF_LOPSIDED
    } else {
        FEWEST_GAMES
    }
}

fn gains_without_effect(stages: &[Stage], is_lopsided: bool) -> bool {
    let [.., first, _, last] = stages else { return false };
    let has_stayed = (score(last.results) - score(first.results)).abs() <= LONG_MOVEMENT;
    last.games >= LONG_GAMES << u8::from(is_lopsided) && score(last.exam) < LARGE_GAIN && has_stayed
}

/// The share of the points, from the games by their quarter points. It is not a number if there are none.
pub fn score(counts: [u64; 5]) -> f64 {
    (0..).zip(counts).map(|(quarters, games)| quarters * games).sum::<u64>() as f64
        / (4 * counts.iter().sum::<u64>()) as f64
}

fn draw_rate(counts: [u64; 5]) -> f64 {
    counts[2] as f64 / counts.iter().sum::<u64>() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After `games`, with these percentages of White's wins, of draws, and of wins in an exam without draws.
    fn stage(games: u64, [wins, draws, passed]: [u64; 3]) -> Stage {
        let mut stage = Stage::default();
        (stage.games, stage.results, stage.exam) =
            (games, [100 - wins - draws, 0, draws, 0, wins], [100 - passed, 0, 0, 0, passed]);
        stage
    }

    #[test]
    fn learning_settles_only_when_it_neither_gains_nor_moves_a_figure() {
        let settles =
            |games, last, is_lopsided| has_settled(&[stage(games / 2, [40, 20, 58]), stage(games, last)], is_lopsided);
        assert!(settles(4000, [42, 20, 53], false) && settles(8000, [40, 18, 47], true));
        assert!(!settles(4000, [40, 20, 55], false), "it still gains");
        assert!(!settles(4000, [40, 20, 44], false), "it gets worse");
        assert!(!settles(4000, [44, 20, 50], false), "White's score moves");
        assert!(!settles(4000, [38, 24, 50], false), "the draw rate moves");
        assert!(!settles(2000, [40, 20, 50], false) && !settles(4000, [40, 20, 50], true), "it is too early");
    }

    #[test]
    fn after_a_great_gain_learning_takes_longer_to_settle() {
        let stages =
            [(1000, 65), (4000, 52), (8000, 52), (16_000, 52)].map(|(games, exam)| stage(games, [40, 20, exam]));
        assert!(!has_settled(&stages[..3], false) && has_settled(&stages, false));
    }

    #[test]
    fn after_long_learning_a_small_gain_settles_if_whites_score_has_stayed_for_two_stages() {
        let stages = |games, first, last| [stage(games / 4, first), stage(games / 2, [40, 20, 60]), stage(games, last)];
        let settles = |games, first, last| has_settled(&stages(games, first, last), true);
        assert!(has_settled(&stages(16_000, [39, 20, 70], [42, 20, 61]), false));
        assert!(settles(32_000, [39, 20, 70], [42, 20, 61]));
        assert!(!settles(16_000, [39, 20, 70], [42, 20, 61]), "it is too early for unequal sides");
        assert!(!settles(32_000, [39, 20, 70], [42, 20, 63]), "it gains much");
        assert!(!settles(32_000, [37, 20, 70], [42, 20, 61]), "White's score drifts");
        assert!(!settles(32_000, [39, 20, 70], [38, 24, 61]), "the draw rate moves");
    }

    #[test]
    fn stages_without_a_finished_game_settle_nothing() {
        let mut blank = Stage::default();
        blank.games = 8000;
        assert!(!has_settled(&[blank, blank], false) && !has_gained(&blank));
    }
}
