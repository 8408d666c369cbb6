//! One colour's rules, compiled.

use super::Shortcuts;
use super::aura::Aura;
use super::formation::Fusion;
use super::goal::KingGoal;
use super::hand::HandRules;
use super::kinds::{SideKinds, piece_named, royal_while_last};
use super::layout::bitboards::{CastlingSquares, KindSet, Kinds, Landings, Shape, all_if};
use super::layout::{BitBoard, BySquare, Color, File, Piece, WIDE};
use super::movement::Movement;
use super::pawns::PawnMoves;
use super::power_shape::{PowerShape, barred_attacks};
use super::program::{Ability, Depth, Ending, Occasion, Power, Program, Reaction};
use super::promotion::Promotions;
use super::shapes::{Passing, Removals};
use super::shortlists::Shortlists;
use crate::spec::RuleSet;

#[derive(Clone, Debug)]
pub(crate) struct Side {
    pub movement: Movement,
    pub pawn: PawnMoves,
    pub kinds: SideKinds,
    pub promotion: Promotions,
    pub castling: CastlingSquares,
    pub hand: HandRules,
    pub goal: KingGoal,
    /// Whether its king is.
    pub is_royal: bool,
    /// With fewer kings than this, the side has lost.
    pub fewest_kings: u32,

    /// All of its clauses but the one in `passing`.
    pub program: Program,
    pub passing: Passing,
    pub removals: Removals,
    /// The shape of its first choice, if that has one.
    pub fusion: Option<Fusion>,
    /// Whether `removals` and `fusion` say all that its effects do.
    pub effects_are_shapes: bool,
    /// The shape of its one reaction, if that has one. Castling and en passant still run the clause.
    pub aura: Option<Aura>,
    pub shortlists: Shortlists,

    /// The kinds that a `can` or a `cannot` may hold for, each with all squares.
    pub kinds_with_powers: Kinds,
    /// Those of them that a `can` may hold for.
    pub kinds_with_gains: Kinds,
    /// For each kind whose square alone decides what they take from its attacks: those squares, by its own.
    pub barred_attacks: [Option<BySquare<BitBoard>>; Piece::NUM],
    pub attacks: Attacks,
    /// For each kind, where a move that changes no material may win by a king's goal or a sentence.
    pub winning_squares: Landings,
    /// Whether its effects may take an enemy king away, or bring its own to the goal.
    pub effects_may_win: bool,
}

/// How to find what a side attacks, and which of that is check.
#[derive(Clone, Debug)]
pub(crate) struct Attacks {
    /// Whether the keys and `passing` say what is attacked, with no other clause and no wall.
    pub are_by_tables: bool,
    /// Whether the effects of taking a royal enemy may change whether the side has its own.
    pub may_cost_king: bool,
    /// Whether a clause other than `passing` lets a piece through.
    pub may_pass_anything: bool,
    /// At least all attacks that a piece of each kind can ever have.
    pub widest: Box<Movement>,
    pub masks: Masks,
}

/// What the pins and checks of the `widest` attacks say about a move that has no effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Masks {
    /// It is safe if they allow it, and otherwise not.
    Decide,
    /// It is safe if they allow it, and otherwise must be tried.
    Permit,
    /// Nothing.
    Unusable,
}

