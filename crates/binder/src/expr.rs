//! Expressions. This only finds the operands of each; `rutile-functions` gives it a type.

use rutile_catalog::ColumnDefault;
use rutile_functions as functions;
use rutile_parser::ast::{self, BinaryOp, ExprKind as Syntax, IsTest, UnaryOp};
use rutile_plan::Expr;
use rutile_types::{Collation, DataType, Error, Kind, Result, TypedValue, Value, code};

use crate::aggregate::any_value;
use crate::binder::Binder;
use crate::comparison::wrong_width;
use crate::scope::{unknown_column, written};

impl<'a> Binder<'a> {
    pub fn expr(&mut self, expr: &'a ast::Expr) -> Result<Expr> {
        self.deeper(1, |binder| binder.node(expr))
    }

    pub fn exprs(&mut self, exprs: impl IntoIterator<Item = &'a ast::Expr>) -> Result<Vec<Expr>> {
        exprs.into_iter().map(|expr| self.expr(expr)).collect()
    }

    /// Binds an operand whose length and precision show nowhere, so that its literals, alone or in
    /// simple arithmetic, may become parameters.
    pub fn liftable(&mut self, expr: &'a ast::Expr) -> Result<Expr> {
        let (name, operands) = match &expr.kind {
            Syntax::Literal(literal) => {
                return self.lift(expr.span).map_or_else(|| self.literal(literal), Ok);
            }
            // The type of a negated unsigned number depends on its value.
            Syntax::Unary { op: UnaryOp::Negate, expr }
                if !matches!(expr.kind, Syntax::Literal(ast::Literal::Unsigned(_))) =>
            {
                ("neg", vec![expr])
            }
            Syntax::Binary {
                op: op @ (BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply),
                left,
                right,
            } => (operator_name(*op), vec![left, right]),
            _ => return self.expr(expr),
        };
        self.deeper(1, |binder| {
            let operands = operands.into_iter().map(|operand| binder.liftable(operand));
            let operands = operands.collect::<Result<_>>()?;
            binder.call(name, operands)
        })
    }

    // Each arm is one call, which keeps the frame of this recursion small.
    fn node(&mut self, expr: &'a ast::Expr) -> Result<Expr> {
        match &expr.kind {
            Syntax::Literal(literal) => self.literal(literal),
            Syntax::Parameter(at) => self.placeholder(*at),
            Syntax::Column(name) => self.column(name),
            Syntax::UserVariable(name) => self.user_variable(name),
            Syntax::SystemVariable(variable) => self.system_variable(variable),
            Syntax::Assign { name, value } => self.assign(name, value),
            Syntax::Default(column) => self.default_of(column.as_deref()),
            Syntax::InsertedValue(column) => self.inserted_value(column),
            Syntax::Keyword(word) => self.keyword(word),
            Syntax::Unary { op, expr } => self.unary(*op, expr),
            Syntax::Binary { op, left, right } => self.apply(operator_name(*op), [&**left, right]),
            Syntax::Compare { op, left, right } => self.comparison(*op, left, right),
            Syntax::And(terms) => self.exprs(terms).map(functions::and),
            Syntax::Or(terms) => self.exprs(terms).map(functions::or),
            Syntax::Is { expr, test, negated } => self.not_if(*negated, |b| b.is(expr, *test)),
            Syntax::Between { expr, low, high, negated } => {
                self.not_if(*negated, |binder| binder.between(expr, low, high))
            }
            Syntax::Like { expr, pattern, escape, negated } => {
                self.not_if(*negated, |binder| binder.like(expr, pattern, escape.as_deref()))
            }
            Syntax::InList { expr, list, negated } => {
                self.not_if(*negated, |binder| binder.in_list(expr, list))
            }
            Syntax::InSubquery { expr, query, negated } => {
                self.not_if(*negated, |b| b.quantified(ast::CompareOp::Eq, false, expr, query))
            }
            Syntax::Quantified { op, all, left, query } => self.quantified(*op, *all, left, query),
            Syntax::Exists(query) => self.exists(query),
            Syntax::Subquery(query) => self.scalar_subquery(query),
            Syntax::Row(_) => Err(wrong_width(1)),
            Syntax::Case(case) => self.case(case),
            Syntax::Cast { expr, to } => self.cast(expr, to),
            Syntax::ConvertUsing { expr, charset } => self.convert_using(expr, charset),
            Syntax::Collate { expr, collation } => self.collate(expr, collation),
            Syntax::Function(function) => self.function(function),
            Syntax::Aggregate(aggregate) => self.aggregate(aggregate),
            Syntax::Window(call) => self.window_call(call),
        }
    }

