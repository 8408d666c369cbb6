//! What is true of legal moves under any rules, and that every way to ask for them gives the same answer.

use rulesmith_rules::keys::Role;
use rulesmith_rules::{BitBoard, Color, Game, Move, Piece, Position, Rank, Reason, Scope, Square};

use super::{Invariant, Verdict, each_move, require, same};
use crate::Subject;
use crate::case::{after, is_affordable, positions, sample};
use crate::generate::around;

/// The mover is never left in check, no royal king is captured, no move is listed twice, and material changes only
/// as the rules allow.
#[derive(Clone, Copy, Debug)]
pub struct Legality;

/// Beyond this, choices make the count of all replies too slow.
const MOST_MOVES_FOR_PERFT: usize = 250;

/// How many pieces there are of each colour and kind.
type Material = [[i32; Piece::NUM]; Color::NUM];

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
            let is_explained = subject.rules.set().has_sentences() || is_accounted_for(position, mv, &next);
            require(is_explained, "the material changes in a way that no rule allows")?;
            let key = Into::<rulesmith_rules::narrow::Move>::into(mv).key();
            let found = position.narrow().and_then(|position| position.move_for(key));
            let is_found = found.is_some_and(|found| found.key() == key && moves.binary_search(&found.into()).is_ok());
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
    let captured_king = position.victim(mv).filter(|victim| victim.piece == Piece::King);
    require(captured_king.is_none_or(|king| !is_royal(king.color)), "a royal king is captured")?;
    require(captured_king.is_none_or(|king| king.color != us), "a side captures its own king")?;
    require(!is_royal(us) || next.pieces(us, Piece::King).len() == 1, "the mover has not kept its one royal king")?;
    if set.has_sentences() {
        // A check may depend on whose turn it is, so only the reference model can judge the move.
        return Ok(());
    }
    require(!subject.model.in_check(&subject.model.board(&next.setup()), us), "the mover is left in check")?;
    require(set.side(us).check.allowed || !next.in_check(), "a side that may not give check does so")
}

fn listed(position: &Position<'_>, scope: Scope) -> Vec<Move> {
    let mut moves = Vec::new();
    position.each_move(scope, |mv| moves.push(mv));
    moves.sort_unstable();
    moves
}

fn stems_branch_out(position: &Position<'_>) -> Verdict {
    [Scope::All, Scope::Noisy, Scope::Quiet].into_iter().try_for_each(|scope| {
        let mut moves = Vec::new();
        let Some(inner) = position.narrow() else { return Ok(()) };
        inner.each_stem(scope, |stem| inner.each_branch(stem, |mv| moves.push(mv.into())));
        moves.sort_unstable();
        same("the list of the branches of all stems", moves, listed(position, scope))
    })
}

fn scopes_split(subject: &Subject, position: &Position<'_>, moves: &[Move]) -> Verdict {
    let called_noisy = listed(position, Scope::Noisy);
    let (noisy, quiet): (Vec<Move>, Vec<Move>) = moves.iter().partition(|&&mv| {
        if !subject.model.has_only_keys() {
            return position.victim(mv).is_some()
                || mv.promotion().is_some()
                || called_noisy.binary_search(&mv).is_ok();
        }
        let next = after(position, mv);
        material(&next) != material(position) || wins_suddenly(position, &next) && !mv.is_castling()
    });
    same("the list of noisy moves", called_noisy, noisy)?;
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

/// Whether the move that made the `next` position has won it by a sudden win.
fn wins_suddenly(position: &Position<'_>, next: &Position<'_>) -> bool {
    let mover = position.turn();
    next.sudden_outcome().is_some_and(|end| end.reason != Reason::Equalled && end.result.winner() == Some(mover))
}

/// Whether a capture, a promotion and a rebirth, each as the rules have it, explain the new material.
fn is_accounted_for(position: &Position<'_>, mv: Move, next: &Position<'_>) -> bool {
    let us = position.turn();
    let side = position.rules().set().side(us);
    let takes_own_piece = position.victim(mv).is_some_and(|victim| victim.color == us);
    if takes_own_piece && !side.capture.own_pieces
        || mv.promotion().is_some_and(|piece| !may_promote(position, mv, piece))
    {
        return false;
    }

    let (mut expected, casualties) = (material(position), casualties(position, mv));
    for placed in casualties.into_iter().filter_map(|square| position.piece_on(square)) {
        expected[placed.color as usize][placed.piece as usize] -= 1;
    }
    if let Some(piece) = mv.promotion().filter(|_| !casualties.has(mv.from())) {
        expected[us as usize][Piece::Pawn as usize] -= 1;
        expected[us as usize][piece as usize] += 1;
    }
    let (rebirth, mut reborn) = (&side.rebirth, expected);
    for &spent in rebirth.pieces.iter().filter(|piece| !rebirth.keep.contains(piece)) {
        reborn[us as usize][spent as usize] -= 1;
    }
    reborn[us as usize][rebirth.result as usize] += 1;
    material(next) == expected || rebirth.enabled && material(next) == reborn
}

fn may_promote(position: &Position<'_>, mv: Move, piece: Piece) -> bool {
    let side = position.rules().set().side(position.turn());
    let own_list = &side.promotion.files[mv.to().file() as usize];
    mv.to().rank() == Rank::Eighth.relative_to(position.turn())
        && if own_list.is_empty() { &side.pawn.promotions } else { own_list }.contains(&piece)
}

/// Where the pieces that a capture takes off the board stand before it.
fn casualties(position: &Position<'_>, mv: Move) -> BitBoard {
    let Some(victim) = position.victim(mv) else { return BitBoard::EMPTY };
    let set = position.rules().set();
    let (poison, blast) = (&set.side(victim.color).poison, &set.side(position.turn()).blast);
    let rank = 1 + victim.square.rank().relative_to(victim.color) as u32;
    let is_poisoned = poison.enabled && poison.pieces.contains(&victim.piece) && poison.ranks.contains(&rank);

    let mut squares = victim.square.bitboard();
    if blast.enabled || is_poisoned && !poison.immune.contains(&mv.piece()) {
        squares |= mv.from().bitboard();
    }
    if blast.enabled {
        let bystanders = around(mv.to()).into_iter().filter_map(|square| position.piece_on(square));
        squares |=
            bystanders.filter(|placed| !blast.immune.contains(&placed.piece)).map(|placed| placed.square).collect();
    }
    squares
}
