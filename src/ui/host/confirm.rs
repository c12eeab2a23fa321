//! A button that deletes something for good, once it has asked. It needs no script.

use leptos::prelude::*;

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
        let (opens, closes, title) = (id.clone(), id.clone(), format!("{id}-title"));
        let labelled_by = title.clone();
        view! {
            <div><button class="button danger" popovertarget=opens>{button}</button></div>
            <div id=id class="dialog" popover="auto" role="alertdialog" aria-labelledby=labelled_by>
                <form method="post" action=action class="stack">
                    <h2 id=title>"Delete " <bdi>{name}</bdi> "?"</h2>
                    <p>{loss} " This cannot be undone."</p>
                    <div class="row end">
                        <button type="button" class="button" popovertarget=closes autofocus>"Keep it"</button>
                        <button class="button danger">"Delete for good"</button>
                    </div>
                </form>
            </div>
        }
        .into_any()
    }
}
