//! For each new rule, a moment of a real game that shows it.

use std::collections::BTreeSet;

use rulesmith_rules::{Example, Game, Position, Rules};

use super::{Card, ExampleGames};
use crate::study::Sample;
use crate::tally::{Criterion, Tally};

const MOST_CARDS: usize = 8;
/// Forbidden moves are looked for in so many plies of each example game.
const SEARCHED_PLIES: usize = 200;

/// Special moves, new ways to end, and then forbidden moves. `index` is the sample's place in the study.
pub(crate) fn illustrations(sample: &Sample, index: usize, tally: &Tally, games: &ExampleGames) -> Vec<Card> {
    let picks = tally.sample(&sample.id).picks.iter();
    let replayed =
        picks.filter_map(|(criterion, record)| Some((criterion, record, record.replay(&sample.rules).ok()?)));
    let (replayed, mut cards) = (Vec::from_iter(replayed), Vec::new());

    let mut has_shown_an_end = false;
    for (criterion, record, game) in &replayed {
        let last = game.moves().len().checked_sub(1);
        let (title, ply) = match criterion {
            Criterion::Earliest(tag) if !sample.everyday_tags.contains(tag) => {
                let ply = game.plies().position(|(position, mv)| position.tags(mv).contains(*tag));
                (format!("The rule “{}”", sample.rules.tag_name(*tag)), ply)
            }
            Criterion::ShortestEndedBy(reason) if !(has_shown_an_end && ends_with_a_special_move(game)) => {
                (format!("A game ends by “{reason}”"), last)
            }
            _ => continue,
        };
        let Some((ply, (position, mv))) = ply.and_then(|ply| Some((ply, game.plies().nth(ply)?))) else { continue };
        let mut card = Card { link: games.link(index, record, ply + 1), ..Card::of_move(title, &position, mv) };
        if Some(ply) == last && game.outcome().is_some() {
            card.text += &format!(" The game ends {} by {}.", record.outcome.result, record.reason_name());
            has_shown_an_end = true;
        }
        cards.push(card);
    }

    let mut shown = BTreeSet::from_iter(sample.rules.tag_names(sample.rules.tags()).into_iter().map(String::from));
    // A check that only a new move gives has been shown with that move.
    shown.extend((!cards.is_empty()).then(|| "check".to_owned()));
    for (_, record, game) in &replayed {
        let found = sample.unchanged.as_ref().map(|unchanged| forbidden_moves(game, unchanged, &mut shown));
        cards.extend(found.into_iter().flatten().map(|(ply, example)| Card {
            source: String::new(),
            link: games.link(index, record, ply),
            ..Card::of_example(&example, &example.new_letters)
        }));
    }
    cards.truncate(MOST_CARDS);
    cards
}

fn ends_with_a_special_move(game: &Game<'_>) -> bool {
    game.plies().last().is_some_and(|(position, mv)| !position.tags(mv).is_empty())
}

/// The first move of the `unchanged` game that each rule refuses, with its ply. It adds the rules to those `shown`.
fn forbidden_moves(game: &Game<'_>, unchanged: &Rules, shown: &mut BTreeSet<String>) -> Vec<(usize, Example)> {
    let mut found = Vec::new();
    for (ply, (position, _)) in game.plies().enumerate().take(SEARCHED_PLIES) {
        let Ok(usual) = Position::from_fen(unchanged, &position.fen()) else { continue };
        for mv in usual.legal_moves() {
            let Some(refusal) = position.why(&usual.uci(mv)).ok().filter(|answer| !answer.legal) else { continue };
            let Some(rule) = refusal.rule.filter(|rule| shown.insert(rule.clone())) else { continue };
            let (mut example, mut next, game) = (Example::default(), usual.clone(), &unchanged.set().name);
            next.make(mv);
            example.kind = match rule.as_str() {
                "movement" | "check" | "castling" | "promotion" => format!("A move of {game} that is not legal here"),
                _ => format!("A move that “{rule}” forbids"),
            };
            example.caption =
                format!("{} is legal in {game} but not here, because {}.", usual.san(mv), refusal.because);
            (example.fen, example.fen_after) = (position.fen(), Some(next.fen()));
            (example.uci, example.san) = (Some(usual.uci(mv)), Some(usual.san(mv)));
            (example.squares, example.attacks) = (refusal.squares, refusal.attacks);
            (example.is_forbidden, example.reason_is_after_move) = (true, refusal.is_after_move);
            example.new_letters = position.rules().general().new_letters();
            found.push((ply, example));
        }
    }
    found
}
