//! Writes an expression as MySQL keeps it in a definition: names quoted, every operator in
//! parentheses, every string with its character set. Such text means the same in any session.

use std::fmt::Write;

use rutile_catalog::quote_name;
use rutile_parser::ast::{
    BinaryOp, CastType, CompareOp, Expr, ExprKind, Function, IsTest, Literal, UnaryOp,
};

/// An expression's text, and what it reads.
#[derive(Default)]
pub struct Printed {
    pub sql: String,
    pub columns: Vec<String>,
    pub functions: Vec<String>,
}

/// What no definition may hold.
pub enum Unprintable {
    Variable,
    Aggregate,
    /// A subquery, a parameter, `DEFAULT(column)` or `VALUES(column)`.
    Other,
}

type Result = std::result::Result<(), Unprintable>;

/// `charset` is that of strings that name none.
pub fn print(expr: &Expr, charset: &str) -> std::result::Result<Printed, Unprintable> {
    let mut printer = Printer { out: Printed::default(), charset };
    printer.expr(expr)?;
    Ok(printer.out)
}

struct Printer<'a> {
    out: Printed,
    charset: &'a str,
}

impl Printer<'_> {
    fn text(&mut self, text: impl std::fmt::Display) {
        // Writing to a string cannot fail.
        _ = write!(self.out.sql, "{text}");
    }

    /// Writes `template` with an operand in place of each `?`.
    fn fill(&mut self, template: &str, operands: &[&Expr]) -> Result {
        let mut operands = operands.iter();
        for piece in template.split('?') {
            self.text(piece);
            operands.next().map(|operand| self.expr(operand)).transpose()?;
        }
        Ok(())
    }

    fn list(&mut self, operands: &[Expr], separator: &str) -> Result {
        self.text('(');
        for (at, operand) in operands.iter().enumerate() {
            self.text(if at == 0 { "" } else { separator });
            self.expr(operand)?;
        }
        self.text(')');
        Ok(())
    }

    fn expr(&mut self, expr: &Expr) -> Result {
        let not = |negated: &bool| if *negated { "not " } else { "" };
        match &expr.kind {
            ExprKind::Literal(literal) => self.literal(literal),
            ExprKind::Column(column) => {
                self.text(quote_name(&column.name));
                self.out.columns.push(column.name.clone());
            }
            ExprKind::Keyword(word) => self.text(word),
            ExprKind::Unary { op: UnaryOp::Negate, expr } => self.fill("-(?)", &[expr])?,
            ExprKind::Unary { op: UnaryOp::BitNot, expr } => self.fill("~(?)", &[expr])?,
            ExprKind::Unary { op: UnaryOp::Not, expr } => self.fill("(not(?))", &[expr])?,
            ExprKind::Binary { op, left, right } => {
                self.fill(&format!("(? {} ?)", binary_symbol(*op)), &[left, right])?;
            }
            ExprKind::Compare { op, left, right } => {
                self.fill(&format!("(? {} ?)", compare_symbol(*op)), &[left, right])?;
            }
            ExprKind::And(operands) => self.list(operands, " and ")?,
            ExprKind::Or(operands) => self.list(operands, " or ")?,
            ExprKind::Row(operands) => self.list(operands, ",")?,
            ExprKind::Is { expr, test, negated } => {
                let test = match test {
                    IsTest::Null => "null",
                    IsTest::True => "true",
                    IsTest::False => "false",
                };
                self.fill(&format!("(? is {}{test})", not(negated)), &[expr])?;
            }
            ExprKind::Between { expr, low, high, negated } => {
                self.fill(&format!("(? {}between ? and ?)", not(negated)), &[expr, low, high])?;
            }
            ExprKind::Like { expr, pattern, escape, negated } => {
                self.text(if *negated { "(not(" } else { "" });
                match escape {
                    Some(escape) => self.fill("(? like ? escape ?)", &[expr, pattern, escape])?,
                    None => self.fill("(? like ?)", &[expr, pattern])?,
                }
                self.text(if *negated { "))" } else { "" });
            }
            ExprKind::InList { expr, list, negated } => {
                self.fill(&format!("(? {}in ", not(negated)), &[expr])?;
                self.list(list, ",")?;
                self.text(')');
            }
            ExprKind::Case(case) => {
                self.text("(case");
                case.operand.iter().try_for_each(|operand| self.fill(" ?", &[operand]))?;
                for (condition, result) in &case.branches {
                    self.fill(" when ? then ?", &[condition, result])?;
                }
                case.otherwise.iter().try_for_each(|result| self.fill(" else ?", &[result]))?;
                self.text(" end)");
            }
            ExprKind::Cast { expr, to } => {
                self.fill("cast(? as ", &[expr])?;
                self.text(format_args!("{})", cast_target(to, self.charset)));
            }
            ExprKind::ConvertUsing { expr, charset } => {
                self.fill("convert(? using ", &[expr])?;
                self.text(format_args!("{charset})"));
            }
            ExprKind::Collate { expr, collation } => {
                self.fill("(? collate ", &[expr])?;
                self.text(format_args!("{collation})"));
            }
            ExprKind::Function(function) => self.function(function)?,
            ExprKind::UserVariable(_) | ExprKind::SystemVariable(_) | ExprKind::Assign { .. } => {
                return Err(Unprintable::Variable);
            }
            ExprKind::Aggregate(_) | ExprKind::Window(_) => return Err(Unprintable::Aggregate),
            ExprKind::Parameter(_)
            | ExprKind::Default(_)
            | ExprKind::InsertedValue(_)
            | ExprKind::InSubquery { .. }
            | ExprKind::Quantified { .. }
            | ExprKind::Exists(_)
            | ExprKind::Subquery(_) => return Err(Unprintable::Other),
        }
        Ok(())
    }

    /// Gives calls that the parser lowered their special syntax back.
    fn function(&mut self, Function { name, args }: &Function) -> Result {
        self.out.functions.push(name.clone());
        let keyword = args.iter().find_map(|arg| match &arg.kind {
            ExprKind::Keyword(word) => Some(word.to_lowercase()),
            _ => None,
        });
        match (name.as_str(), args.as_slice(), keyword) {
            ("date_add" | "date_sub", [date, amount, _], Some(unit)) => {
                let sign = if name == "date_add" { '+' } else { '-' };
                self.fill(&format!("(? {sign} interval ? {unit})"), &[date, amount])
            }
            ("extract", [_, date], Some(unit)) => {
                self.fill(&format!("extract({unit} from ?)"), &[date])
            }
            ("char", [codes @ .., _], Some(charset)) => {
                self.text("char");
                self.list(codes, ",")?;
                self.out.sql.pop();
                self.text(format_args!(" using {charset})"));
                Ok(())
            }
            ("trim", [text, removed], _) => self.fill("trim(? from ?)", &[removed, text]),
            ("ltrim", [text, removed], _) => self.fill("trim(leading ? from ?)", &[removed, text]),
            ("rtrim", [text, removed], _) => self.fill("trim(trailing ? from ?)", &[removed, text]),
            ("json_value", [document, path, model, responses @ ..], _) => {
                self.fill("json_value(?, ?", &[document, path])?;
                if let ExprKind::Cast { to, .. } = &model.kind {
                    self.text(format_args!(" returning {}", cast_target(to, self.charset)));
                }
                for (response, event) in responses.chunks(2).zip(["empty", "error"]) {
                    match &response[0].kind {
                        ExprKind::Keyword(word) if word == "ERROR" => self.text(" error"),
                        ExprKind::Keyword(word) if word == "NULL" => continue,
                        _ => self.fill(" default ?", &[&response[1]])?,
                    }
                    self.text(format_args!(" on {event}"));
                }
                self.text(')');
                Ok(())
            }
            ("member_of", [value, array], _) => self.fill("(? member of (?))", &[value, array]),
            _ => {
                self.text(if name == "substring" { "substr" } else { name });
                self.list(args, ",")
            }
        }
    }

    fn literal(&mut self, literal: &Literal) {
        match literal {
            Literal::Null => self.text("NULL"),
            Literal::Bool(value) => self.text(value),
            Literal::Integer(value) => self.text(value),
            Literal::Unsigned(value) => self.text(value),
            Literal::Decimal(text) if text.starts_with('.') => self.text(format_args!("0{text}")),
            Literal::Decimal(text) => self.text(text),
            Literal::Float(value) => self.text(format_args!("{value:e}")),
            Literal::String(bytes) => self.string(&format!("_{}", self.charset), bytes),
            Literal::Introduced(text) => self.string(&format!("_{}", text.charset), &text.bytes),
            Literal::Hex(bytes) | Literal::Bit(bytes) => self.hex(bytes),
            Literal::Date(bytes) => self.string("DATE", bytes),
            Literal::Time(bytes) => self.string("TIME", bytes),
            Literal::Timestamp(bytes) => self.string("TIMESTAMP", bytes),
        }
    }

    fn string(&mut self, prefix: &str, bytes: &[u8]) {
        self.text(prefix);
        let Ok(text) = str::from_utf8(bytes) else {
            self.text(' ');
            return self.hex(bytes);
        };
        self.text('\'');
        for character in text.chars() {
            match character {
                '\'' | '\\' => self.text(format_args!("\\{character}")),
                '\0' => self.text("\\0"),
                '\n' => self.text("\\n"),
                '\r' => self.text("\\r"),
                _ => self.text(character),
            }
        }
        self.text('\'');
    }

    fn hex(&mut self, bytes: &[u8]) {
        self.text(if bytes.is_empty() { "X''" } else { "0x" });
        bytes.iter().for_each(|byte| self.text(format_args!("{byte:02x}")));
    }
}

