//! The keys that come back from a section as sentences.

use cozy_chess::Color;

use super::keys::{first_move_region, word};
use super::types::{Man, men, rank};
use crate::board::KindName;
use crate::ini::squares;
use crate::spec::keys::extinction::ExtinctionWhen;
use crate::spec::keys::king::Role;
use crate::spec::{Royalty, RuleSet, SideRules};

/// Those of one colour, each with what a refusal calls it.
pub(super) fn sentences_of_keys(set: &RuleSet, color: Color) -> Vec<(String, String)> {
    let (side, king, mut all) = (set.side(color), set.king_of(color), Vec::new());
    let place = |squares| format!("({})", squares::zone(color, squares, set.board.size()));
    for man in men(set, color) {
        if let Some(moves) = man.first_moves().ours(set.board.size()) {
            let (name, region) = (man.kind.name, place(first_move_region(set, color)));
            all.push((
                format!("the first moves of the {name}"),
                format!("my {name} on {region} can move quietly as {moves}"),
            ));
        }
    }
    if side.king.role == Role::Capturable {
        let most = side.king.fewest(set.squares_at_start(color, king).len()).saturating_sub(1);
        let lost = if most == 0 { format!("I have no {king}") } else { format!("count(my {king}) <= {most}") };
        all.push(("`king.role`".into(), format!("lose if {lost}")));
    }
    let counted = side.extinction.counted(set, color);
    let is_immortal = |name: &&KindName| side.king.is_royal() && **name == king;
    if side.extinction.enabled {
        let lacks =
            Vec::from_iter(counted.iter().filter(|name| !is_immortal(name)).map(|name| format!("I have no {name}")));
        let lost = match side.extinction.when {
            ExtinctionWhen::All
                if men(set, color)
                    .all(|man| counted.contains(&man.kind.name) || man.is_king() && !side.king.exists())
                    && counted.len() > 1 =>
            {
                "I have no pieces".into()
            }
            when => lacks.join(if when == ExtinctionWhen::All { " and " } else { " or " }),
        };
        all.push((
            "`[extinction]`".into(),
            format!("{} if {lost}", word(&side.extinction.result).replace("loss", "lose")),
        ));
    }
    if !side.goal.squares().is_empty() && !set.sides.iter().any(|side| side.goal.last_word) {
        let goal = side.goal.squares().into_iter().map(|square| set.board.size().relative(square, color)).collect();
        all.push(("`goal.king_squares`".into(), format!("win if I have a {king} on {}", place(goal))));
    }
    all
}

/// Refuses the keys that mean what their sentences do only in some games, unless this is one.
pub(super) fn check_exceptions(set: &RuleSet, color: Color) -> Result<(), String> {
    let (side, enemy) = (set.side(color), set.side(!color));
    let is_unmoved_in_region = |man: &Man<'_>| {
        let (starts, region) = (set.squares_at_start(color, man.kind.name), first_move_region(set, color));
        let lowest = (1..=set.board.ranks)
            .find(|&number| !starts.is_disjoint(rank(set, color, number)))
            .unwrap_or(set.board.ranks);
        let is_result = men(set, color).any(|other| other.promotions().contains(&man.kind.name));
        let only_advances = man.moves().ways().chain(man.first_moves().ways()).all(|way| way.offset.1 > 0);
        let is_behind = (lowest + 1..=set.board.ranks).all(|number| region.is_disjoint(rank(set, color, number)));
        starts.is_subset(region) && is_behind && only_advances && !is_result && !set.has_hands()
    };
    let guarded = |color| {
        Vec::from_iter(men(set, color).filter(|man| man.kind.royal == Royalty::WhileLast).map(|man| man.kind.name))
    };
    let has_rules_of_check = enemy.check != Default::default()
        || enemy.scoring.perpetual_check.is_some()
        || enemy.hand.no_check.len() + enemy.hand.no_mate.len() > 0;
    let is_race = |side: &SideRules| side.king.is_royal() && !side.check.allowed && !side.extinction.enabled;
    let loses = |name| {
        side.king.role == Role::Capturable && name == set.king_of(color)
            || side.extinction.enabled
                && word(&side.extinction.result) == "loss"
                && side.extinction.counted(set, color).contains(&name)
    };
    let can_fall_together = men(set, color).any(|man| {
        loses(man.kind.name)
            && (side.blast.enabled || side.extinction.when == ExtinctionWhen::Any && !man.promotions().is_empty())
    });
    let exceptions = [
        (
            men(set, color).any(|man| !man.is_pawn() && !man.first_moves().is_empty() && !is_unmoved_in_region(&man)),
            "first moves that depend on whether a piece has moved, and not on its square",
        ),
        (
            men(set, color).any(|man| man.retreats_as_pawn()) && side.pawn.first_rank,
            "`pawn.first_rank` for a pawn that goes back",
        ),
        (
            !guarded(color).is_empty() && (guarded(color) != guarded(!color) || has_rules_of_check),
            "kinds that are royal while they are the last, beside these other rules",
        ),
        (
            side.goal.last_word && (color == Color::White || !is_race(side) || !is_race(enemy)),
            "`goal.last_word`, except for Black in a race without checks",
        ),
        (can_fall_together, "that a move which leaves both sides extinct wins; there it loses"),
    ];
    exceptions.into_iter().find(|exception| exception.0).map_or(Ok(()), |exception| Err(exception.1.into()))
}
