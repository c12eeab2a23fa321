//! `pub-trivia backup` and `pub-trivia restore`.

use std::{
    fs::{self, File},
    io::{Read, Write},
    os::unix::fs::MetadataExt,
};

use pub_trivia::store::{Db, catalogue, schema};
use serde_json::json;
use sqlx::postgres::PgConnectOptions;
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::{Terminal, ask, assert_says, execute, half_a_night, make_old, pool};
use crate::{
    fixture::{Node, binary, empty_database, eventually, fresh_database, questions::RIGHT, url_of},
    media::{self, files},
};

impl Terminal {
    async fn back_up(&self, database: &PgConnectOptions, file: &str) {
        self.exits(0, &["backup", file, "--database-url", &url_of(database)]).await;
    }

    async fn restore(&self, code: i32, database: &PgConnectOptions, arguments: &[&str]) -> String {
        self.exits(code, &[&["restore", "--database-url", &url_of(database)], arguments].concat()).await
    }

    /// Copies a backup with one part changed, and its checksum right.
    fn rewrite(&self, from: &str, to: &str, part: &str, change: impl Fn(&mut Vec<u8>)) {
        let mut source = ZipArchive::new(File::open(self.path(from)).unwrap()).unwrap();
        let mut copy = ZipWriter::new(File::create(self.path(to)).unwrap());
        for at in 0..source.len() {
            let (mut entry, mut bytes) = (source.by_index(at).unwrap(), Vec::new());
            entry.read_to_end(&mut bytes).unwrap();
            let name = String::from_utf8(entry.name_raw().into()).unwrap();
            if name == part {
                change(&mut bytes);
            }
            copy.start_file(name, SimpleFileOptions::default()).unwrap();
            copy.write_all(&bytes).unwrap();
        }
        copy.finish().unwrap();
    }
}

/// Every row, sequence, constraint, index and trigger. It leaves no connection open, which would stop a restore.
async fn contents(database: &PgConnectOptions) -> Vec<String> {
    let db = pool(database.clone());
    let mut queries = vec![
        "SELECT concat(sequencename, last_value) FROM pg_sequences".to_owned(),
        "SELECT concat(conname, pg_get_constraintdef(oid)) FROM pg_constraint WHERE connamespace = 'public'::regnamespace".into(),
        "SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'".into(),
        "SELECT concat(tgname, tgenabled) FROM pg_trigger WHERE NOT tgisinternal".into(),
        "SELECT concat(version, checksum) FROM _sqlx_migrations".into(),
    ];
    let tables = ask(
        &db,
        "SELECT tablename::text FROM pg_tables WHERE schemaname = 'public' AND tablename !~ '^_|rate_buckets|^pulse'",
    )
    .await;
    queries.extend(
        tables.iter().map(|table| format!("SELECT concat('{table}', left(t::text, 200), md5(t::text)) FROM {table} t")),
    );
    let rows = ask(&db, &format!("{} ORDER BY 1", queries.join(" UNION ALL "))).await;
    db.close().await;
    rows
}

/// A database of this release with one host.
async fn database_of(host: &str) -> PgConnectOptions {
    let database = fresh_database().await;
    change(&database, &format!("INSERT INTO hosts VALUES (gen_random_uuid(), '{host}', '{host}', NULL, 'X')")).await;
    database
}

async fn change(database: &PgConnectOptions, statements: &str) {
    let db = pool(database.clone());
    execute(&db, statements).await;
    db.close().await;
}

