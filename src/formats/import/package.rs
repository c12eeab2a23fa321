//! Zipped files, and the XML inside them.

use std::io::{self, Cursor, Read};

use quick_xml::{
    XmlVersion,
    events::{BytesStart, Event},
};
use zip::ZipArchive;

use super::{damaged, require_count, require_size};
use crate::domain::{error::Result, limits};

pub struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    names: Vec<String>,
}

impl<'a> Package<'a> {
    /// Refuses a zip bomb, by unpacking into nothing: the sizes that a zip declares can be false.
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        require_count("files", archive.len(), limits::IMPORT_ENTRIES)?;
        let most = bytes.len() + limits::IMPORT_UNPACKED_BYTES;
        let (mut unpacked, mut names) = (0_usize, Vec::new());
        for at in 0..archive.len() {
            let file = archive.by_index(at).map_err(damaged)?;
            let declared = file.size();
            unpacked = unpacked.saturating_add(usize::try_from(declared).unwrap_or(usize::MAX));
            require_size("Once unpacked, this file", unpacked, most)?;
            names.push(file.name().map_err(damaged)?.into_owned());
            if io::copy(&mut file.take(declared + 1), &mut io::sink()).map_err(damaged)? > declared {
                return Err(damaged("it is larger than it says"));
            }
        }
        Ok(Self { archive, names })
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn has(&self, name: &str) -> bool {
        self.archive.index_for_name(name).is_some()
    }

    pub fn read(&mut self, name: &str) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.archive.by_name(name).map_err(damaged)?.read_to_end(&mut bytes).map_err(damaged)?;
        Ok(bytes)
    }

    /// Visits an XML file's elements and text in order, leaving out the elements named in `without`.
    pub fn walk(&mut self, name: &str, without: &[&str], mut visit: impl FnMut(Node) -> Result<()>) -> Result<()> {
        let xml = String::from_utf8(self.read(name)?).map_err(damaged)?;
        let mut reader = quick_xml::Reader::from_str(&xml);
        reader.config_mut().expand_empty_elements = true;
        loop {
            match reader.read_event().map_err(damaged)? {
                Event::Start(start) if without.contains(&start.local_name().as_ref()) => {
                    reader.read_to_end(start.name()).map_err(damaged)?;
                }
                Event::Start(start) => visit(Node::Open(start.local_name().as_ref(), Attributes(&start)))?,
                Event::End(end) => visit(Node::Close(end.local_name().as_ref()))?,
                Event::Text(text) => visit(Node::Text(&text.xml10_content()))?,
                Event::GeneralRef(entity) => {
                    let entity = format!("&{};", entity.xml10_content());
                    visit(Node::Text(&quick_xml::escape::unescape(&entity).map_err(damaged)?))?;
                }
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }
}

/// Names come without their prefix.
pub enum Node<'a> {
    Open(&'a str, Attributes<'a>),
    Close(&'a str),
    Text(&'a str),
}

pub struct Attributes<'a>(&'a BytesStart<'a>);

impl Attributes<'_> {
    pub fn get(&self, name: &str) -> Option<String> {
        let mut attributes = self.0.attributes();
        let found =
            attributes.with_checks(false).map_while(Result::ok).find(|its| its.key.local_name().as_ref() == name)?;
        Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
    }

    pub fn number(&self, name: &str) -> Option<usize> {
        self.get(name)?.parse().ok()
    }
}
