//! Game records and exports: any object with a `patternData`, at any depth.

use std::ops::Range;

use foldhash::HashMap;
use patvox_codec::json::{self, Items, Members, Node, Path, Reader, Value};
use patvox_codec::{Problems, Scope, Text};
use serde::de::{MapAccess, SeqAccess};

use super::{Request, palette, pattern};
use crate::asset::{Item, Kind, Site};
use crate::{Asset, Finding, rules};

const DATA: &str = "patternData";
/// Every pattern keeps its pointer, so one huge key over many would cost the square of the file.
const MAX_POINTER_BYTES: usize = 4096;

/// The patterns of a JSON text, or `None` if it does not parse.
pub(super) fn check(
    text: &Text<'_>,
    problems: &Problems,
    request: Request<'_>,
) -> Option<Vec<Asset>> {
    let mut found = Vec::new();
    json::read_text(
        text,
        Search { found: &mut found, keep_content: request.keep_content, pointer_bytes: 0 },
        problems,
    )?;
    Some(found)
}

/// Adds the patterns inside a value to `found`, and keeps only the members that describe one.
struct Search<'s> {
    found: &'s mut Vec<Asset>,
    keep_content: bool,
    /// The length of the keys that lead here, with their slashes.
    pointer_bytes: usize,
}

impl Search<'_> {
    fn deeper(&mut self, key: &str) -> Search<'_> {
        let pointer_bytes = self.pointer_bytes + 1 + key.len();
        Search { found: self.found, keep_content: self.keep_content, pointer_bytes }
    }

    /// Removes stretches of `found` that do not overlap, in one pass.
    fn forget(&mut self, mut stretches: Vec<Range<usize>>) {
        stretches.sort_by_key(|stretch| stretch.start);
        let Some(first) = stretches.first().map(|stretch| stretch.start) else { return };
        let mut lost = stretches.into_iter().flatten().peekable();
        let later = (first..).zip(self.found.split_off(first));
        self.found
            .extend(later.filter(|(at, _)| lost.next_if_eq(at).is_none()).map(|(_, kept)| kept));
    }

    fn audit(&self, record: &Value<'_>, path: &Path<'_>) -> Option<Asset> {
        if self.pointer_bytes > MAX_POINTER_BYTES {
            let mut asset = Asset::new(Item::Pointer(".../patternData".into()), Kind::Pattern);
            let message = format!(
                "the keys that lead to this pattern have over {MAX_POINTER_BYTES} bytes, so it is not checked"
            );
            asset.report(Finding::new(&rules::RECORD_FIELD, message));
            return Some(asset);
        }
        let problems = Problems::default();
        let record = Node::new(record, *path, &rules::RECORD_FIELD, &problems).object()?;
        let data = record.get(DATA)?;
        problems.checking(Scope::Record);
        let name = record
            .non_null("name")
            .inspect(|name| pattern::check_name(name.under(&rules::RECORD_NAME)));
        let colours = record.non_null("colorPalette").and_then(palette::check);
        let item = match name.and_then(|name| name.value().as_str()) {
            Some(name) if !name.is_empty() => Item::Name(name.into()),
            _ => Item::Pointer(data.path().to_string().into()),
        };

        let setting = self.keep_content.then(|| pattern::Setting {
            site: Site::Value(data.path().to_string()),
            colours: colours.map(|colours| colours.map(str::to_owned)),
        });
        let mut asset = match data.string() {
            Some(text) => pattern::check(item, text, setting),
            None => Asset::new(item, Kind::Pattern),
        };
        asset.checks.decodes.get_or_insert(false);
        for finding in &mut asset.findings {
            finding.location.pointer = Some(data.path().to_string());
        }
        asset.absorb(problems);
        Some(asset)
    }
}

impl<'de> Reader<'de> for Search<'_> {
    type Output = Value<'de>;

    fn other(self, value: Value<'de>) -> Value<'de> {
        value
    }

    fn array<A: SeqAccess<'de>>(
        mut self,
        mut items: Items<'_, 'de, A>,
    ) -> Result<Value<'de>, A::Error> {
        let mut len = 0;
        while items.next(self.deeper(""))?.is_some() {
            len += 1;
        }
        Ok(Value::Elided(json::Kind::Array, len))
    }

    fn object<A: MapAccess<'de>>(
        mut self,
        mut members: Members<'_, 'de, A>,
    ) -> Result<Value<'de>, A::Error> {
        const KEPT: [&str; 5] = [DATA, "name", "colorPalette", "primaryColor", "secondaryColor"];
        let mut kept = Vec::new();
        // Where each member's patterns are in `found`, since a repeated key takes them away again.
        let (mut found_in, mut overridden) = (HashMap::default(), Vec::new());
        while let Some(key) = members.next_key()? {
            let first = self.found.len();
            let value = members.value(&key, self.deeper(&key.name))?;
            if !found_in.is_empty() {
                overridden.extend(found_in.remove(&key.name));
            }
            if self.found.len() > first {
                found_in.insert(key.name.clone(), first..self.found.len());
            }
            if KEPT.contains(&&*key.name) {
                kept.retain(|(earlier, _)| *earlier != key.name);
                kept.push((key.name, value));
            }
        }
        self.forget(overridden);
        let record = Value::Object(kept);
        if record.get(DATA).is_some() {
            let asset = self.audit(&record, members.path());
            self.found.extend(asset);
        }
        Ok(record)
    }
}
