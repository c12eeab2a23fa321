//! HTTPS through the real binary, and a reverse proxy. ACME is tested in end2end/, against a local authority.

use std::{fs, net::SocketAddr, os::unix::fs::PermissionsExt, sync::Arc};

use futures_util::{SinkExt, StreamExt, future::join_all};
use nix::sys::signal::Signal;
use pub_trivia::{domain::limits::SOURCE_GUESSES, https};
use reqwest::Method;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
};
use tokio_rustls::{
    TlsConnector,
    client::TlsStream,
    rustls::{ClientConfig, RootCertStore},
};
use tokio_tungstenite::{client_async, tungstenite::Message};

use crate::fixture::{Browser, Client, Node, PASSWORD, Process, Reply, Scratch, binary, eventually};

fn spawn(scratch: &Scratch, flags: &[&str]) -> Process {
    let serve = ["serve", "--listen", "127.0.0.1:0", "--data-dir", "data"];
    Process::spawn(binary().current_dir(scratch.path()).args(serve).args(flags), scratch)
}

fn https_address(server: &Process) -> SocketAddr {
    server.output().split_once("HTTPS is on ").unwrap().1.lines().next().unwrap().parse().unwrap()
}

/// Connects to `address` as if `host` led there, trusting only `root`.
async fn connect(address: SocketAddr, host: &str, root: &[u8]) -> Option<TlsStream<TcpStream>> {
    let mut roots = RootCertStore::empty();
    roots.add(root.into()).unwrap();
    let config = ClientConfig::builder_with_provider(https::provider()).with_safe_default_protocol_versions().unwrap();
    let config = config.with_root_certificates(roots).with_no_client_auth();
    let stream = TcpStream::connect(address).await.unwrap();
    TlsConnector::from(Arc::new(config)).connect(host.to_owned().try_into().unwrap(), stream).await.ok()
}

async fn is_healthy(address: SocketAddr, host: &str, root: &[u8]) -> bool {
    let Some(mut stream) = connect(address, host, root).await else { return false };
    let mut reply = String::new();
    stream.write_all(b"GET /healthz HTTP/1.0\r\n\r\n").await.unwrap();
    stream.read_to_string(&mut reply).await.unwrap();
    reply.ends_with("ok")
}

async fn download_root(plain: &Client) -> Vec<u8> {
    plain.download("/trust/pub-trivia.crt").await
}

