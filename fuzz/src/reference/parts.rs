//! Which parts of an asset cannot be vouched for once another has an error.

/// Each part has the names of its scopes, and of the parts that lean on it.
const PARTS: [(&str, &str); 5] = [
    (GEOMETRY, "Envelope Skeleton Binding Zones Behavior Clips States"),
    ("Envelope", "Skeleton Binding Zones Behavior Clips States"),
    ("Behavior Clips States", ""),
    ("Skeleton", "Binding"),
    ("Entry", "CurrentEntry LegacyEntry Role Offers Keyed Effect Bundle"),
];
const GEOMETRY: &str =
    "Source Base64 Header Trailer Frames Layers Rows Cells GridLength Indices Runs Composite";
/// Each rule of these is decided whatever the others find.
const INDEPENDENT: [&str; 2] = ["Pattern", "CurrentEntry"];

/// Whether an error in the scope `broken` may have kept a rule of the scope `other` from being tried.
pub fn hides(broken: &str, other: &str) -> bool {
    let has = |scopes: &str, scope| scopes.split(' ').any(|it| it == scope);
    match PARTS.iter().find(|(own, _)| has(own, broken)) {
        Some((own, leaning)) => has(own, other) || has(leaning, other),
        None => broken == other && !INDEPENDENT.contains(&broken),
    }
}
