//! Valid setups that are dense in what the rules care about: motifs first, then kings, attackers and bystanders.

use arbitrary::Unstructured;
use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, Piece, Rank, Setup, Square};
use rulesmith_rules::keys::{ExtinctionWhen, KingLoss, PassThroughWhen, RebirthWhen, Role, SideRules, WinsDraws};

use super::sketch::{Sketch, common_kinds};
use super::{Dice, hands, motifs};
use crate::Subject;
use crate::grid::{DIRECTIONS, Grid};
use crate::reference::Fault;

/// A setup that the model accepts.
pub(crate) fn setup(u: &mut Unstructured<'_>, subject: &Subject) -> Setup {
    let (rules, model) = (&subject.rules, &subject.model);
    let scarce = Color::ALL.map(|color| if u.one_in(4) { Vec::new() } else { awaited(rules.set().side(color)) });
    let (taken, room) = (BitBoard::EMPTY, [[Square::NUM; Piece::NUM]; Color::NUM]);
    let (grid, kinds) = (Grid::of(rules.set()), Color::ALL.map(|color| common_kinds(model, color)));
    let mut sketch = Sketch {
        u,
        rules: rules.general(),
        grid,
        kinds,
        model,
        setup: Setup::default(),
        taken,
        foci: Vec::new(),
        scarce,
        room,
    };
    sketch.setup.turn = sketch.u.pick(&Color::ALL);
    for color in Color::ALL {
        sketch.room[color as usize][model.king(color) as usize] = sketch.king_count(color);
    }
    sketch.scatter_marks();

    if sketch.u.one_in(16) {
        sketch.kings();
        sketch.minor_pieces();
    } else {
        sketch.motifs();
        sketch.kings();
        for _ in 0..sketch.u.pick(&[0, 0, 1, 1, 2, 3, 5]) {
            if sketch.u.one_in(2) {
                sketch.attacker()
            } else {
                sketch.pinner()
            };
        }
        sketch.bystanders();
        Color::ALL.into_iter().for_each(|color| sketch.survivors(color));
    }
    if model.has_hands {
        sketch.fill_hands();
    }
    sketch.clocks();
    sketch.history();
    if model.needs_interpreter() {
        sketch.finish_state();
    }
    repair(sketch.setup, subject)
}

/// A valid setup with one change that may or may not spoil it.
pub(crate) fn doubtful_setup(u: &mut Unstructured<'_>, subject: &Subject) -> Setup {
    let (mut setup, model, grid) = (setup(u, subject), &subject.model, Grid::of(subject.rules.set()));
    if !subject.rules.is_narrow() && u.one_in(4) {
        hands::spoil(u, &mut setup, model);
        return setup;
    }
    let square = u.square_in(grid.squares).expect("a board has squares");
    let color = u.pick(&Color::ALL);
    let on_end_rank = grid.size.relative(Square::new(square.file(), Rank::First), color);
    let near_en_passant = setup.en_passant.and_then(|at| grid.offset(at, 0, u.pick(&[-1, 0, 1]))).unwrap_or(square);
    let content = (!u.one_in(3)).then(|| (u.pick(&Color::ALL), u.pick(&model.pieces)));
    match u.below(if model.needs_interpreter() { 15 } else { 13 }) {
        0 => setup.turn = !setup.turn,
        1 => (setup.en_passant, setup.double_stepped) = (Some(square), None),
        2 => setup.squares[near_en_passant as usize] = content,
        3 => setup.squares[on_end_rank as usize] = content,
        4 => setup.castling_rooks |= on_end_rank.bitboard(),
        5 => {
            setup.squares[on_end_rank as usize] = Some((color, Piece::Rook));
            setup.castling_rooks |= on_end_rank.bitboard();
        }
        6 => setup.double_stepped = None,
        7 => setup.double_stepped = grid.offset(setup.double_stepped.unwrap_or(square), u.pick(&[-2, -1, 1, 2]), 0),
        8 => setup.squares[square as usize] = Some((color, model.king(color))),
        9 => setup.squares = setup.squares.map(|at| at.filter(|&placed| placed != (color, model.king(color)))),
        10 => {
            let to_win = subject.rules.set().side(color).check.to_win.unwrap_or(1);
            setup.checks_given[color as usize] = to_win as u8 + u.pick(&[0, 1]);
        }
        11 => setup.draw_holder = Some(color),
        12 => setup.fullmove_number = 0,
        13 => setup.counters.values_mut().for_each(|values| values[color as usize] = u.pick(&[2, 4, 11, 255])),
        _ => setup.step = u.pick(&[0, 2, 99, 100]),
    }
    hands::open_implied_gates(&mut setup, model);
    setup
}

