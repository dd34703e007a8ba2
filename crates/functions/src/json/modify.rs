//! Functions that give a changed copy of a document.
//!
//! Each change finds one part and swaps it for another. Only the containers around that part are
//! built again; the rest is copied as it is.

use rutile_plan::Expr;
use rutile_types::json::{self, Builder, Json, Node};
use rutile_types::{Error, Result, code};

use super::path::{Index, Leg, Path, follow};
use super::{copy, elements, json_type, to_json_value};
use crate::registry::{Call, Definition, MANY, define, wrong_count};
use crate::string::fits_packet;

pub(crate) const FUNCTIONS: &[Definition] = &[
    define("json_array_append", 3..=MANY, |call| at_paths(call, 2, array_append)),
    define("json_array_insert", 3..=MANY, |call| at_paths(call, 2, array_insert)),
    define("json_insert", 3..=MANY, |call| at_paths(call, 2, insert)),
    define("json_merge", 2..=MANY, merge_preserve),
    define("json_merge_patch", 2..=MANY, merge_patch),
    define("json_merge_preserve", 2..=MANY, merge_preserve),
    define("json_remove", 2..=MANY, |call| at_paths(call, 1, remove)),
    define("json_replace", 3..=MANY, |call| at_paths(call, 2, replace)),
    define("json_set", 3..=MANY, |call| at_paths(call, 2, set)),
];

/// A part of the document, and the bytes that take its place. Without them it is removed.
struct Change<'a>(Json<'a>, Option<Vec<u8>>);

/// Takes the document, a path and a value.
type Rule = for<'a> fn(Json<'a>, &Path, Json<'_>) -> Result<Option<Change<'a>>>;

/// Applies `rule` for each path in turn. With a `step` of 2, a value follows each path.
fn at_paths(call: Call, step: usize, rule: Rule) -> Result<Expr> {
    let (name, count) = (call.name, call.arguments.len());
    if !(count - 1).is_multiple_of(step) {
        return Err(wrong_count(name));
    }
    let mut call = call.document(0);
    let paths = call.paths(1, step);
    if step == 2 {
        call = (2..count).step_by(2).fold(call, |call, at| call.coerce(at, to_json_value));
    }
    Ok(call.returning(json_type()).takes_nulls().bytes(move |row, out| {
        if row.value(0).is_null() {
            return Ok(None);
        }
        copy(row.json(0), out);
        let mut changed = Vec::new();
        for argument in &paths {
            let Some(path) = argument.read_single(row)? else { return Ok(None) };
            let value = if step == 2 { row.json(argument.at + 1) } else { Json::NULL };
            let Some(change) = rule(Json::new(out), &path, value)? else { continue };
            changed.clear();
            write_changed(Json::new(out), &change, &mut changed)?;
            std::mem::swap(out, &mut changed);
            if !fits_packet(out.len(), name, row.context)? {
                return Ok(None);
            }
        }
        Ok(Some(()))
    }))
}

/// Writes `outer`, which is or holds the changed part. A whole document is never removed.
fn write_changed(outer: Json<'_>, change: &Change<'_>, out: &mut Vec<u8>) -> Result<()> {
    let Change(part, new) = change;
    let Some(container) = outer.container().filter(|_| outer.address() != part.address()) else {
        out.extend_from_slice(new.as_deref().unwrap_or(outer.bytes()));
        return Ok(());
    };
    let holder = container.index_holding(*part);
    let mut builder = Builder::new(container.is_object(), out);
    for (index, (key, value)) in container.members().enumerate() {
        if index != holder {
            builder.push(key, value);
        } else if new.is_some() || value.address() != part.address() {
            builder.push_with(key, |out| write_changed(value, change, out))?;
        }
    }
    builder.finish()
}

fn set<'a>(root: Json<'a>, path: &Path, value: Json<'_>) -> Result<Option<Change<'a>>> {
    replace(root, path, value)?.map_or_else(|| insert(root, path, value), |change| Ok(Some(change)))
}

fn replace<'a>(root: Json<'a>, path: &Path, value: Json<'_>) -> Result<Option<Change<'a>>> {
    Ok(path.find(root).map(|part| Change(part, Some(value.bytes().to_vec()))))
}

fn insert<'a>(root: Json<'a>, path: &Path, value: Json<'_>) -> Result<Option<Change<'a>>> {
    let (None, Some((last, legs))) = (path.find(root), path.legs.split_last()) else {
        return Ok(None);
    };
    let Some(parent) = follow(legs, root) else { return Ok(None) };
    match (last, parent.object()) {
        (Leg::Element(index), _) => with_element(parent, *index, value),
        (Leg::Member(key), Some(object)) => {
            let mut new = Vec::new();
            let mut builder = Builder::new(true, &mut new);
            object.members().for_each(|(key, value)| builder.push(key, value));
            builder.push(key, value);
            builder.finish()?;
            Ok(Some(Change(parent, Some(new))))
        }
        _ => Ok(None),
    }
}

