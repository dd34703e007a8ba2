//! `EXPLAIN`: the plan as a tree, an operator on each line.

use rutile_binder::Source;
use rutile_parser::ast::Statement;
use rutile_types::{Error, Result, Rows};

use super::Session;
use super::show::text_column;
use crate::{Outcome, ResultSink};

impl Session {
    pub(super) fn explain(
        &mut self,
        statement: &Statement,
        analyze: bool,
        format: Option<&str>,
        source: Source<'_>,
        sink: &mut dyn ResultSink,
    ) -> Result<Outcome> {
        if analyze {
            return Err(Error::unsupported("EXPLAIN ANALYZE"));
        }
        let plan = self.plan(|lookup| rutile_binder::bind(statement, &source, lookup))?;
        let lines = rutile_optimizer::explain(&plan.statement);
        let cells = match format {
            None => lines,
            Some("TREE") => vec![lines.join("\n")],
            Some(other) => return Err(Error::unsupported(format!("EXPLAIN FORMAT={other}"))),
        };
        let length = cells.iter().map(String::len).max().unwrap_or(0);
        let rows = cells.iter().map(|cell| vec![cell.as_str().into()]).collect();
        self.send_rows(Rows { columns: vec![text_column("EXPLAIN", length as u32)], rows }, sink)
    }
}
