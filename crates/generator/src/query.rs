//! Joins, and the shapes of a whole query.

use crate::Generator;
use crate::expr::Scope;
use crate::schema::Table;
use crate::value::{Family, folded};

/// What follows `FROM`.
pub struct Source {
    pub sql: String,
    pub scope: Vec<(String, Family)>,
    /// Columns that tell the rows apart. A derived table has none.
    ids: Option<Vec<String>>,
}

impl Generator {
    pub(crate) fn query(&mut self) -> String {
        let families: Vec<_> = (0..self.rng.u8(1..=3)).map(|_| self.family()).collect();
        match self.rng.u8(..16) {
            0..3 => self.ordered_by_columns(&families),
            3..6 => self.limited(&families, 2),
            6 => self.except(&families),
            _ => self.select(&families, 2),
        }
    }

    /// A query with columns `c0`, `c1` and so on, of these families.
    fn select(&mut self, families: &[Family], depth: u8) -> String {
        match self.rng.u8(..12) {
            0..3 => self.grouped(families, depth),
            3 => {
                let rows = self.plain("DISTINCT ", families, depth);
                self.with_folded_text(rows, families)
            }
            4 => self.set_operation(families, depth),
            5 | 6 => self.windowed(families, depth),
            _ => self.plain("", families, depth),
        }
    }

    fn plain(&mut self, distinct: &str, families: &[Family], depth: u8) -> String {
        let source = self.filtered(depth);
        let items = named(families.iter().map(|&family| match family {
            // An outer join must still make it NULL.
            Family::Integer if self.one_in(12) => "2".to_owned(),
            _ => self.scalar(&source.scope, family, depth),
        }));
        format!("SELECT {distinct}{items} FROM {}", source.sql)
    }

    fn grouped(&mut self, families: &[Family], depth: u8) -> String {
        let Source { sql, scope, .. } = self.filtered(depth);
        let mut keys = Vec::new();
        let items = named(families.iter().map(|&family| {
            if !self.one_in(3) {
                return self.aggregate(&scope, family);
            }
            let key = self.column(&scope, family);
            keys.push(key.clone());
            if family == Family::Text { folded(&key) } else { key }
        }));
        if self.one_in(3) {
            let family = self.family();
            keys.push(self.column(&scope, family));
        }
        let mut query = format!("SELECT {items} FROM {sql}");
        if !keys.is_empty() {
            query += &format!(" GROUP BY {}", keys.join(", "));
        }
        if self.one_in(4) {
            let family = self.family();
            let (left, comparison) =
                (self.aggregate(&scope, family), self.pick(&["<", ">=", "<>"]));
            query += &format!(" HAVING {left} {comparison} {}", self.literal(family));
        }
        query
    }

    fn set_operation(&mut self, families: &[Family], depth: u8) -> String {
        let depth = depth.saturating_sub(1);
        let mut rows = self.set_operand(families, depth);
        for _ in 0..self.rng.u8(1..=2) {
            let operator = self.pick(&["UNION", "UNION", "INTERSECT"]);
            let all = self.sometimes(3, " ALL");
            rows += &format!(" {operator}{all} {}", self.set_operand(families, depth));
        }
        self.with_folded_text(rows, families)
    }

    /// Never a derived table, of which MySQL would lose the last rows.
    fn except(&mut self, families: &[Family]) -> String {
        let (left, right) = (self.set_operand(families, 1), self.set_operand(families, 1));
        let (left, all) = (self.with_folded_text(left, families), self.sometimes(2, " ALL"));
        format!("{left} EXCEPT{all} {right}")
    }

    /// Has no `CHAR` column: there MySQL tells `'a'` from `'á'` even if the collation does not.
    /// And each column may be NULL, or MySQL's `INTERSECT` finds a NULL equal to some value.
    fn set_operand(&mut self, families: &[Family], depth: u8) -> String {
        let source = self.filtered(depth);
        let items = named(families.iter().map(|&family| {
            let item = self.scalar(&source.scope, family, depth);
            let item = if family == Family::Text { format!("CONCAT({item})") } else { item };
            format!("CASE WHEN TRUE THEN {item} END")
        }));
        format!("SELECT {items} FROM {}", source.sql)
    }

    fn with_folded_text(&mut self, rows: String, families: &[Family]) -> String {
        if !families.contains(&Family::Text) {
            return rows;
        }
        let alias = self.alias();
        let items = named(families.iter().enumerate().map(|(index, family)| match family {
            Family::Text => folded(&format!("{alias}.c{index}")),
            _ => format!("{alias}.c{index}"),
        }));
        format!("SELECT {items} FROM ({rows}) {alias}")
    }

