//! Small functions that belong to no family.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use rutile_plan::{Environment, Expr, ExprKind, Selection, Subplan, Volatility, evaluate};
use rutile_types::{
    Batch, Coercibility, Collation, Context, DataType, Error, Level, Repr, Result, ValueRef,
    Vector, code,
};

use crate::coerce::{to_double, to_int};
use crate::kernel::{Kernel, Row};
use crate::registry::{Call, Definition, define, wrong_arguments};
use crate::types;

pub(crate) const FUNCTIONS: &[Definition] = &[
    define("benchmark", 2..=2, benchmark),
    define("format_bytes", 1..=1, |call| with_unit(call, BYTE_UNITS, 4)),
    define("format_pico_time", 1..=1, |call| with_unit(call, TIME_UNITS, 3)),
    define("name_const", 2..=2, name_const),
    define("random_bytes", 1..=1, random_bytes),
    define("uuid_short", 0..=0, uuid_short),
];

const MAX_RANDOM_BYTES: i64 = 1024;

/// Each with how many of the one before it make it.
type Units = &'static [(&'static str, f64)];

const BYTE_UNITS: Units = &[
    ("bytes", 1.0),
    ("KiB", 1024.0),
    ("MiB", 1024.0),
    ("GiB", 1024.0),
    ("TiB", 1024.0),
    ("PiB", 1024.0),
    ("EiB", 1024.0),
];
const TIME_UNITS: Units = &[
    ("ps", 1.0),
    ("ns", 1e3),
    ("us", 1e3),
    ("ms", 1e3),
    ("s", 1e3),
    ("min", 60.0),
    ("h", 60.0),
    ("d", 24.0),
];

/// A number in the largest unit that it fills. In the first unit it is whole, and `width` wide.
fn with_unit(call: Call, units: Units, width: usize) -> Result<Expr> {
    let ty = types::string(11, Collation::SYSTEM, Coercibility::Literal);
    Ok(call.coerce_all(to_double).returning(ty).bytes(move |row, out| {
        let number = row.double(0);
        let sizes = units.iter().scan(1.0, |size, &(name, factor)| {
            *size *= factor;
            Some((name, *size))
        });
        let text = match sizes.skip(1).take_while(|(_, size)| number.abs() >= *size).last() {
            None => format!("{:width$} {}", number as i64, units[0].0),
            Some((name, size)) if (number / size).abs() < 1e5 => {
                format!("{:.2} {name}", number / size)
            }
            Some((name, size)) => {
                let text = format!("{:.2e}", number / size);
                let (digits, exponent) = text.split_once('e').unwrap_or_default();
                format!("{digits}e+{exponent:0>2} {name}")
            }
        };
        out.extend(text.bytes());
        Ok(Some(()))
    }))
}

/// The binder gives the column its name.
fn name_const(call: Call) -> Result<Expr> {
    let [name, value] = call.into_array()?;
    let is_literal = |expr: &Expr| matches!(expr.kind, ExprKind::Literal(_));
    let is_signed_literal = match &value.kind {
        ExprKind::Call(function, operands) => {
            function.0.name() == "neg" && operands.iter().all(is_literal)
        }
        _ => is_literal(&value),
    };
    if !is_literal(&name) || !is_signed_literal {
        return Err(wrong_arguments("NAME_CONST"));
    } else if name.ty.nullable {
        let message = "The 'NAME_CONST' syntax is reserved for purposes internal to the server";
        return Err(Error::new(code::RESERVED_SYNTAX, message));
    }
    Ok(value)
}

fn random_bytes(call: Call) -> Result<Expr> {
    let ty = types::string(MAX_RANDOM_BYTES as u64, Collation::BINARY, Coercibility::Literal);
    let kernel = call.coerce_all(to_int).returning(ty).volatility(Volatility::Volatile);
    Ok(kernel.bytes(|row, out| {
        let length @ 1..=MAX_RANDOM_BYTES = row.int(0) else {
            let message = "length value is out of range in 'random_bytes'";
            return Err(Error::new(code::DATA_OUT_OF_RANGE, message));
        };
        out.resize(length as usize, 0);
        getrandom::fill(out).map(Some).map_err(Error::internal)
    }))
}

/// MySQL's layout: the server's id, 1, then the second of the first call, then a count.
fn uuid_short(call: Call) -> Result<Expr> {
    static NEXT: LazyLock<AtomicU64> = LazyLock::new(|| {
        let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        AtomicU64::new(1 << 56 | seconds << 24)
    });
    let kernel = call.returning(types::bigint(true)).total().volatility(Volatility::Volatile);
    Ok(kernel.int(|_| Ok(Some(NEXT.fetch_add(1, Ordering::Relaxed).cast_signed()))))
}

/// Evaluates its expression again and again. The columns and subqueries in it are read once.
fn benchmark(call: Call) -> Result<Expr> {
    fn lift_inputs(expr: &mut Expr, inputs: &mut Vec<Expr>) {
        if let ExprKind::Column(_) | ExprKind::Parameter(_) | ExprKind::Subquery(_) = expr.kind {
            let parameter = Expr::new(ExprKind::Parameter(inputs.len()), expr.ty.clone());
            inputs.push(std::mem::replace(expr, parameter));
        }
        expr.operands_mut().into_iter().for_each(|operand| lift_inputs(operand, inputs));
    }
    let [count, mut repeated] = call.into_array()?;
    let mut inputs = vec![to_int(count)];
    let unsigned = inputs[0].ty.unsigned;
    lift_inputs(&mut repeated, &mut inputs);
    let kernel = Kernel::new("benchmark", inputs, DataType::boolean()).takes_nulls();
    Ok(kernel.volatility(Volatility::Effectful).int(move |row| {
        let count = row.wide(0, unsigned);
        if count < 0 {
            let message = format!("Incorrect count value: '{count}' for function benchmark");
            row.context.report(Level::Warning, Error::new(code::WRONG_VALUE_FOR_TYPE, message));
        }
        let one_row = Batch { columns: Vec::new(), rows: 1 };
        for _ in 0..count {
            row.context.check_interrupt()?;
            evaluate(&repeated, (&one_row).into(), row)?;
        }
        Ok((count >= 0 && !row.value(0).is_null()).then_some(0))
    }))
}

/// The arguments of a row, as the parameters of an expression without subqueries.
impl Environment for Row<'_> {
    fn context(&mut self) -> &mut Context {
        self.context
    }

    fn parameter(&self, index: usize) -> ValueRef<'_> {
        self.value(index)
    }

    fn outer(&self, _: usize) -> ValueRef<'_> {
        ValueRef::Null
    }

    fn subplan(&mut self, _: &Subplan, _: Repr, _: Selection<'_, '_>) -> Result<Vector> {
        Err(Error::internal("a subquery inside a function"))
    }
}
