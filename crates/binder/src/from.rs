//! The `FROM` clause: joins, and the scope that they leave for the other clauses.

use std::mem::take;

use rutile_catalog::same_name;
use rutile_functions as functions;
use rutile_parser::ast;
use rutile_plan::logical::{JoinKind, Locking, OnLocked};
use rutile_plan::{CompareOp, Expr, Logical};
use rutile_types::{Error, Result, code};

use crate::binder::{Binder, Block, Clause};
use crate::comparison::all_of;
use crate::scope::{Place, Scope, ScopeTable, ambiguous_column, duplicate_alias, unknown_column};

/// MySQL's limit for one `FROM`.
const MAX_TABLES: usize = 61;

type Side = (Logical, Scope);

impl<'a> Binder<'a> {
    /// Puts the tables into the innermost block's scope.
    pub fn from(
        &mut self,
        tables: &'a [ast::TableRef],
        locks: &'a [ast::LockClause],
    ) -> Result<Logical> {
        let mut joined = None;
        for table in tables {
            joined = Some(match joined {
                None => self.table_reference(table, locks)?,
                Some((left, mut scope)) => {
                    let (right, right_scope) = self.following(&mut scope, table, locks)?;
                    append(&mut scope, right_scope)?;
                    (join(JoinKind::Inner, left, right, None), scope)
                }
            });
        }
        let (plan, scope) = joined.unwrap_or_else(|| (Logical::unit(), Scope::default()));
        for ast::TableName { database, name } in locks.iter().flat_map(|lock| &lock.tables) {
            if !scope.tables.iter().any(|table| table.is_named(database.as_deref(), name)) {
                let message = format!("Unresolved table name `{name}` in locking clause.");
                return Err(Error::new(code::UNRESOLVED_TABLE_LOCK, message));
            }
        }
        self.block().scope = scope;
        Ok(plan)
    }

    fn table_reference(
        &mut self,
        table: &'a ast::TableRef,
        locks: &'a [ast::LockClause],
    ) -> Result<Side> {
        let (plan, table) = match table {
            ast::TableRef::Join(join) => return self.deeper(2, |binder| binder.join(join, locks)),
            ast::TableRef::Table { name, alias, hints } => {
                let alias = alias.as_ref().unwrap_or(&name.name);
                let locking = locking(locks, alias)?.or(self.locking);
                self.relation(name, alias, hints, locking)?
            }
            ast::TableRef::JsonTable(table) => self.json_table(table)?,
            ast::TableRef::Derived { query, alias, columns, lateral } => {
                if *lateral {
                    let Block { scope, preceding, .. } = self.block();
                    preceding.iter().for_each(|earlier| scope.append(earlier.clone()));
                }
                let output = self.derived(query, columns)?;
                self.block().scope = Scope::default();
                (output.plan, ScopeTable::derived(alias, output.fields))
            }
        };
        Ok((plan, Scope::of(table)))
    }

    /// Binds tables that may read those of `earlier` through `LATERAL`.
    fn following(
        &mut self,
        earlier: &mut Scope,
        table: &'a ast::TableRef,
        locks: &'a [ast::LockClause],
    ) -> Result<Side> {
        self.block().preceding.push(take(earlier));
        let side = self.table_reference(table, locks)?;
        *earlier = self.block().preceding.pop().unwrap_or_default();
        Ok(side)
    }

    fn join(&mut self, syntax: &'a ast::Join, locks: &'a [ast::LockClause]) -> Result<Side> {
        let turned = syntax.kind == ast::JoinKind::Right;
        let (left, mut scope) = self.table_reference(&syntax.left, locks)?;
        let (right, right_scope) = match turned {
            true => self.table_reference(&syntax.right, locks)?,
            false => self.following(&mut scope, &syntax.right, locks)?,
        };
        let (left_tables, left_columns) = (scope.tables.len(), scope.unqualified.len());
        append(&mut scope, right_scope)?;

        let condition = match &syntax.condition {
            ast::JoinCondition::None => None,
            ast::JoinCondition::On(on) => {
                self.block().scope = scope;
                let condition = self.condition_in(Clause::On, on)?;
                scope = take(&mut self.block().scope);
                Some(condition)
            }
            ast::JoinCondition::Using(names) => {
                self.merge_columns(&mut scope, left_columns, turned, Some(names))?
            }
            ast::JoinCondition::Natural => {
                self.merge_columns(&mut scope, left_columns, turned, None)?
            }
        };
        let (plan, padded) = match syntax.kind {
            ast::JoinKind::Inner | ast::JoinKind::Straight => {
                return Ok((join(JoinKind::Inner, left, right, condition), scope));
            }
            ast::JoinKind::Left => {
                (join(JoinKind::Left, left, right, condition), &mut scope.tables[left_tables..])
            }
            ast::JoinKind::Right => {
                (join(JoinKind::Left, right, left, condition), &mut scope.tables[..left_tables])
            }
        };
        padded.iter_mut().flat_map(|table| &mut table.fields).for_each(|f| f.ty.nullable = true);
        Ok((plan, scope))
    }

