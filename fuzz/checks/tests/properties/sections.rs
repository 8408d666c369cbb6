//! Rule sets that are written as sections of a `variants.ini`, and read back.

use std::sync::atomic::{AtomicUsize, Ordering};

use rulesmith_checks::invariants::{Invariant, Verdict, same_moves};
use rulesmith_checks::{Subject, played_game, seeded, targets};
use rulesmith_rules::{Position, Reason, RuleSet, Rules};

use crate::holds;

/// Counts the rule sets that could be written.
#[derive(Default)]
struct WrittenAndRead(AtomicUsize);

impl Invariant for WrittenAndRead {
    fn name(&self) -> &'static str {
        "section"
    }

    fn check_rules(&self, subject: &Subject) -> Verdict {
        let Ok(written) = subject.rules().set().to_ini_game("mine") else { return Ok(()) };
        self.0.fetch_add(1, Ordering::Relaxed);
        let file = tempfile::NamedTempFile::with_suffix(".ini").unwrap();
        std::fs::write(&file, &written.section).unwrap();
        let copy = Rules::new(&RuleSet::load(&format!("{}:mine", file.path().display())).unwrap()).unwrap();
        let keeps_racing = subject.rules().set().sides.iter().any(|side| side.goal.last_word);
        for number in 0..6 {
            let game = seeded(2, number, |u| played_game(u, subject.rules(), 150));
            for own in game.plies().map(|(position, _)| position).chain([game.position().clone()]) {
                let position = written.position(&own).unwrap();
                let fen = written.fen(&position);
                let other =
                    Position::from_fen(&copy, &fen).unwrap_or_else(|error| panic!("{}{fen}: {error}", written.section));
                if keeps_racing && other.sudden_outcome().is_some() {
                    break;
                }
                let moves = own.legal_moves().into_iter().map(|mv| written.uci(&position, mv)).collect();
                let others = other.legal_moves().into_iter().map(|mv| other.uci(mv)).collect();
                same_moves(moves, others, &format!("{fen} under\n{}", written.section))?;
                let result = |position: &Position<'_>| {
                    position
                        .outcome(1)
                        .filter(|outcome| outcome.reason != Reason::InsufficientMaterial)
                        .map(|outcome| outcome.result)
                };
                assert!(
                    own.outcome(1).is_some_and(|end| end.reason == Reason::InsufficientMaterial)
                        || result(&own) == result(&other),
                    "{}{fen}",
                    written.section
                );
            }
        }
        Ok(())
    }
}

#[test]
fn a_random_rule_set_is_refused_or_comes_back_as_the_same_game() {
    let written = WrittenAndRead::default();
    holds(300, |u| targets::any_rules(&written, u) + 1);
    holds(300, |u| targets::any_board(&[&written], u) + 1);
    let count = written.0.into_inner();
    assert!(count >= 15, "only {count} were written");
}

#[test]
fn each_built_in_that_fairy_stockfish_can_state_comes_back_as_the_same_game() {
    let written = WrittenAndRead::default();
    let others =
        ["white.pieces.bishop=BN", "black.pawn.sideways=true", "fairy:spartan", "fairy:petrified", "fairy:dobutsu"];
    for name in RuleSet::builtin_names().chain(others) {
        written.check_rules(&Subject::new(&RuleSet::load(name).unwrap()).unwrap()).unwrap();
    }
    assert_eq!(written.0.into_inner(), 31 + others.len());
}
