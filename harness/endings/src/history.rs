//! What some rules keep of a game's history, and what an ending, which has none, makes of that.

use rulesmith_rules::keys::{Award, Sentence, SideRules, WinsDraws};
use rulesmith_rules::syntax::{Clause, Condition, Effect, Number, Part};
use rulesmith_rules::{Color, RuleSet, Rules};

use crate::refusal::Refusal;

/// What an ending takes for granted about the state that these rules keep.
pub fn assumptions(rules: &Rules, move_number: u32) -> Vec<String> {
    let set = rules.set();
    let any_side = |has: fn(&SideRules) -> bool| set.sides.iter().any(has);
    let knows_unmoved = rules.start().general().setup().unmoved.is_some();
    let late = format!("Endings are solved as they are from move {move_number} on.");
    let all = [
        (move_number > 1, late.as_str()),
        (set.has_hands(), "An ending starts with empty hands and no promoted piece."),
        (!set.counters.is_empty(), "Counters start as they do in a game."),
        (set.marks.iter().any(|mark| !mark.travels), "Marks on squares start as they do in a game."),
        (set.marks.iter().any(|mark| mark.travels), "No piece has a travelling mark when an ending starts."),
        (knows_unmoved, "Every piece has already moved."),
        (any_side(|side| side.check.to_win.is_some()), "No check has been counted when an ending starts."),
        (any_side(earns_draws), "Neither side has earned the draws when an ending starts."),
        (any_side(has_quarters), "Three quarters of a point count as a win."),
        (any_side(scores_draws), "Play that goes on for ever is scored as a repetition is under these rules."),
    ];
    all.into_iter().filter(|&(holds, _)| holds).map(|(_, words)| words.into()).collect()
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

/// Whether a move that only takes a piece to an empty square may change more than the turn and en passant.
pub fn has_memory(set: &RuleSet) -> bool {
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
    side.scoring.repetition != Award::Draw
        || side.scoring.wins_draws != WinsDraws::Never
        || side.scoring.bare_king.is_some() && !side.scoring.bare_king_ends
}

fn has_quarters(side: &SideRules) -> bool {
    let awards =
        [Some(side.goal.stalemate), Some(side.goal.checkmate), side.scoring.bare_king, Some(side.scoring.repetition)];
    awards.into_iter().flatten().any(|award| matches!(award, Award::ThreeQuarters | Award::Quarter))
}

/// The number of the move from which on no rule changes.
pub fn late_move_number(set: &RuleSet) -> Result<u32, Refusal> {
    sentences(set).try_fold(1, |latest, sentence| Ok(settled_from(sentence)?.max(latest)))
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

/// A repetition may have a winner, as long as it does not matter who completes it. A side that loses by perpetual check
/// may do without it, which is tested for each ending.
pub fn repetition_refusal(set: &RuleSet) -> Option<Refusal> {
    let rewards_checks =
        |side: &SideRules| matches!(side.scoring.perpetual_check, Some(Award::Win | Award::ThreeQuarters));
    let winner_if_completed_by = |color: Color| match set.side(color).scoring.repetition {
        Award::Win | Award::ThreeQuarters => Some(color),
        Award::Quarter | Award::Loss => Some(!color),
        _ => None,
    };
    let key = if winner_if_completed_by(Color::White) != winner_if_completed_by(Color::Black) {
        "scoring.repetition"
    } else if set.draws.repetitions.is_some() && set.sides.iter().any(rewards_checks) {
        "scoring.perpetual_check"
    } else {
        return None;
    };
    Some(Refusal::NotEnumerable(format!("with `{key}` the result depends on the moves that led to a position")))
}
