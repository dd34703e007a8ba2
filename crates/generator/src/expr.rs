//! Typed expressions and conditions. `depth` bounds how far each may nest.

use crate::Generator;
use crate::schema::Table;
use crate::value::{Family, folded};

const COMPARISONS: [&str; 9] = ["=", "=", "=", "<>", "<", "<=", ">", ">=", "<=>"];
const PATTERNS: [&str; 10] = ["a%", "A%", "ab%", "á%", "%b%", "_", "a_", "a", "a\\%", "%"];

/// The columns in sight. There is at least one of each family.
pub type Scope = [(String, Family)];

impl Generator {
    pub(crate) fn column(&mut self, scope: &Scope, family: Family) -> String {
        let fitting: Vec<_> = scope.iter().filter(|(_, it)| *it == family).collect();
        self.pick(&fitting).0.clone()
    }

    /// Always has a column in it, which gives it its type and collation.
    pub(crate) fn scalar(&mut self, scope: &Scope, family: Family, depth: u8) -> String {
        if depth == 0 || !self.one_in(3) {
            return self.column(scope, family);
        }
        let depth = depth - 1;
        let first = self.scalar(scope, family, depth);
        let second = match family {
            // A quoted date would make the result a string.
            Family::Date => self.scalar(scope, family, depth),
            _ => self.operand(scope, family, depth),
        };
        match self.rng.u8(..12) {
            0 => with_fixed_scale(format!("COALESCE({first}, {second})"), family),
            1 => {
                let condition = self.condition(scope, depth);
                with_fixed_scale(format!("IF({condition}, {first}, {second})"), family)
            }
            2 => format!("CASE WHEN {} THEN {first} END", self.condition(scope, depth)),
            // Against its manual, MySQL makes a string of a date.
            3 if family != Family::Date => {
                format!("NULLIF({first}, {second})")
            }
            // Of equal strings, either may be chosen.
            4 if family != Family::Text => {
                format!("{}({first}, {second})", self.pick(&["LEAST", "GREATEST"]))
            }
            5 => {
                let (from, inner) = self.subquery_source(scope, depth);
                format!("(SELECT {} {from})", self.aggregate(&inner, family))
            }
            6 if family != Family::Text => {
                let (from, inner) = self.subquery_source(scope, depth);
                let (value, direction) = (self.column(&inner, family), self.sometimes(2, " DESC"));
                format!("(SELECT {value} {from} ORDER BY {value}{direction} LIMIT 1)")
            }
            _ => self.operation(scope, family, &first, &second, depth),
        }
    }

    fn operation(&mut self, scope: &Scope, family: Family, a: &str, b: &str, depth: u8) -> String {
        let sign = self.pick(&["+", "-"]);
        match (family, self.rng.u8(..8)) {
            (Family::Integer, 3) => format!("({a} {} {b})", self.pick(&["&", "|", "^"])),
            (Family::Integer, 4) => format!("SIGN({})", self.scalar(scope, Family::Decimal, depth)),
            (Family::Integer, 5) => {
                let part = self.pick(&["YEAR", "MONTH", "DAYOFWEEK", "TO_DAYS", "HOUR"]);
                format!("{part}({})", self.scalar(scope, Family::Date, depth))
            }
            (Family::Decimal, 3) => format!("({a} % 2.5)"),
            (Family::Decimal, 4) => format!("ROUND({a} / 4, 2)"),
            (Family::Decimal, 5) => format!("CAST({a} AS DECIMAL(40, 1))"),
            (Family::Double, 0) => format!("{}({a})", self.pick(&["ABS", "FLOOR"])),
            (Family::Text, 2) => format!("RTRIM({a})"),
            (Family::Text, 3) => format!("SUBSTRING({a}, 2)"),
            (Family::Date, 0) => format!("CAST({a} AS DATETIME)"),
            (Family::Date, 1) => format!("({a} - INTERVAL 1 {})", self.pick(&["DAY", "MONTH"])),
            (Family::Date, 2) => format!("LAST_DAY({a})"),
            (Family::Integer, 0) => format!("({})", self.condition(scope, depth)),
            (Family::Integer, 1) => format!("CHAR_LENGTH({})", self.column(scope, Family::Text)),
            (Family::Integer, 2) => format!("({a} DIV 2)"),
            (Family::Integer, _) => format!("(CAST({a} % 7 AS SIGNED) {sign} 1)"),
            (Family::Decimal, 0) => format!("({a} * 1.5)"),
            (Family::Decimal, 1) => format!("ROUND({a})"),
            (Family::Decimal, 2) => format!("({a} {sign} {})", self.column(scope, Family::Integer)),
            (Family::Decimal | Family::Double, _) => format!("({a} {sign} {b})"),
            (Family::Text, 0) => format!("UPPER({a})"),
            (Family::Text, 1) => format!("LEFT({a}, 1)"),
            (Family::Text, _) => format!("CONCAT({a}, {b})"),
            (Family::Date, _) => format!("CAST({a} AS DATE)"),
        }
    }

