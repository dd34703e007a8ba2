//! From constraints on values to ranges of keys.
//!
//! For an index on `(a, b)`, `a = 1 AND b > 2.5` fixes the prefix `[1]`, and rounds the bound to
//! the column's type: the range is from `[1][3]` to the end of that prefix.

use rutile_catalog::{IndexPart, Table};
use rutile_types::{DataType, Repr, ValueRef};

use crate::key::{indexed_value, value_marker, write_part};

#[derive(Clone, Debug, PartialEq)]
pub enum KeyRange {
    /// A whole key of the primary index.
    Row(Vec<u8>),
    /// Up to but not including `end`.
    Span { start: Vec<u8>, end: Option<Vec<u8>> },
}

#[derive(Clone, Copy, Debug)]
pub struct Bound<'a> {
    pub value: ValueRef<'a>,
    pub ty: &'a DataType,
    pub inclusive: bool,
}

/// The keys of an index whose first parts are fixed. `None` from a method means that no key matches.
#[derive(Clone, Debug)]
pub struct KeyPrefix<'a> {
    table: &'a Table,
    /// The parts that are not fixed yet.
    open_parts: &'a [IndexPart],
    secondary: bool,
    /// Whether they are those of a secondary index itself, and not of the primary key after them.
    marked: bool,
    bytes: Vec<u8>,
}

impl<'a> KeyPrefix<'a> {
    pub fn new(table: &'a Table, index: usize) -> Self {
        let open_parts = &table.indexes[index].parts;
        Self { table, open_parts, secondary: index != 0, marked: index != 0, bytes: Vec::new() }
    }

    /// Fixes the next part to the values that equal `value`.
    pub fn equal(self, value: ValueRef<'_>, ty: &DataType) -> Option<Self> {
        let mut bound = Bound { value, ty, inclusive: true };
        if self.column_type().repr() == Repr::Int {
            let (floor, ceiling) = integers_around(&bound)?;
            if floor != ceiling || !self.integer_domain().contains(&floor) {
                return None;
            }
            bound.value = ValueRef::Int(floor as i64);
        }
        (!value.is_null()).then(|| self.with_part(bound.value))
    }

    /// Fixes the next part to NULL.
    pub fn null(self) -> Option<Self> {
        self.marked.then(|| self.with_part(ValueRef::Null))
    }

    pub fn all(self) -> KeyRange {
        if !self.secondary && self.open_parts.is_empty() {
            return KeyRange::Row(self.bytes);
        }
        KeyRange::Span { end: past_prefix(self.bytes.clone()), start: self.bytes }
    }

    /// The keys whose next part is not NULL and lies between the bounds.
    pub fn between(mut self, low: Option<Bound<'_>>, high: Option<Bound<'_>>) -> Option<KeyRange> {
        let part = &self.open_parts[0];
        let mut first = match low {
            Some(bound) => Some(self.edge(bound, true)?),
            None => None,
        };
        let mut last = match high {
            Some(bound) => Some(self.edge(bound, false)?),
            None => None,
        };
        if part.descending {
            std::mem::swap(&mut first, &mut last);
        }
        if self.marked {
            self.bytes.push(value_marker(part));
        }
        let start = match first {
            Some((key, true)) => key,
            Some((key, false)) => past_prefix(key)?,
            None => self.bytes.clone(),
        };
        let end = match last {
            Some((key, true)) => past_prefix(key),
            Some((key, false)) => Some(key),
            None => past_prefix(self.bytes),
        };
        end.as_ref().is_none_or(|end| start < *end).then_some(KeyRange::Span { start, end })
    }

    /// The keys whose next part begins as every match of a `LIKE` pattern does.
    pub fn like(self, pattern: &[u8]) -> KeyRange {
        let chars = self.open_parts[0].prefix.map_or(usize::MAX, |chars| chars as usize);
        let text = self.column_type().collation.like_prefix(pattern, chars);
        self.with_start_of_part(text).all()
    }

    /// Adds what the keys of all texts that begin with `text` share, whatever its accents and case.
    fn with_start_of_part(mut self, text: &[u8]) -> Self {
        let part = &self.open_parts[0];
        if self.marked {
            self.bytes.push(value_marker(part));
        }
        let start = self.bytes.len();
        self.column_type().collation.write_sort_key_start(text, &mut self.bytes);
        if part.descending {
            self.bytes[start..].iter_mut().for_each(|byte| *byte = !*byte);
        }
        self
    }

