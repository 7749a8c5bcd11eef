use std::sync::{Mutex, PoisonError};

use tonic::transport::Uri;

/// What a page that is passed around must not show: tokens, and the user and query parts of URLs.
#[derive(Debug, Default)]
pub struct Secrets(Mutex<Vec<(String, &'static str)>>);

impl Secrets {
    pub(super) fn learn(&self, token: Option<&str>, url: &Uri) {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let user = url.authority().and_then(|authority| authority.as_str().rsplit_once('@'));
        known.extend(user.map(|(user, _)| (format!("{user}@"), "[hidden]@")));
        known.extend(url.query().map(|query| (format!("?{query}"), "?[hidden]")));
        known.extend(token.map(|token| (token.to_owned(), "[hidden]")));
    }

    pub fn hide(&self, text: &str) -> String {
        let known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.iter().fold(text.to_owned(), |text, (secret, mask)| text.replace(secret, mask))
    }
}