    fn operand(&mut self, scope: &Scope, family: Family, depth: u8) -> String {
        if self.one_in(3) { self.scalar(scope, family, depth) } else { self.literal(family) }
    }

    /// A family to compare with this one.
    pub(crate) fn comparable(&mut self, family: Family) -> Family {
        match family {
            _ if !self.one_in(4) => family,
            Family::Date => family,
            Family::Text if self.is_writing => family,
            Family::Text => Family::Double,
            Family::Double if !self.is_writing && self.one_in(3) => Family::Text,
            _ => self.pick(&[Family::Integer, Family::Decimal, Family::Double]),
        }
    }

    pub(crate) fn condition(&mut self, scope: &Scope, depth: u8) -> String {
        if depth == 0 {
            return self.predicate(scope, 0);
        }
        let inner = depth - 1;
        match self.rng.u8(..12) {
            0..4 => {
                let operator = self.pick(&["AND", "AND", "AND", "OR", "OR", "OR", "XOR"]);
                let left = self.condition(scope, inner);
                format!("({left} {operator} {})", self.condition(scope, inner))
            }
            4 => format!("(NOT ({}))", self.condition(scope, inner)),
            5 => {
                let test = self.pick(&["TRUE", "NOT TRUE", "FALSE", "NOT FALSE", "NULL"]);
                format!("({}) IS {test}", self.condition(scope, inner))
            }
            6 | 7 => self.subquery_predicate(scope, inner),
            _ => self.predicate(scope, inner),
        }
    }

    fn predicate(&mut self, scope: &Scope, depth: u8) -> String {
        let family = self.family();
        let (left, other) = (self.scalar(scope, family, depth), self.comparable(family));
        let (not, comparison) = (self.sometimes(3, "NOT "), self.pick(&COMPARISONS));
        let operand = |it: &mut Self| match it.one_in(20) {
            true => "NULL".to_owned(),
            false => it.operand(scope, other, depth),
        };
        match self.rng.u8(..12) {
            0 => format!("{left} IS {not}NULL"),
            // In a list with a column or of rows, MySQL finds -1 equal to 18446744073709551615.
            1 | 2 if family == Family::Integer => {
                format!("{left} {not}IN ({})", self.list(4, |it| it.literal(other)))
            }
            1 | 2 => {
                // A subquery alone is no list, and MySQL refuses a `LIMIT` in it.
                let list = self.list(4, operand);
                let more = if list.starts_with("(SELECT") { ", NULL" } else { "" };
                format!("{left} {not}IN ({list}{more})")
            }
            3 | 4 => format!("{left} {not}{}", between(operand(self), operand(self))),
            5 => {
                let text = self.scalar(scope, Family::Text, depth);
                format!("{text} {not}LIKE '{}'", self.pick(&PATTERNS))
            }
            // MySQL takes any column of a row to reject NULLs, and so loses rows of an outer join,
            // unless all are of one stored table. It also misses `('a', 1) IN ((0e0, 1), ..)`.
            6 if family == other && scope.iter().all(|(name, _)| !is_derived(name)) => {
                let (second, table) = (self.family(), columns_beside(self.pick(scope).0, scope));
                let row =
                    format!("({}, {})", self.column(&table, family), self.column(&table, second));
                let pair =
                    |it: &mut Self| format!("({}, {})", it.literal(other), it.literal(second));
                match self.rng.bool() && ![family, second].contains(&Family::Integer) {
                    true => format!("{row} {not}IN ({})", self.list(3, pair)),
                    false => format!("{row} {comparison} {}", pair(self)),
                }
            }
            8 if !self.is_writing && family != Family::Date => {
                let text = self.pick(&["'1'", "'1.5'", "'-1'", "'2x'", "''", "' 3'", "'1e1'"]);
                format!("{left} {comparison} {text}")
            }
            7 => format!("{} {comparison} {left}", operand(self)),
            _ => format!("{left} {comparison} {}", operand(self)),
        }
    }

