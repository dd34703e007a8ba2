//! Finds a function by its name, and hands the call to its typing rule.

use std::ops::RangeInclusive;

use rutile_plan::{Expr, ExprKind};
use rutile_types::{DataType, Error, Result, Value, code};

use crate::kernel::Kernel;
use crate::{
    Settings, arithmetic, bits, flow, json, like, math, network, rounding, session, string,
    temporal, utility,
};

const FAMILIES: &[&[Definition]] = &[
    arithmetic::FUNCTIONS,
    like::FUNCTIONS,
    flow::FUNCTIONS,
    rounding::FUNCTIONS,
    bits::FUNCTIONS,
    math::FUNCTIONS,
    session::FUNCTIONS,
    string::build::FUNCTIONS,
    string::slice::FUNCTIONS,
    string::case::FUNCTIONS,
    string::search::FUNCTIONS,
    string::encode::FUNCTIONS,
    string::digest::FUNCTIONS,
    string::format::FUNCTIONS,
    string::regexp::FUNCTIONS,
    temporal::FUNCTIONS,
    json::construct::FUNCTIONS,
    json::inspect::FUNCTIONS,
    json::modify::FUNCTIONS,
    json::search::FUNCTIONS,
    json::value::FUNCTIONS,
    network::FUNCTIONS,
    utility::FUNCTIONS,
];

/// MySQL's own functions. Those that no family defines are refused as not built.
const MYSQL_FUNCTIONS: &str = include_str!("mysql_functions.txt");

/// No upper limit on the number of arguments.
pub(crate) const MANY: usize = usize::MAX;

pub(crate) struct Definition {
    name: &'static str,
    arity: RangeInclusive<usize>,
    rule: fn(Call) -> Result<Expr>,
}

pub(crate) const fn define(
    name: &'static str,
    arity: RangeInclusive<usize>,
    rule: fn(Call) -> Result<Expr>,
) -> Definition {
    Definition { name, arity, rule }
}

/// What a typing rule is given. The number of arguments has been checked.
pub(crate) struct Call {
    pub name: &'static str,
    pub arguments: Vec<Expr>,
    pub settings: Settings,
}

/// Binds a function or an operator by its name in lower case. `None` if MySQL has no such function.
pub fn call(name: &str, arguments: Vec<Expr>, settings: &Settings) -> Result<Option<Expr>> {
    let Some(definition) =
        FAMILIES.iter().copied().flatten().find(|definition| definition.name == name)
    else {
        let known = name.starts_with("st_")
            || MYSQL_FUNCTIONS.split_whitespace().any(|known| known == name);
        return if known {
            Err(Error::unsupported(format_args!("function {name}")))
        } else {
            Ok(None)
        };
    };
    if !definition.arity.contains(&arguments.len()) {
        return Err(wrong_count(name));
    }
    (definition.rule)(Call { name: definition.name, arguments, settings: *settings }).map(Some)
}

/// For a typing rule that is written in terms of another function.
pub(crate) fn builtin(name: &str, arguments: Vec<Expr>, settings: &Settings) -> Result<Expr> {
    call(name, arguments, settings)?
        .ok_or_else(|| Error::internal(format_args!("no function {name}")))
}

pub(crate) fn wrong_count(name: &str) -> Error {
    let message = format!("Incorrect parameter count in the call to native function '{name}'");
    Error::new(code::WRONG_PARAMCOUNT_TO_NATIVE_FCT, message)
}

pub(crate) fn wrong_arguments(name: &str) -> Error {
    Error::new(code::WRONG_ARGUMENTS, format!("Incorrect arguments to {name}"))
}

impl Call {
    pub fn ty(&self, argument: usize) -> &DataType {
        &self.arguments[argument].ty
    }

    /// The only values that a typing rule may read: plans outlive those of parameters.
    pub fn literal(&self, argument: usize) -> Option<&Value> {
        match &self.arguments.get(argument)?.kind {
            ExprKind::Literal(value) => Some(value),
            _ => None,
        }
    }

    /// Converts one argument, if it was given.
    pub fn coerce(mut self, argument: usize, convert: impl FnOnce(Expr) -> Expr) -> Self {
        if let Some(expr) = self.arguments.get_mut(argument) {
            crate::coerce::replace(expr, convert);
        }
        self
    }

    pub fn coerce_all(self, convert: impl FnMut(Expr) -> Expr) -> Self {
        Self { arguments: self.arguments.into_iter().map(convert).collect(), ..self }
    }

    pub fn returning(self, ty: DataType) -> Kernel {
        Kernel::new(self.name, self.arguments, ty)
    }

    /// The arguments of a function that takes exactly `N`.
    pub fn into_array<const N: usize>(self) -> Result<[Expr; N]> {
        self.arguments.try_into().map_err(|_| wrong_count(self.name))
    }
}
