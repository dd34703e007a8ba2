//! `JSON_TABLE`: a row for each part that a path selects.
//!
//! A nested path is joined to its row as by `LEFT JOIN`, and nested paths side by side take turns:
//!
//! ```text
//! [{"n": 1, "a": [7, 8], "b": [9]}, {"n": 2}]      n  a     b
//!                                                  1  7     NULL
//! '$[*]' COLUMNS (n,                               1  8     NULL
//!     NESTED PATH '$.a[*]' COLUMNS (a),            1  NULL  9
//!     NESTED PATH '$.b[*]' COLUMNS (b))            2  NULL  NULL
//! ```

use std::sync::Arc;

use rutile_plan::{Expr, TableCall, TableFunction, TableRows};
use rutile_types::json::{self, Json};
use rutile_types::{Context, DataType, Error, Kind, Result, Value, ValueRef, code};

use super::path::Path;
use super::to_document;
use super::value::{fit, to_sql};

/// One path and its columns.
#[derive(Debug)]
pub struct JsonRows {
    path: Path,
    columns: Vec<Column>,
    nested: Vec<JsonRows>,
}

#[derive(Debug)]
struct Column {
    /// Among all the columns of the table.
    position: usize,
    name: String,
    ty: DataType,
    source: Source,
}

#[derive(Debug)]
enum Source {
    Ordinality,
    Exists(Path),
    Value { path: Path, on_empty: Option<Value>, on_error: Option<Value> },
}

/// What a column gives, and from where. Paths are in UTF-8.
pub enum JsonSource<'a> {
    Ordinality,
    Exists(&'a [u8]),
    /// With its responses `ON EMPTY` and `ON ERROR`.
    Value(&'a [u8], [JsonResponse; 2]),
}

pub enum JsonResponse {
    Null,
    Error,
    /// The text of a document.
    Default(Vec<u8>),
}

impl JsonRows {
    pub fn new(path: &[u8]) -> Result<Self> {
        Ok(Self { path: Path::parse(path)?, columns: Vec::new(), nested: Vec::new() })
    }

    pub fn add_column(
        &mut self,
        position: usize,
        name: &str,
        ty: &DataType,
        source: JsonSource<'_>,
    ) -> Result<()> {
        let source = match source {
            JsonSource::Ordinality => Source::Ordinality,
            JsonSource::Exists(path) => Source::Exists(Path::parse(path)?),
            JsonSource::Value(path, [on_empty, on_error]) => Source::Value {
                path: Path::parse(path)?,
                on_empty: on_empty.value(name, ty)?,
                on_error: on_error.value(name, ty)?,
            },
        };
        self.columns.push(Column { position, name: name.to_owned(), ty: ty.clone(), source });
        Ok(())
    }

    pub fn add_nested(&mut self, nested: Self) {
        self.nested.push(nested);
    }

    pub fn of_document(self, document: Expr) -> TableCall {
        TableCall {
            function: Arc::new(self),
            arguments: vec![to_document(document, 0, "json_table")],
        }
    }

    fn width(&self) -> usize {
        self.columns.len() + self.nested.iter().map(Self::width).sum::<usize>()
    }
}

impl JsonResponse {
    /// `None` for `ERROR`.
    fn value(self, column: &str, ty: &DataType) -> Result<Option<Value>> {
        let text = match self {
            Self::Null => return Ok(Some(Value::Null)),
            Self::Error => return Ok(None),
            Self::Default(text) => text,
        };
        let mut parsed = Vec::new();
        json::parse(&text, &mut parsed).map_err(|error| error.in_argument(1, "JSON_TABLE"))?;
        if ty.kind != Kind::Json && Json::new(&parsed).container().is_some() {
            let message = format!("Invalid default value for '{column}'");
            return Err(Error::new(code::INVALID_DEFAULT, message));
        }
        convert(Json::new(&parsed), column, ty, &mut Context::default()).map(Some)
    }
}

impl Column {
    fn value(&self, part: Json<'_>, ordinal: i64, context: &mut Context) -> Result<Value> {
        let Self { name, ty, .. } = self;
        match &self.source {
            Source::Ordinality => Ok(Value::Int(ordinal)),
            Source::Exists(path) => {
                let exists = ValueRef::Int((!path.select(part).is_empty()).into());
                fit(exists, &DataType::boolean(), ty, name, context)
            }
            Source::Value { path, on_empty, on_error } => {
                let converted = match &path.select(part)[..] {
                    [] => {
                        return on_empty.clone().ok_or_else(|| {
                            let message = format!("Missing value for JSON_TABLE column '{name}'");
                            Error::new(code::MISSING_JSON_TABLE_VALUE, message)
                        });
                    }
                    &[found] => convert(found, name, ty, context),
                    several => {
                        let mut array = Vec::new();
                        json::write_array(several.iter().copied(), &mut array)?;
                        convert(Json::new(&array), name, ty, context)
                    }
                };
                converted.or_else(|error| on_error.clone().ok_or(error))
            }
        }
    }
}

fn convert(part: Json<'_>, column: &str, ty: &DataType, context: &mut Context) -> Result<Value> {
    if ty.kind != Kind::Json && part.container().is_some() {
        let message =
            format!("Can't store an array or an object in the scalar JSON_TABLE column '{column}'");
        return Err(Error::new(code::WRONG_JSON_TABLE_VALUE, message));
    }
    to_sql(part, ty, column, context).map_err(|error| {
        if error.is(code::INVALID_JSON_VALUE_FOR_CAST) {
            return error;
        }
        let message = format!("Value is out of range for JSON_TABLE's column '{column}'");
        Error::new(code::JSON_TABLE_VALUE_OUT_OF_RANGE, message)
    })
}

impl TableFunction for JsonRows {
    fn name(&self) -> &str {
        "json_table"
    }

    fn start<'a>(&'a self, arguments: &'a [Value]) -> Box<dyn TableRows + 'a> {
        let levels = match arguments {
            [Value::Bytes(document)] => vec![Level::new(self, Json::new(document))],
            _ => Vec::new(),
        };
        Box::new(Walk { levels, row: vec![Value::Null; self.width()] })
    }
}

/// A depth-first walk, with a level for each path from the outermost to the current one.
struct Walk<'a> {
    levels: Vec<Level<'a>>,
    row: Vec<Value>,
}

