//! `pub-trivia serve`.

use std::{future::pending, net::SocketAddr, time::Duration};

use anyhow::Result;
use axum::http::Uri;
use clap::builder::NonEmptyStringValueParser;
use futures_util::future::try_join;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use tokio::{
    net::TcpListener,
    runtime::Runtime,
    signal::unix::{SignalKind, signal},
    time::{sleep, timeout},
};

use super::{
    database::{Database, DatabaseArgs},
    fleet::FleetArgs,
    https::HttpsArgs,
    ports::listen,
};
use crate::{
    api::context::{App, Settings},
    domain::limits::{CLUSTER_WATCH_MS, OPEN_FILES, SHUTDOWN_GRACE_MS},
    http,
    store::{backup::Backups, cluster::Cluster},
    views::address::PhoneAddress,
};

#[derive(clap::Args)]
pub struct ServeArgs {
    /// The address and port to listen on
    #[arg(long, env = "PUB_TRIVIA_LISTEN", value_name = "ADDR", default_value = env!("SITE_ADDR"))]
    pub listen: SocketAddr,

    /// Where phones reach this server, as in https://quiz.example.com [default: this computer's network address]
    #[arg(long, env = "PUB_TRIVIA_PUBLIC_URL", value_name = "URL", value_parser = parse_public_url)]
    pub public_url: Option<PhoneAddress>,

    #[command(flatten)]
    pub database: DatabaseArgs,

    #[command(flatten)]
    pub fleet: FleetArgs,

    /// Turn on the /internal routes, for callers that send this secret
    #[arg(long, env = "PUB_TRIVIA_INTERNAL_SECRET", hide_env_values = true, value_name = "SECRET")]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    internal_secret: Option<String>,

    /// Names this deploy. Open pages reload when it changes, as they do when their code does
    #[arg(long, env = "PUB_TRIVIA_RELEASE_NAME", value_name = "NAME", default_value = "", hide_default_value = true)]
    release_name: String,

    #[command(flatten)]
    pub https: HttpsArgs,
}

pub fn run(args: ServeArgs) -> Result<()> {
    if let Err(error) = raise_open_file_limit() {
        tracing::warn!("could not raise the limit on open files, which also limits players: {error}");
    }
    let runtime = Runtime::new()?;
    let (listener, stop) =
        runtime.block_on(async { anyhow::Ok((listen(args.listen, "--listen")?, stop_signal()?)) })?;
    let secure = runtime.block_on(async { args.https.open(args.listen, args.public_url.as_ref(), &args.database) })?;
    let (secure, https) = secure.unzip();
    let database = args.database.open(Cluster::open_for_server)?;
    let settings = Settings {
        listen: listener.local_addr()?,
        public_url: args.public_url.or_else(|| args.https.public_url(https.as_ref()?)),
        https,
        trusted_proxies: args.https.trusted_proxy,
        internal_secret: args.internal_secret,
        shared_database: matches!(database, Database::External(_)),
        tolerance: Default::default(),
    };
    let outcome = runtime.block_on(serve(listener, secure, &database, &args.fleet, settings, &args.release_name, stop));
    // Ends every socket and timer before the database that they use.
    runtime.shutdown_timeout(Duration::from_millis(SHUTDOWN_GRACE_MS));
    drop(database);
    outcome
}

async fn serve(
    listener: TcpListener,
    secure: Option<TcpListener>,
    database: &Database,
    fleet: &FleetArgs,
    settings: Settings,
    release_name: &str,
    stop: impl Future<Output = ()> + Send + 'static,
) -> Result<()> {
    let app = App::start(fleet.pooled(database.connect().await?).await?, settings).await?;
    if let Database::Managed(cluster) = database {
        tokio::spawn(Backups::of(cluster).keep_up(app.db.clone()));
    }
    http::release::announce(&app, release_name).await?;
    tracing::info!("listening on {}", app.settings.listen);
    super::banner::print(&app).await?;
    let servers = tokio::spawn(try_join(
        http::serve(listener, app.clone(), app.departure.closing()),
        http::serve_tls(secure, app.clone(), app.departure.closing()),
    ));
    tokio::select! {
        () = stop => {}
        () = keep_running(database) => {}
    }
    tracing::info!("stopping");
    http::drain(&app, fleet.notice()).await;
    // A client that has stalled is not waited for.
    if let Ok(served) = timeout(Duration::from_millis(SHUTDOWN_GRACE_MS), servers).await {
        served?.map(drop)?;
    }
    Ok(())
}

/// Restarts the managed database if it dies. It may block: it runs on the main thread, which serves no requests.
async fn keep_running(database: &Database) {
    let Database::Managed(cluster) = database else { return pending().await };
    loop {
        sleep(Duration::from_millis(CLUSTER_WATCH_MS)).await;
        if let Err(error) = cluster.revive() {
            tracing::error!("the database is down: {error:#}");
        }
    }
}

/// Completes at Ctrl-C or SIGTERM, even one that came while the database was starting.
fn stop_signal() -> Result<impl Future<Output = ()> + Send + 'static> {
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

pub fn raise_open_file_limit() -> nix::Result<()> {
    let (current, most) = getrlimit(Resource::RLIMIT_NOFILE)?;
    setrlimit(Resource::RLIMIT_NOFILE, OPEN_FILES.min(most).max(current), most)
}

fn parse_public_url(text: &str) -> Result<PhoneAddress, &'static str> {
    let url = text.parse::<Uri>().ok().filter(|url| url.path() == "/" && url.query().is_none());
    match url.as_ref().and_then(|url| url.scheme_str().zip(url.authority())) {
        Some((scheme @ ("http" | "https"), authority)) => Ok(PhoneAddress(format!("{scheme}://{authority}"))),
        _ => Err("give a scheme and a host with no path, as in https://quiz.example.com"),
    }
}
