//! One column: its type, its default and its other attributes.

use rutile_binder::{Parameters, Session, Source, bind_values};
use rutile_catalog::{Column, ColumnDefault, Generated};
use rutile_parser::ast;
use rutile_plan::Logical;
use rutile_types::{
    Collation, Context, DataType, Error, Kind, Level, Result, SqlMode, Strictness, Value, code,
    convert,
};

use super::collation::named_collation;
use super::data_type::{TypeDefiner, wrong_specifier};
use super::expression::{Owner, define_expression};
use super::names::{Object, check_name, checked_comment};
use crate::planner::Planner;

impl Planner<'_> {
    pub fn define_column(
        &mut self,
        id: u32,
        written: &ast::ColumnDef,
        table_collation: Collation,
    ) -> Result<Column> {
        let name = &written.name;
        check_name(Object::Column, name)?;
        let own_collation =
            own_collation(&written.data_type, written.collation.as_deref(), table_collation)?;
        let mut definer = TypeDefiner {
            column: name,
            collation: own_collation.unwrap_or(table_collation),
            label_charset: self.host.session().client_charset(),
            context: self.host.context(),
        };
        let nullable = written.nullable.unwrap_or(!written.primary_key) && !written.auto_increment;
        let ty = definer.define(&written.data_type)?.with_nullable(nullable);
        if written.auto_increment && !ty.kind.is_integer() {
            return Err(wrong_specifier(name));
        }
        if written.on_update_now.is_some_and(|digits| !takes_now(&ty, digits)) {
            let message = format!("Invalid ON UPDATE clause for '{name}' column");
            return Err(Error::new(code::INVALID_ON_UPDATE, message));
        }
        let mut column = Column {
            explicit_collation: own_collation.is_some(),
            auto_increment: written.auto_increment,
            on_update_now: written.on_update_now.is_some(),
            generated: self.define_generated(written)?,
            invisible: written.invisible,
            comment: checked_comment(Object::Column, name, written.comment.as_deref())?,
            ..Column::new(id, name, ty)
        };
        column.default = self.define_default(&column, written.default.as_ref())?;
        Ok(column)
    }

    fn define_generated(&self, written: &ast::ColumnDef) -> Result<Option<Generated>> {
        let Some(ast::Generated { expr, stored }) = &written.generated else { return Ok(None) };
        if written.auto_increment || written.on_update_now.is_some() {
            let clause = if written.auto_increment { "AUTO_INCREMENT" } else { "ON UPDATE" };
            return Err(not_with_generated(clause));
        }
        let printed = define_expression(expr, Owner::Generated(&written.name), self.charset())?;
        Ok(Some(Generated { sql: printed.sql, stored: *stored }))
    }

    pub fn define_default(
        &mut self,
        column: &Column,
        written: Option<&ast::ColumnDefault>,
    ) -> Result<ColumnDefault> {
        let name = &column.name;
        match written {
            None => Ok(ColumnDefault::None),
            Some(_) if column.generated.is_some() => Err(not_with_generated("DEFAULT")),
            Some(ast::ColumnDefault::Literal(literal)) => self.literal_default(column, literal),
            Some(_) if column.auto_increment => Err(invalid_default(name)),
            Some(ast::ColumnDefault::Now(digits)) if takes_now(&column.ty, *digits) => {
                Ok(ColumnDefault::Now)
            }
            Some(ast::ColumnDefault::Now(_)) => Err(invalid_default(name)),
            Some(ast::ColumnDefault::Expr(expr)) => {
                let printed = define_expression(expr, Owner::Default(name), self.charset())?;
                Ok(ColumnDefault::Expression(printed.sql))
            }
        }
    }

    fn literal_default(&mut self, column: &Column, literal: &ast::Expr) -> Result<ColumnDefault> {
        let name = &column.name;
        let (value, ty) = self.constant(literal)?;
        if value.is_null() && (column.ty.nullable || column.auto_increment) {
            return Ok(ColumnDefault::None);
        }
        let numbers_a_label = column.ty.members.is_some() && !ty.kind.is_string();
        if value.is_null() || column.auto_increment || numbers_a_label {
            return Err(invalid_default(name));
        }
        let context = self.host.context();
        if column.ty.kind.is_text() || column.ty.kind == Kind::Json {
            let message =
                format!("BLOB, TEXT, GEOMETRY or JSON column '{name}' can't have a default value");
            let error = Error::new(code::BLOB_CANT_HAVE_DEFAULT, message);
            if context.sql_mode.is_strict() || value != Value::from("") {
                return Err(error);
            }
            context.report(Level::Warning, error);
            return Ok(ColumnDefault::None);
        }
        default_of_type(value, &ty, column, context).map(ColumnDefault::Value)
    }

    fn constant(&mut self, literal: &ast::Expr) -> Result<(Value, DataType)> {
        let source = Source { sql: self.sql, parameters: Parameters::None };
        let bound = bind_values(&[literal], &source, self.host.session())?;
        let expr = match &bound.statement.input {
            plan @ (Logical::Extend { .. } | Logical::Values { .. }) => plan.expressions().pop(),
            _ => None,
        };
        let expr = expr.ok_or_else(|| Error::internal("a literal was bound to no expression"))?;
        Ok((self.host.evaluate(expr)?, expr.ty.clone()))
    }
}

