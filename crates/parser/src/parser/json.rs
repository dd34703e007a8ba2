//! The syntax of `JSON_VALUE` and `JSON_TABLE`.

use super::Parser;
use crate::ast::{
    ExprKind, Function, JsonColumn, JsonPathColumn, JsonResponse, JsonRows, JsonTable, Literal,
    TableRef,
};
use crate::error::{ParseError, Result};
use crate::token::Kind;

impl Parser<'_> {
    pub(super) fn json_value(&mut self, _: &str) -> Result<ExprKind> {
        let mut args = vec![self.expr()?];
        self.expect(Kind::Comma)?;
        args.push(self.expr()?);
        if !self.at(Kind::Close) {
            let start = self.start();
            let to = self.clause("RETURNING", Self::cast_type)?;
            let responses = self.json_responses()?;
            let null = || self.node(start, ExprKind::Literal(Literal::Null));
            args.push(to.map_or_else(null, |to| {
                self.node(start, ExprKind::Cast { expr: Box::new(null()), to: Box::new(to) })
            }));
            for response in responses {
                let (word, default) = match response {
                    JsonResponse::Null => ("NULL", null()),
                    JsonResponse::Error => ("ERROR", null()),
                    JsonResponse::Default(default) => ("DEFAULT", default),
                };
                args.extend([self.node(start, ExprKind::Keyword(word.into())), default]);
            }
        }
        Ok(ExprKind::Function(Box::new(Function { name: "json_value".into(), args })))
    }

    pub(super) fn json_table(&mut self) -> Result<TableRef> {
        let (document, rows) = self.parenthesized(|p| {
            let document = p.expr()?;
            p.expect(Kind::Comma)?;
            Ok((document, p.json_rows()?))
        })?;
        let alias = self
            .table_alias()?
            .ok_or_else(|| ParseError::new(3667, "Every table function must have an alias"))?;
        Ok(TableRef::JsonTable(Box::new(JsonTable { document, rows, alias })))
    }

    fn json_rows(&mut self) -> Result<JsonRows> {
        let path = self.string()?;
        self.expect("COLUMNS")?;
        Ok(JsonRows { path, columns: self.nested(2, |p| p.tuple(Self::json_column))? })
    }

    fn json_column(&mut self) -> Result<JsonColumn> {
        let name = self.identifier()?;
        if name.eq_ignore_ascii_case("nested") && self.eat("PATH") {
            return self.json_rows().map(JsonColumn::Nested);
        } else if self.eat("FOR") {
            return self.expect("ORDINALITY").map(|()| JsonColumn::Ordinality(name));
        }
        let data_type = self.data_type()?;
        let collation = self.clause("COLLATE", Self::charset_name)?;
        let tests_existence = self.eat("EXISTS");
        self.expect("PATH")?;
        let path = self.string()?;
        let [on_empty, on_error] = self.json_responses()?;
        let column = JsonPathColumn {
            name,
            data_type,
            collation,
            tests_existence,
            path,
            on_empty,
            on_error,
        };
        Ok(JsonColumn::Path(Box::new(column)))
    }

    /// `[response ON EMPTY] [response ON ERROR]`, in either order.
    fn json_responses(&mut self) -> Result<[JsonResponse; 2]> {
        let mut responses = [JsonResponse::Null, JsonResponse::Null];
        let mut events = vec![("EMPTY", 0), ("ERROR", 1)];
        while !events.is_empty() {
            let response = match self.choice(&[("NULL", false), ("ERROR", true)]) {
                Some(true) => JsonResponse::Error,
                Some(false) => JsonResponse::Null,
                None if self.eat("DEFAULT") => JsonResponse::Default(self.expr()?),
                None => break,
            };
            self.expect("ON")?;
            let event = self.expect_choice(&events)?;
            responses[event] = response;
            events.retain(|&(_, other)| other != event);
        }
        Ok(responses)
    }
}
