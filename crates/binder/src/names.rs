//! What a column name means. Blocks are searched from the innermost outwards, each by the rule of
//! the clause that it is in:
//!
//! | Clause | Looks in |
//! |---|---|
//! | `ON`, `WHERE` | the tables |
//! | select list | the tables; from a subquery, then the aliases to its left |
//! | `GROUP BY`, `ORDER BY`, the arguments of an aggregate | the tables, then the aliases |
//! | `HAVING` | the grouped columns, then the select list; from a subquery, then ungrouped tables |
//!
//! An `ORDER BY` key that is only a name tries the aliases first.

use rutile_catalog::same_name;
use rutile_parser::ast;
use rutile_plan::{Expr, ExprKind};
use rutile_types::{Error, Result, code};

use crate::binder::{Binder, Block, Clause};
use crate::scope::{Field, Place, ambiguous_column, unknown_column, written};
use crate::window::misplaced_alias;

enum Meaning {
    Field(Place),
    Item(usize),
}

impl<'a> Binder<'a> {
    pub fn column(&mut self, name: &ast::ColumnName) -> Result<Expr> {
        let clause = self.block().clause.name();
        let innermost = self.blocks.len() - 1;
        let mut in_aggregate = false;
        for level in (0..=innermost).rev() {
            let block = &mut self.blocks[level];
            in_aggregate |= block.in_aggregate;
            let meaning = if block.clause == Clause::Having && !in_aggregate {
                match block.find_for_having(name, &mut self.progress.warnings)? {
                    None if level < innermost && !block.is_aggregated() => {
                        block.scope.find(name, clause)?.map(Meaning::Field)
                    }
                    meaning => meaning,
                }
            } else if let Some(place) = block.scope.find(name, clause)? {
                Some(Meaning::Field(place))
            } else {
                let sees_aliases = match block.clause {
                    Clause::GroupBy | Clause::Having | Clause::OrderBy => true,
                    Clause::WindowPartition | Clause::WindowOrder => true,
                    Clause::Select => level < innermost,
                    _ => false,
                };
                if sees_aliases { block.find_item(name)?.map(Meaning::Item) } else { None }
            };
            let Some(meaning) = meaning else { continue };
            block.uses.columns += 1;
            return match meaning {
                Meaning::Field(place) => Ok(block.scope.field(place).expr()),
                Meaning::Item(item) => self.item_reference(level, item, in_aggregate),
            };
        }
        Err(self.unresolved(name))
    }

    fn unresolved(&mut self, name: &ast::ColumnName) -> Error {
        let no_tables = self.blocks.iter().all(|block| block.scope.tables.is_empty());
        let Block { clause, scope, .. } = self.block();
        match &name.table {
            Some(table) if no_tables => Error::new(
                code::UNKNOWN_TABLE,
                format!("Unknown table '{table}' in {}", clause.name()),
            ),
            Some(table) if *clause == Clause::OrderBy && scope.is_anonymous() => {
                let fault = "from one of the SELECTs cannot be used in global ORDER clause";
                Error::new(code::TABLENAME_NOT_ALLOWED_HERE, format!("Table '{table}' {fault}"))
            }
            _ => unknown_column(&written(name), clause.name()),
        }
    }

    /// A column of a table, for the functions that take a name and not a value.
    pub fn field(&mut self, name: &ast::ColumnName) -> Result<Field> {
        let clause = self.block().clause.name();
        for block in self.blocks.iter().rev() {
            if let Some(place) = block.scope.find(name, clause)? {
                return Ok(block.scope.field(place).clone());
            }
        }
        Err(unknown_column(&written(name), clause))
    }

