//! What the solver needs to know of a rule set before it looks at any position.

use rulesmith_rules::general::{BitBoard, Piece, Square};
use rulesmith_rules::keys::{Award, Kind, Mark, Sentence, SideRules, WinsDraws};
use rulesmith_rules::syntax::{Clause, Condition, Effect, Number, Part};
use rulesmith_rules::{Color, RuleSet, Rules};

use crate::refusal::Refusal;

pub struct Facts<'r> {
    pub rules: &'r Rules,
    /// By colour, and then by [`Piece`].
    kinds: [Vec<Kind>; Color::NUM],
    usual_squares: [Vec<BitBoard>; Color::NUM],
    /// The number of the move from which on no rule changes.
    pub move_number: u32,
    /// Whether a move that only takes a piece to an empty square may change more than the turn and en passant.
    pub has_memory: bool,
    /// Why no ending can be solved under these rules.
    pub refusal: Option<Refusal>,
}

impl<'r> Facts<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        let set = rules.set();
        let kinds = Color::ALL.map(|color| set.kinds(color));
        let usual = |color| Vec::from_iter(kinds[color as usize].iter().map(|kind| usual_squares(set, color, kind)));
        let move_number = sentences(set).try_fold(1, |latest, sentence| Ok(settled_from(sentence)?.max(latest)));
        Self {
            rules,
            usual_squares: Color::ALL.map(usual),
            kinds,
            has_memory: has_memory(set),
            move_number: *move_number.as_ref().unwrap_or(&1),
            refusal: move_number.err().or_else(|| repetition_refusal(set)),
        }
    }

    pub fn set(&self) -> &'r RuleSet {
        self.rules.set()
    }

    /// By [`Piece`].
    pub fn kinds(&self, color: Color) -> &[Kind] {
        &self.kinds[color as usize]
    }

    pub fn kind(&self, color: Color, piece: Piece) -> &Kind {
        &self.kinds(color)[piece as usize]
    }

    /// Whether it is a pawn, or counts as one.
    pub fn is_pawn(&self, color: Color, piece: Piece) -> bool {
        piece == Piece::Pawn || self.kind(color, piece).pawn
    }

    /// Where such a piece can stand, unless an effect or a promotion has put it elsewhere.
    pub fn usual_squares(&self, color: Color, piece: Piece) -> BitBoard {
        self.usual_squares[color as usize][piece as usize]
    }

    /// What an ending takes for granted about the state that these rules keep.
    pub fn assumptions(&self) -> Vec<String> {
        let set = self.set();
        let any_side = |has: fn(&SideRules) -> bool| set.sides.iter().any(has);
        let knows_unmoved = self.rules.start().general().setup().unmoved.is_some();
        let late = format!("Endings are solved as they are from move {} on.", self.move_number);
        let all = [
            (self.move_number > 1, late.as_str()),
            (set.has_hands(), "An ending starts with empty hands and no promoted piece."),
            (!set.counters.is_empty(), "Counters start as they do in a game."),
            (set.marks.iter().any(|mark| !mark.travels), "Marks on squares start as they do in a game."),
            (set.marks.iter().any(|mark| mark.travels), "No piece has a travelling mark when an ending starts."),
            (knows_unmoved, "Every piece has already moved."),
            (any_side(|side| side.check.to_win.is_some()), "No check has been counted when an ending starts."),
            (any_side(earns_draws), "Neither side has earned the draws when an ending starts."),
            (any_side(has_quarters), "Three quarters of a point count as a win."),
            (any_side(scores_draws), "Play that goes on for ever is scored as a drawn game is under these rules."),
        ];
        all.into_iter().filter(|&(holds, _)| holds).map(|(_, words)| words.into()).collect()
    }

    /// White's and Black's squares of a mark when an ending starts.
    pub fn start_of(&self, mark: &Mark) -> [BitBoard; Color::NUM] {
        let board = &self.set().board;
        Color::ALL.map(|color| {
            let owner = if mark.shared { Color::White } else { color };
            let squares = mark.start.iter().filter(|_| !mark.travels);
            BitBoard::from_iter(squares.map(|&square| board.size().relative(square, owner))) & board.squares()
        })
    }
}

