//! The syntax of `JSON_VALUE`.

use super::Parser;
use crate::ast::{ExprKind, Function, JsonResponse, Literal};
use crate::error::Result;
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

    /// `[response ON EMPTY] [response ON ERROR]`, in that order.
    fn json_responses(&mut self) -> Result<[JsonResponse; 2]> {
        let mut responses = [JsonResponse::Null, JsonResponse::Null];
        let mut events = &[("EMPTY", 0), ("ERROR", 1)][..];
        while !events.is_empty() {
            let response = match self.choice(&[("NULL", false), ("ERROR", true)]) {
                Some(true) => JsonResponse::Error,
                Some(false) => JsonResponse::Null,
                None if self.eat("DEFAULT") => JsonResponse::Default(self.expr()?),
                None => break,
            };
            self.expect("ON")?;
            let event = self.expect_choice(events)?;
            responses[event] = response;
            events = if event == 0 { &events[1..] } else { &[] };
        }
        Ok(responses)
    }
}
