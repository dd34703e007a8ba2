//! Bit operators, on unsigned 64-bit integers or on binary strings.

use rutile_plan::Expr;
use rutile_types::{Coercibility, Collation, DataType, Error, Kind, Result, code};

use crate::coerce::{to_int, to_string};
use crate::registry::{Call, Definition, define};
use crate::types::{self, is_bit_string};

pub(crate) const FUNCTIONS: &[Definition] = &[
    define("&", 2..=2, |call| Ok(bitwise(call, |a, b| a & b))),
    define("|", 2..=2, |call| Ok(bitwise(call, |a, b| a | b))),
    define("^", 2..=2, |call| Ok(bitwise(call, |a, b| a ^ b))),
    define("~", 1..=1, invert),
    define("<<", 2..=2, |call| Ok(shift(call, true))),
    define(">>", 2..=2, |call| Ok(shift(call, false))),
    define("bit_count", 1..=1, bit_count),
];

/// Hex and bit literals alone do not make an operation one on strings.
pub(crate) fn is_binary_string(ty: &DataType) -> bool {
    ty.kind.is_string() && ty.collation == Collation::BINARY && !is_bit_string(ty)
}

pub(crate) fn unequal_lengths() -> Error {
    Error::new(
        code::INVALID_BITWISE_OPERANDS_SIZE,
        "Binary operands of bitwise operators must be of equal length",
    )
}

fn binary(length: u32) -> DataType {
    types::string(length.into(), Collation::BINARY, Coercibility::Column)
}

fn bitwise(call: Call, apply: fn(i64, i64) -> i64) -> Expr {
    let both = [call.ty(0), call.ty(1)];
    let is_bytes =
        |ty: &&DataType| is_binary_string(ty) || is_bit_string(ty) || ty.kind == Kind::Null;
    if !(both.iter().all(is_bytes) && both.into_iter().any(is_binary_string)) {
        let kernel = call.coerce_all(to_int).returning(types::bigint(true)).total();
        return kernel.int(move |row| Ok(Some(apply(row.int(0), row.int(1)))));
    }
    let ty = binary(both[0].length.max(both[1].length));
    call.coerce_all(|argument| to_string(argument, Collation::BINARY)).returning(ty).total().bytes(
        move |row, out| {
            let (a, b) = (row.bytes(0), row.bytes(1));
            if a.len() != b.len() {
                return Err(unequal_lengths());
            }
            out.extend(a.iter().zip(b).map(|(&a, &b)| apply(a.into(), b.into()) as u8));
            Ok(Some(()))
        },
    )
}

fn invert(call: Call) -> Result<Expr> {
    if !is_binary_string(call.ty(0)) {
        return Ok(call
            .coerce_all(to_int)
            .returning(types::bigint(true))
            .total()
            .int(|row| Ok(Some(!row.int(0)))));
    }
    let ty = binary(call.ty(0).length);
    Ok(call.returning(ty).total().bytes(|row, out| {
        out.extend(row.bytes(0).iter().map(|byte| !byte));
        Ok(Some(()))
    }))
}

fn shift(call: Call, left: bool) -> Expr {
    if !is_binary_string(call.ty(0)) {
        return call.coerce_all(to_int).returning(types::bigint(true)).total().int(move |row| {
            let (bits, count) =
                (row.int(0).cast_unsigned(), u32::try_from(row.int(1)).unwrap_or(u32::MAX));
            Ok(Some(
                if left { bits.unbounded_shl(count) } else { bits.unbounded_shr(count) }
                    .cast_signed(),
            ))
        });
    }
    let ty = binary(call.ty(0).length);
    call.coerce(1, to_int).returning(ty).total().bytes(move |row, out| {
        let bytes = row.bytes(0);
        let len = bytes.len() as i64;
        let count = row.wide(1, true).min((8 * len).into()) as i64;
        let byte = |index: i64| {
            usize::try_from(index).ok().and_then(|index| bytes.get(index)).map_or(0, |&byte| byte)
        };
        out.extend((0..len).map(|index| {
            let first_bit = 8 * index + if left { count } else { -count };
            let (index, offset) = (first_bit.div_euclid(8), first_bit.rem_euclid(8));
            (u16::from_be_bytes([byte(index), byte(index + 1)]) >> (8 - offset)) as u8
        }));
        Ok(Some(()))
    })
}

fn bit_count(call: Call) -> Result<Expr> {
    if is_binary_string(call.ty(0)) {
        let kernel = call.returning(types::bigint(false)).total();
        return Ok(kernel.int(|row| {
            Ok(Some(row.bytes(0).iter().map(|byte| i64::from(byte.count_ones())).sum()))
        }));
    }
    let kernel = call.coerce_all(to_int).returning(types::bigint(false)).total();
    Ok(kernel.int(|row| Ok(Some(row.int(0).count_ones().into()))))
}
