//! Solved endings as tables and sentences.

use std::fmt::Write;

use anyhow::Result;
use indicatif::HumanCount;
use rulesmith_endings::{Ending, Endings, LongestWin, Material, Verdict};
use rulesmith_rules::{Color, Game, Position, Rules, pgn};

const HEAD: [&str; 8] = ["Ending", "Verdict", "Positions", "Won", "Drawn", "Lost", "Longest win", "In chess"];
/// The columns of numbers, which are aligned to the right.
const NUMBERS: std::ops::Range<usize> = 2..6;

/// The tables, what they come to, and what was left out.
pub fn overview(rules: &Rules, answers: &Endings) -> Result<String> {
    let mut text = String::new();
    for (first, endings) in by_colour(answers) {
        let whose = if first == Color::Black { ", where that is not as for White" } else { "" };
        writeln!(text, "{}{whose}:\n{}", caption(rules, first), table(endings))?;
        let alone = |verdict| single_pieces(rules, first, endings, verdict);
        let mut winners = alone(Verdict::Win);
        if winners.is_empty() && first == Color::White {
            winners.push("none of these".into());
        }
        write_list(&mut text, "Wins with its king alone", winners)?;
        write_list(&mut text, "Wins from some positions", alone(Verdict::Depends))?;
        let change = |ending: &Ending| {
            let chess = ending.chess.filter(|_| ending.changes_verdict())?;
            Some(format!("{} ({}, and in chess {})", ending.material, ending.verdict, chess.verdict))
        };
        let mut changes = Vec::from_iter(endings.iter().filter_map(change));
        if changes.is_empty() && endings.iter().any(|ending| ending.chess.is_some()) {
            changes.push("none of these".into());
        }
        write_list(&mut text, "Another verdict than in chess", changes)?;
        writeln!(text)?;
    }
    for group in answers.left_out.chunk_by(|one, next| one.why == next.why) {
        let names =
            group.iter().map(|ending| format!("{}{}", if ending.is_blacks { "Black's " } else { "" }, ending.material));
        writeln!(text, "Left out: {}: {}.\n", Vec::from_iter(names).join(", "), group[0].why)?;
    }
    write_notes(&mut text, answers)?;
    writeln!(text, "Name an ending to see its longest win, or to solve it without a budget.")?;
    Ok(text)
}

/// The table, and each longest win with its moves.
pub fn named(rules: &Rules, answers: &Endings) -> Result<String> {
    let mut text = String::new();
    for (first, endings) in by_colour(answers) {
        writeln!(text, "{}:\n{}", caption(rules, first), table(endings))?;
        for (material, win) in endings.iter().filter_map(|ending| Some((&ending.material, ending.longest.as_ref()?))) {
            writeln!(text, "The longest win in {material}:\n  {}\n  {}\n", win.fen, score(rules, win)?)?;
        }
    }
    write_notes(&mut text, answers)?;
    Ok(text)
}

fn by_colour(answers: &Endings) -> impl Iterator<Item = (Color, &[Ending])> {
    let both = [(Color::White, &answers.endings[..]), (Color::Black, &answers.black_endings[..])];
    both.into_iter().filter(|(_, endings)| !endings.is_empty())
}

fn caption(rules: &Rules, first: Color) -> String {
    format!("Under `{}`, with {first:?} named first and to move", rules.set().name.replace(char::is_control, " "))
}

fn table(endings: &[Ending]) -> String {
    let columns = HEAD.len() - usize::from(endings.iter().all(|ending| ending.chess.is_none()));
    let rows = Vec::from_iter([HEAD.map(String::from)].into_iter().chain(endings.iter().map(row)));
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let cell = |(column, text): (usize, &String)| {
        let width = width(column);
        if NUMBERS.contains(&column) { format!("  {text:>width$}") } else { format!("  {text:width$}") }
    };
    let line = |row: &[String; _]| String::from_iter(row[..columns].iter().enumerate().map(cell));
    rows.iter().map(|row: &[String; HEAD.len()]| line(row).trim_end().to_owned() + "\n").collect()
}

fn row(ending: &Ending) -> [String; HEAD.len()] {
    let [won, drawn, lost] = [ending.wins, ending.draws, ending.losses].map(|count| share(count, ending.positions));
    let longest = ending
        .longest
        .as_ref()
        .map_or(String::new(), |win| format!("{}{}", length(win), if win.breaks_quiet_move_rule { " *" } else { "" }));
    let chess = match ending.chess {
        None => String::new(),
        Some(_) if !ending.differs_from_chess() => "the same".into(),
        Some(chess) => {
            let mate = chess.longest_turns.map_or(String::new(), |turns| format!(", mate in {turns}"));
            format!("{}: {} won{mate}", chess.verdict, share(chess.wins, chess.positions))
        }
    };
    let positions = HumanCount(ending.positions).to_string();
    [ending.material.clone(), ending.verdict.to_string(), positions, won, drawn, lost, longest, chess]
}

/// It is 0% or 100% only if it is exactly that.
fn share(count: u64, all: u64) -> String {
    match 100.0 * count as f64 / all as f64 {
        _ if count == 0 => "0%".into(),
        _ if count == all => "100%".into(),
        ..0.1 => "<0.1%".into(),
        percent if percent > 99.9 => ">99.9%".into(),
        percent => format!("{percent:.1}%"),
    }
}

fn length(win: &LongestWin) -> String {
    let way = if win.reason == "checkmate" { "mate" } else { &win.reason };
    if win.plies == 0 { format!("{way} at once") } else { format!("{way} in {}", win.turns) }
}

/// The kinds that have this verdict against a lone king, and can win at all, each with its longest win.
fn single_pieces(rules: &Rules, first: Color, endings: &[Ending], verdict: Verdict) -> Vec<String> {
    let describe = |ending: &Ending| {
        let piece = Material::parse(rules, &ending.material).ok()?.single_piece(rules, first)?;
        let longest = ending.longest.as_ref().map_or("by the rule for draws".into(), length);
        Some(format!("{} ({longest})", rules.general().name(piece)))
    };
    endings.iter().filter(|ending| ending.verdict == verdict && ending.wins > 0).filter_map(describe).collect()
}

fn write_list(text: &mut String, title: &str, items: Vec<String>) -> std::fmt::Result {
    if items.is_empty() { Ok(()) } else { writeln!(text, "{title}: {}.", items.join(", ")) }
}

fn write_notes(text: &mut String, answers: &Endings) -> std::fmt::Result {
    let mut endings = answers.endings.iter().chain(&answers.black_endings).peekable();
    if endings.peek().is_none() {
        return Ok(());
    }
    writeln!(text, "A verdict is the result of at least 95% of the positions. The quiet-move rule is ignored.")?;
    if endings.filter_map(|ending| ending.longest.as_ref()).any(|win| win.breaks_quiet_move_rule) {
        writeln!(text, "* That rule would end the game before this win does.")?;
    }
    answers.assumptions.iter().try_for_each(|assumption| writeln!(text, "{assumption}"))
}

/// The moves in SAN, with their numbers and the outcome.
fn score(rules: &Rules, win: &LongestWin) -> Result<String> {
    let mut game = Game::new(Position::from_fen(rules, &win.fen)?);
    for uci in &win.moves {
        game.play(game.position().parse_uci(uci)?);
    }
    let outcome = game.position().outcome(1).map(|outcome| game.position().outcome_text(outcome));
    Ok(format!("{} {}", pgn::numbered_moves(&game), outcome.unwrap_or_default()).trim_start().into())
}
