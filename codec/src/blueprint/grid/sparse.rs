//! Reads `[x, y, z, index]` rows into four bytes each, and checks them.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};
use foldhash::HashSet;
use serde::de::SeqAccess;

use super::Grid;
use crate::blueprint::Size;
use crate::blueprint::limits::MAX_SIDE;
use crate::json::{Items, Kind, Node, Path, Reader, Value};
use crate::{Defect, Problems, Scope, rules};

type Row = [u8; 4];

/// A coordinate that has been reported.
const NOWHERE: u8 = u8::MAX;
/// What stands in for each number that could not be read, so that the rest of its row is still
/// checked and later rows keep their numbers.
const UNREADABLE: Row = [NOWHERE, NOWHERE, NOWHERE, 0];
const ROW: &str = "[x, y, z, palette index]";
const COLUMNS: [&str; 4] = ["x", "y", "z", "the palette index"];
/// The highest value of each column on any canvas and with any palette.
const CEILINGS: Row = [MAX_SIDE as u8 - 1, MAX_SIDE as u8 - 1, MAX_SIDE as u8 - 1, u8::MAX];

/// The value of a `voxels` key. It is packed as it is parsed, before `size` may be known.
#[derive(Debug, Default)]
pub(in crate::blueprint) struct Rows {
    /// The rows, end to end.
    numbers: Vec<u8>,
    /// Kept apart from the document's, as a repeated key may yet replace these rows.
    problems: Problems,
}

pub(in crate::blueprint) struct RowsReader<'p>(pub Path<'p>);

impl<'de> Reader<'de> for RowsReader<'_> {
    /// The value, elided if it is an array, and its rows.
    type Output = (Value<'de>, Rows);

    fn other(self, value: Value<'de>) -> Self::Output {
        let problems = Problems::default();
        Node::new(&value, self.0, &rules::GRID_ROW, &problems).unexpected::<()>("an array of rows");
        (value, Rows { numbers: Vec::new(), problems })
    }

    fn array<A: SeqAccess<'de>>(
        self,
        mut items: Items<'_, 'de, A>,
    ) -> Result<Self::Output, A::Error> {
        let (mut rows, problems) = (Vec::new(), Problems::default());
        while let Some(row) =
            items.next(RowReader { path: Path::Index(&self.0, rows.len()), problems: &problems })?
        {
            rows.push(row);
        }
        Ok((
            Value::Elided(Kind::Array, rows.len()),
            Rows { numbers: rows.into_flattened(), problems },
        ))
    }
}

struct RowReader<'p> {
    path: Path<'p>,
    problems: &'p Problems,
}

impl<'de> Reader<'de> for RowReader<'_> {
    type Output = Row;

    #[cold]
    fn other(self, value: Value<'de>) -> Row {
        let found = match value {
            Value::Elided(Kind::Array, len) => format!("an array of {len}"),
            _ => value.describe(),
        };
        Node::new(&value, self.path, &rules::GRID_ROW, self.problems)
            .report(|field| Defect::Unexpected { field, found, expected: ROW.to_owned() });
        UNREADABLE
    }

    #[inline(always)]
    fn array<A: SeqAccess<'de>>(self, mut items: Items<'_, 'de, A>) -> Result<Row, A::Error> {
        let mut row = UNREADABLE;
        for (column, slot) in row.iter_mut().enumerate() {
            match items.next(CellReader { row: &self, column })? {
                Some(Some(value)) => *slot = value,
                Some(None) => {}
                None => return Ok(self.other(Value::Elided(Kind::Array, column))),
            }
        }
        match items.skip_rest()? {
            Value::Elided(_, 4) => Ok(row),
            too_long => Ok(self.other(too_long)),
        }
    }
}

struct CellReader<'a> {
    row: &'a RowReader<'a>,
    column: usize,
}

impl CellReader<'_> {
    #[cold]
    fn refuse(self, value: Value<'_>) -> Option<u8> {
        let path = Path::Index(&self.row.path, self.column);
        let node = Node::new(&value, path, &rules::GRID_ROW, self.row.problems);
        match value {
            Value::Number(found) if found.fract() == 0.0 => {
                report_range(node.problems(), path, self.column, found, CEILINGS[self.column]);
                None
            }
            _ => node.unexpected(format_args!("an integer, as a voxel is {ROW}")),
        }
    }
}

impl<'de> Reader<'de> for CellReader<'_> {
    type Output = Option<u8>;

    #[inline(always)]
    fn other(self, value: Value<'de>) -> Option<u8> {
        match value {
            Value::Number(n) if f64::from(n as u8) == n && n as u8 <= CEILINGS[self.column] => {
                Some(n as u8)
            }
            _ => self.refuse(value),
        }
    }
}

