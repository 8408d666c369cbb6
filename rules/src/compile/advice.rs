//! What the keys and the clauses tell a player about its knowledge of chess.

use super::Side;
use super::layout::{Color, Piece};
use super::program::{Ability, Depth, Effect, Ending, Label, MoveSort, Occasion, Pattern, Squares, Test};
use crate::spec::{Advice, RuleSet};

pub(super) fn advice(set: &RuleSet, sides: &[Side; Color::NUM]) -> Advice {
    let mut advice = Advice::CHESS;
    set.sides.iter().flat_map(|side| side.mechanics()).for_each(|mechanic| mechanic.advise(&mut advice));
    for (side, color) in sides.iter().zip(Color::ALL).filter(|_| set.has_sentences()) {
        judge_kinship(side, &mut advice);
        judge_pruning(side, &mut advice);
        judge_material(side, color, &mut advice);
    }
    advice.gains_run_out &= !sides.iter().any(|side| side.hand.takes_captures());
    advice
}

fn is_sentence(label: &Label) -> bool {
    label.manner.is_none()
}

/// Whether most positions have such a move.
fn is_common(pattern: &Pattern) -> bool {
    let is_widespread = |set: &Squares| !matches!(set, Squares::Men(men) if men.kinds.all_squares().len() <= 16);
    matches!(pattern.sort, MoveSort::Any | MoveSort::Quiet | MoveSort::Capture)
        && [&pattern.movers, &pattern.victims].into_iter().all(is_widespread)
}

fn judge_kinship(side: &Side, advice: &mut Advice) {
    let program = &side.program;
    for reaction in program.reactions.iter().filter(|reaction| reaction.writes.board && is_sentence(&reaction.label)) {
        let pattern = &reaction.trigger.pattern;
        advice.limit_kinship(is_common(pattern), if pattern.needs_victim { 50 } else { 20 });
    }
    for power in program
        .powers
        .iter()
        .filter(|power| matches!(power.ability, Ability::Bar(..) | Ability::Gain { replaces: true, .. }))
    {
        advice.limit_kinship(
            true,
            if power.condition.is_true() && matches!(power.holders, Squares::Men(_)) { 50 } else { 80 },
        );
    }
    advice.limit_kinship(side.removals.bystanders.is_some(), 30);
    advice.limit_kinship(!program.extra_moves.is_empty(), 50);
    advice.limit_kinship(program.choices.iter().any(|choice| choice.terms.must), 70);
    advice.limit_kinship(program.verdicts.iter().any(|clause| clause.ending != Ending::Draw), 80);
    advice.hunts_king &= side.removals.bystanders.is_none();
}

fn judge_pruning(side: &Side, advice: &mut Advice) {
    let program = &side.program;
    let can_end = !program.verdicts.is_empty() || !program.ending_effects.is_empty();
    let follows_quiet_moves = program
        .reactions
        .iter()
        .any(|reaction| !reaction.trigger.pattern.needs_victim && (reaction.writes.board || can_end));
    let compels = program
        .choices
        .iter()
        .any(|choice| choice.terms.must && (choice.writes.board || choice.occasion == Occasion::Instead))
        || program.bans.iter().any(|ban| ban.label.depth < Depth::CanPlay && !ban.needs_check);
    advice.choices_change_board |= program.choices.iter().any(|choice| choice.writes.board);
    advice.turns_alternate &= program.extra_moves.is_empty();
    advice.moving_helps &= advice.turns_alternate && !follows_quiet_moves && !compels;
    advice.quiet_moves_are_small &= advice.turns_alternate && !can_end;
}

fn judge_material(side: &Side, color: Color, advice: &mut Advice) {
    let program = &side.program;
    let reactions =
        program.reactions.iter().filter(|reaction| is_sentence(&reaction.label)).map(|reaction| &reaction.effects);
    let choices = program.choices.iter().filter(|choice| choice.fusion.is_none()).map(|choice| &choice.terms.effects);
    let renews =
        |effect: &Effect| matches!(effect, Effect::Put(..) | Effect::Hold(..) | Effect::Convert(_) | Effect::Turn(..));
    advice.gains_run_out &= !reactions.chain(choices).flatten().any(renews);

    let sheds_all = program.verdicts.iter().any(|clause| {
        let Test::Not(inner) = &clause.condition else { return false };
        let Test::Exists(Squares::Men(men)) = &**inner else { return false };
        let owner = if clause.ending == Ending::Win { color } else { !color };
        clause.ending != Ending::Draw
            && Piece::ALL[..Piece::King as usize].iter().all(|&piece| men.has(owner, piece))
            && !men.has_color(!owner)
    });
    advice.limit_kinship(sheds_all, 0);
    advice.values_material &= !sheds_all;
    advice.hunts_king &= !sheds_all;
}
