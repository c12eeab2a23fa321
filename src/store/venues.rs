//! Venues. Every function takes the host who asks, and finds only venues that they own or host at.

use jiff::tz::TimeZone;
use sqlx::PgConnection;

use super::{Db, codes, tables};
use crate::{
    domain::{
        error::{Code, Error, Result},
        ids::{HostId, VenueId},
        limits, text,
    },
    views::{
        state::CreatedVenue,
        venue::{Venue, VenueDetails},
    },
};

/// A venue that has been checked and can be created.
pub struct NewVenue {
    name: String,
    tables: usize,
    time_zone: String,
}

impl NewVenue {
    /// A time zone that is absent or unknown becomes the server's.
    pub fn new(name: &str, tables: usize, time_zone: Option<&str>) -> Result<Self> {
        tables::require_room(0, tables)?;
        let servers = || TimeZone::system().iana_name().unwrap_or("UTC").to_owned();
        Ok(Self { name: venue_name(name)?, tables, time_zone: time_zone.and_then(known_zone).unwrap_or_else(servers) })
    }
}

fn venue_name(typed: &str) -> Result<String> {
    text::line("The venue's name", typed, limits::TITLE_CHARS)
}

fn known_zone(name: &str) -> Option<String> {
    Some(TimeZone::get(name.trim()).ok()?.iana_name()?.to_owned())
}

pub(super) fn not_found() -> Error {
    Code::NotFound.because("There is no such venue among yours. It may have been deleted.")
}

pub async fn create(db: &Db, host: HostId, venue: NewVenue) -> Result<CreatedVenue> {
    let (venue_id, screen_key) = (VenueId::random(), codes::screen_key());
    let mut tx = db.begin().await?;
    let sql = "WITH venue AS (INSERT INTO venues (id, name, time_zone, screen_key) VALUES ($1, $2, $3, $4))
               INSERT INTO venue_members (venue_id, host_id, role) VALUES ($1, $5, 'owner')";
    let insert = sqlx::query(sql).bind(venue_id).bind(venue.name).bind(venue.time_zone).bind(&screen_key);
    insert.bind(host).execute(&mut *tx).await?;
    let tables = tables::insert(&mut tx, venue_id, 0, venue.tables).await?;
    tx.commit().await?;
    Ok(CreatedVenue { venue_id, screen_key, tables })
}

/// The most recently used first.
pub async fn list(db: &Db, host: HostId) -> Result<Vec<Venue>> {
    select(db, host, None).await
}

pub async fn find(db: &Db, host: HostId, venue: VenueId) -> Result<Venue> {
    select(db, host, Some(venue)).await?.pop().ok_or_else(not_found)
}

async fn select(db: &Db, host: HostId, only: Option<VenueId>) -> Result<Vec<Venue>> {
    let sql = "SELECT v.id, v.name, v.time_zone, v.wifi_name, v.wifi_password, v.screen_key, v.cards_address,
                      (SELECT count(*) FROM venue_tables
                       WHERE venue_id = v.id AND made_for_session IS NULL AND NOT retired) AS tables,
                      (SELECT id FROM sessions WHERE venue_id = v.id AND status <> 'completed') AS running
               FROM venue_members m JOIN venues v ON v.id = m.venue_id
               WHERE m.host_id = $1 AND m.role <> 'staff' AND ($2::uuid IS NULL OR v.id = $2)
               ORDER BY greatest(v.created_at, (SELECT max(created_at) FROM sessions WHERE venue_id = v.id)) DESC";
    Ok(sqlx::query_as(sql).bind(host).bind(only).fetch_all(db).await?)
}

/// Holds off other changes to the venue and the opening of a session there, and says whether the host owns it.
pub(super) async fn lock(tx: &mut PgConnection, host: HostId, venue: VenueId) -> Result<bool> {
    let sql = "SELECT m.role = 'owner' FROM venues v JOIN venue_members m ON m.venue_id = v.id
               WHERE v.id = $1 AND m.host_id = $2 AND m.role <> 'staff' FOR NO KEY UPDATE OF v";
    sqlx::query_scalar(sql).bind(venue).bind(host).fetch_optional(tx).await?.ok_or_else(not_found)
}

/// As `lock`, for a caller whose right to the venue is already proven.
pub(super) async fn hold(tx: &mut PgConnection, venue: VenueId) -> Result<()> {
    let held = sqlx::query("SELECT FROM venues WHERE id = $1 FOR NO KEY UPDATE").bind(venue).fetch_optional(tx).await?;
    held.map(drop).ok_or_else(not_found)
}

pub async fn update(db: &Db, host: HostId, venue: VenueId, details: &VenueDetails) -> Result<()> {
    let name = venue_name(&details.name)?;
    let wifi_name = text::optional_line("The Wi-Fi's name", &details.wifi_name, limits::WIFI_NAME_CHARS)?;
    // It is not tidied, since every space in it counts.
    let (wifi_password, most) = (&details.wifi_password, limits::WIFI_PASSWORD_CHARS);
    if wifi_password.chars().count() > most || wifi_password.contains(char::is_control) {
        return Err(Error::invalid(format!("A Wi-Fi password is one line of up to {most} characters.")));
    }
    let time_zone = known_zone(&details.time_zone)
        .ok_or_else(|| Error::invalid("That time zone is not known. Choose one from the list, like Europe/London."))?;
    let mut tx = db.begin().await?;
    lock(&mut tx, host, venue).await?;
    let sql = "UPDATE venues SET name = $2, wifi_name = $3, time_zone = $4, wifi_password = $5 WHERE id = $1";
    sqlx::query(sql)
        .bind(venue)
        .bind(name)
        .bind(wifi_name)
        .bind(time_zone)
        .bind(wifi_password)
        .execute(&mut *tx)
        .await?;
    Ok(tx.commit().await?)
}

pub async fn record_printing(db: &Db, host: HostId, venue: VenueId, address: &str) -> Result<()> {
    let address = text::line("The address", address, limits::MESSAGE_CHARS)?;
    let mut tx = db.begin().await?;
    lock(&mut tx, host, venue).await?;
    sqlx::query("UPDATE venues SET cards_address = $2 WHERE id = $1")
        .bind(venue)
        .bind(address)
        .execute(&mut *tx)
        .await?;
    Ok(tx.commit().await?)
}
