//! FENs for setups that need not be valid.

use std::collections::BTreeMap;

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, Diagram, Figure, File, Piece, Setup, Square};

use crate::reference::Model;

/// A FEN for any setup, but for pieces that the game has no letter or no square for. Checks are written as those given.
pub(crate) fn raw_fen(setup: &Setup, model: &Model) -> String {
    let or_dash = |field: String| if field.is_empty() { "-".into() } else { field };
    let en_passant = setup.en_passant.into_iter().flat_map(|square| [Some(square), setup.double_stepped]).flatten();
    let checks = match setup.checks_given {
        [0, 0] => String::new(),
        [white, black] => format!(" +{white}+{black}"),
    };
    let holder = setup.draw_holder.map(|holder| format!(" ={holder}")).unwrap_or_default();
    format!(
        "{} {} {} {} {} {}{checks}{holder}{}",
        diagram(setup, model),
        setup.turn,
        or_dash(castling_field(setup, model)),
        or_dash(en_passant.map(|square| square.to_string()).collect()),
        setup.halfmove_clock,
        setup.fullmove_number,
        named_fields(setup, model),
    )
}

fn diagram(setup: &Setup, model: &Model) -> Diagram {
    let figure = |(color, piece)| Some(Figure::new(color, model.letter(piece)?));
    let placed = |square: Square| {
        Some((square, Figure { is_promoted: setup.promoted.has(square), ..figure(setup.squares[square as usize]?)? }))
    };
    let held = |color: Color, piece: Piece| {
        std::iter::repeat_n((color, piece), setup.hands[color as usize][piece as usize].into())
    };
    let hands =
        Color::ALL.into_iter().flat_map(|color| Piece::ALL.into_iter().flat_map(move |piece| held(color, piece)));
    Diagram {
        size: model.size,
        figures: Square::ALL.into_iter().filter_map(placed).collect(),
        holes: BitBoard::EMPTY,
        hands: model.has_hands.then(|| hands.filter_map(figure).collect()),
    }
}

/// Where partners may stand on any file, a right is written as its file. Each gate is written, implied or not.
fn castling_field(setup: &Setup, model: &Model) -> String {
    let cased = |color, text: String| if color == Color::White { text.to_uppercase() } else { text };
    let has_gates = |color| model.set().side(color).hand.gating;
    let right = |rook: Square| {
        let color = match Color::ALL.map(|color| model.army(color).castling_rank.has(rook)) {
            [true, true] => setup.squares[rook as usize].map_or(Color::White, |(owner, _)| owner),
            [true, false] => Color::White,
            _ => Color::Black,
        };
        let text = match rook.file() {
            File::A if !model.castles_from_any_file() => "q".into(),
            File::H if !model.castles_from_any_file() => "k".into(),
            file if file == File::K || has_gates(color) => format!("{file}!"),
            file => file.to_string(),
        };
        cased(color, text)
    };
    let gates = Color::ALL.into_iter().filter(|&color| has_gates(color)).flat_map(|color| {
        let files = (setup.gates & model.rank(1, color)).into_iter().map(Square::file);
        files.map(move |file| cased(color, if file == File::K { "k@".into() } else { file.to_string() }))
    });
    setup.castling_rooks.into_iter().map(right).chain(gates).collect()
}

/// The `name=value` fields of a FEN, each after a space.
pub(crate) fn named_fields(setup: &Setup, model: &Model) -> String {
    let squares = |set: BitBoard| match set.is_empty() {
        true => "-".to_owned(),
        false => Vec::from_iter(set.into_iter().map(|square| square.to_string())).join(","),
    };
    let mut fields = BTreeMap::new();
    let declared =
        setup.counters.iter().filter(|(name, _)| model.set().counters.iter().any(|counter| counter.name == **name));
    fields.extend(declared.map(|(name, [white, black])| (&**name, format!("{white}/{black}"))));
    for (name, sets) in &setup.marks {
        let Some(mark) = model.set().marks.iter().find(|mark| mark.name == *name) else { continue };
        fields.insert(name, sets.map(squares)[..if mark.shared { 1 } else { 2 }].join("/"));
    }
    fields.extend(setup.unmoved.map(|set| ("unmoved", squares(set))));
    fields.extend((setup.step > 1).then(|| ("step", setup.step.to_string())));
    fields.extend(setup.ended.clone().map(|name| ("ended", name)));
    fields.extend(setup.again.clone().map(|name| ("again", name)));
    fields.into_iter().map(|(name, value)| format!(" {name}={value}")).collect()
}
