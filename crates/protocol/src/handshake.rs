//! The packets of a login.
//!
//! ```text
//! server                          client
//! greeting, with a nonce     ─▶
//!                            ◀─   Hello::StartTls, and the TLS handshake (optional)
//!                            ◀─   Hello::Login, with a scramble
//! AuthSteps, as needed       ◀▶
//! OK or an error             ─▶
//! ```

use bitflags::bitflags;
use rutile_types::{Collation, Error, Result, code};

use crate::Responder;
use crate::wire::{Reader, put_terminated};

pub const NONCE_BYTES: usize = 20;
const PROTOCOL_VERSION: u8 = 10;

bitflags! {
    /// The optional parts of the protocol that this server speaks.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Capabilities: u32 {
        const LONG_PASSWORD = 1;
        const FOUND_ROWS = 1 << 1;
        const LONG_FLAG = 1 << 2;
        const CONNECT_WITH_DB = 1 << 3;
        const PROTOCOL_41 = 1 << 9;
        const INTERACTIVE = 1 << 10;
        const SSL = 1 << 11;
        const TRANSACTIONS = 1 << 13;
        const SECURE_CONNECTION = 1 << 15;
        const MULTI_STATEMENTS = 1 << 16;
        const MULTI_RESULTS = 1 << 17;
        const PS_MULTI_RESULTS = 1 << 18;
        const PLUGIN_AUTH = 1 << 19;
        const CONNECT_ATTRS = 1 << 20;
        const PLUGIN_AUTH_LENENC_DATA = 1 << 21;
        const DEPRECATE_EOF = 1 << 24;
    }
}

/// A client's answer to the greeting.
#[derive(Debug, PartialEq)]
pub enum Hello {
    StartTls,
    Login(Capabilities, Login),
}

/// Who a client claims to be, in the handshake or in `COM_CHANGE_USER`.
#[derive(Debug, PartialEq)]
pub struct Login {
    pub user: String,
    pub database: Option<String>,
    pub collation: Collation,
    /// The authentication plugin that made the scramble, if the client knows of plugins.
    pub plugin: Option<String>,
    pub scramble: Vec<u8>,
}

/// What the server may say between a [`Login`] and its verdict.
pub enum AuthStep<'a> {
    Switch { plugin: &'a str, nonce: &'a [u8] },
    ScrambleAccepted,
    SendPassword,
    PublicKey { pem: &'a str },
}

impl AuthStep<'_> {
    /// What a client without TLS may answer to `SendPassword`.
    pub const PUBLIC_KEY_REQUEST: &'static [u8] = &[2];
}

impl Hello {
    pub fn parse(payload: &[u8]) -> Result<Self> {
        Self::read(&mut Reader(payload)).map_err(|error| {
            if error.is(code::MALFORMED_PACKET) { Self::unacceptable() } else { error }
        })
    }

    pub fn unacceptable() -> Error {
        Error::new(code::HANDSHAKE_ERROR, "Bad handshake")
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let capabilities = Capabilities::from_bits_truncate(reader.u32()?);
        if !capabilities.contains(Capabilities::PROTOCOL_41) {
            return Err(Self::unacceptable());
        }
        let _max_packet_bytes = reader.u32()?;
        let collation_id = reader.u8()?;
        let _reserved = reader.bytes(23)?;
        if reader.0.is_empty() && capabilities.contains(Capabilities::SSL) {
            return Ok(Self::StartTls);
        }
        let user = reader.terminated();
        let scramble = if capabilities.contains(Capabilities::PLUGIN_AUTH_LENENC_DATA) {
            reader.counted()?
        } else {
            reader.short()?
        };
        let has_database = capabilities.contains(Capabilities::CONNECT_WITH_DB);
        let database = if has_database { reader.terminated() } else { &[] };
        let names = Names { user, database, collation_id: collation_id.into() };
        Ok(Self::Login(capabilities, Login::finish(names, scramble, reader, capabilities)?))
    }
}

struct Names<'a> {
    user: &'a [u8],
    database: &'a [u8],
    collation_id: u16,
}

