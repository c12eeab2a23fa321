//! Which release this node is, and whether an open page's own is still served.

use std::{sync::OnceLock, time::Duration};

use axum::{Router, extract::State, routing::post};
use sha2::{Digest, Sha256};

use super::{assets, page::Surface};
use crate::{
    api::context::App,
    domain::{error::Result, limits},
    store::releases,
    ui::messages,
    views::release::{CURRENT, GONE, MIXED, PATH},
};

static ID: OnceLock<String> = OnceLock::new();

/// Changes whenever anything that a page runs or says does.
pub fn id() -> &'static str {
    ID.get_or_init(|| id_with(""))
}

fn id_with(name: &str) -> String {
    // Every address holds its file's version.
    let files = Surface::ALL.into_iter().flat_map(Surface::files);
    let made_of: String = files.chain([messages::everything(), name.to_owned()]).collect();
    hex::encode(&Sha256::digest(made_of)[..8])
}

/// Call it before serving. It tells any other nodes of this release, for as long as the runtime lasts.
pub async fn announce(app: &App, name: &str) -> Result<()> {
    let (id, db) = (ID.get_or_init(|| id_with(name)), app.db.clone());
    if !app.settings.shared_database {
        return Ok(());
    }
    releases::publish(&db, id, assets::embedded()).await?;
    tokio::spawn(async move {
        loop {
            tokio::time::sleep(Duration::from_millis(limits::RELEASE_BEAT_MS)).await;
            // A missed beat only makes pages wait longer.
            releases::beat(&db, id).await.ok();
        }
    });
    Ok(())
}

pub fn routes() -> Router<App> {
    Router::new().route(PATH, post(standing))
}

async fn standing(State(app): State<App>, asked: String) -> Result<&'static str> {
    if asked == id() {
        return Ok(CURRENT);
    }
    let could_be_served = app.settings.shared_database && asked.chars().all(|letter| letter.is_ascii_alphanumeric());
    Ok(if could_be_served && !releases::is_gone(&app.db, &asked, id()).await? { MIXED } else { GONE })
}
