//! The file that a command's result goes to, tried before the work that makes it.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use anyhow::{Context, Result};

/// A path that could be written when the run began.
pub struct Destination<'a> {
    flag: &'static str,
    path: &'a Path,
}

impl<'a> Destination<'a> {
    /// Tries the path that `flag` gave, and leaves it as it was.
    pub fn new(flag: &'static str, path: &'a Path) -> Result<Self> {
        let destination = Self { flag, path };
        attempt(path).with_context(|| destination.unwritable())?;
        Ok(destination)
    }

    pub fn path(&self) -> &Path {
        self.path
    }

    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<()> {
        fs::write(self.path, bytes).with_context(|| self.unwritable())
    }

    fn unwritable(&self) -> String {
        format!("{}: cannot write {}", self.flag, self.path.display())
    }
}

fn attempt(path: &Path) -> io::Result<()> {
    let open = || File::options().append(true).create(true).open(path).map(drop);
    match path.metadata() {
        Ok(found) if found.is_file() || found.is_dir() => open(),
        // The reader of a named pipe would take the attempt for the whole, empty, result.
        Ok(_) => Ok(()),
        // If the path is a link, it is the link's target that is made.
        Err(_) => open().and_then(|()| fs::remove_file(path.canonicalize()?)),
    }
}
