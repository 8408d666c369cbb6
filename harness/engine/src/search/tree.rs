//! One search's walk through the tree: making moves, counting them, and knowing when a line has ended.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use rulesmith_rules::general::perpetual_checker;
use rulesmith_rules::{Advice, Game, Outcome, Reason};

use super::history::{Arrival, Context, History};
use super::layout::{self, Color, Evaluator, Move, Position, Rules, Undo, WIDE};
use super::order::Candidate;
use super::sieve::Sieve;
use super::table::{Finding, Table};
use super::{Dials, Limits, MAX_PLY, Searcher};
use crate::eval;
use crate::score::{self, MAX_EVALUATION};

/// Nodes between looks at the clock and the stop flag.
const POLL_INTERVAL: u64 = 1024;
/// A search that needs this many nodes, doubled for each ply of its depth, is flooded with captures. On a board full
/// of queens even the first iteration would not end.
const FLOOD_NODES: u64 = 100_000;
/// How many plies beyond its depth a flooded search looks.
const FLOOD_PLIES: usize = 4;
/// A side with more pieces than this is seldom stalemated.
const FEW_PIECES: u32 = 5;

/// What is kept for each ply of the current line.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    /// The two moves that led here.
    pub context: Context,
    /// Whether the last of them was a pass.
    pub follows_pass: bool,
    /// `None` if the side is pressed.
    pub evaluation: Option<i32>,
    /// A quiet move that refuted a sibling.
    pub killer: Option<Move>,
    /// The move that led here, if it was quiet and the opponent's.
    pub quiet_move: Option<Move>,
    /// Whether the side that made that move is to move again.
    pub keeps_turn: bool,
    /// The best move that was found here.
    pub best: Option<Move>,
}

pub struct Tree<'s, 'r> {
    pub position: Position<'r>,
    pub ply: usize,
    pub nodes: u64,
    /// Once this is set, every score is meaningless and the search unwinds.
    pub is_stopped: bool,
    pub prunes: bool,
    /// Whether no quiet move that checks is left out. That finds more mates, and costs more than it gains in a quick game.
    pub tries_checks: bool,
    pub dials: Dials,
    /// Whether a stalemate of either side is anything but a draw.
    pub stalemate_decides: bool,
    /// Whether it matters which side completes a repetition.
    repetition_decides: bool,
    has_sentences: bool,
    pub advice: Advice,
    /// Whether a node lists one move for all that differ only in their choice.
    pub lists_stems: bool,
    /// The ply at which the current search beyond the horizon ends.
    pub quiescence_end: usize,
    /// The ways of choosing that the nodes of the current line have yet to try, with their promise.
    pub ways: Vec<(Move, i32)>,
    pub evaluator: &'s mut Evaluator,
    pub table: &'s mut Table,
    pub history: &'s mut History,
    pub frames: &'s mut [Frame],
    /// The moves of every node on the current line.
    pub candidates: &'s mut Vec<Candidate>,
    /// Of the game so far and then of the current line.
    hashes: Vec<u64>,
    /// The positions of the game, if they can recur even after a capture.
    earlier: Option<Box<Sieve>>,
    /// If perpetual check decides: each move's side and whether it gave check, and how many were made before the root.
    checks: Option<(Vec<(Color, bool)>, usize)>,
    imagined: Option<&'r Rules>,
    node_limit: u64,
    /// No line is longer than this.
    ply_limit: usize,
    /// The nodes at which the search counts as flooded, and its `ply_limit` from then on.
    flood: Option<(u64, usize)>,
    next_poll: u64,
    deadline: Option<Instant>,
    stop: Option<&'r AtomicBool>,
}

impl<'s, 'r> Tree<'s, 'r> {
    pub fn new(searcher: &'s mut Searcher, game: &Game<'r>, limits: &Limits<'r>, prunes: bool) -> Self {
        let root = layout::position_in(game.position());
        // The evaluation knows the kinds of the real rules.
        let imagined =
            limits.imagined.and_then(layout::rules_in).filter(|rules| rules.kinds().eq(root.rules().kinds()));
        let Searcher { dials, evaluator, table, history, frames, candidates } = searcher;
        evaluator.reset(root);
        evaluator.survey(root);
        table.start_search();
        let earlier = |back: usize, color| game.moves().iter().rev().nth(back).map(|&mv| Arrival::of(color, mv.into()));
        let (us, rules) = (root.turn(), imagined.unwrap_or(root.rules()));
        let context = [earlier(0, !us), earlier(1, us)].map(Option::unwrap_or_default);
        frames[..2].fill(Frame { context, ..Frame::default() });
        let mut hashes = Vec::with_capacity(game.repeatable().len() + MAX_PLY);
        hashes.extend(game.repeatable());
        Self {
            position: root.clone(),
            ply: 0,
            nodes: 0,
            is_stopped: false,
            prunes,
            tries_checks: false,
            dials: *dials,
            stalemate_decides: rules.stalemate_decides(),
            repetition_decides: rules.repetition_decides(),
            has_sentences: rules.set().has_sentences(),
            advice: rules.advice(),
            lists_stems: prunes && (rules.has_choices() || root.rules().has_choices()),
            quiescence_end: MAX_PLY,
            ways: Vec::new(),
            evaluator,
            table,
            history,
            frames,
            candidates,
            hashes,
            earlier: rules.positions_recur_freely().then(|| Box::new(Sieve::of(game.repeatable()))),
            checks: rules.perpetual_check_decides().then(|| (game.checks().to_vec(), game.checks().len())),
            imagined,
            node_limit: u64::MAX,
            ply_limit: MAX_PLY,
            flood: None,
            next_poll: 0,
            deadline: limits.deadline,
            stop: limits.stop,
        }
    }

