//! What each piece can do under `can` and `cannot`, and so what is attacked and what is check.

use super::layout::bitboards::{Move, MoveKind, Placed, all_if, at_most_one, spread};
use super::layout::compile::program::{Ability, Depth, Label, Power, Verb};
use super::layout::compile::{Masks, Shortcuts};
use super::layout::play::attacks::{Army, KingSafety};
use super::layout::play::move_set::MoveSet;
use super::layout::{BitBoard, Color, Piece, Square, WIDE};
use super::{Names, View};

/// What one piece can do, before anything asks what stands where it would land.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reach {
    /// Where it could move quietly and capture, were it not barred.
    pub unbarred_steps: BitBoard,
    pub unbarred_attacks: BitBoard,
    /// What stops its slides and its double step.
    pub obstacles: BitBoard,
    /// Whether it still has the quiet moves and the captures of the keys.
    pub keeps_steps: bool,
    pub keeps_captures: bool,
    /// Where it may not move at all, where not quietly, and where its victim may not stand. Walls are among all.
    pub barred_targets: BitBoard,
    pub barred_steps: BitBoard,
    pub barred_victims: BitBoard,
}

impl Reach {
    #[inline(always)]
    pub fn steps(&self) -> BitBoard {
        self.unbarred_steps - self.barred_steps
    }

    #[inline(always)]
    pub fn attacks(&self) -> BitBoard {
        self.unbarred_attacks - self.barred_targets - self.barred_victims
    }
}

