//! Windows, and the calls of functions over them. Like an aggregate, a call is handed to its block
//! and leaves a column behind. Calls whose windows have the same keys share one node of the plan:
//!
//! ```text
//! SELECT RANK() OVER (ORDER BY a + 1),           Window #3 = rank(), #4 = sum(#1) by #2
//!        SUM(b) OVER (ORDER BY a + 1 ROWS ...)     Extend #2 = #0 + 1
//! ```

use std::mem::replace;

use rutile_catalog::same_name;
use rutile_functions as functions;
use rutile_parser::ast;
use rutile_plan::window::{Frame, WindowCall};
use rutile_plan::{ColumnId, Expr, Logical, SortKey};
use rutile_types::{Error, Result, code};

use crate::binder::{Binder, Clause, extend};
use crate::frame::{self, Extent};

/// MySQL's limit for one `SELECT`. Here it is also that for a statement's windows with different
/// keys, as each deepens the plan.
const MAX_WINDOWS: usize = 127;
const UNNAMED: &str = "<unnamed window>";

/// The windows of one block.
#[derive(Default)]
pub struct Windows {
    /// Whether the block is a `SELECT`, and no call's arguments are being bound.
    pub accept_calls: bool,
    /// How many calls have been bound.
    pub calls: usize,
    named: Vec<Definition>,
    layers: Vec<Layer>,
}

#[derive(Default)]
struct Definition {
    name: String,
    keys: Vec<SortKey>,
    partition_keys: usize,
    extent: Option<Extent>,
}

/// The calls over one list of keys.
struct Layer {
    keys: Vec<SortKey>,
    partition_keys: usize,
    /// What holds each key, so that it is computed once.
    key_columns: Vec<ColumnId>,
    /// How messages name the keys.
    clause: String,
    /// Each with the number of its item in the select list.
    calls: Vec<(usize, ColumnId, WindowCall)>,
}

impl<'a> Binder<'a> {
    /// Binds the `WINDOW` clause, each window after the one that it extends.
    pub fn named_windows(&mut self, windows: &'a [ast::NamedWindow]) -> Result<()> {
        self.block().windows.accept_calls = true;
        if windows.len() > MAX_WINDOWS {
            return Err(too_many_windows(windows.len()));
        }
        for (at, window) in windows.iter().enumerate() {
            if let Some(first) = windows[..at].iter().find(|w| same_name(&w.name, &window.name)) {
                let message = format!("Window '{}' is defined twice.", first.name);
                return Err(Error::new(code::WINDOW_DUPLICATE_NAME, message));
            }
        }
        let mut waiting: Vec<_> = windows.iter().collect();
        while !waiting.is_empty() {
            let is_waiting = |base: &String| waiting.iter().any(|w| same_name(&w.name, base));
            let ready = waiting.iter().position(|w| !w.spec.base.as_ref().is_some_and(is_waiting));
            let window = waiting.remove(ready.ok_or_else(|| {
                let message = "There is a circularity in the window dependency graph.";
                Error::new(code::WINDOW_CIRCULARITY_IN_WINDOW_GRAPH, message)
            })?);
            let definition = self.definition(&window.name, &window.spec)?;
            self.block().windows.named.push(definition);
        }
        Ok(())
    }

