//! Deep statements are refused, and long ones are not.

use rutile_parser::MAX_DEPTH;
use rutile_parser::ast::Expr;

use crate::{error, statement};

/// A statement is `prefix`, then `open` n times, `middle`, and `close` n times.
const DEEP: &[[&str; 4]] = &[
    ["DO ", "(", "1", ")"],
    ["DO ", "- ", "1", ""],
    ["DO ", "NOT ", "1", ""],
    ["DO ", "f(", "1", ")"],
    ["DO ", "TRIM(", "1", ")"],
    ["DO ", "1 IN (", "1", ")"],
    ["DO ", "@a := ", "1", ""],
    ["DO ", "CASE WHEN ", "1", " THEN 1 END"],
    ["DO ", "1 BETWEEN 1 AND ", "1", ""],
    ["DO ", "SUM(1) OVER (ORDER BY ", "1", ")"],
    ["DO ", "(SELECT ", "1", ")"],
    ["DO ", "(", "(SELECT 1)", " LIMIT 1)"],
    ["DO ", "", "1", " + 1"],
    ["DO ", "", "1", " IS NULL"],
    ["DO ", "", "1", " COLLATE c"],
    ["", "(", "SELECT 1", ")"],
    ["", "WITH c AS (", "SELECT 1", ") TABLE c"],
    ["", "SELECT * FROM (", "SELECT 1", ") t"],
    ["SELECT 1 FROM ", "(", "t", ")"],
    ["SELECT 1 FROM ", "{ OJ ", "t", "}"],
    ["SELECT 1 FROM ", "", "t", " JOIN t"],
    ["SELECT 1 FROM ", "t JOIN ", "t", " ON 1"],
];

#[test]
fn depth_is_limited_before_the_stack_is() {
    let check = || {
        for [prefix, open, middle, close] in DEEP {
            let sql = |n| format!("{prefix}{}{middle}{}", open.repeat(n), close.repeat(n));
            let tree = statement(&sql(63));
            assert_eq!(tree.clone(), tree);
            assert_eq!(error(&sql(MAX_DEPTH + 1)).code, 1436, "{}", sql(2));
        }
    };
    std::thread::Builder::new().stack_size(4 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn chains_inside_chains_add_up() {
    let chain = " + 1".repeat(MAX_DEPTH * 2 / 3);
    statement(&format!("DO (1{chain}) + (1{chain}), 1{chain}"));
    assert_eq!(error(&format!("DO (1{chain}){chain}")).code, 1436);
}

#[test]
fn lists_are_flat() {
    for [prefix, item, suffix] in [
        ["DO 1", " OR a = 1 AND b", ""],
        ["DO 1 IN (1", ", -1", ")"],
        ["INSERT t VALUES (1)", ", ('a')", ""],
        ["SELECT 1", " UNION ALL SELECT 1 EXCEPT SELECT 1 INTERSECT SELECT 1", ""],
    ] {
        let tree = statement(&format!("{prefix}{}{suffix}", item.repeat(10 * MAX_DEPTH)));
        assert_eq!(tree.clone(), tree);
    }
}

#[test]
fn a_value_in_a_long_insert_is_small() {
    assert!(size_of::<Expr>() <= 40);
}
