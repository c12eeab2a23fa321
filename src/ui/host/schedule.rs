//! The venue page's list of scheduled nights, and the form that adds one.

use leptos::{ev::SubmitEvent, prelude::*};
use web_sys::{FormData, HtmlFormElement};

use crate::{
    api::tablets::{load_schedule, schedule_night, unschedule_night},
    domain::ids::VenueId,
    ui::errand::Errand,
    views::{
        home::NightForm,
        tablets::{Schedule, ScheduledNight},
    },
};

/// `children` are the night's switches.
#[island]
pub fn Scheduler(venue_id: VenueId, children: Children) -> impl IntoView {
    let (schedule, errand) = (RwSignal::new(Schedule::default()), Errand::default());
    let refresh = move || errand.run(load_schedule(venue_id), move |loaded| schedule.set(loaded));
    Effect::new(move || untrack(refresh));
    let add = move |event: SubmitEvent| {
        event.prevent_default();
        if let Some((day, night)) = read_form(venue_id, &event_target(&event)) {
            errand.run(schedule_night(day, night), move |_| refresh());
        }
    };
    let row = move |ScheduledNight { day, on, title }| {
        let label = format!("Cancel the quiz on {on}");
        view! {
            <li class="row">
                <p class="grow"><b>{on}</b> " · " <bdi>{title}</bdi></p>
                <button class="button quiet small" aria-label=label
                    on:click=move |_| errand.run(unschedule_night(venue_id, day.clone()), move |_| refresh())>"Cancel"</button>
            </li>
        }
    };
    let (quizzes, today) = (Memo::new(move |_| schedule.get().quizzes), Memo::new(move |_| schedule.get().today));
    let options = move || {
        quizzes
            .get()
            .into_iter()
            .map(|(id, title)| view! { <option value=id.to_string()>{title}</option> })
            .collect_view()
    };
    view! {
        <section class="card stack tight" aria-label="Scheduled quizzes">
            <h2>"Scheduled quizzes"</h2>
            <p class="muted">"On the day, staff can open the lobby from a tablet before you arrive."</p>
            <ul class="plain-list stack tight">{move || schedule.get().nights.into_iter().map(row).collect_view()}</ul>
            {errand.refusal()}
            <details>
                <summary>"Schedule a quiz"</summary>
                <form class="stack" on:submit=add>
                    <label class="field"><span>"Date"</span><input type="date" name="day" required min=today value=today /></label>
                    <label class="field"><span>"Quiz"</span><select name="quiz_id" required>{options}</select></label>
                    <p class="notice" hidden=move || today.read().is_empty() || !quizzes.read().is_empty()>
                        "You have no quiz that is ready to play. " <a href="/host/quizzes">"Write or import one"</a>
                    </p>
                    {children()}
                    <div><button class="button" disabled=move || quizzes.read().is_empty()>"Add to the schedule"</button></div>
                </form>
            </details>
        </section>
    }
}

fn read_form(venue_id: VenueId, form: &HtmlFormElement) -> Option<(String, NightForm)> {
    let data = FormData::new_with_form(form).ok()?;
    let text = |name| data.get(name).as_string();
    let night = NightForm {
        venue_id,
        quiz_id: text("quiz_id")?.parse().ok()?,
        team_mode: data.has("team_mode"),
        late_join: data.has("late_join"),
        auto_advance: data.has("auto_advance"),
        jokers: data.has("jokers"),
        standings: serde_json::from_value(text("standings")?.into()).ok()?,
    };
    Some((text("day")?, night))
}
