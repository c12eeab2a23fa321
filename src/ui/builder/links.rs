//! What the list of quizzes and the builder both say about a quiz, and where they both lead.

use leptos::prelude::*;

use crate::{
    domain::{ids::QuizId, limits, text::counted},
    views::quizzes::Outline,
};

pub fn builder(quiz_id: QuizId) -> String {
    format!("/host/quizzes/{quiz_id}")
}

pub fn play(quiz_id: QuizId) -> String {
    format!("/host?quiz={quiz_id}")
}

pub fn print_and_export(quiz_id: QuizId) -> AnyView {
    let group = |title: &'static str, links: [(&'static str, &'static str); 3]| {
        let link =
            |(path, name)| view! { <a class="button small" href=format!("{}/{path}", builder(quiz_id))>{name}</a> };
        view! { <div class="field"><span>{title}</span><div class="row tight">{links.map(link)}</div></div> }
    };
    view! {
        {group("Print", [("print/script", "Host's script"), ("print/sheets", "Answer sheets"), ("print/handouts", "Handouts")])}
        {group("Export", [("export.xlsx", "Spreadsheet"), ("export.zip", "Archive with media"), ("export.json", "JSON")])}
    }
    .into_any()
}

pub fn readiness(outline: Outline) -> impl IntoView {
    let (class, text) = match outline.problems {
        0 if outline.is_bank() => ("badge", "Question bank".into()),
        0 => ("badge right", "Ready".into()),
        problems => ("badge half", counted(problems, "problem")),
    };
    view! { <span class=class>{text}</span> }
}

pub fn bank_warning(outline: Outline) -> Option<impl IntoView> {
    let advice = "questions. Keep this as a bank, and take questions from it with the library.";
    let words = format!("A night has up to {} {advice}", limits::SESSION_QUESTIONS);
    outline.is_bank().then(|| view! { <p class="notice warning">{words}</p> })
}

pub fn size(outline: Outline) -> String {
    let (rounds, questions) =
        (counted(outline.rounds, "round"), counted(outline.questions - outline.slides, "question"));
    format!("{rounds}, {questions}, about {}", running_time(outline.minutes))
}

pub fn running_time(minutes: u32) -> String {
    match (minutes / 60, minutes % 60) {
        (0, minutes) => format!("{minutes} min"),
        (hours, 0) => format!("{hours} h"),
        (hours, minutes) => format!("{hours} h {minutes} min"),
    }
}
