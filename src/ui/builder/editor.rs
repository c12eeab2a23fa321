//! The state that the builder's parts share, and where the keyboard's focus goes.

use std::{collections::BTreeSet, hash::Hash};

use leptos::{
    prelude::*,
    task::{spawn_local, tick},
};
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement};

use crate::{
    domain::{
        draft::{Draft, Place, kinds},
        ids::{MediaId, QuizId},
        quiz::{Question, Round},
    },
    views::quizzes::OpenedQuiz,
};

/// The id of the outline.
pub const OUTLINE: &str = "outline";
/// The id of the first field of whatever is selected.
pub const FIRST_FIELD: &str = "first-field";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Dialog {
    Library,
    Check,
    Keys,
    Upload,
}

#[derive(Clone, Copy)]
pub struct Editor {
    pub quiz_id: RwSignal<QuizId>,
    pub draft: RwSignal<Draft>,
    pub place: Memo<Place>,
    /// The selected question, or an empty one. Fields follow this, so a key press costs the same in any size of quiz.
    pub question: Memo<Question>,
    /// The settings of the selected round, or of the selected question's.
    pub round: Memo<Round>,
    pub missing_media: RwSignal<BTreeSet<MediaId>>,
    pub dialog: RwSignal<Option<Dialog>>,
}

impl Editor {
    pub fn new(quiz_id: QuizId, opened: OpenedQuiz) -> Self {
        let draft = RwSignal::new(Draft::new(opened.quiz));
        Self {
            quiz_id: RwSignal::new(quiz_id),
            draft,
            place: Memo::new(move |_| draft.read().place()),
            question: Memo::new(move |_| draft.read().question().cloned().unwrap_or_else(kinds::first_question)),
            round: Memo::new(move |_| draft.read().round().map_or_default(Round::settings)),
            missing_media: RwSignal::new(opened.saved.missing_media),
            dialog: RwSignal::new(None),
        }
    }

    /// Changes the selected question, as one step to undo.
    pub fn change(self, change: impl FnOnce(&mut Question)) {
        self.draft.update(|draft| draft.change_question(None, change));
    }

    /// Selects `place` and starts typing there.
    pub fn go_to(self, place: Place) {
        self.dialog.set(None);
        self.draft.update(|draft| draft.select(place));
        focus(FIRST_FIELD);
    }

    /// Does something that may redraw the form, and leaves the focus in the same field if that is still there.
    pub fn act(self, action: impl FnOnce(&mut Draft)) {
        let focused = document().active_element();
        self.draft.update(action);
        spawn_local(async move {
            tick().await;
            if let Some(gone) = focused.filter(|element| !element.is_connected()) {
                focus_now(&gone.id());
            }
        });
    }
}

/// Focuses the element with this id once pending changes are drawn, which is before the next key press.
pub fn focus(id: impl Into<String>) {
    let id = id.into();
    spawn_local(async move {
        tick().await;
        focus_now(&id);
    });
}

fn focus_now(id: &str) {
    let Some(element) = document().get_element_by_id(id).or_else(|| document().get_element_by_id(FIRST_FIELD)) else {
        return;
    };
    element.unchecked_ref::<HtmlElement>().focus().ok();
    // As Tab would.
    if let Some(input) = element.dyn_ref::<HtmlInputElement>() {
        input.select();
    }
}

/// Draws `draw` from nothing whenever `key` changes, so that half-typed text or a playing clip is not carried over.
pub fn afresh<K: Clone + Eq + Hash + Send + Sync + 'static>(
    key: impl Fn() -> K + Send + 'static,
    draw: impl Fn(K) -> AnyView + Clone + Send + 'static,
) -> impl IntoView {
    view! { <For each=move || [key()] key=K::clone children=draw /> }
}
