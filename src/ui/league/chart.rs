//! A bar chart of one figure by week. It is laid out in percentages, so its text keeps its size at any width.

use leptos::prelude::*;

use super::long_date;
use crate::views::takings::Week;

/// Percentages of the drawing. Scale labels sit on the left of the bars, and dates below them.
const LEFT: f64 = 12.0;
const TOP: f64 = 7.0;
const BASE: f64 = 85.0;
const DATE_LABELS: usize = 4;

pub struct Measure {
    pub name: &'static str,
    pub of: fn(&Week) -> i64,
    pub written: fn(i64) -> String,
    /// How many of the figure make one on the scale.
    pub unit: i64,
}

pub fn chart(measure: &Measure, weeks: &[Week]) -> AnyView {
    let Measure { name, of, written, unit } = *measure;
    let percent = |share: f64| format!("{share:.2}%");
    let best = weeks.iter().max_by_key(|week| of(week)).filter(|week| of(week) > 0);
    let step = scale_step(best.map_or(0, of), unit);
    let height = |value: i64| (BASE - TOP) * value as f64 / (2 * step * unit) as f64;
    let width = (100.0 - LEFT) / weeks.len() as f64;
    let centre = |at: usize| LEFT + width * (at as f64 + 0.5);

    let rules = [0, step, 2 * step].map(|mark| {
        let y = percent(BASE - height(mark * unit));
        view! {
            <line x1=percent(LEFT) x2="100%" y1=y.clone() y2=y.clone()></line>
            <text class="chart-scale" x=percent(LEFT - 1.5) y=y>{mark}</text>
        }
    });
    let bars = weeks.iter().enumerate().map(|(at, week)| {
        let (x, tall) = (centre(at) - 0.36 * width, height(of(week)));
        view! { <rect x=percent(x) y=percent(BASE - tall) width=percent(0.72 * width) height=percent(tall) rx="2"></rect> }
    });
    let every = weeks.len().div_ceil(DATE_LABELS).max(1);
    let dates = weeks.iter().enumerate().skip(every / 2).step_by(every).map(|(at, week)| {
        view! { <text x=percent(centre(at)) y="98%">{week.monday.strftime("%-d %b").to_string()}</text> }
    });
    let summary = match best {
        Some(week) => format!("Best: {}, in the week of {}", written(of(week)), long_date(week.monday)),
        None => "None in these weeks".into(),
    };
    let label = format!("{name} by week, as a bar chart. {summary}. The figures are in the table.");
    view! {
        <figure class="card stack tight chart">
            <figcaption class="row spread"><h2>{name}</h2><span class="hint">{summary}</span></figcaption>
            <svg role="img" aria-label=label>{rules} {bars.collect_view()} {dates.collect_view()}</svg>
        </figure>
    }
    .into_any()
}

/// The smallest round number of units of which two reach `most`.
fn scale_step(most: i64, unit: i64) -> i64 {
    let mut round = (0..15).flat_map(|power| [1, 2, 3, 4, 5, 6, 8].map(|digit| digit * 10_i64.pow(power)));
    round.find(|step| 2 * step * unit >= most).unwrap_or(most)
}
