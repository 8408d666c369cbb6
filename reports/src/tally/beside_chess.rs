//! Playing a game's moves under the rules that its own are a change to, to see when they first made a difference.
//! Those are chess, or for other boards, kinds and hands the nearest built-in.

use rulesmith_rules::general::{Changes, Piece, Placed, Scope};
use rulesmith_rules::{Game, Move, Position, Rules};

/// How a game compares with the unchanged game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct BesideChess {
    /// Whether some position had other legal moves than there, or another outcome. This also finds rules that
    /// only forbid, which leave no tagged move behind.
    pub differed: bool,
    /// The first ply, from 1, that is illegal there or does something else. 0 if the start already is.
    pub left_at: Option<u64>,
}

impl BesideChess {
    /// `had_new_move` says that a move which chess lacks was on offer at some time, which is a difference from chess
    /// already. The moves themselves are compared instead under sentences, since a tag may stand for no more than a
    /// count, and with other boards, kinds or hands, where the unchanged game may have tagged moves of its own.
    pub fn of(played: &Game<'_>, unchanged: &Rules, had_new_move: bool) -> Self {
        let left = |ply| Self { differed: true, left_at: Some(ply) };
        let rules = played.start().rules();
        let translation = Translation::new(rules, unchanged);
        let Some(start) = translation.start(played.start(), unchanged) else { return left(0) };

        let (mut own, mut orthodox) = (Game::new(played.start().clone()), Game::new(start));
        let compares_moves = rules.set().has_sentences() || !rules.is_narrow();
        let mut differed = had_new_move && !compares_moves;
        for (ply, &mv) in (1..).zip(played.moves()) {
            // This game went on, so only an ending in the other needs a closer look.
            differed = differed
                || own.position().count_moves() != orthodox.position().count_moves()
                || compares_moves && translation.has_new_move(own.position(), orthodox.position())
                || orthodox.outcome().is_some_and(|ending| own.outcome() != Some(ending));
            let candidates = orthodox.position().general().moves_in(Scope::From(mv.general().from));
            let same = translation.counterpart(own.position(), mv, orthodox.position(), &candidates);
            let Some(same) = same else { return left(ply) };
            own.play(mv);
            orthodox.play(same);
        }
        Self { differed: differed || own.outcome() != orthodox.outcome(), left_at: None }
    }
}

/// Each kind of a game as the kind of the same name in the unchanged game. New kinds are numbered by the alphabet, so
/// one more of them renumbers others.
struct Translation([Option<Piece>; Piece::NUM]);

impl Translation {
    fn new(own: &Rules, unchanged: &Rules) -> Self {
        let (own, unchanged) = (own.general(), unchanged.general());
        let (mut namesakes, others) = ([None; Piece::NUM], unchanged.kinds());
        for piece in own.kinds() {
            namesakes[piece as usize] = others.iter().copied().find(|&other| unchanged.name(other) == own.name(piece));
        }
        Self(namesakes)
    }

    fn placed(&self, placed: Placed) -> Option<Placed> {
        Some(Placed { piece: self.0[placed.piece as usize]?, ..placed })
    }

    /// `None` if the unchanged game has no such position.
    fn start<'r>(&self, own: &Position<'_>, unchanged: &'r Rules) -> Option<Position<'r>> {
        let mut setup = own.general().setup();
        for (_, piece) in setup.squares.iter_mut().flatten() {
            *piece = self.0[*piece as usize]?;
        }
        for hand in &mut setup.hands {
            for (count, namesake) in std::mem::take(hand).into_iter().zip(self.0).filter(|&(count, _)| count > 0) {
                hand[namesake? as usize] = count;
            }
        }
        // Rules without castling or gating drop the rights from the start position, but the unchanged game has them.
        let usual = unchanged.start().general().setup();
        if (setup.squares, setup.hands) == (usual.squares, usual.hands) {
            (setup.castling_rooks, setup.gates) = (usual.castling_rooks, usual.gates);
        }
        unchanged.general().position(&setup).ok()
    }

    fn has_new_move(&self, own: &Position<'_>, orthodox: &Position<'_>) -> bool {
        let squares = |mv: &Move| (mv.general().from, mv.general().to);
        let mut others = orthodox.legal_moves();
        others.sort_by_cached_key(squares);
        own.legal_moves().into_iter().any(|mv| {
            let first = others.partition_point(|other| squares(other) < squares(&mv));
            self.counterpart(own, mv, orthodox, &others[first..]).is_none()
        })
    }

    /// That one of the `candidates` of the unchanged game which changes the board and the hands as `mv` does.
    fn counterpart(&self, own: &Position<'_>, mv: Move, orthodox: &Position<'_>, candidates: &[Move]) -> Option<Move> {
        let (own, orthodox, path) = (own.general(), orthodox.general(), mv.general());
        let (changes, chosen) = (own.changes(mv), own.chosen(mv));
        let are_same = |own: &[Placed], other: &[Placed]| {
            let is_in_other = |&placed: &Placed| self.placed(placed).is_some_and(|placed| other.contains(&placed));
            own.len() == other.len() && own.iter().all(is_in_other)
        };
        let is_same =
            |other: Changes| are_same(changes.removed(), other.removed()) && are_same(changes.added(), other.added());
        candidates.iter().copied().find(|&candidate| {
            (candidate.general().from, candidate.general().to) == (path.from, path.to)
                && orthodox.chosen(candidate) == chosen
                && is_same(orthodox.changes(candidate))
        })
    }
}
