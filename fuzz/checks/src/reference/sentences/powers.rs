//! What the keys and the `can` and `cannot` clauses let one piece do.

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, Piece, Square};
use rulesmith_rules::syntax::{Clause, Moves, Verb};

use super::progress::Stage;
use super::sets::{Names, spread};
use super::{Interpreter, Rule};
use crate::reference::movement::Movement;
use crate::reference::{Action, Board, Model};

pub(super) struct Powers<'a> {
    model: &'a Model,
    pub color: Color,
    pub piece: Piece,
    pub from: Square,
    /// The squares with a piece, and those with a wall.
    pub occupied: BitBoard,
    pub walls: BitBoard,
    /// The squares that its kind is confined to.
    pub zone: BitBoard,
    is_unmoved: bool,
    /// The `can … as` clauses that hold.
    pub grants: Vec<Grant<'a>>,
    /// The squares that `[pass_through]` lets it cross.
    pub passes_by_keys: BitBoard,
    /// The `can pass through` clauses that hold.
    pub passes: Vec<(&'a Rule, BitBoard)>,
    bans: Vec<Ban<'a>>,
}

pub(super) struct Grant<'a> {
    pub rule: &'a Rule,
    verb: Verb,
    only: bool,
    gait: Gait<'a>,
}

/// A way to move. That of a pawn never leads back onto the first rank.
#[derive(Clone, Copy)]
struct Gait<'a> {
    movement: &'a Movement,
    is_pawns: bool,
}

/// A `cannot` that holds.
struct Ban<'a> {
    rule: &'a Rule,
    verb: Verb,
    squares: BitBoard,
}

impl<'a> Interpreter<'a> {
    /// The powers of the piece on `from` by the keys and the walls alone.
    pub(super) fn powers_by_keys(self, board: &Board, from: Square) -> Powers<'a> {
        let (model, (color, piece)) = (self.model, board.at(from).expect("a piece stands there"));
        let passes = model.passes_through(board, color, piece);
        Powers {
            model,
            color,
            piece,
            from,
            occupied: board.occupied(),
            walls: model.walls(board),
            zone: model.kind(color, piece).zone,
            is_unmoved: false,
            grants: Vec::new(),
            passes_by_keys: if passes { board.occupied_by(color) } else { BitBoard::EMPTY },
            passes: Vec::new(),
            bans: Vec::new(),
        }
    }

    pub(super) fn powers(self, board: &Board, from: Square) -> Powers<'a> {
        let mut powers = self.powers_by_keys(board, from);
        powers.is_unmoved = board.unmoved.has(from);
        let names = Names { mover: Some(from), origin: Some(from), ..Names::default() };
        for rule in self.rules(powers.color) {
            let view = self.view(rule, board, names);
            let holds = |pieces, condition| {
                view.notes(Stage::Subject, view.set(pieces).has(from)) && view.meets(Stage::If, condition)
            };
            match &rule.clause {
                Clause::Can { pieces, verb, moves, only, condition } if holds(pieces, condition) => {
                    let gait = match moves {
                        Moves::Betza(text) => Gait { movement: self.model.book.movement(text), is_pawns: false },
                        Moves::Kind(kind) => powers.gait_of(view.kind(*kind)),
                    };
                    view.notes(Stage::Fired, *only);
                    powers.grants.push(Grant { rule, verb: *verb, only: *only, gait });
                }
                Clause::PassThrough { pieces, squares, condition } if holds(pieces, condition) => {
                    powers.passes.push((rule, view.set(squares)));
                }
                Clause::Cannot { pieces, verb, squares, condition } if holds(pieces, condition) => {
                    powers.bans.push(Ban { rule, verb: *verb, squares: view.set_or_all(squares) });
                }
                _ => {}
            }
        }
        for rule in self.rules(!powers.color) {
            let view = self.view(rule, board, names);
            if let Clause::Immune { pieces, by, condition } = &rule.clause
                && view.notes(Stage::Subject, view.set_or_all(by).has(from))
                && view.meets(Stage::If, condition)
            {
                powers.bans.push(Ban { rule, verb: Verb::Capture, squares: view.set(pieces) });
            }
        }
        powers
    }
}

