//! What the lexer finds.

use crate::ast::Span;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A keyword or an identifier.
    Word,
    /// A word that touches a dot, which makes it an identifier even if it is reserved.
    DottedWord,
    QuotedName,
    /// `@name`, `@'name'` or a bare `@`; also the host part of an account.
    AtName,
    AtAt,
    Integer,
    Decimal,
    Float,
    /// A quoted string whose value is the bytes between the quotes.
    PlainString,
    /// A quoted string with backslashes or doubled quotes to undo.
    EscapedString,
    NationalString,
    Hex,
    Bits,
    Question,
    Open,
    Close,
    OpenBrace,
    CloseBrace,
    Comma,
    Dot,
    Semicolon,
    Plus,
    Minus,
    Star,
    Slash,
    Percent,
    Caret,
    Tilde,
    Bang,
    Ampersand,
    AmpersandAmpersand,
    Pipe,
    PipePipe,
    ShiftLeft,
    ShiftRight,
    Eq,
    NotEq,
    Lt,
    LtEq,
    Gt,
    GtEq,
    NullSafeEq,
    ColonEq,
    Arrow,
    LongArrow,
    End,
    /// No token starts here, or a quote or a comment is never closed. No rule accepts it.
    Invalid,
}
