//! Random tables and rows, checked against the order of their values.

use std::cmp::Ordering;

use fastrand::Rng;
use rutile_catalog::{Column, Index, IndexPart, SchemaState, Table, TableName};
use rutile_types::{Batch, Collation, DataType, Decimal, Repr, Value, order};

use crate::key::{indexed_value, primary_key_of, read_integer_part};
use crate::row::RowDecoder;
use crate::*;

const SEEDS: u64 = 300;

fn random_type(rng: &mut Rng) -> DataType {
    let collations =
        ["utf8mb4_0900_ai_ci", "utf8mb4_0900_as_cs", "utf8mb4_general_ci", "utf8mb4_bin", "binary"];
    match rng.u8(..6) {
        0 | 1 => DataType::bigint(rng.bool()),
        2 => DataType::new(rutile_types::Kind::Double),
        3 => DataType::decimal(30, 2),
        _ => DataType::varchar(9, Collation::from_name(rng.choice(collations).unwrap()).unwrap()),
    }
}

/// From few enough values that equal ones are common.
fn random_value(rng: &mut Rng, ty: &DataType, nullable: bool) -> Value {
    match ty.repr() {
        _ if nullable && rng.u8(..5) == 0 => Value::Null,
        Repr::Int => {
            Value::Int(rng.choice([i64::MIN, -2, -1, 0, 1, 2, 255, 256, i64::MAX]).unwrap())
        }
        Repr::Double => Value::Double(rng.choice([-1e300, -1.5, 0.0, 1e-300, 1.5, 2.0]).unwrap()),
        Repr::Decimal => {
            let units = rng.choice([0, 1, 100, 150, 10_i128.pow(27)]).unwrap();
            Value::Decimal(Decimal::from_scaled(if rng.bool() { units } else { -units }, 2))
        }
        Repr::Bytes => {
            let letters = ['a', 'A', 'á', 'b', ' ', '\t', '\0', 'ß', '🦀'];
            let text: String = (0..rng.u8(..4)).map(|_| rng.choice(letters).unwrap()).collect();
            Value::Bytes(text.into_bytes())
        }
    }
}

/// Where a character may weigh as none or as two, prefixes do not sort as whole values do. As in
/// MySQL, a range over such a prefix can miss a row.
fn takes_prefix(ty: &DataType) -> bool {
    ty.repr() == Repr::Bytes && !ty.collation.name().contains("0900")
}

/// Four columns. The first two are the primary key, and the others, nullable, an index.
fn random_table(rng: &mut Rng) -> Table {
    let columns: Vec<_> = (0..4).map(|at| Column::new(at * 7, "c", random_type(rng))).collect();
    let mut index = |of: [usize; 2]| Index {
        space: 0,
        complete_since: 0,
        name: String::new(),
        parts: Vec::from(of.map(|column| IndexPart {
            column,
            prefix: (takes_prefix(&columns[column].ty) && rng.bool()).then(|| rng.u32(1..3)),
            descending: rng.bool(),
        })),
        unique: true,
        state: SchemaState::Public,
        visible: true,
        implicit: false,
        comment: String::new(),
    };
    Table {
        id: 0,
        name: TableName::new("d", "t"),
        indexes: vec![index([0, 1]), index([2, 3])],
        columns,
        foreign_keys: Vec::new(),
        checks: Vec::new(),
        collation: Collation::DEFAULT,
        comment: String::new(),
        storage_options: Vec::new(),
        next_column_id: 22,
        temporary: false,
        auto_increment: Default::default(),
        row_ids: Default::default(),
    }
}

fn random_row(rng: &mut Rng, table: &Table) -> Vec<Value> {
    (0..4).map(|at| random_value(rng, &table.columns[at].ty, at >= 2)).collect()
}

fn entry(table: &Table, row: &[Value]) -> IndexEntry {
    let mut entry = IndexEntry::default();
    write_index_entry(table, &table.indexes[1], row, &key(table, 0, row), &mut entry);
    entry
}

