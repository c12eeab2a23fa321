//! Where a typed or scanned code leads.

use sqlx::PgExecutor;

use super::Db;
use crate::domain::{
    error::Result,
    ids::{MediaId, SessionId, TableId, VenueId},
    language::Language,
    night::Table,
};
use crate::views::branding::Look;

#[derive(Clone, Debug)]
pub struct Door {
    pub venue_id: VenueId,
    /// `None` for a walk-in code.
    pub table: Option<Table>,
    /// The venue's unfinished session.
    pub session: Option<SessionId>,
    /// It comes with the door, so that a room opening the join page costs no further queries.
    pub look: Look,
}

/// Looks up normalized codes, and answers in the same order. A table made for one night goes when that night is
/// deleted, so on any other night its code is a walk-in code.
pub async fn find(db: impl PgExecutor<'_>, codes: &[&str]) -> Result<Vec<Option<Door>>> {
    type Row = (
        Option<VenueId>,
        Option<TableId>,
        Option<String>,
        Option<SessionId>,
        String,
        Option<MediaId>,
        String,
        String,
        bool,
    );
    let sql = "SELECT door.*, coalesce(v.colour, ''), v.logo, coalesce(v.house_rules, ''), coalesce(v.language, ''),
                      v.rehearsed_by IS NOT NULL
               FROM unnest($1::text[]) WITH ORDINALITY AS typed (code, place) LEFT JOIN LATERAL (
                   SELECT t.venue_id, CASE WHEN made_for_session <> s.id THEN NULL ELSE t.id END, label, s.id
                   FROM venue_tables t LEFT JOIN sessions s ON s.venue_id = t.venue_id AND status <> 'completed'
                   WHERE code = typed.code AND NOT retired
                   UNION ALL
                   SELECT venue_id, NULL, NULL, CASE WHEN status <> 'completed' THEN id END
                   FROM sessions WHERE walk_in_code = typed.code
                   LIMIT 1
               ) door ON true LEFT JOIN venues v ON v.id = door.venue_id ORDER BY place";
    let rows: Vec<Row> = sqlx::query_as(sql).bind(codes).fetch_all(db).await?;
    let door =
        |((venue_id, id, label, session, colour, logo, house_rules, language, rehearsal), code): (Row, &&str)| {
            let table = id.zip(label).map(|(id, label)| Table { id, label, code: (*code).into() });
            let language = Language::with_code(&language).unwrap_or_default();
            Some(Door {
                venue_id: venue_id?,
                table,
                session,
                look: Look { colour, logo, house_rules, language, rehearsal },
            })
        };
    Ok(rows.into_iter().zip(codes).map(door).collect())
}

/// A table that is in use at this session's venue.
pub async fn table(db: &Db, session: SessionId, id: TableId) -> Result<Option<Table>> {
    let sql = "SELECT t.label, t.code FROM venue_tables t JOIN sessions s USING (venue_id)
               WHERE s.id = $1 AND t.id = $2 AND NOT t.retired AND coalesce(made_for_session, s.id) = s.id";
    let row = sqlx::query_as(sql).bind(session).bind(id).fetch_optional(db).await?;
    Ok(row.map(|(label, code)| Table { id, label, code }))
}

pub async fn venue_name(db: &Db, venue: VenueId) -> Result<String> {
    Ok(sqlx::query_scalar("SELECT name FROM venues WHERE id = $1").bind(venue).fetch_one(db).await?)
}
