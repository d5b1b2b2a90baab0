//! The parameters that change only what is seen. They are neither fixed point nor hashed.

super::unit::parameters! {
    /// Every number that shapes the animation, the effects and the camera.
    Look {
        "Dash effects" {
            dash_stretch: Amount = 1.35, [0, 5], "The body grows to 1 plus this along the dash.";
            dash_ghost_interval: Time = 0.03, [0, 2], "The time between a dash's ghosts.";
            ghost_lifetime: Time = 0.3, [0, 5], "How long a ghost takes to fade.";
            ghost_alpha: Amount = 0.6, [0, 1], "Opacity of a new ghost.";
            ghost_color: Color = cyan, "Colour of the ghosts.";
            dash_blink: Switch = true, "The body blinks while invincible.";
            blink_interval: Time = 0.1, [0, 2], "Length of each phase of the blink.";
            blink_alpha: Amount = 0.35, [0, 1], "Opacity of the body in the blink's off phase.";
        }
    }
}
