//! Finds the parts of a source, without looking inside its grids.
//!
//! Reading goes on past any fault that leaves the position of the next field certain.

use super::cursor::{At, Cursor};
use super::{SCHEMA, TRAILER_MAGIC, TRAILER_VERSION};
use crate::blueprint::limits::{FRAME_MS, MAX_COLOURS, MAX_FRAMES, MAX_LAYERS, MAX_NAME, MAX_SIDE};
use crate::blueprint::{Rgb, Rotations, Size};
use crate::{Defect, Scope, rules};

pub(super) struct Header {
    pub size: Option<Size>,
    pub palette: Vec<Rgb>,
    pub rotations: Option<Rotations>,
    pub frames: usize,
}

pub(super) struct RawFrame<'s> {
    pub rle: At<&'s [u8]>,
    /// Present once all of the frame's entry in the trailer has been read.
    pub layers: Option<Vec<RawLayer<'s>>>,
    pub active_layer: usize,
}

pub(super) struct RawLayer<'s> {
    pub name: Option<&'s str>,
    pub visible: Option<bool>,
    pub rle: At<&'s [u8]>,
}

pub(super) fn read_header(cursor: &mut Cursor<'_, '_>) -> Option<Header> {
    let schema = cursor.integer(2, "the schema")?.value as u16;
    if schema != SCHEMA {
        cursor.report(&rules::SOURCE_SCHEMA, 0, || Defect::Schema(schema));
        return None;
    }
    let mut side = |what| cursor.bounded(2, what, 1..=MAX_SIDE, &rules::BLUEPRINT_SIZE);
    let (x, y, z) = (side("size.x")?, side("size.y")?, side("size.z")?);
    let size = x.zip(y).zip(z).and_then(|((x, y), z)| Size::new(x, y, z));

    let colours =
        cursor.bounded(2, "the palette's length", 1..=MAX_COLOURS, &rules::BLUEPRINT_PALETTE)??;
    let palette = cursor.bytes(3 * colours, "the palette")?.value;
    let palette = palette.as_chunks().0.iter().copied().map(Rgb).collect();

    let count = cursor.integer(1, "rotations")?;
    let rotations = Rotations::from_count(count.value as f64);
    if rotations.is_none() {
        cursor.report(&rules::BLUEPRINT_ROTATIONS, count.offset, || Defect::Unexpected {
            field: "rotations".to_owned(),
            found: count.value.to_string(),
            expected: Rotations::EXPECTED.to_owned(),
        });
    }
    let frames = cursor.bounded(2, "the frame count", 1..=MAX_FRAMES, &rules::FRAME_COUNT)??;
    cursor.problems().checking(Scope::Header);
    Some(Header { size, palette, rotations, frames })
}

/// Reads the frames and the trailer into `frames`. Returns `None` if it had to stop early.
pub(super) fn read_body<'s>(
    cursor: &mut Cursor<'s, '_>,
    count: usize,
    frames: &mut Vec<RawFrame<'s>>,
) -> Option<()> {
    for index in 0..count {
        cursor.frame = Some(index);
        read_duration(cursor, count)?;
        let rle = cursor.prefixed(4, "the length of a frame's runs", "a frame's runs")?;
        frames.push(RawFrame { rle, layers: None, active_layer: 0 });
    }
    cursor.frame = None;
    if cursor.rest().value.starts_with(TRAILER_MAGIC) {
        read_trailer(cursor, frames)?;
        expect_end(cursor, "the last layer; the source must end there");
        Some(())
    } else {
        // What is left may be a damaged trailer, so nothing is known about layers.
        expect_end(cursor, "the last frame; only an EGLY trailer is allowed there").then_some(())
    }
}

fn read_duration(cursor: &mut Cursor<'_, '_>, frames: usize) -> Option<()> {
    let At { offset, value } = cursor.integer(4, "a frame's duration")?;
    if value == 0 && frames == 1 {
        cursor.report(&rules::SOURCE_LEGACY_DURATION, offset, || Defect::LegacyDuration);
    } else if value != FRAME_MS as usize {
        cursor.report(&rules::FRAME_DURATION, offset, || Defect::Unexpected {
            field: "a frame's duration".to_owned(),
            found: value.to_string(),
            expected: FRAME_MS.to_string(),
        });
    }
    Some(())
}

fn expect_end(cursor: &Cursor<'_, '_>, after: &'static str) -> bool {
    let At { offset, value: rest } = cursor.rest();
    if !rest.is_empty() {
        cursor.report(&rules::SOURCE_TRAILING_DATA, offset, || Defect::TrailingData {
            bytes: rest.len(),
            after,
        });
    }
    rest.is_empty()
}

fn read_trailer<'s>(cursor: &mut Cursor<'s, '_>, frames: &mut [RawFrame<'s>]) -> Option<()> {
    cursor.bytes(TRAILER_MAGIC.len(), "the trailer")?;
    let version = usize::from(TRAILER_VERSION);
    cursor.bounded(1, "the trailer's version", version..=version, &rules::SOURCE_TRAILER)??;
    cursor.problems().checking(Scope::Trailer);
    cursor.problems().checking(Scope::Layers);
    for (index, frame) in frames.iter_mut().enumerate() {
        cursor.frame = Some(index);
        let count =
            cursor.bounded(1, "a frame's layer count", 1..=MAX_LAYERS, &rules::LAYER_COUNT)??;
        let active = cursor.bounded(1, "the active layer", 0..=count - 1, &rules::LAYER_ACTIVE)?;
        frame.active_layer = active.unwrap_or_default();
        frame.layers = Some((0..count).map(|_| read_layer(cursor)).collect::<Option<_>>()?);
    }
    cursor.frame = None;
    Some(())
}

fn read_layer<'s>(cursor: &mut Cursor<'s, '_>) -> Option<RawLayer<'s>> {
    let visible = cursor.bounded(1, "a layer's visibility", 0..=1, &rules::LAYER_VISIBLE)?;
    let At { offset, value: name } =
        cursor.prefixed(1, "the length of a layer's name", "a layer's name")?;
    let name = str::from_utf8(name).ok();
    match name.map(|name| name.chars().count()) {
        None => cursor.report(&rules::LAYER_NAME, offset, || Defect::LayerNameEncoding),
        Some(..=MAX_NAME) => {}
        Some(found) => cursor.report(&rules::LAYER_NAME, offset, || Defect::TextLength {
            field: "a layer's name".to_owned(),
            found,
            allowed: 0..=MAX_NAME,
        }),
    }
    let rle = cursor.prefixed(4, "the length of a layer's runs", "a layer's runs")?;
    Some(RawLayer { name, visible: visible.map(|flag| flag == 1), rle })
}
