//! Tables that read well in a terminal and can be pasted into the docs.

/// The first row is the header. The first column is aligned to the left, the others to the right.
pub fn table(rows: &[Vec<String>]) -> String {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).fold(3, usize::max);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    let line = |cells: &[String]| {
        let cells = cells.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            if column == 0 { format!("| {cell:width$} ") } else { format!("| {cell:>width$} ") }
        });
        cells.collect::<String>() + "|\n"
    };
    let rule = widths
        .iter()
        .enumerate()
        .map(|(column, width)| "-".repeat(width - 1) + if column == 0 { "-" } else { ":" });
    let body = rows[1..].iter().map(|row| line(row));
    [line(&rows[0]), line(&rule.collect::<Vec<_>>())].into_iter().chain(body).collect()
}

#[test]
fn columns_line_up() {
    let rows = [["", "µs"], ["point", "12.5"]].map(|row| row.map(String::from).to_vec());
    assert_eq!(table(&rows), "|       |   µs |\n| ----- | ---: |\n| point | 12.5 |\n");
}
