//! What an account keeps of its password, and the checks that a login needs.
//!
//! A client proves that it knows the password without sending it, by a *scramble*:
//!
//! ```text
//! scramble = H(password) XOR H(H(H(password)) with the server's nonce)
//! ```
//!
//! Checking one needs `H(H(password))`, which is cheap to guess from. `mysql_native_password` stores
//! that on disk. `caching_sha2_password` stores a salted, stretched hash instead and holds the cheap
//! one only in memory, so after a restart the first login must send the password itself.

use std::num::NonZeroU32;
use std::sync::{Arc, OnceLock};

use ring::digest::{self, Algorithm, SHA1_FOR_LEGACY_USE_ONLY as SHA1, SHA256};
use ring::pbkdf2::{self, PBKDF2_HMAC_SHA256};
use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

/// A few milliseconds of hashing. Each credential records its own count, so this may grow.
const STRETCH_ROUNDS: NonZeroU32 = NonZeroU32::new(20_000).unwrap();

/// A way for a client to prove its password.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Plugin {
    CachingSha2,
    Native,
}

impl Plugin {
    pub fn from_name(name: &str) -> Option<Self> {
        [Self::CachingSha2, Self::Native]
            .into_iter()
            .find(|plugin| plugin.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::CachingSha2 => "caching_sha2_password",
            Self::Native => "mysql_native_password",
        }
    }

    fn algorithm(self) -> &'static Algorithm {
        match self {
            Self::CachingSha2 => &SHA256,
            Self::Native => &SHA1,
        }
    }

    fn hash(self, bytes: &[u8]) -> Vec<u8> {
        digest::digest(self.algorithm(), bytes).as_ref().to_vec()
    }

    fn hash_twice(self, password: &[u8]) -> Vec<u8> {
        self.hash(&self.hash(password))
    }

    /// What hides the password's hash in a scramble.
    fn mask(self, double_hash: &[u8], nonce: &[u8]) -> Vec<u8> {
        self.hash(&match self {
            Self::CachingSha2 => [double_hash, nonce].concat(),
            Self::Native => [nonce, double_hash].concat(),
        })
    }
}

/// An account's password, in a form that can check one but not reveal it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Credential {
    plugin: Plugin,
    secret: Secret,
    /// The double hash of a stretched password, once seen. Clones share it.
    #[serde(skip)]
    cache: Arc<OnceLock<Vec<u8>>>,
}

#[derive(Clone, Serialize, Deserialize)]
enum Secret {
    Empty,
    DoubleHash(Vec<u8>),
    Stretched { salt: [u8; 16], rounds: NonZeroU32, hash: [u8; 32] },
}

impl Credential {
    pub fn new(plugin: Plugin, password: &[u8]) -> Self {
        let double_hash = plugin.hash_twice(password);
        let secret = match plugin {
            _ if password.is_empty() => Secret::Empty,
            Plugin::Native => Secret::DoubleHash(double_hash.clone()),
            Plugin::CachingSha2 => {
                let (mut salt, mut hash) = ([0; 16], [0; 32]);
                getrandom::fill(&mut salt).expect("the operating system supplies random bytes");
                pbkdf2::derive(PBKDF2_HMAC_SHA256, STRETCH_ROUNDS, &salt, &double_hash, &mut hash);
                Secret::Stretched { salt, rounds: STRETCH_ROUNDS, hash }
            }
        };
        Self { plugin, secret, cache: Arc::new(double_hash.into()) }
    }

    /// Stands in for an unknown user: it refuses every password, by the same steps as a real one.
    pub fn decoy() -> Self {
        let secret = Secret::Stretched { salt: [0; 16], rounds: STRETCH_ROUNDS, hash: [0; 32] };
        Self { plugin: Plugin::CachingSha2, secret, cache: Arc::default() }
    }

    pub fn plugin(&self) -> Plugin {
        self.plugin
    }

