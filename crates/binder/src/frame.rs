//! The frame clause of a window.

use rutile_functions::{self as functions, Settings};
use rutile_parser::ast::{self, FrameBound, FrameUnits};
use rutile_plan::window::{Edge, Frame, Offset, illegal_frame};
use rutile_plan::{ExprKind, SortKey};
use rutile_types::{DataType, Error, Repr, Result, code};

use crate::binder::{Binder, Progress};

/// A checked frame clause, whose offsets are not yet tied to the window's key.
pub struct Extent {
    units: FrameUnits,
    /// The start and the end, each with the unit of its interval.
    edges: [(Edge, Option<String>); 2],
}

impl<'a> Binder<'a> {
    /// `key` is the type of the window's `ORDER BY` key, if it has exactly one.
    pub fn extent(
        &mut self,
        frame: &'a ast::Frame,
        key: Option<&DataType>,
        window: &str,
    ) -> Result<Extent> {
        use FrameBound::*;
        let fault = |code, fault| Err(Error::new(code, format!("Window '{window}': {fault}.")));
        match (&frame.start, &frame.end) {
            (UnboundedFollowing, _) => {
                fault(code::WINDOW_FRAME_START_ILLEGAL, "frame start cannot be UNBOUNDED FOLLOWING")
            }
            (_, UnboundedPreceding) => {
                fault(code::WINDOW_FRAME_END_ILLEGAL, "frame end cannot be UNBOUNDED PRECEDING")
            }
            (CurrentRow, Preceding(_)) | (Following(_), Preceding(_) | CurrentRow) => {
                Err(illegal_frame(window))
            }
            (start, end) => {
                let start = self.edge(start, frame.units, key, window)?;
                let end = self.edge(end, frame.units, key, window)?;
                Ok(Extent { units: frame.units, edges: [start, end] })
            }
        }
    }

    fn edge(
        &mut self,
        bound: &'a FrameBound,
        units: FrameUnits,
        key: Option<&DataType>,
        window: &str,
    ) -> Result<(Edge, Option<String>)> {
        let (offset, following) = match bound {
            FrameBound::Preceding(offset) => (offset, false),
            FrameBound::Following(offset) => (offset, true),
            FrameBound::CurrentRow if units == FrameUnits::Rows => {
                return Ok((Edge::CurrentRow, None));
            }
            FrameBound::CurrentRow => return Ok((Edge::Peers, None)),
            _ => return Ok((Edge::Unbounded, None)),
        };
        check_units(units, offset.unit.is_some(), key, window)?;
        let amount = self.expr(&offset.amount)?;
        if !functions::is_row_independent(&amount) {
            let message = format!("Window '{window}' has a non-constant frame bound.");
            return Err(Error::new(code::WINDOW_RANGE_BOUND_NOT_CONSTANT, message));
        }
        let is_literal = matches!(amount.kind, ExprKind::Literal(_));
        if units == FrameUnits::Rows && is_literal && !amount.ty.kind.is_integer() {
            return Err(illegal_frame(window));
        }
        let edge = Edge::Offset(Box::new(Offset { following, amount, reach: None }));
        Ok((edge, offset.unit.clone()))
    }
}

impl Extent {
    pub fn copy(&self, progress: &mut Progress) -> Result<Self> {
        let mut edges = self.edges.clone();
        for (edge, _) in &mut edges {
            if let Edge::Offset(offset) = edge {
                offset.amount = progress.copy(&offset.amount)?;
            }
        }
        Ok(Self { units: self.units, edges })
    }
}

/// Without a frame clause, a frame runs through the current row's peers.
pub fn over_key(
    extent: Option<Extent>,
    key: Option<&SortKey>,
    window_name: String,
    settings: &Settings,
) -> Result<Frame> {
    let Some(Extent { units, mut edges }) = extent else {
        return Ok(Frame { start: Edge::Unbounded, end: Edge::Peers, window_name });
    };
    for (edge, unit) in &mut edges {
        if let (Edge::Offset(offset), FrameUnits::Range, Some(key)) = (edge, units, key) {
            let (amount, unit) = (offset.amount.clone(), unit.as_deref());
            offset.reach = Some(functions::reach(key, offset.following, amount, unit, settings)?);
        }
    }
    let [(start, _), (end, _)] = edges;
    Ok(Frame { start, end, window_name })
}

fn check_units(
    units: FrameUnits,
    is_interval: bool,
    key: Option<&DataType>,
    window: &str,
) -> Result<()> {
    let is_temporal = key.filter(|ty| ty.repr() != Repr::Bytes).map(|ty| ty.kind.is_temporal());
    let (code, fault) = match (units, is_temporal, is_interval) {
        (FrameUnits::Rows, _, true) => {
            (code::WINDOW_ROWS_INTERVAL_USE, ": INTERVAL can only be used with RANGE frames.")
        }
        (FrameUnits::Range, None, _) => (
            code::WINDOW_RANGE_FRAME_ORDER_TYPE,
            " with RANGE N PRECEDING/FOLLOWING frame requires exactly one ORDER BY expression, of \
             numeric or temporal type",
        ),
        (FrameUnits::Range, Some(true), false) => (
            code::WINDOW_RANGE_FRAME_TEMPORAL_TYPE,
            " with RANGE frame has ORDER BY expression of datetime type. Only INTERVAL bound \
             value allowed.",
        ),
        (FrameUnits::Range, Some(false), true) => (
            code::WINDOW_RANGE_FRAME_NUMERIC_TYPE,
            " with RANGE frame has ORDER BY expression of numeric type, INTERVAL bound value not \
             allowed.",
        ),
        _ => return Ok(()),
    };
    Err(Error::new(code, format!("Window '{window}'{fault}")))
}