impl Side {
    pub(super) fn new(set: &RuleSet, color: Color, shape: &Shape, mut program: Program, shortcuts: Shortcuts) -> Self {
        let (keys, mut passing, mut removals) = (set.side(color), Passing::default(), Removals::default());
        let mut effects_are_shapes = program.reactions.is_empty();
        let is_board_plain = set.marks.is_empty() && shape.holes.is_empty() && !set.has_hands();
        let aura = Aura::recognise(&program, color).filter(|_| is_board_plain && shortcuts == Shortcuts::On);
        if shortcuts == Shortcuts::On {
            program.powers.iter_mut().for_each(|power| power.shape = PowerShape::recognise(power));
            if let Some(first) = program.powers.first().and_then(|power| Passing::recognise(power, color)) {
                passing = first;
                program.powers.remove(0);
            }
            let unshaped = program.reactions.iter().filter(|reaction| removals.recognise(reaction).is_none());
            effects_are_shapes = unshaped.count() == 0;
            for choice in program.choices.iter_mut().filter(|choice| choice.occasion == Occasion::AfterMove) {
                choice.fusion = Fusion::recognise(choice, set);
            }
        }
        let fusion = program.choices.first().and_then(|choice| choice.fusion.clone());
        effects_are_shapes &= program.choices.len() == usize::from(fusion.is_some()) && program.repeats.is_empty();

        let kinds = SideKinds::new(set, color);
        let always_promote =
            keys.promotion.zone.is_none() && !keys.promotion.optional && !keys.pawn.promotion_kinds().is_empty();
        let pawns_may_stay = set.has_sentences() || !always_promote || set.kinds(color)[Piece::Pawn as usize].stranded;
        let movement = Movement::new(keys, &kinds, color, *shape, pawns_may_stay);
        let has_walls = set.marks.iter().any(|mark| mark.blocks) || !shape.holes.is_empty();
        let enemy_royals = royal_while_last(set, !color).chain([piece_named(set, set.king_of(!color))]).collect();
        let holders = |wanted: fn(&&Power) -> bool| {
            let kinds = program.powers.iter().filter(wanted).map(|power| power.kinds);
            kinds.fold(Kinds::default(), |all, more| all.combined(more, |all, more| all | all_if(!more.is_empty())))
        };
        let goal = KingGoal::new(set, color, kinds.king, &movement);
        Self {
            pawn: PawnMoves::new(set, color, shape, kinds.zones.squares(Piece::Pawn)),
            promotion: Promotions::new(set, color, shape, &kinds, &movement),
            castling: castling_squares(set, color, shape),
            hand: HandRules::new(set, color, shape, &kinds, &movement),
            is_royal: keys.king.is_royal(),
            fewest_kings: keys.king.fewest(set.squares_at_start(color, set.king_of(color)).len()),
            kinds_with_powers: holders(|_| true),
            kinds_with_gains: holders(|power| !matches!(power.ability, Ability::Bar(..))),
            barred_attacks: Piece::ALL.map(|piece| barred_attacks(&program.powers, piece)),
            attacks: Attacks::new(
                &movement,
                &program,
                (!color, enemy_royals),
                Obstacles { has_walls, may_pass_own: passing.label.is_some() },
                shortcuts,
            ),
            winning_squares: Landings::default(),
            effects_may_win: false,
            kinds,
            goal,
            movement,
            program,
            passing,
            removals,
            fusion,
            effects_are_shapes,
            aura,
            shortlists: Shortlists::default(),
        }
    }

    /// The kind that `[king]` is about.
    #[inline(always)]
    pub fn king(&self) -> Piece {
        if WIDE { self.kinds.king } else { Piece::King }
    }

    /// Whether it has pieces that are royal while they are the last of their kind.
    #[inline(always)]
    pub fn has_last_royals(&self) -> bool {
        WIDE && !self.kinds.royal_while_last.is_empty()
    }

    /// Whether it can ever be in check.
    #[inline(always)]
    pub fn can_be_checked(&self) -> bool {
        self.is_royal || self.has_last_royals()
    }

    /// Whether a kind is the pawn, or counts as one.
    #[inline(always)]
    pub fn is_pawn(&self, piece: Piece) -> bool {
        piece == Piece::Pawn || WIDE && self.kinds.like_pawns.has(piece)
    }

    /// Fills in what depends on the `enemy`.
    pub(super) fn meet(&mut self, enemy: &Self, color: Color, shortcuts: Shortcuts) {
        let (can_be_checked, king) = (self.can_be_checked(), self.king());
        let program = &mut self.program;
        let masks_decide = enemy.attacks.masks == Masks::Decide && program.bans.is_empty();
        self.shortlists = Shortlists::new(&program.reactions, king, masks_decide, shortcuts);
        self.effects_may_win = effects_may_win(program, &self.shortlists, &self.goal);
        let turn_passes = program.extra_moves.is_empty();
        let moves_one_piece = !program.reactions.iter().any(|reaction| reaction.writes.board);
        let wins = program.verdicts.iter().filter(|clause| clause.ending == Ending::Win);
        for clause in wins.chain(enemy.program.verdicts.iter().filter(|clause| clause.ending == Ending::Lose)) {
            let causes = clause.quiet_causes(color, turn_passes, moves_one_piece, self.hand.drops());
            Piece::ALL.into_iter().for_each(|piece| self.winning_squares.add(piece, causes.squares(piece)));
        }
        self.winning_squares.add(king, self.goal.squares);

        let bans_read_result = program.bans.iter().any(|ban| !ban.leaving.is_true());
        let checks_read_only_board = !can_be_checked || enemy.attacks.are_by_tables && !enemy.attacks.may_cost_king;
        for choice in &mut program.choices {
            let keeps_kings_safe = !can_be_checked && !enemy.is_royal || !choice.writes.board && checks_read_only_board;
            choice.is_harmless = choice.terms.leaving.is_true() && !bans_read_result && keeps_kings_safe;
        }
    }

