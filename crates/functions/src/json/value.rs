//! `JSON_VALUE`: one part of a document as a value of a SQL type.

use rutile_plan::Expr;
use rutile_types::convert::{self, Place};
use rutile_types::json::{self, Json, Node};
use rutile_types::{
    Coercibility, Collation, Context, DataType, Error, Kind, Level, Repr, Result, Strictness,
    Value, ValueRef, code,
};

use super::{json_type, text_collation, text_type, to_document};
use crate::kernel::Row;
use crate::registry::{Call, Definition, define, wrong_count};
use crate::types;

/// The long form is `(document, path, CAST(NULL AS type), ON EMPTY, default, ON ERROR, default)`.
pub(crate) const FUNCTIONS: &[Definition] = &[define("json_value", 2..=7, value)];

const DEFAULT_CHARS: u64 = 512;

fn value(mut call: Call) -> Result<Expr> {
    let ty = match call.arguments.len() {
        2 | 7 => returned_type(call.arguments.get(2).map(|model| &model.ty)),
        _ => return Err(wrong_count(call.name)),
    };
    let path = call.path(1);
    let types: Vec<_> = call.arguments.iter().map(|argument| argument.ty.clone()).collect();
    // Text that is no document is for `ON ERROR` to deal with, so it is parsed here.
    let is_text = types[0].kind.is_string();
    let call = if is_text { call } else { call.coerce(0, |e| to_document(e, 0, "json_value")) };
    Ok(call.returning(ty.clone()).takes_nulls().pushing(move |row, out| {
        let respond = |row: &mut Row<'_>, at: usize, error: Error| match row.count() > at {
            true if row.bytes(at) == b"ERROR" => Err(error),
            true => fit(row.value(at + 1), &types[at + 1], &ty, "json_value", row.context),
            false => Ok(Value::Null),
        };
        let mut parsed = Vec::new();
        let document = if is_text && !row.value(0).is_null() {
            let text = convert::json_characters(row.bytes(0), types[0].collation)?;
            if let Err(error) = json::parse(&text, &mut parsed) {
                let error = error.in_argument(1, "json_value");
                out.push(respond(row, 5, error.clone())?.as_ref());
                row.context.report(Level::Warning, error);
                return Ok(());
            }
            Json::new(&parsed)
        } else {
            row.json(0)
        };
        let parts = path.read(row)?.filter(|_| !row.value(0).is_null()).map(|p| p.select(document));
        let value = match parts.as_deref() {
            None => Value::Null,
            Some([]) => {
                let message = "No value was found by 'json_value' on the specified path.";
                respond(row, 3, Error::new(code::MISSING_JSON_VALUE, message))?
            }
            Some(&[part]) => to_sql(part, &ty, "json_value", row.context)
                .or_else(|_| respond(row, 5, out_of_range(&ty)))?,
            Some(_) => {
                let message =
                    "More than one value was found by 'json_value' on the specified path.";
                respond(row, 5, Error::new(code::MULTIPLE_JSON_VALUES, message))?
            }
        };
        out.push(value.as_ref());
        Ok(())
    }))
}

fn returned_type(model: Option<&DataType>) -> DataType {
    let collation = Collation::from_name("utf8mb4_0900_bin").unwrap_or_else(text_collation);
    match model {
        Some(ty) if ty.kind.is_string() => {
            // `CHAR` without a length has that of NULL.
            let chars = if ty.length == 0 { u32::MAX } else { ty.length };
            let collation =
                if ty.collation == Collation::DEFAULT { collation } else { ty.collation };
            types::string(chars.into(), collation, Coercibility::Literal)
        }
        Some(ty) if ty.kind != Kind::Null => ty.clone().with_nullable(true),
        _ => types::string(DEFAULT_CHARS, collation, Coercibility::Literal),
    }
}

fn out_of_range(ty: &DataType) -> Error {
    let name = match ty.repr() {
        Repr::Int if ty.kind.is_temporal() => "DATETIME",
        Repr::Int if ty.unsigned => "UNSIGNED",
        Repr::Int => "SIGNED",
        Repr::Double => "DOUBLE",
        Repr::Decimal => "DECIMAL",
        Repr::Bytes => "STRING",
    };
    Error::new(code::DATA_OUT_OF_RANGE, format!("{name} value is out of range in 'json_value'"))
}

/// A part as a value of `ty`, or an error if it does not fit. JSON's null is NULL.
pub(super) fn to_sql(
    part: Json<'_>,
    ty: &DataType,
    column: &str,
    context: &mut Context,
) -> Result<Value> {
    match part.node() {
        Node::Null => Ok(Value::Null),
        _ if ty.kind.is_string() => {
            let mut text = Vec::new();
            part.write_unquoted(&mut text);
            fit(ValueRef::Bytes(&text), &text_type(0), ty, column, context)
        }
        _ => fit(ValueRef::Bytes(part.bytes()), &json_type(), ty, column, context),
    }
}

/// Converts as a strict write does, whatever the statement is.
pub(super) fn fit(
    value: ValueRef<'_>,
    from: &DataType,
    to: &DataType,
    column: &str,
    context: &mut Context,
) -> Result<Value> {
    let (kept, counted) = (context.warnings.len(), context.warning_count);
    let strictness = std::mem::replace(&mut context.strictness, Strictness::Fail);
    let stored = convert::store(value.to_value(), from, to, Place { column, row: 1 }, context);
    (context.strictness, context.warning_count) = (strictness, counted);
    context.warnings.truncate(kept);
    stored
}
