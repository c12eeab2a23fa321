//! A dialog that is open for as long as it is drawn.

use leptos::{html::Dialog, prelude::*};

pub fn use_modal() -> NodeRef<Dialog> {
    let dialog = NodeRef::<Dialog>::new();
    Effect::new(move || _ = dialog.get().map(|dialog| dialog.show_modal()));
    // Closing gives the focus back to whatever opened it.
    on_cleanup(move || dialog.try_get_untracked().flatten().iter().for_each(|dialog| dialog.close()));
    dialog
}
