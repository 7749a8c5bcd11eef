//! `rakip rules export`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rakip_wire::Library;

use super::schema::File;
use crate::destination::stage;
use crate::output;

pub fn run(name: &str, folder: &Path) -> Result<()> {
    let library = Library::shipped()?;
    let game = library.find(name, "")?;
    let mut files = Vec::new();
    for (file, text) in [(File::Rules, &game.rules.text), (File::Opponents, &game.opponents.text)] {
        let schema = format!("{}.schema.json", file.stem());
        // Editors take a file's schema from this comment, which no fingerprint covers.
        files.push((folder.join(format!("{}.toml", file.stem())), format!("#:schema ./{schema}\n{text}")));
        files.push((folder.join(schema), serde_json::to_string_pretty(&file.schema())? + "\n"));
    }
    for (path, _) in &files {
        // A link counts even if it leads nowhere.
        ensure!(
            path.symlink_metadata().is_err(),
            "{} exists already, so nothing was written",
            path.display()
        );
    }
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    // Rules without their opponents would load, and play differently. So all files are written before any
    // appears, and nothing is printed until all have.
    let unwritable = |path: &Path| format!("cannot write {}", path.display());
    let mut staged = Vec::new();
    for (path, text) in &files {
        staged.push((path, stage(path, text.as_bytes()).with_context(|| unwritable(path))?));
    }
    // The rules come last, since a folder without them is no ruleset.
    for (path, file) in staged.into_iter().rev() {
        file.commit().with_context(|| unwritable(path))?;
    }
    for (path, _) in &files {
        output::print(format_args!("Wrote {}", output::escaped(path.display())))?;
    }
    Ok(())
}
