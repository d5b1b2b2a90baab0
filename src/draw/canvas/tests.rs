use std::f32::consts::PI;

use macroquad::color::WHITE;
use macroquad::math::vec2;

use super::*;

fn canvas(dpi: f32) -> Canvas {
    let mut canvas = Canvas::new();
    canvas.begin(vec2(400.0, 300.0), dpi);
    canvas
}

/// The area that the frame's triangles cover, weighted by their opacity, in device pixels.
fn ink(canvas: &Canvas) -> f32 {
    let mut total = 0.0;
    for batch in canvas.mesh.batches() {
        for triangle in batch.indices.chunks(3) {
            let corners = [0, 1, 2].map(|corner| batch.vertices[triangle[corner] as usize]);
            let [a, b, c] = corners.map(|corner| Vec2::from(corner.at));
            let opacity = corners.iter().map(|corner| corner.color[3] as f32).sum::<f32>() / 765.0;
            total += (b - a).perp_dot(c - a).abs() / 2.0 * opacity;
        }
    }
    total
}

#[test]
fn smoothing_keeps_each_shapes_area_at_any_scale_and_winding() {
    const AT: Vec2 = vec2(100.0, 100.0);
    const BOX: Rect = Rect::new(10.0, 10.0, 80.0, 40.0);
    type Case = (&'static str, f32, fn(&mut Canvas));
    let cases: [Case; 9] = [
        ("rect", 3200.0, |c| c.rect(BOX, WHITE)),
        ("rounded", 3200.0 - (4.0 - PI) * 100.0, |c| c.rounded_rect(BOX, 10.0, WHITE)),
        ("circle", PI * 2500.0, |c| c.circle(AT, 50.0, WHITE)),
        ("triangle", 800.0, |c| c.polygon(&[AT, AT + vec2(0.0, 40.0), AT + vec2(40.0, 0.0)], WHITE)),
        ("capsule", 2000.0 + PI * 400.0, |c| c.capsule(AT, 20.0, AT + vec2(30.0, 40.0), 20.0, WHITE)),
        ("line", 200.0, |c| c.line(AT, AT + vec2(30.0, 40.0), 4.0, WHITE)),
        ("hairline", 10.0, |c| c.line(AT, AT + vec2(30.0, 40.0), 0.2, WHITE)),
        ("ring", 2.0 * PI * 150.0, |c| c.ring(AT, 50.0, 3.0, WHITE)),
        ("ridge", 3000.0, |c| c.ridge(&[AT, AT + vec2(50.0, -20.0), AT + vec2(100.0, 0.0)], 120.0, WHITE)),
    ];
    for (name, area, draw) in cases {
        for (dpi, mirror) in [(1.0, 1.0), (3.0, 1.0), (1.0, -1.0)] {
            let mut canvas = canvas(dpi);
            canvas.transformed(Affine2::from_scale(vec2(mirror, 1.0)), draw);
            let share = ink(&canvas) / (area * dpi * dpi);
            assert!((share - 1.0).abs() < 0.025, "{name} at {dpi} x {mirror} covers {share} of its area");
        }
    }
}

#[test]
fn a_frame_too_big_for_one_index_buffer_is_split_whole() {
    let mut canvas = canvas(1.0);
    for _ in 0..10_000 {
        canvas.rect(Rect::new(0.0, 0.0, 20.0, 20.0), WHITE);
    }
    assert_eq!(canvas.stats(), Stats { draw_calls: 2, vertices: 80_000, triangles: 100_000 });
    assert!((ink(&canvas) / 4e6 - 1.0).abs() < 0.01);
}

#[test]
fn text_and_shapes_share_a_draw_call_and_clips_nest() {
    let mut canvas = canvas(2.0);
    let source = canvas.atlas().add(2, &[255; 4]).unwrap();
    let square = Rect::new(0.0, 0.0, 50.0, 50.0);
    for _ in 0..20 {
        canvas.glyph(square, source, 4.0, 0.0, 0.0, WHITE);
        canvas.rect(square, WHITE);
    }
    assert_eq!(canvas.stats().draw_calls, 1);
    canvas.clipped(square, |canvas| {
        canvas.clipped(square.offset(vec2(30.0, 40.0)), |canvas| canvas.rect(square, WHITE));
        canvas.clipped(square.offset(vec2(90.0, 0.0)), |canvas| canvas.rect(square, WHITE));
    });
    let clips: Vec<Rect> = canvas.mesh.batches().map(|batch| batch.clip).collect();
    assert_eq!(clips, [Rect::new(0.0, 0.0, 800.0, 600.0), Rect::new(60.0, 80.0, 40.0, 20.0)]);
}

#[test]
fn the_atlas_keeps_pictures_apart_until_it_is_full() {
    let mut atlas = Atlas::default();
    let places: Vec<Rect> = std::iter::from_fn(|| atlas.add(300, &[9; 300 * 200])).collect();
    assert_eq!(places.len(), 15);
    assert!(places.iter().all(|a| places.iter().filter(|b| a.overlaps(b)).count() == 1));
    let (top, texels) = atlas.take_changes().unwrap();
    assert_eq!((top, texels.iter().filter(|&&texel| texel == 9).count()), (0, 15 * 300 * 200));
    assert!(atlas.take_changes().is_none());
}
