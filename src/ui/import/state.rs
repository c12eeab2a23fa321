//! The file in hand, what the host has said about it, and the server's reading of it.

use leptos::{prelude::*, task::spawn_local};
use web_sys::{Blob, File};

use super::send::send;
use crate::{
    domain::error::Error,
    ui::builder::links,
    views::import::{ACCEPT_PATH, Accepted, Assignment, Choices, PREVIEW_PATH, Preview},
};

#[derive(Clone, Copy)]
pub struct State {
    file: StoredValue<Option<Blob>, LocalStorage>,
    pub choices: RwSignal<Choices>,
    pub preview: RwSignal<Option<Preview>>,
    pub error: RwSignal<Option<Error>>,
    pub is_busy: RwSignal<bool>,
    /// Counts previews asked for, so that a slow reply cannot replace a later one.
    asked: StoredValue<u32>,
}

impl State {
    pub fn new() -> Self {
        let (choices, preview, error, is_busy, asked) = Default::default();
        Self { file: StoredValue::new_local(None), choices, preview, error, is_busy, asked }
    }

    pub fn open(self, file: Blob, file_name: String) {
        self.file.set_value(Some(file));
        self.choices.set(Choices { file_name, ..Choices::default() });
        self.preview.set(None);
        self.refresh();
    }

    pub fn open_file(self, file: Option<File>) {
        if let Some(file) = file {
            self.open(file.clone().into(), file.name());
        }
    }

    pub fn assign(self, assignment: Assignment) {
        self.choices.update(|choices| {
            choices.assignments.retain(|earlier| earlier.table != assignment.table);
            choices.assignments.push(assignment);
        });
        self.refresh();
    }

    /// Back to choosing a file. A preview that is on its way is dropped.
    pub fn go_back(self) {
        self.asked.update_value(|asked| *asked += 1);
        self.is_busy.set(false);
        self.error.set(None);
        self.preview.set(None);
    }

    fn refresh(self) {
        self.call(PREVIEW_PATH, move |preview| {
            self.preview.set(Some(preview));
            self.is_busy.set(false);
        });
    }

    /// It stays busy while the builder loads, so that a second click cannot store a second copy.
    pub fn accept(self) {
        self.call(ACCEPT_PATH, |Accepted { quiz_id }| _ = location().replace(&links::builder(quiz_id)));
    }

    fn call<T: serde::de::DeserializeOwned>(self, path: &'static str, then: impl FnOnce(T) + 'static) {
        let Some(file) = self.file.get_value() else { return };
        let (turn, choices) = (self.asked.get_value() + 1, self.choices.get_untracked());
        self.asked.set_value(turn);
        self.is_busy.set(true);
        self.error.set(None);
        spawn_local(async move {
            match send(path, &file, &choices).await {
                _ if self.asked.get_value() != turn => {}
                Ok(reply) => then(reply),
                Err(error) => {
                    self.error.set(Some(error));
                    self.is_busy.set(false);
                }
            }
        });
    }
}
