//! `LIKE`.

use memchr::memmem::Finder;
use rutile_plan::Expr;
use rutile_types::{Collation, Data, DataType, Result, SqlMode, ValueRef, Vector};

use crate::coerce::to_string;
use crate::collations::unify_for_comparison;
use crate::compare::is_constant;
use crate::registry::{Call, Definition, define, wrong_arguments};

pub(crate) const FUNCTIONS: &[Definition] = &[define("like", 2..=3, like)];

fn like(mut call: Call) -> Result<Expr> {
    if !call.arguments[2..].iter().all(is_constant) {
        return Err(wrong_arguments("ESCAPE"));
    }
    let collation = unify_for_comparison(&mut call.arguments[..2], "like", &call.settings)?;
    let backslashes = !call.settings.sql_mode.contains(SqlMode::NO_BACKSLASH_ESCAPES);
    let default_escape = backslashes.then_some(&b"\\"[..]);
    let kernel =
        call.coerce(2, |escape| to_string(escape, collation)).returning(DataType::boolean());
    let kernel =
        kernel.total().fast_loop(move |arguments| search_plain_words(collation, arguments));
    Ok(kernel.int(move |row| {
        let escape = match (row.count() > 2).then(|| row.value(2)) {
            Some(ValueRef::Bytes(escape)) if collation.charset().char_count(escape) > 1 => {
                return Err(wrong_arguments("ESCAPE"));
            }
            Some(ValueRef::Bytes(escape)) => Some(escape).filter(|escape| !escape.is_empty()),
            _ => default_escape,
        };
        Ok(Some(collation.like(row.bytes(0), row.bytes(1), escape).into()))
    }))
}

/// Matches a constant pattern of ASCII words between `%`s by substring search.
fn search_plain_words(collation: Collation, arguments: &[&Vector]) -> Option<Data> {
    let [texts, patterns] = arguments else { return None };
    let (Data::Bytes(texts), ValueRef::Bytes(pattern)) = (texts.data(), patterns.get(0)) else {
        return None;
    };
    if texts.len() == 1 || patterns.len() > 1 || pattern.iter().any(|byte| b"_\\".contains(byte)) {
        return None;
    }
    let mut folded = Vec::new();
    let pattern_folded = collation.fold_printable(pattern, &mut folded)?.to_vec();
    let mut words = pattern_folded.split(|&byte| byte == b'%');
    let (first, last) = (words.next()?, words.next_back()?);
    let finders: Vec<Finder> = words.map(Finder::new).collect();
    let search = |text: &[u8]| {
        let middle = text.strip_prefix(first)?.strip_suffix(last)?;
        finders.iter().try_fold(0, |start, word| {
            Some(start + word.find(&middle[start..])? + word.needle().len())
        })
    };
    let matches =
        (0..texts.len()).map(|row| match collation.fold_printable(texts.get(row), &mut folded) {
            Some(text) => search(text).is_some(),
            None => collation.like(texts.get(row), pattern, None),
        });
    Some(Data::Int(matches.map(i64::from).collect()))
}
