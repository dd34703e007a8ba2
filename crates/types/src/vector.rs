//! A column of values.
//!
//! ```text
//! data   Int [ 7, 0, 9 ]     a NULL has a filler, so kernels loop over plain slices
//! nulls      [ f, t ]        may be shorter than the data: the rest is not NULL
//! ```
//!
//! A vector of one value also stands for a constant: where a kernel takes a row count, an
//! argument has that many values or exactly one. Columns of a [`crate::Batch`] are always whole.

use crate::{Decimal, Repr, ValueRef};

#[derive(Clone, Debug)]
pub struct Vector {
    data: Data,
    nulls: Vec<bool>,
}

#[derive(Clone, Debug)]
pub enum Data {
    Int(Vec<i64>),
    Double(Vec<f64>),
    /// Decimals that share a scale and fit 64 bits. Any other value widens them to `Decimal`.
    Scaled {
        units: Vec<i64>,
        scale: u8,
    },
    Decimal(Vec<Decimal>),
    Bytes(Strings),
}

/// Byte strings, end to end in one buffer.
#[derive(Clone, Debug, Default)]
pub struct Strings {
    ends: Vec<usize>,
    bytes: Vec<u8>,
}

impl Vector {
    #[inline]
    pub fn new(repr: Repr) -> Self {
        Self::from(match repr {
            Repr::Int => Data::Int(Vec::new()),
            Repr::Double => Data::Double(Vec::new()),
            Repr::Decimal => Data::Scaled { units: Vec::new(), scale: 0 },
            Repr::Bytes => Data::Bytes(Strings::default()),
        })
    }

    pub fn constant(value: ValueRef<'_>, repr: Repr) -> Self {
        let mut vector = Self::new(repr);
        vector.push(value);
        vector
    }

    /// `nulls` may be shorter than `data`.
    pub fn with_nulls(data: Data, nulls: Vec<bool>) -> Self {
        Self { data, nulls }
    }

    pub fn data(&self) -> &Data {
        &self.data
    }

