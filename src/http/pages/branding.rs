//! Editing a venue's look and slides. The forms carry files, so they are multipart.

use std::collections::HashMap;

use axum::{
    Router,
    extract::{DefaultBodyLimit, Multipart, Path, RawQuery, State},
    http::StatusCode,
    response::{IntoResponse, Redirect},
    routing::get,
};

use crate::{
    api::context::App,
    auth::Host,
    domain::{
        colour,
        error::{Code, Error, Result},
        ids::{SlideId, VenueId},
        language::Language,
        limits,
    },
    http::{
        console_page::{form_page, framed},
        page::Page,
        signed_in::SignedIn,
    },
    store::{
        branding::{self, Picture},
        venues,
    },
    ui::host::{branding::BrandingPage, frame::Section},
    views::branding::Slide,
};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/host/venues/{id}/branding", get(show).post(save))
        .layer(DefaultBodyLimit::max(limits::VENUE_PICTURE_BYTES))
}

/// Any one of the page's forms. A slide's has its id in `slide`.
#[derive(Default)]
struct Sent {
    fields: HashMap<String, String>,
    picture: Picture,
}

impl Sent {
    /// The file comes last in each form, so the words are kept even if it is refused.
    async fn read(&mut self, mut form: Multipart) -> Result<()> {
        let reading = async {
            while let Some(field) = form.next_field().await? {
                match field.name().unwrap_or_default().to_owned() {
                    name if name == "remove_picture" => self.picture = Picture::Remove,
                    name if name != "picture" => _ = self.fields.insert(name, field.text().await?),
                    _ => match field.bytes().await? {
                        file if file.is_empty() => {}
                        file => self.picture = Picture::Upload(file.into()),
                    },
                }
            }
            Ok(())
        };
        let most = limits::VENUE_PICTURE_BYTES / limits::MEGABYTE;
        reading.await.map_err(|error: axum::extract::multipart::MultipartError| match error.status() {
            StatusCode::PAYLOAD_TOO_LARGE => Code::TooLarge.because(format!("Choose a picture of under {most} MB.")),
            _ => Error::invalid("That form did not arrive whole. Try again."),
        })
    }

    fn text(&self, name: &str) -> &str {
        self.fields.get(name).map_or("", String::as_str)
    }

    fn slide(&self) -> Option<SlideId> {
        self.text("slide").parse().ok()
    }

    async fn apply(&mut self, app: &App, host: &Host, venue: VenueId) -> Result<()> {
        let (db, host, picture) = (&app.db, host.id(), std::mem::take(&mut self.picture));
        let Some(slide) = self.slide() else {
            let standard = colour::STANDARD.to_string();
            let colour = if self.text("then") == "reset" { &standard } else { self.text("colour") };
            let language = self.fields.get("language").cloned().map(Language::try_from).transpose()?;
            return branding::set_look(db, host, venue, (colour, self.text("house_rules")), language, picture).await;
        };
        if self.text("then") == "delete" {
            return branding::delete_slide(db, host, venue, slide).await;
        }
        let words = (self.text("heading"), self.text("text"), self.text("description"));
        branding::put_slide(db, host, venue, slide, words, picture).await?;
        if self.text("then") == "up" { branding::move_slide_up(db, host, venue, slide).await } else { Ok(()) }
    }

    /// Puts what was typed back in its form.
    fn restore(&self, page: &mut BrandingPage) {
        let Some(id) = self.slide() else {
            page.branding.look.colour = self.text("colour").into();
            page.branding.look.house_rules = self.text("house_rules").into();
            page.branding.look.language =
                Language::with_code(self.text("language")).unwrap_or(page.branding.look.language);
            return;
        };
        let slide = page.branding.slides.iter_mut().find(|slide| slide.id == id).unwrap_or(&mut page.new_slide);
        (slide.heading, slide.text) = (self.text("heading").into(), self.text("text").into());
        slide.description = self.text("description").into();
    }
}

async fn load(app: &App, host: &Host, id: VenueId, saved: bool) -> Result<BrandingPage> {
    let venue = venues::find(&app.db, host.id(), id).await?;
    let new_slide = Slide {
        id: SlideId::random(),
        heading: String::new(),
        text: String::new(),
        picture: None,
        description: String::new(),
    };
    Ok(BrandingPage { branding: branding::of(&app.db, &venue).await?, venue, new_slide, saved })
}

fn branding_page(host: &Host, page: BrandingPage, error: Option<Error>) -> Page {
    Ok(form_page(error, |error| framed("Branding", host, Section::Venues, || page.view(error))))
}

async fn show(
    State(app): State<App>,
    SignedIn(host): SignedIn,
    Path(id): Path<VenueId>,
    RawQuery(query): RawQuery,
) -> Page {
    branding_page(&host, load(&app, &host, id, query.as_deref() == Some("saved")).await?, None)
}

async fn save(State(app): State<App>, SignedIn(host): SignedIn, Path(id): Path<VenueId>, form: Multipart) -> Page {
    let (mut page, mut sent) = (load(&app, &host, id, false).await?, Sent::default());
    let saving = async {
        sent.read(form).await?;
        sent.apply(&app, &host, id).await
    };
    let Err(error) = saving.await else {
        return Ok(Redirect::to(&format!("/host/venues/{id}/branding?saved")).into_response());
    };
    sent.restore(&mut page);
    branding_page(&host, page, Some(error))
}
