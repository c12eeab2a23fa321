//! `pub-trivia serve` and its managed PostgreSQL, through the real binary.

use std::{
    fs,
    os::unix::{
        fs::{MetadataExt, PermissionsExt},
        process::CommandExt,
    },
    path::PathBuf,
    process::Command,
};

use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use pub_trivia::store::cluster::Cluster;
use sqlx::{ConnectOptions, PgConnection};
use tokio::{io::AsyncWriteExt, net::TcpStream};

use crate::fixture::{Client, Process, Scratch, binary, empty_database, eventually, url_of};

/// A data folder that does not exist yet, inside one that only this account can enter.
struct Folder {
    path: PathBuf,
    scratch: Scratch,
}

impl Folder {
    fn named(name: &str) -> Self {
        let scratch = Scratch::create();
        fs::set_permissions(scratch.path(), PermissionsExt::from_mode(0o700)).unwrap();
        Self { path: scratch.path().join(name), scratch }
    }

    fn spawn(&self, listen: &str) -> Process {
        Process::spawn(binary().args(["serve", "--listen", listen, "--data-dir"]).arg(&self.path), &self.scratch)
    }

    async fn serve(&self) -> (Process, Client) {
        let mut server = self.spawn("127.0.0.1:0");
        let client = server.client().await;
        assert_eq!(client.get("/healthz").await.status, 200);
        (server, client)
    }

    /// What a `serve` that must fail says.
    async fn refusal(&self, listen: &str) -> String {
        let (status, output) = self.spawn(listen).exit().await;
        assert_eq!(status.code(), Some(1), "{output}");
        output
    }

    /// Opens the cluster as any other subcommand does, for one statement that gives text.
    async fn ask(&self, statement: &'static str) -> Vec<String> {
        ask(&mut Cluster::open(&self.path).unwrap().connect_options().connect().await.unwrap(), statement).await
    }

    async fn write_a_row(&self) {
        self.ask("CREATE TABLE kept AS SELECT 'cheers' AS word").await;
    }

    async fn assert_row_survived(&self) {
        assert_eq!(self.ask("SELECT word FROM kept").await, ["cheers"]);
    }

    fn postgres_pid(&self) -> Option<Pid> {
        let file = fs::read_to_string(self.path.join("postgres/postmaster.pid")).ok()?;
        Some(Pid::from_raw(file.lines().next()?.parse().ok()?))
    }

    fn kill_postgres(&self) {
        kill(self.postgres_pid().unwrap(), Signal::SIGKILL).unwrap();
    }
}

async fn ask(connection: &mut PgConnection, statement: &'static str) -> Vec<String> {
    sqlx::query_scalar(statement).fetch_all(connection).await.unwrap()
}

#[tokio::test]
async fn the_cluster_is_durable_private_and_not_roots() {
    let folder = Folder::named("data");
    let _server = folder.serve().await;
    for setting in ["SHOW fsync", "SHOW synchronous_commit", "SHOW full_page_writes"] {
        assert_eq!(folder.ask(setting).await, ["on"], "{setting}");
    }
    assert_eq!(folder.ask("SHOW listen_addresses").await, [""]);
    let data = folder.path.join("postgres").metadata().unwrap();
    assert_eq!(data.mode() & 0o777, 0o700);
    assert_ne!(data.uid(), 0);
}

#[tokio::test]
async fn a_signal_stops_the_server_and_its_cluster_despite_a_stalled_client() {
    let folder = Folder::named("data");
    for signal in [Signal::SIGTERM, Signal::SIGINT] {
        let (server, client) = folder.serve().await;
        let mut stalled = TcpStream::connect(client.address).await.unwrap();
        stalled.write_all(b"GET /healthz HTTP/1.1\r\n").await.unwrap();
        assert!(server.end_with(signal).await.success());
        assert_eq!(folder.postgres_pid(), None);
    }
}

#[tokio::test]
async fn after_kill_9_the_next_server_adopts_the_running_cluster() {
    let folder = Folder::named("data");
    let (server, _) = folder.serve().await;
    folder.write_a_row().await;
    let postgres = folder.postgres_pid().unwrap();
    server.end_with(Signal::SIGKILL).await;

    let (server, _) = folder.serve().await;
    assert_eq!(folder.postgres_pid(), Some(postgres));
    folder.assert_row_survived().await;
    server.end_with(Signal::SIGTERM).await;
    assert_eq!(folder.postgres_pid(), None);
}

#[tokio::test]
async fn after_kill_9_of_both_the_next_server_recovers_even_if_the_process_id_was_reused() {
    let folder = Folder::named("data");
    let (server, _) = folder.serve().await;
    folder.write_a_row().await;
    server.end_with(Signal::SIGKILL).await;
    folder.kill_postgres();

    let owner = folder.path.join("postgres").metadata().unwrap().uid();
    let mut stranger = Command::new("sleep").arg("60").uid(owner).spawn().unwrap();
    let pid_file = folder.path.join("postgres/postmaster.pid");
    let stale = fs::read_to_string(&pid_file).unwrap();
    fs::write(&pid_file, format!("{}\n{}", stranger.id(), stale.split_once('\n').unwrap().1)).unwrap();

    let _server = folder.serve().await;
    folder.assert_row_survived().await;
    stranger.kill().unwrap();
    stranger.wait().unwrap();
}

