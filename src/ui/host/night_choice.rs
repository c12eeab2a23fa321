//! Choosing tonight's venue and quiz, with what the host should know about that pair.

use leptos::{html::Select, prelude::*};

use crate::{
    domain::{
        ids::{QuizId, VenueId},
        text::counted,
    },
    ui::builder::links,
    views::{home::Heard, quizzes::QuizSummary},
};

/// Two fields of a plain form, which works the same before the WASM arrives.
#[island]
pub fn NightChoice(
    venues: Vec<(VenueId, String)>,
    quizzes: Vec<QuizSummary>,
    heard: Vec<Heard>,
    chosen: (VenueId, QuizId),
) -> impl IntoView {
    let (venue_field, quiz_field) = (NodeRef::<Select>::new(), NodeRef::<Select>::new());
    let pair = RwSignal::new(chosen);
    let read_fields = move || {
        let typed = || Some((venue_field.get()?.value().parse().ok()?, quiz_field.get()?.value().parse().ok()?));
        pair.set(typed().unwrap_or(chosen));
    };
    // The host may have chosen before the island woke.
    Effect::new(read_fields);

    let option =
        |value: String, name: String, selected: bool| view! { <option value=value selected=selected>{name}</option> };
    let venue_options =
        venues.into_iter().map(|(id, name)| option(id.to_string(), name, id == chosen.0)).collect_view();
    let quiz_options =
        quizzes.iter().map(|quiz| option(quiz.id.to_string(), quiz.title.clone(), quiz.id == chosen.1)).collect_view();
    let outline = move || quizzes.iter().find(|quiz| quiz.id == pair.get().1).map(outline);
    let repeat = move || {
        let before = heard.iter().find(|heard| (heard.venue_id, heard.quiz_id) == pair.get())?;
        Some(view! { <p class="notice warning">{format!("This venue heard this quiz on {}.", before.on)}</p> })
    };
    view! {
        <div class="stack tight">
            <div class="side-by-side">
                <label class="field">
                    <span>"Quiz"</span>
                    <select name="quiz_id" node_ref=quiz_field on:change=move |_| read_fields()>{quiz_options}</select>
                </label>
                <label class="field">
                    <span>"Venue"</span>
                    <select name="venue_id" node_ref=venue_field on:change=move |_| read_fields()>{venue_options}</select>
                </label>
            </div>
            <div class="stack tight" aria-live="polite">{outline} {repeat}</div>
        </div>
    }
}

fn outline(quiz: &QuizSummary) -> AnyView {
    let (outline, editor) = (quiz.outline, links::builder(quiz.id));
    if outline.problems > 0 {
        let problems = format!("This quiz has {} to mend first. ", counted(outline.problems, "problem"));
        return view! { <p class="notice warning">{problems} <a href=editor>"Open it in the builder"</a></p> }
            .into_any();
    }
    view! { <p class="hint">{links::size(outline)} ". " <a href=editor>"Edit"</a></p> {links::bank_warning(outline)} }
        .into_any()
}
