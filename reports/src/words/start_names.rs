//! Short names for the start positions of a sweep, which say how each differs from the usual one.

use rulesmith_rules::general::{Diagram, Rank, Square};
use rulesmith_rules::{Color, RuleSet, Rules};

use crate::summary::{Summary, group_by};

/// A start that differs on more squares is told by its ranks.
const MOST_SQUARES: usize = 3;
const MOST_RANKS: usize = 2;

/// Each value of a varied `start` that is a FEN, with its name. The longest values come first.
pub(super) fn start_names(summary: &Summary) -> Vec<(String, String)> {
    let variations = summary.samples.iter().filter_map(|sample| sample.variation.as_ref());
    let starts = variations.filter_map(|it| Some((&it.of, &it.values.iter().find(|(key, _)| key == "start")?.1)));
    let mut names: Vec<(String, String)> = Vec::new();
    for sweep in group_by(starts, |(of, _)| of) {
        let rules = RuleSet::from_line(sweep[0].0).ok().and_then(|set| Rules::new(&set).ok());
        let (usual, unchanged) =
            rules.map_or((fen(sweep[0].1).into(), "the first start"), |rules| (rules.start().fen(), "the usual start"));
        for (_, value) in sweep {
            let is_new = names.iter().all(|(known, _)| known != value);
            let Some(changes) = changes(&usual, fen(value)).filter(|_| is_new) else { continue };
            let name = if changes.is_empty() { unchanged.into() } else { changes.join(", ") };
            let namesakes = names.iter().filter(|(_, other)| other.split(" #").next() == Some(&name)).count();
            names.push((value.clone(), if namesakes == 0 { name } else { format!("{name} #{}", namesakes + 1) }));
        }
    }
    names.sort_by_key(|(value, _)| std::cmp::Reverse(value.len()));
    names
}

fn fen(value: &str) -> &str {
    value.trim_matches(['"', '\''])
}

/// `None` if either is no FEN.
fn changes(usual: &str, fen: &str) -> Option<Vec<String>> {
    let (old, new) = (Diagram::of_fen(usual)?, Diagram::of_fen(fen).filter(|_| fen.contains('/'))?);
    let differing =
        Vec::from_iter(new.size.squares().iter().filter(|&square| old.figure_on(square) != new.figure_on(square)));
    let ranks = Vec::from_iter(group_by(&differing, |square| square.rank()).iter().map(|same| same[0].rank()));
    let of_square = |&square: &Square| match (old.figure_on(square), new.figure_on(square)) {
        (_, Some(new)) => {
            format!("{} {}{square}", if new.color == Color::White { "white" } else { "black" }, new.letter)
        }
        (old, None) => format!("no {}{square}", old.map(|old| old.letter.to_string()).unwrap_or_default()),
    };
    let rows = Vec::from_iter(fen.split([' ', '[']).next()?.rsplit('/'));
    let of_rank = |&rank: &Rank| format!("rank {rank} {}", rows[rank as usize]);
    let mut changes = match (differing.len(), ranks.len()) {
        (..=MOST_SQUARES, _) => Vec::from_iter(differing.iter().map(of_square)),
        (_, ..=MOST_RANKS) => ranks.iter().map(of_rank).collect(),
        (squares, _) => vec![format!("{squares} squares changed")],
    };

    let held = |diagram: &Diagram| String::from_iter(diagram.hands.iter().flatten().map(ToString::to_string));
    changes.extend((held(&old) != held(&new)).then(|| format!("in hand [{}]", held(&new))));
    let field = |index: usize| fen.split(' ').nth(index).filter(|&own| Some(own) != usual.split(' ').nth(index));
    changes.extend(field(1).map(|turn| format!("{} to move", if turn == "b" { "Black" } else { "White" })));
    // A missing piece takes its right with it, which needs no saying.
    let castling = field(2).filter(|_| differing.is_empty());
    changes
        .extend(castling.map(|rights| if rights == "-" { "no castling".into() } else { format!("castling {rights}") }));
    Some(changes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_start_is_told_by_its_squares_its_ranks_or_its_other_fields() {
        let told = |fen| changes("rnbk/pppp/4/PPPP/RNBK w Qq - 0 1", fen).unwrap().join(", ");
        assert_eq!(told("rnbk/pppp/1Q2/PPPP/1NBK w q - 0 1"), "no Ra1, white Qb3");
        assert_eq!(told("kbnr/pppp/4/PPPP/KBNR w - - 0 1"), "rank 1 KBNR, rank 5 kbnr");
        assert_eq!(told("rnbk/pppp/4/PPPP/RNBK[Pp] b Q - 0 1"), "in hand [Pp], Black to move, castling Q");
        assert_eq!(told("k3/4/4/4/3K w - - 0 1"), "15 squares changed");
        assert_eq!(changes("4/4 w - - 0 1", "standard"), None);
    }
}
