//! Lowers a merge of indexes to a union of scans that gives each row once.
//!
//! In a snapshot, each scan leaves out the rows that an earlier branch accepts, which takes no
//! memory. A locking read may see a row change between two scans and would lose it that way, so it
//! removes duplicates instead. A row that it has given is locked, and looks the same to every scan.

use rutile_plan::logical::{Scan, SetOperator};
use rutile_plan::physical::Operator;
use rutile_plan::{Expr, ExprKind};
use rutile_types::{DataType, Result, Value};

use super::{Lowered, Lowerer};
use crate::access::{Goal, Merge};
use crate::columns::ColumnSet;
use crate::conditions::{all_of, condition, has_subquery, into_conjuncts};

impl Lowerer<'_> {
    pub(super) fn merge(
        &mut self,
        scan: &Scan,
        mut shared: Vec<Expr>,
        merge: Merge,
        needed: &ColumnSet,
    ) -> Result<Lowered> {
        shared.remove(merge.conjunct);
        let above: Vec<_> = shared.extract_if(.., |conjunct| has_subquery(conjunct)).collect();
        let mut needed = needed.with_reads(&above);
        if scan.locking.is_some() {
            needed.extend(scan.table.primary().parts.iter().map(|part| scan.columns[part.column]));
        }
        let (mut inputs, mut columns, mut earlier) = (Vec::new(), Vec::new(), Vec::new());
        for branch in merge.branches {
            let conjuncts = [&earlier[..], &into_conjuncts(branch.clone()), &shared].concat();
            let input = self.read(scan.clone(), conjuncts, &needed, Goal::default())?;
            let input = input.narrow(&needed);
            inputs.push(input.plan);
            columns = input.columns;
            earlier.extend(scan.locking.is_none().then(|| is_not_true(branch)));
        }
        let rows = merge.rows.max(1.0);
        let types = columns.iter().map(|(_, ty)| ty.clone()).collect();
        let union = Operator::SetOperation { operator: SetOperator::UnionAll, inputs, types };
        let mut merged = Lowered::new(union, columns, rows);
        if scan.locking.is_some() {
            let groups = merged.needed_columns(&needed).into_iter().map(|(_, key)| key).collect();
            let aggregates = Vec::new();
            merged = merged.wrap(rows, |input| Operator::Aggregate { input, groups, aggregates });
        }
        self.restrict(merged, all_of(above), rows)
    }
}

fn is_not_true(tested: Expr) -> Expr {
    let [no, yes] = [0, 1].map(|flag| Expr::literal(Value::Int(flag), DataType::boolean()));
    condition(ExprKind::Case(vec![tested, no, yes]))
}
