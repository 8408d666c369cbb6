//! What a position offers a player to weigh under any sentences: how near a side is to ending the game, what its
//! pieces have gained and lost, whether a choice is on offer, and what it has counted and marked.

use super::layout::bitboards::spread;
use super::layout::compile::program::{Ability, Comparison, Depth, Ending, Men, Occasion, Power, Squares, Test, Verb};
use super::layout::compile::slot;
use super::layout::play::clauses::{Names, View};
use super::layout::{BitBoard, Color, Piece, get_king_moves};
use crate::spec::Feature;

/// The nearness of a condition that holds.
const HOLDS: i32 = 32;
/// What each kind of chess has to lose by a `cannot`. Any other counts as a king.
const WORTH: [i32; 6] = [1, 3, 3, 5, 9, 3];

impl View<'_> {
    pub(super) fn clause_features(&self, color: Color, count: &mut impl FnMut(Feature, i32)) {
        let program = &self.side(color).program;
        // Nothing is known of these, so each has a feature of its own for learning to weigh.
        let mut unknown = Feature::CONDITIONS.into_iter();
        let mut count_unknown = |count: &mut dyn FnMut(Feature, i32), amount| {
            if let Some(feature) = unknown.next() {
                count(feature, amount);
            }
        };

        let (mut near, mut very_near) = (0, 0);
        for clause in &program.verdicts {
            let nearness = self.nearness(&clause.condition);
            let sign = match clause.ending {
                Ending::Win => 1,
                Ending::Lose => -1,
                Ending::Draw => {
                    count_unknown(count, nearness / 8);
                    continue;
                }
            };
            (near, very_near) = (near + sign * nearness, very_near + sign * nearness * nearness / HOLDS);
        }
        count(Feature::NEAR_WIN, near);
        count(Feature::VERY_NEAR_WIN, very_near);

        let (gained, lost) = program
            .powers
            .iter()
            .map(|power| self.stakes(color, power))
            .fold((0, 0), |all, more| (all.0 + more.0, all.1 + more.1));
        count(Feature::GAINED_REACH, gained);
        count(Feature::RESTRAINED_WORTH, lost);

        let choices = program
            .choices
            .iter()
            .filter(|choice| !choice.terms.must && !choice.ends_turn() && choice.fusion.is_none());
        for choice in choices.filter(|choice| choice.label.depth >= Depth::CanPlay) {
            let first =
                choice.terms.names.first().filter(|set| choice.occasion == Occasion::Instead || !set.reads_names());
            let is_on_offer = self.holds(&choice.terms.trigger.of_position, &Names::NONE)
                && self.holds(&choice.material_proviso, &Names::NONE)
                && first.is_none_or(|set| !self.all_of(set, &Names::NONE).is_empty());
            count_unknown(count, is_on_offer.into());
        }
        count(Feature::MOVE_ALREADY_MADE, i32::from(self.turn == color && self.step > 1));
        self.remembered(color, count);
    }

    fn remembered(&self, color: Color, count: &mut impl FnMut(Feature, i32)) {
        let set = self.rules.set();
        for ((index, counter), feature) in set.counters.iter().enumerate().zip(Feature::COUNTERS) {
            let value = i32::from(self.memory.counters[slot(index, color)]);
            count(feature, if counter.max > 8 { 8 * value / i32::from(counter.max) } else { value });
        }
        for ((index, mark), feature) in set.marks.iter().enumerate().zip(Feature::MARKS) {
            let marked = self.memory.marks[slot(index, if mark.shared { Color::White } else { color })];
            count(feature, (if mark.shared { marked & self.board.color(color) } else { marked }).len().min(8) as i32);
        }
    }

    /// The squares of reach that a `can` adds, and the worth of the pieces that a `cannot` holds for.
    fn stakes(&self, color: Color, power: &Power) -> (i32, i32) {
        let is_plain = !power.reads_names && power.label.depth == Depth::Attack;
        if !is_plain || !self.holds(&power.condition, &Names::NONE) {
            return (0, 0);
        }
        let holders = || {
            self.board.pieces_on(self.holders(
                power,
                &Names::NONE,
                power.kinds.on(self.board) & self.board.color(color),
            ))
        };
        match &power.ability {
            Ability::Gain { verb, steps, attacks, replaces } => {
                let change = holders().map(|placed| {
                    let gait = if verb.captures() { attacks } else { steps };
                    let (new, own) = (
                        gait.reach(placed.square, self.blockers()) & self.rules.squares(),
                        self.rules.attacks(placed.color, placed.piece, placed.square, self.blockers()),
                    );
                    let change = (new - own).len() as i32 - if *replaces { (own - new).len() as i32 } else { 0 };
                    if *verb == Verb::Move { 2 * change } else { change }
                });
                (change.sum(), 0)
            }
            Ability::Bar(verb, Squares::Fixed(BitBoard::FULL)) => (
                0,
                holders().map(|placed| WORTH[placed.piece.min(Piece::King) as usize]).sum::<i32>()
                    * if *verb == Verb::Move { 2 } else { 1 },
            ),
            Ability::Bar(..) | Ability::Pass(_) => (0, 0),
        }
    }

    /// From 0, far away or not known, to [`HOLDS`].
    fn nearness(&self, test: &Test) -> i32 {
        let size = |set| self.all_of(set, &Names::NONE).len() as i32;
        match test {
            Test::All(parts) => {
                let parts = || parts.iter().filter(|part| !matches!(part, Test::ToMove(_)));
                parts().map(|part| self.nearness(part)).sum::<i32>() / parts().count().max(1) as i32
            }
            Test::Any(parts) => parts.iter().map(|part| self.nearness(part)).max().unwrap_or(0),
            Test::Exists(Squares::Men(men)) => self.approach(men),
            Test::Exists(set) => HOLDS * size(set).min(1),
            Test::Not(inner) => match &**inner {
                Test::Exists(set) => HOLDS / (1 + size(set)),
                _ => 0,
            },
            Test::Compare(amounts, comparison) => {
                let [left, right] = [0, 1].map(|side| self.amount(&amounts[side], &Names::NONE));
                let gap = match comparison {
                    Comparison::Equal => (left - right).abs(),
                    Comparison::Less => left - right + 1,
                    Comparison::Greater => right - left + 1,
                    Comparison::AtMost => left - right,
                    Comparison::AtLeast => right - left,
                };
                let scale = left.abs().max(right.abs()).max(gap).max(1);
                HOLDS - (i64::from(HOLDS) * gap.max(0) / scale) as i32
            }
            Test::Always(_) | Test::ToMove(_) | Test::InCheck(_) | Test::CanPlay(..) => 0,
        }
    }

    /// By the king's steps from the nearest piece of a fitting colour and kind to a square on which it would count.
    fn approach(&self, men: &Men) -> i32 {
        const STEP: i32 = 6;
        let colored = Men { kinds: Men::ALL.kinds, ..*men }.on(self.board);
        let nearness = |piece: Piece| {
            let (mut reached, goal) = (colored & self.board.kind(piece), men.kinds.squares(piece));
            let mut nearness = if goal.is_empty() || reached.is_empty() { 0 } else { HOLDS };
            while nearness > 0 && reached.is_disjoint(goal) {
                (reached, nearness) = (reached | spread(reached, get_king_moves), nearness - STEP);
            }
            nearness.max(0)
        };
        self.board.kinds().map(nearness).max().unwrap_or(0)
    }
}
