//! The endings that a designer asks about first, beside those of chess.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use rulesmith_rules::general::Piece;
use rulesmith_rules::keys::Role;
use rulesmith_rules::{Color, RuleSet, Rules};

use crate::answers::{Ending, Endings, InChess};
use crate::material::Material;
use crate::refusal::Refusal;
use crate::solver::Solver;
use crate::symmetry;

/// A budget for [`three_pieces`] that is enough for most games. Chess needs less than a tenth of it.
pub const REPORT_BUDGET: u64 = 4_000_000;
/// For all the endings of three pieces in an overview, and again for each of four.
const OVERVIEW_BUDGETS: [u64; 2] = [40_000_000, 10_000_000];

/// The basic endings of chess with four pieces and no pawn, as each side's pieces beside its king.
const FOUR_PIECES: [[&[Piece]; 2]; 6] = [
    [&[Piece::Bishop, Piece::Bishop], &[]],
    [&[Piece::Bishop, Piece::Knight], &[]],
    [&[Piece::Knight, Piece::Knight], &[]],
    [&[Piece::Queen], &[Piece::Rook]],
    [&[Piece::Rook], &[Piece::Bishop]],
    [&[Piece::Rook], &[Piece::Knight]],
];

/// Each kind of piece with its king against a lone king, beside the same ending in chess.
///
/// It visits at most `budget` positions under `rules`, and leaves out the endings that would take more. So the answer
/// depends on its arguments alone. Chess's endings are solved once in a process, outside the budget.
pub fn three_pieces(rules: &Rules, budget: u64) -> Endings {
    let (mut solver, chess) = (Solver::new(rules).with_budget(budget), Rules::chess());
    let mut endings = Endings::new(solver.assumptions());
    solver.add_single_pieces(&mut Solver::new(&chess), &mut endings);
    endings
}

impl Solver<'_> {
    /// What [`three_pieces`] gives, and the basic endings of chess that have four pieces. It sets its own budgets. If the
    /// watcher stops it, the rest are left out.
    pub fn overview(&mut self) -> Endings {
        let (chess, budget) = (Rules::chess(), self.budget);
        let mut chess = Solver::new(&chess).watched_by(self.watcher);
        let mut endings = Endings::new(self.assumptions());
        self.budget = OVERVIEW_BUDGETS[0];
        self.add_single_pieces(&mut chess, &mut endings);
        let kinds = self.facts.rules.general().kinds();
        for sides in FOUR_PIECES.into_iter().filter(|sides| sides.concat().iter().all(|piece| kinds.contains(piece))) {
            for first in Color::ALL {
                self.budget = OVERVIEW_BUDGETS[1];
                self.add(sides, first, &mut chess, &mut endings);
            }
        }
        self.budget = budget;
        endings
    }

    /// New kinds come first, so that a small budget goes to them, and the pawn last, since it needs the others.
    fn add_single_pieces(&mut self, chess: &mut Solver<'_>, endings: &mut Endings) {
        for first in Color::ALL {
            for piece in self.facts.rules.general().kinds().into_iter().rev() {
                self.add([&[piece], &[]], first, chess, endings);
            }
        }
    }

    /// Adds the ending of these pieces beside the kings. Black's is added only if it may not be the same as White's.
    fn add(&mut self, sides: [&[Piece]; 2], first: Color, chess: &mut Solver<'_>, all: &mut Endings) {
        let Some(material) = self.with_kings(sides, first) else { return };
        let (name, is_blacks) = (material.to_string(), first == Color::Black);
        let solved = match material.class(&self.facts, first) {
            Ok(class) if is_blacks && symmetry::colours_are_alike(&self.facts, &class) => return,
            _ => self.solve(&material, first).and_then(|ending| self.beside_chess(ending, &material, chess)),
        };
        let is_as_whites = match &solved {
            Ok(ending) => all.endings.iter().any(|own| own.material == name && own.figures() == ending.figures()),
            Err(refusal) => all.left_out.iter().any(|own| own.material == name && own.why == refusal.to_string()),
        };
        if !is_as_whites {
            all.add(&name, first, solved);
        }
    }

    /// `None` if one of the pieces is itself its side's king.
    fn with_kings(&self, sides: [&[Piece]; 2], first: Color) -> Option<Material> {
        let rules = self.facts.rules;
        let with_king = |pieces: &[Piece], color| {
            let (king, has_king) = (rules.general().king(color), rules.set().side(color).king.role != Role::Absent);
            (!pieces.contains(&king)).then(|| Vec::from_iter(pieces.iter().copied().chain(has_king.then_some(king))))
        };
        Some(Material::new(rules, [&with_king(sides[0], first)?, &with_king(sides[1], !first)?]))
    }

    fn beside_chess(&self, ending: Ending, material: &Material, chess: &mut Solver<'_>) -> Result<Ending, Refusal> {
        static SOLVED: Mutex<BTreeMap<String, InChess>> = Mutex::new(BTreeMap::new());
        let solved = || SOLVED.lock().unwrap_or_else(PoisonError::into_inner);

        let Some(material) = material.in_chess(chess.facts.rules) else { return Ok(ending) };
        let known = solved().get(&material.to_string()).copied();
        let figures = match known {
            Some(figures) => figures,
            None if self.facts.set().same_rules(&RuleSet::default()) => ending.figures(),
            None => chess.solve(&material, Color::White)?.figures(),
        };
        solved().insert(material.to_string(), figures);
        Ok(Ending { chess: Some(figures), ..ending })
    }
}
