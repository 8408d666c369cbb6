//! Which of a side's `after …: EFFECTS` a question needs to look at. A `for each` makes many, of which few fit one move.

use std::sync::Arc;

use super::Shortcuts;
use super::layout::Piece;
use super::program::{Effect, Label, Men, Reaction, Role, Squares, Trigger};

#[derive(Clone, Debug, Default)]
pub(crate) struct Shortlists {
    /// The places of those that a capture of each kind may set off, and last of those that a move without a victim may.
    by_victim: [Vec<usize>; Piece::NUM + 1],
    /// Likewise, whether one of those may change the board.
    write_board: [bool; Piece::NUM + 1],
    /// At least the moves whose effects may change whether a king is safe.
    pub hazards: Vec<(Arc<Label>, Trigger)>,
}

impl Shortlists {
    /// `masks_decide` says that nothing but pins and checks decides whether a move without effects is legal.
    pub fn new(reactions: &[Reaction], king: Piece, masks_decide: bool, shortcuts: Shortcuts) -> Self {
        let may_fit = |Reaction { trigger: Trigger { pattern, .. }, .. }: &Reaction, victim: Option<Piece>| {
            shortcuts == Shortcuts::Off
                || victim.map_or(!pattern.needs_victim, |piece| pattern.victims.bounds(Men::ALL, &[]).kinds.has(piece))
        };
        let by_victim: [Vec<usize>; _] = std::array::from_fn(|index| {
            (0..reactions.len()).filter(|&place| may_fit(&reactions[place], Piece::try_index(index))).collect()
        });
        let mut hazards: Vec<(Arc<Label>, Trigger)> = Vec::new();
        for reaction in reactions.iter().filter(|reaction| reaction.writes.board) {
            let is_merged = |(label, last): &mut (Arc<Label>, Trigger)| {
                label.depth == reaction.label.depth && take_in_victims(last, &reaction.trigger)
            };
            if !(masks_decide && only_turns_mover(reaction, king) || hazards.last_mut().is_some_and(is_merged)) {
                hazards.push((Arc::clone(&reaction.label), reaction.trigger.clone()));
            }
        }
        let write_board = by_victim.each_ref().map(|places| places.iter().any(|&place| reactions[place].writes.board));
        Self { by_victim, write_board, hazards }
    }

    /// The places of the clauses that a move with this victim may set off.
    #[inline(always)]
    pub fn after(&self, victim: Option<Piece>) -> &[usize] {
        &self.by_victim[victim.map_or(Piece::NUM, |piece| piece as usize)]
    }

    /// Whether one of those may change the board.
    #[inline(always)]
    pub fn may_write_board(&self, victim: Option<Piece>) -> bool {
        self.write_board[victim.map_or(Piece::NUM, |piece| piece as usize)]
    }
}

/// Whether it does no more than to change the kind of a mover that is no king, and does not become one.
fn only_turns_mover(reaction: &Reaction, king: Piece) -> bool {
    let turns_mover = |effect| matches!(effect, &Effect::Turn(Squares::Role(Role::Mover), kind) if kind != king);
    let pattern = &reaction.trigger.pattern;
    reaction.effects.iter().all(turns_mover)
        && pattern.needs_victim
        && !pattern.movers.bounds(Men::ALL, &[]).kinds.has(king)
}

/// Widens `all` to take in `more`, if the two differ in nothing but their victims.
fn take_in_victims(all: &mut Trigger, more: &Trigger) -> bool {
    let mut alike = more.clone();
    alike.pattern.victims = all.pattern.victims.clone();
    let is_alike = alike == *all;
    if is_alike {
        all.pattern.victims = Squares::any([alike.pattern.victims, more.pattern.victims.clone()]);
    }
    is_alike
}
