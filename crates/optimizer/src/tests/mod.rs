//! Plans as text. In the files under `plans`, each paragraph is comments, a statement on one line,
//! and its plan. With `UPDATE_PLANS=1` the tests write the plans instead of checking them.

mod schema;

use rutile_plan::physical::Operator;

use self::schema::Schema;
use crate::explain;

fn check_plans(name: &str, shows_plain_plan: bool) {
    let path = format!("{}/src/tests/plans/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    let (schema, recorded) = (Schema::new(), std::fs::read_to_string(&path).unwrap());
    let replan = |case: &str| {
        let mut lines: Vec<_> =
            case.lines().take_while(|line| !line.starts_with("----")).map(String::from).collect();
        let sql = lines.last().unwrap().clone();
        if shows_plain_plan {
            lines.push("---- as written".into());
            lines.extend(explain(&schema.plan(&sql, false)));
        }
        lines.push("----".into());
        lines.extend(explain(&schema.plan(&sql, true)));
        lines.join("\n")
    };
    let cases = recorded.trim_end().split("\n\n");
    if std::env::var_os("UPDATE_PLANS").is_some() {
        return std::fs::write(&path, cases.map(replan).collect::<Vec<_>>().join("\n\n") + "\n")
            .unwrap();
    }
    for case in cases {
        let actual = replan(case);
        assert!(actual == case, "expected:\n{case}\n\nbut got:\n{actual}");
    }
}

#[test]
fn access_paths() {
    check_plans("access", false);
}

#[test]
fn joins() {
    check_plans("joins", false);
}

#[test]
fn rewrites() {
    check_plans("rewrites", true);
}

#[test]
fn a_point_select_is_a_bare_scan_in_output_order() {
    let statement = Schema::new().plan("SELECT pad, id, c FROM t WHERE id = ?", true);
    let Operator::Scan(scan) = *statement.input.operator else { panic!("not a scan") };
    assert_eq!(scan.columns, [3, 0, 2]);
}

#[test]
fn a_wide_join_has_no_cross_join() {
    let count = 60;
    let tables: Vec<_> = (0..count).map(|at| format!("t t{}", at * 7 % count)).collect();
    let chain: Vec<_> = (1..count).map(|at| format!("t{}.k = t{at}.id", at - 1)).collect();
    let sql = format!(
        "SELECT t0.c FROM {} WHERE {} AND t0.id = 1",
        tables.join(", "),
        chain.join(" AND ")
    );
    let lines = explain(&Schema::new().plan(&sql, true));
    assert_eq!(lines.iter().filter(|line| line.contains("Loop join")).count(), count - 1);
    assert_eq!(lines.iter().filter(|line| line.contains("using PRIMARY")).count(), count);
}

#[test]
fn long_lists_stay_flat() {
    let count = 20_000;
    let list = |item: fn(usize) -> String, separator| {
        (0..count).map(item).collect::<Vec<_>>().join(separator)
    };
    let plan = |sql: String| *Schema::new().plan(&sql, true).input.operator;
    let ranges = list(|at| format!("id BETWEEN {at} AND {at}"), " OR ");
    let Operator::Scan(scan) = plan(format!("SELECT c FROM t WHERE {ranges}")) else { panic!() };
    assert_eq!(scan.ranges.len(), count);
    let points = list(|at| format!("id = {at}"), " OR ");
    let Operator::Scan(scan) = plan(format!("SELECT c FROM t WHERE {points}")) else { panic!() };
    assert_eq!(scan.ranges[0].points[0].len(), count);
    let union = list(|at| format!("SELECT {at}"), " UNION ALL ");
    let Operator::SetOperation { inputs, .. } = plan(union) else { panic!() };
    assert_eq!(inputs.len(), count);
}
