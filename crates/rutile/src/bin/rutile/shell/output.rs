//! Results as text: tables for people, and tab-separated bytes for programs.

use std::fmt::Write as _;
use std::io::{self, Write};

use comfy_table::{Cell, CellAlignment, Table, presets};
use mysql_async::consts::ColumnType;
use mysql_async::{Column, Value};

#[derive(Clone, Copy)]
pub enum Layout {
    Table,
    /// A line for each field.
    Vertical,
    /// As `mysql --batch` writes it.
    Tabs,
}

/// Prints one result. Only a table holds rows back, as it must know their widths.
pub struct Printer<'a> {
    columns: &'a [Column],
    layout: Layout,
    table: Table,
    rows: u64,
}

impl<'a> Printer<'a> {
    pub fn new(columns: &'a [Column], layout: Layout) -> Self {
        Self { columns, layout, table: Table::new(), rows: 0 }
    }

    pub fn row(&mut self, row: Vec<Value>, out: &mut impl Write) -> io::Result<()> {
        self.rows += 1;
        let fields = row.iter().zip(self.columns);
        match self.layout {
            Layout::Table => {
                self.table.add_row(fields.map(|(value, column)| {
                    let is_number = column.column_type().is_numeric_type();
                    let side = if is_number { CellAlignment::Right } else { CellAlignment::Left };
                    Cell::new(readable_field(value, column)).set_alignment(side)
                }));
            }
            Layout::Vertical => {
                writeln!(out, "{0} {1}. row {0}", "*".repeat(27), self.rows)?;
                let widths = self.columns.iter().map(|column| name(column).chars().count());
                let width = widths.max().unwrap_or(0);
                for (value, column) in fields {
                    writeln!(out, "{:>width$}: {}", name(column), readable_field(value, column))?;
                }
            }
            Layout::Tabs => {
                if self.rows == 1 {
                    write_tabbed(self.columns.iter().map(Column::name_ref), out)?;
                }
                write_tabbed(row.iter().map(|value| bytes(value).unwrap_or(b"NULL")), out)?;
            }
        }
        Ok(())
    }

    /// Gives the number of rows.
    pub fn finish(mut self, out: &mut impl Write) -> io::Result<u64> {
        if !self.table.is_empty() {
            self.table.load_style(presets::ASCII_FULL_CONDENSED);
            writeln!(out, "{}", self.table.set_header(self.columns.iter().map(name)))?;
        }
        Ok(self.rows)
    }
}

/// In the text protocol every value but NULL is bytes.
fn bytes(value: &Value) -> Option<&[u8]> {
    if let Value::Bytes(bytes) = value { Some(bytes) } else { None }
}

fn name(column: &Column) -> String {
    readable(column.name_ref())
}

fn readable_field(value: &Value, column: &Column) -> String {
    match bytes(value) {
        None => "NULL".into(),
        Some(bytes) if column.column_type() == ColumnType::MYSQL_TYPE_BIT => hex(bytes),
        Some(bytes) => readable(bytes),
    }
}

/// Stored data must not be able to send commands to the terminal.
fn readable(bytes: &[u8]) -> String {
    let Ok(text) = str::from_utf8(bytes) else { return hex(bytes) };
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() && character != '\n' {
            shown.extend(character.escape_debug());
        } else {
            shown.push(character);
        }
    }
    shown
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().fold("0x".into(), |mut text, byte| {
        let _ = write!(text, "{byte:02X}");
        text
    })
}

fn write_tabbed<'a>(
    fields: impl Iterator<Item = &'a [u8]>,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut line = Vec::new();
    for field in fields {
        for byte in field {
            match byte {
                0 => line.extend(br"\0"),
                b'\t' => line.extend(br"\t"),
                b'\n' => line.extend(br"\n"),
                b'\\' => line.extend(br"\\"),
                _ => line.push(*byte),
            }
        }
        line.push(b'\t');
    }
    line.pop();
    line.push(b'\n');
    out.write_all(&line)
}
