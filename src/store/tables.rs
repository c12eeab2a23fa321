//! A venue's permanent tables. Those made for one night belong to their session.

use sqlx::{FromRow, PgConnection, PgExecutor, Row, postgres::PgRow};

use super::{Db, codes, venues};
use crate::{
    domain::{
        error::{Code, Error, Result},
        ids::{HostId, TableId, VenueId},
        limits,
        night::Table,
        text,
    },
    views::{teams::FreeTable, venue::Venue},
};

impl FromRow<'_, PgRow> for Table {
    fn from_row(row: &PgRow) -> sqlx::Result<Self> {
        Ok(Self { id: row.try_get("id")?, label: row.try_get("label")?, code: row.try_get("code")? })
    }
}

pub(super) fn require_room(present: usize, added: usize) -> Result<()> {
    if present.saturating_add(added) > limits::VENUE_TABLES {
        return Err(Error::invalid(format!("A venue can have up to {} tables.", limits::VENUE_TABLES)));
    }
    Ok(())
}

/// Adds tables numbered from `last + 1`, in one statement however many there are.
pub(super) async fn insert(tx: &mut PgConnection, venue: VenueId, last: i32, count: usize) -> Result<Vec<Table>> {
    let numbered =
        |number| Table { id: TableId::random(), label: format!("Table {number}"), code: codes::table_code() };
    let tables: Vec<Table> = (last + 1..).take(count).map(numbered).collect();
    let sql = "INSERT INTO venue_tables (id, venue_id, position, label, code)
               SELECT id, $1, $2 + place, label, code
               FROM unnest($3::uuid[], $4::text[], $5::text[]) WITH ORDINALITY AS added (id, label, code, place)";
    sqlx::query(sql)
        .bind(venue)
        .bind(last)
        .bind(tables.iter().map(|table| table.id.0).collect::<Vec<_>>())
        .bind(tables.iter().map(|table| table.label.as_str()).collect::<Vec<_>>())
        .bind(tables.iter().map(|table| table.code.as_str()).collect::<Vec<_>>())
        .execute(tx)
        .await?;
    Ok(tables)
}

/// One page of the tables in use, counting pages from 0.
pub async fn page(db: &Db, venue: &Venue, page: usize) -> Result<Vec<Table>> {
    select(db, venue, false, page).await
}

/// The tables in use, without those that are `taken`.
pub async fn other_than(db: &Db, venue: VenueId, taken: &[TableId]) -> Result<Vec<FreeTable>> {
    let sql = "SELECT id, label FROM venue_tables
               WHERE venue_id = $1 AND made_for_session IS NULL AND NOT retired AND id <> ALL($2) ORDER BY position";
    Ok(sqlx::query_as(sql).bind(venue).bind(taken).fetch_all(db).await?)
}

pub async fn retired(db: &Db, venue: &Venue) -> Result<Vec<Table>> {
    select(db, venue, true, 0).await
}

async fn select(db: &Db, venue: &Venue, retired: bool, page: usize) -> Result<Vec<Table>> {
    let sql =
        "SELECT id, label, code FROM venue_tables WHERE venue_id = $1 AND made_for_session IS NULL AND retired = $2
               ORDER BY position LIMIT $3 OFFSET $3 * $4";
    let query = sqlx::query_as(sql).bind(venue.id).bind(retired);
    Ok(query.bind(limits::TABLES_PER_PAGE as i64).bind(page as i64).fetch_all(db).await?)
}

/// Checks that `added` more tables fit, and gives the last position so far.
async fn make_room(tx: &mut PgConnection, venue: VenueId, added: usize) -> Result<i32> {
    let sql = "SELECT count(*) FILTER (WHERE NOT retired), coalesce(max(position), 0) FROM venue_tables
               WHERE venue_id = $1 AND made_for_session IS NULL";
    let (present, last): (i64, i32) = sqlx::query_as(sql).bind(venue).fetch_one(tx).await?;
    require_room(present as usize, added)?;
    Ok(last)
}

