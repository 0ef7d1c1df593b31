//! Counts requests, and writes what the server is doing in Prometheus's text format.

use std::{
    collections::BTreeMap,
    fmt::{Display, Write},
    sync::Mutex,
    time::Duration,
};

use crate::{App, locked, queue::QueueStats};

/// The upper bounds of the histogram of latency, in seconds.
const BOUNDS: [f64; 12] = [
    0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 5.0, 30.0,
];

#[derive(Clone, Default)]
struct Route {
    /// By method and status.
    replies: BTreeMap<(&'static str, u16), u64>,
    /// How many took up to each bound and more than the one before, and last the rest.
    took: [u64; BOUNDS.len() + 1],
    seconds: f64,
}

/// By the route's template, so that no client can add to it.
#[derive(Default)]
pub struct Requests(Mutex<BTreeMap<String, Route>>);

impl Requests {
    pub fn count(&self, route: &str, method: &'static str, status: u16, took: Duration) {
        let (seconds, mut routes) = (took.as_secs_f64(), locked(&self.0));
        let route = match routes.get_mut(route) {
            Some(known) => known,
            None => routes.entry(route.to_owned()).or_default(),
        };
        *route.replies.entry((method, status)).or_default() += 1;
        route.took[BOUNDS.partition_point(|&bound| bound < seconds)] += 1;
        route.seconds += seconds;
    }

    fn write(&self, text: &mut Text) {
        let routes = locked(&self.0).clone();
        text.begin("requests_total", "Requests answered.");
        for (route, counts) in &routes {
            for ((method, status), count) in &counts.replies {
                let labels = format!(r#"route="{route}",method="{method}",status="{status}""#);
                text.sample("", &labels, count);
            }
        }
        let help = "From a request's headers to its reply's.";
        text.begin_as("histogram", "request_seconds", help);
        for (route, counts) in &routes {
            let (labels, mut count) = (format!(r#"route="{route}""#), 0);
            let bounds = BOUNDS.iter().map(f64::to_string).chain(["+Inf".into()]);
            for (bound, more) in bounds.zip(counts.took) {
                count += more;
                text.sample("_bucket", &format!(r#"{labels},le="{bound}""#), count);
            }
            text.sample("_sum", &labels, counts.seconds);
            text.sample("_count", &labels, count);
        }
    }
}

#[derive(Default)]
struct Text {
    lines: String,
    /// Of the metric that was begun last.
    name: &'static str,
}

impl Text {
    fn begin(&mut self, name: &'static str, help: &str) {
        let is_counter = name.ends_with("_total");
        self.begin_as(if is_counter { "counter" } else { "gauge" }, name, help);
    }

    fn begin_as(&mut self, kind: &str, name: &'static str, help: &str) {
        self.name = name;
        let _ = writeln!(self.lines, "# HELP ranka_{name} {help}");
        let _ = writeln!(self.lines, "# TYPE ranka_{name} {kind}");
    }

    fn sample(&mut self, suffix: &str, labels: &str, value: impl Display) {
        let _ = match labels {
            "" => writeln!(self.lines, "ranka_{}{suffix} {value}", self.name),
            _ => writeln!(
                self.lines,
                "ranka_{}{suffix}{{{labels}}} {value}",
                self.name
            ),
        };
    }

    fn single(&mut self, name: &'static str, help: &str, value: impl Display) {
        self.begin(name, help);
        self.sample("", "", value);
    }
}

pub async fn report(app: &App) -> String {
    let mut text = Text::default();
    app.requests.write(&mut text);
    write_limits(app, &mut text);
    text.single("games", "Games in memory.", app.rooms.count().await);
    write_store(app, &mut text);
    write_queues(app, &mut text);
    text.lines
}

fn write_limits(app: &App, text: &mut Text) {
    let (connections, sockets) = (&app.limits.connections, &app.limits.sockets);
    text.single("connections", "Open now.", connections.taken());
    text.single("connections_limit", "The most.", connections.most());
    text.single("sockets", "Sockets and held requests.", sockets.taken());
    text.single("sockets_limit", "The most.", sockets.most());
    text.begin("refusals_total", "Refusals by each limit.");
    for (limit, count) in app.limits.refusals() {
        text.sample("", &format!(r#"limit="{limit}""#), count);
    }
}

fn write_store(app: &App, text: &mut Text) {
    let stats = app.store.stats();
    text.single("store_commits_total", "Transactions.", stats.commits);
    text.single("store_writes_total", "Writes in them.", stats.writes);
    text.single("store_failures_total", "Failures.", stats.failures);
    text.single("store_queued", "Writes that are waiting.", stats.queued);
    let seconds = stats.commit_seconds;
    text.single("store_commit_seconds_total", "Time committing.", seconds);
}

fn write_queues(app: &App, text: &mut Text) {
    let queues = app.queues().map(|queue| queue.stats());
    let mut each = |name, help, value: fn(&QueueStats) -> u64| {
        text.begin(name, help);
        for queue in &queues {
            text.sample("", &format!(r#"queue="{}""#, queue.name), value(queue));
        }
    };
    let help = "Jobs arriving, waiting or running.";
    each("queue_jobs", help, |queue| queue.jobs as u64);
    each("queue_running", "At work.", |queue| queue.running as u64);
    each("queue_joined_total", "Jobs let in.", |queue| queue.joined);
    each("queue_refused_total", "Refused.", |queue| queue.refused);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_histogram_is_cumulative_and_includes_its_bounds() {
        let (requests, mut text) = (Requests::default(), Text::default());
        for milliseconds in [250, 500, 60_000] {
            requests.count("/a/{id}", "GET", 200, Duration::from_millis(milliseconds));
        }
        requests.write(&mut text);
        for line in [
            r#"ranka_requests_total{route="/a/{id}",method="GET",status="200"} 3"#,
            r#"ranka_request_seconds_bucket{route="/a/{id}",le="0.1"} 0"#,
            r#"ranka_request_seconds_bucket{route="/a/{id}",le="0.25"} 1"#,
            r#"ranka_request_seconds_bucket{route="/a/{id}",le="30"} 2"#,
            r#"ranka_request_seconds_bucket{route="/a/{id}",le="+Inf"} 3"#,
            r#"ranka_request_seconds_sum{route="/a/{id}"} 60.75"#,
        ] {
            assert!(text.lines.lines().any(|found| found == line), "{line}");
        }
    }
}