    fn windowed(&mut self, families: &[Family], depth: u8) -> String {
        let source = self.filtered(depth);
        let items = named(families.iter().map(|&family| match self.one_in(3) {
            true => self.column(&source.scope, family),
            false => self.window_function(&source, family),
        }));
        format!("SELECT {items} FROM {}", source.sql)
    }

    fn window_function(&mut self, source: &Source, family: Family) -> String {
        let (scope, mut window) = (&source.scope, String::new());
        if self.rng.bool() {
            let key = self.family();
            window = format!("PARTITION BY {} ", self.column(scope, key));
        }
        // The frame takes in the current row, as MySQL's does anyway when it knows of only one.
        if self.one_in(6) {
            let (key, direction) =
                (self.column(scope, Family::Decimal), self.sometimes(2, " DESC"));
            let frame =
                self.pick(&["1 PRECEDING AND 1.5 FOLLOWING", "8 PRECEDING AND CURRENT ROW"]);
            let over = format!(" OVER ({window}ORDER BY {key}{direction} RANGE BETWEEN {frame})");
            return self.aggregate_with(scope, family, "", &over);
        }
        window += &format!("ORDER BY {}", self.sort_keys(scope));
        let is_rank = family == Family::Integer && self.one_in(3);
        let Some(ids) = source.ids.as_ref().filter(|_| self.rng.bool()) else {
            if is_rank {
                return format!("{}() OVER ({window})", self.pick(&["RANK", "DENSE_RANK"]));
            }
            let frame = self.sometimes(3, " RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING");
            return self.aggregate_with(scope, family, "", &format!(" OVER ({window}{frame})"));
        };
        window += &format!(", {}", ids.join(", "));
        if is_rank {
            return format!("{} OVER ({window})", self.pick(&["ROW_NUMBER()", "NTILE(3)"]));
        }
        let start = self.pick(&["UNBOUNDED PRECEDING", "2 PRECEDING", "CURRENT ROW"]);
        let end = self.pick(&["CURRENT ROW", "1 FOLLOWING", "UNBOUNDED FOLLOWING"]);
        let over = format!(" OVER ({window} ROWS BETWEEN {start} AND {end})");
        if self.rng.bool() {
            return self.aggregate_with(scope, family, "", &over);
        }
        let function = self.pick(&["LAG", "LEAD", "FIRST_VALUE", "LAST_VALUE"]);
        format!("{function}({}){over}", self.column(scope, family))
    }

    fn sort_keys(&mut self, scope: &Scope) -> String {
        self.list(2, |it| format!("{}{}", it.pick(scope).0, it.sometimes(3, " DESC")))
    }

    /// In an order that an index may supply.
    fn ordered_by_columns(&mut self, families: &[Family]) -> String {
        let table = self.table();
        let Source { sql, scope, ids } = self.base_table(&table);
        let items = named(families.iter().map(|&family| self.column(&scope, family)));
        let filter = self.table_filter(&table, &scope);
        let keys = match self.rng.bool() {
            true => self.sort_keys(&scope),
            false => {
                let parts = self.pick(&table.keys).into_iter();
                let parts =
                    parts.map(|at| format!("{}{}", scope[at].0, self.sometimes(4, " DESC")));
                parts.collect::<Vec<_>>().join(", ")
            }
        };
        let (id, direction) = (ids.unwrap_or_default().concat(), self.sometimes(3, " DESC"));
        format!(
            "SELECT {items} FROM {sql}{filter} ORDER BY {keys}, {id}{direction}{}",
            self.limit()
        )
    }

    /// Ordered by all that it shows.
    fn limited(&mut self, families: &[Family], depth: u8) -> String {
        let (rows, alias) = (self.select(families, depth), self.alias());
        let keys = families.iter().enumerate().map(|(index, family)| {
            let key = format!("c{index}{}", self.sometimes(3, " DESC"));
            if *family == Family::Text { format!("{key}, HEX(c{index})") } else { key }
        });
        let keys = keys.collect::<Vec<_>>().join(", ");
        match families.contains(&Family::Text) {
            true => format!("SELECT * FROM ({rows}) {alias} ORDER BY {keys}{}", self.limit()),
            false => format!("{rows} ORDER BY {keys}{}", self.limit()),
        }
    }

