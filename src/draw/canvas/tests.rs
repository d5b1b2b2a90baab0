use std::f32::consts::PI;

use macroquad::color::WHITE;
use macroquad::math::vec2;

use super::*;

fn canvas(dpi: f32) -> Canvas {
    let mut canvas = Canvas::new();
    canvas.begin(vec2(400.0, 300.0), dpi);
    canvas
}

/// How many device pixels of white the frame holds.
fn ink(canvas: &Canvas) -> f32 {
    canvas.capture().iter().map(|pixel| u32::from(pixel[0])).sum::<u32>() as f32 / 255.0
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
            let middle = vec2(200.0 - 100.3 * mirror, 0.0);
            canvas.transformed(Affine2::from_scale_angle_translation(vec2(mirror, 1.0), 0.0, middle), draw);
            let share = ink(&canvas) / (area * dpi * dpi);
            assert!((share - 1.0).abs() < 0.025, "{name} at {dpi} x {mirror} covers {share} of its area");
        }
    }
}

#[test]
fn every_edge_fades_over_one_pixel_however_its_shape_is_cut_up() {
    // Each draws a shape about the origin, and tells how far outside it a point is.
    type Case = (&'static str, usize, fn(&mut Canvas), fn(Vec2) -> f32);
    const BOX: Rect = Rect::new(-80.0, -6.0, 160.0, 12.0);
    fn outside(at: Vec2, radius: f32) -> f32 {
        let past = at.abs() - BOX.size() / 2.0 + radius;
        past.max(Vec2::ZERO).length() + past.max_element().min(0.0) - radius
    }
    let cases: [Case; 5] = [
        ("rect", 2, |c| c.rect(BOX, WHITE), |at| outside(at, 0.0)),
        ("line", 2, |c| c.line(vec2(-80.0, 0.0), vec2(80.0, 0.0), 12.0, WHITE), |at| outside(at, 0.0)),
        ("rounded", 46, |c| c.rounded_rect(BOX, 5.0, WHITE), |at| outside(at, 5.0)),
        ("circle", 33, |c| c.circle(Vec2::ZERO, 60.0, WHITE), |at| at.length() - 60.0),
        ("ring", 66, |c| c.ring(Vec2::ZERO, 60.0, 4.0, WHITE), |at| (at.length() - 60.0).abs() - 2.0),
    ];
    for (name, triangles, draw, distance) in cases {
        for angle in [0.0, 0.03, 0.8, 2.0] {
            let mut canvas = canvas(1.0);
            let place = Affine2::from_angle_translation(angle, vec2(200.3, 150.6));
            canvas.transformed(place, draw);
            assert_eq!(canvas.stats().triangles, triangles, "{name}");
            for (pixel, index) in canvas.capture().into_iter().zip(0..) {
                let at =
                    place.inverse().transform_point2(vec2((index % 400) as f32, (index / 400) as f32) + 0.5);
                let error = f32::from(pixel[0]) / 255.0 - (0.5 - distance(at)).clamp(0.0, 1.0);
                assert!(error.abs() < 0.3, "{name} turned by {angle} is off by {error} at {at}");
            }
        }
    }
}

#[test]
fn a_frame_too_big_for_one_index_buffer_is_split_whole() {
    let mut canvas = canvas(1.0);
    for number in 0..20_000 {
        canvas.rect(Rect::new((number % 200 * 2) as f32, (number / 200 * 3) as f32, 1.0, 2.0), WHITE);
    }
    assert_eq!(canvas.stats(), Stats { draw_calls: 2, vertices: 80_000, triangles: 40_000 });
    assert_eq!(ink(&canvas), 40_000.0);
}

#[test]
fn text_and_shapes_share_a_draw_call_and_clips_nest() {
    let mut canvas = canvas(2.0);
    let source = canvas.atlas().add(2, &[255; 4]).unwrap();
    let square = Rect::new(0.0, 0.0, 50.0, 50.0);
    for _ in 0..20 {
        canvas.glyph(square, source, WHITE);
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
fn a_frame_repeats_only_if_nothing_in_it_has_changed() {
    const BOX: Rect = Rect::new(0.0, 0.0, 50.0, 50.0);
    let changes: [fn(&mut Canvas); 6] = [
        |c| c.block(BOX.offset(Vec2::X), WHITE),
        |c| c.block(BOX, fade(WHITE, 0.9)),
        |c| c.clipped(BOX, |c| c.block(BOX, WHITE)),
        |c| {
            c.begin(vec2(401.0, 300.0), 1.0);
            c.block(BOX, WHITE);
        },
        |c| {
            c.block(BOX, WHITE);
            c.atlas().add(1, &[9]);
        },
        |c| {
            c.block(BOX, WHITE);
            c.forget();
        },
    ];
    for change in changes {
        let mut canvas = Canvas::new();
        let mut repeats = |draw: fn(&mut Canvas)| {
            canvas.begin(vec2(400.0, 300.0), 1.0);
            draw(&mut canvas);
            canvas.repeats()
        };
        let usual = |c: &mut Canvas| c.block(BOX, WHITE);
        assert_eq!([repeats(usual), repeats(usual), repeats(change)], [false, true, false]);
    }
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
