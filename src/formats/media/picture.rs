//! Pictures are drawn afresh as JPEG, which leaves every kind of metadata behind.

use std::io::Cursor;

use image::{
    DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult, Pixel, Rgb, RgbImage, Rgba, RgbaImage,
    codecs::jpeg::JpegEncoder, imageops::FilterType,
};

use super::{Prepared, unusable};
use crate::domain::{
    error::{Code, Result},
    limits,
    media::MediaKind,
};

const QUALITY: u8 = 85;

pub fn prepare(upload: Vec<u8>, format: ImageFormat, side: u32) -> Result<Prepared> {
    let decoder = ImageReader::with_format(Cursor::new(&upload), format).into_decoder().map_err(|_| unusable())?;
    let (width, height) = decoder.dimensions();
    let most = limits::PICTURE_MEGAPIXELS;
    if u64::from(width) * u64::from(height) > most * 1_000_000 {
        return Err(
            Code::TooLarge.because(format!("That picture has over {most} megapixels. Save a smaller copy of it."))
        );
    }
    let (screen, phone) = both_sizes(decoder, side).map_err(|_| unusable())?;
    let screen = if is_already_prepared(&upload, &screen) { upload } else { screen };
    Ok(Prepared { phone_bytes: Some(phone), ..Prepared::new(MediaKind::Picture, "image/jpeg", screen) })
}

fn both_sizes(mut decoder: impl ImageDecoder, side: u32) -> ImageResult<(Vec<u8>, Vec<u8>)> {
    let orientation = decoder.orientation()?;
    let mut screen = within(opaque(DynamicImage::from_decoder(decoder)?).into(), side);
    screen.apply_orientation(orientation);
    Ok((jpeg(&screen)?, jpeg(&within(screen, limits::PHONE_PICTURE_PIXELS))?))
}

fn within(picture: DynamicImage, side: u32) -> DynamicImage {
    if picture.width().max(picture.height()) > side {
        picture.resize(side, side, FilterType::CatmullRom)
    } else {
        picture
    }
}

fn jpeg(picture: &DynamicImage) -> ImageResult<Vec<u8>> {
    let mut bytes = Vec::new();
    picture.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, QUALITY))?;
    Ok(bytes)
}

/// Puts what is transparent on a backdrop, so that a black logo does not vanish on a dark page.
fn opaque(picture: DynamicImage) -> RgbImage {
    if !picture.has_alpha() {
        return picture.into_rgb8();
    }
    let picture = picture.into_rgba8();
    let backdrop = backdrop(&picture);
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let mut pixel = backdrop;
        pixel.blend(picture.get_pixel(x, y));
        Rgb([pixel[0], pixel[1], pixel[2]])
    })
}

/// White, unless the drawing itself is nearly white.
fn backdrop(picture: &RgbaImage) -> Rgba<u8> {
    const NEARLY_WHITE: i64 = 220;
    let lightness = |pixel: &Rgba<u8>| (i64::from(pixel.to_luma()[0]) - NEARLY_WHITE) * i64::from(pixel[3]);
    if picture.pixels().map(lightness).sum::<i64>() > 0 { Rgba([32, 32, 32, 255]) } else { Rgba([255; 4]) }
}

/// Whether `upload` has just the headers that its own `redrawn` copy has, then pixels, then nothing. Such a file
/// holds no metadata, and drawing it again would only lose detail.
fn is_already_prepared(upload: &[u8], redrawn: &[u8]) -> bool {
    const START_OF_SCAN: [u8; 2] = [0xff, 0xda];
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    let is_marker = |pair: &[u8]| pair[0] == 0xff && pair[1] != 0;
    let headers = redrawn.windows(2).position(|pair| pair == START_OF_SCAN).map(|at| &redrawn[..at + 2]);
    let scan = headers.and_then(|headers| upload.strip_prefix(headers)?.strip_suffix(&END_OF_IMAGE));
    scan.is_some_and(|scan| !scan.windows(2).any(is_marker))
}
