//! Which moves of a position must be tried on a draft. The masks judge all others.

use arrayvec::ArrayVec;

use super::layout::bitboards::{KindSet, Landings, all_if, at_most_one, spread};
use super::layout::compile::program::{Ban, MoveSort, Pattern, Trigger};
use super::layout::compile::sightline::Sightline;
use super::layout::compile::{Masks, Shortcuts};
use super::layout::play::attacks::{Army, KingSafety};
use super::layout::play::move_set::{MoveSet, Origin};
use super::layout::{BitBoard, Color, Square, WIDE, get_king_moves};
use super::{Names, View};

/// Where the moves of a pattern start and land, other than castling and en passant.
#[derive(Clone, Copy)]
pub(super) struct Screen {
    pub origins: BitBoard,
    /// The kinds that may come from the hand instead.
    pub dropped: KindSet,
    pub landings: BitBoard,
}

/// The moves that start on one of the `origins`, or land on one of the `landings` for their kind.
#[derive(Default)]
pub(super) struct Watch {
    pub origins: BitBoard,
    pub landings: Landings,
    /// Where else a drop is watched.
    pub drops: BitBoard,
}

/// The moves that start on one of the `origins` and also land on one of the `targets`.
#[derive(Clone, Copy, Default)]
pub(super) struct Clear {
    pub origins: BitBoard,
    pub targets: BitBoard,
}

pub(super) struct Screens {
    /// The moves whose safety the masks do not show.
    doubtful: Watch,
    /// More targets whose safety they do not show, for the king alone.
    doubtful_for_king: BitBoard,
    /// The moves that a `forbid` may fit, by what they lead to.
    suspect: Watch,
    /// Moves that a `forbid` fits whatever they lead to.
    forbidden: ArrayVec<Screen, 4>,
    /// The squares on which a piece that comes or goes may let an enemy ride to the king.
    rider_ways: BitBoard,
    /// The royal king of the side to move.
    king: Option<Square>,
    safety: KingSafety,
    /// Whether a move that the masks do not allow is illegal, unless it is doubtful.
    masks_decide: bool,
    /// Whether there is anything but the masks to judge a promotion or a castling by.
    has_clauses_on_moves: bool,
}

