//! A running copy of the host's program, which answers a line with a line.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

const MOST_ANSWER_BYTES: u64 = 64 << 10;
/// How long a program has to exit, once its input is closed.
const GRACE: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub struct Process {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Process {
    /// The shell runs `command` just as it was typed. Nothing is ever added to it.
    pub fn start(command: &str) -> Result<Self> {
        let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
        let started =
            Command::new(shell).args([flag, command]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = started.context("it cannot be started")?;
        let output = BufReader::new(child.stdout.take().context("it has no output")?);
        Ok(Self { child, output })
    }

    pub fn ask(mut self, line: &str) -> Result<(Self, String)> {
        // If it has exited, the read below says so.
        let _ = self.child.stdin.as_mut().map(|input| input.write_all(format!("{line}\n").as_bytes()));
        let mut answer = String::new();
        if self
            .output
            .by_ref()
            .take(MOST_ANSWER_BYTES)
            .read_line(&mut answer)
            .context("its output cannot be read")?
            == 0
        {
            self.stop();
            bail!("it ended with no result ({})", self.child.wait()?);
        }
        Ok((self, answer))
    }

    fn stop(&mut self) {
        self.child.stdin = None;
        let deadline = Instant::now() + GRACE;
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(5));
        }
        // It fails only if the program has exited.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}
