//! A move that is under way, and step 2, which plays it.

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, Piece, Square};
use rulesmith_rules::syntax::{Action, Clause, Trigger};

use super::candidates::Candidate;
use super::progress::Stage;
use super::sets::{Names, View, neighbours, spread};
use super::{Interpreter, Rule};
use crate::reference::en_passant::line_from;
use crate::reference::{Board, Choice, Formation, Model, Motion};

#[derive(Clone)]
pub(super) struct Play<'a> {
    pub model: &'a Model,
    pub before: &'a Board,
    pub candidate: Candidate,
    /// The position at this moment. Its turn, step and move number are still those of `before`.
    pub board: Board,
    /// Where the moving piece now stands.
    pub mover: Option<Square>,
    pub poisoned: bool,
    pub explodes: bool,
    /// Whether the pawn would have had to promote, but for a choice.
    pub forgoes_promotion: bool,
    pub choice: Option<Choice>,
    pub rebirth: Option<Formation>,
    pub gating: Option<(Piece, Square)>,
    /// The sentences whose effects have changed a piece or a mark.
    pub changed_by: Vec<usize>,
    /// The first sentence whose `move again` has run as an effect.
    pub again: Option<usize>,
}

/// Whether `[blast]` acts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Blast {
    Explodes,
    LeftOut,
}

impl<'a> Interpreter<'a> {
    /// Makes the move and runs the effects that follow it.
    pub(super) fn play(self, board: &'a Board, candidate: Candidate, blast: Blast) -> Play<'a> {
        let Candidate { color, piece, from, to, motion, victim, promotion, .. } = candidate;
        let mut play = Play::begin(self.model, board, candidate);
        if let Some(held) = victim.and_then(|square| self.model.as_captured(board, color, square)) {
            play.board.change_hand(color, held, 1);
        }
        play.remove(victim.into_iter().collect());
        match motion {
            Motion::Castling(rook) => {
                let [_, rook_to] = self.model.landings(color, from, rook).expect("the side can castle");
                play.relocate(&[(from, to), (rook, rook_to)]);
            }
            Motion::Drop => {
                play.drop_from_hand(color, piece, to);
                play.mover = Some(to);
            }
            _ => play.relocate(&[(from, to)]),
        }
        if let Some(result) = promotion {
            play.change(to, (color, result));
            if board.promoted.has(from) || piece == Piece::Pawn && self.model.shows_promotion(result) {
                play.board.promoted |= to.bitboard();
            }
        }

        let captured = victim.and_then(|square| Some((board.at(square)?, square)));
        play.poisoned = captured.is_some_and(|(victim, square)| self.model.poisons(victim, square, piece));
        let rule = &self.model.side(color).blast;
        play.explodes = captured.is_some() && rule.enabled && blast == Blast::Explodes;
        if play.poisoned || play.explodes {
            play.remove(to.bitboard());
        }
        if play.explodes {
            play.remove(
                neighbours(to) - spread(&self.model.army(color).blast_immune, |&piece| play.board.of_kind(piece)),
            );
        }
        self.run_after_clauses(&mut play);
        play
    }

    pub(super) fn run_after_clauses(self, play: &mut Play<'_>) {
        for rule in self.rules(play.candidate.color) {
            if let Clause::After { trigger, proviso, action: Action::Effects(effects) } = &rule.clause
                && self.is_triggered(rule, trigger, play)
                && self.view_during(rule, play, &[]).meets(Stage::Where, proviso)
            {
                let earlier = (play.board.clone(), play.again);
                self.run(rule, effects, &[], play);
                if (&earlier.0.squares, &earlier.0.marks, earlier.0.hands)
                    != (&play.board.squares, &play.board.marks, play.board.hands)
                {
                    play.changed_by.push(rule.sentence);
                }
                if (&earlier.0, earlier.1) != (&play.board, play.again) {
                    self.note(rule, Stage::Fired, 0);
                }
            }
        }
    }

    /// Whether the move fits, and the `if` held before it.
    pub(super) fn is_triggered(self, rule: &Rule, trigger: &Trigger, play: &Play<'_>) -> bool {
        let view = self.view(rule, play.before, play.candidate.names());
        view.notes(Stage::Subject, view.fits(&trigger.pattern, &play.candidate))
            && view.meets(Stage::If, &trigger.condition)
    }

    pub(super) fn view_during(self, rule: &'a Rule, play: &'a Play<'_>, chosen: &'a [(&str, Square)]) -> View<'a> {
        let names = Names { mover: play.mover, ..play.candidate.names() };
        View { chosen, offer: play.offer(), gates: play.before.gates, ..self.view(rule, &play.board, names) }
    }
}

