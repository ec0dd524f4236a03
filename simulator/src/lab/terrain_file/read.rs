//! The part of TOML that a terrain file uses: two keys, each with an array of arrays of numbers.
//!
//! A TOML library's tree takes forty times a file's size, so this reads from its lexer instead.

use std::borrow::Cow;
use std::iter::Peekable;

use lob_core::ballistics::{Hill, Vec2};
use toml_parser::decoder::ScalarKind;
use toml_parser::lexer::{Lexer, Token, TokenKind};
use toml_parser::{ParseError, Source};

const SHAPE: &str = "a terrain file is TOML, such as `points = [[0, 0], [200, 180]]`, and may have `hills = [[1500, 200, 120]]` too";
const POINT: &str = "a point is two numbers, such as [200, 180]";
const HILL: &str = "a hill is three numbers, x, y and radius, such as [1500, 200, 120]";
const LONGEST_QUOTE: usize = 20;

/// What is wrong, and at which byte of the text.
pub struct Fault {
    pub offset: usize,
    pub cause: String,
}

/// An array, with the bytes at which it and each of its rows begin.
pub struct Rows<T> {
    pub offset: usize,
    pub values: Vec<T>,
    /// These are narrow to save memory. A file is limited to far less than they can count.
    offsets: Vec<u32>,
}

impl<T> Rows<T> {
    fn empty(offset: usize) -> Self {
        Self { offset, values: Vec::new(), offsets: Vec::new() }
    }

    pub fn offset_of(&self, index: usize) -> usize {
        self.offsets[index] as usize
    }
}

pub fn document(text: &str) -> Result<(Rows<Vec2>, Rows<Hill>), Fault> {
    let source = Source::new(text);
    let mut reader = Reader { source, tokens: source.lex().peekable() };
    let mut points = None;
    let mut hills = None;
    while reader.take(TokenKind::Eof).is_none() {
        let offset = reader.offset();
        let fault = |cause: String| Fault { offset, cause };
        let key = reader.key().ok_or_else(|| fault(format!("expected a key and `=`: {SHAPE}")))?;
        match key.as_str() {
            "points" if points.is_none() => {
                points = Some(reader.rows(POINT, |[x, y]| Vec2::new(x, y))?);
            }
            "hills" if hills.is_none() => {
                let hill = |[x, y, radius]: [f32; 3]| Hill { centre: Vec2::new(x, y), radius };
                hills = Some(reader.rows(HILL, hill)?);
            }
            "points" | "hills" => return Err(fault(format!("`{key}` is given twice"))),
            _ => return Err(fault(format!("there is no key `{key:.LONGEST_QUOTE$}`: {SHAPE}"))),
        }
    }
    let Some(points) = points else {
        return Err(Fault { offset: 0, cause: format!("`points` is missing: {SHAPE}") });
    };
    Ok((points, hills.unwrap_or(Rows::empty(0))))
}

struct Reader<'a> {
    source: Source<'a>,
    tokens: Peekable<Lexer<'a>>,
}

