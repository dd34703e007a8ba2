//! `SET`. All values are computed first, and a statement with a bad one changes no system variable.

use rutile_binder::Source;
use rutile_parser::ast::{self, ExprKind, Isolation, Scope, SetItem};
use rutile_plan::Expr;
use rutile_types::{Charset, Collation, Error, Level, Result, TypedValue, Value, code, convert};

use super::Session;
use super::transaction::Characteristics;
use crate::variables::{Plain, Refusal, Setting, Variable, Variables};

/// The changes of one statement, not yet in force.
struct Pending {
    session: Variables,
    /// Replayed on the node's variables at the end, so that concurrent changes are not undone.
    global: Vec<(&'static Variable, Plain)>,
    next_transaction: Characteristics,
}

impl Session {
    pub(super) fn evaluate(
        &mut self,
        exprs: &[&ast::Expr],
        source: Source<'_>,
        parameters: &[Value],
    ) -> Result<Vec<TypedValue>> {
        if exprs.is_empty() {
            return Ok(Vec::new());
        }
        let plan = self.plan(|lookup| rutile_binder::bind_values(exprs, &source, lookup))?;
        Ok(self.only_row(&plan, parameters)?.unwrap_or_default())
    }

    pub(super) fn set(
        &mut self,
        items: &[SetItem],
        source: Source<'_>,
        parameters: &[Value],
    ) -> Result<()> {
        let exprs: Vec<_> = items.iter().filter_map(expression).collect();
        let mut values = self.evaluate(&exprs, source, parameters)?.into_iter();
        let mut pending = self.pending();
        let mut user_variables = Vec::new();
        for item in items {
            let value = expression(item).and_then(|_| values.next());
            match item {
                SetItem::UserVariable { name, .. } => {
                    user_variables.extend(value.map(|value| (name, value)))
                }
                SetItem::SystemVariable { scope, name, .. } => {
                    self.set_system_variable(name, *scope, value.map(plain), &mut pending)?;
                }
                SetItem::Names { charset, collation } => {
                    pending
                        .session
                        .set_names(self.names(charset.as_deref(), collation.as_deref())?);
                }
                SetItem::Charset(charset) => {
                    pending.session.set_names(self.names(charset.as_deref(), None)?);
                    let of_database = self.variable("collation_database", false)?;
                    self.set_system_variable(
                        "collation_connection",
                        None,
                        Some(of_database),
                        &mut pending,
                    )?;
                }
            }
        }
        for (name, value) in user_variables {
            self.set_user_variable(name, value)?;
        }
        self.apply(pending)
    }

    pub(super) fn set_transaction(
        &mut self,
        scope: Option<Scope>,
        isolation: Option<Isolation>,
        read_only: Option<bool>,
    ) -> Result<()> {
        let mut pending = self.pending();
        let isolation = isolation.map(|level| ("transaction_isolation", level.show()));
        let read_only = read_only.map(|on| ("transaction_read_only", on.show()));
        for (name, value) in isolation.into_iter().chain(read_only) {
            self.set_system_variable(name, scope, Some(value), &mut pending)?;
        }
        self.apply(pending)
    }

    pub(super) fn set_user_variable(&mut self, name: &str, value: TypedValue) -> Result<()> {
        let assignment =
            rutile_functions::assign_user_variable(name, Expr::literal(value.value, value.ty));
        self.evaluate_alone(&assignment).map(drop)
    }

    fn pending(&self) -> Pending {
        Pending {
            session: self.variables.clone(),
            global: Vec::new(),
            next_transaction: self.next_transaction,
        }
    }

    fn apply(&mut self, pending: Pending) -> Result<()> {
        for (variable, value) in &pending.global {
            (variable.set)(&mut self.node.globals.write(), value)
                .map_err(|why| refused(variable.name, value, why))?;
        }
        if pending.session.autocommit && !self.variables.autocommit {
            self.start_commit();
        }
        self.variables = pending.session;
        self.next_transaction = pending.next_transaction;
        self.settings_changed();
        Ok(())
    }