fn cast_target(to: &CastType, connection_charset: &str) -> String {
    let sized = |name: &str, size: &Option<u64>| match size {
        Some(size) => format!("{name}({size})"),
        None => name.to_owned(),
    };
    match to {
        CastType::Signed => "signed".into(),
        CastType::Unsigned => "unsigned".into(),
        CastType::Decimal { precision, scale } => {
            format!("decimal({},{})", precision.unwrap_or(10), scale.unwrap_or(0))
        }
        CastType::Float(bits) => sized("float", bits),
        CastType::Double => "double".into(),
        CastType::Char { length, charset } => {
            let name = charset.name.as_deref().unwrap_or(connection_charset);
            let binary = if charset.binary { " binary" } else { "" };
            format!("{} charset {name}{binary}", sized("char", length))
        }
        CastType::Binary(length) => format!("{} charset binary", sized("char", length)),
        CastType::Date => "date".into(),
        CastType::Time(digits) => sized("time", digits),
        CastType::DateTime(digits) => sized("datetime", digits),
        CastType::Year => "year".into(),
        CastType::Json => "json".into(),
    }
}

fn binary_symbol(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Add => "+",
        BinaryOp::Subtract => "-",
        BinaryOp::Multiply => "*",
        BinaryOp::Divide => "/",
        BinaryOp::IntegerDivide => "DIV",
        BinaryOp::Modulo => "%",
        BinaryOp::BitAnd => "&",
        BinaryOp::BitOr => "|",
        BinaryOp::BitXor => "^",
        BinaryOp::ShiftLeft => "<<",
        BinaryOp::ShiftRight => ">>",
        BinaryOp::Xor => "xor",
    }
}

fn compare_symbol(op: CompareOp) -> &'static str {
    match op {
        CompareOp::Eq => "=",
        CompareOp::NotEq => "<>",
        CompareOp::Lt => "<",
        CompareOp::LtEq => "<=",
        CompareOp::Gt => ">",
        CompareOp::GtEq => ">=",
        CompareOp::NullSafeEq => "<=>",
    }
}
