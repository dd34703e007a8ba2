//! Indexes on expressions. Each expression is a hidden generated column, named like its index.
//!
//! In a draft that column belongs to the index, and joins the table only when the draft is
//! finished. So it goes when the index goes, and no action on columns can reach it.

use rutile_binder::bind_table_expression;
use rutile_catalog::{Column, Generated};
use rutile_parser::ast::{self, ExprKind, IndexKind};
use rutile_types::{DataType, Error, Kind, Result, code};

use super::data_type::type_to_hold;
use super::draft::Draft;
use super::expression::{Owner, define_expression};
use super::index::IndexDraft;
use crate::planner::Planner;

const DEFAULT_NAME: &str = "functional_index";

#[derive(Clone)]
pub enum KeyExpression {
    Written(ast::Expr),
    Defined(Column),
}

impl KeyExpression {
    pub fn column(&self) -> Option<&Column> {
        match self {
            Self::Written(_) => None,
            Self::Defined(column) => Some(column),
        }
    }
}

impl Planner<'_> {
    /// Defines each indexed expression, old or new, for the columns as they now are.
    pub fn define_key_expressions(&self, draft: &mut Draft) -> Result<()> {
        let mut indexes = std::mem::take(&mut draft.indexes);
        for at in 0..indexes.len() {
            if indexes[at].parts.iter().all(|part| part.expression.is_none()) {
                continue;
            }
            if indexes[at].kind == IndexKind::Primary {
                let message = "The primary key cannot be a functional index";
                return Err(Error::new(code::FUNCTIONAL_INDEX_PRIMARY_KEY, message));
            }
            let name = indexes[at].name.clone().unwrap_or_else(|| free_name(&indexes));
            for key in indexes[at].parts.iter_mut().filter_map(|part| part.expression.as_mut()) {
                *key = KeyExpression::Defined(self.hidden_column(key, &name, draft)?);
            }
            indexes[at].name = Some(name);
        }
        draft.indexes = indexes;
        Ok(())
    }

    fn hidden_column(&self, key: &KeyExpression, index: &str, draft: &mut Draft) -> Result<Column> {
        let (id, sql) = match key {
            KeyExpression::Defined(Column { id, generated, .. }) => {
                (*id, generated.as_ref().map(|it| it.sql.clone()).unwrap_or_default())
            }
            KeyExpression::Written(ast::Expr { kind: ExprKind::Column(_), .. }) => {
                let message = "Functional index on a column is not supported. Consider using a \
                               regular index instead.";
                return Err(Error::new(code::FUNCTIONAL_INDEX_ON_FIELD, message));
            }
            KeyExpression::Written(expr) => {
                let printed = define_expression(expr, Owner::Index(index), self.charset())?;
                (draft.new_column_id(), printed.sql)
            }
        };
        let bound = bind_table_expression(&sql, &draft.table, "functional index", &self.session())?;
        let ty = key_type(&bound.ty, &sql)?;
        Ok(Column {
            generated: Some(Generated { sql, stored: false }),
            hidden: true,
            invisible: true,
            ..Column::new(id, index, ty)
        })
    }
}

fn free_name(indexes: &[IndexDraft]) -> String {
    let (mut name, mut number) = (DEFAULT_NAME.to_owned(), 1);
    while indexes.iter().any(|index| index.is_named(&name)) {
        number += 1;
        name = format!("{DEFAULT_NAME}_{number}");
    }
    name
}

fn key_type(result: &DataType, sql: &str) -> Result<DataType> {
    let ty = type_to_hold(result)?;
    match ty.kind {
        Kind::Json => Err(Error::new(
            code::FUNCTIONAL_INDEX_ON_JSON,
            "Cannot create a functional index on a function that returns a JSON or GEOMETRY value.",
        )),
        kind if kind.is_text() => Err(Error::new(
            code::FUNCTIONAL_INDEX_ON_LOB,
            "Cannot create a functional index on an expression that returns a BLOB or TEXT. \
             Please consider using CAST.",
        )),
        Kind::VarChar if ty.length == 0 => Err(Error::new(
            code::WRONG_KEY_COLUMN_FUNCTIONAL_INDEX,
            format!("The used storage engine cannot index the expression '{sql}'."),
        )),
        // All integers take the same room, and the widest refuses no result.
        Kind::Int => Ok(DataType::bigint(ty.unsigned).with_nullable(ty.nullable)),
        _ => Ok(ty),
    }
}
