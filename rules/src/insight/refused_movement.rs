//! Why a piece has no such move.

use super::facts::{Fact, Witness};
use super::layout::bitboards::{Move, MoveKind, Placed, wing};
use super::layout::compile::program::{Ability, Label, Power, Verb};
use super::layout::play::castling;
use super::layout::play::clauses::{Hindrance, Names, Reach, View};
use super::layout::{BitBoard, Piece, Square, get_between_rays};
use super::refusal::{Attempt, Refusal, Refused, Stage};
use crate::spelling::{any_of, color_name, list};

const MOVEMENT: &str = "movement";

impl View<'_> {
    /// The candidate move that an attempt stands for, without its promotion and its choice.
    pub(super) fn candidate(&self, attempt: &Attempt, from: Square, to: Square) -> Refused<Move> {
        let placed = self.board.piece_on(from).filter(|placed| placed.color == self.turn);
        if let Some(kingside) = attempt.castles {
            return self.castling(from, kingside);
        }
        if let Some(piece) = attempt.dropped {
            return self.drop(Move::new(piece, MoveKind::Plain).between(from, to));
        }
        let no_piece = || Fact::new(format!("{} has no piece on {from}", color_name(self.turn)), [from]);
        let placed = placed.ok_or_else(|| no_piece().refuses(Stage::NoSuchMove, MOVEMENT))?;
        let (reach, piece) = (self.reach(placed), placed.piece);
        let mv = |kind| Move::new(piece, kind).between(from, to);

        let aims = self.pawns_aimed_at(to).has(from);
        if let Some(step) =
            self.en_passant.filter(|step| aims && step.squares().has(to) && attempt.captures != Some(false))
        {
            return if self.passers(step, to).has(from) {
                Ok(mv(MoveKind::EnPassant))
            } else {
                Err(self.barred(placed, to, Some(step.pawn)))
            };
        }
        let captures = attempt.captures.unwrap_or(self.board.occupied().has(to));
        let doubles = |reach: &Reach| {
            if piece == Piece::Pawn && !captures { self.double_steps(from, reach) } else { BitBoard::EMPTY }
        };
        let unbarred = Reach { barred_steps: BitBoard::EMPTY, ..reach };
        if !(doubles(&unbarred) | if captures { reach.unbarred_attacks } else { reach.unbarred_steps }).has(to) {
            return Err(self.out_of_reach(placed, to, captures, &reach));
        }
        self.land(to, captures)?;
        if !(doubles(&reach) | if captures { reach.attacks() } else { reach.steps() }).has(to) {
            return Err(self.barred(placed, to, captures.then_some(to)));
        }
        let is_like_double =
            piece != Piece::Pawn && self.side(self.turn).is_pawn(piece) && self.two_ahead(from).has(to);
        Ok(mv(if doubles(&reach).has(to) || is_like_double { MoveKind::DoubleStep } else { MoveKind::Plain }))
    }

    /// Fails unless the hand and the square allow a drop.
    fn drop(&self, mv: Move) -> Refused<Move> {
        let (hand, name, to) = (&self.side(self.turn).hand, self.rules.spelling.name(mv.piece()), mv.to());
        let (words, rule) = if !hand.drops() {
            ("these rules have no drops".into(), "hand.drops")
        } else if self.board.held(self.turn, mv.piece()) == 0 {
            (format!("{} has no {name} in hand", color_name(self.turn)), "hand")
        } else if self.land(to, false).map(|()| hand.zones.squares(mv.piece()).has(to))? {
            return Ok(mv);
        } else {
            (format!("{} may not be dropped on {to}", any_of(&[name])), "hand")
        };
        Err(Fact::new(words, [to]).refuses(Stage::Blocked, rule))
    }

    /// Fails unless what stands on `to` suits a capture, or a quiet move.
    fn land(&self, to: Square, captures: bool) -> Refused {
        let words = match self.board.piece_on(to) {
            _ if !self.rules.squares().has(to) => format!("the board has no square {to}"),
            _ if self.memory.walls.has(to) => format!("{to} is a wall"),
            None if captures => format!("there is nothing to capture on {to}"),
            Some(_) if !captures => format!("{} is in the way", self.thing_on(to)),
            Some(own) if own.color == self.turn && !self.prey(self.turn).has(to) => {
                format!("{} is of its own side", self.thing_on(to))
            }
            Some(_) if !self.prey(self.turn).has(to) => {
                format!("{} is royal, and is never captured", self.thing_on(to))
            }
            _ => return Ok(()),
        };
        Err(Fact::new(words, [to]).refuses(Stage::Blocked, MOVEMENT))
    }

    /// A clause that would give the move if it held, or else what is in the way, or else that there is no such move.
    pub(super) fn out_of_reach(
        &self,
        placed @ Placed { piece, square: from, .. }: Placed,
        to: Square,
        captures: bool,
        reach: &Reach,
    ) -> Refusal {
        let (side, name) = (self.side(self.turn), self.thing_on(from));
        let by_keys = |blockers| {
            let free = Reach { obstacles: blockers, keeps_steps: true, barred_steps: BitBoard::EMPTY, ..*reach };
            let doubles = if piece == Piece::Pawn { self.double_steps(from, &free) } else { BitBoard::EMPTY };
            (if captures {
                side.movement.attacks(piece, from, blockers)
            } else {
                side.movement.steps(piece, from, blockers) | doubles
            })
            .has(to)
        };
        let gives = |power: &Power, blockers| match &power.ability {
            Ability::Gain { verb, attacks, .. } if captures => verb.captures() && attacks.reach(from, blockers).has(to),
            Ability::Gain { verb, steps, .. } => verb.moves() && steps.reach(from, blockers).has(to),
            _ => false,
        };
        let powers = || side.program.powers.iter().filter(|power| power.kinds.has(piece));
        let replaces = |power: &&Power| {
            matches!(power.ability, Ability::Gain { replaces: true, .. }) && self.has_power(power, placed)
        };
        if let Some(power) = powers().find(replaces).filter(|_| by_keys(reach.obstacles)) {
            return self.holding(&power.label, placed, &format!("{name} has lost that move"));
        }
        if let Some(power) = powers().find(|power| gives(power, reach.obstacles)) {
            return self.not_holding(&power.label, placed, format!("{name} has no such move here"), []);
        }
        let gets_there = |blockers| {
            by_keys(blockers) || powers().any(|power| self.has_power(power, placed) && gives(power, blockers))
        };
        if !side.kinds.zones.squares(piece).has(to) {
            return Fact::new(format!("{name} may not leave its zone"), [from, to]).refuses(Stage::NoSuchMove, "kinds");
        }
        let hurdles = get_between_rays(from, to);
        if !gets_there(BitBoard::EMPTY) && hurdles.into_iter().any(|hurdle| gets_there(hurdle.bitboard())) {
            let words = format!(
                "{name} gets to {to} in that way only by a hop, and has no piece that it could hop over to there"
            );
            return Fact::new(words, [from, to].into_iter().chain(hurdles & reach.obstacles))
                .refuses(Stage::Blocked, MOVEMENT);
        }
        if !gets_there(BitBoard::EMPTY) {
            let how = if captures { "capture on" } else { "move to" };
            let aims = piece == Piece::Pawn && !captures && reach.unbarred_attacks.has(to);
            let words = if aims {
                format!("{name} goes to {to} only to capture, and there is nothing to take")
            } else {
                format!("{name} cannot {how} {to}")
            };
            return Fact::new(words, [from, to]).refuses(Stage::NoSuchMove, MOVEMENT);
        }
        let blocks = |square: &Square| get_between_rays(from, to).has(*square) || !gets_there(square.bitboard());
        let blockers: BitBoard = reach.obstacles.into_iter().filter(blocks).collect();
        let words = format!(
            "the way of {name} is blocked by {}",
            list(blockers.iter().map(|square| self.thing_on(square)), "and")
        );
        let would_pass = |power: &&Power| matches!(&power.ability, Ability::Pass(squares) if blockers.is_subset(self.all_of(squares, &Names::of_piece(from)) - self.memory.walls));
        let by_shape = side.passing.label.as_ref().filter(|_| {
            side.passing.has_kind(piece) && blockers.is_subset(self.board.color(self.turn) - self.memory.walls)
        });
        match by_shape.or(powers().find(would_pass).map(|power| &power.label)) {
            Some(label) => self.not_holding(label, placed, words, blockers),
            None => Fact::new(words, blockers).refuses(Stage::Blocked, MOVEMENT),
        }
    }

    /// The `cannot` or the `can only` that keeps a piece from `to`, or from its `victim`.
    fn barred(&self, placed: Placed, to: Square, victim: Option<Square>) -> Refusal {
        let bars = |power: &&Power| {
            let has = |squares, square: Square| self.all_of(squares, &Names::of_piece(placed.square)).has(square);
            self.has_power(power, placed)
                && match (&power.ability, victim) {
                    (Ability::Bar(Verb::Move, squares), _) | (Ability::Bar(Verb::MoveQuietly, squares), None) => {
                        has(squares, to)
                    }
                    (Ability::Bar(Verb::Capture, squares), Some(victim)) => has(squares, victim),
                    _ => false,
                }
        };
        let replaces = |power: &&Power| {
            matches!(power.ability, Ability::Gain { replaces: true, .. }) && self.has_power(power, placed)
        };
        let powers = || self.side(self.turn).program.powers.iter();
        let deed = victim.map_or(format!("move to {to}"), |victim| format!("capture {}", self.thing_on(victim)));
        match powers().find(bars).or_else(|| powers().find(replaces)) {
            Some(power) => {
                let mut refusal =
                    self.holding(&power.label, placed, &format!("{} may not {deed}", self.thing_on(placed.square)));
                refusal.squares.extend(Some(victim.unwrap_or(to)).filter(|square| !refusal.squares.contains(square)));
                refusal
            }
            None if !self.side(self.turn).kinds.zones.squares(placed.piece).has(to) => {
                Fact::new(format!("{} may not leave its zone", self.thing_on(placed.square)), [to])
                    .refuses(Stage::Barred, "kinds")
            }
            None => Fact::new("no piece on a wall can be taken", victim).refuses(Stage::Barred, MOVEMENT),
        }
    }

    fn holding(&self, label: &Label, placed: Placed, words: &str) -> Refusal {
        let witness = Witness::new(self, label);
        let quoted = Fact { squares: vec![placed.square], ..witness.quoting(words) };
        quoted.since(witness.power(placed.square)).refuses(Stage::Barred, &label.name)
    }

    fn not_holding(
        &self,
        label: &Label,
        placed: Placed,
        words: String,
        squares: impl IntoIterator<Item = Square>,
    ) -> Refusal {
        let fact = Fact::new(format!("{words}, and `{}` does not apply", label.name), squares);
        fact.since(Witness::new(self, label).power(placed.square)).refuses(Stage::Barred, &label.name)
    }

    fn castling(&self, king: Square, kingside: bool) -> Refused<Move> {
        let (us, keys) = (self.turn, &self.rules.set().side(self.turn).castling);
        let rook = (self.castling_rooks & self.board.color(us) & wing(king, kingside))
            .next_square()
            .filter(|_| castling::king(self.rules, self.board, us) == Some(king));
        let refuse = |fact: Fact, rule| Err(fact.refuses(Stage::Blocked, rule));
        let Some(rook) = rook else {
            let lost = format!("{} has no right to castle on that side", color_name(us));
            return if keys.allowed {
                refuse(Fact::new(lost, []), "castling")
            } else {
                refuse(Fact::new("castling is not allowed", []), "castling.allowed")
            };
        };
        match self.castling_hindrance(king, rook) {
            Some(Hindrance::TooEarly) => refuse(
                Fact::new(format!("castling is not allowed before move {}", keys.from_move), []),
                "castling.from_move",
            ),
            Some(Hindrance::Blocked(squares)) => {
                let things = list(squares.iter().map(|square| self.thing_on(square)), "and");
                refuse(Fact::new(format!("castling is blocked by {things}"), squares), "castling")
            }
            Some(Hindrance::Barred(placed, to)) => Err(self.barred(placed, to, None)),
            _ if self.in_check(us) => {
                refuse(self.check(us).prefixed("a king in check may not castle, and "), "castling")
            }
            Some(Hindrance::CrossesCheck(square)) => {
                let stepped = self.begin(us, Move::new(self.rules.king(us), MoveKind::Plain).between(king, square));
                refuse(
                    self.after(&stepped).check(us).prefixed("the king may not cross a check, and on its way "),
                    "castling",
                )
            }
            None => Ok(Move::new(self.rules.king(us), MoveKind::Castling).between(king, rook)),
        }
    }
}
