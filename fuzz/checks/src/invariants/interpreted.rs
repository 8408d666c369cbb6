//! The hand-written paths of the fast code against its own clauses.

use rulesmith_rules::{Position, Rules};

use super::{Failure, Invariant, Verdict, each_move, same, same_moves};
use crate::Subject;
use crate::case::{after, sample, tag_names};

/// With every shortcut off, the rules give the same moves, FENs, hashes and outcomes.
#[derive(Clone, Copy, Debug)]
pub struct Interpreted;

impl Invariant for Interpreted {
    fn name(&self) -> &'static str {
        "interpreted"
    }

    fn check_position(&self, subject: &Subject, position: &Position<'_>) -> Verdict {
        same_play(position, subject.interpreted(), "the play by clauses", |position, twin| {
            same("the hash", position.hash(), twin.hash())
        })
    }
}

/// Holds a position to the same one under rules that were compiled in another way, which `other` names. `also` is asked
/// about the two, and about each pair of their successors.
pub(super) fn same_play(
    position: &Position<'_>,
    rules: &Rules,
    other: &str,
    also: fn(&Position<'_>, &Position<'_>) -> Verdict,
) -> Verdict {
    let twin = rules.general().position(&position.general().setup());
    let twin = twin.map_err(|error| Failure::new(format!("{other} refuses the position: {error}")))?;
    let agree = |position: &Position<'_>, twin: &Position<'_>| {
        same_standing(position, twin).and_then(|()| also(position, twin))
    };
    agree(position, &twin)?;
    same("the outcome", position.outcome(1), twin.outcome(1))?;

    let moves = position.legal_moves();
    let expected = twin.legal_moves().into_iter().map(|mv| twin.uci(mv));
    same_moves(moves.iter().map(|&mv| position.uci(mv)).collect(), expected.collect(), other)?;
    each_move(&sample(position, &moves), |mv| {
        let alike = twin.parse_uci(&position.uci(mv)).map_err(|error| Failure::new(error.to_string()))?;
        same("the list of tags", tag_names(position, mv), tag_names(&twin, alike))?;
        agree(&after(position, mv), &after(&twin, alike))
    })
}

fn same_standing(position: &Position<'_>, twin: &Position<'_>) -> Verdict {
    same("the FEN", position.fen(), twin.fen())?;
    same("whether the mover is in check", position.in_check(), twin.in_check())?;
    same("the sudden outcome", position.sudden_outcome(), twin.sudden_outcome())
}
