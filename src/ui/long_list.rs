//! Lists of hundreds of rows, which are shown a page at a time and drawn a few rows a frame, so that no key waits.

use leptos::prelude::*;

use super::pager::{page_with, pager};
use crate::domain::limits::{LIST_ROWS, LIST_ROWS_A_FRAME};

pub trait Row: Clone + PartialEq + Send + Sync + 'static {}
impl<T: Clone + PartialEq + Send + Sync + 'static> Row for T {}

/// A pager, and then the current page, which `list` draws.
pub fn paged<T: Row>(
    all: Memo<Vec<T>>,
    list: impl Fn(Memo<Vec<T>>) -> AnyView + Copy + Send + Sync + 'static,
) -> impl IntoView {
    let (chosen, count) = (RwSignal::new(0), Memo::new(move |_| all.read().len()));
    Effect::new(move || {
        // A search can leave the chosen row past the end.
        if count.get() <= chosen.get_untracked() {
            chosen.set(0);
        }
    });
    let page = Memo::new(move |_| page_with(chosen.get(), LIST_ROWS, count.get()));
    let from = move |start: usize| {
        let rows = Memo::new(move |_| all.read().iter().skip(start).take(LIST_ROWS).cloned().collect());
        move || list(use_growing(rows))
    };
    view! {
        {pager(["Previous", "More"], page, count, move |row| chosen.set(row))}
        // Each page has new elements, so that it starts scrolled to the top.
        <For each=move || [page.get().start] key=|start| *start children=from />
    }
}

/// The first few of `all`, and a few more in each frame.
pub fn use_growing<T: Row>(all: Memo<Vec<T>>) -> Memo<Vec<T>> {
    let most = RwSignal::new(LIST_ROWS_A_FRAME);
    Effect::new(move || {
        // With room for one more row. A list that shrinks has to grow gradually again.
        let (so_far, enough) = (most.get(), (all.read().len() + 1).next_multiple_of(LIST_ROWS_A_FRAME));
        if so_far < enough {
            next_frame(move || most.set(so_far + LIST_ROWS_A_FRAME));
        } else if so_far > enough {
            most.set(enough);
        }
    });
    Memo::new(move |_| all.read().iter().take(most.get()).cloned().collect())
}

/// Each place keeps its elements, and is redrawn only when what stands there changes.
pub fn by_place<T: Row>(
    rows: Memo<Vec<T>>,
    draw: impl Fn(T) -> AnyView + Copy + Send + Sync + 'static,
) -> impl IntoView {
    let rows = use_gradually(rows);
    let count = Memo::new(move |_| rows.read().len());
    let place = move |at: usize| {
        let row = Memo::new(move |_| rows.read().get(at).cloned());
        move || row.get().map(draw)
    };
    view! { <For each=move || 0..count.get() key=|at| *at children=place /> }
}

/// Follows `latest`, but changes only a frame's worth of places at a time. A reveal can move every team.
fn use_gradually<T: Row>(latest: Memo<Vec<T>>) -> RwSignal<Vec<T>> {
    let (rows, again) = (RwSignal::new(latest.get_untracked()), Trigger::new());
    Effect::new(move || {
        again.track();
        let (latest, mut rows) = (latest.read(), rows.write());
        rows.truncate(latest.len());
        let added = &latest[rows.len()..];
        rows.extend_from_slice(added);
        let mut stale = rows.iter_mut().zip(latest.iter()).filter(|(old, new)| *old != *new);
        stale.by_ref().take(LIST_ROWS_A_FRAME).for_each(|(old, new)| old.clone_from(new));
        if stale.next().is_some() {
            next_frame(move || again.notify());
        }
    });
    rows
}

/// Runs `work` in the next frame, unless the calling effect reruns or ends first.
fn next_frame(work: impl FnOnce() + 'static) {
    if let Ok(frame) = request_animation_frame_with_handle(work) {
        on_cleanup(move || frame.cancel());
    }
}
