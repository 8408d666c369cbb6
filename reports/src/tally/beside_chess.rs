//! Playing a game's moves as chess, to see when its rules first made a difference.

use rulesmith_rules::{Changes, Game, Move, Placed, Position, Rules, Scope};

/// How a game compares with chess.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct BesideChess {
    /// Whether some position had other legal moves than in chess, or another outcome. This also finds rules that
    /// only forbid, which leave no tagged move behind.
    pub differed: bool,
    /// The first ply, from 1, that is illegal in chess or does something else there. 0 if the start already is.
    pub left_at: Option<u64>,
}

impl BesideChess {
    /// `had_new_move` says that a move which chess lacks was on offer at some time, which is a difference already.
    /// Under sentences the moves themselves are compared instead, since a tag may stand for no more than a count.
    pub fn of(played: &Game<'_>, chess: &Rules, had_new_move: bool) -> Self {
        let left = |ply| Self { differed: true, left_at: Some(ply) };
        let mut setup = played.start().setup();
        // Rules without castling drop the rights from the start position, but chess has them there.
        if setup.squares == chess.start().setup().squares {
            setup.castling_rooks = chess.start().castling_rooks();
        }
        let Ok(start) = Position::from_setup(chess, &setup) else { return left(0) };

        let (mut own, mut orthodox) = (Game::new(played.start().clone()), Game::new(start));
        let has_sentences = played.start().rules().set().has_sentences();
        let mut differed = had_new_move && !has_sentences;
        for (ply, &mv) in (1..).zip(played.moves()) {
            // This game went on, so only an ending in chess needs a closer look.
            differed = differed
                || own.position().count_moves() != orthodox.position().count_moves()
                || has_sentences && has_new_move(own.position(), orthodox.position())
                || orthodox.outcome().is_some_and(|ending| own.outcome() != Some(ending));
            let Some(same) = counterpart(own.position(), mv, orthodox.position()) else { return left(ply) };
            own.play(mv);
            orthodox.play(same);
        }
        Self { differed: differed || own.outcome() != orthodox.outcome(), left_at: None }
    }
}

fn has_new_move(own: &Position<'_>, orthodox: &Position<'_>) -> bool {
    own.legal_moves().into_iter().any(|mv| counterpart(own, mv, orthodox).is_none())
}

/// The move of chess that changes the board as `mv` does.
fn counterpart(own: &Position<'_>, mv: Move, orthodox: &Position<'_>) -> Option<Move> {
    let (mut found, changes) = (None, own.changes(mv));
    let are_same =
        |own: &[Placed], other: &[Placed]| own.len() == other.len() && own.iter().all(|placed| other.contains(placed));
    let is_same =
        |other: Changes| are_same(changes.removed(), other.removed()) && are_same(changes.added(), other.added());
    orthodox.each_move(Scope::From(mv.from()), |candidate| {
        if candidate.to() == mv.to() && own.general().chosen(mv).is_empty() && is_same(orthodox.changes(candidate)) {
            found = Some(candidate);
        }
    });
    found
}
