//! Damages valid statements at random. Nothing may panic, and the shape must agree with the parser.

use fastrand::Rng;
use rutile_parser::ast::{ExprKind, Literal, Statement};
use rutile_parser::{Dialect, LiteralClass, Shape, parse, parse_expr};

use crate::VALID;

#[rustfmt::skip]
const FRAGMENTS: &[&[u8]] = &[
    b"'", b"\"", b"`", b"\\", b"/*", b"/*!", b"/*!99999", b"*/", b"--", b"#", b"\n", b"\0", b"\xff",
    b";", b".", b"@", b"(", b")", b",", b"e", b"0x", b"1.25", b"99999999999999999999", b"'\\n'''",
];

#[test]
fn mutants_are_handled_alike_by_shape_and_parser() {
    let lines: Vec<_> = VALID.lines().map(str::as_bytes).collect();
    let (mut shape, mut compared) = (Shape::default(), 0);
    for seed in 0..30_000 {
        let mut rng = Rng::with_seed(seed);
        let (sql, dialect) = (mutant(&mut rng, &lines), any_dialect(&mut rng));
        let context = format!("seed {seed}: {}", sql.escape_ascii());
        let scanned = shape.scan(&sql, dialect);
        let Ok(parsed) = parse(&sql, dialect) else { continue };
        if scanned {
            assert_eq!(shape.end(), parsed.end, "{context}");
            check_literals(&shape, &sql, dialect, &context);
            compared += 1;
        } else {
            let is_change = matches!(
                parsed.statement,
                Statement::Insert(_) | Statement::Update(_) | Statement::Delete(_)
            );
            assert!(!is_change, "{context}");
        }
    }
    assert!(compared > 500, "only {compared} mutants were valid");
}

fn check_literals(shape: &Shape, sql: &[u8], dialect: Dialect, context: &str) {
    for (index, literal) in shape.literals().iter().enumerate() {
        let value = shape.value(index, sql);
        let number = || str::from_utf8(value).unwrap();
        let expected = match literal.class {
            LiteralClass::Integer => Literal::Integer(number().parse().unwrap()),
            LiteralClass::Unsigned => Literal::Unsigned(number().parse().unwrap()),
            LiteralClass::Decimal { scale } => {
                let fraction = number().split_once('.').unwrap_or_default().1;
                assert_eq!(usize::from(scale), fraction.len(), "{context}");
                Literal::Decimal(number().into())
            }
            LiteralClass::Float => Literal::Float(number().parse().unwrap()),
            LiteralClass::String => Literal::String(value.into()),
        };
        let parsed = parse_expr(literal.span.text(sql), dialect).map(|expr| expr.kind);
        assert_eq!(parsed, Ok(ExprKind::Literal(expected)), "{context}");
    }
}

fn mutant(rng: &mut Rng, lines: &[&[u8]]) -> Vec<u8> {
    let mut sql = rng.choice(lines).unwrap().to_vec();
    for _ in 0..rng.usize(1..=3) {
        let cut = any_range(rng, sql.len());
        let other = rng.choice(lines).unwrap();
        match rng.u8(..8) {
            0 => sql.truncate(cut.start),
            1 | 2 => drop(sql.drain(cut)),
            3 | 4 => drop(sql.splice(cut, other[any_range(rng, other.len())].to_vec())),
            _ => drop(sql.splice(cut.start..cut.start, rng.choice(FRAGMENTS).unwrap().to_vec())),
        }
    }
    sql
}

fn any_range(rng: &mut Rng, len: usize) -> std::ops::Range<usize> {
    let start = rng.usize(..=len);
    start..len.min(start + rng.usize(..8))
}

fn any_dialect(rng: &mut Rng) -> Dialect {
    let mut flag = || rng.u8(..4) == 0;
    Dialect {
        ansi_quotes: flag(),
        pipes_as_concat: flag(),
        no_backslash_escapes: flag(),
        high_not_precedence: flag(),
        ignore_space: flag(),
        real_as_float: flag(),
    }
}
