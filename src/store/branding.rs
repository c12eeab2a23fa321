//! A venue's logo, colour, house rules and slides.

use super::{Db, codes, media, venues};
use crate::{
    domain::{
        colour::{self, Colour},
        error::{Code, Error, Result},
        ids::{HostId, MediaId, SlideId, VenueId},
        language::Language,
        limits, text,
    },
    views::{branding::Branding, venue::Venue},
};

/// What a form does with a logo, or with a slide's picture.
#[derive(Default)]
pub enum Picture {
    #[default]
    Keep,
    Remove,
    Upload(Vec<u8>),
}

impl Picture {
    /// Whether the present picture stays, and the new one if it does not.
    async fn store(self, db: &Db, host: HostId, side: u32) -> Result<(bool, Option<MediaId>)> {
        Ok(match self {
            Self::Keep => (true, None),
            Self::Remove => (false, None),
            Self::Upload(file) => (false, Some(media::add_picture(db, host, file, side).await?)),
        })
    }
}

pub async fn for_screen(db: &Db, screen_key: &str) -> Result<Branding> {
    let sql =
        "SELECT colour, logo, house_rules, language, rehearsed_by IS NOT NULL AS rehearsal, wifi_name, wifi_password,
                      (SELECT coalesce(jsonb_agg(s ORDER BY position), '[]') FROM venue_slides s WHERE venue_id = v.id)
                      AS slides
               FROM venues v WHERE screen_key = $1";
    let found = sqlx::query_as(sql).bind(codes::normalize_code(screen_key)).fetch_optional(db).await?;
    found.ok_or_else(venues::not_found)
}

pub async fn of(db: &Db, venue: &Venue) -> Result<Branding> {
    for_screen(db, &venue.screen_key).await
}

/// Whether a venue has this as its logo or on a slide, which makes it public.
pub async fn shows(db: &Db, picture: MediaId) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT FROM venue_pictures WHERE id = $1)";
    Ok(sqlx::query_scalar(sql).bind(picture).fetch_one(db).await?)
}

/// With no `language`, the venue keeps its own.
pub async fn set_look(
    db: &Db,
    host: HostId,
    venue: VenueId,
    (colour, rules): (&str, &str),
    language: Option<Language>,
    logo: Picture,
) -> Result<()> {
    let chosen = Some(Colour::parse(colour)?).filter(|&chosen| chosen != colour::STANDARD);
    let rules = text::lines("The house rules", rules, limits::NOTICE_CHARS, limits::NOTICE_LINES)?;
    let (keep, logo) = logo.store(db, host, limits::LOGO_PIXELS).await?;
    let mut tx = db.begin().await?;
    venues::lock(&mut tx, host, venue).await?;
    let sql = "UPDATE venues SET colour = $2, house_rules = $3, logo = CASE WHEN $4 THEN logo ELSE $5 END,
                                 language = coalesce($6, language)
               WHERE id = $1";
    let update = sqlx::query(sql).bind(venue).bind(chosen.map_or_default(|chosen| chosen.to_string()));
    update.bind(rules).bind(keep).bind(logo).bind(language.map(Language::code)).execute(&mut *tx).await?;
    Ok(tx.commit().await?)
}

/// Adds the slide if it is new. Its form chooses the id, so a double click adds one.
pub async fn put_slide(
    db: &Db,
    host: HostId,
    venue: VenueId,
    id: SlideId,
    (heading, words, description): (&str, &str, &str),
    picture: Picture,
) -> Result<()> {
    let heading = text::optional_line("A slide's heading", heading, limits::TITLE_CHARS)?;
    let words = text::lines("A slide's words", words, limits::NOTICE_CHARS, limits::NOTICE_LINES)?;
    let description = text::optional_line("A picture's description", description, limits::NOTICE_CHARS)?;
    let (keep, picture) = picture.store(db, host, limits::SCREEN_PICTURE_PIXELS).await?;
    let mut tx = db.begin().await?;
    venues::lock(&mut tx, host, venue).await?;
    let sql = "INSERT INTO venue_slides AS s (id, venue_id, position, heading, text, picture, description)
               SELECT $1, $2, coalesce(max(position), 0) + 1, $3, $4, $6, $7 FROM venue_slides WHERE venue_id = $2
               ON CONFLICT (id) DO UPDATE
               SET heading = $3, text = $4, description = $7, picture = CASE WHEN $5 THEN s.picture ELSE $6 END
               WHERE s.venue_id = $2
               RETURNING heading || text = '' AND picture IS NULL,
                         (SELECT count(*) FROM venue_slides WHERE venue_id = $2 AND id <> $1)";
    let put = sqlx::query_as(sql).bind(id).bind(venue).bind(heading).bind(words).bind(keep).bind(picture);
    match put.bind(description).fetch_optional(&mut *tx).await? {
        None => Err(Code::NotFound.because("That slide is not this venue's.")),
        Some((true, _)) => Err(Error::invalid("Give the slide a heading, some words or a picture.")),
        Some((_, others)) if (limits::VENUE_SLIDES as i64) <= others => {
            Err(Error::invalid(format!("A venue can have up to {} slides.", limits::VENUE_SLIDES)))
        }
        Some::<(bool, i64)>(_) => Ok(tx.commit().await?),
    }
}

/// Swaps it with the one before.
pub async fn move_slide_up(db: &Db, host: HostId, venue: VenueId, id: SlideId) -> Result<()> {
    let sql = "WITH pair AS (SELECT id, position FROM venue_slides
                             WHERE venue_id = $1 AND position <= (SELECT position FROM venue_slides
                                                                  WHERE venue_id = $1 AND id = $2)
                             ORDER BY position DESC LIMIT 2)
               UPDATE venue_slides s SET position = other.position FROM pair own, pair other
               WHERE s.id = own.id AND other.id <> own.id";
    change_slide(db, host, venue, id, sql).await
}

pub async fn delete_slide(db: &Db, host: HostId, venue: VenueId, id: SlideId) -> Result<()> {
    change_slide(db, host, venue, id, "DELETE FROM venue_slides WHERE venue_id = $1 AND id = $2").await
}

async fn change_slide(db: &Db, host: HostId, venue: VenueId, id: SlideId, sql: &'static str) -> Result<()> {
    let mut tx = db.begin().await?;
    venues::lock(&mut tx, host, venue).await?;
    sqlx::query(sql).bind(venue).bind(id).execute(&mut *tx).await?;
    Ok(tx.commit().await?)
}
