//! A rule set, compiled to tables and a program of clauses for each side.

mod advice;
mod analysis;
mod assemble;
mod aura;
mod dead_material;
mod fold;
pub(crate) mod formation;
mod gait;
mod goal;
mod hand;
pub(crate) mod kinds;
mod lower;
mod masks;
mod memory;
pub(crate) mod movement;
mod pawns;
mod power_shape;
pub(crate) mod program;
mod promotion;
mod ride;
pub(crate) mod shapes;
mod shortlists;
mod side;
pub(crate) mod sightline;
mod ways;

use self::dead_material::DeadMaterial;
use self::kinds::Spelling;
use self::layout::bitboards::{Board, Kinds, MAX_CHOICES, MAX_CHOSEN, Move, Shape, all_if};
use self::layout::{BitBoard, BySquare, Color, Piece, Square, WIDE, by_square};
pub(crate) use self::lower::{Lowering, slot};
pub(crate) use self::memory::Memory;
use self::memory::MemoryUse;
pub(crate) use self::side::{Masks, Side};
use super::layout;
use crate::spec::keys::notation::Notation;
use crate::spec::keys::scoring::{Award, WinsDraws};
use crate::spec::keys::start::Start;
use crate::spec::{Advice, Fault, RuleSet, SideRules, Tag, Tags};

/// [`Rules`](crate::Rules) in this layout.
#[derive(Clone, Debug)]
pub struct Rules {
    set: RuleSet,
    sides: [Side; Color::NUM],
    pub(crate) shape: Shape,
    pub(crate) spelling: Spelling,
    pub(crate) has_hands: bool,
    tags: Tags,
    /// Those among them that come from no clause.
    pub(crate) tags_of_tables: Tags,
    /// The names of the tags beyond the built-in ones.
    tag_names: Vec<String>,
    advice: Advice,
    by_clauses: bool,
    interprets_effects: bool,
    /// Whether a position has counters, marks or unmoved pieces to keep.
    pub(crate) has_memory: bool,
    draws_decide: bool,
    has_features: bool,
    has_rarer_features: bool,
    has_orthodox_attacks: bool,
    pub(crate) has_sentences: bool,
    /// Whether sentences change more about an exchange than the shapes say.
    pub(crate) changes_exchanges: bool,
    pub(crate) shortcuts: Shortcuts,
    pub(crate) memory: MemoryUse,
    pub(crate) dead_material: DeadMaterial,
    /// For each square, where a piece of either colour would attack it from by the keys, under any blockers.
    pub(crate) sightlines: BySquare<Kinds>,
    /// The squares on which the king of either side wins.
    pub(crate) goals: BitBoard,
    /// The squares on which a capture of either side may have [removals](Side::removals).
    pub(crate) removal_squares: BitBoard,
}

/// Whether hand-written paths take the place of the clauses that they can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shortcuts {
    On,
    Off,
}

