//! One call at a time from a form or a button, and why the last one was refused.

use leptos::{prelude::*, task::spawn_local};

use super::host::frame::Refusal;
use crate::domain::error::{Error, Result};

#[derive(Clone, Copy, Default)]
pub struct Errand {
    pub busy: RwSignal<bool>,
    pub refused: RwSignal<Option<Error>>,
}

impl Errand {
    /// Does nothing while another call is out, so that a double tap is one.
    pub fn run<T>(self, call: impl Future<Output = Result<T>> + 'static, then: impl FnOnce(T) + 'static) {
        if self.busy.get_untracked() {
            return;
        }
        self.busy.set(true);
        self.refused.set(None);
        spawn_local(async move {
            let outcome = call.await;
            // Whatever asked may have been closed meanwhile.
            if self.busy.try_set(false).is_none() {
                outcome.map_or_else(|error| self.refused.set(Some(error)), then);
            }
        });
    }

    pub fn refusal(self) -> impl IntoView {
        move || view! { <Refusal error=self.refused.get() /> }
    }
}