    /// A `value` of `None` is `DEFAULT`.
    fn set_system_variable(
        &mut self,
        name: &str,
        scope: Option<Scope>,
        value: Option<Plain>,
        pending: &mut Pending,
    ) -> Result<()> {
        let Some(variable) = Variable::find(name) else {
            let current = self.variable(name, false)?;
            let same = |value: &Plain| match current {
                Plain::Flag(on) => bool::parse(value).is_ok_and(|wanted| wanted == on),
                _ => value.to_string().eq_ignore_ascii_case(&current.to_string()),
            };
            return match value.filter(|value| !same(value)) {
                Some(value) => Err(Error::unsupported(format!("{name} = {value}"))),
                None => Ok(()),
            };
        };
        let global = scope == Some(Scope::Global);
        if global && name == "timestamp" {
            let message =
                "Variable 'timestamp' is a SESSION variable and can't be used with SET GLOBAL";
            return Err(Error::new(code::LOCAL_VARIABLE, message));
        }
        if variable.global_only && !global {
            let message =
                format!("Variable '{name}' is a GLOBAL variable and should be set with SET GLOBAL");
            return Err(Error::new(code::GLOBAL_VARIABLE, message));
        }
        let value = match value {
            Some(value) => value,
            None if global => (variable.get)(&Variables::default()),
            None => self.variable(name, true)?,
        };
        let mut changed = pending.session.clone();
        (variable.set)(&mut changed, &value).map_err(|why| refused(name, &value, why))?;
        if matches!((&value, (variable.get)(&changed)), (Plain::Number(a), Plain::Number(b)) if *a != b)
        {
            let message = format!("Truncated incorrect {name} value: '{value}'");
            self.context.report(Level::Warning, Error::new(code::TRUNCATED_WRONG_VALUE, message));
        }
        let for_next_transaction = scope.is_none() && name.starts_with("transaction_");
        if for_next_transaction
            && self.transaction.as_ref().is_some_and(|open| open.spans_statements)
        {
            let message =
                "Transaction characteristics can't be changed while a transaction is in progress";
            return Err(Error::new(code::CANT_CHANGE_TX_CHARACTERISTICS, message));
        }
        match name {
            _ if global => pending.global.push((variable, value)),
            _ if !for_next_transaction => pending.session = changed,
            "transaction_isolation" => {
                pending.next_transaction.isolation = Some(changed.transaction_isolation)
            }
            _ => pending.next_transaction.read_only = Some(changed.transaction_read_only),
        }
        Ok(())
    }

    fn names(&self, charset: Option<&str>, collation: Option<&str>) -> Result<Collation> {
        fn parse<T: Setting>(name: &str) -> Result<T> {
            T::parse(&name.into()).map_err(|why| refused("names", &name.into(), why))
        }
        let charset: Charset =
            charset.map_or(Ok(self.node.globals.read().character_set_client), parse)?;
        let collation = collation.map_or(Ok(charset.default_collation()), parse)?;
        if collation.charset() != charset {
            let message = format!(
                "COLLATION '{}' is not valid for CHARACTER SET '{}'",
                collation.name(),
                charset.name()
            );
            return Err(Error::new(code::COLLATION_CHARSET_MISMATCH, message));
        }
        Ok(collation)
    }
}

fn expression(item: &SetItem) -> Option<&ast::Expr> {
    match item {
        SetItem::SystemVariable { value, .. } if value.kind == ExprKind::Default(None) => None,
        SetItem::UserVariable { value, .. } | SetItem::SystemVariable { value, .. } => Some(value),
        SetItem::Names { .. } | SetItem::Charset(_) => None,
    }
}

/// No variable takes a fraction.
fn plain(TypedValue { value, ty }: TypedValue) -> Plain {
    match value {
        Value::Null => Plain::Null,
        Value::Int(int) if ty.unsigned => Plain::Number((int as u64).into()),
        Value::Int(int) => Plain::Number(int.into()),
        Value::Double(double) => Plain::Fraction(double),
        Value::Decimal(decimal) => Plain::Fraction(decimal.to_f64()),
        Value::Bytes(_) => Plain::Text(convert::display(value.as_ref(), &ty)),
    }
}

fn refused(name: &str, value: &Plain, why: Refusal) -> Error {
    match why {
        Refusal::Type => Error::new(
            code::WRONG_TYPE_FOR_VAR,
            format!("Incorrect argument type to variable '{name}'"),
        ),
        Refusal::Value(part) => {
            let part = part.unwrap_or_else(|| value.to_string());
            Error::new(
                code::WRONG_VALUE_FOR_VAR,
                format!("Variable '{name}' can't be set to the value of '{part}'"),
            )
        }
        Refusal::Other(error) => error,
    }
}
