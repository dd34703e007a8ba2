//! IP addresses, as text and as numbers or bytes.

use std::net::{Ipv4Addr, Ipv6Addr};

use rutile_plan::Expr;
use rutile_types::{Coercibility, Collation, DataType, Error, Level, Result, code, convert};

use crate::coerce::{to_int, to_string};
use crate::collations::claim;
use crate::kernel::Row;
use crate::registry::{Call, Definition, define};
use crate::types;

pub(crate) const FUNCTIONS: &[Definition] = &[
    define("inet6_aton", 1..=1, inet6_aton),
    define("inet6_ntoa", 1..=1, inet6_ntoa),
    define("inet_aton", 1..=1, inet_aton),
    define("inet_ntoa", 1..=1, inet_ntoa),
    define("is_ipv4", 1..=1, |call| test(call, |text| parse_v4(text).is_some())),
    define("is_ipv4_compat", 1..=1, |call| test(call, |bytes| is_v6_with(bytes, is_compatible))),
    define("is_ipv4_mapped", 1..=1, |call| test(call, |bytes| is_v6_with(bytes, is_mapped))),
    define("is_ipv6", 1..=1, |call| test(call, |text| parse_v6(text).is_some())),
];

fn as_string(call: Call) -> Call {
    let (collation, _) = claim(call.ty(0), &call.settings);
    call.coerce_all(|argument| to_string(argument, collation))
}

fn text_type(call: &Call, chars: u64) -> DataType {
    types::string(chars, call.settings.collation, Coercibility::Literal)
}

/// Warns if there is no result.
fn checked<T>(
    result: Option<T>,
    row: &mut Row<'_>,
    from: &DataType,
    function: &str,
) -> Result<Option<T>> {
    if result.is_none() {
        let sort = if from.kind.is_string() { "string" } else { "integer" };
        let value = convert::quote(row.value(0), from);
        let message = format!("Incorrect {sort} value: '{value}' for function {function}");
        row.context.report(Level::Warning, Error::new(code::WRONG_VALUE_FOR_TYPE, message));
    }
    Ok(result)
}

fn test(call: Call, holds: fn(&[u8]) -> bool) -> Result<Expr> {
    let kernel = as_string(call).returning(DataType::boolean()).total();
    Ok(kernel.int(move |row| Ok(Some(holds(row.bytes(0)).into()))))
}

/// The numbers between dots. Unlike the standard library, MySQL allows leading zeros.
fn octets(text: &[u8], allows: fn(&[u8]) -> bool) -> Option<Vec<u8>> {
    let add = |sum: u8, digit: &u8| {
        sum.checked_mul(10)?.checked_add(char::from(*digit).to_digit(10)? as u8)
    };
    let parts = text.splitn(4, |&byte| byte == b'.');
    parts.map(|part| part.iter().try_fold(0, add).filter(|_| allows(part))).collect()
}

fn parse_v4(text: &[u8]) -> Option<[u8; 4]> {
    octets(text, |digits| (1..=3).contains(&digits.len()))?.try_into().ok()
}

fn parse_v6(text: &[u8]) -> Option<Ipv6Addr> {
    let (groups, last) = str::from_utf8(text).ok()?.rsplit_once(':')?;
    match parse_v4(last.as_bytes()) {
        Some(v4) => format!("{groups}:{}", Ipv4Addr::from(v4)).parse().ok(),
        None => str::from_utf8(text).ok()?.parse().ok(),
    }
}

fn is_v6_with(bytes: &[u8], holds: fn(Ipv6Addr) -> bool) -> bool {
    <[u8; 16]>::try_from(bytes).is_ok_and(|bytes| holds(bytes.into()))
}

fn is_compatible(address: Ipv6Addr) -> bool {
    (2..1 << 32).contains(&address.to_bits())
}

fn is_mapped(address: Ipv6Addr) -> bool {
    address.to_ipv4_mapped().is_some()
}

/// In a short address the last number is the last byte: `1.2` is `1.0.0.2`.
fn inet_aton(call: Call) -> Result<Expr> {
    let call = as_string(call);
    let from = call.ty(0).clone();
    Ok(call.returning(types::bigint(true)).int(move |row| {
        let text = Some(row.bytes(0)).filter(|text| text.last().is_some_and(u8::is_ascii_digit));
        let number = text.and_then(|text| octets(text, |_| true)).and_then(|octets| {
            let (last, first) = octets.split_last()?;
            let mut address = [0, 0, 0, *last];
            address[..first.len()].copy_from_slice(first);
            Some(u32::from_be_bytes(address).into())
        });
        checked(number, row, &from, "inet_aton")
    }))
}

fn inet_ntoa(call: Call) -> Result<Expr> {
    let call = call.coerce_all(to_int);
    let (from, ty) = (call.ty(0).clone(), text_type(&call, 31));
    Ok(call.returning(ty).bytes(move |row, out| {
        let address = u32::try_from(row.int(0)).ok().map(Ipv4Addr::from);
        checked(
            address.map(|address| out.extend(address.to_string().bytes())),
            row,
            &from,
            "inet_ntoa",
        )
    }))
}

fn inet6_aton(call: Call) -> Result<Expr> {
    let call = as_string(call);
    let from = call.ty(0).clone();
    let ty = types::string(16, Collation::BINARY, Coercibility::Literal);
    Ok(call.returning(ty).bytes(move |row, out| {
        let written = match parse_v4(row.bytes(0)) {
            Some(v4) => Some(v4.to_vec()),
            None => parse_v6(row.bytes(0)).map(|v6| v6.octets().to_vec()),
        };
        checked(written.map(|bytes| out.extend(bytes)), row, &from, "inet6_aton")
    }))
}

fn inet6_ntoa(call: Call) -> Result<Expr> {
    let call = as_string(call);
    let (from, ty) = (call.ty(0).clone(), text_type(&call, 39));
    Ok(call.returning(ty).bytes(move |row, out| {
        let bytes = row.bytes(0);
        let text = match (<[u8; 4]>::try_from(bytes), <[u8; 16]>::try_from(bytes)) {
            _ if from.collation != Collation::BINARY => None,
            (Ok(v4), _) => Some(Ipv4Addr::from(v4).to_string()),
            (_, Ok(v6)) => Some(v6_text(v6.into())),
            _ => None,
        };
        checked(text.map(|text| out.extend(text.bytes())), row, &from, "inet6_ntoa")
    }))
}

/// Unlike the standard library, MySQL shortens a lone zero, and shows IPv4 after 96 zero bits.
fn v6_text(address: Ipv6Addr) -> String {
    if (1 << 16..1 << 32).contains(&address.to_bits()) {
        return format!("::{}", Ipv4Addr::from(address.to_bits() as u32));
    }
    let text = address.to_string();
    if text.contains("::") {
        return text;
    }
    let groups: Vec<&str> = text.split(':').collect();
    match groups.iter().position(|&group| group == "0") {
        Some(zero) => format!("{}::{}", groups[..zero].join(":"), groups[zero + 1..].join(":")),
        None => text,
    }
}
