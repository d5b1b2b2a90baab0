//! Pixels to PNG and GIF.

use std::borrow::Cow;

use color_quant::NeuQuant;
use macroquad::math::UVec2;

fn failed(error: impl std::fmt::Display) -> String {
    format!("cannot encode the picture: {error}")
}

pub fn png(pixels: &[[u8; 4]], size: UVec2) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.x, size.y);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Default);
    let rgb: Vec<[u8; 3]> = pixels.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
    let mut writer = encoder.write_header().map_err(failed)?;
    writer.write_image_data(rgb.as_flattened()).and_then(|()| writer.finish()).map_err(failed)?;
    Ok(bytes)
}

/// A looping GIF with one palette, so that still things keep their colour, and frames that hold only what changed.
pub struct Gif {
    encoder: gif::Encoder<Vec<u8>>,
    size: UVec2,
    palette: Vec<[u8; 3]>,
    /// The nearest entry to each colour of six bits a channel, found when first needed.
    nearest: Vec<u8>,
    shown: Vec<u8>,
}

impl Gif {
    /// The one index that is no colour.
    const UNCHANGED: u8 = u8::MAX;
    /// A fixed pattern hides the bands in a gradient, and does not crawl from frame to frame.
    const DITHER: [[i8; 2]; 2] = [[-3, 1], [3, -1]];

    /// The palette suits the colours in `sample`.
    pub fn new(size: UVec2, sample: &[[u8; 4]]) -> Result<Self, String> {
        // Each colour counts once, so that the sky does not crowd out small bright things.
        let mut colors = sample.to_vec();
        colors.sort_unstable_by_key(|&color| blinkstep::random::mix(u32::from_le_bytes(color).into()));
        colors.dedup();
        colors.extend(sample.iter().step_by(sample.len() / colors.len() + 1));
        let palette = NeuQuant::new(1, Self::UNCHANGED.into(), colors.as_flattened()).color_map_rgb();
        let mut encoder =
            gif::Encoder::new(Vec::new(), size.x as u16, size.y as u16, &palette).map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        let [nearest, shown] =
            [1 << 18, size.element_product() as usize].map(|count| vec![Self::UNCHANGED; count]);
        Ok(Self { encoder, size, palette: palette.as_chunks().0.to_vec(), nearest, shown })
    }

    pub fn add(&mut self, pixels: &[[u8; 4]], hundredths: u16) -> Result<(), String> {
        let width = self.size.x as usize;
        let indices = pixels.iter().enumerate().map(|(place, pixel)| {
            let nudge = Self::DITHER[place / width % 2][place % width % 2];
            let index = self.index([0, 1, 2].map(|channel| pixel[channel].saturating_add_signed(nudge) >> 2));
            if std::mem::replace(&mut self.shown[place], index) == index { Self::UNCHANGED } else { index }
        });
        let frame = gif::Frame {
            buffer: Cow::Owned(indices.collect()),
            width: self.size.x as u16,
            height: self.size.y as u16,
            delay: hundredths,
            transparent: Some(Self::UNCHANGED),
            dispose: gif::DisposalMethod::Keep,
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(failed)
    }

    pub fn finish(self) -> Result<Vec<u8>, String> {
        self.encoder.into_inner().map_err(failed)
    }

    fn index(&mut self, color: [u8; 3]) -> u8 {
        let known = &mut self.nearest[color.iter().fold(0, |key, &part| key << 6 | usize::from(part))];
        if *known == Self::UNCHANGED {
            let distance = |entry: &[u8; 3]| -> u32 {
                entry
                    .iter()
                    .zip(color)
                    .map(|(part, wanted)| u32::from(part.abs_diff(wanted * 4 + 2)).pow(2))
                    .sum()
            };
            *known = self
                .palette
                .iter()
                .zip(0..=u8::MAX)
                .min_by_key(|(entry, _)| distance(entry))
                .map_or(0, |it| it.1);
        }
        *known
    }
}
