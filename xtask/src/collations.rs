//! Regenerates the tables of collations and character sets by asking a MySQL server about every
//! character. `crates/types/src/collation/table.rs` describes their format.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use mysql::prelude::Queryable;
use mysql::{Conn, OptsBuilder};

const UNICODE_CODES: usize = 0x11_0000;
const PAGE_CODES: usize = 128;

/// The 16-bit values of each character code.
type Mapping = Vec<Vec<u16>>;

#[derive(clap::Args)]
pub struct Args {
    /// The port of a MySQL 8.4 on 127.0.0.1 whose root has no password
    #[arg(long)]
    port: u16,
}

pub fn run(args: &Args) -> Result<()> {
    let options = OptsBuilder::new().ip_or_hostname(Some("127.0.0.1")).tcp_port(args.port);
    let mut server = Conn::new(options.user(Some("root")).prefer_socket(false))?;
    let directory =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/types/src/collation/tables");
    let save = |name: &str, mapping: &Mapping| {
        std::fs::write(directory.join(format!("{name}.bin")), encode(mapping))
    };
    let mut ask = |codes, expression: &str| query(&mut server, codes, expression);
    let unicode = "CONVERT(CHAR(n USING utf32) USING utf8mb4)";
    let weights = |character: &str, collation: &str| {
        format!("WEIGHT_STRING({character} COLLATE {collation})")
    };

    let levels = ask(UNICODE_CODES, &weights(unicode, "utf8mb4_0900_as_cs"))?;
    for (level, name) in ["0900_primary", "0900_secondary", "0900_tertiary"].iter().enumerate() {
        let pick =
            |all: &Vec<u16>| all.split(|&weight| weight == 0).nth(level).unwrap_or(&[]).to_vec();
        save(name, &levels.iter().map(pick).collect())?;
    }
    for name in ["general_ci", "unicode_ci", "unicode_520_ci"] {
        save(name, &ask(UNICODE_CODES, &weights(unicode, &format!("utf8mb4_{name}")))?)?;
    }
    for (codes, charset, name) in [
        (0x80, "ascii", "ascii_general_ci"),
        (0x100, "latin1", "latin1_general_ci"),
        (0x100, "latin1", "latin1_swedish_ci"),
    ] {
        save(name, &ask(codes, &weights(&format!("CHAR(n USING {charset})"), name))?)?;
    }
    let gbk = "CHAR(IF(n < 0x80 OR n >= 0x8140, n, NULL) USING gbk)";
    save("gbk_chinese_ci", &ask(0x1_0000, &weights(gbk, "gbk_chinese_ci"))?)?;
    let from_gbk = format!("CONVERT(NULLIF(CONVERT({gbk} USING utf8mb4), '?') USING utf16)");
    save("gbk_to_unicode", &ask(0x1_0000, &from_gbk)?)?;
    save("unicode_to_gbk", &ask(0x1_0000, &format!("NULLIF(CONVERT({unicode} USING gbk), '?')"))?)?;
    Ok(())
}

/// The bytes of `expression`, in pairs, for each `n` below `codes`.
fn query(server: &mut Conn, codes: usize, expression: &str) -> Result<Mapping> {
    let sql = format!(
        "WITH RECURSIVE byte (b) AS (SELECT 0 UNION ALL SELECT b + 1 FROM byte WHERE b < 255), \
         code (n) AS (SELECT p.b << 16 | h.b << 8 | l.b FROM byte p, byte h, byte l WHERE p.b <= {}) \
         SELECT n, CAST({expression} AS BINARY) FROM code \
         WHERE n < {codes} AND (n >> 11 <> 27 OR {})",
        (codes - 1) >> 16,
        // Unicode keeps D800 to DFFF for surrogates.
        !expression.contains("utf32"),
    );
    let mut mapping = vec![Vec::new(); codes];
    for row in server.query_iter(sql)? {
        let (code, bytes): (usize, Option<Vec<u8>>) = mysql::from_row_opt(row?)?;
        let value = |pair: &[u8]| u16::from_be_bytes([pair[0], pair.get(1).copied().unwrap_or(0)]);
        mapping[code] = bytes.unwrap_or_default().chunks(2).map(value).collect();
    }
    Ok(mapping)
}

fn encode(mapping: &Mapping) -> Vec<u8> {
    let (mut index, mut pages, mut lists) = (Vec::new(), Vec::new(), Vec::<u16>::new());
    let (mut known_pages, mut known_lists) = (HashMap::new(), HashMap::new());
    for (number, page) in mapping.chunks(PAGE_CODES).enumerate() {
        let mut entries = Vec::new();
        for (code, values) in (number * PAGE_CODES..).zip(page) {
            let low = code as u16;
            let entry = match values[..] {
                [value] if value == low => 1 << 30,
                [value] => u32::from(value),
                [first, second] if second == low | 0x8000 => 2 << 30 | u32::from(first),
                _ => *known_lists.entry(values).or_insert_with(|| {
                    let entry = 3 << 30 | (values.len() as u32) << 24 | lists.len() as u32;
                    lists.extend(values);
                    entry
                }),
            };
            entries.extend(entry.to_le_bytes());
        }
        let next = known_pages.len() as u16;
        let page = *known_pages.entry(entries).or_insert_with_key(|entries| {
            pages.extend_from_slice(entries);
            next
        });
        index.extend(page.to_le_bytes());
    }
    let sizes = [index.len(), pages.len()].map(|size| (size as u32).to_le_bytes()).concat();
    [sizes, index, pages, lists.iter().flat_map(|value| value.to_le_bytes()).collect()].concat()
}
