//! A plan as text: a line for each operator, above its indented subplans and inputs.
//!
//! ```text
//! Loop join (rows=10)
//!   Scan o using PRIMARY: id = ? (rows=1)
//!   Scan i using by_order: order_id = o.id (rows=10)
//! ```

use std::collections::BTreeMap;

use rutile_plan::logical::{JoinKind, Limit, SetOperator};
use rutile_plan::physical::{IndexRange, Join, JoinMethod, Operator, Point, Scan};
use rutile_plan::window::{Edge, WindowCall};
use rutile_plan::{
    Action, AggregateCall, Binding, Expr, ExprKind, OnDuplicate, Physical, SortKey, Statement,
    Subplan, SubqueryKind,
};
use rutile_types::{Repr, convert};

/// A computed column is named by its expression, cut to this, as names may nest without bound.
const MAX_NAME_CHARS: usize = 80;

pub fn explain(statement: &Statement<Physical>) -> Vec<String> {
    let mut writer = Writer::default();
    let (verb, tables) = match &statement.action {
        Action::Select => return writer.operator(&statement.input).lines,
        Action::Insert(insert) => match insert.on_duplicate {
            OnDuplicate::Replace => ("Replace into", vec![&insert.target.table]),
            _ => ("Insert into", vec![&insert.target.table]),
        },
        Action::Update(update) => {
            ("Update", update.targets.iter().map(|target| &target.target.table).collect())
        }
        Action::Delete(delete) => ("Delete from", delete.targets.iter().map(|t| &t.0).collect()),
    };
    let input = writer.operator(&statement.input);
    let mut below = Vec::new();
    let mut action = statement.action.clone();
    // The assignments of an insert read the conflicting rows, not its input.
    let names = match &statement.action {
        Action::Insert(insert) => {
            let columns = || insert.target.table.columns.iter().map(|column| &column.name);
            columns().cloned().chain(columns().map(|name| format!("new.{name}"))).collect()
        }
        _ => input.names,
    };
    for expr in action.expressions_mut() {
        Printer { writer: &mut writer, names: &names, subplans: &mut below }.expr(expr);
    }
    below.extend(input.lines);
    tree(format!("{verb} {}", list(tables.iter().map(|table| table.name.name.clone()))), below)
}

#[derive(Default)]
struct Writer {
    /// The names of the values in slots.
    slots: BTreeMap<usize, String>,
}

struct Text {
    lines: Vec<String>,
    /// Of the operator's columns.
    names: Vec<String>,
}

