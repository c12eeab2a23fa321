//! The console's home: any running night, and the form that opens the next.

use leptos::prelude::*;

use super::{
    cards::old_cards_warning, frame::Refusal, night_choice::NightChoice, night_switches::night_switches,
    scan_test::ScanTest,
};
use crate::{
    domain::{error::Error, ids::SessionId},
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
            Some(form) => night_form(form, &venues, quizzes, heard).into_any(),
            None if venues.is_empty() =>
                view! {
                    {first_step("a venue", "/host/venues", "Add a venue")}
                    <p class="muted">"Here as a venue's staff? " <a href="/staff">"Open the staff app"</a></p>
                }
                .into_any(),
            None if quizzes.is_empty() => first_step("a quiz", "/host/quizzes", "Write or import a quiz"),
            None => view! {
                <p class="muted">
                    "A venue plays one quiz at a time. To start another, go back to this one and end it. Meanwhile you can "
                    <a href="/host/quizzes">"write or rehearse a quiz"</a> "."
                </p>
            }
            .into_any(),
        };
        let equipment = venues.into_iter().next().map(equipment);
        view! {
            <h1>{heading}</h1>
            <Refusal error />
            {warnings}
            <div class="columns">
                <div class="stack loose">{running.into_iter().map(running_night).collect_view()} {opening}</div>
                <div class="stack">
                    {rehearsal.map(running_rehearsal)}
                    <section class="card stack tight">
                        <h2>"Can phones get in?"</h2>
                        <ScanTest />
                    </section>
                    {equipment}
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
                <h2><bdi>{title}</bdi></h2>
                <p class="muted"><bdi>{venue}</bdi> {format!(" · {joined} joined")}</p>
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
            <div class="row start-night">
                <button class="button primary large">"Open the lobby"</button>
                <button class="button large" formaction="/host/rehearsal" aria-describedby="rehearsing">"Rehearse"</button>
                <p id="rehearsing" class="hint">"New to this? Rehearse alone, with simulated teams. Nothing counts."</p>
            </div>
        </form>
    }
}
