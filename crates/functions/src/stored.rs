//! Assignment to a column of a table that a query makes for itself.

use std::mem::replace;

use rutile_plan::Expr;
use rutile_types::convert::{Place, store};
use rutile_types::{DataType, Strictness};

use crate::kernel::Kernel;

/// In strict mode a value that does not fit is an error, even in a statement that only reads.
pub fn stored_in(value: Expr, column: String, ty: DataType) -> Expr {
    if value.ty.clone().with_nullable(ty.nullable) == ty {
        return value;
    }
    let from = value.ty.clone();
    Kernel::new("store", vec![value], ty.clone()).pushing(move |row, out| {
        let strictness =
            if row.context.sql_mode.is_strict() { Strictness::Fail } else { Strictness::Warn };
        let outer = replace(&mut row.context.strictness, strictness);
        let place = Place { column: &column, row: 1 };
        let stored = store(row.value(0).to_value(), &from, &ty, place, row.context);
        row.context.strictness = outer;
        stored.map(|value| out.push(value.as_ref()))
    })
}
