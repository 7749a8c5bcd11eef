//! Why a server could not start.

/// Why a server could not serve, or could not take a new [`crate::Security`].
#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    /// The descriptors for reflection cannot be read.
    #[error("reflection cannot start")]
    Reflection(#[source] Box<dyn std::error::Error + Send + Sync>),
    /// The certificate, the key or the clients' authority cannot be used.
    #[error("TLS cannot start")]
    Tls(#[source] Box<dyn std::error::Error + Send + Sync>),
    /// The workers' threads cannot be started.
    #[error("the workers cannot start")]
    Workers(#[source] std::io::Error),
    /// [`crate::LiveSecurity::replace`] was asked to do without a guard that is in force.
    #[error("a running server cannot stop requiring {0}")]
    GuardDropped(&'static str),
}
