//! The signals that stop the server, and the one that has it read its certificates and tokens again.

pub use system::{Reloads, stop};

#[cfg(unix)]
mod system {
    use std::io;

    use tokio::signal::unix::{Signal, SignalKind, signal};

    /// Resolves at SIGINT or SIGTERM.
    pub fn stop() -> io::Result<impl Future<Output = ()>> {
        let mut interrupt = signal(SignalKind::interrupt())?;
        let mut terminate = signal(SignalKind::terminate())?;
        Ok(async move {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = terminate.recv() => {}
            }
        })
    }

    /// Each SIGHUP.
    pub struct Reloads(Signal);

    impl Reloads {
        pub fn listen() -> io::Result<Self> {
            signal(SignalKind::hangup()).map(Self)
        }

        pub async fn next(&mut self) {
            self.0.recv().await;
        }
    }
}

#[cfg(windows)]
mod system {
    use std::io;

    /// Resolves at Ctrl-C.
    pub fn stop() -> io::Result<impl Future<Output = ()>> {
        let mut interrupt = tokio::signal::windows::ctrl_c()?;
        Ok(async move { interrupt.recv().await.unwrap_or_default() })
    }

    /// Windows has no signal for a reload.
    pub struct Reloads;

    impl Reloads {
        pub fn listen() -> io::Result<Self> {
            Ok(Self)
        }

        pub async fn next(&mut self) {
            std::future::pending().await
        }
    }
}
