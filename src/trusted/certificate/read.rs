//! Reads a certificate's text. It is stricter than serde's defaults, so that any two checkers read a file alike.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::{Certificate, CertificateError, Place};

/// A value that must be written as an object. Left alone, serde takes a list of its fields too.
struct Object<T>(T);

struct ObjectVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for ObjectVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object in braces")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        object(input).map(Object)
    }
}

pub fn object<'de, D: Deserializer<'de>, T: Deserialize<'de>>(input: D) -> Result<T, D::Error> {
    input.deserialize_map(ObjectVisitor(PhantomData))
}

pub fn objects<'de, D: Deserializer<'de>, T: Deserialize<'de>, List: TryFrom<Vec<T>> + AsRef<[T]>>(
    input: D,
) -> Result<List, D::Error> {
    let items: Vec<T> = Vec::<Object<T>>::deserialize(input)?.into_iter().map(|item| item.0).collect();
    List::try_from(items).map_err(|_| D::Error::custom("a list has the wrong length"))
}

/// A key that may be left out, but may not be `null`.
pub fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(input: D) -> Result<Option<T>, D::Error> {
    T::deserialize(input).map(Some)
}

pub fn present_objects<'de, D: Deserializer<'de>, T: Deserialize<'de>>(input: D) -> Result<Option<Vec<T>>, D::Error> {
    objects(input).map(Some)
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, CertificateError> {
    serde_json::from_str(text).map(|Object(value)| value).map_err(|error| {
        let (line, column, message) = (error.line(), error.column(), error.to_string());
        let message = message.strip_suffix(&format!(" at line {line} column {column}")).unwrap_or(&message);
        Place::Text(line, column).malformed(match error.classify() {
            serde_json::error::Category::Eof => "it is cut off".to_owned(),
            serde_json::error::Category::Syntax => format!("it is not JSON: {message}"),
            _ => message.replace(" field", " key").replace("variant", "op").replace("u32", "a position from 0"),
        })
    })
}

pub fn read(text: &str) -> Result<Certificate, CertificateError> {
    #[derive(Deserialize)]
    struct Heading {
        version: u64,
    }
    // A later version may have any keys, so this comes first.
    let version = parse::<Heading>(text)?.version;
    if !(1..=2).contains(&version) {
        return Err(
            Place::Whole.malformed(format!("it has version {version}, and this verifier knows versions 1 and 2"))
        );
    }
    let certificate: Certificate = parse(text)?;
    if version == 1 && certificate.needs_version_2() {
        return Err(
            Place::Whole.malformed("`theory`, `variable`, `hypothesis`, `position` and `dissect` need version 2")
        );
    }
    Ok(certificate)
}

pub fn range_of(place: Place, text: &str) -> Option<Range<usize>> {
    match place {
        Place::Whole => None,
        Place::Text(line, column) => {
            let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
            let (at, character) = text.char_indices().take_while(|&(at, _)| at < start + column.max(1)).last()?;
            Some(at..at + character.len_utf8())
        }
        Place::Entry(list, position) => {
            let lists: FxHashMap<String, &RawValue> = serde_json::from_str(text).ok()?;
            let entries: Vec<&RawValue> = serde_json::from_str(lists.get(list)?.get()).ok()?;
            let entry = entries.get(position)?.get();
            let start = entry.as_ptr().addr() - text.as_ptr().addr();
            Some(start..start + entry.len())
        }
    }
}
