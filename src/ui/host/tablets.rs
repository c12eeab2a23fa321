//! The venue page's list of staff tablets, and the code that pairs another.

use leptos::{prelude::*, task::spawn_local};

use super::{confirm::confirmation, qr_code::qr_code};
use crate::{
    api::tablets::{list_tablets, new_pairing_code, revoke_tablet},
    browser::repeat::repeat,
    domain::{ids::VenueId, limits},
    ui::errand::Errand,
    views::tablets::{PairedTablet, PairingCode},
};

#[island]
pub fn Tablets(venue_id: VenueId) -> impl IntoView {
    let (tablets, code) = (RwSignal::new(None::<Vec<PairedTablet>>), RwSignal::new(None::<PairingCode>));
    let errand = Errand::default();
    let refresh = move || {
        spawn_local(async move {
            let Ok(listed) = list_tablets(venue_id).await else { return };
            if tablets.with_untracked(|shown| shown.as_ref().is_some_and(|shown| listed.len() > shown.len())) {
                code.set(None);
            }
            if tablets.with_untracked(|shown| shown.as_ref() != Some(&listed)) {
                tablets.set(Some(listed));
            }
        });
    };
    Effect::new(refresh);
    repeat(limits::TABLET_LOOK_MS, move || {
        if code.with_untracked(Option::is_some) {
            refresh();
        }
    });
    let row = move |PairedTablet { id, name, paired_on }| {
        let (label, dialog) = (format!("Revoke {name}"), format!("revoke-{id}"));
        let closes = dialog.clone();
        let yes = view! {
            <button class="button danger" popovertarget=closes
                on:click=move |_| errand.run(revoke_tablet(venue_id, id), move |_| refresh())>"Yes, revoke it"</button>
        };
        let consequence = "It stops working at once, and will need a new code. What staff entered on it is kept.";
        let asking = confirmation(&dialog, format!("{label}?"), consequence, "Keep it", yes);
        view! {
            <li class="row">
                <p class="grow"><bdi>{name}</bdi> <span class="hint">{format!(" · paired {paired_on}")}</span></p>
                <button class="button danger small" aria-label=label popovertarget=dialog>"Revoke"</button>
                {asking}
            </li>
        }
    };
    view! {
        <section id="tablets" class="card stack tight" aria-label="Staff tablets">
            <h2>"Staff tablets"</h2>
            <p class="muted">"Bar staff look after the room from a tablet: who is in, who has paid, and who needs a table."</p>
            <ul class="plain-list stack tight">{move || tablets.get().into_iter().flatten().map(row).collect_view()}</ul>
            {errand.refusal()}
            {move || code.get().map(pairing_steps)}
            <div>
                <button class="button" disabled=move || tablets.with(Option::is_none)
                    on:click=move |_| errand.run(new_pairing_code(venue_id), move |new| code.set(Some(new)))>
                    {move || if code.with(Option::is_some) { "Get a new code" } else { "Pair a tablet" }}
                </button>
            </div>
        </section>
    }
}

fn pairing_steps(PairingCode { code, qr }: PairingCode) -> impl IntoView {
    let (svg, address) = qr.unzip();
    view! {
        <div class="row">
            {svg.map(|svg| qr_code("Pairing QR code", svg))}
            <div class="stack tight">
                <p>"On the tablet, open " <span class="code">{address.unwrap_or("/staff".into())}</span> " and type"</p>
                <h2><output class="code" aria-label="Pairing code">{code}</output></h2>
                <p class="hint">{format!("It works once, within {} minutes.", limits::PAIRING_MINUTES)}</p>
            </div>
        </div>
    }
}