    pub fn limit_nodes(&mut self, nodes: u64) {
        (self.node_limit, self.next_poll) = (nodes, self.nodes);
    }

    /// Call it before the iteration of this depth. A search that was flooded once stays so.
    pub fn guard_against_capture_floods(&mut self, depth: u32) {
        let is_flooded = self.ply_limit < MAX_PLY;
        let nodes = if is_flooded { 0 } else { FLOOD_NODES.saturating_mul(2_u64.saturating_pow(depth)) };
        self.flood = Some((nodes, MAX_PLY.min(depth as usize + FLOOD_PLIES)));
    }

    /// Starts loading the table's entry for a move that is likely to be searched next. Playing a sentence's effects
    /// for that would cost more than it saves.
    #[inline(always)]
    pub fn prefetch(&self, mv: Move) {
        if self.has_sentences {
            return;
        }
        self.table.prefetch(
            #[inline(always)]
            || self.position.likely_hash_after(mv),
        );
    }

    /// Makes a move, searches below it and takes it back.
    #[inline(always)]
    pub fn after(
        &mut self,
        &Candidate { mv, is_forcing, .. }: &Candidate,
        search: impl FnOnce(&mut Self) -> i32,
    ) -> i32 {
        let us = self.position.turn();
        let (arrival, undo) = (Arrival::of(us, mv), self.position.make(mv));
        self.table.fetch(self.position.hash());
        let frame = &mut self.frames[self.ply + 1];
        frame.keeps_turn = self.position.turn() == us;
        frame.quiet_move = (!is_forcing && !frame.keeps_turn).then_some(mv);
        self.nodes += 1;
        self.evaluator.push(&self.position, undo.changes());
        let score = self.descend(&undo, arrival, false, search);
        self.evaluator.pop();
        score
    }

    /// What `search` finds in this window below the move that was just made, as a score for the side that made it.
    #[inline(always)]
    pub fn for_mover(&mut self, (alpha, beta): (i32, i32), search: impl FnOnce(&mut Self, i32, i32) -> i32) -> i32 {
        let (sign, alpha, beta) = if self.frames[self.ply].keeps_turn { (1, alpha, beta) } else { (-1, -beta, -alpha) };
        sign * search(self, alpha, beta)
    }

    /// Like [`after`](Self::after) for a pass, which is not possible for a side that is pressed.
    #[inline(always)]
    pub fn after_pass(&mut self, search: impl FnOnce(&mut Self) -> i32) -> Option<i32> {
        let undo = self.position.pass()?;
        self.table.fetch(self.position.hash());
        self.frames[self.ply + 1].quiet_move = None;
        Some(self.descend(&undo, Arrival::default(), true, search))
    }

    /// Searches below a root move under the [imagined](Limits::imagined) rules, if there are any.
    #[inline(always)]
    pub fn as_imagined(&mut self, search: impl FnOnce(&mut Self) -> i32) -> i32 {
        let imagined = self.imagined.and_then(|rules| self.position.under(rules).ok());
        let real = imagined.map(|imagined| std::mem::replace(&mut self.position, imagined));
        let score = search(self);
        if let Some(real) = real {
            self.position = real;
        }
        score
    }

    #[inline(always)]
    fn descend(&mut self, undo: &Undo, arrival: Arrival, is_pass: bool, search: impl FnOnce(&mut Self) -> i32) -> i32 {
        let context = [arrival, self.context()[0]];
        self.ply += 1;
        (self.frames[self.ply].context, self.frames[self.ply].follows_pass) = (context, is_pass);
        self.hashes.push(self.position.hash());
        if self.checks.is_some() {
            self.note_check();
        }
        if self.nodes >= self.next_poll {
            self.poll();
        }
        let score = search(self);
        self.hashes.pop();
        self.ply -= 1;
        self.position.unmake(undo);
        score
    }

