//! The proof that a caller may move one session on. A host or the secret gets it, and a tablet a lesser one.
//! The server's own timers are already inside the session's queue.

use axum::http::HeaderMap;
use axum_extra::headers::{Authorization, HeaderMapExt, authorization::Bearer};

use super::{Host, tablet::Tablet, tokens};
use crate::{
    domain::{
        error::{Code, Result},
        ids::SessionId,
    },
    store::{Db, sessions, tonight},
};

#[derive(Clone, Copy, Debug)]
pub struct Authority {
    session: SessionId,
    staff: bool,
}

impl Authority {
    pub async fn of_host(db: &Db, host: &Host, session: SessionId) -> Result<Self> {
        match sessions::is_run_by(db, session, host.id()).await? {
            Some(true) => Ok(Self { session, staff: false }),
            Some(false) => Err(Code::Forbidden.because("That quiz night is run by another host.")),
            None => {
                Err(Code::SessionNotFound.because("There is no such night. It may have been deleted or discarded."))
            }
        }
    }

    /// For tonight's session at the tablet's own venue. The night's rules decide what it may do there.
    pub async fn of_tablet(db: &Db, tablet: &Tablet, session: SessionId) -> Result<Self> {
        if tonight::at(db, tablet.venue()).await?.session != Some(session) {
            return Err(Code::Forbidden.because("That is not tonight's quiz at this tablet's venue."));
        }
        Ok(Self { session, staff: true })
    }

    pub fn is_staff(self) -> bool {
        self.staff
    }

    /// An outside scheduler that sends the shared secret as a bearer token.
    pub fn of_secret(secret: &str, headers: &HeaderMap, session: SessionId) -> Result<Self> {
        require_secret(secret, headers).map(|()| Self { session, staff: false })
    }

    pub fn session(self) -> SessionId {
        self.session
    }
}

pub fn require_secret(secret: &str, headers: &HeaderMap) -> Result<()> {
    // Comparing hashes takes the same time however much of a guess is right.
    match headers.typed_get::<Authorization<Bearer>>() {
        Some(sent) if tokens::hash(sent.token()) == tokens::hash(secret) => Ok(()),
        _ => Err(Code::Unauthorized.because("Send the internal secret as a bearer token.")),
    }
}
