//! `GET_LOCK` and its family.

use std::time::Duration;

use rutile_plan::{Expr, Volatility};
use rutile_types::{Collation, Error, NamedLocks, Result, ValueRef, code};

use crate::coerce::{replace, to_int, to_string};
use crate::kernel::Kernel;
use crate::registry::Call;
use crate::types;

const MAX_NAME_CHARS: usize = 64;

/// A negative timeout never runs out.
pub(crate) fn get_lock(mut call: Call) -> Result<Expr> {
    replace(&mut call.arguments[1], to_int);
    Ok(naming_a_lock(call, false).int(|row| {
        let seconds = if let ValueRef::Int(seconds) = row.value(1) { seconds } else { 0 };
        let (name, timeout) =
            (lock_name(row.value(0))?, Duration::from_secs(seconds.cast_unsigned()));
        Ok(Some(row.context.named_locks.acquire(&name, timeout, row.context)?.into()))
    }))
}

pub(crate) fn on_named_lock(
    call: Call,
    unsigned: bool,
    act: fn(&NamedLocks, &str) -> Option<i64>,
) -> Result<Expr> {
    Ok(naming_a_lock(call, unsigned)
        .int(move |row| Ok(act(&row.context.named_locks, &lock_name(row.value(0))?))))
}

pub(crate) fn release_all_locks(call: Call) -> Result<Expr> {
    let kernel = call.returning(types::bigint(true).with_nullable(false)).total();
    Ok(kernel
        .volatility(Volatility::Effectful)
        .int(|row| Ok(Some(row.context.named_locks.release_all().cast_signed()))))
}

fn naming_a_lock(mut call: Call, unsigned: bool) -> Kernel {
    replace(&mut call.arguments[0], |name| to_string(name, Collation::DEFAULT));
    let kernel = call.returning(types::bigint(unsigned).with_nullable(true));
    kernel.takes_nulls().volatility(Volatility::Effectful)
}

/// Names are compared without case.
fn lock_name(value: ValueRef<'_>) -> Result<String> {
    let bytes = if let ValueRef::Bytes(bytes) = value { Some(bytes) } else { None };
    match bytes.map(str::from_utf8) {
        Some(Ok(name)) if name.chars().count() > MAX_NAME_CHARS => Err(Error::new(
            code::USER_LOCK_OVERLONG_NAME,
            format!("User-level lock name '{name:.192}' should not exceed 64 characters."),
        )),
        Some(Ok(name)) if !name.is_empty() => Ok(name.to_lowercase()),
        _ => Err(Error::new(
            code::USER_LOCK_WRONG_NAME,
            format!(
                "Incorrect user-level lock name '{:.192}'. The name is empty, NULL, or can not be \
                 expressed in the current character-set.",
                bytes.map_or("NULL".into(), String::from_utf8_lossy)
            ),
        )),
    }
}