fn key(table: &Table, index: usize, row: &[Value]) -> Vec<u8> {
    if index > 0 {
        return entry(table, row).key;
    }
    let mut key = Vec::new();
    write_primary_key(table, row, &mut key);
    key
}

fn contains(range: &KeyRange, key: &[u8]) -> bool {
    match range {
        KeyRange::Row(only) => only == key,
        KeyRange::Span { start, end } => **start <= *key && end.as_deref().is_none_or(|e| key < e),
    }
}

fn for_each_table(check: impl Fn(&mut Rng, Table, &[Vec<Value>], u64)) {
    for seed in 0..SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let table = random_table(rng);
        let rows: Vec<_> = (0..16).map(|_| random_row(rng, &table)).collect();
        check(rng, table, &rows, seed);
    }
}

#[test]
fn rows_survive_added_and_dropped_columns() {
    for_each_table(|rng, table, rows, seed| {
        let (mut later, dropped) = (table.clone(), rng.usize(..4));
        later.columns.remove(dropped);
        let added = Column::new(22, "new", DataType::bigint(false));
        later.columns.insert(0, Column { value_in_older_rows: Value::Int(9), ..added });
        later.next_column_id += 1;
        for row in rows {
            let mut stored = Vec::new();
            encode_row(&table, row, &mut stored);
            assert_eq!(decode_row(&table, &stored).unwrap(), *row, "seed {seed}");

            let mut expected = row.clone();
            expected.remove(dropped);
            expected.insert(0, Value::Int(9));
            assert_eq!(decode_row(&later, &stored).unwrap(), expected, "seed {seed}");

            let mut wanted = vec![0, 1, 2, 3];
            rng.shuffle(&mut wanted);
            wanted.truncate(rng.usize(..=4));
            let mut batch = Batch::new(wanted.iter().map(|&at| later.columns[at].ty.repr()));
            RowDecoder::new(&later, &wanted).push(&stored, &mut batch).unwrap();
            assert!(batch.row(0).iter().eq(wanted.iter().map(|&at| &expected[at])), "seed {seed}");
        }
    });
}

#[test]
fn keys_sort_as_their_values_do() {
    for_each_table(|_, table, rows, seed| {
        for (a, b) in rows.iter().flat_map(|a| rows.iter().map(move |b| (a, b))) {
            let by_parts = |index: usize| {
                table.indexes[index].parts.iter().fold(Ordering::Equal, |so_far, part| {
                    let ty = &table.columns[part.column].ty;
                    let [a, b] =
                        [a, b].map(|row| indexed_value(row[part.column].as_ref(), part, ty));
                    let order = order::compare(a, ty, b, ty);
                    so_far.then(if part.descending { order.reverse() } else { order })
                })
            };
            let by_keys = |index| key(&table, index, a).cmp(&key(&table, index, b));
            assert_eq!(by_keys(0), by_parts(0), "seed {seed}: {a:?} {b:?}");
            assert_eq!(by_keys(1), by_parts(1).then(by_parts(0)), "seed {seed}: {a:?} {b:?}");
        }
    });
}

#[test]
fn entries_give_back_the_primary_key_and_covered_integers() {
    for_each_table(|_, table, rows, seed| {
        for row in rows {
            let entry = entry(&table, row);
            let primary_key = primary_key_of(&entry.key, &entry.value).unwrap();
            assert_eq!(primary_key, key(&table, 0, row), "seed {seed}");
            assert_eq!(entry.unique_len.is_none(), row.iter().any(Value::is_null), "seed {seed}");
            for (at, value) in row.iter().enumerate() {
                let read = read_integer_part(&table, &table.indexes[1], true, &entry.key, at)
                    .or_else(|| read_integer_part(&table, table.primary(), false, primary_key, at));
                assert_eq!(read, table.index_covers(1, at).then(|| value.as_ref()), "seed {seed}");
            }
        }
    });
}

