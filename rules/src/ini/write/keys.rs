//! The first draft of a section: what each key most likely is there.

use cozy_chess::Color;

use super::draft::Draft;
use super::types::{self, Letters, Man, men, rank};
use crate::board::grid::{BitBoard, File};
use crate::ini::read::opposite;
use crate::spec::keys::extinction::ExtinctionWhen;
use crate::spec::keys::king::Role;
use crate::spec::keys::notation::Notation;
use crate::spec::keys::pass::PassWhen;
use crate::spec::keys::scoring::{Award, WinsDraws};
use crate::spec::keys::start::Start;
use crate::spec::{Item, Royalty, RuleSet, SideRules};

pub(super) fn draft(set: &RuleSet, letters: &Letters, start: &str) -> Result<Draft, String> {
    let mut draft = Draft::default();
    draft.size = set.board.size();
    types::declare(set, letters, &mut draft)?;
    draft.set("maxFile", draft.size.last_square().file());
    draft.set("maxRank", draft.size.ranks);
    draft.set("startFen", start);
    let is_shuffled = set.start == Start::Chess960 || set.shuffle.enabled;
    draft.set("chess960", is_shuffled || set.notation == Notation::Fairy960);
    draft.set("nMoveRule", set.draws.quiet_plies.unwrap_or(0) / 2);
    draft.set("nFoldRule", set.draws.repetitions.unwrap_or(0));
    draft.set("castling", set.sides.iter().any(|side| side.castling.allowed));
    for color in Color::ALL {
        let side = Side { set, letters, color, keys: set.side(color) };
        for family in [steps, promotion, castling, hands, royals, results] {
            family(side, &mut draft);
        }
    }
    let any = |has: fn(&SideRules) -> bool| set.sides.iter().any(has);
    let comments = [
        (is_shuffled, "Fairy-Stockfish does not shuffle: each game's start must be given to it."),
        (
            set.has_hands() && any(|side| !side.hand.resets_clock) && set.draws.quiet_plies.is_some(),
            "In Fairy-Stockfish every drop resets the count of quiet moves.",
        ),
        (any(|side| side.goal.last_word), "Fairy-Stockfish ends the race at once if no legal move can equal it."),
    ];
    draft.comments.extend(comments.into_iter().filter(|comment| comment.0).map(|comment| comment.1.into()));
    for man in Color::ALL.into_iter().flat_map(|color| men(set, color)) {
        let other = letters.of(man.color, man.kind.name).filter(|&letter| Some(letter) != man.kind.letter);
        draft.comments.extend(other.map(|letter| format!("{:?}'s {} is written {letter}.", man.color, man.kind.name)));
    }
    Ok(draft)
}

#[derive(Clone, Copy)]
struct Side<'a> {
    set: &'a RuleSet,
    letters: &'a Letters,
    color: Color,
    keys: &'a SideRules,
}

impl<'a> Side<'a> {
    /// The letters of the kinds for which `holds`.
    fn listed(self, holds: impl Fn(&Man<'a>) -> bool) -> String {
        self.letters.listed(self.color, men(self.set, self.color).filter(holds).map(|man| man.kind.name))
    }
}

/// The word of an award, or of any other value that is one.
pub(super) fn word(value: &impl Item) -> String {
    value.to_toml().as_str().unwrap_or_default().into()
}

/// The squares from which first moves are made: a pawn's double steps, or else where the kinds with an `i` start.
pub(super) fn first_move_region(set: &RuleSet, color: Color) -> BitBoard {
    let at_start = |man: Man<'_>| {
        if man.first_moves().is_empty() { BitBoard::EMPTY } else { set.squares_at_start(color, man.kind.name) }
    };
    men(set, color)
        .find(Man::is_pawn)
        .map_or_else(|| men(set, color).flat_map(at_start).collect(), |pawn| pawn.double_steps())
}

fn steps(side @ Side { set, color, keys, .. }: Side<'_>, draft: &mut Draft) {
    draft.set_squares(color, "doubleStepRegion", first_move_region(set, color));
    keys.pawn
        .triple_step_zone
        .iter()
        .for_each(|zone| draft.set_squares(color, "tripleStepRegion", zone.squares(set, color)));
    let from_first_rank = !first_move_region(set, !color).is_disjoint(rank(set, !color, 1));
    match keys.pawn.en_passant {
        false => draft.set_for(color, "enPassantRegion", "-"),
        true if from_first_rank => {
            draft.set_squares(color, "enPassantRegion", set.board.size().squares() - rank(set, !color, 2));
        }
        true => {}
    }
    if men(set, color).any(|man| man.counts_as_pawn() && !man.is_pawn_of_chess()) {
        draft.set_for(color, "enPassantTypes", side.listed(Man::counts_as_pawn));
        draft.set_for(color, "nMoveRuleTypes", side.listed(|man| man.counts_as_pawn() && !man.retreats_as_pawn()));
    }
    if keys.pass.enabled {
        draft.set_for(color, if keys.pass.when == PassWhen::Always { "pass" } else { "passOnStalemate" }, true);
    }
    draft.set_for(color, "mustCapture", keys.capture.compulsory);
    draft.set_for(color, "blastOnCapture", keys.blast.enabled);
}