    pub fn is_empty(&self) -> bool {
        matches!(self.secret, Secret::Empty)
    }

    /// For `caching_sha2_password`, false may only mean that the password itself is needed.
    pub fn accepts_scramble(&self, nonce: &[u8], scramble: &[u8]) -> bool {
        let double_hash = match &self.secret {
            Secret::Empty => return scramble.is_empty(),
            Secret::DoubleHash(hash) => Some(hash),
            Secret::Stretched { .. } => self.cache.get(),
        };
        // With nothing cached the work is done all the same, so that timing tells nothing.
        let unknown = [0; 32];
        let expected = double_hash.map_or(&unknown[..], Vec::as_slice);
        let mask = self.plugin.mask(expected, nonce);
        let hash: Vec<u8> = scramble.iter().zip(&mask).map(|(byte, mask)| byte ^ mask).collect();
        let matches = bool::from(self.plugin.hash(&hash).ct_eq(expected));
        matches && scramble.len() == mask.len() && double_hash.is_some()
    }

    /// Takes milliseconds. After a success, scrambles are enough.
    pub fn accepts_password(&self, password: &[u8]) -> bool {
        let double_hash = self.plugin.hash_twice(password);
        match &self.secret {
            Secret::Empty => password.is_empty(),
            Secret::DoubleHash(hash) => double_hash.ct_eq(hash).into(),
            Secret::Stretched { salt, rounds, hash } => {
                let right =
                    pbkdf2::verify(PBKDF2_HMAC_SHA256, *rounds, salt, &double_hash, hash).is_ok();
                if right {
                    self.cache.get_or_init(|| double_hash);
                }
                right
            }
        }
    }
}

impl std::fmt::Debug for Credential {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Credential").field("plugin", &self.plugin).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NONCE: &[u8] = b"01234567890123456789";

    fn scramble(plugin: Plugin, password: &[u8]) -> Vec<u8> {
        let mask = plugin.mask(&plugin.hash_twice(password), NONCE);
        plugin.hash(password).iter().zip(mask).map(|(byte, mask)| byte ^ mask).collect()
    }

    #[test]
    fn only_the_right_password_passes() {
        for plugin in [Plugin::CachingSha2, Plugin::Native] {
            let credential = Credential::new(plugin, b"secret");
            let right = scramble(plugin, b"secret");
            assert!(credential.accepts_scramble(NONCE, &right));
            assert!(!credential.accepts_scramble(b"another nonce", &right));
            assert!(!credential.accepts_scramble(NONCE, &[&right[..], b"x"].concat()));
            assert!(!credential.accepts_scramble(NONCE, &scramble(plugin, b"Secret")));
            assert!(!credential.accepts_scramble(NONCE, b""));
            assert!(credential.accepts_password(b"secret"));
            assert!(!credential.accepts_password(b"secret\0"));
            assert!(!credential.accepts_password(b""));
        }
    }

    #[test]
    fn a_stored_credential_needs_the_password_once() {
        let json = serde_json::to_string(&Credential::new(Plugin::CachingSha2, b"secret")).unwrap();
        let stored: Credential = serde_json::from_str(&json).unwrap();
        let right = scramble(Plugin::CachingSha2, b"secret");
        assert!(!stored.accepts_password(b"wrong"));
        assert!(!stored.accepts_scramble(NONCE, &right));
        assert!(stored.clone().accepts_password(b"secret"));
        assert!(stored.accepts_scramble(NONCE, &right));
    }

    #[test]
    fn empty_passwords_and_decoys() {
        let empty = Credential::new(Plugin::CachingSha2, b"");
        assert!(empty.accepts_scramble(NONCE, b"") && !empty.accepts_password(b"x"));
        let decoy = Credential::decoy();
        assert!(!decoy.is_empty() && !decoy.accepts_scramble(NONCE, b""));
        assert!(!decoy.accepts_password(b""));
    }
}
