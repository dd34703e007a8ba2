//! Functions that write bytes or numbers in some notation, or read them back.

use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::{Engine, alphabet};
use rutile_plan::Expr;
use rutile_types::{Charset, Collation, Error, Repr, Result, Value, code, convert};

use super::{Text, first_as_bytes, fits_packet};
use crate::coerce::{cast_to, to_int};
use crate::kernel::Row;
use crate::literal_int;
use crate::registry::{Call, Definition, MANY, builtin, define};

pub(crate) const FUNCTIONS: &[Definition] = &[
    define("bin", 1..=1, |call| in_base(call, 2)),
    define("char", 1..=MANY, char),
    define("from_base64", 1..=1, from_base64),
    define("hex", 1..=1, hex),
    define("oct", 1..=1, |call| in_base(call, 8)),
    define("quote", 1..=1, quote),
    define("to_base64", 1..=1, to_base64),
    define("unhex", 1..=1, unhex),
];

pub(super) const LOWER_HEX: &[u8; 16] = b"0123456789abcdef";
const UPPER_HEX: &[u8; 16] = b"0123456789ABCDEF";

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::RequireCanonical),
);
const BASE64_LINE_CHARS: usize = 76;

fn in_base(mut call: Call, base: i64) -> Result<Expr> {
    call.arguments.extend([literal_int(10), literal_int(base)]);
    builtin("conv", call.arguments, &call.settings)
}

pub(super) fn write_hex(bytes: &[u8], digits: &[u8; 16], out: &mut Vec<u8>) {
    out.extend(
        bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]).map(|n| digits[usize::from(n)]),
    );
}

fn hex(mut call: Call) -> Result<Expr> {
    let text = Text::of_connection(&call);
    if call.ty(0).repr() != Repr::Bytes && !call.ty(0).kind.is_temporal() {
        return Ok(call.coerce(0, to_int).returning(text.ty(16)).bytes(|row, out| {
            out.extend_from_slice(format!("{:X}", row.int(0)).as_bytes());
            Ok(Some(()))
        }));
    }
    let ty = text.ty(2 * first_as_bytes(&mut call));
    Ok(call.returning(ty).bytes(|row, out| {
        let fits = fits_packet(2 * row.bytes(0).len(), "hex", row.context)?;
        Ok(fits.then(|| write_hex(row.bytes(0), UPPER_HEX, out)))
    }))
}

fn unhex(mut call: Call) -> Result<Expr> {
    let ty = Text::BINARY.ty(first_as_bytes(&mut call).div_ceil(2));
    Ok(call.returning(ty).bytes(|row, out| {
        for pair in row.bytes(0).rchunks(2).rev() {
            let add = |sum: u32, &digit| Some(sum << 4 | char::from(digit).to_digit(16)?);
            match pair.iter().try_fold(0, add) {
                Some(byte) => out.push(byte as u8),
                None => return row.context.bad_data(incorrect_string(row, "unhex")).map(|()| None),
            }
        }
        Ok(Some(()))
    }))
}

pub(super) fn incorrect_string(row: &Row, function: &str) -> Error {
    let shown = convert::quote(row.value(0), &Text::BINARY.ty(0));
    let message = format!("Incorrect string value: '{shown}' for function {function}");
    Error::new(code::WRONG_VALUE_FOR_TYPE, message)
}

fn base64_length(bytes: usize) -> usize {
    let chars = bytes.div_ceil(3) * 4;
    chars + chars.saturating_sub(1) / BASE64_LINE_CHARS
}

fn to_base64(mut call: Call) -> Result<Expr> {
    let chars = base64_length(first_as_bytes(&mut call) as usize);
    let ty = Text::of_connection(&call).ty(chars as u64);
    Ok(call.returning(ty).bytes(|row, out| {
        Ok(fits_packet(base64_length(row.bytes(0).len()), "to_base64", row.context)?.then(|| {
            for line in BASE64.encode(row.bytes(0)).as_bytes().chunks(BASE64_LINE_CHARS) {
                out.extend_from_slice(line);
                out.push(b'\n');
            }
            out.pop();
        }))
    }))
}

fn from_base64(mut call: Call) -> Result<Expr> {
    let ty = Text::BINARY.ty(first_as_bytes(&mut call) * 3 / 4);
    Ok(call.returning(ty).bytes(|row, out| {
        let digits = row.bytes(0).iter().copied().filter(|byte| !byte.is_ascii_whitespace());
        Ok(BASE64.decode_vec(digits.collect::<Vec<_>>(), out).ok())
    }))
}

/// The name after `USING` arrives as a last argument, in upper case.
fn char(mut call: Call) -> Result<Expr> {
    let charset = match call.literal(call.arguments.len() - 1) {
        Some(Value::Bytes(name)) if call.arguments.len() > 1 => {
            str::from_utf8(name).ok().and_then(Charset::from_name)
        }
        _ => None,
    };
    call.arguments.truncate(call.arguments.len() - usize::from(charset.is_some()));
    let bytes = 4 * call.arguments.len() as u64;
    let kernel = call.coerce_all(to_int).returning(Text::BINARY.ty(bytes));
    let binary = kernel.takes_nulls().bytes(|row, out| {
        for at in (0..row.count()).filter(|&at| !row.value(at).is_null()) {
            let code = row.int(at) as u32;
            out.extend_from_slice(
                &code.to_be_bytes()[(code.leading_zeros() as usize / 8).min(3)..],
            );
        }
        Ok(Some(()))
    });
    let text = Text {
        collation: charset.map_or(Collation::BINARY, Charset::default_collation),
        ..Text::BINARY
    };
    Ok(cast_to(binary, text.ty(bytes)))
}

fn quote(mut call: Call) -> Result<Expr> {
    let mut text = Text::of_first(&mut call, &[])?;
    let is_binary = text.collation == Collation::BINARY;
    if is_binary {
        text.collation = call.settings.collation;
    }
    let ty = text.ty((2 * text.chars(&call, 0) + 2).max(4));
    Ok(call.returning(ty).takes_nulls().bytes(move |row, out| {
        if row.value(0).is_null() {
            out.extend_from_slice(b"NULL");
            return Ok(Some(()));
        }
        if is_binary && text.charset().valid_len(row.bytes(0)) < row.bytes(0).len() {
            let shown = convert::quote(row.value(0), &Text::BINARY.ty(0));
            let message =
                format!("Cannot convert string '{shown}' from binary to {}", text.charset().name());
            return Err(Error::new(code::CANNOT_CONVERT_STRING, message));
        }
        out.push(b'\'');
        for character in text.charset().chars(row.bytes(0)) {
            out.extend_from_slice(match character {
                b"\0" => br"\0",
                b"\x1a" => br"\Z",
                b"'" => br"\'",
                b"\\" => br"\\",
                other => other,
            });
        }
        out.push(b'\'');
        Ok(fits_packet(out.len(), "quote", row.context)?.then_some(()))
    }))
}