    /// Bounds the leading parts of an index of `table`, in one or more ways.
    pub(crate) fn key_ranges(&mut self, table: &Table, scope: &Scope) -> String {
        let mut branches = Vec::new();
        let mut key = self.pick(&table.keys);
        for _ in 0..self.rng.u8(1..=3) {
            let mut terms = Vec::new();
            for &part in &key[..self.rng.usize(1..=key.len())] {
                let (name, family) = &scope[part];
                let other = self.comparable(*family);
                let value = |it: &mut Self| it.literal(other);
                for _ in 0..self.pick(&[1, 1, 1, 2]) {
                    let not = self.sometimes(5, "NOT ");
                    terms.push(match self.rng.u8(..8) {
                        0 => format!("{name} IS {not}NULL"),
                        1 | 2 => format!("{name} {not}IN ({})", self.list(4, value)),
                        3 => format!("{name} {not}{}", between(value(self), value(self))),
                        4 if *family == Family::Text => {
                            format!("{name} {not}LIKE '{}'", self.pick(&PATTERNS))
                        }
                        _ => format!("{name} {} {}", self.pick(&COMPARISONS), value(self)),
                    });
                }
            }
            branches.push(terms.join(" AND "));
            if self.one_in(3) {
                key = self.pick(&table.keys);
            }
        }
        branches.join(" OR ")
    }

    /// Compares a column of one side with a column of the other.
    pub(crate) fn link(&mut self, left: &Scope, right: &Scope) -> String {
        let family = self.family();
        let other = self.comparable(family);
        let comparison = if self.one_in(3) { self.pick(&COMPARISONS) } else { "=" };
        format!("{} {comparison} {}", self.column(left, family), self.column(right, other))
    }

    fn subquery_predicate(&mut self, scope: &Scope, depth: u8) -> String {
        let (from, inner) = self.subquery_source(scope, depth);
        let (family, not) = (self.family(), self.sometimes(2, "NOT "));
        let (left, other) = (self.scalar(scope, family, depth), self.comparable(family));
        let (right, comparison) =
            (self.scalar(&inner, other, depth), self.pick(&["=", "<>", "<", "<=", ">", ">="]));
        match self.rng.u8(..9) {
            0 | 1 => format!("{not}EXISTS (SELECT 1 {from})"),
            2 | 3 => format!("{left} {not}IN (SELECT {right} {from})"),
            4 => {
                let second = self.family();
                let (a, b) = (self.column(scope, second), self.column(&inner, second));
                format!("({left}, {a}) {not}IN (SELECT {right}, {b} {from})")
            }
            // These stay within a family. MySQL would take the greatest of strings for `< ANY`
            // of a number, and round a double to look it up among integers.
            5 => {
                let (any, right) = (self.pick(&["ANY", "ALL"]), self.scalar(&inner, family, depth));
                // It also looks for the greatest of unsigned integers as if they had a sign.
                let exact = if family == Family::Integer { " + 0.0" } else { "" };
                format!("{left} {comparison} {any} (SELECT {right}{exact} {from})")
            }
            6 => {
                let right = self.aggregate(&inner, family);
                let key = self.pick(&inner).0;
                format!("{left} {not}IN (SELECT {right} {from} GROUP BY {key})")
            }
            _ => format!("{left} {comparison} (SELECT {} {from})", self.aggregate(&inner, family)),
        }
    }

