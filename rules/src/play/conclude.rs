//! The last step in making a position: its en passant square, whether it has ended, and what its side must do.

use super::clauses::Request;
use super::judge::{Duty, Verdict};
use super::layout::Piece;
use super::layout::bitboards::DoubleStep;
use super::{Position, zobrist};

impl Position<'_> {
    /// Under the masks. `offer` is the double step that was just made.
    #[inline(always)]
    pub(super) fn conclude_by_masks(&mut self, offer: Option<DoubleStep>) {
        if let Some(step) = offer {
            self.state.en_passant = offer;
            if self.en_passant_by_masks(step.skipped).next().is_some() || self.keeps_unused_offer(step) {
                self.state.hash ^= zobrist::en_passant(offer);
            } else {
                self.state.en_passant = None;
            }
        }
        if !self.rules.goals.is_disjoint(self.board.kind(Piece::King)) {
            self.conclude_on_goal();
        }
    }

    #[inline(never)]
    fn conclude_on_goal(&mut self) {
        self.pass_verdict(true);
        if self.sudden_outcome().is_some() {
            self.state.hash ^= zobrist::en_passant(self.state.en_passant.take());
        }
    }

    /// Under any rules. Unless the material `may_win`, no sudden win by the material is looked for.
    pub(super) fn conclude(&mut self, offer: Option<DoubleStep>, may_win: bool) {
        let Some(offer) = offer.filter(|&step| self.is_aimed_at(step) || self.keeps_unused_offer(step)) else {
            return self.pass_verdict(may_win);
        };
        self.state.en_passant = Some(offer);
        let is_taken_up = self.could_play(&Request::EN_PASSANT);
        self.pass_verdict(may_win);
        let (verdict, has_ended) = (self.state.verdict, self.sudden_outcome().is_some());
        let stays = if (is_taken_up || self.keeps_unused_offer(offer)) && !has_ended {
            true
        } else {
            let ending = |position: &Self| {
                position.sudden_outcome().map(|outcome| (outcome, position.reason_name(outcome.reason)))
            };
            let with_offer = ending(self);
            self.state.en_passant = None;
            self.pass_verdict(may_win);
            // A finished game keeps the square only if its end depends on it.
            has_ended && ending(self) != with_offer
        };
        if stays {
            (self.state.en_passant, self.state.verdict) = (Some(offer), verdict);
            self.state.hash ^= zobrist::en_passant(Some(offer));
        }
    }

    fn is_aimed_at(&self, step: DoubleStep) -> bool {
        step.squares().into_iter().any(|square| !self.pawns_aimed_at(square).is_empty())
    }

    /// Fairy-Stockfish keeps an en passant square that a pinned pawn is aimed at, and any if a new kind could capture there.
    #[inline]
    fn keeps_unused_offer(&self, step: DoubleStep) -> bool {
        let side = self.rules.side(self.turn());
        self.rules.set().notation.is_fairy()
            && (self.is_aimed_at(step) || side.pawn.takes_en_passant && !side.kinds.like_pawns.is_empty())
    }

    fn pass_verdict(&mut self, may_win: bool) {
        let can_capture = || {
            let mut request = Request { keyed_choices: false, stems: true, ..Request::ALL };
            request.keep_captures_of(self.occupied_by(!self.turn()));
            self.could_play(&request)
        };
        let must_capture = self.rules.set().side(self.turn()).capture.compulsory && can_capture();
        // Judging may list the moves, which depend on this.
        self.state.verdict = if must_capture { Verdict::Pressed(Duty::Capture) } else { Verdict::Open };
        if may_win || self.may_be_over() {
            self.state.verdict = self.judge(may_win);
        }
    }
}
