//! Layered sources, built field by field so that one field can be damaged and the rest stay true.
//!
//! A frame must equal the composite of its layers, which blind mutation almost never keeps.

use patvox_codec::{Rule, rules};

use super::cells::split_a_run;
use super::{Choices, model, named};
use crate::reference::{self, Blueprint};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Schema,
    Side,
    Colours,
    Palette,
    Rotations,
    Frames,
    Duration,
    FrameRuns,
    Magic,
    Version,
    Layers,
    Active,
    Visible,
    Name,
    LayerRuns,
    End,
}

struct Field {
    kind: Kind,
    /// Without the length that comes before it, which is worked out last.
    bytes: Vec<u8>,
}

impl Field {
    fn length_prefix(&self) -> Vec<u8> {
        match self.kind {
            Kind::FrameRuns | Kind::LayerRuns => (self.bytes.len() as u32).to_le_bytes().into(),
            Kind::Name => vec![self.bytes.len() as u8],
            _ => Vec::new(),
        }
    }
}

fn fields(model: &Blueprint) -> Vec<Field> {
    let mut fields = Vec::new();
    let mut push = |kind, bytes: &[u8]| fields.push(Field { kind, bytes: bytes.to_vec() });
    let u16 = |value: usize| (value as u16).to_le_bytes();
    push(Kind::Schema, &u16(3));
    model.size.iter().for_each(|&side| push(Kind::Side, &u16(side)));
    push(Kind::Colours, &u16(model.palette.len()));
    push(Kind::Palette, model.palette.as_flattened());
    push(Kind::Rotations, &[model.rotations]);
    push(Kind::Frames, &u16(model.frames.len()));
    for frame in &model.frames {
        push(Kind::Duration, &100u32.to_le_bytes());
        push(Kind::FrameRuns, &reference::rle::encode(&frame.cells));
    }
    push(Kind::Magic, b"EGLY");
    push(Kind::Version, &[1]);
    for frame in &model.frames {
        push(Kind::Layers, &[frame.layers.len() as u8]);
        push(Kind::Active, &[frame.active_layer as u8]);
        for layer in &frame.layers {
            push(Kind::Visible, &[layer.visible.into()]);
            push(Kind::Name, layer.name.as_bytes());
            push(Kind::LayerRuns, &reference::rle::encode(&layer.cells));
        }
    }
    push(Kind::End, &[]);
    fields
}

/// The field that is to be damaged.
struct Site<'a, 'c> {
    bytes: &'a mut Vec<u8>,
    choices: &'a mut Choices<'c>,
    model: &'a Blueprint,
    /// How many fields of its kind come before it.
    number: usize,
}

impl Site<'_, '_> {
    fn replace(self, options: &[&[u8]]) -> Option<usize> {
        *self.bytes = self.choices.pick(options).to_vec();
        Some(0)
    }

    fn some_run(&mut self) -> usize {
        2 * self.choices.index(self.bytes.len() / 2)
    }

    fn insert_empty_run(mut self) -> Option<usize> {
        let at = self.some_run();
        self.bytes.splice(at..at, [0, 0]);
        Some(at)
    }

    fn append_half_a_run(self) -> Option<usize> {
        self.bytes.push(1);
        Some(self.bytes.len() - 1)
    }

    fn change_volume(self) -> Option<usize> {
        let len = if self.choices.flip() { self.bytes.len() - 2 } else { self.bytes.len() + 2 };
        self.bytes.resize(len, 1);
        Some(0)
    }

    fn leave_palette(mut self) -> Option<usize> {
        let index = u8::try_from(self.model.palette.len()).ok()?;
        let at = self.some_run() + 1;
        self.bytes[at] = index;
        Some(at)
    }

    fn repaint_a_cell(self) -> Option<usize> {
        let colours = Some(self.model.palette.len()).filter(|&colours| colours > 1)?;
        let mut cells = self.model.frames[self.number].cells.clone();
        let at = self.choices.index(cells.len());
        cells[at] = ((usize::from(cells[at]) + 1) % colours) as u8;
        *self.bytes = reference::rle::encode(&cells);
        Some(0)
    }

    fn select_past_layers(self) -> Option<usize> {
        let layers = self.model.frames[self.number].layers.len();
        self.replace(&[&[layers as u8]])
    }

    fn zero_duration(self, is_static: bool) -> Option<usize> {
        ((self.model.frames.len() == 1) == is_static).then(|| self.replace(&[&[0; 4]]))?
    }
}

/// A way to make a source break exactly one rule.
#[derive(Debug)]
pub struct Damage {
    pub name: &'static str,
    pub rule: &'static Rule,
    kind: Kind,
    /// Returns the faulty byte's offset in the field, unless this source cannot have the fault.
    inflict: fn(Site<'_, '_>) -> Option<usize>,
}

macro_rules! damages {
    ($($name:literal, $rule:ident, $kind:ident, $inflict:expr;)+) => {
        &[$(Damage { name: $name, rule: &rules::$rule, kind: Kind::$kind, inflict: $inflict }),+]
    };
}

