//! The operators, one for each file.

mod aggregate;
mod filter;
mod join;
mod limit;
mod project;
mod recursion;
mod scan;
mod set_operation;
mod sort;
mod table_function;
mod values;
mod window;

use rutile_plan::Physical;
use rutile_plan::physical::Operator;
use rutile_types::Result;

use crate::Execution;
use crate::pipeline::Output;

pub(crate) fn run<'a>(
    plan: &Physical,
    execution: &mut Execution<'a>,
    output: &mut Output<'_, 'a>,
) -> Result<()> {
    match &*plan.operator {
        Operator::Scan(scan) => scan::run(scan, execution, output),
        Operator::Values { rows } => values::run(plan, rows, execution, output),
        Operator::TableFunction(call) => table_function::run(plan, call, execution, output),
        Operator::PreviousRound => recursion::previous_round(execution, output),
        Operator::Filter { input, condition } => filter::run(input, condition, execution, output),
        Operator::Project { input, columns } => project::run(input, columns, execution, output),
        Operator::Join(join) => join::run(join, execution, output),
        Operator::Aggregate { input, groups, aggregates } => {
            aggregate::run(input, groups, aggregates, execution, output)
        }
        Operator::Window { input, keys, partition_keys, calls } => {
            window::run(input, keys, *partition_keys, calls, execution, output)
        }
        Operator::Sort { input, keys, limit } => {
            sort::run(input, keys, limit.as_ref(), execution, output)
        }
        Operator::Limit { input, limit } => limit::run(input, limit, execution, output),
        Operator::SetOperation { operator, inputs, types } => {
            set_operation::run(*operator, inputs, types, execution, output)
        }
    }
}
