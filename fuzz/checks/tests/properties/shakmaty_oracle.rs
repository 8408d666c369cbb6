//! Chess and Chess960 against shakmaty. That crate is GPL, so this lives with the tests and the fuzz target borrows it.

use std::sync::LazyLock;

use rulesmith_checks::invariants::{Failure, Invariant, Verdict, each_move, same, same_moves};
use rulesmith_checks::{Subject, Unstructured, targets};
use rulesmith_rules::{Position, Reason, RuleSet};
use shakmaty::fen::Fen;
use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position as _, PositionError};

/// Holds a generated game of chess or Chess960 to shakmaty, and says how many positions it had.
pub fn target(u: &mut Unstructured<'_>) -> usize {
    static SUBJECTS: LazyLock<[Subject; 2]> =
        LazyLock::new(|| ["chess", "chess960"].map(|name| Subject::new(&RuleSet::load(name).unwrap()).unwrap()));
    targets::these_rules(&Shakmaty, u.choose(&*SUBJECTS).unwrap(), u)
}

struct Shakmaty;

impl Invariant for Shakmaty {
    fn name(&self) -> &'static str {
        "shakmaty"
    }

    fn check_position(&self, subject: &Subject, position: &Position<'_>) -> Verdict {
        let mode = CastlingMode::from_chess960(subject.rules().is_chess960());
        let Some(theirs) = read(&position.fen(), mode)? else { return Ok(()) };
        same("whether the mover is in check", position.in_check(), theirs.is_check())?;
        let endings = [
            (Reason::Checkmate, theirs.is_checkmate()),
            (Reason::Stalemate, theirs.is_stalemate()),
            (Reason::InsufficientMaterial, theirs.is_insufficient_material()),
            (Reason::QuietMoves, theirs.halfmoves() >= 100),
        ];
        let ending = endings.into_iter().find_map(|(reason, holds)| holds.then_some(reason));
        same("the ending", position.outcome(1).map(|outcome| outcome.reason), ending)?;

        let moves = position.legal_moves();
        let expected = theirs.legal_moves().iter().map(|mv| mv.to_uci(mode).to_string()).collect();
        same_moves(moves.iter().map(|&mv| position.uci(mv)).collect(), expected, "shakmaty")?;
        each_move(&moves, |mv| {
            let (mut next, mut their_next) = (position.clone(), theirs.clone());
            let their_move = position.uci(mv).parse::<UciMove>().unwrap().to_move(&theirs).unwrap();
            same(
                "its SAN",
                position.san(mv),
                SanPlus::from_move_and_play_unchecked(&mut their_next, their_move).to_string(),
            )?;
            next.make(mv);
            same("the FEN after it", next.fen(), Fen::from_position(&their_next, EnPassantMode::Legal).to_string())
        })
    }
}

/// `None` for a check that no move could have given, for which shakmaty makes no promise.
fn read(fen: &str, mode: CastlingMode) -> Result<Option<Chess>, Failure> {
    let fen: Fen = fen.parse().map_err(|error| Failure::new(format!("shakmaty cannot read the FEN: {error}")))?;
    match fen.into_position::<Chess>(mode).or_else(PositionError::ignore_too_much_material) {
        Ok(position) => Ok(Some(position)),
        Err(error) => match error.ignore_impossible_check() {
            Ok(_) => Ok(None),
            Err(error) => Err(Failure::new(format!("shakmaty refuses the position: {error}"))),
        },
    }
}
