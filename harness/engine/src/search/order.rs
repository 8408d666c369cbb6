//! The order in which moves are tried. They are generated in stages, since most nodes never need the later ones.
//!
//! A move is judged by its square changes, so one that also loses its own piece, or that makes a new one, is ranked by
//! what it really gains.

use super::Tree;
use super::hints::Hints;
use super::layout::{Move, MoveKey, Piece, Position, Scope};

/// A move that captures no enemy is forcing only if it gains this many halves of the cheapest piece.
const FORCING_GAIN: i32 = 3;
/// The rank of a move that wins on the spot.
const WINNING: i32 = 1 << 24;
/// Marks a noisy move that waits for the quiet ones.
const DEFERRED: i32 = i32::MIN + 1;

#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub mv: Move,
    /// Higher is tried earlier, among the forcing moves or among the quiet ones.
    pub rank: i32,
    gain: i16,
    /// It captures an enemy, gains a good deal or wins. Any other move counts as quiet, though it may change material.
    pub is_forcing: bool,
    /// No enemy piece attacks the square that it lands on, as far as is known.
    pub is_sheltered: bool,
}

// Candidates are swapped and copied all the time, and this size is one instruction.
const _: () = assert!(size_of::<Candidate>() == 16);

impl Candidate {
    #[inline]
    pub fn quiet(mv: Move) -> Self {
        Self { mv, rank: 0, gain: 0, is_forcing: false, is_sheltered: false }
    }

    /// The material that it wins at once.
    #[inline]
    pub fn gain(&self) -> i32 {
        self.gain.into()
    }

    /// Another move in its place, which gains this much.
    #[inline]
    pub fn replaced(self, mv: Move, gain: i32) -> Self {
        Self { mv, gain: narrowed(gain), ..self }
    }

    /// Whether it wins the game, and so may never be pruned.
    #[inline]
    pub fn wins(&self) -> bool {
        self.rank == WINNING
    }
}

#[inline]
fn narrowed(gain: i32) -> i16 {
    gain.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Remembered,
    ListNoisy,
    GoodNoisy,
    ListQuiet,
    Quiet,
    BadNoisy,
}

/// One node's place in its moves, which lie on the tree's stack from `start` on. The losing captures gather in
/// `start..losing_end`, and the moves not yet tried are `next..`.
pub struct Picker {
    stage: Stage,
    /// The table's move, and then the legal move that it stands for.
    key: Option<MoveKey>,
    remembered: Option<Move>,
    start: usize,
    losing_end: usize,
    next: usize,
    skips_quiets: bool,
}

impl Picker {
    /// `key` comes from the table, and may belong to another position.
    #[inline]
    pub fn new(tree: &Tree<'_, '_>, key: Option<MoveKey>) -> Self {
        let start = tree.candidates.len();
        Self {
            stage: Stage::Remembered,
            key,
            remembered: None,
            start,
            losing_end: start,
            next: start,
            skips_quiets: false,
        }
    }

    #[inline]
    pub fn skip_quiets(&mut self) {
        self.skips_quiets = true;
    }

    /// Whether the last move given is a forcing move that loses its exchange.
    #[inline]
    pub fn is_at_losing_moves(&self) -> bool {
        self.stage == Stage::BadNoisy
    }

    /// Whether the last move given is the table's.
    #[inline]
    pub fn is_at_remembered_move(&self) -> bool {
        self.stage == Stage::ListNoisy
    }

    /// Gives the node's part of the stack back.
    #[inline]
    pub fn finish(self, tree: &mut Tree<'_, '_>) {
        tree.candidates.truncate(self.start);
    }

    #[inline(always)]
    pub fn next(&mut self, tree: &mut Tree<'_, '_>) -> Option<Candidate> {
        loop {
            match self.stage {
                Stage::Remembered => {
                    self.stage = Stage::ListNoisy;
                    self.remembered = self.key.and_then(|key| tree.position.move_for(key));
                    if let Some(mv) = self.remembered {
                        return Some(tree.assess(mv));
                    }
                }
                Stage::ListNoisy => {
                    self.stage = Stage::GoodNoisy;
                    tree.list_noisy();
                }
                Stage::GoodNoisy => match self.take_best(tree, DEFERRED) {
                    None => self.stage = Stage::ListQuiet,
                    Some(best) if best.wins() || tree.exchange_reaches(best.mv, -tree.dials.losing_capture) => {
                        return Some(best);
                    }
                    Some(losing) => {
                        tree.candidates[self.losing_end] = losing;
                        self.losing_end += 1;
                    }
                },
                Stage::ListQuiet => {
                    self.stage = Stage::Quiet;
                    if !self.skips_quiets {
                        tree.list_quiet(self.next);
                    }
                }
                Stage::Quiet => {
                    if !self.skips_quiets
                        && let Some(best) = self.take_best(tree, i32::MIN)
                    {
                        return Some(best);
                    }
                    (self.stage, self.next) = (Stage::BadNoisy, self.start);
                }
                Stage::BadNoisy => {
                    self.next += 1;
                    return (self.next <= self.losing_end).then(|| tree.candidates[self.next - 1]);
                }
            }
        }
    }

