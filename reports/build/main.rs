//! Takes from the font what pages and SVG charts need, so that only a program that draws a PNG holds the whole font.

mod glyphs;

use std::path::PathBuf;
use std::{env, fs, io};

use ttf_parser::Face;

/// Alphabets, punctuation, arrows and the chess pieces come before this.
const FIRST_UNMEASURED: char = '\u{2700}';

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo names a folder"));
    let faces = [dejavu::sans::regular(), dejavu::sans::bold()].map(|font| Face::parse(font, 0).expect("it is valid"));
    fs::write(folder.join("glyphs.json"), glyphs::json(&faces))?;
    fs::write(folder.join("widths.rs"), format!("[&{:?}, &{:?}]", widths(&faces[0]), widths(&faces[1])))
}

/// By code point, in thousandths of a line's height.
fn widths(face: &Face<'_>) -> Vec<i32> {
    let advance = |letter| face.glyph_hor_advance(face.glyph_index(letter).unwrap_or_default()).map_or(0, i32::from);
    ('\0'..FIRST_UNMEASURED).map(|letter| 1000 * advance(letter) / i32::from(face.height())).collect()
}