    pub(super) fn changes_exchanges(&self) -> bool {
        let program = &self.program;
        !self.attacks.are_by_tables
            || !program.extra_moves.is_empty()
            || program.bans.iter().any(|ban| ban.label.depth >= Depth::CanPlay)
            || !self.effects_are_shapes && program.reactions.iter().any(|reaction| reaction.writes.board)
    }

    /// The squares from which a piece of this kind could ever attack `square`, or more.
    #[inline]
    pub fn widest_origins(&self, piece: Piece, square: super::layout::Square, blockers: BitBoard) -> BitBoard {
        if piece == Piece::Pawn && self.kinds_with_powers.has(piece) {
            return BitBoard::FULL;
        }
        self.attacks.widest.origins(piece, square, blockers)
    }
}

fn castling_squares(set: &RuleSet, color: Color, shape: &Shape) -> CastlingSquares {
    let keys = &set.side(color).castling;
    let files = keys.king_files(shape.size).filter(|_| set.side(color).may_castle());
    let partners = keys.partners.iter().filter(|_| files.is_some()).map(|&name| piece_named(set, name));
    CastlingSquares {
        partners: Kinds::new(&Vec::from_iter(partners)),
        rank: shape.rank(keys.rank as usize - 1, color),
        king_files: files.map_or([File::C, File::G], |files| files.map(|file| File::index(file.into()))),
    }
}

fn effects_may_win(program: &Program, shortlists: &Shortlists, goal: &KingGoal) -> bool {
    [None].into_iter().chain(Piece::ALL.map(Some)).any(|victim| {
        let reactions = shortlists.after(victim).iter().map(|&place| program.reactions[place].writes);
        let all = reactions.chain(program.choices.iter().map(|choice| choice.writes));
        let writers = Vec::from_iter(all.filter(|writes| writes.board));
        // One clause may change the pieces that the names of the next stand for.
        let may_mislead = writers.len() > 1 && writers.iter().any(|writes| writes.material);
        !writers.is_empty() && !goal.squares.is_empty()
            || may_mislead
            || writers.iter().any(|writes| writes.ends_enemy_king)
    })
}

/// What else than the pieces decides how far a side's attacks go.
struct Obstacles {
    has_walls: bool,
    /// Whether it has a clause of the shape [`Passing`].
    may_pass_own: bool,
}

impl Attacks {
    fn new(
        movement: &Movement,
        program: &Program,
        (enemy, enemy_royals): (Color, KindSet),
        obstacles: Obstacles,
        shortcuts: Shortcuts,
    ) -> Self {
        let Obstacles { has_walls, may_pass_own } = obstacles;
        let changes_attacks = |power: &&Power| match power.ability {
            _ if power.label.depth < Depth::Attack => false,
            Ability::Gain { verb, .. } | Ability::Bar(verb, _) => verb.captures(),
            Ability::Pass(_) => true,
        };
        let powers = || program.powers.iter().filter(changes_attacks);
        let mut widest = Box::new(movement.clone());
        for power in powers() {
            if let Ability::Gain { attacks, .. } = &power.ability {
                let holders = Piece::ALL.into_iter().filter(|&piece| power.kinds.has(piece));
                holders.for_each(|piece| widest.add_attacks(piece, &attacks.leaping_from(power.kinds.squares(piece))));
            }
        }
        let costs_king = |reaction: &Reaction| {
            reaction.label.depth == Depth::Attack
                && reaction.writes.own_king
                && enemy_royals.iter().any(|royal| reaction.trigger.pattern.may_capture(enemy, royal))
        };
        let (are_by_tables, may_cost_king) =
            (powers().next().is_none() && !has_walls, program.reactions.iter().any(costs_king));
        let may_pass_anything = powers().any(|power| matches!(power.ability, Ability::Pass(_)));
        let hops_over_more = !widest.hoppers().is_empty() && (has_walls || may_pass_own);
        let masks = if shortcuts == Shortcuts::Off || may_pass_anything || hops_over_more {
            Masks::Unusable
        } else if are_by_tables && !may_cost_king {
            Masks::Decide
        } else {
            Masks::Permit
        };
        Self { are_by_tables, may_cost_king, may_pass_anything, widest, masks }
    }
}
