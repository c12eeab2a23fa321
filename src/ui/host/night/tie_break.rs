//! Asking a tie-break, and taking its answers.

use leptos::prelude::*;

use super::{desk::desk, fields::Fields};
use crate::{
    domain::{
        limits,
        night::{Action, TeamChange},
        quiz::TieBreak,
        text::{counted, isolated, ordinal},
    },
    views::{
        host::{Guess, Tie},
        teams::in_brief,
    },
};

#[component]
pub fn TieBreakForm() -> impl IntoView {
    let desk = desk();
    let (ties, used) = desk.view.with_untracked(|view| (view.ties.clone(), view.tie_breaks > 0));
    let written = desk.info.read_value().tie_break.clone().filter(|_| !used);
    let (prompt, value) = written.map_or_default(|written| (written.prompt, written.value.to_string()));
    let named = untrack(|| desk.shows_scores());
    let option = move |tie: Tie| {
        let names: Vec<String> = tie.names.iter().map(|name| isolated(name)).collect();
        let who = if named { in_brief(&names, tie.count) } else { counted(tie.count, desk.noun()) };
        view! { <option value=tie.rank>{format!("{}: {who}", ordinal(tie.rank))}</option> }
    };
    let ask = desk.submit(move |fields| {
        let question = TieBreak { prompt: fields.text("prompt"), value: fields.amount("answer")? };
        desk.control(Action::TieBreak { rank: fields.whole("place")?, question, seconds: fields.whole("seconds")? });
        Ok(())
    });
    view! {
        <form class="stack" autocomplete="off" on:submit=ask>
            <p class="muted">"Only the tied teams answer. The nearest number goes above the others, and nobody gains points."</p>
            <label class="field"><span>"Place"</span><select name="place">{ties.into_iter().map(option).collect_view()}</select></label>
            <label class="field">
                <span>"Question"</span>
                <input name="prompt" type=move || desk.secret_box() autocomplete="one-time-code" maxlength=limits::PROMPT_CHARS required value=prompt />
            </label>
            <div class="row">
                <label class="field grow">
                    <span>"Answer"</span>
                    <input name="answer" type=move || desk.secret_box() autocomplete="one-time-code" required value=value />
                </label>
                <label class="field grow">
                    <span>"Seconds"</span>
                    <input name="seconds" type="number" min="5" max=limits::MAX_QUESTION_SECONDS value="60" required />
                </label>
            </div>
            <button class="button primary">"Ask the tie-break"</button>
        </form>
    }
}

#[component]
pub fn Guesses() -> impl IntoView {
    let desk = desk();
    let (guesses, open) = (desk.pick(|view| view.guesses.clone()), desk.pick(|view| view.timed));
    let row = move |Guess { team, paper, guess }: Guess| {
        let (seat, label) = (team.seat, format!("Guess of {}", team.name));
        let take = move |fields: Fields| {
            if let Some(index) = desk.view.with_untracked(|view| Some(view.question.as_ref()?.asked.index)) {
                desk.change_team(
                    seat,
                    TeamChange::TieBreakAnswer { index, text: fields.text("guess") },
                    "The guess is in.",
                );
            }
            Ok(())
        };
        let state = move || {
            match (&guess, open.get()) {
            (None, true) if paper => view! {
                <form class="row tight inline-form" on:submit=desk.submit(take)>
                    <input name="guess" type=move || desk.secret_box() autocomplete="one-time-code" aria-label=label.clone() required />
                    <button class="button">"Enter"</button>
                </form>
            }
            .into_any(),
            (None, true) => "Thinking".into_any(),
            (None, false) => "No answer".into_any(),
            (Some(_), true) if !desk.private.get() => "Answered".into_any(),
            (Some(guess), _) => view! { <strong class="number">{guess.clone()}</strong> }.into_any(),
        }
        };
        view! { <li class="row"><bdi class="grow">{team.name}</bdi> {state}</li> }
    };
    view! {
        <ul class="plain-list ruled" aria-label="Tie-break answers" hidden=move || guesses.read().is_empty()>
            <For each=move || guesses.get() key=|guess| (guess.team.seat, guess.guess.clone()) children=row />
        </ul>
    }
}
