//! The squares that a set stands for.

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, File, Piece, Square};
use rulesmith_rules::syntax::{Filter, Kind, Relation, Role, Set, Side};

use super::{Interpreter, Rule};
use crate::reference::{Action, Board, Model};

const DIRECTIONS: [(i8, i8); 8] = [(1, 1), (1, -1), (-1, 1), (-1, -1), (1, 0), (-1, 0), (0, 1), (0, -1)];

/// A position as one clause reads it at one moment.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub interpreter: Interpreter<'a>,
    pub rule: &'a Rule,
    pub board: &'a Board,
    pub names: Names,
    /// The names that have been chosen so far.
    pub chosen: &'a [(&'a str, Square)],
    /// As they were before the move.
    pub gates: BitBoard,
    /// The skipped square and the pawn of a double step that is under way.
    pub offer: Option<(Square, Square)>,
}

/// The four names.
#[derive(Clone, Copy, Default)]
pub(super) struct Names {
    pub mover: Option<Square>,
    pub victim: Option<Square>,
    pub origin: Option<Square>,
    pub target: Option<Square>,
}

impl<'a> Interpreter<'a> {
    pub(super) fn view(self, rule: &'a Rule, board: &'a Board, names: Names) -> View<'a> {
        View { interpreter: self, rule, board, names, chosen: &[], gates: board.gates, offer: None }
    }
}

impl Model {
    /// The squares of a set in one of the sentences of `side`, while no move is under way.
    pub fn squares_in(
        &self,
        board: &Board,
        side: Color,
        sentence: usize,
        chosen: &[(&str, Square)],
        set: &Set,
    ) -> BitBoard {
        let rule = self.book.rules(side).iter().find(|rule| rule.sentence == sentence);
        let (interpreter, rule) = self.interpreter().zip(rule).expect("the side has that sentence");
        View { chosen, ..interpreter.view(rule, board, Names::default()) }.set(set)
    }
}

