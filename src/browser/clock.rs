//! The server's time, whatever this device's own clock says.

use std::cell::Cell;

use leptos::prelude::*;

use super::every;
use crate::domain::ids::Millis;

const TICK_MS: i32 = 100;

thread_local! {
    /// The server's clock minus this device's.
    static OFFSET: Cell<Millis> = const { Cell::new(0) };
}

/// This device's clock, for measuring waits.
pub fn local_now() -> Millis {
    js_sys::Date::now() as Millis
}

pub fn server_now() -> Millis {
    local_now() + OFFSET.get()
}

pub fn set_server_now(now: Millis) {
    OFFSET.set(now - local_now());
}

/// A ticking signal of the server's time. `rendered_at` stands in until a feed has heard from the server.
pub fn use_now(rendered_at: Millis) -> ReadSignal<Millis> {
    let (now, set_now) = signal(rendered_at);
    if cfg!(feature = "hydrate") {
        if OFFSET.get() == 0 {
            set_server_now(rendered_at);
        }
        every(TICK_MS, move || _ = set_now.try_set(server_now()));
    }
    now
}
