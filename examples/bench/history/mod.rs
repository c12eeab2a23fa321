//! Times the pages, calls and commands of a server that has ten years behind it.

mod calls;
mod commands;
mod fill;
mod pages;
mod timing;

use anyhow::Result;

use crate::server::Server;

pub async fn measure(server: &mut Server) -> Result<fill::Filled> {
    let filled = fill::fill(server).await?;
    timing::heading("Pages");
    pages::measure(server, &filled).await?;
    timing::heading("Calls and forms");
    calls::measure(server, &filled).await?;
    timing::heading("Commands");
    commands::measure(server).await?;
    // The rooms play next, on what has just been restored.
    fill::settle(server).await?;
    Ok(filled)
}

/// It leaves no history, so it comes after the rooms.
pub async fn measure_deletion(server: &Server, filled: &fill::Filled) -> Result<()> {
    timing::heading("Last of all");
    calls::delete_venue(server, filled).await
}
