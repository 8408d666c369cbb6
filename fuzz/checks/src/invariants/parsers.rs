//! The readers refuse bad text with a message, and make nothing invalid of the text that they accept.

use rulesmith_rules::{Game, Position, RuleSet, Rules, pgn};

use super::{Failure, Invariant, Verdict, require, same};
use crate::generate::{garble, seeded};
use crate::{Subject, panics};

/// The parsers take any text without a panic. As an invariant of a game, they get its own notation, garbled.
#[derive(Clone, Copy, Debug)]
pub struct Parsers;

type Reader = fn(&Subject, &Position<'_>, &str) -> Verdict;

impl Invariant for Parsers {
    fn name(&self) -> &'static str {
        "parsers"
    }

    fn check_rules(&self, subject: &Subject) -> Verdict {
        let (set, start) = (subject.rules.set(), subject.rules.start());
        let seed = set.to_line().bytes().fold(0, |seed: u64, byte| seed.rotate_left(5) ^ u64::from(byte));
        garbled(subject, &start, seed, &[(read_rules, set.to_toml()), (read_rules, set.to_line())])
    }

    fn check_game(&self, subject: &Subject, game: &Game<'_>) -> Verdict {
        let position = game.position();
        let scores = vec![35; game.moves().len() / 2];
        let mut texts: Vec<(Reader, String)> =
            vec![(read_fen, position.fen()), (read_pgn, pgn::write(game, &[], &scores, None))];
        // Moves are ordered by what is special about them, so the greatest has the most to spell.
        if let Some(mv) = position.legal_moves().into_iter().max() {
            texts.extend([position.san(mv), position.uci(mv)].map(|text| (read_move as Reader, text)));
        }
        garbled(subject, position, position.hash(), &texts)
    }
}

/// Gives one text to every reader.
pub(crate) fn read_as_everything(subject: &Subject, position: &Position<'_>, text: &str) -> Verdict {
    [read_fen, read_move, read_pgn, read_rules].into_iter().try_for_each(|reader| read(reader, subject, position, text))
}

fn garbled(subject: &Subject, position: &Position<'_>, seed: u64, texts: &[(Reader, String)]) -> Verdict {
    seeded(seed, 0, |u| texts.iter().try_for_each(|(reader, text)| read(*reader, subject, position, &garble(u, text))))
}

/// Adds the text to a failure, since the position alone does not show it.
fn read(reader: Reader, subject: &Subject, position: &Position<'_>, text: &str) -> Verdict {
    let verdict =
        panics::catch(|| reader(subject, position, text)).unwrap_or_else(|message| Err(Failure::new(message)));
    verdict.map_err(|failure| Failure::new(format!("on reading {text:?}, {}", failure.cause)))
}

fn read_fen(subject: &Subject, _: &Position<'_>, text: &str) -> Verdict {
    let Ok(position) = Position::from_fen(&subject.rules, text) else { return Ok(()) };
    require(subject.model.accept(&position.general().setup()).is_ok(), "an invalid position is accepted")?;
    same("its FEN when read back", Position::from_fen(&subject.rules, &position.fen()), Ok(position))
}

fn read_move(_: &Subject, position: &Position<'_>, text: &str) -> Verdict {
    let is_legal = position.parse_move(text).ok().is_none_or(|mv| position.legal_moves().contains(&mv));
    require(is_legal, "an illegal move is accepted")
}

fn read_pgn(subject: &Subject, _: &Position<'_>, text: &str) -> Verdict {
    // A reader that stops consuming its text would go on for ever.
    let games: Vec<_> = pgn::read(text).take(text.len() + 1).collect();
    require(games.len() <= text.len(), "there are more games than bytes")?;
    let mut played = games.iter().flatten().filter_map(|game| game.play(&subject.rules).ok());
    require(played.all(|game| game.plies().all(|(position, mv)| position.is_legal(mv))), "an illegal game is accepted")
}

fn read_rules(_: &Subject, _: &Position<'_>, text: &str) -> Verdict {
    [RuleSet::from_toml(text), RuleSet::from_line(text)].into_iter().flatten().try_for_each(|set| {
        require(Rules::new(&set).is_ok(), "a rule set is accepted that does not compile")?;
        same("its rule file when read back", RuleSet::from_toml(&set.to_toml()), Ok(set))
    })
}
