//! Functions that put a string together from others.

use rutile_plan::Expr;
use rutile_types::{Result, ValueRef};

use super::{
    Text, UNBOUNDED, at_least_zero, fits_packet, join, literal_count, occurrences, to_count,
};
use crate::coerce::to_int;
use crate::kernel::Row;
use crate::registry::{Call, Definition, MANY, define};
use crate::{literal_int, literal_string};

pub(crate) const FUNCTIONS: &[Definition] = &[
    define("concat", 1..=MANY, concat),
    define("concat_ws", 2..=MANY, concat_ws),
    define("elt", 2..=MANY, elt),
    define("export_set", 3..=5, export_set),
    define("insert", 4..=4, insert),
    define("lpad", 3..=3, |call| pad(call, true)),
    define("make_set", 2..=MANY, make_set),
    define("repeat", 2..=2, repeat),
    define("replace", 3..=3, replace),
    define("reverse", 1..=1, reverse),
    define("rpad", 3..=3, |call| pad(call, false)),
    define("space", 1..=1, space),
];

/// Converts the arguments from `first` on, and gives the lengths that they may have.
fn strings_from(call: &mut Call, first: usize) -> Result<(Text, Vec<u64>)> {
    let arguments = first..call.arguments.len();
    let text = Text::agreed(call, arguments.clone())?;
    Ok((text, arguments.map(|at| text.chars(call, at)).collect()))
}

fn separated<'a>(
    pieces: impl Iterator<Item = &'a [u8]> + Clone,
    separator: &'a [u8],
) -> impl Iterator<Item = &'a [u8]> + Clone {
    pieces.flat_map(move |piece| [separator, piece]).skip(1)
}

fn present<'a>(row: &Row<'a>, argument: usize) -> Option<&'a [u8]> {
    (!row.value(argument).is_null()).then(|| row.bytes(argument))
}

fn concat(mut call: Call) -> Result<Expr> {
    let (text, lengths) = strings_from(&mut call, 0)?;
    Ok(call.returning(text.ty(lengths.iter().sum())).bytes(|row, out| {
        let length = (0..row.count()).map(|at| row.bytes(at).len()).sum();
        let fits = fits_packet(length, "concat", row.context)?;
        Ok(fits.then(|| (0..row.count()).for_each(|at| out.extend_from_slice(row.bytes(at)))))
    }))
}

fn concat_ws(mut call: Call) -> Result<Expr> {
    let (text, lengths) = strings_from(&mut call, 0)?;
    let chars = lengths[0] * (lengths.len() as u64 - 2) + lengths[1..].iter().sum::<u64>();
    Ok(call.returning(text.ty(chars)).takes_nulls().bytes(|row, out| {
        let Some(separator) = present(row, 0) else { return Ok(None) };
        let pieces: Vec<_> = (1..row.count()).filter_map(|at| present(row, at)).collect();
        join(separated(pieces.iter().copied(), separator), "concat_ws", row.context, out)
    }))
}

fn elt(mut call: Call) -> Result<Expr> {
    let (text, lengths) = strings_from(&mut call, 1)?;
    let ty = text.ty(lengths.into_iter().max().unwrap_or(0));
    Ok(call.coerce(0, to_count).returning(ty).takes_nulls().value(|row| {
        let at = at_least_zero(row.int(0));
        Ok(if (1..row.count()).contains(&at) { row.value(at) } else { ValueRef::Null })
    }))
}

fn make_set(mut call: Call) -> Result<Expr> {
    let (text, lengths) = strings_from(&mut call, 1)?;
    let ty = text.ty(lengths.iter().sum::<u64>() + lengths.len() as u64 - 1);
    Ok(call.coerce(0, to_int).returning(ty).total().takes_nulls().bytes(|row, out| {
        if row.value(0).is_null() {
            return Ok(None);
        }
        let chosen = (1..row.count().min(65)).filter(|at| row.int(0) >> (at - 1) & 1 == 1);
        separated(chosen.filter_map(|at| present(row, at)), b",")
            .for_each(|piece| out.extend_from_slice(piece));
        Ok(Some(()))
    }))
}

fn export_set(mut call: Call) -> Result<Expr> {
    let strings = 1..call.arguments.len().min(4);
    let text = Text::agreed(&mut call, strings)?;
    let separator = if call.arguments.len() > 3 { text.chars(&call, 3) } else { 1 };
    let ty = text.ty(text.chars(&call, 1).max(text.chars(&call, 2)) * 64 + separator * 63);
    Ok(call.coerce(0, to_int).coerce(4, to_count).returning(ty).bytes(|row, out| {
        let separator = if row.count() > 3 { row.bytes(3) } else { b"," };
        let width = if row.count() > 4 { row.int(4).cast_unsigned().min(64) } else { 64 };
        let (bits, on, off) = (row.int(0), row.bytes(1), row.bytes(2));
        let pieces = (0..width).map(|bit| if bits >> bit & 1 == 1 { on } else { off });
        join(separated(pieces, separator), "export_set", row.context, out)
    }))
}

