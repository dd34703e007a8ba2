//! A write, and the reads that show what it did to the rows and to the indexes.

use crate::Generator;

impl Generator {
    pub(crate) fn write(&mut self) -> Vec<String> {
        let table = self.table();
        let target = self.base_table(&table);
        let (mut filter, id) = (self.table_filter(&table, &target.scope), &target.scope[0].0);
        // MySQL refuses most subqueries on the table that is written.
        while filter.contains(&format!("{} ", table.name)) {
            filter = self.table_filter(&table, &target.scope);
        }
        if self.one_in(4) {
            filter += &format!(" ORDER BY {id}{} LIMIT 2", self.sometimes(2, " DESC"));
        }
        let column = self.pick(&table.columns);
        let (name, value) = (&column.name, self.stored_value(&column));
        let write = match self.rng.u8(..6) {
            0 | 1 => format!("DELETE FROM {}{filter}", target.sql),
            2 => format!("UPDATE {} SET id = id + 100{filter}", target.sql),
            3 if !filter.contains("LIMIT") => {
                let other = self.table();
                let other = self.base_table(&other);
                let on = self.link(&target.scope, &other.scope);
                let kind = self.pick(&["INNER", "LEFT"]);
                let join = format!("{} {kind} JOIN {} ON {on}", target.sql, other.sql);
                format!("UPDATE {join} SET r1.{name} = {value}{filter}")
            }
            _ => format!("UPDATE {} SET {name} = {value}{filter}", target.sql),
        };
        vec![
            "BEGIN".to_owned(),
            write,
            format!("SELECT * FROM {}", table.name),
            format!("SELECT id FROM {} WHERE {name} <=> {value}", table.name),
            "ROLLBACK".to_owned(),
        ]
    }
}
