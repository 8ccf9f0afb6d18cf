//! Names compare under Unicode normalization form C.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

pub fn normalized(name: &str) -> Cow<'_, str> {
    if name.is_ascii() || is_nfc(name) { name.into() } else { name.nfc().collect::<String>().into() }
}
