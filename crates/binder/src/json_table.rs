//! `JSON_TABLE`.

use rutile_functions::{JsonResponse, JsonRows, JsonSource};
use rutile_parser::ast::{self, JsonColumn};
use rutile_plan::{ExprKind, Logical};
use rutile_types::{Charset, DataType, Error, Result, Value};

use crate::binder::{Binder, Block, Clause};
use crate::query::rename;
use crate::scope::{Field, Scope, ScopeTable};

impl<'a> Binder<'a> {
    /// Its document may name the columns of the tables before it.
    pub fn json_table(&mut self, table: &'a ast::JsonTable) -> Result<(Logical, ScopeTable)> {
        let Block { scope, preceding, .. } = self.block();
        preceding.iter().for_each(|earlier| scope.append(earlier.clone()));
        let document = self.in_clause(Clause::From, |binder| binder.expr(&table.document))?;
        self.block().scope = Scope::default();

        let mut fields = Vec::new();
        let call = self.json_rows(&table.rows, &mut fields)?.of_document(document);
        rename(&mut fields, &[])?;
        let columns = fields.iter().map(|field| (field.id, field.ty.clone())).collect();
        Ok((Logical::TableFunction { call, columns }, ScopeTable::derived(&table.alias, fields)))
    }

    fn json_rows(
        &mut self,
        syntax: &'a ast::JsonRows,
        fields: &mut Vec<Field>,
    ) -> Result<JsonRows> {
        let charset = self.charset;
        let mut rows = JsonRows::new(&charset.convert(&syntax.path, Charset::Utf8mb4).0)?;
        for column in &syntax.columns {
            let path;
            let (name, ty, source) = match column {
                JsonColumn::Nested(nested) => {
                    rows.add_nested(self.deeper(1, |binder| binder.json_rows(nested, fields))?);
                    continue;
                }
                JsonColumn::Ordinality(name) => {
                    (name, DataType::bigint(false), JsonSource::Ordinality)
                }
                JsonColumn::Path(column) => {
                    path = charset.convert(&column.path, Charset::Utf8mb4).0;
                    let responses = [
                        self.json_response(&column.on_empty)?,
                        self.json_response(&column.on_error)?,
                    ];
                    let source = match column.tests_existence {
                        true => JsonSource::Exists(&path),
                        false => JsonSource::Value(&path, responses),
                    };
                    (&column.name, self.session.column_type(column)?, source)
                }
            };
            rows.add_column(fields.len(), name, &ty, source)?;
            fields.push(Field::new(name.clone(), self.progress.new_column(), ty));
        }
        Ok(rows)
    }

    fn json_response(&mut self, response: &'a ast::JsonResponse) -> Result<JsonResponse> {
        let default = match response {
            ast::JsonResponse::Null => return Ok(JsonResponse::Null),
            ast::JsonResponse::Error => return Ok(JsonResponse::Error),
            ast::JsonResponse::Default(default) => self.expr(default)?,
        };
        let ExprKind::Literal(Value::Bytes(text)) = &default.kind else {
            let feature = "non-string DEFAULT value for a column in a JSON_TABLE expression";
            return Err(Error::unsupported(feature));
        };
        let (text, _) = default.ty.collation.charset().convert(text, Charset::Utf8mb4);
        Ok(JsonResponse::Default(text.into_owned()))
    }
}
