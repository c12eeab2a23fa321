//! Lists of hundreds of rows, which are drawn a few rows a frame and only as far as anyone has scrolled.

use std::iter::successors;

use leptos::{
    ev,
    html::ElementType,
    prelude::*,
    task::{spawn_local, tick},
};
use wasm_bindgen::JsCast;
use web_sys::Element;

use crate::{
    browser::sight::on_sight,
    domain::limits::{LIST_ROWS_A_FRAME, LIST_ROWS_UNSCROLLED},
};

pub trait Row: Clone + PartialEq + Send + Sync + 'static {}
impl<T: Clone + PartialEq + Send + Sync + 'static> Row for T {}

/// Those of `all` to draw for now, each as one child of `list`.
pub fn use_drawn<T: Row, E>(list: NodeRef<E>, all: Memo<Vec<T>>) -> Memo<Vec<T>>
where
    E: ElementType<Output: JsCast + Clone + 'static> + 'static,
{
    use_drawn_to(LIST_ROWS_UNSCROLLED, list, all)
}

/// The same, but it gets as far as `unscrolled` by itself.
pub fn use_drawn_to<T: Row, E>(unscrolled: usize, list: NodeRef<E>, all: Memo<Vec<T>>) -> Memo<Vec<T>>
where
    E: ElementType<Output: JsCast + Clone + 'static> + 'static,
{
    let (most, redrawn) = (RwSignal::new(LIST_ROWS_A_FRAME), Trigger::new());
    let drawn = Memo::new(move |_| all.read().iter().take(most.get()).cloned().collect());
    Effect::new(move || {
        // A list that a search has cut short starts again from there.
        let enough = (all.read().len() + 1).next_multiple_of(LIST_ROWS_A_FRAME);
        if most.get() > enough {
            most.set(enough);
        }
        spawn_local(async move {
            tick().await;
            redrawn.notify();
        });
    });
    Effect::new(move || {
        redrawn.track();
        let so_far = most.get_untracked();
        let Some(list) = list.get().filter(|_| so_far < all.read_untracked().len()) else { return };
        let from_the_end =
            successors(list.unchecked_ref::<Element>().last_element_child(), Element::previous_element_sibling);
        on_sight(from_the_end.take(LIST_ROWS_A_FRAME), move |end_is_near| {
            if end_is_near || so_far < unscrolled {
                most.try_set(so_far + LIST_ROWS_A_FRAME);
            }
        });
    });
    Effect::new(move || {
        let printing = window_event_listener(ev::beforeprint, move |_| most.set(usize::MAX));
        on_cleanup(move || printing.remove());
    });
    drawn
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
    let (rows, next_frame) = (RwSignal::new(latest.get_untracked()), Trigger::new());
    Effect::new(move || {
        next_frame.track();
        let (latest, mut rows) = (latest.read(), rows.write());
        rows.truncate(latest.len());
        let added = &latest[rows.len()..];
        rows.extend_from_slice(added);
        let mut stale = rows.iter_mut().zip(latest.iter()).filter(|(old, new)| *old != *new);
        stale.by_ref().take(LIST_ROWS_A_FRAME).for_each(|(old, new)| old.clone_from(new));
        if stale.next().is_some()
            && let Ok(frame) = request_animation_frame_with_handle(move || next_frame.notify())
        {
            on_cleanup(move || frame.cancel());
        }
    });
    rows
}
