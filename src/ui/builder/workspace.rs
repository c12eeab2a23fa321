//! The builder's layout: the toolbar, the outline, the form for what is selected, and the dialog.

use leptos::{
    ev, html,
    prelude::*,
    task::{spawn_local, tick},
};

use super::{
    check,
    commands::{self, Command, chord},
    editor::{Dialog, Editor, FIRST_FIELD, afresh, focus},
    library, outline, preview, question,
    saving::Saver,
    settings,
    upload::Uploader,
};
use crate::{
    browser::release,
    domain::{
        draft::{Direction, Place},
        ids::QuizId,
        limits, numbering,
    },
    views::quizzes::OpenedQuiz,
};

/// Called once, and lasts as long as the page.
pub fn workspace(quiz_id: QuizId, opened: OpenedQuiz) -> impl IntoView {
    let revision = opened.saved.revision;
    let editor = Editor::new(quiz_id, opened);
    let (saver, uploader) = (Saver::start(editor, revision), Uploader::start(editor));
    release::keep_current(limits::BUILDER_RELEASE_IDLE_MS, move || {
        !saver.is_settled() || editor.dialog.read().is_some()
    });
    window_event_listener(ev::keydown, move |event| {
        if editor.dialog.get_untracked().is_some() || event.default_prevented() {
            return;
        }
        match Command::of(&event) {
            Some(command) => command.run(editor),
            // Nobody needs to, but many will.
            None if chord(&event) == "Ctrl+S" => saver.save(),
            None => return,
        }
        event.prevent_default();
    });
    let name = Memo::new(move |_| editor.draft.read().quiz().name().to_owned());
    Effect::new(move || document().set_title(&format!("{} · Pub Trivia", name.get())));
    Effect::new(|| focus(FIRST_FIELD));
    view! {
        <div class="builder">
            <header class="builder-bar">
                <h1 dir="auto">{name}</h1>
                {saver.status()}
                <div class="row tight builder-tools">
                    {Command::Undo.button(editor, "quiet", "Undo")}
                    {Command::Redo.button(editor, "quiet", "Redo")}
                    {Command::Open(Dialog::Keys).button(editor, "quiet needs-keyboard", "Keys")}
                    {Command::Open(Dialog::Library).button(editor, "", "Library")}
                    {check::buttons(editor, saver.paused)}
                </div>
            </header>
            {saver.notice()}
            <div class="builder-panes">
                <div class="builder-outline">
                    {outline::outline(editor)}
                    <div class="builder-add">
                        {Command::AddQuestion.button(editor, "primary", "Add question")}
                        {Command::AddRound.button(editor, "", "Add round")}
                    </div>
                </div>
                <div class="builder-main">
                    {afresh(move || editor.place.get(), move |place| form(editor, uploader, place))}
                    {preview::preview(editor)}
                </div>
            </div>
            {dialog(editor, uploader)}
        </div>
    }
}

fn form(editor: Editor, uploader: Uploader, place: Place) -> AnyView {
    let heading = Memo::new(move |_| match place {
        Place::Quiz => "The quiz".into(),
        Place::Round(round) => format!("Round {}", round + 1),
        Place::Question(spot) => {
            let draft = editor.draft.read();
            let round = draft.quiz().rounds.get(spot.round);
            numbering::place(spot.round, round.and_then(|round| numbering::number(&round.questions, spot.at)))
        }
        Place::TieBreak => "Tie-break".into(),
    });
    let fields = match place {
        Place::Quiz => settings::quiz(editor),
        Place::Round(_) => settings::round(editor),
        Place::Question(_) => question::form(editor, uploader),
        Place::TieBreak => settings::tie_break(editor),
    };
    let tools = place.round().map(|_| {
        [
            Command::Shift(Direction::Up).button(editor, "quiet", "↑"),
            Command::Shift(Direction::Down).button(editor, "quiet", "↓"),
            Command::Duplicate.button(editor, "quiet", "Duplicate"),
        ]
    });
    let problem = Memo::new(move |_| check::problem_at(editor, place));
    view! {
        <section class="builder-form" aria-labelledby="form-heading">
            <div class="builder-fields stack loose">
                <div class="row spread">
                    <h2 id="form-heading" class="eyebrow">{heading}</h2>
                    <div class="form-tools">
                        {tools}
                        {(place != Place::Quiz).then(|| Command::Delete.button(editor, "quiet", "Delete"))}
                    </div>
                </div>
                {fields}
            </div>
            {move || problem.get().map(|problem| view! { <p class="notice warning small form-problem">{problem}</p> })}
        </section>
    }
    .into_any()
}

fn dialog(editor: Editor, uploader: Uploader) -> impl IntoView {
    let element = NodeRef::<html::Dialog>::new();
    let shown = Memo::new(move |_| editor.dialog.get());
    Effect::new(move || match (element.get(), shown.get()) {
        // Once its content is drawn, so that the focus goes into that.
        (Some(dialog), Some(_)) => spawn_local(async move {
            tick().await;
            dialog.show_modal().ok();
        }),
        (Some(dialog), None) => dialog.close(),
        (None, _) => {}
    });
    let content = move |dialog| {
        let (title, content) = match dialog {
            None => return ().into_any(),
            Some(Dialog::Library) => ("Library", library::library(editor)),
            Some(Dialog::Check) => ("Check before play", check::report(editor)),
            Some(Dialog::Keys) => ("Keys", commands::help()),
            Some(Dialog::Upload) => ("Adding media", uploader.progress()),
        };
        view! {
            <div class="stack">
                <div class="row spread">
                    <h2 id="dialog-title">{title}</h2>
                    <button class="button quiet small" on:click=move |_| editor.dialog.set(None)>"Close"</button>
                </div>
                {content}
            </div>
        }
        .into_any()
    };
    view! {
        <dialog node_ref=element class="dialog builder-dialog" aria-labelledby="dialog-title"
            class:wide=move || matches!(shown.get(), Some(Dialog::Library | Dialog::Keys))
            on:cancel=move |_: ev::Event| editor.dialog.set(None)>
            {afresh(move || shown.get(), content)}
        </dialog>
    }
}
