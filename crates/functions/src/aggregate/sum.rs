//! `COUNT`, `SUM` and `AVG`.

use rutile_plan::{Accumulator, AggregateCall};
use rutile_types::{Context, Data, Decimal, Repr, Result, ValueRef, Vector};

use super::{accumulating, for_each_value, known_rows};
use crate::arithmetic::{finite, out_of_range};
use crate::coerce::to_number;
use crate::kernel::widen;
use crate::registry::Call;
use crate::types::{self, whole_digits};

/// The digits that MySQL adds to the type of a sum.
const SUM_DIGITS: u32 = 22;

pub(super) fn count(call: Call) -> Result<AggregateCall> {
    Ok(accumulating(
        call.name,
        call.arguments,
        types::bigint(false).with_nullable(false),
        Count::default(),
    ))
}

pub(super) fn sum(call: Call) -> Result<AggregateCall> {
    Ok(total(call, None))
}

pub(super) fn average(call: Call) -> Result<AggregateCall> {
    let increment = call.settings.div_precision_increment;
    Ok(total(call, Some(increment)))
}

/// An average has the `increment` of its division.
fn total(call: Call, increment: Option<u8>) -> AggregateCall {
    let Call { name, arguments, .. } = call.coerce_all(to_number);
    let from = &arguments[0].ty;
    let scale = from.scale.saturating_add(increment.unwrap_or(0));
    if from.repr() == Repr::Double {
        let empty = DoubleSum { averages: increment.is_some(), totals: Vec::new() };
        return accumulating(name, arguments, types::double_with_scale(scale), empty);
    }
    let digits = whole_digits(from) + if increment.is_some() { 0 } else { SUM_DIGITS };
    let empty = ExactSum { increment, unsigned: from.unsigned, ..ExactSum::default() };
    accumulating(name, arguments, types::decimal(digits, scale, false), empty)
}

#[derive(Clone, Default)]
struct Count(Vec<i64>);

impl Accumulator for Count {
    fn update(
        &mut self,
        arguments: &[&Vector],
        groups: &[u32],
        group_count: usize,
        _: &mut Context,
    ) -> Result<()> {
        self.0.resize(group_count, 0);
        let counts = self.0.as_mut_slice();
        if arguments.iter().any(|argument| argument.may_have_nulls()) {
            known_rows(arguments, groups).for_each(|(_, group)| counts[group] += 1);
        } else if let [only] = counts {
            *only += groups.len() as i64;
        } else {
            groups.iter().for_each(|&group| counts[group as usize] += 1);
        }
        Ok(())
    }

    fn merge(&mut self, into: usize, from: usize) -> Result<()> {
        self.0[into] += self.0[from];
        Ok(())
    }

    fn finish(mut self: Box<Self>, group_count: usize, _: &mut Context) -> Result<Vector> {
        self.0.resize(group_count, 0);
        Ok(Data::Int(self.0).into())
    }

    fn memory_bytes(&self) -> usize {
        size_of_val(self.0.as_slice())
    }
}

/// Sums 64-bit values in 128 bits, which no number of rows can overflow.
#[derive(Clone, Default)]
struct ExactSum {
    increment: Option<u8>,
    unsigned: bool,
    /// Sums and counts for each scale that has been seen, which is seldom more than one.
    lanes: Vec<(u8, Vec<(i128, u64)>)>,
    /// Those of the values that do not fit 64 bits.
    wide: Vec<(Decimal, u64)>,
}

impl ExactSum {
    fn add_units(
        &mut self,
        vector: &Vector,
        units: &[i64],
        scale: u8,
        groups: &[u32],
        group_count: usize,
    ) {
        let lane = self.lanes.iter().position(|lane| lane.0 == scale).unwrap_or_else(|| {
            self.lanes.push((scale, Vec::new()));
            self.lanes.len() - 1
        });
        let totals = &mut self.lanes[lane].1;
        totals.resize(group_count, (0, 0));
        let unsigned = self.unsigned && vector.repr() == Repr::Int;
        match totals.as_mut_slice() {
            [(sum, count)] if !vector.may_have_nulls() => {
                *sum += units.iter().map(|&unit| widen(unit, unsigned)).sum::<i128>();
                *count += units.len() as u64;
            }
            totals => for_each_value(vector, units, groups, |group, unit| {
                let (sum, count) = &mut totals[group];
                *sum += widen(unit, unsigned);
                *count += 1;
            }),
        }
    }

