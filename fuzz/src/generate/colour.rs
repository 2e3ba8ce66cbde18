//! Writes a known colour in each notation that the game reads.

use std::f64::consts::TAU;

use super::Choices;

/// A colour, and a text that stands for it.
pub fn colour(choices: &mut Choices<'_>) -> ([u8; 3], String) {
    let rgb @ [red, green, blue] = [(); 3].map(|()| choices.byte() >> choices.pick(&[0, 0, 5]));
    let shares = rgb.map(|channel| f64::from(channel) / 255.0);
    let (unit, turn) =
        choices.pick(&[("", 360.0), ("deg", 360.0), ("grad", 400.0), ("rad", TAU), ("turn", 1.0)]);
    let laps = choices.pick(&[0.0, 1.0, -1.0]);
    let angle = |turns: f64| format!("{:.6}{unit}", (turns + laps) * turn);
    let percent = |share: f64| format!("{:.5}%", 100.0 * share);
    let (function, channels) = match choices.index(6) {
        0 => return (rgb, format!("#{red:02x}{green:02X}{blue:02x}{}", choices.pick(&["", "80"]))),
        1 => {
            let digits @ [red, green, blue] = rgb.map(|channel| channel % 16);
            return (
                digits.map(|it| it * 17),
                format!("#{red:x}{green:X}{blue:x}{}", choices.pick(&["", "8"])),
            );
        }
        2 => ("rgb", rgb.map(|channel| channel.to_string())),
        3 => ("RGBA", shares.map(percent)),
        4 => {
            let [hue, saturation, lightness] = hsl(shares);
            ("hsl", [angle(hue), percent(saturation), percent(lightness)])
        }
        _ => {
            let [lightness, chroma, hue] = lch(shares);
            return (
                rgb,
                format!("lch({} {chroma:.5} {})", percent(lightness / 100.0), angle(hue)),
            );
        }
    };
    let (joint, alpha) = choices.pick(&[(", ", ""), (",", ",.5"), (" ", ""), ("\t", " / 50%")]);
    (rgb, format!(" {function}({}{alpha})", channels.join(joint)))
}

/// The hue is in turns.
fn hsl([red, green, blue]: [f64; 3]) -> [f64; 3] {
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let (range, lightness) = (most - least, (most + least) / 2.0);
    let sixths = match most {
        _ if range == 0.0 => return [0.0, 0.0, lightness],
        _ if most == red => (green - blue) / range,
        _ if most == green => (blue - red) / range + 2.0,
        _ => (red - green) / range + 4.0,
    };
    [sixths / 6.0, range / (1.0 - (2.0 * lightness - 1.0).abs()), lightness]
}

/// By way of XYZ under D50. The hue is in turns.
fn lch(shares: [f64; 3]) -> [f64; 3] {
    const TO_XYZ: [[f64; 3]; 3] = [
        [0.436_074_7, 0.385_064_9, 0.143_080_4],
        [0.222_504_5, 0.716_878_6, 0.060_616_9],
        [0.013_932_2, 0.097_104_5, 0.714_173_3],
    ];
    let linear =
        shares.map(|it| if it > 0.04045 { ((it + 0.055) / 1.055).powf(2.4) } else { it / 12.92 });
    let [x, y, z] = TO_XYZ.map(|row| {
        let share =
            (0..3).map(|axis| row[axis] * linear[axis]).sum::<f64>() / row.iter().sum::<f64>();
        if share > 216.0 / 24389.0 { share.cbrt() } else { (24389.0 / 27.0 * share + 16.0) / 116.0 }
    });
    let (a, b) = (500.0 * (x - y), 200.0 * (y - z));
    [116.0 * y - 16.0, a.hypot(b), b.atan2(a) / TAU]
}
