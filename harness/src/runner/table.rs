//! One sample made ready to play: its rules compiled, and its players at hand.

use anyhow::{Context, Result};
use rand::Rng;
use rulesmith_engine::{Opening, Player, Seat, play_game};
use rulesmith_rules::general::Piece;
use rulesmith_rules::{Color, GameRecord, Move, Position, Reason, Rules};

use super::side::{Guest, IdleEngines, Side, Stop};
use super::{Cast, Class, Players};
use crate::book::Book;
use crate::input;
use crate::outside::{self, Recipe};
use crate::plan::{self, Definition, Twist};
use crate::store::{EngineFault, Played, Yield};

/// The most games that are played in search of a position with a tagged move, and the most nodes a move in them.
const SCOUTS: usize = 8;
const SCOUT_NODES: u64 = 1000;

pub struct Table<'a> {
    id: String,
    definition: &'a Definition,
    rules: Rules,
    book: Option<&'a Book>,
    /// White's and Black's.
    chairs: [Chair<'a>; 2],
    idle: &'a IdleEngines,
}

/// Who plays one colour.
struct Chair<'a> {
    /// Game `n` is played by the player at `n` modulo their number.
    players: &'a [Player],
    nodes: u64,
    imagined: Option<Rules>,
    recipe: Option<&'a Recipe>,
}

/// How one game begins.
struct Start<'r> {
    position: Position<'r>,
    /// Its place in the opening book.
    line: Option<u32>,
    opening: Opening,
    /// If not empty, the first move is one of these.
    first_moves: Vec<Move>,
}

