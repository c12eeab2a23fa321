//! A new connection takes milliseconds to learn each table and statement. This has it do so before a room is waiting.

use futures_util::future::try_join_all;

use super::{Purpose, save, take_locks};
use crate::{
    domain::{
        error::Result,
        ids::{SessionId, VenueId},
        night::{Night, Options, Origin, Plan, Progress},
    },
    store::{Db, doors},
};

/// Plays a burst for a session that does not exist, on each of `connections`.
pub async fn warm_up(db: &Db, connections: u32) -> Result<()> {
    // Nothing stays prepared behind a pooler, and it may not have so many connections to spare.
    if db.has_pooler() {
        return Ok(());
    }
    let nobody = empty_night();
    // All are begun first, so that each has a connection of its own.
    for mut transaction in try_join_all((0..connections).map(|_| db.begin())).await? {
        doors::find(&mut *transaction, &[""]).await?;
        take_locks(&mut transaction, nobody.id, Purpose::Join).await?;
        for statement in save::busiest(&nobody)? {
            statement.execute(&mut *transaction).await?;
        }
        transaction.rollback().await?;
    }
    Ok(())
}

fn empty_night() -> Night {
    let (venue_name, screen_key, walk_in_code, title, rounds, notation) = Default::default();
    let origin =
        Origin { venue_id: VenueId::random(), venue_name, screen_key, walk_in_code, quiz_id: None, opened_at: 0 };
    let options = Options { team_mode: true, jokers: false };
    let plan = Plan { title, options, rounds, tie_break: None, simulated_teams: 0, notation };
    Night::new(SessionId::random(), origin, plan, Progress::default())
}
