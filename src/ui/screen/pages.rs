//! Showing a long list a page at a time, since more would be too small to read from across a room.

use std::ops::Range;

use leptos::prelude::*;

use crate::{
    browser::repeat::repeat,
    domain::limits,
    ui::messages::{say, screen::Screen},
    views::screen::Scene,
};

thread_local! {
    /// Someone at this screen needs longer to read.
    static HELD: ArcRwSignal<bool> = ArcRwSignal::new(false);
}

#[component]
pub fn HoldButton(class: &'static str) -> impl IntoView {
    let label = move || say(if HELD.with(|held| held.get()) { Screen::TurnPages } else { Screen::HoldPages });
    let toggle = move |_| HELD.with(|held| held.update(bool::toggle));
    view! { <button type="button" class=class on:click=toggle>{label}</button> }
}

/// A hold that was forgotten must not hide the second page of the next table.
pub fn end_hold_with(scene: Memo<Scene>) {
    Effect::new(move || {
        scene.track();
        HELD.with(|held| held.set(false));
    });
}

/// Runs `turn` every `millis`, unless the screen is held.
pub fn take_turns(millis: u64, turn: impl Fn() + Clone + 'static) {
    repeat(millis, move || {
        if !HELD.with(|held| held.get_untracked()) {
            turn();
        }
    });
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    pub items: Range<usize>,
    /// How many items a full page has.
    pub size: usize,
    /// Another page has been shown before it.
    pub turned: bool,
    number: usize,
    of: usize,
}

impl Page {
    /// Pages are as even as can be, so that the last does not hold one lonely item.
    fn new(total: usize, most: usize, turns: usize) -> Self {
        let of = total.div_ceil(most).max(1);
        let (size, number) = (total.div_ceil(of), turns % of);
        Self { items: number * size..total.min((number + 1) * size), size, turned: turns > 0 && of > 1, number, of }
    }
}

/// How many pages there has been time to read. One that was `covered` gets its time afresh.
pub fn count_turns(covered: StoredValue<bool>) -> RwSignal<usize> {
    let (turns, was_covered) = (RwSignal::new(0), StoredValue::new(false));
    take_turns(limits::SCREEN_PAGE_MS, move || {
        if !covered.get_value() && !was_covered.get_value() {
            *turns.write() += 1;
        }
        was_covered.set_value(covered.get_value());
    });
    turns
}

/// Turns by itself, round and round.
pub fn turn_pages(total: usize, most: usize, covered: StoredValue<bool>) -> Memo<Page> {
    let turns = count_turns(covered);
    Memo::new(move |_| Page::new(total, most, turns.get()))
}

#[component]
pub fn PageDots(page: Memo<Page>) -> impl IntoView {
    move || {
        let Page { number, of, .. } = page.get();
        let dots = (0..of).map(|dot| view! { <i class:tv-lit=dot == number></i> });
        (of > 1).then(|| view! { <div class="tv-dots">{dots.collect_view()}</div> })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_turn_of_the_pages_shows_every_item_once() {
        for (total, most) in (0..=1_000).flat_map(|total| [(total, 6), (total, 13), (total, 26)]) {
            let pages: Vec<Page> = (0..Page::new(total, most, 0).of).map(|turn| Page::new(total, most, turn)).collect();
            assert!(pages.iter().all(|page| page.items.len() <= most && (total == 0 || !page.items.is_empty())));
            assert!(pages.into_iter().flat_map(|page| page.items).eq(0..total));
        }
    }
}
