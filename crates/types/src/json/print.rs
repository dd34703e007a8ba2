//! The text of a document, as MySQL prints it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::{Container, Json, Node};
use crate::convert::write_text;
use crate::temporal::MAX_SCALE;
use crate::{DataType, Kind, ValueRef};

/// Base64 is printed in lines of 76 characters.
const BASE64_LINE_BYTES: usize = 57;

/// Each value on a line of its own.
#[derive(Clone, Copy)]
struct Indent {
    level: usize,
    max_bytes: usize,
}

impl Json<'_> {
    pub fn write_text(self, out: &mut Vec<u8>) {
        self.print(None, out);
    }

    /// With lines and indentation. Gives up soon after `out` has passed `max_bytes`.
    pub fn write_pretty(self, max_bytes: usize, out: &mut Vec<u8>) {
        self.print(Some(Indent { level: 0, max_bytes }), out);
    }

    /// As [`write_text`](Self::write_text), but a scalar has no quotes or escapes.
    pub fn write_unquoted(self, out: &mut Vec<u8>) {
        match self.node() {
            Node::String(text) => out.extend_from_slice(text),
            Node::Temporal(kind, int) => {
                write_text(ValueRef::Int(int), &DataType::temporal(kind, MAX_SCALE), out);
            }
            Node::Opaque(field_type, bytes) => {
                let lines: Vec<_> =
                    bytes.chunks(BASE64_LINE_BYTES).map(|line| STANDARD.encode(line)).collect();
                out.extend(format!("base64:type{field_type}:{}", lines.join("\n")).bytes());
            }
            _ => self.write_text(out),
        }
    }

    fn print(self, indent: Option<Indent>, out: &mut Vec<u8>) {
        match self.node() {
            Node::Null => out.extend_from_slice(b"null"),
            Node::Bool(truth) => out.extend_from_slice(if truth { b"true" } else { b"false" }),
            Node::Int(int) => out.extend_from_slice(itoa::Buffer::new().format(int).as_bytes()),
            Node::UInt(int) => out.extend_from_slice(itoa::Buffer::new().format(int).as_bytes()),
            Node::Double(double) => {
                let start = out.len();
                write_text(ValueRef::Double(double), &DataType::new(Kind::Double), out);
                if !out[start..].iter().any(|byte| b".e".contains(byte)) {
                    out.extend_from_slice(b".0");
                }
            }
            Node::Decimal(decimal) => decimal.write(out),
            Node::String(text) => write_quoted(text, out),
            Node::Temporal(..) | Node::Opaque(..) => {
                let mut text = Vec::new();
                self.write_unquoted(&mut text);
                write_quoted(&text, out);
            }
            Node::Array(array) => print_container(array, *b"[]", indent, out),
            Node::Object(object) => print_container(object, *b"{}", indent, out),
        }
    }
}

fn print_container(
    container: Container<'_>,
    [open, close]: [u8; 2],
    indent: Option<Indent>,
    out: &mut Vec<u8>,
) {
    let new_line = |indent: Indent, out: &mut Vec<u8>| {
        out.push(b'\n');
        out.resize(out.len() + 2 * indent.level, b' ');
    };
    let inner = indent.map(|indent| Indent { level: indent.level + 1, ..indent });
    out.push(open);
    for (index, (key, value)) in container.members().enumerate() {
        if index > 0 {
            out.extend_from_slice(if indent.is_some() { b"," } else { b", " });
        }
        match inner {
            Some(inner) if out.len() > inner.max_bytes => return,
            Some(inner) => new_line(inner, out),
            None => {}
        }
        if container.is_object {
            write_quoted(key, out);
            out.extend_from_slice(b": ");
        }
        value.print(inner, out);
    }
    if let Some(indent) = indent.filter(|_| !container.is_empty()) {
        new_line(indent, out);
    }
    out.push(close);
}

/// Appends UTF-8 as a string of JSON.
pub fn write_quoted(text: &[u8], out: &mut Vec<u8>) {
    serde_json::to_writer(out, &String::from_utf8_lossy(text)).expect("a vector takes any string");
}