    fn not_if(&mut self, not: bool, bind: impl FnOnce(&mut Self) -> Result<Expr>) -> Result<Expr> {
        bind(self).map(|expr| if not { functions::not(expr) } else { expr })
    }

    fn apply(
        &mut self,
        name: &str,
        operands: impl IntoIterator<Item = &'a ast::Expr>,
    ) -> Result<Expr> {
        let operands = self.exprs(operands)?;
        self.call(name, operands)
    }

    fn call(&self, name: &str, arguments: Vec<Expr>) -> Result<Expr> {
        functions::call(name, arguments, &self.settings)?.ok_or_else(|| {
            let database = self.database.map_or(String::new(), |database| format!("{database}."));
            Error::new(code::SP_DOES_NOT_EXIST, format!("FUNCTION {database}{name} does not exist"))
        })
    }

    fn function(&mut self, function: &'a ast::Function) -> Result<Expr> {
        let ast::Function { name, args } = function;
        if let Some(value) = self.session.session_function(name) {
            return if args.is_empty() {
                self.session_value(value)
            } else {
                Err(wrong_arity(name))
            };
        }
        match (name.as_str(), &args[..]) {
            ("any_value", [argument]) => self.expr(argument).map(any_value),
            ("any_value", _) => Err(wrong_arity(name)),
            ("grouping", []) => Err(wrong_arity(name)),
            ("grouping", _) => self.grouping_call(args),
            _ => self.apply(name, args),
        }
    }

    fn keyword(&self, word: &str) -> Result<Expr> {
        Ok(functions::literal_string(word.as_bytes().to_vec(), self.settings.collation))
    }

    fn unary(&mut self, op: UnaryOp, operand: &'a ast::Expr) -> Result<Expr> {
        match op {
            UnaryOp::Negate => self.apply("neg", [operand]),
            UnaryOp::BitNot => self.apply("~", [operand]),
            UnaryOp::Not => self.expr(operand).map(functions::not),
        }
    }

    fn is(&mut self, operand: &'a ast::Expr, test: IsTest) -> Result<Expr> {
        match test {
            IsTest::Null => self.expr(operand).map(functions::is_null),
            IsTest::True => self.apply("is_true", [operand]),
            IsTest::False => self.apply("is_false", [operand]),
        }
    }

    fn between(
        &mut self,
        value: &'a ast::Expr,
        low: &'a ast::Expr,
        high: &'a ast::Expr,
    ) -> Result<Expr> {
        let (value, low, high) = (self.liftable(value)?, self.liftable(low)?, self.liftable(high)?);

        functions::between(value, low, high, &self.settings)
    }

    fn like(
        &mut self,
        text: &'a ast::Expr,
        pattern: &'a ast::Expr,
        escape: Option<&'a ast::Expr>,
    ) -> Result<Expr> {
        // The optimizer must see that no index can narrow such a pattern.
        let written = pattern.span.text(self.source.sql);
        let is_open = matches!(written, [b'\'' | b'"', b'%' | b'_', ..]);
        let text = self.liftable(text)?;
        let mut operands =
            vec![text, if is_open { self.expr(pattern)? } else { self.liftable(pattern)? }];
        operands.extend(self.exprs(escape)?);
        self.call("like", operands)
    }

    fn case(&mut self, case: &'a ast::Case) -> Result<Expr> {
        let operand = self.exprs(&case.operand)?.pop();
        let mut branches = Vec::with_capacity(case.branches.len());
        for (when, then) in &case.branches {
            branches.push((self.expr(when)?, self.expr(then)?));
        }
        let otherwise = self.exprs(&case.otherwise)?.pop();
        functions::case(operand, branches, otherwise, &self.settings)
    }

