//! Functions that take a part of a document, or describe one.

use rutile_plan::Expr;
use rutile_types::json::{self, Builder, Json, Node, ParseError};
use rutile_types::{Kind, Result, ValueRef, convert};

use super::{copy, json_type, text_type, write_array};
use crate::registry::{Call, Definition, MANY, builtin, define};
use crate::string::fits_packet;
use crate::types;

pub(crate) const FUNCTIONS: &[Definition] = &[
    define("json_depth", 1..=1, depth),
    define("json_extract", 2..=MANY, extract),
    define("json_keys", 1..=2, keys),
    define("json_length", 1..=2, length),
    define("json_type", 1..=1, type_name),
    define("json_valid", 1..=1, valid),
];

/// Gives an array of the parts, unless there can be only one.
fn extract(call: Call) -> Result<Expr> {
    let mut call = call.document(0);
    let paths = call.paths(1, 1);
    Ok(call.returning(json_type()).bytes(move |row, out| {
        let (mut parts, mut bytes) = (Vec::new(), 0);
        for argument in &paths {
            let Some(path) = argument.read(row)? else { return Ok(None) };
            if paths.len() == 1 && path.is_single() {
                return Ok(path.find(row.json(0)).map(|part| copy(part, out)));
            }
            let selected = path.select(row.json(0));
            bytes += selected.iter().map(|part| part.bytes().len()).sum::<usize>();
            if !fits_packet(bytes, "json_extract", row.context)? {
                return Ok(None);
            }
            parts.extend(selected);
        }
        if parts.is_empty() {
            return Ok(None);
        }
        write_array(parts.into_iter(), "json_extract", row.context, out)
    }))
}

fn depth(call: Call) -> Result<Expr> {
    fn of(json: Json<'_>) -> i64 {
        1 + json.container().and_then(|container| container.values().map(of).max()).unwrap_or(0)
    }
    Ok(call
        .document(0)
        .returning(types::bigint(false))
        .total()
        .int(|row| Ok(Some(of(row.json(0))))))
}

fn keys(call: Call) -> Result<Expr> {
    let mut call = call.document(0);
    let path = call.paths(1, 1).pop();
    Ok(call.returning(json_type()).bytes(move |row, out| {
        let part = match &path {
            Some(path) => path.read_single(row)?.and_then(|p| p.select_strictly(row.json(0)).pop()),
            None => Some(row.json(0)),
        };
        let Some(object) = part.and_then(Json::object) else { return Ok(None) };
        let mut keys = Builder::new(false, out);
        for (key, _) in object.members() {
            keys.push_with(&[], |out| Node::String(key).write(out));
        }
        keys.finish().map(Some)
    }))
}

/// With a path, it is the length of what `JSON_EXTRACT` gives.
fn length(mut call: Call) -> Result<Expr> {
    if call.arguments.len() > 1 {
        call = call.document(0);
        call.arguments = vec![builtin("json_extract", call.arguments, &call.settings)?];
    }
    Ok(call
        .document(0)
        .returning(types::bigint(false))
        .int(|row| Ok(Some(row.json(0).container().map_or(1, |container| container.len() as i64)))))
}

fn type_name(call: Call) -> Result<Expr> {
    let kernel = call.document(0).returning(text_type(17));
    Ok(kernel.value(|row| Ok(ValueRef::Bytes(row.json(0).type_name().as_bytes()))))
}

fn valid(call: Call) -> Result<Expr> {
    let from = call.ty(0).clone();
    Ok(call.returning(types::bigint(false)).int(move |row| {
        let text = convert::json_characters(row.bytes(0), from.collation);
        Ok(Some(match text.map(|text| json::parse(&text, &mut Vec::new())) {
            Ok(Err(ParseError::Limit(error))) => return Err(error),
            Ok(parsed) => parsed.is_ok().into(),
            Err(_) => (from.kind == Kind::Json).into(),
        }))
    }))
}