    fn result(&self, group: usize) -> Result<ValueRef<'static>> {
        let lanes = self.lanes.iter().filter_map(|(scale, totals)| {
            totals.get(group).map(|&(sum, count)| (Decimal::from_scaled(sum, *scale), count))
        });
        let mut parts = lanes.chain(self.wide.get(group).copied()).filter(|&(_, count)| count > 0);
        let Some(first) = parts.next() else { return Ok(ValueRef::Null) };
        let total = parts.try_fold(first, |a, b| Some((a.0.checked_add(b.0)?, a.1 + b.1)));
        let result = total.and_then(|(sum, count)| match self.increment {
            Some(increment) => sum.checked_div(Decimal::from_scaled(count.into(), 0), increment),
            None => Some(sum),
        });
        result.map(ValueRef::Decimal).ok_or_else(|| out_of_range("DECIMAL", "sum"))
    }
}

impl Accumulator for ExactSum {
    fn update(
        &mut self,
        arguments: &[&Vector],
        groups: &[u32],
        group_count: usize,
        _: &mut Context,
    ) -> Result<()> {
        let vector = arguments[0];
        match vector.data() {
            Data::Int(units) => self.add_units(vector, units, 0, groups, group_count),
            Data::Scaled { units, scale } => {
                self.add_units(vector, units, *scale, groups, group_count)
            }
            Data::Decimal(decimals) => {
                self.wide.resize(group_count, (Decimal::from_scaled(0, 0), 0));
                for (row, group) in known_rows(arguments, groups) {
                    let (sum, count) = &mut self.wide[group];
                    *sum = sum
                        .checked_add(decimals[row])
                        .ok_or_else(|| out_of_range("DECIMAL", "sum"))?;
                    *count += 1;
                }
            }
            Data::Double(_) | Data::Bytes(_) => {
                return Err(rutile_types::Error::internal("an exact sum of inexact values"));
            }
        }
        Ok(())
    }

    fn merge(&mut self, into: usize, from: usize) -> Result<()> {
        for (_, totals) in &mut self.lanes {
            let (sum, count) = totals[from];
            totals[into] = (totals[into].0 + sum, totals[into].1 + count);
        }
        if let Some(&(more, count)) = self.wide.get(from) {
            let sum = self.wide[into].0.checked_add(more);
            let sum = sum.ok_or_else(|| out_of_range("DECIMAL", "sum"))?;
            self.wide[into] = (sum, self.wide[into].1 + count);
        }
        Ok(())
    }

    fn finish(self: Box<Self>, group_count: usize, _: &mut Context) -> Result<Vector> {
        let mut out = Vector::new(Repr::Decimal);
        for group in 0..group_count {
            out.push(self.result(group)?);
        }
        Ok(out)
    }

    fn memory_bytes(&self) -> usize {
        let lanes = self.lanes.iter().map(|(_, totals)| size_of_val(totals.as_slice()));
        lanes.sum::<usize>() + size_of_val(self.wide.as_slice())
    }
}

#[derive(Clone)]
struct DoubleSum {
    averages: bool,
    totals: Vec<(f64, u64)>,
}

impl Accumulator for DoubleSum {
    fn update(
        &mut self,
        arguments: &[&Vector],
        groups: &[u32],
        group_count: usize,
        _: &mut Context,
    ) -> Result<()> {
        self.totals.resize(group_count, (0.0, 0));
        if let Data::Double(values) = arguments[0].data() {
            for_each_value(arguments[0], values, groups, |group, value| {
                let (sum, count) = &mut self.totals[group];
                *sum += value;
                *count += 1;
            });
        }
        Ok(())
    }

    fn merge(&mut self, into: usize, from: usize) -> Result<()> {
        let (sum, count) = self.totals[from];
        self.totals[into] = (self.totals[into].0 + sum, self.totals[into].1 + count);
        Ok(())
    }

    fn finish(mut self: Box<Self>, group_count: usize, _: &mut Context) -> Result<Vector> {
        self.totals.resize(group_count, (0.0, 0));
        let mut out = Vector::new(Repr::Double);
        for (sum, count) in self.totals {
            finite(sum, "sum")?;
            let result = if self.averages { sum / count as f64 } else { sum };
            out.push(if count == 0 { ValueRef::Null } else { ValueRef::Double(result) });
        }
        Ok(out)
    }

    fn memory_bytes(&self) -> usize {
        size_of_val(self.totals.as_slice())
    }
}
