//! `FORMAT`, which writes a number with its thousands separated.

use rutile_plan::Expr;
use rutile_types::{Collation, Error, Level, Repr, Result, ValueRef, code, convert};

use super::{Text, at_least_zero, to_count};
use crate::coerce::{to_decimal, to_double, to_string};
use crate::kernel::Row;
use crate::registry::{Call, Definition, define};
use crate::types::{MAX_SCALE, numeric_repr};

pub(crate) const FUNCTIONS: &[Definition] = &[define("format", 2..=3, format)];

#[derive(Clone, Copy)]
struct Punctuation {
    thousands: Option<char>,
    point: char,
}

const ENGLISH: Punctuation = Punctuation { thousands: Some(','), point: '.' };

const LOCALES: &[(&str, Punctuation)] = &[
    ("en_AU en_CA en_GB en_NZ en_US ja_JP ko_KR zh_CN zh_TW", ENGLISH),
    ("da_DK de_DE id_ID tr_TR", Punctuation { thousands: Some('.'), point: ',' }),
    ("fr_FR nl_NL pt_BR pt_PT", Punctuation { thousands: None, point: ',' }),
];

fn format(call: Call) -> Result<Expr> {
    let digits = u64::from(convert::text_length(call.ty(0)));
    let ty = Text::of_connection(&call).ty(digits + digits / 3 + 2 + u64::from(MAX_SCALE));
    let number = if numeric_repr(call.ty(0)) == Repr::Double { to_double } else { to_decimal };
    let call = call.coerce(0, number).coerce(1, to_count);
    let kernel = call.coerce(2, |locale| to_string(locale, Collation::DEFAULT)).returning(ty);
    Ok(kernel.takes_nulls().bytes(|row, out| {
        if row.value(0).is_null() || row.value(1).is_null() {
            return Ok(None);
        }
        let scale = at_least_zero(row.int(1)).min(MAX_SCALE.into());
        let plain = match row.value(0) {
            ValueRef::Double(double) => rounded(double, scale).to_string(),
            _ => row.decimal(0).round(scale as i32).unwrap_or(row.decimal(0)).to_string(),
        };
        let punctuation = if row.count() > 2 { locale(row)? } else { ENGLISH };
        out.extend_from_slice(punctuate(&plain, scale, punctuation).as_bytes());
        Ok(Some(()))
    }))
}

fn rounded(double: f64, scale: usize) -> f64 {
    let factor = 10_f64.powi(scale as i32);
    Some((double * factor).round_ties_even() / factor).filter(|r| r.is_finite()).unwrap_or(double)
}

fn punctuate(plain: &str, scale: usize, punctuation: Punctuation) -> String {
    let (whole, fraction) = plain.split_once('.').unwrap_or((plain, ""));
    let mut text = String::new();
    for (at, digit) in whole.char_indices() {
        text.push(digit);
        let left = whole.len() - at - 1;
        if digit != '-' && left > 0 && left % 3 == 0 {
            text.extend(punctuation.thousands);
        }
    }
    text.extend((scale > 0).then_some(punctuation.point));
    text.extend(fraction.chars().chain(std::iter::repeat('0')).take(scale));
    text
}

fn locale(row: &mut Row) -> Result<Punctuation> {
    let name = String::from_utf8_lossy(if row.value(2).is_null() { b"NULL" } else { row.bytes(2) });
    let lists_it = |names: &str| names.split(' ').any(|known| known.eq_ignore_ascii_case(&name));
    match LOCALES.iter().find(|(names, _)| lists_it(names)) {
        Some((_, punctuation)) => Ok(*punctuation),
        None if matches!(name.as_bytes(), [_, _, b'_', _, _]) => {
            Err(Error::unsupported(format_args!("the locale {name}")))
        }
        None => {
            let unknown = Error::new(code::UNKNOWN_LOCALE, format!("Unknown locale: '{name}'"));
            row.context.report(Level::Warning, unknown);
            Ok(ENGLISH)
        }
    }
}
