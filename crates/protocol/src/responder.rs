//! Answers to commands, gathered in one buffer so that a short one takes one write.
//!
//! ```text
//! no result   OK
//! a result    column count, definitions, EOF, rows, EOF
//! ```
//!
//! A client with `DEPRECATE_EOF` gets no first EOF, and an OK for the second. An error may take the
//! place of any row.

use std::sync::Arc;

use bitflags::bitflags;
use rutile_types::{Batch, Collation, DataType, Error, ResultColumn};

use crate::Capabilities;
use crate::column::{encode_text, put_definition};
use crate::frame::{KEPT_BYTES, Outbox};
use crate::row::{Cell, RowFormat, put_rows};
use crate::wire::{NULL_MARKER, put_counted, put_packed};

const OK: u8 = 0;
const EOF: u8 = 0xfe;
const ERROR: u8 = 0xff;
/// How many kinds of result a connection keeps the encoded columns of.
const CACHED_SHAPES: usize = 64;

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct ServerStatus: u16 {
        const IN_TRANSACTION = 1;
        const AUTOCOMMIT = 1 << 1;
        const MORE_RESULTS = 1 << 3;
        const NO_BACKSLASH_ESCAPES = 1 << 9;
        const IN_READ_ONLY_TRANSACTION = 1 << 13;
    }
}

/// How a statement ended well.
#[derive(Clone, Copy, Debug, Default)]
pub struct Completion<'a> {
    pub affected_rows: u64,
    pub last_insert_id: u64,
    pub warnings: u16,
    pub info: &'a str,
    /// Whether another statement of the same command follows.
    pub more_results: bool,
}

#[derive(Default)]
pub struct Responder {
    /// Empty until the client has stated its own.
    pub capabilities: Capabilities,
    pub status: ServerStatus,
    /// What text is converted to and reported as. `None` leaves it as it is.
    pub results: Option<Collation>,
    pub(crate) outbox: Outbox,
    shapes: Vec<Shape>,
    next_eviction: usize,
    open: Option<OpenResult>,
}

/// All that follows from a result's columns. Holding them keeps their address unique.
struct Shape {
    columns: Arc<[ResultColumn]>,
    format: RowFormat,
    results: Option<Collation>,
    packets: Outbox,
    cells: Vec<Cell>,
}

struct OpenResult {
    shape: usize,
    /// The outbox's length and sequence before the result, until a part of it is sent.
    start: Option<(usize, u8)>,
}

impl Responder {
    /// The bytes to send, after which the caller calls [`sent`](Self::sent).
    #[inline]
    pub fn pending(&self) -> &[u8] {
        &self.outbox.bytes
    }

    #[inline]
    pub fn sent(&mut self) {
        self.outbox.bytes.clear();
        match &mut self.open {
            Some(open) => open.start = None,
            None if self.outbox.bytes.capacity() > KEPT_BYTES => self.outbox.bytes = Vec::new(),
            None => {}
        }
    }

    #[inline]
    pub fn sequence(&self) -> u8 {
        self.outbox.sequence
    }

    #[inline]
    pub fn set_sequence(&mut self, sequence: u8) {
        self.outbox.sequence = sequence;
    }

    pub fn begin_result(&mut self, columns: &Arc<[ResultColumn]>, format: RowFormat) {
        let shape = self.find_shape(columns, format);
        let start = Some((self.outbox.bytes.len(), self.outbox.sequence));
        self.open = Some(OpenResult { shape, start });
        self.outbox.replay(&self.shapes[shape].packets);
        self.end_definitions();
    }

    pub fn rows(&mut self, batch: &Batch) {
        if let Some(open) = &self.open {
            let Shape { format, cells, columns, .. } = &self.shapes[open.shape];
            put_rows(&mut self.outbox, batch, *format, cells, columns);
        }
    }

