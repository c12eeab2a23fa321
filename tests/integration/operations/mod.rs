//! Running it: backups, logs, metrics and the doctor, through the real binary.

mod automatic_backups;
mod backups;
mod doctor;
mod watching;

use std::{path::PathBuf, process::Command};

use pub_trivia::store::{Db, schema::MIGRATOR};
use serde_json::json;
use sqlx::{AssertSqlSafe, postgres::PgConnectOptions};

use crate::fixture::{
    Client, Night, Phone, Process, Scratch, binary,
    questions::{RIGHT, WRONG, choices},
};

/// A folder in which commands run.
struct Terminal(Scratch);

impl Terminal {
    fn open() -> Self {
        Self(Scratch::create())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn spawn(&self, command: &mut Command) -> Process {
        Process::spawn(command.current_dir(self.0.path()), &self.0)
    }

    async fn serve(&self, flags: &[&str]) -> (Process, Client) {
        let mut server = self.spawn(binary().args(["serve", "--listen", "127.0.0.1:0"]).args(flags));
        let client = server.client().await;
        (server, client)
    }

    /// What a command says, which must exit with `code`.
    async fn exits(&self, code: i32, arguments: &[&str]) -> String {
        let (status, output) = self.spawn(binary().args(arguments)).exit().await;
        assert_eq!(status.code(), Some(code), "{arguments:?}: {output}");
        output
    }

    /// The names in a folder that start with `prefix`, in order.
    fn list(&self, folder: &str, prefix: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).into_iter().flatten();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<_> = names.filter(|name| name.starts_with(prefix)).collect();
        names.sort();
        names
    }
}

#[track_caller]
fn assert_says(output: &str, words: &str) {
    assert!(output.contains(words), "`{words}` is not in:\n{output}");
}

fn pool(database: PgConnectOptions) -> Db {
    Db::new(database, None, 10)
}

async fn execute(db: &Db, statements: &str) {
    sqlx::raw_sql(AssertSqlSafe(statements)).execute(db).await.unwrap();
}

async fn ask(db: &Db, statement: &str) -> Vec<String> {
    sqlx::query_scalar(AssertSqlSafe(statement)).fetch_all(db).await.unwrap()
}

/// Gives an empty database the tables of an early release, and a host.
async fn make_old(db: &Db) {
    MIGRATOR.run_to(3, &mut db.acquire().await.unwrap()).await.unwrap();
    execute(db, "INSERT INTO hosts (id, name, name_key, scan_code) VALUES (gen_random_uuid(), 'Sam', 'sam', 'X')")
        .await;
}

/// A night of two questions, after the first's reveal.
async fn half_a_night(server: &Client, db: &Db) -> (Night, [Phone; 2]) {
    let night = Night::open_at(server, db, choices(2), json!({})).await;
    let [ants, bees] = night.teams(["Ants 🐜", "Bees\\N"]).await;
    night.launch(0).await.ok();
    ants.choose(0, RIGHT).await.ok();
    bees.choose(0, WRONG).await.ok();
    night.reaches("closed", json!(true)).await;
    (night, [ants, bees])
}

#[tokio::test]
async fn the_binary_names_its_release_and_completes_its_commands() {
    let terminal = Terminal::open();
    assert_eq!(terminal.exits(0, &["--version"]).await, format!("pub-trivia {}\n", env!("CARGO_PKG_VERSION")));
    let script = terminal.exits(0, &["completions", "bash"]).await;
    let complete = "COMP_WORDS=(pub-trivia restore --rep) COMP_CWORD=2
                    $(complete -p pub-trivia | grep -o '_pub[^ ]*') pub-trivia --rep restore; echo $COMPREPLY";
    let shown = Command::new("bash").arg("-c").arg(script + complete).output().unwrap().stdout;
    assert_eq!(shown, b"--replace\n");
}
