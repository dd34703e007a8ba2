use std::cmp::Ordering::{Equal, Greater, Less};

use super::*;

const PIECES: [&str; 24] = [
    "a", "A", "b", "s", "ß", "é", "e", "\u{301}", " ", " ", "\t", "\0", "\u{1}", "\u{a0}", "~",
    "Y", "[", "Å", "中", "가", "😀", "𠀀", "abcdefgh", "%",
];

fn named(name: &str) -> Collation {
    Collation::from_name(name).unwrap()
}

fn random_text(random: &mut fastrand::Rng, charset: Charset) -> Vec<u8> {
    let text: String = (0..random.usize(..4)).map(|_| random.choice(PIECES).unwrap()).collect();
    let mut bytes = Charset::Utf8mb4.convert(text.as_bytes(), charset).0.into_owned();
    if random.u8(..10) == 0 {
        bytes.insert(random.usize(..=bytes.len()), random.u8(0x80..));
    }
    bytes
}

#[test]
fn keys_and_prefixes_agree_with_compare() {
    let mut random = fastrand::Rng::with_seed(1);
    for collation in Collation::all() {
        for _ in 0..3000 {
            let shared = random_text(&mut random, collation.charset());
            let [a, b] = [(); 2]
                .map(|()| [&shared[..], &random_text(&mut random, collation.charset())].concat());
            let order = collation.compare(&a, &b);
            let case = format!("{collation:?} {a:?} {b:?}");
            let keys = |write: fn(Collation, &[u8], &mut Vec<u8>)| {
                let (mut x, mut y) = (Vec::new(), Vec::new());
                write(collation, &a, &mut x);
                write(collation, &b, &mut y);
                assert!(x == y || !(x.starts_with(&y) || y.starts_with(&x)), "{case}");
                x.cmp(&y)
            };
            assert_eq!(keys(Collation::write_sort_key), order, "{case}");
            assert_eq!(keys(Collation::write_equality_key).is_eq(), order.is_eq(), "{case}");
            let prefixes = collation.sort_prefix(&a).cmp(&collation.sort_prefix(&b));
            assert!(prefixes.is_eq() || prefixes == order, "{case}");
        }
    }
}

#[test]
fn orders_as_mysql_does() {
    for (name, a, b, order) in [
        ("utf8mb4_0900_ai_ci", "Straße", "STRASSE", Equal),
        ("utf8mb4_0900_ai_ci", "a", "a ", Less),
        ("utf8mb4_0900_ai_ci", "_", "0", Less),
        ("utf8mb4_0900_ai_ci", "😀", "😁", Less),
        ("utf8mb4_0900_as_ci", "É", "e\u{301}", Equal),
        ("utf8mb4_0900_as_cs", "a", "A", Less),
        ("utf8mb4_0900_as_cs", "Ab", "ac", Less),
        ("utf8mb4_general_ci", "ß", "s", Equal),
        ("utf8mb4_general_ci", "😀", "😁", Equal),
        ("utf8mb4_unicode_ci", "ß ", "ss", Equal),
        ("utf8mb4_bin", "a", "a\t", Greater),
        ("latin1_swedish_ci", "å", "Z", Greater),
        ("gbk_chinese_ci", "啊", "中", Less),
    ] {
        let collation = named(name);
        let [x, y] =
            [a, b].map(|text| Charset::Utf8mb4.convert(text.as_bytes(), collation.charset()).0);
        assert_eq!(collation.compare(&x, &y), order, "{name} {a} {b}");
    }
}

#[test]
fn like_matches_characters() {
    let like = |text: &str, pattern: &str| {
        Collation::DEFAULT.like(text.as_bytes(), pattern.as_bytes(), Some(b"\\"))
    };
    for (text, pattern) in [
        ("", "%"),
        ("xÉy", "%e_"),
        ("a%", "a\\%"),
        ("a\\", "a\\"),
        ("aab", "%AB"),
        ("abab", "%a%b"),
    ] {
        assert!(like(text, pattern), "{text} {pattern}");
    }
    for (text, pattern) in [("", "_"), ("a ", "a"), ("ß", "ss"), ("ab", "a\\%"), ("abc", "%b")] {
        assert!(!like(text, pattern), "{text} {pattern}");
    }
    assert!(!like(&"a".repeat(500), &("%a".repeat(100) + "b")));
}

#[test]
fn converts_between_character_sets() {
    let convert = |text: &'static str, to| Charset::Utf8mb4.convert(text.as_bytes(), to);
    assert_eq!(convert("é€中", Charset::Latin1), (b"\xe9\x80?".into(), Some(5)));
    assert_eq!(convert("a中", Charset::Gbk), (b"a\xd6\xd0".into(), None));
    assert_eq!(convert("😀", Charset::Utf8mb3), (b"?".into(), Some(0)));
    assert_eq!(Charset::Gbk.to_text(b"\xd6\xd0"), "中");
    assert_eq!(Charset::Utf8mb4.valid_len(b"a\xc3\xa9\xc3"), 3);
    assert_eq!(Charset::Utf8mb4.prefix_len("aéb".as_bytes(), 2), 3);
    assert_eq!(named("UTF8_bin"), Charset::Utf8mb3.bin_collation());
}

#[test]
fn a_match_has_a_key_that_begins_as_its_pattern_says() {
    let (mut random, mut matches) = (fastrand::Rng::with_seed(2), 0);
    for collation in Collation::all() {
        for _ in 0..2000 {
            let [shared, a, b] = [(); 3].map(|()| random_text(&mut random, collation.charset()));
            let (text, pattern) = ([&shared[..], &a].concat(), [&shared[..], &b, b"%"].concat());
            if !collation.like(&text, &pattern, Some(b"\\")) {
                continue;
            }
            let chars = random.usize(1..6);
            let (mut key, mut start) = (Vec::new(), Vec::new());
            collation
                .write_sort_key(&text[..collation.charset().prefix_len(&text, chars)], &mut key);
            collation.write_sort_key_start(collation.like_prefix(&pattern, chars), &mut start);
            assert!(key.starts_with(&start), "{collation:?} {text:?} {pattern:?} {chars}");
            matches += 1;
        }
    }
    assert!(matches > 5000);
}
