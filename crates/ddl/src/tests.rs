//! What SQL scripts cannot show: restarts, crashes, locks, races, and indexes built in many chunks.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use rutile_binder::{Session, Settings};
use rutile_catalog::{Catalog, Table, TableName};
use rutile_kv::{Kv, LockMode, Options, Read, SpaceId, Store, Transaction};
use rutile_parser::{Dialect, ast, parse};
use rutile_plan::{Expr, ExprKind, Logical, Statement};
use rutile_table::{Cursor, KeyPrefix, Writer, lock_definition};
use rutile_types::{Charset, Collation, Context, Error, Result, Rows, TypedValue, Value, code};

use crate::apply::build_index::build_in_chunks;
use crate::change::Change;
use crate::planner::Planner;
use crate::records::{self, commit};
use crate::{Host, Schema, TemporaryTables};

/// A session with no executor.
struct Client {
    kv: Kv,
    catalog: Catalog,
    context: Context,
}

impl Session for Client {
    fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    fn database(&self) -> Option<&str> {
        Some("d")
    }

    fn context(&self) -> &Context {
        &self.context
    }

    fn settings(&self) -> Settings {
        Settings::default()
    }

    fn client_charset(&self) -> Charset {
        Charset::Utf8mb4
    }

    fn system_variable(&self, name: &str, _: Option<bool>) -> Result<TypedValue> {
        Err(Error::unsupported(name))
    }

    fn session_function(&self, _: &str) -> Option<TypedValue> {
        None
    }

    fn system_table(&self, _: &TableName) -> Result<Option<Rows>> {
        Ok(None)
    }
}

impl Host for Client {
    fn session(&self) -> &dyn Session {
        self
    }

    fn context(&mut self) -> &mut Context {
        &mut self.context
    }

    fn begin(&self) -> Transaction {
        self.kv.begin()
    }

    fn foreign_key_checks(&self) -> bool {
        true
    }

    fn server_collation(&self) -> Collation {
        Collation::DEFAULT
    }

    fn evaluate(&mut self, expr: &Expr) -> Result<Value> {
        match &expr.kind {
            ExprKind::Literal(value) => Ok(value.clone()),
            _ => Err(Error::unsupported("evaluation")),
        }
    }

    fn write(
        &mut self,
        _: Statement<Logical>,
        _: &Catalog,
        _: &mut Transaction,
        _: bool,
    ) -> Result<u64> {
        Err(Error::unsupported("plans"))
    }
}

struct Node {
    schema: Schema,
    kv: Kv,
    _store: Store,
}

impl Node {
    fn with(statements: &[&str]) -> Self {
        let store = Store::in_memory(Options::default()).unwrap();
        let kv = store.handle();
        let node = Self { schema: Schema::load(kv.clone()).unwrap(), kv, _store: store };
        for sql in ["CREATE DATABASE d"].iter().chain(statements) {
            node.run(sql).unwrap();
        }
        node
    }

    fn client(&self) -> Client {
        Client { kv: self.kv.clone(), catalog: Catalog::default(), context: Context::default() }
    }

    fn run(&self, sql: &str) -> Result<u64> {
        self.schema.execute(&statement(sql), sql.as_bytes(), &mut self.client())
    }

    fn plan(&self, sql: &str) -> Change {
        let (catalog, ids) = records::load(&self.kv).unwrap();
        let mut client = self.client();
        Planner::new(Arc::new(catalog), sql.as_bytes(), &ids, &mut client)
            .plan(&statement(sql))
            .unwrap()
    }

    fn restart(&mut self) {
        self.schema = Schema::load(self.kv.clone()).unwrap();
    }

    fn table(&self, name: &str) -> Arc<Table> {
        self.schema.catalog().table(&TableName::new("d", name)).unwrap().clone()
    }

    fn insert(&self, table: &str, rows: impl IntoIterator<Item = Vec<Value>>) {
        let (table, mut transaction) = (self.table(table), self.kv.begin());
        for row in rows {
            Writer::default().insert(&mut transaction, &table, &row).unwrap();
        }
        commit(transaction).unwrap();
    }

