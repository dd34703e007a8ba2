//! The tables that `cargo xtask bench` prints.

use std::time::Duration;

use super::sysbench::Measurement;
use super::workload::{MAX_IDLE_MEGABYTES, MAX_STARTUP_MILLISECONDS, MAX_TEXT_LOSS, Workload};
use crate::markdown;
use crate::server::Kind;

/// All that was measured on one server.
pub struct Results {
    pub kind: Kind,
    pub version: String,
    pub startup: Duration,
    pub idle_megabytes: f64,
    pub prepare: Duration,
    /// One for each workload.
    pub measurements: Vec<Measurement>,
}

pub fn render(workloads: &[Workload], servers: &[Results]) -> String {
    let report = Report { workloads, servers };
    let tables = [
        report.rates(),
        report.details("p99, ms", |m| format!("{:.2}", m.p99_milliseconds)),
        report.details("Server CPU, µs a transaction", |m| format!("{:.1}", m.cpu_microseconds)),
        report.footprint(),
    ];
    tables.map(|rows| markdown::table(&rows)).join("\n")
}

struct Report<'a> {
    workloads: &'a [Workload],
    servers: &'a [Results],
}

type Row = Vec<String>;

impl Report<'_> {
    fn rates(&self) -> Vec<Row> {
        let mut rows =
            vec![self.header("Transactions a second", &["Over the faster peer", "Target"])];
        for (index, workload) in self.workloads.iter().enumerate() {
            let rate = |server: &Results| server.measurements[index].rate;
            let [ratio, mut target] = self.ratio(rate, workload.target);
            if let Some(loss) = self.text_loss(index) {
                let text =
                    format!("loses {:.0}% (at most {:.0}%)", loss * 100.0, MAX_TEXT_LOSS * 100.0);
                target = verdict(text, loss <= MAX_TEXT_LOSS);
            }
            rows.push(self.row(&workload.name(), |s| format!("{:.0}", rate(s)), [ratio, target]));
        }
        let seconds = |server: &Results| server.prepare.as_secs_f64();
        let ratio = self.ratio(|server| seconds(server).recip(), Some(1.0));
        rows.push(self.row("prepare", |server| format!("{:.2} s", seconds(server)), ratio));
        rows
    }

    fn details(&self, title: &str, cell: fn(&Measurement) -> String) -> Vec<Row> {
        let rows = self.workloads.iter().enumerate().map(|(index, workload)| {
            self.row(&workload.name(), |server| cell(&server.measurements[index]), [])
        });
        [self.header(title, &[])].into_iter().chain(rows).collect()
    }

    fn footprint(&self) -> Vec<Row> {
        let row = |title, value: fn(&Results) -> f64, most: f64| {
            let target =
                self.rutile().map(|r| verdict(format!("at most {most}"), value(r) <= most));
            self.row(title, |server| format!("{:.0}", value(server)), [target.unwrap_or_default()])
        };
        let startup = |server: &Results| server.startup.as_secs_f64() * 1e3;
        vec![
            self.header("A new server", &["Target"]),
            row("First answer, ms", startup, MAX_STARTUP_MILLISECONDS),
            row("Idle memory, MB", |server| server.idle_megabytes, MAX_IDLE_MEGABYTES),
        ]
    }

    /// Rutile's speed over the faster peer's, and whether it reaches `target`. Blank without both.
    fn ratio(&self, speed: impl Fn(&Results) -> f64, target: Option<f64>) -> [String; 2] {
        let peers = self.servers.iter().filter(|server| server.kind != Kind::Rutile);
        let (Some(rutile), Some(best)) = (self.rutile(), peers.map(&speed).reduce(f64::max)) else {
            return Default::default();
        };
        let ratio = speed(rutile) / best;
        let target = target.map(|target| verdict(format!("{target:.1}x"), ratio >= target));
        [format!("{ratio:.2}x"), target.unwrap_or_default()]
    }

    /// For a text workload, the share of its prepared rate that Rutile loses.
    fn text_loss(&self, index: usize) -> Option<f64> {
        let text = Some(self.workloads[index]).filter(|workload| workload.text)?;
        let prepared = self.workloads.iter().position(|w| w.script == text.script && !w.text)?;
        let measurements = &self.rutile()?.measurements;
        Some(1.0 - measurements[index].rate / measurements[prepared].rate)
    }

    fn rutile(&self) -> Option<&Results> {
        self.servers.iter().find(|server| server.kind == Kind::Rutile)
    }

    fn header(&self, title: &str, after: &[&str]) -> Row {
        self.row(title, |server| server.kind.name().into(), after.iter().map(|&cell| cell.into()))
    }

    fn row(
        &self,
        title: &str,
        cell: impl Fn(&Results) -> String,
        after: impl IntoIterator<Item = String>,
    ) -> Row {
        [title.into()].into_iter().chain(self.servers.iter().map(cell)).chain(after).collect()
    }
}

fn verdict(target: String, met: bool) -> String {
    format!("{target}: {}", if met { "met" } else { "MISSED" })
}

#[test]
fn rutile_is_held_against_the_faster_peer_and_its_own_prepared_rate() {
    let results = |kind, rates: [f64; 2], prepare| Results {
        kind,
        version: String::new(),
        startup: Duration::ZERO,
        idle_megabytes: 0.0,
        prepare: Duration::from_secs(prepare),
        measurements: Vec::from(rates.map(|rate| Measurement {
            rate,
            p99_milliseconds: 0.0,
            cpu_microseconds: 0.0,
        })),
    };
    let servers = [
        results(Kind::Mysql, [50.0, 40.0], 5),
        results(Kind::Rutile, [100.0, 80.0], 10),
        results(Kind::Mariadb, [60.0, 20.0], 20),
    ];
    let rows = Report { workloads: &super::workload::ALL[..2], servers: &servers }.rates();
    assert_eq!(rows[1][4..], ["1.67x", "1.6x: met"]);
    assert_eq!(rows[2][4..], ["2.00x", "loses 20% (at most 15%): MISSED"]);
    assert_eq!(rows[3][4..], ["0.50x", "1.0x: MISSED"]);
}
