//! Everything besides the next step that steers the night.

use leptos::prelude::*;

use super::desk::{Popup, desk};
use crate::domain::night::{Action, Setting, Stage, StandingsPolicy, Step};

const POLICIES: [(StandingsPolicy, &str); 3] = [
    (StandingsPolicy::EveryQuestion, "After each question"),
    (StandingsPolicy::EveryRound, "After each round"),
    (StandingsPolicy::Hidden, "Only when I show them"),
];

/// The controls that make sense for the clock, the sheet or the clip that is up.
#[component]
pub fn ClockControls() -> impl IntoView {
    let desk = desk();
    let offered = desk.pick(|view| {
        let mut offered = match (view.clock, view.stage) {
            (_, Stage::Break { .. }) => {
                vec![("Add 1 min", Action::AddTime { seconds: 60 }), ("Add 5 min", Action::AddTime { seconds: 300 })]
            }
            (Some(clock), _) => vec![
                if clock.paused_at.is_some() { ("Resume", Action::Resume) } else { ("Pause", Action::Pause) },
                ("Add 10 s", Action::AddTime { seconds: 10 }),
                ("Add 30 s", Action::AddTime { seconds: 30 }),
            ],
            _ if view.next == Step::PensDown => vec![
                ("Pens down in 30 s", Action::PensDown { seconds: 30 }),
                ("Pens down in 1 min", Action::PensDown { seconds: 60 }),
                ("Pens down in 3 min", Action::PensDown { seconds: 180 }),
            ],
            _ => Vec::new(),
        };
        match view.clip {
            Some(true) => offered.extend([("Replay the clip", Action::PlayClip), ("Stop the clip", Action::StopClip)]),
            Some(false) if view.next != Step::PlayClip => offered.push(("Play the clip again", Action::PlayClip)),
            _ => {}
        }
        offered
    });
    let button = move |(words, action): (&'static str, Action)| {
        view! { <button class="button" on:click=move |_| desk.control(action.clone())>{words}</button> }
    };
    view! { <div class="row tight">{move || offered.get().into_iter().map(button).collect_view()}</div> }
}

#[component]
pub fn RoomControls() -> impl IntoView {
    let desk = desk();
    let (timed, tied) = (desk.pick(|view| view.timed), desk.pick(|view| !view.ties.is_empty()));
    let no_standings = desk.pick(|view| {
        let scored = view.teams.first().is_some_and(|leader| leader.rank.is_some());
        view.timed || view.attention.standings_held || !scored || view.stage == Stage::Standings
    });
    let no_tablets = desk.info.read_value().rehearsal;
    let stored = desk.pick(|view| view.switches.clone());
    // A refusal puts a switch back as the server has it.
    let switches = move || {
        desk.toast.track();
        stored.get()
    };
    let choose_policy = move |event| {
        let chosen = POLICIES.into_iter().find(|(_, words)| *words == event_target_value(&event));
        chosen.into_iter().for_each(|(policy, _)| desk.set(Setting::Standings(policy)));
    };
    let policies = POLICIES
        .map(|(policy, words)| view! { <option prop:selected=move || switches().standings == policy>{words}</option> });
    view! {
        <fieldset class="card stack" aria-label="The room" disabled=move || !desk.ready.get()>
            <div class="row tight toolbar">
                <button class="button" disabled=no_standings on:click=move |_| desk.control(Action::ShowStandings)>"Standings now"</button>
                <button class="button" disabled=timed on:click=move |_| desk.open(Popup::Break)>"Break"</button>
                <button class="button" on:click=move |_| desk.open(Popup::Message)>"Message"</button>
                <button class="button" on:click=move |_| desk.open(Popup::Questions)>"Earlier questions"</button>
                <button class="button" disabled=move || !tied.get() on:click=move |_| desk.open(Popup::TieBreak)>"Tie-break"</button>
            </div>
            <div class="row settings">
                <label class="switch">
                    <input type="checkbox" role="switch" prop:checked=move || switches().auto_advance
                        on:change=move |event| desk.set(Setting::AutoAdvance(event_target_checked(&event))) />
                    <span>"Auto-advance"</span>
                </label>
                <label class="switch">
                    <input type="checkbox" role="switch" prop:checked=move || switches().late_join
                        on:change=move |event| desk.set(Setting::LateJoin(event_target_checked(&event))) />
                    <span>"Late joining"</span>
                </label>
                <label class="switch" hidden=no_tablets title="The venue's tablets can mark, so they see the answers">
                    <input type="checkbox" role="switch" prop:checked=move || switches().handover.marking
                        on:change=move |event| desk.set(Setting::StaffMarking(event_target_checked(&event))) />
                    <span>"Staff can mark"</span>
                </label>
                <label class="switch" hidden=no_tablets title="The venue's tablets get the next-step button">
                    <input type="checkbox" role="switch" prop:checked=move || switches().handover.control
                        on:change=move |event| desk.set(Setting::StaffControl(event_target_checked(&event))) />
                    <span>"Staff can move the quiz on"</span>
                </label>
                <div class="row tight">
                    <label for="standings-policy">"Standings"</label>
                    <select id="standings-policy" on:change=choose_policy>{policies}</select>
                </div>
                <button class="button small danger" on:click=move |_| desk.open(Popup::End)>"End the quiz"</button>
            </div>
        </fieldset>
    }
}
