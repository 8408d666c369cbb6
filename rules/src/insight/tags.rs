//! The tags of a move: those of the clauses that act in it, and those of the keys that are tables.

use super::layout::bitboards::{Board, DoubleStep, Move, MoveKind, Placed};
use super::layout::compile::movement::in_chess;
use super::layout::compile::program::{Ability, Label, Power};
use super::layout::play::Position;
use super::layout::play::clauses::{Names, Reach, View};
use super::layout::play::judge::baring;
use super::layout::{BitBoard, Color, Piece, Square};
use crate::spec::{Tag, Tags};

impl Position<'_> {
    /// The tags of a legal move. A move of chess has none.
    pub fn tags(&self, mv: Move) -> Tags {
        if self.rules().tags().is_empty() {
            return Tags::default();
        }
        let mut tags = self.tags_of_tables(mv);
        self.with_view(|view| view.each_acting_clause(mv, &mut |label| tags = tags | label.tag.into_iter().collect()));
        tags
    }

    fn tags_of_tables(&self, mv: Move) -> Tags {
        let (us, rules, victim) = (self.turn(), self.rules(), self.victim(mv));
        let rank = |square: Square| rules.shape.rank_of(square, us);
        // Of a pawn: the files aside and the ranks ahead.
        let course = (mv.piece() == Piece::Pawn && !mv.is_drop()).then(|| {
            ((mv.from().file() as u8).abs_diff(mv.to().file() as u8), rank(mv.to()) as i8 - rank(mv.from()) as i8)
        });
        let is_new_for_pawn =
            |(files, ranks)| if victim.is_some() { (files, ranks) != (1, 1) } else { files != 0 && ranks != 0 };
        let is_step_by_keys = || victim.is_none() && self.is_by_keys(mv);
        let is_bared = |board: &Board| baring(rules, board).is_some_and(|(color, _)| color == us);
        let tests: [(Tag, &dyn Fn() -> bool); 18] = [
            (Tag::TORPEDO, &|| {
                mv.kind() == MoveKind::DoubleStep && course.is_some_and(|(_, ranks)| ranks > 2 || rank(mv.from()) > 1)
            }),
            (Tag::PAWN_SIDEWAYS, &|| course.is_some_and(|(_, ranks)| ranks == 0) && is_step_by_keys()),
            (Tag::PAWN_BACK, &|| course == Some((0, -1)) && is_step_by_keys()),
            (Tag::SELF_CAPTURE, &|| victim.is_some_and(|victim| victim.color == us)),
            (Tag::KING_GOAL, &|| rules.side(us).goal.is_reached(&self.board_after(mv), us)),
            (Tag::NEW_MOVEMENT, &|| {
                course.map_or_else(|| self.is_new_movement(mv), is_new_for_pawn) && self.is_by_keys(mv)
            }),
            (Tag::PAWN_FIRST_RANK, &|| {
                course.is_some() && rank(mv.from()) == 0 && rules.set().side(us).pawn.first_rank
            }),
            (Tag::FILE_PROMOTION, &|| {
                mv.promotion().is_some()
                    && course.is_some()
                    && rules
                        .set()
                        .side(us)
                        .promotion
                        .files
                        .get(mv.to().file() as usize)
                        .is_some_and(|own| !own.is_empty())
            }),
            (Tag::KING_PROMOTION, &|| mv.promotion() == Some(Piece::King)),
            (Tag::KING_CAPTURE, &|| {
                victim.is_some_and(|victim| {
                    victim.piece == rules.king(victim.color) && rules.set().side(victim.color).king.exists()
                })
            }),
            (Tag::FORCED_CAPTURE, &|| self.must_capture() && !self.ends_turn(mv)),
            (Tag::COUNTED_CHECK, &|| self.checks_left(us).is_some() && self.gives_check(mv)),
            (Tag::EXTINCTION, &|| self.causes_extinction(mv)),
            (Tag::LAST_WORD, &|| self.is_last_word()),
            (Tag::TAKES_DRAWS, &|| self.draw_winner() != Some(us) && self.after(mv).draw_winner() == Some(us)),
            (Tag::DROP, &|| mv.is_drop()),
            (Tag::NEW_PROMOTION, &|| {
                mv.promotion().is_some() && (course.is_none() || !rules.shape.last_rank(us).has(mv.to()))
            }),
            (Tag::BARE_KING, &|| is_bared(&self.board_after(mv)) && !is_bared(self.board())),
        ];
        tests
            .into_iter()
            .filter(|(tag, holds)| rules.tags_of_tables.contains(*tag) && holds())
            .map(|(tag, _)| tag)
            .collect()
    }

    /// Whether the keys give the piece this move, and not only a `can`.
    fn is_by_keys(&self, mv: Move) -> bool {
        let placed = Placed { color: self.turn(), piece: mv.piece(), square: mv.from() };
        !self.rules().has_sentences
            || mv.is_en_passant()
            || mv.kind() != MoveKind::Plain && mv.piece() == Piece::Pawn
            || self.with_view(|view| {
                let reach = view.reach(placed);
                view.keys_give(mv, &reach, reach.obstacles)
            })
    }

    /// Whether a move is beyond the chess piece of its kind, even with the same pass-through.
    fn is_new_movement(&self, mv: Move) -> bool {
        let placed = Placed { color: self.turn(), piece: mv.piece(), square: mv.from() };
        let in_chess = || in_chess(mv.piece(), mv.from(), self.with_view(|view| view.reach(placed).obstacles));
        !mv.is_castling() && !mv.is_instead() && !mv.is_drop() && (mv.piece() > Piece::King || !in_chess().has(mv.to()))
    }

    fn causes_extinction(&self, mv: Move) -> bool {
        self.with_view(|view| {
            let draft = view.play(mv);
            let mut conditions = Color::ALL.into_iter().flat_map(|color| &view.side(color).program.victories);
            let holds = |view: &View<'_>, condition| view.holds(condition, &draft.names);
            conditions.any(|(_, condition)| holds(&view.after(&draft), condition) && !holds(view, condition))
        })
    }
}