impl<'a> Table<'a> {
    pub fn new(
        definition: &'a Definition,
        cast: &'a Cast,
        learned: &'a Players,
        idle: &'a IdleEngines,
    ) -> Result<Self> {
        let rules = definition.compile_rules()?;
        let chair = |side: usize| -> Result<Chair<'a>> {
            let Class { shared, own } = &learned[&definition.course(side).id()];
            let players = if own.is_empty() { std::slice::from_ref(shared) } else { own };
            let plan::Seat { nodes, engine } = &definition.seats[side];
            let place = engine.as_ref().map(|engine| outside::find(&cast.engines, &engine.name)).transpose()?;
            let recipe = place.map(|place| &cast.engines[place]);
            // An evaluation has weights only for the kinds of the rules that it is made for.
            let imagined =
                definition.imagined_rules(side)?.filter(|other| other.general().kinds() == rules.general().kinds());
            Ok(Chair { players, nodes: *nodes, imagined, recipe })
        };
        input::position(&rules, definition.fen.as_deref())?;
        let book =
            definition.book.as_ref().map(|id| cast.books.get(id).context("an opening book is missing")).transpose()?;
        Ok(Self { id: definition.id(), definition, chairs: [chair(0)?, chair(1)?], rules, book, idle })
    }

    /// Plays one game. Gives `None` after Ctrl-C.
    pub fn play(&self, number: u64) -> Option<Played> {
        let played =
            self.start(number).and_then(|start| start.map(|start| self.play_from(start, number, u64::MAX)).transpose());
        let game = match played {
            Ok(Some(game)) => Yield::Game(game),
            Ok(None) => Yield::Blank(number),
            Err(Stop::Fault { fen, cause }) => Yield::Fault(EngineFault { number, fen, cause }),
            Err(Stop::Interrupt) => return None,
        };
        Some(Played { sample: self.id.clone(), game })
    }

    fn play_from(&self, start: Start<'_>, number: u64, most_nodes: u64) -> Result<GameRecord, Stop> {
        let player = (number % self.chairs[0].players.len().max(self.chairs[1].players.len()) as u64) as usize;
        let mut sides = self.chairs.each_ref().map(|Chair { players, nodes, imagined, recipe }| Side {
            own: Seat::new(
                &players[player % players.len()],
                imagined.as_ref().unwrap_or(&self.rules),
                most_nodes.min(*nodes),
            ),
            imagined: imagined.as_ref(),
            first_moves: &start.first_moves,
            guest: recipe.map(|recipe| Guest {
                recipe,
                nodes: *nodes,
                rules: &self.definition.rules,
                idle: self.idle,
                engine: None,
                has_omitted_a_score: false,
            }),
        });
        let mut game = play_game(start.position, &mut sides, start.opening)?;
        if game.outcome.reason == Reason::TooManyChoices {
            let played = game.replay(&self.rules).expect("it has just been played");
            let cause = played.position().check_limits().err().map(|error| error.to_string());
            return Err(Stop::Fault {
                fen: played.position().fen(),
                cause: cause.unwrap_or(game.reason_name().into()),
            });
        }
        if sides.iter().flat_map(|side| &side.guest).any(|guest| guest.has_omitted_a_score) {
            game.scores.clear();
        }
        (game.number, game.player, game.opening) = (number, player as u32, start.line);
        Ok(game)
    }

    /// `None` if the sample's twist finds no position for this game.
    fn start(&self, number: u64) -> Result<Option<Start<'_>>, Stop> {
        let mut stream = self.definition.stream(number);
        match &self.definition.twist {
            Some(Twist::PawnDown { side }) => {
                let start = self.plain_start(number, &mut stream);
                let position = without_a_pawn(&start.position, Color::index(*side), stream.next_u64());
                Ok(position.map(|position| Start { position, ..start }))
            }
            Some(Twist::Offer { tag, is_taken }) => {
                let mut scouts = (0..SCOUTS).map(|_| self.scout(number, &mut stream, tag, *is_taken));
                scouts.find_map(Result::transpose).transpose()
            }
            Some(Twist::Imagines { .. }) | None => Ok(Some(self.plain_start(number, &mut stream))),
        }
    }

    fn plain_start(&self, number: u64, stream: &mut impl Rng) -> Start<'_> {
        let line = self.book.map(|book| book.line(number));
        let (position, opening) = self.definition.beginning(&self.rules, line.map(|(_, fen)| fen), stream);
        Start { position, line: line.map(|&(place, _)| place), opening, first_moves: Vec::new() }
    }

    /// Plays a game, and draws one of its positions that offer moves both with `tag` and without.
    fn scout(&self, number: u64, stream: &mut impl Rng, tag: &str, is_taken: bool) -> Result<Option<Start<'_>>, Stop> {
        let record = self.play_from(self.plain_start(number, stream), number, SCOUT_NODES)?;
        let game = record.replay(&self.rules).expect("it has just been played");
        let mut offers = Vec::new();
        for (position, _) in game.plies() {
            let has_tag = |mv| position.tags(mv).iter().any(|own| self.rules.tag_name(own) == tag);
            let (allowed, barred): (Vec<Move>, Vec<Move>) =
                position.legal_moves().into_iter().partition(|&mv| has_tag(mv) == is_taken);
            offers.extend((!allowed.is_empty() && !barred.is_empty()).then_some((position, allowed)));
        }
        let Some(drawn) = stream.next_u64().checked_rem(offers.len() as u64) else { return Ok(None) };
        let ((position, first_moves), mut opening) = (offers.swap_remove(drawn as usize), Opening::new(0));
        opening.plies = 0;
        Ok(Some(Start { position, line: record.opening, opening, first_moves }))
    }
}

/// Takes off the pawn that `draw` picks, or else the next one that leaves a game to play.
fn without_a_pawn<'r>(position: &Position<'r>, color: Color, draw: u64) -> Option<Position<'r>> {
    let pawns = position.general().pieces(color, Piece::Pawn);
    let first = draw.checked_rem(pawns.len().into())? as usize;
    pawns.into_iter().skip(first).chain(pawns.into_iter().take(first)).find_map(|pawn| {
        let mut setup = position.general().setup();
        setup.squares[pawn as usize] = None;
        position.rules().general().position(&setup).ok().filter(|odds| odds.outcome(1).is_none())
    })
}
