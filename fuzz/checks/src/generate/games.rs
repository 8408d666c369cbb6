//! Games that go out of their way to use the rules.

use arbitrary::Unstructured;
use rulesmith_rules::general::{Piece, Scope};
use rulesmith_rules::{Game, Move, Position, Rules};

use super::Dice;
use super::positions::{doubtful_setup, setup};
use crate::case::{Case, after, is_affordable, sample, takes_back};
use crate::{Subject, panics};

/// A few moves from a generated setup, or now and then a whole game.
pub(crate) fn case(u: &mut Unstructured<'_>, subject: &Subject) -> Case {
    let (setup, plies) = match u.below(64) {
        0..=51 => (setup(u, subject), u.below(5)),
        // Under sentences most of these are valid, and no other setup has an odd king or pawn.
        52..=59 => (doubtful_setup(u, subject), if subject.rules.set().has_sentences() { u.below(3) } else { 0 }),
        60..=62 => (setup(u, subject), u.below(40)),
        _ => (start(u, &subject.rules).general().setup(), u.below(200)),
    };
    let mut moves = Vec::new();
    // If the rules panic, the moves so far lead the invariants to the place.
    _ = panics::catch(|| {
        let mut game = Game::new(subject.rules.general().position(&setup).ok()?);
        if let Some(checks) = perpetual_check(u, game.position()) {
            moves = checks;
            return Some(());
        }
        let is_shuffling = plies > 4 && u.one_in(3);
        for _ in 0..plies {
            is_affordable(game.position()).then_some(())?;
            let mv = retreat(&game).filter(|_| is_shuffling && !u.one_in(8)).or_else(|| choose(u, game.position()))?;
            game.play(mv);
            moves.push(mv);
        }
        Some(())
    });
    Case { setup, moves }
}

/// A random game from a start position to its end, or to `plies` plies. Rare sorts of move are favoured.
pub fn played_game<'r>(u: &mut Unstructured<'_>, rules: &'r Rules, plies: usize) -> Game<'r> {
    let mut game = Game::new(start(u, rules));
    while game.moves().len() < plies
        && is_affordable(game.position())
        && game.outcome().is_none()
        && let Some(mv) = choose(u, game.position())
    {
        game.play(mv);
    }
    game
}

fn start<'r>(u: &mut Unstructured<'_>, rules: &'r Rules) -> Position<'r> {
    rules.start_numbered(u.below(rules.start_count() as usize) as u32)
}

/// A legal move: one of a rarer sort if the sort that is drawn is on offer, and otherwise any.
fn choose(u: &mut Unstructured<'_>, position: &Position<'_>) -> Option<Move> {
    let sorts: [&dyn Fn(Move) -> bool; 6] = [
        &|_| true,
        &|mv| !position.tags(mv).is_empty(),
        &|mv| position.general().victim(mv).is_some(),
        &|mv| mv.general().piece == Piece::Pawn,
        &|mv| mv.is_castling() || mv.is_en_passant() || mv.general().promotion.is_some(),
        // Leaves the king and the rooks at home for long enough to castle.
        &|mv| mv.is_castling() || !matches!(mv.general().piece, Piece::King | Piece::Rook),
    ];
    let mut moves = sample(position, &position.legal_moves());
    // The order in which the fast code lists its moves should not change what a seed means.
    moves.sort_unstable();
    let is_wanted = u.pick(&sorts);
    let wanted: Vec<Move> = moves.iter().copied().filter(|&mv| is_wanted(mv)).collect();
    u.pick_any(if wanted.is_empty() { &moves } else { &wanted })
}

/// The move that takes back the mover's last one, which is how positions come to repeat.
fn retreat(game: &Game<'_>) -> Option<Move> {
    let last = *game.moves().iter().nth_back(1)?;
    game.position().legal_moves().into_iter().filter(|&mv| takes_back(mv, last)).min()
}

/// Now and then, if the mover's perpetual check has an award, a game of such checks.
fn perpetual_check(u: &mut Unstructured<'_>, start: &Position<'_>) -> Option<Vec<Move>> {
    let set = start.rules().set();
    let is_wanted = set.side(start.turn()).scoring.perpetual_check.is_some() && u.one_in(2);
    let cycle = is_wanted.then(|| checking_cycle(start))??;
    let mut position = start.clone();
    let is_playable =
        |&mv: &Move| (is_affordable(&position) && position.is_legal(mv)).then(|| position.make(mv)).is_some();
    let plies = 4 * (set.draws.repetitions?.min(5) as usize - 1);
    Some(cycle.into_iter().cycle().take(plies).take_while(is_playable).collect())
}

/// A check, a reply, and both taken back, of which the first gives check again.
pub(crate) fn checking_cycle(start: &Position<'_>) -> Option<[Move; 4]> {
    let quiet = |position: &Position<'_>| {
        let all = if is_affordable(position) { position.general().moves_in(Scope::Quiet) } else { Vec::new() };
        let mut moves = sample(position, &all);
        moves.sort_unstable();
        moves
    };
    let back = |position: &Position<'_>, earlier| quiet(position).into_iter().find(|&mv| takes_back(mv, earlier));
    let mut checks = quiet(start).into_iter().map(|mv| (mv, after(start, mv))).filter(|(_, next)| next.in_check());
    checks.find_map(|(check, checked)| {
        quiet(&checked).into_iter().find_map(|reply| {
            let answered = after(&checked, reply);
            let second = back(&answered, check)?;
            let checked_again = Some(after(&answered, second)).filter(Position::in_check)?;
            Some([check, reply, second, back(&checked_again, reply)?])
        })
    })
}
