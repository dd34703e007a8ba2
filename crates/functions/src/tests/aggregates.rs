use rutile_plan::AggregateCall;

use super::*;

/// Feeds two values at a time, to groups 0, 0, 0 and 1. Group 2 stays empty.
fn run(call: &AggregateCall, values: [&str; 4], context: &mut Context) -> String {
    let mut accumulator = call.function.start();
    for (values, groups, count) in [(&values[..2], [0, 0], 1), (&values[2..], [0, 1], 2)] {
        let vector = vector(values, &call.arguments[0].ty);
        accumulator.update(&[&vector], &groups, count, context).unwrap();
    }
    texts(&accumulator.finish(3, context).unwrap(), &call.ty)
}

fn bound(name: &str, column: &str) -> AggregateCall {
    aggregate(name, vec![atom(column)], false, &Settings::default()).unwrap().unwrap()
}

#[test]
fn aggregates_skip_nulls_and_fill_empty_groups() {
    let largest = "18446744073709551615";
    for (name, column, values, expected) in [
        ("count", "int", ["1", "NULL", "2", "NULL"], "2 0 0"),
        ("sum", "unsigned", [largest, largest, "1", "NULL"], "36893488147419103231 NULL NULL"),
        (
            "sum",
            "decimal",
            ["1.5", "2", "99999999999999999999", "1"],
            "100000000000000000002.50 1.00 NULL",
        ),
        ("avg", "int", ["1", "1", "0", "-3"], "0.6667 -3.0000 NULL"),
        ("avg", "double", ["1", "NULL", "2", "4"], "1.5 4 NULL"),
        ("min", "unsigned", [largest, "2", "3", "NULL"], "2 NULL NULL"),
        ("max", "int", ["-5", "NULL", "2", "-1"], "2 -1 NULL"),
        ("max", "text", ["B", "a", "NULL", "c"], "B c NULL"),
        ("var_samp", "double", ["1", "2", "3", "4"], "1 NULL NULL"),
        ("bit_or", "int", ["1", "2", "NULL", "8"], "3 8 0"),
        ("group_concat", "text", ["", "a", "NULL", "b"], ",a b NULL"),
    ] {
        assert_eq!(run(&bound(name, column), values, &mut Context::default()), expected, "{name}");
    }
}

#[test]
fn first_value_keeps_a_null() {
    assert_eq!(
        run(&first_value(atom("int")), ["NULL", "1", "2", "3"], &mut Context::default()),
        "NULL 3 NULL"
    );
}

#[test]
fn group_concat_is_cut_between_characters() {
    let mut context = Context { group_concat_max_len: 4, ..Context::default() };
    assert_eq!(
        run(&bound("group_concat", "text"), ["a", "bé", "c", "d"], &mut context),
        "a,b d NULL"
    );
    assert_eq!(context.warning_count, 1);
}
