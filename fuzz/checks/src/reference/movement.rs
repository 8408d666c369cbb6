//! How each kind of piece moves, spelled out as steps from its owner's side.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, Piece, Size, Square};
use rulesmith_rules::keys::{Direction, Pawn, SideRules};

use super::{betza, forward, offset};

/// A change of file and of rank: to the right and forward, as the owner sees them.
pub(super) type Step = (i8, i8);

/// What a piece goes to a square for.
#[derive(Clone, Copy, Debug)]
pub enum Action {
    /// To stand on an empty one.
    Move,
    /// To take what stands there.
    Capture,
}

/// A step that is made up to `range` times in one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ray {
    pub step: Step,
    pub range: i8,
    pub hop: Hop,
    /// Whether a piece on the way of a step bars it.
    pub is_lame: bool,
    /// Whether only a piece that has not moved has it.
    pub is_first_move: bool,
}

/// What a ray does with the first piece that it lands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Hop {
    /// It ends there.
    Never,
    /// It begins beyond, and goes on to the next piece.
    AndGoOn,
    /// It has only the landing right behind.
    AndLand,
}

/// How one kind of piece moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Movement {
    pub moves: Vec<Ray>,
    pub captures: Vec<Ray>,
}

impl Ray {
    /// The squares of the grid that it gets to.
    fn reach(self, color: Color, from: Square, blocks: &impl Fn(Square) -> bool) -> BitBoard {
        let step = |from: Square, (files, ranks): Step| from.try_offset(files * forward(color), ranks * forward(color));
        let (mut squares, mut at, mut must_hop) = (BitBoard::EMPTY, from, self.hop != Hop::Never);
        for _ in 0..self.range {
            let Some(next) = step(at, self.step) else { break };
            if self.is_lame && way(self.step).filter_map(|part| step(at, part)).any(blocks) {
                break;
            }
            at = next;
            if must_hop {
                must_hop = !blocks(at);
                continue;
            }
            squares |= at.bitboard();
            if self.hop == Hop::AndLand || blocks(at) {
                break;
            }
        }
        squares
    }
}

/// What a lame leap passes: it goes straight at first, and then diagonally.
fn way((files, ranks): Step) -> impl Iterator<Item = Step> {
    let length = files.abs().max(ranks.abs());
    let with_left = move |whole: i8, left: i8| whole.signum() * (whole.abs() - left).max(0);
    (1..length).map(move |left| (with_left(files, left), with_left(ranks, left)))
}

impl Movement {
    /// By the keys. `declared` is the `moves` of a new kind.
    pub fn of(side: &SideRules, piece: Piece, declared: &str) -> Self {
        Self::read(match piece {
            Piece::Pawn => return Self::of_pawn(&side.pawn),
            Piece::Knight => &side.pieces.knight,
            Piece::Bishop => &side.pieces.bishop,
            Piece::Rook => &side.pieces.rook,
            Piece::Queen => &side.pieces.queen,
            Piece::King => &side.pieces.king,
            _ if declared == "none" => return Self { moves: Vec::new(), captures: Vec::new() },
            _ => declared,
        })
    }

    /// The moves of a valid string.
    pub fn read(text: &str) -> Self {
        betza::movement(text, Size::LARGEST).unwrap_or_else(|| panic!("the reference model refuses {text:?}"))
    }

