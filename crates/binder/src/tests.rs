//! What SQL scripts cannot see: lifting, locks, the numbering of columns, and the limits.

use std::sync::Arc;

use hashbrown::HashSet;
use rutile_catalog::{
    Column, ColumnDefault, Counter, Database, Index, IndexPart, Relation, SchemaState, View,
};
use rutile_plan::logical::Scan;
use rutile_plan::{ColumnId, ExprKind};
use rutile_types::{Collation, Kind, Value};

use super::*;
use crate::grouping::columns_of;

/// A session in the database `db`, with the tables `t` and `u`, each `(a PRIMARY KEY, b)`.
struct TestSession {
    catalog: Catalog,
    context: Context,
}

impl TestSession {
    fn new() -> Self {
        let mut catalog = Catalog::default();
        catalog.put_database(Database { name: "db".into(), collation: Collation::DEFAULT });
        for (id, name) in [(1, "t"), (2, "u")] {
            catalog.put_relation(Relation::Table(Arc::new(table(id, name)))).unwrap();
        }
        Self { catalog, context: Context::default() }
    }

    fn add_view(&mut self, name: &str, sql: &str) {
        let view = View {
            name: TableName::new("db", name),
            columns: vec!["a".into()],
            selected: vec![("a".into(), DataType::new(Kind::Int))],
            algorithm: "UNDEFINED".into(),
            definer: ("root".into(), "%".into()),
            invoker: false,
            sql: sql.into(),
            default_database: Some("db".into()),
            sql_mode: String::new(),
            collation: Collation::DEFAULT,
        };
        self.catalog.put_relation(Relation::View(Arc::new(view))).unwrap();
    }

    /// Binds as the plan cache does, and also gives the text of each lifted literal.
    fn bind(&self, sql: &str) -> Result<(Bound, Vec<String>)> {
        let (sql, mut shape) = (sql.as_bytes(), Shape::default());
        assert!(shape.scan(sql, Dialect::default()));
        let statement = rutile_parser::parse(sql, Dialect::default()).unwrap().statement;
        let source = Source { sql, parameters: Parameters::Literals(&shape) };
        let bound = bind(&statement, &source, self)?;
        let text = |&at: &usize| String::from_utf8_lossy(shape.value(at, sql)).into_owned();
        let lifted = bound.lifted.iter().map(text).collect();
        Ok((bound, lifted))
    }

    fn error(&self, sql: &str) -> u16 {
        self.bind(sql).unwrap_err().code()
    }
}

