//! Tables, their indexes and their rows.

use crate::Generator;
use crate::value::{Family, Type};

const TABLES: usize = 3;
const COLLATIONS: [&str; 7] = [
    "utf8mb4_0900_ai_ci",
    "utf8mb4_0900_as_cs",
    "utf8mb4_0900_bin",
    "utf8mb4_bin",
    "utf8mb4_general_ci",
    "utf8mb4_unicode_ci",
    "latin1_swedish_ci",
];

/// Has a column of each family, and an `id` that tells its rows apart.
#[derive(Clone)]
pub struct Table {
    pub name: String,
    pub columns: Vec<Column>,
    /// The parts of each index and then `id`, by their positions in the table. `id` is the first.
    pub keys: Vec<Vec<usize>>,
}

#[derive(Clone)]
pub struct Column {
    pub name: String,
    pub family: Family,
    position: usize,
    ty: Type,
    is_nullable: bool,
}

impl Generator {
    pub(crate) fn setup(&mut self) -> Vec<String> {
        // One for all tables, as most pairs of collations cannot be compared.
        let collation = self.pick(&COLLATIONS);
        let mut statements = Vec::new();
        for number in 0..TABLES {
            let families = Family::ALL.into_iter().chain([Family::Integer, self.family()]);
            let columns = families.zip('a'..).zip(1..).map(|((family, name), position)| Column {
                position,
                name: name.into(),
                family,
                ty: self.pick(family.types()),
                is_nullable: !self.one_in(3),
            });
            let mut table = Table {
                name: format!("t{number}"),
                columns: columns.collect(),
                keys: vec![vec![0]],
            };
            statements.push(self.create(&mut table, collation));
            statements.extend(self.insert(&table));
            self.tables.push(table);
        }
        statements
    }

    fn create(&mut self, table: &mut Table, collation: &str) -> String {
        let mut parts = vec!["id INT NOT NULL".to_owned()];
        parts.extend(table.columns.iter().map(
            |Column { name, ty: (ty, _), is_nullable, .. }| {
                format!("{name} {ty}{}", if *is_nullable { "" } else { " NOT NULL" })
            },
        ));
        let required: Vec<_> = table.columns.iter().filter(|it| !it.is_nullable).cloned().collect();
        match self.rng.u8(..4) {
            0 => {}
            1 if !required.is_empty() => {
                let (key, id) = (self.key(&required, &mut table.keys), self.sometimes(2, ", id"));
                parts.push(format!("PRIMARY KEY ({key}{id})"));
            }
            _ => parts.push(format!("PRIMARY KEY (id{})", self.sometimes(5, " DESC"))),
        }
        for _ in 0..self.rng.u8(..6) {
            let unique = self.sometimes(6, "UNIQUE ");
            parts.push(format!("{unique}KEY ({})", self.key(&table.columns, &mut table.keys)));
        }
        let create =
            format!("CREATE TABLE {} ({}) COLLATE {collation}", table.name, parts.join(", "));
        // Under these, MySQL's ranges over an index on a `CHAR` lose rows.
        match collation.contains("0900") || collation.ends_with("_bin") {
            true => create.replace(" CHAR(", " VARCHAR("),
            false => create,
        }
    }

    fn key(&mut self, columns: &[Column], keys: &mut Vec<Vec<usize>>) -> String {
        let mut columns = columns.to_vec();
        self.rng.shuffle(&mut columns);
        columns.truncate(self.rng.usize(1..=3));
        keys.push(columns.iter().map(|column| column.position).chain([0]).collect());
        let parts = columns.iter().map(|Column { name, family, ty: (ty, _), .. }| {
            let has_prefix = *ty == "TEXT" || (*family == Family::Text && self.one_in(3));
            let prefix = if has_prefix { self.pick(&["(1)", "(2)"]) } else { "" };
            format!("{name}{prefix}{}", self.sometimes(4, " DESC"))
        });
        parts.collect::<Vec<_>>().join(", ")
    }

    fn insert(&mut self, table: &Table) -> Option<String> {
        let count = self.pick(&[0, 1, 4, 6, 8, 8, 12, 12, 16, 24]);
        let rows = (1..=count).map(|id| {
            let values: Vec<_> = table.columns.iter().map(|it| self.stored_value(it)).collect();
            format!("({id}, {})", values.join(", "))
        });
        let rows = rows.collect::<Vec<_>>().join(", ");
        (count > 0).then(|| format!("INSERT IGNORE INTO {} VALUES {rows}", table.name))
    }

    pub(crate) fn stored_value(&mut self, column: &Column) -> &'static str {
        if column.is_nullable && self.one_in(5) {
            return "NULL";
        }
        self.value(column.family, column.ty)
    }

    pub(crate) fn table(&mut self) -> Table {
        self.tables[self.rng.usize(..TABLES)].clone()
    }
}
