//! The file that a page goes to.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use askama::Template;

use super::Page;

/// A path that could be written when the run began.
pub struct Destination<'a>(&'a Path);

impl<'a> Destination<'a> {
    /// Tries the path, and leaves it as it was.
    pub fn new(path: &'a Path) -> Result<Self> {
        let attempt = || -> io::Result<()> {
            let existed = path.exists();
            File::options().append(true).create(true).open(path)?;
            // If the path is a link, it is the link's target that was made.
            if existed { Ok(()) } else { fs::remove_file(path.canonicalize()?) }
        };
        attempt().with_context(|| unwritable(path))?;
        Ok(Self(path))
    }

    pub fn write(&self, page: &Page) -> Result<()> {
        fs::write(self.0, page.render()?).with_context(|| unwritable(self.0))
    }
}

fn unwritable(path: &Path) -> String {
    format!("--html: cannot write {}", path.display())
}