impl<'a> Play<'a> {
    pub fn begin(model: &'a Model, before: &'a Board, candidate: Candidate) -> Self {
        Self {
            model,
            before,
            candidate,
            board: Board { en_passant: None, double_stepped: None, ended: None, ..before.clone() },
            mover: candidate.names().mover,
            poisoned: false,
            explodes: false,
            forgoes_promotion: false,
            choice: None,
            rebirth: None,
            gating: None,
            changed_by: Vec::new(),
            again: None,
        }
    }

    /// The first skipped square and the pawn, if the move is a double or triple step that still offers en passant.
    pub fn offer(&self) -> Option<(Square, Square)> {
        let Candidate { color, piece, from, to, motion, .. } = self.candidate;
        let skipped = || line_from(from, to).skip(1);
        let is_offered = motion == Motion::DoubleStep
            && self.model.own_rank(from, color) != 1
            && [self.before, &self.board]
                .iter()
                .all(|board| self.model.obstacles(board).is_disjoint(skipped().collect()))
            && self.mover == Some(to)
            && self.board.at(to) == Some((color, piece));
        is_offered.then(|| skipped().next().zip(Some(to)))?
    }

    /// Whether the mover, in either colour, is still of its kind and on a square where that would promote.
    pub fn awaits_promotion(&self) -> bool {
        let Candidate { color, piece, from, .. } = self.candidate;
        self.mover.is_some_and(|at| self.board.of_kind(piece).has(at) && self.model.promotes(color, piece, from, at))
    }

    /// Changes a square. What stood there is no longer unmoved, and a king or a rook loses its castling.
    fn put(&mut self, square: Square, content: Option<(Color, Piece)>) {
        if let Some((color, piece)) = self.board.at(square)
            && piece == self.model.king(color)
            && self.model.castling_king(self.before, color) == Some(square)
        {
            self.model.forfeit_castling(&mut self.board, color);
        }
        self.board.put(square, content);
    }

    /// Makes the piece on a square another, or puts a new one there.
    pub fn change(&mut self, square: Square, content: (Color, Piece)) {
        let (earlier, promoted) = (self.board.at(square), self.board.promoted);
        if earlier != Some(content) {
            self.put(square, Some(content));
        }
        if earlier.is_some_and(|(_, piece)| piece == content.1) {
            self.board.promoted = promoted;
        }
    }

    pub fn drop_from_hand(&mut self, color: Color, piece: Piece, square: Square) {
        self.board.change_hand(color, piece, -1);
        self.change(square, (color, piece));
    }

    pub fn remove(&mut self, squares: BitBoard) {
        (squares & self.board.occupied()).into_iter().for_each(|square| self.put(square, None));
        self.mover = self.mover.filter(|&mover| !squares.has(mover));
        self.travelling_marks().for_each(|marked| *marked -= squares);
    }

    /// Moves what stands on each first square to the second, all at once.
    pub fn relocate(&mut self, routes: &[(Square, Square)]) {
        let follow = |square| routes.iter().find(|&&(from, _)| from == square).map_or(square, |&(_, to)| to);
        let (earlier, promoted) = (self.board.squares, self.board.promoted);
        routes.iter().for_each(|&(from, _)| self.put(from, None));
        routes.iter().for_each(|&(from, to)| self.put(to, earlier[from as usize]));
        self.board.promoted = promoted.into_iter().map(follow).collect();
        self.mover = self.mover.map(follow);
        self.travelling_marks().for_each(|marked| *marked = marked.into_iter().map(follow).collect());
    }

    fn travelling_marks(&mut self) -> impl Iterator<Item = &mut BitBoard> {
        let marks = self.board.marks.iter_mut().zip(&self.model.set.marks);
        marks.filter(|(_, mark)| mark.travels).flat_map(|(sets, _)| sets)
    }
}
