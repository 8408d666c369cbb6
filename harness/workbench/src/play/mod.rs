//! Playing a game: its boards, its moves as they are picked or typed, the player's search, and FEN and PGN.

mod pick;
mod read;
mod route;
mod search;

use std::collections::BTreeMap;

use rulesmith_reports::parts;
use rulesmith_rules::general::Square;
use rulesmith_rules::{Color, Explained, Game, Position, pgn};
use serde::Deserialize;
use serde_json::{Value, json};

pub use self::pick::pick;
pub use self::read::read;
use self::route::Route;
pub use self::search::{ShownLine, lines, reply};
use crate::request::{GameText, Refusal, load};

#[derive(Deserialize)]
pub struct Shown {
    #[serde(flatten)]
    game: GameText,
    /// How many of the moves lead to the position on the board. Without it, all do.
    ply: Option<usize>,
    /// Which of several starts to take, for a game without a FEN.
    start: Option<u32>,
}

#[derive(Deserialize)]
pub struct Typed {
    #[serde(flatten)]
    game: GameText,
    text: String,
}

pub fn game(request: &Shown) -> Result<Value, Refusal> {
    let rules = load(&request.game.rules)?;
    let (mut game, cut) = match request.start {
        Some(number) => (Game::new(rules.start_numbered(number)), None),
        None => request.game.play_while_legal(&rules)?,
    };
    let tags = pgn::rule_tags(rules.set());
    let tags = Vec::from_iter(tags.iter().map(|(name, value)| (*name, value.as_str())));
    let (line, pgn) = (parts::line(&game), pgn::write(&game, &tags, &[], game.outcome().map(|end| end.result)));
    let movers = Vec::from_iter(game.checks().iter().map(|&(mover, _)| color_name(mover)));
    while request.ply.is_some_and(|ply| ply < game.moves().len()) {
        game.undo();
    }
    let (position, routes) = (game.position(), routes(&game));
    let kings = position.general().kings(position.turn()).iter().filter(|_| position.in_check());
    Ok(json!({
        "line": line,
        "movers": movers,
        "pgn": pgn,
        "cut": cut.map(|cause| cause.to_string()),
        "ply": game.moves().len(),
        "fen": position.fen(),
        "turn": color_name(position.turn()),
        "check": position.in_check(),
        "checked": Vec::from_iter(kings.map(|king| king.to_string())),
        "outcome": game.outcome().map(|outcome| position.outcome_text(outcome)),
        "paths": paths(position, &routes),
        "instead": pick::ways(position, &Vec::from_iter(routes.iter().filter(|route| route.from.is_empty()))),
    }))
}

pub fn typed(Typed { game, text }: &Typed) -> Result<Value, Refusal> {
    let rules = load(&game.rules)?;
    let game = game.play(&rules)?;
    match game.position().parse_move(text.trim()) {
        Ok(mv) if game.outcome().is_none() => Ok(json!({ "move": game.position().uci(mv) })),
        _ => why_not(&game, text.trim()),
    }
}

fn why_not(game: &Game<'_>, text: &str) -> Result<Value, Refusal> {
    if let Some(outcome) = game.outcome() {
        return Err(Refusal::new(format!("The game is over: {}.", game.position().outcome_text(outcome))));
    }
    let Explained { rule, because, squares, .. } = game.position().why(text)?;
    let squares = Vec::from_iter(squares.iter().map(Square::to_string));
    Ok(json!({ "refusal": { "move": text, "rule": rule, "because": because, "squares": squares } }))
}

/// None once the game is over.
fn routes(game: &Game<'_>) -> Vec<Route> {
    let moves = if game.outcome().is_none() { game.position().legal_moves() } else { Vec::new() };
    moves.into_iter().flat_map(|mv| Route::all_to(game.position(), mv)).collect()
}

/// Each pair of places that a legal move joins, with the rules that make such a move special.
fn paths(position: &Position<'_>, routes: &[Route]) -> Vec<Value> {
    let mut tags = BTreeMap::<_, Vec<&str>>::new();
    let names = |route: &Route| position.rules().tag_names(position.tags(route.mv));
    let with_squares = || routes.iter().filter(|route| !route.from.is_empty());
    // What every move has, such as the duck's, makes none of them stand out.
    let mut common = with_squares().next().map(names).unwrap_or_default();
    with_squares().for_each(|route| common.retain(|name| names(route).contains(name)));
    for route in with_squares() {
        let own = tags.entry((&route.from, &route.to)).or_default();
        let new = Vec::from_iter(names(route).into_iter().filter(|name| !own.contains(name) && !common.contains(name)));
        own.extend(new);
    }
    tags.into_iter().map(|((from, to), special)| json!({ "from": from, "to": to, "special": special })).collect()
}

fn color_name(color: Color) -> &'static str {
    if color == Color::White { "White" } else { "Black" }
}
