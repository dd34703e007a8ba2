//! A stored row: for each column, a varint of `column id << 3 | tag` and then the value.
//!
//! Readers skip ids that they do not know and fill in those that are missing, so adding or
//! dropping a column rewrites nothing.

use rutile_catalog::Table;
use rutile_types::{Batch, Decimal, Result, Value, ValueRef};
use smallvec::{SmallVec, smallvec};

use crate::error::damaged;

const TAG_BITS: u32 = 3;
const NULL: u64 = 0;
/// A zigzag varint.
const INT: u64 = 1;
/// Eight little-endian bytes.
const DOUBLE: u64 = 2;
/// A varint length, and the bytes.
const BYTES: u64 = 3;
/// A byte of scale, and the units as a zigzag varint.
const SMALL_DECIMAL: u64 = 4;
/// Its text, laid out as `BYTES`.
const LARGE_DECIMAL: u64 = 5;

/// Appends `row`, which has a value for each of the table's columns.
pub fn encode_row(table: &Table, row: &[Value], out: &mut Vec<u8>) {
    for (column, value) in table.columns.iter().zip(row) {
        let header = u64::from(column.id) << TAG_BITS;
        match value {
            Value::Null => write_varint(header | NULL, out),
            Value::Int(int) => {
                write_varint(header | INT, out);
                write_signed(*int, out);
            }
            Value::Double(double) => {
                write_varint(header | DOUBLE, out);
                out.extend_from_slice(&double.to_le_bytes());
            }
            Value::Bytes(bytes) => write_bytes(header | BYTES, bytes, out),
            Value::Decimal(decimal) => match decimal.to_units() {
                Some(units) => {
                    write_varint(header | SMALL_DECIMAL, out);
                    out.push(decimal.scale());
                    write_signed(units, out);
                }
                None => write_bytes(header | LARGE_DECIMAL, decimal.to_string().as_bytes(), out),
            },
        }
    }
}

/// A value for each of the table's columns.
pub fn decode_row(table: &Table, mut stored: &[u8]) -> Result<Vec<Value>> {
    let mut row: Vec<_> = table.columns.iter().map(|c| c.value_in_older_rows.clone()).collect();
    let positions = Positions::new(table, 0..table.columns.len());
    while !stored.is_empty() {
        let (id, value) = read_field(&mut stored).ok_or_else(|| damaged(table))?;
        if let Some(position) = positions.of(id) {
            row[position] = value.to_value();
        }
    }
    Ok(row)
}

/// For each column id, its place among the wanted columns.
struct Positions(SmallVec<[u16; 32]>);

impl Positions {
    const UNWANTED: u16 = u16::MAX;

    fn new(table: &Table, wanted: impl Iterator<Item = usize>) -> Self {
        let mut positions = smallvec![Self::UNWANTED; table.next_column_id as usize];
        for (position, column) in wanted.enumerate() {
            positions[table.columns[column].id as usize] = position as u16;
        }
        Self(positions)
    }

    #[inline]
    fn of(&self, id: u64) -> Option<usize> {
        self.0.get(id as usize).filter(|&&at| at != Self::UNWANTED).map(|&at| at.into())
    }
}

/// Reads some columns of stored rows straight into vectors.
pub(crate) struct RowDecoder<'a> {
    table: &'a Table,
    columns: &'a [usize],
    positions: Positions,
}

impl<'a> RowDecoder<'a> {
    pub fn new(table: &'a Table, columns: &'a [usize]) -> Self {
        Self { table, columns, positions: Positions::new(table, columns.iter().copied()) }
    }

    #[inline]
    pub fn push(&self, mut stored: &[u8], batch: &mut Batch) -> Result<()> {
        let mut missing = self.columns.len();
        while missing > 0 && !stored.is_empty() {
            let (id, value) = read_field(&mut stored).ok_or_else(|| damaged(self.table))?;
            if let Some(position) = self.positions.of(id) {
                batch.columns[position].push(value);
                missing -= 1;
            }
        }
        batch.rows += 1;
        if missing > 0 {
            for (vector, &column) in batch.columns.iter_mut().zip(self.columns) {
                if vector.len() < batch.rows {
                    vector.push(self.table.columns[column].value_in_older_rows.as_ref());
                }
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn read_field<'a>(input: &mut &'a [u8]) -> Option<(u64, ValueRef<'a>)> {
    let header = read_varint(input)?;
    let value = match header & ((1 << TAG_BITS) - 1) {
        NULL => ValueRef::Null,
        INT => ValueRef::Int(read_signed(input)?),
        DOUBLE => ValueRef::Double(f64::from_le_bytes(input.split_off(..8)?.try_into().ok()?)),
        BYTES => ValueRef::Bytes(read_bytes(input)?),
        SMALL_DECIMAL => {
            let scale = *input.split_off_first()?;
            ValueRef::Decimal(Decimal::from_scaled(read_signed(input)?.into(), scale))
        }
        LARGE_DECIMAL => ValueRef::Decimal(Decimal::parse(read_bytes(input)?)?),
        _ => return None,
    };
    Some((header >> TAG_BITS, value))
}

fn write_bytes(header: u64, bytes: &[u8], out: &mut Vec<u8>) {
    write_varint(header, out);
    write_varint(bytes.len() as u64, out);
    out.extend_from_slice(bytes);
}

#[inline(always)]
fn read_bytes<'a>(input: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = read_varint(input)? as usize;
    input.split_off(..length)
}

fn write_signed(int: i64, out: &mut Vec<u8>) {
    write_varint(((int << 1) ^ (int >> 63)) as u64, out);
}

#[inline(always)]
fn read_signed(input: &mut &[u8]) -> Option<i64> {
    read_varint(input).map(|zigzag| (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64))
}

pub(crate) fn write_varint(mut value: u64, out: &mut Vec<u8>) {
    while value >= 0x80 {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8);
}

#[inline(always)]
pub(crate) fn read_varint(input: &mut &[u8]) -> Option<u64> {
    let (mut value, mut shift) = (0, 0);
    loop {
        let byte = *input.split_off_first()?;
        value |= u64::from(byte & 0x7f).checked_shl(shift)?;
        if byte < 0x80 {
            return Some(value);
        }
        shift += 7;
    }
}
