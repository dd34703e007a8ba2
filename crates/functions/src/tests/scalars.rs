use super::*;

#[test]
fn arithmetic() {
    check(&[
        ("(+ int decimal)", "5.35"),
        ("(+ text 1)", "13 !1292"),
        ("(+ date 1)", "20200103"),
        ("(+ 0x41 enum)", "67"),
        ("(- unsigned 10)", "error 1690"),
        ("(* bigint bigint)", "error 1690"),
        ("(* 9223372036854775.807 10.0)", "92233720368547758.0700"),
        ("(* (/ 1 3) 3)", "1.0000"),
        ("(/ int 0)", "NULL !1365"),
        ("(div -9223372036854775808 -1)", "error 1690"),
        ("(div decimal 0.5)", "24"),
        ("(% int unsigned)", "-7"),
        ("(neg 18446744073709551615)", "-18446744073709551615"),
        ("(abs 1 2)", "error 1582"),
        ("(load_file 'a')", "error 1235"),
    ]);
}

#[test]
fn numeric_functions() {
    check(&[
        ("(round decimal 1)", "12.4"),
        ("(round double)", "2"),
        ("(round int -1)", "-10"),
        ("(truncate decimal 5)", "12.35"),
        ("(floor -1.5)", "-2"),
        ("(sqrt int)", "NULL"),
        ("(log 1 2)", "NULL !3020"),
        ("(conv 'zz' 36 -10)", "1295"),
        ("(conv -1 10 16)", "FFFFFFFFFFFFFFFF"),
        ("(crc32 text)", "221074186"),
        ("(rand 1)", "0.40540353712197724"),
        ("(| -1.5 0)", "18446744073709551614"),
        ("(>> binary 1)", ";"),
        ("(<< 1 64)", "0"),
    ]);
}

#[test]
fn comparisons() {
    check(&[
        ("(= bigint '9007199254740992')", "0"),
        ("(= float 1.1)", "0"),
        ("(< -1 18446744073709551615)", "1"),
        ("(= date '2020-1-2~0:0:0')", "1"),
        ("(= date 'x')", "error 1525"),
        ("(< 0.5 date)", "1 !1292"),
        ("(< time text)", "1"),
        ("(= year 20)", "1"),
        ("(= enum 2)", "1"),
        ("(= latin1 'B')", "1"),
        ("(= latin1 '中')", "error 1267"),
        ("(in '1.0' '1' 2)", "0"),
        ("(in 1 2 null)", "NULL"),
        ("(between (rand) 0 1)", "1"),
        ("(like text '1_A')", "1"),
        ("(like 'a' 'a' 'ab')", "error 1210"),
    ]);
}

#[test]
fn comparisons_leave_columns_bare() {
    for source in [
        "(< date '2020-1-3')",
        "(= latin1 'é')",
        "(= decimal 1)",
        "(in datetime 20200101 20200102)",
    ] {
        let expr = bind(source).unwrap();
        assert!(matches!(expr.operands()[0].kind, rutile_plan::ExprKind::Column(_)), "{source}");
    }
}

#[test]
fn flow_and_casts() {
    check(&[
        ("(coalesce null 1 2.50)", "1.00"),
        ("(if 0.1 date datetime)", "2020-01-02 00:00:00.000"),
        ("(case (floor (rand)) 0 'a' 'b')", "a"),
        ("(nullif int -7)", "NULL"),
        ("(greatest 11 '2')", "2"),
        ("(greatest date '2021-1-1')", "2021-01-01"),
        ("(least date 2)", "2 !1292"),
        ("(coalesce 20200102 float)", "20200102"),
        ("(interval 5 null 7)", "1"),
        ("(as_unsigned '-1')", "18446744073709551615 !1105"),
        ("(as_decimal 1e9)", "99999999.99 !1264"),
        ("(as_text decimal)", "12. !1292"),
        ("(as_time '1:2:3.46')", "01:02:03.5"),
        ("(as_year int)", "NULL !1292"),
    ]);
}

#[test]
fn result_types() {
    for (source, kind, length, scale) in [
        ("(+ int 1)", Kind::BigInt, 12, 0),
        ("(+ decimal int)", Kind::Decimal, 13, 2),
        ("(/ decimal int)", Kind::Decimal, 14, 6),
        ("(round decimal 1)", Kind::Decimal, 10, 1),
        ("(if 1 bigint unsigned)", Kind::Decimal, 20, 0),
        ("(if 1 float tiny)", Kind::Float, 23, 31),
        ("(if 1 int text)", Kind::VarChar, 11, 0),
    ] {
        let ty = bind(source).unwrap().ty;
        assert_eq!((ty.kind, ty.length, ty.scale), (kind, length, scale), "{source}");
    }
}

#[test]
fn a_batch_gives_what_its_rows_give() {
    let mut random = fastrand::Rng::with_seed(7);
    let numbers =
        ["0", "1", "3", "7", "NULL", "99999999", "92233720368547758", "9223372036854775807"];
    let words = ["", "ab", "xAbyB", "ÁB", "a\tb", "NULL", "ba"];
    let sources = [
        "(+ decimal bigint)",
        "(* decimal decimal)",
        "(- unsigned bigint)",
        "(* bigint 3)",
        "(- 1 double)",
        "(like text '%a%b')",
        "(like text 'a%')",
    ];
    for _ in 0..300 {
        let column = |(name, value): (&str, &str)| {
            let choices = match name {
                "text" => &words[..],
                "decimal" | "bigint" | "unsigned" | "double" => &numbers,
                _ => &[value],
            };
            vector(&[(); 3].map(|()| *random.choice(choices).unwrap()), &named_type(name))
        };
        let batch = Batch { columns: COLUMNS.map(column).into(), rows: 3 };
        for source in sources {
            let expr = bind(source).unwrap();
            let run = |batch: &Batch| {
                evaluate(&expr, batch.into(), &mut Session::default())
                    .map(|result| texts(&result, &expr.ty))
            };
            let rows: Result<Vec<_>> = (0..3).map(|row| run(&batch.gather(&[row]))).collect();
            assert_eq!(run(&batch), rows.map(|rows| rows.join(" ")), "{source} {batch:?}");
        }
    }
}
