//! The expected values are MySQL 8.4's.

use super::*;
use crate::temporal::DateTime;
use crate::{
    Collation, Context, Decimal, Kind, Result, SqlMode, Strictness, TimeZone, UNFIXED_SCALE, Value,
    Vector,
};

const PLACE: Place<'_> = Place { column: "c", row: 1 };

/// A quoted string, or a number typed as SQL would type it.
fn literal(sql: &str) -> (Value, DataType) {
    if sql.starts_with('\'') {
        (sql.trim_matches('\'').into(), DataType::varchar(99, Collation::DEFAULT))
    } else if let Ok(int) = sql.parse() {
        (Value::Int(int), DataType::bigint(false))
    } else if sql.contains('e') {
        (Value::Double(sql.parse().unwrap()), DataType::new(Kind::Double))
    } else {
        let decimal = Decimal::parse(sql.as_bytes()).unwrap();
        (Value::Decimal(decimal), DataType::decimal(decimal.precision(), decimal.scale()))
    }
}

fn string(kind: Kind, length: u32) -> DataType {
    let members = Some(vec![b"a".to_vec(), b"bc".to_vec()].into());
    DataType { kind, members, ..DataType::varchar(length, Collation::DEFAULT) }
}

/// The text of the value and the numbers of the warnings, or the number of the error.
fn outcome(result: Result<Value>, ty: &DataType, context: &Context) -> String {
    match result {
        Ok(value) => context.warnings.iter().fold(display(value.as_ref(), ty), |text, warning| {
            format!("{text} !{}", warning.error.code())
        }),
        Err(error) => format!("error {}", error.code()),
    }
}

/// Each case is a literal, the outcome outside strict mode, and the error within it or 0.
#[track_caller]
fn check_store(column: &DataType, cases: &[(&str, &str, u16)]) {
    for &(sql, lenient, strict_error) in cases {
        let (value, from) = literal(sql);
        let context = &mut Context::default();
        let stored = store(value.clone(), &from, column, PLACE, context);
        assert_eq!(outcome(stored, column, context), lenient, "{sql}");
        context.strictness = Strictness::Fail;
        let error = store(value, &from, column, PLACE, context).err();
        assert_eq!(error.map_or(0, |error| error.code()), strict_error, "{sql}");
    }
}

#[test]
fn stores_numbers() {
    check_store(
        &DataType::new(Kind::TinyInt),
        &[
            ("-128", "-128", 0),
            ("128", "127 !1264", 1264),
            ("2.5", "3", 0),
            ("2.5e0", "2", 0),
            ("' 1.5e1 '", "15", 0),
            ("'12abc'", "12 !1265", 1265),
            ("''", "0 !1366", 1366),
        ],
    );
    check_store(
        &DataType::bigint(true),
        &[
            ("-1", "0 !1264", 1264),
            ("'18446744073709551615'", "18446744073709551615", 0),
            ("1e100", "18446744073709551615 !1264", 1264),
        ],
    );
    check_store(
        &DataType::decimal(5, 2),
        &[
            ("1", "1.00", 0),
            ("1.555", "1.56 !1265", 0),
            ("-999.995", "-999.99 !1264", 1264),
            ("'1.5x'", "1.50 !1265", 1366),
        ],
    );
    check_store(
        &DataType::new(Kind::Float),
        &[("1234567", "1234570", 0), ("1e39", "3.40282e38 !1264", 1264)],
    );
    check_store(
        &DataType::new(Kind::Year),
        &[("0", "0000", 0), ("'0'", "2000", 0), ("70", "1970", 0), ("1900", "0000 !1264", 1264)],
    );
    let bits = DataType { length: 9, ..DataType::new(Kind::Bit) };
    check_store(&bits, &[("'a'", "\\x00a", 0), ("512", "\\x01\\xFF !1264", 1406)]);
}

#[test]
fn stores_strings() {
    check_store(&string(Kind::Char, 3), &[("'é    '", "é", 0), ("'éééé'", "ééé !1265", 1406)]);
    check_store(
        &string(Kind::VarChar, 5),
        &[
            ("'abcd   '", "abcd  !1265", 0),
            ("1.23456789e0", "1.235", 0),
            ("123456789e0", "1.2e8", 0),
        ],
    );
    check_store(&string(Kind::TinyText, 3), &[("'éé'", "é !1265", 1406)]);
    check_store(&DataType { length: 3, ..DataType::new(Kind::Char) }, &[("'a '", "a \\x00", 0)]);
    let latin1 = DataType::varchar(5, crate::Charset::Latin1.default_collation());
    check_store(&latin1, &[("'é😀'", "é? !1366", 1366)]);
    check_store(
        &string(Kind::Enum, 2),
        &[("'BC '", "bc", 0), ("2", "bc", 0), ("'x'", " !1265", 1265)],
    );
    check_store(
        &string(Kind::Set, 4),
        &[("'bc,A,a'", "a,bc", 0), ("3", "a,bc", 0), ("'a,x'", "a !1265", 1265)],
    );
}

