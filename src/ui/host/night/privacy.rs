//! Which display this is: one that the TV may be mirroring, a private one, or the big screen itself.

use leptos::prelude::*;

use super::desk::{Desk, desk};

const PRIVATE: &str = "The TV is not mirroring this display";

impl Desk {
    /// A reload keeps the choice. Another tab or another night asks again.
    fn storage_key(self) -> String {
        format!("pub-trivia:private:{}", self.id)
    }

    fn set_private(self, private: bool) {
        self.private.set(private);
        self.toast.set(None);
        if let Ok(Some(storage)) = window().session_storage() {
            _ = storage.set_item(&self.storage_key(), &private.to_string());
        }
    }

    pub fn set_on_tv(self, on_tv: bool) {
        self.set_private(false);
        self.on_tv.set(on_tv);
        match document().document_element() {
            Some(page) if on_tv => _ = page.request_fullscreen(),
            _ if document().fullscreen_element().is_some() => document().exit_fullscreen(),
            _ => {}
        }
    }
}

#[component]
pub fn Displays() -> impl IntoView {
    let desk = desk();
    Effect::new(move || {
        let stored =
            window().session_storage().ok().flatten().and_then(|storage| storage.get_item(&desk.storage_key()).ok()?);
        desk.private.set(stored.as_deref() == Some("true"));
    });
    let asleep = move || !desk.ready.get();
    view! {
        <label class="switch privacy">
            <input type="checkbox" role="switch" disabled=asleep prop:checked=desk.private
                on:change=move |event| desk.set_private(event_target_checked(&event)) />
            <span>
                {PRIVATE}
                <span class="hint">
                    {move || match (desk.private.get(), desk.over.get()) {
                        (true, _) => "Everything is shown",
                        (_, true) => "Switch on to see table codes and unapproved names",
                        _ => "Switch on to see answers and notes",
                    }}
                </span>
            </span>
        </label>
        <div class="row tight screens" hidden=desk.over>
            <a class="button small" target="_blank" href=format!("/screen/{}", desk.info.read_value().screen_key)>"Open the big screen"</a>
            <button class="button small" disabled=asleep on:click=move |_| desk.set_on_tv(true)
                title="Fills this display with the big screen. Space moves the quiz on, and Esc comes back.">
                "One display"
            </button>
        </div>
    }
}

/// Draws its children only where the room cannot see them, or once the night is over.
#[component]
pub fn Gate(what: &'static str, children: ChildrenFn) -> impl IntoView {
    let desk = desk();
    let closed = move || {
        let elsewhere = desk.address.get_value().map(|address| {
            view! { <p class="hint">"Or sign in on a phone at " <span class="code">{address.typeable("/host")}</span></p> }
        });
        view! {
            <div class="empty">
                <p>{what} " It stays hidden while the room might see this display."</p>
                <button class="button primary" on:click=move |_| desk.set_private(true)>"The room cannot see this: show it"</button>
                {elsewhere}
            </div>
        }
    };
    view! { <Show when=move || desk.shows_secrets() fallback=closed>{children()}</Show> }
}