    /// The first column of each row, in the order of an index.
    fn read(transaction: &mut Transaction, table: &Table, index: usize) -> Result<Vec<Value>> {
        let everything = vec![KeyPrefix::new(table, index).all()];
        let mut cursor = Cursor::new(table, index, everything, &[0], Read::Snapshot);
        let batch = cursor.next_batch(transaction, usize::MAX)?;
        Ok((0..batch.rows).map(|row| batch.columns[0].get(row).to_value()).collect())
    }

    fn filled_spaces(&self) -> Vec<SpaceId> {
        let spaces = self.kv.spaces().unwrap().into_iter();
        spaces.filter(|&space| space.0 >= 16 && self.kv.approximate_len(space) > 0).collect()
    }
}

fn statement(sql: &str) -> ast::Statement {
    parse(sql.as_bytes(), Dialect::default()).unwrap().statement
}

fn ints<const N: usize>(values: [i64; N]) -> Vec<Value> {
    values.map(Value::Int).into()
}

#[test]
fn definitions_and_counters_survive_a_restart() {
    let mut node = Node::with(&[
        "CREATE TABLE p (id INT AUTO_INCREMENT KEY, x DOUBLE DEFAULT 0.30000000000000004e0) AUTO_INCREMENT 9",
        "CREATE TABLE c (p INT, d DECIMAL(5,2) DEFAULT 1.5, e ENUM('é'), CHECK (d > 0))",
        "ALTER TABLE c ADD FOREIGN KEY (p) REFERENCES p (id), RENAME TO child",
        "CREATE TABLE gone (a INT)",
        "DROP TABLE gone",
    ]);
    let texts = |node: &Node| {
        let catalog = node.schema.catalog();
        catalog.relations("d").map(|relation| format!("{relation:?}")).collect::<Vec<_>>()
    };
    let before = texts(&node);
    node.restart();
    assert_eq!(texts(&node), before);
    assert_eq!(before.len(), 2);
    assert_eq!(node.table("p").auto_increment.0.load(Ordering::Relaxed), 8);
    assert!(node.run("DROP TABLE p").unwrap_err().is(code::FK_CANNOT_DROP_PARENT));
}

#[test]
fn a_start_drops_the_spaces_of_an_unfinished_change_and_never_uses_them_again() {
    let mut node = Node::with(&["CREATE TABLE t (a INT KEY, b INT)"]);
    node.insert("t", [ints([1, 2])]);
    let mut change = node.plan("CREATE INDEX k ON t (b)");
    crate::apply::run_steps(&mut change, &mut node.client()).unwrap();
    assert_eq!(node.filled_spaces().len(), 2);
    node.restart();
    assert_eq!(node.filled_spaces(), [SpaceId(node.table("t").primary().space)]);
    node.run("CREATE INDEX k ON t (b)").unwrap();
    assert!(node.table("t").indexes[1].space > change.fresh_spaces()[0]);
}

#[test]
fn a_failed_change_leaves_nothing_behind() {
    let node = Node::with(&["CREATE TABLE t (a INT KEY, b INT, c INT)"]);
    node.insert("t", [ints([1, 1, 7]), ints([2, 2, 7])]);
    let (table, version) = (node.table("t"), node.schema.version());
    let error = node.run("ALTER TABLE t ADD UNIQUE (b), ADD UNIQUE (c)").unwrap_err();
    assert_eq!(error.message(), "Duplicate entry '7' for key 't.c'");
    assert_eq!((node.table("t"), node.schema.version()), (table, version));
    assert_eq!(node.filled_spaces().len(), 1);
}

#[test]
fn most_changes_keep_every_space() {
    let node =
        Node::with(&["CREATE TABLE t (a INT KEY, b VARCHAR(3), c ENUM('x'), d INT, UNIQUE (b))"]);
    let change = node.plan(
        "ALTER TABLE t MODIFY a BIGINT, CHANGE b z VARCHAR(9) FIRST, MODIFY c ENUM('x', 'y'), \
         DROP d, ADD e INT DEFAULT 1, DROP KEY b, ADD KEY k (z), RENAME TO u",
    );
    assert!(change.steps.is_empty() && change.fresh_spaces().is_empty());
}