impl View<'_> {
    pub(super) fn screen(&self, pattern: &Pattern, names: &Names) -> Screen {
        let (occupied, sort) = (self.board.occupied(), pattern.sort);
        let victims = self.squares(&pattern.victims, names, occupied & all_if(sort != MoveSort::Quiet));
        let landings = victims | (!occupied & all_if(!pattern.needs_victim));
        let is_special = matches!(sort, MoveSort::Castling | MoveSort::EnPassant);
        Screen {
            origins: self.squares(&pattern.movers, names, self.rules.shape.squares() & all_if(sort != MoveSort::Drop)),
            dropped: pattern.dropped,
            landings: self.squares(
                &pattern.targets,
                names,
                landings & self.rules.shape.squares() & all_if(!is_special),
            ),
        }
    }

    /// Where the moves that set a clause off start and land, unless there is none but promotions, castling and en
    /// passant.
    pub(super) fn screen_of(&self, trigger: &Trigger) -> Option<Screen> {
        let is_held = |piece| self.board.held(self.turn, piece) > 0;
        if trigger.pattern.sort == MoveSort::Drop && !trigger.pattern.dropped.iter().any(is_held) {
            return None;
        }
        let screen = self.screen(&trigger.pattern, &Names::NONE);
        let is_possible = trigger.pattern.sort != MoveSort::Promotion
            && (!screen.origins.is_empty() || screen.has_drops(self))
            && !screen.landings.is_empty();
        (is_possible && self.holds(&trigger.of_position, &Names::NONE)).then_some(screen)
    }

    /// The enemy's pieces, if the side to move is in check just when they attack the square of its one king, whatever
    /// else its move does without an effect.
    #[inline(always)]
    pub(super) fn plain_attackers(&self) -> Option<Army<'_>> {
        let (side, enemy) = (self.side(self.turn), self.side(!self.turn));
        let has_one_king = |color| self.side(color).is_royal && self.kings(color).len() == 1;
        let is_plain = enemy.attacks.masks == Masks::Decide && enemy.passing.label.is_none() && !side.has_last_royals();
        (is_plain && Color::ALL.into_iter().all(has_one_king)).then(|| Army::new(self.rules, self.board, !self.turn))
    }

    /// Adds the moves of the side to move that may give check without an effect: from a new square, by opening a line,
    /// or by a change in what holds for a piece that is already aimed at the king.
    pub(super) fn watch_checks(&self, watch: &mut Watch) {
        let (us, side) = (self.turn, self.side(self.turn));
        if self.side(!us).has_last_royals() {
            watch.origins = BitBoard::FULL;
        }
        let Some(king) = self.kings(!us).next_square().filter(|_| self.side(!us).is_royal) else { return };
        let army = Army::widest(self.rules, self.board, us);
        let is_unknown = side.attacks.masks == Masks::Unusable
            || side.attacks.widest.has_rides()
            || army.attacks(king, self.board.occupied());
        let lines = if is_unknown { BitBoard::FULL } else { army.lines_onto(king) };
        watch.origins |= lines;
        for piece in self.board.kinds().filter(|&piece| !self.board.pieces(us, piece).is_empty()) {
            let posts = side.widest_origins(piece, king, side.passing.obstacles(self.board, us, piece));
            watch.landings.add(piece, posts | lines | self.board.color(us));
        }
        watch.drops |= self.checking_drops(self.board.held_kinds(us));
    }

    /// At least the squares on which the side to move gives check by dropping one of these kinds, without an effect.
    fn checking_drops(&self, kinds: KindSet) -> BitBoard {
        let (us, side, enemy) = (self.turn, self.side(self.turn), self.side(!self.turn));
        let is_known = side.attacks.are_by_tables
            && side.passing.label.is_none()
            && side.movement.hoppers().is_empty()
            && !enemy.has_last_royals();
        let posts = |piece| spread(self.royals(!us), |king| side.movement.origins(piece, king, self.board.occupied()));
        // A sentence may leave the side that is not to move in check.
        let is_known = is_known && !(self.rules.has_sentences && self.in_check(!us));
        kinds.iter().fold(BitBoard::EMPTY, |all, piece| all | if is_known { posts(piece) } else { BitBoard::FULL })
    }

    /// Adds the moves of the side to move after which a sightline may hold, if they have no effects.
    fn watch_sightline(&self, Sightline { viewers, gait, targets }: &Sightline, watch: &mut Watch) {
        let (starts, ends, blockers) = (viewers.on(self.board), targets.on(self.board), self.blockers());
        for from in starts.into_iter().filter(|&from| !gait.reach(from, BitBoard::EMPTY).is_disjoint(ends)) {
            let seen = gait.reach(from, blockers);
            let is_one_away = !gait.reach(from, blockers - seen).is_disjoint(ends);
            let holds = !seen.is_disjoint(ends);
            watch.origins |= seen & all_if(is_one_away) | all_if(holds);
        }
        watch.origins |= starts | ends;
        let takes_part = |piece| viewers.has(self.turn, piece) || targets.has(self.turn, piece);
        watch.drops |= all_if(self.rules.has_hands() && self.board.held_kinds(self.turn).iter().any(takes_part));
    }
}

impl Screen {
    fn has_drops(&self, view: &View<'_>) -> bool {
        WIDE && self.dropped.iter().any(|piece| view.board.held(view.turn, piece) > 0)
    }

    /// The targets of its moves in `set`.
    #[inline(always)]
    fn targets(&self, set: MoveSet) -> BitBoard {
        let is_dropped = set.is_of_drops() && self.dropped.has(set.template.piece());
        (set.targets_from(self.origins) | set.targets & all_if(is_dropped)) & self.landings
    }
}

impl Watch {
    pub fn add(&mut self, view: &View<'_>, screen @ Screen { origins, landings, .. }: Screen) {
        for (piece, pieces) in view.board.kinds().zip(view.board.by_kind()) {
            self.landings.add(piece, landings & all_if(!pieces.is_disjoint(origins)));
        }
        self.drops |= landings & all_if(screen.has_drops(view));
    }

    /// The targets of its moves in `set`.
    #[inline(always)]
    pub fn targets(&self, set: MoveSet) -> BitBoard {
        let landings = self.landings.squares(set.template.piece()) | self.drops & all_if(set.is_of_drops());
        set.targets & landings | set.targets_from(self.origins)
    }
}

impl Clear {
    #[inline(always)]
    pub fn without(self, watch: &Watch) -> Self {
        Self { origins: self.origins - watch.origins, targets: self.targets - watch.landings.all() }
    }
}

