//! `play`: a game against the player, in the terminal.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, ValueEnum};
use rulesmith_engine::{Opening, Searcher};
use rulesmith_rules::{Color, Game, GameResult, Move, Position, pgn, text};

use crate::input::{self, GameRules, MAX_NODES, PlayerFile, between};

const HELP: &str = "Type a move (Nf3, or g1f3), or one of: moves, hint, undo, resign, quit, help.";
/// The most special moves of one kind that are listed unasked.
const MOST_SHOWN: usize = 40;

/// Play a game against the player, in the terminal
#[derive(Args)]
#[command(after_help = "Examples:
  rulesmith play my-variant.toml
  rulesmith play chessreformed --as black --nodes 200")]
pub struct Play {
    #[command(flatten)]
    rules: GameRules,
    /// Your colour
    #[arg(long = "as", value_enum, value_name = "COLOUR", ignore_case = true, default_value = "white")]
    side: Side,
    /// The player's search nodes a move; 100 makes a gentle opponent
    #[arg(long, value_name = "N", default_value = "1000", value_parser = between(1, MAX_NODES))]
    nodes: u64,
    /// The position to start from [default: the start]
    #[arg(long)]
    fen: Option<String>,
    /// Another seed gives other openings, and in Chess960 another start
    #[arg(long, value_name = "N", default_value = "1", value_parser = between(0, u64::MAX))]
    seed: u64,
    #[command(flatten)]
    player: PlayerFile,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Side {
    White,
    Black,
}

struct Session<'r, W> {
    game: Game<'r>,
    searcher: Searcher,
    human: Color,
    nodes: u64,
    opening: Opening,
    out: W,
}

impl Play {
    pub fn run(self) -> Result<ExitCode> {
        let rules = self.rules.load()?;
        let start = match &self.fen {
            Some(fen) => input::position(&rules, Some(fen))?,
            None => rules.start_numbered((self.seed % u64::from(rules.start_count())) as u32),
        };
        input::playable(&start)?;
        let mut session = Session {
            game: Game::new(start),
            searcher: Searcher::new(&self.player.load()?, &rules, self.nodes),
            human: if self.side == Side::White { Color::White } else { Color::Black },
            nodes: self.nodes,
            opening: Opening::new(self.seed),
            out: io::stdout().lock(),
        };
        for rule in rules.set().explain_in_prose().rules {
            writeln!(session.out, "{rule}\n")?;
        }
        writeln!(session.out, "{HELP}")?;
        let result = session.converse(io::stdin().lock())?;

        let [white, black] = Color::ALL.map(|color| if color == session.human { "Human" } else { "rulesmith" });
        let (mut tags, rule_tags) = (vec![("White", white), ("Black", black)], pgn::rule_tags(rules.set()));
        tags.extend(rule_tags.iter().map(|(name, value)| (*name, value.as_str())));
        write!(session.out, "\n{}", pgn::write(&session.game, &tags, &[], result))?;
        Ok(ExitCode::SUCCESS)
    }
}

impl<W: Write> Session<'_, W> {
    /// Gives the result, or `None` if the human leaves before the end.
    fn converse(&mut self, input: impl BufRead) -> Result<Option<GameResult>> {
        let (mut lines, mut shown) = (input.split(b'\n'), None);
        loop {
            if let Err(error) = self.game.position().check_limits() {
                writeln!(self.out, "\n{}\n\nThe game cannot go on: {error}.", self.diagram())?;
                return Ok(None);
            }
            if let Some(outcome) = self.game.outcome() {
                let ending = self.game.position().outcome_text(outcome);
                writeln!(self.out, "\n{}\n\nThe game is over: {ending}.", self.diagram())?;
                return Ok(Some(outcome.result));
            }
            if self.game.position().turn() != self.human {
                let mv = self.search();
                writeln!(self.out, "rulesmith plays {}", annotated(self.game.position(), mv))?;
                self.game.play(mv);
                continue;
            }
            if shown.replace(self.game.moves().len()) != Some(self.game.moves().len()) {
                self.show()?;
            }
            write!(self.out, "{}. ", self.game.position().fullmove_number())?;
            self.out.flush()?;
            let Some(line) = lines.next() else { return Ok(None) };
            let line = text::decode(&line?);
            match line.trim().to_lowercase().as_str() {
                "quit" | "exit" => return Ok(None),
                "resign" => return Ok(Some(GameResult::win_for(!self.human))),
                word => self.obey(word, line.trim())?,
            }
        }
    }

    fn obey(&mut self, word: &str, line: &str) -> io::Result<()> {
        let position = self.game.position().clone();
        match word {
            "" | "help" | "?" => writeln!(self.out, "{HELP}"),
            "moves" => writeln!(
                self.out,
                "{}",
                Vec::from_iter(position.legal_moves().iter().map(|&mv| position.san(mv))).join(" ")
            ),
            "hint" => {
                let mv = self.search();
                writeln!(self.out, "Try {}", annotated(&position, mv))
            }
            "undo" => {
                match self.game.plies().enumerate().filter(|(_, (earlier, _))| earlier.turn() == self.human).last() {
                    Some((ply, _)) => {
                        while self.game.moves().len() > ply {
                            self.game.undo();
                        }
                        Ok(())
                    }
                    None => writeln!(self.out, "You have no move to take back."),
                }
            }
            _ => match position.parse_move(line) {
                Ok(mv) => {
                    self.game.play(mv);
                    Ok(())
                }
                Err(error) => writeln!(self.out, "{error}"),
            },
        }
    }

    fn search(&mut self) -> Move {
        let mut limits = self.opening.limits(&self.game);
        limits.nodes = Some(self.nodes);
        self.searcher.search(&self.game, &limits).expect("the game is not over").best
    }

    /// The board, and the moves on offer that chess does not have.
    fn show(&mut self) -> io::Result<()> {
        let position = self.game.position();
        writeln!(self.out, "\n{}\n", self.diagram())?;
        let fen = position.fen();
        // Only the FEN has what some rules keep count of, such as the checks left.
        if fen.contains(['+', '=']) {
            writeln!(self.out, "{fen}")?;
        }
        if position.in_check() {
            writeln!(self.out, "You are in check.")?;
        }
        let mut special = BTreeMap::<_, Vec<Move>>::new();
        for mv in position.legal_moves() {
            position.tags(mv).iter().for_each(|tag| special.entry(tag).or_default().push(mv));
        }
        special.into_iter().try_for_each(|(tag, moves)| {
            let shown = Vec::from_iter(moves.iter().take(MOST_SHOWN).map(|&mv| position.san(mv))).join(" ");
            let others = if moves.len() > MOST_SHOWN {
                format!(" and {} more", moves.len() - MOST_SHOWN)
            } else {
                String::new()
            };
            writeln!(self.out, "{}: {shown}{others}", position.rules().tag_name(tag))
        })
    }

    fn diagram(&self) -> String {
        self.game.position().diagram(self.human)
    }
}

fn annotated(position: &Position<'_>, mv: Move) -> String {
    let (san, tags) = (position.san(mv), position.rules().tag_names(position.tags(mv)).join(", "));
    if tags.is_empty() { san } else { format!("{san} ({tags})") }
}