#[test]
fn stores_dates() {
    check_store(
        &DataType::new(Kind::Date),
        &[
            ("210304", "2021-03-04", 0),
            ("'2021-03-04 05:06'", "2021-03-04 !1265", 0),
            ("'2021-02-30'", "0000-00-00 !1264", 1292),
            ("'0000-00-00'", "0000-00-00 !1264", 1292),
            ("'soon'", "0000-00-00 !1265", 1292),
        ],
    );
    check_store(
        &DataType::temporal(Kind::DateTime, 1),
        &[("'2021-12-31 23:59:59.95'", "2022-01-01 00:00:00.0", 0)],
    );
    check_store(
        &DataType::new(Kind::Timestamp),
        &[("'2040-01-01'", "0000-00-00 00:00:00 !1264", 1292)],
    );
    check_store(
        &DataType::new(Kind::Time),
        &[
            ("'-1 10:11:12.5'", "-34:11:13", 0),
            ("'839:00:00'", "838:59:59 !1264", 1292),
            ("61", "00:00:00 !1264", 1292),
        ],
    );
}

#[test]
fn casts_keep_what_they_can() {
    for (sql, to, expected) in [
        ("'1.9'", DataType::bigint(false), "1 !1292"),
        ("300", DataType::new(Kind::TinyInt), "300"),
        ("''", DataType::new(Kind::Double), "0"),
        ("'1e400'", DataType::new(Kind::Double), "1.7976931348623157e308 !1292"),
        ("1234.555", DataType::decimal(3, 2), "1234.56"),
        ("'2021-00-01'", DataType::new(Kind::Date), "NULL !1292"),
        ("'2021-03-04x'", DataType::new(Kind::Date), "2021-03-04 !1292"),
        ("9000000", DataType::new(Kind::Time), "NULL !1292"),
        ("1e15", string(Kind::VarChar, 1), "1e15"),
        ("1e14", string(Kind::VarChar, 1), "100000000000000"),
        ("1e-15", string(Kind::VarChar, 1), "0.000000000000001"),
        ("-1.5e-16", string(Kind::VarChar, 1), "-1.5e-16"),
    ] {
        let ((value, from), context) = (literal(sql), &mut Context::default());
        assert_eq!(
            outcome(cast(value.as_ref(), &from, &to, context), &to, context),
            expected,
            "{sql}"
        );
    }
}

#[test]
fn timestamps_are_held_in_utc() {
    let context =
        &mut Context { time_zone: TimeZone::parse("+02:00").unwrap(), ..Context::default() };
    let ((value, text), column) =
        (literal("'2021-03-04 02:00:00'"), DataType::new(Kind::Timestamp));
    let stored = store(value.clone(), &text, &column, PLACE, context).unwrap();
    assert_eq!(stored, Value::Int(DateTime::from_date(2021, 3, 4).pack()));
    assert_eq!(cast(stored.as_ref(), &column, &text, context), Ok(value));
    let number = cast(stored.as_ref(), &column, &DataType::bigint(false), context);
    assert_eq!(number, Ok(Value::Int(20_210_304_020_000)));
}

#[test]
fn vectors_cast_as_their_values_do() {
    let (rng, context) = (&mut fastrand::Rng::with_seed(4), &mut Context::default());
    let types = [
        DataType::bigint(false),
        DataType::bigint(true),
        DataType::new(Kind::Double),
        DataType::decimal(30, 2),
        DataType::decimal(30, 9),
        DataType::decimal(30, UNFIXED_SCALE),
    ];
    for _ in 0..2000 {
        let (from, to) = (rng.choice(&types).unwrap(), rng.choice(&types).unwrap());
        let mut vector = Vector::new(from.repr());
        for _ in 0..3 {
            let int = if rng.u8(..4) == 0 {
                ValueRef::Null
            } else {
                ValueRef::Int(rng.i64(..) >> rng.u32(..64))
            };
            vector.push(cast(int, &types[0], from, context).unwrap().as_ref());
        }
        let whole = cast_vector(&vector, from, to, context).unwrap();
        for row in 0..vector.len() {
            assert_eq!(whole.get(row), cast(vector.get(row), from, to, context).unwrap().as_ref());
        }
    }
}

/// What a column holds must survive a dump and a load, whatever was first put in it.
#[test]
fn stored_values_are_stored_again_unchanged() {
    use Kind::*;
    let rng = &mut fastrand::Rng::with_seed(5);
    let context = &mut Context { sql_mode: SqlMode::empty(), ..Context::default() };
    let mut columns =
        [TinyInt, BigInt, Year, Bit, Double, Date, Timestamp].map(DataType::new).to_vec();
    columns.extend([DateTime, Time].map(|kind| DataType::temporal(kind, 3)));
    columns.extend([Char, VarChar, TinyText, Enum, Set].map(|kind| string(kind, 4)));
    columns.extend([DataType::decimal(65, 30), DataType::decimal(3, 3)]);
    let pieces = [
        "0",
        "1",
        "12",
        "59",
        "9999",
        "2021-03-04",
        "-",
        ":",
        ".",
        " ",
        "e",
        "T",
        "+",
        "a",
        ",",
        "é",
    ];
    let text_type = DataType::varchar(99, Collation::DEFAULT);
    for _ in 0..20_000 {
        let input: String = (0..rng.u8(..10)).map(|_| rng.choice(pieces).unwrap()).collect();
        let (first, column) = (rng.choice(&columns).unwrap(), rng.choice(&columns).unwrap());
        let value = cast(ValueRef::Bytes(input.as_bytes()), &text_type, first, context).unwrap();
        let stored = store(value, first, column, PLACE, context).unwrap();
        let dumped =
            cast(stored.as_ref(), column, &DataType::varchar(99, Collation::BINARY), context);
        let loaded = store(dumped.unwrap(), &text_type, column, PLACE, context).unwrap();
        assert_eq!(loaded, stored, "{input:?} as {:?} into {:?}", first.kind, column.kind);
    }
}
