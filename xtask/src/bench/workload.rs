//! What is measured, and what Rutile aims for.

/// The share of its prepared rate that Rutile may lose when statements are sent as text.
pub const MAX_TEXT_LOSS: f64 = 0.15;
pub const MAX_STARTUP_MILLISECONDS: f64 = 100.0;
pub const MAX_IDLE_MEGABYTES: f64 = 40.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Workload {
    pub script: &'static str,
    /// Whether statements are sent as text, and not prepared.
    pub text: bool,
    /// The least ratio of Rutile's rate to the faster peer's. Text has [`MAX_TEXT_LOSS`] instead.
    pub target: Option<f64>,
}

/// In the order in which they run: readers first, so that they pay for no writer's flushing, and
/// last the two that change the number of rows.
pub const ALL: &[Workload] = &[
    prepared("oltp_point_select", 1.6),
    text("oltp_point_select"),
    prepared("oltp_read_only", 2.0),
    text("oltp_read_only"),
    prepared("select_random_points", 1.0),
    prepared("select_random_ranges", 1.0),
    prepared("oltp_read_write", 2.0),
    text("oltp_read_write"),
    prepared("oltp_write_only", 1.5),
    text("oltp_write_only"),
    prepared("oltp_update_index", 1.0),
    prepared("oltp_update_non_index", 1.0),
    prepared("oltp_delete", 1.0),
    prepared("oltp_insert", 1.0),
];

const fn prepared(script: &'static str, target: f64) -> Workload {
    Workload { script, text: false, target: Some(target) }
}

const fn text(script: &'static str) -> Workload {
    Workload { script, text: true, target: None }
}

impl Workload {
    pub fn name(&self) -> String {
        format!("{}{}", self.script, if self.text { ":text" } else { "" })
    }
}