    /// The `FROM` and `WHERE` of a subquery, often correlated, and its own columns.
    pub(crate) fn subquery_source(
        &mut self,
        outer: &Scope,
        depth: u8,
    ) -> (String, Vec<(String, Family)>) {
        let source = self.joins(depth.min(1), 0);
        let filter = match self.rng.u8(..5) {
            0 => return (format!("FROM {}", source.sql), source.scope),
            1 => self.condition(&source.scope, depth),
            2 => self.condition(&[outer, &source.scope].concat(), depth),
            3 => self.link(outer, &source.scope),
            _ => {
                let link = self.link(outer, &source.scope);
                format!("{link} AND {}", self.condition(&source.scope, depth))
            }
        };
        (format!("FROM {} WHERE {filter}", source.sql), source.scope)
    }

    /// An aggregate whose result is of this family.
    pub(crate) fn aggregate(&mut self, scope: &Scope, family: Family) -> String {
        let distinct = self.sometimes(3, "DISTINCT ");
        self.aggregate_with(scope, family, distinct, "")
    }

    pub(crate) fn aggregate_with(
        &mut self,
        scope: &Scope,
        family: Family,
        distinct: &str,
        over: &str,
    ) -> String {
        let argument = self.column(scope, family);
        // Of a window's own sort key, MySQL's `MIN` takes the first value, even a NULL.
        let least =
            if over.is_empty() { argument.clone() } else { format!("COALESCE({argument})") };
        let extreme = format!("{}({least}){over}", self.pick(&["MIN", "MAX"]));
        match (family, self.rng.u8(..5)) {
            (Family::Integer, 2) => {
                format!("{}({argument}){over}", self.pick(&["BIT_AND", "BIT_OR", "BIT_XOR"]))
            }
            // Rounded, as MySQL compares with more digits than it shows, unless it stores them.
            (Family::Decimal, 2) => format!("ROUND(AVG({distinct}{argument}){over}, 1)"),
            (Family::Integer, 0) => format!("COUNT(*){over}"),
            (Family::Integer, 1) => {
                let counted = self.family();
                format!("COUNT({distinct}{}){over}", self.column(scope, counted))
            }
            (Family::Decimal, 0) => {
                format!("SUM({distinct}{}){over}", self.column(scope, Family::Integer))
            }
            (Family::Decimal | Family::Double, 1) => format!("SUM({distinct}{argument}){over}"),
            (Family::Text, 0) if over.is_empty() => {
                format!("GROUP_CONCAT({argument} ORDER BY HEX({argument}) SEPARATOR '')")
            }
            (Family::Text, _) => folded(&extreme),
            _ => extreme,
        }
    }
}

/// MySQL looks up only one of two bounds that are equal in the connection's collation, although
/// the column's may tell them apart.
fn between(low: String, high: String) -> String {
    let bare = |bound: &str| bound.to_lowercase().replace('á', "a").replace('é', "e");
    format!("BETWEEN {low} AND {}", if bare(&low) == bare(&high) { &low } else { &high })
}

/// The scale that MySQL shows for a choice among decimals depends on its plan.
fn with_fixed_scale(choice: String, family: Family) -> String {
    if family == Family::Decimal { format!("CAST({choice} AS DECIMAL(40, 4))") } else { choice }
}

/// Those of the same table as `column`.
fn columns_beside(column: String, scope: &Scope) -> Vec<(String, Family)> {
    let table = column.split('.').next();
    scope.iter().filter(|(other, _)| other.split('.').next() == table).cloned().collect()
}

fn is_derived(column: &str) -> bool {
    column.ends_with(|last: char| last.is_ascii_digit())
}