    /// Equates the columns that `USING` names, or else all that the sides share. A bare name then
    /// means the column of the side that is never padded, and `*` lists these columns first.
    fn merge_columns(
        &mut self,
        scope: &mut Scope,
        left_columns: usize,
        turned: bool,
        using: Option<&[String]>,
    ) -> Result<Option<Expr>> {
        let (left, right) = scope.unqualified.split_at(left_columns);
        let (kept, other) = if turned { (right, left) } else { (left, right) };
        let find = |side: &[Place], name: &str| {
            let mut fitting = side.iter().copied().filter(|&place| {
                let field = scope.field(place);
                same_name(&field.name, name) && (using.is_some() || !field.invisible)
            });
            (fitting.next(), fitting.next().is_some())
        };
        for name in using.into_iter().flatten() {
            if find(kept, name).0.and(find(other, name).0).is_none() {
                return Err(unknown_column(name, Clause::From.name()));
            }
        }
        let (mut merged, mut dropped, mut equalities) = (Vec::new(), Vec::new(), Vec::new());
        for &place in kept {
            let field = scope.field(place);
            let wanted = match using {
                Some(names) => names.iter().any(|name| same_name(name, &field.name)),
                None => !field.invisible,
            };
            let (Some(partner), repeated) = find(other, &field.name) else { continue };
            if !wanted {
                continue;
            }
            if repeated || dropped.contains(&partner) {
                return Err(ambiguous_column(&field.name, Clause::From.name()));
            }
            let (own, partners) = (field.expr(), scope.field(partner).expr());
            equalities.push(functions::compare(CompareOp::Eq, own, partners, &self.settings)?);
            merged.push(place);
            dropped.push(partner);
        }
        let rest = kept.iter().chain(other).copied();
        let rest: Vec<_> =
            rest.filter(|at| !merged.contains(at) && !dropped.contains(at)).collect();
        scope.unqualified = [merged, rest].concat();
        Ok((!equalities.is_empty()).then(|| all_of(equalities)))
    }
}

fn join(kind: JoinKind, left: Logical, right: Logical, condition: Option<Expr>) -> Logical {
    Logical::Join { kind, left: Box::new(left), right: Box::new(right), condition }
}

fn append(scope: &mut Scope, other: Scope) -> Result<()> {
    for table in &other.tables {
        let clashes = |own: &ScopeTable| own.alias == table.alias && own.database == table.database;
        if scope.tables.iter().any(clashes) {
            return Err(duplicate_alias(&table.alias));
        }
    }
    scope.append(other);
    if scope.tables.len() > MAX_TABLES {
        let message = format!("Too many tables; Rutile can only use {MAX_TABLES} tables in a join");
        return Err(Error::new(code::TOO_MANY_TABLES, message));
    }
    Ok(())
}

/// What the locking clauses say of one table.
fn locking(locks: &[ast::LockClause], alias: &str) -> Result<Option<Locking>> {
    let mut applying = locks.iter().filter(|lock| {
        lock.tables.is_empty() || lock.tables.iter().any(|table| table.name == alias)
    });
    let Some(lock) = applying.next() else { return Ok(None) };
    if applying.next().is_some() {
        let message = format!("Table `{alias}` appears in multiple locking clauses.");
        return Err(Error::new(code::DUPLICATE_TABLE_LOCK, message));
    }
    let on_locked = match lock.wait {
        ast::LockWait::Wait => OnLocked::Wait,
        ast::LockWait::NoWait => OnLocked::Fail,
        ast::LockWait::SkipLocked => OnLocked::Skip,
    };
    let exclusive = lock.strength == ast::LockStrength::Update;
    Ok(Some(Locking { exclusive, on_locked, implied: false }))
}
