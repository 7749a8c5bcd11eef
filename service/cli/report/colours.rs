//! The colours of a report.

/// Okabe and Ito's colours, which colour-blind people can tell apart.
pub const COLOURS: [&str; 6] = [BLUE, RED, GREEN, PINK, ORANGE, SKY];
pub const BLUE: &str = "#0072B2";
pub const RED: &str = "#D55E00";
pub const GREEN: &str = "#009E73";
pub const PINK: &str = "#CC79A7";
pub const ORANGE: &str = "#E69F00";
pub const SKY: &str = "#56B4E9";
