//! Aggregates, window functions and windows.

use super::Parser;
use crate::ast::{
    Aggregate, Expr, ExprKind, Frame, FrameBound, FrameOffset, FrameUnits, NamedWindow, Over,
    WindowCall, WindowSpec,
};
use crate::error::Result;
use crate::keyword::is_time_unit;
use crate::token::Kind;

impl Parser<'_> {
    /// Parses the call that is here, if `word` names an aggregate or a window function.
    pub(super) fn aggregate_or_window_call(&mut self, word: &str) -> Result<Option<ExprKind>> {
        let (name, needs_window) = match word {
            "STD" | "STDDEV" => ("STDDEV_POP", false),
            "VARIANCE" => ("VAR_POP", false),
            "AVG" | "BIT_AND" | "BIT_OR" | "BIT_XOR" | "COUNT" | "GROUP_CONCAT"
            | "JSON_ARRAYAGG" | "JSON_OBJECTAGG" | "MAX" | "MIN" | "STDDEV_POP" | "STDDEV_SAMP"
            | "SUM" | "VAR_POP" | "VAR_SAMP" => (word, false),
            "ROW_NUMBER" | "RANK" | "DENSE_RANK" | "PERCENT_RANK" | "CUME_DIST" | "NTILE"
            | "LEAD" | "LAG" | "FIRST_VALUE" | "LAST_VALUE" | "NTH_VALUE" => (word, true),
            _ => return Ok(None),
        };
        self.advance();
        let mut function = Aggregate {
            name: name.to_ascii_lowercase(),
            args: Vec::new(),
            distinct: false,
            order_by: Vec::new(),
            separator: None,
        };
        self.expect(Kind::Open)?;
        if needs_window {
            function.args = self.window_arguments(name)?;
        } else {
            self.aggregate_arguments(&mut function)?;
        }
        self.expect(Kind::Close)?;
        if needs_window {
            self.window_function_options(name)?;
        } else if !self.at("OVER") {
            return Ok(Some(ExprKind::Aggregate(Box::new(function))));
        }
        self.over(function).map(Some)
    }

    fn aggregate_arguments(&mut self, function: &mut Aggregate) -> Result<()> {
        let name = function.name.as_str();
        function.distinct =
            matches!(name, "avg" | "count" | "group_concat" | "max" | "min" | "sum")
                && self.eat_any(&["DISTINCT", "DISTINCTROW"]);
        let argument = |p: &mut Self| {
            p.eat("ALL");
            p.expr()
        };
        match name {
            "group_concat" => {
                function.args = self.list(Self::expr)?;
                function.order_by = self.order_by()?;
                function.separator = self.clause("SEPARATOR", Self::string_or_bytes)?;
            }
            "count" if function.distinct => function.args = self.list(Self::expr)?,
            "count" => {
                self.eat("ALL");
                if !self.eat(Kind::Star) {
                    function.args.push(self.expr()?);
                }
            }
            "json_objectagg" => {
                function.args.push(argument(self)?);
                self.expect(Kind::Comma)?;
                function.args.push(argument(self)?);
            }
            _ => function.args.push(argument(self)?),
        }
        Ok(())
    }

    fn window_arguments(&mut self, name: &str) -> Result<Vec<Expr>> {
        match name {
            "NTILE" => Ok(vec![self.stable_count()?]),
            "LEAD" | "LAG" => {
                let mut args = vec![self.expr()?];
                if self.eat(Kind::Comma) {
                    args.push(self.stable_count()?);
                    if self.eat(Kind::Comma) {
                        args.push(self.expr()?);
                    }
                }
                Ok(args)
            }
            "FIRST_VALUE" | "LAST_VALUE" => self.counted(1, 1),
            "NTH_VALUE" => self.counted(2, 2),
            _ => Ok(Vec::new()),
        }
    }

    /// A count that is the same for every row.
    fn stable_count(&mut self) -> Result<Expr> {
        if !self.at(Kind::AtName) {
            return self.count();
        }
        let start = self.start();
        let variable = ExprKind::UserVariable(self.at_name()?);
        Ok(self.node(start, variable))
    }

    /// MySQL takes only the default of each of these.
    fn window_function_options(&mut self, name: &str) -> Result<()> {
        if name == "NTH_VALUE" {
            self.refuse("FROM LAST", "FROM LAST")?;
            self.eat("FROM FIRST");
        }
        if matches!(name, "LEAD" | "LAG" | "FIRST_VALUE" | "LAST_VALUE" | "NTH_VALUE") {
            self.refuse("IGNORE NULLS", "IGNORE NULLS")?;
            self.eat("RESPECT NULLS");
        }
        Ok(())
    }

    fn over(&mut self, function: Aggregate) -> Result<ExprKind> {
        self.expect("OVER")?;
        let over = if self.at(Kind::Open) {
            Over::Spec(self.nested(1, Self::window_spec)?)
        } else {
            Over::Named(self.identifier()?)
        };
        Ok(ExprKind::Window(Box::new(WindowCall { function, over })))
    }

    pub(super) fn named_window(&mut self) -> Result<NamedWindow> {
        let name = self.identifier()?;
        self.expect("AS")?;
        Ok(NamedWindow { name, spec: self.window_spec()? })
    }

    fn window_spec(&mut self) -> Result<WindowSpec> {
        self.parenthesized(|p| {
            Ok(WindowSpec {
                base: p.optional_identifier()?,
                partition_by: p.clause("PARTITION BY", |p| p.list(Self::expr))?.unwrap_or_default(),
                order_by: p.order_by()?,
                frame: p.frame()?,
            })
        })
    }

    fn frame(&mut self) -> Result<Option<Frame>> {
        self.refuse("GROUPS", "GROUPS")?;
        let Some(units) = self.choice(&[("ROWS", FrameUnits::Rows), ("RANGE", FrameUnits::Range)])
        else {
            return Ok(None);
        };
        let (start, end) = if self.eat("BETWEEN") {
            let start = self.frame_bound(true)?;
            self.expect("AND")?;
            (start, self.frame_bound(true)?)
        } else {
            (self.frame_bound(false)?, FrameBound::CurrentRow)
        };
        self.refuse("EXCLUDE", "EXCLUDE")?;
        Ok(Some(Frame { units, start, end }))
    }

    fn frame_bound(&mut self, may_follow: bool) -> Result<FrameBound> {
        if self.begins("CURRENT ROW")? {
            return Ok(FrameBound::CurrentRow);
        }
        let offset = if self.eat("UNBOUNDED") {
            None
        } else if self.eat("INTERVAL") {
            let amount = self.expr()?;
            Some(FrameOffset { amount, unit: Some(self.time_unit_name(is_time_unit)?) })
        } else {
            let amount = if self.at_number() { self.operand()? } else { self.parameter()? };
            Some(FrameOffset { amount, unit: None })
        };
        if may_follow && self.eat("FOLLOWING") {
            return Ok(offset.map_or(FrameBound::UnboundedFollowing, FrameBound::Following));
        }
        self.expect("PRECEDING")?;
        Ok(offset.map_or(FrameBound::UnboundedPreceding, FrameBound::Preceding))
    }
}
