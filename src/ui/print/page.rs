//! What surrounds a print-out on the screen.

use leptos::prelude::*;

use super::{button::PrintButton, script, teams};
use crate::{
    domain::{ids::QuizId, quiz::Quiz},
    ui::builder::links,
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
    let others = PrintOut::ALL.map(|other| {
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
            let advice = "Nothing to hand out yet. In the builder, make a round an answer sheet and switch on Handout, \
                          or put pictures on half its questions.";
            ("Handouts show a round's questions.", view! { <p class="empty nothing-to-print">{advice}</p> }.into_any())
        }
    };
    view! {
        <header class="print-bar stack tight">
            <div class="row spread">
                <a href=links::builder(id)>"Back to the quiz"</a>
                <nav class="row tight" aria-label="Print-outs">{others}</nav>
                <PrintButton />
            </div>
            <p class="muted">{advice} " Pages fit A4 and Letter."</p>
        </header>
        <main>{pages}</main>
    }
}
