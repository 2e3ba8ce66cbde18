//! The nine kinds of item.

/// What an item is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is named as in the format")]
pub enum ItemType {
    #[default]
    Solid,
    Seat,
    Bed,
    Water,
    WearableHead,
    WearableBody,
    WearableLegs,
    WearableHand,
    Character,
}

impl ItemType {
    /// Every type, with its name in JSON.
    pub const ALL: [(&str, Self); 9] = [
        ("solid", Self::Solid),
        ("seat", Self::Seat),
        ("bed", Self::Bed),
        ("water", Self::Water),
        ("wearable_head", Self::WearableHead),
        ("wearable_body", Self::WearableBody),
        ("wearable_legs", Self::WearableLegs),
        ("wearable_hand", Self::WearableHand),
        ("character", Self::Character),
    ];

    /// The name in JSON.
    pub fn as_str(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    /// Whether the item is worn by a character.
    pub fn is_wearable(self) -> bool {
        matches!(
            self,
            Self::WearableHead | Self::WearableBody | Self::WearableLegs | Self::WearableHand
        )
    }
}