impl Login {
    pub(crate) fn read_change_user(
        reader: &mut Reader<'_>,
        capabilities: Capabilities,
    ) -> Result<Self> {
        let user = reader.terminated();
        let scramble = reader.short()?;
        let database = reader.terminated();
        let collation_id = if reader.0.is_empty() { 0 } else { reader.u16()? };
        Self::finish(Names { user, database, collation_id }, scramble, reader, capabilities)
    }

    fn finish(
        names: Names<'_>,
        scramble: &[u8],
        reader: &mut Reader<'_>,
        capabilities: Capabilities,
    ) -> Result<Self> {
        let collation = match names.collation_id {
            0 => Collation::DEFAULT,
            id => Collation::from_id(id)
                .ok_or_else(|| Error::unsupported(format_args!("the collation with id {id}")))?,
        };
        let text = |bytes| collation.charset().to_text(bytes).into_owned();
        let knows_plugins = capabilities.contains(Capabilities::PLUGIN_AUTH);
        Ok(Self {
            user: text(names.user),
            database: (!names.database.is_empty()).then(|| text(names.database)),
            collation,
            plugin: knows_plugins.then(|| String::from_utf8_lossy(reader.terminated()).into()),
            scramble: scramble.to_vec(),
        })
    }
}

impl Responder {
    pub fn greeting(
        &mut self,
        version: &str,
        connection_id: u32,
        plugin: &str,
        nonce: &[u8; NONCE_BYTES],
    ) {
        let capabilities = Capabilities::all().bits().to_le_bytes();
        self.outbox.packet(|out| {
            out.push(PROTOCOL_VERSION);
            put_terminated(out, version.as_bytes());
            out.extend(connection_id.to_le_bytes());
            put_terminated(out, &nonce[..8]);
            out.extend(&capabilities[..2]);
            out.push(Collation::DEFAULT.id() as u8);
            out.extend(self.status.bits().to_le_bytes());
            out.extend(&capabilities[2..]);
            out.push(NONCE_BYTES as u8 + 1);
            out.extend([0; 10]);
            put_terminated(out, &nonce[8..]);
            put_terminated(out, plugin.as_bytes());
        });
    }

    pub fn auth_step(&mut self, step: AuthStep<'_>) {
        const MORE_DATA: u8 = 1;
        self.outbox.packet(|out| match step {
            AuthStep::Switch { plugin, nonce } => {
                out.push(0xfe);
                put_terminated(out, plugin.as_bytes());
                put_terminated(out, nonce);
            }
            AuthStep::ScrambleAccepted => out.extend([MORE_DATA, 3]),
            AuthStep::SendPassword => out.extend([MORE_DATA, 4]),
            AuthStep::PublicKey { pem } => {
                out.push(MORE_DATA);
                out.extend(pem.as_bytes());
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hello(collation_id: u8, rest: &[u8]) -> Vec<u8> {
        let capabilities = Capabilities::all().bits().to_le_bytes();
        [&capabilities[..], &[0; 4], &[collation_id], &[0; 23], rest].concat()
    }

    #[test]
    fn names_are_read_in_the_clients_character_set() {
        let login = Login {
            user: "rené".into(),
            database: Some("shop".into()),
            collation: Collation::from_id(8).unwrap(),
            plugin: Some("plugin".into()),
            scramble: b"a\0b".to_vec(),
        };
        let parsed = Hello::parse(&hello(8, b"ren\xe9\0\x03a\0bshop\0plugin\0\0"));
        assert_eq!(parsed, Ok(Hello::Login(Capabilities::all(), login)));
        assert_eq!(Hello::parse(&hello(8, b"")), Ok(Hello::StartTls));
    }

    #[test]
    fn bad_handshakes_are_refused() {
        for payload in [&b""[..], b"GET / HTTP/1.1", &hello(8, b"root\0\x20short"), &[0; 40]] {
            assert_eq!(Hello::parse(payload), Err(Hello::unacceptable()));
        }
        let big5 = hello(1, b"root\0\0");
        assert!(Hello::parse(&big5).unwrap_err().is(code::NOT_SUPPORTED_YET));
    }
}
