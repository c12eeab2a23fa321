//! What the room is looking at, and who is in it.

use leptos::prelude::*;

use super::{
    board::Board,
    controls::{ClockControls, RoomControls},
    desk::desk,
    lobby::Lobby,
    notices::Notices,
    question::{QuestionText, Upcoming},
    question_actions::QuestionActions,
    tie_break::Guesses,
};
use crate::{
    domain::{limits, night::Stage},
    ui::host::names::first_few,
    views::{corrections::points_in_words, host::HostView, teams::Doing},
};

#[component]
pub fn Live() -> impl IntoView {
    let desk = desk();
    let is_rehearsal = desk.info.read_value().rehearsal;
    let in_lobby = desk.pick(|view| view.stage == Stage::Lobby);
    view! {
        <div class="live">
            <div class="stack">
                <p class="visually-hidden" aria-live="polite">{desk.pick(spoken)}</p>
                <Notices />
                <Show when=move || in_lobby.get() fallback=OnScreen>
                    <Lobby is_rehearsal />
                </Show>
            </div>
            <RoomControls />
            <div class="stack live-side"><Upcoming /> <Board /></div>
        </div>
    }
}

/// Where the quiz has got to, for a host who cannot see the page change.
fn spoken(view: &HostView) -> String {
    match &view.question {
        Some(question) if question.revealed => format!("{}: {}", view.situation, question.answer.join(", ")),
        Some(question) => format!("{}: {}", view.situation, question.card.prompt),
        None => format!("Now: {}", view.situation),
    }
}

#[component]
fn OnScreen() -> impl IntoView {
    let desk = desk();
    let (round, situation) = (desk.pick(|view| view.round), desk.pick(|view| view.situation.clone()));
    let (question, activity) = (desk.pick(|view| view.question.clone()), desk.pick(|view| view.activity.clone()));
    let asked = desk.pick(|view| Some(view.question.as_ref()?.asked.clone()));
    let clock = desk.pick(|view| view.clock);
    let reading = desk.time_left();
    let waiting_for = desk.pick(|view| {
        let activity = view.activity.as_ref().filter(|activity| activity.done > 0 && activity.done < activity.of)?;
        let mut behind: Vec<_> =
            view.teams.iter().filter(|row| row.doing.is_some_and(|doing| doing != Doing::Done)).collect();
        behind.sort_by_key(|row| row.team.seat);
        let names: Vec<_> = behind.iter().take(limits::NAMES_IN_BRIEF).map(|row| row.team.name.clone()).collect();
        let still_open = view.timed || view.sheet_open || matches!(view.stage, Stage::Stakes { .. });
        (still_open && !names.is_empty()).then_some((names, activity.of - activity.done))
    });
    let waiting_for = move || waiting_for.get().map(|(names, count)| ("Waiting for ", first_few(&names, count)));
    let paused = move || clock.get().is_some_and(|clock| clock.paused_at.is_some());
    // For the host to read out.
    let announced = desk.pick(|view| {
        let Stage::Finale { rank } = view.stage else { return Vec::new() };
        let placed = view.teams.iter().filter(|row| row.rank == Some(rank));
        placed.map(|row| (row.team.name.clone(), points_in_words(row.score))).collect()
    });
    let announcement =
        |(name, score): (String, String)| view! { <p class="prompt"><bdi>{name}</bdi> ", with " {score}</p> };
    let count = move || {
        activity.get().map(|activity| {
            let words = format!("{} of {} {}", activity.done, activity.of, activity.verb);
            view! {
                <div class="activity">
                    <p class="number" role="status">{words}</p>
                    <p class="hint who">{waiting_for}</p>
                    <progress aria-hidden="true" max=activity.of.max(1) value=activity.done></progress>
                </div>
            }
        })
    };
    view! {
        <section class="card stack" aria-label="On the screen">
            <div class="row spread">
                <div class="grow">
                    <p class="eyebrow">{move || round.get().map_or("On the screen".into(), |round| desk.round_name(round))}</p>
                    <h2>{situation}</h2>
                </div>
                {move || paused().then(|| view! { <span class="badge half">"Paused"</span> })}
                <p class="clock display number" role="timer" aria-label="Time left" hidden=move || clock.get().is_none()>{reading}</p>
            </div>
            {move || question.get().map(|question| view! { <QuestionText question /> })}
            {move || announced.get().into_iter().map(announcement).collect_view()}
            {count}
            <Guesses />
            <div class="row tight spread stage-controls">
                <ClockControls />
                {move || asked.get().map(|asked| view! { <QuestionActions asked /> })}
            </div>
        </section>
    }
}
