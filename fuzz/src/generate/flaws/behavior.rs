//! Flaws in clips, states and the rest of `behavior`.

use serde_json::{Value, json};

use super::{numbered, wide};

/// A clip or a state.
fn playing(name: &str) -> Value {
    json!({ "name": name, "frames": [0] })
}

fn goto(state: &str) -> Value {
    json!({ "kind": "goto", "state": state })
}

fn one_state(used_by: Option<&str>) -> Value {
    json!({ "use": used_by, "states": [playing("a")] })
}

flaws! { |stage|
    BEHAVIOR_SHAPE {
        "behavior-array": "/behavior" = [];
        "clips-13" on Object: "/behavior" = { "clips": (numbered(13, playing)) };
        "states-object" on Object: "/behavior/states" = {};
        "interaction-string" on Object: "/behavior/interactions" = ["click"];
    }
    BEHAVIOR_GROUND {
        "ground-above-canvas": "/behavior/frameGround" = [(stage.z.min(64) + 1)];
        "ground-past-frames": "/behavior/frameGround" = (vec![0; stage.frames + 1]);
    }
    BEHAVIOR_FOOTPRINT {
        "footprint-wider" on Object: "/behavior/footprint/sizeX" = (stage.x + 1);
        "footprint-extra-cell" on Object: "/behavior/footprint/cells" = (vec![0; stage.tiles + 1]);
        "footprint-above-canvas" on Object: "/behavior/footprint/cells/0" = (stage.z + 1);
        "footprint-minus-2" on Object: "/behavior/footprint/cells/0" = (-2);
        "footprint-on-character" on Character: "/behavior/footprint" =
            { "sizeX": (stage.x), "sizeY": (stage.y), "cells": (vec![0; stage.tiles]) };
    }
    BEHAVIOR_POSE {
        "pose-lie" on Object: "/behavior/surfacePose" = { "name": "lie", "facing": 0 };
        "pose-facing-4" on Object: "/behavior/surfacePose" = { "name": "sit", "facing": 4 };
        "pose-on-character" on Character: "/behavior/surfacePose" = { "name": "sit", "facing": 0 };
    }
    BEHAVIOR_USE {
        "use-hover" on Object: "/behavior/use" = "hover";
        "who-boolean" on Object: "/behavior/who" = true;
    }
    BEHAVIOR_AREA {
        "area-of-unknown-kind" on Object: "/behavior" = { "use": "click" },
            "/behavior/areas" = [{ "kind": "bone", "name": "a" }];
        "areas-13" on Object: "/behavior" = { "use": "click" },
            "/behavior/areas" = (numbered(13, |name| json!({ "kind": "group", "name": name })));
    }
    BEHAVIOR_CLICK_OPTION {
        "who-under-step" on Object: "/behavior" = { "use": "step" }, "/behavior/who" = "owner";
        "who-friends" on Object: "/behavior" = { "use": "click" }, "/behavior/who" = "friends";
        "areas-without-use" on Object: "/behavior" = { "areas": [{ "kind": "group", "name": "a" }] };
    }
    BEHAVIOR_UNKNOWN_LAYER {
        "region-unknown" on Object: "/behavior/clips/0/region" = "no such layer";
        "area-of-unknown-layer" on Object: "/behavior" = { "use": "click" },
            "/behavior/areas" = [{ "kind": "layer", "name": "no such layer" }];
    }
    CLIP_NAME {
        "clip-name-empty" on Object: "/behavior/clips/1/name" = "";
        "clip-name-of-25" on Object: "/behavior/clips/1/name" = (wide(25));
        "clip-name-twice" on Object: "/behavior" = { "clips": [(playing("a")), (playing("a"))] };
    }
    CLIP_FRAMES {
        "clip-without-frames" on Object: "/behavior/clips/0/frames" = [];
        "clip-past-frames" on Object: "/behavior/clips/0/frames/0" = (stage.frames);
        "clip-of-65" on Object: "/behavior/clips/0/frames" = (vec![0; 65]);
        "walk-of-9" on Plain: "/item_type" = "character", "/frames" = (vec![json!({ "voxels": [] }); 10]),
            "/behavior" = {
                "clips": [(playing("idle")), { "name": "walk", "frames": (Vec::from_iter(1..10)) }]
            };
    }
    CLIP_SHARED_FRAME {
        "frame-owned-twice" on Character: "/behavior/clips" = [(playing("walk")), (playing("idle"))];
    }
    CLIP_ORDER {
        "order-on-object" on Object: "/behavior/clips/0/order" = [0];
        "order-past-owned" on Character: "/behavior/clips/0/order" = [8];
        "order-of-17-on-idle" on Character: "/behavior/clips/1/order" = (vec![0; 17]);
        "order-of-65" on Character: "/behavior/clips/2/order" = (vec![0; 65]);
    }
    CLIP_OPTION {
        "loop-null" on Object: "/behavior/clips/0/loop" = null;
        "repeat-21" on Character: "/behavior/clips/0/repeat" = 21;
        "region-empty" on Object: "/behavior/clips/0/region" = "";
    }
    CLIP_COMMAND {
        "command-capital" on Object: "/behavior/clips/0/command" = "Wave";
        "command-reserved" on Character: "/behavior/clips/2/command" = "reveal";
        "command-on-walk" on Character: "/behavior/clips/0/command" = "stroll";
        "command-twice" on Object:
            "/behavior/clips/0/command" = "wave", "/behavior/clips/1/command" = "wave";
    }
    CLIP_WEARABLE {
        "clip-on-wearable" on Wearable: "/behavior/clips" = [(playing("flap"))];
    }
    CLIP_LOCOMOTION {
        "walk-without-idle" on Character: "/behavior/clips" = [(playing("walk"))];
    }
    STATE_NAME {
        "state-name-missing" on Object: "/behavior/states/1/name";
        "state-name-twice" on Object: "/behavior" = { "states": [(playing("a")), (playing("a"))] };
    }
    STATE_FORM {
        "state-without-frames" on Object: "/behavior/states/0/frames";
        "state-with-frames-and-on-end" on Object:
            "/behavior" = (one_state(None)), "/behavior/states/0/onEnd" = "a";
        "state-with-clip-and-then" on Object: "/behavior" = {
            "clips": [(playing("c"))], "states": [{ "name": "a", "clip": "c", "then": (goto("a")) }]
        };
    }
    STATE_FRAMES {
        "state-past-frames" on Object: "/behavior/states/0/frames" = [(stage.frames)];
        "state-of-65" on Object: "/behavior/states/1/frames" = (vec![0; 65]);
        "state-of-unknown-clip" on Object: "/behavior" = { "states": [{ "name": "a", "clip": "c" }] };
    }
    STATE_ACTION {
        "then-next" on Object: "/behavior/states/0/then" = { "kind": "next" };
        "goto-without-state" on Object: "/behavior/states/0/then" = { "kind": "goto" };
        "on-cycle" on Object: "/behavior" = (one_state(Some("click"))),
            "/behavior/states/0/on" = { "all": { "kind": "cycle" } };
    }
    STATE_TARGET {
        "then-unknown-state" on Object: "/behavior/states/0/then" = (goto("nowhere"));
        "interaction-to-unknown-state" on Object:
            "/behavior/interactions" = [{ "trigger": "walk_on", "action": (goto("nowhere")) }];
    }
    STATE_TRIGGER {
        "on-without-use" on Object:
            "/behavior" = (one_state(None)), "/behavior/states/0/on" = { "all": (goto("a")) };
        "click-under-step" on Object:
            "/behavior" = (one_state(Some("step"))), "/behavior/states/0/on" = { "all": (goto("a")) };
        "on-undeclared-area" on Object: "/behavior" = (one_state(Some("click"))),
            "/behavior/states/0/on" = { "layer:a/b": (goto("a")) };
        "interaction-on-hover" on Object:
            "/behavior/interactions" = [{ "trigger": "hover", "action": { "kind": "cycle" } }];
    }
    STATE_WALK {
        "walk-without-footprint" on Object:
            "/behavior" = (one_state(None)), "/behavior/states/0/walk" = (vec![0; stage.tiles]);
        "walk-extra-cell" on Object: "/behavior/states/0/walk" = (vec![0; stage.tiles + 1]);
    }
    STATE_ENDLESS_WALK {
        "ring-walking-differently" on Object: "/behavior/interactions",
            "/behavior/footprint/cells" = (vec![0; stage.tiles]), "/behavior/states" = [
                { "name": "a", "frames": [0], "then": (goto("b")) },
                { "name": "b", "frames": [0], "then": (goto("a")), "walk": (vec![-1; stage.tiles]) },
            ];
    }
    STATE_UNREACHABLE {
        "state-never-entered" on Object: "/behavior" = { "states": (numbered(2, playing)) };
    }
}
