//! What several commands read: a file or standard input, tokens and times.

use std::env;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

const MOST_MEBIBYTES: u64 = 256;

/// The `--token-file` flag. A token is never a flag's value, which any user of the machine could read.
#[derive(Debug, clap::Args)]
pub struct Tokens {
    /// A file of bearer tokens, one a line. A server takes any of them, and a client sends the first
    /// [or one token in RAKIP_TOKEN]
    #[arg(long, env = "RAKIP_TOKEN_FILE", value_name = "FILE")]
    token_file: Option<PathBuf>,
}

impl Tokens {
    pub fn file(&self) -> Option<PathBuf> {
        self.token_file.clone()
    }

    /// None if neither the file nor the variable is given.
    pub fn load(&self) -> Result<Vec<String>> {
        match (&self.token_file, env::var_os("RAKIP_TOKEN")) {
            (Some(_), Some(_)) => {
                anyhow::bail!("both --token-file and RAKIP_TOKEN are given; put every token in the file")
            }
            (Some(file), None) => read(file, tokens),
            (None, Some(token)) => tokens(token.as_encoded_bytes()).context("RAKIP_TOKEN"),
            (None, None) => Ok(Vec::new()),
        }
    }
}

fn tokens(bytes: &[u8]) -> Result<Vec<String>> {
    let lines = str::from_utf8(bytes)?.trim_start_matches('\u{feff}').lines().map(str::trim);
    let tokens: Vec<String> = lines.filter(|line| !line.is_empty()).map(str::to_owned).collect();
    ensure!(!tokens.is_empty(), "it holds no token");
    let sendable = tokens.iter().all(|token| token.bytes().all(|byte| byte.is_ascii_graphic()));
    ensure!(sendable, "a token may hold only printable ASCII, with no spaces");
    Ok(tokens)
}

/// A time such as `250ms`, `30s` or `5m`.
pub fn duration(text: &str) -> Result<Duration> {
    let time = humantime::parse_duration(text)?;
    ensure!(time.as_secs() <= 365 * 24 * 3_600, "it is longer than a year");
    Ok(time)
}

pub fn positive_duration(text: &str) -> Result<Duration> {
    let time = duration(text)?;
    ensure!(!time.is_zero(), "it must be more than 0");
    Ok(time)
}

/// The bytes of `file`.
pub fn read_bytes(file: &Path) -> Result<Vec<u8>> {
    read(file, |bytes| Ok(bytes.to_vec()))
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
