//! Functions that make documents of SQL values, or text of documents.

use rutile_plan::Expr;
use rutile_types::json::{self, Json};
use rutile_types::{Error, Kind, Result, code, convert};

use super::{json_type, null_key, text_collation, text_type, to_json_value, to_key, write_array};
use crate::registry::{Call, Definition, MANY, define, wrong_count};
use crate::string::fits_packet;
use crate::types::char_length;

pub(crate) const FUNCTIONS: &[Definition] = &[
    define("json_array", 0..=MANY, array),
    define("json_object", 0..=MANY, object),
    define("json_pretty", 1..=1, pretty),
    define("json_quote", 1..=1, quote),
    define("json_unquote", 1..=1, unquote),
];

fn array(call: Call) -> Result<Expr> {
    let kernel = call.coerce_all(to_json_value).returning(json_type()).takes_nulls();
    Ok(kernel.bytes(|row, out| {
        let elements: Vec<_> = (0..row.count()).map(|at| row.json(at)).collect();
        write_array(elements.into_iter(), "json_array", row.context, out)
    }))
}

fn object(call: Call) -> Result<Expr> {
    if !call.arguments.len().is_multiple_of(2) {
        return Err(wrong_count(call.name));
    }
    let mut is_key = false;
    let call = call.coerce_all(|argument| {
        is_key = !is_key;
        if is_key { to_key(argument) } else { to_json_value(argument) }
    });
    Ok(call.returning(json_type()).takes_nulls().bytes(|row, out| {
        let keys = (0..row.count()).step_by(2);
        if keys.clone().any(|at| row.value(at).is_null()) {
            return Err(null_key());
        }
        let bytes = (0..row.count()).map(|at| row.bytes(at).len()).sum();
        let fits = fits_packet(bytes, "json_object", row.context)?;
        let members = keys.map(|at| (row.bytes(at), row.json(at + 1)));
        fits.then(|| json::write_object(members, out)).transpose()
    }))
}

fn pretty(call: Call) -> Result<Expr> {
    Ok(call.document(0).returning(text_type(1 << 24)).bytes(|row, out| {
        row.json(0).write_pretty(row.context.max_allowed_packet, out);
        Ok(fits_packet(out.len(), "json_pretty", row.context)?.then_some(()))
    }))
}

fn quote(call: Call) -> Result<Expr> {
    let from = call.ty(0).clone();
    let ty = text_type(char_length(&from, text_collation()) * 6 + 2);
    Ok(call.returning(ty).bytes(move |row, out| {
        if !from.kind.is_string() {
            return Err(incorrect_type("json_quote"));
        }
        json::write_quoted(&convert::json_characters(row.bytes(0), from.collation)?, out);
        Ok(fits_packet(out.len(), "json_quote", row.context)?.then_some(()))
    }))
}

fn unquote(call: Call) -> Result<Expr> {
    let from = call.ty(0).clone();
    let ty = text_type(char_length(&from, text_collation()));
    Ok(call.returning(ty).bytes(move |row, out| {
        if from.kind == Kind::Json {
            row.json(0).write_unquoted(out);
            return Ok(Some(()));
        } else if !from.kind.is_string() {
            return Err(incorrect_type("json_unquote"));
        }
        let text = convert::json_characters(row.bytes(0), from.collation)?;
        if let [b'"', .., b'"'] = *text {
            let mut parsed = Vec::new();
            json::parse(&text, &mut parsed)
                .map_err(|error| error.in_argument(1, "json_unquote"))?;
            Json::new(&parsed).write_unquoted(out);
        } else {
            out.extend_from_slice(&text);
        }
        Ok(Some(()))
    }))
}

fn incorrect_type(function: &str) -> Error {
    Error::new(
        code::INCORRECT_TYPE,
        format!("Incorrect type for argument 1 in function {function}."),
    )
}
