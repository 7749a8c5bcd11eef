//! Which web pages may call, and the CORS headers that tell their browsers so.

use std::str::FromStr;

use http::header::{
    ACCESS_CONTROL_ALLOW_HEADERS, ACCESS_CONTROL_ALLOW_METHODS, ACCESS_CONTROL_ALLOW_ORIGIN,
    ACCESS_CONTROL_EXPOSE_HEADERS, ACCESS_CONTROL_MAX_AGE, ACCESS_CONTROL_REQUEST_HEADERS, VARY,
};
use http::{HeaderMap, HeaderValue, Response, StatusCode, Uri};
use tonic::body::Body;

const ANY: &str = "*";
const EXPOSED: &str =
    "grpc-status, grpc-message, grpc-status-details-bin, grpc-encoding, grpc-retry-pushback-ms, retry-after";
/// The longest that Chromium keeps a preflight's answer, in seconds.
const KEPT_FOR: &str = "7200";

/// A site whose pages may call the server, such as `https://game.example`, or `*` for every site.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Origin(String);

/// Text that names no site.
#[derive(Debug, thiserror::Error)]
#[error("an origin is SCHEME://HOST with any :PORT and no path, such as https://game.example, or a lone *")]
pub struct OriginError;

impl FromStr for Origin {
    type Err = OriginError;

    /// A browser writes an origin in lower case, with no slash at the end and no default port.
    fn from_str(text: &str) -> Result<Self, OriginError> {
        let text = text.trim().to_ascii_lowercase();
        if text == ANY {
            return Ok(Self(text));
        }
        let uri: Uri = text.parse().map_err(|_| OriginError)?;
        let (Some(scheme), Some(host)) = (uri.scheme_str(), uri.authority()) else { return Err(OriginError) };
        if uri.path() != "/" || uri.query().is_some() || text.contains(['*', '@']) {
            return Err(OriginError);
        }
        Ok(Self(match (scheme, host.port_u16()) {
            ("http", Some(80)) | ("https", Some(443)) => format!("{scheme}://{}", host.host()),
            _ => format!("{scheme}://{host}"),
        }))
    }
}

impl Origin {
    pub(crate) fn allows(&self, origin: &HeaderValue) -> bool {
        self.0 == ANY || self.0.as_bytes() == origin.as_bytes()
    }
}

/// The answer to a browser that asks whether its page may call.
pub(crate) fn preflight(asked: &HeaderMap) -> Response<Body> {
    let mut response = Response::new(Body::empty());
    *response.status_mut() = StatusCode::NO_CONTENT;
    let headers = response.headers_mut();
    headers.insert(ACCESS_CONTROL_ALLOW_METHODS, HeaderValue::from_static("POST"));
    headers.insert(ACCESS_CONTROL_MAX_AGE, HeaderValue::from_static(KEPT_FOR));
    if let Some(wanted) = asked.get(ACCESS_CONTROL_REQUEST_HEADERS) {
        headers.insert(ACCESS_CONTROL_ALLOW_HEADERS, wanted.clone());
    }
    response
}

/// Lets the pages of `origin` read a response.
pub(crate) fn share_with(origin: HeaderValue, headers: &mut HeaderMap) {
    headers.insert(ACCESS_CONTROL_ALLOW_ORIGIN, origin);
    headers.insert(ACCESS_CONTROL_EXPOSE_HEADERS, HeaderValue::from_static(EXPOSED));
    headers.insert(VARY, HeaderValue::from_static("origin"));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_origin_is_read_as_a_browser_would_write_it() {
        for (given, read) in [
            (" HTTPS://Game.Example:443/", Some("https://game.example")),
            ("http://localhost:8080", Some("http://localhost:8080")),
            ("http://[::1]:80", Some("http://[::1]")),
            ("*", Some("*")),
            ("localhost:8080", None),
            ("https://game.example/play", None),
            ("https://*.example", None),
            ("null", None),
            ("", None),
        ] {
            assert_eq!(given.parse::<Origin>().ok().map(|origin| origin.0).as_deref(), read, "{given}");
        }
    }
}
