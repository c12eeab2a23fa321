//! Sending chosen, dropped and pasted files to the server.
//!
//! A dialog covers the builder meanwhile, so a file always lands on the question that it was meant for.

use js_sys::Promise;
use leptos::{ev, prelude::*, task::spawn_local};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, Element, Event, File, FileList, ProgressEvent, XmlHttpRequest};

use super::editor::{Dialog, Editor, focus};
use crate::domain::{
    draft::Slot,
    error::{Code, Error, Result},
    limits,
    media::{self, Media},
};

#[derive(Clone, Copy)]
pub struct Uploader {
    editor: Editor,
    request: StoredValue<Option<XmlHttpRequest>, LocalStorage>,
    /// The file's name, which is shown here and goes nowhere else.
    name: RwSignal<String>,
    sent: RwSignal<f64>,
    refusal: RwSignal<Option<Error>>,
}

impl Uploader {
    pub fn start(editor: Editor) -> Self {
        let (name, sent, refusal) = Default::default();
        let uploader = Self { editor, request: StoredValue::new_local(None), name, sent, refusal };
        window_event_listener(ev::dragover, |event| {
            // Otherwise the browser leaves the page to show the file.
            if event.data_transfer().is_some_and(|carried| holds(&carried, "Files")) {
                event.prevent_default();
            }
        });
        window_event_listener(ev::drop, move |event| uploader.receive(&event, event.data_transfer()));
        window_event_listener(ev::paste, move |event| {
            // Text copied from a document or a spreadsheet comes with a picture of itself.
            let is_text = |carried: &DataTransfer| holds(carried, "text/plain") && holds(carried, "text/html");
            uploader.receive(&event, event.clipboard_data().filter(|carried| !is_text(carried)));
        });
        Effect::new(move || {
            if editor.dialog.get() != Some(Dialog::Upload) {
                uploader.request.get_value().and_then(|request| request.abort().ok());
            }
        });
        uploader
    }

    fn receive(self, event: &Event, carried: Option<DataTransfer>) {
        let Some(carried) = carried.filter(|carried| holds(carried, "Files")) else { return };
        event.prevent_default();
        let slot_under =
            || event.target()?.dyn_into::<Element>().ok()?.closest("[data-slot]").ok()??.get_attribute("data-slot");
        self.add(slot_under().map_or(Slot::Question, |name| Slot::named(&name)), carried.files());
    }

    pub fn add(self, slot: Slot, files: Option<FileList>) {
        let most = if slot == Slot::Question { u32::MAX } else { 1 };
        let files: Vec<File> =
            files.iter().flat_map(|files| (0..files.length().min(most)).filter_map(|at| files.get(at))).collect();
        if files.is_empty() || self.editor.dialog.get_untracked().is_some() {
            return;
        }
        self.refusal.set(None);
        self.editor.dialog.set(Some(Dialog::Upload));
        spawn_local(async move {
            for (at, file) in files.iter().enumerate() {
                match self.upload(slot, file).await {
                    Ok(media) if at == 0 => self.editor.draft.update(|draft| draft.attach(slot, media)),
                    Ok(media) => self.editor.draft.update(|draft| draft.add_question_with(media)),
                    Err(error) => return self.refusal.set(Some(error)),
                }
            }
            self.editor.dialog.set(None);
            focus(format!("media-{slot}-alt"));
        });
    }

    async fn upload(self, slot: Slot, file: &File) -> Result<Media> {
        self.name.set(file.name());
        self.sent.set(0.0);
        if file.size() > limits::MEDIA_BYTES as f64 {
            return Err(media::too_large());
        }
        let reply = self.send(file).await.ok().flatten().unwrap_or_default();
        let cut_off =
            || Code::Unavailable.because("The file did not reach the server. Check the connection and try again.");
        match serde_json::from_str::<Media>(&reply) {
            Ok(media) if media.is_clip() && matches!(slot, Slot::Option(_)) => {
                Err(Error::invalid("An option can have a picture, but not a clip. Put the clip on the question."))
            }
            Ok(media) => Ok(media),
            Err(_) => Err(serde_json::from_str(&reply).unwrap_or_else(|_| cut_off())),
        }
    }

    /// `fetch` cannot report how much of a body has gone.
    async fn send(self, file: &File) -> Result<Option<String>, JsValue> {
        let request = XmlHttpRequest::new()?;
        self.request.set_value(Some(request.clone()));
        let progress = Closure::<dyn Fn(ProgressEvent)>::new(move |event: ProgressEvent| {
            self.sent.set(event.loaded() / event.total().max(1.0))
        });
        request.upload()?.set_onprogress(Some(progress.as_ref().unchecked_ref()));
        let ended = Promise::new(&mut |resolve, _| request.set_onloadend(Some(&resolve)));
        request.open("POST", "/host/media")?;
        request.send_with_opt_blob(Some(file))?;
        JsFuture::from(ended).await?;
        request.response_text()
    }

    pub fn progress(self) -> AnyView {
        let state = move || {
            match self.refusal.get() {
            Some(error) => view! { <p class="notice error" role="alert">{error.message}</p> }.into_any(),
            None => view! {
                <progress aria-label="Sent so far" prop:value=self.sent />
                <p class="hint">{move || if self.sent.get() < 1.0 { "Sending… Close this to stop." } else { "Preparing…" }}</p>
            }
            .into_any(),
        }
        };
        view! { <p class="code">{self.name}</p> {state} }.into_any()
    }
}

fn holds(carried: &DataTransfer, kind: &str) -> bool {
    carried.types().includes(&kind.into(), 0)
}