impl View<'_> {
    pub fn color(&self, side: Side) -> Color {
        if side == Side::Mine { self.rule.side } else { !self.rule.side }
    }

    pub fn kind(&self, kind: Kind) -> Piece {
        match kind {
            Kind::Fixed(name) => {
                self.interpreter.model.piece_named(name).expect("a sentence names only kinds of the game")
            }
            Kind::Each => self.rule.kind.expect("only a `for each` names its kind"),
        }
    }

    /// Whether a kind is one of these. `None` stands for all.
    pub fn is_among(&self, piece: Piece, kinds: Option<&[Kind]>) -> bool {
        kinds.is_none_or(|kinds| kinds.iter().any(|&kind| self.kind(kind) == piece))
    }

    /// All squares for a set that is not given.
    pub fn set_or_all(&self, set: &Option<Set>) -> BitBoard {
        set.as_ref().map_or(BitBoard::FULL, |set| self.set(set))
    }

    pub fn set(&self, set: &Set) -> BitBoard {
        let (model, board) = (self.interpreter.model, self.board);
        model.squares
            & match set {
                Set::Pieces { side, unmoved, kinds } => self.pieces(*side, *unmoved, kinds.as_deref()),
                Set::Square(side, square) => model.size.relative(*square, self.color(*side)).bitboard(),
                Set::Ranks(side, first, last) => {
                    spread(*first..=*last, |rank| model.rank(rank.into(), self.color(*side)))
                }
                Set::Zone(side, name) => model.book.zone(name, self.color(*side)),
                Set::Gates => self.gates,
                Set::Home(side, kind, from) => model.homes(self.color(*side), self.kind(*kind), self.set(from)),
                Set::Mark(mark) => board.marks[model.mark_index(&mark.name)][self.color(mark.side) as usize],
                Set::All => BitBoard::FULL,
                Set::Empty => !model.obstacles(board),
                Set::Light => shade(Square::B1),
                Set::Dark => shade(Square::A1),
                Set::Files(first, last) => {
                    spread(File::ALL[*first as usize..=*last as usize].iter(), |file| file.bitboard())
                }
                Set::Named(role) => {
                    let Names { mover, victim, origin, target } = self.names;
                    let square = match role {
                        Role::Mover => mover,
                        Role::Victim => victim,
                        Role::Origin => origin,
                        Role::Target => target,
                    };
                    square.into_iter().collect()
                }
                Set::Chosen(name) => self.chosen.iter().filter(|(other, _)| other == name).map(|&(_, at)| at).collect(),
                Set::Reach(moves, from) => {
                    let (movement, obstacles) = (model.book.movement(moves), model.obstacles(board));
                    let reach = |action, from| movement.reach(action, self.rule.side, from, |at| obstacles.has(at));
                    spread(self.set(from), |from| reach(Action::Move, from) | reach(Action::Capture, from))
                }
                Set::FileOf(inner) => spread(self.set(inner), |square| square.file().bitboard()),
                Set::RankOf(inner) => spread(self.set(inner), |square| square.rank().bitboard()),
                Set::ColourOf(inner) => spread(self.set(inner), shade),
                Set::Between(first, second) => between(self.set(first), self.set(second)),
                Set::Union(parts) => spread(parts, |part| self.set(part)),
                Set::Shifted { set, from, to } => shifted(self.set(set), self.set(from), self.set(to)),
                Set::Filtered(base, filters) => {
                    filters.iter().fold(self.set(base), |kept, filter| self.filter(kept, filter))
                }
            }
    }

    fn pieces(&self, side: Option<Side>, unmoved: bool, kinds: Option<&[Kind]>) -> BitBoard {
        let board = self.board;
        let of_side = side.map_or(board.occupied(), |side| board.occupied_by(self.color(side)));
        let of_kinds = kinds.map_or(BitBoard::FULL, |kinds| spread(kinds, |&kind| board.of_kind(self.kind(kind))));
        of_side & of_kinds & if unmoved { board.unmoved } else { BitBoard::FULL }
    }

    fn filter(&self, squares: BitBoard, Filter { relation, negated, operand }: &Filter) -> BitBoard {
        if squares.is_empty() {
            return squares;
        }
        let (operand, board) = (self.set(operand), self.board);
        let related = match relation {
            Relation::On => operand,
            Relation::NextTo => spread(operand, neighbours),
            Relation::AttackedBy => spread(operand & board.occupied(), |from| self.interpreter.attacks(board, from)),
            Relation::SeenBy => spread(operand & board.occupied(), |from| self.interpreter.sees(board, from)),
        };
        if *negated { squares - related } else { squares & related }
    }
}

/// The union of what each item gives.
pub(super) fn spread<T>(items: impl IntoIterator<Item = T>, squares: impl Fn(T) -> BitBoard) -> BitBoard {
    items.into_iter().fold(BitBoard::EMPTY, |all, item| all | squares(item))
}

pub(super) fn single(squares: BitBoard) -> Option<Square> {
    squares.next_square().filter(|_| squares.len() == 1)
}

pub(super) fn neighbours(square: Square) -> BitBoard {
    DIRECTIONS.into_iter().filter_map(|(files, ranks)| square.try_offset(files, ranks)).collect()
}

/// The squares that have the colour of this one.
fn shade(square: Square) -> BitBoard {
    if BitBoard::DARK_SQUARES.has(square) { BitBoard::DARK_SQUARES } else { BitBoard::LIGHT_SQUARES }
}

fn between(starts: BitBoard, ends: BitBoard) -> BitBoard {
    let mut found = BitBoard::EMPTY;
    for start in starts {
        for (files, ranks) in DIRECTIONS {
            let mut passed = BitBoard::EMPTY;
            for square in (1..).map_while(|steps| start.try_offset(steps * files, steps * ranks)) {
                if ends.has(square) {
                    found |= passed;
                }
                passed |= square.bitboard();
            }
        }
    }
    found
}

fn shifted(squares: BitBoard, from: BitBoard, to: BitBoard) -> BitBoard {
    let Some((from, to)) = single(from).zip(single(to)) else { return BitBoard::EMPTY };
    let (files, ranks) = (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8);
    squares.into_iter().filter_map(|square| square.try_offset(files, ranks)).collect()
}