fn report_range(problems: &Problems, path: Path<'_>, column: usize, found: f64, highest: u8) {
    let rule = if column == 3 { &rules::GRID_PALETTE_INDEX } else { &rules::GRID_OUT_OF_BOUNDS };
    problems.report(rule, || {
        let field = COLUMNS[column].to_owned();
        (Defect::OutOfRange { field, found, allowed: 0..=highest.into() }, path.location())
    });
}

impl Rows {
    /// Takes four numbers for each row, if all are in range for some canvas and palette.
    pub fn from_numbers(numbers: Vec<u8>) -> Option<Self> {
        all_within(numbers.as_chunks().0, CEILINGS)
            .then(|| Self { numbers, problems: Problems::default() })
    }

    pub fn len(&self) -> usize {
        self.numbers.len() / size_of::<Row>()
    }

    /// Checks the rows against whatever is known of the canvas and the palette.
    pub fn into_grid(
        self,
        size: Option<Size>,
        colours: Option<usize>,
        path: Path<'_>,
        problems: &Problems,
    ) -> Option<Grid> {
        let Self { mut numbers, problems: mut own } = self;
        let (rows, _) = numbers.as_chunks_mut();
        let [x, y, z] = size.map_or([MAX_SIDE; 3], Size::sides);
        let highest = [x, y, z, colours.unwrap_or(256)].map(|count| (count - 1) as u8);
        narrow_ranges(&mut own, highest);
        if !all_within(rows, highest) {
            blank_out_of_range(rows, highest, path, &own);
        }
        let grid = size.and_then(|size| compress(rows, size, path, &own));
        let sound = !own.has_errors();
        for scope in
            [Some(Scope::Rows), size.map(|_| Scope::Cells), colours.map(|_| Scope::Indices)]
                .into_iter()
                .flatten()
        {
            problems.checking(scope);
        }
        problems.absorb(own);
        grid.filter(|_| sound)
    }
}

/// Whether no number is above the `highest` of its column.
fn all_within(rows: &[Row], highest: Row) -> bool {
    let (blocks, rest) = rows.as_chunks::<16>();
    let mut greatest = [[0; 4]; 16];
    dispatch!(Level::new(), simd => {
        let mut lanes = u8x64::splat(simd, 0);
        for block in blocks {
            lanes = lanes.max(u8x64::from_slice(simd, block.as_flattened()));
        }
        lanes.store_slice(greatest.as_flattened_mut());
    });
    greatest.iter().chain(rest).all(|row| row.iter().zip(highest).all(|(&n, most)| n <= most))
}

/// A number past its [ceiling](CEILINGS) is reported as it is parsed, when the range that this
/// blueprint allows is not yet known.
fn narrow_ranges(problems: &mut Problems, highest: Row) {
    for (defect, _) in problems.places_mut() {
        if let Defect::OutOfRange { field, allowed, .. } = defect
            && let Some(column) = COLUMNS.iter().position(|name| name == field)
        {
            *allowed = 0..=highest[column].into();
        }
    }
}

#[cold]
fn blank_out_of_range(rows: &mut [Row], highest: Row, path: Path<'_>, problems: &Problems) {
    for (number, row) in rows.iter_mut().enumerate() {
        let path = Path::Index(&path, number);
        for (column, value) in row.iter_mut().enumerate() {
            if *value > highest[column] && *value != UNREADABLE[column] {
                let (path, found) = (Path::Index(&path, column), f64::from(*value));
                report_range(problems, path, column, found, highest[column]);
                *value = UNREADABLE[column];
            }
        }
    }
}

fn is_placed(row: &Row) -> bool {
    !row[..3].contains(&NOWHERE)
}

fn compress(rows: &[Row], size: Size, path: Path<'_>, problems: &Problems) -> Option<Grid> {
    let grid = if problems.has_errors() {
        Grid::from_rows(&Vec::from_iter(rows.iter().copied().filter(is_placed)), size)
    } else {
        Grid::from_rows(rows, size)
    };
    grid.inspect_err(|&repeats| report_repeats(rows, repeats as u64, path, problems)).ok()
}

#[cold]
fn report_repeats(rows: &[Row], count: u64, path: Path<'_>, problems: &Problems) {
    let mut seen = HashSet::default();
    for (number, &[x, y, z, _]) in rows.iter().enumerate().filter(|(_, row)| is_placed(row)) {
        if !seen.insert([x, y, z]) {
            let describe =
                || (Defect::RepeatedCell([x, y, z]), Path::Index(&path, number).location());
            return problems.report_many(&rules::GRID_REPEATED_CELL, count, describe);
        }
    }
}