    pub fn repr(&self) -> Repr {
        match self.data {
            Data::Int(_) => Repr::Int,
            Data::Double(_) => Repr::Double,
            Data::Scaled { .. } | Data::Decimal(_) => Repr::Decimal,
            Data::Bytes(_) => Repr::Bytes,
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        match &self.data {
            Data::Int(values) | Data::Scaled { units: values, .. } => values.len(),
            Data::Double(values) => values.len(),
            Data::Decimal(values) => values.len(),
            Data::Bytes(strings) => strings.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// False promises that no value is NULL.
    #[inline]
    pub fn may_have_nulls(&self) -> bool {
        !self.nulls.is_empty()
    }

    #[inline]
    pub fn is_null(&self, row: usize) -> bool {
        self.nulls.get(row) == Some(&true)
    }

    #[inline]
    pub fn get(&self, row: usize) -> ValueRef<'_> {
        if self.is_null(row) {
            return ValueRef::Null;
        }
        match &self.data {
            Data::Int(values) => ValueRef::Int(values[row]),
            Data::Double(values) => ValueRef::Double(values[row]),
            Data::Scaled { units, scale } => {
                ValueRef::Decimal(Decimal::from_scaled(units[row].into(), *scale))
            }
            Data::Decimal(values) => ValueRef::Decimal(values[row]),
            Data::Bytes(strings) => ValueRef::Bytes(strings.get(row)),
        }
    }

    /// As [`get`](Self::get), for an argument that may be a constant.
    #[inline]
    pub fn argument(&self, row: usize) -> ValueRef<'_> {
        self.get(if self.len() == 1 { 0 } else { row })
    }

    /// Panics if the value has another representation, which the binder's casts rule out.
    #[inline]
    pub fn push(&mut self, value: ValueRef<'_>) {
        match (&mut self.data, value) {
            (Data::Int(values), ValueRef::Int(int)) => values.push(int),
            (Data::Bytes(strings), ValueRef::Bytes(bytes)) => strings.push(bytes),
            (Data::Double(values), ValueRef::Double(double)) => values.push(double),
            (_, ValueRef::Decimal(decimal)) => self.push_decimal(decimal),
            (_, ValueRef::Null) => self.push_null(),
            (_, value) => panic!("{value:?} pushed to a {:?} vector", self.repr()),
        }
    }

    fn push_null(&mut self) {
        self.nulls.resize(self.len(), false);
        self.nulls.push(true);
        match &mut self.data {
            Data::Int(values) | Data::Scaled { units: values, .. } => values.push(0),
            Data::Double(values) => values.push(0.0),
            Data::Decimal(values) => values.push(Decimal::from_scaled(0, 0)),
            Data::Bytes(strings) => strings.push(&[]),
        }
    }

    fn push_decimal(&mut self, decimal: Decimal) {
        match &mut self.data {
            Data::Decimal(values) => values.push(decimal),
            Data::Scaled { units, scale } => match decimal.to_units() {
                Some(unit) if decimal.scale() == *scale => units.push(unit),
                Some(unit) if self.nulls.len() == units.len() && !self.nulls.contains(&false) => {
                    *scale = decimal.scale();
                    units.push(unit);
                }
                _ => {
                    let widened = units.iter().map(|&u| Decimal::from_scaled(u.into(), *scale));
                    self.data = Data::Decimal(widened.chain([decimal]).collect());
                }
            },
            _ => panic!("a decimal pushed to a {:?} vector", self.repr()),
        }
    }

    /// The values at `rows`, in that order.
    pub fn gather(&self, rows: &[u32]) -> Self {
        fn pick<T: Copy>(values: &[T], rows: &[u32]) -> Vec<T> {
            rows.iter().map(|&row| values[row as usize]).collect()
        }
        let data = match &self.data {
            Data::Int(values) => Data::Int(pick(values, rows)),
            Data::Double(values) => Data::Double(pick(values, rows)),
            Data::Scaled { units, scale } => {
                Data::Scaled { units: pick(units, rows), scale: *scale }
            }
            Data::Decimal(values) => Data::Decimal(pick(values, rows)),
            Data::Bytes(strings) => Data::Bytes(strings.gather(rows)),
        };
        let mut nulls = Vec::new();
        if self.may_have_nulls() {
            nulls.extend(rows.iter().map(|&row| self.is_null(row as usize)));
        }
        Self { data, nulls }
    }

    /// Repeats a constant so that there are `rows` values.
    pub fn expand(self, rows: usize) -> Self {
        if self.len() == rows { self } else { self.gather(&vec![0; rows]) }
    }

    pub fn append(&mut self, other: &Self) {
        let before = self.len();
        match (&mut self.data, &other.data) {
            (Data::Int(values), Data::Int(more)) => values.extend_from_slice(more),
            (Data::Double(values), Data::Double(more)) => values.extend_from_slice(more),
            (Data::Bytes(strings), Data::Bytes(more)) => {
                let offset = strings.bytes.len();
                strings.bytes.extend_from_slice(&more.bytes);
                strings.ends.extend(more.ends.iter().map(|end| end + offset));
            }
            _ => return (0..other.len()).for_each(|row| self.push(other.get(row))),
        }
        if other.may_have_nulls() {
            self.nulls.resize(before, false);
            self.nulls.extend_from_slice(&other.nulls);
        }
    }

    pub fn memory_bytes(&self) -> usize {
        self.nulls.len()
            + match &self.data {
                Data::Decimal(values) => size_of_val(values.as_slice()),
                Data::Bytes(strings) => strings.memory_bytes(),
                _ => self.len() * size_of::<i64>(),
            }
    }
}

impl From<Data> for Vector {
    #[inline]
    fn from(data: Data) -> Self {
        Self { data, nulls: Vec::new() }
    }
}

impl Strings {
    #[inline]
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    #[inline]
    pub fn get(&self, row: usize) -> &[u8] {
        let start = if row == 0 { 0 } else { self.ends[row - 1] };
        &self.bytes[start..self.ends[row]]
    }

    #[inline]
    pub fn push(&mut self, bytes: &[u8]) {
        self.push_with(|buffer| buffer.extend_from_slice(bytes));
    }

    /// Adds the string that `write` appends to the buffer.
    #[inline]
    pub fn push_with<R>(&mut self, write: impl FnOnce(&mut Vec<u8>) -> R) -> R {
        let result = write(&mut self.bytes);
        self.ends.push(self.bytes.len());
        result
    }

    pub fn memory_bytes(&self) -> usize {
        self.bytes.len() + size_of_val(self.ends.as_slice())
    }

    fn gather(&self, rows: &[u32]) -> Self {
        let size = rows.iter().map(|&row| self.get(row as usize).len()).sum();
        let mut picked =
            Self { ends: Vec::with_capacity(rows.len()), bytes: Vec::with_capacity(size) };
        rows.iter().for_each(|&row| picked.push(self.get(row as usize)));
        picked
    }
}
