//! The greedy search for the order of a graph's relations.

use std::collections::BTreeMap;

use rutile_plan::Expr;
use rutile_plan::logical::JoinKind;

use super::graph::{Graph, Relations};
use crate::Statistics;
use crate::access::{Goal, Request, row_cost};
use crate::columns::ColumnSet;
use crate::conditions::is_volatile;
use crate::estimate::{self, BUILD_COST, MAX_ROWS, RESTART_COST, SORT_COST};

/// Bounds the starts times the relations, and so keeps wide joins quick to plan.
const SEARCH_BUDGET: usize = 200;
/// What a row is taken to cost in the joins that are still to come.
const LATER_COST: f64 = 4.0;
/// Locking a whole table is worse than any amount of work.
const TABLE_LOCK_COST: f64 = 1e12;

pub struct Order {
    /// The first only names the relation to start from.
    pub steps: Vec<Step>,
    /// Set if the first relation is to serve the goal's order: the rows wanted of it, if not all.
    pub streams: Option<Option<f64>>,
    cost: f64,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub relation: usize,
    pub method: Method,
    /// After this step.
    pub rows: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Hash,
    /// Runs the relation for each row, with the join's condition as a filter of its own.
    Lookup,
    Lateral,
}

/// What is known of adding a relation, whatever the number of rows that it is added to.
#[derive(Clone, Copy)]
struct Candidate {
    /// The rows that it has for each row.
    matches: f64,
    after_selectivity: f64,
    has_equality: bool,
    lookup: Option<Read>,
}

#[derive(Clone, Copy)]
struct Read {
    cost: f64,
    is_ordered: bool,
    rows: f64,
    row_cost: f64,
}

struct Search<'a> {
    graph: &'a Graph,
    statistics: &'a dyn Statistics,
    needed: &'a ColumnSet,
    /// Reading each relation by itself.
    whole: Vec<Read>,
    /// By relation, and its neighbours that come before it.
    candidates: BTreeMap<(usize, Relations), Candidate>,
}

impl Order {
    pub fn best(
        graph: &Graph,
        needed: &ColumnSet,
        goal: Goal,
        statistics: &dyn Statistics,
    ) -> Self {
        let needed = &mut needed.clone();
        needed.add_all(&graph.reads());
        let mut search =
            Search { graph, statistics, needed, whole: Vec::new(), candidates: BTreeMap::new() };
        search.whole = (0..graph.relations.len())
            .map(|at| {
                let cost = graph.relations[at].rows;
                let derived = Read { cost, is_ordered: false, rows: cost, row_cost: 1.0 };
                search.read(at, &[], Goal::default()).unwrap_or(derived)
            })
            .collect();
        search.best(goal)
    }

    /// The two relations as they were written, with no index.
    pub fn plain(graph: &Graph) -> Self {
        let steps = graph.relations.iter().enumerate().map(|(at, relation)| {
            let method = if relation.is_lateral { Method::Lateral } else { Method::Hash };
            Step { relation: at, method, rows: relation.rows }
        });
        Self { steps: steps.collect(), streams: None, cost: 0.0 }
    }

    fn rows(&self) -> f64 {
        self.steps.last().map_or(1.0, |step| step.rows)
    }
}