    /// Takes back the result under way, unless a part of it has been sent.
    pub fn discard_result(&mut self) {
        if let Some((length, sequence)) = self.open.take().and_then(|open| open.start) {
            self.outbox.bytes.truncate(length);
            self.outbox.sequence = sequence;
        }
    }

    /// Ends the result under way, or reports success without one.
    pub fn complete(&mut self, completion: Completion<'_>) {
        self.status.set(ServerStatus::MORE_RESULTS, completion.more_results);
        match self.open.take() {
            Some(_) => self.eof(completion.warnings),
            None => self.put_ok(OK, completion),
        }
        self.status.remove(ServerStatus::MORE_RESULTS);
    }

    pub fn ok(&mut self) {
        self.complete(Completion::default());
    }

    pub fn error(&mut self, error: &Error) {
        self.discard_result();
        // In place of the greeting, the client cannot know that a SQL state would follow.
        let greeted = self.outbox.sequence != 0 || !self.capabilities.is_empty();
        self.outbox.packet(|out| {
            out.push(ERROR);
            out.extend(error.code().to_le_bytes());
            if greeted {
                out.push(b'#');
                out.extend(error.sql_state().as_bytes());
            }
            out.extend_from_slice(&encode_text(error.message(), self.results));
        });
    }

    /// The end of a list, in the form that the client asked for.
    pub fn eof(&mut self, warnings: u16) {
        if self.capabilities.contains(Capabilities::DEPRECATE_EOF) {
            return self.put_ok(EOF, Completion { warnings, ..Completion::default() });
        }
        let ([a, b], [c, d]) = (warnings.to_le_bytes(), self.status.bits().to_le_bytes());
        self.outbox.packet(|out| out.extend([EOF, a, b, c, d]));
    }

    pub fn prepared(&mut self, statement: u32, parameter_count: u16, columns: &[ResultColumn]) {
        self.outbox.packet(|out| {
            out.push(OK);
            out.extend(statement.to_le_bytes());
            out.extend((columns.len() as u16).to_le_bytes());
            out.extend(parameter_count.to_le_bytes());
            out.extend([0; 3]);
        });
        let ty = DataType::varchar(16_383, Collation::DEFAULT);
        let parameter = ResultColumn { name: "?".into(), ty, origin: None };
        self.definitions(std::iter::repeat_n(&parameter, parameter_count.into()));
        self.definitions(columns.iter());
    }

    /// The answer to `COM_FIELD_LIST`. It gives no column a default value.
    pub fn field_list(&mut self, columns: &[ResultColumn]) {
        for column in columns {
            self.outbox.packet(|out| {
                put_definition(out, column, self.results);
                out.push(NULL_MARKER);
            });
        }
        self.eof(0);
    }

    pub fn statistics(&mut self, text: &str) {
        self.outbox.packet(|out| out.extend(text.as_bytes()));
    }

    fn put_ok(&mut self, marker: u8, completion: Completion<'_>) {
        let ([a, b], [c, d]) =
            (self.status.bits().to_le_bytes(), completion.warnings.to_le_bytes());
        self.outbox.packet(|out| {
            out.push(marker);
            put_packed(out, completion.affected_rows);
            put_packed(out, completion.last_insert_id);
            out.extend([a, b, c, d]);
            if !completion.info.is_empty() {
                put_counted(out, completion.info.as_bytes());
            }
        });
    }

