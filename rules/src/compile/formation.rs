//! A choice of two or three pieces in a line, of which the first becomes another kind: recognising that shape, finding
//! its formations on a board, and the gaps in those that are one piece short.

use super::layout::bitboards::{Board, Edit, Move, Placed, Step};
use super::layout::{BitBoard, Color, Piece, Square};
use super::program::{Choice, Program};
use crate::spec::RuleSet;
use crate::spec::keys::Mechanic;
pub(crate) use crate::spec::keys::rebirth::{Check, Guard};
use crate::spec::keys::rebirth::{Line, Rebirth, RebirthWhen};
use crate::spec::sentence::syntax::{self, Action, Clause, Condition, Kind, Set};
use crate::spec::sentence::{self, Part};

const DIAGONALS: [Step; 4] = [step(1, 1), step(1, -1), step(-1, 1), step(-1, -1)];
const ORTHOGONALS: [Step; 4] = [step(1, 0), step(0, 1), step(0, -1), step(-1, 0)];

const fn step(ranks: i8, files: i8) -> Step {
    Step::forward(Color::White, ranks, files)
}

/// A choice that says just what the keys of a `[rebirth]` could.
#[derive(Clone, Debug)]
pub(crate) struct Fusion {
    /// Without a tip, the middle's kind stands in its place.
    members: [Piece; 3],
    has_tip: bool,
    /// Which members leave the board.
    spent: [bool; 3],
    result: Piece,
    diagonal: bool,
    orthogonal: bool,
    /// Whether the side must lack a piece of the `result` kind.
    needs_vacancy: bool,
    pub guard: Guard,
    pub check: Check,
}

/// Two or three touching squares of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Formation {
    pub base: Square,
    /// From the base to the middle, and from there to the tip.
    pub step: Step,
}

impl Formation {
    /// That of a move which holds such a choice.
    #[inline]
    pub fn of(mv: Move) -> Self {
        let [base, middle, ..] = mv.chosen();
        Self { base, step: Step(middle as i8 - base as i8) }
    }

    #[inline]
    pub fn middle(self) -> Square {
        self.step.from(self.base)
    }
}

/// One colour's formations on one board.
#[derive(Default)]
pub(crate) struct Survey {
    /// The middles of the formations that stand.
    pub standing: BitBoard,
    /// For each kind, the squares on which a piece of that kind would be part of a formation.
    gaps: [BitBoard; Piece::NUM],
}

impl Survey {
    /// For each kind, where a move may complete a formation. A pawn may promote to fill a gap for another kind.
    #[inline(always)]
    pub fn completing_targets(&self, last_rank: BitBoard) -> [BitBoard; Piece::NUM] {
        let mut targets = self.gaps;
        targets[Piece::Pawn as usize] |= self.all_gaps() & last_rank;
        targets
    }

    #[inline]
    pub fn all_gaps(&self) -> BitBoard {
        self.gaps.iter().fold(BitBoard::EMPTY, |all, &gaps| all | gaps)
    }
}

impl Fusion {
    /// Guesses the keys from the words of `choice`, and accepts them if their own sentence compiles to the same terms.
    pub fn recognise(choice: &Choice, set: &RuleSet) -> Option<Self> {
        let mut keys = guessed_keys(&choice.label.written)?;
        keys.settle(set.board.size()).ok()?;
        let Clause::After { trigger, proviso, action: Action::Choice(written) } =
            sentence::clause_of_keys(&keys.sentence(), &set.vocabulary())
        else {
            return None;
        };
        let words = super::lower::Lowering { chosen: &written.names, ..choice.label.lowering(set) };
        (Program::default().terms(&choice.label, words, &trigger, proviso.as_ref(), &written) == choice.terms).then(
            || Self {
                members: [0, 1, keys.pieces.len() - 1].map(|place| Piece::index(keys.pieces[place] as usize)),
                has_tip: keys.pieces.len() == 3,
                spent: [0, 1, 2].map(|place| keys.pieces.get(place).is_some_and(|piece| !keys.keep.contains(piece))),
                result: Piece::index(keys.result as usize),
                diagonal: keys.lines.contains(&Line::Diagonal),
                orthogonal: keys.lines.contains(&Line::Orthogonal),
                needs_vacancy: keys.when == RebirthWhen::Missing,
                guard: keys.guard,
                check: keys.check,
            },
        )
    }

    /// Whether the side's pieces of the `result` kind leave room for another.
    #[inline]
    pub fn has_room(&self, board: &Board, color: Color) -> bool {
        !self.needs_vacancy || board.pieces(color, self.result).is_empty()
    }

    #[inline(always)]
    pub fn has_members(&self, board: &Board, color: Color) -> bool {
        self.members.iter().all(|&piece| !board.pieces(color, piece).is_empty())
    }

    pub fn spends_pawn(&self) -> bool {
        self.members.into_iter().zip(self.spent).any(|member| member == (Piece::Pawn, true))
    }

    /// `mv` with this choice, which is the side's first.
    #[inline(always)]
    pub fn following(&self, mv: Move, formation: Formation) -> Move {
        let [base, middle, tip] = self.squares(formation);
        mv.choosing(0, &[base, middle, if self.has_tip { tip } else { Square::A1 }])
    }

    /// Adds the fusion to the changes of the ordinary move.
    #[inline]
    pub fn fuse(&self, color: Color, formation: Formation, changes: &mut impl Edit) {
        let squares = self.squares(formation);
        let member = |place: usize| Placed { color, piece: self.members[place], square: squares[place] };
        changes.spend(member(0));
        if self.spent[1] {
            changes.spend(member(1));
        }
        if self.spent[2] {
            changes.spend(member(2));
        }
        changes.add(Placed { color, piece: self.result, square: formation.base });
    }