    /// The key at a bound, and whether the keys that begin with it are inside.
    fn edge(&self, mut bound: Bound<'_>, is_low: bool) -> Option<(Vec<u8>, bool)> {
        if self.column_type().repr() == Repr::Int {
            let (floor, ceiling) = integers_around(&bound)?;
            let domain = self.integer_domain();
            let nearest = match (is_low, bound.inclusive) {
                (true, true) => ceiling.max(*domain.start()),
                (true, false) => floor.saturating_add(1).max(*domain.start()),
                (false, true) => floor.min(*domain.end()),
                (false, false) => ceiling.saturating_sub(1).min(*domain.end()),
            };
            bound.value = domain.contains(&nearest).then_some(ValueRef::Int(nearest as i64))?;
            bound.inclusive = true;
        }
        // Longer values share the key of their prefix, so that key has to stay inside. So do its
        // other cases and accents, which only break ties: 'a' < 'A' < 'ab'.
        let part = &self.open_parts[0];
        if part.prefix.is_some()
            && let ValueRef::Bytes(text) = indexed_value(bound.value, part, self.column_type())
        {
            return Some((self.clone().with_start_of_part(text).bytes, true));
        }
        let inclusive = bound.inclusive;
        (!bound.value.is_null()).then(|| (self.clone().with_part(bound.value).bytes, inclusive))
    }

    fn with_part(mut self, value: ValueRef<'_>) -> Self {
        write_part(value, &self.open_parts[0], self.column_type(), self.marked, &mut self.bytes);
        self.open_parts = &self.open_parts[1..];
        if self.marked && self.open_parts.is_empty() {
            (self.open_parts, self.marked) = (&self.table.primary().parts, false);
        }
        self
    }

    fn column_type(&self) -> &'a DataType {
        &self.table.columns[self.open_parts[0].column].ty
    }

    fn integer_domain(&self) -> std::ops::RangeInclusive<i128> {
        if self.column_type().unsigned {
            0..=u64::MAX.into()
        } else {
            i64::MIN.into()..=i64::MAX.into()
        }
    }
}

/// The floor and the ceiling of a number, saturated. `None` for NULL.
fn integers_around(bound: &Bound<'_>) -> Option<(i128, i128)> {
    match bound.value {
        ValueRef::Int(int) => {
            let exact = if bound.ty.unsigned { (int as u64).into() } else { int.into() };
            Some((exact, exact))
        }
        ValueRef::Double(double) => Some((double.floor() as i128, double.ceil() as i128)),
        ValueRef::Decimal(decimal) => {
            let beyond = if decimal.is_negative() { i128::MIN } else { i128::MAX };
            Some((
                decimal.floor().to_i128().unwrap_or(beyond),
                decimal.ceil().to_i128().unwrap_or(beyond),
            ))
        }
        ValueRef::Null | ValueRef::Bytes(_) => None,
    }
}

/// The first key after all that begin with `prefix`, if there is one.
pub(crate) fn past_prefix(mut prefix: Vec<u8>) -> Option<Vec<u8>> {
    while prefix.pop_if(|byte| *byte == u8::MAX).is_some() {}
    *prefix.last_mut()? += 1;
    Some(prefix)
}

/// Sorts ranges and joins those that overlap, so that no key is read twice.
pub fn merge_ranges(ranges: &mut Vec<KeyRange>) {
    use KeyRange::{Row, Span};
    // A span goes ahead of the row at its start, so that it takes that row in.
    fn position(range: &KeyRange) -> (&[u8], bool) {
        match range {
            Span { start, .. } => (start, false),
            Row(key) => (key, true),
        }
    }
    ranges.sort_unstable_by(|a, b| position(a).cmp(&position(b)));
    ranges.dedup_by(|next, kept| match (kept, next) {
        (Row(key), next) => key == position(next).0,
        (Span { end: None, .. }, _) => true,
        (Span { end: Some(end), .. }, next) if position(next).0 >= end.as_slice() => false,
        (Span { .. }, Row(_)) => true,
        (Span { end, .. }, Span { end: next_end, .. }) => {
            *end = end.take().zip(next_end.take()).map(|(a, b)| a.max(b));
            true
        }
    });
}