    fn definitions<'a>(&mut self, columns: impl ExactSizeIterator<Item = &'a ResultColumn>) {
        if columns.len() > 0 {
            for column in columns {
                self.outbox.packet(|out| put_definition(out, column, self.results));
            }
            self.end_definitions();
        }
    }

    fn end_definitions(&mut self) {
        if !self.capabilities.contains(Capabilities::DEPRECATE_EOF) {
            self.eof(0);
        }
    }

    #[inline]
    fn find_shape(&mut self, columns: &Arc<[ResultColumn]>, format: RowFormat) -> usize {
        let known = self.shapes.iter().position(|shape| {
            Arc::ptr_eq(&shape.columns, columns)
                && (shape.format, shape.results) == (format, self.results)
        });
        known.unwrap_or_else(|| self.add_shape(columns, format))
    }

    fn add_shape(&mut self, columns: &Arc<[ResultColumn]>, format: RowFormat) -> usize {
        let results = self.results;
        let mut packets = Outbox::default();
        packets.packet(|out| put_packed(out, columns.len() as u64));
        for column in columns.iter() {
            packets.packet(|out| put_definition(out, column, results));
        }
        let cells =
            columns.iter().map(|column| Cell::choose(&column.ty, format, results)).collect();
        let shape = Shape { columns: columns.clone(), format, results, packets, cells };
        let index = self.next_eviction;
        self.next_eviction = (index + 1) % CACHED_SHAPES;
        match self.shapes.get_mut(index) {
            Some(old) => *old = shape,
            None => self.shapes.push(shape),
        }
        index
    }
}

#[cfg(test)]
mod tests {
    use rutile_types::{Kind, Value, code};

    use super::*;
    use crate::frame::tests::payloads;

    fn table() -> (Arc<[ResultColumn]>, Batch) {
        let types = [
            DataType::new(Kind::SmallInt),
            DataType::varchar(5, Collation::DEFAULT),
            DataType::new(Kind::Time),
        ];
        let mut batch = Batch::new(types.iter().map(DataType::repr));
        batch.push_row(&[Value::Int(-2), "é".into(), Value::Null]);
        batch.push_row(&[Value::Null, "".into(), Value::Int(-90_000_000_000)]);
        (types.map(|ty| ResultColumn { name: "c".into(), ty, origin: None }).into(), batch)
    }

    fn drain(responder: &mut Responder) -> Vec<Vec<u8>> {
        let packets = payloads(responder.pending(), responder.pending()[3]);
        responder.sent();
        packets
    }

    #[test]
    fn the_same_columns_are_encoded_for_each_format_and_character_set() {
        let (columns, batch) = table();
        let capabilities = Capabilities::all();
        let mut responder = Responder { capabilities, ..Responder::default() };
        let text = b"\xfb\0\x09-25:00:00";
        let cases: [(_, _, [&[u8]; 2]); 3] = [
            (RowFormat::Text, None, [b"\x02-2\x02\xc3\xa9\xfb", text]),
            (RowFormat::Text, Collation::from_id(8), [b"\x02-2\x01\xe9\xfb", text]),
            (
                RowFormat::Binary,
                None,
                [b"\0\x10\xfe\xff\x02\xc3\xa9", b"\0\x04\0\x08\x01\x01\0\0\0\x01\0\0"],
            ),
        ];
        for (format, results, rows) in cases.repeat(2) {
            responder.results = results;
            responder.begin_result(&columns, format);
            responder.rows(&batch);
            responder.complete(Completion { warnings: 1, ..Completion::default() });
            assert_eq!(drain(&mut responder)[4..], [rows[0], rows[1], b"\xfe\0\0\0\0\x01\0"]);
        }
        assert_eq!(responder.shapes.len(), 3);
    }

    #[test]
    fn an_error_replaces_a_result_unless_part_was_sent() {
        let (columns, batch) = table();
        let capabilities = Capabilities::PROTOCOL_41;
        let mut responder = Responder { capabilities, ..Responder::default() };
        let (error, packet) = (Error::new(code::NO_DB, "no"), b"\xff\x16\x04#3D000no");
        responder.ok();
        responder.begin_result(&columns, RowFormat::Text);
        responder.rows(&batch);
        responder.error(&error);
        assert_eq!(drain(&mut responder), [&[0; 7][..], packet]);

        responder.begin_result(&columns, RowFormat::Text);
        assert_eq!(drain(&mut responder)[4], b"\xfe\0\0\0\0");
        responder.rows(&batch);
        responder.error(&error);
        assert_eq!(drain(&mut responder)[2], packet);
    }
}