    /// The squares of the members, in their order.
    #[inline(always)]
    pub fn squares(&self, formation: Formation) -> [Square; 3] {
        let middle = formation.middle();
        [formation.base, middle, if self.has_tip { formation.step.from(middle) } else { middle }]
    }

    #[inline(always)]
    pub fn footprint(&self, formation: Formation) -> BitBoard {
        self.squares(formation).into_iter().collect()
    }

    /// The squares one step short of a tip. Where none is needed, all are.
    #[inline(always)]
    fn beside_tips(&self, step: Step, tips: BitBoard) -> BitBoard {
        step.reversed().shift(tips) | if self.has_tip { BitBoard::EMPTY } else { BitBoard::FULL }
    }

    #[inline(always)]
    pub fn survey(&self, board: &Board, color: Color) -> Survey {
        let [bases, middles, tips] = self.members.map(|piece| board.pieces(color, piece));
        let mut gaps = [BitBoard::EMPTY; 3];
        self.each_step(
            #[inline(always)]
            |step| {
                let (beside_base, beside_tip) = (step.shift(bases), self.beside_tips(step, tips));
                gaps[0] |= step.reversed().shift(middles & beside_tip);
                gaps[1] |= beside_base & beside_tip;
                gaps[2] |= step.shift(middles & beside_base);
            },
        );
        let mut survey = Survey { standing: gaps[1] & middles, ..Survey::default() };
        for (piece, gaps) in self.members.into_iter().zip(gaps).take(2 + usize::from(self.has_tip)) {
            survey.gaps[piece as usize] = gaps;
        }
        survey
    }

    #[inline(always)]
    pub fn each_formation(&self, board: &Board, color: Color, mut visit: impl FnMut(Formation)) {
        let [bases, middles, tips] = self.members.map(|piece| board.pieces(color, piece));
        self.each_step(
            #[inline(always)]
            |step| {
                for middle in step.shift(bases) & middles & self.beside_tips(step, tips) {
                    visit(Formation { base: step.reversed().from(middle), step });
                }
            },
        );
    }

    /// Unrolled, so that each shift is by a constant.
    #[inline(always)]
    fn each_step(&self, mut visit: impl FnMut(Step)) {
        for (is_allowed, [first, second, third, fourth]) in [(self.diagonal, DIAGONALS), (self.orthogonal, ORTHOGONALS)]
        {
            if is_allowed {
                visit(first);
                visit(second);
                visit(third);
                visit(fourth);
            }
        }
    }
}

/// The keys that `clause` states, if it states any.
fn guessed_keys(clause: &Clause) -> Option<Rebirth> {
    let Clause::After { proviso, action: Action::Choice(syntax::Choice { names, effects, leaving, .. }), .. } = clause
    else {
        return None;
    };
    let kind_in = |set| {
        Part::Set(set).walk().find_map(|part| match part {
            Part::Set(Set::Pieces { kinds: Some(kinds), .. }) => {
                if let Kind::Fixed(name) = kinds[0] {
                    name.in_chess()
                } else {
                    None
                }
            }
            _ => None,
        })
    };
    let pieces: Vec<_> = names.iter().map(|(_, set)| kind_in(set)).collect::<Option<_>>()?;
    let (syntax::Effect::Turn(_, Kind::Fixed(result)), removals) = effects.split_first()? else { return None };
    let removed = Vec::from_iter(removals.iter().flat_map(|effect| Part::Effect(effect).walk()));
    let is_removed =
        |name: &String| removed.iter().any(|part| matches!(part, Part::Set(Set::Chosen(other)) if other == name));
    let lines = Part::Set(&names.get(1)?.1).walk().find_map(|part| match part {
        Part::Set(Set::Reach(moves, _)) if moves == "F" => Some(vec![Line::Diagonal]),
        Part::Set(Set::Reach(moves, _)) if moves == "W" => Some(vec![Line::Orthogonal]),
        Part::Set(Set::Reach(..)) => Some(vec![Line::Diagonal, Line::Orthogonal]),
        _ => None,
    });
    let asks = |condition: &Option<Condition>, is_meant: fn(&Condition) -> bool| {
        condition
            .iter()
            .flat_map(|all| Part::Condition(all).walk())
            .any(|part| matches!(part, Part::Condition(test) if is_meant(test)))
    };
    let is_check = |test: &Condition| matches!(test, Condition::InCheck(_));
    Some(Rebirth {
        enabled: true,
        keep: names
            .iter()
            .zip(&pieces)
            .skip(1)
            .filter(|((name, _), _)| !is_removed(name))
            .map(|(_, &kind)| kind)
            .collect(),
        pieces,
        result: result.in_chess()?,
        lines: lines?,
        when: if asks(proviso, |test| matches!(test, Condition::Has(..))) {
            RebirthWhen::Missing
        } else {
            RebirthWhen::Always
        },
        guard: match &names[0].1 {
            Set::Filtered(..) => Guard::Before,
            _ if asks(leaving, |test| matches!(test, Condition::Meets(..))) => Guard::After,
            _ => Guard::Never,
        },
        check: match (asks(proviso, is_check), asks(leaving, is_check)) {
            (true, _) => Check::Either,
            (false, true) => Check::After,
            (false, false) => Check::Never,
        },
    })
}
