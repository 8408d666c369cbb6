//! What is true of legal moves under any rules, and that every way to ask for them gives the same answer.

use rulesmith_rules::general::{BitBoard, Scope, Square};
use rulesmith_rules::keys::Role;
use rulesmith_rules::{Game, Move, Position, Reason};

use super::material::{is_accounted_for, material};
use super::{Invariant, Verdict, each_move, require, same};
use crate::Subject;
use crate::case::{after, is_affordable, positions, sample};

/// The mover is never left in check, no royal king is captured, no move is listed twice, and material changes only
/// as the rules allow.
#[derive(Clone, Copy, Debug)]
pub struct Legality;

/// Beyond this, choices make the count of all replies too slow.
const MOST_MOVES_FOR_PERFT: usize = 250;

/// Evaluates an expression with a position as its layout has it, and with a name for that layout's module.
macro_rules! in_layout {
    ($position:expr, $inner:ident, $layout:ident => $result:expr) => {
        if let Some($inner) = $position.narrow() {
            use rulesmith_rules::narrow as $layout;
            $result
        } else {
            use rulesmith_rules::wide as $layout;
            let $inner = $position.wide().expect("there are two layouts");
            $result
        }
    };
}

impl Invariant for Legality {
    fn name(&self) -> &'static str {
        "legality"
    }

    fn check_position(&self, subject: &Subject, position: &Position<'_>) -> Verdict {
        let moves = listed(position, Scope::All);
        require(moves.windows(2).all(|pair| pair[0] != pair[1]), "a move is listed twice")?;
        each_move(&sample(position, &moves), |mv| {
            let next = after(position, mv);
            kings_are_respected(subject, position, mv, &next)?;
            let is_explained = subject.model.needs_interpreter() || is_accounted_for(position, mv, &next);
            require(is_explained, "the material changes in a way that no rule allows")?;
            let found: Option<Move> = in_layout!(position, inner, own => {
                let key = <own::Move as From<Move>>::from(mv).key();
                inner.move_for(key).filter(|found| found.key() == key).map(Into::into)
            });
            let is_found = found.is_some_and(|found| moves.binary_search(&found).is_ok());
            require(is_found, "no legal move is found for the move's key")?;
            same("whether the move wins at once", position.wins_suddenly(mv), wins_suddenly(position, &next))?;
            require(position.is_legal(mv), "a listed move is called illegal")
        })?;
        same("the count of moves", position.count_moves() as usize, moves.len())?;
        stems_branch_out(position)?;
        scopes_split(subject, position, &moves)
    }

    fn check_game(&self, _: &Subject, game: &Game<'_>) -> Verdict {
        let position = game.position();
        let moves = listed(position, Scope::All);
        // The moves of a few plies ago are the ones most likely to be mistaken for legal.
        for earlier in positions(game).skip(game.moves().len().saturating_sub(4)) {
            for mv in sample(&earlier, &earlier.legal_moves()) {
                same(&format!("whether {mv:?} is legal"), position.is_legal(mv), moves.binary_search(&mv).is_ok())?;
            }
        }
        if moves.len() > MOST_MOVES_FOR_PERFT || !moves.iter().all(|&mv| is_affordable(&after(position, mv))) {
            return Ok(());
        }
        let replies = moves.iter().map(|&mv| after(position, mv).legal_moves().len() as u64).sum();
        same(
            "perft to depths 0, 1 and 2",
            [0, 1, 2].map(|depth| position.perft(depth)),
            [1, moves.len() as u64, replies],
        )?;
        if replies < 100 {
            same("perft to depth 3", position.perft(3), moves.iter().map(|&mv| after(position, mv).perft(2)).sum())?;
        }
        Ok(())
    }
}

fn kings_are_respected(subject: &Subject, position: &Position<'_>, mv: Move, next: &Position<'_>) -> Verdict {
    let (set, us) = (subject.rules.set(), position.turn());
    let is_royal = |color| set.side(color).king.role == Role::Royal;
    let captured_king = position.general().victim(mv).filter(|victim| victim.piece == subject.model.king(victim.color));
    require(captured_king.is_none_or(|king| !is_royal(king.color)), "a royal king is captured")?;
    require(captured_king.is_none_or(|king| king.color != us), "a side captures its own king")?;
    require(!is_royal(us) || next.general().kings(us).len() == 1, "the mover has not kept its one royal king")?;
    if set.has_sentences() {
        // A check may depend on whose turn it is, so only the reference model can judge the move.
        return Ok(());
    }
    require(!subject.model.in_check(&subject.model.board(&next.general().setup()), us), "the mover is left in check")?;
    require(set.side(us).check.allowed || !next.in_check(), "a side that may not give check does so")
}

fn listed(position: &Position<'_>, scope: Scope) -> Vec<Move> {
    let mut moves = position.general().moves_in(scope);
    moves.sort_unstable();
    moves
}

fn stems_branch_out(position: &Position<'_>) -> Verdict {
    [Scope::All, Scope::Noisy, Scope::Quiet].into_iter().enumerate().try_for_each(|(index, scope)| {
        let mut moves: Vec<Move> = Vec::new();
        in_layout!(position, inner, own => {
            let scope = [own::Scope::All, own::Scope::Noisy, own::Scope::Quiet][index];
            inner.each_stem(scope, |stem| inner.each_branch(stem, |mv| moves.push(mv.into())));
        });
        moves.sort_unstable();
        same("the list of the branches of all stems", moves, listed(position, scope))
    })
}

fn scopes_split(subject: &Subject, position: &Position<'_>, moves: &[Move]) -> Verdict {
    let called_noisy = listed(position, Scope::Noisy);
    let (noisy, quiet): (Vec<Move>, Vec<Move>) = moves.iter().partition(|&&mv| {
        if subject.model.needs_interpreter() {
            return position.general().victim(mv).is_some()
                || mv.general().promotion.is_some()
                || called_noisy.binary_search(&mv).is_ok();
        }
        let next = after(position, mv);
        material(&next) != material(position) || wins_suddenly(position, &next) && !mv.is_castling()
    });
    same("the list of noisy moves", called_noisy, noisy)?;
    same("the list of quiet moves", listed(position, Scope::Quiet), quiet)?;

    for square in moves.iter().fold(BitBoard::EMPTY, |targets, mv| targets | mv.general().to.bitboard()) {
        let to_there = moves.iter().copied().filter(|mv| mv.general().to == square && !mv.is_castling()).collect();
        same("the list of moves to one square", listed(position, Scope::To(square)), to_there)?;
    }

    // One square that the mover does not hold stands for all of them. Drops are from the hand.
    let own = position.general().occupied_by(position.turn());
    let others = (subject.model.squares - own).next_square().into_iter().chain([Square::Hand]);
    own.into_iter().chain(others).try_for_each(|square: Square| {
        let from_there = moves.iter().copied().filter(|mv| mv.general().from == square).collect();
        same("the list of moves from one square", listed(position, Scope::From(square)), from_there)
    })
}

/// Whether the move that made the `next` position has won the whole point by a sudden win.
fn wins_suddenly(position: &Position<'_>, next: &Position<'_>) -> bool {
    let mover = position.turn();
    next.sudden_outcome().is_some_and(|end| end.reason != Reason::Equalled && end.result.quarters(mover) == 4)
}