#[test]
fn an_older_snapshot_reads_no_newer_space() {
    let node = Node::with(&["CREATE TABLE t (a INT KEY, b INT)"]);
    let mut old = node.kv.begin();
    old.snapshot().unwrap();
    node.insert("t", [ints([1, 2])]);
    node.run("CREATE INDEX k ON t (b)").unwrap();
    assert_eq!(Node::read(&mut old, &node.table("t"), 0), Ok(vec![]));
    assert!(Node::read(&mut old, &node.table("t"), 1).unwrap_err().is(code::TABLE_DEF_CHANGED));

    let mut recent = node.kv.begin();
    assert_eq!(Node::read(&mut recent, &node.table("t"), 1), Ok(ints([1])));
    node.run("TRUNCATE t").unwrap();
    assert!(Node::read(&mut recent, &node.table("t"), 0).unwrap_err().is(code::TABLE_DEF_CHANGED));
    assert_eq!(Node::read(&mut node.kv.begin(), &node.table("t"), 0), Ok(vec![]));
}

#[test]
fn an_index_is_the_same_in_chunks_of_any_size() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..60 {
        let node = Node::with(&["CREATE TABLE t (a INT KEY, s VARCHAR(30))"]);
        // Keys that agree in their first bytes are compared in full.
        let text = |_| {
            (random.u8(..9) > 0).then(|| format!("a common beginning {:03}", random.u16(..999)))
        };
        let texts: Vec<_> = (0..40).map(text).collect();
        let value = |text: &Option<String>| text.as_deref().map_or(Value::Null, Value::from);
        node.insert("t", (0..).zip(&texts).map(|(id, text)| vec![Value::Int(id), value(text)]));

        let table = node.plan("ALTER TABLE t ADD UNIQUE (s)").table(&node.table("t").name).unwrap();
        let built =
            build_in_chunks(&table, &table.indexes[1], random.usize(1..3000), &mut node.client());
        let mut seen = HashSet::new();
        if texts.iter().flatten().all(|text| seen.insert(text)) {
            let mut expected: Vec<i64> = (0..40).collect();
            expected.sort_by_key(|&id| &texts[id as usize]);
            let expected = expected.into_iter().map(Value::Int).collect();
            assert_eq!(
                built.and_then(|_| Node::read(&mut node.kv.begin(), &table, 1)),
                Ok(expected)
            );
        } else {
            assert!(built.unwrap_err().is(code::DUP_ENTRY));
        }
    }
}

#[test]
fn a_waiting_change_holds_up_no_other_table() {
    let node = Node::with(&["CREATE TABLE t (a INT)"]);
    let (table, mut user) = (node.table("t"), node.kv.begin());
    lock_definition(&mut user, table.id, LockMode::Shared).unwrap();
    std::thread::scope(|scope| {
        let waiting = ["b", "c"].map(|column| {
            let node = &node;
            scope.spawn(move || node.run(&format!("ALTER TABLE t ADD {column} INT")))
        });
        (0..20).for_each(|n| assert_eq!(node.run(&format!("CREATE TABLE u{n} (a INT)")), Ok(0)));
        assert_eq!(node.table("t"), table);
        drop(user);
        waiting.into_iter().for_each(|change| assert_eq!(change.join().unwrap(), Ok(0)));
    });
    assert!(["b", "c"].iter().all(|column| node.table("t").find_column(column).is_some()));
}

