//! Narrowing the legal moves down to one, by what has been picked on the board so far.

use std::collections::{BTreeMap, BTreeSet};

use rulesmith_reports::parts;
use rulesmith_rules::general::{Diagram, Figure, Square};
use rulesmith_rules::{Game, Position};
use serde::Deserialize;
use serde_json::{Value, json};

use super::route::Route;
use super::{routes, why_not};
use crate::request::{GameText, Refusal, load};

/// The board that is shown during a choice is drawn from at most so many of its ways.
const MOST_PREVIEWED: usize = 64;

#[derive(Deserialize)]
pub struct Picked {
    #[serde(flatten)]
    game: GameText,
    from: String,
    to: String,
    way: Option<String>,
    #[serde(default)]
    chosen: Vec<String>,
}

/// The one move that is left, or the ways or the squares to pick from next, or why no move fits.
pub fn pick(picked: &Picked) -> Result<Value, Refusal> {
    let rules = load(&picked.game.rules)?;
    let game = picked.game.play(&rules)?;
    let (position, all) = (game.position(), routes(&game));
    let fits = |route: &&Route| {
        (&route.from, &route.to) == (&picked.from, &picked.to)
            && picked.way.as_ref().is_none_or(|way| *way == route.way)
            && route.chosen.starts_with(&picked.chosen)
    };
    let left = Vec::from_iter(all.iter().filter(fits));
    match left[..] {
        [] => refusal(&game, picked),
        [only] => Ok(json!({ "move": position.uci(only.mv) })),
        [first, ..] if left.iter().any(|route| route.way != first.way) => Ok(json!({ "ways": ways(position, &left) })),
        [first, ..] => {
            // A square that all of them share needs no picking.
            let is_shared = |&at: &usize| left.iter().all(|route| route.chosen.get(at) == first.chosen.get(at));
            let chosen = &first.chosen[..(0..first.chosen.len()).take_while(is_shared).count()];
            Ok(json!({
                "way": first.way,
                "rule": rule_name(position, first),
                "chosen": chosen,
                "count": first.chosen.len(),
                "squares": BTreeSet::from_iter(left.iter().filter_map(|route| route.chosen.get(chosen.len()))),
                "placement": preview(position, &left),
            }))
        }
    }
}

fn refusal(game: &Game<'_>, Picked { from, to, way, chosen, .. }: &Picked) -> Result<Value, Refusal> {
    let text = match (way, from.strip_prefix('@')) {
        (Some(way), _) => way.clone() + &chosen.concat(),
        (None, Some(letter)) => format!("{}@{to}", letter.to_uppercase()),
        (None, None) => format!("{from}{to}"),
    };
    why_not(game, &text)
}

/// Each way among some routes, with its words and the piece that it brings.
pub fn ways(position: &Position<'_>, routes: &[&Route]) -> Vec<Value> {
    let mut groups = BTreeMap::<&str, Vec<&Route>>::new();
    routes.iter().for_each(|route| groups.entry(&route.way).or_default().push(route));
    let mut groups = Vec::from_iter(groups.into_values());
    groups.sort_by_key(|group| std::cmp::Reverse(group[0].mv.general().promotion));
    let way = |group: &Vec<&Route>| {
        let (route, general) = (group[0], position.rules().general());
        let (san, ply) = (position.san(route.mv), parts::ply(position, route.mv));
        let words = match group.len() {
            1 => {
                format!("{} {}", ply["words"].as_str().unwrap_or_default(), ply["effects"].as_str().unwrap_or_default())
            }
            _ => format!("Then choose for “{}”.", rule_name(position, route)),
        };
        let changes = position.general().changes(route.mv);
        let gated = changes.removed().iter().find(|placed| placed.square == Square::Hand).map(|placed| placed.piece);
        let piece =
            route.mv.general().promotion.or(gated).or((!route.from.is_empty()).then(|| route.mv.general().piece));
        json!({
            "way": route.way,
            "label": if group.len() == 1 { san } else { without_chosen_squares(&san) },
            "words": words.trim_end(),
            "piece": piece.map(|piece| Figure::new(position.turn(), general.letter(piece)).to_string()),
        })
    };
    groups.iter().map(way).collect()
}

/// The SAN that all ways of choosing share, such as `Ka2=Q…` or `e4/duck…`.
fn without_chosen_squares(san: &str) -> String {
    let stem = san.split([':', ',']).next().unwrap_or(san).trim_end_matches(['+', '#']);
    let ends_in_squares = stem.contains('=') && !stem.contains('/');
    let stem = stem.trim_end_matches(|sign: char| ends_in_squares && (sign.is_lowercase() || sign.is_ascii_digit()));
    format!("{stem}…")
}

fn rule_name(position: &Position<'_>, route: &Route) -> String {
    let tag = position.sentence_chosen(route.mv).or_else(|| position.tags(route.mv).iter().next());
    tag.map_or("the choice", |tag| position.rules().tag_name(tag)).into()
}

/// The pieces after the move and before its choice. A square changes if most of the routes change it alike.
fn preview(position: &Position<'_>, routes: &[&Route]) -> String {
    let after = |route: &&Route| {
        let mut after = position.clone();
        after.make(route.mv);
        after.general().figures()
    };
    let boards = Vec::from_iter(routes.iter().step_by(routes.len().div_ceil(MOST_PREVIEWED)).map(after));
    let before = position.general().figures();
    let figure = |square| {
        let figures = Vec::from_iter(boards.iter().map(|board| board.figure_on(square)));
        let is_usual =
            |figure: &&Option<Figure>| 2 * figures.iter().filter(|other| other == figure).count() > figures.len();
        Some((square, figures.iter().find(is_usual).copied().unwrap_or(before.figure_on(square))?))
    };
    let figures = position.rules().general().squares().iter().filter_map(figure).collect();
    Diagram { figures, ..before }.to_string()
}
