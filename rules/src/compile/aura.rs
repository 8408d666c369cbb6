//! The shape of a clause that acts on the enemies around each moved piece.

use super::layout::bitboards::{Board, Move};
use super::layout::{BitBoard, Color, get_king_moves};
use super::movement::Movement;
use super::program::{Effect, Men, Program, Reaction, Role, Squares};

/// `after any move: convert ENEMIES attacked by the mover`, or with `remove`, or with `next to`.
#[derive(Clone, Debug)]
pub(crate) struct Aura {
    enemies: Men,
    pub converts: bool,
    /// Otherwise it reaches the squares next to the mover.
    follows_attacks: bool,
}

impl Aura {
    /// If it is all that the moves of `color` set off, and no clause changes what that side attacks.
    pub fn recognise(program: &Program, color: Color) -> Option<Self> {
        let [Reaction { trigger, proviso, effects, .. }] = &program.reactions[..] else { return None };
        let [effect @ (Effect::Convert(Squares::All(parts)) | Effect::Remove(Squares::All(parts)))] = &effects[..]
        else {
            return None;
        };
        let [Squares::Men(enemies), reach @ (Squares::AttackedBy(mover) | Squares::NextTo(mover))] = &parts[..] else {
            return None;
        };
        let fits = **mover == Squares::Role(Role::Mover)
            && !enemies.has_color(color)
            && trigger.fits_any_move(color)
            && proviso.is_true()
            && program.powers.is_empty()
            && program.choices.is_empty();
        let (converts, follows_attacks) =
            (matches!(effect, Effect::Convert(_)), matches!(reach, Squares::AttackedBy(_)));
        fits.then_some(Self { enemies: *enemies, converts, follows_attacks })
    }

    /// Gives, for a move on `board` that neither castles nor takes en passant, the enemies that it acts on.
    #[inline(always)]
    pub fn on<'a>(&'a self, board: &Board, movement: &'a Movement) -> impl Fn(Move) -> BitBoard + use<'a> {
        let (enemies, occupied) = (self.enemies.on(board), board.occupied());
        move |mv| {
            let (piece, blockers) = (mv.promotion().unwrap_or(mv.piece()), occupied - mv.from().bitboard());
            let reach =
                if self.follows_attacks { movement.attacks(piece, mv.to(), blockers) } else { get_king_moves(mv.to()) };
            reach & enemies
        }
    }
}
