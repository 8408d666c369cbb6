//! Lists the files of `page/` and `gallery/`, so that they can be compiled in.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    for (list, folder) in [("page", "page"), ("builtin", "gallery/builtin"), ("examples", "gallery/examples")] {
        println!("cargo::rerun-if-changed={folder}");
        fs::write(out.join(format!("{list}.rs")), format!("&[{}]", entries(Path::new(folder), "")?.concat()))?;
    }
    Ok(())
}

/// For each file in `folder` or below it, its name after `prefix` and its text, as Rust. Paths are from the crate's
/// folder, so that the list still holds once that has moved.
fn entries(folder: &Path, prefix: &str) -> io::Result<Vec<String>> {
    let mut all = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (name, path) = (format!("{prefix}{}", entry.file_name().display()), entry.path());
        if path.is_dir() {
            all.extend(entries(&path, &format!("{name}/"))?);
        } else if !entry.file_name().to_string_lossy().starts_with('.') {
            all.push(format!(r#"({name:?}, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", {path:?}))),"#));
        }
    }
    all.sort();
    Ok(all)
}
