//! `GROUP_CONCAT`.

use rutile_plan::{Accumulator, AggregateCall, Expr, SortKey};
use rutile_types::{Charset, Context, DataType, Error, Kind, Repr, Result, ValueRef, Vector, code};

use super::{accumulating, known_rows};
use crate::Settings;
use crate::coerce::to_string;
use crate::collations::common_collation;

/// `separator` is in the connection's character set.
pub fn group_concat(
    arguments: Vec<Expr>,
    distinct: bool,
    order: Vec<SortKey>,
    separator: Vec<u8>,
    settings: &Settings,
) -> Result<AggregateCall> {
    let types: Vec<&DataType> = arguments.iter().map(|argument| &argument.ty).collect();
    let (collation, coercibility) = common_collation(&types, "group_concat", settings)?;
    let ty = DataType {
        collation,
        coercibility,
        ..result_type(settings.group_concat_max_len, collation.charset())
    };
    let arguments = arguments.into_iter().map(|argument| to_string(argument, collation)).collect();
    // Calls are told apart by their names, so the name holds the separator.
    let name = format!("group_concat separator '{}'", separator.escape_ascii());
    let charset = collation.charset();
    let separator = settings.collation.charset().convert(&separator, charset).0.into_owned();
    let empty = Concat { separator, charset, texts: Vec::new(), rows: 0, text_bytes: 0 };
    Ok(AggregateCall { distinct, order, ..accumulating(name, arguments, ty, empty) })
}

fn result_type(max_bytes: u64, charset: Charset) -> DataType {
    const MAX_VARCHAR_BYTES: u64 = 512;
    let (kind, length) = match max_bytes {
        ..=MAX_VARCHAR_BYTES => (Kind::VarChar, max_bytes),
        _ => (Kind::LongText, max_bytes.saturating_mul(u64::from(charset.max_bytes()).pow(2))),
    };
    DataType { length: u32::try_from(length).unwrap_or(u32::MAX), ..DataType::new(kind) }
}

#[derive(Clone)]
struct Concat {
    separator: Vec<u8>,
    charset: Charset,
    texts: Vec<Text>,
    rows: u64,
    text_bytes: usize,
}

#[derive(Clone, Default)]
struct Text {
    bytes: Option<Vec<u8>>,
    was_cut: bool,
}

impl Accumulator for Concat {
    fn update(
        &mut self,
        arguments: &[&Vector],
        groups: &[u32],
        group_count: usize,
        context: &mut Context,
    ) -> Result<()> {
        self.texts.resize(group_count, Text::default());
        for (row, group) in known_rows(arguments, groups) {
            let text = &mut self.texts[group];
            if text.was_cut {
                continue;
            }
            let separator = if text.bytes.is_some() { &self.separator[..] } else { &[] };
            let bytes = text.bytes.get_or_insert_default();
            let before = bytes.len();
            bytes.extend_from_slice(separator);
            for argument in arguments {
                if let ValueRef::Bytes(part) = argument.get(row) {
                    bytes.extend_from_slice(part);
                }
            }
            self.rows += 1;
            if let Some(kept) = bytes
                .get(before..context.group_concat_max_len)
                .filter(|_| bytes.len() > context.group_concat_max_len)
            {
                bytes.truncate(before + self.charset.valid_len(kept));
                bytes.shrink_to_fit();
                text.was_cut = true;
                let message = format!("Row {} was cut by GROUP_CONCAT()", self.rows);
                context.bad_data(Error::new(code::CUT_VALUE_GROUP_CONCAT, message))?;
            }
            self.text_bytes += bytes.len() - before;
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, group_count: usize, _: &mut Context) -> Result<Vector> {
        self.texts.resize(group_count, Text::default());
        let mut out = Vector::new(Repr::Bytes);
        self.texts.into_iter().for_each(|text| {
            out.push(text.bytes.as_deref().map_or(ValueRef::Null, ValueRef::Bytes))
        });
        Ok(out)
    }

    fn memory_bytes(&self) -> usize {
        size_of_val(self.texts.as_slice()) + self.text_bytes
    }
}