impl Screens {
    #[inline(always)]
    pub fn new(view: &View<'_>, safety: KingSafety) -> Self {
        let (us, side, enemy) = (view.turn, view.side(view.turn), view.side(!view.turn));
        let program = &side.program;
        let mut screens = Self {
            doubtful: Watch::default(),
            doubtful_for_king: BitBoard::EMPTY,
            suspect: Watch::default(),
            forbidden: ArrayVec::new(),
            rider_ways: BitBoard::EMPTY,
            king: view.kings(us).next_square().filter(|_| side.is_royal),
            safety,
            masks_decide: enemy.attacks.masks == Masks::Decide,
            has_clauses_on_moves: !program.reactions.is_empty() || !program.bans.is_empty(),
        };
        let has_odd_kings = |color: Color| {
            view.side(color).is_royal && (view.kings(color).is_empty() || !at_most_one(view.kings(color)))
        };
        if !safety.has_masks() || has_odd_kings(us) || has_odd_kings(!us) || view.rules.shortcuts == Shortcuts::Off {
            screens.doubtful.origins = BitBoard::FULL;
            return screens;
        }
        if side.is_royal {
            screens.doubtful.landings = Landings::for_all(enemy.passing.last_inhibitor(view.board, !us));
        }
        if let Some(king) = screens.king.filter(|_| enemy.attacks.widest.has_rides()) {
            screens.rider_ways = enemy.attacks.widest.ways_of_riders(view.board, view.board.color(!us), king);
            // What blocks a passing rider depends on the colours after the move.
            if enemy.passing.label.is_some() {
                screens.doubtful.origins = screens.rider_ways;
                screens.doubtful.landings = Landings::for_all(screens.doubtful.landings.all() | screens.rider_ways);
            }
        }
        // Without a royal king, nothing but a `forbid` can make a move illegal, and one that reads the result is tried.
        if side.is_royal || enemy.is_royal {
            screens.doubt_effects(view);
        }
        for ban in program.bans.iter().filter(|ban| view.is_on(&ban.label)) {
            if let Some(sightline) = ban.sightline.as_ref().filter(|_| program.reactions.is_empty()) {
                view.watch_sightline(sightline, &mut screens.suspect);
                continue;
            }
            match view.screen_of(&ban.trigger) {
                None => {}
                Some(screen) if ban.needs_check && screen.origins.is_empty() => {
                    screens.suspect.drops |= view.checking_drops(
                        screen.dropped.iter().filter(|&piece| view.board.held(us, piece) > 0).collect(),
                    );
                }
                Some(_) if ban.needs_check => view.watch_checks(&mut screens.suspect),
                Some(screen)
                    if ban.leaving.is_true() && ban.trigger.of_move.is_true() && !screens.forbidden.is_full() =>
                {
                    screens.forbidden.push(screen);
                }
                Some(screen) => screens.suspect.add(view, screen),
            }
        }
        screens
    }

    /// Adds the moves whose effects may change whether a king is safe.
    #[inline(always)]
    fn doubt_effects(&mut self, view: &View<'_>) {
        let (side, enemy) = (view.side(view.turn), view.side(!view.turn));
        // A `forbid` that reads the result of a move counts on those with effects being tried.
        let only_blasts = side.effects_are_shapes && side.removals.bystanders.is_some() && side.program.bans.is_empty();
        let only_slides =
            || enemy.attacks.are_by_tables && enemy.passing.label.is_none() && !enemy.attacks.widest.has_rides();
        if let Some(king) = self.king.filter(|_| only_blasts && !self.safety.in_check() && only_slides()) {
            // A blast that is far from the king, and from each line on which an enemy is aimed at it, cannot harm it.
            let lines = Army::new(view.rules, view.board, !view.turn).stretches_to(king) | king.bitboard();
            let near = (lines | spread(lines, get_king_moves)) & view.board.occupied();
            self.doubtful_for_king = view.board.occupied();
            self.doubtful.landings = Landings::for_all(self.doubtful.landings.all() | near);
            self.doubtful.origins |= self.safety.pinned;
            return;
        }
        for (label, trigger) in &side.shortlists.hazards {
            if let Some(screen) = view.is_on(label).then(|| view.screen_of(trigger)).flatten() {
                self.doubtful.add(view, screen);
            }
        }
    }

    /// Moves from the board that are surely safe and not forbidden, unless they castle, promote or take en passant.
    #[inline(always)]
    pub fn clear(&self) -> Clear {
        let held = self.safety.pinned | self.rider_ways | self.king.into_iter().collect();
        let origins = self.forbidden.iter().fold(!held, |free, screen| free - screen.origins);
        Clear { origins, targets: self.safety.evasions - self.rider_ways }
            .without(&self.doubtful)
            .without(&self.suspect)
    }

