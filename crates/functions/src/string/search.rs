//! Functions that look for one string in or among others, under a collation.

use rutile_plan::Expr;
use rutile_types::{Collation, DataType, Kind, Repr, Result, order};

use super::{Text, at_least_zero, integer_of_width, occurrences, to_count};
use crate::coerce::{to_decimal, to_double, to_int};
use crate::collations::unify_for_comparison;
use crate::kernel::Row;
use crate::registry::{Call, Definition, MANY, define};
use crate::types::numeric_repr;

pub(crate) const FUNCTIONS: &[Definition] = &[
    define("field", 2..=MANY, field),
    define("find_in_set", 2..=2, find_in_set),
    define("instr", 2..=2, |call| locate(Call { name: "locate", ..call })),
    define("locate", 2..=3, |mut call| {
        call.arguments.swap(0, 1);
        locate(call)
    }),
    define("strcmp", 2..=2, strcmp),
];

/// Its arguments are the text, the needle, and where to start.
fn locate(mut call: Call) -> Result<Expr> {
    let collation = Text::of_first(&mut call, &[1])?.collation;
    let kernel = call.coerce(2, to_count).returning(integer_of_width(11)).total();
    Ok(kernel.int(move |row| {
        let (whole, charset) = (row.bytes(0), collation.charset());
        let start = if row.count() > 2 { at_least_zero(row.int(2)) } else { 1 };
        if start == 0 || (start > 1 && start - 1 > charset.char_count(whole)) {
            return Ok(Some(0));
        }
        let rest = &whole[charset.prefix_len(whole, start - 1)..];
        let found = find(collation, rest, row)?;
        Ok(Some(found.map_or(0, |at| start + charset.char_count(&rest[..at])) as i64))
    }))
}

/// As in MySQL, a match has as many bytes as the needle, so `e` does not find `é`.
fn find(collation: Collation, text: &[u8], row: &Row) -> Result<Option<usize>> {
    let (needle, charset) = (row.bytes(1), collation.charset());
    if needle.is_empty() {
        return Ok(Some(0));
    }
    if collation.compares_bytes() {
        return Ok(occurrences(charset, text, needle).next());
    }
    let (mut text_buffer, mut needle_buffer) = (Vec::new(), Vec::new());
    if let Some(needle) = collation.fold_printable(needle, &mut needle_buffer)
        && let Some(text) = collation.fold_printable(text, &mut text_buffer)
    {
        return Ok(memchr::memmem::find(text, needle));
    }
    let mut at = 0;
    while let Some(window) = text.get(at..at + needle.len()) {
        if collation.compare(window, needle).is_eq() {
            return Ok(Some(at));
        }
        row.context.check_interrupt()?;
        at += charset.prefix_len(&text[at..], 1);
    }
    Ok(None)
}

fn find_in_set(mut call: Call) -> Result<Expr> {
    let collation = unify_for_comparison(&mut call.arguments, call.name, &call.settings)?;
    Ok(call.returning(integer_of_width(3)).total().int(move |row| {
        let (wanted, list) = (row.bytes(0), row.bytes(1));
        // Trailing spaces count here, even under a collation that pads.
        let spaces = |text: &[u8]| text.iter().rev().take_while(|&&byte| byte == b' ').count();
        let is_wanted =
            |item: &[u8]| collation.compare(item, wanted).is_eq() && spaces(item) == spaces(wanted);
        let found = list.split(|&byte| byte == b',').position(is_wanted);
        Ok(Some(found.filter(|_| !list.is_empty()).map_or(0, |at| at as i64 + 1)))
    }))
}

fn field(mut call: Call) -> Result<Expr> {
    let types = || call.arguments.iter().map(|a| &a.ty).filter(|ty| ty.kind != Kind::Null);
    let is_text = |ty: &DataType| ty.repr() == Repr::Bytes || ty.kind.is_temporal();
    let any = |repr| types().any(|ty| numeric_repr(ty) == repr);
    if types().all(is_text) {
        unify_for_comparison(&mut call.arguments, call.name, &call.settings)?;
    } else if any(Repr::Double) {
        call = call.coerce_all(to_double);
    } else if any(Repr::Decimal) {
        call = call.coerce_all(to_decimal);
    } else {
        call = call.coerce_all(to_int);
    }
    let types: Vec<_> = call.arguments.iter().map(|argument| argument.ty.clone()).collect();
    Ok(call.returning(integer_of_width(3).with_nullable(false)).takes_nulls().int(move |row| {
        let wanted = row.value(0);
        let is_wanted = |&at: &usize| {
            let value = row.value(at);
            !value.is_null() && order::compare(wanted, &types[0], value, &types[at]).is_eq()
        };
        let found = if wanted.is_null() { None } else { (1..row.count()).find(is_wanted) };
        Ok(Some(found.unwrap_or(0) as i64))
    }))
}

fn strcmp(mut call: Call) -> Result<Expr> {
    let collation = unify_for_comparison(&mut call.arguments, call.name, &call.settings)?;
    let kernel = call.returning(integer_of_width(2)).total();
    Ok(kernel.int(move |row| Ok(Some(collation.compare(row.bytes(0), row.bytes(1)) as i64))))
}
