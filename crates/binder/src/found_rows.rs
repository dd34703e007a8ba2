//! `SQL_CALC_FOUND_ROWS`, which makes a statement's outermost `LIMIT` count all that it is given.

use std::mem::replace;

use rutile_parser::ast;
use rutile_plan::Logical;
use rutile_types::{Error, Result, code};

use crate::binder::{Binder, Progress};

impl Binder<'_> {
    /// Only the first `SELECT` of a statement may ask for the count.
    pub fn note_found_rows(&mut self, select: &ast::Select) -> Result<()> {
        let is_first = !replace(&mut self.progress.has_select, true) && self.blocks.is_empty();
        if !select.calc_found_rows {
            return Ok(());
        }
        if !is_first {
            let message = "Incorrect usage/placement of 'SQL_CALC_FOUND_ROWS'";
            return Err(Error::new(code::CANT_USE_OPTION_HERE, message));
        }
        let message = "SQL_CALC_FOUND_ROWS is deprecated and will be removed in a future release. \
                       Consider using two separate queries instead.";
        self.progress.warnings.push(Error::new(code::WARN_DEPRECATED_SYNTAX, message));
        self.progress.counts_found_rows = true;
        Ok(())
    }
}

impl Progress {
    /// `plan` is that of the statement's `query`.
    pub fn count_found_rows(&self, query: &ast::Query, mut plan: &mut Logical) -> Result<()> {
        if !query.into.is_empty() {
            return self.refuse_found_rows();
        }
        if self.counts_found_rows && query.limit.is_some() {
            while let Logical::Extend { input, .. } = plan {
                plan = input;
            }
            if let Logical::Limit { limit, .. } = plan {
                limit.counts_input = true;
            }
        }
        Ok(())
    }

    pub fn refuse_found_rows(&self) -> Result<()> {
        if self.counts_found_rows {
            return Err(Error::unsupported(
                "SQL_CALC_FOUND_ROWS in a statement that sends no rows",
            ));
        }
        Ok(())
    }
}
