//! The pages that create an account, sign in and change a password. They are plain forms.

use leptos::prelude::*;

use super::{
    frame::{Doorway, Refusal},
    venues::NewVenueFields,
};
use crate::{
    domain::{error::Error, limits},
    views::{people::Membership, venue::VenueForm},
};

#[component]
pub fn SetUp(name: String, venue: VenueForm, error: Option<Error>) -> impl IntoView {
    view! {
        <Doorway title="Welcome, quizmaster">
            <p class="muted">"One form, and you have a venue with tables and a quiz that is ready to play."</p>
            <form method="post" class="stack">
                <Refusal error />
                <NameField name />
                <NewPasswordField label="Choose a password" />
                <hr />
                <NewVenueFields form=venue />
                <button class="button primary large">"Create my account"</button>
            </form>
        </Doorway>
    }
}

/// `signed_in` is the name of the account that this browser already has.
#[component]
pub fn Invited(
    offer: Membership,
    secret: String,
    signed_in: Option<String>,
    name: String,
    error: Option<Error>,
) -> impl IntoView {
    let joining = match signed_in {
        Some(host) => view! { <button class="button primary large">"Join as " {host}</button> }.into_any(),
        None => view! {
            <NameField name />
            <NewPasswordField label="Choose a password" />
            <button class="button primary large">"Create my account"</button>
            <p class="small muted">
                "Have an account here? " <a href=format!("/host/sign-in?next=/host/invitations/{secret}")>"Sign in"</a>
            </p>
        }
        .into_any(),
    };
    view! {
        <Doorway title=format!("Join {}", offer.venue_name)>
            <p class="muted"><strong>"Your role: " {offer.role.name()} ". "</strong>{offer.role.rights()}</p>
            <form method="post" class="stack"><Refusal error />{joining}</form>
        </Doorway>
    }
}

#[component]
pub fn SpentLink(error: Error) -> impl IntoView {
    view! {
        <Doorway title="This link does not work">
            <p>{error.message}</p>
            <a class="button primary" href="/host">"Go to the console"</a>
        </Doorway>
    }
}

#[component]
pub fn SignIn(name: String, has_owner: bool, error: Option<Error>) -> impl IntoView {
    view! {
        <Doorway title="Sign in to host">
            {(!has_owner).then(|| view! {
                <p class="notice warning">
                    "There is no account yet. Open the set-up link that Pub Trivia printed when it started."
                </p>
            })}
            <form method="post" class="stack">
                <Refusal error />
                <NameField name />
                <CurrentPasswordField label="Password" field="password" />
                <button class="button primary large">"Sign in"</button>
            </form>
            <details class="small muted">
                <summary>"Forgotten your password?"</summary>
                "On the computer that runs the quiz, " <code>"pub-trivia reset-password NAME"</code> " prints a new one."
            </details>
            <p class="small muted">"Here to play? " <a href="/t">"Enter your table's code"</a></p>
        </Doorway>
    }
}

#[component]
pub fn ChangePassword(changed: bool, error: Option<Error>) -> impl IntoView {
    view! {
        <h1>"Your account"</h1>
        <form method="post" action="/host/account" class="card stack narrow">
            <h2>"Change your password"</h2>
            {changed.then(|| view! {
                <p class="notice success" role="status">"Password changed. Your other browsers are signed out."</p>
            })}
            <Refusal error />
            <CurrentPasswordField label="Current password" field="current" />
            <NewPasswordField label="New password" />
            <div><button class="button primary">"Change password"</button></div>
        </form>
    }
}

#[component]
fn NameField(name: String) -> impl IntoView {
    view! {
        <label class="field">
            <span>"Your name"</span>
            <input name="name" value=name required autofocus autocomplete="username" maxlength=limits::NAME_CHARS />
        </label>
    }
}

#[component]
fn CurrentPasswordField(label: &'static str, field: &'static str) -> impl IntoView {
    view! {
        <label class="field">
            <span>{label}</span>
            <input type="password" name=field required autocomplete="current-password" />
        </label>
    }
}

#[component]
fn NewPasswordField(label: &'static str) -> impl IntoView {
    view! {
        <label class="field">
            <span>{label}</span>
            <input type="password" name="password" required autocomplete="new-password" minlength=limits::MIN_PASSWORD_CHARS />
            <span class="hint">{format!("At least {} characters.", limits::MIN_PASSWORD_CHARS)}</span>
        </label>
    }
}
