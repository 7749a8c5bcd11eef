//! A Freeciv server on loopback, for one game.

use std::fs::{self, File};
use std::net::TcpListener;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

/// Debian keeps it in a folder that is not on root's path.
const PROGRAMS: [&str; 2] = ["freeciv-server", "/usr/games/freeciv-server"];

/// It is stopped when this is dropped.
pub struct FreecivServer {
    pub address: String,
    process: Child,
    folder: TempDir,
}

impl FreecivServer {
    /// `commands` are those of its console, which it runs first.
    pub fn start(ruleset: &str, commands: &[String]) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("duel.serv"), commands.join("\n") + "\n")?;
        let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
        for program in PROGRAMS {
            let (mut command, log) = (Command::new(program), File::create(folder.path().join("log"))?);
            command.args([
                "--bind",
                "127.0.0.1",
                "--Announce",
                "none",
                "--exit-on-end",
                "--read",
                "duel.serv",
            ]);
            // If this program is killed, the server soon goes too.
            command.args(["--quitidle", "30", "--ruleset", ruleset, "--port", &port.to_string()]);
            command.current_dir(&folder).env("HOME", folder.path()).env("LC_ALL", "C.UTF-8");
            command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
            #[cfg(unix)]
            avoid_root(&mut command, folder.path())?;
            if let Ok(process) = command.spawn() {
                return Ok(Self { address: format!("127.0.0.1:{port}"), process, folder });
            }
        }
        bail!("cannot start freeciv-server: install Freeciv 3.0, as with `apt install freeciv-server`")
    }

    pub fn has_stopped(&mut self) -> bool {
        !matches!(self.process.try_wait(), Ok(None))
    }

    pub fn log(&self) -> Result<String> {
        Ok(String::from_utf8_lossy(
            &fs::read(self.folder.path().join("log")).context("cannot read the server's log")?,
        )
        .into())
    }

    /// Of its log.
    pub fn last_lines(&self) -> Result<String> {
        let log = self.log()?;
        let lines: Vec<&str> = log.lines().filter(|line| !line.trim_matches(['>', ' ']).is_empty()).collect();
        Ok(lines[lines.len().saturating_sub(4)..].join("\n"))
    }

    /// What it has used so far. Only Linux tells that.
    pub fn cpu(&self) -> Option<Duration> {
        let statistics =
            fs::read_to_string(PathBuf::from(format!("/proc/{}/schedstat", self.process.id()))).ok()?;
        Some(Duration::from_nanos(statistics.split(' ').next()?.parse().ok()?))
    }
}

impl Drop for FreecivServer {
    fn drop(&mut self) {
        // It may have stopped by itself.
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

/// The server will not run as root.
#[cfg(unix)]
fn avoid_root(command: &mut Command, folder: &std::path::Path) -> Result<()> {
    use std::os::unix::fs::{MetadataExt, chown};
    use std::os::unix::process::CommandExt;

    const NOBODY: u32 = 65_534;
    if folder.join("log").metadata()?.uid() == 0 {
        for path in [folder, &folder.join("duel.serv")] {
            chown(path, Some(NOBODY), Some(NOBODY))?;
        }
        command.uid(NOBODY).gid(NOBODY);
    }
    Ok(())
}
