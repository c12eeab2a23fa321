//! Data that is fetched while a part of the console is open, and again whenever the night changes.

use std::time::Duration;

use leptos::{prelude::*, task::spawn_local};

use super::desk::{Toast, desk};
use crate::domain::{error::Result, limits};

pub struct Fetched<T: Send + Sync + 'static> {
    pub value: ReadSignal<Option<T>>,
    /// `value` holds the effects of this many of the console's own calls.
    pub as_of: RwSignal<u32>,
}

/// One fetch runs at a time, so replies cannot overtake each other. A fault keeps what is shown, and tries again.
pub fn use_fetched<Wanted, T, Call>(
    wanted: impl Fn() -> Wanted + Copy + 'static,
    fetch: impl Fn(Wanted) -> Call + 'static,
) -> Fetched<T>
where
    T: PartialEq + Send + Sync + 'static,
    Call: Future<Output = Result<T>> + 'static,
{
    use_fetched_changes(wanted, move |wanted, _| fetch(wanted))
}

/// For a `fetch` that can use what is shown.
pub fn use_fetched_changes<Wanted, T, Call>(
    wanted: impl Fn() -> Wanted + Copy + 'static,
    fetch: impl Fn(Wanted, Option<&T>) -> Call + 'static,
) -> Fetched<T>
where
    T: PartialEq + Send + Sync + 'static,
    Call: Future<Output = Result<T>> + 'static,
{
    let desk = desk();
    let (latest, as_of) = (RwSignal::new(None), RwSignal::new(0));
    let (stale, busy) = (RwSignal::new(false), RwSignal::new(false));
    Effect::new(move || {
        wanted();
        desk.view.with(|_| ());
        desk.calls.track();
        stale.set(true);
    });
    Effect::new(move || {
        if busy.get() || !stale.get() {
            return;
        }
        busy.set(true);
        stale.set(false);
        let (call, calls) = (fetch(untrack(wanted), latest.read_untracked().as_ref()), desk.calls.get_untracked());
        spawn_local(async move {
            match call.await {
                Ok(value) => {
                    let value = Some(value);
                    latest.try_maybe_update(|shown| (std::mem::replace(shown, value) != *shown, ()));
                    as_of.try_set(calls);
                }
                Err(error) if error.code.is_fault() => _ = stale.try_set(true),
                Err(error) => desk.toast.set(Some(Toast::Refused(error))),
            }
            set_timeout(move || _ = busy.try_set(false), Duration::from_millis(limits::CONSOLE_REFETCH_MS));
        });
    });
    Fetched { value: latest.read_only(), as_of }
}
