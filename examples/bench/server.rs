//! The server under test, with its own managed PostgreSQL, so with fsync on.

use std::{
    fs,
    net::{SocketAddr, TcpListener},
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use pub_trivia::store::cluster::Cluster;
use reqwest::{Method, RequestBuilder, redirect::Policy};
use serde_json::Value;
use sqlx::{ConnectOptions, PgConnection};
use tempfile::TempDir;

pub struct Server {
    pub address: SocketAddr,
    binary: PathBuf,
    process: Child,
    folder: TempDir,
    client: reqwest::Client,
    token: String,
}

impl Server {
    pub async fn start(binary: &Path) -> Result<Self> {
        let folder = TempDir::new()?;
        // Under root, PostgreSQL runs as another account, which must reach its data.
        fs::set_permissions(folder.path(), fs::Permissions::from_mode(0o755))?;
        let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?;
        let process = serve(binary, &folder, address)?;
        let client = reqwest::Client::builder()
            .no_proxy()
            .redirect(Policy::none())
            .pool_max_idle_per_host(64)
            .timeout(Duration::from_secs(60))
            .build()?;
        let mut server = Self { address, binary: binary.into(), process, folder, client, token: String::new() };
        server.wait_until_ready().await?;
        server.token = server.run(&["token", "bench"])?;
        Ok(server)
    }

    async fn wait_until_ready(&self) -> Result<()> {
        for _ in 0..6_000 {
            let health = self.client.get(format!("http://{}/healthz", self.address)).send().await;
            if health.is_ok_and(|reply| reply.status().is_success()) {
                return Ok(());
            }
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        bail!("the server did not start")
    }

    /// Runs a command on this server's data, and gives what it prints.
    pub fn run(&self, arguments: &[&str]) -> Result<String> {
        let output = command(&self.binary, &self.folder, arguments).output()?;
        ensure!(output.status.success(), "{arguments:?} failed");
        Ok(String::from_utf8(output.stdout)?.trim().into())
    }

    /// A place for a file, which goes when the server does.
    pub fn file(&self, name: &str) -> String {
        self.folder.path().join(name).to_string_lossy().into()
    }

    /// How long it took from starting again to being ready.
    pub async fn restart(&mut self) -> Result<Duration> {
        self.stop();
        let start = Instant::now();
        self.process = serve(&self.binary, &self.folder, self.address)?;
        self.wait_until_ready().await?;
        Ok(start.elapsed())
    }

    pub fn stop(&mut self) {
        if self.process.try_wait().is_ok_and(|ended| ended.is_none()) {
            kill(Pid::from_raw(self.process.id().cast_signed()), Signal::SIGTERM).ok();
            self.process.wait().ok();
        }
    }

    pub async fn database(&self) -> Result<PgConnection> {
        Ok(Cluster::open_existing(&self.folder.path().join("data"))?.connect_options().connect().await?)
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    pub fn as_host(&self, method: Method, path: &str) -> RequestBuilder {
        self.client.request(method, self.url() + path).bearer_auth(&self.token)
    }

    pub async fn call(&self, path: &str, body: Value) -> Result<Value> {
        let request = self.client.post(format!("http://{}/api/{path}", self.address)).json(&body);
        let reply = if path.starts_with("host/") { request.bearer_auth(&self.token) } else { request }.send().await?;
        let (status, body) = (reply.status(), reply.json::<Value>().await?);
        ensure!(status.is_success(), "{path}: {body}");
        Ok(body)
    }

    pub fn pid(&self) -> String {
        self.process.id().to_string()
    }
}

fn command(binary: &Path, folder: &TempDir, arguments: &[&str]) -> Command {
    let mut command = Command::new(binary);
    command.env_clear().envs(std::env::vars().filter(|(name, _)| !name.starts_with("PUB_TRIVIA_")));
    command.args(arguments).env("PUB_TRIVIA_DATA_DIR", folder.path().join("data")).stderr(Stdio::null());
    command
}

fn serve(binary: &Path, folder: &TempDir, address: SocketAddr) -> Result<Child> {
    let process = command(binary, folder, &["serve", "--listen", &address.to_string()]).stdout(Stdio::null()).spawn();
    process.with_context(|| format!("starting {}", binary.display()))
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop();
    }
}
