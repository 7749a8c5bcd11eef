//! The file that a command's result goes to. It is checked before the work, and replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use atomic_write_file::AtomicWriteFile;
use file_id::get_file_id;

use crate::output;

/// A path that could be written when the run began.
pub struct Destination<'a> {
    flag: &'static str,
    path: &'a Path,
    kind: Kind,
}

enum Kind {
    /// An ordinary file, by its real path, so that a symbolic link to it stays a link.
    File(PathBuf),
    StandardOutput,
    /// A pipe, a device or an open descriptor, which can be written to but not replaced.
    Stream,
}

impl<'a> Destination<'a> {
    /// Checks that the path which `flag` gave can be written and is none of `inputs`, and leaves it as it was.
    pub fn new(flag: &'static str, path: &'a Path, inputs: &[PathBuf]) -> Result<Self> {
        for input in inputs {
            let read = if input == Path::new("-") { Path::new("/dev/stdin") } else { input };
            if path.is_file() && is_same_file(path, read) {
                let (path, read) = (path.display(), read.display());
                bail!("{flag}: {path} would replace the input {read}, so nothing was written");
            }
        }
        let kind = Kind::of(path).with_context(|| unwritable(flag, path))?;
        if matches!(kind, Kind::StandardOutput) {
            output::print_to_standard_error();
        }
        Ok(Self { flag, path, kind })
    }

    pub fn path(&self) -> &Path {
        self.path
    }

    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.write_with(|out| out.write_all(bytes.as_ref())).map(drop)
    }

    /// Writes what `make` gives, without holding it whole. Gives the number of bytes.
    pub fn write_with(&self, make: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<usize> {
        let send = |to: &mut dyn Write| {
            let mut out = BufWriter::new(Counted { to, bytes: 0 });
            make(&mut out)?;
            out.flush().map(|()| out.get_ref().bytes)
        };
        let written = match &self.kind {
            Kind::File(file) => AtomicWriteFile::open(file).and_then(|mut staged| {
                let bytes = send(&mut staged)?;
                staged.commit().map(|()| bytes)
            }),
            Kind::StandardOutput => send(&mut io::stdout()),
            Kind::Stream => File::options().append(true).open(self.path).and_then(|mut to| send(&mut to)),
        };
        written.with_context(|| unwritable(self.flag, self.path))
    }

    /// Writes, and keeps a file with other contents under a new name, which it returns.
    pub fn write_keeping_old(&self, bytes: &[u8]) -> Result<Option<PathBuf>> {
        match &self.kind {
            Kind::File(file) if file.exists() => {
                replace_keeping_old(file, bytes).with_context(|| unwritable(self.flag, self.path))
            }
            Kind::File(_) | Kind::StandardOutput | Kind::Stream => self.write(bytes).map(|()| None),
        }
    }
}

struct Counted<'a> {
    to: &'a mut dyn Write,
    bytes: usize,
}

impl Write for Counted<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.to.write(bytes).inspect(|written| self.bytes += written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.to.flush()
    }
}

impl Kind {
    fn of(path: &Path) -> io::Result<Self> {
        if is_same_file(path, Path::new("/dev/null")) {
            return Ok(Self::Stream);
        }
        if is_same_file(path, Path::new("/dev/stdout")) {
            return Ok(Self::StandardOutput);
        }
        let existed = path.exists();
        if existed && !path.is_dir() {
            let descriptor = path.starts_with("/dev/fd") || path.starts_with("/proc/self/fd");
            if !path.is_file() || descriptor || is_same_file(path, Path::new("/dev/stderr")) {
                // It is not opened yet: the reader of a named pipe would take that for an empty result.
                return Ok(Self::Stream);
            }
        }
        // This refuses a folder or a read-only file, and makes the missing target of a link.
        File::options().append(true).create(true).open(path)?;
        let file = path.canonicalize()?;
        if !existed {
            fs::remove_file(&file)?;
        }
        // The new contents are first written beside the file, so its folder must be writable too.
        AtomicWriteFile::open(&file)?.discard()?;
        Ok(Self::File(file))
    }
}

/// Writes `bytes` beside `file`. They take its place on `commit`, and are removed if that is never called.
pub fn stage(file: &Path, bytes: &[u8]) -> io::Result<AtomicWriteFile> {
    let mut staged = AtomicWriteFile::open(file)?;
    staged.write_all(bytes)?;
    Ok(staged)
}

fn replace_keeping_old(file: &Path, bytes: &[u8]) -> io::Result<Option<PathBuf>> {
    let old = fs::read(file)?;
    if old == bytes {
        return Ok(None);
    }
    // The first copy may be the only one of the author's own work, so no later run replaces it.
    let mut number = 1_u64;
    while file.with_added_extension(format!("old-{number}")).symlink_metadata().is_ok() {
        number += 1;
    }
    let kept = file.with_added_extension(format!("old-{number}"));
    let (new, copy) = (stage(file, bytes)?, stage(&kept, &old)?);
    copy.set_permissions(file.metadata()?.permissions())?;
    copy.commit()?;
    new.commit()?;
    Ok(Some(kept))
}

/// Whether both paths lead to one file, by any links. Neither is opened.
fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!((get_file_id(one), get_file_id(other)), (Ok(one), Ok(other)) if one == other)
}

fn unwritable(flag: &str, path: &Path) -> String {
    format!("{flag}: cannot write {}", path.display())
}
