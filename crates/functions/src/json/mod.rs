//! JSON functions. They read documents in their binary form, and write new ones.
//!
//! An argument is of one of three sorts, and its typing rule converts it:
//!
//! ```text
//! JSON_SET('{"a": 1}', '$.b', '[2]')  =  {"a": 1, "b": "[2]"}
//!           document    path   value
//! ```
//!
//! A string is parsed if it is a *document*, and stays a string if it is a *value*. A *path* that
//! is a literal is parsed once. No result is larger than `max_allowed_packet`.

pub(crate) mod construct;
pub(crate) mod inspect;
pub(crate) mod modify;
mod path;
pub(crate) mod search;
pub(crate) mod table;
pub(crate) mod value;

use std::borrow::Cow;

use rutile_plan::{Expr, ExprKind};
use rutile_types::json::{self, Json, Node};
use rutile_types::{
    Charset, Coercibility, Collation, Context, DataType, Error, Kind, Level, Repr, Result, Value,
    code, convert,
};

use crate::coerce::{replace, to_double, to_string};
use crate::kernel::{Kernel, Row};
use crate::registry::Call;
use crate::string::fits_packet;
use crate::types;
use path::Path;

fn json_type() -> DataType {
    DataType::new(Kind::Json)
}

fn text_collation() -> Collation {
    Charset::Utf8mb4.bin_collation()
}

fn text_type(chars: u64) -> DataType {
    types::string(chars, text_collation(), Coercibility::Literal)
}

/// Any string in UTF-8 will do, whatever its collation.
fn to_utf8(expr: Expr) -> Expr {
    let is_utf8 = expr.ty.kind.is_string() && expr.ty.collation.charset() == Charset::Utf8mb4;
    if is_utf8 { expr } else { to_string(expr, text_collation()) }
}

/// Converts the argument at `at`, counted from 0, to the document that it is or spells.
fn to_document(expr: Expr, at: usize, function: &'static str) -> Expr {
    if expr.ty.kind == Kind::Json {
        return expr;
    }
    let (from, argument) = (expr.ty.clone(), at + 1);
    Kernel::new("json_document", vec![expr], json_type()).total().bytes(move |row, out| {
        if !from.kind.is_string() {
            let message = format!(
                "Invalid data type for JSON data in argument {argument} to function {function}; \
                 a JSON string or JSON type is required."
            );
            return Err(Error::new(code::INVALID_TYPE_FOR_JSON, message));
        }
        let text = convert::json_characters(row.bytes(0), from.collation)?;
        json::parse(&text, out).map(Some).map_err(|error| error.in_argument(argument, function))
    })
}

/// Converts to a JSON scalar, unless it is JSON already. NULL stays NULL.
pub(crate) fn to_json_value(expr: Expr) -> Expr {
    if expr.ty.kind == Kind::Json {
        return expr;
    }
    if is_boolean(&expr) {
        return Kernel::new("json_boolean", vec![expr], json_type()).total().bytes(|row, out| {
            Node::Bool(row.int(0) != 0).write(out);
            Ok(Some(()))
        });
    }
    let from = expr.ty.clone();
    Kernel::new("json_scalar", vec![expr], json_type()).total().bytes(move |row, out| {
        convert::write_json_scalar(row.value(0), &from, row.context, out);
        Ok(Some(()))
    })
}

/// Whether `expr` is a condition, which is `true` or `false` in JSON and not 1 or 0.
pub(crate) fn is_boolean(expr: &Expr) -> bool {
    const WIDE_CONDITIONS: [&str; 3] = ["json_contains", "json_contains_path", "json_valid"];
    match &expr.kind {
        ExprKind::Column(_) => false,
        ExprKind::Call(function, _) if WIDE_CONDITIONS.contains(&function.0.name()) => true,
        _ => expr.ty.clone().with_nullable(true) == DataType::boolean(),
    }
}

/// The name of a member: any string but a binary one, or the text of another value.
pub(crate) fn to_key(expr: Expr) -> Expr {
    if !expr.ty.kind.is_string() || expr.ty.collation != Collation::BINARY {
        return to_utf8(expr);
    }
    Kernel::new("json_key", vec![expr], text_type(0))
        .bytes(|row, _| convert::json_characters(row.bytes(0), Collation::BINARY).map(|_| None))
}

pub(crate) fn null_key() -> Error {
    Error::new(code::JSON_DOCUMENT_NULL_KEY, "JSON documents may not contain NULL member names.")
}

