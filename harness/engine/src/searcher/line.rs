//! The line that a search expects, put together from what its table remembers. This changes nothing in the table.

use rulesmith_rules::{Game, Move, Position};

use crate::score::{self, WIN};

/// The most moves that are tried in search of the line of one forced result.
const MOVES_TRIED: u32 = 20_000;

/// The best move and the score that the table has for a position.
pub type Table<'t> = &'t dyn Fn(&Position<'_>) -> Option<(Option<Move>, i32)>;

/// The moves from `first` on. For a forced `score` they lead to the end of the game in the plies that it announces,
/// and otherwise there are at most `depth`.
pub fn expected(table: Table<'_>, game: &Game<'_>, first: Move, score: i32, depth: u32) -> Vec<Move> {
    let mut walk = Walk { table, game: game.clone(), moves_left: MOVES_TRIED };
    walk.game.play(first);
    if !(score::is_forced(score) && walk.reach_the_end(one_ply_later(score, walk.game.position()))) {
        walk.follow_best_moves(depth - 1);
    }
    walk.game.moves()[game.moves().len()..].into()
}

struct Walk<'t, 'r> {
    table: Table<'t>,
    game: Game<'r>,
    moves_left: u32,
}

impl Walk<'_, '_> {
    fn follow_best_moves(&mut self, plies: u32) {
        for _ in 0..plies {
            let Some(mv) = self.best_move().filter(|_| self.game.outcome().is_none()) else { return };
            self.game.play(mv);
        }
    }

    fn best_move(&self) -> Option<Move> {
        (self.table)(self.game.position())?.0
    }

    /// Plays on to an end that is worth exactly `score` to the side to move, or else leaves the game as it was. The
    /// best moves alone seldom get there, since entries are replaced and a lost position has no best move.
    fn reach_the_end(&mut self, score: i32) -> bool {
        if let Some(outcome) = self.game.outcome() {
            return score::of_outcome(outcome, self.game.position().turn(), 0) == score;
        }
        if score.abs() == WIN {
            return false;
        }
        for mv in self.likeliest_first(score) {
            let Some(left) = self.moves_left.checked_sub(1) else { break };
            self.moves_left = left;
            self.game.play(mv);
            if self.reach_the_end(one_ply_later(score, self.game.position())) {
                return true;
            }
            self.game.undo();
        }
        false
    }

    /// The legal moves, by how likely each is to keep the forced `score`.
    fn likeliest_first(&self, score: i32) -> Vec<Move> {
        let (best, mut moves) = (self.best_move(), self.game.position().legal_moves());
        moves.sort_by_cached_key(|&mv| {
            let mut after = self.game.position().clone();
            after.make(mv);
            let next = one_ply_later(score, &after);
            let known = (self.table)(&after).map(|(_, score)| score);
            let is_forced = known.is_some_and(|known| score::is_forced(known) && known.signum() == next.signum());
            (known != Some(next), Some(mv) != best, !is_forced, after.count_moves())
        });
        moves
    }
}

/// A forced score as the side to move has it in the position `after` a move.
fn one_ply_later(score: i32, after: &Position<'_>) -> i32 {
    (score + score.signum()) * if after.step() > 1 { 1 } else { -1 }
}
