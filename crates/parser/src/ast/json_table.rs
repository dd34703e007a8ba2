//! `JSON_TABLE`, which makes rows of the parts of a document.

use super::{DataType, Expr, JsonResponse};

#[derive(Clone, Debug, PartialEq)]
pub struct JsonTable {
    pub document: Expr,
    pub rows: JsonRows,
    pub alias: String,
}

/// `path COLUMNS (...)`.
#[derive(Clone, Debug, PartialEq)]
pub struct JsonRows {
    pub path: Vec<u8>,
    pub columns: Vec<JsonColumn>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum JsonColumn {
    /// `name FOR ORDINALITY`.
    Ordinality(String),
    Path(Box<JsonPathColumn>),
    Nested(JsonRows),
}

#[derive(Clone, Debug, PartialEq)]
pub struct JsonPathColumn {
    pub name: String,
    pub data_type: DataType,
    pub collation: Option<String>,
    /// `EXISTS PATH`.
    pub tests_existence: bool,
    pub path: Vec<u8>,
    pub on_empty: JsonResponse,
    pub on_error: JsonResponse,
}
