//! String functions.
//!
//! A function that joins strings, like `CONCAT`, takes the collation that they agree on. One that
//! works on a string, like `REPLACE`, takes that string's, and converts its other arguments to it.
//! Positions count characters from 1. No result is longer than `max_allowed_packet`: it is NULL,
//! with a warning, and is never built.

pub(crate) mod build;
pub(crate) mod case;
pub(crate) mod digest;
pub(crate) mod encode;
pub(crate) mod format;
mod pattern;
pub(crate) mod regexp;
pub(crate) mod search;
pub(crate) mod slice;

use rutile_plan::{Expr, ExprKind};
use rutile_types::{
    Charset, Coercibility, Collation, Context, DataType, Error, Result, Value, code,
};

use crate::coerce::{replace, to_int, to_string};
use crate::collations::{claim, common_collation};
use crate::kernel::Kernel;
use crate::registry::Call;
use crate::{literal_int, types};

/// The length in characters that MySQL reports when only the run decides it.
const UNBOUNDED: u64 = 1 << 24;

/// The collation that a call's strings have been converted to.
#[derive(Clone, Copy)]
struct Text {
    collation: Collation,
    coercibility: Coercibility,
}

impl Text {
    /// For a result that owes nothing to the collations of the arguments.
    fn of_connection(call: &Call) -> Self {
        Self { collation: call.settings.collation, coercibility: Coercibility::Literal }
    }

    const BINARY: Self = Self { collation: Collation::BINARY, coercibility: Coercibility::Literal };

    /// Converts the first argument to a string, and those at `others` to strings of its collation.
    fn of_first(call: &mut Call, others: &[usize]) -> Result<Self> {
        let text = Self::agreed(call, 0..1)?;
        for &at in others {
            if let Some(argument) = call.arguments.get_mut(at) {
                replace(argument, |other| to_string(other, text.collation));
            }
        }
        Ok(text)
    }

    /// Converts these arguments to strings of the collation that they agree on.
    fn agreed(call: &mut Call, arguments: std::ops::Range<usize>) -> Result<Self> {
        let arguments = &mut call.arguments[arguments];
        let types: Vec<_> = arguments.iter().map(|argument| &argument.ty).collect();
        let (collation, coercibility) = common_collation(&types, call.name, &call.settings)?;
        arguments.iter_mut().for_each(|a| replace(a, |argument| to_string(argument, collation)));
        Ok(Self { collation, coercibility })
    }

    fn charset(self) -> Charset {
        self.collation.charset()
    }

    /// The most characters that an argument has.
    fn chars(self, call: &Call, argument: usize) -> u64 {
        types::char_length(call.ty(argument), self.collation)
    }

    fn ty(self, chars: u64) -> DataType {
        types::string(chars, self.collation, self.coercibility)
    }
}

/// Converts the first argument to a string whose bytes are to be read, and gives the most of them.
fn first_as_bytes(call: &mut Call) -> u64 {
    let (collation, _) = claim(call.ty(0), &call.settings);
    replace(&mut call.arguments[0], |argument| to_string(argument, collation));
    types::char_length(call.ty(0), Collation::BINARY)
}

/// A position or a count, as a signed integer. The largest stands for all that are larger.
fn to_count(expr: Expr) -> Expr {
    let saturate = |int: i64| if int < 0 { i64::MAX } else { int };
    match to_int(expr) {
        expr if !expr.ty.unsigned => expr,
        Expr { kind: ExprKind::Literal(Value::Int(int)), .. } => literal_int(saturate(int)),
        expr => Kernel::new("saturate", vec![expr], types::bigint(false))
            .total()
            .int(move |row| Ok(Some(saturate(row.int(0))))),
    }
}

fn literal_count(call: &Call, argument: usize) -> Option<i64> {
    match call.literal(argument) {
        Some(&Value::Int(count)) => Some(count),
        _ => None,
    }
}

/// A count, of which a negative one is none.
fn at_least_zero(count: i64) -> usize {
    usize::try_from(count).unwrap_or(0)
}

fn integer_of_width(length: u32) -> DataType {
    DataType { length, ..DataType::bigint(false) }
}

/// Whether a result of this size may be built. If not, that has been reported.
pub(crate) fn fits_packet(bytes: usize, function: &str, context: &mut Context) -> Result<bool> {
    let limit = context.max_allowed_packet;
    if bytes > limit {
        let message = format!(
            "Result of {function}() was larger than max_allowed_packet ({limit}) - truncated"
        );
        context.bad_data(Error::new(code::WARN_ALLOWED_PACKET_OVERFLOWED, message))?;
    }
    Ok(bytes <= limit)
}

/// Writes the pieces one after another, if together they fit a packet.
fn join<'a>(
    pieces: impl Iterator<Item = &'a [u8]> + Clone,
    function: &str,
    context: &mut Context,
    out: &mut Vec<u8>,
) -> Result<Option<()>> {
    let fits = fits_packet(pieces.clone().map(<[u8]>::len).sum(), function, context)?;
    Ok(fits.then(|| pieces.for_each(|piece| out.extend_from_slice(piece))))
}

/// Where `needle`, which is not empty, begins in `text`, byte for byte and without overlap.
fn occurrences<'a>(
    charset: Charset,
    text: &'a [u8],
    needle: &'a [u8],
) -> impl Iterator<Item = usize> + 'a {
    let finder = memchr::memmem::Finder::new(needle);
    let (mut from, mut boundary) = (0, 0);
    std::iter::from_fn(move || {
        loop {
            let found = from + finder.find(text.get(from..)?)?;
            // Only in GBK can the end of one character look like the start of another.
            while charset == Charset::Gbk && boundary < found {
                boundary += charset.prefix_len(&text[boundary..], 1);
            }
            if boundary <= found {
                from = found + needle.len();
                return Some(found);
            }
            from = boundary;
        }
    })
}

fn wrong_parameters(function: &str) -> Error {
    let message = format!("Incorrect parameters in the call to native function '{function}'");
    Error::new(code::WRONG_PARAMETERS_TO_NATIVE_FCT, message)
}
