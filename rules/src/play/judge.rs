//! Whether a game has ended, and how.

use super::clauses::{Draft, Names, View};
use super::layout::bitboards::{Board, Move, MoveKind, Placed, at_most_one};
use super::layout::compile::Rules;
use super::layout::compile::program::{Ending, Label};
use super::layout::{BitBoard, Color, Piece};
use super::{Position, Scope};
use crate::board::{GameResult, Outcome, Reason};
use crate::spec::keys::scoring::{Award, WinsDraws};

/// What the rules make of a position, check aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Open,
    Pressed(Duty),
    Ended(Outcome),
}

/// What the side to move must do at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Duty {
    Capture,
    /// Equal the opponent's win, with the last word.
    Equal,
    Both,
}

/// [`outcome`](Self::outcome) is the whole ruling. Its three steps are public too, for a search that lists the moves
/// anyway and keeps its own history.
impl<'r> Position<'r> {
    /// How the game has ended, given that this position has arisen `occurrences` times, this time included.
    /// [`Game::outcome`](crate::Game::outcome) does that counting. `u32::MAX` stands for a position that recurs without
    /// end, which is a draw even where repetition is not.
    pub fn outcome(&self, occurrences: u32) -> Option<Outcome> {
        self.sudden_outcome()
            .or_else(|| match self.has_move() {
                Some(has_move) => (!has_move).then(|| self.outcome_without_moves()),
                None => Some(Outcome { result: GameResult::DRAW, reason: Reason::TooManyChoices }),
            })
            .or_else(|| self.outcome_despite_moves(occurrences))
    }

    /// An ending that comes before all others and leaves nobody a legal move.
    #[inline]
    pub fn sudden_outcome(&self) -> Option<Outcome> {
        if let Verdict::Ended(outcome) = self.verdict() { Some(outcome) } else { None }
    }

    /// Whether a legal move wins by a [sudden outcome](Self::sudden_outcome).
    #[inline(always)]
    pub fn wins_suddenly(&self, mv: Move) -> bool {
        if self.rules().by_clauses() {
            return self.wins_by_clauses(mv);
        }
        mv.piece() == Piece::King && self.rules().side(self.turn()).goal.squares.has(self.landing(mv))
    }