    #[inline(never)]
    fn note_check(&mut self) {
        let Some((checks, before_root)) = &mut self.checks else { return };
        let (turn, keeps_turn) = (self.position.turn(), self.position.step() > 1);
        checks.truncate(*before_root + self.ply - 1);
        checks.push((if keeps_turn { turn } else { !turn }, self.position.in_check() && !keeps_turn));
    }

    /// The outcome of a repetition here, if that is one by perpetual check.
    #[cold]
    fn perpetual_check(&self) -> Option<Outcome> {
        let (checks, before_root) = self.checks.as_ref()?;
        let plies = self.hashes.len() - 1 - self.hashes.iter().position(|&hash| hash == self.position.hash())?;
        let end = before_root + self.ply;
        self.position.outcome_of_perpetual_check(perpetual_checker(&checks[end - plies..end])?)
    }

    #[cold]
    fn poll(&mut self) {
        self.next_poll = self.node_limit.min(self.nodes + POLL_INTERVAL);
        if let Some((_, plies)) = self.flood.filter(|&(nodes, _)| self.nodes >= nodes) {
            self.ply_limit = plies;
        }
        self.is_stopped |= self.nodes >= self.node_limit
            || self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
    }

    #[inline]
    pub fn context(&self) -> Context {
        self.frames[self.ply].context
    }

    /// The score if the line ends here: by the rules, for its length, or because the search has stopped. Mate, and
    /// most stalemates, show only when a node finds no move.
    #[inline(always)]
    pub fn ending(&self) -> Option<i32> {
        let (position, occurrences) = (&self.position, self.occurrences());
        let may_have_ended = position.sudden_outcome().is_some()
            || position.outcome_despite_moves(occurrences).is_some()
            || self.stalemate_would_mislead();
        if may_have_ended && let Some(outcome) = position.outcome(occurrences) {
            let perpetual = (outcome.reason == Reason::Repetition).then(|| self.perpetual_check()).flatten();
            return Some(score::of_outcome(perpetual.unwrap_or(outcome), position.turn(), self.ply));
        }
        (self.is_stopped || self.ply >= self.ply_limit).then(|| self.evaluator.evaluate(position))
    }

    pub fn score_without_moves(&self) -> i32 {
        score::of_outcome(self.position.outcome_without_moves(), self.position.turn(), self.ply)
    }

    /// Nodes that stand on their evaluation never list their moves, and so would miss a stalemate. That is too
    /// costly where it wins or loses the game, or where a bare king makes it likely.
    #[inline(always)]
    fn stalemate_would_mislead(&self) -> bool {
        let (position, us) = (&self.position, self.position.turn());
        // On a large board, listing moves at every node would cost more than the rare stalemate of a whole army.
        let is_likely = || !WIDE || position.occupied_by(us).len() <= FEW_PIECES;
        !position.is_pressed()
            && (!self.prunes || self.stalemate_decides && is_likely() || position.occupied_by(us) == position.kings(us))
    }

    /// How often this position has arisen. One that recurs within the search could be made to recur again, so it
    /// counts as arising without end, unless it matters who would complete that.
    #[inline(always)]
    fn occurrences(&self) -> u32 {
        let (last, mut count) = (self.hashes.len() - 1, 1);
        // In chess a position needs two turns of each side to recur, and never does after a capture.
        let (reach, mut back, stride) = match &self.earlier {
            None => (last.min(self.position.halfmove_clock() as usize), 2, 2),
            Some(earlier) => (if earlier.may_hold(self.position.hash()) { last } else { self.ply }, 0, 1),
        };
        while back + stride <= reach {
            back += stride;
            if self.hashes[last - back] == self.position.hash() {
                if back < self.ply && self.prunes && !self.repetition_decides {
                    return u32::MAX;
                }
                count += 1;
            }
        }
        count
    }

    /// What was found on an earlier visit does not hold for one that is nearer to a repetition which decides.
    #[inline(always)]
    pub fn probe(&self) -> Option<Finding> {
        let holds = self.prunes && !(self.repetition_decides && self.occurrences() > 1);
        self.table.probe(self.position.hash(), self.ply).filter(|_| holds)
    }

    /// The evaluation as the table keeps it, and as the search uses it: corrected by how similar positions turned
    /// out, and fading as the quiet-move rule comes near.
    #[inline(always)]
    pub fn evaluations(&self, finding: Option<&Finding>) -> (i32, i32) {
        let raw =
            if let Some(finding) = finding { finding.evaluation } else { self.evaluator.evaluate(&self.position) };
        if !self.prunes {
            return (raw, raw);
        }
        let correction = self.history.correction(&self.position) * self.dials.correction_weight / 64;
        let position = &self.position;
        let faded = eval::faded(
            raw,
            position.rules().set(),
            position.halfmove_clock(),
            position.result_if_drawn(),
            position.turn(),
        );
        (raw, (faded + correction).clamp(-MAX_EVALUATION, MAX_EVALUATION))
    }
}
