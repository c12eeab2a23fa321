//! What every request and reply passes, whatever its route. A room sends thousands at once, so it is one step and not
//! a stack of layers, each of which would keep its own copy of the request.

use std::net::SocketAddr;

use axum::{
    Router,
    extract::{ConnectInfo, Request},
    http::{HeaderValue, StatusCode, header::CONNECTION},
    response::Response,
};
use hyper::{body::Incoming, service::Service};
use hyper_util::service::TowerToHyperService;

use super::{caller::Caller, headers, proxy};
use crate::{api::context::App, auth::origin, throttle::on_behalf_of};

pub fn admit(
    app: App,
    routes: &TowerToHyperService<Router>,
    mut peer: SocketAddr,
    mut request: Request<Incoming>,
) -> impl Future<Output = Result<Response, !>> + use<> {
    let work = app.departure.begin_work();
    peer.set_ip(proxy::see_through(peer.ip(), request.headers(), &app.settings.trusted_proxies));
    request.extensions_mut().insert(ConnectInfo(peer));
    let caller = Caller::of(request.headers());
    let handling = origin::require_own(request.headers(), app.settings.public_url.as_ref())
        .map(|()| Box::pin(on_behalf_of(peer.ip(), routes.call(request))));
    async move {
        let mut reply = match handling {
            Ok(handling) => handling.await?,
            Err(refusal) => caller.refuse(refusal),
        };
        // A socket's handshake is nothing that a browser could store, frame or sniff.
        if reply.status() != StatusCode::SWITCHING_PROTOCOLS {
            headers::add_defaults(reply.headers_mut(), &app.settings);
        }
        if app.departure.is_announced() {
            reply.headers_mut().entry(CONNECTION).or_insert(HeaderValue::from_static("close"));
        }
        drop(work);
        Ok(reply)
    }
}