impl Rules {
    /// For a settled rule set that fits this layout. The check of the start needs a position, and so is not made.
    pub(crate) fn compile(set: RuleSet, has_shortcuts: bool) -> Result<Self, Fault> {
        let shortcuts = if has_shortcuts { Shortcuts::On } else { Shortcuts::Off };
        let shape = Shape::new(set.board.size(), set.board.squares());
        let mut tag_names = Vec::from_iter(set.sentence_names().into_iter().map(String::from));
        tag_names.retain(|name| Tag::parse(name).is_none());
        let labels = assemble::labels(&set, |name| tag_for(name, &mut tag_names));
        if let Some(label) =
            labels.iter().find(|label| label.written_choice().is_some_and(|choice| choice.names.len() > MAX_CHOSEN))
        {
            let cause = format!(
                "has `{}`, and with other kinds, hands or another board a choice may have at most {MAX_CHOSEN} names",
                label.name
            );
            return Err(Fault::new("rule", cause));
        }
        let programs = assemble::programs(&set, &labels);
        let too_many = format!("has more than {MAX_CHOICES} choices for one side, with the copies of each `for each`");
        Fault::unless(programs.iter().all(|program| program.choices.len() <= MAX_CHOICES), "rule", &too_many)?;

        let [white, black] = programs;
        let mut sides = [(Color::White, white), (Color::Black, black)]
            .map(|(color, own)| Side::new(&set, color, &shape, own, shortcuts));
        let [white, black] = &mut sides;
        white.meet(black, Color::White, shortcuts);
        black.meet(white, Color::Black, shortcuts);

        let memory = MemoryUse::new(&set, &labels, shape.holes);
        let has_memory = !set.counters.is_empty() || !set.marks.is_empty() || memory.start.is_some();
        let interprets_effects = has_memory || sides.iter().any(|side| !side.effects_are_shapes);
        let by_masks = shortcuts == Shortcuts::On && !interprets_effects && masks::suit(&set, &sides);
        let scores_draws =
            |side: &SideRules| side.scoring.wins_draws != WinsDraws::Never || side.scoring.bare_king.is_some();
        let has_rarer_features =
            set.sides.iter().zip(&sides).any(|(keys, side)| scores_draws(keys) || has_rarer_features(&set, keys, side));
        let has_shapes = |side: &Side| {
            side.fusion.is_some()
                || side.passing.label.is_some()
                || !(side.removals.squares | side.goal.squares).is_empty()
        };
        let attacks_as_in_chess =
            |side: &Side| side.movement.is_orthodox() && side.attacks.are_by_tables && side.passing.label.is_none();
        let tags_of_tables = tags_of_tables(&set);
        let tags_of_clauses = labels.iter().filter(|label| assemble::tags_moves(&label.written));
        let sightline = |piece, square| {
            sides.iter().fold(BitBoard::EMPTY, |all, side| all | side.movement.sightline(piece, square))
        };
        Ok(Self {
            tags: tags_of_tables | tags_of_clauses.filter_map(|label| label.tag).collect(),
            tags_of_tables,
            advice: advice::advice(&set, &sides),
            by_clauses: !by_masks,
            draws_decide: set.sides.iter().any(scores_draws),
            has_features: has_rarer_features || sides.iter().any(has_shapes),
            has_rarer_features,
            has_orthodox_attacks: sides.iter().all(attacks_as_in_chess),
            has_sentences: set.has_sentences(),
            changes_exchanges: (set.has_sentences() || !shape.holes.is_empty())
                && sides.iter().any(Side::changes_exchanges),
            sightlines: by_square(|square| Kinds(Piece::ALL.map(|piece| sightline(piece, square)))),
            spelling: Spelling::new(&set),
            has_hands: set.has_hands(),
            shape,
            dead_material: DeadMaterial::new(&set, &sides),
            goals: sides[0].goal.squares | sides[1].goal.squares,
            removal_squares: sides[0].removals.squares | sides[1].removals.squares,
            set,
            sides,
            tag_names,
            interprets_effects,
            has_memory,
            shortcuts,
            memory,
        })
    }

    /// The rule set that was compiled, with its lists in their standard order.
    #[inline]
    pub fn set(&self) -> &RuleSet {
        &self.set
    }

    /// Whether castling and its notation are those of Chess960.
    #[inline]
    pub fn is_chess960(&self) -> bool {
        matches!(self.set.start, Start::Chess960) || self.set.shuffle.enabled
    }

    /// Whether castling is written as the king's move to its partner, and a right as its partner's file.
    pub(crate) fn castles_as_in_chess960(&self) -> bool {
        self.is_chess960() || self.set.notation == Notation::Fairy960
    }

    /// Whether it matters which side completes a repetition.
    pub fn repetition_decides(&self) -> bool {
        self.set.sides.iter().any(|side| side.scoring.repetition != Award::Draw)
    }

    /// Whether it matters that a side has given check with every move of a repetition.
    pub fn perpetual_check_decides(&self) -> bool {
        self.set.sides.iter().any(|side| side.scoring.perpetual_check.is_some())
    }

    /// Whether a position can recur after a capture or a pawn's move, or in less than two turns of each side.
    #[inline]
    pub fn positions_recur_freely(&self) -> bool {
        self.has_sentences || self.has_hands || self.set.sides.iter().any(|side| side.pass.enabled)
    }

    /// Whether pieces can be in hand.
    #[inline(always)]
    pub fn has_hands(&self) -> bool {
        WIDE && self.has_hands
    }

