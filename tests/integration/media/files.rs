//! Small media files, each made here with the answer hidden in its metadata.

use image::{DynamicImage, ImageEncoder, ImageFormat, Rgb, RgbImage, codecs::jpeg::JpegEncoder};

pub const ANSWER: &[u8] = b"Greensleeves";

pub fn gives_answer_away(file: &[u8]) -> bool {
    file.windows(ANSWER.len()).any(|window| window == ANSWER)
}

pub fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// Red on the left and blue on the right, with EXIF that says to turn it clockwise.
pub fn photo_on_its_side(width: u32, height: u32) -> Vec<u8> {
    let picture = RgbImage::from_fn(width, height, |x, y| {
        Rgb(if x < width / 2 { [255, (x * y % 40) as u8, 0] } else { [0, 0, 255] })
    });
    let orientation = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new(&mut file);
    encoder.set_exif_metadata([orientation, ANSWER].concat()).unwrap();
    picture.write_with_encoder(encoder).unwrap();
    file
}

fn id3v2(frame_id: &[u8; 4], lead: &[u8]) -> Vec<u8> {
    let body = [lead, ANSWER].concat();
    let frame = [frame_id, &(body.len() as u32).to_be_bytes()[..], &[0, 0], &body].concat();
    [b"ID3\x03\0\0", &(frame.len() as u32).to_be_bytes()[..], &frame].concat()
}

/// Silent frames under a title, cover art in a second tag, and an ID3v1 title.
pub fn mp3() -> Vec<u8> {
    let frames = [&[0xff, 0xfb, 0x90, 0x00][..], &[0; 413]].concat().repeat(40);
    let id3v1 = [b"TAG", ANSWER, &[0; 125 - ANSWER.len()]].concat();
    [id3v2(b"TIT2", b"\0"), id3v2(b"APIC", b"\0image/png\0\x03\0"), frames, id3v1].concat()
}

fn riff_chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes()[..], body].concat()
}

/// Eight-bit mono at 8 kHz, with a sawtooth that makes each range of it different.
pub fn wav(samples: usize) -> Vec<u8> {
    let format = riff_chunk(b"fmt ", b"\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0");
    let sound: Vec<u8> = (0..samples).map(|at| (at % 251) as u8).collect();
    let title = riff_chunk(b"LIST", &[&b"INFO"[..], &riff_chunk(b"INAM", ANSWER)].concat());
    riff_chunk(
        b"RIFF",
        &[b"WAVE".to_vec(), format, title, riff_chunk(b"bext", ANSWER), riff_chunk(b"data", &sound)].concat(),
    )
}

/// One second by its header, with a Vorbis comment and cover art.
pub fn flac() -> Vec<u8> {
    let block = |kind: u8, body: &[u8]| [&[kind, 0, 0, body.len() as u8], body].concat();
    let info = [&b"\x10\0\x10\0\0\0\0\0\0\0\x0a\xc4\x42\xf0\0\0\xac\x44"[..], &[0; 16]].concat();
    let comment = [b"\0\0\0\0\x01\0\0\0\x12\0\0\0TITLE=", ANSWER].concat();
    let cover = [&b"\0\0\0\x03\0\0\0\x09image/png"[..], &[0; 20], b"\0\0\0\x0c", ANSWER].concat();
    [b"fLaC".to_vec(), block(0, &info), block(4, &comment), block(0x86, &cover), vec![0xff; 64]].concat()
}

/// The boxes of an MP4 with one track of this type, and the answer wherever a tool might write it.
pub fn mp4(track_type: &[u8; 4]) -> Vec<u8> {
    let boxed = |name: &[u8; 4], parts: &[&[u8]]| {
        let body = parts.concat();
        [&(body.len() as u32 + 8).to_be_bytes(), name, &body[..]].concat()
    };
    let handler = boxed(b"hdlr", &[&[0; 8], track_type, &[0; 12], ANSWER]);
    let title = boxed(b"udta", &[&boxed(b"\xa9nam", &[ANSWER])]);
    let track = boxed(b"trak", &[&boxed(b"mdia", &[&handler]), &title]);
    let movie = boxed(b"moov", &[&track, &title, &boxed(b"meta", &[ANSWER])]);
    [boxed(b"ftyp", &[b"isom\0\0\0\0"]), movie, boxed(b"uuid", &[&[7; 16], ANSWER]), boxed(b"mdat", &[b"samples"])]
        .concat()
}

pub fn picture(width: u32) -> Vec<u8> {
    encoded(RgbImage::from_pixel(width, 8, Rgb([20, 90, 60])), ImageFormat::Png)
}
