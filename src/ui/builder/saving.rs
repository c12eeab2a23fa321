//! Autosave: one save at a time, sent again after a fault, and never over another tab's work.

use std::time::Duration;

use leptos::{ev, prelude::*, task::spawn_local};
use wasm_bindgen::JsValue;

use super::{editor::Editor, links};
use crate::{
    api::quizzes::{create_quiz, load_quiz, save_quiz},
    browser::{leaving::ask_before_leaving, listen},
    domain::{
        error::{Code, Error},
        limits,
        quiz::Quiz,
    },
    views::quizzes::{OpenedQuiz, Revision, Saved},
};

#[derive(Clone, Copy)]
pub struct Saver {
    editor: Editor,
    revision: StoredValue<Revision>,
    /// The draft's count of changes when it was last the same as the stored quiz.
    saved_changes: RwSignal<u64>,
    /// A save that got no reply. It may have been stored, so it goes again before anything newer.
    unconfirmed: StoredValue<Option<(Quiz, u64)>>,
    busy: RwSignal<bool>,
    trouble: RwSignal<Option<Error>>,
    timer: StoredValue<Option<TimeoutHandle>>,
    /// Fires when typing pauses, for work that is too much for every key press.
    pub paused: Trigger,
}

impl Saver {
    pub fn start(editor: Editor, revision: Revision) -> Self {
        let saver = Self {
            editor,
            revision: StoredValue::new(revision),
            saved_changes: RwSignal::new(0),
            unconfirmed: StoredValue::new(None),
            busy: RwSignal::new(false),
            trouble: RwSignal::new(None),
            timer: StoredValue::new(None),
            paused: Trigger::new(),
        };
        let changes = Memo::new(move |_| editor.draft.read().changes());
        Effect::watch(move || changes.get(), move |_, _, _| saver.save_in(limits::AUTOSAVE_MS), false);
        ask_before_leaving(move || {
            saver.save();
            saver.is_unsaved()
        });
        // A phone or a tablet may drop a hidden page without asking.
        listen("visibilitychange", move |_| saver.save());
        window_event_listener(ev::focus, move |_| saver.catch_up());
        saver
    }

    /// Whether the server has all that was typed here.
    pub fn is_settled(self) -> bool {
        !self.is_unsaved() && !self.busy.get()
    }

    fn is_unsaved(self) -> bool {
        self.editor.draft.read().changes() != self.saved_changes.get()
    }

    fn save_in(self, wait_ms: u64) {
        let due = move || {
            self.paused.notify();
            self.save();
        };
        self.timer.update_value(|timer| {
            timer.take().inspect(|timer| timer.clear());
            *timer = set_timeout_with_handle(due, Duration::from_millis(wait_ms)).ok();
        });
    }

    fn snapshot(self) -> (Quiz, u64) {
        self.editor.draft.with_untracked(|draft| (draft.quiz().clone(), draft.changes()))
    }

    /// Runs one exchange with the server at a time, then saves whatever was typed meanwhile.
    fn exchange(self, exchange: impl Future<Output = Result<(), Error>> + 'static) {
        if self.busy.get_untracked() {
            return;
        }
        self.busy.set(true);
        spawn_local(async move {
            let trouble = exchange.await.err();
            match &trouble {
                None => self.save_in(limits::AUTOSAVE_MS),
                Some(error) if error.code.is_fault() => self.save_in(limits::SAVE_RETRY_MS),
                Some(_) => {}
            }
            self.trouble.set(trouble);
            self.busy.set(false);
        });
    }

    pub fn save(self) {
        if !untrack(|| self.is_unsaved()) {
            return;
        }
        self.exchange(async move {
            let (quiz, changes) = self.unconfirmed.get_value().unwrap_or_else(|| self.snapshot());
            let reply = save_quiz(self.editor.quiz_id.get_untracked(), self.revision.get_value(), quiz.clone()).await;
            let is_unknown = reply.as_ref().is_err_and(|error| error.code.is_fault());
            self.unconfirmed.set_value(is_unknown.then_some((quiz, changes)));
            self.stored(reply?, changes);
            Ok(())
        });
    }

    fn stored(self, saved: Saved, changes: u64) {
        self.revision.set_value(saved.revision);
        self.unconfirmed.set_value(None);
        self.saved_changes.set(changes);
        self.editor.missing_media.set(saved.missing_media);
    }

    fn adopt(self, opened: OpenedQuiz) {
        self.editor.act(|draft| draft.replace(opened.quiz));
        self.stored(opened.saved, self.editor.draft.read_untracked().changes());
    }

    /// A tab that comes back with nothing unsaved takes up what was saved elsewhere, so most conflicts never happen.
    fn catch_up(self) {
        spawn_local(async move {
            if let Ok(opened) = load_quiz(self.editor.quiz_id.get_untracked()).await
                && opened.saved.revision > self.revision.get_value()
                && untrack(|| self.is_settled())
            {
                self.adopt(opened);
            }
        });
    }

    fn take_theirs(self) {
        self.exchange(
            async move { load_quiz(self.editor.quiz_id.get_untracked()).await.map(|opened| self.adopt(opened)) },
        );
    }

    /// Stores this tab's version as a quiz of its own, and goes on editing that.
    fn keep_as_copy(self) {
        self.exchange(async move {
            let copy = self.snapshot().0.into_copy();
            let title = copy.title.clone();
            let quiz_id = create_quiz(copy, true).await?.quiz_id;
            self.editor.quiz_id.set(quiz_id);
            self.revision.set_value(1);
            self.unconfirmed.set_value(None);
            self.editor.draft.update(|draft| draft.set_title(title));
            let address = links::builder(quiz_id);
            window()
                .history()
                .and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&address)))
                .ok();
            Ok(())
        });
    }

    pub fn status(self) -> impl IntoView {
        let status = Memo::new(move |_| match (self.trouble.read().is_some(), self.is_unsaved()) {
            (true, _) => ("save-status error", "Not saved"),
            (false, true) => ("save-status", "Saving…"),
            (false, false) => ("save-status success", "Saved"),
        });
        view! { <span class=move || status.get().0>{move || status.get().1}</span> }
    }

    /// Says why the work is not saved, and offers the ways out.
    pub fn notice(self) -> impl IntoView {
        let button = move |label: &'static str, action: fn(Self)| {
            view! { <button class="button small" disabled=self.busy on:click=move |_| action(self)>{label}</button> }
                .into_any()
        };
        let trouble = Memo::new(move |_| self.trouble.get());
        move || {
            let error = trouble.get()?;
            let (advice, ways_out) = match error.code {
                Code::StaleRevision => (
                    "Your changes here are not saved yet. If you load the other version, Undo brings yours back.",
                    vec![
                        button("Keep mine as a copy", Self::keep_as_copy),
                        button("Load the other version", Self::take_theirs),
                    ],
                ),
                Code::NotFound => {
                    ("Your version is still here.", vec![button("Keep mine as a copy", Self::keep_as_copy)])
                }
                Code::Unauthorized => {
                    let sign_in = view! { <a class="button small" href="/host/sign-in" target="_blank">"Sign in in a new tab"</a> };
                    ("Keep this tab open.", vec![sign_in.into_any(), button("Try again", Self::save)])
                }
                _ => ("Your changes are kept while this tab stays open.", vec![button("Try again", Self::save)]),
            };
            Some(view! {
                <div class="notice error row" role="alert">
                    <p class="save-trouble"><strong>{error.message}</strong> " " {advice}</p>
                    {ways_out}
                </div>
            })
        }
    }
}
