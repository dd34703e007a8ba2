//! The state of binding, and the limits on its work.
//!
//! A [`Binder`] reads one text: a statement's or a view's. It keeps a stack of [`Block`]s, one for
//! each `SELECT` that encloses the place being bound. All binders of a statement share one
//! [`Progress`].

use std::sync::Arc;

use rutile_catalog::{Table, TableName};
use rutile_parser::ast;
use rutile_plan::logical::Locking;
use rutile_plan::{AggregateCall, ColumnId, Expr, Logical};
use rutile_types::{Charset, Error, Result, code};

use crate::query::CommonTable;
use crate::rollup::Grouping;
use crate::scope::{Field, Scope};
use crate::select::Item;
use crate::window::Windows;
use crate::{Session, Settings, Source};

/// Bounds the stack here and in all that walks the plan. Views add up to more than any one text.
const MAX_DEPTH: usize = rutile_parser::MAX_DEPTH + 200;
/// What a query counts for in [`MAX_DEPTH`], where an operator counts for 1.
pub const QUERY_DEPTH: usize = 6;
/// How much a statement may repeat, in bytes of text or their like. Views, common table
/// expressions and copied expressions can each double at every level of nesting.
const MAX_EXPANSION: usize = 4 << 20;
/// What a column counts for in [`MAX_EXPANSION`], as a short `*` may stand for many.
pub const COLUMN_EXPANSION: usize = 4;
/// What each use of a view or common table expression counts for, beside its text.
pub const QUERY_EXPANSION: usize = 512;
const NODE_EXPANSION: usize = 16;

pub struct Binder<'a> {
    pub session: &'a dyn Session,
    pub source: Source<'a>,
    pub progress: &'a mut Progress,
    pub settings: Settings,
    /// Of the text.
    pub charset: Charset,
    pub database: Option<&'a str>,
    pub blocks: Vec<Block>,
    pub common_tables: Vec<CommonTable<'a>>,
    /// How tables are read where no locking clause says otherwise.
    pub locking: Option<Locking>,
    /// False within a clause whose text gives names or is matched with other text.
    pub may_lift: bool,
    /// The error for a subquery or a variable, within the definition of a table.
    pub not_self_contained: Option<Error>,
}

#[derive(Default)]
pub struct Progress {
    pub column_count: u32,
    pub tables: Vec<Arc<Table>>,
    /// The ids of the tables that subqueries read other than through a derived table.
    pub read_by_subqueries: Vec<u64>,
    pub depends_on_session: bool,
    /// In the order of binding. Until the end, a parameter is numbered by its place in the shape.
    pub lifted: Vec<usize>,
    pub warnings: Vec<Error>,
    /// The views being bound, outermost first.
    pub open_views: Vec<TableName>,
    /// How many views, derived tables and common table expressions are being bound.
    pub open_derived_tables: usize,
    /// How many windows with different keys there are.
    pub windows: usize,
    pub has_select: bool,
    /// `SQL_CALC_FOUND_ROWS`.
    pub counts_found_rows: bool,
    depth: usize,
    expansion: usize,
}

/// One `SELECT`, or the tables and clauses of a write.
#[derive(Default)]
pub struct Block {
    pub clause: Clause,
    /// What names mean in the clause being bound.
    pub scope: Scope,
    /// While `FROM` is bound, the tables that a `LATERAL` one may read.
    pub preceding: Vec<Scope>,
    pub items: Vec<Item>,
    pub groups: Vec<Expr>,
    pub aggregates: Vec<(ColumnId, AggregateCall)>,
    pub rollup: bool,
    pub groupings: Vec<Grouping>,
    pub windows: Windows,
    /// Whether the arguments of an aggregate are being bound.
    pub in_aggregate: bool,
    pub uses: Uses,
    /// For `VALUES(column)`: each column of the existing row, with that of the new one.
    pub inserted: Vec<(ColumnId, Expr)>,
}

