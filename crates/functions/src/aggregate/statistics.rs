//! Variances, standard deviations and the bitwise aggregates.

use rutile_plan::{Accumulator, AggregateCall};
use rutile_types::{Context, Data, Error, Repr, Result, ValueRef, Vector};

use super::{accumulating, for_each_value};
use crate::arithmetic::finite;
use crate::bits::is_binary_string;
use crate::coerce::{to_double, to_int};
use crate::registry::Call;
use crate::types;

/// The variance of a sample has one degree of freedom less than it has rows.
pub(super) fn spread(
    call: Call,
    lost_degrees: u64,
    from_variance: fn(f64) -> f64,
) -> Result<AggregateCall> {
    let Call { name, arguments, .. } = call.coerce_all(to_double);
    Ok(accumulating(
        name,
        arguments,
        types::double(),
        Spread { lost_degrees, from_variance, moments: Vec::new() },
    ))
}

pub(super) fn bitwise(
    call: Call,
    identity: i64,
    apply: fn(i64, i64) -> i64,
) -> Result<AggregateCall> {
    if is_binary_string(call.ty(0)) {
        return Err(Error::unsupported(format_args!("{} of binary strings", call.name)));
    }
    let Call { name, arguments, .. } = call.coerce_all(to_int);
    let ty = types::bigint(true).with_nullable(false);
    Ok(accumulating(name, arguments, ty, Bitwise { identity, apply, bits: Vec::new() }))
}

#[derive(Clone)]
struct Spread {
    lost_degrees: u64,
    from_variance: fn(f64) -> f64,
    moments: Vec<Moments>,
}

/// Welford's recurrence, which does not subtract large sums.
#[derive(Clone, Default)]
struct Moments {
    count: u64,
    mean: f64,
    squares: f64,
}

impl Accumulator for Spread {
    fn update(
        &mut self,
        arguments: &[&Vector],
        groups: &[u32],
        group_count: usize,
        _: &mut Context,
    ) -> Result<()> {
        self.moments.resize(group_count, Moments::default());
        if let Data::Double(values) = arguments[0].data() {
            for_each_value(arguments[0], values, groups, |group, value| {
                let Moments { count, mean, squares } = &mut self.moments[group];
                let distance = value - *mean;
                *count += 1;
                *mean += distance / *count as f64;
                *squares += distance * (value - *mean);
            });
        }
        Ok(())
    }

    fn merge(&mut self, into: usize, from: usize) -> Result<()> {
        let more = self.moments[from].clone();
        let own = &mut self.moments[into];
        if own.count == 0 {
            *own = more;
        } else if more.count > 0 {
            // For a single row this rounds exactly as the recurrence does.
            let distance = (more.mean - own.mean) * more.count as f64;
            own.count += more.count;
            own.mean += distance / own.count as f64;
            own.squares += more.squares + distance * (more.mean - own.mean);
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, group_count: usize, _: &mut Context) -> Result<Vector> {
        self.moments.resize(group_count, Moments::default());
        let mut out = Vector::new(Repr::Double);
        for Moments { count, squares, .. } in self.moments {
            finite(squares, "variance")?;
            out.push(match count.saturating_sub(self.lost_degrees) {
                0 => ValueRef::Null,
                degrees => ValueRef::Double((self.from_variance)(squares / degrees as f64)),
            });
        }
        Ok(out)
    }

    fn memory_bytes(&self) -> usize {
        size_of_val(self.moments.as_slice())
    }
}

#[derive(Clone)]
struct Bitwise {
    identity: i64,
    apply: fn(i64, i64) -> i64,
    bits: Vec<i64>,
}

impl Accumulator for Bitwise {
    fn update(
        &mut self,
        arguments: &[&Vector],
        groups: &[u32],
        group_count: usize,
        _: &mut Context,
    ) -> Result<()> {
        self.bits.resize(group_count, self.identity);
        if let Data::Int(values) = arguments[0].data() {
            for_each_value(arguments[0], values, groups, |group, value| {
                self.bits[group] = (self.apply)(self.bits[group], value);
            });
        }
        Ok(())
    }

    fn merge(&mut self, into: usize, from: usize) -> Result<()> {
        self.bits[into] = (self.apply)(self.bits[into], self.bits[from]);
        Ok(())
    }

    fn finish(mut self: Box<Self>, group_count: usize, _: &mut Context) -> Result<Vector> {
        self.bits.resize(group_count, self.identity);
        Ok(Data::Int(self.bits).into())
    }

    fn memory_bytes(&self) -> usize {
        size_of_val(self.bits.as_slice())
    }
}