    /// The name of a reason for this position's outcome. Unlike [`Reason::name`], it is that of the sentence for
    /// [`Reason::Sentence`].
    pub fn reason_name(&self, reason: Reason) -> &'r str {
        let sentence = (reason == Reason::Sentence).then(|| self.with_view(|view| self.ending_clause(view))).flatten();
        sentence.map_or(reason.name(), |(label, _)| &label.name)
    }

    /// This position's outcome as it prints, but with the [name](Self::reason_name) of a sentence that gave it.
    pub fn outcome_text(&self, outcome: Outcome) -> String {
        format!("{} by {}", outcome.result, self.reason_name(outcome.reason))
    }

    /// The ending if the side to move turns out to have no legal move.
    #[inline]
    pub fn outcome_without_moves(&self) -> Outcome {
        let mover = !self.turn();
        if self.in_check() {
            self.awarded(mover, self.rules().set().side(mover).goal.checkmate, Reason::Checkmate)
        } else {
            self.awarded(mover, self.rules().set().side(mover).goal.stalemate, Reason::Stalemate)
        }
    }

    /// An ending that holds although the side to move has a legal move.
    #[inline(always)]
    pub fn outcome_despite_moves(&self, occurrences: u32) -> Option<Outcome> {
        let (rules, mover) = (self.rules(), self.last_mover());
        let limits = &rules.set().draws;
        let (color, award, reason) = if let Some((color, award)) = self.ending_by_bare_king() {
            (color, award, Reason::BareKing)
        } else if rules.dead_material.is_on(self.board()) {
            (mover, Award::Draw, Reason::InsufficientMaterial)
        } else if occurrences >= limits.repetitions.unwrap_or(u32::MAX) {
            (mover, rules.set().side(mover).scoring.repetition, Reason::Repetition)
        } else if limits.quiet_plies.is_some_and(|plies| self.halfmove_clock() >= plies) {
            (mover, Award::Draw, Reason::QuietMoves)
        } else {
            return None;
        };
        Some(self.awarded(color, award, reason))
    }

    /// The ending by a repetition in which `checker` alone has given check with every move, if that has an award.
    pub fn outcome_of_perpetual_check(&self, checker: Color) -> Option<Outcome> {
        let award = self.rules().set().side(checker).scoring.perpetual_check?;
        Some(self.awarded(checker, award, Reason::PerpetualCheck))
    }

    /// What the game would be worth if it ended in a draw here.
    #[inline]
    pub fn result_if_drawn(&self) -> GameResult {
        if self.rules().draws_decide() { self.decided_draw() } else { GameResult::DRAW }
    }

    #[cold]
    fn decided_draw(&self) -> GameResult {
        match baring(self.rules(), self.board()) {
            Some((color, award)) if award != Award::Draw => award.to(color),
            _ => self.draw_winner().map_or(GameResult::DRAW, GameResult::win_for),
        }
    }

    #[inline]
    fn awarded(&self, color: Color, award: Award, reason: Reason) -> Outcome {
        Outcome { result: if award == Award::Draw { self.result_if_drawn() } else { award.to(color) }, reason }
    }

    #[inline(always)]
    fn ending_by_bare_king(&self) -> Option<(Color, Award)> {
        let baring = self.rules().draws_decide().then(|| baring(self.rules(), self.board()))?;
        baring.filter(|&(color, _)| self.rules().set().side(color).scoring.bare_king_ends)
    }

    /// The side that would win a draw here.
    #[inline]
    pub(crate) fn draw_winner(&self) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| match self.rules().set().side(color).scoring.wins_draws {
            WinsDraws::Never => false,
            WinsDraws::Always => true,
            WinsDraws::FirstCheck | WinsDraws::LastCapture => self.draw_holder() == Some(color),
        })
    }

    /// How many more checks win for `color`, if its checks count.
    #[inline]
    pub(crate) fn checks_left(&self, color: Color) -> Option<u32> {
        self.rules()
            .set()
            .side(color)
            .check
            .to_win
            .map(|to_win| to_win - u32::from(self.checks_given()[color as usize]))
    }

    /// Whether a position in which the material has given nobody a win could still have a sudden outcome.
    #[inline(always)]
    pub(super) fn may_be_over(&self) -> bool {
        self.rules().has_ending_clauses()
            || !self.rules().goals.is_disjoint(self.occupied())
            || self.checks_given() != [0; 2] && Color::ALL.into_iter().any(|color| self.checks_left(color) == Some(0))
    }

    /// Weighs the sudden wins of both sides and then their sentences, in a position that knows only whether a capture
    /// is due. Unless the material `may_win`, it has given nobody a win.
    pub(super) fn judge(&self, may_win: bool) -> Verdict {
        let (last, has_last_word) = (self.last_mover(), |color| self.rules().set().side(color).goal.last_word);
        let won = |color, reason| Verdict::Ended(Outcome { result: GameResult::win_for(color), reason });
        self.with_view(|view| {
            let going_on = match [last, !last].map(|color| self.victory(view, color, may_win, false)) {
                [None, None] => self.verdict(),
                [Some(_), Some(_)] if Color::ALL.into_iter().any(has_last_word) => {
                    return Verdict::Ended(self.awarded(last, Award::Draw, Reason::Equalled));
                }
                [Some(_), None] if has_last_word(!last) && self.step() == 1 && self.can_equal() => {
                    Verdict::Pressed(if self.must_capture() { Duty::Both } else { Duty::Equal })
                }
                [Some(reason), _] => return won(last, reason),
                [None, Some(reason)] => return won(!last, reason),
            };
            let Some((label, ending)) = self.ending_clause(view) else { return going_on };
            let award = [Award::Win, Award::Loss, Award::Draw][ending as usize];
            Verdict::Ended(self.awarded(label.speaker, award, Reason::Sentence))
        })
    }

    /// The sentence that ends the game in `view`, which is this position, with what it says for its side.
    #[inline]
    pub(super) fn ending_clause(&self, view: &View<'_>) -> Option<(&'r Label, Ending)> {
        self.rules()
            .has_sentences
            .then(|| ending_clause(self.rules(), view, self.last_mover(), self.memory.ended))
            .flatten()
    }

    /// The sudden win that `color` has in `view`, with one more check to its name if it `has_checked`.
    #[inline]
    fn victory(&self, view: &View<'_>, color: Color, may_win: bool, has_checked: bool) -> Option<Reason> {
        let is_on_goal = self.rules().side(color).goal.is_reached(view.board, color);
        if is_on_goal { Some(Reason::KingGoal) } else { self.other_victory(view, color, may_win, has_checked) }
    }

    /// The sudden win that `color` has here, other than by its king's goal.
    pub(crate) fn victory_off_goal(&self, color: Color) -> Option<Reason> {
        self.with_view(|view| self.other_victory(view, color, true, false))
    }

    #[inline]
    fn other_victory(&self, view: &View<'_>, color: Color, may_win: bool, has_checked: bool) -> Option<Reason> {
        let lacks_kings = || match (view.kings(!color), self.rules().side(!color).fewest_kings) {
            (_, 0) => false,
            (kings, 1) => kings.is_empty(),
            (kings, fewest) => kings.len() < fewest,
        };
        if may_win && lacks_kings() {
            Some(Reason::KingLost)
        } else if self.checks_left(color).is_some_and(|left| left <= has_checked.into()) {
            Some(Reason::Checks)
        } else {
            may_win.then(|| view.victory_by_material(color)).flatten()
        }
    }

    /// Whether the side to move has a sudden win by the keys in `after`, whatever its opponent has.
    #[inline]
    fn has_victory_in(&self, after: &View<'_>) -> bool {
        let has_checked = self.checks_left(self.turn()) == Some(1) && after.in_check(!self.turn());
        self.victory(after, self.turn(), true, has_checked).is_some()
    }

    #[inline(never)]
    fn wins_by_clauses(&self, mv: Move) -> bool {
        self.may_end(mv) && self.wins_once_played(mv)
    }

    #[inline(never)]
    fn wins_once_played(&self, mv: Move) -> bool {
        self.with_view(|view| self.wins_with(view, mv, &view.play(mv)))
    }

    /// Whether a move could win at all. Most captures cannot, so this saves playing them.
    #[inline]
    fn may_end(&self, mv: Move) -> bool {
        let (us, side) = (self.turn(), self.rules().side(self.turn()));
        let swayed = self.swayed(mv);
        let effects_may_win =
            side.effects_may_win && (!side.effects_are_shapes && swayed.is_none() || mv.choice().is_some());
        let taken = mv.to().bitboard() | side.removals.around(self.board(), mv.to()) | swayed.unwrap_or_default();
        effects_may_win
            || !self.kings(!us).is_disjoint(taken)
            || self.is_last_word()
            || !side.program.victories.is_empty() && self.may_end_a_kind(mv)
            || side.goal.squares.has(self.landing(mv))
            || self.checks_left(us) == Some(1)
            || self.rules().has_ending_clauses()
    }

    /// Whether a move may take the last piece of a colour and kind away. Each of the keys' wins by material needs that.
    #[inline]
    fn may_end_a_kind(&self, mv: Move) -> bool {
        let is_last = |victim: Placed| at_most_one(self.pieces(victim.color, victim.piece));
        let has_effects =
            mv.choice().is_some() || mv.is_drop() || !self.rules().side(self.turn()).program.reactions.is_empty();
        has_effects || mv.promotion().is_some() || self.victim(mv).is_some_and(is_last)
    }

    fn wins_with(&self, view: &View<'_>, mv: Move, draft: &Draft) -> bool {
        let (rules, us) = (self.rules(), self.turn());
        let is_win = |outcome: Outcome| outcome.reason != Reason::Equalled && outcome.result == GameResult::win_for(us);
        if self.has_victory_in(&view.after(draft)) {
            let is_final = Color::ALL.iter().all(|&color| !rules.set().side(color).goal.last_word);
            return is_final || self.after(mv).sudden_outcome().is_some_and(is_win);
        }
        if !rules.has_ending_clauses() {
            return false;
        }
        let next = view.next(draft, if view.extra_move(mv, draft).is_some() { us } else { !us });
        ending_clause(rules, &next, us, draft.ending).is_some() && self.after(mv).sudden_outcome().is_some_and(is_win)
    }

    /// Whether a move without a victim changes the material by its effects, or wins.
    pub(super) fn is_eventful(&self, view: &View<'_>, mv: Move) -> bool {
        let draft = view.play(mv);
        let has_effects = draft.board.difference(view.board) != draft.names.origin | draft.names.target
            || !draft.board.pieces(self.turn(), mv.piece()).has(mv.to());
        has_effects && !draft.board.has_material_of(view.board) || self.wins_with(view, mv, &draft)
    }

    fn can_equal(&self) -> bool {
        let equals = |mv| self.with_view(|view| self.has_victory_in(&view.after(&view.play(mv))));
        self.with_view(|view| self.king_could_finish(view)) || self.find_move(Scope::All, &equals).is_some()
    }

    /// Where giving check is illegal: whether a king has a safe move onto its goal, even one that gives check.
    fn king_could_finish(&self, view: &View<'_>) -> bool {
        let (rules, us) = (self.rules(), self.turn());
        let king = rules.king(us);
        let finishes = |square| {
            let reach = view.reach(Placed { color: us, piece: king, square });
            let targets: BitBoard = (reach.steps() - self.occupied()) | reach.attacks() & view.prey(us);
            (targets & rules.side(us).goal.squares)
                .into_iter()
                .map(move |to| Move::new(king, MoveKind::Plain).between(square, to))
        };
        let is_safe = |mv: Move| {
            let draft = view.play(mv);
            view.is_safe(&draft) && draft.board.pieces(us, king).has(mv.to())
        };
        !rules.set().side(us).check.allowed && self.pieces(us, king).into_iter().flat_map(finishes).any(is_safe)
    }
}

