//! The crate is a pipeline, and no stage knows a later one.

use std::fs;
use std::path::Path;

const STAGES: [&str; 13] = [
    "spelling",
    "text",
    "board",
    "spec",
    "bitboards",
    "compile",
    "play",
    "insight",
    "notation",
    "layouts",
    "api",
    "ini",
    "load",
];

fn code_under(path: &Path) -> Vec<(String, String)> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| code_under(&entry.unwrap().path())).collect(),
        Err(_) => {
            let text = fs::read_to_string(path.with_extension("rs")).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            code.map(|line| (path.display().to_string(), line.to_owned())).collect()
        }
    }
}

#[test]
fn each_stage_imports_only_from_earlier_ones() {
    for (place, stage) in STAGES.iter().enumerate() {
        let lines = code_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(stage));
        assert!(!lines.is_empty(), "{stage}");
        for (file, line) in lines {
            // The stages that are compiled for each layout reach each other through it.
            for path in ["crate::", "layout::"].into_iter().flat_map(|root| line.split(root).skip(1)) {
                let module = path.split(|letter: char| !letter.is_alphanumeric()).next().unwrap();
                assert!(!STAGES[place + 1..].contains(&module), "{file}: {line}");
            }
            for path in line.split("crate::").skip(1) {
                assert!(STAGES.iter().any(|stage| path.starts_with(stage)), "{file}: {line}");
            }
        }
    }
}
