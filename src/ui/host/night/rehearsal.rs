//! What a rehearsal adds to the console: a notice, and the room's two views as their real pages.

use leptos::prelude::*;

use super::desk::desk;

#[component]
pub fn RehearsalNotice() -> impl IntoView {
    let desk = desk();
    view! {
        <form class="notice warning row" method="post" action=format!("/host/nights/{}/discard", desk.id) hidden=desk.on_tv>
            <p class="grow"><strong>"This is a rehearsal."</strong> " Nothing in it counts, and no table card leads here."</p>
            <button class="button small">"Discard the rehearsal"</button>
        </form>
    }
}

#[component]
pub fn RoomViews() -> impl IntoView {
    let desk = desk();
    let (screen, phone) = desk
        .info
        .with_value(|info| (format!("/screen/{}", info.screen_key), format!("/t/{}?name=My+team", info.walk_in_code)));
    view! {
        <aside class="room-views" aria-label="What the room sees" hidden=desk.on_tv>
            // One display draws its own screen, and two would play every sound twice.
            <Show when=move || !desk.on_tv.get()>
                <iframe class="room-screen" title="The big screen" src=screen.clone() allow="autoplay; fullscreen"></iframe>
            </Show>
            <iframe class="room-phone" title="A player's phone" src=phone></iframe>
        </aside>
    }
}
