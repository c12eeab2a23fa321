//! The console's league page: a season's table, and the forms that make and change seasons.

use leptos::prelude::*;

use super::{
    regulars::team_link,
    table::{season_links, table},
};
use crate::{
    domain::{error::Error, limits, season::SeasonForm},
    ui::host::{
        confirm::Deletion,
        frame::Refusal,
        venue_heading::{Tab, heading},
    },
    views::{
        address::PhoneAddress,
        league::{League, LeagueTable},
        venue::Venue,
    },
};

pub struct LeaguePage {
    pub venue: Venue,
    pub league: League,
    /// `None` while a season is being added.
    pub shown: Option<LeagueTable>,
    pub form: SeasonForm,
    pub address: Option<PhoneAddress>,
}

impl LeaguePage {
    pub fn view(self, error: Option<Error>) -> AnyView {
        let Self { venue, league, shown, form, address } = self;
        let path = league.console_path();
        let others = season_links(&league, &path, shown.as_ref());
        let content = match shown {
            None => view! {
                <p class="muted narrow">
                    "A season adds up the nights between two dates, including those already played. \
                     Teams are recognised by name, and the table shows on the big screen."
                </p>
                <div class="narrow">{season_form(format!("{path}?new=true"), "New season", "Start the season", form)}</div>
            }
            .into_any(),
            Some(shown) => {
                let deletion = Deletion {
                    id: "delete-season".into(),
                    button: "Delete this season",
                    name: shown.season.name.clone(),
                    loss: "Its nights and their results stay.",
                    action: format!("{path}/{}/delete", shown.id),
                };
                let form = season_form(format!("{path}?season={}", shown.id), "This season", "Save the season", form);
                view! {
                    <div class="columns">
                        {table(shown, |name| team_link(&venue, name))}
                        <div class="stack">
                            {form}
                            {publishing(&league, address)}
                            <div class="row spread">
                                <a class="button" href=format!("{path}?new=true")>"New season"</a>
                                {deletion.view()}
                            </div>
                        </div>
                    </div>
                }
                .into_any()
            }
        };
        view! { {heading(&venue, Tab::League)} <Refusal error /> {others} {content} }.into_any()
    }
}

fn season_form(action: String, title: &'static str, button: &'static str, form: SeasonForm) -> AnyView {
    let SeasonForm { name, first_day, last_day, by_placing, best_nights } = form;
    let day = |label: &'static str, field: &'static str, value: String| {
        view! { <label class="field"><span>{label}</span><input type="date" name=field value=value required /></label> }
    };
    let ranking = |label: &'static str, placing: bool| {
        view! { <label><input type="radio" name="by_placing" value=placing.to_string() checked=placing == by_placing />{label}</label> }
    };
    view! {
        <form method="post" action=action class="card stack">
            <h2>{title}</h2>
            <label class="field">
                <span>"Season name"</span>
                <input name="name" value=name required maxlength=limits::TITLE_CHARS />
            </label>
            <div class="side-by-side">{day("First day", "first_day", first_day)} {day("Last day", "last_day", last_day)}</div>
            <div class="segmented" role="radiogroup" aria-label="Rank teams">
                {ranking("By points", false)} {ranking("By placing", true)}
            </div>
            <label class="field">
                <span>"Best nights to count"</span>
                <input type="number" name="best_nights" value=best_nights min="1" max=limits::BEST_NIGHTS placeholder="All" />
                <span class="hint">"So that a team can miss a week and still win."</span>
            </label>
            <div><button class="button primary">{button}</button></div>
        </form>
    }
    .into_any()
}

fn publishing(league: &League, address: Option<PhoneAddress>) -> AnyView {
    let path = league.public_path();
    let link = address.map_or_else(|| path.clone(), |address| address.url(&path));
    let (state, button) = match league.is_public {
        true => ("Anyone with this link can see the tables, with the teams' names.", "Turn the public page off"),
        false => ("It is off. Turned on, it shows the tables to anyone with its link.", "Turn the public page on"),
    };
    view! {
        <form method="post" action=format!("{}/public", league.console_path()) class="card stack tight">
            <h2>"Public page"</h2>
            <p class="muted">{state}</p>
            {league.is_public.then(|| view! { <a class="small public-link" href=path>{link}</a> })}
            <div><button class="button" name="public" value=(!league.is_public).to_string()>{button}</button></div>
        </form>
    }
    .into_any()
}
