//! A table's definition while a statement edits it.
//!
//! Keys name their columns, so columns can come, go and move. `CREATE TABLE` fills an empty draft
//! and `ALTER TABLE` edits the draft of a table; [`Draft::finish`] holds both to the same rules.

use std::collections::HashSet;

use rutile_catalog::{
    Check, Column, Counter, IndexPart, ROW_ID_COLUMN, Table, TableName, same_name,
};
use rutile_parser::ast::{self, IndexKind};
use rutile_types::{Collation, Context, DataType, Error, Kind, Result, code};

use super::data_type::{MAX_ROW_BYTES, stored_bytes};
use super::expression::{Owner, check_references, define_expression};
use super::foreign_key::ForeignKeyDraft;
use super::index::{IndexDraft, PRIMARY, define_indexes, new_index};
use super::names::{
    CHECK_INFIX, FOREIGN_KEY_INFIX, NameSequence, Object, duplicate_column, wrong_name,
};

const MAX_COLUMNS: usize = 1017;

pub struct Draft {
    /// Without hidden columns, and without indexes and foreign keys.
    pub table: Table,
    pub indexes: Vec<IndexDraft>,
    pub foreign_keys: Vec<ForeignKeyDraft>,
    /// The ids of the columns that this statement declares `NULL`.
    declared_null: Vec<u32>,
    row_id: Option<Column>,
    check_names: NameSequence,
    foreign_key_names: NameSequence,
}

impl Draft {
    pub fn new(id: u64, name: TableName, collation: Collation) -> Self {
        Self::of_parts(Table {
            id,
            name,
            columns: Vec::new(),
            indexes: Vec::new(),
            foreign_keys: Vec::new(),
            checks: Vec::new(),
            collation,
            comment: String::new(),
            storage_options: Vec::new(),
            next_column_id: 0,
            temporary: false,
            auto_increment: Counter::default(),
            row_ids: Counter::default(),
        })
    }

    pub fn of(table: &Table) -> Self {
        let mut draft = Self::of_parts(table.clone());
        draft.row_id = table.row_id_column().map(|at| draft.table.columns.remove(at));
        draft.table.columns.retain(|column| !column.hidden);
        let indexes = table.declared_indexes().map(|(at, _)| IndexDraft::existing(table, at));
        draft.indexes = indexes.collect();
        let keys = table.foreign_keys.iter().map(|key| ForeignKeyDraft::existing(table, key));
        draft.foreign_keys = keys.collect();
        draft
    }

    fn of_parts(table: Table) -> Self {
        let name = &table.name.name;
        let checks = table.checks.iter().map(|check| &check.name);
        let keys = table.foreign_keys.iter().map(|key| &key.name);
        Self {
            check_names: NameSequence::new(name, CHECK_INFIX, checks),
            foreign_key_names: NameSequence::new(name, FOREIGN_KEY_INFIX, keys),
            indexes: Vec::new(),
            foreign_keys: Vec::new(),
            declared_null: Vec::new(),
            row_id: None,
            table: Table { indexes: Vec::new(), foreign_keys: Vec::new(), ..table },
        }
    }

    pub fn new_column_id(&mut self) -> u32 {
        self.table.next_column_id += 1;
        self.table.next_column_id - 1
    }

    pub fn insert_column(&mut self, at: usize, column: Column) -> Result<()> {
        if self.table.columns.len() >= MAX_COLUMNS {
            return Err(Error::new(code::TOO_MANY_FIELDS, "Too many columns"));
        }
        self.table.columns.insert(at, column);
        Ok(())
    }

    /// Adds the keys and checks that are written as attributes of the column `id`.
    pub fn add_attributes(
        &mut self,
        id: u32,
        column: &ast::ColumnDef,
        charset: &str,
    ) -> Result<()> {
        if column.nullable == Some(true) {
            self.declared_null.push(id);
        }
        let keys = [(column.primary_key, IndexKind::Primary), (column.unique, IndexKind::Unique)];
        for (_, kind) in keys.into_iter().filter(|&(written, _)| written) {
            self.indexes.push(IndexDraft::on_columns(kind, std::slice::from_ref(&column.name)));
        }
        column
            .checks
            .iter()
            .try_for_each(|check| self.add_check(check, Some(&column.name), charset))
    }

