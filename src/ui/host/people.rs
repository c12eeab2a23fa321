//! The page of a venue's people. Only an owner gets its controls; anyone can leave.

use leptos::prelude::*;

use super::frame::Refusal;
use crate::{
    domain::{error::Error, ids::HostId, limits, text::counted},
    formats::qr,
    views::people::{Member, Membership, OpenInvitation, Role},
};

pub struct PeoplePage {
    pub me: HostId,
    pub own: Membership,
    pub members: Vec<Member>,
    pub invitations: Vec<OpenInvitation>,
    /// An invitation that has just been made. It is never shown again.
    pub link: Option<String>,
}

impl PeoplePage {
    pub fn view(self, error: Option<Error>) -> impl IntoView {
        let Self { me, own, members, invitations, link } = self;
        let (path, is_owner) = (format!("/host/venues/{}", own.venue_id), own.role == Role::Owner);
        let members = members.into_iter().map(|member| member_row(&path, member, me, is_owner)).collect_view();
        let inviting = is_owner.then(|| invitation_card(&path, invitations));
        let (onward, label) = match own.role {
            Role::Staff => ("/staff".into(), "Open the staff app".into()),
            _ => (path, format!("Back to {}", own.venue_name)),
        };
        let meanings =
            Role::ALL.map(|role| view! { <p class="hint"><strong>{role.name()} ". "</strong>{role.rights()}</p> });
        view! {
            <div class="row spread">
                <h1>"People at " {own.venue_name}</h1>
                <a class="button" href=onward>{label}</a>
            </div>
            <Refusal error />
            {link.map(new_link)}
            <div class="columns">
                <section class="card stack">
                    <ul class="plain-list stack" aria-label="People">{members}</ul>
                    <hr />
                    <div class="stack tight">{meanings}</div>
                </section>
                {inviting}
            </div>
        }
    }
}

fn role_options(chosen: Role) -> impl IntoView {
    Role::ALL
        .map(|role| view! { <option value=role.name().to_lowercase() selected=role == chosen>{role.name()}</option> })
}

fn member_row(venue: &str, Member { id, name, role }: Member, me: HostId, is_owner: bool) -> impl IntoView + use<> {
    let (action, removal) = (format!("{venue}/people/{id}"), format!("{venue}/people/{id}/remove"));
    let role = match is_owner {
        true => view! {
            <select name="role" aria-label=format!("Role of {name}")>{role_options(role)}</select>
            <button class="button small">"Change"</button>
        }
        .into_any(),
        false => view! { <span class="badge">{role.name()}</span> }.into_any(),
    };
    let (dialog, verb) = (format!("remove-{id}"), if id == me { "Leave" } else { "Remove" });
    let question = if id == me { "Leave this venue?".into() } else { format!("Remove {name}?") };
    let removing = (is_owner || id == me).then(|| {
        view! {
            <button class="button quiet small" popovertarget=dialog.clone()>{verb}</button>
            <div id=dialog.clone() class="dialog" popover="auto" role="alertdialog" aria-label=question.clone()>
                <form method="post" action=removal class="stack">
                    <h2>{question.clone()}</h2>
                    <p>"Coming back takes a new invitation. The account and its quizzes are kept."</p>
                    <div class="row end">
                        <button type="button" class="button" popovertarget=dialog.clone() autofocus>"Cancel"</button>
                        <button class="button danger">"Yes, " {verb.to_lowercase()}</button>
                    </div>
                </form>
            </div>
        }
    });
    view! {
        <li class="row tight member">
            <strong class="grow" dir="auto">{name} {(id == me).then_some(" (you)")}</strong>
            <form method="post" action=action class="row tight">{role}</form>
            {removing}
        </li>
    }
}

fn invitation_card(venue: &str, invitations: Vec<OpenInvitation>) -> impl IntoView + use<> {
    let row = |OpenInvitation { id, role, days_left }| {
        let action = format!("{venue}/invitations/{id}/cancel");
        view! {
            <form method="post" action=action class="row spread">
                <span>{role.name()} <span class="muted">", unused, " {counted(days_left, "day")} " left"</span></span>
                <button class="button quiet small">"Cancel"</button>
            </form>
        }
    };
    let (open, action) = (invitations.into_iter().map(row).collect_view(), format!("{venue}/people"));
    view! {
        <section class="card stack">
            <h2>"Invite someone"</h2>
            <form method="post" action=action class="stack">
                <label class="field"><span>"Invite as"</span><select name="role">{role_options(Role::Host)}</select></label>
                <div><button class="button primary">"Make a link"</button></div>
            </form>
            {open}
        </section>
    }
}

fn new_link(link: String) -> impl IntoView {
    let (qr, days) = (qr::svg(&link), limits::INVITATION_DAYS);
    view! {
        <section class="card highlight row invitation">
            <div class="qr" role="img" aria-label="QR code of the invitation" inner_html=qr></div>
            <label class="field grow">
                <span>"Invitation link"</span>
                <input readonly value=link />
                <span class="hint">
                    {format!("Send it, or let them scan it. It works once, for {days} days, and is not shown again.")}
                </span>
            </label>
        </section>
    }
}
