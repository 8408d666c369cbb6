//! Which values the keys of a rule set may have, alone and together.

use rulesmith_rules::keys::{
    Award, Direction, ExtinctionResult, ExtinctionWhen, KingLoss, Pawn, Rebirth, Role, SideRules, WinsDraws,
};
use rulesmith_rules::{Color, Piece, RuleSet};

use super::{Model, is_betza};

/// Whether a rule set whose start is the standard one or Chess960 is valid.
pub fn is_valid_from_array(set: &RuleSet) -> bool {
    let model = meets_constraints(set).then(|| Model::new(set));
    model.is_some_and(|model| model.can_start_from(&model.start_array()))
}

fn meets_constraints(set: &RuleSet) -> bool {
    set.draws.repetitions.is_none_or(|limit| limit >= 2)
        && set.draws.quiet_plies.is_none_or(|limit| limit >= 1)
        && set.sides.iter().all(|side| has_valid_values(side) && is_consistent(side))
        && sides_agree(set)
        && every_key_has_a_use(set)
}

/// A table that is off is held to these too.
fn has_valid_values(side: &SideRules) -> bool {
    let SideRules { pieces, pass_through, poison, extinction, .. } = side;
    all([
        is_valid_pawn(&side.pawn),
        side.promotion.files.iter().all(|kinds| is_set(kinds, |&piece| piece != Piece::Pawn)),
        [&pieces.knight, &pieces.bishop, &pieces.rook, &pieces.queen, &pieces.king].iter().all(|text| is_betza(text)),
        side.castling.from_move >= 1,
        is_set(&side.blast.immune, |_| true),
        is_valid_rebirth(&side.rebirth),
        is_set(&pass_through.pieces, is_no_king),
        is_set(&poison.pieces, is_no_king),
        is_set(&poison.ranks, |rank| (1..=8).contains(rank)),
        is_set(&poison.immune, |_| true),
        side.check.to_win.is_none_or(|checks| (1..=99).contains(&checks)),
        is_set(&extinction.pieces, |_| true) && !extinction.pieces.is_empty(),
        is_set(&side.goal.king_squares, |_| true),
    ])
}

fn is_valid_pawn(pawn: &Pawn) -> bool {
    let lowest = if pawn.first_rank { 1 } else { 2 };
    all([
        is_set(&pawn.steps, |direction| !matches!(direction, Direction::Sideways | Direction::Backward)),
        is_set(&pawn.captures, |_| true),
        is_set(&pawn.double_step_ranks, |rank| (lowest..=6).contains(rank)),
        is_set(&pawn.promotions, |&piece| piece != Piece::Pawn),
    ])
}

fn is_valid_rebirth(Rebirth { pieces, keep, result, lines, .. }: &Rebirth) -> bool {
    all([
        is_set(pieces, is_no_king) && matches!(pieces.len(), 2 | 3),
        is_set(keep, |kept| pieces.iter().skip(1).any(|member| member == kept)),
        !matches!(result, Piece::Pawn | Piece::King) && !pieces.contains(result),
        is_set(lines, |_| true) && !lines.is_empty(),
    ])
}

/// Whether none of one side's keys contradicts another.
fn is_consistent(SideRules { pawn, promotion, king, check, extinction, .. }: &SideRules) -> bool {
    let promotes_to_king = promotion.files.iter().chain([&pawn.promotions]).any(|kinds| kinds.contains(&Piece::King));
    let may_gain_kings = matches!((king.role, king.loss), (Role::Ordinary, _) | (Role::Capturable, KingLoss::Last));
    let counts_royal_king = extinction.enabled && king.role == Role::Royal && extinction.pieces.contains(&Piece::King);
    all([
        !promotes_to_king || may_gain_kings,
        king.loss == KingLoss::Last || king.role == Role::Capturable,
        check.allowed || check.to_win.is_none(),
        !counts_royal_king || extinction.when == ExtinctionWhen::Any && extinction.pieces.len() > 1,
    ])
}

fn sides_agree(set: &RuleSet) -> bool {
    match set.sides.each_ref().map(|side| side.scoring.wins_draws) {
        [WinsDraws::Never, _] | [_, WinsDraws::Never] => true,
        [white, black] => white == black && white != WinsDraws::Always,
    }
}

/// A key is refused if some side has it, and no side that has it could use it.
fn every_key_has_a_use(set: &RuleSet) -> bool {
    let has_use = |has_key: fn(&SideRules) -> bool, could_use: &dyn Fn(Color) -> bool| {
        let holders: Vec<Color> = Color::ALL.into_iter().filter(|&color| has_key(set.side(color))).collect();
        holders.is_empty() || holders.into_iter().any(could_use)
    };
    let role = |color| set.side(color).king.role;
    let faces_royal_king = |color: Color| role(!color) == Role::Royal;
    let may_check = |color| faces_royal_king(color) && set.side(color).check.allowed;
    all([
        has_use(|side| side.check.to_win.is_some(), &faces_royal_king),
        has_use(|side| !side.check.allowed, &faces_royal_king),
        has_use(|side| !side.goal.king_squares.is_empty(), &|color| role(color) != Role::Absent),
        has_use(|side| side.goal.last_word, &|_| Color::ALL.into_iter().all(|color| can_win_suddenly(set, color))),
        has_use(|side| side.scoring.wins_draws == WinsDraws::FirstCheck, &may_check),
        has_use(|side| side.scoring.repetition != Award::Draw, &|_| set.draws.repetitions.is_some()),
        has_use(|side| side.scoring.bare_king.is_some(), &|color| role(!color) != Role::Absent),
    ])
}

/// Other than by the destruction of a royal king.
fn can_win_suddenly(set: &RuleSet, color: Color) -> bool {
    let (own, enemy) = (set.side(color), set.side(!color));
    let dies_out = |side: &SideRules, result| side.extinction.enabled && side.extinction.result == result;
    !own.goal.king_squares.is_empty() && own.king.role != Role::Absent
        || enemy.king.role == Role::Capturable
        || own.check.to_win.is_some() && enemy.king.role == Role::Royal
        || dies_out(enemy, ExtinctionResult::Loss)
        || dies_out(own, ExtinctionResult::Win)
}

fn is_no_king(piece: &Piece) -> bool {
    *piece != Piece::King
}

/// Whether every entry is allowed and none is repeated.
fn is_set<T: PartialEq>(list: &[T], is_allowed: impl Fn(&T) -> bool) -> bool {
    list.iter().enumerate().all(|(index, entry)| is_allowed(entry) && !list[..index].contains(entry))
}

fn all<const N: usize>(demands: [bool; N]) -> bool {
    !demands.contains(&false)
}