/// The squares of one rank, which `color` counts from 1.
pub fn rank(set: &RuleSet, color: Color, number: u32) -> BitBoard {
    let (size, squares) = (set.board.size(), set.board.squares().into_iter());
    squares.filter(|&square: &Square| size.relative(square, color).rank() as u32 + 1 == number).collect()
}

pub fn promotion_zone(set: &RuleSet, color: Color) -> BitBoard {
    let zone = set.side(color).promotion.zone.as_ref();
    zone.map_or_else(|| rank(set, color, set.board.ranks), |zone| zone.squares(set, color))
}

fn usual_squares(set: &RuleSet, color: Color, kind: &Kind) -> BitBoard {
    let side = set.side(color);
    let mut squares = kind.zone.as_ref().map_or(set.board.squares(), |zone| zone.squares(set, color));
    if kind.name.in_chess() == Some(rulesmith_rules::Piece::Pawn) {
        if !side.pawn.first_rank {
            squares -= rank(set, color, 1);
        }
        if !side.pawn.promotion_kinds().is_empty() && !side.promotion.optional {
            squares -= rank(set, color, set.board.ranks) & promotion_zone(set, color);
        }
    }
    squares
}

fn sentences(set: &RuleSet) -> impl Iterator<Item = &Sentence> {
    set.sides.iter().flat_map(|side| &side.sentences)
}

fn parts(sentence: &Sentence) -> impl Iterator<Item = Part<'_>> {
    Part::Clause(&sentence.tree().clause).walk()
}

fn ends_game(part: Part<'_>) -> bool {
    matches!(part, Part::Clause(Clause::End { .. }) | Part::Effect(Effect::End(_)))
}

fn has_memory(set: &RuleSet) -> bool {
    let is_remembered =
        |part| matches!(part, Part::Clause(Clause::Again { .. }) | Part::Effect(Effect::MoveAgain | Effect::End(_)));
    !set.counters.is_empty()
        || !set.marks.is_empty()
        || set.has_hands() && set.has_sentences()
        || sentences(set).flat_map(parts).any(is_remembered)
        || set.sides.iter().any(|side| side.check.to_win.is_some() || earns_draws(side))
}

fn earns_draws(side: &SideRules) -> bool {
    matches!(side.scoring.wins_draws, WinsDraws::FirstCheck | WinsDraws::LastCapture)
}

fn scores_draws(side: &SideRules) -> bool {
    side.scoring.wins_draws != WinsDraws::Never || side.scoring.bare_king.is_some() && !side.scoring.bare_king_ends
}

fn has_quarters(side: &SideRules) -> bool {
    let awards = [Some(side.goal.stalemate), Some(side.goal.checkmate), side.scoring.bare_king];
    awards.into_iter().flatten().any(|award| matches!(award, Award::ThreeQuarters | Award::Quarter))
}

/// The first move from which on `sentence` does not depend on the move number.
fn settled_from(sentence: &Sentence) -> Result<u32, Refusal> {
    let fixed_number = |part| match part {
        Part::Condition(
            Condition::Compare(Number::MoveNumber, _, Number::Digits(number))
            | Condition::Compare(Number::Digits(number), _, Number::MoveNumber),
        ) => Some(*number),
        _ => None,
    };
    let numbers = Vec::from_iter(parts(sentence).filter_map(fixed_number));
    let uses = parts(sentence).filter(|part| matches!(part, Part::Number(Number::MoveNumber))).count();
    if uses > numbers.len() || uses > 0 && parts(sentence).any(ends_game) {
        let name = sentence.name();
        return Err(Refusal::NotEnumerable(format!(
            "the sentence `{name}` makes the result depend on the move number, which an ending does not have"
        )));
    }
    Ok(numbers.into_iter().max().map_or(1, |last| last.saturating_add(1)))
}

/// A side that loses by perpetual check may do without it, which is tested for each ending.
fn repetition_refusal(set: &RuleSet) -> Option<Refusal> {
    let rewards_checks =
        |side: &SideRules| matches!(side.scoring.perpetual_check, Some(Award::Win | Award::ThreeQuarters));
    let key = if set.sides.iter().any(|side| side.scoring.repetition != Award::Draw) {
        "scoring.repetition"
    } else if set.draws.repetitions.is_some() && set.sides.iter().any(rewards_checks) {
        "scoring.perpetual_check"
    } else {
        return None;
    };
    Some(Refusal::NotEnumerable(format!("with `{key}` the result depends on the moves that led to a position")))
}
