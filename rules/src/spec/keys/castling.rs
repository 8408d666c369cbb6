//! `[castling]`: whether, when and with what a side may castle.

use cozy_chess::Piece;
use toml::de::DeValue;

use super::{Matchup, Mechanic};
use crate::board::grid::File;
use crate::board::{KindName, Size};
use crate::spec::{Explanation, Fault, Item, Key, SideRules, as_piece_set, key};
use crate::spelling::any_of;

/// The table `[castling]`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Castling {
    /// Without this a side has no castling rights, whatever a FEN says.
    pub allowed: bool,
    /// The first full move on which castling may be played. At least 1.
    pub from_move: u32,
    /// The kinds that a king castles with.
    pub partners: Vec<KindName>,
    /// The rank on which it does, counted from its own side.
    pub rank: u32,
    /// The file that it goes to when it castles toward file a. `None` stands for file c.
    pub queenside: Option<File>,
    /// Likewise toward the other edge. `None` stands for the last file but one.
    pub kingside: Option<File>,
}

impl Default for Castling {
    fn default() -> Self {
        Self {
            allowed: true,
            from_move: 1,
            partners: vec![Piece::Rook.into()],
            rank: 1,
            queenside: None,
            kingside: None,
        }
    }
}

impl Castling {
    pub(crate) fn has_squares_of_chess(&self) -> bool {
        *self == Self { allowed: self.allowed, from_move: self.from_move, ..Self::default() }
    }

    /// The indices of the files that the king goes to, toward file a and away from it. The partner lands beside it, on
    /// the inner side. `None` if a board of this size has no room for that.
    pub(crate) fn king_files(&self, size: Size) -> Option<[u8; 2]> {
        let queenside = self.queenside.unwrap_or(File::C) as u8;
        let kingside = self.kingside.map_or(size.files.saturating_sub(2), |file| file as u8);
        (queenside + 1 < size.files && (1..size.files).contains(&kingside)).then_some([queenside, kingside])
    }
}

impl Item for File {
    fn parse(toml: &DeValue<'_>) -> Result<Self, String> {
        toml.as_str()
            .and_then(|text| text.to_ascii_lowercase().parse().ok())
            .ok_or(r#"expected a file, such as "c""#.into())
    }

    fn to_toml(&self) -> toml::Value {
        self.to_string().into()
    }
}

impl Mechanic for Castling {
    fn table(&self) -> &'static str {
        "castling"
    }

    fn keys(&mut self) -> Vec<Key<'_>> {
        vec![
            key("allowed", &mut self.allowed),
            key("from_move", &mut self.from_move),
            key("partners", &mut self.partners),
            key("rank", &mut self.rank),
            key("queenside", &mut self.queenside),
            key("kingside", &mut self.kingside),
        ]
    }

    fn settle(&mut self, size: Size) -> Result<(), Fault> {
        as_piece_set("partners", &mut self.partners)?;
        Fault::unless((1..=size.ranks.into()).contains(&self.rank), "rank", &format!("must be 1 to {}", size.ranks))?;
        let has_room = self.king_files(size).is_some() || (self.queenside, self.kingside) == (None, None);
        let cause =
            "and `castling.kingside` must each be a file of the board with room for the partner on its inner side";
        Fault::unless(has_room, "queenside", cause).map_err(|fault| fault.or_key("kingside"))?;
        Fault::unless(self.from_move >= 1, "from_move", "must be at least 1")
    }

    fn fit(&self, Matchup { color, set, .. }: Matchup<'_>) -> Result<(), Fault> {
        let is_apart = !self.allowed || !self.partners.contains(&set.king_of(color));
        Fault::unless(
            is_apart,
            "partners",
            "may not hold the royal kind; change it, or set `castling.allowed` to false",
        )
    }

    fn explain(&self, Matchup { set, .. }: Matchup<'_>, out: &mut Explanation) {
        let size = set.board.size();
        let is_new = self.allowed && (!self.has_squares_of_chess() || size.files != Size::CHESS.files);
        if let Some(files) = self.king_files(size).filter(|_| is_new && !self.partners.is_empty()) {
            let ([queenside, kingside], partner) = (files.map(|file| File::index(file.into())), any_of(&self.partners));
            out.rules.push(format!(
                "The king castles with {partner} on its rank {}. It goes to file {queenside} or {kingside}, and the \
                 partner lands beside it on the inner side.",
                self.rank
            ));
        }
        if !self.allowed {
            out.rules.push("Castling is not allowed.".into());
        } else if self.from_move > 1 {
            out.rules.push(format!("Castling is not allowed before move {}.", self.from_move));
        }
    }
}

impl SideRules {
    pub(crate) fn may_castle(&self) -> bool {
        self.castling.allowed && self.king.exists()
    }
}
