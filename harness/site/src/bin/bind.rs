//! `bind WASM FOLDER` writes the library and the module that loads it. It does what the command `wasm-bindgen` would, and
//! always in the version that the library was built with.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, library, folder] = &Vec::from_iter(std::env::args_os())[..] else { bail!("usage: bind WASM FOLDER") };
    Bindgen::new().input_path(library).out_name("rulesmith").web(true)?.remove_name_section(true).generate(folder)
}
