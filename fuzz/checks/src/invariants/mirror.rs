//! No rule favours a colour or a direction of play by accident.

use std::borrow::Cow;
use std::collections::HashMap;

use rulesmith_rules::keys::{SideRules, Zone};
use rulesmith_rules::syntax::{Condition, Number, Part, Set};
use rulesmith_rules::{Color, Feature, Move, Position, RuleSet};

use super::{Failure, Invariant, Verdict, each_move, require, same, same_moves};
use crate::Subject;
use crate::case::{after, sample, squares, tag_names};
use crate::grid::Grid;

/// Flipping the board and swapping the colours' rules mirrors the moves, their successors, the outcome and the
/// features.
#[derive(Clone, Copy, Debug)]
pub struct Mirror;

impl Invariant for Mirror {
    fn name(&self) -> &'static str {
        "mirror"
    }

    fn check_position(&self, subject: &Subject, position: &Position<'_>) -> Verdict {
        let (set, grid) = (subject.rules.set(), Grid::of(subject.rules.set()));
        if tells_colours_apart(set) || has_shaded_zone(set) || !subject.model.has_symmetric_moves() {
            return Ok(());
        }
        let image = subject
            .mirror()
            .general()
            .position(&grid.flipped(&position.general().setup()))
            .map_err(|error| Failure::new(format!("the mirror image is refused: {error}")))?;
        same("whether the mirror image is in check", image.in_check(), position.in_check())?;
        let ending = |position: &Position<'_>, color: Color| {
            position.outcome(1).map(|outcome| (outcome.result.quarters(color), outcome.reason))
        };
        same("the mirror image's outcome", ending(&image, Color::Black), ending(position, Color::White))?;
        for color in Color::ALL {
            same("the list of the mirror image's features", features(&image, !color), features(position, color))?;
        }

        let moves = position.legal_moves();
        let reflected = image.legal_moves().into_iter().map(|mv| (flipped_uci(set, &written(&image, mv)), mv));
        let twins: HashMap<String, Move> = reflected.collect();
        same_moves(
            moves.iter().map(|&mv| written(position, mv)).collect(),
            twins.keys().cloned().collect(),
            "the mirror image",
        )?;
        each_move(&sample(position, &moves), |mv| {
            let twin = twins[&written(position, mv)];
            same("the set of the mirrored move's tags", tag_names(&image, twin), tag_names(position, mv))?;
            let (mut expected, found) =
                (grid.flipped(&after(position, mv).general().setup()), after(&image, twin).general().setup());
            // The move number is the one thing that does tell the colours apart: it goes up after Black's move.
            expected.fullmove_number = found.fullmove_number;
            require(found == expected, "the mirrored move does not lead to the mirrored position")
        })
    }
}

/// The amount of each feature, by its index.
fn features(position: &Position<'_>, color: Color) -> [i32; Feature::COUNT] {
    let mut amounts = [0; Feature::COUNT];
    position.features(color, |feature, amount| amounts[feature.index()] += amount);
    amounts
}

/// Whether a sentence has a word that a flip of the board and the colours changes.
fn tells_colours_apart(set: &RuleSet) -> bool {
    let sentences = set.sides.iter().flat_map(|side| &side.sentences);
    sentences.flat_map(|sentence| Part::Clause(&sentence.tree().clause).walk()).any(|part| {
        matches!(
            part,
            Part::Set(Set::Light | Set::Dark) | Part::Condition(Condition::White(_)) | Part::Number(Number::MoveNumber)
        )
    })
}

/// Whether a zone has `light` or `dark`, which are the same squares for both colours.
fn has_shaded_zone(set: &RuleSet) -> bool {
    let of_sides = set.sides.iter().flat_map(|SideRules { pawn, promotion, hand, kinds, .. }| {
        let of_kinds = kinds.iter().flat_map(|kind| [&kind.zone, &kind.drop_zone]);
        of_kinds.chain([&pawn.double_step_zone, &pawn.triple_step_zone, &promotion.zone, &hand.zone]).flatten()
    });
    let mut texts =
        of_sides.chain(set.zones.iter().map(|(_, zone)| zone)).chain(&set.shuffle.zone).map(Zone::to_string);
    texts.any(|text| text.contains("light") || text.contains("dark"))
}

/// A move in UCI notation, but for a pass, whose square depends on which piece comes first.
fn written(position: &Position<'_>, mv: Move) -> String {
    if squares(mv).is_none() && tag_names(position, mv).contains(&"pass") { "pass".into() } else { position.uci(mv) }
}

/// The digits in a sentence's name stay.
fn flipped_uci(set: &RuleSet, uci: &str) -> String {
    let is_name =
        |part: &str| set.sides.iter().flat_map(|side| &side.sentences).any(|sentence| sentence.name() == part);
    let flipped_part = |part: &str| {
        let runs = part.as_bytes().chunk_by(|first, second| first.is_ascii_digit() == second.is_ascii_digit());
        let flip = |run: Cow<'_, str>| {
            run.parse().map_or(run.to_string(), |rank: u32| (set.board.ranks + 1 - rank).to_string())
        };
        runs.map(String::from_utf8_lossy).map(flip).collect::<String>()
    };
    let mut parts = uci.split_inclusive([',', '.', ':']);
    let first = parts.next().map(flipped_part).unwrap_or_default();
    parts.fold(first, |text, part| {
        text + &if is_name(part.trim_end_matches(['.', ':'])) { part.into() } else { flipped_part(part) }
    })
}
