//! Whether quiz night pays: teams, heads and entry fees by week.

use leptos::prelude::*;

use super::{
    chart::{Measure, chart},
    columns, long_date, numbers,
};
use crate::{
    domain::money,
    ui::host::venue_heading::{Tab, heading},
    views::{takings::Week, venue::Venue},
};

pub const QUARTER: u8 = 13;
pub const YEAR: u8 = 52;

const MEASURES: [Measure; 3] = [
    Measure { name: "Teams", of: |week| week.teams, written: |count| count.to_string(), unit: 1 },
    Measure { name: "Heads", of: |week| week.heads, written: |count| count.to_string(), unit: 1 },
    Measure { name: "Takings", of: |week| week.cents, written: money::written, unit: 100 },
];

/// The last of `weeks` is `back` weeks before this one.
pub fn page(venue: &Venue, weeks: &[Week], back: u16) -> AnyView {
    let count = weeks.len() as u16;
    let is_year = count == u16::from(YEAR);
    let link = |words: &'static str, year: bool, back: u16, current: bool| {
        let path = format!("{}/takings?year={year}&back={back}", venue.path());
        view! { <a class="button small" href=path aria-current=current.then_some("page")>{words}</a> }
    };
    let nights: i64 = weeks.iter().map(|week| week.nights).sum();
    let total = |measure: &Measure| weeks.iter().map(measure.of).sum::<i64>();
    let line = |label: String, nights: String, figure: &dyn Fn(&Measure) -> String| {
        view! { <tr><th scope="row">{label}</th>{numbers([nights].into_iter().chain(MEASURES.iter().map(figure)))}</tr> }
    };
    let rows = weeks.iter().rev().map(|week| {
        line(long_date(week.monday), week.nights.to_string(), &|measure: &Measure| {
            (measure.written)((measure.of)(week))
        })
    });
    let average = |measure: &Measure| (measure.written)((total(measure) + nights / 2) / nights.max(1));
    let nothing_entered = (back == 0 && weeks.iter().all(|week| week.heads == 0 && week.cents == 0)).then(|| {
        let tablets = format!("{}#tablets", venue.path());
        view! {
            <p class="notice">
                "Heads and takings appear once staff check teams in on the night. " <a href=tablets>"Pair a tablet for them"</a>
            </p>
        }
    });
    view! {
        {heading(venue, Tab::Takings)}
        {nothing_entered}
        <nav class="row spread" aria-label="Weeks shown">
            <div class="row tight">{link("13 weeks", false, 0, !is_year)} {link("52 weeks", true, 0, is_year)}</div>
            <div class="row tight">
                {link("Earlier", is_year, back.saturating_add(count), false)}
                {(back > 0).then(|| link("Later", is_year, back.saturating_sub(count), false))}
            </div>
        </nav>
        <div class="takings">
            <div class="stack">{MEASURES.iter().map(|measure| chart(measure, weeks)).collect_view()}</div>
            <section class="card stack table-scroll" tabindex="0" aria-label="Figures">
                <table class="table" aria-label="Figures by week">
                    {columns(&["Week of", "Nights", "Teams", "Heads", "Takings"], 1)}
                    <tbody class="totals">
                        {line("In all".into(), nights.to_string(), &|measure: &Measure| (measure.written)(total(measure)))}
                        {line("Per night".into(), String::new(), &average)}
                    </tbody>
                    <tbody>{rows.collect_view()}</tbody>
                </table>
                <p class="hint">"Heads and takings are the head counts and entry fees that staff enter on the tablet."</p>
            </section>
        </div>
    }
    .into_any()
}
