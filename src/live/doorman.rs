//! Looks up table codes. Those that arrive while one query runs share the next.

use tokio::sync::{mpsc, oneshot};

use crate::{
    domain::{
        error::{Error, Result},
        limits,
    },
    store::{
        Db, codes,
        doors::{self, Door},
    },
};

type Lookup = (String, oneshot::Sender<Result<Option<Door>>>);

pub struct Doorman(mpsc::Sender<Lookup>);

impl Doorman {
    pub fn start(db: Db) -> Self {
        let (sender, mut lookups) = mpsc::channel::<Lookup>(limits::BURST_REQUESTS);
        tokio::spawn(async move {
            let mut waiting = Vec::new();
            while lookups.recv_many(&mut waiting, limits::BURST_REQUESTS).await > 0 {
                let (codes, replies): (Vec<String>, Vec<_>) = std::mem::take(&mut waiting).into_iter().unzip();
                match db.promptly(doors::find(&db, &codes.iter().map(String::as_str).collect::<Vec<_>>())).await {
                    Ok(found) => replies.into_iter().zip(found).for_each(|(reply, door)| _ = reply.send(Ok(door))),
                    Err(fault) => replies.into_iter().for_each(|reply| _ = reply.send(Err(fault.clone()))),
                }
            }
        });
        Self(sender)
    }

    pub async fn find(&self, typed: &str) -> Result<Option<Door>> {
        let code = codes::normalize_code(typed);
        if code.len() != limits::TABLE_CODE_CHARS {
            return Ok(None);
        }
        let (reply, replied) = oneshot::channel();
        self.0.send((code, reply)).await.map_err(|_| Error::internal())?;
        replied.await.map_err(|_| Error::internal())?
    }
}
