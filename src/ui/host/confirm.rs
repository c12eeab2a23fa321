//! Asking before something that has no way back. It works without any script.

use leptos::prelude::*;

/// What a button with `popovertarget=id` opens. `yes` is the button, or the form, that goes ahead.
pub fn confirmation(
    id: &str,
    question: impl IntoView + 'static,
    consequence: &str,
    no: &str,
    yes: impl IntoView + 'static,
) -> AnyView {
    let (title, detail) = (format!("{id}-title"), format!("{id}-detail"));
    let (labelled_by, described_by, closes) = (title.clone(), detail.clone(), id.to_owned());
    let (id, consequence, no) = (id.to_owned(), consequence.to_owned(), no.to_owned());
    view! {
        <div id=id class="dialog" popover="auto" role="alertdialog" aria-labelledby=labelled_by aria-describedby=described_by>
            <div class="stack">
                <h2 id=title>{question}</h2>
                <p id=detail>{consequence}</p>
                <div class="row end">
                    <button type="button" class="button" popovertarget=closes autofocus>{no}</button>
                    {yes}
                </div>
            </div>
        </div>
    }
    .into_any()
}

/// A button that deletes something for good, once it has asked.
pub struct Deletion {
    /// Of the dialog, and unique on the page.
    pub id: String,
    pub button: &'static str,
    pub name: String,
    /// What goes with it.
    pub loss: &'static str,
    pub action: String,
}

impl Deletion {
    pub fn view(self) -> AnyView {
        let Self { id, button, name, loss, action } = self;
        let dialog = ask_to_delete(&id, name, loss, delete_form(action));
        view! { <div><button class="button quiet danger" popovertarget=id>{button}</button></div> {dialog} }.into_any()
    }
}

pub fn delete_form(action: String) -> impl IntoView {
    view! { <form method="post" action=action><button class="button danger">"Delete for good"</button></form> }
}

pub fn ask_to_delete(id: &str, name: String, loss: &str, yes: impl IntoView + 'static) -> AnyView {
    let question = view! { "Delete " <bdi>{name}</bdi> "?" };
    confirmation(id, question, &format!("{loss} This cannot be undone."), "Keep it", yes)
}
