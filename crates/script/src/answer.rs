//! What a server says to a statement, and the lines that record it.

pub enum Answer {
    /// Each column's name and the protocol's number for its type, and the values as text.
    Rows {
        columns: Vec<(String, u8)>,
        rows: Vec<Vec<Option<Vec<u8>>>>,
    },
    Done {
        affected_rows: u64,
        insert_id: u64,
    },
    Error {
        code: u16,
        message: String,
    },
}

impl Answer {
    /// The rows are sorted, unless `sql` orders them.
    pub fn lines(&self, sql: &str) -> Vec<String> {
        match self {
            Self::Error { code, .. } => vec![format!("error {code}")],
            Self::Done { affected_rows: 0, insert_id: 0 } => Vec::new(),
            Self::Done { affected_rows, insert_id: 0 } => vec![format!("affected {affected_rows}")],
            Self::Done { affected_rows, insert_id } => {
                vec![format!("affected {affected_rows}, insert id {insert_id}")]
            }
            Self::Rows { columns, rows } => {
                let heading = |(name, ty): &(String, u8)| {
                    format!("{}: {}", escape(name.as_bytes()), type_name(*ty))
                };
                let mut lines = vec![columns.iter().map(heading).collect::<Vec<_>>().join(", ")];
                lines.extend(rows.iter().map(|row| {
                    let cells: Vec<_> = row.iter().map(|value| cell(value.as_deref())).collect();
                    format!("| {} |", cells.join(" | "))
                }));
                if !is_ordered(sql) {
                    lines[1..].sort();
                }
                lines
            }
        }
    }
}

fn cell(value: Option<&[u8]>) -> String {
    match value {
        None => "NULL".to_owned(),
        Some(b"NULL") => r"\x4eULL".to_owned(),
        Some(bytes) => escape(bytes),
    }
}

fn escape(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '|' | '\\' => text.extend(['\\', c]),
                '\u{2028}' | '\u{2029}' => text.extend(c.escape_default()),
                _ if c.is_control() => text.extend(c.escape_default()),
                _ => text.push(c),
            }
        }
        text.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    text
}

fn type_name(number: u8) -> String {
    let name = match number {
        1 => "tinyint",
        2 => "smallint",
        3 => "int",
        4 => "float",
        5 => "double",
        6 => "null",
        7 => "timestamp",
        8 => "bigint",
        9 => "mediumint",
        10 => "date",
        11 => "time",
        12 => "datetime",
        13 => "year",
        16 => "bit",
        245 => "json",
        246 => "decimal",
        249 => "tinyblob",
        250 => "mediumblob",
        251 => "longblob",
        252 => "blob",
        253 => "varchar",
        254 => "char",
        _ => return format!("type {number}"),
    };
    name.to_owned()
}

/// Whether the order of the rows is part of the answer.
fn is_ordered(sql: &str) -> bool {
    let (mut top_level, mut depth, mut quote) = (String::new(), 0, None);
    let mut chars = sql.chars();
    while let Some(c) = chars.next() {
        match (quote, c) {
            (Some(_), '\\') => drop(chars.next()),
            (Some(open), _) => quote = quote.filter(|_| c != open),
            (None, '\'' | '"' | '`') => quote = Some(c),
            (None, '(') => depth += 1,
            (None, ')') => depth -= 1,
            _ => {}
        }
        let is_shown = depth == 0 && quote.is_none() && (c.is_alphanumeric() || c == '_');
        top_level.push(if is_shown { c.to_ascii_lowercase() } else { ' ' });
    }
    let words: Vec<_> = top_level.split_whitespace().collect();
    matches!(words[..], ["show" | "explain" | "describe" | "desc", ..])
        || words.windows(2).any(|pair| pair == ["order", "by"])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_outermost_order_counts() {
        assert!(is_ordered("SELECT ')', '\\'' FROM t ORDER\n BY(a)"));
        assert!(is_ordered("SHOW WARNINGS"));
        assert!(!is_ordered("SELECT 'order by' FROM (SELECT a FROM t ORDER BY a) d"));
    }

    #[test]
    fn different_values_look_different() {
        let values: [Option<&[u8]>; 4] = [None, Some(b"NULL"), Some(b"a|\\\n"), Some(b"\xff\0")];
        assert_eq!(values.map(cell), ["NULL", r"\x4eULL", r"a\|\\\n", r"\xff\u{0}"]);
    }
}
