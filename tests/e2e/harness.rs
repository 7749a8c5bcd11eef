//! Runs `rakip` in a folder of its own, and servers on ports of their own.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// The README's request.
pub const EXAMPLE: &str = include_str!("../../client-examples/python/request.json");
/// A match that takes a moment.
pub const SHORT_MATCH: &str = "match --seed 5 --seats expansionist:hard,mixed:easy --length short";

/// A temporary working folder. Command lines are split at spaces.
pub struct Folder(TempDir);

/// A running `rakip serve`, which ends with the test.
pub struct Server {
    pub process: Child,
    pub address: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Writes ruleset `standard` into a folder, under the folder's name.
    pub fn write_ruleset(&self, name: &str) {
        let renamed =
            rakip_engine::rules::STANDARD.replacen("name = \"standard\"", &format!("name = {name:?}"), 1);
        self.write(&format!("{name}/rules.toml"), renamed);
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rakip"));
        command.args(line.split(' ')).current_dir(self.0.path()).stdin(Stdio::null());
        command.env_remove("RAKIP_RULES").env("RAKIP_LISTEN", "127.0.0.1:0");
        command
    }

    /// The output of a command that must succeed.
    pub fn words(&self, line: &str) -> String {
        succeeded(self.command(line).output().unwrap())
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.words(line)).unwrap()
    }

    /// Checks that a command fails cleanly, with each of `causes` in its message.
    #[track_caller]
    pub fn refuses(&self, line: &str, causes: &[&str]) {
        let output = self.command(line).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(matches!(output.status.code(), Some(1 | 2)), "`{line}` gave {}: {message}", output.status);
        assert!(output.stdout.is_empty(), "`{line}` printed a result");
        assert_has(&message, causes);
    }
}

impl Server {
    pub fn start(mut command: Command) -> Self {
        let mut process = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut log = BufReader::new(process.stderr.as_mut().unwrap()).lines().map_while(Result::ok);
        let address = log.find_map(|line| Some(line.split_once("listening on ")?.1.to_owned()));
        Self { address: address.expect("the server ended without listening"), process }
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[track_caller]
pub fn succeeded(output: Output) -> String {
    assert!(output.status.success(), "{}: {}", output.status, String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}