impl Reader<'_> {
    /// The next token that means anything.
    fn peek(&mut self) -> Option<Token> {
        let is_blank = |token: &Token| {
            matches!(token.kind(), TokenKind::Whitespace | TokenKind::Newline | TokenKind::Comment)
        };
        while self.tokens.next_if(is_blank).is_some() {}
        self.tokens.peek().copied()
    }

    fn offset(&mut self) -> usize {
        self.peek().map_or(self.source.input().len(), |token| token.span().start())
    }

    /// Takes the next token if it is of this kind.
    fn take(&mut self, kind: TokenKind) -> Option<Token> {
        if self.peek()?.kind() == kind { self.tokens.next() } else { None }
    }

    /// A key, in lower case, and the `=` after it.
    fn key(&mut self) -> Option<String> {
        let token = self.peek()?;
        self.tokens.next();
        self.take(TokenKind::Equals)?;
        let mut key = String::new();
        let mut error: Option<ParseError> = None;
        self.source.get(token)?.decode_key(&mut key, &mut error);
        key.make_ascii_lowercase();
        error.is_none().then_some(key)
    }

    /// `shape` says what a row should look like.
    fn rows<const N: usize, T>(
        &mut self,
        shape: &str,
        value: impl Fn([f32; N]) -> T,
    ) -> Result<Rows<T>, Fault> {
        let mut rows = Rows::empty(self.offset());
        if self.take(TokenKind::LeftSquareBracket).is_none() {
            let cause = format!("expected an array: {SHAPE}");
            return Err(Fault { offset: rows.offset, cause });
        }
        let mut last_offset = rows.offset;
        let mut has_comma = true;
        while self.take(TokenKind::RightSquareBracket).is_none() {
            let offset = self.offset();
            if !has_comma || self.take(TokenKind::Eof).is_some() {
                let cause = "expected `,` and a row after this, or `]` to end the array".into();
                return Err(Fault { offset: last_offset, cause });
            }
            let numbers = self.row().ok_or_else(|| Fault { offset, cause: shape.into() })?;
            rows.values.push(value(numbers));
            rows.offsets.push(offset as u32);
            last_offset = offset;
            has_comma = self.take(TokenKind::Comma).is_some();
        }
        Ok(rows)
    }

    fn row<const N: usize>(&mut self) -> Option<[f32; N]> {
        self.take(TokenKind::LeftSquareBracket)?;
        let mut numbers = [0.0; N];
        for (index, number) in numbers.iter_mut().enumerate() {
            *number = self.number()? as f32;
            let is_last = index + 1 == N;
            if self.take(TokenKind::Comma).is_none() && !is_last {
                return None;
            }
        }
        self.take(TokenKind::RightSquareBracket)?;
        Some(numbers)
    }

    fn number(&mut self) -> Option<f64> {
        // The lexer splits a number at its decimal point.
        let is_part = |token: &Token| matches!(token.kind(), TokenKind::Atom | TokenKind::Dot);
        let mut span = self.take(TokenKind::Atom)?.span();
        while let Some(part) = self.tokens.next_if(is_part) {
            span = span.append(part.span());
        }
        let mut digits = Cow::Borrowed("");
        let mut error: Option<ParseError> = None;
        let kind = self.source.get(span)?.decode_scalar(&mut digits, &mut error);
        match (kind, error) {
            (ScalarKind::Float, None) => digits.parse().ok(),
            (ScalarKind::Integer(radix), None) => {
                i64::from_str_radix(&digits, radix.value()).ok().map(|whole| whole as f64)
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Document {
        points: Vec<Vec<f32>>,
        #[serde(default)]
        hills: Vec<Vec<f32>>,
    }

    fn by_library(text: &str) -> Option<Document> {
        let document: Document = toml::from_str(text).ok()?;
        let fits = document.points.iter().all(|row| row.len() == 2)
            && document.hills.iter().all(|row| row.len() == 3);
        fits.then_some(document)
    }

    fn by_reader(text: &str) -> Option<Document> {
        let (points, hills) = document(text).ok()?;
        let hill = |hill: &Hill| vec![hill.centre.x, hill.centre.y, hill.radius];
        Some(Document {
            points: points.values.iter().map(|point| vec![point.x, point.y]).collect(),
            hills: hills.values.iter().map(hill).collect(),
        })
    }

    #[test]
    fn every_slip_of_one_letter_reads_as_the_toml_library_reads_it() {
        let samples = [
            "points = [[-500, 2.25], [+1_000,1e3,],] # a [note]",
            "'hills'=[[0x1F,0o17,0b11]]\n\"p\\u006fints\" = [ # x\n[ -0.0 ,\n-inf ]\n, [0, 5E-1]]",
            "hills = []\npoints = []",
        ];
        let mut opened = 0;
        for sample in samples {
            assert!(by_library(sample).is_some(), "{sample}");
            for at in 0..sample.len() {
                for slip in "[],.=#\"'{_-+ \t\n07exé".split("") {
                    for rest in [&sample[at..], &sample[at + 1..]] {
                        let text = format!("{}{slip}{rest}", &sample[..at]);
                        // The reader does not mind where the lines break, and TOML does.
                        let is_break_moved = slip == "\n" || sample[at..].starts_with('\n');
                        let expected = by_library(&text);
                        opened += usize::from(expected.is_some());
                        if expected.is_some() || !is_break_moved {
                            assert_eq!(by_reader(&text), expected, "{text}");
                        }
                    }
                }
            }
        }
        assert!(opened > 500, "{opened}");
    }
}