impl Session for TestSession {
    fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    fn database(&self) -> Option<&str> {
        Some("db")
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

    fn system_variable(&self, _: &str, _: Option<bool>) -> Result<TypedValue> {
        Ok(TypedValue { value: Value::Int(1), ty: DataType::boolean() })
    }

    fn session_function(&self, _: &str) -> Option<TypedValue> {
        None
    }

    fn system_table(&self, _: &TableName) -> Result<Option<Rows>> {
        Ok(None)
    }
}

fn table(id: u64, name: &str) -> Table {
    let column = |id, name: &str| Column {
        id,
        name: name.into(),
        ty: DataType::new(Kind::Int).with_nullable(id > 0),
        state: SchemaState::Public,
        default: ColumnDefault::None,
        value_in_older_rows: Value::Null,
        auto_increment: false,
        on_update_now: false,
        generated: None,
        invisible: false,
        hidden: false,
        explicit_collation: false,
        comment: String::new(),
    };
    let primary = Index {
        space: id,
        complete_since: 0,
        name: "PRIMARY".into(),
        parts: vec![IndexPart { column: 0, prefix: None, descending: false }],
        unique: true,
        state: SchemaState::Public,
        visible: true,
        implicit: false,
        comment: String::new(),
    };
    Table {
        id,
        name: TableName::new("db", name),
        columns: vec![column(0, "a"), column(1, "b")],
        indexes: vec![primary],
        foreign_keys: Vec::new(),
        checks: Vec::new(),
        collation: Collation::DEFAULT,
        comment: String::new(),
        storage_options: Vec::new(),
        next_column_id: 2,
        temporary: false,
        auto_increment: Counter::default(),
        row_ids: Counter::default(),
    }
}

/// Every node of a plan and of its subqueries.
fn nodes(plan: &Logical) -> Vec<&Logical> {
    let mut all = vec![plan];
    plan.walk_expressions(&mut |expr| {
        if let ExprKind::Subquery(subquery) = &expr.kind {
            all.push(&subquery.plan);
        }
    });
    let mut at = 0;
    while at < all.len() {
        all.extend(all[at].inputs());
        at += 1;
    }
    all
}

fn scans(plan: &Logical) -> impl Iterator<Item = &Scan> {
    nodes(plan).into_iter().filter_map(|node| match node {
        Logical::Scan(scan) => Some(scan),
        _ => None,
    })
}

#[test]
fn lifts_only_literals_that_cannot_change_the_plan() {
    let session = TestSession::new();
    for (sql, expected) in [
        ("SELECT 1 FROM t WHERE a = -2 + 3 AND b LIKE 'x' ESCAPE '!' LIMIT 4, 5", "2 3 x 4 5"),
        ("SELECT a FROM t WHERE a IN (1, 2.5) OR b BETWEEN 3 AND ABS(4) ORDER BY 1", "1 2.5 3"),
        ("SELECT (SELECT 1 FROM u WHERE a = 2 LIMIT 3) FROM t GROUP BY a = 4 HAVING 5 = 6", ""),
        ("SELECT a FROM t WHERE a = 'x' 'y' OR a = DATE '2020-01-01' OR a = _binary 'z'", ""),
        ("SELECT a FROM t WHERE a > -9223372036854775808", ""),
        ("WITH c AS (SELECT a FROM t WHERE a = 1) SELECT (SELECT a FROM c) FROM c", "1"),
        ("INSERT INTO t VALUES (1, 'x'), (2, ABS(3)) ON DUPLICATE KEY UPDATE b = b + 4", "1 x 2 4"),
        ("UPDATE t SET b = 1 WHERE a = 2 LIMIT 3", "1 2 3"),
    ] {
        assert_eq!(session.bind(sql).unwrap().1.join(" "), expected, "{sql}");
    }
}

#[test]
fn numbers_parameters_in_the_order_of_the_text() {
    let sql = "UPDATE t SET b = ABS(7), a = 8 WHERE a = 9";
    let (mut bound, lifted) = TestSession::new().bind(sql).unwrap();
    assert_eq!(lifted, ["8", "9"]);
    assert_eq!(bound.statement.action.expressions_mut()[1].kind, ExprKind::Parameter(0));
    let mut in_filter = Vec::new();
    bound.statement.input.walk_expressions(&mut |expr| in_filter.push(&expr.kind));
    assert!(in_filter.contains(&&ExprKind::Parameter(1)));
}

#[test]
fn reads_lifted_values() {
    let (sql, mut shape) = (b"SELECT 12, 18446744073709551615, .5e1, 'it''s'", Shape::default());
    assert!(shape.scan(sql, Dialect::default()));
    let values: Vec<_> = (0..4).map(|at| lifted_value(&shape, at, sql)).collect();
    assert_eq!(values, [Value::Int(12), Value::Int(-1), Value::Double(5.0), "it's".into()]);
}

#[test]
fn locks_what_a_statement_reads() {
    let session = TestSession::new();
    for (sql, expected) in [
        ("SELECT 1 FROM t WHERE a IN (SELECT a FROM u) FOR UPDATE", [Some(true), None]),
        ("SELECT 1 FROM t, u FOR SHARE OF u", [None, Some(false)]),
        ("UPDATE t JOIN u USING (a) SET u.b = t.b", [Some(false), Some(true)]),
        ("DELETE FROM t WHERE a IN (SELECT a FROM u)", [Some(true), Some(false)]),
        ("DELETE t, u FROM t LEFT JOIN u USING (a)", [Some(true), Some(true)]),
        ("INSERT INTO t SELECT * FROM t UNION SELECT * FROM u", [Some(false), Some(false)]),
    ] {
        let bound = session.bind(sql).unwrap().0;
        let exclusive = ["t", "u"].map(|alias| {
            let scan = scans(&bound.statement.input).find(|scan| scan.alias == alias).unwrap();
            scan.locking.map(|locking| locking.exclusive)
        });
        assert_eq!(exclusive, expected, "{sql}");
    }
}

#[test]
fn says_what_a_plan_depends_on() {
    let session = TestSession::new();
    for (sql, cacheable, has_effects) in [
        ("SELECT a FROM t", true, false),
        ("SELECT @@autocommit", false, false),
        ("SELECT a FROM t WHERE a = (SELECT @x := @x + 1)", false, true),
    ] {
        let bound = session.bind(sql).unwrap().0;
        assert_eq!((bound.cacheable, bound.has_effects), (cacheable, has_effects), "{sql}");
    }
}

#[test]
fn refuses_quickly_what_doubles_at_each_level() {
    let mut session = TestSession::new();
    session.add_view("v0", "SELECT a FROM t");
    for level in 1..30 {
        let sql = format!("SELECT x.a FROM v{0} x, v{0} y", level - 1);
        session.add_view(&format!("v{level}"), &sql);
    }
    assert_eq!(session.error("SELECT * FROM v29"), 3170);
    let nested = (0..40).fold("a".to_owned(), |inner, _| format!("({inner}, 1) < (1, 1)"));
    assert_eq!(session.error(&format!("SELECT {nested} FROM t")), 3170);
}

#[test]
fn limits_the_nesting_of_views() {
    let mut session = TestSession::new();
    session.add_view("itself", "SELECT a FROM itself");
    assert_eq!(session.error("SELECT * FROM itself"), 1462);
    session.add_view("v0", "SELECT a FROM t");
    for level in 1..200 {
        session.add_view(&format!("v{level}"), &format!("SELECT a FROM v{}", level - 1));
    }
    assert!(session.bind("SELECT * FROM v30").is_ok());
    assert_eq!(session.error("SELECT * FROM v199"), 1436);
}

#[test]
fn keeps_long_lists_flat() {
    let session = TestSession::new();
    let union = session.bind(&vec!["SELECT 1"; 2000].join(" UNION ")).unwrap().0;
    assert_eq!(union.statement.input.inputs()[0].inputs().len(), 2000);
    let insert = format!("INSERT INTO t VALUES {}", vec!["(1, 'x')"; 50_000].join(","));
    assert_eq!(session.bind(&insert).unwrap().0.lifted.len(), 100_000);
}

#[test]
fn binds_the_deepest_text_on_a_small_stack() {
    std::thread::Builder::new().stack_size(4 << 20).spawn(bind_deepest).unwrap().join().unwrap();
}

fn bind_deepest() {
    let session = TestSession::new();
    for wrap in [
        "? + 1",
        "ABS(?)",
        "(SELECT ?)",
        "1 IN (SELECT ? FROM t)",
        "CASE WHEN 1 THEN ? END",
        "(? = 1)",
    ] {
        let nested =
            std::iter::successors(Some("1".to_owned()), |inner| Some(wrap.replace('?', inner)));
        let parses =
            |sql: &String| rutile_parser::parse(sql.as_bytes(), Dialect::default()).is_ok();
        let deepest = nested.map(|value| format!("SELECT {value}")).take_while(parses).last();
        assert!(session.bind(&deepest.unwrap()).is_ok(), "{wrap}");
    }
}

fn random_value(rng: &mut fastrand::Rng, depth: u32) -> String {
    let choice = rng.usize(..if depth == 0 { 4 } else { 11 });
    let mut value = || random_value(rng, depth - 1);
    match choice {
        0..4 => ["a", "b", "x", "1"][choice].to_owned(),
        4 => format!("({} + {})", value(), value()),
        5 => format!("MAX({})", value()),
        6 => format!("({} BETWEEN 1 AND {})", value(), value()),
        7 => format!("(({}, 1) < (SELECT a, {} FROM u))", value(), value()),
        8 => format!("({} IN ({}))", value(), random_query(rng, depth - 1)),
        _ => format!("({})", random_query(rng, depth - 1)),
    }
}

fn random_query(rng: &mut fastrand::Rng, depth: u32) -> String {
    let distinct = ["", "", "DISTINCT"][rng.usize(..3)];
    let mut sql = format!("SELECT {distinct} {} AS x", random_value(rng, depth));
    sql += ["", " FROM t", " FROM t", " FROM t LEFT JOIN u USING (a, b)"][rng.usize(..4)];
    for clause in ["WHERE", "GROUP BY", "HAVING", "ORDER BY"] {
        if rng.u8(..3) == 0 {
            let depth = rng.u32(..=depth);
            sql += &format!(" {clause} {}", random_value(rng, depth));
        }
    }
    sql
}

/// Checks that each column is defined once, and read only where it is at hand.
fn check_columns(plan: &Logical, outer: &[ColumnId], defined: &mut HashSet<ColumnId>) {
    let mut visible = outer.to_vec();
    for input in plan.inputs() {
        check_columns(input, &visible, defined);
        visible.extend(columns_of(input));
    }
    for id in columns_of(plan).into_iter().filter(|id| !visible.contains(id)) {
        assert!(defined.insert(id), "{id:?} is defined twice");
    }
    let mut pending = plan.expressions();
    while let Some(expr) = pending.pop() {
        pending.extend(expr.operands());
        match &expr.kind {
            ExprKind::Column(id) => assert!(visible.contains(id), "{id:?} is not at hand"),
            ExprKind::Subquery(subquery) => {
                check_columns(&subquery.plan, &visible, defined);
                assert!(subquery.outputs.iter().all(|id| columns_of(&subquery.plan).contains(id)));
            }
            _ => {}
        }
    }
}

#[test]
fn random_queries_give_well_formed_plans() {
    let (session, mut rng) = (TestSession::new(), fastrand::Rng::with_seed(1));
    let mut accepted = 0;
    for _ in 0..5000 {
        let sql = random_query(&mut rng, 3);
        let Ok((Bound { statement, .. }, _)) = session.bind(&sql) else { continue };
        accepted += 1;
        println!("{sql}");
        check_columns(&statement.input, &[], &mut HashSet::new());
        assert!(columns_of(&statement.input).contains(&statement.outputs[0].0));
    }
    assert!(accepted > 250, "only {accepted} queries were valid");
}