/// The next numbered table, for a venue's own tablet.
pub async fn add_one(db: &Db, venue: VenueId) -> Result<Table> {
    let mut tx = db.begin().await?;
    venues::hold(&mut tx, venue).await?;
    let last = make_room(&mut tx, venue, 1).await?;
    let table = insert(&mut tx, venue, last, 1).await?.pop().ok_or_else(Error::internal)?;
    tx.commit().await?;
    Ok(table)
}

/// A table that is in use at this venue, permanent or made for a night.
pub async fn find(db: &Db, venue: VenueId, table: TableId) -> Result<Table> {
    let sql = "SELECT id, label, code FROM venue_tables WHERE venue_id = $1 AND id = $2 AND NOT retired";
    let found = sqlx::query_as(sql).bind(venue).bind(table).fetch_optional(db).await?;
    found.ok_or_else(|| Code::NotFound.because("This venue has no such table."))
}

/// While a session is open, go through its queue instead, so that the night learns the new code.
pub async fn set_code(db: impl PgExecutor<'_>, table: TableId, code: &str) -> Result<()> {
    sqlx::query("UPDATE venue_tables SET code = $2 WHERE id = $1").bind(table).bind(code).execute(db).await?;
    Ok(())
}

pub enum Change {
    Add(usize),
    Retire(TableId),
    Restore(TableId),
}

/// Renames tables and makes one further change, all or nothing.
pub async fn edit(
    db: &Db,
    host: HostId,
    venue: VenueId,
    labels: &[(TableId, String)],
    change: Option<Change>,
) -> Result<()> {
    let ids: Vec<_> = labels.iter().map(|(id, _)| id.0).collect();
    let labels = labels.iter().map(|(_, label)| text::line("A table's name", label, limits::TITLE_CHARS));
    let labels = labels.collect::<Result<Vec<_>>>()?;
    let mut tx = db.begin().await?;
    venues::lock(&mut tx, host, venue).await?;
    let sql = "UPDATE venue_tables t SET label = typed.label FROM unnest($2::uuid[], $3::text[]) AS typed (id, label)
               WHERE t.id = typed.id AND t.venue_id = $1 AND t.label <> typed.label";
    sqlx::query(sql).bind(venue).bind(ids).bind(labels).execute(&mut *tx).await?;
    match change {
        Some(Change::Add(count)) => {
            let last = make_room(&mut tx, venue, count).await?;
            insert(&mut tx, venue, last, count).await?;
        }
        Some(Change::Retire(table)) => {
            require_vacant(&mut tx, venue, table).await?;
            set_retired(&mut tx, venue, table, true).await?;
        }
        Some(Change::Restore(table)) => {
            make_room(&mut tx, venue, 1).await?;
            set_retired(&mut tx, venue, table, false).await?;
        }
        None => {}
    }
    Ok(tx.commit().await?)
}

async fn require_vacant(tx: &mut PgConnection, venue: VenueId, table: TableId) -> Result<()> {
    let sql = "SELECT p.name FROM sessions s JOIN table_participants p ON p.session_id = s.id
               WHERE s.venue_id = $1 AND s.status <> 'completed' AND p.table_id = $2 AND NOT p.removed LIMIT 1";
    let seated: Option<String> = sqlx::query_scalar(sql).bind(venue).bind(table).fetch_optional(tx).await?;
    seated.map_or(Ok(()), |name| {
        Err(Error::invalid(format!("“{name}” is playing at that table. Move them, or remove it after the quiz.")))
    })
}

async fn set_retired(tx: &mut PgConnection, venue: VenueId, table: TableId, retired: bool) -> Result<()> {
    let sql = "UPDATE venue_tables SET retired = $3 WHERE id = $2 AND venue_id = $1 AND made_for_session IS NULL";
    sqlx::query(sql).bind(venue).bind(table).bind(retired).execute(tx).await?;
    Ok(())
}
