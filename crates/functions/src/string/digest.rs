//! Cryptographic digests, and UUIDs.

use std::sync::LazyLock;

use md5::Md5;
use rutile_plan::{Expr, Volatility};
use rutile_types::{Collation, DataType, Level, Result};
use sha1::Sha1;
use sha2::{Digest, Sha224, Sha256, Sha384, Sha512};
use uuid::Uuid;

use super::encode::{LOWER_HEX, incorrect_string, write_hex};
use super::{Text, first_as_bytes, literal_count, to_count, wrong_parameters};
use crate::kernel::Row;
use crate::logic::condition;
use crate::registry::{Call, Definition, define};

pub(crate) const FUNCTIONS: &[Definition] = &[
    define("bin_to_uuid", 1..=2, bin_to_uuid),
    define("is_uuid", 1..=1, is_uuid),
    define("md5", 1..=1, digest::<Md5>),
    define("sha", 1..=1, digest::<Sha1>),
    define("sha1", 1..=1, digest::<Sha1>),
    define("sha2", 2..=2, sha2),
    define("uuid", 0..=0, uuid),
    define("uuid_to_bin", 1..=2, uuid_to_bin),
];

const UUID_CHARS: usize = uuid::fmt::Hyphenated::LENGTH;

/// Random, with the multicast bit that tells it from any network card's address.
static NODE: LazyLock<[u8; 6]> =
    LazyLock::new(|| std::array::from_fn(|at| fastrand::u8(..) | u8::from(at == 0)));

fn write_digest<D: Digest>(bytes: &[u8], out: &mut Vec<u8>) {
    write_hex(&D::digest(bytes), LOWER_HEX, out);
}

fn digest<D: Digest>(mut call: Call) -> Result<Expr> {
    first_as_bytes(&mut call);
    let ty = Text::of_connection(&call).ty(2 * <D as Digest>::output_size() as u64);
    Ok(call.returning(ty).bytes(|row, out| {
        write_digest::<D>(row.bytes(0), out);
        Ok(Some(()))
    }))
}

fn sha2(mut call: Call) -> Result<Expr> {
    first_as_bytes(&mut call);
    let call = call.coerce(1, to_count);
    let chars = match literal_count(&call, 1) {
        Some(bits @ (224 | 384 | 512)) => bits.unsigned_abs() / 4,
        Some(_) => 64,
        None => 128,
    };
    let ty = Text::of_connection(&call).ty(chars);
    Ok(call.returning(ty).bytes(|row, out| {
        let write = match row.int(1) {
            224 => write_digest::<Sha224>,
            0 | 256 => write_digest::<Sha256>,
            384 => write_digest::<Sha384>,
            512 => write_digest::<Sha512>,
            _ => {
                row.context.report(Level::Warning, wrong_parameters("sha2"));
                return Ok(None);
            }
        };
        write(row.bytes(0), out);
        Ok(Some(()))
    }))
}

fn write_uuid(uuid: Uuid, out: &mut Vec<u8>) -> Result<Option<()>> {
    out.extend_from_slice(uuid.hyphenated().encode_lower(&mut [0; UUID_CHARS]).as_bytes());
    Ok(Some(()))
}

fn uuid(call: Call) -> Result<Expr> {
    let ty = Text { collation: Collation::SYSTEM, ..Text::BINARY }.ty(UUID_CHARS as u64);
    let kernel = call.returning(ty).volatility(Volatility::Volatile);
    Ok(kernel.bytes(|_, out| write_uuid(Uuid::now_v1(&NODE), out)))
}

/// With hyphens, also in braces, or without.
fn parse_uuid(text: &[u8]) -> Option<Uuid> {
    Uuid::try_parse_ascii(text).ok().filter(|_| !text.starts_with(b"urn:"))
}

fn is_uuid(mut call: Call) -> Result<Expr> {
    first_as_bytes(&mut call);
    let kernel = call.returning(DataType::boolean());
    Ok(kernel.int(|row| Ok(Some(parse_uuid(row.bytes(0)).is_some().into()))))
}

/// Whether the high part of the time goes first, so that later UUIDs sort later.
fn swaps_time(row: &Row) -> bool {
    row.count() > 1 && row.int(1) != 0
}

fn uuid_to_bin(mut call: Call) -> Result<Expr> {
    first_as_bytes(&mut call);
    Ok(call.coerce(1, condition).returning(Text::BINARY.ty(16)).takes_nulls().bytes(|row, out| {
        if row.value(0).is_null() {
            return Ok(None);
        }
        let uuid = parse_uuid(row.bytes(0)).ok_or_else(|| incorrect_string(row, "uuid_to_bin"))?;
        out.extend_from_slice(uuid.as_bytes());
        if swaps_time(row) {
            out[4..8].rotate_left(2);
            out[..8].rotate_left(4);
        }
        Ok(Some(()))
    }))
}

fn bin_to_uuid(mut call: Call) -> Result<Expr> {
    first_as_bytes(&mut call);
    let ty = Text::of_connection(&call).ty(UUID_CHARS as u64);
    Ok(call.coerce(1, condition).returning(ty).takes_nulls().bytes(|row, out| {
        if row.value(0).is_null() {
            return Ok(None);
        }
        let mut bytes: [u8; 16] =
            row.bytes(0).try_into().map_err(|_| incorrect_string(row, "bin_to_uuid"))?;
        if swaps_time(row) {
            bytes[..8].rotate_right(4);
            bytes[4..8].rotate_right(2);
        }
        write_uuid(Uuid::from_bytes(bytes), out)
    }))
}
