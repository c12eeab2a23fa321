//! `pub-trivia token` and `pub-trivia reset-password`.

use anyhow::Result;
use tokio::runtime::Runtime;

use super::database::DatabaseArgs;
use crate::{
    auth,
    domain::error,
    store::{Db, cluster::Cluster},
};

#[derive(clap::Args)]
pub struct HostArgs {
    /// The host's name
    name: String,

    #[command(flatten)]
    database: DatabaseArgs,
}

pub fn token(args: HostArgs) -> Result<()> {
    print_secret(args, auth::tokens::issue_api_token)
}

pub fn reset_password(args: HostArgs) -> Result<()> {
    print_secret(args, auth::accounts::reset_password)?;
    eprintln!("That is the new password. The host is signed out everywhere, and their API tokens no longer work.");
    Ok(())
}

/// The secret is alone on stdout, for scripts.
fn print_secret(args: HostArgs, make: impl AsyncFnOnce(&Db, &str) -> error::Result<String>) -> Result<()> {
    let database = args.database.open(Cluster::open)?;
    let secret = Runtime::new()?.block_on(async { anyhow::Ok(make(&database.connect().await?, &args.name).await?) })?;
    println!("{secret}");
    Ok(())
}
