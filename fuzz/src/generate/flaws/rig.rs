//! Flaws in the skeleton, the binding and the zones.

use super::{dense, numbered};
use crate::generate::rig::bone;

flaws! { |stage|
    RIG_SHAPE {
        "skeleton-string": "/skeleton" = "humanoid";
        "bones-missing": "/skeleton/bones";
        "bone-without-parent-id": "/skeleton/bones/0/parent_id";
        "bone-position-of-2": "/skeleton/bones/0/position" = [0, 0];
        "bone-colour-past-white": "/skeleton/bones/0/color" = 0x100_0000;
        "keyframe-time-string": "/skeleton/animations/0/tracks/0/keyframes/0/t" = "0";
    }
    RIG_BONE_COUNT {
        "bones-33": "/skeleton" = { "bones": (numbered(33, |id| bone(id, None))) };
    }
    RIG_REPEATED_ID {
        "bone-id-twice" on Plain: "/skeleton" = { "bones": [(bone("a", None)), (bone("a", None))] };
        "animation-id-twice": "/skeleton/animations/1/id" = "move 0";
    }
    RIG_PARENT {
        "parent-unknown": "/skeleton/bones/0/parent_id" = "nobody";
        "bones-in-a-ring" on Plain: "/skeleton" = {
            "bones": [(bone("a", Some("b"))), (bone("b", Some("c"))), (bone("c", Some("b")))]
        };
    }
    RIG_UNKNOWN_BONE {
        "track-of-unknown-bone": "/skeleton/animations/0/tracks/0/bone_id" = "nobody";
    }
    RIG_BINDING {
        "binding-one-too-long": "/voxel_binding_b64" = (dense(stage.volume + 1, 0));
        "binding-past-bones": "/voxel_binding_b64" = (dense(stage.volume, stage.bones + 1));
        "binding-without-skeleton": "/skeleton", "/voxel_binding_b64" = (dense(stage.volume, 1));
    }
    ZONE_SHAPE {
        "zones-without-list": "/zones/zones";
        "zone-without-layer": "/zones/zones/1/layer";
        "zone-id-twice": "/zones/zones/0/id" = "twin", "/zones/zones/1/id" = "twin";
        "zone-position-array": "/zones/zones/0/track/1/pos" = [0, 0, 0];
    }
    ZONE_TRACK {
        "zone-track-empty": "/zones/zones/1/track" = [];
    }
    ZONE_HEADSHOT {
        "headshot-before-canvas": "/zones/zones/0/track/0/pos" = { "x": 0, "y": (-1), "z": 0 };
        "headshot-above-canvas": "/zones/zones/0/track/0/pos" = { "x": 0, "y": 0, "z": (stage.z) };
    }
}
