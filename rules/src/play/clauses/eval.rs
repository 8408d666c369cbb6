//! The values of sets, numbers and conditions.

use std::ops::ControlFlow;

use super::layout::bitboards::{Move, at_most_one, shades, spread};
use super::layout::compile::program::{Amount, Comparison, Depth, MoveSort, Pattern, Squares, Test, Trigger};
use super::layout::{BitBoard, Color, HAND, Square, get_between_rays, get_king_moves};
use super::{Names, Request, View, generate};

impl View<'_> {
    /// The squares of `set` that are `among` these. The fewer those are, the less is worked out.
    #[inline(always)]
    pub fn squares(&self, set: &Squares, names: &Names, among: BitBoard) -> BitBoard {
        match set {
            Squares::Fixed(squares) => among & *squares,
            Squares::Men(men) => among & men.on(self.board),
            Squares::Role(role) => among & names.role(*role),
            Squares::Chosen(place) => among & names.chosen[*place].bitboard(),
            Squares::Empty => among - self.blockers(),
            _ => self.compound(set, names, among),
        }
    }

    #[inline(always)]
    pub fn all_of(&self, set: &Squares, names: &Names) -> BitBoard {
        self.squares(set, names, self.rules.shape.squares())
    }

    fn compound(&self, set: &Squares, names: &Names, among: BitBoard) -> BitBoard {
        let all = |set| self.all_of(set, names);
        among
            & match set {
                Squares::Fixed(_) | Squares::Men(_) | Squares::Role(_) | Squares::Chosen(_) | Squares::Empty => {
                    all(set)
                }
                Squares::Unmoved => self.memory.unmoved - self.disturbed,
                // A move's own effects may use the gates that it leaves. Attacks and what follows find them closed.
                Squares::Gates if self.is_mid_move && self.depth == Depth::Move => self.board.gates(),
                Squares::Gates => self.board.gates() - self.disturbed,
                Squares::Mark(slot) => self.memory.marks[*slot],
                Squares::Reach(gait, from) => spread(all(from), |from| gait.reach(from, self.blockers())),
                Squares::FileOf(set) => spread(all(set), |square| square.file().bitboard()),
                Squares::RankOf(set) => spread(all(set), |square| square.rank().bitboard()),
                Squares::ShadeOf(set) => shades(all(set)),
                Squares::NextTo(set) => spread(all(set), get_king_moves),
                Squares::Between(ends) => {
                    let others = all(&ends[1]);
                    spread(all(&ends[0]), |first| spread(others, |second| get_between_rays(first, second)))
                }
                Squares::Shifted(parts) => shifted(all(&parts[0]), all(&parts[1]), all(&parts[2])),
                Squares::AttackedBy(set) => self.attacked_by(self.squares(set, names, self.board.occupied()), among),
                Squares::SeenBy(set) => self.seen_by(self.squares(set, names, self.board.occupied()), among),
                Squares::Not(set) => !self.squares(set, names, among),
                Squares::All(parts) => {
                    let mut left = among;
                    for part in parts {
                        left = self.squares(part, names, left);
                        if left.is_empty() {
                            break;
                        }
                    }
                    left
                }
                Squares::Any(parts) => {
                    parts.iter().fold(BitBoard::EMPTY, |found, part| found | self.squares(part, names, among))
                }
            }
    }

    #[inline(always)]
    pub fn holds(&self, test: &Test, names: &Names) -> bool {
        test.is_true() || self.tested(test, names)
    }

    /// Saves a call for the commonest parts of a condition.
    #[inline(always)]
    fn part_holds(&self, test: &Test, names: &Names) -> bool {
        let (is_so, plain) = if let Test::Not(inner) = test { (false, &**inner) } else { (true, test) };
        is_so
            == if let Test::Exists(set) = plain {
                !self.all_of(set, names).is_empty()
            } else {
                self.tested(plain, names)
            }
    }

    fn tested(&self, test: &Test, names: &Names) -> bool {
        match test {
            Test::Always(holds) => *holds,
            Test::Exists(set) => !self.all_of(set, names).is_empty(),
            Test::ToMove(color) => self.turn == *color,
            Test::InCheck(color) => self.in_check(*color),
            Test::Compare(amounts, comparison) => {
                let order = self.amount(&amounts[0], names).cmp(&self.amount(&amounts[1], names));
                match comparison {
                    Comparison::Equal => order.is_eq(),
                    Comparison::Less => order.is_lt(),
                    Comparison::Greater => order.is_gt(),
                    Comparison::AtMost => order.is_le(),
                    Comparison::AtLeast => order.is_ge(),
                }
            }
            Test::CanPlay(color, depth, question) => self.playable(*color, *depth, question, names).is_some(),
            Test::Not(test) => !self.part_holds(test, names),
            Test::All(parts) => parts.iter().all(|part| self.part_holds(part, names)),
            Test::Any(parts) => parts.iter().any(|part| self.part_holds(part, names)),
        }
    }

    pub fn amount(&self, amount: &Amount, names: &Names) -> i64 {
        let sum = |terms: &[Amount]| terms.iter().map(|term| self.amount(term, names)).sum::<i64>();
        match amount {
            Amount::Fixed(value) => *value,
            Amount::Count(set) => self.all_of(set, names).len().into(),
            Amount::Held(color, kinds) => kinds.iter().map(|piece| i64::from(self.board.held(*color, piece))).sum(),
            Amount::Counter(slot) => self.memory.counters[*slot].into(),
            Amount::MoveNumber => self.move_number.into(),
            Amount::Step => self.step.into(),
            Amount::Sum(added, subtracted) => sum(added) - sum(subtracted),
        }
    }

    /// Whether a move of this position, with these `names`, sets a clause off.
    #[inline(always)]
    pub fn triggers(&self, trigger: &Trigger, mv: Move, names: &Names) -> bool {
        self.fits(&trigger.pattern, mv, names, names)
            && self.holds(&trigger.of_move, names)
            && self.holds(&trigger.of_position, names)
    }

    /// `own` are the names of the move, and `names` those that the pattern's sets read.
    #[inline(always)]
    pub fn fits(&self, pattern: &Pattern, mv: Move, own: &Names, names: &Names) -> bool {
        let is_of_sort = match pattern.sort {
            MoveSort::Any | MoveSort::Capture => true,
            MoveSort::Quiet => own.victim.is_empty(),
            MoveSort::Promotion => mv.promotion().is_some(),
            MoveSort::Castling => mv.is_castling(),
            MoveSort::EnPassant => mv.is_en_passant(),
            MoveSort::Drop => mv.is_drop(),
        };
        let admits = |set, square: BitBoard, is_needed: bool| {
            if square.is_empty() { !is_needed } else { !self.squares(set, names, square).is_empty() }
        };
        is_of_sort
            && admits(&pattern.victims, own.victim, pattern.needs_victim)
            && if mv.is_drop() {
                pattern.dropped.has(mv.piece())
            } else {
                admits(&pattern.movers, own.origin, pattern.needs_mover)
            }
            && admits(&pattern.targets, own.target, pattern.needs_mover)
    }

    /// A legal move of this `pattern` and `leaving` that `color` would have if it were its turn.
    #[inline(never)]
    pub fn playable(
        &self,
        color: Color,
        depth: Depth,
        (pattern, leaving): &(Pattern, Test),
        names: &Names,
    ) -> Option<Move> {
        let view = View {
            turn: color,
            step: if color == self.turn { self.step } else { 1 },
            en_passant: self.en_passant.filter(|step| !self.board.color(color).has(step.pawn)),
            depth,
            ..*self
        };
        let screen = view.screen(pattern, names);
        let request = Request {
            origins: screen.origins | HAND.filter(|_| !pattern.dropped.is_empty()).into_iter().collect(),
            open: screen.landings,
            prey: screen.landings,
            castling: !pattern.needs_victim,
            instead: !pattern.needs_mover && !pattern.needs_victim,
            stems: leaving.is_true(),
            ..Request::ALL
        };
        let leaves_it = |mv| leaving.is_true() || view.after(&view.play(mv)).holds(leaving, names);
        let found = generate(&view, view.safety(color), &request, &mut |set| {
            let is_meant = |&mv: &Move| view.fits(pattern, mv, &view.names(mv), names) && leaves_it(mv);
            set.moves().find(is_meant).map_or(ControlFlow::Continue(()), ControlFlow::Break)
        });
        found.break_value()
    }
}

fn shifted(squares: BitBoard, from: BitBoard, to: BitBoard) -> BitBoard {
    let (Some(from), Some(to)) = (single(from), single(to)) else { return BitBoard::EMPTY };
    let (files, ranks) = (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8);
    squares.into_iter().filter_map(|square| square.try_offset(files, ranks)).collect()
}

/// The square of a set that has exactly one.
#[inline]
pub(super) fn single(squares: BitBoard) -> Option<Square> {
    squares.next_square().filter(|_| at_most_one(squares))
}
