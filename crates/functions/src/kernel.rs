//! Turns a description of one row into a function over vectors.
//!
//! ```text
//! fn sqrt(call: Call) -> Result<Expr> {
//!     let kernel = call.coerce_all(to_double).returning(types::double());
//!     Ok(kernel.double(|row| Ok(Some(row.double(0).sqrt()).filter(|root| !root.is_nan()))))
//! }
//! ```
//!
//! A row with a NULL argument gives NULL without reaching the body, and constant arguments are
//! computed once. The loop exists once, so each function adds only its body to the build.

use std::fmt;
use std::sync::Arc;

use rutile_plan::{Expr, ExprKind, Function, ScalarFunction, Volatility};
use rutile_types::{Context, Data, DataType, Decimal, Repr, Result, ValueRef, Vector};

/// A call whose arguments and result type are settled, and which lacks only its body.
pub(crate) struct Kernel {
    arguments: Vec<Expr>,
    ty: DataType,
    traits: Traits,
}

struct Traits {
    name: &'static str,
    repr: Repr,
    volatility: Volatility,
    takes_nulls: bool,
    fast_loop: Option<Box<FastLoop>>,
}

/// Computes all rows, NULLs' fillers too, or declines and leaves the batch to the body.
type FastLoop = dyn Fn(&[&Vector]) -> Option<Data> + Send + Sync;

/// Pushes exactly one value.
type Body = dyn Fn(&mut Row<'_>, &mut Vector) -> Result<()> + Send + Sync;

/// The arguments of one row. Asking for the wrong representation, or for a NULL, gives zero.
pub(crate) struct Row<'a> {
    arguments: &'a [&'a Vector],
    index: usize,
    buffer: Vec<u8>,
    pub context: &'a mut Context,
}

impl Kernel {
    /// Within one name, the arguments and the result type must decide the result.
    pub fn new(name: &'static str, arguments: Vec<Expr>, ty: DataType) -> Self {
        let volatility = Volatility::Immutable;
        let traits =
            Traits { name, repr: ty.repr(), volatility, takes_nulls: false, fast_loop: None };
        Self { arguments, ty, traits }
    }

    /// Declares that only a NULL argument makes the result NULL.
    pub fn total(mut self) -> Self {
        self.ty.nullable = self.arguments.iter().any(|argument| argument.ty.nullable);
        self
    }

    /// Lets rows with NULL arguments reach the body.
    pub fn takes_nulls(mut self) -> Self {
        self.traits.takes_nulls = true;
        self
    }

    pub fn volatility(mut self, volatility: Volatility) -> Self {
        self.traits.volatility = volatility;
        self
    }

    pub fn fast_loop(
        mut self,
        run: impl Fn(&[&Vector]) -> Option<Data> + Send + Sync + 'static,
    ) -> Self {
        self.traits.fast_loop = Some(Box::new(run));
        self
    }

