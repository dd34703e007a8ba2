//! Aggregates that keep one of their group's values.

use std::cmp::Ordering;

use rutile_plan::{Accumulator, AggregateCall, Expr};
use rutile_types::{Context, Data, DataType, Result, Value, ValueRef, Vector, order};

use super::{accumulating, for_each_value, known_rows};
use crate::registry::Call;

pub(super) fn min(call: Call) -> Result<AggregateCall> {
    Ok(extreme(call, Ordering::Less))
}

pub(super) fn max(call: Call) -> Result<AggregateCall> {
    Ok(extreme(call, Ordering::Greater))
}

fn extreme(call: Call, wanted: Ordering) -> AggregateCall {
    let ty = DataType { zerofill: false, ..call.ty(0).clone().with_nullable(true) };
    let empty = Extreme { wanted, ty: ty.clone(), best: Vec::new(), string_bytes: 0 };
    accumulating(call.name, call.arguments, ty, empty)
}

/// The value in the group's first row, even if it is NULL.
pub fn first_value(argument: Expr) -> AggregateCall {
    let ty = argument.ty.clone().with_nullable(true);
    let empty = First { values: Vector::new(ty.repr()), positions: Vec::new() };
    accumulating("any_value", vec![argument], ty, empty)
}

#[derive(Clone)]
struct Extreme {
    wanted: Ordering,
    ty: DataType,
    best: Vec<Value>,
    string_bytes: usize,
}

impl Extreme {
    #[inline]
    fn improves(&self, group: usize, value: ValueRef<'_>) -> bool {
        let best = &self.best[group];
        best.is_null() || order::compare(value, &self.ty, best.as_ref(), &self.ty) == self.wanted
    }

    fn set(&mut self, group: usize, value: Value) {
        let heap_bytes =
            |value: &Value| if let Value::Bytes(bytes) = value { bytes.len() } else { 0 };
        self.string_bytes = self.string_bytes + heap_bytes(&value) - heap_bytes(&self.best[group]);
        self.best[group] = value;
    }
}

impl Accumulator for Extreme {
    fn update(
        &mut self,
        arguments: &[&Vector],
        groups: &[u32],
        group_count: usize,
        _: &mut Context,
    ) -> Result<()> {
        self.best.resize(group_count, Value::Null);
        let vector = arguments[0];
        if let Data::Int(values) = vector.data() {
            // Flipping bits turns each of the four orders into that of a signed maximum.
            let flip =
                if self.ty.unsigned { i64::MIN } else { 0 } ^ -i64::from(self.wanted.is_lt());
            for_each_value(vector, values, groups, |group, value| match &mut self.best[group] {
                Value::Int(best) => *best = (*best ^ flip).max(value ^ flip) ^ flip,
                unset => *unset = Value::Int(value),
            });
            return Ok(());
        }
        for (row, group) in known_rows(arguments, groups) {
            if self.improves(group, vector.get(row)) {
                self.set(group, vector.get(row).to_value());
            }
        }
        Ok(())
    }

    fn merge(&mut self, into: usize, from: usize) -> Result<()> {
        let value = &self.best[from];
        if !value.is_null() && self.improves(into, value.as_ref()) {
            self.set(into, value.clone());
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, group_count: usize, _: &mut Context) -> Result<Vector> {
        self.best.resize(group_count, Value::Null);
        let mut out = Vector::new(self.ty.repr());
        self.best.iter().for_each(|value| out.push(value.as_ref()));
        Ok(out)
    }

    fn memory_bytes(&self) -> usize {
        size_of_val(self.best.as_slice()) + self.string_bytes
    }
}

#[derive(Clone)]
struct First {
    values: Vector,
    /// Where each group's value is.
    positions: Vec<Option<u32>>,
}

impl Accumulator for First {
    fn update(
        &mut self,
        arguments: &[&Vector],
        groups: &[u32],
        group_count: usize,
        _: &mut Context,
    ) -> Result<()> {
        self.positions.resize(group_count, None);
        for (row, &group) in groups.iter().enumerate() {
            self.positions[group as usize].get_or_insert_with(|| {
                self.values.push(arguments[0].get(row));
                self.values.len() as u32 - 1
            });
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, group_count: usize, _: &mut Context) -> Result<Vector> {
        self.positions.resize(group_count, None);
        let null = self.values.len() as u32;
        if self.positions.contains(&None) {
            self.values.push(ValueRef::Null);
        }
        let rows: Vec<u32> =
            self.positions.iter().map(|position| position.unwrap_or(null)).collect();
        Ok(self.values.gather(&rows))
    }

    fn memory_bytes(&self) -> usize {
        self.values.memory_bytes() + size_of_val(self.positions.as_slice())
    }
}
