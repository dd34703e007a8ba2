//! `ALTER TABLE`: from the old definition and the actions to the new definition.
//!
//! As in MySQL, the actions do not run one after the other. What is dropped, changed or renamed is
//! looked up in the old table, and what is added may use the names that this frees.

use rutile_catalog::{Table, same_name};
use rutile_parser::ast::{self, AlterAction, IndexKind};
use rutile_types::{Error, Result, code};

use super::storage::Alteration;
use crate::define::draft::Draft;
use crate::define::index::{IndexDraft, PRIMARY};
use crate::define::names::{Object, wrong_name};
use crate::define::options::{apply_options, lacks_option};
use crate::planner::Planner;

impl Planner<'_> {
    pub fn alter_table(&mut self, alter: &ast::AlterTable) -> Result<()> {
        let old = self.base_table(&self.qualify(&alter.name)?)?;
        let actions = alter.actions.as_slice();
        let mut draft = Draft::of(&old);
        let options = actions.iter().filter_map(|action| match action {
            AlterAction::Option(option) => Some(option),
            _ => None,
        });
        let auto_increment = apply_options(&mut draft.table, options, self.host.context())?;
        actions.iter().try_for_each(|action| drop_constraint(&mut draft, action))?;
        rename_indexes(&mut draft, actions)?;
        let enforced = draft.table.checks.iter().filter(|check| check.enforced);
        let checks_that_hold: Vec<_> = enforced.cloned().collect();
        self.alter_columns(&old, &mut draft, actions)?;

        let (mut added_keys, mut new_name) = (Vec::new(), old.name.clone());
        for action in actions {
            match action {
                AlterAction::AddIndex(index) => draft.indexes.push(IndexDraft::declared(index)?),
                AlterAction::AddForeignKey(key) => added_keys.push(draft.add_foreign_key(key)?),
                AlterAction::AddCheck(check) => draft.add_check(check, None, self.charset())?,
                AlterAction::SetIndexVisible { index, visible } => {
                    let at = find_index(&draft, index)?;
                    draft.indexes[at].visible = *visible;
                }
                AlterAction::SetCheckEnforced { name, enforced } => {
                    let at = find_check(&draft, name)?;
                    draft.table.checks[at].enforced = *enforced;
                }
                AlterAction::RenameTable(name) => new_name = self.qualify(name)?,
                AlterAction::SetKeysEnabled(_) => self.note(lacks_option(&old)),
                _ => {}
            }
        }
        self.define_key_expressions(&mut draft)?;
        let mut new = draft.finish(self.host.context())?;
        self.find_parents(&mut new, &added_keys)?;
        let alteration = Alteration {
            adds_checks: new.checks.iter().any(|it| it.enforced && !checks_that_hold.contains(it)),
            recomputes: actions.iter().any(|action| {
                matches!(action, AlterAction::ChangeColumn { column, .. } if column.generated.is_some())
            }),
            rebuilds: actions.contains(&AlterAction::Rebuild),
            added_keys,
            auto_increment,
            new_name,
        };
        self.replace_table(&old, new, &alteration)
    }
}

fn drop_constraint(draft: &mut Draft, action: &AlterAction) -> Result<()> {
    let index = |name: &str| draft.indexes.iter().position(|index| index.is_named(name));
    let key = |name: &str| draft.foreign_keys.iter().position(|it| same_name(&it.key.name, name));
    match action {
        AlterAction::DropPrimaryKey => {
            draft.indexes.remove(index(PRIMARY).ok_or_else(|| cannot_drop(PRIMARY))?);
        }
        AlterAction::DropIndex(name) => {
            draft.indexes.remove(index(name).ok_or_else(|| cannot_drop(name))?);
        }
        AlterAction::DropForeignKey(name) => {
            draft.foreign_keys.remove(key(name).ok_or_else(|| cannot_drop(name))?);
        }
        AlterAction::DropCheck(name) => {
            draft.table.checks.remove(find_check(draft, name)?);
        }
        AlterAction::DropConstraint(name) => {
            let unique = index(name).filter(|&at| draft.indexes[at].kind != IndexKind::Plain);
            match (unique, key(name), find_check(draft, name).ok()) {
                (Some(at), None, None) => _ = draft.indexes.remove(at),
                (None, Some(at), None) => _ = draft.foreign_keys.remove(at),
                (None, None, Some(at)) => _ = draft.table.checks.remove(at),
                (None, None, None) => {
                    let message = format!("Constraint '{name}' does not exist.");
                    return Err(Error::new(code::CONSTRAINT_NOT_FOUND, message));
                }
                _ => {
                    let message = format!(
                        "Table has multiple constraints with the name '{name}'. Use constraint \
                         specific 'DROP' clause."
                    );
                    return Err(Error::new(code::MULTIPLE_CONSTRAINTS_WITH_SAME_NAME, message));
                }
            }
        }
        _ => {}
    }
    Ok(())
}

fn rename_indexes(draft: &mut Draft, actions: &[AlterAction]) -> Result<()> {
    let mut renames = Vec::new();
    for action in actions {
        let AlterAction::RenameIndex { from, to } = action else { continue };
        if same_name(from, PRIMARY) {
            return Err(wrong_name(Object::Index, from));
        }
        renames.push((find_index(draft, from)?, to));
    }
    for (at, name) in renames {
        draft.indexes[at].name = Some(name.clone());
        draft.indexes[at].implicit = false;
    }
    Ok(())
}

fn find_index(draft: &Draft, name: &str) -> Result<usize> {
    draft.indexes.iter().position(|index| index.is_named(name)).ok_or_else(|| {
        let message = format!("Key '{name}' doesn't exist in table '{}'", draft.table.name.name);
        Error::new(code::KEY_DOES_NOT_EXIST, message)
    })
}

fn find_check(Draft { table: Table { checks, .. }, .. }: &Draft, name: &str) -> Result<usize> {
    checks.iter().position(|check| same_name(&check.name, name)).ok_or_else(|| {
        let message = format!("Check constraint '{name}' is not found in the table.");
        Error::new(code::CHECK_CONSTRAINT_NOT_FOUND, message)
    })
}

pub fn cannot_drop(name: &str) -> Error {
    let message = format!("Can't DROP '{name}'; check that column/key exists");
    Error::new(code::CANT_DROP_FIELD_OR_KEY, message)
}