/// What a document is compared with where a condition is wanted.
pub(crate) fn zero() -> Expr {
    Expr::literal(Value::Bytes(Node::Int(0).to_bytes()), json_type().with_nullable(false))
}

/// A binary string that sorts as `ORDER BY` sorts the document.
pub(crate) fn order_by_key(document: Expr) -> Expr {
    let ty = DataType::new(Kind::LongText);
    Kernel::new("json_sort_key", vec![document], ty).total().bytes(|row, out| {
        let json = row.json(0);
        let is_known = |context: &Context| {
            context.warnings.len() < context.warning_count
                || context.warnings.iter().any(|warning| warning.error.is(code::NOT_SUPPORTED_YET))
        };
        if json.container().is_some() && !is_known(row.context) {
            let warning = Error::unsupported("sorting of non-scalar JSON values");
            row.context.report(Level::Warning, warning);
        }
        json.write_order_by_key(out);
        Ok(Some(()))
    })
}

/// `BETWEEN`, `CASE`, `GREATEST` and `LEAST` know nothing of JSON in MySQL. They compare a document
/// as a number if there are numbers beside it, and otherwise as its text.
pub(crate) fn without_json<'a>(operands: impl IntoIterator<Item = &'a mut Expr>) {
    let (documents, others): (Vec<_>, Vec<_>) =
        operands.into_iter().partition(|operand| operand.ty.kind == Kind::Json);
    let is_number =
        |ty: &DataType| ty.repr() != Repr::Bytes && ty.kind != Kind::Null && !ty.kind.is_temporal();
    let has_numbers = others.iter().any(|other| is_number(&other.ty));
    for document in documents {
        replace(document, if has_numbers { to_double } else { to_utf8 });
    }
}

/// An argument that is a path.
struct PathArgument {
    at: usize,
    literal: Option<Path>,
}

impl PathArgument {
    /// `None` for NULL.
    fn read(&self, row: &Row<'_>) -> Result<Option<Cow<'_, Path>>> {
        match &self.literal {
            Some(path) => Ok(Some(Cow::Borrowed(path))),
            None if row.value(self.at).is_null() => Ok(None),
            None => Path::parse(row.bytes(self.at)).map(|path| Some(Cow::Owned(path))),
        }
    }

    /// As [`read`](Self::read), where a path must name one place.
    fn read_single(&self, row: &Row<'_>) -> Result<Option<Cow<'_, Path>>> {
        match self.read(row)? {
            Some(path) if !path.is_single() => Err(Error::new(
                code::INVALID_JSON_PATH_WILDCARD,
                "In this situation, path expressions may not contain the * and ** tokens or an \
                 array range.",
            )),
            path => Ok(path),
        }
    }
}

impl Call {
    fn document(self, at: usize) -> Self {
        let name = self.name;
        self.coerce(at, |expr| to_document(expr, at, name))
    }

    /// Makes paths of every `step`th argument from `first` on.
    fn paths(&mut self, first: usize, step: usize) -> Vec<PathArgument> {
        (first..self.arguments.len()).step_by(step).map(|at| self.path(at)).collect()
    }

    fn path(&mut self, at: usize) -> PathArgument {
        replace(&mut self.arguments[at], to_utf8);
        let literal = match self.literal(at) {
            Some(Value::Bytes(text)) => Path::parse(text).ok(),
            _ => None,
        };
        PathArgument { at, literal }
    }
}

impl<'a> Row<'a> {
    /// NULL reads as JSON's null.
    fn json(&self, argument: usize) -> Json<'a> {
        Json::new(self.bytes(argument))
    }
}

fn copy(json: Json<'_>, out: &mut Vec<u8>) {
    out.extend_from_slice(json.bytes());
}

/// Writes an array, if it fits a packet.
fn write_array<'a>(
    elements: impl Iterator<Item = Json<'a>> + Clone,
    function: &str,
    context: &mut Context,
    out: &mut Vec<u8>,
) -> Result<Option<()>> {
    let bytes = elements.clone().map(|element| element.bytes().len()).sum();
    fits_packet(bytes, function, context)?.then(|| json::write_array(elements, out)).transpose()
}

/// An array's elements. Anything else is like an array of itself alone.
fn elements(json: Json<'_>) -> impl ExactSizeIterator<Item = Json<'_>> + Clone {
    let array = json.array();
    (0..array.map_or(1, |array| array.len()))
        .map(move |index| array.map_or(json, |array| array.value(index)))
}