impl<'a> Powers<'a> {
    fn gait_of(&self, piece: Piece) -> Gait<'a> {
        Gait { movement: self.model.movement(self.color, piece), is_pawns: piece == Piece::Pawn }
    }

    /// The squares that stop its slides, rides and double step.
    pub fn blockers(&self) -> BitBoard {
        (self.occupied - self.passes_by_keys - spread(&self.passes, |&(_, squares)| squares)) | self.walls
    }

    /// Where a gait takes it, whatever stands there.
    fn reach(&self, gait: Gait<'_>, action: Action, blockers: BitBoard) -> BitBoard {
        let squares = (gait.movement.reach(action, self.color, self.from, |square| blockers.has(square)) & self.zone)
            - self.walls;
        match self.model.own_rank(self.from, self.color) {
            2 if gait.is_pawns => squares.into_iter().filter(|&to| self.model.own_rank(to, self.color) != 1).collect(),
            // Without sentences, a pawn is there only while it waits for a rebirth.
            _ if gait.is_pawns
                && !self.model.book.has_sentences()
                && self.model.is_barred_last_rank(self.color, self.from) =>
            {
                BitBoard::EMPTY
            }
            _ => squares,
        }
    }

    /// Where the keys take it, without a double step or castling.
    pub fn by_keys(&self, action: Action, blockers: BitBoard) -> BitBoard {
        if self.keeps_keys(action) { self.reach(self.gait_of(self.piece), action, blockers) } else { BitBoard::EMPTY }
    }

    /// Where its first moves take it, if it has not moved.
    pub fn by_first_move(&self, action: Action, blockers: BitBoard) -> BitBoard {
        let gait = Gait { movement: &self.model.kind(self.color, self.piece).first_moves, is_pawns: false };
        if self.is_unmoved { self.reach(gait, action, blockers) } else { BitBoard::EMPTY }
    }

    /// Whether no `can only` has taken away the keys' moves.
    pub fn keeps_keys(&self, action: Action) -> bool {
        !self.grants(action).any(|grant| grant.only)
    }

    pub fn grants(&self, action: Action) -> impl Iterator<Item = &Grant<'a>> {
        self.grants.iter().filter(move |grant| match action {
            Action::Move => grant.verb != Verb::Capture,
            Action::Capture => grant.verb != Verb::MoveQuietly,
        })
    }

    pub fn by_grant(&self, grant: &Grant<'_>, action: Action, blockers: BitBoard) -> BitBoard {
        self.reach(grant.gait, action, blockers)
    }

    /// Where the keys and the `can` clauses take it, before any `cannot`.
    pub fn targets(&self, action: Action, blockers: BitBoard) -> BitBoard {
        self.by_keys(action, blockers)
            | self.by_first_move(action, blockers)
            | spread(self.grants(action), |grant| self.by_grant(grant, action, blockers))
    }

    /// The `cannot` clauses that bar its move to `target`, which captures on `victim`.
    pub fn bans(&self, target: Square, victim: Option<Square>) -> impl Iterator<Item = &'a Rule> {
        let bars = move |ban: &&Ban<'_>| match ban.verb {
            Verb::Move => ban.squares.has(target),
            Verb::MoveQuietly => victim.is_none() && ban.squares.has(target),
            Verb::Capture => victim.is_some_and(|victim| ban.squares.has(victim)),
        };
        self.bans.iter().filter(bars).map(|ban| ban.rule)
    }

    /// The squares on which it could capture an enemy piece.
    pub fn attacks(&self) -> BitBoard {
        let barred = spread(self.bans.iter().filter(|ban| ban.verb != Verb::MoveQuietly), |ban| ban.squares);
        self.targets(Action::Capture, self.blockers()) - barred
    }
}
