const INTENT: &str = "patvox: legal, but not meant";

crate::declare_rules! { pub(super) INTENT_AND_HOST:
    BLUEPRINT_EMPTY = "blueprint-empty", Info, Valid, INTENT,
    "Some frame draws a voxel.",
    "Index 0 is an empty cell whatever its colour, so the first colour that can be seen is \
     index 1. Hidden layers are not drawn.";

    FRAME_EMPTY = "frame-empty", Info, Valid, INTENT,
    "Every frame that is played draws a voxel.",
    "Frames are snapshots, not changes to the frame before, so the item vanishes during an empty \
     one. Without clips or states, every frame is played.";

    FRAME_UNPLAYED = "frame-unplayed", Info, ValidBehavior, INTENT,
    "Where there are clips or states, one of them plays each frame.",
    "Nobody sees the frame, and it counts against the budgets. List it in a clip or a state, or \
     take it out with `patvox frame FILE N --remove`.";

    BEHAVIOR_BURIED = "behavior-buried", Info, ValidBehavior, INTENT,
    "A frame's ground cut leaves a voxel above the floor.",
    "Voxels whose z is less than the cut are under the floor. Lower the entry in `frameGround`.";

    CLIP_MISSING = "clip-missing", Info, Valid, INTENT,
    "A character has clips.",
    "It needs `walk` and `idle` to move and stand as others do.";

    CLIP_CYCLE = "clip-cycle", Info, ValidBehavior, INTENT,
    "A character's `walk` and `idle` play 1, 2, 4, 8 or 16 steps.",
    "They start again with the world's cycle of 16 ticks, so any other length jumps. Hold a pose \
     by repeating its position in `order`.";

    CLIP_EMPTY_REGION = "clip-empty-region", Info, ValidBehavior, INTENT,
    "A clip's `region` is a layer of one of the clip's own frames, or a zone.",
    "The clip animates only that part, so it moves nothing if its frames lack it.";

    STATE_MISSING = "state-missing", Warning, ValidBehavior, INTENT,
    "An object that has `use` has states.",
    "Using an object does nothing but change its state.";

    STATE_ALWAYS_BUSY = "state-always-busy", Warning, ValidBehavior, INTENT,
    "A state that has `on` loops or holds.",
    "A state ignores every use until its frames have played, and one whose `then` is a `goto` is \
     over by then. Move `on` to the state in which the object rests.";

    STATE_EMPTY_AREA = "state-empty-area", Warning, ValidBehavior, INTENT,
    "A layer that a state waits to have clicked shows a voxel in that state.",
    "A layer that is missing, hidden or empty there cannot be clicked. In a state that holds, \
     only the last frame counts.";

    STATE_BLOCKED_STEP = "state-blocked-step", Warning, ValidBehavior, INTENT,
    "An object that waits for a step has a tile that can be walked on.",
    "A cell of -1 blocks its tile. Give the footprint, or the state's `walk`, a 0 or a height.";

    RIG_KEYFRAME_TIME = "rig-keyframe-time", Info, Valid, INTENT,
    "Every keyframe's `t` is from 0 to its animation's `duration_ms`.",
    "The animation never reaches any other time.";

    RIG_NEGATIVE = "rig-negative", Info, Valid, INTENT,
    "A bone's `length`, an animation's `duration_ms` and a zone's `size` are not negative.",
    "This is usually a subtraction the wrong way round.";

    WEARABLE_HOST = "wearable-host", Error, Worn, "Eggox blueprint: characters, wearables and rigs",
    "A wearable has the size and the number of frames of its host, which is a character.",
    "A wearable is laid over its host's grid, frame for frame. The file names no host, so give \
     one with `--host`, or under `[hosts]` in `patvox.toml`.";
}
