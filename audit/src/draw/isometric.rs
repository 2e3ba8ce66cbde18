//! A frame of a blueprint as Eggox shows it: +x runs down to the right, +y down to the left, +z up.
//!
//! The camera looks along a diagonal of the grid, so voxels hide each other in straight lines. A
//! [`View`] keeps the nearest voxel of each line, and a pixel then has three candidates whatever
//! the size of the canvas. No hidden face is ever drawn.

use patvox_codec::blueprint::limits::{MAX_COLOURS, MAX_SIDE};
use patvox_codec::blueprint::{Rgb, Size};

use super::Image;

/// How far an item is turned, clockwise as seen from above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rotation {
    #[default]
    None,
    Quarter,
    Half,
    ThreeQuarters,
}

impl Rotation {
    pub fn degrees(self) -> u16 {
        90 * self as u16
    }

    fn turn(self, [x, y]: [i32; 2]) -> [i32; 2] {
        match self {
            Self::None => [x, y],
            Self::Quarter => [-y, x],
            Self::Half => [-x, -y],
            Self::ThreeQuarters => [y, -x],
        }
    }

    fn turn_back(self, [x, y]: [i32; 2]) -> [i32; 2] {
        // A mirror reverses the sense of a turn.
        let [y, x] = self.turn([y, x]);
        [x, y]
    }
}

#[derive(Clone, Copy)]
enum Face {
    Top,
    Left,
    Right,
}

/// The light that falls on each [`Face`], in percent.
const LIGHT: [u16; 3] = [100, 80, 60];

/// A voxel on a line of sight: its z, then a bit if it is worn, then its palette index. Of two on
/// one line the higher is the nearer, so one number makes the search for it a maximum, which the
/// compiler vectorises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Hit(u16);

impl Hit {
    const NOTHING: Self = Self(0);

    fn new(z: u8, index: u8) -> Self {
        if index == 0 { Self::NOTHING } else { Self(u16::from(z) << 9 | u16::from(index)) }
    }

    fn worn(self) -> Self {
        if self == Self::NOTHING { self } else { Self(self.0 | MAX_COLOURS as u16) }
    }

    fn nearer(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    fn z(self) -> u16 {
        self.0 >> 9
    }

    fn index(self) -> u16 {
        self.0 & 0x1ff
    }
}

/// All that the camera can see of a frame: at most 128 KiB.
#[derive(Clone, Debug)]
pub struct View {
    rotation: Rotation,
    /// Row by row, by the cell at which each line of sight meets the floor of the unturned grid.
    hits: Vec<Hit>,
    /// The floor cell of the first hit. Lines through high voxels meet the floor off the canvas.
    corner: [i32; 2],
    row_len: usize,
}

/// A rectangle of the screen. A voxel is two units wide and two high.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    min: [f32; 2],
    max: [f32; 2],
}

impl View {
    /// `cells` has a palette index for each cell of `size`, x fastest.
    pub fn new(size: Size, cells: &[u8], rotation: Rotation) -> Self {
        const EMPTY_ROW: [u8; MAX_SIDE] = [0; MAX_SIDE];
        let [width, depth, height] = size.sides();
        let towards_camera = rotation.turn_back([1, 1]);
        let corner = towards_camera.map(|step| (step * (1 - height as i32)).min(0));
        let [row_len, rows] = lines_of_sight(size);
        let mut hits = vec![Hit::NOTHING; row_len * rows];
        for (z, level) in (0..=u8::MAX).zip(cells.chunks(width * depth)) {
            let [left, top] =
                [0, 1].map(|axis| (-towards_camera[axis] * i32::from(z) - corner[axis]) as usize);
            let rows = hits.chunks_mut(row_len).skip(top).zip(level.chunks(width));
            for (hits, row) in rows.filter(|(_, row)| **row != EMPTY_ROW[..width]) {
                for (hit, &index) in hits[left..].iter_mut().zip(row) {
                    *hit = hit.nearer(Hit::new(z, index));
                }
            }
        }
        Self { rotation, hits, corner, row_len }
    }

