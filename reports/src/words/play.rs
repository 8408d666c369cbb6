//! How the games went: special moves, endings, swings and the worth of the pieces.

use std::collections::{BTreeMap, BTreeSet};

use rulesmith_rules::general::KindName;

use super::{Writer, intervals_chart, measure_title};
use crate::charts::{Chart, Interval, PALETTE};
use crate::document::{Block, Cell, Section, Table};
use crate::stats::Estimate;
use crate::summary::{LEADING, LOSING, Measure, PieceValue, SampleSummary, Usage, group_by};
use crate::unit::Unit;

impl Writer<'_> {
    pub(super) fn special_moves(&self) -> Option<Section> {
        let kinds = self.usages().map(|(_, tag, usage)| format!("{tag}: {}.", usage.description));
        let mut blocks = vec![
            Block::List(kinds.collect::<BTreeSet<_>>().into_iter().collect()),
            Block::charts([
                self.usage_chart("available", |usage| usage.available),
                self.usage_chart("played", |usage| usage.played),
            ]),
            Block::Table(self.usage_table()),
        ];
        let by_game = group_by(self.summary.ordinary(), |sample| &sample.nearest_game);
        blocks.extend(by_game.iter().filter_map(|samples| self.beside_game_table(samples)).map(Block::Table));
        Section::of_figures("Special moves", blocks)
    }

    fn usages(&self) -> impl Iterator<Item = (&SampleSummary, &str, &Usage)> {
        let played = self.summary.ordinary().filter(|sample| sample.games > 0);
        played.flat_map(|sample| sample.usage.iter().map(move |(tag, usage)| (sample, tag.as_str(), usage)))
    }

    /// The first columns of the usage table, for the terminal.
    pub(super) fn usage_shares(&self) -> Table {
        const COLUMNS: usize = 4;
        let mut table = self.usage_table();
        table.caption = "Special moves, as shares of games".into();
        table.head.truncate(COLUMNS);
        table.rows.iter_mut().for_each(|row| row.truncate(COLUMNS));
        table
    }

    fn usage_table(&self) -> Table {
        let rows = self.usages().map(|(sample, tag, usage)| {
            vec![
                self.labels.sample(sample).into(),
                tag.into(),
                Cell::estimate(Unit::PERCENT, usage.available),
                Cell::estimate(Unit::PERCENT, usage.played),
                Cell::estimate(Unit::MOVES, usage.first_ply),
                Cell::estimate(Unit::PERCENT, usage.players_score),
            ]
        });
        Table::new(
            "Shares of games. The score of the side that first played the move is a correlation, not its effect: that \
             side may have been winning anyway.",
            &["Rules", "Move", "Available", "Played", "First played after moves", "Its player's score"],
            rows,
        )
    }

    fn usage_chart(&self, verb: &str, share: fn(&Usage) -> Option<Estimate>) -> Option<Chart> {
        let rows = self.charted().into_iter().flat_map(|sample| {
            sample.usage.iter().filter_map(move |(tag, usage)| {
                Some(Interval {
                    label: format!("{}: {tag}", self.labels.sample(sample)),
                    estimate: share(usage)?,
                    muted: false,
                })
            })
        });
        let (name, title) = (format!("special-moves-{verb}"), format!("How often a special move was {verb}"));
        intervals_chart([&name, &title, "Share of games."], Unit::PERCENT, Some(0.0), rows)
    }

    /// For samples that have the same nearest game.
    fn beside_game_table(&self, samples: &[&SampleSummary]) -> Option<Table> {
        let game = samples[0].nearest_game.as_ref()?;
        let rows = samples.iter().filter_map(|sample| {
            let beside = sample.beside_chess.as_ref()?;
            Some(vec![
                self.labels.sample(sample).into(),
                Cell::estimate(Unit::PERCENT, beside.differed),
                Cell::estimate(Unit::PERCENT, beside.left),
                Cell::estimate(Unit::MOVES, beside.left_at_ply),
            ])
        });
        let head =
            ["Rules", "Legal moves or result differed", &format!("Stopped being legal {game}"), "If so, after moves"];
        Some(Table::new(&format!("When games leave {game}, as shares of games"), &head, rows))
    }

    pub(super) fn course_of_games(&self) -> Option<Section> {
        let blocks = vec![
            Block::charts([self.endings_chart()]),
            Block::Table(self.reasons_table("How games ended, as shares of games", |sample| &sample.ending_rates)),
            Block::Table(self.reasons_table("Draws by reason, as shares of all games", |sample| &sample.draw_reasons)),
            Block::Table(self.swings_table()),
            Block::Table(self.swing_differences_table()),
        ];
        Section::of_figures("How games end and swing", blocks)
    }

    fn endings_chart(&self) -> Option<Chart> {
        let reasons: BTreeSet<&str> =
            self.charted().iter().flat_map(|sample| sample.endings.keys().map(String::as_str)).collect();
        let parts = reasons.iter().map(|&reason| reason.into()).zip(PALETTE.into_iter().cycle()).collect();
        self.stacks_chart(["endings", "How games ended"], parts, |sample| {
            reasons.iter().map(|reason| sample.endings.get(*reason).copied().unwrap_or(0)).collect()
        })
    }

    fn reasons_table(&self, caption: &str, rates: fn(&SampleSummary) -> &BTreeMap<String, Estimate>) -> Table {
        let played = || self.summary.ordinary().filter(|sample| sample.games > 0);
        let reasons: BTreeSet<&str> = played().flat_map(|sample| rates(sample).keys().map(String::as_str)).collect();
        let head: Vec<&str> = ["Rules"].into_iter().chain(reasons.iter().copied()).collect();
        let rows = played().map(|sample| {
            let cell = |reason: &&str| {
                rates(sample).get(*reason).map_or("none".into(), |&rate| Cell::estimate(Unit::PERCENT, rate))
            };
            [self.labels.sample(sample).into()].into_iter().chain(reasons.iter().map(cell)).collect()
        });
        Table::new(caption, &head, rows)
    }

    fn swings_table(&self) -> Table {
        let has_queens = self.summary.ordinary().any(|sample| sample.queens_off.is_some());
        let mut caption =
            if has_queens { "Choice, swings, and when the last queen left the game." } else { "Choice and swings." }
                .to_string();
        if self.summary.ordinary().any(|sample| sample.lead_changes_by_chance.is_some()) {
            let [leading, losing] = [LEADING, LOSING].map(|share| 100.0 * share);
            caption += &format!(
                " A side leads when its chances are at least {leading:.0}%, and a win is from behind if the winner's \
                 were once {losing:.0}% or less. Chances count a draw as half, and are what the players' scores were \
                 worth in these games."
            );
        }
        self.described_table(&caption, |sample, measure| Cell::estimate(Unit::of(measure), sample.measured(measure)))
    }

    fn swing_differences_table(&self) -> Table {
        let caption =
            format!("The same, as differences from {}. They are not tested, and get no verdict.", self.baseline());
        self.described_table(&caption, |sample, measure| {
            Cell::estimate(Unit::of(measure).difference(), sample.differences.get(&measure).copied())
        })
    }

    fn described_table(&self, caption: &str, cell: impl Fn(&SampleSummary, Measure) -> Cell) -> Table {
        let head: Vec<&str> = ["Rules"].into_iter().chain(Measure::DESCRIBED.map(measure_title)).collect();
        let rows = self.summary.ordinary().filter_map(|sample| {
            let cells = Measure::DESCRIBED.map(|measure| cell(sample, measure));
            let has_figures = cells.iter().any(|cell| !cell.text.is_empty());
            has_figures.then(|| [self.labels.sample(sample).into()].into_iter().chain(cells).collect())
        });
        Table::new(caption, &head, rows)
    }

    pub(super) fn piece_values(&self) -> Option<Section> {
        let valued = self.summary.self_play().filter(|sample| !sample.telling_values().is_empty());
        let by_unit = group_by(valued, |sample| &sample.piece_value_unit);
        let has_only_pawns = by_unit.iter().all(|samples| samples[0].piece_value_unit.is_none());
        let (measure, harmful_unit) = if has_only_pawns {
            ("in pawns", "where pawns do, a pawn is −1")
        } else {
            ("in the kind that its table names", "where that kind does, it is −1")
        };
        let mut blocks = vec![Block::text(format!(
            "How well a surplus of each piece in a quiet position predicts the result, measured {measure}. These are \
             the values in these games: a piece that is mostly won in positions that are already good gets part of \
             their credit. A negative value is a piece that harms its owner; {harmful_unit}. A rule set or piece is \
             missing where the games cannot tell."
        ))];
        if by_unit.iter().flatten().any(|sample| sample.has_hands) {
            blocks.push(Block::text("A piece in hand counts as one on the board."));
        }
        blocks.extend(by_unit.iter().map(|samples| Block::Table(self.values_table(samples))));
        Section::of_figures("Piece values", blocks)
    }

    /// For samples whose values have the same unit.
    fn values_table(&self, samples: &[&SampleSummary]) -> Table {
        let values = samples.iter().flat_map(|sample| sample.telling_values());
        let kinds = BTreeSet::from_iter(values.filter_map(|value| KindName::new(&value.piece)));
        let head: Vec<&str> = ["Rules"].into_iter().chain(kinds.iter().map(KindName::as_str)).collect();
        let row = |sample, values: Vec<&PieceValue>| {
            let value = |piece| values.iter().find(|value| value.piece == piece).map(|value| value.pawns);
            let cells = head[1..].iter().map(|&piece| Cell::estimate(Unit::NUMBER, value(piece)));
            let owner = values[0].color.map(|color| format!(": {color} pieces")).unwrap_or_default();
            [(self.labels.sample(sample) + &owner).into()].into_iter().chain(cells).collect()
        };
        let rows = samples.iter().flat_map(|&sample| {
            let mut by_color = group_by(sample.telling_values(), |value| value.color);
            by_color.sort_by_key(|values| values[0].color != Some("white"));
            by_color.into_iter().map(move |values| row(sample, values))
        });
        let caption = match &samples[0].piece_value_unit {
            Some(unit) => {
                format!("Piece values. The unit is the {unit}, of which the start has the most.")
            }
            None => "Piece values in pawns".into(),
        };
        Table::new(&caption, &head, rows)
    }
}
