//! Playing a game's moves as chess, to see when its rules first made a difference.

use rulesmith_rules::{Game, Move, Position, Rules, Scope};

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
    pub fn of(played: &Game<'_>, chess: &Rules) -> Self {
        let left = |ply| Self { differed: true, left_at: Some(ply) };
        let mut setup = played.start().setup();
        // Rules without castling drop the rights from the start position, but chess has them there.
        if setup.squares == chess.start().setup().squares {
            setup.castling_rooks = chess.start().castling_rooks();
        }
        let Ok(start) = Position::from_setup(chess, &setup) else { return left(0) };

        let (mut own, mut orthodox) = (Game::new(played.start().clone()), Game::new(start));
        let mut differed = false;
        for (ply, &mv) in (1..).zip(played.moves()) {
            differed = differed || differ(&own, &orthodox);
            let Some(same) = counterpart(own.position(), mv, orthodox.position()) else { return left(ply) };
            own.play(mv);
            orthodox.play(same);
        }
        Self { differed: differed || differ(&own, &orthodox), left_at: None }
    }
}

/// The move of chess that changes the board as `mv` does.
fn counterpart(own: &Position<'_>, mv: Move, orthodox: &Position<'_>) -> Option<Move> {
    let mut found = None;
    orthodox.each_move(Scope::From(mv.from()), |candidate| {
        if candidate.to() == mv.to() && orthodox.changes(candidate) == own.changes(mv) {
            found = Some(candidate);
        }
    });
    found
}

/// Whether two games with the same moves so far now have other choices or outcomes.
fn differ(own: &Game<'_>, orthodox: &Game<'_>) -> bool {
    let position = own.position();
    let mut tagged = false;
    if !position.rules().tags().is_empty() {
        position.each_move(Scope::All, |mv| tagged |= !position.tags(mv).is_empty());
    }
    tagged || position.count_moves() != orthodox.position().count_moves() || own.outcome() != orthodox.outcome()
}