impl View<'_> {
    /// The sudden win that the clauses of the keys give `color`.
    #[inline]
    pub(crate) fn victory_by_material(&self, color: Color) -> Option<Reason> {
        let mut victories = self.side(color).program.victories.iter();
        victories.find(|(_, condition)| self.holds(condition, &Names::NONE)).map(|&(reason, _)| reason)
    }
}

/// The effect that has `ended` the game, or else the first clause that holds: of the side that moved `last`, and then
/// of the other.
fn ending_clause<'r>(rules: &'r Rules, view: &View<'_>, last: Color, ended: Option<u8>) -> Option<(&'r Label, Ending)> {
    if let Some(index) = ended {
        let (label, ending) = &rules.side(last).program.ending_effects[usize::from(index)];
        return Some((label, *ending));
    }
    let mut clauses = [last, !last].into_iter().flat_map(|color| &rules.side(color).program.verdicts);
    clauses.find(|clause| view.holds(&clause.condition, &Names::NONE)).map(|clause| (&*clause.label, clause.ending))
}

/// The side whose `bare_king` applies on `board`, with its award.
#[cold]
pub(crate) fn baring(rules: &Rules, board: &Board) -> Option<(Color, Award)> {
    let is_bare = |color| {
        at_most_one(board.color(color))
            && !board.pieces(color, rules.king(color)).is_empty()
            && board.held_kinds(color).is_empty()
    };
    Color::ALL.into_iter().find_map(|color| {
        let award = rules.set().side(color).scoring.bare_king?;
        (is_bare(!color) && !is_bare(color) && !board.color(color).is_empty()).then_some((color, award))
    })
}
