//! Cases are written in prefix notation, `(+ 1 (neg int))`, over the one row of `COLUMNS`.

mod aggregates;
mod scalars;
mod strings;

use rutile_plan::{ColumnId, CompareOp, Environment, Expr, Selection, Subplan, evaluate};
use rutile_types::{
    Batch, Collation, Context, DataType, Decimal, Error, Kind, Repr, Result, ValueRef, Vector,
    convert,
};

use crate::*;

/// Each column's name tells its type.
const COLUMNS: [(&str, &str); 15] = [
    ("tiny", "3"),
    ("int", "-7"),
    ("bigint", "9007199254740993"),
    ("unsigned", "9"),
    ("decimal", "12.35"),
    ("float", "1.1"),
    ("double", "2.5"),
    ("text", "12a"),
    ("latin1", "b"),
    ("binary", "v"),
    ("enum", "yy"),
    ("date", "2020-01-02"),
    ("datetime", "2020-01-02 03:04:05.678"),
    ("time", "10:11:12.3"),
    ("year", "2020"),
];

fn named_type(name: &str) -> DataType {
    match name {
        "tiny" => DataType::new(Kind::TinyInt),
        "int" => DataType::new(Kind::Int),
        "bigint" | "unsigned" => DataType::bigint(name == "unsigned"),
        "decimal" => DataType::decimal(10, 2),
        "float" => DataType::new(Kind::Float),
        "double" => DataType::new(Kind::Double),
        "text" => DataType::varchar(3, Collation::DEFAULT),
        "latin1" => DataType::varchar(3, Collation::from_name("latin1_swedish_ci").unwrap()),
        "binary" => DataType::varchar(3, Collation::BINARY),
        "enum" => {
            let members = Some([b"x".to_vec(), b"yy".to_vec()].into());
            DataType { kind: Kind::Enum, members, ..DataType::varchar(2, Collation::DEFAULT) }
        }
        "date" => DataType::new(Kind::Date),
        "datetime" => DataType::temporal(Kind::DateTime, 3),
        "time" => DataType::temporal(Kind::Time, 1),
        "year" => DataType::new(Kind::Year),
        _ => panic!("no type {name}"),
    }
}

/// A `~` within quotes stands for a space.
fn bind(source: &str) -> Result<Expr> {
    read(&mut source.replace('(', " ( ").replace(')', " ) ").split_whitespace().peekable())
}

fn read<'a>(words: &mut std::iter::Peekable<impl Iterator<Item = &'a str>>) -> Result<Expr> {
    let word = words.next().unwrap();
    if word != "(" {
        return Ok(atom(word));
    }
    let (name, settings) = (words.next().unwrap(), &Settings::default());
    let mut arguments = Vec::new();
    while words.next_if_eq(&")").is_none() {
        arguments.push(read(words)?);
    }
    let op = [CompareOp::Eq, CompareOp::Lt, CompareOp::NullSafeEq]
        .into_iter()
        .find(|op| op.symbol() == name);
    let mut next = || arguments.remove(0);
    match (name, op) {
        (_, Some(op)) => compare(op, next(), next(), settings),
        ("between", _) => between(next(), next(), next(), settings),
        ("in", _) => in_list(next(), arguments, settings),
        ("case", _) => case(Some(next()), vec![(next(), next())], Some(next()), settings),
        _ => match name.strip_prefix("as_") {
            Some(ty) => explicit_cast(next(), named_type(ty), settings),
            None => Ok(call(name, arguments, settings)?.unwrap()),
        },
    }
}

fn atom(word: &str) -> Expr {
    if let Some(position) = COLUMNS.iter().position(|(name, _)| *name == word) {
        Expr::column(ColumnId(position as u32), named_type(word))
    } else if word == "null" {
        literal_null()
    } else if word.starts_with('\'') {
        literal_string(word.trim_matches('\'').replace('~', " ").into(), Collation::DEFAULT)
    } else if let Some(hex) = word.strip_prefix("0x") {
        literal_binary(vec![u8::from_str_radix(hex, 16).unwrap()])
    } else if word.contains('e') {
        literal_double(word.parse().unwrap())
    } else {
        let decimal = |_| literal_decimal(Decimal::parse(word.as_bytes()).unwrap());
        word.parse()
            .map(literal_int)
            .or_else(|_| word.parse().map(literal_uint))
            .unwrap_or_else(decimal)
    }
}

#[derive(Default)]
struct Session(Context);

impl Environment for Session {
    fn context(&mut self) -> &mut Context {
        &mut self.0
    }

    fn parameter(&self, _: usize) -> ValueRef<'_> {
        ValueRef::Null
    }

    fn outer(&self, _: usize) -> ValueRef<'_> {
        ValueRef::Null
    }

    fn subplan(&mut self, _: &Subplan, _: Repr, _: Selection<'_, '_>) -> Result<Vector> {
        Err(Error::internal("no subqueries here"))
    }
}

/// A vector from the texts of its values.
fn vector(texts: &[&str], ty: &DataType) -> Vector {
    let mut vector = Vector::new(ty.repr());
    for text in texts {
        let value = if *text == "NULL" { ValueRef::Null } else { ValueRef::Bytes(text.as_bytes()) };
        vector.push(
            convert::cast(value, &named_type("text"), ty, &mut Context::default())
                .unwrap()
                .as_ref(),
        );
    }
    vector
}

fn texts(vector: &Vector, ty: &DataType) -> String {
    (0..vector.len()).map(|row| convert::display(vector.get(row), ty)).collect::<Vec<_>>().join(" ")
}

/// The result and the code of each warning, or the code of the error.
fn outcome(source: &str) -> String {
    let columns = COLUMNS.iter().map(|(name, value)| vector(&[value], &named_type(name))).collect();
    let (batch, mut session) = (Batch { columns, rows: 1 }, Session::default());
    let result = bind(source)
        .and_then(|expr| Ok(texts(&*evaluate(&expr, (&batch).into(), &mut session)?, &expr.ty)));
    match result {
        Ok(text) => session
            .0
            .warnings
            .iter()
            .fold(text, |text, warning| format!("{text} !{}", warning.error.code())),
        Err(error) => format!("error {}", error.code()),
    }
}

#[track_caller]
pub(crate) fn check(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        assert_eq!(outcome(source), *expected, "{source}");
    }
}
