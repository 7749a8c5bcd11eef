use std::fmt;

use http::HeaderMap;
use http::header::AUTHORIZATION;
use subtle::ConstantTimeEq;
use tonic::transport::{Certificate, Identity, ServerTlsConfig};

/// Who may call, and whether calls are encrypted. By default anyone may, in the clear.
#[derive(Clone, Default)]
pub struct Security {
    pub(crate) tls: Option<ServerTlsConfig>,
    tokens: Vec<String>,
}

impl Security {
    /// Serves TLS. With `client_ca`, every client must show a certificate that it signed. All are PEM.
    #[must_use]
    pub fn with_tls(self, certificate: &[u8], key: &[u8], client_ca: Option<&[u8]>) -> Self {
        let tls =
            ServerTlsConfig::new().identity(Identity::from_pem(certificate, key)).timeout(crate::PATIENCE);
        let tls = client_ca.into_iter().fold(tls, |tls, pem| tls.client_ca_root(Certificate::from_pem(pem)));
        Self { tls: Some(tls), ..self }
    }

    /// Requires `authorization: Bearer TOKEN` on all but health checks. Of several tokens, any will do.
    #[must_use]
    pub fn with_token(mut self, token: &str) -> Self {
        self.tokens.push(token.to_owned());
        self
    }

    /// Whether it has neither TLS nor a token.
    pub fn is_open(&self) -> bool {
        self.tls.is_none() && self.tokens.is_empty()
    }

    pub(crate) fn admits(&self, headers: &HeaderMap) -> bool {
        let credentials = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let given = credentials
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
            .map(|(_, token)| token.trim());
        let matches =
            |token: &String| given.is_some_and(|given| given.as_bytes().ct_eq(token.as_bytes()).into());
        self.tokens.is_empty() || self.tokens.iter().any(matches)
    }
}

/// Secrets stay out of logs.
impl fmt::Debug for Security {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Security")
            .field("tls", &self.tls.is_some())
            .field("tokens", &self.tokens.len())
            .finish()
    }
}
