//! What a foreign key asks of the table that holds it, and of the table that it points at.

use rutile_catalog::{ForeignKey, ReferenceAction, Table, TableName, same_name};
use rutile_parser::ast::{self, ReferentialAction};
use rutile_types::{DataType, Error, Kind, Result, code};

use super::expression::columns_of;
use super::index::key_column;

/// A foreign key whose columns are still names.
pub struct ForeignKeyDraft {
    pub columns: Vec<String>,
    /// All but the columns.
    pub key: ForeignKey,
}

impl ForeignKeyDraft {
    pub fn declared(key: &ast::ForeignKeyDef, name: String, parent: TableName) -> Result<Self> {
        if key.columns.len() != key.parent_columns.len() {
            let message = format!(
                "Incorrect foreign key definition for '{}': Key reference and table reference \
                 don't match",
                key.name.as_deref().unwrap_or("foreign key without name")
            );
            return Err(Error::new(code::WRONG_FK_DEF, message));
        }
        let action = |action| match action {
            None | Some(ReferentialAction::NoAction) => Ok(ReferenceAction::NoAction),
            Some(ReferentialAction::Restrict) => Ok(ReferenceAction::Restrict),
            Some(ReferentialAction::Cascade) => Ok(ReferenceAction::Cascade),
            Some(ReferentialAction::SetNull) => Ok(ReferenceAction::SetNull),
            Some(ReferentialAction::SetDefault) => {
                Err(Error::unsupported("SET DEFAULT in a foreign key"))
            }
        };
        let defined = ForeignKey {
            name,
            columns: Vec::new(),
            parent,
            parent_columns: key.parent_columns.clone(),
            on_delete: action(key.on_delete)?,
            on_update: action(key.on_update)?,
        };
        Ok(Self { columns: key.columns.clone(), key: defined })
    }

    pub fn existing(table: &Table, key: &ForeignKey) -> Self {
        let columns = key.columns.iter().map(|&at| table.columns[at].name.clone()).collect();
        Self { columns, key: key.clone() }
    }

    pub fn define(self, child: &Table) -> Result<ForeignKey> {
        let columns = self.columns.iter().map(|name| key_column(child, name));
        let key = ForeignKey { columns: columns.collect::<Result<_>>()?, ..self.key };
        key.columns.iter().try_for_each(|&column| check_child_column(child, &key, column))?;
        Ok(key)
    }
}

fn check_child_column(child: &Table, key: &ForeignKey, at: usize) -> Result<()> {
    let (column, constraint) = (&child.columns[at], &key.name);
    let name = &column.name;
    if column.generated.as_ref().is_some_and(|generated| !generated.stored) {
        return Err(virtual_column(key, name));
    }
    let clause = match (key.on_update, key.on_delete) {
        (ReferenceAction::SetNull, _) => "ON UPDATE SET NULL",
        (_, ReferenceAction::SetNull) => "ON DELETE SET NULL",
        (ReferenceAction::Cascade, _) => "ON UPDATE CASCADE",
        _ => return Ok(()),
    };
    // The action writes this column, and nothing is computed or checked again when it does.
    if column.generated.is_some() {
        let message =
            format!("Cannot define foreign key with {clause} clause on a generated column.");
        return Err(Error::new(code::WRONG_FK_OPTION_FOR_GENERATED_COLUMN, message));
    }
    if clause.ends_with("NULL") && !column.ty.nullable {
        let message = format!(
            "Column '{name}' cannot be NOT NULL: needed in a foreign key constraint \
             '{constraint}' SET NULL"
        );
        return Err(Error::new(code::FK_COLUMN_NOT_NULL, message));
    }
    let reads = |sql| Ok::<_, Error>(columns_of(sql)?.iter().any(|read| same_name(read, name)));
    for check in &child.checks {
        if reads(&check.sql)? {
            let message = format!(
                "Column '{name}' cannot be used in a check constraint '{}': needed in a foreign \
                 key constraint '{constraint}' referential action.",
                check.name
            );
            let code = code::CHECK_CONSTRAINT_CLAUSE_USING_FK_REFER_ACTION_COLUMN;
            return Err(Error::new(code, message));
        }
    }
    for generated in child.columns.iter().filter_map(|column| column.generated.as_ref()) {
        if reads(&generated.sql)? {
            return Err(match generated.stored {
                true => Error::new(code::CANNOT_ADD_FOREIGN, "Cannot add foreign key constraint"),
                false => Error::unsupported(format_args!("{clause} under a virtual column")),
            });
        }
    }
    Ok(())
}

fn virtual_column(key: &ForeignKey, column: &str) -> Error {
    let message = format!(
        "Foreign key '{}' uses virtual column '{column}' which is not supported.",
        key.name
    );
    Error::new(code::FK_CANNOT_USE_VIRTUAL_COLUMN, message)
}

/// The positions in `parent` of the columns that `key` points at.
pub fn parent_columns(key: &ForeignKey, parent: &Table) -> Result<Vec<usize>> {
    let find = |name: &String| {
        parent.find_column(name).ok_or_else(|| {
            let message = format!(
                "Failed to add the foreign key constraint. Missing column '{name}' for constraint \
                 '{}' in the referenced table '{}'",
                key.name, parent.name.name
            );
            Error::new(code::FK_NO_COLUMN_PARENT, message)
        })
    };
    key.parent_columns.iter().map(find).collect()
}

/// The unique index of `parent` on exactly the columns that `key` points at.
pub fn parent_index(key: &ForeignKey, parent: &Table) -> Result<usize> {
    let columns = parent_columns(key, parent)?;
    let found = parent.indexes.iter().position(|index| {
        let whole = index.parts.iter().map(|part| part.prefix.is_none().then_some(part.column));
        index.unique && whole.eq(columns.iter().copied().map(Some))
    });
    found.ok_or_else(|| {
        let message = format!(
            "Failed to add the foreign key constraint. Missing unique key for constraint '{}' in \
             the referenced table '{}'",
            key.name, parent.name.name
        );
        Error::new(code::FK_NO_UNIQUE_INDEX_PARENT, message)
    })
}

/// `any_collation` lets related tables be converted one after the other.
pub fn check_column_pairs(
    child: &Table,
    key: &ForeignKey,
    parent: &Table,
    any_collation: bool,
) -> Result<()> {
    for (&own, referenced) in key.columns.iter().zip(parent_columns(key, parent)?) {
        let (own, referenced) = (&child.columns[own], &parent.columns[referenced]);
        if referenced.generated.as_ref().is_some_and(|generated| !generated.stored) {
            return Err(virtual_column(key, &referenced.name));
        }
        let same_collation = any_collation || own.ty.collation == referenced.ty.collation;
        if !(same_collation && can_reference(&own.ty, &referenced.ty)) {
            let message = format!(
                "Referencing column '{}' and referenced column '{}' in foreign key constraint \
                 '{}' are incompatible.",
                own.name, referenced.name, key.name
            );
            return Err(Error::new(code::FK_INCOMPATIBLE_COLUMNS, message));
        }
    }
    Ok(())
}

/// Whether a value of one type can be looked up, as it is, among values of the other.
fn can_reference(own: &DataType, referenced: &DataType) -> bool {
    match (own.kind, referenced.kind) {
        (Kind::Char | Kind::VarChar, Kind::Char | Kind::VarChar) => true,
        (kind, other) if kind != other => false,
        (Kind::Decimal, _) => own.scale == referenced.scale,
        (kind, _) => !kind.is_integer() || own.unsigned == referenced.unsigned,
    }
}
