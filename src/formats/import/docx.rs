//! Word documents, as the Markdown that their author might have typed: a line for each paragraph or table row.

use std::collections::{BTreeMap, HashMap};

use super::package::{Node, Package};
use crate::domain::error::Result;

const NUMBERING: &str = "word/numbering.xml";
/// Word's own limit.
const LIST_LEVELS: usize = 9;

pub fn text(package: &mut Package) -> Result<String> {
    let mut document = Document { lists: Lists::read(package)?, ..Document::default() };
    package.walk("word/document.xml", &["Fallback", "del", "moveFrom", "tabs", "pPrChange", "rPrChange"], |node| {
        document.visit(node);
        Ok(())
    })?;
    Ok(document.text)
}

#[derive(Default)]
struct Document {
    lists: Lists,
    text: String,
    paragraph: Paragraph,
    is_in_cell: bool,
    is_in_text: bool,
    is_run_bold: bool,
}

#[derive(Default)]
struct Paragraph {
    text: String,
    style: String,
    list: Option<usize>,
    level: usize,
    has_light_text: bool,
}

impl Document {
    fn visit(&mut self, node: Node) {
        let paragraph = &mut self.paragraph;
        match node {
            Node::Open("pStyle", style) => paragraph.style = style.get("val").unwrap_or_default().to_lowercase(),
            Node::Open("numId", list) => paragraph.list = list.number("val").filter(|&id| id != 0),
            Node::Open("ilvl", level) => paragraph.level = level.number("val").unwrap_or(0).min(LIST_LEVELS),
            Node::Open("r", _) => self.is_run_bold = false,
            Node::Open("b", bold) => self.is_run_bold = !matches!(bold.get("val").as_deref(), Some("0" | "false")),
            Node::Open("t", _) => self.is_in_text = true,
            Node::Close("t") => self.is_in_text = false,
            Node::Text(text) if self.is_in_text => {
                paragraph.has_light_text |= !self.is_run_bold && !text.trim().is_empty();
                paragraph.text.push_str(text);
            }
            Node::Open("tab", _) => paragraph.text.push('\t'),
            Node::Open("noBreakHyphen", _) => paragraph.text.push('-'),
            Node::Open("br" | "cr", _) => paragraph.text.push('\n'),
            Node::Close("p") => self.end_paragraph(),
            Node::Open("tc", _) => self.is_in_cell = true,
            Node::Close("tc") => {
                self.is_in_cell = false;
                self.text.push('\t');
            }
            Node::Close("tr") => self.text.push('\n'),
            _ => {}
        }
    }

    fn end_paragraph(&mut self) {
        let Paragraph { text, style, list, level, has_light_text } = std::mem::take(&mut self.paragraph);
        if self.is_in_cell {
            self.text += &text.replace(['\n', '\t'], " ");
            return self.text.push(' ');
        }
        let text = text.trim();
        let label = match list {
            _ if text.is_empty() => String::new(),
            _ if style == "title" => "# ".into(),
            _ if style.starts_with("heading") => "## ".into(),
            Some(list) => self.lists.next_label(list, level),
            None if style.starts_with("listnumber") => "1. ".into(),
            None if style.starts_with("listbullet") => "- ".into(),
            None => String::new(),
        };
        let bold = if has_light_text || text.is_empty() || text.contains('\n') { "" } else { "**" };
        self.text.extend([&label, bold, text, bold, "\n"]);
    }
}

/// Word stores no list numbers, only which list a paragraph is in.
#[derive(Default)]
struct Lists {
    designs: HashMap<usize, usize>,
    /// By design and level.
    formats: HashMap<(usize, usize), String>,
    /// By list and level.
    counts: BTreeMap<(usize, usize), usize>,
}

impl Lists {
    fn read(package: &mut Package) -> Result<Self> {
        let mut lists = Self::default();
        let (mut design, mut level, mut list) = (0, 0, 0);
        if package.has(NUMBERING) {
            package.walk(NUMBERING, &["lvlOverride"], |node| {
                match node {
                    Node::Open("abstractNum", its) => design = its.number("abstractNumId").unwrap_or(0),
                    Node::Open("lvl", its) => level = its.number("ilvl").unwrap_or(0),
                    Node::Open("numFmt", its) => {
                        lists.formats.extend(its.get("val").map(|format| ((design, level), format)))
                    }
                    Node::Open("num", its) => list = its.number("numId").unwrap_or(0),
                    Node::Open("abstractNumId", its) => {
                        lists.designs.extend(its.number("val").map(|design| (list, design)))
                    }
                    _ => {}
                }
                Ok(())
            })?;
        }
        Ok(lists)
    }

    fn next_label(&mut self, list: usize, level: usize) -> String {
        for deeper in level + 1..=LIST_LEVELS {
            self.counts.remove(&(list, deeper));
        }
        let count = *self.counts.entry((list, level)).and_modify(|count| *count += 1).or_insert(1);
        let format = self.designs.get(&list).and_then(|&design| self.formats.get(&(design, level)));
        let indent = "   ".repeat(level);
        match (format.map(String::as_str), ('a'..='z').nth(count - 1)) {
            (Some("lowerLetter" | "upperLetter"), Some(letter)) => format!("{indent}{letter}) "),
            (Some("bullet"), _) => format!("{indent}- "),
            _ => format!("{indent}{count}. "),
        }
    }
}
