//! Functions that read or change the session, and those that describe their argument's type.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use rutile_plan::{Expr, Volatility};
use rutile_types::{
    Coercibility, Collation, DataType, Kind, Repr, Result, TypedValue, Value, ValueRef, convert,
};

use crate::coerce::{to_double, to_int, to_number, to_string};
use crate::collations::claim;
use crate::compare::is_constant;
use crate::kernel::Kernel;
use crate::literal_string;
use crate::named_locks::{get_lock, on_named_lock, release_all_locks};
use crate::registry::{Call, Definition, define, wrong_arguments};
use crate::types;

pub(crate) const FUNCTIONS: &[Definition] = &[
    define("charset", 1..=1, |call| Ok(name_literal(shown_collation(&call).charset().name()))),
    define("coercibility", 1..=1, coercibility),
    define("collation", 1..=1, |call| Ok(name_literal(shown_collation(&call).name()))),
    define("get_lock", 2..=2, get_lock),
    define("is_free_lock", 1..=1, |call| {
        on_named_lock(call, false, |locks, name| Some(locks.holder(name).is_none().into()))
    }),
    define("is_used_lock", 1..=1, |call| {
        on_named_lock(call, true, |locks, name| locks.holder(name).map(i64::from))
    }),
    define("last_insert_id", 0..=1, last_insert_id),
    define("rand", 0..=1, rand),
    define("release_all_locks", 0..=0, release_all_locks),
    define("release_lock", 1..=1, |call| {
        on_named_lock(call, false, |locks, name| locks.release(name).map(i64::from))
    }),
    define("sleep", 1..=1, sleep),
];

pub(crate) const READ_VARIABLE: &str = "@";

const INTERRUPT_POLL: Duration = Duration::from_millis(10);

/// `@name`, converted to `ty` if it has since been given another type.
pub fn user_variable(name: impl AsRef<str>, ty: DataType) -> Expr {
    let (name, to) = (name.as_ref().to_lowercase(), ty.with_nullable(true));
    let kernel = Kernel::new(READ_VARIABLE, vec![name_literal(&name)], to.clone());
    kernel.volatility(Volatility::Volatile).pushing(move |row, out| {
        match row.context.user_variables.get(&name).cloned() {
            Some(held) => {
                out.push(convert::cast(held.value.as_ref(), &held.ty, &to, row.context)?.as_ref())
            }
            None => out.push(ValueRef::Null),
        }
        Ok(())
    })
}

/// `@name := value`. A variable holds an integer, a decimal, a double or a string.
pub fn assign_user_variable(name: impl AsRef<str>, value: Expr) -> Expr {
    let name = name.as_ref().to_lowercase();
    let text = |collation| types::string(0xff_ffff, collation, Coercibility::Column);
    let (value, held) = match value.ty.kind {
        Kind::Null => (to_string(value, Collation::BINARY), text(Collation::BINARY)),
        Kind::Json => {
            let collation = Collation::DEFAULT.charset().bin_collation();
            (to_string(value, collation), text(collation))
        }
        kind if kind.is_temporal() => {
            (to_string(value, Collation::DEFAULT), text(Collation::DEFAULT))
        }
        kind if kind.is_string() => {
            let held = text(value.ty.collation);
            (value, held)
        }
        _ => {
            let held = match value.ty.repr() {
                Repr::Int => types::bigint(value.ty.unsigned),
                Repr::Decimal => types::decimal(types::MAX_PRECISION, value.ty.scale, false),
                _ => types::double(),
            };
            (to_number(value), held)
        }
    };
    let ty = DataType { unsigned: held.unsigned, ..value.ty.clone() };
    let kernel = Kernel::new(":=", vec![name_literal(&name), value], ty).takes_nulls();
    kernel.volatility(Volatility::Effectful).value(move |row| {
        let value = row.value(1);
        let mut ty = held.clone();
        // A quotient keeps its hidden digits, and shows them from now on.
        if let ValueRef::Decimal(decimal) = value {
            ty.scale = decimal.scale().min(types::MAX_SCALE);
        }
        row.context.user_variables.insert(name.clone(), TypedValue { value: value.to_value(), ty });
        Ok(value)
    })
}

fn name_literal(name: &str) -> Expr {
    let mut literal = literal_string(name.into(), Collation::SYSTEM);
    literal.ty.length = 64;
    literal
}

fn shown_collation(call: &Call) -> Collation {
    if call.ty(0).kind.is_string() { call.ty(0).collation } else { Collation::BINARY }
}

fn coercibility(call: Call) -> Result<Expr> {
    let (_, coercibility) = claim(call.ty(0), &call.settings);
    Ok(Expr::literal(Value::Int(coercibility as i64), types::integer(9, false)))
}

fn last_insert_id(call: Call) -> Result<Expr> {
    let sets = !call.arguments.is_empty();
    let kernel = call.coerce_all(to_int).returning(types::bigint(true)).total().takes_nulls();
    if !sets {
        return Ok(kernel
            .volatility(Volatility::Stable)
            .int(|row| Ok(Some(row.context.last_insert_id.cast_signed()))));
    }
    Ok(kernel.volatility(Volatility::Effectful).value(|row| {
        row.context.last_insert_id = row.int(0).cast_unsigned();
        row.context.last_insert_id_was_set = true;
        Ok(row.value(0))
    }))
}

fn sleep(call: Call) -> Result<Expr> {
    let kernel = call.coerce_all(to_double).returning(types::bigint(false).with_nullable(false));
    Ok(kernel.takes_nulls().volatility(Volatility::Effectful).int(|row| {
        let ValueRef::Double(seconds @ 0.0..) = row.value(0) else {
            return Err(wrong_arguments("sleep."));
        };
        let (start, duration) =
            (Instant::now(), Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        while let Some(left) = duration.checked_sub(start.elapsed()) {
            row.context.check_interrupt()?;
            std::thread::sleep(left.min(INTERRUPT_POLL));
        }
        Ok(Some(0))
    }))
}

/// A constant seed starts a sequence that runs through the statement. Any other seeds each row.
fn rand(call: Call) -> Result<Expr> {
    static SEQUENCES: AtomicU64 = AtomicU64::new(0);
    let seed_is_constant = call.arguments.first().map(is_constant);
    let kernel = call.coerce_all(to_int).returning(types::double()).total().takes_nulls();
    Ok(match seed_is_constant {
        None => kernel.volatility(Volatility::Volatile).double(|_| Ok(Some(fastrand::f64()))),
        Some(false) => kernel.double(|row| Ok(Some(next_random(&mut seeded(row.int(0)))))),
        Some(true) => {
            let sequence = SEQUENCES.fetch_add(1, Ordering::Relaxed);
            kernel.volatility(Volatility::Effectful).double(move |row| {
                let start = seeded(row.int(0));
                Ok(Some(next_random(row.context.random_sequences.entry(sequence).or_insert(start))))
            })
        }
    })
}

const RANDOM_MODULUS: u64 = 0x3fff_ffff;

fn seeded(seed: i64) -> [u64; 2] {
    let seed = seed as u32;
    [seed.wrapping_mul(0x1_0001).wrapping_add(55_555_555), seed.wrapping_mul(0x1000_0001)]
        .map(|state| u64::from(state) % RANDOM_MODULUS)
}

fn next_random([a, b]: &mut [u64; 2]) -> f64 {
    *a = (*a * 3 + *b) % RANDOM_MODULUS;
    *b = (*a + *b + 33) % RANDOM_MODULUS;
    *a as f64 / RANDOM_MODULUS as f64
}
