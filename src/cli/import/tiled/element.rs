//! A file of Tiled's as a tree, which can be checked and written out again as XML.

use std::collections::BTreeMap;
use std::fmt;

use quick_xml::escape::escape;
use quick_xml::events::{BytesStart, Event};

/// Readers recurse into groups, so their depth has a limit.
const DEEPEST: usize = 64;

#[derive(Default)]
pub struct Element {
    pub name: String,
    pub attributes: BTreeMap<String, String>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Element {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Empty if it has none.
    pub fn get(&self, attribute: &str) -> &str {
        self.attributes.get(attribute).map_or("", String::as_str)
    }

    pub fn set(&mut self, attribute: &str, value: &str) {
        self.attributes.insert(attribute.into(), value.into());
    }

    pub fn from_xml(source: &str) -> Result<Self, String> {
        let mut reader = quick_xml::Reader::from_str(source);
        Self::read(&mut reader).map_err(|error| {
            let before = &source.as_bytes()[..reader.buffer_position().min(source.len())];
            format!("line {}: {error}", before.iter().filter(|&&byte| byte == b'\n').count() + 1)
        })
    }

    fn read(reader: &mut quick_xml::Reader<&[u8]>) -> Result<Self, Box<dyn std::error::Error>> {
        let mut open: Vec<Self> = Vec::new();
        loop {
            let mut closed = None;
            match (reader.read_event()?, open.last_mut()) {
                (Event::Start(tag), _) => open.push(Self::from_tag(&tag)?),
                (Event::Empty(tag), _) => closed = Some(Self::from_tag(&tag)?),
                (Event::End(_), _) => closed = open.pop(),
                (Event::Text(text), Some(inner)) => inner.text += &text.unescape()?,
                (Event::CData(text), Some(inner)) => inner.text += &String::from_utf8_lossy(&text),
                (Event::Eof, _) => return Err("the file is cut short".into()),
                _ => {}
            }
            if open.len() > DEEPEST {
                return Err(format!("its layers are nested more than {DEEPEST} deep").into());
            }
            match (closed, open.last_mut()) {
                (Some(child), Some(parent)) => parent.children.push(child),
                (Some(root), None) => return Ok(root),
                (None, _) => {}
            }
        }
    }

    fn from_tag(tag: &BytesStart) -> Result<Self, quick_xml::Error> {
        let mut element = Self::new(&String::from_utf8_lossy(tag.name().as_ref()));
        // The check for repeated attributes takes quadratic time.
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            element.set(&String::from_utf8_lossy(attribute.key.as_ref()), &attribute.unescape_value()?);
        }
        Ok(element)
    }
}

impl fmt::Display for Element {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "<{}", self.name)?;
        for (name, value) in &self.attributes {
            write!(out, " {name}=\"{}\"", escape(value))?;
        }
        if self.children.is_empty() && self.text.trim().is_empty() {
            return write!(out, "/>");
        }
        write!(out, ">{}", escape(self.text.trim()))?;
        self.children.iter().try_for_each(|child| child.fmt(out))?;
        write!(out, "</{}>", self.name)
    }
}
