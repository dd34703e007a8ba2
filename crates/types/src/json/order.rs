//! How documents compare. Values of different types go by their types:
//!
//! ```text
//! null < number < string < object < array < boolean < date < time < datetime < opaque
//! ```
//!
//! Numbers compare by value, with a double taken as the digits that it prints. Strings compare by
//! bytes, arrays element by element, and objects by their size and then member by member.

use std::cmp::Ordering;
use std::io::Write;

use smallvec::SmallVec;

use super::{Container, Json, Node};
use crate::Kind;

/// Below every rank and digit, so that it ends a list of them.
const END: u8 = 0;

impl Json<'_> {
    pub fn compare(self, other: Json<'_>) -> Ordering {
        match (self.node(), other.node()) {
            (Node::Int(a), Node::Int(b)) => a.cmp(&b),
            (Node::Double(a), Node::Double(b)) => (a + 0.0).total_cmp(&(b + 0.0)),
            (Node::String(a), Node::String(b)) => a.cmp(b),
            (Node::Array(a), Node::Array(b)) => {
                compare_members(a, b).then_with(|| a.len().cmp(&b.len()))
            }
            (Node::Object(a), Node::Object(b)) => {
                a.len().cmp(&b.len()).then_with(|| compare_members(a, b))
            }
            (a, b) if rank(a) != rank(b) => rank(a).cmp(&rank(b)),
            _ => self.sort_key().cmp(&other.sort_key()),
        }
    }

    pub fn sort_key(self) -> Vec<u8> {
        let mut key = Vec::new();
        self.write_sort_key(&mut key);
        key
    }

    /// Appends bytes that order as [`compare`](Self::compare) does, and begin no other value's.
    pub fn write_sort_key(self, out: &mut Vec<u8>) {
        let node = self.node();
        out.push(rank(node));
        match node {
            Node::Null => {}
            Node::Bool(truth) => out.push(truth.into()),
            Node::Int(int) => write_number(format_args!("{int}"), out),
            Node::UInt(int) => write_number(format_args!("{int}"), out),
            Node::Double(double) => write_number(format_args!("{double}"), out),
            Node::Decimal(decimal) => write_number(format_args!("{decimal}"), out),
            Node::String(text) => write_bytes(text, out),
            Node::Temporal(_, int) => out.extend((int ^ i64::MIN).to_be_bytes()),
            Node::Opaque(field_type, bytes) => {
                out.push(field_type);
                write_bytes(bytes, out);
            }
            Node::Array(array) => {
                array.values().for_each(|element| element.write_sort_key(out));
                out.push(END);
            }
            Node::Object(object) => {
                out.extend((object.len() as u32).to_be_bytes());
                for (key, value) in object.members() {
                    write_bytes(key, out);
                    value.write_sort_key(out);
                }
            }
        }
    }

    /// The key of `ORDER BY`, which in MySQL sees nothing of a container but its size.
    pub fn write_order_by_key(self, out: &mut Vec<u8>) {
        let Some(container) = self.container() else { return self.write_sort_key(out) };
        out.push(rank(self.node()));
        out.extend((container.len() as u32).to_be_bytes());
    }
}

/// As far as both have members.
fn compare_members(a: Container<'_>, b: Container<'_>) -> Ordering {
    let pairs = a.members().zip(b.members());
    let mut orders = pairs.map(|(a, b)| a.0.cmp(b.0).then_with(|| a.1.compare(b.1)));
    orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}

fn rank(node: Node<'_>) -> u8 {
    match node {
        Node::Null => 1,
        Node::Int(_) | Node::UInt(_) | Node::Double(_) | Node::Decimal(_) => 2,
        Node::String(_) => 3,
        Node::Object(_) => 4,
        Node::Array(_) => 5,
        Node::Bool(_) => 6,
        Node::Temporal(Kind::Date, _) => 7,
        Node::Temporal(Kind::Time, _) => 8,
        Node::Temporal(..) => 9,
        Node::Opaque(..) => 10,
    }
}

fn write_bytes(bytes: &[u8], out: &mut Vec<u8>) {
    for piece in bytes.split_inclusive(|&byte| byte == END) {
        out.extend_from_slice(piece);
        out.extend(piece.ends_with(&[END]).then_some(1));
    }
    out.extend([END, END]);
}

/// `sign | exponent | significant digits | END`, inverted after the sign if negative.
fn write_number(number: std::fmt::Arguments<'_>, out: &mut Vec<u8>) {
    const EXPONENT_BIAS: usize = 1000;
    let mut text = SmallVec::<[u8; 80]>::new();
    text.write_fmt(number).expect("a vector takes any text");
    let is_significant = |byte: &u8| (b'1'..=b'9').contains(byte);
    let is_negative = text.starts_with(b"-");
    let (Some(first), Some(last)) =
        (text.iter().position(is_significant), text.iter().rposition(is_significant))
    else {
        return out.push(2);
    };
    let point = text.iter().position(|&byte| byte == b'.').unwrap_or(text.len());
    let exponent = EXPONENT_BIAS + point + usize::from(first > point) - first;
    out.push(if is_negative { 1 } else { 3 });
    let start = out.len();
    out.extend((exponent as u16).to_be_bytes());
    out.extend(text[first..=last].iter().filter(|byte| byte.is_ascii_digit()));
    out.push(END);
    if is_negative {
        out[start..].iter_mut().for_each(|byte| *byte = !*byte);
    }
}