    /// The pieces of the start, before any shuffle.
    pub fn start_diagram(&self) -> crate::board::Diagram {
        self.set.start_diagram()
    }

    /// The kinds that are in the game.
    pub fn kinds(&self) -> impl Iterator<Item = Piece> {
        Piece::ALL.into_iter().filter(|&piece| self.spelling.is_in_game(piece))
    }

    /// The kind of `color` that `[king]` is about.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Piece {
        self.side(color).king()
    }

    /// The squares of the board.
    #[inline(always)]
    pub fn squares(&self) -> BitBoard {
        self.shape.squares()
    }

    /// The squares on which a kind of `color` promotes, and what it may become on any of them.
    pub fn promotions(&self, color: Color, piece: Piece) -> (BitBoard, Vec<Piece>) {
        let promotion = &self.side(color).promotion;
        let mut results = Vec::from_iter(
            promotion.zone.into_iter().flat_map(|square| promotion.results(piece, square.file())).copied(),
        );
        results.sort_unstable();
        results.dedup();
        (promotion.zone, results)
    }

    /// Whether giving stalemate has an award of its own, and is not scored like any draw.
    pub fn stalemate_decides(&self) -> bool {
        self.set.sides.iter().any(|side| side.goal.stalemate != Award::Draw)
    }

    /// Whether a king of `color` can be captured, and so is material like any other piece.
    pub fn may_lose_king(&self, color: Color) -> bool {
        !self.set.side(color).king.is_royal()
    }

    /// How far what is known about playing chess holds under these rules.
    #[inline]
    pub fn advice(&self) -> Advice {
        self.advice
    }

    /// The tags that a move can carry under these rules.
    #[inline]
    pub fn tags(&self) -> Tags {
        self.tags
    }

    /// The name of one of these rules' tags, which unlike [`Tag::name`] is that of its sentence.
    pub fn tag_name(&self, tag: Tag) -> &str {
        tag.sentence_index().and_then(|index| self.tag_names.get(index)).map_or(tag.name(), String::as_str)
    }

    /// The [names](Self::tag_name) of some tags.
    pub fn tag_names(&self, tags: Tags) -> Vec<&str> {
        tags.iter().map(|tag| self.tag_name(tag)).collect()
    }

    /// The tag with this [name](Self::tag_name).
    pub fn tag_named(&self, name: &str) -> Option<Tag> {
        Tag::parse(name).or_else(|| self.tag_names.iter().position(|own| own == name).map(Tag::of_sentence))
    }

    /// A noun phrase for a move with this tag, which unlike [`Tag::description`] names its sentence.
    pub fn tag_description(&self, tag: Tag) -> String {
        let name = self.tag_name(tag);
        if self.set.sentence_names().contains(&name) || tag.sentence_index().is_some() {
            format!("a move that the rule `{name}` gives or changes")
        } else {
            tag.description().into()
        }
    }

    /// Whether moves may be many that differ only in a choice, so that a search should list their
    /// stems.
    #[inline]
    pub fn has_choices(&self) -> bool {
        self.interprets_effects && self.has_sentences && self.sides.iter().any(|side| !side.program.choices.is_empty())
    }

    /// The squares that a piece attacks by the keys from `square` when the `blockers` stop its slides.
    #[inline(always)]
    pub fn attacks(&self, color: Color, piece: Piece, square: Square, blockers: BitBoard) -> BitBoard {
        self.side(color).movement.attacks(piece, square, blockers)
    }

    /// Likewise the squares that it could move to were they empty, without a pawn's double steps.
    #[inline(always)]
    pub fn steps(&self, color: Color, piece: Piece, square: Square, blockers: BitBoard) -> BitBoard {
        self.side(color).movement.steps(piece, square, blockers)
    }

    /// Likewise the squares from which such a piece would attack `square`.
    #[inline(always)]
    pub fn origins(&self, color: Color, piece: Piece, square: Square, blockers: BitBoard) -> BitBoard {
        self.side(color).movement.origins(piece, square, blockers)
    }

    /// Whether moves come from the generator that runs clauses, and not from the one by masks.
    #[inline(always)]
    pub(crate) fn by_clauses(&self) -> bool {
        if !WIDE && self.by_clauses {
            // The code around each such test then keeps its registers for the masks.
            std::hint::cold_path();
        }
        self.by_clauses
    }

    /// Whether a move's effects are found by running its clauses, and not from their shapes.
    #[inline(always)]
    pub(crate) fn interprets_effects(&self) -> bool {
        if self.interprets_effects {
            std::hint::cold_path();
        }
        self.interprets_effects
    }

    /// The squares on which an ordinary move of `color` on `board` leaves pieces that go to a hand as pawns.
    #[inline]
    pub(crate) fn promoted_by(&self, board: &Board, color: Color, mv: Move) -> BitBoard {
        let was_promoted = |square| board.promoted().has(square);
        if mv.is_castling() {
            let (king_to, rook_to) = self.side(color).castling.landings(mv.from(), mv.to());
            return [(mv.from(), king_to), (mv.to(), rook_to)]
                .into_iter()
                .filter(|&(from, _)| was_promoted(from))
                .map(|(_, to)| to)
                .collect();
        }
        let is_new =
            |piece| mv.piece() == Piece::Pawn && self.tracks_promoted() && !self.spelling.letter(piece).has_plus;
        mv.to().bitboard() & all_if(was_promoted(mv.from()) || mv.promotion().is_some_and(is_new))
    }

    /// Whether a position must know which pieces were pawns.
    #[inline]
    pub(crate) fn tracks_promoted(&self) -> bool {
        self.spelling.is_in_game(Piece::Pawn) && self.sides.iter().any(|side| side.hand.reverts_pawns())
    }

    pub(crate) fn has_ending_effects(&self) -> bool {
        self.sides.iter().any(|side| !side.program.ending_effects.is_empty())
    }

    /// Whether a sentence can end the game.
    #[inline]
    pub(crate) fn has_ending_clauses(&self) -> bool {
        self.has_sentences
            && (self.has_ending_effects() || self.sides.iter().any(|side| !side.program.verdicts.is_empty()))
    }

    /// Whether every piece always attacks as in chess.
    #[inline(always)]
    pub fn has_orthodox_attacks(&self) -> bool {
        !WIDE && self.has_orthodox_attacks
    }

    /// Whether a position may have any features.
    #[inline(always)]
    pub(crate) fn has_features(&self) -> bool {
        self.has_features
    }

    /// Whether a position may have features beyond those of the shapes that the masks take.
    #[inline(always)]
    pub(crate) fn has_rarer_features(&self) -> bool {
        if self.has_rarer_features {
            std::hint::cold_path();
        }
        self.has_rarer_features
    }

    /// Whether a drawn game can be worth anything but half a point.
    #[inline]
    pub(crate) fn draws_decide(&self) -> bool {
        self.draws_decide
    }

    #[inline]
    pub(crate) fn side(&self, color: Color) -> &Side {
        &self.sides[color as usize]
    }
}

