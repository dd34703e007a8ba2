//! `CREATE`, `ALTER` and `DROP VIEW`.

use std::collections::HashSet;
use std::sync::Arc;

use rutile_binder::{Parameters, Source, bind_query};
use rutile_catalog::{Relation, View, same_name};
use rutile_parser::ast::{self, ViewAlgorithm, ViewMode};
use rutile_types::{Error, Result, code};

use crate::define::draft::check_distinct_columns;
use crate::define::names::{MAX_NAME_CHARS, Object, check_name};
use crate::planner::{Planner, table_exists, wrong_object};

impl Planner<'_> {
    pub fn create_view(&mut self, create: &ast::CreateView) -> Result<()> {
        let name = self.qualify(&create.name)?;
        self.catalog().database(&name.database)?;
        match (self.catalog().relation(&name), create.mode) {
            (Some(_), ViewMode::Create) => return Err(table_exists(&name)),
            (Some(Relation::Table(_)), _) => return Err(wrong_object(&name, "VIEW")),
            (None, ViewMode::Alter) => return Err(name.not_found()),
            _ => {}
        }
        if create.check_option.is_some() {
            return Err(Error::unsupported("WITH CHECK OPTION"));
        }
        let sql = create.query.span.text(self.sql);
        let session = self.host.session();
        let sql_mode = session.context().sql_mode;
        if !create.query.into.is_empty()
            || rutile_parser::has_variables(sql, rutile_binder::dialect(sql_mode))
        {
            let message = "View's SELECT contains a variable or parameter";
            return Err(Error::new(code::VIEW_SELECT_VARIABLE, message));
        }
        let source = Source { sql: self.sql, parameters: Parameters::None };
        let bound = bind_query(&create.query, &source, &self.session())?;
        if let Some(table) = bound.tables.iter().find(|table| table.temporary) {
            let message =
                format!("View's SELECT refers to a temporary table '{}'", table.name.name);
            return Err(Error::new(code::VIEW_SELECT_TMPTABLE, message));
        }
        let results = bound.columns.unwrap_or_default();
        if self.catalog().relation(&name).is_some() {
            // A query that fails without the old view would come to read itself.
            self.change.remove(&name);
            bind_query(&create.query, &source, &self.session()).map_err(|_| name.not_found())?;
        }
        let selected: Vec<_> = results.iter().map(|it| (it.name.clone(), it.ty.clone())).collect();
        let view = View {
            name,
            columns: column_names(create, selected.iter().map(|(name, _)| name))?,
            selected,
            algorithm: match create.algorithm {
                ViewAlgorithm::Undefined => "UNDEFINED",
                ViewAlgorithm::Merge => "MERGE",
                ViewAlgorithm::TempTable => "TEMPTABLE",
            }
            .to_owned(),
            definer: match &create.definer {
                Some(ast::User::Named { name, host }) => {
                    (name.clone(), host.as_deref().unwrap_or("%").to_owned())
                }
                Some(ast::User::Current) | None => self.current_user(),
            },
            invoker: create.invoker,
            sql: sql.to_vec(),
            default_database: session.database().map(str::to_owned),
            sql_mode: sql_mode.to_string(),
            collation: session.settings().collation,
        };
        self.change.put(Relation::View(Arc::new(view)))
    }

    pub fn drop_views(&mut self, names: &[ast::TableName], if_exists: bool) -> Result<()> {
        self.drop_relations(names, if_exists, |relation| match relation {
            Relation::View(_) => Ok(true),
            Relation::Table(table) => Err(wrong_object(&table.name, "VIEW")),
        })
    }
}

fn column_names<'a>(
    create: &ast::CreateView,
    selected: impl ExactSizeIterator<Item = &'a String>,
) -> Result<Vec<String>> {
    let listed = &create.columns;
    let names: Vec<_> = match listed.len() {
        0 => {
            let usable = |(number, name): (usize, &String)| match check_name(Object::Column, name) {
                Ok(()) => name.clone(),
                Err(_) => format!("Name_exp_{number}"),
            };
            let mut names: Vec<_> = (1..).zip(selected).map(usable).collect();
            let implied = implied_names(&create.query.body, names.len());
            make_distinct(&mut names, &implied);
            names
        }
        count if count == selected.len() => listed.to_vec(),
        _ => {
            let message = "In definition of view, derived table or common table expression, SELECT \
                           list and column names list have different column counts";
            return Err(Error::new(code::VIEW_WRONG_LIST, message));
        }
    };
    names.iter().try_for_each(|name| check_name(Object::Column, name))?;
    check_distinct_columns(names.iter()).map(|()| names)
}

/// For each column, whether its name is merely the text of an expression.
fn implied_names(body: &ast::QueryBody, width: usize) -> Vec<bool> {
    let mut implied = vec![false; width];
    let items = match body {
        ast::QueryBody::Select(select) => &select.items,
        ast::QueryBody::Nested(query) => return implied_names(&query.body, width),
        ast::QueryBody::SetOperation { first, .. } => return implied_names(first, width),
        ast::QueryBody::Values(_) => return implied,
    };
    let of_item = |item: &ast::SelectItem| match item {
        ast::SelectItem::Expr { expr, alias, .. } => {
            Some(alias.is_none() && !matches!(expr.kind, ast::ExprKind::Column(_)))
        }
        ast::SelectItem::Wildcard(_) => None,
    };
    // A `*` has any width, so the items are counted from both ends.
    implied.iter_mut().zip(items.iter().map_while(of_item)).for_each(|(slot, it)| *slot = it);
    implied
        .iter_mut()
        .rev()
        .zip(items.iter().rev().map_while(of_item))
        .for_each(|(slot, it)| *slot = it);
    implied
}

/// Of two equal names, changes one that is implied: the later, if both are.
fn make_distinct(names: &mut [String], implied: &[bool]) {
    for later in 1..names.len() {
        let earlier = names[..later].iter().position(|name| same_name(name, &names[later]));
        let Some(at) =
            earlier.and_then(|earlier| [later, earlier].into_iter().find(|&at| implied[at]))
        else {
            continue;
        };
        let taken: HashSet<_> = names[..=later].iter().map(|name| name.to_lowercase()).collect();
        let mut candidates = (0..=later + 1).map(|attempt| {
            let name = match attempt {
                0 => format!("Name_exp_{}", names[at]),
                _ => format!("Name_exp_{attempt}_{}", names[at]),
            };
            name.chars().take(MAX_NAME_CHARS).collect::<String>()
        });
        if let Some(free) = candidates.find(|name| !taken.contains(&name.to_lowercase())) {
            names[at] = free;
        }
    }
}