fn promotion(side @ Side { set, letters, color, keys }: Side<'_>, draft: &mut Draft) {
    let choices = |man: &Man<'_>| Some(letters.listed(color, man.promotions())).filter(|choices| choices != "-");
    let promotes = men(set, color).any(|man| !man.promotions().is_empty());
    let zone =
        keys.promotion.zone.as_ref().map_or(rank(set, color, draft.size.ranks.into()), |zone| zone.squares(set, color));
    draft.set_squares(color, "promotionRegion", if promotes { zone } else { BitBoard::EMPTY });
    if let Some(first) = men(set, color).find_map(|man| choices(&man)) {
        draft.set_for(color, "promotionPieceTypes", first);
    }
    if men(set, color).any(|man| choices(&man).is_some() && !man.is_pawn_of_chess()) {
        draft.set_for(color, "promotionPawnTypes", side.listed(|man| choices(man).is_some()));
    }
    if promotes {
        draft.set_for(color, "mandatoryPawnPromotion", !keys.promotion.optional);
        draft.set_for(
            color,
            "mandatoryPiecePromotion",
            !keys.promotion.optional && draft.types.values().any(|own| own.promoted.is_some()),
        );
    }
}

fn castling(side @ Side { set, letters, color, keys }: Side<'_>, draft: &mut Draft) {
    let Some([queenside, kingside]) = keys.castling.king_files(draft.size).filter(|_| keys.castling.allowed) else {
        return;
    };
    draft.set_for(color, "castlingQueensideFile", File::index(queenside.into()));
    draft.set_for(color, "castlingKingsideFile", File::index(kingside.into()));
    draft.set_for(color, "castlingRank", keys.castling.rank);
    let is_usual = |text: &str, key: &str| {
        text.chars()
            .all(|letter| draft.types.get(&letter.to_ascii_uppercase()).is_some_and(|own| own.slot.key() == key))
    };
    let keys = [
        ("castlingKingPiece", side.listed(Man::is_king), "king"),
        ("castlingRookPieces", letters.listed(color, keys.castling.partners.clone()), "rook"),
    ];
    for (key, value, _) in Vec::from_iter(
        keys.into_iter().filter(|(_, value, usual)| !is_usual(value, usual) && set.side(color).king.exists()),
    ) {
        draft.set_for(color, key, value);
    }
}

fn hands(side @ Side { set, color, keys, .. }: Side<'_>, draft: &mut Draft) {
    if !set.has_hands() {
        return;
    }
    let hand = &keys.hand;
    let flags = [
        ("pieceDrops", hand.drops),
        ("capturesToHand", hand.captures),
        ("dropLoop", !hand.reverts),
        ("mustDrop", hand.compulsory),
        ("dropChecks", hand.no_check.is_empty()),
        ("shogiPawnDropMateIllegal", !hand.no_mate.is_empty()),
        ("gating", hand.gating),
        ("seirawanGating", hand.gating),
    ];
    flags.into_iter().for_each(|(key, value)| draft.set_for(color, key, value));
    hand.zone.iter().for_each(|zone| draft.set_squares(color, "dropRegion", zone.squares(set, color)));
    if !hand.one_per_file.is_empty() {
        draft.set_for(color, "dropNoDoubled", side.listed(|man| hand.one_per_file.contains(&man.kind.name)));
    }
}

fn royals(side @ Side { set, letters, color, keys }: Side<'_>, draft: &mut Draft) {
    let is_guarded =
        |man: &Man<'_>| man.kind.royal == Royalty::WhileLast || man.is_royal() && !types::has_real_kings(set, letters);
    let guarded = Color::ALL.map(|color| Side { color, ..side }.listed(is_guarded).replace('-', ""));
    let counted = keys.extinction.counted(set, color);
    let (types, result) = match () {
        () if guarded.iter().any(|own| !own.is_empty()) => {
            draft.set("extinctionPseudoRoyal", true);
            (String::from_iter(std::collections::BTreeSet::from_iter(guarded.concat().chars())), "loss".into())
        }
        () if keys.king.role == Role::Capturable => {
            let kings = set.squares_at_start(color, set.king_of(color)).len();
            draft.set_for(color, "extinctionPieceCount", keys.king.fewest(kings).saturating_sub(1));
            (side.listed(Man::is_king), "loss".into())
        }
        () if !keys.extinction.enabled => return,
        () if keys.extinction.when == ExtinctionWhen::All && counted.len() > 1 => {
            ("*".into(), word(&keys.extinction.result))
        }
        () => (letters.listed(color, counted), word(&keys.extinction.result)),
    };
    draft.set_for(color, "extinctionPieceTypes", types);
    draft.set_for(color, "extinctionValue", result);
}

fn results(side @ Side { set, color, keys, .. }: Side<'_>, draft: &mut Draft) {
    draft.set_for(color, "stalemateValue", opposite(&word(&keys.goal.stalemate)));
    draft.set_for(color, "checkmateValue", opposite(&word(&keys.goal.checkmate)));
    if set.side(!color).king.is_royal() {
        draft.set_for(color, "checking", keys.check.allowed);
        draft.set_for(color, "checkCounting", keys.check.to_win.is_some());
        draft.set_for(color, "perpetualCheckIllegal", keys.scoring.perpetual_check == Some(Award::Loss));
    }
    if !keys.goal.squares().is_empty() {
        draft.set_for(color, "flagPiece", side.listed(Man::is_king));
        draft.set_squares(
            color,
            "flagRegion",
            keys.goal.squares().into_iter().map(|square| draft.size.relative(square, color)).collect(),
        );
    }
    if keys.goal.last_word {
        draft.set("flagMove", true);
    }
    let (repetition, is_absolute) =
        (word(&keys.scoring.repetition), keys.scoring.repetition != set.side(!color).scoring.repetition);
    draft.set_for(color, "nFoldValue", if is_absolute { &repetition } else { opposite(&repetition) });
    draft.set("nFoldValueAbsolute", is_absolute);
    if keys.scoring.wins_draws == WinsDraws::Always {
        draft.set("materialCounting", format!("{color:?}drawodds").to_lowercase());
    }
}
