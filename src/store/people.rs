//! A venue's members and invitations. Every change holds the venue's lock, so two owners cannot both leave.

use sqlx::{PgConnection, PgExecutor};

use super::{Db, venues};
use crate::{
    domain::{
        error::{Code, Error, Result},
        ids::{HostId, InvitationId, VenueId},
        limits,
    },
    views::people::{Member, Membership, OpenInvitation, Role},
};

/// In every role, by name.
pub async fn memberships(db: impl PgExecutor<'_>, host: HostId) -> Result<Vec<Membership>> {
    let sql = "SELECT venue_id, name AS venue_name, role FROM venue_members JOIN venues ON id = venue_id
               WHERE host_id = $1 ORDER BY name";
    Ok(sqlx::query_as(sql).bind(host).fetch_all(db).await?)
}

pub async fn membership(db: impl PgExecutor<'_>, host: HostId, venue: VenueId) -> Result<Membership> {
    memberships(db, host).await?.into_iter().find(|own| own.venue_id == venue).ok_or_else(venues::not_found)
}

pub async fn members(db: &Db, own: &Membership) -> Result<Vec<Member>> {
    let sql =
        "SELECT id, name, role FROM venue_members JOIN hosts ON id = host_id WHERE venue_id = $1 ORDER BY name_key";
    Ok(sqlx::query_as(sql).bind(own.venue_id).fetch_all(db).await?)
}

pub async fn invitations(db: &Db, own: &Membership) -> Result<Vec<OpenInvitation>> {
    let sql = "SELECT id, role, ceil(extract(epoch FROM expires_at - now()) / 86400)::integer AS days_left
               FROM venue_invitations WHERE venue_id = $1 AND expires_at > now() ORDER BY expires_at";
    Ok(sqlx::query_as(sql).bind(own.venue_id).fetch_all(db).await?)
}

/// The role is read after the lock is won, since whoever held it may have changed that role.
async fn lock_as(tx: &mut PgConnection, host: HostId, venue: VenueId) -> Result<Role> {
    venues::hold(tx, venue).await?;
    Ok(membership(tx, host, venue).await?.role)
}

fn require_owner(role: Role) -> Result<()> {
    let refusal = || Code::Forbidden.because("Only an owner of the venue can invite people or change their roles.");
    (role == Role::Owner).ok_or_else(refusal)
}

/// With no `role` the member is removed, which anyone may do to themselves.
pub async fn set_role(db: &Db, host: HostId, venue: VenueId, member: HostId, role: Option<Role>) -> Result<()> {
    let mut tx = db.begin().await?;
    let own = lock_as(&mut tx, host, venue).await?;
    if member != host || role.is_some() {
        require_owner(own)?;
    }
    // Someone who is no longer an owner must not come back through a link of their own.
    let sql =
        "WITH revoked AS (DELETE FROM venue_invitations WHERE venue_id = $1 AND invited_by = $2 AND $3 <> 'owner'),
                    removed AS (DELETE FROM venue_members WHERE venue_id = $1 AND host_id = $2 AND $3 IS NULL)
               UPDATE venue_members SET role = $3 WHERE venue_id = $1 AND host_id = $2 AND $3 IS NOT NULL";
    sqlx::query(sql).bind(venue).bind(member).bind(role).execute(&mut *tx).await?;
    if role.is_none_or(|role| role == Role::Staff) {
        // They may have seen the pairing code, and nobody else can open their quizzes.
        let sql = "WITH withdrawn AS (DELETE FROM pairing_codes WHERE venue_id = $1)
                   DELETE FROM scheduled_nights WHERE venue_id = $1 AND host_id = $2";
        sqlx::query(sql).bind(venue).bind(member).execute(&mut *tx).await?;
    }
    let sql = "SELECT EXISTS (SELECT FROM venue_members WHERE venue_id = $1 AND role = 'owner')";
    match sqlx::query_scalar(sql).bind(venue).fetch_one(&mut *tx).await? {
        true => Ok(tx.commit().await?),
        false => Err(Error::invalid("A venue needs an owner. Make someone else an owner first.")),
    }
}

pub async fn invite(db: &Db, host: HostId, venue: VenueId, role: Role, token_hash: &[u8]) -> Result<()> {
    let mut tx = db.begin().await?;
    require_owner(lock_as(&mut tx, host, venue).await?)?;
    let sql = "WITH expired AS (DELETE FROM venue_invitations WHERE venue_id = $3 AND expires_at <= now())
               INSERT INTO venue_invitations (id, token_hash, venue_id, invited_by, role, expires_at)
               SELECT $1, $2, $3, $4, $5, now() + make_interval(days => $6)
               WHERE (SELECT count(*) FROM venue_invitations WHERE venue_id = $3 AND expires_at > now()) < $7";
    let insert = sqlx::query(sql).bind(InvitationId::random()).bind(token_hash).bind(venue).bind(host).bind(role);
    let insert = insert.bind(limits::INVITATION_DAYS).bind(limits::OPEN_INVITATIONS);
    if insert.execute(&mut *tx).await?.rows_affected() == 0 {
        let most = limits::OPEN_INVITATIONS;
        return Err(Error::invalid(format!("A venue can have up to {most} unused invitations. Cancel one first.")));
    }
    Ok(tx.commit().await?)
}

pub async fn cancel_invitation(db: &Db, host: HostId, venue: VenueId, id: InvitationId) -> Result<()> {
    let mut tx = db.begin().await?;
    require_owner(lock_as(&mut tx, host, venue).await?)?;
    let sql = "DELETE FROM venue_invitations WHERE venue_id = $1 AND id = $2";
    sqlx::query(sql).bind(venue).bind(id).execute(&mut *tx).await?;
    Ok(tx.commit().await?)
}

fn spent() -> Error {
    Code::NotFound.because("This invitation has been used, has expired or was cancelled. Ask for a new one.")
}

/// What an invitation that is still good offers.
pub async fn offer(db: impl PgExecutor<'_>, token_hash: &[u8]) -> Result<Membership> {
    let sql = "SELECT venue_id, name AS venue_name, role FROM venue_invitations JOIN venues v ON v.id = venue_id
               WHERE token_hash = $1 AND expires_at > now()";
    sqlx::query_as(sql).bind(token_hash).fetch_optional(db).await?.ok_or_else(spent)
}

/// Uses the invitation up. A member is refused, so that an owner who tries a link neither spends it nor loses rank.
pub async fn admit(tx: &mut PgConnection, token_hash: &[u8], host: HostId) -> Result<()> {
    let offer = offer(&mut *tx, token_hash).await?;
    venues::hold(tx, offer.venue_id).await?;
    if memberships(&mut *tx, host).await?.iter().any(|own| own.venue_id == offer.venue_id) {
        let venue = offer.venue_name;
        return Err(Error::invalid(format!("You already belong to {venue}. The link still works for someone else.")));
    }
    let sql = "WITH used AS (DELETE FROM venue_invitations WHERE token_hash = $1 RETURNING venue_id, role)
               INSERT INTO venue_members (venue_id, host_id, role) SELECT venue_id, $2, role FROM used";
    let admitted = sqlx::query(sql).bind(token_hash).bind(host).execute(tx).await?.rows_affected() == 1;
    admitted.ok_or_else(spent)
}