    pub fn window_call(&mut self, call: &'a ast::WindowCall) -> Result<Expr> {
        let ast::Aggregate { name, args, distinct, .. } = &call.function;
        let block = self.block();
        let is_placed = matches!(block.clause, Clause::Select | Clause::OrderBy);
        if !replace(&mut block.windows.accept_calls, false) || !is_placed || block.in_aggregate {
            let message = format!("You cannot use the window function '{name}' in this context.'");
            return Err(Error::new(code::WINDOW_INVALID_WINDOW_FUNC_USE, message));
        }
        if *distinct && !matches!(name.as_str(), "min" | "max") {
            return Err(Error::unsupported("<window function>(DISTINCT ..)"));
        }
        let arguments = self.exprs(args)?;
        let window = match &call.over {
            ast::Over::Named(name) => self.named_window(name)?,
            ast::Over::Spec(spec) => self.definition(UNNAMED, spec)?,
        };
        let (at, frame) = self.layer(window)?;
        let mut call = functions::window_function(name, arguments, frame, &self.settings)?;

        let block = self.block();
        block.windows.accept_calls = true;
        block.windows.calls += 1;
        call.ty.nullable |= block.rollup && matches!(name.as_str(), "lag" | "lead");
        let (item, ty) = (block.items.len() + 1, call.ty.clone());
        let repeatable = call.arguments.iter().all(functions::is_repeatable);
        let same = block.windows.layers[at].calls.iter().find(|(.., c)| repeatable && *c == call);
        if let Some((_, id, _)) = same {
            return Ok(Expr::column(*id, ty));
        }
        let id = self.progress.new_column();
        self.block().windows.layers[at].calls.push((item, id, call));
        Ok(Expr::column(id, ty))
    }

    /// The position of the layer with the window's keys, and the window's frame over its columns.
    fn layer(&mut self, window: Definition) -> Result<(usize, Frame)> {
        let Definition { name, keys, partition_keys, extent } = window;
        let layers = &self.block().windows.layers;
        let at = layers.iter().position(|l| l.keys == keys && l.partition_keys == partition_keys);
        let (at, is_new) = (at.unwrap_or(layers.len()), at.is_none());
        if is_new {
            self.progress.windows += 1;
            if self.progress.windows > MAX_WINDOWS {
                return Err(too_many_windows(self.progress.windows));
            }
            let key_columns = keys.iter().map(|_| self.progress.new_column()).collect();
            let clause = format!("PARTITION BY or ORDER BY clause of window '{name}'");
            let layer = Layer { keys, partition_keys, key_columns, clause, calls: Vec::new() };
            self.block().windows.layers.push(layer);
        }
        let order = self.block().windows.layers[at].held_keys().nth(partition_keys);
        Ok((at, frame::over_key(extent, order.as_ref(), name, &self.settings)?))
    }

    fn named_window(&mut self, name: &str) -> Result<Definition> {
        let named = self.blocks.last().into_iter().flat_map(|block| &block.windows.named);
        let Some(window) = named.into_iter().find(|window| same_name(&window.name, name)) else {
            let message = format!("Window name '{name}' is not defined.");
            return Err(Error::new(code::WINDOW_NO_SUCH_WINDOW, message));
        };
        let mut keys = Vec::with_capacity(window.keys.len());
        for key in &window.keys {
            self.progress.expand(1)?;
            keys.push(SortKey { expr: self.progress.copy(&key.expr)?, ..*key });
        }
        let extent = window.extent.as_ref().map(|extent| extent.copy(self.progress)).transpose()?;
        Ok(Definition { name: window.name.clone(), keys, extent, ..*window })
    }

    fn definition(&mut self, name: &str, spec: &'a ast::WindowSpec) -> Result<Definition> {
        let mut window = Definition::default();
        if let Some(base) = &spec.base {
            window = self.named_window(base)?;
            check_extension(name, spec, &window)?;
        }
        window.name = name.to_owned();
        for key in &spec.partition_by {
            let expr = self.window_key(Clause::WindowPartition, name, key)?;
            window.keys.push(SortKey { expr: functions::sortable(expr), descending: false });
            window.partition_keys += 1;
        }
        let mut order_type = window.keys.get(window.partition_keys).map(|k| k.expr.ty.clone());
        for key in &spec.order_by {
            let expr = self.window_key(Clause::WindowOrder, name, &key.expr)?;
            order_type = Some(expr.ty.clone());
            let expr = functions::sortable(expr);
            window.keys.push(SortKey { expr, descending: key.descending });
        }
        let only_key = order_type.filter(|_| window.keys.len() == window.partition_keys + 1);
        if let Some(frame) = &spec.frame {
            let bind = |binder: &mut Self| binder.extent(frame, only_key.as_ref(), name);
            window.extent = Some(self.in_clause(Clause::WindowOrder, bind)?);
        }
        Ok(window)
    }