    /// A check that is an attribute of `column` may read no other.
    pub fn add_check(
        &mut self,
        check: &ast::CheckDef,
        column: Option<&str>,
        charset: &str,
    ) -> Result<()> {
        let name = self.check_names.name_or_next(check.name.as_ref())?;
        let printed = define_expression(&check.expr, Owner::Check(&name), charset)?;
        if column.is_some_and(|own| printed.columns.iter().any(|read| !same_name(read, own))) {
            let message = format!("Column check constraint '{name}' references other column.");
            return Err(Error::new(code::COLUMN_CHECK_CONSTRAINT_REFERENCES_OTHER_COLUMN, message));
        }
        self.table.checks.push(Check { name, sql: printed.sql, enforced: check.enforced });
        Ok(())
    }

    /// Gives the name of the new key.
    pub fn add_foreign_key(&mut self, key: &ast::ForeignKeyDef) -> Result<String> {
        let name = self.foreign_key_names.name_or_next(key.name.as_ref())?;
        let database = key.parent.database.as_ref().unwrap_or(&self.table.name.database);
        let parent = TableName::new(database, &key.parent.name);
        self.foreign_keys.push(ForeignKeyDraft::declared(key, name.clone(), parent)?);
        self.indexes.push(IndexDraft {
            name: key.name.clone().or_else(|| key.index_name.clone()),
            implicit: true,
            ..IndexDraft::on_columns(IndexKind::Plain, &key.columns)
        });
        Ok(name)
    }

    /// Checks all that concerns this table alone. Its indexes have no spaces yet.
    pub fn finish(mut self, context: &mut Context) -> Result<Table> {
        check_columns(&self.table.columns)?;
        define_indexes(&mut self.table, &self.indexes, &self.declared_null, context)?;
        if self.table.indexes.first().is_none_or(|index| index.name != PRIMARY) {
            self.add_row_id();
        }
        let mut table = self.table;
        check_auto_increment(&table)?;
        check_references(&table)?;
        let keys = self.foreign_keys.into_iter().map(|key| key.define(&table));
        table.foreign_keys = keys.collect::<Result<_>>()?;
        Ok(table)
    }

    fn add_row_id(&mut self) {
        let column = self.row_id.take().unwrap_or_else(|| {
            let ty = DataType::bigint(false).with_nullable(false);
            Column {
                hidden: true,
                invisible: true,
                ..Column::new(self.new_column_id(), ROW_ID_COLUMN, ty)
            }
        });
        let part = IndexPart { column: self.table.columns.len(), prefix: None, descending: false };
        self.table.columns.push(column);
        self.table.indexes.insert(0, new_index(PRIMARY.to_owned(), vec![part], true));
    }
}

/// Names must differ in more than case.
pub fn check_distinct_columns<'a>(names: impl Iterator<Item = &'a String>) -> Result<()> {
    let mut seen = HashSet::new();
    names.into_iter().try_for_each(|name| match seen.insert(name.to_lowercase()) {
        true => Ok(()),
        false => Err(duplicate_column(name)),
    })
}

fn check_columns(columns: &[Column]) -> Result<()> {
    check_distinct_columns(columns.iter().map(|column| &column.name))?;
    if let Some(column) = columns.iter().find(|column| same_name(&column.name, ROW_ID_COLUMN)) {
        return Err(wrong_name(Object::Column, &column.name));
    }
    if columns.iter().all(|column| column.invisible) {
        let message = "A table must have at least one visible column.";
        return Err(Error::new(code::TABLE_MUST_HAVE_A_VISIBLE_COLUMN, message));
    }
    let value_bytes = columns.iter().map(|Column { ty, .. }| match (ty.kind, stored_bytes(ty)) {
        (Kind::VarChar, bytes) => bytes + 1 + u64::from(bytes > 255),
        (_, bytes) => bytes,
    });
    let null_bits = columns.iter().filter(|column| column.ty.nullable).count() as u64;
    if value_bytes.sum::<u64>() + null_bits.div_ceil(8) > MAX_ROW_BYTES {
        let message = format!(
            "Row size too large. The maximum row size for the used table type, not counting \
             BLOBs, is {MAX_ROW_BYTES}. This includes storage overhead, check the manual. You \
             have to change some columns to TEXT or BLOBs"
        );
        return Err(Error::new(code::TOO_BIG_ROWSIZE, message));
    }
    Ok(())
}

fn check_auto_increment(table: &Table) -> Result<()> {
    let Some(at) = table.auto_increment_column() else { return Ok(()) };
    let is_alone = !table.columns[at + 1..].iter().any(|column| column.auto_increment);
    if is_alone && table.index_leading_with(&[at]).is_some() {
        return Ok(());
    }
    let message = "Incorrect table definition; there can be only one auto column and it must be \
                   defined as a key";
    Err(Error::new(code::WRONG_AUTO_KEY, message))
}
