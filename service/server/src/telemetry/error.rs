//! Why telemetry could not start.

/// A setting of telemetry that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct TelemetryError(pub(super) String);
