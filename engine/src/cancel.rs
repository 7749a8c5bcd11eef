use crate::Invalid;

/// Tells long work that nobody waits for it any more.
///
/// Work that finds it set stops with some error or with a partial result. The caller asks it again
/// afterwards, and throws that away. Once set, it must stay set.
#[derive(Clone, Copy)]
pub struct Cancel<'a>(&'a dyn Fn() -> bool);

impl<'a> Cancel<'a> {
    /// For work that always runs to its end.
    pub const NEVER: Self = Self(&|| false);

    /// Set from the moment that `is_set` gives true. That is asked often, so it should be cheap.
    pub fn when(is_set: &'a dyn Fn() -> bool) -> Self {
        Self(is_set)
    }

    /// Whether the work should stop.
    pub fn is_set(self) -> bool {
        (self.0)()
    }

    /// Fails if the work should stop.
    pub fn check(self) -> Result<(), Invalid> {
        Invalid::check(!self.is_set(), "", "the work was cancelled")
    }
}