fn remove<'a>(root: Json<'a>, path: &Path, _: Json<'_>) -> Result<Option<Change<'a>>> {
    if path.legs.is_empty() {
        let message = "The path expression '$' is not allowed in this context.";
        return Err(Error::new(code::JSON_VACUOUS_PATH, message));
    }
    Ok(path.find(root).map(|part| Change(part, None)))
}

fn array_append<'a>(root: Json<'a>, path: &Path, value: Json<'_>) -> Result<Option<Change<'a>>> {
    path.find(root).map_or(Ok(None), |part| with_element(part, Index::FromStart(u32::MAX), value))
}

fn array_insert<'a>(root: Json<'a>, path: &Path, value: Json<'_>) -> Result<Option<Change<'a>>> {
    let Some((Leg::Element(index), legs)) = path.legs.split_last() else {
        let message = "A path expression is not a path to a cell in an array.";
        return Err(Error::new(code::INVALID_JSON_PATH_ARRAY_CELL, message));
    };
    let array = follow(legs, root).filter(|parent| parent.array().is_some());
    array.map_or(Ok(None), |array| with_element(array, *index, value))
}

fn with_element<'a>(part: Json<'a>, index: Index, value: Json<'_>) -> Result<Option<Change<'a>>> {
    let (old, mut new) = (elements(part), Vec::new());
    let at = index.clamped(old.len());
    let mut array = Builder::new(false, &mut new);
    old.clone().take(at).for_each(|element| array.push(&[], element));
    array.push(&[], value);
    old.skip(at).for_each(|element| array.push(&[], element));
    array.finish()?;
    Ok(Some(Change(part, Some(new))))
}

fn all_documents(call: Call) -> Call {
    (0..call.arguments.len()).fold(call, Call::document)
}

fn merge_preserve(call: Call) -> Result<Expr> {
    let name = call.name;
    Ok(all_documents(call).returning(json_type()).bytes(move |row, out| {
        copy(row.json(0), out);
        for at in 1..row.count() {
            write_merged(Json::new(&std::mem::take(out)), row.json(at), out)?;
            if !fits_packet(out.len(), name, row.context)? {
                return Ok(None);
            }
        }
        Ok(Some(()))
    }))
}

/// Objects merge member by member, and all else as arrays.
fn write_merged<'a>(left: Json<'a>, right: Json<'a>, out: &mut Vec<u8>) -> Result<()> {
    let (Some(left), Some(right)) = (left.object(), right.object()) else {
        return json::write_array(elements(left).chain(elements(right)), out);
    };
    let mut object = Builder::new(true, out);
    for (key, value) in left.members().filter(|(key, _)| right.get(key).is_none()) {
        object.push(key, value);
    }
    for (key, value) in right.members() {
        match left.get(key) {
            Some(old) => object.push_with(key, |out| write_merged(old, value, out))?,
            None => object.push(key, value),
        }
    }
    object.finish()
}

/// A patch that is no object replaces all before it, even a NULL.
fn merge_patch(call: Call) -> Result<Expr> {
    Ok(all_documents(call).returning(json_type()).takes_nulls().bytes(|row, out| {
        let mut is_known = !row.value(0).is_null();
        copy(row.json(0), out);
        for at in 1..row.count() {
            is_known = !row.value(at).is_null() && (is_known || row.json(at).object().is_none());
            write_patched(Json::new(&std::mem::take(out)), row.json(at), out)?;
            if !fits_packet(out.len(), "json_merge_patch", row.context)? {
                return Ok(None);
            }
        }
        Ok(is_known.then_some(()))
    }))
}

/// RFC 7396.
fn write_patched(target: Json<'_>, patch: Json<'_>, out: &mut Vec<u8>) -> Result<()> {
    let Some(patch) = patch.object() else {
        copy(patch, out);
        return Ok(());
    };
    let target = target.object();
    let mut object = Builder::new(true, out);
    let old = target.iter().flat_map(|target| target.members());
    old.filter(|(key, _)| patch.get(key).is_none()).for_each(|(key, old)| object.push(key, old));
    for (key, value) in patch.members().filter(|(_, value)| !matches!(value.node(), Node::Null)) {
        let old = target.and_then(|target| target.get(key)).unwrap_or(Json::NULL);
        object.push_with(key, |out| write_patched(old, value, out))?;
    }
    object.finish()
}