impl Writer {
    fn operator(&mut self, plan: &Physical) -> Text {
        let (mut names, inputs) = self.inputs(&plan.operator);
        let mut below = Vec::new();
        let mut print = Printer { writer: self, names: &names, subplans: &mut below };
        let mut own_names: Option<Vec<String>> = None;
        let title = match &*plan.operator {
            Operator::Scan(scan) => {
                let name = |&at: &usize| format!("{}.{}", scan.alias, scan.table.columns[at].name);
                own_names = Some(scan.columns.iter().map(name).collect());
                print.scan(scan)
            }
            Operator::Values { rows } => {
                own_names = Some(numbered("column", plan));
                // Only for the subplans in them.
                rows.iter().flatten().for_each(|value| drop(print.expr(value)));
                "Values".to_owned()
            }
            Operator::TableFunction(call) => {
                own_names = Some(numbered("column", plan));
                let arguments: Vec<_> = call.arguments.iter().map(|a| print.expr(a)).collect();
                format!("Table function: {}({})", call.function.name(), arguments.join(", "))
            }
            Operator::PreviousRound => {
                own_names = Some(numbered("previous", plan));
                "Previous round".to_owned()
            }
            Operator::Filter { condition, .. } => format!("Filter: {}", print.expr(condition)),
            Operator::Project { columns, .. } => {
                let columns = own_names.insert(columns.iter().map(|c| print.expr(c)).collect());
                format!("Project: {}", columns.join(", "))
            }
            Operator::Join(join) => print.join(join),
            Operator::Aggregate { groups, aggregates, .. } => {
                let keys: Vec<_> = groups.iter().map(|key| print.expr(key)).collect();
                let calls: Vec<_> = aggregates.iter().map(|call| print.aggregate(call)).collect();
                let title = match (keys.join(", "), calls.join(", ")) {
                    (keys, calls) if keys.is_empty() => format!("Aggregate: {calls}"),
                    (keys, calls) if calls.is_empty() => format!("Distinct: {keys}"),
                    (keys, calls) => format!("Aggregate: {calls} by {keys}"),
                };
                own_names = Some([keys, calls].concat());
                title
            }
            Operator::Window { keys, partition_keys, calls, .. } => {
                let calls: Vec<_> = calls.iter().map(|call| print.window_call(call)).collect();
                let mut title = format!("Window: {}", calls.join(", "));
                let (partition, order) = keys.split_at(*partition_keys);
                for (clause, keys) in [("partition", partition), ("order", order)] {
                    if !keys.is_empty() {
                        title += &format!(" {clause} by {}", print.keys(keys));
                    }
                }
                own_names = Some([print.names, &calls].concat());
                title
            }
            Operator::Sort { keys, limit, .. } => {
                format!("{}: {}", if limit.is_some() { "Top-N" } else { "Sort" }, print.keys(keys))
            }
            Operator::Limit { limit: Limit { count, offset, .. }, .. } => {
                let offset =
                    offset.as_ref().map(|skipped| format!(" offset {}", print.expr(skipped)));
                format!("Limit: {}{}", print.expr(count), offset.unwrap_or_default())
            }
            Operator::SetOperation {
                operator: operator @ SetOperator::Recursive { .. }, ..
            } => {
                own_names = Some(numbered("column", plan));
                set_operator(*operator).to_owned()
            }
            Operator::SetOperation { operator, .. } => set_operator(*operator).to_owned(),
        };
        if let Some(own) = own_names {
            names = own.iter().map(|name| name.chars().take(MAX_NAME_CHARS).collect()).collect();
        }
        names.truncate(plan.reprs.len());
        below.extend(inputs);
        let title =
            format!("{} (rows={:.0})", title.trim_end_matches([':', ' ']), plan.estimated_rows);
        Text { lines: tree(title, below), names }
    }

    /// The names of the columns that an operator reads, and the lines of its inputs.
    fn inputs(&mut self, operator: &Operator) -> (Vec<String>, Vec<String>) {
        let inputs = match operator {
            Operator::Scan(_)
            | Operator::Values { .. }
            | Operator::TableFunction(_)
            | Operator::PreviousRound => Vec::new(),
            Operator::Filter { input, .. }
            | Operator::Project { input, .. }
            | Operator::Aggregate { input, .. }
            | Operator::Window { input, .. }
            | Operator::Sort { input, .. }
            | Operator::Limit { input, .. } => vec![input],
            Operator::Join(join) => vec![&join.left, &join.right],
            Operator::SetOperation { inputs, .. } => inputs.iter().collect(),
        };
        let (mut names, mut lines) = (Vec::new(), Vec::new());
        for (at, input) in inputs.into_iter().enumerate() {
            if let (1, Operator::Join(Join { method: JoinMethod::Loop { bindings }, .. })) =
                (at, operator)
            {
                Printer { writer: self, names: &names, subplans: &mut lines }.bind(bindings);
            }
            let text = self.operator(input);
            names.extend(text.names);
            lines.extend(text.lines);
        }
        (names, lines)
    }
}

/// Prints expressions over one row, and collects the lines of their subplans.
struct Printer<'a> {
    writer: &'a mut Writer,
    names: &'a [String],
    subplans: &'a mut Vec<String>,
}

