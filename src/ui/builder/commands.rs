//! What the builder's keys and buttons do. One table gives the keys, the tooltips and the help.

use leptos::{ev::KeyboardEvent, prelude::*};

use super::{
    check,
    editor::{Dialog, Editor, FIRST_FIELD, OUTLINE, focus},
};
use crate::domain::draft::{
    Direction::{self, Down, Up},
    Draft,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    AddQuestion,
    AddRound,
    Duplicate,
    Delete,
    Select(Direction),
    Shift(Direction),
    Undo,
    Redo,
    NextProblem,
    ToOutline,
    Open(Dialog),
}

const SHORTCUTS: [(&str, Command, &str); 14] = [
    ("Ctrl+Enter", Command::AddQuestion, "Add a question"),
    ("Ctrl+Shift+Enter", Command::AddRound, "Add a round"),
    ("Ctrl+D", Command::Duplicate, "Duplicate"),
    ("Alt+↑", Command::Select(Up), "Go to the one before"),
    ("Alt+↓", Command::Select(Down), "Go to the next one"),
    ("Alt+Shift+↑", Command::Shift(Up), "Move up"),
    ("Alt+Shift+↓", Command::Shift(Down), "Move down"),
    ("Ctrl+Z", Command::Undo, "Undo"),
    ("Ctrl+Shift+Z", Command::Redo, "Redo"),
    ("Ctrl+Y", Command::Redo, "Redo"),
    ("Ctrl+K", Command::Open(Dialog::Library), "Open the library"),
    ("F8", Command::NextProblem, "Go to the next problem"),
    ("Escape", Command::ToOutline, "Go to the outline"),
    ("Ctrl+/", Command::Open(Dialog::Keys), "Show these keys"),
];

/// The keys that the outline and the rows of an answer handle themselves.
const LOCAL_KEYS: [(&str, &[(&str, &str)]); 2] = [
    (
        "In an answer",
        &[
            ("Enter", "Next row; on an empty row, finish"),
            ("Alt+Enter", "Mark this option right"),
            ("Ctrl+↑", "Move this row up"),
            ("Ctrl+↓", "Move this row down"),
            ("Backspace", "Remove an empty row"),
        ],
    ),
    (
        "In the outline",
        &[("↑", "Select the one before"), ("↓", "Select the next one"), ("Enter", "Edit"), ("Delete", "Delete")],
    ),
];

/// A key press as the tables write it. A Mac's Command key counts as Ctrl.
pub fn chord(event: &KeyboardEvent) -> String {
    let key = match event.key() {
        _ if event.is_composing() => return String::new(),
        key if key == "ArrowUp" => "↑".into(),
        key if key == "ArrowDown" => "↓".into(),
        key if key.len() == 1 => key.to_ascii_uppercase(),
        // On a keyboard for another script, the Latin letter in the same place.
        key if !key.is_ascii() => event.code().trim_start_matches("Key").into(),
        key => key,
    };
    let held =
        [(event.ctrl_key() || event.meta_key(), "Ctrl+"), (event.alt_key(), "Alt+"), (event.shift_key(), "Shift+")];
    held.into_iter().filter_map(|(is_held, name)| is_held.then_some(name)).chain([key.as_str()]).collect()
}

impl Command {
    pub fn of(event: &KeyboardEvent) -> Option<Self> {
        let chord = chord(event);
        SHORTCUTS.iter().find(|(keys, ..)| *keys == chord).map(|(_, command, _)| *command)
    }

    pub fn run(self, editor: Editor) {
        let then_type = |action: fn(&mut Draft)| {
            editor.draft.update(action);
            focus(FIRST_FIELD);
        };
        match self {
            Self::AddQuestion => then_type(Draft::add_question),
            Self::AddRound => then_type(Draft::add_round),
            Self::Duplicate => editor.act(Draft::duplicate),
            Self::Delete => editor.act(Draft::delete),
            Self::Select(direction) => editor.act(|draft| draft.select_next(direction)),
            Self::Shift(direction) => editor.act(|draft| draft.shift(direction)),
            Self::Undo => editor.act(Draft::undo),
            Self::Redo => editor.act(Draft::redo),
            Self::NextProblem => check::go_to_next_problem(editor),
            Self::ToOutline => focus(OUTLINE),
            Self::Open(dialog) => editor.dialog.set(Some(dialog)),
        }
    }

    /// A `label` of one symbol gets the command's name for those who cannot see it.
    pub fn button(self, editor: Editor, class: &'static str, label: &'static str) -> AnyView {
        let shortcut = SHORTCUTS.iter().find(|(_, command, _)| *command == self);
        let name = shortcut.map(|(.., name)| *name).filter(|_| label.chars().count() == 1);
        let is_idle = move || match self {
            Self::Undo => !editor.draft.read().can_undo(),
            Self::Redo => !editor.draft.read().can_redo(),
            _ => false,
        };
        view! {
            <button type="button" id=format!("command-{}", label.replace(' ', "-")) class=format!("button small {class}")
                title=shortcut.map(|(keys, _, name)| format!("{name} ({keys})")) aria-label=name
                aria-disabled=move || is_idle().to_string() on:click=move |_| self.run(editor)>
                {label}
            </button>
        }
        .into_any()
    }
}

pub fn help() -> AnyView {
    let group = |title: &'static str, keys: Vec<(&'static str, &'static str)>| {
        let key = |(keys, name)| view! { <div><dt>{name}</dt><dd><kbd>{keys}</kbd></dd></div> };
        view! { <section><h3>{title}</h3><dl>{keys.into_iter().map(key).collect_view()}</dl></section> }
    };
    view! {
        <div class="key-help">
            {group("Anywhere", SHORTCUTS.iter().map(|&(keys, _, name)| (keys, name)).collect())}
            <div class="stack">{LOCAL_KEYS.map(|(title, keys)| group(title, keys.to_vec()))}</div>
        </div>
        <p class="hint">"On a Mac, use ⌘ for Ctrl and ⌥ for Alt. Paste or drop a picture or a clip to add it."</p>
    }
    .into_any()
}
