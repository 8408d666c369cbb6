//! What is true of legal moves under any rules, and that every way to ask for them gives the same answer.

use rulesmith_rules::{BitBoard, Color, Game, Move, Piece, Position, Rank, Scope, Square};

use super::{Invariant, Verdict, each_move, require, same};
use crate::Subject;
use crate::case::{after, positions};
use crate::reference::Board;

/// The mover's king is never left attacked, no king is captured, no move is listed twice, and material changes only
/// as the rules allow.
#[derive(Clone, Copy, Debug)]
pub struct Legality;

/// How many pieces there are of each colour and kind.
type Material = [[i32; Piece::NUM]; Color::NUM];

impl Invariant for Legality {
    fn name(&self) -> &'static str {
        "legality"
    }

    fn check_position(&self, subject: &Subject, position: &Position<'_>) -> Verdict {
        let moves = listed(position, Scope::All);
        require(moves.windows(2).all(|pair| pair[0] != pair[1]), "a move is listed twice")?;
        each_move(&moves, |mv| {
            require(position.victim(mv).is_none_or(|victim| victim.piece != Piece::King), "a king is captured")?;
            let next = after(position, mv);
            let board = Board::unchecked(&next.setup());
            require(!subject.model.in_check(&board, position.turn()), "the mover's king is left attacked")?;
            require(is_accounted_for(position, mv, &next), "the material changes in a way that no rule allows")?;
            same("whether the move wins at once", position.wins_suddenly(mv), next.sudden_outcome().is_some())?;
            require(position.is_legal(mv), "a listed move is called illegal")
        })?;
        same("the count of moves", position.count_moves() as usize, moves.len())?;
        scopes_split(position, &moves)
    }

    fn check_game(&self, _: &Subject, game: &Game<'_>) -> Verdict {
        let position = game.position();
        let moves = position.legal_moves();
        // The moves of a few plies ago are the ones most likely to be mistaken for legal.
        for earlier in positions(game).skip(game.moves().len().saturating_sub(4)) {
            for mv in earlier.legal_moves() {
                same(&format!("whether {mv:?} is legal"), position.is_legal(mv), moves.contains(&mv))?;
            }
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

fn listed(position: &Position<'_>, scope: Scope) -> Vec<Move> {
    let mut moves = Vec::new();
    position.each_move(scope, |mv| moves.push(mv));
    moves.sort_unstable();
    moves
}

fn scopes_split(position: &Position<'_>, moves: &[Move]) -> Verdict {
    let (noisy, quiet): (Vec<Move>, Vec<Move>) = moves.iter().partition(|&&mv| {
        let next = after(position, mv);
        material(&next) != material(position) || next.sudden_outcome().is_some() && !mv.is_castling()
    });
    same("the list of noisy moves", listed(position, Scope::Noisy), noisy)?;
    same("the list of quiet moves", listed(position, Scope::Quiet), quiet)?;

    for square in moves.iter().fold(BitBoard::EMPTY, |targets, mv| targets | mv.to().bitboard()) {
        let to_there = moves.iter().copied().filter(|mv| mv.to() == square && !mv.is_castling()).collect();
        same("the list of moves to one square", listed(position, Scope::To(square)), to_there)?;
    }

    // One square that the mover does not hold stands for all of them.
    let idle = (!position.occupied_by(position.turn())).next_square();
    position.occupied_by(position.turn()).into_iter().chain(idle).try_for_each(|square: Square| {
        let from_there = moves.iter().copied().filter(|mv| mv.from() == square).collect();
        same("the list of moves from one square", listed(position, Scope::From(square)), from_there)
    })
}

fn material(position: &Position<'_>) -> Material {
    Color::ALL.map(|color| Piece::ALL.map(|piece| position.pieces(color, piece).len() as i32))
}

/// Whether a capture, poison, a promotion and a rebirth, each where the rules have it, explain the new material.
fn is_accounted_for(position: &Position<'_>, mv: Move, next: &Position<'_>) -> bool {
    let (set, us) = (position.rules().set(), position.turn());
    let mut expected = material(position);
    if let Some(victim) = position.victim(mv) {
        if victim.color == us && !set.side(us).capture.own_pieces {
            return false;
        }
        expected[victim.color as usize][victim.piece as usize] -= 1;
        let poison = &set.side(victim.color).poison;
        let rank = 1 + victim.square.rank().relative_to(victim.color) as u32;
        let is_poisoned = poison.enabled && poison.pieces.contains(&victim.piece) && poison.ranks.contains(&rank);
        expected[us as usize][mv.piece() as usize] -= i32::from(is_poisoned && !poison.immune.contains(&mv.piece()));
    }
    if let Some(piece) = mv.promotion() {
        let is_on_last_rank = mv.to().rank() == Rank::Eighth.relative_to(us);
        if !is_on_last_rank || !set.side(us).pawn.promotions.contains(&piece) {
            return false;
        }
        expected[us as usize][Piece::Pawn as usize] -= 1;
        expected[us as usize][piece as usize] += 1;
    }
    let rebirth = &set.side(us).rebirth;
    let mut reborn = expected;
    rebirth.pieces.iter().for_each(|&piece| reborn[us as usize][piece as usize] -= 1);
    reborn[us as usize][rebirth.result as usize] += 1;
    material(next) == expected || rebirth.enabled && material(next) == reborn
}
