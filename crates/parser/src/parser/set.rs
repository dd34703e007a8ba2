//! `SET`, and changes of password.

use super::Parser;
use super::name::lower_case;
use crate::ast::{Expr, ExprKind, Literal, Scope, SetItem, Statement, SystemVariable, User};
use crate::error::{ParseError, Result};
use crate::token::Kind;

impl Parser<'_> {
    /// After `SET`.
    pub(super) fn set(&mut self) -> Result<Statement> {
        self.refuse("ROLE", "roles")?;
        self.refuse("DEFAULT ROLE", "roles")?;
        self.refuse("RESOURCE GROUP", "resource groups")?;
        if self.eat("PASSWORD") {
            return self.set_password();
        }
        if self.at("TRANSACTION") || self.followed_by("TRANSACTION") {
            let scope = self.scope()?;
            self.expect("TRANSACTION")?;
            return self.set_transaction(scope);
        }
        let mut scope = Scope::Session;
        self.list(|p| p.set_item(&mut scope)).map(Statement::Set)
    }

    /// `last_scope` is the scope that a keyword last named in this statement.
    fn set_item(&mut self, last_scope: &mut Scope) -> Result<SetItem> {
        if self.at(Kind::AtName) {
            let name = self.at_name()?;
            self.assignment_operator()?;
            return Ok(SetItem::UserVariable { name, value: self.expr()? });
        }
        if self.eat("NAMES") {
            let charset = self.charset_name_or_default()?;
            let collation =
                if charset.is_some() { self.clause("COLLATE", Self::charset_name)? } else { None };
            return Ok(SetItem::Names { charset, collation });
        }
        if self.eat_charset_keyword() {
            return self.charset_name_or_default().map(SetItem::Charset);
        }
        let SystemVariable { scope, name } = if self.at(Kind::AtAt) {
            self.system_variable()?
        } else {
            *last_scope = self.scope()?.unwrap_or(*last_scope);
            SystemVariable { scope: Some(*last_scope), name: self.system_variable_name()? }
        };
        self.assignment_operator()?;
        Ok(SetItem::SystemVariable { scope, name, value: self.setting()? })
    }

    fn setting(&mut self) -> Result<Expr> {
        let word = |name: &str| ExprKind::Literal(Literal::String(name.into()));
        let keyword = self.keyword();
        if matches!(keyword.as_str(), "ON" | "ALL" | "BINARY" | "ROW" | "SYSTEM")
            && matches!(self.peek().kind, Kind::Comma | Kind::Semicolon | Kind::End)
        {
            let start = self.start();
            self.advance();
            return Ok(self.node(start, word(keyword.as_str())));
        }
        let mut value = self.expr_or_default()?;
        if let ExprKind::Column(column) = &value.kind
            && column.table.is_none()
        {
            value.kind = word(&column.name);
        }
        Ok(value)
    }

    fn set_password(&mut self) -> Result<Statement> {
        let user = self.clause("FOR", Self::user)?.unwrap_or(User::Current);
        self.refuse("TO RANDOM", "random passwords")?;
        self.assignment_operator()?;
        let password = self.string()?;
        self.refuse("REPLACE", "REPLACE of a password")?;
        self.refuse("RETAIN", "dual passwords")?;
        Ok(Statement::SetPassword { user, if_exists: false, plugin: None, password })
    }

    /// After `ALTER USER`.
    pub(super) fn alter_user(&mut self) -> Result<Statement> {
        let unsupported = || ParseError::unsupported("ALTER USER, other than to set one password");
        let (if_exists, user) = (self.begins("IF EXISTS")?, self.user()?);
        if !self.eat("IDENTIFIED") {
            return Err(unsupported());
        }
        let plugin = self.clause("WITH", Self::identifier_or_string)?.map(lower_case);
        if !self.eat("BY") || self.at("RANDOM") {
            return Err(unsupported());
        }
        let password = self.string()?;
        if !self.at_statement_end() {
            return Err(unsupported());
        }
        Ok(Statement::SetPassword { user, if_exists, plugin, password })
    }
}
