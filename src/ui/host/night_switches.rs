//! The switches of a night, in the forms that open one and schedule one.

use leptos::prelude::*;

use crate::{domain::night::StandingsPolicy, views::home::NightForm};

pub fn night_switches(form: NightForm) -> impl IntoView {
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
