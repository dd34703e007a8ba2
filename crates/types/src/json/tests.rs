use std::cmp::Ordering;

use fastrand::Rng;

use super::*;
use crate::decimal::tests::random_decimal;

fn parsed(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    parse(text.as_bytes(), &mut bytes).expect(text);
    bytes
}

fn printed(bytes: &[u8]) -> String {
    let mut text = Vec::new();
    Json::new(bytes).write_text(&mut text);
    String::from_utf8_lossy(&text).into_owned()
}

fn random_text(rng: &mut Rng) -> String {
    let length = if rng.u8(..100) == 0 { 1 << rng.u8(7..17) } else { rng.usize(..3) };
    let last = ['a', 'b', '\0', '"', '\\', '\n', 'é', '😀', '-'][rng.usize(..9)];
    "0".repeat(length) + &last.to_string()
}

/// With `exotic`, it has the scalars that text cannot express.
fn random_document(rng: &mut Rng, depth: u8, exotic: bool) -> Vec<u8> {
    let text = random_text(rng);
    let node = match rng.u8(..if exotic { 14 } else { 10 }) {
        0..3 if depth > 0 => {
            let mut bytes = Vec::new();
            let mut container = Builder::new(rng.bool(), &mut bytes);
            for _ in 0..rng.u8(..5) {
                let value = random_document(rng, depth - 1, exotic);
                container.push(random_text(rng).as_bytes(), Json::new(&value));
            }
            container.finish().unwrap();
            return bytes;
        }
        0..4 => Node::Int(rng.i64(i64::MIN..1 << 32) >> rng.u32(..64)),
        4 => Node::Null,
        5 => Node::Bool(rng.bool()),
        6 => Node::UInt(rng.u64(1 << 32..)),
        7 => Node::Double(f64::from(rng.i8(-4..4)) / -2.0),
        8 => Node::Double((rng.f64() - 0.5) * 10_f64.powi(rng.i32(-300..300))),
        9 => Node::String(text.as_bytes()),
        10 | 11 => Node::Decimal(random_decimal(rng)),
        12 => Node::Temporal(Kind::Time, rng.i64(-9..9)),
        _ => Node::Opaque(15, text.as_bytes()),
    };
    node.to_bytes()
}

