//! Betza letters, spelled out as steps.

use std::sync::LazyLock;

use rulesmith_rules::Piece;
use rulesmith_rules::keys::SideRules;

/// A change of file and of rank.
pub(super) type Step = (i8, i8);

/// How one kind of piece moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Movement {
    /// Steps that are made once, over anything.
    pub(super) leaps: Vec<Step>,
    /// Steps that are repeated until something blocks them.
    pub(super) slides: Vec<Step>,
}

impl Movement {
    /// How a kind of piece moves in chess.
    pub(super) fn in_chess(piece: Piece) -> &'static Self {
        static CHESS: LazyLock<Movements> = LazyLock::new(|| Movements::of(&SideRules::default()));
        CHESS.get(piece)
    }

    /// Two strings that give the same moves give equal movements.
    fn of(letters: &str) -> Self {
        let mut movement = Self::default();
        for letter in letters.replace('K', "WF").replace('Q', "RB").chars() {
            match letter {
                'W' => movement.leaps.extend(reflections(1, 0)),
                'F' => movement.leaps.extend(reflections(1, 1)),
                'D' => movement.leaps.extend(reflections(2, 0)),
                'N' => movement.leaps.extend(reflections(2, 1)),
                'A' => movement.leaps.extend(reflections(2, 2)),
                'H' => movement.leaps.extend(reflections(3, 0)),
                'C' => movement.leaps.extend(reflections(3, 1)),
                'Z' => movement.leaps.extend(reflections(3, 2)),
                'G' => movement.leaps.extend(reflections(3, 3)),
                'R' => movement.slides.extend(reflections(1, 0)),
                'B' => movement.slides.extend(reflections(1, 1)),
                _ => panic!("the reference model does not know the Betza letter {letter}"),
            }
        }
        movement.leaps.retain(|leap| !movement.slides.contains(leap));
        for steps in [&mut movement.leaps, &mut movement.slides] {
            steps.sort_unstable();
            steps.dedup();
        }
        movement
    }
}

/// A step in all its directions, some of them twice.
fn reflections(a: i8, b: i8) -> [Step; 8] {
    [(a, b), (-a, b), (a, -b), (-a, -b), (b, a), (-b, a), (b, -a), (-b, -a)]
}

/// The movement of each kind of piece of one side. The pawn's is empty, since it has rules of its own.
#[derive(Clone, Debug)]
pub(super) struct Movements([Movement; Piece::NUM]);

impl Movements {
    pub(super) fn of(side: &SideRules) -> Self {
        Self(Piece::ALL.map(|piece| {
            Movement::of(match piece {
                Piece::Pawn => "",
                Piece::Knight => &side.pieces.knight,
                Piece::Bishop => &side.pieces.bishop,
                Piece::Rook => &side.pieces.rook,
                Piece::Queen => &side.pieces.queen,
                Piece::King => "K",
            })
        }))
    }

    pub(super) fn get(&self, piece: Piece) -> &Movement {
        &self.0[piece as usize]
    }
}
