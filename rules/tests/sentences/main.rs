//! Rules as sentences: their files, their messages, their other spellings, and the reasons for a refusal.

mod files;
mod messages;
mod parameters;
mod playing;
mod prose;
mod why;

use rulesmith_rules::{Game, Position, RuleSet, Rules};

/// A built-in, one of `vectors/sentences`, parts joined by `+`, or a rule file's text if it holds ` = `.
fn set(text: &str) -> RuleSet {
    let example = format!("{}/tests/vectors/sentences/{text}.toml", env!("CARGO_MANIFEST_DIR"));
    let set = if text.contains(" = ") {
        RuleSet::from_toml(text)
    } else {
        RuleSet::load(text).or_else(|error| RuleSet::load(&example).map_err(|_| error))
    };
    set.unwrap_or_else(|error| panic!("{error}"))
}

fn rules(text: &str) -> Rules {
    Rules::new(&set(text)).unwrap()
}

/// A rule file with the counter `fuel`, the mark `zone` and one sentence, `idea`.
fn file(sentence: &str) -> String {
    format!("counters.fuel = {{ max = 9 }}\nmarks.zone = {{}}\nrule.idea = '''{sentence}'''\n")
}

/// The game after `moves`, from the start if `fen` is empty.
fn played<'r>(rules: &'r Rules, fen: &str, moves: &str) -> Game<'r> {
    let mut game = Game::new(if fen.is_empty() { rules.start() } else { Position::from_fen(rules, fen).unwrap() });
    moves
        .split_whitespace()
        .for_each(|text| game.play(game.position().parse_move(text).unwrap_or_else(|error| panic!("{error}"))));
    game
}
