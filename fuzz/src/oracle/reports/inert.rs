//! Reads each format as the program that it is meant for would.

use patvox_output::Printable;
use serde_json::Value;

use crate::generate::TAG;
use crate::reference::json::members;

fn steers_terminal(character: char) -> bool {
    character.is_control() || character == '\u{202e}'
}

/// What is left of text whatever guards or escapes it has been given.
fn gist(text: &str) -> String {
    let spelled = |c: char| match c {
        '\'' => String::new(),
        '\n' | '\r' | '\t' => c.into(),
        _ if steers_terminal(c) => c.escape_default().collect(),
        _ => c.into(),
    };
    text.chars().map(spelled).collect()
}

/// The table has the `expected` rows, and no cell is a formula, wherever a spreadsheet splits it.
pub fn table(csv: &str, expected: &[Value]) {
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let header = reader.headers().expect("a table has a header").clone();
    let records = Vec::from_iter(reader.records().map(|record| record.expect("no row is ragged")));
    assert_eq!(records.len(), expected.len());
    for (record, expected) in records.iter().zip(expected) {
        for (key, value) in members(expected) {
            let cell =
                &record[header.iter().position(|it| it == key).expect("there is such a column")];
            let text =
                value.as_str().map_or_else(|| value.to_string().replace("null", ""), str::to_owned);
            assert_eq!(gist(cell), gist(&text), "{key}");
            assert!(
                !value.is_string() || !["true", "007", "dec25"].contains(&cell),
                "{cell} would not stay text"
            );
        }
        for piece in record
            .iter()
            .filter(|&cell| cell != "-")
            .flat_map(|cell| cell.split([';', '\t', '\n', '\r']))
        {
            let is_formula =
                piece.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\u{ff1d}']);
            assert!(!is_formula, "{piece:?} would be run, in {record:?}");
        }
    }
}

/// No name has become markup, and each that needs no escape is there.
pub fn page<'v>(html: &str, names: impl Iterator<Item = &'v Value>) {
    assert!(!html.contains(TAG), "a name became an element");
    assert_eq!(html.matches("<script").count(), html.matches("</script>").count());
    let is_plain =
        |name: &&str| name.chars().all(|c| c.is_ascii_alphanumeric() || "=+-@;,|`".contains(c));
    for name in names.filter_map(Value::as_str).filter(is_plain) {
        assert!(html.contains(name), "{name} is not on the page");
    }
}

fn is_printable(text: &str) {
    assert!(!text.contains(|c| c != '\n' && steers_terminal(c)), "{text:?}");
}

/// Nothing steers a terminal, or is a command to a CI runner that reads it as a log.
pub fn terminal(text: &str) {
    is_printable(text);
    let is_command = |line: &str| line.trim_start().starts_with("::") || line.contains("##[");
    assert_eq!(text.lines().find(|line| is_command(line)), None);
}

/// There is an annotation for each of the `errors`, up to the ten that a step shows.
pub fn annotations(log: &str, errors: usize) {
    is_printable(&log.replace('\t', " "));
    let commands =
        Vec::from_iter(log.lines().filter_map(|line| line.trim_start().strip_prefix("::")));
    let notes = log.lines().filter(|line| line.starts_with("patvox: ")).count();
    assert!(log.lines().count() <= commands.len() + notes + 1, "a message left its line: {log}");
    let of_errors = commands.iter().filter_map(|command| command.strip_prefix("error "));
    assert_eq!(of_errors.clone().count(), errors.min(10), "{log}");
    for command in of_errors {
        let (properties, _) = command.split_once("::").expect("a command has a message");
        let keys =
            properties.split(',').map(|property| property.split('=').next().unwrap_or_default());
        assert!(
            matches!(
                Vec::from_iter(keys)[..],
                ["file", "title"] | ["file", "line", "col", "title"]
            ),
            "{command}"
        );
    }
}

/// Each change is a row of four cells that GitHub shows as its impact, kind, item and detail.
pub fn markdown(page: &str, changes: &[Value]) {
    is_printable(page);
    let rows = Vec::from_iter(page.lines().filter(|line| line.starts_with('|')).skip(2));
    assert_eq!(rows.len(), changes.len(), "{page}");
    for (row, change) in rows.into_iter().zip(changes) {
        let [impact, kind, item, detail] = &rendered_cells(row)[..] else {
            panic!("a cell was left: {row}");
        };
        let written = |key| Printable::new(change[key].as_str().unwrap_or_default()).to_string();
        assert_eq!([impact, kind, item], ["impact", "change", "item"].map(written).each_ref());
        // A long detail is cut.
        assert!(written("detail").starts_with(detail.trim_end_matches('.')), "{row}");
        assert!(detail.len() >= written("detail").len().min(60), "{row}");
    }
}

/// The text of each cell, which must have no markup but the emphasis of a breaking change.
fn rendered_cells(row: &str) -> Vec<String> {
    assert!(!row.contains("@x") && !row.contains("#1"), "a mention or a link: {row}");
    let row = row.replacen("| **breaking** |", "| breaking |", 1);
    let (mut cells, mut cell, mut rest) = (Vec::new(), String::new(), row[1..].chars());
    while let Some(character) = rest.next() {
        match character {
            '\\' => cell.extend(rest.next()),
            '&' => match &*String::from_iter(rest.by_ref().take_while(|&it| it != ';')) {
                "lt" => cell.push('<'),
                "amp" => cell.push('&'),
                entity => assert_eq!(entity, "#8288", "{row}"),
            },
            '|' => {
                cells.push(cell[1..cell.len() - 1].to_owned());
                cell.clear();
            }
            '<' | '[' | '`' | '*' | '_' => panic!("markup in {row}"),
            plain => cell.push(plain),
        }
    }
    cells
}
