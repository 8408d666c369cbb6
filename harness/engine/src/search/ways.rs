//! Moves with a choice. There may be thousands, so a node lists one of each ordinary move, and tries only the most
//! promising ways of choosing for it: those that improve the board, and those that get in the way of the reply.

use super::Tree;
use super::layout::{BitBoard, Move, Square, get_between_rays};
use super::order::Candidate;
use crate::score::INFINITE;

/// All ways are tried if there are no more than this.
const FEW_WAYS: usize = 3;
/// From this depth on, a second way is tried even if it does not touch the reply.
const SECOND_WAY_DEPTH: i32 = 3;
/// What a chosen square on the path of the reply is worth, in centipawns.
const INTERFERENCE: i32 = 150;

impl Tree<'_, '_> {
    /// Searches some of the ways that `stem` stands for, and gives the best with its score. With `starts_there`, the
    /// stem is known to be a good way. `search` gives the score of a way above an alpha, and is told if it is the first.
    #[inline(never)]
    pub(super) fn search_ways(
        &mut self,
        (stem, starts_there): (Candidate, bool),
        depth: i32,
        (alpha, beta): (i32, i32),
        search: &mut dyn FnMut(&mut Self, &Candidate, i32, bool) -> i32,
    ) -> (Candidate, i32) {
        let (start, mut best) = (self.ways.len(), (stem, -INFINITE));
        let mut next = Some(stem.mv).filter(|_| starts_there);
        if next.is_none() {
            self.list_ways(stem.mv);
            next = self.take_way(start, self.lines_onto(stem.mv), false);
        }
        let mut tried = 0;
        while let Some(mv) = next {
            let way = if mv == stem.mv {
                stem
            } else {
                stem.replaced(mv, self.position.gain(mv, &self.evaluator.roster.values))
            };
            self.frames[self.ply + 1].best = None;
            let score = search(self, &way, alpha.max(best.1), tried == 0);
            tried += 1;
            if score > best.1 && !self.is_stopped {
                best = (way, score);
            }
            if score >= beta || self.is_stopped {
                break;
            }
            if starts_there && tried == 1 {
                self.list_ways(stem.mv);
                self.ways.swap_remove(
                    start
                        + self.ways[start..]
                            .iter()
                            .position(|&(way, _)| way == mv)
                            .expect("a move is in its own group"),
                );
            }
            let are_few = tried + self.ways.len() - start <= FEW_WAYS;
            if !are_few && tried as i32 > (depth + 1) / 2 {
                break;
            }
            let reply = self.frames[self.ply + 1].best.and_then(Move::squares).map_or(BitBoard::EMPTY, path);
            next = self.take_way(start, reply, !are_few && (tried > 1 || depth < SECOND_WAY_DEPTH));
        }
        self.ways.truncate(start);
        best
    }

    /// The most promising of the ways that `stem` stands for.
    #[inline(never)]
    pub(super) fn best_way(&mut self, stem: Candidate) -> Candidate {
        let start = self.ways.len();
        self.list_ways(stem.mv);
        let mv = self.take_way(start, self.lines_onto(stem.mv), false).unwrap_or(stem.mv);
        self.ways.truncate(start);
        stem.replaced(mv, stem.gain())
    }

    /// Pushes each way with what it does for the evaluation.
    fn list_ways(&mut self, stem: Move) {
        let Self { position, evaluator, ways, advice, .. } = self;
        let promise = |mv| evaluator.promise(position.turn(), &position.changes(mv));
        position.each_branch(stem, |mv| ways.push((mv, if advice.choices_change_board { promise(mv) } else { 0 })));
    }

    /// Takes the best of the ways from `start` on. One that chooses a square of the `path` counts for more, and if
    /// that `is_needed`, no other counts.
    fn take_way(&mut self, start: usize, path: BitBoard, is_needed: bool) -> Option<Move> {
        let ranks = self.ways[start..].iter().enumerate().filter_map(|(index, &(mv, promise))| {
            let interferes = !path.is_empty() && !self.position.chosen(mv).is_disjoint(path);
            (interferes || !is_needed).then_some((promise + INTERFERENCE * i32::from(interferes), index))
        });
        let (_, index) = ranks.max()?;
        Some(self.ways.swap_remove(start + index).0)
    }

    /// The squares along which the enemy attacks where a move lands, or else the mover's king.
    fn lines_onto(&self, mv: Move) -> BitBoard {
        let (position, us) = (&self.position, self.position.turn());
        let king = position.kings(us).next_square().filter(|_| mv.piece() != position.rules().king(us));
        let lines = |target: Square| {
            position.attackers(target, !us).into_iter().fold(BitBoard::EMPTY, |all, from| all | path((from, target)))
        };
        [king, Some(mv.to())].into_iter().flatten().map(lines).find(|lines| !lines.is_empty()).unwrap_or_default()
    }
}

fn path((from, to): (Square, Square)) -> BitBoard {
    from.bitboard() | get_between_rays(from, to) | to.bitboard()
}
