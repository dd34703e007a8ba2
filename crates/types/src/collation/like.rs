//! `LIKE`, which compares character by character and never pads.

use super::{Charset, Collation};

impl Collation {
    /// Only the last `%` is ever retried, which bounds the time by the product of the lengths.
    pub fn like(self, mut text: &[u8], mut pattern: &[u8], escape: Option<&[u8]>) -> bool {
        let charset = self.charset();
        // The pattern after the last `%`, and where in the text it was last tried.
        let mut retry = None;
        loop {
            match (
                next_token(charset, pattern, escape),
                text.split_at_checked(charset.char_len(text)),
            ) {
                (None, None) | (Some((Token::Any, [])), _) => return true,
                (Some((Token::Any, rest)), _) => (pattern, retry) = (rest, Some((rest, text))),
                (Some(_), None) => return false,
                (Some((Token::One, rest)), Some((_, after))) => (pattern, text) = (rest, after),
                (Some((Token::Literal(wanted), rest)), Some((character, after)))
                    if self.same_character(wanted, character) =>
                {
                    (pattern, text) = (rest, after);
                }
                _ => match self.resume(&mut retry, escape) {
                    Some(state) => (pattern, text) = state,
                    None => return false,
                },
            }
        }
    }

    /// Up to `max_chars` characters with which every match begins. It ends at a backslash, so it
    /// holds whether or not that escapes.
    pub fn like_prefix(self, pattern: &[u8], max_chars: usize) -> &[u8] {
        let mut rest = pattern;
        for _ in 0..max_chars {
            match next_token(self.charset(), rest, None) {
                Some((Token::Literal(character), after)) if character != b"\\" => rest = after,
                _ => break,
            }
        }
        &pattern[..pattern.len() - rest.len()]
    }

    /// Lets the last `%` take one more character, and all that cannot start a match after it.
    fn resume<'p, 't>(
        self,
        retry: &mut Option<(&'p [u8], &'t [u8])>,
        escape: Option<&[u8]>,
    ) -> Option<(&'p [u8], &'t [u8])> {
        let (pattern, text) = retry.as_mut()?;
        *text = text.get(self.charset().char_len(text)..)?;
        if let Some((Token::Literal(&[wanted]), _)) = next_token(self.charset(), pattern, escape) {
            let candidate = match self.levels().first() {
                None => text.iter().position(|&byte| byte == wanted || !byte.is_ascii()),
                Some(level) => {
                    let rank = |byte: u8| level.ascii_ranks[usize::from(byte)];
                    let wanted = rank(wanted);
                    text.iter()
                        .position(|&byte| wanted == 0 || rank(byte) == wanted || rank(byte) == 0)
                }
            };
            *text = &text[candidate?..];
        }
        *retry
    }

    #[inline]
    fn same_character(self, a: &[u8], b: &[u8]) -> bool {
        match (self.levels(), a, b) {
            ([], &[a], &[b]) => a == b,
            ([], ..) => a == b,
            ([level], &[a @ ..0x80], &[b @ ..0x80]) => {
                level.ascii_ranks[usize::from(a)] == level.ascii_ranks[usize::from(b)]
            }
            (levels, ..) => levels.iter().all(|level| {
                let weights = |character| level.weights(self.charset(), character).values();
                weights(a).eq(weights(b))
            }),
        }
    }
}

enum Token<'a> {
    /// `%`
    Any,
    /// `_`
    One,
    Literal(&'a [u8]),
}

#[inline]
fn next_token<'a>(
    charset: Charset,
    mut pattern: &'a [u8],
    escape: Option<&[u8]>,
) -> Option<(Token<'a>, &'a [u8])> {
    let mut next = || pattern.split_off(..charset.char_len(pattern));
    let token = match next()? {
        b"%" => Token::Any,
        first if escape.is_some_and(|escape| escape.iter().eq(first)) => {
            Token::Literal(next().unwrap_or(first))
        }
        b"_" => Token::One,
        first => Token::Literal(first),
    };
    Some((token, pattern))
}