/// A range holds exactly the rows that match, except that one over a prefix may hold more.
#[test]
fn ranges_hold_the_rows_that_match() {
    for_each_table(|rng, table, rows, seed| {
        let (mut ranges, index) = (Vec::new(), rng.usize(..2));
        let parts = &table.indexes[index].parts;
        for model in rows {
            let fixed = &parts[..rng.usize(..=2)];
            let type_of = |part: &IndexPart| &table.columns[part.column].ty;
            let prefix = fixed.iter().try_fold(KeyPrefix::new(&table, index), |prefix, part| {
                match &model[part.column] {
                    Value::Null => prefix.null(),
                    value => prefix.equal(value.as_ref(), type_of(part)),
                }
            });
            let open = parts.get(fixed.len()).filter(|_| rng.u8(..4) > 0);
            let limits = [(); 2].map(|()| {
                let mut ty = type_of(open.filter(|_| rng.u8(..4) > 0)?).clone();
                ty.unsigned = ty.repr() == Repr::Int && rng.bool();
                Some((random_value(rng, &ty, false), ty, rng.bool()))
            });
            let [low, high] = limits.each_ref().map(|limit| {
                let (value, ty, inclusive) = limit.as_ref()?;
                Some(Bound { value: value.as_ref(), ty, inclusive: *inclusive })
            });
            let range = match open {
                Some(_) => prefix.and_then(|prefix| prefix.between(low, high)),
                None => prefix.map(KeyPrefix::all),
            };
            for row in rows {
                let compare = |part: &IndexPart, value, ty| {
                    order::compare(row[part.column].as_ref(), type_of(part), value, ty)
                };
                let within = |part: usize, bound: Option<Bound<'_>>, side| {
                    bound.is_none_or(|Bound { value, ty, inclusive }| {
                        let order =
                            order::compare(row[part].as_ref(), &table.columns[part].ty, value, ty);
                        order == side || (inclusive && order.is_eq())
                    })
                };
                let matches = (fixed.iter())
                    .all(|part| compare(part, model[part.column].as_ref(), type_of(part)).is_eq())
                    && open.is_none_or(|part| {
                        !row[part.column].is_null()
                            && within(part.column, low, Ordering::Greater)
                            && within(part.column, high, Ordering::Less)
                    });
                let key = key(&table, index, row);
                let inside = range.as_ref().is_some_and(|range| contains(range, &key));
                let is_exact = fixed.iter().chain(open).all(|part| part.prefix.is_none());
                assert!(
                    inside == matches || (inside && !is_exact),
                    "seed {seed}: {row:?} against {model:?} in {fixed:?}, then {limits:?} in {open:?}"
                );
            }
            ranges.extend(range);
        }

        let mut merged = ranges.clone();
        merge_ranges(&mut merged);
        for key in rows.iter().map(|row| key(&table, index, row)) {
            let hits = |ranges: &[KeyRange]| ranges.iter().filter(|r| contains(r, &key)).count();
            assert_eq!(hits(&merged), hits(&ranges).min(1), "seed {seed}");
        }
    });
}

#[test]
fn fractions_bound_integers_exactly() {
    let mut table = random_table(&mut Rng::with_seed(0));
    table.columns[0].ty = DataType::bigint(false);
    table.indexes[0].parts = vec![IndexPart { column: 0, prefix: None, descending: false }];
    let ty = &DataType::decimal(5, 1);
    for (tenths, int) in (-25..25).flat_map(|tenths| (-3..=3).map(move |int| (tenths, int))) {
        let value = Value::Decimal(Decimal::from_scaled(tenths.into(), 1));
        let key = key(&table, 0, &[Value::Int(int)]);
        let holds = |range: Option<KeyRange>| range.is_some_and(|range| contains(&range, &key));
        let prefix = || KeyPrefix::new(&table, 0);
        let bound = |inclusive| Some(Bound { value: value.as_ref(), ty, inclusive });
        assert_eq!(
            holds(prefix().equal(value.as_ref(), ty).map(KeyPrefix::all)),
            int * 10 == tenths
        );
        assert_eq!(holds(prefix().between(bound(true), None)), int * 10 >= tenths);
        assert_eq!(holds(prefix().between(bound(false), None)), int * 10 > tenths);
        assert_eq!(holds(prefix().between(None, bound(true))), int * 10 <= tenths);
        assert_eq!(holds(prefix().between(None, bound(false))), int * 10 < tenths);
    }
}

