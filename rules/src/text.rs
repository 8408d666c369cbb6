//! Text from files as editors save them: UTF-8, UTF-16 or Latin-1, with any line ending, gzipped or not.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{UTF_8, WINDOWS_1252};
use flate2::read::MultiGzDecoder;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Reads a whole file as text with `\n` line ends. Fails if it holds more than `limit` bytes, packed or unpacked.
pub fn read(path: &Path, limit: u64) -> io::Result<String> {
    let mut bytes = read_up_to(File::open(path)?, limit)?;
    if bytes.starts_with(&GZIP_MAGIC) {
        bytes = read_up_to(MultiGzDecoder::new(bytes.as_slice()), limit)?;
    }
    Ok(decode(&bytes))
}

/// Turns bytes into text with `\n` line ends. A byte-order mark decides the encoding; without one, bytes that are
/// not UTF-8 are Latin-1.
pub fn decode(bytes: &[u8]) -> String {
    let encoding = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

fn read_up_to(reader: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if reader.take(limit.saturating_add(1)).read_to_end(&mut bytes)? as u64 > limit {
        return Err(io::Error::new(
            io::ErrorKind::FileTooLarge,
            format!("it is larger than the limit of {limit} bytes"),
        ));
    }
    Ok(bytes)
}