struct Level<'a> {
    rows: &'a JsonRows,
    parts: Vec<Json<'a>>,
    /// How many of the parts have been reached. The last of those is the current one.
    ordinal: usize,
    /// The nested paths that are still to be tried on the current part.
    untried: &'a [JsonRows],
    /// Whether the current part is in no row yet.
    lacks_row: bool,
}

impl<'a> Level<'a> {
    fn new(rows: &'a JsonRows, within: Json<'a>) -> Self {
        Self { rows, parts: rows.path.select(within), ordinal: 0, untried: &[], lacks_row: false }
    }
}

impl TableRows for Walk<'_> {
    fn next_row(&mut self, context: &mut Context) -> Result<Option<&[Value]>> {
        while let Some(level) = self.levels.last_mut() {
            if let Some(nested) = level.untried.split_off_first() {
                let inner = Level::new(nested, level.parts[level.ordinal - 1]);
                level.lacks_row &= inner.parts.is_empty();
                self.levels.push(inner);
            } else if std::mem::take(&mut level.lacks_row) {
                return Ok(Some(&self.row));
            } else if let Some(&part) = level.parts.get(level.ordinal) {
                level.ordinal += 1;
                (level.untried, level.lacks_row) = (&level.rows.nested, true);
                for column in &level.rows.columns {
                    self.row[column.position] =
                        column.value(part, level.ordinal as i64, context)?;
                }
            } else {
                for column in &level.rows.columns {
                    self.row[column.position] = Value::Null;
                }
                self.levels.pop();
            }
        }
        Ok(None)
    }
}