    /// The targets of the moves in `set` that are safe and not forbidden.
    #[inline(always)]
    pub fn lawful(&self, view: &View<'_>, mut set: MoveSet) -> BitBoard {
        let template = set.template;
        if template.is_castling() && !self.has_clauses_on_moves {
            return safe_castlings(view, set);
        }
        if template.is_castling()
            || template.is_en_passant()
            || template.promotion().is_some() && self.has_clauses_on_moves
        {
            return tried(view, set);
        }
        for screen in &self.forbidden {
            set.targets -= screen.targets(set);
        }
        let doubtful = self.doubtful.targets(set);
        let (allowed, is_decided) = self.allowed(view, set.only(set.targets - doubtful));
        let unknown = if is_decided { doubtful } else { set.targets - allowed };
        let suspect = self.suspect.targets(set) & allowed;
        let allowed = if suspect.is_empty() { allowed } else { allowed - banned(view, set.only(suspect)) };
        if unknown.is_empty() { allowed } else { allowed | tried(view, set.only(unknown)) }
    }

    /// The targets that the masks allow, and whether the others are illegal.
    #[inline(always)]
    fn allowed(&self, view: &View<'_>, set: MoveSet) -> (BitBoard, bool) {
        let (Some(king), safety) = (self.king, &self.safety) else { return (set.targets, true) };
        let (allowed, is_decided) = match set.origin {
            Origin::At(from) if from == king => {
                let enemy = Army::widest(view.rules, view.board, !view.turn);
                // The king does not shield a square that it steps back to.
                let without_king = view.board.occupied() - king.bitboard();
                let plain = set.targets - self.doubtful_for_king;
                let safe = plain.into_iter().filter(|&to| !enemy.attacks(to, without_king));
                return (safe.collect(), self.masks_decide && plain == set.targets);
            }
            Origin::At(from) if safety.pinned.has(from) => {
                (set.targets & safety.evasions & safety.pin_line(king, from), true)
            }
            Origin::At(_) => (set.targets & safety.evasions, true),
            Origin::Behind(_) => {
                let pinned = set.targets_from(safety.pinned);
                ((set.targets - pinned) & safety.evasions, pinned.is_empty())
            }
        };
        let exposing = if self.rider_ways.is_empty() {
            BitBoard::EMPTY
        } else {
            exposing_to_riders(view, king, set.only(allowed & (self.rider_ways | set.targets_from(self.rider_ways))))
        };
        (allowed - exposing, is_decided && self.masks_decide)
    }
}

/// The targets of the moves in `set` after which the enemy's widest attacks have a ride to the `king`.
#[inline(never)]
fn exposing_to_riders(view: &View<'_>, king: Square, set: MoveSet) -> BitBoard {
    let enemy = Army::widest(view.rules, view.board, !view.turn);
    set.targets_where(|mv| {
        let occupied = (view.board.occupied() - mv.from().bitboard()) | mv.to().bitboard();
        !enemy.riders(king, occupied).is_subset(mv.to().bitboard())
    })
}

/// The targets of the castlings in `set` that leave the king safe, if they have no effects.
#[inline(never)]
fn safe_castlings(view: &View<'_>, set: MoveSet) -> BitBoard {
    let Some(enemy) = view.plain_attackers() else { return tried(view, set) };
    set.targets_where(|mv| {
        let (king_to, rook_to) = view.side(view.turn).castling.landings(mv.from(), mv.to());
        let others = view.board.occupied() - mv.from().bitboard() - mv.to().bitboard();
        !enemy.attacks(king_to, others | rook_to.bitboard())
    })
}

#[inline(never)]
fn tried(view: &View<'_>, set: MoveSet) -> BitBoard {
    set.targets_where(|mv| view.is_lawful(mv))
}

#[inline(never)]
fn banned(view: &View<'_>, set: MoveSet) -> BitBoard {
    let program = &view.side(view.turn).program;
    if let ([Ban { sightline: Some(sightline), .. }], []) = (&program.bans[..], &program.reactions[..])
        && view.rules.memory.travelling.is_empty()
    {
        return set.targets_where(|mv| sightline.holds_after(view.board, view.memory.walls, view.turn, mv));
    }
    set.targets_where(|mv| view.ban(mv, &view.play_ordinary(view.turn, mv), |_| true).is_some())
}