impl Search<'_> {
    fn best(&mut self, goal: Goal) -> Order {
        let relations = &self.graph.relations;
        let may_start =
            |&at: &usize| relations[at].kind == JoinKind::Inner && relations[at].needs == 0;
        let mut starts: Vec<_> = (0..relations.len()).filter(may_start).collect();
        starts.sort_by(|&a, &b| relations[a].rows.total_cmp(&relations[b].rows));
        let mut best = self.complete(starts[0], relations[starts[0]].rows, self.whole[starts[0]]);
        for &start in starts.iter().take(SEARCH_BUDGET / relations.len()).skip(1) {
            let order = self.complete(start, relations[start].rows, self.whole[start]);
            if order.cost < best.cost {
                best = order;
            }
        }
        if goal.order.is_empty() && goal.rows.is_none() {
            return best;
        }

        // A start that is read in the goal's order saves the sort, and stops at the limit.
        let share = goal.rows.map(|wanted| (wanted / best.rows()).min(1.0));
        if goal.order.is_empty() {
            starts = vec![best.steps[0].relation];
        } else {
            best.cost += best.rows() * SORT_COST;
        }
        for start in starts {
            let wanted = share.map(|share| (relations[start].rows * share).max(1.0));
            let read = self.read(start, &[], Goal { rows: wanted, ..goal });
            let Some(read) = read.filter(|read| read.is_ordered) else { continue };
            let order = self.complete(start, wanted.unwrap_or(relations[start].rows), read);
            if order.cost < best.cost {
                best = Order { streams: Some(wanted), ..order };
            }
        }
        best
    }

    fn complete(&mut self, start: usize, rows: f64, read: Read) -> Order {
        let first = Step { relation: start, method: Method::Hash, rows };
        let mut order = Order { steps: vec![first], streams: None, cost: read.cost };
        let mut placed: Relations = 1 << start;
        loop {
            let relations = self.graph.relations.iter().enumerate();
            let ready = relations.filter(|(at, r)| placed & 1 << at == 0 && r.needs & !placed == 0);
            // A cross join comes only when nothing else can: an estimate of one row may be wrong.
            let any_linked = ready.clone().any(|(_, r)| r.neighbours & placed != 0);
            let options = ready
                .filter(|(_, r)| !any_linked || r.neighbours & placed != 0)
                .map(|(at, _)| self.step(placed, order.rows(), at));
            let score = |(step, cost): &(Step, f64)| cost + step.rows * LATER_COST;
            let Some((step, cost)) = options.min_by(|a, b| score(a).total_cmp(&score(b))) else {
                return order;
            };
            placed |= 1 << step.relation;
            order.cost += cost + step.rows;
            order.steps.push(step);
        }
    }

    fn step(&mut self, placed: Relations, rows: f64, next: usize) -> (Step, f64) {
        let relation = &self.graph.relations[next];
        let candidate = self.candidate(placed, next);
        let whole = self.whole[next];
        let hashing = match relation.kind {
            _ if !candidate.has_equality => rows * relation.rows,
            JoinKind::Inner => rows.min(relation.rows) * BUILD_COST + rows.max(relation.rows),
            _ => relation.rows * BUILD_COST + rows,
        };
        let looping = |read: Read| rows * (RESTART_COST + read.cost);
        let (method, cost) = match candidate.lookup {
            _ if relation.is_lateral => (Method::Lateral, looping(whole)),
            Some(read) if looping(read) < whole.cost + hashing => (Method::Lookup, looping(read)),
            _ => (Method::Hash, whole.cost + hashing),
        };
        let growth = match relation.kind {
            JoinKind::Inner => candidate.matches,
            JoinKind::Left => candidate.matches.max(1.0),
            JoinKind::Semi => candidate.matches.min(0.9),
            JoinKind::Anti => 0.5,
        };
        let rows = (rows * growth * candidate.after_selectivity).clamp(1.0, MAX_ROWS);
        (Step { relation: next, method, rows }, cost)
    }

    fn candidate(&mut self, placed: Relations, next: usize) -> Candidate {
        let relation = &self.graph.relations[next];
        let key = (next, placed & relation.neighbours);
        if let Some(known) = self.candidates.get(&key) {
            return *known;
        }
        let link = self.graph.link(placed, next, self.statistics);
        let on: Vec<&Expr> = link.on.iter().map(|conjunct| &**conjunct).collect();
        // Unless the join narrows the read, a wrong estimate would make a loop quadratic.
        let mut lookup =
            self.read(next, &on, Goal::default()).filter(|read| read.cost < self.whole[next].cost);
        let mut matches = relation.rows * link.selectivity;
        // An equality is better judged from both tables, and a range from the index.
        match &mut lookup {
            Some(read) if link.has_equality => read.cost = read.cost.max(matches * read.row_cost),
            Some(read) => matches = matches.min(read.rows),
            None => {}
        }
        let candidate = Candidate {
            matches,
            after_selectivity: link.after.iter().map(|c| estimate::selectivity(c)).product(),
            has_equality: link.has_equality,
            lookup,
        };
        self.candidates.insert(key, candidate);
        candidate
    }

    /// The best way to read a relation that is a table, under further conjuncts.
    fn read(&self, relation: usize, on: &[&Expr], goal: Goal) -> Option<Read> {
        let (scan, own) = estimate::as_table_read(&self.graph.relations[relation].plan)?;
        let conjuncts = [on, &own].concat();
        if !on.is_empty() && conjuncts.iter().any(|conjunct| is_volatile(conjunct)) {
            return None;
        }
        let request = Request {
            scan,
            statistics: self.statistics,
            conjuncts: &conjuncts,
            needed: self.needed,
            goal,
        };
        let path = request.best_path();
        if let Some(merge) = request.best_merge(&path) {
            let (cost, rows) = (merge.cost, merge.rows);
            return Some(Read { cost, is_ordered: false, rows, row_cost: cost / rows.max(1.0) });
        }
        let locks_whole_table = scan.locking.is_some() && !path.ranges.is_narrowed();
        Some(Read {
            cost: path.cost + if locks_whole_table { TABLE_LOCK_COST } else { 0.0 },
            is_ordered: path.ordered,
            rows: path.ranges.rows,
            row_cost: row_cost(path.index, path.index_only),
        })
    }
}