#[tokio::test]
async fn a_tablet_trusts_the_local_authority_once_and_keeps_its_name_when_the_address_changes() {
    let scratch = Scratch::create();
    let at = |url| spawn(&scratch, &["--https-listen", "127.0.0.1:0", "--public-url", url]);
    let mut server = at("http://127.0.0.1:3000");
    let (plain, keys) = (server.client().await, scratch.path().join("data/https"));
    assert!(!keys.exists(), "starting makes no key");
    let (root, page, secure) = (download_root(&plain).await, plain.get("/trust").await.text, https_address(&server));
    assert_eq!(plain.get("/trust").await.header("strict-transport-security"), "");
    assert!(page.contains(&format!("\"https://{secure}/staff\"")), "{page}");
    let name = page.split_once("\"https://").unwrap().1.split(':').next().unwrap();
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!((mode(keys.clone()), mode(keys.join("authority.key"))), (0o700, 0o600));

    let _stalled = TcpStream::connect(secure).await.unwrap();
    assert!(is_healthy(secure, "127.0.0.1", &root).await && is_healthy(secure, name, &root).await);
    assert!(!is_healthy(secure, "bank.example", &root).await);
    let stream = connect(secure, name, &root).await.unwrap();
    let (mut socket, _) = client_async(format!("wss://{name}/ws/screen"), stream).await.unwrap();
    socket.send(Message::text(r#"{"screen_key":"none"}"#)).await.unwrap();
    assert!(socket.next().await.unwrap().unwrap().to_string().contains("not_found"));
    server.end_with(Signal::SIGTERM).await;

    let mut server = at("http://127.0.0.2:3000");
    let (new_root, secure) = (download_root(&server.client().await).await, https_address(&server));
    assert!(is_healthy(secure, name, &root).await && is_healthy(secure, "127.0.0.2", &new_root).await);
    assert!(!is_healthy(secure, "127.0.0.2", &root).await);
}

#[tokio::test]
async fn the_local_authority_never_stops_the_server_and_is_off_on_loopback() {
    let (scratch, taken) = (Scratch::create(), TcpListener::bind("127.0.0.1:0").await.unwrap());
    let (taken, url) = (taken.local_addr().unwrap().to_string(), "--public-url=http://127.0.0.1");
    fs::write(scratch.path().join("a-file"), "").unwrap();
    for flags in
        [&[url][..], &[url, "--https-listen", &taken], &[url, "--https-listen=127.0.0.1:0", "--tls-dir=a-file"]]
    {
        let mut server = spawn(&scratch, flags);
        let plain = server.client().await;
        assert_eq!([plain.get("/healthz").await.status, plain.get("/trust").await.status], [200, 404]);
        assert_eq!(server.output().contains("HTTPS is on"), flags.contains(&"--tls-dir=a-file"));
        server.end_with(Signal::SIGTERM).await;
    }
}

#[tokio::test]
async fn own_certificates_are_checked_served_and_reloaded() {
    let scratch = Scratch::create();
    let renew = || {
        let made = rcgen::generate_simple_self_signed(["quiz.example".into()]).unwrap();
        fs::write(scratch.path().join("cert.pem"), made.cert.pem()).unwrap();
        fs::write(scratch.path().join("key.pem"), made.signing_key.serialize_pem()).unwrap();
        made.cert.der().clone()
    };
    renew();
    fs::rename(scratch.path().join("key.pem"), scratch.path().join("old.pem")).unwrap();
    let first = renew();
    let with_key = |key| spawn(&scratch, &["--domain", "quiz.example", "--tls-cert", "cert.pem", "--tls-key", key]);
    for (key, says) in [("old.pem", "do not work together"), ("cert.pem", "no private key"), ("no.pem", "Cannot read")]
    {
        let (status, output) = with_key(key).exit().await;
        assert!(status.code() == Some(1) && output.contains(says), "{output}");
    }

    let mut server = with_key("key.pem");
    let (plain, secure) = (server.client().await, https_address(&server));
    assert!(is_healthy(secure, "quiz.example", &first).await);
    let redirect = Reply::to(plain.request(Method::GET, "/t?code=A").header("host", "quiz.example")).await;
    assert_eq!(redirect.header("location"), format!("https://quiz.example:{}/t?code=A", secure.port()));
    assert_eq!(plain.get("/healthz").await.status, 200);
    let second = renew();
    eventually("the new certificate", async || connect(secure, "quiz.example", &second).await).await;
}

#[tokio::test]
async fn the_throttle_sees_through_a_proxy_only_when_told_to() {
    for (proxies, status) in [(vec!["127.0.0.1/32".parse().unwrap()], 303), (Vec::new(), 429)] {
        let node = Node::start_with(|settings| settings.trusted_proxies = proxies).await;
        Browser::owner(&node).await;
        let sign_in = async |from: &str, password: &str| {
            let request = node.request(Method::POST, "/host/sign-in").header("x-forwarded-for", from);
            Reply::to(request.form(&[("name", "Sam"), ("password", password)])).await.status
        };
        join_all((0..SOURCE_GUESSES).map(|_| sign_in("192.0.2.1", "a wrong guess"))).await;
        let hold = "UPDATE sign_in_guesses SET empty_at = empty_at + interval '1 hour'
                    WHERE bucket <> sha256('name:sam')";
        sqlx::query(hold).execute(&node.db).await.unwrap();
        assert_eq!(sign_in("192.0.2.2, 192.0.2.1", PASSWORD).await, 429);
        assert_eq!(sign_in("192.0.2.2", PASSWORD).await, status);
    }
}
