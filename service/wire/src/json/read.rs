//! Reads proto JSON.

use prost::{Message, Name};
use prost_reflect::DynamicMessage;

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
    let mut reader = serde_json::Deserializer::from_str(without_mark(text));
    let mut track = serde_path_to_error::Track::new();
    let tracked = serde_path_to_error::Deserializer::new(&mut reader, &mut track);
    let read = DynamicMessage::deserialize(descriptor::<M>()?, tracked);
    let binary =
        read.and_then(|message| reader.end().map(|()| message.encode_to_vec())).map_err(|error| {
            let path = track.path().to_string();
            // A lone dot is the top level, and a question mark a key that could not be read.
            Error::new(Reason::Malformed, path.trim_end_matches(['.', '?']), error)
        })?;
    let plain = serde_json::from_str(without_mark(text)).map_err(internal)?;
    if let Some(path) = rounded_number(&plain) {
        let cause =
            "is out of range, or has too many digits to be exact unless it is written as a whole number";
        return Err(Error::new(Reason::Malformed, path.trim_start_matches('.'), cause));
    }
    Ok(binary)
}

/// Editors on Windows may save a byte order mark.
pub(crate) fn without_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// The path to a number that was read as a float too large to be exact. The mapping would round it in silence.
fn rounded_number(value: &serde_json::Value) -> Option<String> {
    const LEAST_INEXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    match value {
        serde_json::Value::Number(number) => {
            (number.is_f64() && number.as_f64()?.abs() >= LEAST_INEXACT).then(String::new)
        }
        serde_json::Value::Array(list) => list
            .iter()
            .enumerate()
            .find_map(|(index, entry)| Some(format!("[{index}]{}", rounded_number(entry)?))),
        serde_json::Value::Object(fields) => {
            fields.iter().find_map(|(name, field)| Some(format!(".{name}{}", rounded_number(field)?)))
        }
        serde_json::Value::Null | serde_json::Value::Bool(_) | serde_json::Value::String(_) => None,
    }
}