#[tokio::test]
async fn the_server_restarts_a_cluster_that_dies_under_it() {
    let folder = Folder::named("data");
    let (_server, client) = folder.serve().await;
    let killed = folder.postgres_pid();
    folder.kill_postgres();
    eventually("a new PostgreSQL", async || folder.postgres_pid().filter(|pid| Some(*pid) != killed)).await;
    eventually("a healthy server", async || (client.get("/healthz").await.status == 200).then_some(())).await;
}

#[tokio::test]
async fn a_second_server_is_refused_the_folder_or_the_port_and_disturbs_nothing() {
    let folder = Folder::named("data");
    let (_server, client) = folder.serve().await;
    let postgres = folder.postgres_pid();
    assert!(folder.refusal("127.0.0.1:0").await.contains("already running on"));
    let taken = Folder::named("other").refusal(&client.address.to_string()).await;
    assert!(taken.contains(&format!("Port {} is taken", client.address.port())), "{taken}");
    assert_eq!(folder.postgres_pid(), postgres);
    assert_eq!(client.get("/healthz").await.status, 200);
}

#[tokio::test]
async fn the_last_to_leave_stops_the_cluster() {
    let folder = Folder::named("data");
    folder.write_a_row().await;
    assert_eq!(folder.postgres_pid(), None);

    let subcommand = Cluster::open(&folder.path).unwrap();
    let (server, client) = folder.serve().await;
    drop(subcommand);
    assert_eq!(client.get("/healthz").await.status, 200);

    let subcommand = Cluster::open(&folder.path).unwrap();
    server.end_with(Signal::SIGTERM).await;
    assert!(folder.postgres_pid().is_some());
    drop(subcommand);
    assert_eq!(folder.postgres_pid(), None);
}

#[tokio::test]
async fn a_path_may_be_too_long_for_a_socket_and_hold_odd_characters() {
    let folder = Folder::named(&"Dog & Duck's, \"é\" $HOME/".repeat(8));
    let (server, _) = folder.serve().await;
    folder.write_a_row().await;
    server.end_with(Signal::SIGTERM).await;
    folder.assert_row_survived().await;
}

#[tokio::test]
async fn a_cluster_of_another_version_names_what_to_install() {
    let folder = Folder::named("data");
    folder.write_a_row().await;
    fs::write(folder.path.join("postgres/PG_VERSION"), "99\n").unwrap();
    let refusal = folder.refusal("127.0.0.1:0").await;
    assert!(refusal.contains("needs PostgreSQL 99") && refusal.contains("`pub-trivia restore`"), "{refusal}");
}

#[tokio::test]
async fn with_a_database_url_the_server_migrates_that_database_and_makes_no_folder() {
    let folder = Folder::named("home");
    let database = empty_database().await;
    let url = url_of(&database);
    let variables = [("PUB_TRIVIA_DATABASE_URL", &*url), ("PUB_TRIVIA_LISTEN", "127.0.0.1:0")];
    let mut command = binary();
    command
        .args(["serve", "--trusted-proxy", "127.0.0.1,10.0.0.0/8"])
        .envs(variables)
        .env("HOME", &folder.path)
        .env_remove("XDG_DATA_HOME");
    let mut server = Process::spawn(&mut command, &folder.scratch);
    assert_eq!(server.client().await.get("/healthz").await.status, 200);
    assert_eq!(ask(&mut database.connect().await.unwrap(), "SELECT count(*)::text FROM venues").await, ["0"]);
    assert!(!folder.path.exists());
}

#[tokio::test]
async fn a_bad_flag_is_explained_without_repeating_a_password() {
    let folder = Folder::named("home");
    for (flag, value, explanation) in [
        ("--public-url", "quiz.example.com", "a scheme and a host"),
        ("--public-url", "https://example.com/quiz", "no path"),
        ("--trusted-proxy", "10.0.0.0/8,proxy.example", "an address or a network"),
        ("--internal-secret", "", "a value is required"),
        ("--database-url", "postgres://host:hunter2@127.0.0.1:port/quiz", "URL is not valid"),
    ] {
        let mut command = binary();
        command.args(["serve", "--listen", "127.0.0.1:0", flag, value]).env("HOME", &folder.path);
        let (status, said) = Process::spawn(command.env_remove("XDG_DATA_HOME"), &folder.scratch).exit().await;
        assert!(!status.success() && said.contains(explanation) && !said.contains("hunter2"), "{said}");
    }
}
