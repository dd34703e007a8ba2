//! A tree of joins, as relations and the predicates between them.

use std::borrow::Cow;

use rutile_plan::logical::JoinKind;
use rutile_plan::{Expr, Logical};

use crate::Statistics;
use crate::columns::{ColumnSet, as_column};
use crate::conditions::{as_equality, equals, has_volatile, into_conjuncts, is_volatile};
use crate::estimate::{self, Spread};

/// A bit for each relation, by its position.
pub type Relations = u128;

pub struct Graph {
    pub relations: Vec<Relation>,
    predicates: Vec<Predicate>,
    classes: Vec<Class>,
}

pub struct Relation {
    pub plan: Logical,
    pub kind: JoinKind,
    pub columns: ColumnSet,
    pub rows: f64,
    /// Those that must come before it.
    pub needs: Relations,
    /// Those that it shares a condition with.
    pub neighbours: Relations,
    pub is_lateral: bool,
    /// The conjuncts that belong to this join alone, and cannot move to another.
    on: Vec<Expr>,
}

struct Predicate {
    expr: Expr,
    reads: Relations,
}

/// Columns that are all equal, each with its relation. Any two of them can join.
struct Class {
    members: Vec<(usize, Expr)>,
    domain: f64,
}

/// What adding a relation to some others brings into force.
#[derive(Default)]
pub struct Link<'a> {
    pub on: Vec<Cow<'a, Expr>>,
    /// Conjuncts for the rows that come out of a left join.
    pub after: Vec<&'a Expr>,
    /// The share of all pairs that satisfy `on`.
    pub selectivity: f64,
    pub has_equality: bool,
}

impl Graph {
    /// Without `reorder` it has just the two sides of the topmost join, in their order.
    pub fn new(plan: Logical, reorder: bool, statistics: &dyn Statistics) -> Self {
        let mut graph = Self { relations: Vec::new(), predicates: Vec::new(), classes: Vec::new() };
        let mut pool = Vec::new();
        let reorder = reorder && width(&plan) <= Relations::BITS as usize && is_movable(&plan);
        match plan {
            Logical::Join { kind, left, right, condition } if !reorder => {
                graph.add(*left, JoinKind::Inner, Vec::new(), statistics);
                graph.add(*right, kind, into_conjuncts(condition), statistics);
                graph.relations[1].needs = 1;
            }
            other => graph.flatten(other, &mut pool, statistics),
        }
        pool.into_iter().for_each(|conjunct| graph.add_predicate(conjunct));
        for at in 0..graph.classes.len() {
            let members = graph.classes[at].members.iter();
            let spreads: Vec<_> = members.map(|(r, e)| graph.spread(*r, e, statistics)).collect();
            graph.classes[at].domain = Spread::domain(&spreads);
        }
        graph
    }

    fn flatten(&mut self, plan: Logical, pool: &mut Vec<Expr>, statistics: &dyn Statistics) {
        if !is_movable(&plan) {
            return self.add(plan, JoinKind::Inner, Vec::new(), statistics);
        }
        match plan {
            Logical::Filter { input, condition } => {
                self.flatten(*input, pool, statistics);
                pool.extend(into_conjuncts(condition));
            }
            Logical::Join { kind: JoinKind::Inner, left, right, condition } => {
                self.flatten(*left, pool, statistics);
                self.flatten(*right, pool, statistics);
                pool.extend(into_conjuncts(condition));
            }
            Logical::Join { kind, left, right, condition } => {
                self.flatten(*left, pool, statistics);
                self.add(*right, kind, into_conjuncts(condition), statistics);
            }
            other => self.add(other, JoinKind::Inner, Vec::new(), statistics),
        }
    }

    fn add(&mut self, plan: Logical, kind: JoinKind, on: Vec<Expr>, statistics: &dyn Statistics) {
        let lateral = self.owners(&ColumnSet::read_within(&plan));
        let mut needs = lateral | self.owners(&ColumnSet::default().with_reads(&on));
        if lateral != 0 && has_volatile(&plan) {
            // It must run for as many rows as it was written to.
            needs = (1 << self.relations.len()) - 1;
        }
        self.relations.push(Relation {
            kind,
            columns: ColumnSet::given_by(&plan),
            rows: estimate::rows(statistics, &plan),
            needs,
            neighbours: needs,
            is_lateral: lateral != 0,
            on,
            plan,
        });
    }

    fn add_predicate(&mut self, expr: Expr) {
        let mut reads = self.owners(&ColumnSet::read_by(&expr));
        if let Some([Some(a), Some(b)]) =
            as_equality(&expr).map(|e| e.each_ref().map(|e| self.member(e)))
            && a.0 != b.0
        {
            let mut members = self.take_class(a);
            if !members.iter().any(|member| same_column(&member.1, &b.1)) {
                members.extend(self.take_class(b));
            }
            reads = members.iter().fold(0, |all, (relation, _)| all | 1 << relation);
            self.classes.push(Class { members, domain: 1.0 });
        } else {
            self.predicates.push(Predicate { expr, reads });
        }
        for (at, relation) in self.relations.iter_mut().enumerate() {
            if reads & 1 << at != 0 {
                relation.neighbours |= reads & !(1 << at);
            }
        }
    }