fn insert(mut call: Call) -> Result<Expr> {
    let text = Text::of_first(&mut call, &[3])?;
    let ty = text.ty(text.chars(&call, 0) + text.chars(&call, 3));
    Ok(call.coerce(1, to_count).coerce(2, to_count).returning(ty).bytes(move |row, out| {
        let (whole, position) = (row.bytes(0), at_least_zero(row.int(1)));
        let (before, rest) =
            whole.split_at(text.charset().prefix_len(whole, position.saturating_sub(1)));
        if position == 0 || rest.is_empty() {
            out.extend_from_slice(whole);
            return Ok(Some(()));
        }
        let replaced = usize::try_from(row.int(2)).unwrap_or(usize::MAX);
        let after = &rest[text.charset().prefix_len(rest, replaced)..];
        join([before, row.bytes(3), after].into_iter(), "insert", row.context, out)
    }))
}

fn pad(mut call: Call, on_left: bool) -> Result<Expr> {
    let (text, name) = (Text::of_first(&mut call, &[2])?, call.name);
    let call = call.coerce(1, to_count);
    let ty = text.ty(known_count(&call, 1).unwrap_or(UNBOUNDED).min(UNBOUNDED));
    Ok(call.returning(ty).bytes(move |row, out| {
        let (whole, filler, charset) = (row.bytes(0), row.bytes(2), text.charset());
        let Ok(wanted) = usize::try_from(row.int(1)) else { return Ok(None) };
        let kept = &whole[..charset.prefix_len(whole, wanted)];
        let missing = wanted - charset.char_count(kept);
        let filler_chars = charset.char_count(filler);
        if missing > 0 && filler_chars == 0 {
            return Ok(Some(()));
        }
        let copies = missing / filler_chars.max(1);
        let partial = &filler[..charset.prefix_len(filler, missing % filler_chars.max(1))];
        let length = copies.saturating_mul(filler.len()).saturating_add(partial.len() + kept.len());
        Ok(fits_packet(length, name, row.context)?.then(|| {
            let (before, after) = if on_left { (&[][..], kept) } else { (kept, &[][..]) };
            out.extend_from_slice(before);
            write_copies(filler, copies, out);
            out.extend_from_slice(partial);
            out.extend_from_slice(after);
        }))
    }))
}

fn known_count(call: &Call, argument: usize) -> Option<u64> {
    literal_count(call, argument).and_then(|count| count.try_into().ok())
}

fn write_copies(piece: &[u8], copies: usize, out: &mut Vec<u8>) {
    let (start, length) = (out.len(), piece.len() * copies);
    out.reserve(length);
    out.extend_from_slice(&piece[..piece.len().min(length)]);
    while let written = out.len() - start
        && written < length
    {
        out.extend_from_within(start..start + written.min(length - written));
    }
}

fn repeat(mut call: Call) -> Result<Expr> {
    let (text, name) = (Text::of_first(&mut call, &[])?, call.name);
    let call = call.coerce(1, to_count);
    let chars = known_count(&call, 1).map(|count| count.saturating_mul(text.chars(&call, 0)));
    Ok(call.returning(text.ty(chars.unwrap_or(UNBOUNDED).min(UNBOUNDED))).bytes(move |row, out| {
        let (piece, copies) = (row.bytes(0), at_least_zero(row.int(1)));
        let fits = fits_packet(piece.len().saturating_mul(copies), name, row.context)?;
        Ok(fits.then(|| write_copies(piece, copies, out)))
    }))
}

fn space(call: Call) -> Result<Expr> {
    let mut call = call.coerce(0, to_count);
    if literal_count(&call, 0).is_some_and(i64::is_negative) {
        call.arguments[0] = literal_int(0);
    }
    call.arguments.insert(0, literal_string(b" ".to_vec(), call.settings.collation));
    repeat(call)
}

fn replace(mut call: Call) -> Result<Expr> {
    let text = Text::of_first(&mut call, &[1, 2])?;
    let ty = text.ty(text.chars(&call, 0) * text.chars(&call, 2).saturating_sub(1).max(1));
    Ok(call.returning(ty).bytes(move |row, out| {
        let (whole, old, new) = (row.bytes(0), row.bytes(1), row.bytes(2));
        let mut copied = 0;
        if !old.is_empty() {
            for found in occurrences(text.charset(), whole, old) {
                let length = out.len() + new.len() + whole.len() - copied - old.len();
                if new.len() > old.len() && !fits_packet(length, "replace", row.context)? {
                    return Ok(None);
                }
                out.extend_from_slice(&whole[copied..found]);
                out.extend_from_slice(new);
                copied = found + old.len();
            }
        }
        out.extend_from_slice(&whole[copied..]);
        Ok(Some(()))
    }))
}

fn reverse(mut call: Call) -> Result<Expr> {
    let text = Text::of_first(&mut call, &[])?;
    let ty = text.ty(text.chars(&call, 0));
    Ok(call.returning(ty).bytes(move |row, out| {
        text.charset().chars(row.bytes(0)).for_each(|character| out.extend(character.iter().rev()));
        out.reverse();
        Ok(Some(()))
    }))
}
