//! The ways in which two rule sets can differ in one position.

use rulesmith_rules::general::{KindName, Piece};
use rulesmith_rules::{Move, Position, Reason, Rules, Tag, Tags};

use crate::case::squares;
use crate::example::{article, list, one};
use crate::grid::Grid;
use crate::reference::Fault;

/// `side` is 0 or 1: the rule set under which the thing holds, while under the other it does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Difference {
    /// The setup is a position. The other rule set finds this fault in its pieces.
    Valid { side: usize, fault: Fault },
    /// The game has ended under one only, for another reason, or with another result.
    Outcome([Option<Ending>; 2]),
    /// Going round in circles has ended the game.
    Repetition { side: usize },
    /// A draw would have another result, as the position stands or only after a move.
    DrawResult { after_move: bool },
    /// The side to move is in check.
    Check { side: usize },
    /// A move is legal under both, and does other things to the board.
    Effect(MoveSort),
    /// A move leaves the turn with the side that made it.
    Again { side: usize },
    /// A move leaves another value in a counter or a mark that both have, or other pieces in hand.
    State(MoveSort),
    /// A move resets the halfmove clock.
    Clock { side: usize },
    /// A move is legal.
    Legal { side: usize, sort: MoveSort },
}

/// What the ends of games are grouped by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ending {
    pub reason: Reason,
    /// The first of the rule set's sentences that has the name of the one that ends the game.
    sentence: Option<usize>,
}

impl Ending {
    pub fn new(position: &Position<'_>, reason: Reason) -> Self {
        let mut sentences = position.rules().set().sides.iter().flat_map(|side| &side.sentences);
        let name = (reason == Reason::Sentence).then(|| position.reason_name(reason));
        Self { reason, sentence: name.and_then(|name| sentences.position(|sentence| sentence.name() == name)) }
    }
}

/// What moves are grouped by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MoveSort {
    /// The tags of keys, which mean the same under any rules.
    pub tags: Tags,
    /// Those of sentences, under the first rule set and under the second.
    pub sentences: [Tags; 2],
    pub in_check: bool,
    pub special: Option<Special>,
    pub captures: Option<KindName>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Special {
    Castles,
    EnPassant,
    Promotes,
    ForgoesPromotion,
}

impl MoveSort {
    /// The sort of a move under each rule set that has it, and at least one does.
    pub fn of(positions: &[Position<'_>; 2], moves: [Option<Move>; 2], in_check: bool) -> Self {
        let (position, mv) = (0..2).find_map(|side| Some((&positions[side], moves[side]?))).expect("one has the move");
        let tags = |side: usize, of_sentences: bool| -> Tags {
            let all = moves[side].into_iter().flat_map(|mv| positions[side].tags(mv).iter());
            all.filter(|&tag| is_of_sentence(positions[side].rules(), tag) == of_sentences).collect()
        };
        let reaches_last_rank = squares(mv).is_some()
            && mv.general().piece == Piece::Pawn
            && Grid::of(position.rules().set()).last_rank(position.turn()).has(mv.general().to);
        let specials = [
            (Special::Castles, mv.is_castling()),
            (Special::EnPassant, mv.is_en_passant()),
            (Special::Promotes, mv.general().promotion.is_some()),
            (Special::ForgoesPromotion, reaches_last_rank),
        ];
        let special = specials.into_iter().find_map(|(special, holds)| holds.then_some(special));
        Self {
            tags: tags(0, false) | tags(1, false),
            sentences: [0, 1].map(|side| tags(side, true)),
            in_check,
            special,
            captures: position.general().victim(mv).map(|victim| position.rules().general().name(victim.piece)),
        }
    }

    /// Such as "a rebirth move that captures a rook and promotes".
    pub fn phrase(self, rules: [&Rules; 2]) -> String {
        let mut deeds = Vec::from_iter(self.captures.map(|kind| format!("captures {}", one(kind))));
        match self.special {
            Some(Special::Castles) => deeds.push("castles".into()),
            Some(Special::EnPassant) => deeds = vec!["captures en passant".into()],
            Some(Special::Promotes) => deeds.push("promotes".into()),
            Some(Special::ForgoesPromotion) => deeds.push("reaches the last rank without promotion".into()),
            None => {}
        }
        let mut names = Vec::from_iter(self.tags.iter().map(Tag::name));
        for name in (0..2).flat_map(|side| self.sentences[side].iter().map(move |tag| rules[side].tag_name(tag))) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        let tags = list(names, "and");
        let noun = match (tags.is_empty(), deeds.is_empty()) {
            (true, true) => "a quiet move".into(),
            (true, false) => "a move".into(),
            (false, _) => format!("{} {tags} move", article(&tags)),
        };
        let clause = if deeds.is_empty() { String::new() } else { format!(" that {}", list(deeds, "and")) };
        format!("{noun}{clause}{}", if self.in_check { ", in answer to a check" } else { "" })
    }
}

/// Whether the tag is a sentence's own, and not one that keys have too.
pub(crate) fn is_of_sentence(rules: &Rules, tag: Tag) -> bool {
    rules.tag_name(tag) != tag.name()
}