/// The kinds whose absence switches a rule on.
fn awaited(side: &SideRules) -> Vec<Piece> {
    let (rebirth, passing) = (&side.rebirth, &side.pass_through);
    let result = (rebirth.enabled && rebirth.when == RebirthWhen::Missing).then_some(rebirth.result.into());
    let queen = (passing.enabled && passing.when == PassThroughWhen::Queenless).then_some(Piece::Queen);
    result.into_iter().chain(queen).collect()
}

impl Sketch<'_, '_> {
    fn motifs(&mut self) {
        for _ in 0..self.u.pick(&[0, 1, 1, 2, 2, 2, 3, 4]) {
            let color = self.mostly_mover();
            let motif = self.u.pick(&motifs::menu(self.model, color));
            motif(self, color);
        }
    }

    /// Seldom so few that the side has lost.
    fn king_count(&mut self, color: Color) -> usize {
        let (rule, enemy_blast) = (&self.side(color).king, &self.side(!color).blast);
        let can_be_destroyed =
            enemy_blast.enabled && !self.model.army(!color).blast_immune.contains(&self.model.king(color));
        match (rule.role, rule.loss) {
            (Role::Royal, _) => usize::from(!(can_be_destroyed && color == self.setup.turn && self.u.one_in(32))),
            (Role::Capturable, KingLoss::Any) => {
                self.model.kings_at_start(color).saturating_sub(self.u.one_in(24).into())
            }
            (Role::Capturable, _) => self.u.pick(&[1, 1, 2, 3]) - usize::from(self.u.one_in(12)),
            (Role::Ordinary, _) => self.u.pick(&[1, 1, 1, 1, 2, 2, 3, 0]),
            _ => 0,
        }
    }

    /// A king in line with a focus is what pins and discoveries need.
    fn kings(&mut self) {
        for color in Color::ALL {
            for _ in 0..self.room[color as usize][self.model.king(color) as usize].max(1) {
                let squares = match self.u.pick_any(&self.foci) {
                    Some(focus) if self.u.one_in(2) => self.grid.ray(focus, self.u.pick(&DIRECTIONS)).collect(),
                    _ => self.region(),
                };
                let king = self.model.king(color);
                self.put(color, king, squares).or_else(|| self.put(color, king, BitBoard::FULL));
            }
        }
    }

    /// A piece that attacks a focus, a king or a square next to one, unless something stands between.
    fn attacker(&mut self) -> Option<Square> {
        let color = self.u.pick(&Color::ALL);
        let king = self.king(!color)?;
        let target = match self.u.below(4) {
            0 => king,
            1 => self.u.square_in(self.grid.around(king))?,
            _ => self.u.pick_any(&self.foci)?,
        };
        let piece = self.kind(color);
        self.put(color, piece, self.attacking(color, piece, target))
    }

    /// A slider behind a piece or a focus that is in line with a king or another focus.
    fn pinner(&mut self) -> Option<Square> {
        let color = self.u.pick(&Color::ALL);
        let target = if self.u.one_in(3) { self.u.pick_any(&self.foci)? } else { self.king(!color)? };
        let behind_something = |direction| {
            let is_clear = |square: &Square| !self.taken.has(*square);
            Some(self.grid.ray(target, direction).skip_while(is_clear).skip(1).collect::<BitBoard>())
                .filter(|rest| !rest.is_empty())
        };
        let lines: Vec<BitBoard> = DIRECTIONS.into_iter().filter_map(behind_something).collect();
        let squares = self.u.pick_any(&lines)?;
        self.aim(color, target, squares)
    }

    /// Each side has its own count, so that a lone king may face an army.
    fn bystanders(&mut self) {
        let most = self.u.pick(&[0, 0, 1, 2, 4, 8, 14, 24]);
        for color in Color::ALL {
            for _ in 0..self.u.below(most + 1) {
                let region = self.region();
                self.put_any(color, region);
            }
        }
    }

