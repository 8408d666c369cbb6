//! Step 7, which ends a move, and the sentences that end a game.

use rulesmith_rules::general::Piece;
use rulesmith_rules::keys::Award;
use rulesmith_rules::syntax::{Clause, Ending};
use rulesmith_rules::{Color, Outcome, Reason};

use super::book::Again;
use super::candidates::Candidate;
use super::play::Play;
use super::progress::Stage;
use super::sets::Names;
use super::{Interpreter, LAST_STEP, Rule};
use crate::reference::movement::Action;
use crate::reference::{Board, Choice, Motion, Turn};

impl<'a> Interpreter<'a> {
    /// The legal turns, unless the game has ended. Their en passant squares are not yet settled.
    pub fn turns(self, board: &Board) -> Vec<Turn> {
        let mut plays = Vec::from_iter(self.plays(board, |_| true));
        let is_drop = |play: &Play<'_>| play.candidate.motion == Motion::Drop;
        let must_drop = self.model.side(board.turn).hand.compulsory && plays.iter().any(is_drop);
        plays.retain(|play| !must_drop || is_drop(play) || play.candidate.motion.is_instead());
        let takes_enemy =
            |play: &Play<'_>| play.candidate.victim.is_some_and(|at| board.occupied_by(!board.turn).has(at));
        let compels = |play: &Play<'_>| takes_enemy(play) && !(play.forgoes_promotion && play.rebirth.is_some());
        let is_forced = self.model.side(board.turn).capture.compulsory && plays.iter().any(compels);
        plays.retain(|play| !is_forced || takes_enemy(play));
        let turns = plays.into_iter().map(|play| Turn { is_forced, ..self.finish(play) });
        turns.chain(self.end_of_turn(board)).collect()
    }

    /// Whether a legal move captures en passant, unless the game has ended.
    pub fn can_capture_en_passant(self, board: &Board) -> bool {
        let has = |motion| self.plays(board, |step| step.motion == motion).next().is_some();
        board.en_passant.is_some()
            && has(Motion::EnPassant)
            && !(self.model.side(board.turn).hand.compulsory && has(Motion::Drop))
    }

    /// The move with which a side declines to move again.
    fn end_of_turn(self, board: &Board) -> Option<Turn> {
        let repeaters = if board.step > 1 { self.model.book.repeaters(board.turn) } else { return None };
        let (sentence, again) =
            repeaters.into_iter().find(|&(index, _)| board.again.is_none_or(|held| held == index))?;
        let Candidate { piece, from, to, motion, .. } = Candidate::instead_of_moving(board.turn);
        let choice = Some(Choice { sentence, kind: None, squares: Vec::new() });
        let turn = Turn { choice, by_keys: false, ..Turn::begin(board, piece, from, to, motion) };
        (again == Again::May && !self.in_check(board, board.turn)).then_some(turn)
    }

    fn finish(self, play: Play<'_>) -> Turn {
        let (model, before, offer, again) = (self.model, play.before, play.offer(), self.again(&play));
        let Candidate { color, piece, from, to, motion, victim, promotion, by_keys, is_ambiguous } = play.candidate;
        let Play { poisoned, explodes, rebirth, gating, choice, changed_by, board: after, .. } = play;
        let mut turn = Turn {
            color,
            piece,
            from,
            to,
            motion,
            by_keys,
            is_ambiguous,
            passes_through: false,
            captured: victim.and_then(|square| before.at(square)),
            poisoned,
            explodes,
            is_forced: false,
            promotion,
            rebirth,
            gating,
            choice,
            changed_by,
            after,
        };
        model.end_rights_with_king(before, &mut turn.after);
        model.close_gates(&mut turn.after);
        model.count_check(&mut turn);
        model.hand_over_draws(&mut turn);

        let can_step_back = || {
            let steps = model.movement(color, piece).reach(Action::Move, color, to, |_| false);
            motion != Motion::Drop && (steps & model.kind(color, piece).zone).has(from)
        };
        let resets_clock = turn.captured.is_some()
            || promotion.is_some()
            || model.is_irreversible_pawn_move(&turn)
            || piece == Piece::Pawn && !by_keys
            || model.kind(color, piece).counts_as_pawn && !motion.is_instead() && !can_step_back()
            || motion == Motion::Drop && model.side(color).hand.resets_clock
            || material(before) != material(&turn.after);
        let board = &mut turn.after;
        board.halfmove_clock = if resets_clock { 0 } else { board.halfmove_clock.saturating_add(1) };
        if again.is_some() {
            (board.step, board.again) = (board.step + 1, again.filter(|_| model.book.remembers_again(color)));
        } else {
            board.hand_over();
            (board.en_passant, board.double_stepped) = offer.unzip();
        }
        turn
    }

    /// The sentence that keeps the turn from passing.
    fn again(self, play: &Play<'_>) -> Option<usize> {
        let color = play.candidate.color;
        let holds = |rule: &&Rule| match &rule.clause {
            Clause::Again { trigger, proviso, .. } => {
                self.is_triggered(rule, trigger, play) && self.view_during(rule, play, &[]).meets(Stage::Where, proviso)
            }
            _ => play.again == Some(rule.sentence),
        };
        let holding = Vec::from_iter(self.rules(color).filter(holds));
        let first = holding.iter().min_by_key(|rule| (rule.again, rule.sentence))?;
        if play.board.step >= LAST_STEP || self.in_check(&play.board, !color) {
            return None;
        }
        holding.iter().for_each(|rule| self.note(rule, Stage::Fired, 0));
        Some(first.sentence)
    }

    /// The outcome by a `win`, `lose` or `draw`, with the name of its sentence.
    pub fn ending(self, board: &Board) -> Option<(Outcome, &'a str)> {
        let last_mover = board.last_mover();
        let by_effect = self.rules(last_mover).find(|rule| board.ended == Some(rule.sentence));
        let by_condition = |rule: &'a Rule| {
            let Clause::End { ending, condition } = &rule.clause else { return None };
            let view = self.view(rule, board, Names::default());
            view.notes(Stage::Fired, view.meets_one(Stage::If, condition)).then_some((rule, *ending))
        };
        let (rule, ending) = by_effect
            .and_then(|rule| Some((rule, rule.ending?)))
            .or_else(|| self.rules(last_mover).chain(self.rules(!last_mover)).find_map(by_condition))?;
        let award = match ending {
            Ending::Win => Award::Win,
            Ending::Lose => Award::Loss,
            Ending::Draw => Award::Draw,
        };
        let outcome = Outcome { result: self.model.awarded(board, rule.side, award), reason: Reason::Sentence };
        Some((outcome, self.model.sentence_name(rule.side, rule.sentence)))
    }
}

/// On the board and in hand together.
fn material(board: &Board) -> [[u32; Piece::NUM]; Color::NUM] {
    let count =
        |color, piece| (board.occupied_by(color) & board.of_kind(piece)).len() + u32::from(board.held(color, piece));
    Color::ALL.map(|color| Piece::ALL.map(|piece| count(color, piece)))
}