    fn window_key(&mut self, clause: Clause, window: &str, key: &'a ast::Expr) -> Result<Expr> {
        let bound = self.in_clause(clause, |binder| match &key.kind {
            ast::ExprKind::Literal(ast::Literal::Integer(_)) => {
                let message = format!(
                    "Window '{window}': ORDER BY or PARTITION BY uses legacy position indication \
                     which is not supported, use expression."
                );
                Err(Error::new(code::WINDOW_ILLEGAL_ORDER_BY, message))
            }
            // A name that stands alone is never an alias.
            ast::ExprKind::Column(name) => binder.field(name).and_then(|_| binder.expr(key)),
            _ => binder.expr(key),
        });
        bound.map_err(|error| {
            if !error.is(code::WINDOW_INVALID_WINDOW_FUNC_USE) {
                return error;
            }
            let message = format!(
                "You cannot nest a window function in the specification of window '{window}'."
            );
            Error::new(code::WINDOW_NESTED_WINDOW_FUNC_USE_IN_WINDOW_SPEC, message)
        })
    }
}

impl Windows {
    /// What reads the grouped rows, each with its number and its clause for a message.
    pub fn expressions_mut(&mut self) -> Vec<(usize, &str, &mut Expr)> {
        let mut all = Vec::new();
        for Layer { keys, clause, calls, .. } in &mut self.layers {
            all.extend((1..).zip(keys).map(|(n, key)| (n, clause.as_str(), &mut key.expr)));
            for (item, _, call) in calls {
                all.extend(call.arguments.iter_mut().map(|expr| (*item, "SELECT list", expr)));
            }
        }
        all
    }

    pub fn stack_on(self, mut plan: Logical) -> Logical {
        for layer in self.layers {
            let keys = layer.held_keys().collect();
            let computed = layer.keys.into_iter().map(|key| key.expr);
            let input = extend(plan, layer.key_columns.into_iter().zip(computed).collect());
            let calls = layer.calls.into_iter().map(|(_, id, call)| (id, call)).collect();
            let partition_keys = layer.partition_keys;
            plan = Logical::Window { input: Box::new(input), keys, partition_keys, calls };
        }
        plan
    }
}

impl Layer {
    fn held_keys(&self) -> impl Iterator<Item = SortKey> {
        let keys = self.keys.iter().zip(&self.key_columns);
        keys.map(|(key, id)| SortKey { expr: Expr::column(*id, key.expr.ty.clone()), ..*key })
    }
}

/// A window may add an order and a frame to its base, and change nothing of it.
fn check_extension(name: &str, spec: &ast::WindowSpec, base: &Definition) -> Result<()> {
    let base_name = &base.name;
    let (code, message) = if !spec.partition_by.is_empty() {
        let message = "A window which depends on another cannot define partitioning.";
        (code::WINDOW_NO_CHILD_PARTITIONING, message.to_owned())
    } else if base.extent.is_some() {
        let fault = "has a frame definition, so cannot be referenced by another window.";
        (code::WINDOW_NO_INHERIT_FRAME, format!("Window '{base_name}' {fault}"))
    } else if !spec.order_by.is_empty() && base.keys.len() > base.partition_keys {
        let reason = "since both contain an ORDER BY clause.";
        let message = format!("Window '{name}' cannot inherit '{base_name}' {reason}");
        (code::WINDOW_NO_REDEFINE_ORDER_BY, message)
    } else {
        return Ok(());
    };
    Err(Error::new(code, message))
}

pub fn misplaced_alias(alias: &str) -> Error {
    let message = format!(
        "You cannot use the alias '{alias}' of an expression containing a window function in this \
         context.'"
    );
    Error::new(code::WINDOW_INVALID_WINDOW_FUNC_ALIAS_USE, message)
}

fn too_many_windows(count: usize) -> Error {
    let message = format!(
        "Too many windows in SELECT: {count}. Maximum allowed is {MAX_WINDOWS}. Use named windows \
         to share windows between window functions."
    );
    Error::new(code::TOO_MANY_WINDOWS, message)
}