    /// Lays a view of the same canvas and rotation over this one. Its voxels win the cells that
    /// both fill, and take their colours from entry 256 of the palette onward.
    #[must_use]
    pub fn wearing(mut self, worn: &Self) -> Self {
        assert_eq!((self.corner, self.hits.len()), (worn.corner, worn.hits.len()), "views differ");
        for (hit, above) in self.hits.iter_mut().zip(&worn.hits) {
            *hit = hit.nearer(above.worn());
        }
        self
    }

    /// The memory that a view of this canvas holds.
    pub fn bytes(size: Size) -> usize {
        lines_of_sight(size).iter().product::<usize>() * size_of::<Hit>()
    }

    /// The smallest rectangle around the voxels, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        let outline = |at: usize| {
            let [column, row] = [at % self.row_len, at / self.row_len].map(|at| at as i32);
            let [x, y] = self.rotation.turn([self.corner[0] + column, self.corner[1] + row]);
            let centre = [(x - y) as f32, (x + y) as f32 / 2.0];
            Bounds { min: centre.map(|at| at - 1.0), max: centre.map(|at| at + 1.0) }
        };
        let seen = self.hits.iter().enumerate().filter(|(_, hit)| **hit != Hit::NOTHING);
        seen.map(|(at, _)| outline(at)).reduce(Bounds::union)
    }

    /// Draws what is inside `bounds`, at `zoom` pixels to a unit, on a transparent ground.
    pub fn draw(&self, palette: &[Rgb], bounds: Bounds, zoom: f32) -> Image {
        let shades = palette.iter().enumerate().flat_map(|(index, Rgb(channels))| {
            let lit = |light| Rgb(channels.map(|channel| (u16::from(channel) * light / 100) as u8));
            LIGHT.map(|light| (index != 0).then(|| lit(light)))
        });
        let size = bounds.size().map(|units| (units * zoom).round() as u32);
        Image::from_fn(size, shades, |x, y| {
            let centre = |pixel: u32, axis: usize| bounds.min[axis] + (pixel as f32 + 0.5) / zoom;
            let (hit, face) = self.face_at(centre(x, 0), centre(y, 1));
            hit.index() * LIGHT.len() as u16 + face as u16
        })
    }

    fn face_at(&self, across: f32, down: f32) -> (Hit, Face) {
        let (floor_x, floor_y) = (down + across / 2.0, down - across / 2.0);
        let (x, y) = (floor_x.floor() as i32, floor_y.floor() as i32);
        // On its way down through a level, a ray enters three cells, each by another face.
        let entered = if floor_x - x as f32 > floor_y - y as f32 {
            [([x + 1, y + 1], Face::Top), ([x + 1, y], Face::Left), ([x, y], Face::Right)]
        } else {
            [([x + 1, y + 1], Face::Top), ([x, y + 1], Face::Right), ([x, y], Face::Left)]
        };
        let hits = entered.into_iter().filter_map(|(line, face)| Some((self.hit(line)?, face)));
        hits.rev().max_by_key(|(hit, _)| hit.z()).unwrap_or((Hit::NOTHING, Face::Top))
    }

    fn hit(&self, line: [i32; 2]) -> Option<Hit> {
        let [x, y] = self.rotation.turn_back(line);
        let column = usize::try_from(x - self.corner[0]).ok().filter(|&at| at < self.row_len)?;
        let row = usize::try_from(y - self.corner[1]).ok()?;
        self.hits.get(row * self.row_len + column).copied().filter(|&hit| hit != Hit::NOTHING)
    }
}

/// How many lines of sight cross a canvas, along x and along y.
fn lines_of_sight(size: Size) -> [usize; 2] {
    let [width, depth, height] = size.sides();
    [width, depth].map(|side| side + height - 1)
}

impl Bounds {
    /// What stands in for the bounds of an empty frame.
    pub const ONE_VOXEL: Self = Self { min: [-1.0; 2], max: [1.0; 2] };

    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: [0, 1].map(|axis| self.min[axis].min(other.min[axis])),
            max: [0, 1].map(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    /// The greatest zoom at which the rectangle takes no more than `pixels`.
    pub fn zoom_to_fit(self, pixels: [u32; 2]) -> f32 {
        let [width, height] = self.size();
        (pixels[0] as f32 / width).min(pixels[1] as f32 / height)
    }

    fn size(self) -> [f32; 2] {
        [0, 1].map(|axis| self.max[axis] - self.min[axis])
    }
}