    /// How a kind moves in chess, if that has it.
    pub fn in_chess(piece: Piece) -> Option<&'static Self> {
        static CHESS: LazyLock<Vec<Movement>> = LazyLock::new(|| {
            let pieces = &Piece::ALL[..=Piece::King as usize];
            pieces.iter().map(|&piece| Movement::of(&SideRules::default(), piece, "")).collect()
        });
        CHESS.get(piece as usize)
    }

    /// Its first moves, and the others.
    pub fn split_off_first_moves(self) -> (Self, Self) {
        let [moves, captures] =
            [self.moves, self.captures].map(|rays| rays.into_iter().partition(|ray| ray.is_first_move));
        (Self { moves: moves.0, captures: captures.0 }, Self { moves: moves.1, captures: captures.1 })
    }

    pub fn is_empty(&self) -> bool {
        self.moves.is_empty() && self.captures.is_empty()
    }

    /// Whether it goes to the left as it does to the right.
    pub fn is_symmetric(&self) -> bool {
        let has_twin = |rays: &[Ray], ray: &Ray| rays.contains(&Ray { step: (-ray.step.0, ray.step.1), ..*ray });
        [&self.moves, &self.captures].into_iter().all(|rays| rays.iter().all(|ray| has_twin(rays, ray)))
    }

    /// The squares of the grid on all its rays, each up to and including the one that `blocks` it.
    pub fn reach(&self, action: Action, color: Color, from: Square, blocks: impl Fn(Square) -> bool) -> BitBoard {
        self.rays(action).iter().fold(BitBoard::EMPTY, |all, ray| all | ray.reach(color, from, &blocks))
    }

    /// The squares that it would get to on an empty board, if it did not have to hop.
    pub fn greatest_reach(&self, color: Color, from: Square) -> BitBoard {
        let reach = |ray: &Ray| Ray { hop: Hop::Never, ..*ray }.reach(color, from, &|_| false);
        self.moves.iter().chain(&self.captures).fold(BitBoard::EMPTY, |all, ray| all | reach(ray))
    }

    /// Whether `to` is in its [`reach`](Self::reach).
    pub fn reaches(
        &self,
        action: Action,
        color: Color,
        (from, to): (Square, Square),
        blocks: impl Fn(Square) -> bool,
    ) -> bool {
        let (files, ranks) = offset(from, to, color);
        let mut parallel = self.rays(action).iter().filter(|ray| ray.step.0 * ranks == ray.step.1 * files);
        parallel.any(|ray| ray.reach(color, from, &blocks).has(to))
    }

    /// Whether the two have the same moves wherever the pieces stand, however they were written.
    pub fn is_like(&self, other: &Self, size: Size) -> bool {
        let are_alike = |action| routes(self.rays(action), size) == routes(other.rays(action), size);
        self == other || are_alike(Action::Move) && are_alike(Action::Capture)
    }

    /// A pawn's single steps and captures, wherever it stands.
    fn of_pawn(rule: &Pawn) -> Self {
        let ray = |&step| Ray { step, range: 1, hop: Hop::Never, is_lame: false, is_first_move: false };
        let rays = |directions: &[Direction]| {
            directions.iter().flat_map(|&direction| pawn_steps(direction)).map(ray).collect()
        };
        let mut steps = rule.steps.clone();
        steps.extend(rule.sideways.then_some(Direction::Sideways));
        steps.extend(rule.backward.then_some(Direction::Backward));
        Self { moves: rays(&steps), captures: rays(&rule.captures) }
    }

    fn rays(&self, action: Action) -> &[Ray] {
        match action {
            Action::Move => &self.moves,
            Action::Capture => &self.captures,
        }
    }
}

fn pawn_steps(direction: Direction) -> &'static [Step] {
    match direction {
        Direction::Forward => &[(0, 1)],
        Direction::ForwardDiagonal => &[(-1, 1), (1, 1)],
        Direction::Sideways => &[(-1, 0), (1, 0)],
        Direction::Backward => &[(0, -1)],
        Direction::BackwardDiagonal => &[(-1, -1), (1, -1)],
        _ => panic!("the reference model does not know the direction {direction:?}"),
    }
}

/// Each end that fits on the board, with its hop and the squares that matter on the way. A route is left out if
/// another needs no hop and fewer of them.
fn routes(rays: &[Ray], size: Size) -> BTreeSet<(Step, Hop, BTreeSet<Step>)> {
    let mut routes: BTreeSet<(Step, Hop, BTreeSet<Step>)> = BTreeSet::new();
    for &Ray { step: step @ (files, ranks), range, hop, is_lame, .. } in rays {
        let after = |count: i8| (count * files, count * ranks);
        let passed = |count: i8| {
            way(step).filter(move |_| is_lame).map(move |part| (count * files + part.0, count * ranks + part.1))
        };
        let fits = |count: &i8| count * files.abs() < size.files as i8 && count * ranks.abs() < size.ranks as i8;
        let route = |count| (after(count), hop, (1..count).map(after).chain((0..count).flat_map(passed)).collect());
        routes.extend((1 + i8::from(hop != Hop::Never)..=range).filter(fits).map(route));
    }
    let is_needed = |(end, hop, squares): &&(Step, Hop, BTreeSet<Step>)| {
        let is_freer = |fewer: &BTreeSet<Step>| match hop {
            Hop::Never => fewer != squares && fewer.is_subset(squares),
            _ => fewer.is_empty(),
        };
        !routes
            .iter()
            .any(|(other_end, other_hop, fewer)| (other_end, *other_hop) == (end, Hop::Never) && is_freer(fewer))
    };
    routes.iter().filter(is_needed).cloned().collect()
}
