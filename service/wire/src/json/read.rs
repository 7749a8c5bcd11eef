//! Reads proto JSON.

use prost::Name;
use serde::de::DeserializeSeed;

use super::exact::Exact;
use super::pieces::InPieces;
use crate::error::internal;
use crate::schema::descriptor;
use crate::{Error, Reason, decode};

/// An object takes three bytes to send, and hundreds to hold while it is read.
const MOST_OBJECTS: usize = 100_000;
const MOST_VALUES: usize = 400_000;

/// Reads a message. Fields may be spelled `moves_left` or `movesLeft`, and an unknown one is refused.
pub fn from_json<M: Name + Default>(text: &str) -> Result<M, Error> {
    M::decode(to_binary::<M>(text)?.as_slice()).map_err(internal)
}

/// As [`from_json`], for a caller's request: one that would take too much memory is refused.
pub fn decode_json<M: Name + Default>(bytes: &[u8]) -> Result<M, Error> {
    for (mark, most, what) in [(b'{', MOST_OBJECTS, "objects"), (b',', MOST_VALUES, "values")] {
        if bytes.iter().filter(|&&byte| byte == mark).count() > most {
            return Err(Error::new(Reason::TooLarge, "", format_args!("the JSON has over {most} {what}")));
        }
    }
    let not_text =
        |error| Error::new(Reason::Malformed, "", format_args!("the JSON is not in UTF-8: {error}"));
    decode(&to_binary::<M>(str::from_utf8(bytes).map_err(not_text)?)?)
}

/// No message holds one of its own kind, so deep nesting is refused at the first bracket that does not belong.
fn to_binary<M: Name>(text: &str) -> Result<Vec<u8>, Error> {
    let binary = read_whole(text, InPieces(descriptor::<M>()?))?;
    read_whole(text, Exact)?;
    Ok(binary)
}

fn read_whole<'a, S: DeserializeSeed<'a>>(text: &'a str, seed: S) -> Result<S::Value, Error> {
    let mut reader = serde_json::Deserializer::from_str(without_mark(text));
    let mut track = serde_path_to_error::Track::new();
    let read = seed.deserialize(serde_path_to_error::Deserializer::new(&mut reader, &mut track));
    read.and_then(|value| reader.end().map(|()| value)).map_err(|error| {
        let path = track.path().to_string();
        // A lone dot is the top level, and a question mark a key that could not be read.
        Error::new(Reason::Malformed, path.trim_end_matches(['.', '?']), error)
    })
}

/// Editors on Windows may save a byte order mark.
pub(crate) fn without_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}
