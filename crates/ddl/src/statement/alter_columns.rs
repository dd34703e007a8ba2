//! The actions of `ALTER TABLE` on columns, and what they mean for keys and expressions.

use rutile_catalog::{Column, ColumnDefault, Table, same_name};
use rutile_parser::ast::{AlterAction, ColumnPosition};
use rutile_types::{Collation, Error, Kind, Result, code};

use super::alter_table::cannot_drop;
use crate::define::collation::named_collation;
use crate::define::column::default_of_type;
use crate::define::data_type::TypeDefiner;
use crate::define::draft::Draft;
use crate::define::expression::{Owner, check_unused, column_expression, columns_of};
use crate::define::names::{Object, check_name};
use crate::planner::Planner;

impl Planner<'_> {
    pub fn alter_columns(
        &mut self,
        old: &Table,
        draft: &mut Draft,
        actions: &[AlterAction],
    ) -> Result<()> {
        let converted = self.conversion(old, actions)?;
        draft.table.collation = converted.unwrap_or(draft.table.collation);
        let targets = find_targets(old, actions)?;
        self.drop_and_rename(old, draft, actions, &targets)?;
        for (action, target) in actions.iter().zip(targets) {
            let (written, position) = match action {
                AlterAction::AddColumn { column, position }
                | AlterAction::ChangeColumn { column, position, .. } => (column, position),
                _ => continue,
            };
            let id = target.map_or_else(|| draft.new_column_id(), |was| was.id);
            let mut column = self.define_column(id, written, draft.table.collation)?;
            let mut at = draft.table.columns.len();
            if let Some(was) = target {
                check_same_storage(was, &column)?;
                column.value_in_older_rows = was.value_in_older_rows.clone();
                at = draft.table.columns.iter().take_while(|column| column.id != id).count();
                draft.table.columns.remove(at);
            }
            fit_prefixes(draft, &column);
            let at = match position {
                None => at,
                Some(ColumnPosition::First) => 0,
                Some(ColumnPosition::After(name)) => find_column(&draft.table, name)? + 1,
            };
            draft.insert_column(at, column)?;
            draft.add_attributes(id, written, self.charset())?;
        }
        if draft.table.columns.is_empty() {
            let message = "You can't delete all columns with ALTER TABLE; use DROP TABLE instead";
            return Err(Error::new(code::CANT_REMOVE_ALL_FIELDS, message));
        }
        actions.iter().try_for_each(|action| self.set_attribute(&mut draft.table, action))?;
        if let Some(collation) = converted {
            draft
                .table
                .columns
                .iter_mut()
                .try_for_each(|column| self.convert(column, collation))?;
        }
        Ok(())
    }

    fn drop_and_rename(
        &mut self,
        old: &Table,
        draft: &mut Draft,
        actions: &[AlterAction],
        targets: &[Option<&Column>],
    ) -> Result<()> {
        let (mut dropped, mut renamed, mut redefined) = (Vec::new(), Vec::new(), Vec::new());
        for (action, target) in actions.iter().zip(targets) {
            let Some(was) = *target else { continue };
            match action {
                AlterAction::RenameColumn { to, .. } => renamed.push((was, to)),
                AlterAction::ChangeColumn { column, .. } => {
                    renamed.push((was, &column.name));
                    redefined.push(was.id);
                }
                _ => dropped.push(was),
            }
        }
        renamed.retain(|(was, to)| was.name != **to);
        for Column { id, name, .. } in &dropped {
            self.check_unkeyed(old, name, &draft.foreign_keys)?;
            drop_column(draft, *id, name)?;
            // As in MySQL, a new column of the same name takes its place in the indexes.
            if !actions.iter().any(|action| adds_column(action, name)) {
                drop_index_parts(draft, name);
            }
        }
        let moved = renamed.iter().filter(|(was, to)| !same_name(&was.name, to));
        for gone in dropped.iter().copied().chain(moved.map(|(was, _)| *was)) {
            let kept = draft.table.columns.iter().filter(|column| !redefined.contains(&column.id));
            let checks = draft.table.checks.iter().map(|it| (Owner::Check(&it.name), &*it.sql));
            let parts = draft.indexes.iter().flat_map(|index| &index.parts);
            let hidden = parts.filter_map(|part| part.expression.as_ref()?.column());
            for (owner, sql) in kept.chain(hidden).filter_map(column_expression).chain(checks) {
                check_unused(&gone.name, &old.name.name, owner, sql)?;
            }
        }
        if renamed.is_empty() {
            return Ok(());
        }
        renamed.iter().try_for_each(|(_, to)| check_name(Object::Column, to))?;
        let rename = |name: &mut String| {
            if let Some((_, to)) = renamed.iter().find(|(was, _)| same_name(&was.name, name)) {
                name.clone_from(to);
            }
        };
        draft.table.columns.iter_mut().for_each(|column| rename(&mut column.name));
        let parts = draft.indexes.iter_mut().flat_map(|index| &mut index.parts);
        parts.for_each(|part| rename(&mut part.column));
        for own in &mut draft.foreign_keys {
            own.columns.iter_mut().for_each(rename);
            if own.key.parent == old.name {
                own.key.parent_columns.iter_mut().for_each(rename);
            }
        }
        self.amend_references_to(&old.name, |key| key.parent_columns.iter_mut().for_each(rename))
    }

    fn set_attribute(&mut self, table: &mut Table, action: &AlterAction) -> Result<()> {
        match action {
            AlterAction::SetDefault { column, default: None } => {
                let at = find_column(table, column)?;
                if table.columns[at].generated.is_none() {
                    table.columns[at].default = ColumnDefault::Dropped;
                }
            }
            AlterAction::SetDefault { column, default } => {
                let at = find_column(table, column)?;
                table.columns[at].default =
                    self.define_default(&table.columns[at], default.as_ref())?;
            }
            AlterAction::SetColumnVisible { column, visible } => {
                let at = find_column(table, column)?;
                table.columns[at].invisible = !visible;
            }
            _ => {}
        }
        Ok(())
    }

    /// The collation of `CONVERT TO CHARACTER SET`, if that is among the actions.
    fn conversion(&self, table: &Table, actions: &[AlterAction]) -> Result<Option<Collation>> {
        let mut converted = None;
        for action in actions {
            let AlterAction::ConvertCharset { charset, collation } = action else { continue };
            let default = self.catalog().database(&table.name.database)?.collation;
            let named = named_collation(charset.as_deref(), collation.as_deref())?;
            converted = Some(named.unwrap_or(default));
        }
        Ok(converted)
    }

    fn convert(&mut self, column: &mut Column, collation: Collation) -> Result<()> {
        if column.ty.collation == Collation::BINARY {
            return Ok(());
        }
        let (label_charset, context) = (column.ty.collation.charset(), self.host.context());
        let mut definer = TypeDefiner { column: &column.name, collation, label_charset, context };
        let converted = definer.convert(&column.ty)?;
        let was = std::mem::replace(&mut column.ty, converted);
        if let ColumnDefault::Value(value) = &column.default {
            let value = default_of_type(value.clone(), &was, column, context)?;
            column.default = ColumnDefault::Value(value);
        }
        Ok(())
    }
}

