//! Puzzles, and small endings that are solved exactly.

use rulesmith_rules::general::Letter;
use rulesmith_rules::{Color, Reason, Rules};

use super::labels::{Labels, listed};
use crate::document::{Block, Cell, PuzzleCard, Section, Table};
use crate::scene::{Line, color_name};
use crate::solved::{ChessAnswer, Ending, EndingResults, Endings, Puzzle};
use crate::study::Study;
use crate::summary::{Summary, group_by};
use crate::unit::{Unit, count, counted};

/// The page's size allows the puzzles and the endings of so many rule sets.
const MOST_RULE_SETS: usize = 8;
const MOST_PUZZLES: usize = 6;
/// The longest wins of one rule set that can be stepped through, and their plies.
const MOST_WINS: usize = 8;
const MOST_PLIES: usize = 400;

pub(super) fn puzzles(study: &Study, labels: &Labels) -> Option<Section> {
    let all = study.samples.iter().flat_map(|sample| sample.puzzles.iter().map(move |puzzle| (sample, puzzle)));
    let parts = group_by(all, |(_, puzzle)| &puzzle.rules).into_iter().filter_map(|group| {
        let cards = group.iter().filter_map(|(sample, puzzle)| puzzle_card(&sample.rules, puzzle)).take(MOST_PUZZLES);
        let cards = Vec::from_iter(cards);
        (!cards.is_empty()).then(|| (labels.name(&group[0].1.rules), vec![Block::Puzzles(cards)], Vec::new()))
    });
    // Puzzles are looked for whenever endings are solved.
    let is_fruitless = study.samples.iter().any(|sample| sample.endings.is_some());
    let none = "No position with just one winning move was found. The search grows with the games, and needs about 50.";
    by_rule_set("Puzzles", "Positions from these games, each with one winning move.", parts)
        .or_else(|| is_fruitless.then(|| Section::new("Puzzles", vec![Block::text(none)])))
}

pub(super) fn endings(study: &Study, summary: &Summary, labels: &Labels) -> Option<Section> {
    let parts =
        summary.endings.iter().filter(|it| !it.solved.is_empty() || !it.note.is_empty()).filter_map(|endings| {
            let sample = study.samples.iter().find(|sample| sample.endings.as_ref() == Some(endings))?;
            let wins = endings.solved.iter().filter_map(|ending| longest_win(&sample.rules, ending)).take(MOST_WINS);
            let blocks = vec![Block::Table(endings_table(&sample.rules, endings)), Block::Hint(endings.note.clone())];
            Some((labels.name(&endings.rules), blocks, wins.collect()))
        });
    let introduction = "Every position of these endings has been solved, so the figures are exact. They count the \
                        positions with White to move, with best play by both sides and no limit on quiet moves.";
    by_rule_set("Small endings", introduction, parts)
}

/// A section with a folded part for each rule set, or with the blocks and the parts of the only one.
fn by_rule_set(
    title: &str,
    introduction: &str,
    rule_sets: impl Iterator<Item = (String, Vec<Block>, Vec<Section>)>,
) -> Option<Section> {
    let (mut all, mut section) =
        (Vec::from_iter(rule_sets.take(MOST_RULE_SETS + 1)), Section::new(title, vec![Block::text(introduction)]));
    if all.len() > MOST_RULE_SETS {
        all.pop();
        section
            .blocks
            .push(Block::Hint(format!("Those of {MOST_RULE_SETS} rule sets are shown. summary.json has all.")));
    }
    if all.len() <= 1 {
        let (name, blocks, parts) = all.pop()?;
        section.blocks = vec![Block::Text(format!("{introduction} The rules are those of {name}."))];
        section.blocks.extend(Block::present(blocks));
        section.parts = parts;
    }
    section
        .parts
        .extend(all.into_iter().map(|(name, blocks, parts)| Section { parts, ..Section::folded(&name, blocks) }));
    Some(section)
}

