//! Lays grids over each other.

use super::{Builder, Grid, Run};

/// The cells that are painted at a time: few enough to stay in the first-level cache.
const WINDOW: usize = 16 << 10;
/// A run that starts in the window can end this far past it.
const OVERHANG: usize = u8::MAX as usize;

impl Grid {
    /// Lays `layers` of `volume` cells over each other, bottom first. The last cell that is not
    /// empty wins.
    ///
    /// # Panics
    ///
    /// If a layer has another volume.
    ///
    /// ```
    /// use patvox_codec::blueprint::Grid;
    ///
    /// let (bottom, top) = (Grid::from_cells(&[1, 1, 0]), Grid::from_cells(&[0, 2, 0]));
    /// assert_eq!(Grid::composite(3, [&bottom, &top]).to_cells(), [1, 2, 0]);
    /// ```
    pub fn composite<'a>(volume: usize, layers: impl IntoIterator<Item = &'a Self>) -> Self {
        let layers: Vec<_> = layers
            .into_iter()
            .inspect(|layer| assert_eq!(layer.volume, volume, "layers must have one volume"))
            .filter(|layer| layer.max_index != 0)
            .collect();
        match *layers {
            [] => Self::empty(volume),
            [only] => only.clone(),
            _ => paint(volume, &layers),
        }
    }
}

fn paint(volume: usize, layers: &[&Grid]) -> Grid {
    let mut brushes: Vec<_> =
        layers.iter().map(|layer| Brush { runs: layer.runs.iter(), overhang: [0, 0] }).collect();
    let mut builder = Builder::with_capacity(layers.iter().map(|layer| layer.runs.len()).sum());
    let mut window = vec![0; volume.min(WINDOW) + OVERHANG];
    for start in (0..volume).step_by(WINDOW) {
        let len = WINDOW.min(volume - start);
        for brush in &mut brushes {
            brush.paint(&mut window, len);
        }
        builder.scan(&window[..len]);
        window.fill(0);
    }
    builder.finish()
}

/// One layer's progress from window to window.
struct Brush<'a> {
    runs: std::slice::Iter<'a, Run>,
    /// The part of the last run that did not fit the previous window.
    overhang: Run,
}

impl Brush<'_> {
    fn paint(&mut self, window: &mut [u8], len: usize) {
        let (mut at, mut run) = (0, self.overhang);
        loop {
            let [cells, index] = run;
            let end = at + usize::from(cells);
            if index != 0 {
                window[at..end].fill(index);
            }
            if end >= len {
                self.overhang = [(end - len) as u8, index];
                return;
            }
            (at, run) = (end, *self.runs.next().expect("a layer's runs fill its volume"));
        }
    }
}
