//! Castling, and the rights of the start.

use cozy_chess::{Color, Piece};

use super::{Kind, Output, Side};
use crate::board::betza::Passage;
use crate::board::grid::{BitBoard, File, Square};
use crate::ini::pieces::Slot;
use crate::spec::RulesError;

impl<'a> Side<'a> {
    fn castling_rank(self) -> BitBoard {
        self.rank(self.number("castlingRank"))
    }

    fn file(self, key: &str) -> File {
        File::index(self.number(key) as usize - 1)
    }

    /// Where this side starts with pieces of these kinds on the rank for castling.
    fn at_home(self, kinds: &[&Kind]) -> BitBoard {
        kinds.iter().flat_map(|kind| self.game.start.squares(self.color, kind.letter) & self.castling_rank()).collect()
    }

    fn partners(self) -> Vec<&'a Kind> {
        self.kinds().filter(|kind| self.slots("castlingRookPieces").contains(&kind.slot)).collect()
    }

    fn king_by_key(self) -> Option<&'a Kind> {
        self.kinds().find(|kind| self.slots("castlingKingPiece") == [kind.slot] && !kind.letter.has_plus)
    }

    /// This side's letters in the castling field of the start, as capitals.
    fn letters(self) -> impl Iterator<Item = char> {
        let own = self
            .game
            .start
            .castling
            .chars()
            .filter(move |letter| letter.is_ascii_uppercase() == (self.color == Color::White));
        own.filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_uppercase())
    }

    /// The king's square and those of its partners, for the rights that Fairy-Stockfish finds in the start.
    fn rights(self) -> Option<(Square, BitBoard)> {
        let kings = self.at_home(&[self.king_by_key().filter(|_| self.flag("castling"))?]);
        let king =
            (if kings.len() == 1 { kings } else { kings & self.file("castlingKingFile").bitboard() }).next_square()?;
        let partners = self.at_home(&self.partners());
        let partner = |letter: char| match letter {
            'K' => partners.into_iter().filter(|square| square.file() <= self.file("castlingRookKingsideFile")).last(),
            'Q' => partners.into_iter().find(|square| square.file() >= self.file("castlingRookQueensideFile")),
            _ if self.flag("gating") => None,
            file => partners.into_iter().find(|square| char::from(square.file()) == file.to_ascii_lowercase()),
        };
        Some((king, self.letters().filter_map(partner).collect::<BitBoard>()))
            .filter(|(_, partners)| !partners.is_empty())
    }

    /// The kind that castles, if this side starts with a right.
    pub(super) fn castling_king(self) -> Option<&'a Kind> {
        self.rights().and(self.king_by_key())
    }

    /// This side's part of the castling field of the start.
    pub(super) fn castling_field(self) -> String {
        let all = self.at_home(&self.partners());
        let rights = self.rights().into_iter().flat_map(|(king, partners)| {
            Vec::from_iter(partners).into_iter().rev().map(move |partner| match partner > king {
                true if all.into_iter().last() == Some(partner) => 'K',
                false if all.next_square() == Some(partner) => 'Q',
                _ => char::from(partner.file()).to_ascii_uppercase(),
            })
        });
        let gates = self.letters().filter(|letter| self.flag("gating") && !"KQ".contains(*letter));
        let field = String::from_iter(rights.chain(gates));
        if self.color == Color::White { field } else { field.to_lowercase() }
    }
}

pub(super) fn translate(side: Side<'_>, out: &mut Output<'_>) -> Result<(), RulesError> {
    let (size, partners, rights) = (side.game.size, side.partners(), side.rights());
    let (queenside, kingside) = (side.file("castlingQueensideFile"), side.file("castlingKingsideFile"));
    let has_room = queenside < kingside && (kingside as u8) < size.files && !side.castling_rank().is_empty();
    let king = side.king_by_key().filter(|king| side.king().is_some_and(|own| own.name == king.name));
    let is_possible = side.flag("castling")
        && has_room
        && !partners.is_empty()
        && partners.iter().all(|partner| Some(partner.name) != king.map(|king| king.name));
    let Some(king) = king.filter(|_| is_possible) else {
        side.refuse_if(
            rights.is_some(),
            "castling",
            "has a king, partners or files that do not fit the board or each other",
        )?;
        out.set("castling.allowed", false, "castling");
        return Ok(());
    };
    let gates_need_rights = side.flag("gating")
        && side.letters().filter(|letter| "KQ".contains(*letter)).count()
            != rights.map_or(0, |(_, partners)| partners.len() as usize);
    side.refuse_if(gates_need_rights, "startFen", "has a castling right without its pieces, in a game with gating")?;

    let corners = (File::A.bitboard() | File::H.bitboard()) & side.rank(1);
    let is_orthodox = rights.is_none_or(|(square, partners)| square.file() == File::E && partners.is_subset(corners));
    let has_rook = matches!(&partners[..], [only] if only.name == Piece::Rook.into());
    if !has_rook {
        out.set_kinds("castling.partners", &partners, "castlingRookPieces");
    }
    if side.number("castlingRank") != 1 {
        out.set("castling.rank", side.number("castlingRank"), "castlingRank");
    }
    // Naming the files also lets the king and its partners start anywhere.
    let has_usual_files = (queenside, kingside as u8 + 2) == (File::C, size.files);
    let names_files = !has_usual_files || out.is_narrow() && (!is_orthodox || side.flag("chess960"));
    if names_files {
        out.set("castling.queenside", queenside.to_string(), "castlingQueensideFile");
        out.set("castling.kingside", kingside.to_string(), "castlingKingsideFile");
    }
    let Some((square, _)) = rights else { return Ok(()) };
    let is_narrow = out.is_narrow() && has_rook && side.number("castlingRank") == 1 && !names_files;
    let count = side.game.start.squares(side.color, king.letter).len();
    let is_alone = side.kinds_in(&[king.slot]).len() == 1
        && count == 1
        && (king.slot == Slot::KING || !side.multiplies(king.slot));
    let is_stopped = |kind: &&Kind| {
        kind.moves.ways().any(|way| {
            way.captures
                && way.passage != Passage::Plain
                && (way.offset.1 == 0 || side.number("castlingRank") > 1)
                && !way.hops()
        })
    };
    let others = [
        (!is_alone && !is_narrow, "several kings, unless its board and kinds are those of chess"),
        (
            partners.iter().chain([&king]).any(|kind| side.region(kind).is_some()),
            "a king or a partner that has a `mobilityRegion`",
        ),
        (side.has_royals() && side.kinds().any(|kind| is_stopped(&kind)), "a lame leap over the king's rank"),
        (side.word("wallingRule") != "none" && side.word("wallingRule") != "duck", "that `wallingRule`"),
        (side.flag("chess960") && [queenside, kingside].contains(&square.file()) && side.flag("gating"), "gating"),
    ];
    side.refuse_beside("castling", &others)
}