    fn limit(&mut self) -> &'static str {
        self.pick(&["", " LIMIT 1", " LIMIT 3", " LIMIT 5", " LIMIT 4 OFFSET 2"])
    }

    fn filtered(&mut self, depth: u8) -> Source {
        if self.one_in(8) {
            let table = self.table();
            let mut source = self.base_table(&table);
            source.sql += &self.table_filter(&table, &source.scope);
            return source;
        }
        let mut source = self.joins(depth, depth);
        source.sql += &self.filter(&source.scope, depth);
        source
    }

    pub(crate) fn table_filter(&mut self, table: &Table, scope: &Scope) -> String {
        match self.one_in(3) {
            true => self.filter(scope, 2),
            false => format!(" WHERE {}", self.key_ranges(table, scope)),
        }
    }

    fn filter(&mut self, scope: &Scope, depth: u8) -> String {
        match self.one_in(5) {
            true => String::new(),
            false => format!(" WHERE {}", self.condition(scope, depth)),
        }
    }

    /// Has at most `most` joins.
    pub(crate) fn joins(&mut self, most: u8, depth: u8) -> Source {
        if most == 0 || self.rng.bool() {
            return self.relation(depth);
        }
        let mut left = self.joins(most - 1, depth);
        if depth > 0 && self.one_in(10) {
            return self.lateral(left);
        }
        let mut right = self.relation(depth);
        if self.one_in(4) {
            (left, right) = (right, left);
        }
        let scope = [&left.scope[..], &right.scope].concat();
        let link = self.link(&left.scope, &right.scope);
        let on = match self.rng.u8(..6) {
            0 => self.condition(&scope, 1),
            1 => format!("{link} OR {}", self.condition(&scope, 0)),
            2 => format!("{link} AND {}", self.condition(&scope, 1)),
            _ => link,
        };
        // MySQL makes a semijoin of a subquery in an outer join's condition, and multiplies rows.
        let on = if on.contains("SELECT") { format!("IF({on}, TRUE, FALSE)") } else { on };
        let sql = match self.pick(&["INNER", "INNER", "LEFT", "LEFT", "LEFT", "RIGHT", "CROSS"]) {
            "CROSS" => format!("({}, {})", left.sql, right.sql),
            kind => format!("({} {kind} JOIN {} ON {on})", left.sql, right.sql),
        };
        Source { sql, scope, ids: left.ids.zip(right.ids).map(|(a, b)| [a, b].concat()) }
    }

    fn relation(&mut self, depth: u8) -> Source {
        if depth == 0 || !self.one_in(6) {
            let table = self.table();
            return self.base_table(&table);
        }
        let rows = match self.one_in(5) {
            true => self.limited(&Family::ALL, depth - 1),
            false => self.select(&Family::ALL, depth - 1),
        };
        self.derived(&rows)
    }

    fn lateral(&mut self, left: Source) -> Source {
        let (from, inner) = self.subquery_source(&left.scope, 0);
        let is_grouped = self.rng.bool();
        let items = named(Family::ALL.into_iter().map(|family| match is_grouped {
            true => self.aggregate(&inner, family),
            false => self.scalar(&inner, family, 1),
        }));
        let right = self.derived(&format!("SELECT {items} {from}"));
        let kind = self.pick(&["INNER", "LEFT"]);
        let sql = format!("({} {kind} JOIN LATERAL {} ON TRUE)", left.sql, right.sql);
        Source { sql, scope: [left.scope, right.scope].concat(), ids: None }
    }

    /// `rows` has a column of each family.
    fn derived(&mut self, rows: &str) -> Source {
        // If MySQL merges the table, an outer join may fail to make its constants NULL.
        let may_have_constants = rows.contains(" 2 AS") || rows.contains("(SELECT");
        let is_limited = rows.rsplit(')').next().is_some_and(|end| end.contains("LIMIT"));
        let limit = if may_have_constants && !is_limited { " LIMIT 1000000" } else { "" };
        let alias = self.alias();
        let scope = (0..).zip(Family::ALL).map(|(index, it)| (format!("{alias}.c{index}"), it));
        Source { sql: format!("({rows}{limit}) {alias}"), scope: scope.collect(), ids: None }
    }

    pub(crate) fn base_table(&mut self, table: &Table) -> Source {
        let alias = self.alias();
        let id = format!("{alias}.id");
        let columns = table.columns.iter().map(|it| (format!("{alias}.{}", it.name), it.family));
        let scope = [(id.clone(), Family::Integer)].into_iter().chain(columns).collect();
        Source { sql: format!("{} {alias}", table.name), scope, ids: Some(vec![id]) }
    }
}

fn named(items: impl Iterator<Item = String>) -> String {
    let items = items.enumerate().map(|(index, item)| format!("{item} AS c{index}"));
    items.collect::<Vec<_>>().join(", ")
}
