//! Standard output, and what may reach a terminal.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// The reader of standard output has gone, as `head` does when it has enough.
#[derive(Debug, thiserror::Error)]
#[error("standard output is closed")]
struct Closed;

static PRINT_TO_STANDARD_ERROR: AtomicBool = AtomicBool::new(false);

/// Keeps standard output for a record or a page, which any other text would damage.
pub fn print_to_standard_error() {
    PRINT_TO_STANDARD_ERROR.store(true, Ordering::Relaxed);
}

/// Prints `text` and a line end. Line ends are the only control characters that get through.
pub fn print(text: impl Display) -> Result<()> {
    let lines: String = text.to_string().split('\n').map(|line| escaped(line) + "\n").collect();
    let written = if PRINT_TO_STANDARD_ERROR.load(Ordering::Relaxed) {
        io::stderr().write_all(lines.as_bytes())
    } else {
        io::stdout().write_all(lines.as_bytes())
    };
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(Closed.into()),
        written => written.context("cannot write to standard output"),
    }
}

/// Passes on any error but that of a closed standard output.
pub fn unless_closed(error: anyhow::Error) -> Result<()> {
    if error.is::<Closed>() { Ok(()) } else { Err(error) }
}

/// An error and its causes. Transport errors repeat theirs, which are said once.
pub fn with_causes(error: &anyhow::Error) -> String {
    let mut causes: Vec<_> = error.chain().map(ToString::to_string).collect();
    causes.dedup_by(|cause, outer| outer.ends_with(cause.as_str()));
    causes.join(": ")
}

/// Prints one line to standard error.
pub fn note(text: impl Display) {
    // With standard error gone too, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{}", escaped(text));
}

/// A progress bar on standard error, if that is a terminal. It clears itself when it is dropped.
pub fn bar(steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:20} {elapsed:>3} {wide_msg}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(steps).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// `text` on one line, unable to steer a terminal. The escapes are JSON's, so JSON keeps its meaning.
pub fn escaped(text: impl Display) -> String {
    let mut line = String::new();
    for character in text.to_string().chars() {
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || reorders {
            line += &format!("\\u{:04x}", u32::from(character));
        } else {
            line.push(character);
        }
    }
    line
}