    /// The untried move of highest rank, if that is above `floor`.
    #[inline(always)]
    fn take_best(&mut self, tree: &mut Tree<'_, '_>, floor: i32) -> Option<Candidate> {
        loop {
            let best = bring_best_forward(&mut tree.candidates[self.next..]).filter(|best| best.rank > floor)?;
            self.next += 1;
            if Some(best.mv) != self.remembered {
                return Some(best);
            }
        }
    }
}

/// Swaps the candidate of highest rank to the front, and gives it.
#[inline(always)]
pub fn bring_best_forward(candidates: &mut [Candidate]) -> Option<Candidate> {
    // One integer holds both the rank and the place, so the search for the best needs no branch.
    let keys = candidates.iter().enumerate().map(|(index, candidate)| i64::from(candidate.rank) << 32 | index as i64);
    let best = keys.max()? as u32 as usize;
    candidates.swap(0, best);
    Some(candidates[0])
}

impl Tree<'_, '_> {
    /// Pushes the noisy moves. The forcing ones are ranked by their gain and their record.
    #[inline(always)]
    pub(super) fn list_noisy_body(&mut self) {
        let start = self.candidates.len();
        self.push_moves(Scope::Noisy);
        for index in start..self.candidates.len() {
            self.candidates[index] = self.assess(self.candidates[index].mv);
        }
    }

    /// Pushes the quiet moves, and ranks them along with the deferred moves from `start` on.
    #[inline(always)]
    pub(super) fn list_quiet_body(&mut self, start: usize) {
        self.push_moves(Scope::Quiet);
        let (us, context, killer) = (self.position.turn(), self.context(), self.frames[self.ply].killer);
        let hints = Hints::new(self);
        for index in start..self.candidates.len() {
            let Candidate { mv, gain, .. } = self.candidates[index];
            self.candidates[index].is_sheltered = gain == 0 && !hints.attacked.has(mv.to());
            self.candidates[index].rank = self.history.quiet(us, mv, context)
                + hints.rank(self, mv)
                + self.dials.rank_killer * i32::from(Some(mv) == killer)
                + 20 * i32::from(gain);
        }
    }

    #[inline(always)]
    fn push_moves(&mut self, scope: Scope) {
        if self.lists_stems {
            std::hint::cold_path();
            self.position.each_stem(scope, |mv| self.candidates.push(Candidate::quiet(mv)));
        } else {
            self.position.each_move(scope, |mv| self.candidates.push(Candidate::quiet(mv)));
        }
    }

    #[inline(always)]
    pub(super) fn assess(&self, mv: Move) -> Candidate {
        let (us, roster) = (self.position.turn(), &self.evaluator.roster);
        let gain = self.position.gain(mv, &roster.values);
        if self.position.wins_suddenly(mv) {
            return Candidate { mv, rank: WINNING, gain: narrowed(gain), is_forcing: true, is_sheltered: false };
        }
        let victim = self.position.victim(mv);
        let is_forcing =
            victim.is_some_and(|victim| victim.color != us) || 2 * gain >= FORCING_GAIN * roster.least_value;
        let rank = if is_forcing {
            let risk = 16 * roster.place(us, mv.piece());
            16 * gain + self.history.capture(us, mv, victim_kind(&self.position, mv)) / 2 - risk
        } else {
            DEFERRED
        };
        Candidate { mv, rank, gain: narrowed(gain), is_forcing, is_sheltered: false }
    }

    #[inline(always)]
    pub(super) fn exchange_reaches_body(&self, mv: Move, threshold: i32) -> bool {
        !self.advice.values_material || self.position.exchange_reaches(mv, threshold, &self.evaluator.roster.values)
    }
}

/// A king is seldom captured, so its place in the record also serves the forcing moves that capture nothing.
#[inline]
pub fn victim_kind(position: &Position<'_>, mv: Move) -> Piece {
    position.victim(mv).map_or(Piece::King, |victim| victim.piece)
}
