//! The tables and columns that names can mean.

use std::rc::Rc;
use std::sync::Arc;

use rutile_catalog::{SchemaState, Table, same_name};
use rutile_parser::ast;
use rutile_plan::{ColumnId, Expr};
use rutile_types::{ColumnOrigin, DataType, Error, Result, code};

use crate::updatable::Updatable;

#[derive(Clone, Default)]
pub struct Scope {
    pub tables: Vec<ScopeTable>,
    /// What a bare name can mean, in the order of `*`. `USING` leaves one of each pair.
    pub unqualified: Vec<Place>,
}

/// A table's position in a [`Scope`], and a field's in that table.
pub type Place = (usize, usize);

#[derive(Clone)]
pub struct ScopeTable {
    pub alias: Rc<str>,
    pub database: Option<String>,
    pub fields: Vec<Field>,
    pub kind: TableKind,
}

#[derive(Clone)]
pub enum TableKind {
    /// With all its columns, also those that no name can reach.
    Base(Arc<Table>, Vec<ColumnId>),
    View(Option<Updatable>),
    Derived,
}

/// A named column of a table or of a query's result.
#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub id: ColumnId,
    pub ty: DataType,
    pub origin: Option<Origin>,
    /// Left out of `*`.
    pub invisible: bool,
}

/// The stored column that a field shows unchanged.
#[derive(Clone)]
pub struct Origin {
    pub table: Arc<Table>,
    pub alias: Rc<str>,
    pub position: usize,
}

impl Scope {
    pub fn of(table: ScopeTable) -> Self {
        let unqualified = (0..table.fields.len()).map(|field| (0, field)).collect();
        Self { tables: vec![table], unqualified }
    }

    /// The result of a query, whose columns only bare names can mean.
    pub fn anonymous(fields: Vec<Field>) -> Self {
        Self::of(ScopeTable { alias: "".into(), database: None, fields, kind: TableKind::Derived })
    }

    pub fn is_anonymous(&self) -> bool {
        self.tables.first().is_some_and(|table| table.alias.is_empty())
    }

    pub fn append(&mut self, other: Self) {
        let shift = self.tables.len();
        self.unqualified.extend(other.unqualified.iter().map(|&(table, at)| (table + shift, at)));
        self.tables.extend(other.tables);
    }

    pub fn field(&self, (table, field): Place) -> &Field {
        &self.tables[table].fields[field]
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.tables.iter().flat_map(|table| &table.fields)
    }

    /// Every place that a name fits.
    pub fn candidates(&self, name: &ast::ColumnName) -> Vec<Place> {
        let fits = |&place: &Place| same_name(&self.field(place).name, &name.name);
        let Some(alias) = &name.table else {
            return self.unqualified.iter().copied().filter(fits).collect();
        };
        let tables = self.tables.iter().enumerate();
        tables
            .filter(|(_, table)| table.is_named(name.database.as_deref(), alias))
            .flat_map(|(at, table)| (0..table.fields.len()).map(move |field| (at, field)))
            .filter(fits)
            .collect()
    }

    pub fn find(&self, name: &ast::ColumnName, clause: &str) -> Result<Option<Place>> {
        match self.candidates(name)[..] {
            [] => Ok(None),
            [place] => Ok(Some(place)),
            _ => Err(ambiguous_column(&written(name), clause)),
        }
    }

    pub fn require(&self, name: &ast::ColumnName, clause: &str) -> Result<Place> {
        self.find(name, clause)?.ok_or_else(|| unknown_column(&written(name), clause))
    }

    /// A column's full name, for a message.
    pub fn describe(&self, id: ColumnId) -> Option<String> {
        self.tables.iter().find_map(|table| {
            let field = table.fields.iter().find(|field| field.id == id)?;
            let parts = [table.database.as_deref(), Some(&table.alias), Some(&field.name)];
            Some(parts.into_iter().flatten().collect::<Vec<_>>().join("."))
        })
    }
}

impl ScopeTable {
    pub fn base(table: &Arc<Table>, alias: &str, ids: Vec<ColumnId>) -> Self {
        let alias = Rc::<str>::from(alias);
        let columns = table.columns.iter().enumerate();
        let fields = columns
            .filter(|(_, column)| !column.hidden && column.state == SchemaState::Public)
            .map(|(position, column)| Field {
                name: column.name.clone(),
                id: ids[position],
                ty: column.ty.clone(),
                origin: Some(Origin { table: table.clone(), alias: alias.clone(), position }),
                invisible: column.invisible,
            })
            .collect();
        let database = Some(table.name.database.clone());
        Self { alias, database, fields, kind: TableKind::Base(table.clone(), ids) }
    }

    pub fn derived(alias: &str, mut fields: Vec<Field>) -> Self {
        let alias = Rc::<str>::from(alias);
        for origin in fields.iter_mut().filter_map(|field| field.origin.as_mut()) {
            origin.alias = alias.clone();
        }
        Self { alias, database: None, fields, kind: TableKind::Derived }
    }

    pub fn is_named(&self, database: Option<&str>, alias: &str) -> bool {
        let in_database = match (database, &self.database) {
            (Some(named), Some(own)) => named == own,
            _ => true,
        };
        in_database && *self.alias == *alias
    }
}

impl Field {
    pub fn new(name: String, id: ColumnId, ty: DataType) -> Self {
        Self { name, id, ty, origin: None, invisible: false }
    }

    pub fn expr(&self) -> Expr {
        Expr::column(self.id, self.ty.clone())
    }
}

impl Origin {
    pub fn describe(&self) -> ColumnOrigin {
        let column = &self.table.columns[self.position];
        let mut origin = ColumnOrigin {
            database: self.table.name.database.clone(),
            table: self.table.name.name.clone(),
            table_alias: self.alias.to_string(),
            column: column.name.clone(),
            auto_increment: column.auto_increment,
            on_update_now: column.on_update_now,
            has_no_default: column.lacks_default()
                && !column.auto_increment
                && column.generated.is_none(),
            ..ColumnOrigin::default()
        };
        for (at, index) in self.table.declared_indexes() {
            let part = index.parts.iter().position(|part| part.column == self.position);
            let Some(part) = part.filter(|_| index.state == SchemaState::Public) else { continue };
            origin.in_any_key = true;
            if at == 0 {
                origin.in_primary_key = true;
            } else if index.unique && index.parts.len() == 1 {
                origin.unique = true;
            } else if part == 0 {
                origin.leads_key = true;
            }
        }
        origin
    }
}

/// A name with the qualifiers that it was written with.
pub fn written(name: &ast::ColumnName) -> String {
    let parts = [name.database.as_deref(), name.table.as_deref(), Some(&name.name)];
    parts.into_iter().flatten().collect::<Vec<_>>().join(".")
}

pub fn unknown_column(name: &str, clause: &str) -> Error {
    Error::new(code::BAD_FIELD, format!("Unknown column '{name}' in '{clause}'"))
}

pub fn ambiguous_column(name: &str, clause: &str) -> Error {
    Error::new(code::NON_UNIQ, format!("Column '{name}' in {clause} is ambiguous"))
}

pub fn duplicate_alias(alias: &str) -> Error {
    Error::new(code::NONUNIQ_TABLE, format!("Not unique table/alias: '{alias}'"))
}
