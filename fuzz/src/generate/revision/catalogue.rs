//! Edits to a catalogue whose meaning to players is known.

use serde_json::{Value, json};

use super::Make::{Entry, Section};
use super::{Edit, lopsided, symmetric};
use crate::generate::{Choices, catalogue, pattern};
use crate::reference::json::{items, members};
use crate::reference::pattern::{Pattern, decode, encode};

const ACCESS: &str = "access-changed visible";
const IMAGE: &str = "image-changed visible";
const SHOWN: &str = "metadata-changed visible";
const UNSEEN: &str = "metadata-changed none";
const SHELVES: [&str; 7] =
    ["patterns", "flags", "patterns", "skins", "crowns", "effects/nukeTrail", "effects/warship"];

fn set(place: &mut Value, value: impl Into<Value>) -> Option<()> {
    *place = value.into();
    Some(())
}

fn repaint(entry: &mut Value, paint: impl FnOnce(Pattern) -> Pattern) -> Option<()> {
    let canvas = decode(entry.get("pattern")?.as_str()?).ok()?.pattern;
    set(&mut entry["pattern"], encode(&paint(canvas)))
}

fn offers<'v>(shelf: &'v mut Value, key: &str) -> Option<&'v mut Vec<Value>> {
    shelf[key].get_mut("colorPalettes")?.as_array_mut()
}

#[rustfmt::skip]
pub(super) const EDITS: &[Edit] = &[
    lopsided("remove", ["removed breaking", "added visible"], Entry(|_, shelf, key| {
        shelf.as_object_mut()?.remove(key).map(drop)
    })),
    symmetric("rename", "renamed breaking", Entry(|_, shelf, key| {
        let (mut entry, name) = (shelf.as_object_mut()?.remove(key)?, format!("new_{key}"));
        entry["name"] = json!(name);
        set(&mut shelf[name], entry)
    })).saying("is now named \"new_"),
    symmetric("redraw", IMAGE, Entry(|choices, shelf, key| repaint(&mut shelf[key], |mut canvas| {
        let at = choices.within(2 * canvas.width..=canvas.cells.len() - 1);
        canvas.cells[at] ^= true;
        canvas
    }))).saying("; 1 of "),
    symmetric("rescale", IMAGE, Entry(|_, shelf, key| {
        repaint(&mut shelf[key], |canvas| Pattern { scale: canvas.scale ^ 1, ..canvas })
    })),
    symmetric("widen", "re-encoded none", Entry(|_, shelf, key| {
        repaint(&mut shelf[key], |canvas| pattern::widened(&canvas))
    })).saying("the same on the map"),
    symmetric("move-picture", IMAGE, Entry(|_, shelf, key| set(shelf[key].get_mut("url")?, "/new.svg"))),
    symmetric("reverse-colours", IMAGE, Entry(|_, shelf, key| {
        shelf[key].pointer_mut("/attributes/colors")?.as_array_mut().map(|list| list.reverse())
    })),
    symmetric("reprice", ACCESS, Entry(|choices, shelf, key| {
        set(&mut shelf[key][choices.pick(&["priceHard", "priceSoft"])], 99)
    })),
    symmetric("reprice-product", ACCESS, Entry(|_, shelf, key| set(shelf[key].pointer_mut("/product/price")?, "$1"))),
    symmetric("new-payment-id", UNSEEN, Entry(|_, shelf, key| set(shelf[key].pointer_mut("/product/priceId")?, "p"))),
    symmetric("credit", UNSEEN, Entry(|_, shelf, key| set(&mut shelf[key]["artist"], "Bo"))),
    symmetric("rarer", SHOWN, Entry(|_, shelf, key| set(&mut shelf[key]["rarity"], "epic"))).saying("rarity: rare -> epic"),
    symmetric("unknown-field", SHOWN, Entry(|_, shelf, key| set(&mut shelf[key]["glow"], 1))),
    symmetric("reorder-offers", "", Entry(|_, shelf, key| offers(shelf, key).map(|list| list.reverse()))),
    lopsided("withdraw-offer", ["palette-removed breaking", "palette-added visible"], Entry(|_, shelf, key| {
        offers(shelf, key)?.pop().map(drop)
    })).saying("no longer comes in the palette \"Deep Sea\""),
    symmetric("archive-offer", "palette-changed visible", Entry(|_, shelf, key| {
        let offer = offers(shelf, key)?.first_mut()?;
        let is_archived = offer["isArchived"] == true;
        set(&mut offer["isArchived"], !is_archived)
    })),
    lopsided("spoil-credit", ["metadata-changed none, new-finding breaking", "metadata-changed none, fixed-finding none"],
        Entry(|_, shelf, key| set(&mut shelf[key]["artist"], 7))),
    lopsided("negative-price", ["access-changed visible, new-finding none", "access-changed visible, fixed-finding none"],
        Entry(|_, shelf, key| set(&mut shelf[key]["priceSoft"], -1))),
    lopsided("lose-palette", ["palette-removed breaking", "palette-added visible"], Section(|root| {
        root["colorPalettes"].as_object_mut()?.remove("spare").map(|_| "spare")
    })).saying("the palette is gone"),
    symmetric("recolour-palette", "palette-changed visible", Section(|root| {
        set(&mut root["colorPalettes"]["gold"]["secondaryColor"], "#123456").map(|()| "gold")
    })),
    symmetric("reprice-setting", ACCESS, Section(|root| {
        set(root.pointer_mut("/tribeNames/boostPriceHard")?, 9).map(|()| "tribeNames")
    })),
    symmetric("unknown-section", "section-changed visible", Section(|root| {
        set(&mut root["promotions"], json!({ "spring": { "name": "spring" } })).map(|()| "promotions")
    })),
    lopsided("end-sale", ["removed visible", "added visible"], Section(|root| {
        root.get_mut("currencyPacks")?.as_object_mut()?.remove("coins_0").map(|_| "currencyPacks/coins_0")
    })),
];

/// Makes `first` and a few more edits, each to an item of its own.
pub(super) fn revise(
    choices: &mut Choices<'_>,
    first: &'static Edit,
) -> ([Value; 2], Vec<(String, &'static Edit)>) {
    let old = catalogue::current(choices);
    let (mut new, mut made) = (old.clone(), Vec::<(String, _)>::new());
    let more = choices.list(0..=6, |choices| &EDITS[choices.index(EDITS.len())]);
    for edit in [first].into_iter().chain(more) {
        let item = match edit.make {
            Entry(make) => {
                let path = choices.pick(&SHELVES);
                let shelf = old.pointer(&format!("/{path}")).unwrap_or_default();
                let item = |key| format!("{path}/{key}").replace("patterns/", "");
                // To take away what a bundle holds would change the bundle's findings too.
                let bundled = items(&old["packs"]["starter"]["items"]);
                let keys = Vec::from_iter(members(shelf).map(|(key, _)| key).filter(|&key| {
                    bundled.iter().all(|each| each["name"] != key)
                        && made.iter().all(|(done, _)| *done != item(key))
                }));
                (!keys.is_empty()).then(|| choices.pick(&keys)).and_then(|key| {
                    make(choices, new.pointer_mut(&format!("/{path}"))?, key).map(|()| item(key))
                })
            }
            Section(make) => make(&mut new).map(str::to_owned),
            _ => None,
        };
        made.extend(item.map(|item| (item, edit)));
    }
    ([old, new], made)
}
