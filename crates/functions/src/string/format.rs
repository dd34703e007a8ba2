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
    separator: &'static str,
    point: char,
    /// The digits in each group ahead of the last three.
    later_group: usize,
}

const fn thousands(separator: &'static str, point: char) -> Punctuation {
    Punctuation { separator, point, later_group: 3 }
}

const ENGLISH: Punctuation = thousands(",", '.');

const LOCALES: &[(&str, Punctuation)] = &[
    (
        "ar_AE ar_BH ar_DZ ar_EG ar_IN ar_IQ ar_JO ar_KW ar_LB ar_LY ar_MA ar_OM ar_QA ar_SD \
         ar_SY ar_TN ar_YE en_AU en_CA en_GB en_NZ en_PH en_US en_ZA en_ZW es_DO es_GT es_HN \
         es_MX es_NI es_PA es_PE es_PR es_SV es_US gu_IN he_IL hi_IN ja_JP ko_KR ms_MY th_TH \
         ur_PK zh_CN zh_HK zh_TW",
        ENGLISH,
    ),
    (
        "be_BY da_DK de_BE de_DE de_LU es_AR es_BO es_CL es_CO es_EC es_ES es_PY es_UY es_VE \
         fo_FO hu_HU id_ID is_IS lt_LT mn_MN nb_NO no_NO ro_RO ru_UA sq_AL tr_TR uk_UA vi_VN",
        thousands(".", ','),
    ),
    (
        "ca_ES de_AT el_GR eu_ES fr_BE fr_CA fr_CH fr_FR fr_LU gl_ES hr_HR it_IT nl_BE nl_NL \
         pl_PL pt_BR pt_PT sl_SI",
        thousands("", ','),
    ),
    ("cs_CZ es_CR et_EE fi_FI lv_LV mk_MK ru_RU sk_SK sv_FI sv_SE", thousands(" ", ',')),
    ("ar_SA sr_RS", thousands("", '.')),
    ("bg_BG", thousands("\0", ',')),
    ("de_CH", thousands("'", '.')),
    ("it_CH rm_CH", thousands("'", ',')),
    ("en_IN ta_IN te_IN", Punctuation { later_group: 2, ..ENGLISH }),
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
        let punctuation = if row.count() > 2 { locale(row) } else { ENGLISH };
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
        if digit != '-' && left >= 3 && (left - 3) % punctuation.later_group == 0 {
            text += punctuation.separator;
        }
    }
    text.extend((scale > 0).then_some(punctuation.point));
    text.extend(fraction.chars().chain(std::iter::repeat('0')).take(scale));
    text
}

fn locale(row: &mut Row) -> Punctuation {
    let name = String::from_utf8_lossy(if row.value(2).is_null() { b"NULL" } else { row.bytes(2) });
    let lists_it = |names: &str| names.split(' ').any(|known| known.eq_ignore_ascii_case(&name));
    match LOCALES.iter().find(|(names, _)| lists_it(names)) {
        Some((_, punctuation)) => *punctuation,
        None => {
            let unknown = Error::new(code::UNKNOWN_LOCALE, format!("Unknown locale: '{name}'"));
            row.context.report(Level::Warning, unknown);
            ENGLISH
        }
    }
}