#[test]
fn samples_count_distinct_values_closely() {
    const ROWS: i64 = 12_000;
    let mut rng = Rng::with_seed(1);
    let mut table = random_table(&mut rng);
    table.columns.iter_mut().for_each(|column| column.ty = DataType::bigint(false));
    table.indexes.iter_mut().flat_map(|index| &mut index.parts).for_each(|part| part.prefix = None);
    let store = rutile_kv::Store::in_memory(rutile_kv::Options::default()).unwrap();
    let kv = store.handle();
    for values in [1, 3, 40, 1500] {
        let spaces = [0, 1].map(|at| rutile_kv::SpaceId(2 * values as u64 + at));
        (table.indexes[0].space, table.indexes[1].space) = (spaces[0].0, spaces[1].0);
        let (mut transaction, mut key, mut entry) = (kv.begin(), Vec::new(), IndexEntry::default());
        for id in 0..ROWS {
            let mut row = [id, 0, 0, 0];
            row[table.indexes[1].parts[0].column] = rng.i64(0..values);
            row[table.indexes[1].parts[1].column] = id;
            let row = row.map(Value::Int);
            write_primary_key(&table, &row, &mut key);
            write_index_entry(&table, &table.indexes[1], &row, &key, &mut entry);
            transaction.load(spaces[0], &key, &[]).unwrap();
            transaction.load(spaces[1], &entry.key, &entry.value).unwrap();
        }
        transaction.commit().wait().unwrap();
        // First from the delta, and then from the base.
        for _ in 0..2 {
            let found = distinct_values(&kv, &table, 1).unwrap();
            let error = found[0] / values as f64;
            assert!((0.5..2.0).contains(&error), "{found:?} for {values}");
            assert_eq!(found[1], ROWS as f64);
            kv.checkpoint().unwrap();
        }
    }
}

#[test]
fn a_check_counts_missing_and_stray_entries() {
    let store = rutile_kv::Store::in_memory(rutile_kv::Options::default()).unwrap();
    for seed in 0..SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let mut table = random_table(rng);
        let [rows, entries] = [100, 101].map(rutile_kv::SpaceId);
        (table.indexes[0].space, table.indexes[1].space) = (rows.0, entries.0);
        let mut transaction = store.handle().begin();
        transaction.set_blocking(true);
        let mut expected = IndexFault { index: 1, missing: 0, stray: 0 };
        let mut taken = std::collections::HashSet::new();
        for _ in 0..6 {
            let (row, mut stored) = (random_row(rng, &table), Vec::new());
            if !taken.insert(key(&table, 0, &row)) {
                continue;
            }
            encode_row(&table, &row, &mut stored);
            let (entry, damage) = (entry(&table, &row), rng.u8(..10));
            match damage {
                0 => expected.stray += 1,
                _ => transaction.put(rows, &key(&table, 0, &row), &stored).unwrap(),
            }
            match damage {
                1 => expected.missing += 1,
                _ => transaction.put(entries, &entry.key, &entry.value).unwrap(),
            }
        }
        let expected = Vec::from_iter((expected.missing + expected.stray > 0).then_some(expected));
        let found = check_indexes(&mut transaction, &table, &Default::default()).unwrap();
        assert_eq!(found, expected, "seed {seed}");
    }
}