/// Converts a default to the type of `column`, which must hold it without loss in any `sql_mode`.
pub fn default_of_type(
    value: Value,
    from: &DataType,
    column: &Column,
    context: &mut Context,
) -> Result<Value> {
    let outer = std::mem::replace(&mut context.strictness, Strictness::Fail);
    let mode = context.sql_mode;
    if !mode.is_strict() {
        // These only warn outside strict mode, and lose nothing.
        context.sql_mode -= SqlMode::NO_ZERO_DATE | SqlMode::NO_ZERO_IN_DATE;
    }
    let place = convert::Place { column: &column.name, row: 1 };
    let stored = convert::store(value, from, &column.ty, place, context);
    (context.strictness, context.sql_mode) = (outer, mode);
    stored.map_err(|_| invalid_default(&column.name))
}

fn own_collation(
    written: &ast::DataType,
    collate: Option<&str>,
    inherited: Collation,
) -> Result<Option<Collation>> {
    use ast::DataType::{Char, Enum, Set, Text, Varchar};
    let (Char { charset, .. }
    | Varchar { charset, .. }
    | Text { charset, .. }
    | Enum { charset, .. }
    | Set { charset, .. }) = written
    else {
        return named_collation(None, collate).map(|_| None);
    };
    let named = named_collation(charset.name.as_deref(), collate)?;
    if charset.binary && collate.is_none() {
        return Ok(Some(named.unwrap_or(inherited).charset().bin_collation()));
    }
    Ok(named)
}

/// The type of a column of `JSON_TABLE`.
pub fn json_column_type(written: &ast::JsonPathColumn, session: &dyn Session) -> Result<DataType> {
    let ast::JsonPathColumn { name, data_type, collation, .. } = written;
    let inherited = session.settings().collation;
    let mut definer = TypeDefiner {
        column: name,
        collation: own_collation(data_type, collation.as_deref(), inherited)?.unwrap_or(inherited),
        label_charset: session.client_charset(),
        context: &mut Context { sql_mode: session.context().sql_mode, ..Context::default() },
    };
    definer.define(data_type)
}

fn takes_now(ty: &DataType, digits: u64) -> bool {
    matches!(ty.kind, Kind::DateTime | Kind::Timestamp) && digits == u64::from(ty.scale)
}

fn invalid_default(column: &str) -> Error {
    Error::new(code::INVALID_DEFAULT, format!("Invalid default value for '{column}'"))
}

fn not_with_generated(clause: &str) -> Error {
    Error::new(code::WRONG_USAGE, format!("Incorrect usage of {clause} and generated column"))
}
