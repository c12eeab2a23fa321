//! The table by round, and how hard each question proved.

use leptos::prelude::*;

use super::{
    desk::{Desk, Popup, desk},
    fetched::use_fetched,
};
use crate::{
    api::console::load_results,
    domain::points::Points,
    ui::long_list::{Row, by_place, paged},
    views::results::{QuestionResult, ResultRow, Results},
};

#[component]
pub fn ResultsPanel() -> impl IntoView {
    let desk = desk();
    let results = use_fetched(|| (), move |()| load_results(desk.id)).value;
    let held = desk.pick(|view| view.attention.standings_held);
    let download = |extension, words| {
        view! { <a class="button small" download href=format!("/host/nights/{}/results.{extension}", desk.id)>{words}</a> }
    };
    let any_rows = Memo::new(move |_| results.read().as_ref().map(|results| !results.rows.is_empty()));
    let table = move || {
        any_rows.get().map(|any| match any {
            true => table(desk, results).into_any(),
            false => view! { <p class="muted">"Nobody has joined, so there is no table."</p> }.into_any(),
        })
    };
    let questions = paged(part(results, |results| results.questions.clone()), |questions| {
        let rows = by_place(questions, |question| question_row(question).into_any());
        view! { <ul class="plain-list ruled" aria-label="How hard each question proved">{rows}</ul> }.into_any()
    });
    view! {
        <p class="notice warning" hidden=move || !held.get()>
            "These totals are not final, and the room cannot see them: there are near misses to mark or paper scores to type in."
        </p>
        <section class="card stack">
            <div class="row">
                <h2 class="grow unbroken">{move || if desk.over.get() { "Final table" } else { "The table so far" }}</h2>
                <div class="row tight">{download("xlsx", "Download xlsx")} {download("csv", "Download CSV")}</div>
            </div>
            {table}
        </section>
        <section class="card stack" hidden=move || results.read().as_ref().is_none_or(|results| results.questions.is_empty())>
            <div class="row spread">
                <h2>"How hard each question proved"</h2>
                <button class="button small" on:click=move |_| desk.open(Popup::Questions)>"Void a question"</button>
            </div>
            {questions}
        </section>
    }
}

fn part<T: Row + Default>(results: ReadSignal<Option<Results>>, of: fn(&Results) -> T) -> Memo<T> {
    Memo::new(move |_| results.read().as_ref().map_or_default(of))
}

fn table(desk: Desk, results: ReadSignal<Option<Results>>) -> impl IntoView {
    let rounds = part(results, |results| results.rounds.clone());
    let adjusted = part(results, |results| results.rows.iter().any(|row| row.adjustment != Points::ZERO));
    let jokers = part(results, |results| results.rows.iter().any(|row| row.joker.is_some()));
    let heading =
        |(round, name): (usize, String)| view! { <th class="number" title=name>{format!("R{}", round + 1)}</th> };
    let line = move |ResultRow { rank, team, rounds, joker, adjustment, total, tie_broken, .. }| {
        let seat = team.seat;
        let cell = |(round, points): (usize, Points)| view! { <td class="number" class:joker=joker == Some(round)>{points.to_string()}</td> };
        let sign = if adjustment > Points::ZERO { "+" } else { "" };
        let adjustment = (adjustment != Points::ZERO).then(|| format!("{sign}{adjustment}"));
        view! {
            <tr class:winner=rank == Some(1)>
                <td class="number rank">{rank}</td>
                <th scope="row">
                    <button class="team-name" dir="auto" on:click=move |_| desk.open(Popup::Team(seat))>{team.shown(desk.private.get())}</button>
                    {tie_broken.then(|| view! { <span class="badge">"Tie-break"</span> })}
                </th>
                <td class="number total">{total.to_string()}</td>
                {rounds.into_iter().enumerate().map(cell).collect_view()}
                {adjusted.get().then(|| view! { <td class="number">{adjustment}</td> })}
            </tr>
        }
        .into_any()
    };
    let legend =
        move || (rounds.read().join(" · "), jokers.get().then_some(". ★ is the joker's round, already doubled."));
    let page = move |rows| {
        view! {
            <div class="table-scroll" tabindex="0" role="group" aria-label="Table by round">
                <table class="table results" aria-label="Results">
                    <thead>
                        <tr>
                            <th class="number rank">"Rank"</th><th>"Name"</th><th class="number">"Total"</th>
                            {move || rounds.get().into_iter().enumerate().map(heading).collect_view()}
                            {move || adjusted.get().then(|| view! { <th class="number">"Adjusted"</th> })}
                        </tr>
                    </thead>
                    <tbody>{by_place(rows, line)}</tbody>
                </table>
            </div>
        }
        .into_any()
    };
    view! { {paged(part(results, |results| results.rows.clone()), page)} <p class="hint">{legend}</p> }
}

fn question_row(question: QuestionResult) -> impl IntoView {
    let QuestionResult { place, prompt, answer, teams, right, partly_right, percent, .. } = question;
    let partly = (partly_right > 0).then(|| format!(", {partly_right} partly"));
    view! {
        <li class="row">
            <div class="grow team-line">
                <p class="hint">{place}</p>
                <p><bdi>{prompt}</bdi> " " <strong><bdi>{answer}</bdi></strong></p>
            </div>
            <div class="activity difficulty">
                <p class="small number">{format!("{percent}% · {right} of {teams} right")} {partly}</p>
                <progress aria-hidden="true" max="100" value=percent></progress>
            </div>
        </li>
    }
}
