//! The conversation in which a client proves who it is.
//!
//! ```text
//! scramble ─ right ─────────────────────────────────────▶ in
//!     └ wrong or not checkable, under caching_sha2_password
//!         ├ TLS or Unix socket: the password itself ────▶ in or out
//!         └ otherwise: the password under our RSA key ──▶ in or out
//! ```
//!
//! An unknown user is led through the same steps as a wrong password.

use rutile_engine::{Credential, Plugin, VERSION};
use rutile_protocol::{AuthStep, Hello, Inbox, Login, NONCE_BYTES};
use rutile_types::{Error, Result, code};
use tokio::task::spawn_blocking;

use super::link::Link;
use super::{Server, keys};

type Nonce = [u8; NONCE_BYTES];

pub struct Gate<'a> {
    pub server: &'a Server,
    pub link: &'a mut Link,
    pub inbox: &'a mut Inbox,
    pub host: &'a str,
}

impl Gate<'_> {
    /// Greets a new client and checks its password. The caller sends the verdict.
    pub async fn handshake(&mut self, connection_id: u32) -> Result<Login> {
        let nonce = new_nonce()?;
        self.link.responder.greeting(VERSION, connection_id, Plugin::CachingSha2.name(), &nonce);
        let mut hello = Hello::parse(self.link.exchange(self.inbox).await?)?;
        if hello == Hello::StartTls {
            self.link.start_tls(&self.server.keys.tls).await?;
            hello = Hello::parse(self.link.exchange(self.inbox).await?)?;
        }
        let Hello::Login(capabilities, login) = hello else { return Err(Hello::unacceptable()) };
        self.link.responder.capabilities = capabilities;
        self.authenticate(&login, Some(nonce)).await?;
        Ok(login)
    }

    /// `offered` is the nonce that the login's scramble answers, if it is fresh.
    pub async fn authenticate(&mut self, login: &Login, offered: Option<Nonce>) -> Result<()> {
        let credential = self.server.node.credential(&login.user).unwrap_or_else(Credential::decoy);
        // A client that names another plugin expects a switch, even when there is no password.
        if credential.is_empty() && is_blank(&login.scramble) && login.plugin.is_none() {
            return Ok(());
        }
        let plugin = credential.plugin();
        let theirs = login.plugin.as_deref().map_or(Some(Plugin::Native), Plugin::from_name);
        let (nonce, scramble) = match offered {
            Some(nonce) if theirs == Some(plugin) => (nonce, login.scramble.clone()),
            _ if login.plugin.is_none() => {
                let message = "Client does not support authentication protocol requested by \
                               server; consider upgrading MySQL client";
                return Err(Error::new(code::NOT_SUPPORTED_AUTH_MODE, message));
            }
            _ => {
                let nonce = new_nonce()?;
                let step = AuthStep::Switch { plugin: plugin.name(), nonce: &nonce };
                (nonce, self.ask(step).await?)
            }
        };
        let accepted = if is_blank(&scramble) {
            credential.is_empty()
        } else if plugin == Plugin::Native {
            credential.accepts_scramble(&nonce, &scramble)
        } else if credential.accepts_scramble(&nonce, &scramble) {
            self.link.responder.auth_step(AuthStep::ScrambleAccepted);
            true
        } else {
            self.check_password(credential, nonce).await?
        };
        if accepted {
            return Ok(());
        }
        let (user, host) = (&login.user, self.host);
        let used = if is_blank(&scramble) { "NO" } else { "YES" };
        let message =
            format!("Access denied for user '{user:.48}'@'{host}' (using password: {used})");
        Err(Error::new(code::ACCESS_DENIED, message))
    }

    async fn check_password(&mut self, credential: Credential, nonce: Nonce) -> Result<bool> {
        let mut message = self.ask(AuthStep::SendPassword).await?;
        let mut key = None;
        if !self.link.is_private || message == AuthStep::PUBLIC_KEY_REQUEST {
            let rsa = self.server.keys.rsa().await.map_err(|error| {
                tracing::error!("cannot check a password without TLS: {error:#}");
                Error::internal("the server has no RSA key; connect with TLS")
            })?;
            if message == AuthStep::PUBLIC_KEY_REQUEST {
                message = self.ask(AuthStep::PublicKey { pem: &rsa.public_pem }).await?;
            }
            key = Some(rsa);
        }
        let check = move || {
            let terminated = match key {
                Some(key) => key.reveal(&message, &nonce).unwrap_or_default(),
                None => message,
            };
            // Hashed even if it could not be decrypted, so that timing does not tell which.
            let password = terminated.strip_suffix(&[0]);
            credential.accepts_password(password.unwrap_or_default()) && password.is_some()
        };
        spawn_blocking(check).await.map_err(Error::internal)
    }

    async fn ask(&mut self, step: AuthStep<'_>) -> Result<Vec<u8>> {
        self.link.responder.auth_step(step);
        self.link.exchange(self.inbox).await.map(<[u8]>::to_vec)
    }
}

fn new_nonce() -> Result<Nonce> {
    keys::random_letters().map_err(Error::internal)
}

/// Clients have two ways to say that they have no password.
fn is_blank(scramble: &[u8]) -> bool {
    matches!(scramble, [] | [0])
}
