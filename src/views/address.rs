//! The address that phones use to reach this server.

use serde::{Deserialize, Serialize};

/// Such as `http://192.168.1.20:3000`, with no slash at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PhoneAddress(pub String);

impl PhoneAddress {
    pub fn https(host: &str, port: u16) -> Self {
        Self(if port == 443 { format!("https://{host}") } else { format!("https://{host}:{port}") })
    }

    pub fn is_https(&self) -> bool {
        self.0.starts_with("https:")
    }

    /// Its name or IP address, with no scheme or port.
    pub fn host(&self) -> &str {
        let authority = self.0.split_once("://").map_or(&*self.0, |(_, authority)| authority);
        authority.rsplit_once(':').filter(|(_, port)| !port.ends_with(']')).map_or(authority, |(host, _)| host)
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.0)
    }

    /// As a person would type it. Browsers supply `http://` themselves.
    pub fn typeable(&self, path: &str) -> String {
        format!("{}{path}", self.0.trim_start_matches("http://"))
    }
}

/// How the staff's tablet reaches this server.
pub struct TabletAddress {
    /// On HTTPS, if the server has it.
    pub staff: PhoneAddress,
    /// Set if the tablet must first trust the server's local authority.
    pub trust: Option<Trust>,
}

pub struct Trust {
    /// Where the tablet gets the certificate.
    pub plain: PhoneAddress,
    /// The HTTPS port under the computer's `.local` name, which outlasts a change of address.
    pub named: PhoneAddress,
    pub fingerprint: String,
}

/// Why there is no address for phones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unreachable {
    LoopbackOnly,
    NoNetwork,
}

impl std::fmt::Display for Unreachable {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(match self {
            Self::LoopbackOnly => {
                "Phones cannot reach this server, because it listens only to this computer. \
                 Start it again without --listen, or give its address with --public-url."
            }
            Self::NoNetwork => {
                "Phones cannot reach this server, because this computer is not on a network. \
                 Join the venue's Wi-Fi or a phone's hotspot, then reload."
            }
        })
    }
}

/// The console's scan-to-test step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "status", rename_all = "snake_case")]
pub enum ScanStatus {
    Unreachable { reason: Unreachable },
    Waiting { qr_svg: String, typeable: String },
    Passed { typeable: String },
}

/// A table's page.
pub fn table_path(code: &str) -> String {
    ["/t/", code].concat()
}

/// A code in fours, as in `AB3D-EF7H`, which is easier to read out and type.
pub fn grouped(code: &str) -> String {
    let letters: Vec<char> = code.chars().collect();
    letters.chunks(4).map(String::from_iter).collect::<Vec<_>>().join("-")
}
