//! Rows, one packet each.
//!
//! ```text
//! text     each value as a counted string, or the NULL marker
//! binary   0, a bitmap of NULLs that skips two bits, then the other values in fixed forms
//! ```
//!
//! How to write each column is decided once for a result, as a [`Cell`].

use rutile_types::temporal::{DateTime, Time};
use rutile_types::{Batch, Charset, Collation, DataType, Kind, ResultColumn, ValueRef, convert};

use crate::frame::Outbox;
use crate::wire::{NULL_MARKER, put_counted, put_counted_with};

/// Queries are answered in text, and prepared statements in binary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowFormat {
    Text,
    Binary,
}

#[derive(Clone, Copy)]
pub enum Cell {
    Bytes,
    Converted {
        from: Charset,
        to: Charset,
    },
    /// The text of a document, in this character set.
    Json(Charset),
    SignedText,
    Text,
    Int8,
    Int16,
    Int32,
    Int64,
    Float,
    Double,
    DateTime,
    Time,
}

impl Cell {
    pub fn choose(ty: &DataType, format: RowFormat, results: Option<Collation>) -> Self {
        let string = |from| match results.map(Collation::charset) {
            Some(to) if to != from => Self::Converted { from, to },
            _ => Self::Bytes,
        };
        match (ty.kind, format) {
            (kind, _) if kind.is_string() => string(ty.collation.charset()),
            (Kind::Json, _) => Self::Json(results.map_or(Charset::Utf8mb4, Collation::charset)),
            (kind, RowFormat::Text) if kind.is_integer() && !ty.unsigned => Self::SignedText,
            (_, RowFormat::Text) => Self::Text,
            (Kind::TinyInt, _) => Self::Int8,
            (Kind::SmallInt | Kind::Year, _) => Self::Int16,
            (Kind::MediumInt | Kind::Int, _) => Self::Int32,
            (Kind::BigInt, _) => Self::Int64,
            (Kind::Float, _) => Self::Float,
            (Kind::Double, _) => Self::Double,
            (Kind::Date | Kind::DateTime | Kind::Timestamp, _) => Self::DateTime,
            (Kind::Time, _) => Self::Time,
            _ => Self::Text,
        }
    }

    #[inline(always)]
    fn put(self, out: &mut Vec<u8>, value: ValueRef<'_>, ty: &DataType) {
        use ValueRef::{Bytes, Double, Int};
        match (self, value) {
            (Self::Bytes, Bytes(bytes)) => put_counted(out, bytes),
            (Self::Converted { from, to }, Bytes(bytes)) => {
                put_counted(out, &from.convert(bytes, to).0);
            }
            (Self::Json(to), _) if to != Charset::Utf8mb4 => {
                let text = convert::display(value, ty);
                put_counted(out, &Charset::Utf8mb4.convert(text.as_bytes(), to).0);
            }
            (Self::SignedText, Int(int)) => {
                put_counted(out, itoa::Buffer::new().format(int).as_bytes());
            }
            (Self::Int8, Int(int)) => out.push(int as u8),
            (Self::Int16, Int(int)) => out.extend((int as u16).to_le_bytes()),
            (Self::Int32, Int(int)) => out.extend((int as u32).to_le_bytes()),
            (Self::Int64, Int(int)) => out.extend(int.to_le_bytes()),
            (Self::Float, Double(double)) => out.extend((double as f32).to_le_bytes()),
            (Self::Double, Double(double)) => out.extend(double.to_le_bytes()),
            (Self::DateTime, Int(packed)) => put_date_time(out, DateTime::unpack(packed)),
            (Self::Time, Int(micros)) => put_time(out, Time::from_micros(micros)),
            _ => put_counted_with(out, |out| convert::write_text(value, ty, out)),
        }
    }
}

pub fn put_rows(
    outbox: &mut Outbox,
    batch: &Batch,
    format: RowFormat,
    cells: &[Cell],
    columns: &[ResultColumn],
) {
    let fields = || batch.columns.iter().zip(cells).zip(columns);
    for row in 0..batch.rows {
        outbox.packet(|out| {
            let bitmap = out.len() + 1;
            if format == RowFormat::Binary {
                out.resize(bitmap + (cells.len() + 2).div_ceil(8), 0);
            }
            for (index, ((vector, cell), column)) in fields().enumerate() {
                match (vector.get(row), format) {
                    (ValueRef::Null, RowFormat::Text) => out.push(NULL_MARKER),
                    (ValueRef::Null, _) => out[bitmap + (index + 2) / 8] |= 1 << ((index + 2) % 8),
                    (value, _) => cell.put(out, value, &column.ty),
                }
            }
        });
    }
}

fn put_date_time(out: &mut Vec<u8>, at: DateTime) {
    let mut bytes = [0; 11];
    bytes[..2].copy_from_slice(&at.year.to_le_bytes());
    bytes[2..7].copy_from_slice(&[at.month, at.day, at.hour, at.minute, at.second]);
    bytes[7..].copy_from_slice(&at.micro.to_le_bytes());
    put_shortest(out, &bytes, &[0, 4, 7]);
}

fn put_time(out: &mut Vec<u8>, time: Time) {
    let mut bytes = [0; 12];
    bytes[0] = time.negative.into();
    bytes[1..5].copy_from_slice(&(time.hour / 24).to_le_bytes());
    bytes[5..8].copy_from_slice(&[(time.hour % 24) as u8, time.minute, time.second]);
    bytes[8..].copy_from_slice(&time.micro.to_le_bytes());
    put_shortest(out, &bytes, &[0, 8]);
}

/// A date or time leaves off trailing groups of zeros, which start at `cuts`.
fn put_shortest(out: &mut Vec<u8>, bytes: &[u8], cuts: &[usize]) {
    let cut = cuts.iter().find(|&&cut| bytes[cut..].iter().all(|&byte| byte == 0));
    put_counted(out, cut.map_or(bytes, |&cut| &bytes[..cut]));
}
