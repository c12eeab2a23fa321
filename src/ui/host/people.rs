//! The page of a venue's people. Only an owner gets its controls; anyone can leave.

use leptos::prelude::*;

use super::{
    confirm::confirmation,
    frame::Refusal,
    qr_code::qr_code,
    venue_heading::{Tab, heading},
};
use crate::{
    domain::{error::Error, ids::HostId, limits, text::counted},
    formats::qr,
    views::{
        people::{Member, Membership, OpenInvitation, Role},
        venue::Venue,
    },
};

pub struct PeoplePage {
    pub me: HostId,
    pub own: Membership,
    /// `None` for staff, whose only page of the venue this is.
    pub venue: Option<Venue>,
    pub members: Vec<Member>,
    pub invitations: Vec<OpenInvitation>,
    /// An invitation that has just been made. It is never shown again.
    pub link: Option<String>,
    pub saved: bool,
}

impl PeoplePage {
    pub fn view(self, error: Option<Error>) -> impl IntoView {
        let Self { me, own, venue, members, invitations, link, saved } = self;
        let (path, is_owner) = (format!("/host/venues/{}", own.venue_id), own.role == Role::Owner);
        let owners = members.iter().filter(|member| member.role == Role::Owner).count();
        let row = |member: Member| {
            let is_last_owner = member.role == Role::Owner && owners == 1;
            member_row(&path, member, me, is_owner, is_last_owner)
        };
        let members = members.into_iter().map(row).collect_view();
        let inviting = is_owner.then(|| invitation_card(&path, invitations));
        let top = match venue {
            Some(venue) => heading(&venue, Tab::People),
            None => view! {
                <div class="row spread">
                    <h1>"People at " <bdi>{own.venue_name}</bdi></h1>
                    <a class="button primary" href="/staff">"Open the staff app"</a>
                </div>
            }
            .into_any(),
        };
        let meanings =
            Role::ALL.map(|role| view! { <p class="hint"><strong>{role.name()} ". "</strong>{role.rights()}</p> });
        view! {
            {top}
            {saved.then(|| view! { <p class="notice success" role="status">"Saved."</p> })}
            <Refusal error />
            {link.map(new_link)}
            <div class="columns">
                <section class="card stack">
                    <h2>"Who belongs here"</h2>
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

fn member_row(
    venue: &str,
    Member { id, name, role }: Member,
    me: HostId,
    by_owner: bool,
    is_last_owner: bool,
) -> impl IntoView + use<> {
    let (action, removal) = (format!("{venue}/people/{id}"), format!("{venue}/people/{id}/remove"));
    let role = match by_owner && !is_last_owner {
        true => view! {
            <select name="role" aria-label=format!("Role of {name}")>{role_options(role)}</select>
            <button class="button small">"Change"</button>
        }
        .into_any(),
        false => view! { <span class="badge">{role.name()}</span> }.into_any(),
    };
    let (dialog, verb) = (format!("remove-{id}"), if id == me { "Leave" } else { "Remove" });
    let question: String = if id == me { "Leave this venue?".into() } else { format!("Remove {name}?") };
    let removing = ((by_owner || id == me) && !is_last_owner).then(|| {
        let yes = view! { <form method="post" action=removal><button class="button danger">"Yes, " {verb.to_lowercase()}</button></form> };
        let consequence = "Coming back takes a new invitation. The account and its quizzes are kept.";
        let asking = confirmation(&dialog, question, consequence, "Cancel", yes);
        view! { <button class="button quiet small" popovertarget=dialog>{verb}</button> {asking} }
    });
    view! {
        <li class="row tight member">
            <strong class="grow"><bdi>{name}</bdi> {(id == me).then_some(" (you)")}</strong>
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
            {qr_code("QR code of the invitation", qr)}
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