#[test]
fn a_parent_stays_in_use_unless_its_keys_change() {
    let node = Node::with(&[
        "CREATE TABLE p (id INT KEY)",
        "CREATE TABLE c (a INT, CONSTRAINT k FOREIGN KEY (a) REFERENCES p (id))",
    ]);
    let locks = |sql| node.plan(sql).locks().into_values().collect::<Vec<_>>();
    assert_eq!(locks("ALTER TABLE c ADD b INT"), [LockMode::Shared, LockMode::Exclusive]);
    assert_eq!(locks("ALTER TABLE p ADD b INT"), [LockMode::Exclusive, LockMode::Shared]);
    assert_eq!(locks("ALTER TABLE c DROP FOREIGN KEY k"), [LockMode::Exclusive; 2]);
    assert_eq!(locks("RENAME TABLE p TO q"), [LockMode::Exclusive; 2]);
}

#[test]
fn a_change_is_planned_again_if_a_rival_took_what_it_needs() {
    let rivals = [
        ("CREATE TABLE t (a INT)", "CREATE VIEW t AS SELECT 1", false),
        ("CREATE TABLE t (a INT)", "DROP DATABASE d", false),
        ("DROP DATABASE d", "CREATE TABLE t (a INT)", false),
        (
            "CREATE TABLE t (a INT, CONSTRAINT c CHECK (a > 0))",
            "CREATE TABLE u (a INT, CONSTRAINT C CHECK (a > 0))",
            false,
        ),
        ("CREATE TABLE t (a INT)", "CREATE TABLE u (a INT)", true),
    ];
    for (planned, rival, both_hold) in rivals {
        let node = Node::with(&[]);
        let change = node.plan(planned);
        node.run(rival).unwrap();
        assert_eq!(change.onto(&node.schema.catalog()).is_some(), both_hold, "{planned}; {rival}");
    }
}

#[test]
fn a_kept_expression_reads_back_as_itself() {
    let expressions = [
        r"NOT a > -1 XOR a IS NOT TRUE OR s NOT LIKE 'it''s \\ ?\n' ESCAPE '|'",
        "d + INTERVAL a DAY > DATE '2020-01-01' - INTERVAL '1:2' HOUR_MINUTE",
        "EXTRACT(YEAR FROM d) NOT IN (1e3, .5, 0x1f, b'1', NULL, TIMESTAMPDIFF(DAY, d, d))",
        "TRIM(LEADING 'a' FROM s) = SUBSTRING(s FROM 1 FOR 2) COLLATE utf8mb4_bin",
        "CHAR(a, 66 USING latin1) = CONVERT(s USING latin1) AND BINARY s <=> _latin1 0xe9",
        "CASE WHEN (a, a) = (1, 2) THEN CAST(s AS DECIMAL(5)) ELSE ~a << 1 END BETWEEN 1 AND 2",
    ];
    for expression in expressions {
        let kept = |expression: &str| {
            let create = format!("CREATE TABLE t (a INT, s TEXT, d DATE, CHECK ({expression}))");
            Node::with(&[&create]).table("t").checks[0].sql.clone()
        };
        let text = kept(expression);
        assert_eq!(kept(&text), text);
    }
}

#[test]
fn temporary_rows_go_with_their_session_or_at_the_next_start() {
    for crashes in [false, true] {
        let (mut node, mut tables) = (Node::with(&[]), TemporaryTables::default());
        let sql = "CREATE TEMPORARY TABLE t (a INT PRIMARY KEY)";
        let catalog = node.schema.catalog_of(&tables).unwrap();
        let change = node.schema.change_temporary(
            catalog,
            &statement(sql),
            sql.as_bytes(),
            &mut node.client(),
        );
        tables.accept(change.unwrap());
        let table = tables.get(&TableName::new("d", "t")).unwrap().clone();
        let mut transaction = node.kv.begin();
        Writer::default().insert(&mut transaction, &table, &[Value::Int(1)]).unwrap();
        commit(transaction).unwrap();
        let space = SpaceId(table.indexes[0].space);
        assert!(node.kv.spaces().unwrap().contains(&space));

        if crashes {
            node.restart();
        } else {
            tables.clear();
            tables.free_unused(&node.kv);
            // Commits become durable in order, so this one waits for that.
            node.run("CREATE DATABASE later").unwrap();
        }
        assert!(!node.kv.spaces().unwrap().contains(&space));
        assert!(node.schema.catalog().table(&table.name).is_none());
    }
}