/// For each action, the old column that it drops, changes or renames. No two have the same.
fn find_targets<'a>(old: &'a Table, actions: &[AlterAction]) -> Result<Vec<Option<&'a Column>>> {
    let mut taken = vec![false; old.columns.len()];
    let mut take = |name: &str| {
        let at = old.find_column(name).filter(|&at| !std::mem::replace(&mut taken[at], true));
        at.map(|at| Some(&old.columns[at]))
    };
    let targets = actions.iter().map(|action| match action {
        AlterAction::DropColumn(name) => take(name).ok_or_else(|| cannot_drop(name)),
        AlterAction::ChangeColumn { old_name: name, .. }
        | AlterAction::RenameColumn { from: name, .. } => {
            take(name).ok_or_else(|| unknown_column(old, name))
        }
        _ => Ok(None),
    });
    targets.collect()
}

fn adds_column(action: &AlterAction, name: &str) -> bool {
    matches!(action, AlterAction::AddColumn { column, .. } if same_name(&column.name, name))
}

fn drop_index_parts(draft: &mut Draft, name: &str) {
    for index in &mut draft.indexes {
        index.parts.retain(|part| !same_name(&part.column, name));
    }
    draft.indexes.retain(|index| !index.parts.is_empty());
}

/// A column takes with it the checks that read nothing else.
fn drop_column(draft: &mut Draft, id: u32, name: &str) -> Result<()> {
    draft.table.columns.retain(|column| column.id != id);
    for check in std::mem::take(&mut draft.table.checks) {
        let read = columns_of(&check.sql)?;
        if read.is_empty() || read.iter().any(|read| !same_name(read, name)) {
            draft.table.checks.push(check);
        }
    }
    Ok(())
}

/// An index takes the whole of a column that has become too short for its prefix, or no string.
fn fit_prefixes(draft: &mut Draft, Column { name, ty, .. }: &Column) {
    let parts = draft.indexes.iter_mut().flat_map(|index| &mut index.parts);
    for part in parts.filter(|part| same_name(&part.column, name)) {
        part.prefix = part.prefix.filter(|&chars| {
            ty.kind.is_text()
                || (matches!(ty.kind, Kind::Char | Kind::VarChar) && chars < ty.length.into())
        });
    }
}

fn check_same_storage(was: &Column, column: &Column) -> Result<()> {
    let is_virtual = |column: &Column| column.generated.as_ref().is_some_and(|it| !it.stored);
    if is_virtual(was) == is_virtual(column) {
        return Ok(());
    }
    let message = "'Changing the STORED status' is not supported for generated columns.";
    Err(Error::new(code::UNSUPPORTED_ACTION_ON_GENERATED_COLUMN, message))
}

fn find_column(table: &Table, name: &str) -> Result<usize> {
    table.find_column(name).ok_or_else(|| unknown_column(table, name))
}

fn unknown_column(table: &Table, name: &str) -> Error {
    Error::new(code::BAD_FIELD, format!("Unknown column '{name}' in '{}'", table.name.name))
}
