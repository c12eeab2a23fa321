//! What surrounds a print-out on the screen, and the pieces that the three share.

use leptos::prelude::*;

use super::{button::PrintButton, script, teams};
use crate::domain::{
    ids::QuizId,
    media::Media,
    quiz::{Question, Quiz, Round, option_letter},
    text,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PrintOut {
    Script,
    Sheets,
    Handouts,
}

impl PrintOut {
    const ALL: [Self; 3] = [Self::Script, Self::Sheets, Self::Handouts];

    /// By the last part of its address.
    pub fn at(path: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|what| what.path() == path)
    }

    fn path(self) -> &'static str {
        match self {
            Self::Script => "script",
            Self::Sheets => "sheets",
            Self::Handouts => "handouts",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Script => "Host's script",
            Self::Sheets => "Answer sheets",
            Self::Handouts => "Handouts",
        }
    }
}

#[component]
pub fn PrintPage(id: QuizId, quiz: Quiz, what: PrintOut) -> impl IntoView {
    let links = PrintOut::ALL.map(|other| {
        view! { <a class="button" href=other.path() aria-current=(other == what).then_some("page")>{other.name()}</a> }
    });
    let (advice, pages) = match what {
        PrintOut::Script => ("This has the answers. Keep it off the big screen.", script::script(&quiz).into_any()),
        PrintOut::Sheets => (
            "A page for each round, with no questions on it. Print a set for each team.",
            teams::sheets(&quiz).into_any(),
        ),
        PrintOut::Handouts if quiz.rounds.iter().any(teams::is_handout) => {
            ("These show their round's questions. Print a set for each team.", teams::handouts(&quiz).into_any())
        }
        PrintOut::Handouts => {
            ("Nothing to hand out: no round is a handout, or has pictures on half its questions.", ().into_any())
        }
    };
    view! {
        <header class="print-bar stack tight">
            <div class="row spread">
                <a href=format!("/host/quizzes/{id}")>"Back to the quiz"</a>
                <nav class="row tight" aria-label="Print-outs">{links}</nav>
                <PrintButton />
            </div>
            <p class="muted">{advice} " It fits A4 and Letter."</p>
        </header>
        <main>{pages}</main>
    }
}

/// "Round 2: Music", without saying "Round 2" twice.
pub(super) fn round_heading(number: usize, round: &Round) -> String {
    let label = format!("Round {number}");
    match text::fold(&round.title) {
        title if title.is_empty() => label,
        title if title.starts_with("round ") => round.title.clone(),
        _ => format!("{label}: {}", round.title),
    }
}

pub(super) fn picture(media: Option<&Media>) -> Option<impl IntoView + use<>> {
    let media = media.filter(|media| !media.is_clip())?;
    Some(view! { <img src=format!("/host/media/{}?size=phone", media.id) alt=media.alt.clone() /> })
}

/// A question's lettered options, with those in `right` marked.
pub(super) fn options(question: &Question, right: &[usize]) -> Option<impl IntoView + use<>> {
    let option = |(at, text): (usize, &String)| {
        view! {
            <li class:chosen=right.contains(&at)>
                <span class="bubble">{option_letter(at)}</span>
                {picture(question.option_media.get(at).and_then(Option::as_ref))}
                <span dir="auto">{text.clone()}</span>
            </li>
        }
    };
    let options = question.kind.options();
    (!options.is_empty())
        .then(|| view! { <ul class="plain-list options">{options.iter().enumerate().map(option).collect_view()}</ul> })
}
