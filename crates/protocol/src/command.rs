//! What a client may ask once it has logged in. The first byte of a packet names the command.

use rutile_types::{Error, Result, code};

use crate::wire::Reader;
use crate::{Capabilities, Login};

#[derive(Debug, PartialEq)]
pub enum Command<'a> {
    Quit,
    UseDatabase(&'a [u8]),
    Query(&'a [u8]),
    ListFields {
        table: &'a [u8],
        pattern: &'a [u8],
    },
    Statistics,
    Ping,
    ChangeUser(Box<Login>),
    Prepare(&'a [u8]),
    /// `arguments` is for [`crate::Parameters::bind`].
    Execute {
        statement: u32,
        arguments: &'a [u8],
    },
    /// Gets no answer.
    LongData {
        statement: u32,
        parameter: u16,
        data: &'a [u8],
    },
    /// Gets no answer.
    CloseStatement(u32),
    ResetStatement(u32),
    AllowMultiStatements(bool),
    Fetch(u32),
    ResetConnection,
}

impl<'a> Command<'a> {
    #[inline]
    pub fn parse(payload: &'a [u8], capabilities: Capabilities) -> Result<Self> {
        let unknown = || Error::new(code::UNKNOWN_COMMAND, "Unknown command");
        let (command, rest) = payload.split_first().ok_or_else(unknown)?;
        let mut reader = Reader(rest);
        Ok(match command {
            0x01 => Self::Quit,
            0x02 => Self::UseDatabase(rest),
            0x03 => Self::Query(rest),
            0x04 => Self::ListFields { table: reader.terminated(), pattern: reader.terminated() },
            0x09 => Self::Statistics,
            0x0e => Self::Ping,
            0x11 => Self::ChangeUser(Login::read_change_user(&mut reader, capabilities)?.into()),
            0x16 => Self::Prepare(rest),
            0x17 => {
                let statement = reader.u32()?;
                // A server may answer a request for a cursor with the whole result.
                let (_cursor_flags, _iterations) = (reader.u8()?, reader.u32()?);
                Self::Execute { statement, arguments: reader.0 }
            }
            0x18 => Self::LongData {
                statement: reader.u32()?,
                parameter: reader.u16()?,
                data: reader.0,
            },
            0x19 => Self::CloseStatement(reader.u32()?),
            0x1a => Self::ResetStatement(reader.u32()?),
            0x1b => match reader.u16()? {
                option @ (0 | 1) => Self::AllowMultiStatements(option == 0),
                _ => return Err(unknown()),
            },
            0x1c => Self::Fetch(reader.u32()?),
            0x1f => Self::ResetConnection,
            _ => return Err(unknown()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_parsed_and_cut_ones_refused() {
        let parse = |payload| Command::parse(payload, Capabilities::all());
        let execute = b"\x17\x07\0\0\0\x01\x01\0\0\0rest";
        assert_eq!(parse(execute), Ok(Command::Execute { statement: 7, arguments: b"rest" }));
        for length in 1..10 {
            assert!(parse(&execute[..length]).unwrap_err().is(code::MALFORMED_PACKET));
        }
        assert_eq!(parse(b"\x04t\0%"), Ok(Command::ListFields { table: b"t", pattern: b"%" }));
        assert_eq!(parse(b"\x1b\x01\0"), Ok(Command::AllowMultiStatements(false)));
        for payload in [&b""[..], b"\x77", b"\x1b\x05\0"] {
            assert!(parse(payload).unwrap_err().is(code::UNKNOWN_COMMAND));
        }
    }
}