    fn user_variable(&mut self, name: &str) -> Result<Expr> {
        self.reach_outside()?;
        self.progress.depends_on_session = true;
        let name = name.to_lowercase();
        let ty = match self.session.context().user_variables.get(&name) {
            Some(variable) if variable.ty.kind != Kind::Null => variable.ty.clone(),
            _ => DataType::varchar(u16::MAX.into(), Collation::BINARY),
        };
        Ok(functions::user_variable(&name, ty.with_nullable(true)))
    }

    fn assign(&mut self, name: &str, value: &'a ast::Expr) -> Result<Expr> {
        self.reach_outside()?;
        Ok(functions::assign_user_variable(name.to_lowercase(), self.expr(value)?))
    }

    fn system_variable(&mut self, variable: &ast::SystemVariable) -> Result<Expr> {
        self.reach_outside()?;
        let global = variable.scope.map(|scope| scope == ast::Scope::Global);
        self.session_value(self.session.system_variable(&variable.name, global)?)
    }

    fn session_value(&mut self, TypedValue { value, ty }: TypedValue) -> Result<Expr> {
        self.reach_outside()?;
        self.progress.depends_on_session = true;
        Ok(Expr::literal(value, ty))
    }

    fn default_of(&mut self, name: Option<&ast::ColumnName>) -> Result<Expr> {
        let name = name.ok_or_else(|| Error::new(code::PARSE_ERROR, "DEFAULT is no value here"))?;
        let field = self.field(name)?;
        let column = field.origin.as_ref().map(|origin| &origin.table.columns[origin.position]);
        let value = match column.map(|column| (&column.default, column)) {
            Some((ColumnDefault::Value(value), _)) => value.clone(),
            Some((ColumnDefault::Expression(_), _)) => {
                let message = "DEFAULT function cannot be used with default value expressions";
                return Err(Error::new(code::DEFAULT_AS_VAL, message));
            }
            Some((_, column)) if column.ty.nullable && !column.lacks_default() => Value::Null,
            Some((ColumnDefault::Now, _)) => Value::Int(0),
            Some((_, column)) if column.auto_increment && column.ty.kind.is_integer() => {
                Value::Int(0)
            }
            _ => {
                let message = format!("Field '{}' doesn't have a default value", field.name);
                return Err(Error::new(code::NO_DEFAULT_FOR_FIELD, message));
            }
        };
        Ok(Expr::literal(value, field.ty))
    }

    /// `VALUES(column)`, which is NULL outside `ON DUPLICATE KEY UPDATE`.
    fn inserted_value(&mut self, name: &ast::ColumnName) -> Result<Expr> {
        let block = self.block();
        if block.inserted.is_empty() {
            return self.field(name).map(|_| functions::literal_null());
        }
        let fitting: Vec<_> = block.scope.candidates(name);
        let new = fitting.into_iter().find_map(|place| {
            block.inserted.iter().find(|(existing, _)| *existing == block.scope.field(place).id)
        });
        let new = new.ok_or_else(|| unknown_column(&written(name), block.clause.name()))?;
        Ok(new.1.clone())
    }
}

fn operator_name(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Add => "+",
        BinaryOp::Subtract => "-",
        BinaryOp::Multiply => "*",
        BinaryOp::Divide => "/",
        BinaryOp::IntegerDivide => "div",
        BinaryOp::Modulo => "%",
        BinaryOp::BitAnd => "&",
        BinaryOp::BitOr => "|",
        BinaryOp::BitXor => "^",
        BinaryOp::ShiftLeft => "<<",
        BinaryOp::ShiftRight => ">>",
        BinaryOp::Xor => "xor",
    }
}

fn wrong_arity(name: &str) -> Error {
    let message = format!("Incorrect parameter count in the call to native function '{name}'");
    Error::new(code::WRONG_PARAMCOUNT_TO_NATIVE_FCT, message)
}