impl View<'_> {
    /// Whether a `can` or a `cannot` holds for a piece.
    #[inline(always)]
    pub fn has_power(&self, power: &Power, Placed { piece, square, .. }: Placed) -> bool {
        power.kinds.squares(piece).has(square) && (power.is_unconditional || self.holds_for(power, square))
    }

    fn holds_for(&self, power: &Power, square: Square) -> bool {
        let names = Names::of_piece(square);
        self.is_on(&power.label)
            && !self.holders(power, &names, square.bitboard()).is_empty()
            && self.holds(&power.condition, &names)
    }

    /// Its holders `among` these, which are pieces of its side that its `kinds` take in.
    #[inline(always)]
    pub fn holders(&self, power: &Power, names: &Names, among: BitBoard) -> BitBoard {
        let Some((color, piece)) = power.shape.seers else {
            return if power.is_unconditional { among } else { self.squares(&power.holders, names, among) };
        };
        let (side, seers, walls) = (self.side(color), self.board.pieces(color, piece), self.memory.walls);
        if piece == Piece::Pawn {
            return among & (side.pawn.attacks(seers) - walls);
        }
        let sight = |square| {
            side.movement.attacks(piece, square, self.obstacles_by_keys(Placed { color, piece, square }) | walls)
        };
        among & (spread(seers, sight) - walls)
    }

    /// At least those of these `pieces`, all of one colour and kind, that a `can` or a `cannot` holds for.
    #[inline]
    pub fn bound(&self, color: Color, piece: Piece, pieces: BitBoard) -> BitBoard {
        let mut bound = BitBoard::EMPTY;
        for power in &self.side(color).program.powers {
            let among = (pieces - bound) & power.kinds.squares(piece);
            if among.is_empty() || !self.is_on(&power.label) {
                continue;
            }
            if power.reads_names {
                bound |= among;
            } else if self.holds(&power.condition, &Names::NONE) {
                bound |= self.holders(power, &Names::NONE, among);
            }
        }
        bound
    }

    /// Those of a piece's `targets` that a `cannot` takes away. Those among `captures` are captures.
    #[inline(always)]
    pub fn barred_among(&self, placed: Placed, targets: BitBoard, captures: BitBoard) -> BitBoard {
        let mut barred = BitBoard::EMPTY;
        for power in &self.side(placed.color).program.powers {
            if let Ability::Bar(verb, squares) = &power.ability
                && self.has_power(power, placed)
            {
                let concerned = targets & (captures & all_if(verb.captures()) | !captures & all_if(verb.moves()));
                barred |= match &power.shape.barred {
                    Some(by_square) => concerned & by_square[placed.square as usize],
                    None => self.squares(squares, &Names::of_piece(placed.square), concerned),
                };
            }
        }
        barred
    }

    /// The targets of those moves of pawns in `set` that no `cannot` takes away. One may hold for the `bound` pawns.
    #[inline(never)]
    pub(super) fn unbarred_pawn_moves(&self, set: MoveSet, bound: BitBoard) -> BitBoard {
        let is_barred = |mv: Move| {
            let pawn = Placed { color: self.turn, piece: Piece::Pawn, square: mv.from() };
            !self.barred_among(pawn, mv.to().bitboard(), self.board.occupied()).is_empty()
        };
        set.targets - set.only(set.targets_from(bound)).targets_where(is_barred)
    }

    #[inline]
    pub fn reach(&self, placed: Placed) -> Reach {
        self.reach_with(placed, |_| true)
    }

    /// What a piece could do if its side had only the `wanted` ones of its `can` and `cannot` clauses.
    #[inline]
    pub fn reach_with(
        &self,
        placed @ Placed { color, piece, square }: Placed,
        wanted: impl Fn(&Power) -> bool,
    ) -> Reach {
        let (side, walls, names) = (self.side(color), self.memory.walls, Names::of_piece(square));
        let out_of_bounds =
            if WIDE { walls | !(self.rules.shape.squares() & side.kinds.zones.squares(piece)) } else { walls };
        let mut reach = Reach {
            unbarred_steps: BitBoard::EMPTY,
            unbarred_attacks: BitBoard::EMPTY,
            obstacles: side.passing.obstacles(self.board, color, piece) | walls,
            keeps_steps: true,
            keeps_captures: true,
            barred_targets: out_of_bounds,
            barred_steps: out_of_bounds,
            barred_victims: walls,
        };
        for power in side.program.powers.iter().filter(|power| wanted(power) && self.has_power(power, placed)) {
            match &power.ability {
                Ability::Pass(squares) => reach.obstacles -= self.squares(squares, &names, reach.obstacles - walls),
                Ability::Gain { verb, steps, attacks, replaces } => {
                    if verb.moves() {
                        reach.unbarred_steps |= steps.reach(square, reach.obstacles);
                        reach.keeps_steps &= !replaces;
                    }
                    if verb.captures() {
                        reach.unbarred_attacks |= attacks.reach(square, reach.obstacles);
                        reach.keeps_captures &= !replaces;
                    }
                }
                Ability::Bar(verb, squares) => {
                    let barred = self.all_of(squares, &names);
                    match verb {
                        Verb::Move => {
                            (reach.barred_targets, reach.barred_steps) =
                                (reach.barred_targets | barred, reach.barred_steps | barred);
                        }
                        Verb::MoveQuietly => reach.barred_steps |= barred,
                        Verb::Capture => reach.barred_victims |= barred,
                    }
                }
            }
        }
        if reach.keeps_steps {
            reach.unbarred_steps |= side.movement.steps(piece, square, reach.obstacles);
        }
        if reach.keeps_captures {
            reach.unbarred_attacks |= side.movement.attacks(piece, square, reach.obstacles);
        }
        reach
    }

    /// The squares that a piece attacks.
    #[inline(always)]
    pub fn attacks_of(&self, placed @ Placed { color, piece, square }: Placed) -> BitBoard {
        let (side, walls) = (self.side(color), self.memory.walls);
        let keyed =
            || side.movement.attacks(piece, square, side.passing.obstacles(self.board, color, piece) | walls) - walls;
        match &side.barred_attacks[piece as usize] {
            Some(barred) => keyed() - barred[square as usize],
            None if !side.kinds_with_powers.has(piece) => keyed(),
            None => self.attacks_by_powers(placed),
        }
    }

    #[inline(never)]
    fn attacks_by_powers(&self, placed @ Placed { color, piece, square }: Placed) -> BitBoard {
        let (side, walls, view) = (self.side(color), self.memory.walls, View { depth: Depth::Attack, ..*self });
        if side.kinds_with_gains.has(piece) {
            return view.reach(placed).attacks();
        }
        let keyed =
            side.movement.attacks(piece, square, side.passing.obstacles(self.board, color, piece) | walls) - walls;
        keyed - view.barred_among(placed, keyed, BitBoard::FULL)
    }

    /// The squares that the pawns of `color` attack.
    #[inline(never)]
    pub fn pawn_attacks(&self, color: Color) -> BitBoard {
        let (piece, pawns) = (Piece::Pawn, self.board.pieces(color, Piece::Pawn));
        let bound = View { depth: Depth::Attack, ..*self }.bound(color, piece, pawns);
        let keyed = self.side(color).pawn.attacks(pawns - bound) - self.memory.walls;
        keyed | spread(bound, |square| self.attacks_of(Placed { color, piece, square }))
    }

    /// The pieces of colour `by` that attack `square`.
    pub fn attackers(&self, square: Square, by: Color) -> BitBoard {
        let (attacks, occupied) = (&self.side(by).attacks, self.board.occupied());
        if attacks.are_by_tables {
            return Army::new(self.rules, self.board, by).attackers(square, occupied);
        }
        let (side, walls) = (self.side(by), self.memory.walls);
        let is_exact_without_powers =
            attacks.masks != Masks::Unusable && (walls.is_empty() || side.passing.label.is_none());
        let blockers =
            if is_exact_without_powers { occupied | walls } else { occupied & all_if(!attacks.may_pass_anything) };
        let hoppers = attacks.widest.hoppers().on(self.board) & self.board.color(by) & all_if(!is_exact_without_powers);
        let candidates = (Army::widest(self.rules, self.board, by).attackers(square, blockers) | hoppers)
            & all_if(!walls.has(square));
        let unsure = candidates & (side.kinds_with_powers.on(self.board) | all_if(!is_exact_without_powers));
        let fails = |&placed: &Placed| !self.attacks_of(placed).has(square);
        candidates - self.board.pieces_on(unsure).filter(fails).map(|placed| placed.square).collect::<BitBoard>()
    }

    /// At least those squares `among` these that `pieces` attack, and no square that they do not.
    pub(super) fn attacked_by(&self, pieces: BitBoard, among: BitBoard) -> BitBoard {
        if at_most_one(among) && !at_most_one(pieces) {
            let attacks = |square, color| {
                !pieces.is_disjoint(self.board.color(color)) && !pieces.is_disjoint(self.attackers(square, color))
            };
            return among
                .into_iter()
                .filter(|&square| Color::ALL.into_iter().any(|color| attacks(square, color)))
                .collect();
        }
        self.board.pieces_on(pieces).fold(BitBoard::EMPTY, |all, placed| all | self.attacks_of(placed))
    }

    /// Likewise for what they would attack by the keys and the walls alone.
    pub fn seen_by(&self, pieces: BitBoard, among: BitBoard) -> BitBoard {
        let walls = self.memory.walls;
        // A piece sees a square only if it would on an empty board, which rules most out at once.
        let pieces = if at_most_one(among) {
            pieces & spread(among, |square| self.rules.sightlines[square as usize].on(self.board))
        } else {
            pieces
        };
        let mut seen = BitBoard::EMPTY;
        for color in Color::ALL {
            let pawns = pieces & self.board.pieces(color, Piece::Pawn);
            if !pawns.is_empty() {
                seen |= self.side(color).pawn.attacks(pawns);
            }
        }
        for placed @ Placed { color, piece, square } in self.board.pieces_on(pieces - self.board.kind(Piece::Pawn)) {
            seen |= self.side(color).movement.attacks(piece, square, self.obstacles_by_keys(placed) | walls);
        }
        seen - walls
    }

    /// The pieces that would stop the slides of a piece if there were no sentences.
    #[inline(always)]
    pub fn obstacles_by_keys(&self, placed: Placed) -> BitBoard {
        let (side, is_keyed) = (self.side(placed.color), |label: &Label| label.manner.is_some());
        match &side.passing.label {
            Some(label) if is_keyed(label) => side.passing.obstacles(self.board, placed.color, placed.piece),
            None if self.rules.shortcuts == Shortcuts::Off => self.obstacles_by_keyed_clauses(placed),
            _ => self.board.occupied(),
        }
    }

    #[cold]
    fn obstacles_by_keyed_clauses(&self, placed: Placed) -> BitBoard {
        self.reach_with(placed, |power| power.label.manner.is_some()).obstacles
    }

    pub fn in_check(&self, color: Color) -> bool {
        let enemy = self.side(!color);
        if !self.side(color).can_be_checked() {
            return false;
        }
        if enemy.attacks.are_by_tables {
            let army = Army::new(self.rules, self.board, !color);
            let is_attacked = self.royals(color).into_iter().any(|king| army.attacks(king, self.board.occupied()));
            if !is_attacked || !enemy.attacks.may_cost_king {
                return is_attacked && self.has_king_if_royal(!color);
            }
        }
        !self.checkers(color).is_empty()
    }

    /// The pieces that attack a king of `color`, and whose side would still have its own after taking it.
    pub fn checkers(&self, color: Color) -> BitBoard {
        let enemy = self.side(!color);
        let keeps_king = |Placed { piece, square, .. }, king| {
            if !enemy.attacks.may_cost_king || !enemy.is_royal {
                return self.has_king_if_royal(!color);
            }
            if enemy.effects_are_shapes {
                let (removals, victim) = (&enemy.removals, self.board.piece_on(king).expect("it is royal"));
                let capturer = square.bitboard() & all_if(removals.removes_capturer(victim, piece));
                let removed = capturer | (removals.around(self.board, king) - square.bitboard());
                return !(self.kings(!color) - (removed & all_if(removals.squares.has(king)))).is_empty();
            }
            let capture = Move::new(piece, MoveKind::Plain).between(square, king);
            !View { depth: Depth::Attack, ..*self }
                .play_ordinary(!color, capture)
                .board
                .pieces(!color, enemy.king())
                .is_empty()
        };
        spread(self.royals(color), |king| {
            let attackers = self.board.pieces_on(self.attackers(king, !color));
            attackers.filter(|&attacker| keeps_king(attacker, king)).map(|attacker| attacker.square).collect()
        })
    }

    #[inline(always)]
    fn has_king_if_royal(&self, color: Color) -> bool {
        !self.side(color).is_royal || !self.kings(color).is_empty()
    }

    /// Says exactly whether `color` is in check. Its masks are those of the enemy's widest attacks.
    pub fn safety(&self, color: Color) -> KingSafety {
        if self.side(color).has_last_royals() {
            return KingSafety::without_masks(self.in_check(color));
        }
        let Some(king) = self.kings(color).next_square().filter(|_| self.side(color).is_royal) else {
            return KingSafety::NONE;
        };
        let masks = self.side(!color).attacks.masks;
        if masks == Masks::Unusable || !at_most_one(self.kings(color)) {
            return KingSafety::without_masks(self.in_check(color));
        }
        let enemy = Army::widest(self.rules, self.board, !color);
        if !enemy.riders(king, self.board.occupied()).is_empty() {
            return KingSafety::without_masks(self.in_check(color));
        }
        let safety = KingSafety::against(king, &enemy);
        let is_false_alarm = safety.in_check()
            && if masks == Masks::Decide { !self.has_king_if_royal(!color) } else { !self.in_check(color) };
        if is_false_alarm { KingSafety::without_masks(false) } else { safety }
    }
}