pub const DAMAGES: &[Damage] = damages! {
    "schema", SOURCE_SCHEMA, Schema, |site| site.replace(&[&[3, 0x80], &[2, 0]]);
    "side", BLUEPRINT_SIZE, Side, |site| site.replace(&[&[129, 0], &[0, 0], &[1, 1]]);
    "colour-count", BLUEPRINT_PALETTE, Colours, |site| site.replace(&[&[1, 1], &[0, 0]]);
    "rotations", BLUEPRINT_ROTATIONS, Rotations, |site| site.replace(&[&[2], &[0]]);
    "frame-count", FRAME_COUNT, Frames, |site| site.replace(&[&[245, 1], &[0, 0]]);
    "duration", FRAME_DURATION, Duration, |site| site.replace(&[&[100, 0, 0, 1], &[99, 0, 0, 0]]);
    "animated-duration-0", FRAME_DURATION, Duration, |site| site.zero_duration(false);
    "static-duration-0", SOURCE_LEGACY_DURATION, Duration, |site| site.zero_duration(true);
    "frame-empty-run", SOURCE_RLE, FrameRuns, |site| site.insert_empty_run();
    "frame-volume", GRID_LENGTH, FrameRuns, |site| site.change_volume();
    "frame-past-palette", GRID_PALETTE_INDEX, FrameRuns, |site| site.leave_palette();
    "frame-split-run", SOURCE_SPLIT_RUNS, FrameRuns, |site| split_a_run(site.choices, site.bytes);
    "frame-repainted", SOURCE_COMPOSITE, FrameRuns, |site| site.repaint_a_cell();
    "magic", SOURCE_TRAILING_DATA, Magic, |site| site.replace(&[b"EGLy", b"egly"]);
    "trailer-version", SOURCE_TRAILER, Version, |site| site.replace(&[&[2], &[0]]);
    "layer-count", LAYER_COUNT, Layers, |site| site.replace(&[&[13], &[0]]);
    "active-layer", LAYER_ACTIVE, Active, |site| site.select_past_layers();
    "layer-visible", LAYER_VISIBLE, Visible, |site| site.replace(&[&[2], &[255]]);
    "layer-name-of-25", LAYER_NAME, Name, |site| site.replace(&[&[b'n'; 25]]);
    "layer-name-not-utf8", LAYER_NAME, Name, |site| site.replace(&[b"caf\xe9", b"\xed\xa0\x80"]);
    "layer-empty-run", SOURCE_RLE, LayerRuns, |site| site.insert_empty_run();
    "layer-half-a-run", SOURCE_RLE, LayerRuns, |site| site.append_half_a_run();
    "layer-volume", GRID_LENGTH, LayerRuns, |site| site.change_volume();
    "layer-past-palette", GRID_PALETTE_INDEX, LayerRuns, |site| site.leave_palette();
    "layer-split-run", SOURCE_SPLIT_RUNS, LayerRuns, |site| split_a_run(site.choices, site.bytes);
    "after-last-layer", SOURCE_TRAILING_DATA, End, |site| site.replace(&[&[0], b"EGLY"]);
};

/// What reading a [`LayeredSource`] must report.
#[derive(Debug)]
pub enum Expected {
    Nothing,
    Only {
        rule: &'static Rule,
        offset: usize,
    },
    /// The trailer was changed at random, so only the reference can tell.
    Unknown,
}

#[derive(Debug)]
pub struct LayeredSource {
    pub bytes: Vec<u8>,
    pub expected: Expected,
}

impl LayeredSource {
    /// The first line of `input` may name one of the [`DAMAGES`].
    pub fn generate(input: &[u8]) -> Self {
        let (damage, mut choices) = named(input, DAMAGES.iter(), |damage| damage.name);
        let model = model::layered(&mut choices);
        let mut fields = fields(&model);
        let fault = damage.and_then(|damage| {
            let of_kind = (0..fields.len()).filter(|&at| fields[at].kind == damage.kind);
            let (number, at) = choices.pick(&Vec::from_iter(of_kind.enumerate()));
            let site =
                Site { bytes: &mut fields[at].bytes, choices: &mut choices, model: &model, number };
            Some((damage.rule, at, (damage.inflict)(site)?))
        });

        let mut source = Self { bytes: Vec::new(), expected: Expected::Nothing };
        let mut trailer = 0;
        for (at, field) in fields.iter().enumerate() {
            source.bytes.extend(field.length_prefix());
            if let Some((rule, _, offset)) = fault.filter(|&(_, damaged, _)| damaged == at) {
                source.expected = Expected::Only { rule, offset: source.bytes.len() + offset };
            }
            if field.kind == Kind::Magic {
                trailer = source.bytes.len();
            }
            source.bytes.extend(&field.bytes);
        }
        while choices.one_in(4) {
            source.disturb(&mut choices, trailer);
        }
        source
    }

    /// Cuts the source short, or changes a byte, somewhere in the trailer.
    fn disturb(&mut self, choices: &mut Choices<'_>, trailer: usize) {
        let at = choices.within(trailer..=self.bytes.len() - 1);
        match choices.byte() {
            0 => self.bytes.truncate(at + 1),
            bits => self.bytes[at] ^= bits,
        }
        self.expected = Expected::Unknown;
    }
}
