//! The page that edits a venue's logo, colour, language, house rules and slides.

use leptos::prelude::*;

use super::{
    confirm::ask_to_delete,
    frame::Refusal,
    venue_heading::{Tab, heading},
};
use crate::{
    domain::{
        colour::{self, Colour},
        error::Error,
        ids::MediaId,
        language::Language,
        limits,
    },
    views::{
        branding::{Branding, Look, Slide, picture_url},
        venue::Venue,
    },
};

pub struct BrandingPage {
    pub venue: Venue,
    pub branding: Branding,
    /// What the form that adds a slide holds.
    pub new_slide: Slide,
    pub saved: bool,
}

impl BrandingPage {
    pub fn view(self, error: Option<Error>) -> impl IntoView {
        let Self { venue, branding: Branding { look, slides, .. }, new_slide, saved } = self;
        let adding = (slides.len() < limits::VENUE_SLIDES).then(|| slide_form(new_slide, None));
        let slides = slides.into_iter().enumerate().map(|(at, slide)| slide_form(slide, Some(at + 1))).collect_view();
        let screen = venue.screen_path();
        view! {
            {heading(&venue, Tab::Branding)}
            {saved.then(|| view! { <p class="notice success" role="status">"Saved. The big screen follows within a few seconds."</p> })}
            <Refusal error />
            <div class="columns">
                <div class="stack">
                    <p class="muted">
                        "Slides take turns on the big screen before the quiz and in breaks: offers, sponsors, next week. "
                        <a href=screen target="_blank">"Open the big screen"</a>
                    </p>
                    {slides}
                    {adding}
                </div>
                {look_form(look)}
            </div>
        }
    }
}

fn look_form(look: Look) -> impl IntoView {
    let (chosen, style) = (Colour::parse(&look.colour).ok(), look.style());
    let hint = match chosen {
        Some(chosen) if chosen.readable() != chosen => "Screens show it lighter, so that it can be read.",
        _ => "On the big screen, phones and table cards.",
    };
    let languages = Language::ALL.map(|language| {
        let (code, selected) = (language.code(), language == look.language);
        view! { <option value=code lang=code selected=selected>{language.name()}</option> }
    });
    view! {
        <form method="post" enctype="multipart/form-data" class="card stack" aria-label="Look">
            <h2>"Look"</h2>
            <label class="field">
                <span>"Colour"</span>
                <span class="row">
                    <input type="color" name="colour" class="colour-field" value=chosen.unwrap_or(colour::STANDARD).to_string() />
                    <span class="colour-sample" style=style aria-hidden="true">"As saved"</span>
                </span>
                <span class="hint">{hint}</span>
            </label>
            <label class="field">
                <span>"Language"</span>
                <select name="language">{languages}</select>
                <span class="hint">"The big screen's. Each phone uses its own if that is in this list."</span>
            </label>
            {words_field("House rules", "house_rules", look.house_rules, "One to a line. Shown on the big screen and the page where teams join.")}
            {picture_field("Logo", look.logo)}
            <div class="row tight">
                <button class="button primary">"Save look"</button>
                {chosen.map(|_| view! { <button class="button quiet" name="then" value="reset">"Standard colour"</button> })}
            </div>
        </form>
    }
}

/// A slide with no `number` is yet to be added.
fn slide_form(slide: Slide, number: Option<usize>) -> impl IntoView {
    let title = number.map_or("New slide".into(), |number| format!("Slide {number}"));
    let label = title.clone();
    let deletion = number.map(|number| {
        let id = format!("delete-slide-{number}");
        let yes = view! { <button class="button danger" name="then" value="delete">"Delete for good"</button> };
        let dialog = ask_to_delete(&id, format!("slide {number}"), "Its words and its picture go with it.", yes);
        view! { <button type="button" class="button quiet" popovertarget=id>"Delete slide"</button> {dialog} }
    });
    view! {
        <form method="post" enctype="multipart/form-data" class="card stack" aria-label=label>
            <h2>{title}</h2>
            <input type="hidden" name="slide" value=slide.id.to_string() />
            <label class="field">
                <span>"Heading"</span>
                <input name="heading" value=slide.heading maxlength=limits::TITLE_CHARS dir="auto" />
            </label>
            {words_field("Words", "text", slide.text, "A few short lines read best from across the room.")}
            <label class="field">
                <span>"Description"</span>
                <input name="description" value=slide.description maxlength=limits::NOTICE_CHARS dir="auto" />
                <span class="hint">"Read out to those who cannot see the image. Include any text in it."</span>
            </label>
            {picture_field("Picture", slide.picture)}
            <div class="row tight">
                <button class="button">{if number.is_some() { "Save slide" } else { "Add slide" }}</button>
                {(number > Some(1)).then(|| view! { <button class="button quiet" name="then" value="up">"Move up"</button> })}
                {deletion}
            </div>
        </form>
    }
}

fn words_field(label: &'static str, name: &'static str, words: String, hint: &'static str) -> impl IntoView {
    // Leptos writes a textarea's children unescaped.
    let escaped = html_escape::encode_text(&words).into_owned();
    view! {
        <label class="field">
            <span>{label}</span>
            <textarea name=name rows="3" maxlength=limits::NOTICE_CHARS dir="auto" inner_html=escaped></textarea>
            <span class="hint">{hint}</span>
        </label>
    }
}

fn picture_field(label: &'static str, present: Option<MediaId>) -> impl IntoView {
    let present = present.map(|id| {
        view! {
            <div class="row">
                <img class="thumbnail" src=picture_url(id) alt=format!("{label} in use") />
                <label class="check"><input type="checkbox" name="remove_picture" /><span>"Remove it"</span></label>
            </div>
        }
    });
    view! {
        {present}
        <label class="field picture-field">
            <span>{label}</span>
            <input type="file" name="picture" accept="image/png,image/jpeg,image/webp,image/gif" />
        </label>
    }
}
