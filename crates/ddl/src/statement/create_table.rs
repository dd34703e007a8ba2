//! `CREATE TABLE`, also with `LIKE` or a query.

use std::sync::atomic::Ordering;

use rutile_binder::{Parameters, Source, bind_fill, bind_query};
use rutile_catalog::{Column, ColumnDefault, Counter, Table, TableName, same_name};
use rutile_parser::ast::{self, TableElement};
use rutile_types::{Kind, Result, ResultColumn, convert};

use crate::apply::{Fill, Step};
use crate::define::data_type::type_to_hold;
use crate::define::draft::{Draft, check_distinct_columns};
use crate::define::index::IndexDraft;
use crate::define::names::{CHECK_INFIX, NameSequence, Object, check_name};
use crate::define::options::apply_options;
use crate::planner::{Planner, table_exists};

impl Planner<'_> {
    pub fn create_table(&mut self, create: &ast::CreateTable) -> Result<()> {
        let name = self.qualify(&create.name)?;
        let collation = self.catalog().database(&name.database)?.collation;
        if self.catalog().relation(&name).is_some() {
            return self.fail_unless(create.if_not_exists, table_exists(&name));
        }
        let mut draft = match &create.like {
            Some(model) => self.draft_like(model, name)?,
            None => Draft::new(self.ids.next()?, name, collation),
        };
        let first_id = apply_options(&mut draft.table, create.options.iter(), self.host.context())?;
        let last_id = first_id.unwrap_or(0).saturating_sub(1);
        draft.table.auto_increment.0.store(last_id, Ordering::Relaxed);

        let mut foreign_keys = Vec::new();
        for element in &create.elements {
            match element {
                TableElement::Column(written) => {
                    let id = draft.new_column_id();
                    let column = self.define_column(id, written, draft.table.collation)?;
                    draft.insert_column(draft.table.columns.len(), column)?;
                    draft.add_attributes(id, written, self.charset())?;
                }
                TableElement::Index(index) => draft.indexes.push(IndexDraft::declared(index)?),
                TableElement::ForeignKey(key) => foreign_keys.push(draft.add_foreign_key(key)?),
                TableElement::Check(check) => draft.add_check(check, None, self.charset())?,
            }
        }
        let filled = create.query.as_ref().map(|it| self.add_query_columns(&mut draft, &it.query));
        let filled = filled.transpose()?;

        self.define_key_expressions(&mut draft)?;
        let mut table = draft.finish(self.host.context())?;
        self.find_parents(&mut table, &foreign_keys)?;
        let table = self.put_table(table)?;
        self.check_relatives(&table, None)?;
        match create.query.as_ref().zip(filled) {
            Some((query, columns)) => self.fill_from(&table.name, columns, query),
            None => Ok(()),
        }
    }

    /// All of the model but its foreign keys, its counters and the names of its checks.
    fn draft_like(&self, model: &ast::TableName, name: TableName) -> Result<Draft> {
        let model = self.visible_table(&self.qualify(model)?)?;
        let mut names = NameSequence::new(&name.name, CHECK_INFIX, std::iter::empty());
        let mut table = Table {
            id: self.ids.next()?,
            name,
            foreign_keys: Vec::new(),
            auto_increment: Counter::default(),
            row_ids: Counter::default(),
            ..Table::clone(&model)
        };
        for check in &mut table.checks {
            check.name = names.name_or_next(None)?;
        }
        Ok(Draft::of(&table))
    }

    /// The query's columns follow those that are only declared. Gives their names.
    fn add_query_columns(&self, draft: &mut Draft, query: &ast::Query) -> Result<Vec<String>> {
        let source = Source { sql: self.sql, parameters: Parameters::None };
        let results = bind_query(query, &source, &self.session())?.columns.unwrap_or_default();
        check_distinct_columns(results.iter().map(|result| &result.name))?;
        for result in results.iter() {
            let declared =
                draft.table.columns.iter().position(|it| same_name(&it.name, &result.name));
            let column = match declared {
                Some(at) => draft.table.columns.remove(at),
                None => self.column_for(result, draft)?,
            };
            draft.insert_column(draft.table.columns.len(), column)?;
        }
        Ok(results.iter().map(|result| result.name.clone()).collect())
    }

    /// A column that shows a table's column is defined like it.
    fn column_for(&self, result: &ResultColumn, draft: &mut Draft) -> Result<Column> {
        check_name(Object::Column, &result.name)?;
        let origin = result.origin.as_ref();
        let table =
            origin.and_then(|it| self.visible_table(&TableName::new(&it.database, &it.table)).ok());
        let model = origin
            .zip(table.as_ref())
            .and_then(|(origin, table)| Some(&table.columns[table.find_column(&origin.column)?]));
        let ty = match model {
            Some(model) => model.ty.clone().with_nullable(result.ty.nullable),
            None => type_to_hold(&result.ty)?,
        };
        let takes_zero = !(ty.nullable
            || ty.kind.is_text()
            || matches!(ty.kind, Kind::Date | Kind::DateTime | Kind::Timestamp | Kind::Json));
        let default = match model {
            Some(Column { default: ColumnDefault::Expression(_), .. }) => ColumnDefault::None,
            Some(model) if !model.auto_increment => model.default.clone(),
            _ if takes_zero => ColumnDefault::Value(convert::zero_value(&ty)),
            _ => ColumnDefault::None,
        };
        Ok(Column {
            default,
            explicit_collation: model.is_some_and(|model| model.explicit_collation),
            on_update_now: model.is_some_and(|model| model.on_update_now),
            comment: model.map(|model| model.comment.clone()).unwrap_or_default(),
            ..Column::new(draft.new_column_id(), &result.name, ty)
        })
    }

    fn fill_from(
        &mut self,
        table: &TableName,
        columns: Vec<String>,
        query: &ast::CreateTableQuery,
    ) -> Result<()> {
        let column = |name| ast::ColumnName { database: None, table: None, name };
        let insert = ast::Insert {
            replace: query.replace,
            ignore: query.ignore,
            table: ast::TableName {
                database: Some(table.database.clone()),
                name: table.name.clone(),
            },
            columns: columns.into_iter().map(column).collect(),
            source: ast::InsertSource::Query(Box::new(query.query.clone())),
            row_alias: None,
            on_duplicate: Vec::new(),
        };
        let source = Source { sql: self.sql, parameters: Parameters::None };
        let target = self.change.table(table)?;
        let bound = bind_fill(&target, &insert, &source, &self.session())?;
        if self.temporary {
            self.change.session_fill = Some(bound);
            return Ok(());
        }
        let sources = bound.tables.iter().filter(|source| source.id != target.id);
        self.change.sources = sources.map(|source| source.id).collect();
        self.change.steps.push(Step::Fill(Box::new(Fill {
            table: table.clone(),
            insert: bound.statement,
            rewrites: None,
            counts_rows: true,
        })));
        Ok(())
    }
}
