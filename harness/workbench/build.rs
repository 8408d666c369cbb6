//! Lists the files of `page/` and `gallery/`, so that they can be compiled in.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let [root, out] =
        ["CARGO_MANIFEST_DIR", "OUT_DIR"].map(|name| PathBuf::from(env::var_os(name).expect("cargo sets it")));
    for (list, folder) in [("page", "page"), ("builtin", "gallery/builtin"), ("examples", "gallery/examples")] {
        println!("cargo::rerun-if-changed={folder}");
        fs::write(out.join(format!("{list}.rs")), format!("&[{}]", entries(&root.join(folder), "")?.concat()))?;
    }
    Ok(())
}

/// For each file in `folder` or below it, its name after `prefix` and its text, as Rust.
fn entries(folder: &Path, prefix: &str) -> io::Result<Vec<String>> {
    let mut all = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (name, path) = (format!("{prefix}{}", entry.file_name().display()), entry.path());
        if path.is_dir() {
            all.extend(entries(&path, &format!("{name}/"))?);
        } else if !entry.file_name().to_string_lossy().starts_with('.') {
            all.push(format!("({name:?}, include_str!({path:?})),"));
        }
    }
    all.sort();
    Ok(all)
}
