//! Functions that look for something in a document.

use std::collections::HashSet;

use rutile_plan::Expr;
use rutile_types::json::{Builder, Json, Node};
use rutile_types::{Charset, Context, DataType, Error, Result, ValueRef, code};

use super::path::{descendants, write_path_to};
use super::{elements, json_type, text_collation, to_document, to_json_value, to_utf8};
use crate::compare::is_constant;
use crate::kernel::Row;
use crate::registry::{Call, Definition, MANY, define, wrong_arguments};
use crate::string::fits_packet;
use crate::types;

pub(crate) const FUNCTIONS: &[Definition] = &[
    define("json_contains", 2..=3, contains),
    define("json_contains_path", 3..=MANY, contains_path),
    define("json_overlaps", 2..=2, overlaps),
    define("json_search", 3..=MANY, search),
    define("member_of", 2..=2, member_of),
];

/// To look for more elements than this, an array is hashed and not searched again for each.
const MAX_SEARCHES: usize = 8;

fn contains(call: Call) -> Result<Expr> {
    let mut call = call.document(0).document(1);
    let path = call.paths(2, 1).pop();
    Ok(call.returning(types::bigint(false)).int(move |row| {
        let target = match &path {
            Some(path) => path.read_single(row)?.and_then(|path| path.find(row.json(0))),
            None => Some(row.json(0)),
        };
        let found = target.map(|target| holds(target, row.json(1), row.context));
        row.context.check_interrupt()?;
        Ok(found.map(i64::from))
    }))
}

/// Gives up when the statement is interrupted.
fn holds(target: Json<'_>, wanted: Json<'_>, context: &Context) -> bool {
    match (target.node(), wanted.object()) {
        (Node::Object(object), Some(wanted)) => wanted.members().all(|(key, wanted)| {
            object.get(key).is_some_and(|value| holds(value, wanted, context))
        }),
        (Node::Array(array), _) => {
            let equal = element_keys(target, elements(wanted).len());
            elements(wanted).all(|wanted| {
                equal.as_ref().is_some_and(|keys| keys.contains(&wanted.sort_key()))
                    || context.check_interrupt().is_ok()
                        && array.values().any(|element| holds(element, wanted, context))
            })
        }
        _ => target.compare(wanted).is_eq(),
    }
}

fn element_keys(json: Json<'_>, searches: usize) -> Option<HashSet<Vec<u8>>> {
    (searches > MAX_SEARCHES).then(|| elements(json).map(Json::sort_key).collect())
}

fn has_element(json: Json<'_>, wanted: Json<'_>) -> bool {
    elements(json).any(|element| element.compare(wanted).is_eq())
}

fn overlaps(call: Call) -> Result<Expr> {
    Ok(call.document(0).document(1).returning(DataType::boolean()).int(|row| {
        let (left, right) = (row.json(0), row.json(1));
        let found = if let (Some(left), Some(right)) = (left.object(), right.object()) {
            let is_shared =
                |(key, value)| right.get(key).is_some_and(|other| other.compare(value).is_eq());
            left.members().any(is_shared)
        } else if let Some(keys) = element_keys(left, elements(right).len()) {
            elements(right).any(|element| keys.contains(&element.sort_key()))
        } else {
            elements(right).any(|element| has_element(left, element))
        };
        Ok(Some(found.into()))
    }))
}

fn member_of(call: Call) -> Result<Expr> {
    let call = call.coerce(0, to_json_value).coerce(1, |array| to_document(array, 1, "member of"));
    let kernel = call.returning(DataType::boolean()).total();
    Ok(kernel.int(|row| Ok(Some(has_element(row.json(1), row.json(0)).into()))))
}

/// Reads the second argument, which is `'one'` or `'all'`.
fn wants_all(row: &Row<'_>, function: &str) -> Result<bool> {
    let is = |word: &[u8]| row.bytes(1).eq_ignore_ascii_case(word);
    if is(b"all") || is(b"one") {
        return Ok(is(b"all"));
    }
    let message =
        format!("The oneOrAll argument to {function} may take these values: 'one' or 'all'.");
    Err(Error::new(code::JSON_BAD_ONE_OR_ALL_ARG, message))
}

fn contains_path(call: Call) -> Result<Expr> {
    let mut call = call.document(0).coerce(1, to_utf8);
    let paths = call.paths(2, 1);
    Ok(call.returning(types::bigint(false)).takes_nulls().int(move |row| {
        if row.value(0).is_null() || row.value(1).is_null() {
            return Ok(None);
        }
        let all = wants_all(row, "json_contains_path")?;
        for path in &paths {
            let Some(path) = path.read(row)? else { return Ok(None) };
            if path.select(row.json(0)).is_empty() == all {
                return Ok(Some((!all).into()));
            }
        }
        Ok(Some(all.into()))
    }))
}

/// Gives the paths of the strings that are `LIKE` a pattern.
fn search(call: Call) -> Result<Expr> {
    if call.arguments.get(3).is_some_and(|escape| !is_constant(escape)) {
        return Err(wrong_arguments("ESCAPE"));
    }
    let mut call = call.document(0).coerce(1, to_utf8).coerce(2, to_utf8).coerce(3, to_utf8);
    let paths = call.paths(4, 1);
    Ok(call.returning(json_type()).takes_nulls().bytes(move |row, out| {
        if (0..3).any(|at| row.value(at).is_null()) {
            return Ok(None);
        }
        let (root, all) = (row.json(0), wants_all(row, "json_search")?);
        let escape = match (row.count() > 3).then(|| row.value(3)) {
            Some(ValueRef::Bytes(escape)) if Charset::Utf8mb4.char_count(escape) > 1 => {
                return Err(wrong_arguments("ESCAPE"));
            }
            Some(ValueRef::Bytes(escape @ [_, ..])) => escape,
            _ => b"\\",
        };
        let (mut seen, mut parts) = (HashSet::new(), Vec::new());
        if paths.is_empty() {
            descendants(root, &mut seen, &mut parts);
        }
        for path in &paths {
            let Some(path) = path.read(row)? else { return Ok(None) };
            path.select_strictly(root)
                .into_iter()
                .for_each(|top| descendants(top, &mut seen, &mut parts));
        }
        let is_match = |part: &Json<'_>| match part.node() {
            Node::String(text) => text_collation().like(text, row.bytes(2), Some(escape)),
            _ => false,
        };
        let most = if all { usize::MAX } else { 1 };
        let found: Vec<_> = parts.into_iter().filter(is_match).take(most).collect();
        write_paths(&found, root, row.context, out)
    }))
}

/// One path is a string, and several are an array.
fn write_paths(
    parts: &[Json<'_>],
    root: Json<'_>,
    context: &mut Context,
    out: &mut Vec<u8>,
) -> Result<Option<()>> {
    let write = |part: Json<'_>, out: &mut Vec<u8>| {
        let mut path = Vec::new();
        write_path_to(part, root, &mut path);
        Node::String(&path).write(out);
        out.len()
    };
    if parts.len() <= 1 {
        return Ok(parts.first().map(|&part| _ = write(part, out)));
    }
    let mut array = Builder::new(false, out);
    for &part in parts {
        if !fits_packet(array.push_with(&[], |out| write(part, out)), "json_search", context)? {
            return Ok(None);
        }
    }
    array.finish().map(Some)
}
