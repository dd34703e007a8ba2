//! From `CHARACTER SET` and `COLLATE` to one collation.

use rutile_types::{Charset, Collation, Error, Result, code};

/// The collation that the two clauses name together, if either is there.
pub fn named_collation(
    charset: Option<&str>,
    collation: Option<&str>,
) -> Result<Option<Collation>> {
    let charset = charset.map(|name| {
        Charset::from_name(name).ok_or_else(|| {
            Error::new(code::UNKNOWN_CHARACTER_SET, format!("Unknown character set: '{name}'"))
        })
    });
    let charset = charset.transpose()?;
    let Some(name) = collation else { return Ok(charset.map(Charset::default_collation)) };
    let collation = Collation::from_name(name).ok_or_else(|| {
        Error::new(code::UNKNOWN_COLLATION, format!("Unknown collation: '{name}'"))
    })?;
    match charset {
        Some(charset) if charset != collation.charset() => {
            let (collation, charset) = (collation.name(), charset.name());
            let message =
                format!("COLLATION '{collation}' is not valid for CHARACTER SET '{charset}'");
            Err(Error::new(code::COLLATION_CHARSET_MISMATCH, message))
        }
        _ => Ok(Some(collation)),
    }
}
