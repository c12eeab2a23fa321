//! Typing in the round scores of teams that play on paper.

use leptos::prelude::*;

use super::{
    desk::{Desk, Toast, desk},
    fields::read_points,
};
use crate::{
    domain::{ids::Seat, night::Correction, points::Points},
    views::teams::PaperScore,
};

#[component]
pub fn PaperScores(boxes: Memo<Vec<PaperScore>>) -> impl IntoView {
    let desk = desk();
    let rounds = move || {
        let mut rounds: Vec<usize> = boxes.read().iter().rev().map(|score| score.round).collect();
        rounds.dedup();
        rounds
    };
    let round = move |round: usize| {
        let seats = move || {
            boxes.read().iter().filter(|score| score.round == round).map(|score| score.team.seat).collect::<Vec<_>>()
        };
        view! {
            <fieldset>
                <legend>{desk.round_name(round)}</legend>
                <For each=seats key=|seat| *seat children=move |seat| score_box(desk, boxes, seat, round) />
            </fieldset>
        }
    };
    view! {
        <section class="card stack" aria-label="Paper scores" hidden=move || boxes.read().is_empty()>
            <div>
                <h2>"Paper scores"</h2>
                <p class="hint">"Type each round's score undoubled: the joker is added for you. It saves when you leave the box."</p>
            </div>
            <div class="grid paper"><For each=rounds key=|round| *round children=round /></div>
        </section>
    }
}

fn score_box(desk: Desk, boxes: Memo<Vec<PaperScore>>, seat: Seat, round: usize) -> impl IntoView {
    let score =
        Memo::new(move |_| boxes.read().iter().find(|score| (score.team.seat, score.round) == (seat, round)).cloned());
    let name = move || score.get().map_or_default(|score| score.team.name);
    // Its own memo, so that what is being typed is replaced only by a new score.
    let points = Memo::new(move |_| score.get()?.points);
    let save = move |points: Points| {
        let words = format!("{}: round {} is in.", untrack(name), round + 1);
        desk.correct(Correction::PaperScore { seat, round, points }, words);
    };
    let typed = move |event| match read_points(&event_target_value(&event)) {
        Ok(points) => save(points),
        Err(error) => desk.toast.set(Some(Toast::Refused(error))),
    };
    let prompt = move || {
        match score.get() {
        Some(PaperScore { recheck: true, points: Some(points), .. }) => {
            view! { <span class="badge half">"Recheck"</span> <button class="button small" on:click=move |_| save(points)>"Still right"</button> }.into_any()
        }
        Some(PaperScore { missing: true, .. }) => view! { <span class="badge wrong">"Missing"</span> }.into_any(),
        _ => ().into_any(),
    }
    };
    view! {
        <div class="row tight inline-form">
            <bdi class="grow">{name}</bdi>
            {prompt}
            <input type=move || desk.secret_box() inputmode="decimal" autocomplete="one-time-code" aria-label=move || format!("{}, round {}", name(), round + 1)
                prop:value=move || points.get().map_or_default(|points| points.to_string()) on:change=typed />
        </div>
    }
}