    fn member(&self, expr: &Expr) -> Option<(usize, Expr)> {
        let id = as_column(expr)?;
        let at = self.relations.iter().position(|relation| relation.columns.contains(id))?;
        (self.relations[at].kind == JoinKind::Inner).then(|| (at, expr.clone()))
    }

    fn take_class(&mut self, member: (usize, Expr)) -> Vec<(usize, Expr)> {
        let holds = |class: &Class| class.members.iter().any(|(_, e)| same_column(e, &member.1));
        match self.classes.iter().position(holds) {
            Some(at) => self.classes.remove(at).members,
            None => vec![member],
        }
    }

    fn owners(&self, columns: &ColumnSet) -> Relations {
        let owning =
            self.relations.iter().enumerate().filter(|(_, r)| r.columns.intersects(columns));
        owning.fold(0, |all, (at, _)| all | 1 << at)
    }

    fn spread(&self, relation: usize, expr: &Expr, statistics: &dyn Statistics) -> Spread {
        let Relation { plan, rows, .. } = &self.relations[relation];
        let traced = as_column(expr).and_then(|id| Spread::of(statistics, plan, id));
        traced.unwrap_or(Spread {
            rows: *rows,
            distinct: rows / 2.0,
            is_known: false,
            leads_index: false,
        })
    }

    /// Everything that any relation or condition reads.
    pub fn reads(&self) -> ColumnSet {
        let members = self.classes.iter().flat_map(|class| &class.members).map(|(_, expr)| expr);
        let own = self.relations.iter().flat_map(|relation| &relation.on);
        let all = self.predicates.iter().map(|predicate| &predicate.expr).chain(members).chain(own);
        ColumnSet::default().with_reads(all)
    }

    pub fn link(&self, placed: Relations, next: usize, statistics: &dyn Statistics) -> Link<'_> {
        let relation = &self.relations[next];
        let mut link = Link { selectivity: 1.0, ..Link::default() };
        link.on.extend(relation.on.iter().map(Cow::Borrowed));
        for Predicate { expr, reads } in &self.predicates {
            let is_new = reads & 1 << next != 0 || placed == 0;
            if is_new && reads & !(placed | 1 << next) == 0 {
                match relation.kind {
                    JoinKind::Inner => link.on.push(Cow::Borrowed(expr)),
                    _ => link.after.push(expr),
                }
            }
        }
        let mut keys = KeyDomains::default();
        for conjunct in &link.on {
            match self.sides(conjunct, next) {
                Some(sides) => {
                    let spreads = sides.map(|(at, expr)| self.spread(at, expr, statistics));
                    keys.add(Spread::domain(&spreads), spreads);
                }
                None => link.selectivity *= estimate::selectivity(conjunct),
            }
        }
        for class in &self.classes {
            let mut own = class.members.iter().filter(|(at, _)| *at == next).peekable();
            let Some(&first) = own.peek() else { continue };
            let earlier = class.members.iter().find(|(at, _)| placed & 1 << at != 0);
            if let Some(earlier) = earlier {
                let spreads = [earlier, first].map(|(at, expr)| self.spread(*at, expr, statistics));
                keys.add(class.domain, spreads);
            }
            if let Some((_, anchor)) = earlier.or_else(|| own.next()) {
                link.on.extend(own.map(|(_, e)| Cow::Owned(equals(anchor.clone(), e.clone()))));
            }
        }
        link.has_equality = keys.0.is_some();
        link.selectivity /= keys.combined();
        link
    }

    /// The sides of an equality between `next` and other relations, each with a relation it reads.
    fn sides<'a>(&self, conjunct: &'a Expr, next: usize) -> Option<[(usize, &'a Expr); 2]> {
        let [a, b] = as_equality(conjunct)?;
        let [x, y] = [a, b].map(|side| self.owners(&ColumnSet::read_by(side)));
        let is_key = x != 0 && y != 0 && x & y == 0 && (x == 1 << next || y == 1 << next);
        is_key.then(|| [(x.trailing_zeros() as usize, a), (y.trailing_zeros() as usize, b)])
    }
}

/// The number of values that a join's key can have. The parts of a key are seldom independent, so
/// it is their product only up to the rows of the smallest table.
#[derive(Default)]
struct KeyDomains(Option<(f64, f64, f64)>);

impl KeyDomains {
    fn add(&mut self, domain: f64, [a, b]: [Spread; 2]) {
        let (product, largest, cap) = self.0.get_or_insert((1.0, 1.0, 1.0));
        *product *= domain.max(1.0);
        *largest = largest.max(domain);
        *cap = cap.max(a.rows.min(b.rows));
    }

    fn combined(&self) -> f64 {
        self.0.map_or(1.0, |(product, largest, cap)| product.min(cap).max(largest))
    }
}

fn same_column(a: &Expr, b: &Expr) -> bool {
    a.kind == b.kind && a.ty.collation == b.ty.collation
}

/// Whether the node is a join, or a filter on one, that may be taken apart.
fn is_movable(plan: &Logical) -> bool {
    match plan {
        Logical::Filter { input, condition } => is_movable(input) && !is_volatile(condition),
        Logical::Join { condition, .. } => !condition.iter().any(is_volatile),
        _ => false,
    }
}

/// At least the number of relations that the plan flattens to.
fn width(plan: &Logical) -> usize {
    match plan {
        Logical::Filter { input, .. } => width(input),
        Logical::Join { left, right, .. } => width(left) + width(right),
        _ => 1,
    }
}
