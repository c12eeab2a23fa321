//! Paired tablets, and the codes that pair them. Secrets arrive here already hashed.

use sqlx::PgConnection;

use super::{Db, calendar::Calendar, people, venues};
use crate::{
    domain::{
        error::{Code, Error, Result},
        ids::{HostId, Millis, TabletId, VenueId},
        limits,
    },
    views::tablets::{OwnVenue, PairedTablet},
};

pub struct NewTablet {
    pub name: String,
    pub token_hash: Vec<u8>,
}

pub async fn set_pairing_code(db: &Db, host: HostId, venue: VenueId, code_hash: &[u8]) -> Result<()> {
    venues::find(db, host, venue).await?;
    let sql = "INSERT INTO pairing_codes VALUES ($1, $2, now() + make_interval(mins => $3))
               ON CONFLICT (venue_id) DO UPDATE SET code_hash = $2, expires_at = excluded.expires_at";
    sqlx::query(sql).bind(venue).bind(code_hash).bind(limits::PAIRING_MINUTES as i32).execute(db).await?;
    Ok(())
}

pub async fn venue_to_pair(db: &Db, code_hash: &[u8]) -> Result<Option<VenueId>> {
    let sql = "SELECT venue_id FROM pairing_codes WHERE code_hash = $1 AND expires_at > now()";
    Ok(sqlx::query_scalar(sql).bind(code_hash).fetch_optional(db).await?)
}

/// Uses the code up.
pub async fn pair_by_code(db: &Db, code_hash: &[u8], tablet: NewTablet) -> Result<()> {
    let mut tx = db.begin().await?;
    let sql = "DELETE FROM pairing_codes WHERE code_hash = $1 AND expires_at > now() RETURNING venue_id";
    let venue = sqlx::query_scalar(sql).bind(code_hash).fetch_optional(&mut *tx).await?.ok_or_else(|| {
        Code::NotFound.because("That code is wrong, used or too old. Get a new one from the venue's page.")
    })?;
    insert(&mut tx, venue, None, tablet).await?;
    Ok(tx.commit().await?)
}

/// In any role.
pub async fn venues_of(db: &Db, member: HostId) -> Result<Vec<OwnVenue>> {
    let memberships = people::memberships(db, member).await?.into_iter();
    Ok(memberships.map(|own| OwnVenue { id: own.venue_id, name: own.venue_name }).collect())
}

pub async fn pair_by_member(db: &Db, member: HostId, venue: VenueId, tablet: NewTablet) -> Result<()> {
    people::membership(db, member, venue).await?;
    let mut tx = db.begin().await?;
    insert(&mut tx, venue, Some(member), tablet).await?;
    Ok(tx.commit().await?)
}

async fn insert(tx: &mut PgConnection, venue: VenueId, member: Option<HostId>, tablet: NewTablet) -> Result<()> {
    venues::hold(tx, venue).await?;
    let sql = "INSERT INTO tablets (id, venue_id, member_id, name, token_hash) SELECT $1, $2, $3, $4, $5
               WHERE (SELECT count(*) FROM tablets WHERE venue_id = $2) < $6";
    let insert = sqlx::query(sql).bind(TabletId::random()).bind(venue).bind(member).bind(tablet.name);
    if insert.bind(tablet.token_hash).bind(limits::VENUE_TABLETS as i64).execute(tx).await?.rows_affected() == 0 {
        let most = limits::VENUE_TABLETS;
        return Err(Error::invalid(format!("A venue can have up to {most} tablets. Revoke one on the venue's page.")));
    }
    Ok(())
}

pub async fn venue_of(db: &Db, token_hash: &[u8]) -> Result<Option<VenueId>> {
    let sql = "SELECT venue_id FROM tablets WHERE token_hash = $1";
    Ok(sqlx::query_scalar(sql).bind(token_hash).fetch_optional(db).await?)
}

pub async fn unpair(db: &Db, token_hash: &[u8]) -> Result<()> {
    sqlx::query("DELETE FROM tablets WHERE token_hash = $1").bind(token_hash).execute(db).await?;
    Ok(())
}

pub async fn list(db: &Db, host: HostId, venue: VenueId) -> Result<Vec<PairedTablet>> {
    let zone = venues::find(db, host, venue).await?.details.time_zone;
    let sql = "SELECT id, name, millis(paired_at) FROM tablets WHERE venue_id = $1 ORDER BY paired_at";
    let rows: Vec<(TabletId, String, Millis)> = sqlx::query_as(sql).bind(venue).fetch_all(db).await?;
    let written = |at| Calendar::of(&zone).day(at).strftime("%-d %B %Y").to_string();
    Ok(rows.into_iter().map(|(id, name, at)| PairedTablet { id, name, paired_on: written(at) }).collect())
}

pub async fn revoke(db: &Db, host: HostId, venue: VenueId, tablet: TabletId) -> Result<()> {
    venues::find(db, host, venue).await?;
    sqlx::query("DELETE FROM tablets WHERE venue_id = $1 AND id = $2").bind(venue).bind(tablet).execute(db).await?;
    Ok(())
}