/// Running counts. Their change shows what an expression took from a block.
#[derive(Clone, Copy, Default)]
pub struct Uses {
    pub columns: usize,
    pub aggregates: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Clause {
    #[default]
    From,
    On,
    Where,
    Select,
    GroupBy,
    Having,
    OrderBy,
    WindowPartition,
    WindowOrder,
    /// A value that is written, or one in a row of `VALUES`.
    Value,
}

/// A bound query.
pub struct Output {
    pub plan: Logical,
    pub fields: Vec<Field>,
    /// The tables of a `SELECT` without groups, which `ON DUPLICATE KEY UPDATE` may name.
    pub scope: Scope,
}

impl Clause {
    pub fn name(self) -> &'static str {
        match self {
            Self::From => "from clause",
            Self::On => "on clause",
            Self::Where => "where clause",
            Self::Select | Self::Value => "field list",
            Self::GroupBy => "group statement",
            Self::Having => "having clause",
            Self::OrderBy => "order clause",
            Self::WindowPartition => "window partition by",
            Self::WindowOrder => "window order by",
        }
    }

    pub fn allows_aggregates(self) -> bool {
        matches!(
            self,
            Self::Select | Self::Having | Self::OrderBy | Self::WindowPartition | Self::WindowOrder
        )
    }
}

impl Output {
    pub fn new(plan: Logical, fields: Vec<Field>) -> Self {
        Self { plan, fields, scope: Scope::default() }
    }
}

impl Progress {
    pub fn new_column(&mut self) -> ColumnId {
        self.column_count += 1;
        ColumnId(self.column_count - 1)
    }

    pub fn use_table(&mut self, table: &Arc<Table>) {
        if !self.tables.iter().any(|used| used.id == table.id) {
            self.tables.push(table.clone());
        }
    }

    pub fn expand(&mut self, size: usize) -> Result<()> {
        self.expansion += size;
        if self.expansion > MAX_EXPANSION {
            let message = "The statement is too large once its views, common table expressions \
                           and aliases are expanded";
            return Err(Error::new(code::CAPACITY_EXCEEDED, message));
        }
        Ok(())
    }

    /// Clones an expression that is needed in one more place.
    pub fn copy(&mut self, expr: &Expr) -> Result<Expr> {
        let mut nodes = 0;
        expr.walk(&mut |_| nodes += 1);
        // A lone column or constant is no larger than the text that asks for it.
        self.expand((nodes - 1) * NODE_EXPANSION)?;
        Ok(expr.clone())
    }
}

impl<'a> Binder<'a> {
    pub fn new(source: Source<'a>, session: &'a dyn Session, progress: &'a mut Progress) -> Self {
        Self {
            session,
            source,
            progress,
            settings: session.settings(),
            charset: session.client_charset(),
            database: session.database(),
            blocks: Vec::new(),
            common_tables: Vec::new(),
            locking: None,
            may_lift: true,
            not_self_contained: None,
        }
    }

    /// The innermost block.
    pub fn block(&mut self) -> &mut Block {
        self.blocks.last_mut().expect("expressions and tables are bound within a block")
    }

    pub fn in_block<T>(&mut self, bind: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.blocks.push(Block::default());
        let bound = bind(self)?;
        self.blocks.pop();
        Ok(bound)
    }

    pub fn in_clause<T>(
        &mut self,
        clause: Clause,
        bind: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = (std::mem::replace(&mut self.block().clause, clause), self.may_lift);
        self.may_lift &= matches!(clause, Clause::On | Clause::Where | Clause::Value);
        let bound = bind(self)?;
        (self.block().clause, self.may_lift) = outer;
        Ok(bound)
    }

    pub fn deeper<T>(
        &mut self,
        levels: usize,
        bind: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.progress.depth += levels;
        if self.progress.depth > MAX_DEPTH {
            return Err(Error::new(code::STACK_OVERRUN, "The statement is nested too deeply"));
        }
        let bound = bind(self);
        self.progress.depth -= levels;
        bound
    }

    pub fn table_name(&self, name: &ast::TableName) -> Result<TableName> {
        let database = name.database.as_deref().or(self.database);
        let database = database.ok_or_else(|| Error::new(code::NO_DB, "No database selected"))?;
        Ok(TableName::new(database, &name.name))
    }

    /// Refuses what the definition of a table may not hold.
    pub fn reach_outside(&self) -> Result<()> {
        self.not_self_contained.clone().map_or(Ok(()), Err)
    }
}

/// Adds computed columns to a plan.
pub fn extend(input: Logical, columns: Vec<(ColumnId, Expr)>) -> Logical {
    if columns.is_empty() { input } else { Logical::Extend { input: Box::new(input), columns } }
}
