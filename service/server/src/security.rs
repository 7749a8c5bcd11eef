//! Who may call: TLS and bearer tokens, and how they are changed while a server runs.

use std::error::Error;
use std::fmt;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use http::HeaderMap;
use http::header::AUTHORIZATION;
use subtle::ConstantTimeEq;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::server::WebPkiClientVerifier;
use tokio_rustls::rustls::{RootCertStore, ServerConfig, crypto};

use crate::ServeError;

/// Who may call, and whether calls are encrypted. By default anyone may, in the clear.
#[derive(Clone, Default)]
pub struct Security {
    tls: Option<Pems>,
    tokens: Vec<String>,
}

#[derive(Clone)]
struct Pems {
    certificate: Vec<u8>,
    key: Vec<u8>,
    client_ca: Option<Vec<u8>>,
}

/// A [`Security`] that can be replaced while a server runs, to renew a certificate or change the tokens.
/// Its clones all stand for the same one.
///
/// ```
/// # use rakip_server::{Library, LiveSecurity, Security, Server};
/// let security = LiveSecurity::new(Security::default().with_token("old"))?;
/// let server = Server::new(Library::shipped()?).with_live_security(security.clone());
/// // Later, such as on SIGHUP:
/// security.replace(Security::default().with_token("new"))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct LiveSecurity(Arc<RwLock<Checked>>);

struct Checked {
    security: Security,
    acceptor: Option<TlsAcceptor>,
}

impl Security {
    /// Serves TLS. With `client_ca`, every client must show a certificate that it signed. All are PEM.
    #[must_use]
    pub fn with_tls(self, certificate: &[u8], key: &[u8], client_ca: Option<&[u8]>) -> Self {
        let pems =
            Pems { certificate: certificate.into(), key: key.into(), client_ca: client_ca.map(Vec::from) };
        Self { tls: Some(pems), ..self }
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

    /// Whether it asks for neither a token nor a client certificate. TLS alone keeps nobody out.
    pub fn admits_anyone(&self) -> bool {
        self.tokens.is_empty() && !self.checks_client_certificates()
    }

    fn checks_client_certificates(&self) -> bool {
        self.tls.as_ref().is_some_and(|tls| tls.client_ca.is_some())
    }

    fn admits(&self, headers: &HeaderMap) -> bool {
        let credentials = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let given = credentials
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
            .map(|(_, token)| token.trim());
        let matches =
            |token: &String| given.is_some_and(|given| given.as_bytes().ct_eq(token.as_bytes()).into());
        self.tokens.is_empty() || self.tokens.iter().any(matches)
    }

    fn check(self) -> Result<Checked, ServeError> {
        let acceptor = self.tls.as_ref().map(Pems::acceptor).transpose().map_err(ServeError::Tls)?;
        Ok(Checked { security: self, acceptor })
    }
}

impl LiveSecurity {
    /// Fails if the certificate, the key or the clients' authority cannot be used.
    pub fn new(security: Security) -> Result<Self, ServeError> {
        Ok(Self(Arc::new(RwLock::new(security.check()?))))
    }

    /// The new tokens hold from the next call, and the new certificates from the next connection.
    ///
    /// It fails, and changes nothing, if `security` cannot be used or lacks a guard that is in force: TLS, client
    /// certificates or tokens. So a secret that has gone missing never opens the server.
    pub fn replace(&self, security: Security) -> Result<(), ServeError> {
        let checked = security.check()?;
        let mut current = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let (old, new) = (&current.security, &checked.security);
        if old.tls.is_some() && new.tls.is_none() {
            return Err(ServeError::GuardDropped("TLS"));
        }
        if old.checks_client_certificates() && !new.checks_client_certificates() {
            return Err(ServeError::GuardDropped("client certificates"));
        }
        if !old.tokens.is_empty() && new.tokens.is_empty() {
            return Err(ServeError::GuardDropped("tokens"));
        }
        *current = checked;
        Ok(())
    }

    pub(crate) fn admits(&self, headers: &HeaderMap) -> bool {
        self.current().security.admits(headers)
    }

    pub(crate) fn tls(&self) -> Option<TlsAcceptor> {
        self.current().acceptor.clone()
    }

    fn current(&self) -> RwLockReadGuard<'_, Checked> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Pems {
    fn acceptor(&self) -> Result<TlsAcceptor, Box<dyn Error + Send + Sync>> {
        let provider = crypto_provider();
        let builder =
            ServerConfig::builder_with_provider(provider.clone()).with_safe_default_protocol_versions()?;
        let builder = match &self.client_ca {
            Some(pem) => {
                let mut roots = RootCertStore::empty();
                roots
                    .add_parsable_certificates(certificates(pem).ok_or("the clients' authority is not PEM")?);
                let verifier = WebPkiClientVerifier::builder_with_provider(roots.into(), provider).build()?;
                builder.with_client_cert_verifier(verifier)
            }
            None => builder.with_no_client_auth(),
        };
        // The parser's own errors quote the file, which may be a key.
        let chain = certificates(&self.certificate).ok_or("the certificate is not PEM")?;
        let key =
            PrivateKeyDer::from_pem_slice(&self.key).map_err(|_| "the key is not a private key in PEM")?;
        let mut config = builder.with_single_cert(chain, key)?;
        config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
        Ok(TlsAcceptor::from(Arc::new(config)))
    }
}

/// A program that embeds the server may have chosen its own cryptography.
#[allow(deprecated, reason = "ring has no post-quantum key exchange, but it is what tonic's clients use")]
pub(crate) fn crypto_provider() -> Arc<crypto::CryptoProvider> {
    crypto::CryptoProvider::get_default()
        .cloned()
        .unwrap_or_else(|| Arc::new(crypto::ring::default_provider()))
}

/// Nothing if it is damaged or holds none.
pub(crate) fn certificates(pem: &[u8]) -> Option<Vec<CertificateDer<'static>>> {
    let found: Vec<_> = CertificateDer::pem_slice_iter(pem).collect::<Result<_, _>>().ok()?;
    if found.is_empty() { None } else { Some(found) }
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

impl fmt::Debug for LiveSecurity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("LiveSecurity").field(&self.current().security).finish()
    }
}