#[tokio::test]
async fn a_night_backed_up_while_it_is_played_comes_back_whole_and_plays_on() {
    let (terminal, node) = (Terminal::open(), Node::start().await);
    let (night, [ants, _]) = half_a_night(&node, &node.db).await;
    let clip = media::upload(&night.host, files::wav(1_500_000)).await.ok();
    let source = (*node.db.connect_options()).clone();
    // A phone's presence is stored in the background, so try until nothing has changed during the backup.
    let saved = eventually("a quiet moment", async || {
        fs::remove_file(terminal.path("night.zip")).ok();
        let before = contents(&source).await;
        terminal.back_up(&source, "night.zip").await;
        Some(contents(&source).await).filter(|after| *after == before)
    })
    .await;
    assert_eq!(terminal.path("night.zip").metadata().unwrap().mode() & 0o777, 0o600);

    let target = empty_database().await;
    terminal.restore(0, &target, &["night.zip"]).await;
    assert_eq!(contents(&target).await, saved);

    let (_server, restored) = terminal.serve(&["--database-url", &url_of(&target)]).await;
    let host = restored.with_token(night.host.token.as_ref().unwrap());
    assert!(host.download(&media::path(&clip)).await == night.host.download(&media::path(&clip)).await);
    let session =
        json!({"session_id": night.id, "index": 1, "participant_id": ants.id(), "answer": {"choice": [RIGHT]}});
    for call in ["host/launch", "play/answer", "host/end"] {
        host.post(&format!("/api/{call}"), session.clone()).await.ok();
    }
    assert_eq!(host.post("/api/host/state", session).await.ok()["leaderboard"][0]["score"], 2);
    assert_says(&terminal.restore(1, &target, &["night.zip", "--replace"]).await, "Stop every `pub-trivia serve`");
}

/// The backup is made to wait between two tables, while a host and the quiz that refers to it are committed.
#[tokio::test]
async fn a_backup_is_of_one_instant() {
    let (terminal, source) = (Terminal::open(), database_of("Sam").await);
    let db = pool(source.clone());
    execute(
        &db,
        "CREATE ROLE one_instant LOGIN IN ROLE pg_read_all_data;
         CREATE FUNCTION gate() RETURNS bool LANGUAGE sql AS 'SELECT pg_advisory_xact_lock(1); SELECT true';
         ALTER TABLE hosts ENABLE ROW LEVEL SECURITY; CREATE POLICY gate ON hosts USING (gate())",
    )
    .await;
    let mut gate = db.begin().await.unwrap();
    sqlx::query("SELECT pg_advisory_xact_lock(1)").execute(&mut *gate).await.unwrap();
    let url = url_of(&source.clone().username("one_instant"));
    let backup = terminal.spawn(binary().args(["backup", "instant.zip", "--database-url", &url]));
    let waiting = "SELECT query FROM pg_stat_activity WHERE usename = 'one_instant' AND wait_event = 'advisory'";
    eventually("the backup at the gate", async || ask(&db, waiting).await.pop()).await;
    execute(
        &db,
        "WITH host AS (INSERT INTO hosts VALUES (gen_random_uuid(), 'Kim', 'kim', NULL, 'Y') RETURNING id)
         INSERT INTO quizzes SELECT gen_random_uuid(), id, 'Late', '{}', '{}', '{}' FROM host",
    )
    .await;
    gate.commit().await.unwrap();
    assert!(backup.exit().await.0.success());

    let target = empty_database().await;
    terminal.restore(0, &target, &["instant.zip"]).await;
    assert_eq!(ask(&pool(target), "SELECT name FROM hosts UNION ALL SELECT title FROM quizzes").await, ["Sam"]);
}

#[tokio::test]
async fn data_is_replaced_only_on_request_and_is_saved_first() {
    let (terminal, sams, kims) = (Terminal::open(), database_of("Sam").await, database_of("Kim").await);
    terminal.back_up(&sams, "sam.zip").await;
    assert_says(&terminal.exits(1, &["backup", "sam.zip", "--database-url", &url_of(&kims)]).await, "already exists");
    let kims_own = contents(&kims).await;
    assert_says(&terminal.restore(1, &kims, &["sam.zip"]).await, "--replace");
    assert_eq!(contents(&kims).await, kims_own);

    terminal.restore(0, &kims, &["sam.zip", "--replace"]).await;
    assert_eq!(contents(&kims).await, contents(&sams).await);
    let unused = fresh_database().await;
    terminal.restore(0, &unused, &[&terminal.list(".", "before-restore-")[0]]).await;
    assert_eq!(contents(&unused).await, kims_own);
}

