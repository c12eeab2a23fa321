//! The buttons that turn the pages of a list.

use std::ops::Range;

use leptos::prelude::*;

/// The page of `size` rows that holds `row`, in a list of `count`. Past the end, it is the last page.
pub fn page_with(row: usize, size: usize, count: usize) -> Range<usize> {
    let first = row.min(count.saturating_sub(1)) / size * size;
    first..count.min(first + size)
}

/// Nothing, if the page has every row. `go_to` gets a row of the page that is wanted.
pub fn pager(
    [back, on]: [&'static str; 2],
    page: Memo<Range<usize>>,
    count: Memo<usize>,
    go_to: impl Fn(usize) + Copy + Send + Sync + 'static,
) -> impl IntoView {
    let turn = move |words: &'static str, to: Signal<Option<usize>>| {
        // Not `disabled`, which would lose the keyboard's place.
        view! {
            <button class="button small" aria-disabled=move || to.get().is_none().to_string()
                on:click=move |_| to.get().into_iter().for_each(go_to)>{words}</button>
        }
    };
    let earlier = Signal::derive(move || page.get().start.checked_sub(1));
    let later = Signal::derive(move || Some(page.get().end).filter(|&end| end < count.get()));
    let place = move || format!("{} to {}", page.get().start + 1, page.get().end);
    let is_partial = move || page.get().len() < count.get();
    view! {
        <Show when=is_partial>
            <div class="row spread">
                {turn(back, earlier)}
                <span class="hint"><span role="status">{place}</span> " of " {count}</span>
                {turn(on, later)}
            </div>
        </Show>
    }
}
