//! What several commands read: a file or standard input, and rulesets.

use std::env;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rakip_wire::{Library, load_ruleset};

const MOST_MEBIBYTES: u64 = 256;

/// The `--rules` flag.
#[derive(Debug, clap::Args)]
pub struct Rulesets {
    /// Also load the ruleset in this folder; repeat it for more. Of two versions of a name, the later is the
    /// newest [env: RAKIP_RULES, folders separated as in PATH]
    #[arg(long = "rules", value_name = "DIR")]
    folders: Vec<PathBuf>,
}

impl Rulesets {
    /// The shipped rulesets, and then the user's.
    pub fn load(&self) -> Result<Library> {
        // clap would split a flag's value on the variable's separator too, and a folder's name may hold one.
        let variable = env::var_os("RAKIP_RULES").filter(|_| self.folders.is_empty()).unwrap_or_default();
        let listed = env::split_paths(&variable).filter(|folder| !folder.as_os_str().is_empty());
        let mut library = Library::standard()?;
        for folder in self.folders.iter().cloned().chain(listed) {
            library.add(load_ruleset(&folder)?);
        }
        Ok(library)
    }
}

/// Gives the bytes of `file`, where `-` is standard input, to `parse`. Any error names the file.
pub fn read<T>(file: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let piped = file == Path::new("-");
    let bytes =
        if piped { read_all(io::stdin()) } else { File::open(file).map_err(Into::into).and_then(read_all) };
    let name = || if piped { "standard input".to_owned() } else { file.display().to_string() };
    bytes.and_then(|bytes| parse(&bytes)).with_context(name)
}

fn read_all(source: impl Read) -> Result<Vec<u8>> {
    let (mut bytes, most) = (Vec::new(), MOST_MEBIBYTES << 20);
    source.take(most + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= most, "it is larger than {MOST_MEBIBYTES} MiB");
    ensure!(!bytes.is_empty(), "it is empty");
    Ok(bytes)
}
