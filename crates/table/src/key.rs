//! Index keys, whose byte order is the index's order.
//!
//! A part is its sort key under the column's collation. In a secondary index a marker comes first,
//! which puts NULL ahead of every value. A descending part has all its bits flipped.

use rutile_catalog::{Index, IndexPart, Table};
use rutile_types::{DataType, Repr, Value, ValueRef, order};

use crate::row::{read_varint, write_varint};

const NULL_MARKER: u8 = 0;
const VALUE_MARKER: u8 = 1;

/// An entry of a secondary index. Its buffers can be used again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct IndexEntry {
    pub key: Vec<u8>,
    pub value: Vec<u8>,
    /// How much of the key no other row may share. `None` if the index is not unique, or a part is NULL.
    pub unique_len: Option<usize>,
}

/// Replaces `out` with the key of `row` in the primary index.
pub fn write_primary_key(table: &Table, row: &[Value], out: &mut Vec<u8>) {
    out.clear();
    for part in &table.primary().parts {
        write_part(row[part.column].as_ref(), part, &table.columns[part.column].ty, false, out);
    }
}

/// Replaces `entry` with that of `row` in a secondary index.
pub fn write_index_entry(
    table: &Table,
    index: &Index,
    row: &[Value],
    primary_key: &[u8],
    entry: &mut IndexEntry,
) {
    entry.key.clear();
    for part in &index.parts {
        let ty = &table.columns[part.column].ty;
        write_part(row[part.column].as_ref(), part, ty, true, &mut entry.key);
    }
    let unique = index.unique && index.parts.iter().all(|part| !row[part.column].is_null());
    entry.unique_len = unique.then_some(entry.key.len());
    entry.key.extend_from_slice(primary_key);
    entry.value.clear();
    write_varint(primary_key.len() as u64, &mut entry.value);
}

pub(crate) fn primary_key_of<'a>(entry_key: &'a [u8], mut entry_value: &[u8]) -> Option<&'a [u8]> {
    let length = read_varint(&mut entry_value)? as usize;
    entry_key.get(entry_key.len().checked_sub(length)?..)
}

/// As much of a value as the part indexes.
pub(crate) fn indexed_value<'a>(
    value: ValueRef<'a>,
    part: &IndexPart,
    ty: &DataType,
) -> ValueRef<'a> {
    match (value, part.prefix) {
        (ValueRef::Bytes(bytes), Some(chars)) => {
            ValueRef::Bytes(&bytes[..ty.collation.charset().prefix_len(bytes, chars as usize)])
        }
        _ => value,
    }
}

#[inline]
pub(crate) fn write_part(
    value: ValueRef<'_>,
    part: &IndexPart,
    ty: &DataType,
    marked: bool,
    out: &mut Vec<u8>,
) {
    let start = out.len();
    if marked {
        out.push(if value.is_null() { NULL_MARKER } else { VALUE_MARKER });
    }
    if !value.is_null() {
        order::write_sort_key(indexed_value(value, part, ty), ty, out);
    }
    if part.descending {
        out[start..].iter_mut().for_each(|byte| *byte = !*byte);
    }
}

/// What every value but NULL begins with, in a secondary index.
pub(crate) fn value_marker(part: &IndexPart) -> u8 {
    if part.descending { !VALUE_MARKER } else { VALUE_MARKER }
}

/// The value of `column`, if it is among the integer parts with which the key begins.
pub(crate) fn read_integer_part(
    table: &Table,
    index: &Index,
    marked: bool,
    mut key: &[u8],
    column: usize,
) -> Option<ValueRef<'static>> {
    for part in &index.parts {
        let ty = &table.columns[part.column].ty;
        if ty.repr() != Repr::Int {
            break;
        }
        let mut value = ValueRef::Null;
        if !marked || *key.split_off_first()? == value_marker(part) {
            let bytes: [u8; 8] = key.split_off(..8)?.try_into().ok()?;
            let bytes = if part.descending { bytes.map(|byte| !byte) } else { bytes };
            value = ValueRef::Int(order::read_int_key(bytes, ty));
        }
        if part.column == column {
            return Some(value);
        }
    }
    None
}
