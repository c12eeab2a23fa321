//! What a rehearsal adds to the console: a notice, first steps, and the room's two views as their real pages.

use leptos::prelude::*;

use super::desk::desk;
use crate::views::address::table_path;

#[component]
pub fn RehearsalNotice() -> impl IntoView {
    let desk = desk();
    view! {
        <form class="notice warning row rehearsal-notice" method="post" action=format!("/host/nights/{}/discard", desk.id) hidden=desk.on_tv>
            <p class="grow"><strong>"This is a rehearsal."</strong> " Nothing in it counts, and no table card leads here."</p>
            <a class="to-room-views" href="#room-views">"See the screen and a phone"</a>
            <button class="button small">"Discard the rehearsal"</button>
        </form>
    }
}

#[component]
pub fn RehearsalSteps() -> impl IntoView {
    let step = |words: &'static str, hint: &'static str| view! { <li>{words} <p class="hint">{hint}</p></li> };
    view! {
        <ol class="steps">
            {step("Press Join on the phone, to play too", "Or scan the big screen's code with your own.")}
            {step("Switch on “The TV is not mirroring this display”", "It shows you the answers, your notes and what is next.")}
            {step("Press the big button below", "It always does the next thing. The other teams answer by themselves.")}
        </ol>
    }
}

#[component]
pub fn RoomViews() -> impl IntoView {
    let desk = desk();
    let (screen, phone) = desk
        .info
        .with_value(|info| (format!("/screen/{}", info.screen_key), table_path(&info.walk_in_code) + "?name=My+team"));
    view! {
        <aside id="room-views" class="room-views" aria-label="What the room sees" hidden=desk.on_tv>
            // One display draws its own screen, and two would play every sound twice.
            <Show when=move || !desk.on_tv.get()>
                <iframe class="room-screen" title="The big screen" src=screen.clone() allow="autoplay; fullscreen"></iframe>
            </Show>
            <iframe class="room-phone" title="A player's phone" src=phone></iframe>
        </aside>
    }
}
