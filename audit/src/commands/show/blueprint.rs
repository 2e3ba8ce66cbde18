//! Draws a frame of a blueprint, or plays a clip or a state.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use patvox_codec::blueprint::metadata::{Behavior, Clip, State, Then};
use patvox_codec::blueprint::{Blueprint, Geometry};

use super::drawing::{Drawing, Picture, Surface};
use crate::draw::{self, Film, Image, PickError, Rotation, listing, terminal};

#[derive(Debug, Default, PartialEq, clap::Args)]
pub(super) struct BlueprintOptions {
    /// The frame, counted from 0
    #[arg(long, value_name = "N", default_value_t, conflicts_with_all = ["clip", "state"])]
    frame: usize,
    /// Play this clip, as an animated PNG or as a strip of frames
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, conflicts_with = "state")]
    clip: Option<String>,
    /// Play this state
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    state: Option<String>,
    /// Draw a wearable on this character, whose clips it then plays
    #[arg(long, value_name = "FILE")]
    pub host: Option<PathBuf>,
    /// Turn the item clockwise, as seen from above
    #[arg(long, value_name = "DEGREES", default_value = "0", value_parser = rotations())]
    rotation: Rotation,
}

/// The frames to draw.
struct Scene {
    frames: Vec<usize>,
    /// What they are, unless it is a still.
    animation: Option<Animation>,
}

struct Animation {
    title: String,
    /// How many times it plays, unless it loops.
    plays: Option<u8>,
}

impl BlueprintOptions {
    /// Whether a clip or a state is to be played.
    pub fn is_animated(&self) -> bool {
        self.clip.is_some() || self.state.is_some()
    }

    /// Draws `item`, alone or on a `host` that it fits.
    pub fn draw(
        &self,
        item: &Geometry,
        behavior: Option<&Behavior>,
        host: Option<&Blueprint>,
        surface: Surface,
    ) -> Result<Drawing, PickError> {
        let behavior = host.map_or(behavior, |host| host.details.behavior.as_deref());
        let Scene { frames, animation } =
            self.scene(item, behavior.unwrap_or(&Behavior::default()))?;
        let film = match host {
            Some(host) => Film::new(&host.geometry, Some(item), &frames, self.rotation),
            None => Film::new(item, None, &frames, self.rotation),
        };
        let picture = match surface {
            Surface::Png => Picture::Png(png(&film, animation.as_ref())),
            Surface::Terminal { columns, has_colour } => Picture::Lines(lines(
                film,
                animation.as_ref().map(|_| &*frames),
                columns,
                has_colour,
            )),
        };

        let (shown, degrees) = (listing::frames(&frames), self.rotation.degrees());
        let mut legend = match animation {
            Some(Animation { title, .. }) => {
                vec![("drawn", format!("{title}, {shown}, at {degrees} degrees"))]
            }
            None => vec![
                ("voxels", item.frames()[self.frame].grid().filled().to_string()),
                ("drawn", format!("{shown} at {degrees} degrees")),
            ],
        };
        legend.extend(host.map(|host| ("worn by", host.details.display_name.clone())));
        Ok(Drawing { picture, legend })
    }

    /// Catches the name of a state that is given as a clip's, and the reverse.
    fn check_sort(&self, behavior: &Behavior) -> Result<(), PickError> {
        let Some(name) = self.clip.as_ref().or(self.state.as_ref()) else { return Ok(()) };
        let is_clip = behavior.clips.iter().any(|clip| clip.name == *name);
        let is_state = behavior.states.iter().any(|state| state.name() == name);
        match (self.clip.is_some(), is_clip, is_state) {
            (true, false, true) => Err(PickError::WrongOptions("that is a state; use --state")),
            (false, true, false) => Err(PickError::WrongOptions("that is a clip; use --clip")),
            _ => Ok(()),
        }
    }

    fn scene(&self, item: &Geometry, behavior: &Behavior) -> Result<Scene, PickError> {
        self.check_sort(behavior)?;
        let (frames, title, plays) = if let Some(name) = &self.clip {
            let clip = draw::pick_named("clip", name, &behavior.clips, |clip| clip.name.clone())?;
            (clip.sequence(), format!("clip {name}"), plays(clip))
        } else if let Some(name) = &self.state {
            let state =
                draw::pick_named("state", name, &behavior.states, |state| state.name().to_owned())?;
            let plays = match *state {
                State::Frames { then, .. } => (then != Then::Loop).then_some(1),
                State::Clip { clip, on_end, .. } => {
                    plays(&behavior.clips[clip]).or(on_end.map(|_| 1))
                }
            };
            (behavior.sequence_of(state), format!("state {name}"), plays)
        } else {
            draw::pick_frame(item, self.frame)?;
            return Ok(Scene { frames: vec![self.frame], animation: None });
        };
        Ok(Scene { frames, animation: Some(Animation { title, plays }) })
    }
}

fn plays(clip: &Clip) -> Option<u8> {
    clip.repeat.or((!clip.looping).then_some(1))
}

fn png(film: &Film, animation: Option<&Animation>) -> Vec<u8> {
    const PIXELS: [u32; 2] = [1024, 1024];
    // At an even zoom every voxel has the same outline.
    let zoom = (film.bounds().zoom_to_fit(PIXELS).min(32.0) / 2.0).floor() * 2.0;
    match animation {
        Some(animation) => Image::animated_png(film.images(zoom), animation.plays),
        None => film.images(zoom).flat_map(|still| still.to_png()).collect(),
    }
}

/// A still, or a strip with the number of each of its `frames`.
fn lines(film: Film, frames: Option<&[usize]>, columns: u32, has_colour: bool) -> Vec<String> {
    const ROWS: u32 = 36;
    // A longer strip goes on to further rows, so that its pictures stay legible.
    const ACROSS: usize = 4;
    let across = frames.map_or(1, |frames| frames.len().min(ACROSS)) as u32;
    let room =
        ((columns + terminal::STRIP_GAP) / across).saturating_sub(terminal::STRIP_GAP).max(1);
    let zoom = film.bounds().zoom_to_fit([room, 2 * ROWS]).min(4.0);
    let film = if has_colour { film } else { film.unpainted() };
    let images = film.images(zoom);
    let paint = |image: &Image| match has_colour {
        true => Vec::from_iter(terminal::coloured(image)),
        false => Vec::from_iter(terminal::shaded(image)),
    };
    match frames {
        Some(frames) => terminal::strip(&Vec::from_iter(images), frames, columns, paint),
        None => images.flat_map(|still| paint(&still)).collect(),
    }
}

fn rotations() -> impl TypedValueParser<Value = Rotation> {
    PossibleValuesParser::new(["0", "90", "180", "270"]).map(|degrees| match &*degrees {
        "90" => Rotation::Quarter,
        "180" => Rotation::Half,
        "270" => Rotation::ThreeQuarters,
        _ => Rotation::None,
    })
}
