//! The console's home: any running night, and the form that opens the next.

use leptos::prelude::*;

use super::{frame::Refusal, night_choice::NightChoice, scan_test::ScanTest, venues::old_cards_warning};
use crate::{
    domain::{error::Error, ids::SessionId, night::StandingsPolicy},
    views::{
        address::PhoneAddress,
        home::{Heard, NightForm, RunningNight},
        quizzes::QuizSummary,
        venue::Venue,
    },
};

pub struct HomePage {
    pub venues: Vec<Venue>,
    pub quizzes: Vec<QuizSummary>,
    pub running: Vec<RunningNight>,
    /// With its quiz's title.
    pub rehearsal: Option<(SessionId, String)>,
    pub heard: Vec<Heard>,
    pub address: Option<PhoneAddress>,
    /// `None` without both a free venue and a quiz.
    pub form: Option<NightForm>,
}

impl HomePage {
    pub fn view(self, error: Option<Error>) -> impl IntoView {
        let Self { venues, quizzes, running, rehearsal, heard, address, form } = self;
        let heading = if running.is_empty() { "Ready for quiz night?" } else { "Quiz night is on" };
        let warnings = venues.iter().filter_map(|venue| old_cards_warning(venue, address.as_ref())).collect_view();
        let opening = match form {
            Some(form) => Some(night_form(form, &venues, quizzes, heard).into_any()),
            None if venues.is_empty() => Some(
                view! {
                    {first_step("a venue", "/host/venues", "Add a venue")}
                    <p class="muted">"Here as a venue's staff? " <a href="/staff">"Open the staff app"</a></p>
                }
                .into_any(),
            ),
            None if quizzes.is_empty() => Some(first_step("a quiz", "/host/quizzes", "Write or import a quiz")),
            None => None,
        };
        let equipment = venues.into_iter().next().map(equipment);
        view! {
            <h1>{heading}</h1>
            <Refusal error />
            {warnings}
            <div class="columns">
                <div class="stack loose">{running.into_iter().map(running_night).collect_view()} {opening}</div>
                <div class="stack">
                    <section class="card stack tight">
                        <h2>"Can phones get in?"</h2>
                        <ScanTest />
                    </section>
                    {equipment}
                    {rehearsal.map(running_rehearsal)}
                </div>
            </div>
        }
    }
}

fn running_night(night: RunningNight) -> impl IntoView {
    let RunningNight { id, title, venue, started, joined } = night;
    view! {
        <section class="card highlight stack">
            <div class="stack tight">
                <p class="eyebrow">{if started { "In play" } else { "Lobby open" }}</p>
                <h2>{title}</h2>
                <p class="muted">{venue} {format!(" · {joined} joined")}</p>
            </div>
            <a class="button primary large" href=format!("/host/nights/{id}")>"Back to the running quiz"</a>
        </section>
    }
}

fn running_rehearsal((id, title): (SessionId, String)) -> impl IntoView {
    view! {
        <form class="card stack" method="post" action=format!("/host/nights/{id}/discard")>
            <div class="stack tight"><p class="eyebrow">"Rehearsal"</p><h2 dir="auto">{title}</h2></div>
            <div class="row tight">
                <a class="button" href=format!("/host/nights/{id}")>"Back to the rehearsal"</a>
                <button class="button quiet">"Discard it"</button>
            </div>
        </form>
    }
}

fn first_step(missing: &'static str, path: &'static str, step: &'static str) -> AnyView {
    view! {
        <div class="empty">
            <h2>"First you need " {missing}</h2>
            <a class="button primary" href=path>{step}</a>
        </div>
    }
    .into_any()
}

fn equipment(venue: Venue) -> impl IntoView {
    let (screen, cards) = (venue.screen_path(), format!("{}/cards", venue.path()));
    view! {
        <section class="card stack">
            <h2>{venue.details.name}</h2>
            <div class="row tight">
                <a class="button" href=screen target="_blank">"Big screen"</a>
                <a class="button" href=cards>"Table cards"</a>
            </div>
            <p class="hint">"No printer? The big screen shows a code that seats each team."</p>
        </section>
    }
}

fn night_form(
    form: NightForm,
    venues: &[Venue],
    quizzes: Vec<QuizSummary>,
    heard: Vec<Heard>,
) -> impl IntoView + use<> {
    let free = venues.iter().filter(|venue| venue.running.is_none());
    let venues: Vec<_> = free.map(|venue| (venue.id, venue.details.name.clone())).collect();
    view! {
        <form method="post" action="/host" class="card stack">
            <h2>"Start a night"</h2>
            <NightChoice venues quizzes heard chosen=(form.venue_id, form.quiz_id) />
            {night_switches(form)}
            <button class="button primary large">"Open the lobby"</button>
            <div class="row">
                <button class="button" formaction="/host/rehearsal">"Rehearse"</button>
                <p class="hint grow">"Practise alone, with simulated teams. Nothing counts."</p>
            </div>
        </form>
    }
}

pub(super) fn night_switches(form: NightForm) -> impl IntoView {
    let switches = [
        ("team_mode", form.team_mode, "Team mode", "Each table is a team. Off, everyone plays alone."),
        ("late_join", form.late_join, "Late joining", "People can join after the first question."),
        ("auto_advance", form.auto_advance, "Auto-advance", "Timed questions follow each other by themselves."),
        ("jokers", form.jokers, "Jokers", "Each team doubles one round of its choice."),
    ]
    .map(|(name, on, label, hint)| {
        view! {
            <label class="switch">
                <input type="checkbox" role="switch" name=name value="true" checked=on />
                <span>{label} <span class="hint">{hint}</span></span>
            </label>
        }
    });
    let standings = [
        (StandingsPolicy::EveryQuestion, "every_question", "Every question"),
        (StandingsPolicy::EveryRound, "every_round", "Every round"),
        (StandingsPolicy::Hidden, "hidden", "When I say"),
    ]
    .map(|(policy, value, label)| {
        view! { <label><input type="radio" name="standings" value=value checked=policy == form.standings />{label}</label> }
    });
    view! {
        <div class="switches">{switches}</div>
        <fieldset>
            <legend>"Show the standings"</legend>
            <div class="segmented even">{standings}</div>
        </fieldset>
    }
}
