//! Matches constraints with the parts of an index, to find the ranges that hold the wanted rows.

use rutile_catalog::Table;
use rutile_plan::Expr;
use rutile_plan::physical::{Bound, IndexRange, Point};
use smallvec::{SmallVec, smallvec};

use super::constraint::{Branch, Constraint, Constraints, Edge, Points, Test};
use crate::Statistics;
use crate::estimate::{OPEN_RANGE_SELECTIVITY, rows_per_key};

/// Lists on several parts multiply. Past this many combinations the filter decides the later ones.
const MAX_COMBINATIONS: f64 = 10_000.0;
const CLOSED_RANGE_SELECTIVITY: f64 = OPEN_RANGE_SELECTIVITY * OPEN_RANGE_SELECTIVITY;
/// What is left of the rows above the cap, so that the better of two poor indexes still wins.
const EXCESS_WEIGHT: f64 = 0.01;

pub struct Ranges<'a> {
    ranges: SmallVec<[Range<'a>; 1]>,
    /// The conjuncts that hold for every row in the ranges.
    decided: SmallVec<[usize; 4]>,
    pub rows: f64,
    pub seeks: f64,
    /// Whether each seek finds at most one row.
    pub is_unique_match: bool,
}

#[derive(Default)]
struct Range<'a> {
    points: SmallVec<[Points<'a>; 2]>,
    low: Option<Edge<'a>>,
    high: Option<Edge<'a>>,
    like: Option<&'a Expr>,
}

impl<'a> Ranges<'a> {
    pub fn whole(rows: f64) -> Self {
        let ranges = smallvec![Range::default()];
        Self { ranges, decided: SmallVec::new(), rows, seeks: 1.0, is_unique_match: false }
    }

    pub fn best(
        statistics: &dyn Statistics,
        table: &Table,
        rows: f64,
        index: usize,
        constraints: &Constraints<'a>,
    ) -> Self {
        let matcher = Matcher { statistics, table, rows, index };
        let mut best = matcher.single(&constraints.simple, &[]);
        for (conjunct, branches) in &constraints.alternatives {
            if let Some(union) = matcher.union(*conjunct, branches, &constraints.simple)
                && !best.is_unique_match
                && (union.is_unique_match || union.rows < best.rows)
            {
                best = union;
            }
        }
        best
    }

    pub fn is_narrowed(&self) -> bool {
        self.ranges.iter().all(|r| {
            !r.points.is_empty() || r.low.is_some() || r.high.is_some() || r.like.is_some()
        })
    }

    pub fn decides(&self, conjunct: usize) -> bool {
        self.decided.contains(&conjunct)
    }

    /// Their values are still logical expressions.
    pub fn to_index_ranges(&self) -> Vec<IndexRange> {
        let point = |value: &Option<&Expr>| value.cloned().map_or(Point::Null, Point::Equal);
        let bound = |edge: Edge| Bound { value: edge.value.clone(), inclusive: edge.inclusive };
        let convert = |range: &Range| IndexRange {
            points: range.points.iter().map(|part| part.iter().map(point).collect()).collect(),
            low: range.low.map(bound),
            high: range.high.map(bound),
            like: range.like.cloned(),
        };
        self.ranges.iter().map(convert).collect()
    }
}

struct Matcher<'t> {
    statistics: &'t dyn Statistics,
    table: &'t Table,
    rows: f64,
    index: usize,
}

