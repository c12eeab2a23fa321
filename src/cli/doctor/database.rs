//! The doctor's checks of the database and its backups. They create and migrate nothing.

use anyhow::Result;
use sqlx::PgConnection;
use tokio::runtime::Runtime;

use super::Report;
use crate::{
    cli::{
        database::{Database, DatabaseArgs},
        fleet::FleetArgs,
        logging::explain,
    },
    domain::limits::{DATABASE_CONNECTIONS, MEGABYTE, ROOM_CONNECTIONS},
    store::{
        Db,
        backup::Backups,
        checkup::{self, Server},
        cluster::{Cluster, OLDEST_MAJOR},
        schema::{History, NOT_THIS_RELEASES},
    },
};

const DATABASE: &str = "database";
const BACKUPS: &str = "backups";

/// What the other checks need to know.
#[derive(Default)]
pub struct Stored {
    pub bytes: usize,
    pub printed_cards: Vec<(String, String)>,
}

pub fn check(report: &mut Report, args: &DatabaseArgs, fleet: &FleetArgs) -> Stored {
    try_to_check(report, args, fleet).unwrap_or_else(|error| {
        report.fail(DATABASE, explain(&error));
        Stored::default()
    })
}

fn try_to_check(report: &mut Report, args: &DatabaseArgs, fleet: &FleetArgs) -> Result<Stored> {
    if args.is_managed() && !Cluster::exists(&args.folder()?) {
        Cluster::check_creatable(&args.folder()?)?;
        report.ok(DATABASE, format!("None yet. The first start creates one in {}.", args.folder()?.display()));
        return Ok(Stored::default());
    }
    let database = args.open(Cluster::open_existing)?;
    Runtime::new()?.block_on(async {
        let mut db = database.connect_as_it_is().await?;
        let (server, history) = (checkup::server(&mut db).await?, History::of(&mut db).await?);
        judge(report, &server, &history);
        let pool = Db::new(database.options(), None, 1);
        pool.require_direct().await?;
        fleet.pooled(pool).await?.close().await;
        let mut stored = Stored { bytes: server.bytes as usize, ..Stored::default() };
        if history.is_ours() {
            stored.printed_cards = checkup::printed_cards(&mut db).await?;
            if let Database::Managed(cluster) = &database {
                check_backups(report, &Backups::of(cluster), &mut db).await?;
            }
        }
        Ok(stored)
    })
}

fn judge(report: &mut Report, server: &Server, history: &History) {
    let (major, pending) = (server.major_version, history.first_pending().is_some());
    let failures = [
        (major < OLDEST_MAJOR as i32, format!("PostgreSQL {major} is too old. Use {OLDEST_MAJOR} or later.")),
        (server.read_only, "It is read-only. Give the primary's URL, not a standby's.".into()),
        (!server.durable, "A power cut could lose acknowledged answers. Turn on fsync and synchronous_commit.".into()),
        (!history.is_empty() && !history.is_ours(), "It belongs to another program. Use an empty database.".into()),
        (history.is_ours() && history.is_newer(), NOT_THIS_RELEASES.into()),
        (pending && !server.may_create, "This role may not create tables. Make it the database's owner.".into()),
    ];
    let mut failures = failures.into_iter().filter_map(|(failed, finding)| failed.then_some(finding)).peekable();
    if failures.peek().is_none() {
        let schema = if pending { "The next start updates its tables." } else { "Its tables are up to date." };
        report.ok(DATABASE, format!("PostgreSQL {major}, {} MB. {schema}", server.bytes as usize / MEGABYTE));
    }
    failures.for_each(|finding| report.fail(DATABASE, finding));
    let needed = DATABASE_CONNECTIONS + ROOM_CONNECTIONS;
    if server.free_connections < needed.into() {
        let free = server.free_connections.max(0);
        let finding = format!("{free} connections are free, and a node's pools take {needed}.");
        report.warn(DATABASE, format!("{finding} Raise max_connections."));
    }
}

async fn check_backups(report: &Report, backups: &Backups, db: &mut PgConnection) -> Result<()> {
    match (backups.is_behind(db).await?, backups.newest_night()) {
        (true, _) => report.warn(BACKUPS, "The last night is in no automatic backup yet. Run `pub-trivia backup`."),
        (false, Some((path, _))) => report.ok(BACKUPS, format!("The last night is in {}.", path.display())),
        (false, None) => report.ok(BACKUPS, "The first is made when a night ends."),
    }
    Ok(())
}