    /// The value of an item of the select list of the block at `level`.
    pub fn item_reference(&mut self, level: usize, at: usize, in_aggregate: bool) -> Result<Expr> {
        let block = &mut self.blocks[level];
        let item = &mut block.items[at];
        if (item.has_aggregate || item.has_window) && block.clause == Clause::GroupBy {
            let message = format!("Can't group on '{}'", item.name);
            return Err(Error::new(code::WRONG_GROUP_FIELD, message));
        }
        let after_windows =
            block.clause == Clause::OrderBy && block.windows.accept_calls && !in_aggregate;
        if item.has_window && !after_windows {
            return Err(misplaced_alias(&item.name));
        }
        if item.has_aggregate {
            block.uses.aggregates += 1;
        }
        let after_items = matches!(block.clause, Clause::Having | Clause::OrderBy) && !in_aggregate;
        if !after_items || matches!(item.expr.kind, ExprKind::Column(_) | ExprKind::Literal(_)) {
            return self.progress.copy(&item.expr);
        }
        let id = *item.shared.get_or_insert_with(|| self.progress.new_column());
        Ok(Expr::column(id, item.expr.ty.clone()))
    }

    /// Binds a key of `GROUP BY` or `ORDER BY`, which may be a position or an alias.
    pub fn key(&mut self, key: &'a ast::Expr) -> Result<Expr> {
        self.item_as_key(key)?.map_or_else(|| self.expr(key), Ok)
    }

    fn item_as_key(&mut self, key: &ast::Expr) -> Result<Option<Expr>> {
        let level = self.blocks.len() - 1;
        let block = &self.blocks[level];
        let clause = block.clause.name();
        let item = match &key.kind {
            ast::ExprKind::Literal(ast::Literal::Integer(position)) => {
                let at = usize::try_from(position - 1).ok().filter(|&at| at < block.items.len());
                Some(at.ok_or_else(|| unknown_column(&position.to_string(), clause))?)
            }
            ast::ExprKind::Column(name) => {
                let item = block.find_item(name)?;
                if let (Some(item), Clause::GroupBy) = (item, block.clause)
                    && let [place] = block.scope.candidates(name)[..]
                    && block.items[item].expr != block.scope.field(place).expr()
                {
                    self.progress.warnings.push(ambiguous_column(&name.name, clause));
                    return Ok(None);
                }
                item
            }
            _ => None,
        };
        item.map(|item| self.item_reference(level, item, false)).transpose()
    }
}

impl Block {
    /// The item with this name, or else the one that shows a column with this name.
    fn find_item(&self, name: &ast::ColumnName) -> Result<Option<usize>> {
        let all = 0..self.items.len();
        let mut found: Vec<_> = (all.clone())
            .filter(|&at| name.table.is_none() && same_name(&self.items[at].name, &name.name))
            .collect();
        if found.is_empty() {
            let places = self.scope.candidates(name);
            let shows = |at: usize, place| {
                self.items[at].expr.kind == ExprKind::Column(self.scope.field(place).id)
            };
            found.extend(all.filter(|&at| places.iter().any(|&place| shows(at, place))));
        }
        // As in MySQL, the first computed item settles it, and only columns can be ambiguous.
        let mut first = None;
        for at in found {
            let item = &self.items[at];
            if item.has_aggregate || !matches!(item.expr.kind, ExprKind::Column(_)) {
                return Ok(Some(at));
            }
            if self.items[*first.get_or_insert(at)].expr != item.expr {
                return Err(ambiguous_column(&written(name), self.clause.name()));
            }
        }
        Ok(first)
    }

    fn find_for_having(
        &self,
        name: &ast::ColumnName,
        warnings: &mut Vec<Error>,
    ) -> Result<Option<Meaning>> {
        let mut grouped = self.scope.candidates(name);
        grouped.retain(|&place| self.groups.contains(&self.scope.field(place).expr()));
        let item = self.find_item(name)?;
        match grouped[..] {
            [] => Ok(item.map(Meaning::Item)),
            [place] => {
                if item.is_some_and(|at| self.items[at].expr != self.scope.field(place).expr()) {
                    warnings.push(ambiguous_column(&name.name, self.clause.name()));
                }
                Ok(Some(Meaning::Field(place)))
            }
            _ => Err(ambiguous_column(&written(name), self.clause.name())),
        }
    }
}