/// `None` if its solution is empty or not legal.
fn puzzle_card(rules: &Rules, puzzle: &Puzzle) -> Option<PuzzleCard> {
    let game = Line::play(rules, &puzzle.fen, &puzzle.solution).filter(|game| !game.moves().is_empty())?;
    let is_checkmate = game.outcome().is_some_and(|outcome| outcome.reason == Reason::Checkmate);
    let aim = match puzzle.mate {
        Some(moves) => format!("{} in {moves}", if is_checkmate { "mate" } else { "win" }),
        None => "win".into(),
    };
    let (line, solver) = (Line::new(&game, &[], &[]), game.start().turn());
    let mut solution = vec![format!("{}.", line.text())];
    let tags = Vec::from_iter(puzzle.tags.iter().map(|tag| format!("“{tag}”")));
    solution.extend((!tags.is_empty()).then(|| format!("It uses {}.", listed(&tags))));
    solution.extend(puzzle.chess.as_ref().map(|answer| match answer {
        ChessAnswer::OtherMove(san) => format!("In chess the answer would be {san}."),
        ChessAnswer::NoWin => "In chess no such win was found.".into(),
    }));
    Some(PuzzleCard {
        task: format!("{} to play and {aim}", color_name(solver)),
        fen: puzzle.fen.clone(),
        is_for_black: solver == Color::Black,
        solution: solution.join(" "),
        line,
    })
}

fn endings_table(rules: &Rules, endings: &Endings) -> Table {
    let share = |results: &EndingResults, positions: u64| match positions {
        0 => Cell::from("none"),
        _ if positions == results.positions => "all".into(),
        // Rounding must not make all or none of what is neither.
        _ => Unit::PERCENT.plain((positions as f64 / results.positions as f64).clamp(0.001, 0.999)).into(),
    };
    let longest = |results: &EndingResults| {
        results.longest.as_ref().map(|win| count(win.moves.len().div_ceil(2) as u64)).unwrap_or_default().into()
    };
    let row = |Ending { material, results, chess }: &Ending| {
        let mut row = vec![in_words(rules, material).into(), count(results.positions).into()];
        row.extend([results.wins, results.draws, results.losses].map(|positions| share(results, positions)));
        row.push(longest(results));
        row.extend(chess.as_ref().map(|chess| [share(chess, chess.wins), longest(chess)]).unwrap_or_default());
        row
    };
    let head = [
        "White's pieces against Black's",
        "Positions",
        "Won",
        "Drawn",
        "Lost",
        "Longest win, in moves",
        "Won in chess",
        "Longest win in chess",
    ];
    Table::new("For White, as shares of the positions", &head, endings.solved.iter().map(row))
}

fn longest_win(rules: &Rules, ending: &Ending) -> Option<Section> {
    let win = ending.results.longest.as_ref().filter(|win| (1..=MOST_PLIES).contains(&win.moves.len()))?;
    let line = Line::new(&Line::play(rules, &win.fen, &win.moves)?, &[], &[]);
    let moves = counted(win.moves.len().div_ceil(2) as u64, "move");
    Some(Section::folded(
        &format!("The longest win of {}: {moves}", in_words(rules, &ending.material)),
        vec![Block::Line(line)],
    ))
}

/// `KRvK` as `king and rook against king`. What is not written so stays as it is.
fn in_words(rules: &Rules, material: &str) -> String {
    let general = rules.general();
    let name = |letter: &str| {
        let piece = general.kinds().into_iter().find(|&piece| Some(general.letter(piece)) == Letter::parse(letter))?;
        Some(general.name(piece).to_string())
    };
    let army = |letters: &str| letters.split_inclusive(char::is_alphabetic).map(name).collect::<Option<Vec<_>>>();
    let armies = material.split_once('v').and_then(|(white, black)| Some([army(white)?, army(black)?]));
    armies.map_or_else(|| material.into(), |armies| armies.map(|names| listed(&names)).join(" against "))
}