/// The built-in tag of this name, or else its place among the `others`, which grow if they lack it.
fn tag_for(name: &str, others: &mut Vec<String>) -> Tag {
    Tag::parse(name).unwrap_or_else(|| {
        let known = others.iter().position(|other| other == name);
        others.extend(known.is_none().then(|| name.to_owned()));
        Tag::of_sentence(known.unwrap_or(others.len() - 1))
    })
}

fn has_rarer_features(set: &RuleSet, keys: &SideRules, side: &Side) -> bool {
    let program = &side.program;
    let by_sentences = !program.verdicts.is_empty()
        || !program.powers.is_empty()
        || program.choices.iter().any(|choice| choice.fusion.is_none())
        || !program.extra_moves.is_empty()
        || !set.counters.is_empty()
        || !set.marks.is_empty();
    let by_keys =
        keys.check.to_win.is_some() || !keys.check.allowed || keys.extinction.enabled || keys.capture.compulsory;
    by_keys || side.removals.bystanders.is_some() || by_sentences && set.has_sentences()
}

fn tags_of_tables(set: &RuleSet) -> Tags {
    let of_side =
        |color| set.side(color).mechanics().into_iter().flat_map(move |mechanic| mechanic.tags(set.matchup(color)));
    Color::ALL.into_iter().flat_map(of_side).collect()
}