#[tokio::test]
async fn a_damaged_foreign_or_newer_file_is_explained_and_changes_nothing() {
    let (terminal, source, target) = (Terminal::open(), database_of("Sam").await, database_of("Kim").await);
    change(&source, "INSERT INTO media SELECT id, id, 'audio/wav', '', 'a tune' FROM hosts").await;
    terminal.back_up(&source, "good.zip").await;
    let mut bytes = fs::read(terminal.path("good.zip")).unwrap();
    fs::write(terminal.path("short.zip"), &bytes[..bytes.len() / 2]).unwrap();
    let tune = bytes.windows(6).position(|window| window == b"a tune").unwrap();
    bytes[tune] ^= 1;
    fs::write(terminal.path("flipped.zip"), bytes).unwrap();
    fs::write(terminal.path("text.zip"), "DROP TABLE hosts").unwrap();
    terminal.rewrite("good.zip", "unloadable.zip", "tables/venues", |rows| rows.truncate(5));
    change(&source, "INSERT INTO _sqlx_migrations VALUES (9999, 'later', now(), true, '', 0)").await;
    terminal.back_up(&source, "newer.zip").await;

    let before = contents(&target).await;
    for (file, explanation) in [
        ("absent.zip", "Cannot read absent.zip"),
        ("short.zip", "cut short"),
        ("flipped.zip", "damaged"),
        ("text.zip", "not a Pub Trivia backup"),
        (concat!(env!("CARGO_MANIFEST_DIR"), "/tests/integration/formats/files/quiz.docx"), "not a Pub Trivia backup"),
        ("newer.zip", "from a newer Pub Trivia"),
        // It fails only at nearly the last table, when the old ones have been dropped.
        ("unloadable.zip", "Nothing was restored: Cannot load the table venues"),
    ] {
        assert_says(&terminal.restore(1, &target, &[file, "--replace"]).await, explanation);
        assert_eq!(contents(&target).await, before, "{file}");
    }
}

#[tokio::test]
async fn what_is_not_pub_trivias_is_never_dropped() {
    let terminal = Terminal::open();
    terminal.back_up(&database_of("Sam").await, "sam.zip").await;
    for (database, theirs, explanation) in [
        (empty_database().await, "CREATE TABLE hosts ()", "another program"),
        (fresh_database().await, "CREATE TABLE theirs ()", "table public.theirs"),
        (
            fresh_database().await,
            "CREATE SCHEMA reports; CREATE VIEW reports.hosts AS TABLE hosts",
            "view reports.hosts",
        ),
    ] {
        change(&database, theirs).await;
        let objects = async |db: Db| {
            let objects = catalogue::objects(&mut db.acquire().await.unwrap()).await.unwrap().len();
            db.close().await;
            objects
        };
        let before = objects(pool(database.clone())).await;
        assert_says(&terminal.restore(1, &database, &["sam.zip", "--replace"]).await, explanation);
        assert_eq!(objects(pool(database)).await, before);
    }
}

#[tokio::test]
async fn an_older_releases_backup_is_migrated_and_can_replace_a_newer_releases_data() {
    let (terminal, old, target) = (Terminal::open(), empty_database().await, database_of("Kim").await);
    make_old(&pool(old.clone())).await;
    terminal.back_up(&old, "old.zip").await;
    let later = "INSERT INTO _sqlx_migrations VALUES (9999, 'later', now(), true, '', 0); CREATE TABLE later ()";
    change(&target, later).await;
    terminal.restore(0, &target, &["old.zip", "--replace"]).await;

    schema::MIGRATOR.run(&mut pool(old.clone()).acquire().await.unwrap()).await.unwrap();
    assert_eq!(contents(&target).await, contents(&old).await);
}

#[tokio::test]
async fn a_role_that_only_owns_its_database_can_restore_and_replace() {
    let (terminal, source, target) = (Terminal::open(), database_of("Sam").await, empty_database().await);
    terminal.back_up(&source, "sam.zip").await;
    let name = target.get_database().unwrap();
    change(&target, &format!("CREATE ROLE owner_only LOGIN; ALTER DATABASE {name} OWNER TO owner_only")).await;
    let target = target.username("owner_only");
    terminal.restore(0, &target, &["sam.zip"]).await;
    terminal.restore(0, &target, &["sam.zip", "--replace"]).await;
    assert_eq!(contents(&target).await, contents(&source).await);
}