    /// Also for conditions, dates and times. `None` is NULL, here and below.
    pub fn int(
        self,
        body: impl Fn(&mut Row<'_>) -> Result<Option<i64>> + Send + Sync + 'static,
    ) -> Expr {
        self.value(move |row| Ok(body(row)?.map_or(ValueRef::Null, ValueRef::Int)))
    }

    pub fn double(
        self,
        body: impl Fn(&mut Row<'_>) -> Result<Option<f64>> + Send + Sync + 'static,
    ) -> Expr {
        self.value(move |row| Ok(body(row)?.map_or(ValueRef::Null, ValueRef::Double)))
    }

    pub fn decimal(
        self,
        body: impl Fn(&mut Row<'_>) -> Result<Option<Decimal>> + Send + Sync + 'static,
    ) -> Expr {
        self.value(move |row| Ok(body(row)?.map_or(ValueRef::Null, ValueRef::Decimal)))
    }

    /// The body writes its string to an empty buffer.
    pub fn bytes(
        self,
        body: impl Fn(&mut Row<'_>, &mut Vec<u8>) -> Result<Option<()>> + Send + Sync + 'static,
    ) -> Expr {
        self.pushing(move |row, out| {
            let mut buffer = std::mem::take(&mut row.buffer);
            buffer.clear();
            push(
                out,
                body(row, &mut buffer)?.map_or(ValueRef::Null, |()| ValueRef::Bytes(&buffer)),
            );
            row.buffer = buffer;
            Ok(())
        })
    }

    /// For a result of any representation, or one that is part of an argument.
    pub fn value(
        self,
        body: impl for<'a> Fn(&mut Row<'a>) -> Result<ValueRef<'a>> + Send + Sync + 'static,
    ) -> Expr {
        self.pushing(move |row, out| body(row).map(|value| push(out, value)))
    }

    /// The body pushes exactly one value.
    pub fn pushing(
        self,
        body: impl Fn(&mut Row<'_>, &mut Vector) -> Result<()> + Send + Sync + 'static,
    ) -> Expr {
        self.finish(Box::new(body))
    }

    fn finish(self, body: Box<Body>) -> Expr {
        let function = Function(Arc::new(RowFunction { traits: self.traits, body }));
        Expr::new(ExprKind::Call(function, self.arguments), self.ty)
    }
}

/// Keeps a copy of `Vector::push` out of every function.
#[inline(never)]
fn push(out: &mut Vector, value: ValueRef<'_>) {
    out.push(value);
}

impl<'a> Row<'a> {
    /// The number of arguments.
    pub fn count(&self) -> usize {
        self.arguments.len()
    }

    #[inline]
    pub fn value(&self, argument: usize) -> ValueRef<'a> {
        self.arguments[argument].argument(self.index)
    }

    pub fn int(&self, argument: usize) -> i64 {
        if let ValueRef::Int(int) = self.value(argument) { int } else { 0 }
    }

    pub fn double(&self, argument: usize) -> f64 {
        if let ValueRef::Double(double) = self.value(argument) { double } else { 0.0 }
    }

    pub fn decimal(&self, argument: usize) -> Decimal {
        match self.value(argument) {
            ValueRef::Decimal(decimal) => decimal,
            _ => Decimal::from_scaled(0, 0),
        }
    }

    pub fn bytes(&self, argument: usize) -> &'a [u8] {
        if let ValueRef::Bytes(bytes) = self.value(argument) { bytes } else { &[] }
    }

    /// An integer with its true sign.
    pub fn wide(&self, argument: usize, unsigned: bool) -> i128 {
        widen(self.int(argument), unsigned)
    }
}

#[inline]
pub(crate) fn widen(int: i64, unsigned: bool) -> i128 {
    if unsigned { int.cast_unsigned().into() } else { int.into() }
}

struct RowFunction {
    traits: Traits,
    body: Box<Body>,
}

impl ScalarFunction for RowFunction {
    fn name(&self) -> &str {
        self.traits.name
    }

    fn volatility(&self) -> Volatility {
        self.traits.volatility
    }

    fn call(&self, arguments: &[&Vector], rows: usize, context: &mut Context) -> Result<Vector> {
        let Traits { repr, volatility, takes_nulls, ref fast_loop, .. } = self.traits;
        let constant = volatility < Volatility::Volatile
            && arguments.iter().all(|argument| argument.len() == 1);
        let rows = if constant { 1 } else { rows };
        let skips = !takes_nulls && arguments.iter().any(|argument| argument.may_have_nulls());
        let is_null = |row| {
            arguments.iter().any(|vector| vector.is_null(if vector.len() == 1 { 0 } else { row }))
        };
        if let Some(mut data) = fast_loop.as_ref().and_then(|run| run(arguments)) {
            let nulls: Vec<bool> =
                if skips { (0..rows).map(is_null).collect() } else { Vec::new() };
            match &mut data {
                Data::Int(values) | Data::Scaled { units: values, .. } => {
                    clear_fillers(values, &nulls)
                }
                Data::Double(values) => clear_fillers(values, &nulls),
                Data::Decimal(_) | Data::Bytes(_) => {}
            }
            return Ok(Vector::with_nulls(data, nulls));
        }
        let mut out = Vector::new(repr);
        let mut row = Row { arguments, index: 0, buffer: Vec::new(), context };
        for index in 0..rows {
            if skips && is_null(index) {
                push(&mut out, ValueRef::Null);
            } else {
                row.index = index;
                (self.body)(&mut row, &mut out)?;
            }
        }
        Ok(out)
    }
}

fn clear_fillers<T: Default>(values: &mut [T], nulls: &[bool]) {
    values
        .iter_mut()
        .zip(nulls)
        .filter(|(_, null)| **null)
        .for_each(|(value, _)| *value = T::default());
}

impl fmt::Debug for RowFunction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.traits.name)
    }
}
