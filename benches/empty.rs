//! An empty macroquad program, to time the game's first frame against.

use macroquad::prelude::*;

fn main() {
    macroquad::Window::from_config(
        Conf { window_width: 1280, window_height: 720, ..Conf::default() },
        async {
            loop {
                clear_background(DARKPURPLE);
                draw_rectangle(0.0, 0.0, 1.0, 1.0, WHITE);
                next_frame().await;
            }
        },
    );
}