    /// Mostly keeps a side from being extinct by chance.
    fn survivors(&mut self, color: Color) {
        let (rule, counted) = (&self.side(color).extinction, &self.model.army(color).counted);
        if !rule.enabled || self.u.one_in(16) {
            return;
        }
        for piece in self.u.several(counted, counted.len()) {
            let needed = if rule.when == ExtinctionWhen::All { &counted[..] } else { &[piece] };
            if needed.iter().all(|&piece| self.pieces(color, piece).is_empty()) {
                self.put(color, piece, BitBoard::FULL);
            }
        }
    }

    /// Material at the edge of what can win.
    fn minor_pieces(&mut self) {
        let sides = &self.model.set().sides;
        let has_blast = sides.iter().any(|side| side.blast.enabled);
        let has_royal_king = sides.iter().any(|side| side.king.role == Role::Royal);
        if !has_royal_king && !self.u.one_in(4) {
            Color::ALL.into_iter().for_each(|color| self.wipe_out(color, &[self.model.king(color)]));
        }
        if (has_blast || !has_royal_king) && self.u.one_in(2) {
            return self.bishops_by_shade();
        }
        let kinds = [Piece::Bishop, Piece::Bishop, Piece::Knight, Piece::Knight, Piece::Rook];
        for _ in 0..self.u.below(4) {
            let (color, piece) = (self.u.pick(&Color::ALL), self.u.pick(if has_blast { &kinds } else { &kinds[..3] }));
            self.put(color, piece, BitBoard::FULL);
        }
    }

    /// Each side has its bishops on one colour of square.
    fn bishops_by_shade(&mut self) {
        for color in Color::ALL {
            let shade = self.u.pick(&[BitBoard::LIGHT_SQUARES, BitBoard::DARK_SQUARES]);
            for _ in 0..=self.u.below(2) {
                self.put(color, Piece::Bishop, shade);
            }
        }
    }

    /// Counts on either side of those at which a rule starts to apply.
    fn clocks(&mut self) {
        let limit = self.model.set().draws.quiet_plies.unwrap_or(100);
        let from_move = self.side(self.setup.turn).castling.from_move;
        if self.u.one_in(4) {
            self.setup.halfmove_clock =
                self.u.pick(&[1, limit / 2, limit.saturating_sub(2), limit - 1, limit, u32::MAX]);
        }
        self.setup.fullmove_number = self.u.pick(&[from_move, from_move, (from_move - 1).max(1), 1, 40, u32::MAX]);
    }

    /// The checks given, unless a motif has set them, and who holds the draws.
    fn history(&mut self) {
        for color in Color::ALL {
            let (side, given) = (self.side(color), &mut self.setup.checks_given[color as usize]);
            if let Some(to_win) = side.check.to_win.filter(|_| *given == 0) {
                let left = if self.u.one_in(16) { 0 } else { self.u.pick(&[to_win, 2, 1, 1]) };
                *given = to_win.saturating_sub(left) as u8;
            }
            if matches!(side.scoring.wins_draws, WinsDraws::FirstCheck | WinsDraws::LastCapture) {
                self.setup.draw_holder = self.u.pick(&[None, None, Some(Color::White), Some(Color::Black)]);
            }
        }
    }
}

/// A piece that checks the side that is not to move. Sentences allow that, but few games come to it, and their
/// kings stay.
fn needless_checker(setup: &Setup, subject: &Subject) -> Option<Square> {
    let board = subject.model.board(setup);
    let is_king = |square| board.at(square) == Some((setup.turn, subject.model.king(setup.turn)));
    let stays = |&square: &Square| subject.rules.set().has_sentences() && is_king(square);
    subject.model.checkers(&board, !setup.turn).into_iter().find(|square| !stays(square))
}

/// Removes whatever the model objects to.
fn repair(mut setup: Setup, subject: &Subject) -> Setup {
    loop {
        match subject.model.accept(&setup) {
            Ok(_) | Err(Fault::OppositeCheck) if let Some(checker) = needless_checker(&setup, subject) => {
                setup.squares[checker as usize] = None;
                setup.castling_rooks -= checker.bitboard();
            }
            Ok(_) => return setup,
            Err(Fault::Castling) => setup.castling_rooks = BitBoard::EMPTY,
            Err(Fault::EnPassant) => (setup.en_passant, setup.double_stepped) = (None, None),
            // A king that attacks nearly every square can leave the other none to stand on.
            Err(Fault::Kings) => return subject.rules.start().general().setup(),
            Err(fault) => unreachable!("a sketch keeps clear of {fault:?}"),
        }
    }
}
