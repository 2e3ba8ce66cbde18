use super::blueprint::CLI;

const BEHAVIOR: &str = "Eggox blueprint: behavior";
const STATES: &str = "Eggox blueprint: object states";
const RIGS: &str = "Eggox blueprint: characters, wearables and rigs";

crate::declare_rules! { pub(super) METADATA:
    BEHAVIOR_SHAPE = "behavior-shape", Error, Behavior, BEHAVIOR,
    "`behavior` is an object, with at most 12 objects each in `clips`, `states` and \
     `interactions`.",
    "`behavior` and each of its members may be null or left out.";

    BEHAVIOR_GROUND = "behavior-ground", Error, Behavior, BEHAVIOR,
    "`frameGround` has at most one cut a frame, each from 0 to 64 and within the canvas height.",
    "Voxels below a frame's cut are under the floor. Frames past the end of the list have none.";

    BEHAVIOR_FOOTPRINT = "behavior-footprint", Error, Behavior, BEHAVIOR,
    "A footprint matches the canvas, has one cell for each tile, and is not on a character.",
    "A tile is 32 by 32 voxels. A cell is -1 to block, 0 to pass, or a standing height up to \
     `size.z`.";

    BEHAVIOR_POSE = "behavior-pose", Error, Behavior, BEHAVIOR,
    "`surfacePose` is `sit` with a facing from 0 to 3, and is not on a character.",
    "It is the pose that a character takes on top of the object.";

    BEHAVIOR_USE = "behavior-use", Error, Behavior, STATES,
    "`use` is `click` or `step`, and `who` is a string.",
    "An object is used in one way only.";

    BEHAVIOR_AREA = "behavior-area", Error, Behavior, STATES,
    "`areas` lists at most 12 layers or groups by name.",
    "Nothing in a file says which layers a group holds, so group names are taken on trust.";

    BEHAVIOR_CLICK_OPTION = "behavior-click-option", Warning, Behavior, STATES,
    "`who` and `areas` come with `\"use\": \"click\"`, and `who` is `owner`.",
    "The specification gives them no meaning otherwise.";

    BEHAVIOR_UNKNOWN_LAYER = "behavior-unknown-layer", Warning, Behavior, BEHAVIOR,
    "A layer area names a layer that some frame has, and a clip's `region` such a layer or a zone.",
    "Otherwise the clip moves nothing, or the area cannot be clicked.";

    CLIP_NAME = "clip-name", Error, Clips, BEHAVIOR,
    "Each clip has its own name of 1 to 24 characters.",
    "States and the game find clips by name.";

    CLIP_FRAMES = "clip-frames", Error, Clips, BEHAVIOR,
    "A clip lists frames that exist: 1 to 64 on an object, and on a character 1 to 8 for `walk` \
     and `idle` and 1 to 32 otherwise.",
    "Frames count from 0. `patvox frame` renumbers them as it adds and removes frames.";

    CLIP_SHARED_FRAME = "clip-shared-frame", Error, Clips, BEHAVIOR,
    "A character's frame appears once over all its clips.",
    "A character's clips own their frames. Use `order` to play one more than once.";

    CLIP_ORDER = "clip-order", Error, Clips, BEHAVIOR,
    "Only a character's clip has an `order`: 1 to 16 positions for `walk` and `idle`, 1 to 64 \
     otherwise.",
    "Positions count from 0 into the clip's own `frames`. An object repeats indices in `frames`.";

    CLIP_OPTION = "clip-option", Error, Clips, BEHAVIOR,
    "`loop` and `whileMoving` are booleans, `repeat` is 1 to 20, and `region` has 1 to 24 \
     characters.",
    "Each may be left out, and the last two may be null.";

    CLIP_COMMAND = "clip-command", Error, Clips, BEHAVIOR,
    "A command is unique, unreserved and 1 to 24 of `a-z`, `0-9`, `_` and `-`; `walk` and `idle` \
     have none.",
    "The reserved words are `stand`, `stop`, `reveal`, `walk` and `idle`.";

    CLIP_WEARABLE = "clip-wearable", Error, Behavior, RIGS,
    "A wearable has no clips.",
    "It follows its host's animation frame for frame.";

    CLIP_LOCOMOTION = "clip-locomotion", Warning, Clips, BEHAVIOR,
    "A character that has clips has both `walk` and `idle`.",
    "The game plays those two as the character moves and stands.";

    STATE_NAME = "state-name", Error, States, CLI,
    "Each state has its own name of 1 to 24 characters.",
    "A `goto` finds its state by name.";

    STATE_FORM = "state-form", Error, States, STATES,
    "A state has either `frames`, with `then`, `on` and `walk`, or `clip`, with `onEnd`.",
    "The second form is the older. One state cannot mix the two.";

    STATE_FRAMES = "state-frames", Error, States, STATES,
    "A state plays 1 to 64 frames that exist, or a clip that exists.",
    "Frames count from 0 and may repeat.";

    STATE_ACTION = "state-action", Error, States, STATES,
    "`then` is `loop`, `hold` or `goto`; `on` holds `next` or `goto`; an interaction's action is \
     `cycle` or `goto`.",
    "Each is an object with a `kind`, and a `goto` also has a `state`.";

    STATE_TARGET = "state-target", Error, States, STATES,
    "Every `goto` and `onEnd` names a state that exists.",
    "Names are compared exactly, letter case included.";

    STATE_TRIGGER = "state-trigger", Error, States, STATES,
    "Every key of `on` fits the object's `use`, and every interaction has a known trigger.",
    "Under `click` the keys are `all`, and `layer:NAME` or `group:NAME` for an entry of `areas`. \
     Under `step` they are `step_on` and `step_off`. Interactions take `walk_on`, `walk_off` and \
     `click_in_range`.";

    STATE_WALK = "state-walk", Error, States, STATES,
    "A state's `walk` needs a footprint, and has as many cells, in the same range.",
    "It replaces the footprint's cells while the object is in that state.";

    STATE_ENDLESS_WALK = "state-endless-walk", Error, States, STATES,
    "States that follow each other forever through `then` all walk the same.",
    "Otherwise the floor would keep changing under people's feet. A state with no `walk` has the \
     footprint's cells.";

    STATE_UNREACHABLE = "state-unreachable", Info, States, STATES,
    "Every state can be reached from the first.",
    "Each placed copy starts in the first state, so nobody will see this one.";

    RIG_SHAPE = "rig-shape", Error, Skeleton, RIGS,
    "Bones, animations, tracks and keyframes have all their fields, of the right types.",
    "Other keys are allowed anywhere in `skeleton`.";

    RIG_BONE_COUNT = "rig-bone-count", Error, Skeleton, RIGS,
    "A skeleton has at most 32 bones.",
    "The editor supports no more.";

    RIG_REPEATED_ID = "rig-repeated-id", Error, Skeleton, RIGS,
    "Each bone, and each animation, has its own id.",
    "Parents and tracks find their bone by id.";

    RIG_PARENT = "rig-parent", Error, Skeleton, RIGS,
    "A bone's parent exists, and no bone is its own ancestor.",
    "A root bone has a null `parent_id`.";

    RIG_UNKNOWN_BONE = "rig-unknown-bone", Warning, Skeleton, RIGS,
    "An animation track names a bone that exists.",
    "A track for any other id moves nothing.";

    RIG_BINDING = "rig-binding", Error, Binding, RIGS,
    "A binding has one byte for each cell, and none above the number of bones.",
    "A byte is 0 for an unbound cell, or else the bone's position in `bones` plus one.";

    ZONE_SHAPE = "zone-shape", Error, Zones, RIGS,
    "`zones` holds a list `zones`, each with its own `id` and a `name`, `layer`, `size` and \
     `track`.",
    "`layer` is a string, a number or null. Other keys are allowed anywhere in `zones`.";

    ZONE_TRACK = "zone-track", Error, Zones, RIGS,
    "A zone's track has one position for each frame.",
    "`patvox frame` keeps the tracks in step as it adds and removes frames.";

    ZONE_HEADSHOT = "zone-headshot", Error, Zones, RIGS,
    "The `headshot` box is inside the canvas on frame 0.",
    "The chat portrait is cropped from it. `pos` is the box's minimum corner.";
}
