use super::*;

#[test]
fn known_answers() {
    check(&[
        ("(concat text int decimal)", "12a-712.35"),
        ("(substring 'Größe' -3 2)", "öß"),
        ("(lpad 'é' 4 'äb')", "äbäé"),
        ("(repeat text bigint)", "NULL !1301"),
        ("(locate 'SS' 'straße')", "5"),
        ("(upper 'ÿßé')", "ŸßÉ"),
        ("(format -1234567.895 2)", "-1,234,567.90"),
        ("(md5 'a')", "0cc175b9c0f1b6a831c399e269772661"),
        ("(regexp_replace 'abc' 'b*' '-')", "-a--c-"),
        ("(regexp_like 'a' '[z-a]')", "error 3697"),
    ]);
}

/// The second byte of this GBK character is that of `A`.
#[test]
fn no_match_begins_within_a_character() {
    let gbk = Collation::from_name("gbk_bin").unwrap();
    let run = |name, arguments: &[&[u8]]| {
        let arguments = arguments.iter().map(|bytes| literal_string(bytes.to_vec(), gbk)).collect();
        let expr = call(name, arguments, &Settings::default()).unwrap().unwrap();
        let batch = Batch { columns: Vec::new(), rows: 1 };
        texts(&evaluate(&expr, (&batch).into(), &mut Session::default()).unwrap(), &expr.ty)
    };
    assert_eq!(run("replace", &[b"\x81AA", b"A", b"b"]), "丄b");
    assert_eq!(run("instr", &[b"\x81AA", b"A"]), "2");
    assert_eq!(run("rtrim", &[b"\x81AA", b"A"]), "丄");
    assert_eq!(run("lower", &[b"\x81AA"]), "丄a");
}

#[test]
fn inverses_give_the_string_back() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let length = random.usize(..70);
        let text: String =
            (0..length).map(|_| random.choice(['a', 'B', 'é', '€', '𐐨']).unwrap()).collect();
        let (quoted, cut) = (format!("'{text}'"), random.usize(..=length));
        for source in [
            format!("(reverse (reverse {quoted}))"),
            format!("(unhex (hex {quoted}))"),
            format!("(from_base64 (to_base64 {quoted}))"),
            format!("(concat (left {quoted} {cut}) (substring {quoted} {}))", cut + 1),
            format!("(right (lpad {quoted} {} 'é-') {length})", length + cut),
        ] {
            assert_eq!(
                outcome(&format!("(hex {source})")),
                outcome(&format!("(hex {quoted})")),
                "{source}"
            );
        }
    }
}

#[test]
fn any_arguments_give_a_result_or_an_error() {
    let names = "concat concat_ws elt export_set insert lpad make_set repeat replace reverse rpad \
        space length ord left right substring substring_index trim upper soundex field find_in_set \
        locate strcmp bin char from_base64 hex quote to_base64 unhex bin_to_uuid uuid_to_bin sha2 \
        format regexp_instr regexp_like regexp_replace regexp_substr";
    let values = "null 0 1 2 -1 -9223372036854775808 18446744073709551615 1e300 2.5 '' 'é' 'aéa' \
        '$1' '\\' '[' '^|é*' 0xff 0x81 latin1 binary enum float year";
    let values: Vec<_> = values.split_whitespace().collect();
    let mut random = fastrand::Rng::with_seed(5);
    for name in names.split_whitespace() {
        let mut calls = 0;
        for _ in 0..150 {
            let arguments: Vec<_> =
                (0..random.usize(1..6)).map(|_| *random.choice(&values).unwrap()).collect();
            let source = format!("({name} {})", arguments.join(" "));
            let outcome = outcome(&source);
            assert_ne!(outcome, "error 1815", "{source}");
            calls += usize::from(outcome != "error 1582");
        }
        assert!(calls > 10, "{name} seldom got the right number of arguments");
    }
}