impl<'a> View<'a> {
    /// Calls `visit` with each clause that makes a legal move possible, acts in it, or offers its choice.
    fn each_acting_clause(&self, mv: Move, visit: &mut dyn FnMut(&'a Label)) {
        let program = &self.side(self.turn).program;
        if !mv.is_instead() && !mv.is_castling() && !mv.is_en_passant() && !mv.is_drop() {
            self.each_enabling_power(mv, visit);
        }
        mv.choice().into_iter().for_each(|index| visit(&program.choices[index].label));
        let extra_moves = program.extra_moves.iter().enumerate().filter(|_| self.step > 1);
        for (index, extra_move) in extra_moves {
            if !program.remembers_extra_move() || index == usize::from(self.memory.extra_move) {
                visit(&extra_move.label);
            }
        }
        self.each_reaction(mv, &mut |label, has_changed| {
            if has_changed || label.manner.is_some() {
                visit(label);
            }
        });
    }

    /// Calls `visit` with each `after …: EFFECTS` that runs in a move, and whether it changes a piece or a mark.
    pub(super) fn each_reaction(&self, mv: Move, visit: &mut dyn FnMut(&'a Label, bool)) {
        let (program, names) = (&self.side(self.turn).program, self.names(mv));
        let choice = mv.choice().filter(|_| mv.is_instead()).map(|index| &program.choices[index]);
        if program.reactions.is_empty() || choice.is_some_and(|choice| choice.ends_turn()) {
            return;
        }
        let mut draft = self.begin(self.turn, mv);
        choice.into_iter().for_each(|choice| self.choose(&mut draft, choice, mv));
        for reaction in program.reactions.iter().filter(|reaction| self.triggers(&reaction.trigger, mv, &names)) {
            let before = (draft.board, self.after(&draft).memory.marks);
            if self.react_to(&mut draft, reaction) {
                visit(&reaction.label, (draft.board, self.after(&draft).memory.marks) != before);
            }
        }
    }

    /// Whether the keys would give a piece with this `reach` a move past these `blockers`.
    fn keys_give(&self, mv: Move, reach: &Reach, blockers: BitBoard) -> bool {
        let movement = &self.side(self.turn).movement;
        match mv.kind() {
            MoveKind::DoubleStep if mv.piece() == Piece::Pawn => blockers.is_disjoint(DoubleStep::of(mv).squares()),
            _ if self.board.occupied().has(mv.to()) => {
                reach.keeps_captures && movement.attacks(mv.piece(), mv.from(), blockers).has(mv.to())
            }
            _ => reach.keeps_steps && movement.steps(mv.piece(), mv.from(), blockers).has(mv.to()),
        }
    }

    /// The `can` clauses without which the piece would not get there.
    fn each_enabling_power(&self, mv: Move, visit: &mut dyn FnMut(&'a Label)) {
        let (side, placed) = (self.side(self.turn), Placed { color: self.turn, piece: mv.piece(), square: mv.from() });
        if side.passing.label.is_none() && !side.kinds_with_powers.has(mv.piece()) {
            return;
        }
        let (reach, captures) = (self.reach(placed), self.board.occupied().has(mv.to()));
        let powers = || side.program.powers.iter().filter(|power| self.has_power(power, placed));
        let by_keys = |blockers| self.keys_give(mv, &reach, blockers);
        let gives = |power: &Power, blockers| match &power.ability {
            Ability::Gain { verb, attacks, .. } if captures => {
                verb.captures() && attacks.reach(mv.from(), blockers).has(mv.to())
            }
            Ability::Gain { verb, steps, .. } => {
                verb.moves()
                    && (mv.kind() == MoveKind::Plain || mv.piece() != Piece::Pawn)
                    && steps.reach(mv.from(), blockers).has(mv.to())
            }
            _ => false,
        };
        let Reach { obstacles, .. } = reach;
        if !by_keys(obstacles) {
            powers().filter(|power| gives(power, obstacles)).for_each(|power| visit(&power.label));
        }

        let gets_there = |blockers| by_keys(blockers) || powers().any(|power| gives(power, blockers));
        if gets_there(self.blockers()) || obstacles == self.blockers() {
            return;
        }
        let needs_sentence = !gets_there(self.obstacles_by_keys(placed) | self.memory.walls);
        let mut pass = |label: &'a Label, passed: BitBoard| {
            if !gets_there(obstacles | passed & self.board.occupied()) && (label.manner.is_some() || needs_sentence) {
                visit(label);
            }
        };
        if let Some(label) = &side.passing.label {
            pass(label, !side.passing.obstacles(self.board, self.turn, mv.piece()));
        }
        for power in powers() {
            if let Ability::Pass(squares) = &power.ability {
                pass(&power.label, self.all_of(squares, &Names::of_piece(mv.from())));
            }
        }
    }
}
