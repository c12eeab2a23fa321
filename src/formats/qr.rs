//! QR codes.

use fast_qr::{ECL, QRBuilder, convert::svg::SvgBuilder};

/// An `<svg>` element, black on white with its quiet zone, that holds nothing of `text` but squares.
/// Empty if `text` is too long for any QR code, which is over 2,000 bytes.
pub fn svg(text: &str) -> String {
    QRBuilder::new(text).ecl(ECL::M).build().map_or_default(|code| SvgBuilder::default().to_str(&code))
}