impl Printer<'_> {
    fn scan(&mut self, scan: &Scan) -> String {
        let mut text = format!("Scan {}", scan.table.name.name);
        if scan.alias != scan.table.name.name {
            text += &format!(" as {}", scan.alias);
        }
        let is_narrowed = scan.ranges != [IndexRange::default()];
        if is_narrowed || scan.index != 0 {
            text += &format!(" using {}", scan.table.indexes[scan.index].name);
        }
        let lock =
            scan.locking.map(|lock| if lock.exclusive { ", for update" } else { ", for share" });
        text.extend(scan.index_only.then_some(", index only"));
        text.extend(scan.backward.then_some(", backward"));
        text.extend(lock);
        if is_narrowed {
            let ranges: Vec<_> = scan.ranges.iter().map(|range| self.range(scan, range)).collect();
            text += &format!(": {}", ranges.join(" or "));
        }
        text
    }

    fn range(&mut self, scan: &Scan, range: &IndexRange) -> String {
        let parts: Vec<_> = scan.table.key_parts(scan.index).collect();
        let name = |part: usize| &scan.table.columns[parts[part].column].name;
        let mut terms = Vec::new();
        for (part, points) in range.points.iter().enumerate() {
            let values = list(points.iter().map(|point| match point {
                Point::Equal(value) => self.operand(value),
                Point::Null => "NULL".to_owned(),
            }));
            terms.push(match points[..] {
                [Point::Null] => format!("{} is NULL", name(part)),
                [_] => format!("{} = {values}", name(part)),
                _ => format!("{} in ({values})", name(part)),
            });
        }
        if let Some(pattern) = &range.like {
            terms.push(format!("{} like {}", name(range.points.len()), self.operand(pattern)));
        }
        for (symbol, bound) in [(">", &range.low), ("<", &range.high)] {
            let Some(bound) = bound else { continue };
            let (column, value) = (name(range.points.len()), self.operand(&bound.value));
            terms.push(format!(
                "{column} {symbol}{} {value}",
                if bound.inclusive { "=" } else { "" }
            ));
        }
        terms.join(" and ")
    }

    fn join(&mut self, join: &Join) -> String {
        let mut terms = Vec::new();
        let method = match &join.method {
            JoinMethod::Loop { .. } => "Loop",
            JoinMethod::Hash { keys } if keys.is_empty() => "Cross",
            JoinMethod::Hash { keys } => {
                for (probe, build) in keys {
                    let probe = self.operand(probe);
                    let names = &self.names[join.left.reprs.len()..];
                    let mut right = Printer { writer: self.writer, names, subplans: self.subplans };
                    terms.push(format!("{probe} = {}", right.operand(build)));
                }
                "Hash"
            }
        };
        terms.extend(join.condition.as_ref().map(|condition| self.term(condition)));
        let kind = match join.kind {
            JoinKind::Inner => "",
            JoinKind::Left => " left",
            JoinKind::Semi => " semi",
            JoinKind::Anti => " anti",
        };
        let colon = if terms.is_empty() { "" } else { ": " };
        format!("{method}{kind} join{colon}{}", terms.join(" and "))
    }

    fn aggregate(&mut self, call: &AggregateCall) -> String {
        let mut inside =
            if call.arguments.is_empty() { "*".into() } else { self.list(&call.arguments) };
        if !call.order.is_empty() {
            inside += &format!(" order by {}", self.keys(&call.order));
        }
        format!(
            "{}({}{inside})",
            call.function.name(),
            if call.distinct { "distinct " } else { "" }
        )
    }

    fn window_call(&mut self, call: &WindowCall) -> String {
        let text = format!("{}({})", call.function.name(), self.list(&call.arguments));
        let edges = [&call.frame.start, &call.frame.end];
        if !call.function.reads_frame() || edges == [&Edge::Unbounded, &Edge::Peers] {
            return text;
        }
        let [start, end] = edges.map(|edge| match edge {
            Edge::Unbounded => "unbounded".to_owned(),
            Edge::CurrentRow => "current row".to_owned(),
            Edge::Peers => "peers".to_owned(),
            Edge::Offset(offset) => match &offset.reach {
                Some(reach) => self.expr(&reach.limit),
                None if offset.following => format!("{} following", self.expr(&offset.amount)),
                None => format!("{} preceding", self.expr(&offset.amount)),
            },
        });
        format!("{text} from {start} to {end}")
    }

    fn keys(&mut self, keys: &[SortKey]) -> String {
        list(
            keys.iter().map(|key| self.expr(&key.expr) + if key.descending { " desc" } else { "" }),
        )
    }

    fn expr(&mut self, expr: &Expr) -> String {
        match &expr.kind {
            ExprKind::Literal(value) => {
                let text = convert::display(value.as_ref(), &expr.ty);
                let is_quoted = expr.ty.repr() == Repr::Bytes || expr.ty.kind.is_temporal();
                if is_quoted && !value.is_null() { format!("'{text}'") } else { text }
            }
            ExprKind::Parameter(_) => "?".to_owned(),
            ExprKind::Column(id) => self.names.get(id.0 as usize).cloned().unwrap_or_default(),
            ExprKind::Outer(slot) => self.writer.slots.get(slot).cloned().unwrap_or_default(),
            ExprKind::Cast(operand) => {
                let kind = format!("{:?}", expr.ty.kind).to_lowercase();
                format!("cast({} as {kind})", self.expr(operand))
            }
            ExprKind::Compare(op, operands) => self.infix(op.symbol(), &operands[..]),
            ExprKind::In(operands) => {
                format!("{} in ({})", self.operand(&operands[0]), self.list(&operands[1..]))
            }
            ExprKind::IsNull(operand) => format!("{} is NULL", self.operand(operand)),
            ExprKind::Not(operand) => format!("not {}", self.operand(operand)),
            ExprKind::And(all) => {
                all.iter().map(|e| self.term(e)).collect::<Vec<_>>().join(" and ")
            }
            ExprKind::Or(any) => any.iter().map(|e| self.expr(e)).collect::<Vec<_>>().join(" or "),
            ExprKind::Case(operands) => format!("case({})", self.list(operands)),
            ExprKind::Coalesce(operands) => format!("coalesce({})", self.list(operands)),
            ExprKind::Call(function, arguments) if is_infix(expr) => {
                self.infix(function.0.name(), arguments)
            }
            ExprKind::Call(function, arguments) => {
                format!("{}({})", function.0.name(), self.list(arguments))
            }
            ExprKind::Subquery(_) => "subquery".to_owned(),
            ExprKind::Subplan(subplan) => self.subplan(subplan),
        }
    }

    fn subplan(&mut self, subplan: &Subplan) -> String {
        self.bind(&subplan.bindings);
        let title = format!(
            "Subplan {}, {}",
            subplan.id,
            if subplan.correlated { "for each row" } else { "once" }
        );
        self.subplans.extend(tree(title, self.writer.operator(&subplan.plan).lines));
        let name = format!("subplan {}", subplan.id);
        match subplan.kind {
            SubqueryKind::Scalar => format!("({name})"),
            SubqueryKind::Exists => format!("exists({name})"),
            SubqueryKind::Any(op) => {
                format!("({}) {} any({name})", self.list(&subplan.operands), op.symbol())
            }
        }
    }

    fn bind(&mut self, bindings: &[Binding]) {
        for binding in bindings {
            let name = self.operand(&binding.value);
            self.writer.slots.insert(binding.slot, name);
        }
    }

    fn infix(&mut self, symbol: &str, operands: &[Expr]) -> String {
        operands.iter().map(|e| self.operand(e)).collect::<Vec<_>>().join(&format!(" {symbol} "))
    }

    /// An operand of `and`.
    fn term(&mut self, expr: &Expr) -> String {
        if let ExprKind::Or(_) = expr.kind { self.operand(expr) } else { self.expr(expr) }
    }

    fn operand(&mut self, expr: &Expr) -> String {
        use ExprKind::{And, Compare, In, IsNull, Not, Or};
        let is_operator =
            matches!(expr.kind, Compare(..) | In(_) | IsNull(_) | Not(_) | And(_) | Or(_));
        let text = self.expr(expr);
        if is_operator || is_infix(expr) { format!("({text})") } else { text }
    }

    fn list(&mut self, expressions: &[Expr]) -> String {
        list(expressions.iter().map(|expr| self.expr(expr)))
    }
}

fn is_infix(expr: &Expr) -> bool {
    let ExprKind::Call(function, arguments) = &expr.kind else { return false };
    arguments.len() == 2 && !function.0.name().contains(char::is_alphabetic)
}

fn set_operator(operator: SetOperator) -> &'static str {
    match operator {
        SetOperator::UnionAll => "Union all",
        SetOperator::Intersect { all: false } => "Intersect",
        SetOperator::Intersect { all: true } => "Intersect all",
        SetOperator::Except { all: false } => "Except",
        SetOperator::Except { all: true } => "Except all",
        SetOperator::Recursive { all: false } => "Recursive union",
        SetOperator::Recursive { all: true } => "Recursive union all",
    }
}

fn numbered(prefix: &str, plan: &Physical) -> Vec<String> {
    (0..plan.reprs.len()).map(|at| format!("{prefix}_{at}")).collect()
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

fn tree(title: String, below: Vec<String>) -> Vec<String> {
    std::iter::once(title).chain(below.into_iter().map(|line| format!("  {line}"))).collect()
}