#[test]
fn stored_documents_keep_their_bytes() {
    assert_eq!(parsed(r#"{"a": [true]}"#), [20, 2, 2, 1, 6, b'a', 16, 1, 1, 1, 2]);
    assert_eq!(parsed("[null,-2,0,\"x\"]"), [16, 1, 4, 1, 3, 4, 6, 0, 3, 3, 3, 7, b'x']);
    assert_eq!(parsed("4294967296"), [4, 0, 0, 0, 0, 1]);
    assert_eq!(parsed("2.0"), [5, 0, 0, 0, 0, 0, 0, 0, 0x40]);
    assert_eq!(parsed(&format!("[\"{}\"]", "x".repeat(255)))[..7], [17, 1, 1, 0, 0, 1, 7]);
    assert_eq!(Node::Decimal(Decimal::from_scaled(150, 2)).to_bytes(), b"\x061.50");
    assert_eq!(Node::Temporal(Kind::Time, -1).to_bytes(), [9, 1]);
    assert_eq!(Node::Opaque(15, b"x").to_bytes(), [12, 15, b'x']);
}

#[test]
fn text_is_normalised() {
    let text = r#"{"bb": 1, "c": [-0, "-0\"-0", -0.0, 1e-0, -0, 1e2], "bb": 2}"#;
    assert_eq!(printed(&parsed(text)), r#"{"c": [0, "-0\"-0", -0.0, 1.0, 0, 100.0], "bb": 2}"#);
}

#[test]
fn printed_documents_parse_to_the_same_bytes() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..2000 {
        let bytes = random_document(rng, 4, false);
        let (json, mut pretty) = (Json::new(&bytes), Vec::new());
        assert_eq!(parsed(&printed(&bytes)), bytes);
        json.write_pretty(usize::MAX, &mut pretty);
        assert_eq!(parsed(str::from_utf8(&pretty).unwrap()), bytes);
        let Some(object) = json.object() else { continue };
        for (index, (key, value)) in object.members().enumerate() {
            assert_eq!(object.get(key).map(Json::address), Some(value.address()));
            assert_eq!(object.index_holding(value), index);
        }
    }
}

#[test]
fn keys_agree_with_compare() {
    let rng = &mut Rng::with_seed(2);
    let exact = |json: Json<'_>| match json.node() {
        Node::Int(int) => Some(Decimal::from_scaled(int.into(), 0)),
        Node::UInt(int) => Some(Decimal::from_scaled(int.into(), 0)),
        Node::Double(double) if (0.5..1e9).contains(&double.abs()) => Decimal::from_f64(double),
        Node::Decimal(decimal) => Some(decimal),
        _ => None,
    };
    for _ in 0..10_000 {
        let (a, b) = (random_document(rng, 2, true), random_document(rng, 2, true));
        let (a, b) = (Json::new(&a), Json::new(&b));
        let (order, x, y) = (a.compare(b), a.sort_key(), b.sort_key());
        assert_eq!((x.cmp(&y), x.starts_with(&y)), (order, order.is_eq()), "{a:?} {b:?}");
        if let (Some(a), Some(b)) = (exact(a), exact(b)) {
            assert_eq!(a.cmp(&b), order, "{a} {b}");
        }
    }
    let (whole, double) = (parsed("[100, 0]"), parsed("[1e2, -0.0]"));
    assert_eq!(Json::new(&whole).compare(Json::new(&double)), Ordering::Equal);
}

#[test]
fn damage_reaches_no_panic() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..3000 {
        let mut bytes = random_document(rng, 3, true);
        let mut text = printed(&bytes).into_bytes();
        for damaged in [&mut bytes, &mut text] {
            let at = rng.usize(..damaged.len().min(30));
            damaged[at] = rng.u8(..128) >> rng.u8(..3);
        }
        assert!(!printed(&bytes).is_empty());
        assert!(Json::new(&bytes).compare(Json::new(&bytes)).is_eq());
        if let Err(ParseError::Syntax { position, .. }) = parse(&text, &mut Vec::new()) {
            assert!(position <= text.len());
        }
    }
}

#[test]
fn nesting_ends_at_a_hundred() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    let deepest = parsed(&nested(100));
    assert_eq!(write_array([Json::new(&deepest)], &mut Vec::new()).unwrap_err().code(), 3157);
    for depth in [101, 100_000] {
        let error = parse(nested(depth).as_bytes(), &mut Vec::new()).unwrap_err();
        assert_eq!(error.in_argument(1, "f").code(), 3157);
    }
}

#[test]
fn errors_are_in_the_words_of_mysql() {
    for (text, words, place) in [
        ("", "The document is empty", 0),
        ("[1,]", "Invalid value", 3),
        ("[\n1\n2]", "Missing a comma or ']'", 4),
        ("[", "Invalid value", 1),
        (r#"{"a":1,}"#, "Missing a name", 7),
        (r#"{"a" 1}"#, "Missing a colon", 5),
        (r#"{"a":1"#, "Missing a comma or '}'", 6),
        ("{a:1}", "Missing a name", 1),
        (r#""ab"#, "Missing a closing quotation", 3),
        (r#""a\qb""#, "Invalid escape", 2),
        (r#""a\u12x4b""#, "Incorrect hex digit", 2),
        (r#""a\ud800b""#, "The surrogate pair", 2),
        ("\"a\nb\"", "Invalid encoding", 2),
        ("trux", "Invalid value", 3),
        ("1 2", "The document root", 2),
        ("1.", "Miss fraction", 2),
        ("1e", "Miss exponent", 2),
        ("[1e999]", "Number too big", 1),
    ] {
        let error = parse(text.as_bytes(), &mut Vec::new()).unwrap_err();
        let ParseError::Syntax { reason, position } = error else { panic!("{text}: {error:?}") };
        assert!(reason.starts_with(words) && position == place, "{text}: {error:?}");
    }
}
