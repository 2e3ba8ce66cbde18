//! The decoded fields that go with a picture.

use crate::Asset;
use crate::check::Content;

/// A label and its value, which may hold a user's text.
pub type Field = (&'static str, String);

/// Every field that applies to an asset and could be worked out.
pub fn fields(asset: &Asset, content: Option<&Content>) -> Vec<Field> {
    let mut fields = Vec::new();
    match content {
        Some(Content::Pattern(content)) => {
            if let Some(decoded) = &content.decoded {
                let pattern = &decoded.pattern;
                let [across, down] = super::period(pattern);
                fields.push(("size", format!("{}x{}", pattern.width(), pattern.height())));
                fields.push(("scale", pattern.scale().to_string()));
                fields.push(("repeat", format!("{across}x{down} tiles")));
            }
        }
        Some(Content::Blueprint { geometry, details }) => {
            if let Some(details) = details {
                fields.push(("name", details.display_name.clone()));
                fields.push(("type", details.item_type.as_str().to_owned()));
            }
            fields.push(("colours", geometry.palette().len().to_string()));
            fields.push(("rotations", (geometry.rotations() as u8).to_string()));
        }
        Some(Content::Catalogue { palettes, .. }) => {
            fields.push(("palettes", palettes.len().to_string()));
        }
        Some(Content::Cosmetic { .. }) | None => {}
    }

    let facts = asset.facts;
    let [decodes, canonical, trailing_bits, _] =
        asset.checks.words().map(|word| word.map(str::to_owned));
    // A blueprint's canvas is known even if its voxels are not valid.
    let canvas = facts.width.zip(facts.height).zip(facts.depth);
    let measured = [
        ("size", canvas.map(|((x, y), z)| format!("{x}x{y}x{z}"))),
        ("frames", facts.frames.map(|frames| frames.to_string())),
        ("layers", facts.layers.filter(|&layers| layers > 0).map(|layers| layers.to_string())),
        ("bytes", facts.encoded_bytes.map(|bytes| bytes.to_string())),
        ("budget", facts.budget_used_pct.map(|used| format!("{used}%"))),
        ("decodes", decodes),
        ("canonical", canonical),
        ("trailing bits", trailing_bits),
    ];
    fields.extend(measured.into_iter().filter_map(|(label, value)| Some((label, value?))));
    fields
}
