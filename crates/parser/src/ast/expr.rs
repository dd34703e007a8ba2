//! Expressions.

use super::{CastType, ColumnName, OrderItem, Query, Span};

/// An expression and where it was written.
///
/// Parentheses leave no node, and the span leaves out those around the whole expression: in
/// `(1 + 2) * 3` the sum's span is `1 + 2` and the product's is all of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Literal(Literal),
    /// `?`, numbered from 0 in the order of the text.
    Parameter(usize),
    Column(Box<ColumnName>),
    /// `@name`.
    UserVariable(String),
    /// `@@[scope.]name`.
    SystemVariable(Box<SystemVariable>),
    /// `@name := value`.
    Assign {
        name: Box<str>,
        value: Box<Expr>,
    },
    /// `DEFAULT(column)`, or the bare `DEFAULT` that may be a whole value in `VALUES` or `SET`.
    Default(Option<Box<ColumnName>>),
    /// `VALUES(column)`, for `ON DUPLICATE KEY UPDATE`.
    InsertedValue(Box<ColumnName>),
    /// A word in upper case that is an argument of a lowered [`Function`].
    Keyword(String),
    /// Unary `+` leaves no node.
    Unary {
        op: UnaryOp,
        expr: Box<Expr>,
    },
    Binary {
        op: BinaryOp,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    Compare {
        op: CompareOp,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// Two or more operands.
    And(Vec<Expr>),
    /// Two or more operands.
    Or(Vec<Expr>),
    /// `expr IS [NOT] test`.
    Is {
        expr: Box<Expr>,
        test: IsTest,
        negated: bool,
    },
    Between {
        expr: Box<Expr>,
        low: Box<Expr>,
        high: Box<Expr>,
        negated: bool,
    },
    Like {
        expr: Box<Expr>,
        pattern: Box<Expr>,
        escape: Option<Box<Expr>>,
        negated: bool,
    },
    InList {
        expr: Box<Expr>,
        list: Box<[Expr]>,
        negated: bool,
    },
    InSubquery {
        expr: Box<Expr>,
        query: Box<Query>,
        negated: bool,
    },
    /// `left op ALL (query)`, or with `ANY` or `SOME` when `all` is false.
    Quantified {
        op: CompareOp,
        all: bool,
        left: Box<Expr>,
        query: Box<Query>,
    },
    Exists(Box<Query>),
    Subquery(Box<Query>),
    /// `(a, b, ...)` or `ROW(a, b, ...)`: two or more values.
    Row(Vec<Expr>),
    Case(Box<Case>),
    /// `CAST(expr AS to)` and `CONVERT(expr, to)`. `BINARY expr` casts to `CastType::Binary(None)`.
    Cast {
        expr: Box<Expr>,
        to: Box<CastType>,
    },
    /// `CONVERT(expr USING charset)`.
    ConvertUsing {
        expr: Box<Expr>,
        charset: Box<str>,
    },
    Collate {
        expr: Box<Expr>,
        collation: Box<str>,
    },
    /// A call of a scalar function, which includes `GROUPING` and `ANY_VALUE`.
    Function(Box<Function>),
    /// An aggregate without `OVER`.
    Aggregate(Box<Aggregate>),
    /// An aggregate or a window function with `OVER`.
    Window(Box<WindowCall>),
}

/// A constant. Numbers have no sign: `-1` is a negation of `1`.
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Null,
    Bool(bool),
    Integer(i64),
    /// An integer above `i64::MAX`.
    Unsigned(u64),
    /// The text of a number with a point (`1.50`, `.5`, `1.`), or of an integer above `u64::MAX`.
    Decimal(Box<str>),
    /// A number with an exponent; always finite.
    Float(f64),
    /// Unescaped bytes in the client's character set. Adjacent strings are joined, under one span.
    String(Vec<u8>),
    /// `0x41` or `X'41'`.
    Hex(Box<[u8]>),
    /// `0b1000001` or `B'1000001'`, big-endian.
    Bit(Box<[u8]>),
    /// `_charset` before a string, hex or bit literal; `N'..'` has the charset `utf8mb3`.
    Introduced(Box<Introduced>),
    /// `DATE '..'`, or `{d '..'}`.
    Date(Box<[u8]>),
    /// `TIME '..'`, or `{t '..'}`.
    Time(Box<[u8]>),
    /// `TIMESTAMP '..'`, or `{ts '..'}`.
    Timestamp(Box<[u8]>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Introduced {
    /// Without the underscore.
    pub charset: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SystemVariable {
    pub scope: Option<Scope>,
    pub name: String,
}

/// Where a system variable or a setting applies. `LOCAL` is `Session`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Session,
    Global,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Negate,
    /// `NOT` or `!`.
    Not,
    BitNot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// `DIV`.
    IntegerDivide,
    /// `%` or `MOD`, and also `MOD(a, b)`.
    Modulo,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    /// The logical `XOR`.
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CompareOp {
    Eq,
    NotEq,
    Lt,
    LtEq,
    Gt,
    GtEq,
    /// `<=>`.
    NullSafeEq,
}

/// `IS UNKNOWN` is `Null`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IsTest {
    Null,
    True,
    False,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub operand: Option<Expr>,
    /// `WHEN .0 THEN .1`.
    pub branches: Vec<(Expr, Expr)>,
    pub otherwise: Option<Expr>,
}

/// A scalar function call. Special syntax is lowered to plain calls, where `UNIT` and the like
/// stand for [`ExprKind::Keyword`]:
///
/// | Written | Call |
/// |---|---|
/// | `TRIM([BOTH] [r FROM] s)` | `trim(s[, r])` |
/// | `TRIM(LEADING [r] FROM s)`, `TRIM(TRAILING [r] FROM s)` | `ltrim(s[, r])`, `rtrim(s[, r])` |
/// | `SUBSTRING`, `SUBSTR` or `MID(s FROM a [FOR b])`, also with commas | `substring(s, a[, b])` |
/// | `POSITION(a IN b)` | `locate(a, b)` |
/// | `CURRENT_TIMESTAMP`, `LOCALTIME`, `LOCALTIMESTAMP`, each also with `([n])` | `now([n])` |
/// | `CURRENT_DATE`, `CURRENT_TIME`, likewise | `curdate()`, `curtime([n])` |
/// | `UTC_DATE`, `UTC_TIME`, `UTC_TIMESTAMP`, `CURRENT_USER` | a call of that name |
/// | `c -> p`, `c ->> p` | `json_extract(c, p)`, `json_unquote(json_extract(c, p))` |
/// | `d + INTERVAL n UNIT`, `INTERVAL n UNIT + d`, `DATE_ADD`, `ADDDATE` | `date_add(d, n, UNIT)` |
/// | `d - INTERVAL n UNIT`, `DATE_SUB`, `SUBDATE` | `date_sub(d, n, UNIT)` |
/// | `ADDDATE(d, n)`, `SUBDATE(d, n)` | as above, with the unit `DAY` |
/// | `EXTRACT(UNIT FROM d)` | `extract(UNIT, d)` |
/// | `TIMESTAMPADD`, `TIMESTAMPDIFF` | `timestampadd(UNIT, n, d)`, `timestampdiff(UNIT, a, b)` |
/// | `GET_FORMAT(KIND, f)` | `get_format(KIND, f)`: `DATE`, `TIME` or `DATETIME` |
/// | `CHAR(a, b USING cs)` | `char(a, b, CS)` |
/// | `a [NOT] REGEXP b`, `RLIKE` | `[NOT] regexp_like(a, b)` |
/// | `a SOUNDS LIKE b` | `soundex(a) = soundex(b)` |
/// | `JSON_VALUE(d, p RETURNING t ...)` | `json_value(d, p, CAST(NULL AS t), ON_EMPTY, e, ON_ERROR, f)` |
/// | `a MEMBER OF (b)` | `member_of(a, b)` |
/// | `a \|\| b` under `PIPES_AS_CONCAT` | `concat(a, b)` |
///
/// Units lose their `SQL_TSI_` prefix. A node made by lowering has the span of the whole construct.
#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    /// In lower case.
    pub name: String,
    pub args: Vec<Expr>,
}

/// A call of `avg`, `bit_and`, `bit_or`, `bit_xor`, `count`, `group_concat`, `json_arrayagg`,
/// `json_objectagg`, `max`, `min`, `stddev_pop` (also `STD` and `STDDEV`), `stddev_samp`, `sum`,
/// `var_pop` (also `VARIANCE`) or `var_samp`. The grammar fixes the number of arguments.
#[derive(Clone, Debug, PartialEq)]
pub struct Aggregate {
    /// In lower case.
    pub name: String,
    /// Empty for `COUNT(*)`.
    pub args: Vec<Expr>,
    pub distinct: bool,
    /// Of `GROUP_CONCAT`.
    pub order_by: Vec<OrderItem>,
    /// Of `GROUP_CONCAT`.
    pub separator: Option<Vec<u8>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct WindowCall {
    /// An aggregate, or `row_number`, `rank`, `dense_rank`, `percent_rank`, `cume_dist`, `ntile`,
    /// `lead`, `lag`, `first_value`, `last_value` or `nth_value`.
    pub function: Aggregate,
    pub over: Over,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Over {
    /// `OVER name`.
    Named(String),
    /// `OVER (...)`.
    Spec(WindowSpec),
}

#[derive(Clone, Debug, PartialEq)]
pub struct WindowSpec {
    /// The named window that this one extends.
    pub base: Option<String>,
    pub partition_by: Vec<Expr>,
    pub order_by: Vec<OrderItem>,
    pub frame: Option<Frame>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub units: FrameUnits,
    pub start: FrameBound,
    /// `CurrentRow` when only the start was written.
    pub end: FrameBound,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameUnits {
    Rows,
    Range,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FrameBound {
    UnboundedPreceding,
    Preceding(FrameOffset),
    CurrentRow,
    Following(FrameOffset),
    UnboundedFollowing,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FrameOffset {
    pub amount: Expr,
    /// The unit of `INTERVAL amount unit`, in upper case.
    pub unit: Option<String>,
}

/// What to do `ON EMPTY` or `ON ERROR`.
#[derive(Clone, Debug, PartialEq)]
pub enum JsonResponse {
    Null,
    Error,
    Default(Expr),
}