impl Matcher<'_> {
    /// One range. Single values from `context` fill the parts that `constraints` leave open.
    fn single<'a>(&self, constraints: &[Constraint<'a>], context: &[Constraint<'a>]) -> Ranges<'a> {
        let mut found = Ranges::whole(self.rows);
        let range = &mut found.ranges[0];
        let mut key = SmallVec::<[usize; 4]>::new();
        let index = &self.table.indexes[self.index];
        let is_unique_match = |range: &Range| {
            index.unique
                && range.points.len() == index.parts.len()
                && range.points.iter().flatten().all(Option::is_some)
        };
        // The points up to the last one that narrows the range.
        let mut useful = 0;
        for part in self.table.key_parts(self.index) {
            if is_unique_match(range) {
                break;
            }
            // A column of both the index and the primary key is in the entry twice.
            if let Some(earlier) = self
                .table
                .key_parts(self.index)
                .take(range.points.len())
                .position(|p| p.column == part.column)
            {
                if range.points[earlier].len() > 1 {
                    break;
                }
                range.points.push(range.points[earlier].clone());
                continue;
            }
            let mut decide = |constraint: &Constraint| {
                if constraint.exact && part.prefix.is_none() {
                    found.decided.push(constraint.conjunct);
                }
            };
            let own = shortest_list(constraints, part.column).filter(|(_, points)| {
                let combinations = found.seeks * points.len() as f64;
                combinations <= MAX_COMBINATIONS.max(found.seeks) || found.seeks == 1.0
            });
            let given = || shortest_list(context, part.column).filter(|(_, list)| list.len() == 1);
            if let Some((_, points)) =
                own.inspect(|(constraint, _)| decide(constraint)).or_else(given)
            {
                found.seeks *= points.len() as f64;
                range.points.push(points.clone());
                key.push(part.column);
                useful = range.points.len();
                continue;
            }
            for constraint in constraints.iter().filter(|c| c.column == part.column) {
                match constraint.test {
                    Test::Above(edge) if range.low.is_none() => range.low = Some(edge),
                    Test::Below(edge) if range.high.is_none() => range.high = Some(edge),
                    Test::Like(pattern) => range.like = Some(pattern),
                    _ => continue,
                }
                decide(constraint);
            }
            range.like.take_if(|_| range.low.is_some() || range.high.is_some());
            break;
        }
        if range.low.is_none() && range.high.is_none() && range.like.is_none() {
            range.points.truncate(useful);
        }
        found.is_unique_match = is_unique_match(range);
        let share = match (range.low, range.high) {
            (None, None) if range.like.is_some() => CLOSED_RANGE_SELECTIVITY,
            (None, None) => 1.0,
            (Some(_), Some(_)) => CLOSED_RANGE_SELECTIVITY,
            _ => OPEN_RANGE_SELECTIVITY,
        };
        found.rows =
            rows_per_key(self.statistics, self.table, self.rows, &key) * found.seeks * share;
        self.capped(found)
    }

    /// A range for each branch of an `OR`, if every branch has one.
    fn union<'a>(
        &self,
        conjunct: usize,
        branches: &[Branch<'a>],
        context: &[Constraint<'a>],
    ) -> Option<Ranges<'a>> {
        let (ranges, decided) = (SmallVec::new(), smallvec![conjunct]);
        let mut all = Ranges { ranges, decided, rows: 0.0, seeks: 0.0, is_unique_match: true };
        for branch in branches {
            let one =
                Some(self.single(&branch.constraints, context)).filter(Ranges::is_narrowed)?;
            if !(0..branch.conjunct_count).all(|at| one.decides(at)) {
                all.decided.clear();
            }
            all.rows += one.rows;
            all.seeks += one.seeks;
            all.is_unique_match &= one.is_unique_match;
            all.ranges.extend(one.ranges);
        }
        Some(self.capped(all))
    }

    fn capped<'a>(&self, mut ranges: Ranges<'a>) -> Ranges<'a> {
        if ranges.is_narrowed() && !ranges.is_unique_match {
            let cap = self.rows * OPEN_RANGE_SELECTIVITY;
            let excess = (ranges.rows.min(self.rows) - cap).max(0.0);
            ranges.rows = ranges.rows.min(cap) + excess * EXCESS_WEIGHT;
        }
        ranges
    }
}

fn shortest_list<'c, 'a>(
    constraints: &'c [Constraint<'a>],
    column: usize,
) -> Option<(&'c Constraint<'a>, &'c Points<'a>)> {
    let lists = constraints.iter().filter_map(|constraint| match &constraint.test {
        Test::OneOf(points) if constraint.column == column => Some((constraint, points)),
        _ => None,
    });
    lists.min_by_key(|(_, points)| points.len())
}
